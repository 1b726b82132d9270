"""Which dice are the ones that lay there before."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean

from dicetable_vision.media.frames import Frame
from dicetable_vision.reading import Die
from dicetable_vision.watcher.stills.likeness import Spot, likeness

# Distances are in die sides, turns in degrees.
EXACT = 0.05
PERFECT = 0.98
"""A correlation. Either this or an exact place shows beyond doubt that a die has not moved."""
UNMOVED = 0.12
"""What a refocusing lens or a jolt of the table accounts for."""
NUDGED = 0.3
NUDGED_TURNS = (-12, -6, 0, 6, 12)
"""A die is thrown back this close to its old place, face and angle very seldom."""
SLID = 0.5
"""How well dice keep their pattern when the whole tray is moved."""
_BOX_JITTER = 0.2
"""How far the reader's box may wander on a die that lies still."""


@dataclass(frozen=True)
class KnownDie:
    identity: int
    face: str
    spot: Spot


@dataclass(frozen=True)
class Matching:
    """The dice of a reading, set against those known before."""

    dice: tuple[KnownDie, ...]
    """The dice, in the reading's order."""
    overlooked: tuple[KnownDie, ...]
    """Known dice that still lie there, although the reader missed them this time."""
    kept: int
    """How many of `dice` were known."""
    landed: bool
    """Whether some die is where it was not before."""
    slid: bool
    """The same dice in the same pattern, but all somewhere else."""


def match_dice(
    dice: Sequence[Die],
    grey: Frame,
    known: Sequence[KnownDie],
    grey_before: Frame | None,
    numbers: Iterator[int],
) -> Matching:
    """A die that was not known takes its identity from `numbers`."""
    seen = [KnownDie(next(numbers), die.face, Spot.of(grey, die.box)) for die in dice]
    if grey_before is None or grey_before.shape != grey.shape:
        return Matching(tuple(seen), (), kept=0, landed=False, slid=False)

    pairs = _pair_up(seen, known)
    if not pairs and _same_pattern(seen, known):
        return Matching(_carried_over(seen, known), (), len(seen), landed=False, slid=True)
    lying = [old for old in known if old.identity not in pairs.values()]
    dice_now = tuple(
        KnownDie(pairs.get(die.identity, die.identity), die.face, die.spot) for die in seen
    )
    fresh = [die for die in seen if die.identity not in pairs]
    # The reader may find a die that it overlooked before; that die has not landed.
    landed = any(not likeness(die.spot, grey_before, UNMOVED).identical for die in fresh)
    overlooked = tuple(
        old
        for old in lying
        if likeness(old.spot, grey, UNMOVED).identical
        and not any(_distance(old, die) < 1 - NUDGED for die in seen)
    )
    return Matching(dice_now, overlooked, len(pairs), landed, slid=False)


def _carried_over(seen: Sequence[KnownDie], known: Sequence[KnownDie]) -> tuple[KnownDie, ...]:
    """Gives dice that show the known faces the known identities, from left to right."""
    waiting, carried = list(known), []
    for die in seen:
        old = next(old for old in waiting if old.face == die.face)
        waiting = [other for other in waiting if other is not old]
        carried.append(KnownDie(old.identity, die.face, die.spot))
    return tuple(carried)


def _pair_up(seen: Sequence[KnownDie], known: Sequence[KnownDie]) -> dict[int, int]:
    """The old identity of each die that has one, by the number it would otherwise get."""
    near = [
        (die, old)
        for die in seen
        if (old := min(known, key=lambda old: _distance(old, die), default=None))
        and _distance(old, die) <= NUDGED + _BOX_JITTER
    ]
    near = list({old.identity: (die, old) for die, old in near}.values())
    # In a small tray, two unrelated photos often have some die in much the same place.
    if not any(_is_beyond_doubt(die, old) for die, old in near):
        return {}
    # A nudge needs a cause: another die that came, or a hand that took one away.
    jostled = max(len(seen), len(known)) > len(near)
    return {
        die.identity: old.identity
        for die, old in near
        if _is_unmoved(die, old) or (jostled and _is_nudged(die, old))
    }


def _is_beyond_doubt(die: KnownDie, old: KnownDie) -> bool:
    match = likeness(old.spot, die.spot.grey, UNMOVED)
    return match.correlation >= PERFECT or (match.alike and match.shift <= EXACT)


def _is_unmoved(die: KnownDie, old: KnownDie) -> bool:
    match = likeness(old.spot, die.spot.grey, UNMOVED)
    # The pixels decide, since a doubtful face may be read differently each time.
    return match.alike if die.face == old.face else match.identical


def _is_nudged(die: KnownDie, old: KnownDie) -> bool:
    return die.face == old.face and likeness(old.spot, die.spot.grey, NUDGED, NUDGED_TURNS).alike


def _same_pattern(seen: Sequence[KnownDie], known: Sequence[KnownDie]) -> bool:
    if len(seen) < 2 or sorted(die.face for die in seen) != sorted(old.face for old in known):
        return False
    across = fmean(die.spot.x for die in seen) - fmean(old.spot.x for old in known)
    down = fmean(die.spot.y for die in seen) - fmean(old.spot.y for old in known)
    return all(
        any(old.face == die.face and _distance(old, die, across, down) <= SLID for die in seen)
        for old in known
    )


def _distance(old: KnownDie, die: KnownDie, across: float = 0.0, down: float = 0.0) -> float:
    apart = math.hypot(die.spot.x - old.spot.x - across, die.spot.y - old.spot.y - down)
    return apart / old.spot.side
