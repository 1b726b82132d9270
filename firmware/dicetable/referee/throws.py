"""What a tray at rest means for the turn. Pure: nothing here moves a chip."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from dicetable.games.game import Game
from dicetable_vision.reading import Die, SettledTray


@dataclass(frozen=True)
class Unmoved:
    """No die has landed since the last counted throw."""

    untouched: bool
    """Nor has any been picked up."""


@dataclass(frozen=True)
class Miscount:
    faces: tuple[str, ...]
    problem: str


@dataclass(frozen=True)
class Throw:
    """The dice that have landed. With a `doubt`, the faces are only a best guess."""

    faces: tuple[str, ...]
    doubt: str | None = None
    doubtful: tuple[int, ...] = ()
    """The places in `faces` that the doubt is about; none if it is about the whole picture."""
    keeps: tuple[tuple[str, ...], ...] = ((),)
    """Each set of kept dice that could go with them, the likeliest first."""


Verdict = Unmoved | Miscount | Throw


def landed(rest: SettledTray, counted: SettledTray | None) -> dict[int, Die]:
    """By identity, the dice that have moved since `counted`; all, if that cannot be known."""
    lying = counted.identities if counted and counted.scene == rest.scene else ()
    dice = zip(rest.identities, rest.reading.dice, strict=True)
    return {identity: die for identity, die in dice if identity not in lying}


def judge(rest: SettledTray, counted: SettledTray | None, game: Game) -> Verdict:
    new = landed(rest, counted)
    dice = tuple(new.values())
    faces = tuple(die.face for die in dice)
    in_view, due, kept = len(rest.identities), game.waiting.dice, game.waiting.kept
    if in_view and not dice:
        return Unmoved(untouched=counted is not None and in_view == len(counted.identities))
    if kept and not 0 < in_view <= due:
        return Miscount(faces, f"{_dice(in_view)} in view, {due} expected")
    if not kept and len(dice) != due:
        seen = f"{_dice(in_view)} in view" if len(dice) == in_view else f"{_dice(len(dice))} thrown"
        return Miscount(faces, f"{seen}, {due} expected")

    doubts = [_doubt(die, game.faces) for die in dice]
    doubtful = tuple(place for place, doubt in enumerate(doubts) if doubt)
    doubt = doubts[doubtful[0]] if doubtful else rest.reading.doubt
    if not kept:
        return Throw(faces, doubt, doubtful)
    lying = Counter(rest.reading.faces) - Counter(faces)
    return Throw(faces, doubt, doubtful, _keeps(kept, due - len(dice), lying))


def was_missed(
    earlier: SettledTray, now: SettledTray, counted: SettledTray | None, game: Game
) -> bool:
    """Whether `earlier`, which nobody pressed for, was a throw in its own right.

    It was not if it is `now` over again, if a doubtful die among others has only been set
    straight, or if it lacked a die that has been thrown in since.
    """
    dice = landed(earlier, counted)
    then, since = dice.keys(), landed(now, counted).keys()
    if not then or then == since:
        return False
    only_doubtful_moved = all(_doubt(dice[moved], game.faces) for moved in then - since)
    if then & since and len(then) == len(since) and only_doubtful_moved:
        return False
    kept, due = game.waiting.kept, game.waiting.dice
    whole = len(earlier.identities if kept else then) >= due
    return whole or not then <= since


def _doubt(die: Die, allowed: Sequence[str]) -> str | None:
    return die.doubt or (None if die.face in allowed else f"no {die.face} in this game")


def _keeps(before: tuple[str, ...], count: int, lying: Counter[str]) -> tuple[tuple[str, ...], ...]:
    """The ways to keep `count` of the dice, given those that still lie in the tray."""
    every = {tuple(sorted(keep)) for keep in combinations(before, count)}
    # Lying dice that match no keep were corrected by hand, so their reading says nothing.
    likely = {keep for keep in every if lying <= Counter(keep)} or every
    return tuple(sorted(likely, key=lambda keep: (len(set(keep)), keep)))


def _dice(count: int) -> str:
    return {0: "No dice", 1: "1 die"}.get(count, f"{count} dice")
