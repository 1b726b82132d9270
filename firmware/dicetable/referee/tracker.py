"""What the table remembers of the tray: which dice are counted, and the throws that are not.

Identities only ever rise, so one number marks off the dice that are accounted for. It need not
be stored: after a restart the watcher reports whatever lies there as found, not thrown.
"""

from collections import Counter
from itertools import pairwise

from msgspec import Struct

from dicetable.camera.events import CameraStatus
from dicetable.games.game import Game
from dicetable.referee.throws import (
    Arrived,
    Faces,
    Miscount,
    Throw,
    Verdict,
    arrivals,
    doubt_about,
    judge,
)
from dicetable.structs import replace
from dicetable_vision.reading import Reading, SettledTray

MOST_UNPRESSED = 40
"""Once round the largest table."""
STRAGGLER_S = 1.0
"""A die that stops this soon after the others was thrown with them, however late it is read."""
MOST_LIFTS = 8
BY_HAND = ("placed", "found")


class Seen(Struct, frozen=True, eq=False):
    """One report of the dice in view."""

    rest: SettledTray
    picture: bytes | None = None
    lifts: tuple[Faces, ...] = ()
    """The handfuls that had left the tray before it, since the last count."""

    @property
    def newest(self) -> int:
        return max(self.rest.identities, default=-1)


class Tracker:
    def __init__(self) -> None:
        self.status = CameraStatus("starting")
        self.present: Seen | None = None
        """The tray, while it is at rest."""
        self._counted = self._newest = -1
        self._unpressed: list[Seen] = []
        """The best report of each landing since the last count, the oldest first."""
        self._at_rest = SettledTray(Reading(()))
        self._lifts: tuple[Faces, ...] = ()
        self._entered: Counter[str] = Counter()
        """Faces that were entered by hand while the tray was not at rest, and may yet be seen."""
        self._set_aside: tuple[int, list[Seen]] | None = None

    def see(self, status: CameraStatus) -> bool:
        """Takes in a report, and says whether it shows dice that are news."""
        self.status, self.present = status, None
        if status.rest is None:
            return False
        if status.state == "rest":
            self._note_lifts(status.rest)
        seen = Seen(status.rest, status.picture, self._lifts)
        new = arrivals(seen.rest, self._newest)
        self._newest = max(self._newest, seen.newest)
        was_entered = Counter(each.die.face for each in new) <= self._entered
        if status.state == "rest":
            self.present, self._entered = seen, Counter()
        if new and was_entered:
            self.count_all()
            return False
        self._remember(seen, new)
        return bool(new)

    def judge(self, seen: Seen, game: Game) -> Verdict:
        return judge(seen.rest, self._counted, game, seen.lifts)

    def throws(self, game: Game) -> list[Seen]:
        """The throws that nobody has pressed for. Only the first is judged by the turn."""
        pending = self._unpressed
        for place, (earlier, later) in enumerate(pairwise(pending)):
            if self._was_a_throw(earlier, later, game):
                return [earlier, *_thrown_since(earlier, pending[place + 1 :])]
        return pending[-1:]

    def has_left(self, seen: Seen) -> bool:
        """Whether dice have been carried off since that report."""
        return self._lifts != seen.lifts

    def count(self, seen: Seen) -> None:
        """From now on, the dice that lay in `seen` are only left lying."""
        self._unpressed = _thrown_since(seen, self._unpressed)
        self._counted = max(self._counted, seen.newest if self._unpressed else self._newest)
        self._lifts, self._set_aside = (), None
        self.present = self.present and replace(self.present, lifts=())

    def count_all(self) -> None:
        self._unpressed = []
        self.count(Seen(self._at_rest))

    def count_entered(self, faces: Faces, game: Game) -> None:
        """A throw was entered without the camera, so the one it stands for must not count too."""
        showing = [seen for seen in self._unpressed if not self._misread(seen, faces)]
        nearly = [seen for seen in self.throws(game)[:1] if self._misread(seen, faces) == 1]
        # If in doubt, too much is settled: that costs a question, and too little a wrong count.
        if standing_for := showing or nearly:
            self.count(standing_for[-1])
        else:
            self.count_all()
        if self.present is None:
            self._entered = Counter(faces)

    def drop(self, seen: Seen) -> None:
        """Offers a throw no more, nor any before it. Its dice may still be part of the next."""
        self._unpressed = [later for later in self._unpressed if later.newest > seen.newest]

    def forget(self) -> None:
        """Offers no throw so far as missed. Dice that lie there can still be pressed for."""
        self._unpressed = []

    def set_aside(self) -> None:
        """Settles what is pending, in a way that `take_up` can reverse."""
        pending = self._set_aside or (self._counted, self._unpressed)
        self.count_all()
        self._set_aside = pending

    def take_up(self) -> None:
        if self._set_aside:
            (self._counted, self._unpressed), self._set_aside = self._set_aside, None

    def _note_lifts(self, rest: SettledTray) -> None:
        before, self._at_rest = self._at_rest, rest
        staying = {*rest.identities, *(history.may_be for history in rest.histories)}
        gone = (each for each in arrivals(before, -1) if each.history.identity not in staying)
        if lift := tuple(each.die.face for each in gone):
            self._lifts = (*self._lifts, lift)[-MOST_LIFTS:]

    def _remember(self, seen: Seen, new: list[Arrived]) -> None:
        last = self._unpressed[-1] if self._unpressed else None
        pending = set(self._landed(last)) if last else set()
        landed = any(each.history.arrival not in BY_HAND for each in new)
        # A throw that was refused for lack of a die is back when any die joins it.
        waiting = (each.history.arrival == "thrown" for each in self._landed(seen).values())
        if landed or (new and not last and any(waiting)):
            self._unpressed = [*self._unpressed, seen][-MOST_UNPRESSED:]
        elif last and _is_better(seen.rest, last.rest, pending):
            self._unpressed[-1] = replace(seen, lifts=last.lifts)

    def _landed(self, seen: Seen) -> dict[int, Arrived]:
        new = arrivals(seen.rest, self._counted)
        return {each.history.identity: each for each in new if each.history.arrival not in BY_HAND}

    def _was_a_throw(self, earlier: Seen, later: Seen, game: Game) -> bool:
        """Whether `earlier` was a throw in its own right, and not the start of `later`."""
        then, since = self._landed(earlier), self._landed(later)
        staying = {*since, *(each.history.may_be for each in since.values())}
        moved = [each for identity, each in then.items() if identity not in staying]
        added = [each.history.at for identity, each in since.items() if identity not in then]
        landed_at = max((each.history.at for each in then.values()), default=0.0)
        if not moved and any(0 < abs(at - landed_at) < STRAGGLER_S for at in added):
            return False
        if all(each.history.arrival == "unclear" and each.die.doubt for each in then.values()):
            return False  # A glimpse of a die between the fingers that picked it up.
        verdict = self.judge(earlier, game)
        if isinstance(verdict, Throw):
            if 0 < len(moved) < len(then) == len(since):
                # A doubtful die among others was thrown again, to make it lie flat.
                return not all(doubt_about(each.die, game) for each in moved)
            return bool(moved) or not (verdict.may_lack_a_die or verdict.unproven)
        # One die that falls from a hand is no throw, but a throw may well lose one.
        enough = max(2, game.waiting.dice - 1)
        return isinstance(verdict, Miscount) and bool(moved) and len(verdict.faces) >= enough

    def _misread(self, seen: Seen, faces: Faces) -> int:
        """How many dice of a report differ from `faces`, which may take in dice that were kept."""
        new = Counter(each.die.face for each in self._landed(seen).values())
        before = max(
            (each.newest for each in self._unpressed if each.newest < seen.newest), default=-1
        )
        own = Counter(each.die.face for die, each in self._landed(seen).items() if die > before)
        entered = Counter(faces)
        return min(
            max((dice - entered).total(), (entered - dice).total())
            for dice in (new, own, Counter(seen.rest.reading.faces))
        )


def _thrown_since(earlier: Seen, reports: list[Seen]) -> list[Seen]:
    """Leaves out reports whose new dice are all unclear: after a throw, that is tidying."""
    return [
        seen
        for seen in reports
        if any(each.history.arrival == "thrown" for each in arrivals(seen.rest, earlier.newest))
    ]


def _is_better(now: SettledTray, then: SettledTray, thrown: set[int]) -> bool:
    """A later report of a throw is the better one, until dice start to leave."""
    return thrown <= set(now.identities) and len(now.histories) >= len(then.histories)
