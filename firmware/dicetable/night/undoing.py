"""What one press of undo takes back."""

from dataclasses import replace

from dicetable.games.values import TIME_UP
from dicetable.night.planning import remembering
from dicetable.night.position import Position, handovers
from dicetable.night.records import Abandoned, CashedOut, Corrected, Played, Step, Undone
from dicetable.night.state import State
from dicetable.night.view import Change


def can_undo(state: State, position: Position | None) -> bool:
    """Everything tonight can be, but the first start, which has no game before it."""
    if state.night is None or (state.current and position is None):
        return False
    return len(state.night.records) > 1 or bool(state.night.records[0].steps)


def undo(state: State) -> tuple[State, Undone]:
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


def explain(state: State, undone: Undone, was: Position | None, now: Position | None) -> Change:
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
