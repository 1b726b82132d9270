"""Correcting a misread after play has gone on. Nobody is ever charged for another's dice.

If every later move still fits the person who made it, the game is replayed with the right faces.
If not, the later moves stand as they were played, and only the misread's own chips change hands.
Where neither works, the correction is refused.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from dicetable.games.errors import GameError
from dicetable.games.values import FIX, POT, THROW, Move
from dicetable.games.words import counted
from dicetable.model.errors import RefusedError
from dicetable.model.events import Corrected, Played
from dicetable.model.replay import Position, gains, handovers, refusing
from dicetable.model.view import Change
from dicetable.scoring.scorekeeper import Scorekeeper


def correct(keeper: Scorekeeper, entry_id: int, faces: Iterable[str]) -> Change:
    """Gives a throw of the current game its right faces. Later throws stand."""
    record, was = keeper.current_game()
    state, faces = keeper.now(), tuple(faces)
    opening = Position.opening(record.start, state.people)
    event, note = _corrected(opening, record.moves, entry_id, faces, state.revision + 1)
    keeper.commit(state.after(event), event)
    old = next(entry for entry in was.history if entry.id == entry_id)
    new = next(entry for entry in keeper.view.history if entry.id == entry_id)
    if old.picture:
        note_misread(keeper, entry_id, old.faces, faces)
    text = f"{new.text}, not {' '.join(old.faces)}. {note}".rstrip()
    return Change(new, text, handovers(was.history, keeper.view.history))


def note_misread(
    keeper: Scorekeeper, picture: bytes | int, read: Iterable[str], right: Iterable[str]
) -> None:
    """Keeps a picture, or that of an entry, with the faces that were read and the right ones."""
    start = keeper.state.current.start if keeper.state.current else None
    dice = {"dice": start.dice, "kind": start.kind} if start else {}
    keeper.pictures.keep_misread(picture, {**dice, "read": list(read), "right": list(right)})


def _corrected(
    opening: Position, moves: Sequence[Played], entry: int, faces: tuple[str, ...], new_id: int
) -> tuple[Corrected, str]:
    """The moves from `entry` on as they become, and what else the table should know."""
    index = next((index for index, played in enumerate(moves) if played.id == entry), None)
    if index is None:
        raise RefusedError("That throw is not in this game's history. Pick one that is.")
    wrong, later = moves[index], moves[index + 1 :]
    if wrong.move.verb != THROW:
        raise RefusedError("Only a throw can be corrected. Undo back to that move instead.")
    if sorted(faces) == sorted(wrong.right or wrong.move.faces):
        raise RefusedError("The throw has those faces already.")
    before = opening.following(moves[:index])
    with refusing():
        after, right = before.play(entry, Move(THROW, faces), wrong.seconds)
    if sorted(wrong.effect.thrown) == sorted(wrong.move.faces):
        right = replace(right, effect=replace(right.effect, thrown=faces))
    # A fix sets chips outright, so a replay through one of ours would wipe this correction out.
    amended = any(played.amends for played in later)
    if not amended and (replayed := _replay(after, later)) is not None:
        return Corrected((right, *replayed)), _note(later, replayed)
    if amendment := _amend(before, after, wrong, right, later, new_id):
        return amendment, "Later throws stand as thrown."
    remedy = "Undo back to it, or fix the table" if before.game.about.fixable else "Undo back to it"
    raise RefusedError(f"Later moves would no longer fit. {remedy}.")


def _replay(position: Position, later: Sequence[Played]) -> list[Played] | None:
    replayed = []
    for old in later:
        if position.game.result is not None:
            break
        try:
            position, new = position.play(old.id, old.move, old.seconds)
        except GameError:
            return None
        if new.effect.seat != old.effect.seat:
            return None
        replayed.append(replace(new, effect=replace(new.effect, thrown=old.effect.thrown)))
    return replayed


def _note(later: Sequence[Played], replayed: Sequence[Played]) -> str:
    if dropped := len(later) - len(replayed):
        return f"The game ended sooner: {counted(dropped, 'later move')} struck off."
    if any(played.move.verb == FIX for played in later):
        return "The table was fixed since, and that stands."
    return ""


def _amend(
    before: Position,
    after: Position,
    wrong: Played,
    right: Played,
    later: Sequence[Played],
    new_id: int,
) -> Corrected | None:
    now = before.following([wrong, *later])
    misread, counted_as = before.play(0, Move(THROW, wrong.right or wrong.move.faces), 0)
    recounted = any(played.move.verb == FIX and not played.amends for played in later)
    only_chips = all(one.game.waiting.kind == "throw" for one in (misread, after, now))
    if recounted or not (only_chips and now.game.about.fixable):
        return None
    due = gains([right.effect])
    due.subtract(gains([counted_as.effect]))
    board = now.game.board
    chips = [held + due[seat] for seat, held in enumerate(board.standings)]
    fix = Move(FIX, seat=now.game.waiting.seat, numbers=(*chips, board.prize + due[POT]))
    try:
        _, fixed = now.play(new_id, fix, later[-1].seconds)
    except GameError:
        return None
    faces = right.move.faces
    marked = replace(wrong, right=faces, effect=replace(wrong.effect, thrown=faces))
    return Corrected((marked, *later, replace(fixed, amends=wrong.id)))
