"""Remembers where and when the dice of the latest counted throws were seen."""

from collections import deque
from collections.abc import Iterable

from msgspec import Struct

from dicetable.camera.footage import FILM_SECONDS, STILL_AFTER_S
from dicetable.camera.shots import STILLS, Shot
from dicetable.recording.files import Record
from dicetable.recording.records import SHOT, read_shot
from dicetable.referee.view import TableView
from dicetable_vision.reading import Box, SettledTray

KEPT = 12
"""Trays at rest, and throws. The last minute holds no more pictures than that many need."""


class Sighting(Struct, frozen=True):
    heard: float
    """When the camera reported the dice, by the table's clock."""
    landed: float
    """When the last of them came to rest, by the camera's clock."""
    boxes: tuple[Box, ...]

    def shots_among(self, newest_first: Iterable[Record]) -> tuple[Shot, ...]:
        """The shots that lead up to these dice at rest; none if they are no longer held."""
        shots: list[Shot] = []
        for record in newest_first:
            if record.kind != SHOT or record.at > self.heard:
                continue
            shot = read_shot(record)
            if shot.kind in STILLS or shot.taken <= self.landed + STILL_AFTER_S:
                shots.append(shot)
                if shot.whole and (shot.kind in STILLS or shot.taken < self.landed - FILM_SECONDS):
                    break
        while shots and not shots[-1].whole:
            shots.pop()
        return tuple(reversed(shots))


class Sightings:
    def __init__(self) -> None:
        self._rests: deque[tuple[float, SettledTray]] = deque(maxlen=KEPT)
        self._throws: deque[tuple[int, tuple[str, ...], Sighting | None]] = deque(maxlen=KEPT)

    def follow(self, view: TableView, now: float) -> None:
        rest = view.camera.rest
        # Only the first sight of some dice is kept, since they may be slid about afterwards.
        if rest and rest.arrivals and all(not _is_same(rest, one) for _, one in self._rests):
            self._rests.append((now, rest))
        last = view.history[-1] if view.history else None
        if last and last.picture and all(last.id != entry for entry, _, _ in self._throws):
            found = (_sighting(*seen, last.faces) for seen in reversed(self._rests))
            self._throws.append((last.id, last.faces, next(filter(None, found), None)))

    @property
    def boxes(self) -> tuple[Box, ...]:
        """Where the dice of the latest counted throws lay."""
        return tuple(box for _, _, seen in self._throws if seen for box in seen.boxes)

    def of(self, entry_id: int, faces: tuple[str, ...]) -> Sighting | None:
        """Gives a throw's sighting, or None if it was typed, corrected or is long past."""
        return next((one[2] for one in self._throws if one[:2] == (entry_id, faces)), None)


def _is_same(one: SettledTray, other: SettledTray) -> bool:
    return set(zip(one.identities, one.reading.faces, strict=True)) <= set(
        zip(other.identities, other.reading.faces, strict=True)
    )


def _sighting(heard: float, rest: SettledTray, faces: tuple[str, ...]) -> Sighting | None:
    """Picks the newest dice that show these faces, if the tray has them all."""
    dice = zip(rest.reading.dice, rest.arrivals, strict=True)
    unused = sorted(dice, key=lambda seen: -seen[1].identity)
    picked = []
    for face in faces:
        match = next((seen for seen in unused if seen[0].face == face), None)
        if match is None:
            return None
        unused.remove(match)
        picked.append(match)
    landed = max((arrival.at for _, arrival in picked), default=0.0)
    return Sighting(heard, landed, tuple(die.box for die, _ in picked)) if picked else None
