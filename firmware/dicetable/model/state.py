"""Everything that the scorekeeper holds. A change makes a new state, kept once it is committed."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct, field

from dicetable.model.dates import PhoneTime
from dicetable.model.events import Event, GameRecord, Night
from dicetable.model.money import PLAIN
from dicetable.model.people import People
from dicetable.structs import replace

LOSS = "loss"
"""The setting that holds `State.loss`."""


class State(Struct, frozen=True):
    revision: int = 0
    people: People = field(default_factory=People)
    settings: Mapping[str, Any] = field(default_factory=dict)
    """The currency, last time's plans and the preferences, as JSON values."""
    latest: Night | None = None
    """The open night, or else the last, whose records need not be loaded."""
    seconds: float = 0.0
    """The current game's playing time at this revision."""
    paused: bool = False

    @property
    def night(self) -> Night | None:
        return self.latest if self.latest and not self.latest.closed else None

    @property
    def current(self) -> GameRecord | None:
        return self.night.current if self.night else None

    @property
    def currency(self) -> str:
        return self.night.currency if self.night else str(self.settings.get("currency", PLAIN))

    @property
    def loss(self) -> str | None:
        """What a damaged card has lost, in words, until somebody acknowledges it."""
        return self.settings.get(LOSS)

    @property
    def phone_time(self) -> PhoneTime | None:
        stored = self.settings.get("time")
        return PhoneTime(stored["boot"], stored["booted_at"], stored["zone"]) if stored else None

    def with_phone_time(self, time: PhoneTime) -> "State":
        stored = {"boot": time.boot, "booted_at": time.booted_at, "zone": time.minutes_east}
        return self.remembering({"time": stored})

    def after(self, event: Event) -> "State":
        assert self.night is not None
        return replace(self, latest=self.night.after([event]))

    def remembering(self, settings: Mapping[str, Any]) -> "State":
        if settings.items() <= self.settings.items():
            return self
        return replace(self, settings={**self.settings, **settings})
