"""Answers "was it thrown?" for each die in a new place, as a chance.

A new die was thrown, or was set down, or is an old die that has moved. Each story gets odds from
what the last frames show, and the odds are shared out so that one old die explains one new die.
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from dicetable_vision.media.frames import Frame
from dicetable_vision.reading import LIKELY, Arrival
from dicetable_vision.watcher.history import PARTLY, FrameHistory, FrameRecord
from dicetable_vision.watcher.tracks import Track
from dicetable_vision.watcher.viewport import bearing, dice_apart, share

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
FROM_ABOVE = 3.5
"""The hand that hid its place stayed too high to have set it down."""
SUREST = 11.5
"""No evidence is believed beyond these log odds."""

# These are the odds of the other stories.
SET_DOWN = 0.3
"""It was set down, and is none of the dice that are remembered."""
PUT_BACK = 0.6
"""It was picked up and put back, and so were any that came with it: the faces are the same."""
UNCOVERED = 10_000_000.0
"""It lies exactly as an old die lay, which something that looked like no hand had hidden."""
SLID = 4_000.0
"""It is an old die of the same face, which a hand has just moved along."""

# These are the odds that it is an old die that was knocked. Those of place and face are from a
# thousand simulated throws onto lying dice.
KNOCKED, MAYBE_KNOCKED = 200.0, 20.0
"""It went in the open as more dice came; or else a hand may have taken it, or a jolt thrown it."""
FAR_KNOCK = 0.055
"""The odds fall with the square of the distance in dice, but to no less than this."""
ONWARD = 1.8
"""They are this much higher straight away from the thrower's arm, and lower towards it."""
STOPS_LAST = 0.11
"""A die that is struck seldom moves for longer than the one that struck it."""
KNOCKED_ABOUT = 0.1
"""The odds keep this share if it was long on its way, among dice that rolled all the while."""
NUDGE_DICE, TUMBLE_DICE = 0.45, 1.8
"""A die that goes no further than the first keeps its face. The second beyond, it has tumbled."""
FINGERED_DICE = 0.6
"""A hand that reaches for other dice may shift one this far, with nothing rolling."""
SIDES_WITH = {"dot": 3}
"""A thrown die shows these faces more often than others, so they say less."""
MAY_BE_KNOCKED_OVER = 0.04
"""The players are asked if it is this likely that an old die shows a new face."""

RAISED_SHARES = (0.55, 0.75, 0.88), (-0.4, 0, 1)
"""With these shares of a hand seen as raised, `FROM_ABOVE` counts so many times."""
GLIMPSE_DICE = 0.1
"""Less than this much of a die is no sign of when dice began to roll."""
ROLL_S = 0.3
"""The dice of one throw are seen rolling, and stop, within this of each other."""
AWAY_S, FADE_S = 0.3, 0.1
"""A die that is slid or knocked is at no place for this long. Then its odds fall by e a step."""
FASTEST_SLIDE = 50
"""No hand moves a die by more dice than this in a second."""
HIDDEN_S = 0.7
"""A hand covers a die for up to this long before it covers the place that it slides it to."""
PICK_UP_S = 0.45
"""No hand covers a die, picks it up and throws it in less than this."""
SAME_THROW_S = 0.7
"""A thrown die that moves again this soon after it stopped is still being thrown."""
ARM_S = 1.1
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
    """When the last spell of rolling in between began."""
    rolling: bool
    """There was more than a flicker of rolling in between."""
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
    came = max(landing.seen_at for landing in landings.values())
    side = history.side(came - ARM_S, came)
    crowded = len(new) > sum(not was.left_the_tray and not was.touched for was in old)

    def odds_of_being(was: Track, die: Track) -> float:
        sighting = was, die, landings[die], history.latest
        if not as_they_were and _is_a_cut(was, die, landings[die]):
            return 0.0
        put_back = PUT_BACK * as_they_were * _coincidence(was, die) / 6
        handled = _odds_of_handling(*sighting) + put_back
        knocked = _odds_of_a_knock(*sighting, side, crowded) * _by_stopping(was, die, landings)
        return handled / (thrown[die] + SET_DOWN) + knocked

    moved = {was: {die: odds_of_being(was, die) for die in new} for was in old}
    same, not_old, knocked = _share_out(moved, new)
    for was, die in same.items():
        die.arrival = was.arrival
    for die, chance in not_old.items():
        chance *= thrown[die] / (thrown[die] + SET_DOWN)
        seen_at = landings[die].seen_at
        die.arrival = Arrival(next(numbers), chance, seen_at, side, die in knocked)
    return list(same)


def _share_out(
    moved: dict[Track, dict[Track, float]], new: Sequence[Track]
) -> tuple[dict[Track, Track], dict[Track, float], set[Track]]:
    """Takes the odds that each old die is each new one, and settles the plainest first.

    Returns the new die that each old one plainly is, the chance of each other new die that it is no
    old one, and those of them that may be an old one, which may have been knocked over.
    """
    same, not_old, knocked = {}, dict.fromkeys(new, 1.0), set()
    while moved and not_old:
        was = max(moved, key=lambda was: max(moved[was][die] for die in not_old))
        odds = {die: each for die, each in moved.pop(was).items() if die in not_old}
        chances = {die: each / (1 + sum(odds.values())) for die, each in odds.items()}
        turned = [chances[die] for die in chances if not _coincidence(was, die)]
        # Of dice that look alike, it is the one that the other old dice explain least.
        claims = {die: 1 + sum(rival[die] for rival in moved.values()) for die in odds}
        best = max(odds, key=lambda die: bool(_coincidence(was, die)) * odds[die] / claims[die])
        over = sum(turned)
        if over >= MAY_BE_KNOCKED_OVER:
            least = min(MAY_BE_KNOCKED_OVER, max(turned))
            knocked |= {die for die in chances if chances[die] >= least}
        elif sum(chances.values()) - over >= SAME_DIE:
            same[was] = best
            del not_old[best]
            continue
        for die, chance in chances.items():
            not_old[die] *= 1 - chance
    return same, not_old, knocked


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
        return Landing(absent_at, seen_at, None, False, 0, -math.inf)
    lately = (each for each in history.records if absent_at - ROLL_S <= each.time <= seen_at)
    rolling = _strength(sum(history.rolling_dice(each, free) for each in lately), 1.5)
    hidden = _strength(max(share(each.cover, die.cells) for each in coming), 0.3)
    log_odds = (
        UNSEEN
        + IN_THE_OPEN * (1 - hidden)
        + ROLLING * rolling
        + FROM_ABOVE * _from_above(die, coming)
        + FROM_A_CUP * _strength(sum(share(each.cup, die.cells) > 0.6 for each in coming), 3)
    )
    rolled_at = _start_of_rolling(history, free, absent_at, seen_at)
    return Landing(absent_at, seen_at, rolled_at, rolling >= 0.15, hidden, log_odds)


def _from_above(die: Track, coming: Sequence[FrameRecord]) -> float:
    """Returns 1 if the hand over a die's place was plainly raised, and under 0 if it was low."""
    over = [each for each in coming if share(each.cover, die.cells) > PARTLY]
    raised = sum(share(each.raised, die.surroundings) for each in over)
    hand = sum(share(each.cover - each.cup, die.surroundings) for each in over)
    if hand < PARTLY:
        return 0.0
    return _strength(len(over), 4) * float(np.interp(raised / hand, *RAISED_SHARES))


def _start_of_rolling(history: FrameHistory, free: Frame, start: float, end: float) -> float | None:
    """Returns when the last spell of rolling between these times began, if there was one."""
    began = None
    for record in reversed(history.records):
        rolls = record.time <= end and history.rolling_dice(record, free) > GLIMPSE_DICE
        # Only a frame that shows no rolling ends a spell: a slow processor leaves gaps.
        if record.time < (began or start) - ROLL_S and not (rolls and began):
            break
        if rolls:
            began = record.time
    return began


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


def _odds_of_handling(was: Track, die: Track, landing: Landing, now: FrameRecord) -> float:
    """Returns the odds that `die` is `was`, slid along or only uncovered."""
    apart = dice_apart(was.die.box, die.die.box)
    too_quick = apart > max(1, FASTEST_SLIDE * (landing.seen_at - was.seen_at))
    if too_quick or not _coincidence(was, die):
        return 0.0
    at_once = _fading(landing.absent_at - (was.missed_at or now.time) - AWAY_S)
    slid = SLID * at_once * _fading(landing.absent_at - was.seen_at - HIDDEN_S)
    thrown_back = was.left_the_tray and landing.rolling
    return slid + UNCOVERED * (apart < 0.5 and not thrown_back and was.is_in(now))


def _odds_of_a_knock(
    was: Track, die: Track, landing: Landing, now: FrameRecord, side: float | None, crowded: bool
) -> float:
    """Returns the odds that `die` is `was`, knocked there, against its being a new die.

    A knocked die rolls into the open as a thrown one does, so those signs do not come into it.
    It is `crowded` if more dice have come than have gone, so that one may have struck another.
    """
    apart, coincidence = dice_apart(was.die.box, die.die.box), _coincidence(was, die)
    missed_at = was.missed_at or now.time
    in_the_way = _was_in_the_way(was, landing, missed_at)
    nudged = was.touched and coincidence and apart < FINGERED_DICE
    seen_together = was.seen_at > landing.seen_at and apart > 1
    if seen_together or was.left_the_tray or not (in_the_way or nudged):
        return 0.0
    tumbled = min(max((apart - NUDGE_DICE) / TUMBLE_DICE, 0.01), 0.85)
    by_face = tumbled + (1 - tumbled) * coincidence
    by_place = max(apart, 0.1) ** -2 + FAR_KNOCK
    if side is not None and apart < 3:
        by_place *= ONWARD ** -math.cos(math.radians(side) - bearing(was.die.box, die.die.box))
    by_time = max(
        _fading(landing.absent_at - missed_at - AWAY_S), KNOCKED_ABOUT * in_the_way * crowded
    )
    return (
        (KNOCKED if crowded and not was.touched else MAYBE_KNOCKED) * by_face * by_place * by_time
    )


def _by_stopping(was: Track, die: Track, landings: dict[Track, Landing]) -> float:
    """Lowers the odds of a knock if another die beside the old place was seen to stop sooner."""
    stops = {
        each: landing.seen_at
        for each, landing in landings.items()
        if landing.hidden < 0.5 and dice_apart(was.die.box, each.die.box) < 1
    }
    return STOPS_LAST if die in stops and stops[die] > min(stops.values()) else 1.0


def _was_in_the_way(was: Track, landing: Landing, missed_at: float) -> bool:
    """Says whether a die of an earlier throw still lay there when others began to roll."""
    if was.touched:
        return landing.rolled_at is not None and landing.rolled_at - was.seen_at < PICK_UP_S
    if was.arrival.thrown > LIKELY and was.seen_at - was.arrival.at < SAME_THROW_S:
        return False
    return (landing.rolled_at or landing.absent_at - AWAY_S) <= missed_at + FADE_S


def _is_a_cut(was: Track, die: Track, landing: Landing) -> bool:
    """Says whether one die went as the other came, with nothing between, as in an edited film."""
    at_once = was.missed_at == landing.seen_at and not landing.rolling
    nudged = was.die.face == die.die.face and dice_apart(was.die.box, die.die.box) < 1
    return at_once and not (was.touched or nudged)


def _faces(dice: Sequence[Track]) -> Counter[str]:
    return Counter(each.die.face for each in dice)


def _coincidence(was: Track, die: Track) -> float:
    """Returns the odds against a thrown die showing the old face, or 0 if `die` shows another."""
    is_alike = was.die.face == die.die.face or bool(was.die.doubt)
    return is_alike * 6 / SIDES_WITH.get(die.die.face, 1)


def _strength(seen: float, plenty: float) -> float:
    """Returns how far a sign goes, from 0 to 1, towards the amount that leaves no doubt of it."""
    return min(seen / plenty, 1.0)


def _fading(seconds_late: float) -> float:
    return math.exp(-max(seconds_late, 0) / FADE_S)
