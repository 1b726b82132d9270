"""Tells the camera where the tray is and which dice to read, and runs the aiming."""

from pathlib import Path

from dicetable.camera.client import CameraClient
from dicetable.camera.events import Preview, WifiCode
from dicetable.camera.virtual_tray import VirtualTray
from dicetable.games.words import quote
from dicetable.model.errors import DiceExistError, RefusedError
from dicetable.model.view import Plan
from dicetable.scoring.scorekeeper import Scorekeeper
from dicetable.structs import replace
from dicetable_vision.reading import FACES, Tray
from dicetable_vision.teaching import store

TRAY, FOCUS, CHOSEN_DICE = "tray", "focus", "taught-dice"
"""The keys of stored preferences."""


class Calibration:
    def __init__(self, camera: CameraClient, keeper: Scorekeeper, data: Path) -> None:
        self._camera, self._keeper, self._data = camera, keeper, data
        self._told: tuple[str | None, Tray | None] = ("pips", None)
        """The dice and the tray that the camera was last given."""
        self.aiming = False
        self.preview: Preview | None = None
        self.scanning = False
        self.wifi_code: WifiCode | None = None
        self.taught_sets = store.taught_sets(data)
        """The kind of each taught set, by its name."""
        self._renamed = store.renamed_sets(data)

    @property
    def tray(self) -> Tray | None:
        stored = self._keeper.preference(TRAY)
        return Tray(tuple(stored["area"]), stored["die_size"]) if stored else None

    @property
    def chosen_dice(self) -> dict[str, str]:
        """The taught set that stands in for a kind of dice, by that kind."""
        stored = self._keeper.preference(CHOSEN_DICE, {})
        chosen = {kind: self._renamed.get(name, name) for kind, name in stored.items()}
        return {kind: name for kind, name in chosen.items() if self.taught_sets.get(name) == kind}

    def with_renamed_dice(self, plan: Plan) -> Plan:
        """Returns a remembered plan with the name that its taught dice have now."""
        renamed = self._renamed.get(plan.dice or "")
        return replace(plan, dice=renamed) if renamed else plan

    def hear(self, event: Preview | WifiCode) -> None:
        if isinstance(event, Preview):
            self.preview = event if self.aiming else None
        elif self.scanning:
            self.wifi_code = event

    def choose_dice(self, kind: str, name: str) -> None:
        if name != self.chosen_dice.get(kind, kind):
            chosen = self._keeper.preference(CHOSEN_DICE, {})
            self._keeper.remember(CHOSEN_DICE, {**chosen, kind: name})

    def reload_dice(self, changed: str | None = None) -> None:
        """Reads the list of taught sets again. The camera takes up a `changed` one if in use."""
        self.taught_sets = store.taught_sets(self._data)
        self._renamed = store.renamed_sets(self._data)
        if changed is not None and self._told[0] == changed:
            self._camera.use(changed)

    def stored_name(self, name: str) -> str:
        """A taught set's name as it is stored, which may differ from `name` in letter case."""
        return store.stored_name(self._data, name) or name

    def check_unused(self, name: str) -> None:
        """Raises `DiceExistError` if a taught set has this name."""
        if store.is_taken(self._data, name):
            raise DiceExistError(f"There are dice called {quote(self.stored_name(name))} already.")

    def follow_game(self) -> None:
        """Has the camera read the dice of the game in play, unless they are secret."""
        dice, tray = None if self.scanning else self._dice_in_play(), self.tray
        if dice is None:
            self.aim(False)  # Its live picture would show what is secret.
        if dice != self._told[0]:
            self._camera.use(dice)
        if tray != self._told[1]:
            self._camera.set_tray(tray)
        self._told = (dice, tray)

    def _dice_in_play(self) -> str | None:
        game, plan = self._keeper.view.game, self._keeper.view.plan
        if game is None:
            last = self._told[0]
            return last if last in FACES or last in self.taught_sets else "pips"
        if game.hidden:
            return None
        if plan and (dice := self.with_renamed_dice(plan).dice) in self.taught_sets:
            return dice
        return self.chosen_dice.get(game.setup.dice, game.setup.dice)

    def remove_dice(self, name: str) -> None:
        store.remove_set(self._data, self._not_in_play(name))
        self.reload_dice()

    def rename_dice(self, name: str, new_name: str) -> None:
        name = self._not_in_play(name)
        if self.stored_name(new_name) != name:
            self.check_unused(new_name)
        chosen_for = [kind for kind, chosen in self.chosen_dice.items() if chosen == name]
        new_name = store.rename_set(self._data, name, new_name)
        self.reload_dice()
        for kind in chosen_for:
            self.choose_dice(kind, new_name)

    def _not_in_play(self, name: str) -> str:
        """A taught set's stored name. Refuses if the game under way was started with that name."""
        name, view = self.stored_name(name), self._keeper.view
        if view.in_play and view.plan and view.plan.dice == name and name in self.taught_sets:
            raise RefusedError(f"The game is being played with {quote(name)}. Finish it first.")
        return name

    def show(self, tray: VirtualTray) -> None:
        self._camera.show(tray)
        self.preview = None  # It was of the dice as they lay before.

    def aim(self, on: bool) -> None:
        if on != self.aiming:
            self.aiming, self.preview = on, None
            self._camera.aim(on)

    def scan(self, on: bool) -> None:
        """Starts or stops looking for a Wi-Fi code, during which no picture leaves the camera."""
        self.scanning, self.wifi_code = on, None
        self._camera.scan(on)

    def keep_aim(self) -> None:
        preview = self.preview
        if preview is None or not preview.usable:
            raise RefusedError(f"Not aimed yet: {preview.advice if preview else 'no picture'}.")
        tray = preview.tray and {"area": preview.tray.area, "die_size": preview.tray.die_size}
        self._keeper.remember(TRAY, tray)
        self._keeper.remember(FOCUS, preview.focus)
        self.aim(False)
