"""What the table remembers of the tray: the last counted throw, and those nobody pressed for."""

from collections import deque
from dataclasses import dataclass, field

from dicetable.eye.messages import Sight
from dicetable.games.game import Game
from dicetable.table.throws import Verdict, judge, landed, was_missed
from dicetable_vision.reading import Rest

MOST_UNPRESSED = 16
"""Once round the largest table."""


@dataclass(frozen=True, eq=False)
class Seen:
    rest: Rest
    picture: bytes | None = field(repr=False)


class Lookout:
    def __init__(self) -> None:
        self.sight = Sight("starting")
        self.present: Seen | None = None
        """The tray, while it is at rest."""
        self.missed_in_a_row = False
        """The throw just counted had been missed, and another that was seen is still to come."""
        self._latest: Rest | None = None
        self._counted: Rest | None = None
        self._unpressed: deque[Seen] = deque(maxlen=MOST_UNPRESSED)

    def see(self, sight: Sight) -> bool:
        """Takes in a sight, and says whether it shows dice that the last rest did not."""
        self.sight = sight
        self.present = Seen(sight.rest, sight.picture) if sight.rest else None
        if self.present is None:
            return False
        fresh = bool(landed(self.present.rest, self._latest))
        self._latest = self.present.rest
        if fresh and self.present.rest.thrown:
            self._unpressed.append(self.present)
        return fresh

    def judge(self, seen: Seen, game: Game) -> Verdict:
        return judge(seen.rest, self._counted, game)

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

    def count_unseen(self, faces: tuple[str, ...]) -> None:
        """A throw was entered without the camera, so the one it stands for must not count too."""
        for seen in self._unpressed:
            new = [die.face for die in landed(seen.rest, self._counted).values()]
            if sorted(faces) in (sorted(new), sorted(seen.rest.reading.faces)):
                self.count(seen)
                return
        self.count_all()

    def count_all(self) -> None:
        self._counted = self._latest
        self.forget()

    def drop(self, seen: Seen) -> None:
        """Forgets a throw, and any before it."""
        while seen in self._unpressed:
            self._unpressed.popleft()

    def put_back(self, seen: Seen) -> None:
        if seen not in self._unpressed:
            self._unpressed.appendleft(seen)

    def forget(self) -> None:
        self._unpressed.clear()
        self.missed_in_a_row = False
