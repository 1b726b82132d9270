"""Takes one still picture after another as the tray at rest."""

from collections.abc import Iterator
from itertools import count

from dicetable_vision.media.frames import Frame
from dicetable_vision.reader import Reader
from dicetable_vision.reading import Motion, Reading, SettledTray, Tray
from dicetable_vision.watcher.sizing import TrayReader
from dicetable_vision.watcher.stills.backdrop import Backdrop, SceneChange
from dicetable_vision.watcher.stills.scene import ReadPicture, Scene
from dicetable_vision.watcher.view import WHOLE, view_of


class StillWatcher:
    """Follows dice through the photos given to `show`. A die in a new place counts as thrown.

    Identities are taken from `numbers`. With no reader, every tray is empty.
    """

    def __init__(
        self,
        reader: Reader | None,
        tray: Tray | None = None,
        *,
        numbers: Iterator[int] | None = None,
    ) -> None:
        self.motion: Motion = "moving"
        self.frame: Frame | None = None
        """The picture of the latest `SettledTray`."""
        self._numbers = numbers or count()
        self._scene: Scene | None = None
        self._covered: Scene | None = None
        """The last picture, if it was taken for a hand."""
        self.use(reader, tray)

    def use(self, reader: Reader | None, tray: Tray | None) -> None:
        """Reads with these from now on."""
        self._reader = TrayReader(reader, tray) if reader else None
        self._area = tray.area if tray else WHOLE

    def show(self, frame: Frame, *, restored: bool = False) -> SettledTray | None:
        """Returns the dice, or None if a hand is over them.

        A `restored` picture lay there before a restart, so its dice may have been counted.
        """
        if self._reader is None:
            self.motion, self.frame = "rest", frame
            return SettledTray(Reading(()))
        look = ReadPicture(frame, view_of(frame), self._reader.read(frame))
        change = self._change(self._scene, look) if self._scene else SceneChange.PLACE
        if change is SceneChange.HAND and not self._is_furniture(look):
            self.motion, self._covered = "covered", Scene(look, self._numbers)
            self._covered.settle(look, self._covered.match(look), thrown=0.0)
            return None
        self.motion, self.frame, self._covered = "rest", frame, None
        return self._remember(look, change, thrown=0.0 if restored else 1.0)

    def _change(self, scene: Scene, look: ReadPicture) -> SceneChange:
        return scene.backdrop.compare(look.view, look.dice, self._area)

    def _is_furniture(self, look: ReadPicture) -> bool:
        """Whether a thing has stayed put while a whole throw landed, and so is no hand."""
        if self._covered is None or self._change(self._covered, look) is not SceneChange.NONE:
            return False
        matching = self._covered.match(look)
        return matching.landed and not matching.kept

    def _remember(self, look: ReadPicture, change: SceneChange, thrown: float) -> SettledTray:
        scene = self._scene
        matching = scene and scene.match(look)
        if scene and matching and change is not SceneChange.PLACE and not matching.slid:
            scene.backdrop.update(look.view, look.dice)
        elif scene and matching and (matching.slid or 0 < matching.kept == len(matching.dice)):
            # The light or the surroundings changed, or the tray was slid, but no die is new.
            scene.backdrop = Backdrop(look.view, look.dice)
        else:
            scene = self._scene = Scene(look, self._numbers)
            matching = scene.match(look)
        if change is SceneChange.PLACE and self._reader:
            self._reader.distrust()
        return scene.settle(look, matching, thrown)
