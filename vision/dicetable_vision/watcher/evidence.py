"""Answers "was it thrown?" for each die in a new place, as a chance.

A new die was thrown, or was set down, or is an old die that has moved. Each story gets odds from
what the last frames show, and the odds are shared out so that one old die explains one new die.
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from dicetable_vision.media.frames import Frame
from dicetable_vision.reading import POSSIBLE, Arrival
from dicetable_vision.watcher.history import FrameHistory, FrameRecord
from dicetable_vision.watcher.tracks import Track
from dicetable_vision.watcher.viewport import dice_apart, share

# These add up to the log odds that a die was thrown.
UNSEEN = -1.25
"""A die that comes from under a hand, with no other sign, starts with these."""
IN_THE_OPEN = 6.0
"""No hand was at its place as it came."""
ROLLING = 5.5
"""Some die was seen rolling while its place was hidden."""
IN_COMPANY = 7.5
"""Another die came in the open at the same time."""
TOGETHER = 1.0
"""It came with other dice from under a hand, and they do not just show what was picked up."""
SCATTERED, SCATTER_DICE = 3.5, 3.5
"""The same, if they came at once and lie further apart than a handful that is set down."""
FROM_A_CUP = 8.0
"""A cup stood over its place."""
SUREST = 11.5
"""No evidence is believed beyond these log odds."""

# These are the odds of the other stories. With each step of so many dice, they fall by e.
SET_DOWN = 0.3
"""It was set down, and is none of the dice that are remembered."""
PUT_BACK = 0.6
"""It was picked up and put back, and so were any that came with it: the faces are the same."""
UNCOVERED = 4_000.0
"""It lies exactly as an old die lay, which something that looked like no hand had hidden."""
SLID = 4_000.0
"""It is an old die of the same face, which a hand has just moved along."""
KNOCKED, KNOCK_DICE = 4_000_000.0, 0.8
"""It is an old die that left its place when no hand could have taken it."""
TURNED_OVER = 0.08
"""A knocked die is this likely to show one other face, beside keeping its own."""

GLIMPSE_DICE = 0.1
"""Less than this much of a die is no sign of when dice began to roll."""
ROLL_S = 0.3
"""The dice of one throw are seen rolling, and stop, within this of each other."""
AWAY_S, FADE_S = 0.3, 0.1
"""A die that is slid or knocked is at no place for this long. Then its odds fall by e a step."""
HIDDEN_S = 0.7
"""A hand covers a die for up to this long before it covers the place that it slides it to."""
PICK_UP_S = 0.45
"""No hand covers a die, picks it up and throws it in less than this."""
ARM_S = 1.6
"""The arm that throws a die is over the tray within this time before the die comes."""
SAME_DIE = 0.7
"""A die keeps an old identity if that is at least this likely."""


@dataclass(frozen=True)
class Landing:
    """What the last frames show of a die's coming. Times are in seconds."""

    absent_at: float
    """When its place was last seen without it."""
    seen_at: float
    """When it was first seen lying there."""
    rolled_at: float | None
    """When any die was first seen rolling in between."""
    rolling: float
    """How plainly any die was seen rolling in between, from 0 to 1."""
    hidden: float
    """How far its place was covered in between, from 0 to 1."""
    log_odds: float
    """The log odds that it was thrown, from these signs alone."""


def explain(
    new: Sequence[Track], known: Sequence[Track], history: FrameHistory, numbers: Iterator[int]
) -> list[Track]:
    """Gives each new die its arrival, and returns the known dice that have turned up among them."""
    old = [was for was in known if not was.visible]
    free = history.free_cells(each.die.box for each in (*new, *known) if each.missed_at is None)
    landings = {die: _look_back(die, old, history, free) for die in new}
    as_they_were = _faces(new) <= _faces(old)
    lately_thrown = [was.arrival.at for was in known if was.arrival.thrown > 0.99]
    thrown = {die: _odds_of_a_throw(die, landings, lately_thrown, as_they_were) for die in new}
    moved = {
        (was, die): _odds_of_being(was, die, landings[die], history.latest)
        * (as_they_were or not _is_a_cut(was, die, landings[die]))
        + PUT_BACK * (as_they_were and _may_show_the_same_face(was, die))
        for was in old
        for die in new
    }
    not_old = dict.fromkeys(new, 1.0)
    knocked_over = dict.fromkeys(new, 0.0)
    turned_up = []
    for was in sorted(old, key=lambda was: -max(moved[was, die] for die in new)):
        weights = {die: moved[was, die] / (thrown[die] + SET_DOWN) for die in not_old}
        chances = {die: weight / (1 + sum(weights.values())) for die, weight in weights.items()}
        alike = [die for die in not_old if _may_show_the_same_face(was, die)]
        if sum(chances[die] for die in alike) >= SAME_DIE:
            same = max(alike, key=chances.__getitem__)
            same.arrival = was.arrival
            del not_old[same]
            turned_up.append(was)
            continue
        for die, chance in chances.items():
            not_old[die] *= 1 - chance
            knocked_over[die] += chance * (die not in alike)
    came = max(landing.seen_at for landing in landings.values())
    side = history.side(came - ARM_S, came) if not_old else None
    for die, chance in not_old.items():
        landing = landings[die]
        die.arrival = Arrival(
            next(numbers),
            chance * thrown[die] / (thrown[die] + SET_DOWN),
            landing.seen_at,
            side,
            knocked_over[die] > POSSIBLE,
        )
    return turned_up


def _look_back(die: Track, old: Sequence[Track], history: FrameHistory, free: Frame) -> Landing:
    """Goes back through the frames to when the die's place was last seen without it."""
    in_the_way = (was.seen_at for was in old if dice_apart(die.die.box, was.die.box) < 1)
    not_before = max(in_the_way, default=-math.inf)
    coming: list[FrameRecord] = []
    for record in reversed(history.records):
        if coming and record.time > not_before and die.is_in(record):
            coming = []
        coming.append(record)
        is_clear = die.is_bare_in(record) and not die.has_hand_in(record)
        if len(coming) > 1 and (is_clear or record.time <= not_before):
            break
    absent_at, seen_at = coming[-1].until, coming[0].time
    if seen_at == history.began_at:
        return Landing(absent_at, seen_at, None, 0, 0, -math.inf)
    lately = (each for each in history.records if absent_at - ROLL_S <= each.time <= seen_at)
    rolled = {each.time: history.rolling_dice(each, free) for each in lately}
    rolling = _strength(sum(rolled.values()), 1.5)
    hidden = _strength(max(share(each.cover, die.cells) for each in coming), 0.3)
    log_odds = (
        UNSEEN
        + IN_THE_OPEN * (1 - hidden)
        + ROLLING * rolling
        + FROM_A_CUP * _strength(sum(share(each.cup, die.cells) > 0.6 for each in coming), 3)
    )
    rolled_at = min((time for time in rolled if rolled[time] > GLIMPSE_DICE), default=None)
    return Landing(absent_at, seen_at, rolled_at, rolling, hidden, log_odds)


def _odds_of_a_throw(
    die: Track, landings: dict[Track, Landing], lately_thrown: list[float], as_they_were: bool
) -> float:
    own = landings[die]
    others = [landing for other, landing in landings.items() if other is not die]
    surely = [*lately_thrown, *(each.seen_at for each in others if each.hidden < 0.5)]
    in_company = any(own.absent_at - ROLL_S <= time <= own.seen_at + ROLL_S for time in surely)
    scattered = any(
        abs(landing.seen_at - own.seen_at) <= ROLL_S
        and dice_apart(die.die.box, other.die.box) > SCATTER_DICE
        for other, landing in landings.items()
    )
    together = 0 if as_they_were or not others else SCATTERED if scattered else TOGETHER
    company = max(IN_COMPANY * in_company, together)
    return math.exp(min(own.log_odds + company * own.hidden, SUREST))


def _odds_of_being(was: Track, die: Track, landing: Landing, now: FrameRecord) -> float:
    """Returns the odds that `die` is `was`, moved or not."""
    apart = dice_apart(was.die.box, die.die.box)
    at_once = _fading(landing.absent_at - (was.missed_at or now.time) - AWAY_S)
    seen_together = was.seen_at > landing.seen_at and apart > 1
    # Only a die that still lay there when others began to roll can have been knocked by them.
    if was.touched:
        in_the_way = landing.rolled_at is not None and landing.rolled_at - was.seen_at < PICK_UP_S
    else:
        in_the_way = (landing.rolled_at or 0) <= (was.missed_at or now.time) + FADE_S
    knocked = (
        KNOCKED
        * math.exp(-apart / KNOCK_DICE)
        * at_once
        * (not (seen_together or was.left_the_tray))
    )
    if not _may_show_the_same_face(was, die):
        return TURNED_OVER * knocked * in_the_way
    slid = SLID * at_once * _fading(landing.absent_at - was.seen_at - HIDDEN_S)
    uncovered = UNCOVERED * (apart < 0.5 and landing.rolling < 0.15 and was.is_in(now))
    return uncovered + slid + knocked * (in_the_way or (was.touched and apart < 1))


def _is_a_cut(was: Track, die: Track, landing: Landing) -> bool:
    """Says whether one die went as the other came, with nothing between, as in an edited film."""
    at_once = was.missed_at == landing.seen_at and landing.rolled_at is None
    nudged = was.die.face == die.die.face and dice_apart(was.die.box, die.die.box) < 1
    return at_once and not (was.touched or nudged)


def _faces(dice: Sequence[Track]) -> Counter[str]:
    return Counter(each.die.face for each in dice)


def _may_show_the_same_face(was: Track, die: Track) -> bool:
    return was.die.face == die.die.face or bool(was.die.doubt)


def _strength(seen: float, plenty: float) -> float:
    """Returns how far a sign goes, from 0 to 1, towards the amount that leaves no doubt of it."""
    return min(seen / plenty, 1.0)


def _fading(seconds_late: float) -> float:
    return math.exp(-max(seconds_late, 0) / FADE_S)
