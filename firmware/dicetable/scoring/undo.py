"""Taking back the last step of the night, and saying what people must hand back."""

from functools import partial

from dicetable.games.values import RECOUNTS, TIME_UP, WINNER
from dicetable.model.arrangements import last_arrangement
from dicetable.model.changes import cash_from_pot, change_between, hand_over
from dicetable.model.errors import RefusedError
from dicetable.model.events import Abandoned, CashedOut, Corrected, Night, Played, Step, Undone
from dicetable.model.plans import remembering
from dicetable.model.replay import Position, seating
from dicetable.model.state import State
from dicetable.model.view import THE_POT, Change, ChangeKind, Entry, Payment
from dicetable.reports.tally import named
from dicetable.scoring.arranging import take_back
from dicetable.scoring.scorekeeper import Scorekeeper
from dicetable.scoring.winners import winner_change
from dicetable.structs import replace


def undo(keeper: Scorekeeper) -> Change:
    """Takes back the last step, and says what to hand back."""
    before, was = keeper.state, keeper.position
    if not keeper.view.can_undo:
        closed = before.latest is not None and before.latest.closed
        raise RefusedError(f"There is nothing to undo{': the night is closed' * closed}.")
    if arrangement := last_arrangement(before):
        return take_back(keeper, arrangement)
    state, undone = _step_back(keeper)
    keeper.commit(state, undone)
    return _explain(before, undone, was, keeper.position)


def _step_back(keeper: Scorekeeper) -> tuple[State, Undone]:
    state, one = keeper.now(), Undone(1)
    assert state.night is not None
    record = state.night.records[-1]
    if not record.steps:
        earlier = state.night.records[-2]
        seated = seating(earlier, keeper.position_of(earlier, state.people))
        state = remembering(state.after(one), earlier.start, seated)
        seconds = earlier.moves[-1].seconds if earlier.moves else 0.0
        return replace(state, seconds=seconds, paused=False), one
    if not _is_time_up(record.steps[-1]):
        return state.after(one), one
    # Nobody made this move, and the clock would make it again. So the step before goes too, and
    # the clock goes back to the last move made in time.
    undone = Undone(min(len(record.steps), 2))
    seconds = record.moves[-2].seconds if len(record.moves) > 1 else 0.0
    return replace(state.after(undone), seconds=seconds), undone


def _is_time_up(step: Step) -> bool:
    return isinstance(step, Played) and step.move.verb == TIME_UP


def _explain(state: State, undone: Undone, was: Position | None, now: Position | None) -> Change:
    """Says what `undone` took back from `state`."""
    assert state.night is not None
    record = state.night.records[-1]
    if not record.steps:
        return Change(ChangeKind.UNDO_START, f"the start of {record.start.title}")
    change = partial(change_between, was, now, state.currency)
    step = record.steps[-undone.steps]
    if (index := _game_put_right(step, state.night)) is not None:
        kind, after = ChangeKind.UNDO_CORRECTION, state.night.after([undone])
        return winner_change(kind, state.night, after, index, state.people)
    match step:
        case Played(id=id):
            entry = _entry(was, id)
            found = change(kind=ChangeKind.UNDO_MOVE, subject=entry.text, entry=entry)
            # A recount asked nobody to move a chip, so nobody has one to hand back.
            return replace(found, transfers=()) if entry.move.verb in RECOUNTS else found
        case Corrected(moves=moves):
            return change(kind=ChangeKind.UNDO_CORRECTION, subject=_entry(now, moves[0].id).text)
        case CashedOut(person=person, payments=paid) as cash_out:
            name = state.people[person].name
            subject = f"{name} cashing out"
            refunds = named([(payee, payer, amount) for payer, payee, amount in paid], state.people)
            notes = tuple(f"{refund.sentence(state.currency, 'hands')} back." for refund in refunds)
            if cash := cash_from_pot(state.night.after([undone]), cash_out, state.people):
                refunds += (Payment(name, THE_POT, cash),)
                notes += (hand_over(refunds[-1], state.currency),)
            found = change(kind=ChangeKind.UNDO_CASH_OUT, subject=subject, notes=notes)
            return replace(found, payments=refunds + found.payments)
        case Abandoned():
            return Change(ChangeKind.UNDO_ABANDON, "abandoning the game")


def _game_put_right(step: Step, night: Night) -> int | None:
    """Returns the index of the game whose winner this step put right, if it did."""
    if isinstance(step, Played) and step.move.verb == WINNER:
        return len(night.records) - 1
    return step.game if isinstance(step, Corrected) else None


def _entry(position: Position | None, entry_id: int) -> Entry:
    assert position is not None
    index = position.index_of(entry_id)
    assert index is not None
    return position.history[index]
