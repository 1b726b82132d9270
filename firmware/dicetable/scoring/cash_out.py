"""Cashing out: leaving the game in progress, and settling one person's part of the night."""

from dataclasses import replace

from dicetable.games.errors import GameError
from dicetable.games.values import LEAVE, Move
from dicetable.games.words import quote
from dicetable.model.errors import RefusedError
from dicetable.model.events import CashedOut, Night
from dicetable.model.ledger import Ledger
from dicetable.model.replay import Position
from dicetable.model.settlement import settle
from dicetable.model.state import State
from dicetable.model.view import Payment
from dicetable.reports.tally import named
from dicetable.scoring.scorekeeper import Scorekeeper

THE_POT = "The pot"
"""Pays a leaver their share of a carry that lies on the table in coins."""


def preview_cash_out(keeper: Scorekeeper, name: str) -> tuple[Payment, ...]:
    """What `cash_out` would return. Changes nothing."""
    return _settle_one(keeper.now(), keeper.position, name)[1]


def cash_out(keeper: Scorekeeper, name: str) -> tuple[Payment, ...]:
    """Takes somebody out of the night and any game, and returns their payments."""
    state = keeper.now()
    event, payments = _settle_one(state, keeper.position, name)
    keeper.commit(state.after(event), event)
    return payments


def _settle_one(
    state: State, position: Position | None, name: str
) -> tuple[CashedOut, tuple[Payment, ...]]:
    night, person = state.night, state.people.find(name)
    if night is None:
        raise RefusedError("No night is open, so there is nothing to cash out.")
    ledger = Ledger(night)
    if person is None or person.id not in ledger.accounts:
        raise RefusedError(f"Nobody called {quote(name)} has played tonight.")
    if ledger.accounts[person.id].gone and not ledger.balances()[person.id]:
        raise RefusedError(f"{person.name} has cashed out already.")
    event = CashedOut(person.id, mid_game=night.in_play is not None)
    if night.in_play and position and person.id in night.in_play.start.people:
        event = _leaving(state, position, event, night.in_play.start.people.index(person.id))
    # Their part of the best settling-up, so that what the others owe each other stays as shown.
    debts = settle(Ledger(night.after([event])).balances())
    event = replace(event, payments=tuple(debt for debt in debts if person.id in debt[:2]))
    coins = _coins_from_the_pot(night, event)
    from_pot = (Payment(THE_POT, person.name, coins),) if coins else ()
    return event, named(event.payments, state.people) + from_pot


def _leaving(state: State, position: Position, event: CashedOut, seat: int) -> CashedOut:
    event = replace(event, forfeit=position.game.paid_in(seat))
    try:
        _, played = position.play(state.revision + 1, Move(LEAVE, seat=seat), state.seconds)
    except GameError as error:
        if seat in position.game.board.out:
            return event
        raise RefusedError(str(error)) from error
    return replace(event, leaving=played)


def _coins_from_the_pot(night: Night, event: CashedOut) -> int:
    def lying(night: Night) -> int:
        carries = Ledger(night).carries.values()
        return sum(carry.chips * carry.left_by.stake for carry in carries if carry.left_by.coins)

    staying = night.after([event.leaving] if event.leaving else [])
    return lying(staying) - lying(night.after([event]))
