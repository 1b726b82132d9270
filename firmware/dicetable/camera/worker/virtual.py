"""The virtual camera. It films what happens in the drawn tray, or holds a photo before the lens.

The frames go to the same watcher as a real camera's, as fast as they can be drawn. The watcher is
told nothing else of what happened.
"""

from collections.abc import Iterator

from dicetable.camera.shots import ShotKind
from dicetable.camera.virtual_tray import VirtualTray
from dicetable.camera.worker.painter import paint
from dicetable.camera.worker.pipeline import Pipeline
from dicetable_vision.drawing import hand_over
from dicetable_vision.drawing.film import FRAME_S, DrawnFrame, Film
from dicetable_vision.media.frames import Frame
from dicetable_vision.media.pictures import open_picture
from dicetable_vision.reading import Motion, VisionError

STILL_FRAMES = 4
"""The least that are shown of a tray on which nothing moves any more."""
MOST_STILL_FRAMES = 60
BETWEEN_ACTS_S = 2.0
"""Time that passes unfilmed, as while dice are shaken out of view."""


class VirtualCamera:
    def __init__(self, pipeline: Pipeline, tray: VirtualTray) -> None:
        self._pipeline, self._tray = pipeline, tray
        self._now = 0.0
        self._restored = True
        """The tray lay so before this camera began."""
        self._unread_since: VirtualTray | None = None
        """The tray before dice were thrown that the reader was not set to read."""
        self.frame = _empty_tray()

    def change(self, tray: VirtualTray) -> None:
        before, self._tray, self._restored = self._tray, tray, False
        self._unread_since = None if self._can_read() else self._unread_since or before
        self._show(before)

    def look_again(self) -> None:
        """Shows the tray to a restarted watcher. A throw that it could not read is filmed anew."""
        before = self._tray
        if self._unread_since and self._can_read():
            before, self._unread_since = self._unread_since, None
        self._show(before)

    def _can_read(self) -> bool:
        return self._pipeline.kind == self._tray.kind

    def _show(self, before: VirtualTray) -> None:
        tray = self._tray
        if tray.photo is not None:
            self.frame = _photo(tray.photo)
            self._pipeline.take("found" if self._restored else "still", self.frame, self._now)
            return
        resting = {*before.dice.values(), *tray.dice.values()}
        for film, until in _acts(before, tray):
            self._now += BETWEEN_ACTS_S
            for shot in film.shots:
                self.frame = paint(film.kind, shot, resting)
                self._take("drawn")
            self._hold(until, at_least=STILL_FRAMES if len(film.shots) > 1 else 0)
        self._take("last-drawn")

    def _hold(self, until: Motion, at_least: int) -> None:
        for frames in range(MOST_STILL_FRAMES):
            if frames >= at_least and self._pipeline.motion == until:
                return
            self._take("drawn")

    def _take(self, kind: ShotKind) -> None:
        self._now += FRAME_S
        self._pipeline.take(kind, self.frame, self._now)


def _photo(content: bytes) -> Frame:
    """Decodes an uploaded photo. A damaged one gives an empty tray."""
    try:
        return open_picture(content).bgr()
    except VisionError:
        return _empty_tray()


def _empty_tray() -> Frame:
    return paint("pips", DrawnFrame(()), ())


def _acts(before: VirtualTray, after: VirtualTray) -> Iterator[tuple[Film, Motion]]:
    """What a player does to make one tray into the other, and how each act leaves the view."""
    lying = list(before.dice.values())
    yield Film(before.kind, lying).wait(FRAME_S), "rest"
    if before.kind != after.kind:  # Dice of another kind are other dice, whatever their numbers.
        yield Film(before.kind, lying).scoop(*lying).leave(), "rest"
        before, lying = VirtualTray(after.kind), []
    gone = [die for number, die in before.dice.items() if number not in after.dice]
    film = Film(before.kind, lying).scoop(*gone)
    thrown = []
    for number, die in after.dice.items():
        if number in before.lifted:
            film.put(die)
        elif number not in before.dice:
            thrown.append(die)
        elif die != before.dice[number]:
            film.slide(before.dice[number], die)
    if film.shots:
        yield film.leave(), "rest"
    if thrown:
        yield Film(after.kind, film.dice).toss(*thrown), "rest"
    if after.hand:
        dice = list(after.dice.values())
        yield Film(after.kind, dice).reach(hand_over(dice)), "covered"
