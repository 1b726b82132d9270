"""What the table remembers of the tray: which dice are counted, and the throws that are not.

Identities only ever rise, so one number marks off the dice that are accounted for. It need not
be stored: after a restart the watcher gives whatever lies there no chance of having been thrown.
"""

from collections import Counter
from itertools import pairwise

from msgspec import Struct

from dicetable.camera.events import CameraStatus
from dicetable.games.game import Game
from dicetable.referee.arms import compare_arms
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
from dicetable_vision.reading import LIKELY, POSSIBLE, Reading, SettledTray

MOST_UNPRESSED = 40
"""This many throws go once round the largest table."""
STRAGGLER_S = 1.0
"""A die that stops this soon after the others was thrown with them, however late it is read."""
MOST_LIFTS = 8


class Seen(Struct, frozen=True, eq=False):
    """One report of the dice in view."""

    rest: SettledTray
    picture: bytes | None = None
    lifts: tuple[Faces, ...] = ()
    """The handfuls that had left the tray before it, since the last count."""
    pressed_for: bool = False
    """Somebody pressed OK for it, so it is no stray die, whatever it looked like."""

    @property
    def newest(self) -> int:
        return max(self.rest.identities, default=-1)


class Tracker:
    def __init__(self) -> None:
        self.status = CameraStatus("starting")
        self._latest = Seen(SettledTray(Reading(())))
        self._is_present = False
        self._counted = self._newest = -1
        self._unpressed: list[Seen] = []
        """The best report of each landing since the last count, the oldest first."""
        self._in_full = self._latest.rest
        """The latest report that no hand hid anything from."""
        self._lifts: tuple[Faces, ...] = ()
        self._lying_at_count = 0
        self._entered: tuple[int, Counter[str]] | None = None
        """The count before a throw was entered that may yet come into view, and its faces."""
        self._set_aside: tuple[int, list[Seen]] | None = None

    @property
    def present(self) -> Seen | None:
        """Returns the tray, while it is at rest."""
        return self._latest if self._is_present else None

    @property
    def dice_are_in_hand(self) -> bool:
        return len(self._latest.rest.arrivals) < self._lying_at_count

    def see(self, status: CameraStatus) -> bool:
        """Takes in a report, and says whether it shows dice that are news."""
        self.status, tray = status, status.rest
        self._is_present = tray is not None and status.state == "rest"
        if tray is None:
            return False
        new = arrivals(tray, self._newest)
        if self._is_present or tray.complete:
            self._note_lifts(tray, new)
        self._latest = seen = Seen(tray, status.picture, self._lifts)
        self._newest = max(self._newest, seen.newest)
        was_entered = self._shows_what_was_entered(tray)
        if self._is_present or was_entered:
            self._entered = None
        if new and was_entered:
            self.count_all()
            return False
        self._remember(seen, new)
        return bool(new)

    def note_press(self, game: Game) -> None:
        """Binds a press to the dice that have come, so that it cannot count a later throw."""
        if self._unpressed:
            self._unpressed[-1] = replace(self._unpressed[-1], pressed_for=True)
        elif isinstance(self.judge(self._latest, game), Throw):
            self._unpressed = [replace(self._latest, pressed_for=True)]

    def judge(self, seen: Seen, game: Game, *, pressed: bool = True) -> Verdict:
        return judge(seen.rest, self._counted, game, seen.lifts, pressed=pressed)

    def throws(self, game: Game, *, hands_free: bool = False) -> list[Seen]:
        """Returns the throws that are not counted. Only the first is judged by the turn."""
        pending = self._unpressed
        for place, (earlier, later) in enumerate(pairwise(pending)):
            if self._was_a_throw(earlier, later, game, hands_free=hands_free):
                return [earlier, *_thrown_since(earlier, pending[place + 1 :])]
        return pending[-1:]

    def thrown(self, seen: Seen) -> list[Arrived]:
        """Returns the uncounted dice of a report that may have been thrown."""
        return list(self._landed(seen).values())

    def count(self, seen: Seen) -> None:
        """From now on, the dice that lay in `seen` are only left lying."""
        self._lying_at_count = len(seen.rest.arrivals)
        self._unpressed = _thrown_since(seen, self._unpressed)
        self._counted = max(self._counted, seen.newest if self._unpressed else self._newest)
        # Dice that were lifted before a late press are part of the next throw's story.
        since = len(seen.lifts)
        self._lifts, self._set_aside = self._lifts[since:], None
        self._latest = replace(self._latest, lifts=self._lifts)
        self._unpressed = [replace(each, lifts=each.lifts[since:]) for each in self._unpressed]

    def count_all(self) -> None:
        self._unpressed = []
        self.count(self._latest)

    def count_entered(self, faces: Faces, game: Game) -> None:
        """A throw was entered without the camera, so the one it stands for must not count too."""
        showing = [seen for seen in self._unpressed if not self._misread(seen, faces)]
        nearly = [seen for seen in self.throws(game)[:1] if self._misread(seen, faces) == 1]
        if not (showing or self._is_present):
            self._entered = self._counted, Counter(faces)
        # If unsure, all dice are marked as counted: a question is better than a double count.
        if standing_for := showing or nearly:
            self.count(standing_for[-1])
        else:
            self.count_all()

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

    def _note_lifts(self, tray: SettledTray, new: list[Arrived]) -> None:
        before, self._in_full = self._in_full, tray
        gone = Counter(
            each.die.face
            for each in arrivals(before, -1)
            if each.arrival.identity not in tray.identities
        )
        set_back = Counter(each.die.face for each in new if each.arrival.thrown < POSSIBLE)
        if lift := tuple((gone - set_back).elements()):
            self._lifts = (*self._lifts, lift)[-MOST_LIFTS:]

    def _shows_what_was_entered(self, tray: SettledTray) -> bool:
        if self._entered is None:
            return False
        counted, faces = self._entered
        new = Counter(each.die.face for each in arrivals(tray, counted))
        return faces in (new, Counter(tray.reading.faces))

    def _remember(self, seen: Seen, new: list[Arrived]) -> None:
        last = self._unpressed[-1] if self._unpressed else None
        pending = set(self._landed(last)) if last else set()
        # A throw that was refused for lack of a die is back when any die joins it.
        if any(each.arrival.thrown >= POSSIBLE for each in new) or (
            new and not last and self._landed(seen)
        ):
            self._unpressed = [*self._unpressed, seen][-MOST_UNPRESSED:]
        elif last and _is_better(seen.rest, last.rest, pending):
            self._unpressed[-1] = replace(seen, pressed_for=last.pressed_for)

    def _landed(self, seen: Seen) -> dict[int, Arrived]:
        """Returns the uncounted dice of a report that may have been thrown, by identity."""
        new = arrivals(seen.rest, self._counted)
        landed = [each for each in new if each.arrival.thrown >= POSSIBLE]
        return {each.arrival.identity: each for each in landed or new * seen.pressed_for}

    def _was_a_throw(self, earlier: Seen, later: Seen, game: Game, *, hands_free: bool) -> bool:
        """Says whether `earlier` was a throw in its own right, and not the start of `later`."""
        then, since = self._landed(earlier), self._landed(later)
        moved = [each for die, each in then.items() if die not in later.rest.identities]
        added = [each for die, each in since.items() if die not in then]
        landed_at = max((each.arrival.at for each in then.values()), default=0.0)
        if not moved and any(0 < abs(each.arrival.at - landed_at) < STRAGGLER_S for each in added):
            return False
        if all(each.arrival.thrown < LIKELY and each.die.doubt for each in then.values()):
            return False  # It was a glimpse of a die between the fingers that picked it up.
        verdict = self.judge(earlier, game, pressed=earlier.pressed_for)
        if isinstance(verdict, Throw) and verdict.chance < LIKELY and not earlier.pressed_for:
            return False
        if isinstance(verdict, Throw) and not verdict.lost_die:
            if 0 < len(moved) < len(then) == len(since):
                # A doubtful die among others was thrown again, to make it lie flat.
                return not all(doubt_about(each.die, game) for each in moved)
            return bool(moved) or not verdict.unproven
        if not moved or not isinstance(verdict, Throw | Miscount):
            return False
        if hands_free and not earlier.pressed_for and isinstance(verdict, Miscount):
            # The screen has said that it did not count, so its thrower may throw again.
            return compare_arms(then.values(), added) == "other"
        # One die that falls from a hand is no throw, but a throw may well lose one.
        enough = 1 if isinstance(verdict, Throw) else max(2, game.waiting.dice - 1)
        return earlier.pressed_for or len(verdict.faces) >= enough

    def _misread(self, seen: Seen, faces: Faces) -> int:
        """Returns how many dice of a report differ from `faces`, which may include kept ones."""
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
    """Leaves out reports with no new die that is likely thrown: after a throw, that is tidying."""
    return [
        seen
        for seen in reports
        if any(each.arrival.thrown >= LIKELY for each in arrivals(seen.rest, earlier.newest))
    ]


def _is_better(now: SettledTray, then: SettledTray, thrown: set[int]) -> bool:
    """A later report of a throw is the better one, until dice start to leave."""
    return thrown <= set(now.identities) and len(now.arrivals) >= len(then.arrivals)
