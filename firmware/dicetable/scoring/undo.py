"""What one press of undo takes back."""

from dataclasses import replace

from dicetable.games.values import TIME_UP
from dicetable.model.errors import RefusedError
from dicetable.model.events import Abandoned, CashedOut, Corrected, Played, Step, Undone
from dicetable.model.plans import remembering
from dicetable.model.replay import Position, handovers
from dicetable.model.state import State
from dicetable.model.view import Change
from dicetable.scoring.scorekeeper import Scorekeeper


def undo(keeper: Scorekeeper) -> Change:
    """Takes back the last step, and says what to hand back."""
    before, was = keeper.state, keeper.position
    if not keeper.view.can_undo:
        closed = before.latest is not None and before.latest.closed
        raise RefusedError(f"There is nothing to undo{': the night is closed' * closed}.")
    state, undone = _step_back(keeper.now())
    keeper.commit(state, undone)
    return _explain(before, undone, was, keeper.position)


def _step_back(state: State) -> tuple[State, Undone]:
    assert state.night is not None
    *earlier, record = state.night.records
    one = Undone(1)
    if not record.steps:
        seconds = earlier[-1].moves[-1].seconds if earlier[-1].moves else 0.0
        return replace(
            remembering(state.after(one), earlier[-1].start), seconds=seconds, paused=False
        ), one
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
    """What `undone` took back from `state`."""
    assert state.night is not None
    record = state.night.records[-1]
    if not record.steps:
        return Change(None, f"Undone: the start of {record.start.title}")
    before, after = (was.history if was else ()), (now.history if now else ())
    transfers = handovers(before, after) if was and now else ()
    match record.steps[-undone.steps]:
        case Played(id=id):
            entry = next(entry for entry in before if entry.id == id)
            return Change(entry, f"Undone: {entry.text}", transfers)
        case Corrected(moves=moves):
            entry = next(entry for entry in after if entry.id == moves[0].id)
            return Change(None, f"Correction undone: {entry.text}", transfers)
        case CashedOut(person=person, payments=payments):
            money = ". Hand the money back" if payments else ""
            return Change(
                None, f"Undone: {state.people.names[person]} cashing out{money}", transfers
            )
        case Abandoned():
            return Change(None, "Undone: abandoning the game")
