"""What the dice in view mean for the turn. Pure: nothing here moves a chip.

The watcher says how each die arrived. Where it is unsure, the number of dice that are due
chooses between the stories; where two stories still fit, the verdict carries a question.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import NamedTuple

from msgspec import Struct

from dicetable.games.game import Game
from dicetable.structs import replace
from dicetable_vision.reading import Die, History, SettledTray

Faces = tuple[str, ...]

ONE_THROW_S = 1.5
"""Dice that come to rest within this of each other left the hand together."""


class Unmoved(Struct, frozen=True):
    """No die has been thrown since the last count."""

    untouched: bool
    """The dice that lay there at the count still do, with the faces that they had."""


class Miscount(Struct, frozen=True):
    faces: Faces
    problem: str


class Throw(Struct, frozen=True):
    """The dice that were thrown. With a `doubt`, the faces are only a best guess."""

    faces: Faces
    doubt: str | None = None
    doubtful: tuple[int, ...] = ()
    """The places in `faces` that the doubt is about; none if it is about the whole picture."""
    keeps: tuple[Faces, ...] = ((),)
    """Each set of kept dice that could go with them, the likeliest first."""
    may_lack_a_die: bool = False
    """Dice are out of view. They were lifted out and kept, unless one is on the floor."""
    unproven: bool = False
    """These are the likeliest dice, but others may have been thrown, or none."""

    @property
    def is_sure(self) -> bool:
        return not (self.doubt or self.unproven or self.may_lack_a_die) and len(self.keeps) == 1


Verdict = Unmoved | Miscount | Throw


class Arrived(NamedTuple):
    die: Die
    history: History


def arrivals(tray: SettledTray, counted: int) -> list[Arrived]:
    """The dice that are newer than the identity `counted`."""
    dice = map(Arrived, tray.reading.dice, tray.histories)
    return [each for each in dice if each.history.identity > counted]


def judge(tray: SettledTray, counted: int, game: Game, lifts: Sequence[Faces] = ()) -> Verdict:
    """`lifts` are the dice that left the tray since the count, a handful at a time."""
    new = arrivals(tray, counted)
    # Dice that are shown after a call are put in the tray, not thrown.
    by_hand = ("placed", "unclear") if game.waiting.kind == "count" else ()
    thrown = _that_came(new, "thrown", *by_hand)
    others = [each for each in _that_came(new, "unclear", "placed") if each not in thrown]
    if game.waiting.kept:
        return _judge_rethrow(tray, new, thrown, others, game, lifts)
    chosen, unproven = _choose(thrown, others, game.waiting.dice)
    if tray.histories and not chosen:
        return Unmoved(untouched=not new)
    if len(chosen) != game.waiting.dice:
        seen = "in view" if len(chosen) == len(tray.histories) else "thrown"
        problem = f"{_dice(len(chosen))} {seen}, {game.waiting.dice} expected"
        return Miscount(_faces(chosen), problem)
    return replace(_throw([each for each in new if each in chosen], tray, game), unproven=unproven)


def judge_afresh(tray: SettledTray, game: Game) -> Verdict:
    """What the tray would mean if every die in view had just been thrown."""
    histories = tuple(History(die, "thrown") for die in range(len(tray.histories)))
    return judge(replace(tray, histories=histories), -1, game)


def doubt_about(die: Die, game: Game) -> str | None:
    return die.doubt or (None if die.face in game.faces else f"no {die.face} in this game")


def _choose(thrown: list[Arrived], others: list[Arrived], due: int) -> tuple[list[Arrived], bool]:
    """The dice of the likeliest story, and whether another story fits too."""
    if not thrown:
        fitting = [story for story in (_that_came(others, "unclear"), others) if len(story) == due]
        return (fitting[0] if fitting else []), True
    if len(thrown) > due:
        last = max(each.history.at for each in thrown)
        latest = [each for each in thrown if each.history.at >= last - ONE_THROW_S]
        return (latest if len(latest) == due else thrown), True
    along = _that_came(_since(thrown, others), "unclear")
    # A die that cannot be an old one has come from somewhere, and most likely from the throw.
    strangers = [each for each in along if each.history.may_be is None]
    suspects = sorted(set(along) - set(strangers), key=lambda each: each.history.identity)
    short = due - len(thrown) - len(strangers)
    if 0 <= short <= len(suspects):
        choice_matters = 0 < short < len(suspects) and len(set(_faces(suspects))) > 1
        # With frames lost, a thrown die can pass for one set down, and an old one take its place.
        rivalled = len(thrown) < due and len(_since(thrown, others)) > len(along)
        return thrown + strangers + suspects[:short], choice_matters or rivalled
    spare = _that_came(others, "unclear") + _since(thrown, others)
    likeliest = list(dict.fromkeys(thrown + strangers + suspects + spare))
    return (likeliest[:due] if len(likeliest) >= due else thrown + strangers), True


def _judge_rethrow(
    tray: SettledTray,
    new: list[Arrived],
    thrown: list[Arrived],
    others: list[Arrived],
    game: Game,
    lifts: Sequence[Faces],
) -> Verdict:
    """Every die in view is part of the hand, so it matters less which of them were thrown."""
    in_view, due, before = len(tray.histories), game.waiting.dice, Counter(game.waiting.kept)
    chosen = thrown + (_that_came(_since(thrown, others), "unclear") if thrown else [])
    lying = Counter(tray.reading.faces) - Counter(_faces(chosen))
    turned = []
    for each in others:
        if each not in chosen and (lying - before)[each.die.face]:
            turned.append(each)
            lying[each.die.face] -= 1
    if in_view and not chosen + turned:
        same = not new or (lying == before and not _that_came(new, "unclear"))
        # Kept dice that were out of the tray at the count may stay out.
        return Unmoved(untouched=same if in_view == due else not (new or lifts))
    chosen = [each for each in new if each in chosen + turned]
    if not 0 < in_view <= due:
        return Miscount(_faces(chosen), f"{_dice(in_view)} in view, {due} expected")

    throw = replace(_throw(chosen, tray, game), unproven=bool(turned))
    keeps = _keeps(game, due - len(chosen), lying)
    if in_view == due:
        return replace(throw, keeps=keeps)
    # The last handful to leave the tray is the one that was thrown, if no other could be.
    handfuls = [lift for lift in lifts if len(lift) == len(chosen)]
    left = _in_order(game, (before - Counter(handfuls[-1] if handfuls else ())).elements())
    if left not in keeps or not handfuls:
        return replace(throw, keeps=keeps, may_lack_a_die=True)
    if handfuls == [lifts[-1]] and in_view == len(chosen) and sum(map(len, lifts)) == due:
        return replace(throw, keeps=(left,))
    return replace(throw, keeps=tuple(dict.fromkeys((left, *keeps))), may_lack_a_die=True)


def _throw(dice: list[Arrived], tray: SettledTray, game: Game) -> Throw:
    doubts = [doubt_about(each.die, game) for each in dice]
    doubtful = tuple(place for place, doubt in enumerate(doubts) if doubt)
    return Throw(_faces(dice), doubts[doubtful[0]] if doubtful else tray.reading.doubt, doubtful)


def _keeps(game: Game, count: int, lying: Counter[str]) -> tuple[Faces, ...]:
    """The ways to keep `count` dice, given those that lie there. Players keep high dice alike."""
    every = {_in_order(game, keep) for keep in combinations(game.waiting.kept, count)}
    # Lying dice that match no keep were corrected by hand, so their reading says nothing.
    likely = {keep for keep in every if lying <= Counter(keep)} or every

    def worth(keep: Faces) -> tuple[int, list[int]]:
        return -len(set(keep)), [game.faces.index(face) for face in reversed(keep)]

    return tuple(sorted(likely, key=worth, reverse=True))


def _in_order(game: Game, faces: Iterable[str]) -> Faces:
    return tuple(sorted(faces, key=game.faces.index))


def _that_came(dice: list[Arrived], *ways: str) -> list[Arrived]:
    return [each for each in dice if each.history.arrival in ways]


def _since(thrown: list[Arrived], others: list[Arrived]) -> list[Arrived]:
    """Leaves out what was lying there well before the first die was thrown."""
    began = min(each.history.at for each in thrown) - ONE_THROW_S
    return [each for each in others if each.history.at >= began]


def _faces(dice: list[Arrived]) -> Faces:
    return tuple(each.die.face for each in dice)


def _dice(count: int) -> str:
    return {0: "No dice", 1: "1 die"}.get(count, f"{count} dice")
