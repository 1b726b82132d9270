"""A watcher in front of a drawn film."""

from functools import lru_cache

from dicetable_vision.drawing.film import FRAME_S, Film
from dicetable_vision.drawing.layout import DIE_SIDE
from dicetable_vision.media.frames import as_frame
from dicetable_vision.reading import Tray
from dicetable_vision.watcher import Watcher
from support.onlooker import how_it_came
from support.tray_pictures import noisy, reader

SIZE = (480, 360)
TRAY = Tray((0.04, 0.05, 0.96, 0.95), 1.2 * DIE_SIDE)


@lru_cache(maxsize=64)
def drawn(shot, kind="pips"):
    return as_frame(shot.draw(kind, SIZE))


class Camera:
    """Starts on `dice` lying still. `film` stages what happens next, and `roll` shows it."""

    def __init__(self, dice=(), tray=TRAY, look=lambda picture: picture):
        self.film = Film("pips", dice)
        self.watcher = Watcher(reader("pips"), tray)
        self.look = look
        self.now = 0.0
        self.trays = []
        self._wanted_at = 0.0
        self._frames = 0
        self.first = self.roll()

    def sees(self, picture, seconds=FRAME_S):
        for _ in range(round(seconds / FRAME_S)):
            self._next(lambda: picture)

    def roll(self, then_wait=0.6, every=1):
        """Shows what has been staged, or one frame in `every`, and returns the last report."""
        shots, self.film.shots = self.film.wait(then_wait).shots, []
        for number, shot in enumerate(shots):
            self._next(lambda shot=shot: self.look(drawn(shot)), lost=number % every)
        return self.trays[-1] if self.trays else None

    def news(self):
        """By face, how each die in the last report came that was not in the first."""
        tray = self.trays[-1]
        dice = zip(tray.reading.faces, tray.arrivals, strict=True)
        return {face: how_it_came(past) for face, past in dice if past not in self.first.arrivals}

    def _next(self, picture, lost=False):
        self.now += FRAME_S
        if self.now >= self._wanted_at - 1e-6 and not lost:
            self._frames += 1
            tray = self.watcher.watch(noisy(picture(), self._frames), self.now)
            self.trays += [tray] if tray else []
            self._wanted_at = self.now + self.watcher.pause
