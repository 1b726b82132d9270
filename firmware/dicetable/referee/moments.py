"""The moments that a room should not miss: a turn of fortune, and a throw that can win.

A throw that can win is found by trying throws on the game itself, so no house rule can make it lie.
"""

from collections import Counter
from functools import lru_cache
from itertools import product
from typing import Literal

from msgspec import Struct

from dicetable.games.dice import sides_of
from dicetable.games.game import Game
from dicetable.games.values import THROW, Move
from dicetable.games.words import listed, percent
from dicetable.model.replay import gains
from dicetable.model.view import View

_FEW_HOLDERS = 4
"""With more players holding chips, or with everybody, the lead changes too often to be news."""


class Fortune(Struct, frozen=True):
    """What the last throw meant for one player."""

    kind: Literal["back", "lead", "out"]
    seat: int
    words: str
    """They follow the player's name: "is out of chips"."""


class Decider(Struct, frozen=True):
    """The throw, turn or round to come can end the game."""

    title: str
    needs: str
    """What it takes, in a sentence."""
    seat: int | None = None
    """Who stands to win, if that is one player."""
    chance: str = ""
    """The chance that the throw ends the game, where that is known."""


def fortunes(view: View) -> tuple[Fortune, ...]:
    """The turns of fortune in the last move, the happiest first."""
    game = view.game
    if game is None or game.result or not game.board.has_chips or not view.history:
        return ()
    effect, after = view.history[-1].effect, game.board.standings
    if not any(one.source >= 0 for one in effect.transfers) or not view.history[-1].handed_over(
        game
    ):
        return ()
    gained = gains([effect])
    before = [chips - gained[seat] for seat, chips in enumerate(after)]
    seats = [seat for seat in game.board.order if seat not in game.board.out]
    found = [Fortune("back", n, "is back in") for n in seats if after[n] and not before[n]]
    leader = _sole_leader(list(after))
    late = sum(map(bool, after)) <= min(_FEW_HOLDERS, len(seats) - 1)
    if late and leader is not None and leader != _sole_leader(before):
        found.append(Fortune("lead", leader, "takes the lead"))
    found += [Fortune("out", n, "is out of chips") for n in seats if before[n] and not after[n]]
    return tuple(found)


def _sole_leader(standings: list[int]) -> int | None:
    most = max(standings)
    return standings.index(most) if standings.count(most) == 1 else None


@lru_cache(maxsize=1)
def decider(game: Game) -> Decider | None:
    """Says what it takes, if the game can end before anybody else has had a turn."""
    if game.result:
        return None
    if game.about.secret:
        return _deciding_round(game)
    if game.waiting.kind != "throw" or game.waiting.seat is None:
        return None
    if game.board.has_chips:
        return _deciding_throw(game, game.waiting.seat)
    return _deciding_turn(game, game.waiting.seat)


def _winners(game: Game, faces: tuple[str, ...]) -> tuple[int, ...]:
    """Who has won once a turn has ended on these faces."""
    game, _ = game.play(Move(THROW, faces))
    if game.waiting.stand:
        game, _ = game.play(game.waiting.stand)
    return game.result.winners if game.result else ()


def _deciding_throw(game: Game, thrower: int) -> Decider | None:
    names, dice, meanings = game.setup.players, game.waiting.dice, game.meanings
    face_for = {meaning: face for face, meaning in meanings.items()}
    # Among three holders or more, only a time cap ends the hand, and then any throw does.
    if sum(map(bool, game.board.standings)) > 2 and not _winners(game, (face_for["dot"],) * dice):
        return None
    sides = [meanings[face] for face in sides_of(game.faces)]
    ways = Counter(tuple(sorted(throw)) for throw in product(sides, repeat=dice))
    won = {throw: _winners(game, tuple(face_for[one] for one in throw)) for throw in ways}
    winning = {throw for throw in ways if won[throw]}
    if not winning:
        return None
    chance = percent(sum(ways[throw] for throw in winning) / ways.total())
    winners = {won[throw] for throw in winning}
    if len(winners) > 1 or len(next(iter(winners))) > 1 or winning == set(ways):
        return Decider("This throw can win", f"{names[thrower]} throws for the pot", None, chance)
    ((winner,),) = winners
    good = {meaning for throw in winning for meaning in throw}
    needs = f"{names[winner]} can win the pot now"
    if winning == {throw for throw in ways if good.issuperset(throw)}:
        faces = listed(face for face in game.faces if meanings[face] in good)
        faces = f"only {faces}" if dice > 1 else faces
        needs = f"{names[winner]} wins if {names[thrower]} throws {faces}"
        if winner == thrower:
            how = "keeping every chip" if "dot" in good else f"throwing {faces}"
            needs = f"{names[winner]} wins by {how}"
    return Decider("This throw can win", needs, winner, chance)


def _deciding_turn(game: Game, thrower: int) -> Decider | None:
    names, faces, shown = game.setup.players, game.faces, game.board.round
    if shown is None or game.waiting.dice == 1:
        return None
    # Whichever face is wild, one of these is the lowest hand, and the first is the highest.
    busts = [(*faces[:4], faces[5]), (faces[0], *faces[2:]), (*faces[:2], *faces[3:])]
    busts += [(*faces[:3], *faces[4:]), faces[:5], faces[1:]]
    best = _winners(game, (faces[-1],) * game.waiting.dice)
    worst = next((one for one in (_winners(game, bust) for bust in busts) if one != best), best)
    if best == worst:
        return None
    title = "This turn can win"
    rival = next((hand for hand in shown.hands if hand.seat == shown.marked), None)
    hand = f"{names[rival.seat]}'s {rival.name}" if rival else ""
    if hand and best == (thrower,):
        return Decider(title, f"{names[thrower]} wins the game by beating {hand}", thrower)
    if hand and len(worst) == 1 and not best:
        needs = f"{names[worst[0]]} wins the game if {names[thrower]} falls short of {hand}"
        return Decider(title, needs, worst[0])
    return Decider(title, f"{names[thrower]}'s hand can decide the game")


def _deciding_round(game: Game) -> Decider | None:
    names, left = game.setup.players, game.board.standings
    live = sorted((seat for seat, count in enumerate(left) if count), key=left.__getitem__)
    if len(live) != 2 or left[live[0]] > 1:
        return None
    loser, winner = live
    if left[winner] == 1:
        return Decider("This round decides it", "Whoever wins this round wins the game")
    needs = f"{names[winner]} wins the game if {names[loser]} loses this round"
    return Decider("This round can win", needs, winner)
