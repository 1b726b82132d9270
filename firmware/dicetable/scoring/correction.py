"""Correcting a misread after play has gone on. Nobody is ever charged for another's dice.

If every later move still fits the person who made it, the game is replayed with the right faces.
If not, the later moves stand as they were played, and only the misread's own chips change hands.
Where neither works, the correction is refused. Whoever has cashed out stays out.
"""

from collections import Counter
from collections.abc import Iterable, Sequence

from dicetable.games.errors import GameError
from dicetable.games.game import Game
from dicetable.games.values import FIX, LEAVE, POT, THROW, WINNER, Fit, Move
from dicetable.games.words import counted
from dicetable.model.changes import change_between, reopened_balances, winner_note
from dicetable.model.errors import NoLongerFitsError, RefusedError
from dicetable.model.events import Corrected, GameRecord, Played
from dicetable.model.replay import Position, gains, make_move, named, refusing
from dicetable.model.view import Change, ChangeKind
from dicetable.scoring.scorekeeper import Scorekeeper
from dicetable.structs import replace


def correct(keeper: Scorekeeper, entry_id: int, faces: Iterable[str]) -> Change:
    """Gives a throw of the current game its right faces. Later throws stand."""
    record, was = keeper.current_game()
    before, faces = keeper.now(), tuple(faces)
    index = _index_of_throw(was, entry_id, faces)
    new_id = before.revision + 1
    moves, notes = _corrected(was, index, faces, new_id)
    now = was.after_first(index).following(moves)
    leaves = _leaves(record.after(Corrected(moves)), now, new_id)
    event = Corrected((*moves, *leaves))
    after = before.after(event)
    keeper.commit(after, event, now)
    now, old = keeper.current_game()[1], was.history[index]
    if old.picture:
        note_misread(keeper, entry_id, old.faces, faces)
    notes += [f"{now.game.setup.players[one.move.seat or 0]} stays out." for one in leaves]
    assert before.night is not None
    assert after.night is not None
    balances = reopened_balances(before.night, after.night, after.people)
    change = change_between(
        was,
        now,
        after.currency,
        kind=ChangeKind.CORRECTION,
        subject=f"{now.history[index].text}, not {' '.join(old.shown)}",
        entry=now.history[index],
        notes=(*notes, *winner_note(was, now)),
    )
    owing = tuple(balance.sentence(after.currency) for balance in balances)
    return replace(change, notes=change.notes + owing, balances=balances)


def note_misread(
    keeper: Scorekeeper, picture: bytes | int, read: Iterable[str], right: Iterable[str]
) -> None:
    """Keeps a picture, or that of an entry, with the faces that were read and the right ones."""
    start = keeper.state.current.start if keeper.state.current else None
    dice = {"dice": start.dice, "kind": start.kind} if start else {}
    keeper.pictures.keep_misread(picture, {**dice, "read": list(read), "right": list(right)})


def _index_of_throw(position: Position, entry_id: int, faces: tuple[str, ...]) -> int:
    if (index := position.index_of(entry_id)) is None:
        raise RefusedError("That throw is not in this game's history. Pick one that is.")
    if position.moves[index].move.verb != THROW:
        raise RefusedError("Only a throw can be corrected. Undo back to that move instead.")
    if sorted(faces) == sorted(position.history[index].faces):
        raise RefusedError("The throw has those faces already.")
    return index


def _corrected(
    was: Position, index: int, faces: tuple[str, ...], new_id: int
) -> tuple[tuple[Played, ...], list[str]]:
    """Returns the corrected moves from `index` on, and notes for the table."""
    wrong, later = was.moves[index], was.moves[index + 1 :]
    # Faces that were made up for a throw entered by its meaning are no truer for being changed.
    move = Move(THROW, faces, by_meaning=not wrong.effect.thrown)
    with refusing():
        game, right = make_move(was.games[index], wrong.id, move, wrong.seconds)
    if sorted(wrong.effect.thrown) == sorted(wrong.move.faces):
        right = _with_thrown(right, faces)
    # A fix sets chips outright, so a replay through one of ours would wipe this correction out.
    if not any(played.amends for played in later):
        rethrown = _with_kept_dice_corrected(was, index, faces)
        replayed = _replay(game, (*rethrown, *later[len(rethrown) :]), was)
        if replayed is not None:
            notes = ["The die was kept, so the hand changes too."] if rethrown else []
            return (right, *replayed), notes + _replay_notes(right, later, replayed)
    if amended := _amend(was, index, game, right, new_id):
        return amended, ["Later throws stand as thrown."]
    raise NoLongerFitsError(fixable=was.game.about.fixable and was.game.result is None)


def _with_thrown(played: Played, thrown: tuple[str, ...]) -> Played:
    return replace(played, effect=replace(played.effect, thrown=thrown))


def _with_kept_dice_corrected(was: Position, index: int, faces: tuple[str, ...]) -> list[Played]:
    """Corrects the turn's later throws that kept a misread die, and so repeat its wrong face."""
    read, true = Counter(was.moves[index].move.faces), Counter(faces)
    changed = []
    for game, played in zip(was.games[index + 1 :], was.moves[index + 1 :], strict=False):
        if played.move.verb != THROW or not game.waiting.kept:
            break
        lying = Counter(played.move.faces)
        # Where nobody saw which dice were thrown, a face that is still there was kept.
        kept = (lying - Counter(played.effect.thrown)) & read
        swaps = list(zip((kept - true).elements(), (true - read).elements(), strict=False))
        if not swaps:
            break
        mended = list(played.move.faces)
        for misread, face in swaps:
            mended[mended.index(misread)] = face
        changed.append(replace(played, move=replace(played.move, faces=tuple(mended))))
        read, true = lying, Counter(mended)
    return changed


def _replay(game: Game, later: Sequence[Played], was: Position) -> list[Played] | None:
    """Plays the later moves again. Returns None if one no longer fits whoever made it."""
    replayed = []
    for old in later:
        # A winner who was named after the end stays the winner, wherever the game now ends.
        if game.result is not None and old.move.verb != WINNER:
            continue
        fit = game.fit_of(old.move, was.games[was.index_of(old.id) or 0])
        if fit is Fit.NEEDLESS:
            continue
        if fit is Fit.WRONG:
            return None
        try:
            game, new = make_move(game, old.id, named(old, was.people), old.seconds)
        except GameError:
            return None
        if new.effect.seat != old.effect.seat:
            return None
        replayed.append(replace(_with_thrown(new, old.effect.thrown), person=old.person))
    return replayed


def _replay_notes(right: Played, later: Sequence[Played], replayed: Sequence[Played]) -> list[str]:
    if dropped := len(later) - len(replayed):
        what = "game" if (replayed[-1] if replayed else right).result else "round"
        return [f"The {what} ended sooner: {counted(dropped, 'later move')} struck off."]
    if any(played.move.verb == FIX for played in later):
        return ["The table was fixed since, and that stands."]
    return []


def _amend(
    was: Position, index: int, after: Game, right: Played, new_id: int
) -> tuple[Played, ...] | None:
    """Keeps the moves as they were played, and adds a fix that moves the misread's own chips."""
    wrong, later, now = was.moves[index], was.moves[index + 1 :], was.game
    misread, counted_as = was.games[index].play(Move(THROW, was.history[index].faces))
    recounted = any(played.move.verb == FIX and not played.amends for played in later)
    only_chips = all(game.waiting.kind == "throw" for game in (misread, after, now))
    if recounted or not (only_chips and now.about.fixable):
        return None
    due = gains([right.effect])
    due.subtract(gains([counted_as]))
    for seat in now.board.out:  # A leaver's chips went into the pot.
        due[POT] += due.pop(seat, 0)
    chips = [held + due[seat] for seat, held in enumerate(now.board.standings)]
    fix = Move(FIX, seat=now.waiting.seat, numbers=(*chips, now.board.prize + due[POT]))
    try:
        _, fixed = make_move(now, new_id, fix, later[-1].seconds)
    except GameError:
        return None
    amended = replace(_with_thrown(wrong, right.effect.thrown), right=right.move.faces)
    return amended, *later, replace(fixed, amends=wrong.id)


def _leaves(record: GameRecord, position: Position, new_id: int) -> list[Played]:
    """Returns the moves that take whoever has cashed out from a game that is unfinished again."""
    game, people, leaves = position.game, position.people, []
    left = record.cashed_out(people)
    for seat, person in enumerate(record.people):
        if game.result is None and people[person].id in left and seat not in game.board.out:
            with refusing():
                game, leave = make_move(
                    game, new_id, Move(LEAVE, seat=seat), position.moves[-1].seconds
                )
            leaves.append(leave)
    return leaves
