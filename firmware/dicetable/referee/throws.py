"""Weighs what the watcher saw against what the game expects. Nothing here moves a chip.

The watcher gives each die a chance of having been thrown. A story says which dice were. Stories
with as many dice as are due count for far more than others, and so does a press of OK. The best
story is sure only if it leaves little to the rest.
"""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import accumulate, combinations
from typing import NamedTuple

from msgspec import Struct

from dicetable.games.game import Game
from dicetable.structs import replace
from dicetable_vision.reading import LIKELY, POSSIBLE, Arrival, Die, SettledTray

Faces = tuple[str, ...]

SURE = 0.9
"""A story needs this chance to move a chip."""
FOUND = 0.2
"""The chance for a die that lay there when watching began, once another has joined it."""
IDLE_PRESS = 0.05
"""Beside a press that follows a throw, this is how often OK is pressed with no throw made."""
MISTHROW = 0.02
"""Beside a throw of the dice that are due, this is how often more or fewer are thrown."""
UNFINISHED = 0.06
"""The same for fewer dice when nobody has pressed, since the rest may still be coming."""
TOGETHER_S, SET_ASIDE = 1.0, 0.1
"""A die that came this long before the last has this share of its odds: it was set aside first."""
SAME_HAND = 12
"""Sorting the dice leaves the hand as it was this many times as often as throwing does."""
MOST_RIVALS = 3
"""Stories are made of the likeliest dice: as many as are due, and this many more."""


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
    chance: float = 1.0
    """How likely it is that just these dice were thrown."""
    doubt: str | None = None
    doubtful: tuple[int, ...] = ()
    """The places in `faces` that the doubt is about; none if it is about the whole picture."""
    keeps: tuple[Faces, ...] = ((),)
    """Each set of kept dice that could go with them, the likeliest first."""
    lost_die: float = 0.0
    """How likely it is that a die which is out of view is on the floor, and was not kept."""
    knocked_over: bool = False
    """One of them may be an old die that the others knocked onto another face."""

    @property
    def unproven(self) -> bool:
        return self.chance < SURE or self.knocked_over

    @property
    def is_sure(self) -> bool:
        return not (self.doubt or self.unproven or self.lost_die) and len(self.keeps) == 1


Verdict = Unmoved | Miscount | Throw


class Arrived(NamedTuple):
    die: Die
    arrival: Arrival


def arrivals(tray: SettledTray, counted: int) -> list[Arrived]:
    """Returns the dice that are newer than the identity `counted`."""
    dice = map(Arrived, tray.reading.dice, tray.arrivals)
    return [each for each in dice if each.arrival.identity > counted]


def judge(
    tray: SettledTray,
    counted: int,
    game: Game,
    lifts: Sequence[Faces] = (),
    *,
    pressed: bool = True,
) -> Verdict:
    """Says what the tray means for the turn.

    `lifts` are the dice that have left the tray since the count, a handful at a time.
    """
    new, due = arrivals(tray, counted), game.waiting.dice
    if game.waiting.kept:
        return _judge_rethrow(tray, new, game, lifts, pressed=pressed)
    watched = [each for each in new if each.arrival.thrown]
    # Dice that are shown after a call are put in the tray, not thrown.
    shown = game.waiting.kind == "count"
    chances = {each: 1.0 if shown else each.arrival.thrown for each in watched}
    likely = [each for each in watched if chances[each] >= LIKELY]
    if likely and not shown:
        chances = {each: each.arrival.thrown or FOUND for each in new}
    if not shown:
        chances = _by_order_of_arrival(chances)
    if sum(chance >= SURE for chance in chances.values()) <= due <= len(chances):
        chosen, chance = _best_story(chances, due, pressed=pressed, complete=tray.complete)
        if not all(each.arrival.thrown for each in chosen):
            chance = min(chance, LIKELY)
        throw = _throw([each for each in new if each in chosen], chance, tray, game)
        # With no die left over, the count shows that none of them is an old one.
        return throw if len(watched) > due else replace(throw, knocked_over=False)
    if tray.arrivals and not likely:
        return Unmoved(untouched=not new)
    seen = "in view" if len(likely) == len(tray.arrivals) else "thrown"
    return Miscount(_faces(likely), f"{_dice(len(likely))} {seen}, {due} expected")


def judge_afresh(tray: SettledTray, game: Game) -> Verdict:
    """Says what the tray would mean if every die in view had just been thrown."""
    thrown = tuple(Arrival(die, 1.0) for die in range(len(tray.arrivals)))
    return judge(SettledTray(tray.reading, thrown), -1, game)


def doubt_about(die: Die, game: Game) -> str | None:
    return die.doubt or (None if die.face in game.faces else f"no {die.face} in this game")


def _by_order_of_arrival(chances: dict[Arrived, float]) -> dict[Arrived, float]:
    last = max((each.arrival.at for each in chances), default=0)

    def lowered(chance: float) -> float:
        return chance * SET_ASIDE / (chance * SET_ASIDE + 1 - chance)

    return {
        each: lowered(chance) if 0 < each.arrival.at < last - TOGETHER_S else chance
        for each, chance in chances.items()
    }


def _best_story(
    chances: dict[Arrived, float], due: int, *, pressed: bool, complete: bool
) -> tuple[list[Arrived], float]:
    """Returns the likeliest `due` dice, and the chance that their faces were the throw."""
    dice = sorted(chances, key=chances.__getitem__, reverse=True)[: due + MOST_RIVALS]
    too_few = MISTHROW if pressed else UNFINISHED
    priors = dict.fromkeys(range(due), too_few if complete else 1.0) | {due: 1.0}
    priors[0] = IDLE_PRESS if pressed and complete else 1.0
    best, agreeing, total = sorted(_faces(dice[:due])), 0.0, 0.0
    for size in range(len(dice) + 1):
        for story in combinations(dice, size):
            weight = math.prod(chances[die] if die in story else 1 - chances[die] for die in dice)
            total += weight * priors.get(size, MISTHROW)
            agreeing += weight * (sorted(_faces(story)) == best)
    return dice[:due], agreeing / total


def _judge_rethrow(
    tray: SettledTray, new: list[Arrived], game: Game, lifts: Sequence[Faces], *, pressed: bool
) -> Verdict:
    """Every die in view is part of the hand, so it matters less which of them were thrown."""
    in_view, due, before = len(tray.arrivals), game.waiting.dice, Counter(game.waiting.kept)
    thrown = [each for each in new if each.arrival.thrown >= POSSIBLE]
    lying = Counter(tray.reading.faces) - Counter(_faces(thrown))
    turned = []
    for each in new:
        if each not in thrown and (lying - before)[each.die.face]:
            turned.append(each)
            lying[each.die.face] -= 1
    best = max((each.arrival.thrown for each in thrown), default=0)
    same_hand = Counter(tray.reading.faces) <= before
    if in_view and best < SURE and same_hand:
        # Kept dice that were out of the tray at the count may stay out, or be put back.
        return Unmoved(untouched=not lifts or (in_view == due and not thrown))
    chosen = [each for each in new if each in thrown + turned]
    if not 0 < in_view <= due:
        return Miscount(_faces(chosen), f"{_dice(in_view)} in view, {due} expected")

    against = (IDLE_PRESS if pressed else 1) * (SAME_HAND if same_hand else 1)
    chance = best / (best + (1 - best) * against)
    throw = _throw(chosen, LIKELY if turned else chance, tray, game)
    keeps = _keeps(game, due - len(chosen), lying)
    if in_view == due:
        return replace(throw, keeps=keeps)
    if not tray.complete:
        return replace(throw, keeps=keeps, lost_die=POSSIBLE)
    return _with_dice_lifted_out(throw, keeps, game, lifts, lying)


def _with_dice_lifted_out(
    throw: Throw, keeps: tuple[Faces, ...], game: Game, lifts: Sequence[Faces], lying: Counter[str]
) -> Throw:
    """Works out the kept dice that are out of view: people pick up last what they throw."""
    before, count = Counter(game.waiting.kept), len(throw.faces)
    out_earlier = before - lying - Counter(face for lift in lifts for face in lift)
    handfuls = accumulate(reversed(lifts), lambda later, lift: lift + later)
    # With dice out since an earlier throw, a small handful may have been made up from those.
    handful = next((each for each in handfuls if len(each) >= count or out_earlier), ())
    kept = _in_order(game, (before - Counter(handful)).elements())
    if len(handful) != count or kept not in keeps:
        lost = len(handful) == count + 1 and len(handful) < game.waiting.dice
        return replace(throw, keeps=keeps, lost_die=SURE if lost else POSSIBLE)
    # Or the handful was lifted out to keep, and dice that were kept before have been thrown.
    changes_of_mind = {
        _in_order(game, (before - Counter(thrown)).elements())
        for thrown in combinations(out_earlier.elements(), count)
    }
    rivals = [keep for keep in keeps[: keeps.index(kept)] if keep in changes_of_mind]
    return replace(throw, keeps=(*rivals, kept))


def _throw(dice: list[Arrived], chance: float, tray: SettledTray, game: Game) -> Throw:
    doubts = [doubt_about(each.die, game) for each in dice]
    doubtful = tuple(place for place, doubt in enumerate(doubts) if doubt)
    doubt = doubts[doubtful[0]] if doubtful else tray.reading.doubt
    knocked_over = any(each.arrival.knocked_over for each in dice)
    return Throw(_faces(dice), chance, doubt, doubtful, knocked_over=knocked_over)


def _keeps(game: Game, count: int, lying: Counter[str]) -> tuple[Faces, ...]:
    """Returns the ways to keep `count` dice with those that lie there, high dice alike first."""
    every = {_in_order(game, keep) for keep in combinations(game.waiting.kept, count)}
    # Lying dice that match no keep were corrected by hand, so their reading says nothing.
    likely = {keep for keep in every if lying <= Counter(keep)} or every

    def worth(keep: Faces) -> tuple[int, list[int]]:
        return -len(set(keep)), [game.faces.index(face) for face in reversed(keep)]

    return tuple(sorted(likely, key=worth, reverse=True))


def _in_order(game: Game, faces: Iterable[str]) -> Faces:
    return tuple(sorted(faces, key=game.faces.index))


def _faces(dice: Iterable[Arrived]) -> Faces:
    return tuple(each.die.face for each in dice)


def _dice(count: int) -> str:
    return {0: "No dice", 1: "1 die"}.get(count, f"{count} dice")
