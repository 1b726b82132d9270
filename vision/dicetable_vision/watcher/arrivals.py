"""Says of each die in a new place whether it was thrown, or is an old die that was moved.

| It came to rest | A die that had lain there            | So it is          |
|-----------------|--------------------------------------|-------------------|
| anyhow          | lay just so                          | that die          |
| by itself       | of its face, left close by untouched | that die, knocked |
| by itself       | has just left, and could be this one | unclear           |
| by itself       | none                                 | thrown            |
| under a hand    | any, while other dice were thrown    | unclear           |
| under a hand    | of its face, has just left           | that die, slid    |
| under a hand    | none                                 | placed            |
"""

from collections.abc import Callable, Iterator, Sequence

from dicetable_vision.reading import Arrival, History
from dicetable_vision.watcher.trail import Trail
from dicetable_vision.watcher.viewport import dice_apart

ROLL_S = 1.0
"""The dice of one throw stop within this of each other."""
KNOCK_S = 0.6
"""A knocked die stops within this of leaving its place."""
KNOCK_DICE = 1.75
"""And within this many of its sides, if it has kept its face."""
STRAIGHTEN_DICE = 3.0
"""How far a hand moves a cocked die to lay it flat."""
RIVAL_DICE = 1.5
"""A die that is only this much further from an empty place may as well have come from it."""
SAME_PLACE_DICE = 0.3
"""The reader's box wanders by less than this on a die that lies still."""
SNATCH_S = 0.4
"""A hand that comes this soon after a throw may move a die before it has been read."""
FLICK_S = 0.4
"""A die that is flicked along stops within this."""
CARRY_S = 1.0
"""A hand takes a die from one place to another within this. A shake takes longer."""
OVERLAP_S = 0.25
"""A die that creeps is seen in its old place and its new one for this long."""
MOST_DEPARTED = 30
"""As many dice as can be read."""

Test = Callable[[Trail, Trail], bool]


class Arrivals:
    """Gives out identities. `numbers` only ever rise."""

    def __init__(self, numbers: Iterator[int]) -> None:
        self._numbers = numbers
        self._departed: list[Trail] = []
        self._thrown_at = float("-inf")

    def note_departure(self, trail: Trail) -> None:
        self._departed = [*self._departed[-MOST_DEPARTED:], trail]

    def found(self, trail: Trail) -> None:
        self._name(trail, "found")

    def explain(self, new: Sequence[Trail], hidden: Sequence[Trail]) -> None:
        """Gives each new die its history. A `hidden` die that turns out to be one is gone."""
        new, old = list(new), [*self._departed, *hidden]
        if all(trail.landing.sudden for trail in new) and not _shifted_together(new, old):
            # A cut in a film, or frames that were lost: nothing can have been knocked so far.
            old = [was for was in old if any(_lies_as_before(trail, was) for trail in new)]
        for trail, was in _pairs(new, old, _lies_as_before, _was_knocked):
            _inherit(trail, was)
        self._explain_free([trail for trail in new if trail.landing.free], old)
        self._explain_handled([trail for trail in new if not trail.landing.free], old)
        self._departed = [trail for trail in old if trail.gone and trail.seen_at > self._thrown_at]

    def _explain_free(self, new: list[Trail], old: list[Trail]) -> None:
        lookalikes = list(_pairs(new, old, _may_have_been_knocked, _may_have_been_slid))
        no_other_die = not new
        for trail, was in lookalikes:
            if no_other_die and _was_picked_up_and_thrown(trail, was):
                new.append(trail)
                continue
            # Far from its place, a knocked die may well have turned over, and be a nearer one.
            far = dice_apart(was.die.box, trail.die.box)
            rivals = [r for r in _suspects(new, was) if dice_apart(was.die.box, r.die.box) < far]
            self._suspect([*rivals, trail], was, new)
        for was in old:
            self._suspect(_suspects(new, was), was, new)
        for trail in new:
            self._name(trail, "thrown")
            self._thrown_at = max(self._thrown_at, trail.landing.seen_at)

    def _suspect(self, suspects: list[Trail], was: Trail, new: list[Trail]) -> None:
        """The suspect that is likeliest to have been thrown comes first."""
        for trail in suspects:
            self._name(trail, "unclear", was)
        new[:] = [trail for trail in new if trail not in suspects]

    def _explain_handled(self, new: list[Trail], old: list[Trail]) -> None:
        for trail, was in _pairs(new, old, _was_slid, _was_set_straight):
            if self._came_with_a_throw(trail) and was.landing.seen_at < self._thrown_at - ROLL_S:
                self._name(trail, "unclear", was)
            else:
                _inherit(trail, was)
        for trail in new:
            may_be_thrown = self._came_with_a_throw(trail) or trail.landing.rolling
            self._name(trail, "unclear" if may_be_thrown else "placed")

    def _name(self, trail: Trail, arrival: Arrival, was: Trail | None = None) -> None:
        may_be = was.history.identity if was and was.history else None
        trail.history = History(next(self._numbers), arrival, trail.landing.seen_at, may_be)

    def _came_with_a_throw(self, trail: Trail) -> bool:
        landing = trail.landing
        return landing.absent_at - SNATCH_S <= self._thrown_at <= landing.seen_at + ROLL_S


def _pairs(new: list[Trail], old: list[Trail], *tests: Test) -> Iterator[tuple[Trail, Trail]]:
    """Takes pairs out of the two lists: by each test in turn, and the nearest first."""
    for test in tests:
        fitting = [(trail, was) for trail in new for was in old if test(trail, was)]
        for trail, was in sorted(fitting, key=lambda pair: dice_apart(*(t.die.box for t in pair))):
            if trail in new and was in old:
                new.remove(trail)
                old.remove(was)
                yield trail, was


def _left_as_it_came(trail: Trail, was: Trail) -> bool:
    missed_at = trail.landing.seen_at if was.missed_at is None else was.missed_at
    # A die that is nudged still looks much as it did, and so seems to have landed long ago.
    nudged = dice_apart(was.die.box, trail.die.box) < 1
    not_before = nudged or was.seen_at - OVERLAP_S <= trail.landing.seen_at
    return not_before and trail.landing.seen_at <= missed_at + KNOCK_S


def _lies_as_before(trail: Trail, was: Trail) -> bool:
    near = dice_apart(was.die.box, trail.die.box) <= SAME_PLACE_DICE
    landing = trail.landing
    came_anew = landing.free and (landing.rolling or landing.sudden)
    soon = _left_as_it_came(trail, was) or (trail.lies_like(was) and not came_anew)
    return near and was.die.face == trail.die.face and soon


def _was_knocked(trail: Trail, was: Trail) -> bool:
    near = dice_apart(was.die.box, trail.die.box) <= KNOCK_DICE
    return near and not was.touched and _may_have_been_knocked(trail, was)


def _may_have_been_knocked(trail: Trail, was: Trail) -> bool:
    return was.die.face == trail.die.face and _left_as_it_came(trail, was)


def _was_picked_up_and_thrown(trail: Trail, was: Trail) -> bool:
    """A die that is flicked also rolls clear of the hand, but is never long away from the felt."""
    away_for = trail.landing.seen_at - (was.seen_at if was.missed_at is None else was.missed_at)
    return was.touched and trail.landing.in_the_open and away_for >= FLICK_S


def _was_carried(trail: Trail, was: Trail) -> bool:
    return was.missed_at is None or trail.landing.absent_at <= was.missed_at + CARRY_S


def _was_slid(trail: Trail, was: Trail) -> bool:
    return was.die.face == trail.die.face and _was_carried(trail, was)


def _may_have_been_slid(trail: Trail, was: Trail) -> bool:
    """A hand that hardly shows may have lain on the die for as long as its place was not bare."""
    carried = was.missed_at is None or trail.landing.bare_at <= was.missed_at + CARRY_S
    return trail.landing.shaded and was.die.face == trail.die.face and carried


def _was_set_straight(trail: Trail, was: Trail) -> bool:
    near = dice_apart(was.die.box, trail.die.box) <= STRAIGHTEN_DICE
    return bool(was.die.doubt) and near and _was_carried(trail, was)


def _suspects(free: Sequence[Trail], was: Trail) -> list[Trail]:
    """The dice that `was` may have become, if it left untouched. The nearest comes last."""
    apart = {
        trail: dice_apart(was.die.box, trail.die.box)
        for trail in free
        if not was.touched and _left_as_it_came(trail, was)
    }
    reach = min(apart.values(), default=0) + RIVAL_DICE
    return sorted((trail for trail in apart if apart[trail] <= reach), key=lambda t: -apart[t])


def _shifted_together(new: Sequence[Trail], old: Sequence[Trail]) -> bool:
    """Whether the dice are those that have just left, in the same pattern: the view has jumped."""
    old = [was for was in old if _left_as_it_came(new[0], was)]
    if sorted(trail.die.face for trail in new) != sorted(was.die.face for was in old):
        return False
    moves = [
        min(dice_apart(trail.die.box, was.die.box) for was in old if was.die.face == trail.die.face)
        for trail in new
    ]
    return max(moves) <= RIVAL_DICE and max(moves) - min(moves) <= SAME_PLACE_DICE


def _inherit(trail: Trail, was: Trail) -> None:
    trail.history, was.gone = was.history, True
