"""Making moves, and the playing time that they take."""

from dataclasses import replace

from dicetable.games.values import TIME_UP, Move
from dicetable.model.errors import RefusedError
from dicetable.model.replay import refusing
from dicetable.model.view import Entry
from dicetable.scoring.scorekeeper import Scorekeeper


def play_move(
    keeper: Scorekeeper,
    move: Move,
    *,
    thrown: tuple[str, ...] | None = None,
    picture: bytes | None = None,
) -> Entry:
    """Makes a move. `thrown` is what the camera saw newly thrown; `picture` is a JPEG of it."""
    state = replace(keeper.now(), paused=False)
    with refusing():
        position, played = keeper.current_game()[1].play(state.revision + 1, move, state.seconds)
    if thrown is not None:
        played = replace(played, effect=replace(played.effect, thrown=tuple(thrown)))
    keeper.commit(state.after(played), played, position, picture=picture)
    if played.result is not None:
        keeper.store.back_up()
    return keeper.view.history[-1]


def time_left(keeper: Scorekeeper) -> float | None:
    """The seconds that remain, while a time cap is running."""
    view = keeper.view
    cap = view.game.time_cap if view.game and view.in_play else None
    return None if cap is None else max(0.0, cap - keeper.now().seconds)


def call_time(keeper: Scorekeeper) -> Entry | None:
    """Tells the game that its time is up, if it is."""
    due = time_left(keeper) == 0 and not keeper.view.paused
    return play_move(keeper, Move(TIME_UP)) if due else None


def pause(keeper: Scorekeeper) -> None:
    if not keeper.view.in_play:
        raise RefusedError("No game is under way, so there is none to pause.")
    if not keeper.state.paused:
        keeper.commit(replace(keeper.now(), paused=True))


def resume(keeper: Scorekeeper) -> None:
    if keeper.state.paused:
        keeper.commit(replace(keeper.now(), paused=False))
