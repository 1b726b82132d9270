"""Cashing out: leaving the game in progress, and settling one person's part of the night."""

from dicetable.games.values import LEAVE, POT, Move
from dicetable.games.words import counted, listed, quote
from dicetable.model.changes import cash_from_pot
from dicetable.model.errors import RefusedError
from dicetable.model.events import CashedOut, GameRecord, Night
from dicetable.model.ledger import Tab
from dicetable.model.money import format_amount, unit_format
from dicetable.model.people import People, Person
from dicetable.model.replay import Position, make_move, refusing
from dicetable.model.state import State
from dicetable.model.view import THE_POT, CashOutResult, Payment
from dicetable.reports.tally import named
from dicetable.scoring.scorekeeper import Scorekeeper
from dicetable.structs import replace


def preview_cash_out(keeper: Scorekeeper, name: str) -> CashOutResult:
    """Says what cashing out would cost and do to the game, and changes nothing."""
    return _settle_one(keeper.now(), keeper.position, name)[1]


def cash_out(keeper: Scorekeeper, name: str) -> CashOutResult:
    """Takes somebody out of the night and any game, and says whom they pay."""
    state = keeper.now()
    event, outcome = _settle_one(state, keeper.position, name)
    keeper.commit(state.after(event), event)
    return outcome


def _settle_one(
    state: State, position: Position | None, name: str
) -> tuple[CashedOut, CashOutResult]:
    night, people = state.night, state.people
    if night is None:
        raise RefusedError("No night is open, so there is nothing to cash out.")
    person = _who_may_leave(night, people, name)
    event = CashedOut(
        person.id,
        payments=(),
        mid_game=night.in_play is not None,
        forfeit=0,
        leaving=None,
        aliases=people.aliases(person.id),
    )
    outcome = CashOutResult(person)
    if night.current and position and (seat := _seat(night.current, people, person)) is not None:
        # Noted for a finished game too, since a correction may reopen it.
        event = replace(event, forfeit=position.game.paid_in(seat))
        if night.in_play and seat not in position.game.board.out:
            event, outcome = _leave_game(state, position, event, seat)
    tab = Tab(night.after([event]), people)
    # Their part of the whole settling-up, so that what the others owe each other stays as shown.
    debts = tuple(debt for debt in tab.settlement.debts if person.id in debt[:2])
    event = replace(event, payments=debts)
    cash = cash_from_pot(night, event, people)
    from_pot = (Payment(THE_POT, person.name, cash),) if cash else ()
    notes = _notes(tab, person, outcome.forfeit, state)
    return event, replace(
        outcome,
        payments=named(debts, people) + from_pot,
        consequences=outcome.consequences + notes,
        notes=notes,
    )


def _notes(tab: Tab, person: Person, forfeit: int, state: State) -> tuple[str, ...]:
    """Says who pays for the leaver, or who only holds the stake that they leave behind."""
    if person.id in tab.payers:
        return (f"{state.people[tab.payers[person.id]].name} pays for {person.name}.",)
    minder, minded = tab.minded()
    if not (forfeit and minded):
        return ()
    amount = format_amount(forfeit, state.currency)
    return (f"{state.people[minder].name} only minds that {amount}, for whoever wins.",)


def _who_may_leave(night: Night, people: People, name: str) -> Person:
    tab, person = Tab(night, people), people.find(name)
    if person is None or not (
        person.id in tab.ledger.accounts or tab.balances[person.id] or person == tab.banker
    ):
        raise RefusedError(f"Nobody called {quote(name)} has played tonight.")
    if person.id in night.cashed_out(people) and not tab.balances[person.id]:
        raise RefusedError(f"{person.name} has cashed out already.")
    return person


def _seat(record: GameRecord, people: People, person: Person) -> int | None:
    return next((seat for seat, who in enumerate(record.people) if people[who] == person), None)


def _leave_game(
    state: State, position: Position, event: CashedOut, seat: int
) -> tuple[CashedOut, CashOutResult]:
    was, start, person = position.game, position.start, state.people[event.person]
    with refusing():
        game, played = make_move(was, state.revision + 1, Move(LEAVE, seat=seat), state.seconds)
    given_up = (one for one in played.effect.transfers if (one.source, one.target) == (seat, POT))
    chips = sum(one.chips for one in given_up) if was.board.has_chips else 0
    forfeit = event.forfeit * start.stake
    winners = tuple(game.setup.players[won] for won in game.result.winners) if game.result else ()
    consequences = [f"{person.name} leaves this game of {start.title}."]
    if chips:
        in_cash = start.coins and unit_format(start.stake, state.currency)
        held = in_cash.format(chips) if in_cash else counted(chips, "chip")
        consequences.append(f"The pot takes their {held}.")
    if forfeit:
        consequences.append(f"They lose the {format_amount(forfeit, state.currency)} they put in.")
    if game.result:
        verdict = f"{listed(winners, 'and')} will win" if winners else "nobody will win"
        consequences.append(f"That ends the game: {verdict}.")
    outcome = CashOutResult(
        person,
        leaves_game=True,
        chips_to_pot=chips,
        forfeit=forfeit,
        ends_game=game.result is not None,
        winners=winners,
        consequences=tuple(consequences),
    )
    return replace(event, leaving=played), outcome
