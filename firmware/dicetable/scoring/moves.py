"""Making moves, and the playing time that they take."""

from dicetable.games.values import JOIN, TIME_UP, Move
from dicetable.model.errors import RefusedError
from dicetable.model.events import GameRecord
from dicetable.model.people import People
from dicetable.model.replay import refusing
from dicetable.model.view import Entry
from dicetable.scoring.scorekeeper import Scorekeeper
from dicetable.structs import replace


def play_move(
    keeper: Scorekeeper,
    move: Move,
    *,
    thrown: tuple[str, ...] | None = None,
    picture: bytes | None = None,
) -> Entry:
    """Makes a move. `thrown` is what the camera saw newly thrown; `picture` is a JPEG of it."""
    record, position = keeper.current_game()
    state, person = replace(keeper.now(), paused=False), None
    if move.verb == JOIN:
        people, latecomer = state.people.including(move.name)
        state, person = replace(state, people=people), latecomer.id
        move = replace(move, name=latecomer.name, seat=_seat_for(person, record, people))
    with refusing():
        position = position.playing(
            state.revision + 1, move, state.seconds, person=person, thrown=thrown
        )
    played = position.moves[-1]
    keeper.commit(state.after(played), played, position, picture=picture)
    if played.result is not None:
        keeper.store.back_up()
    return keeper.view.history[-1]


def join(keeper: Scorekeeper, name: str | None = None, right_of: int | None = None) -> Entry:
    """Seats a latecomer, or a stand-in, on the right of a seat: by default, the one due to play."""
    game = keeper.current_game()[1].game
    if name is None:
        name = keeper.state.people.stand_in(numbered=keeper.view.numbered)
    with refusing():
        move = game.joining(keeper.state.people.including(name)[1].name, right_of)
    return play_move(keeper, move)


def _seat_for(person: int, record: GameRecord, people: People) -> int:
    """Returns a latecomer's old seat in this game if they had one, and otherwise a new one."""
    seated = [people[who].id for who in record.people]
    return seated.index(person) if person in seated else len(seated)


def time_left(keeper: Scorekeeper) -> float | None:
    """Returns the seconds that remain, or None if no time cap is running."""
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
