"""Cashing out: leaving the game in progress, and settling one person's part of the night."""

from dicetable.games.values import LEAVE, POT, Move
from dicetable.games.words import counted, listed, quote
from dicetable.model.changes import cash_from_pot
from dicetable.model.errors import RefusedError
from dicetable.model.events import CashedOut, GameRecord, Night
from dicetable.model.ledger import Ledger
from dicetable.model.money import format_amount
from dicetable.model.people import People, Person
from dicetable.model.replay import Position, make_move, refusing
from dicetable.model.settlement import settle, through_banker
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
    after = night.after([event])
    ledger, banker = Ledger(after, people.merged), after.banker_present(people)
    balances = ledger.balances(banker.id if banker else None)
    # Their part of the whole settling-up, so that what the others owe each other stays as shown.
    debts = (through_banker(balances, banker.id) if banker else settle(balances)).debts
    event = replace(event, payments=tuple(debt for debt in debts if person.id in debt[:2]))
    cash = cash_from_pot(night, event, people)
    from_pot = (Payment(THE_POT, person.name, cash),) if cash else ()
    return event, replace(outcome, payments=named(event.payments, people) + from_pot)


def _who_may_leave(night: Night, people: People, name: str) -> Person:
    ledger, person = Ledger(night, people.merged), people.find(name)
    if person is None or person.id not in ledger.accounts:
        raise RefusedError(f"Nobody called {quote(name)} has played tonight.")
    banker = night.banker_present(people)
    owed = ledger.balances(banker.id if banker else None)[person.id]
    if person.id in night.cashed_out(people) and not owed:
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
        consequences.append(f"The pot takes their {counted(chips, 'chip')}.")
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
