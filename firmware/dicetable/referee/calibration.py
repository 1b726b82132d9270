"""The camera as the table uses it: which dice to read, where the tray is, and teaching."""

from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

from dicetable.camera.client import CameraClient
from dicetable.camera.events import Preview, Taught
from dicetable.errors import DicetableError
from dicetable.scoring.scorekeeper import Scorekeeper
from dicetable_vision.reading import Tray
from dicetable_vision.teaching.store import taught_sets

TRAY, FOCUS, TAUGHT = "tray", "focus", "taught-dice"
"""Preferences."""


class Camera:
    def __init__(self, eye: CameraClient, keeper: Scorekeeper, data: Path) -> None:
        self.eye = eye
        self._keeper = keeper
        self._data = data
        self.preview: Preview | None = None
        self.taught: Taught | None = None
        self.taught_sets = taught_sets(data)
        """The kind of dice that each taught set is like, by its name."""
        self._finishing = ("", "")
        self._reading: tuple[str | None, Tray | None] = ("pips", None)

    @property
    def tray(self) -> Tray | None:
        stored = self._keeper.preference(TRAY)
        return Tray(tuple(stored["area"]), stored["die_size"]) if stored else None

    def dice_for(self, kind: str) -> str:
        """The taught set that stands in for a kind of dice, or else that kind."""
        name = self._keeper.preference(TAUGHT, {}).get(kind)
        return name if self.taught_sets.get(name) == kind else kind

    def choose_dice(self, kind: str, name: str) -> None:
        if name != self.dice_for(kind):
            self._keeper.remember(TAUGHT, {**self._keeper.preference(TAUGHT, {}), kind: name})

    def follow(self) -> None:
        """Has the eye read the dice of the game in play, unless they are secret."""
        dice, tray = self._dice_in_play(), self.tray
        if dice != self._reading[0]:
            self.eye.use(dice)
        if tray != self._reading[1]:
            self.eye.set_tray(tray)
        self._reading = (dice, tray)

    def _dice_in_play(self) -> str | None:
        game, plan = self._keeper.view.game, self._keeper.view.plan
        if game is None:
            return self._reading[0] or "pips"
        if game.hidden:
            return None
        if plan and plan.dice in self.taught_sets:
            return plan.dice
        return self.dice_for(game.setup.dice)

    def aim(self, on: bool) -> None:
        self.preview = None
        self.eye.aim(on)

    def keep_aim(self, preview: Preview) -> None:
        self._keeper.remember(TRAY, asdict(preview.tray) if preview.tray else None)
        self._keeper.remember(FOCUS, preview.focus)

    def learn(self, face: str) -> None:
        self.taught = None
        self.eye.learn(face)

    def finish_teaching(self, name: str, like: str) -> None:
        self.taught = None
        self._finishing = (like, name)
        self.eye.finish_teaching(name, like)

    def cancel_teaching(self) -> None:
        self.taught = None
        self.eye.cancel_teaching()

    def hear(self, taught: Taught) -> None:
        self.taught = taught
        if taught.done:
            self.taught_sets = taught_sets(self._data)
            kind, name = self._finishing
            # The set is stored even if the choice of it cannot be.
            with suppress(DicetableError):
                self.choose_dice(kind, name)
            if self._reading[0] == name:
                self.eye.use(name)
