"""What one press of undo takes back."""

from dataclasses import replace

from dicetable.games.values import TIME_UP
from dicetable.night.planning import remembering
from dicetable.night.position import Position, handovers, is_playable
from dicetable.night.records import Abandoned, CashedOut, Corrected, Played, Step, Undone
from dicetable.night.state import State
from dicetable.night.view import Change


def can_undo(state: State) -> bool:
    """Everything tonight can be, but the first start, which has no game before it."""
    if state.night is None:
        return False
    records = state.night.records
    reached = records[-1:] if records[-1].steps else records[-2:-1]
    return any(is_playable(record.start) for record in reached)


def undo(state: State) -> tuple[State, Undone]:
    assert state.night is not None
    steps = state.night.records[-1].steps
    if not steps:
        state = state.after(Undone(1))
        assert state.night is not None
        record = state.night.records[-1]
        seconds = record.moves[-1].seconds if record.moves else 0.0
        return replace(remembering(state, record.start), seconds=seconds), Undone(1)
    if not _is_time_up(steps[-1]):
        return state.after(Undone(1)), Undone(1)
    # Nobody made this move, and the clock would make it again. So the move before goes too, and
    # the clock goes back to the last move made in time.
    moves = state.night.records[-1].moves
    undone = Undone(min(len(steps), 2))
    seconds = moves[-2].seconds if len(moves) > 1 else 0.0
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
