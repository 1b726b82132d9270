"""What the table remembers of the tray: the last counted throw, and those nobody pressed for."""

from collections import Counter, deque
from dataclasses import dataclass, field

from dicetable.camera.events import CameraStatus
from dicetable.games.game import Game
from dicetable.referee.throws import Verdict, judge, landed, was_missed
from dicetable_vision.reading import SettledTray

MOST_UNPRESSED = 16
"""Once round the largest table."""


@dataclass(frozen=True, eq=False)
class Seen:
    rest: SettledTray
    picture: bytes | None = field(repr=False)


class Tracker:
    """`last_throw` was counted before the camera started, and may still lie in the tray."""

    def __init__(self, last_throw: tuple[str, ...] = ()) -> None:
        self.sight = CameraStatus("starting")
        self.present: Seen | None = None
        """The tray, while it is at rest."""
        self.missed_in_a_row = False
        """The throw just counted had been missed, and another that was seen is still to come."""
        self._latest: SettledTray | None = None
        self._counted: SettledTray | None = None
        self._unpressed: deque[Seen] = deque(maxlen=MOST_UNPRESSED)
        self._counted_ahead = last_throw
        """Faces that were counted while the camera had no clear view of them."""
        self._were_landing = False
        """They were counted while the tray was in motion, so they will arrive as a throw."""

    def see(self, sight: CameraStatus) -> bool:
        """Takes in a sight, and says whether it shows dice that are news."""
        self.sight = sight
        self.present = Seen(sight.rest, sight.picture) if sight.rest else None
        if self.present is None:
            return False
        rest = self.present.rest
        fresh = bool(landed(rest, self._latest))
        self._latest = rest
        if self._was_counted_ahead(rest):
            self.count_all()
            return False
        if fresh and rest.thrown:
            self._unpressed.append(self.present)
        return fresh

    def _was_counted_ahead(self, rest: SettledTray) -> bool:
        faces, self._counted_ahead = self._counted_ahead, ()
        in_view = bool(faces) and Counter(faces) <= Counter(rest.reading.faces)
        return in_view and (self._were_landing or not rest.thrown)

    def judge(self, seen: Seen, game: Game, *, afresh: bool = False) -> Verdict:
        """`afresh` takes every die in view as newly thrown."""
        return judge(seen.rest, None if afresh else self._counted, game)

    def landed(self, seen: Seen) -> set[int]:
        return set(landed(seen.rest, self._counted))

    def missed(self, game: Game) -> Seen | None:
        """The oldest throw before the present one that nobody pressed for."""
        if self._latest is None:
            return None
        for seen in self._unpressed:
            if was_missed(seen.rest, self._latest, self._counted, game):
                return seen
        return None

    def count(self, seen: Seen) -> None:
        """From now on, the dice that lay in `seen` are only left lying."""
        self._counted = seen.rest
        self.drop(seen)
        self.missed_in_a_row = any(self.landed(later) for later in self._unpressed)

    def count_unseen(self, faces: tuple[str, ...], game: Game) -> None:
        """A throw was entered without the camera, so the one it stands for must not count too."""
        if seen := self._showing(faces) or self.missed(game):
            self.count(seen)
            return
        self.count_all()
        if self.present is None:
            self._counted_ahead = faces
            self._were_landing = self.sight.state in ("moving", "covered")

    def _showing(self, faces: tuple[str, ...]) -> Seen | None:
        for seen in self._unpressed:
            new = [die.face for die in landed(seen.rest, self._counted).values()]
            if sorted(faces) in (sorted(new), sorted(seen.rest.reading.faces)):
                return seen
        return None

    def count_all(self) -> None:
        self._counted = self._latest
        self.forget()

    def await_answer(self, seen: Seen) -> None:
        """The present tray is being asked about. Until that is answered, it is unpressed."""
        if seen is self.present and seen.rest.thrown:
            self.forget()
            self._unpressed.append(seen)

    def drop(self, seen: Seen) -> None:
        """Forgets a throw, and any before it."""
        if seen is self.present:
            self.forget()
        while seen in self._unpressed:
            self._unpressed.popleft()

    def forget(self) -> None:
        self._unpressed.clear()
        self.missed_in_a_row = False
