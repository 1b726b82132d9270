"""The date of a night, on a box that may have no clock and no network.

Whatever its clock says, the box knows how long it has been on. So a night notes when it opened by
that measure, and its date is worked out afresh until the time is known for sure.
"""

from datetime import datetime, timedelta, timezone

from msgspec import Struct

from dicetable.model.events import Night, OpeningTime
from dicetable.structs import replace

YEARS = range(2020, 2100)
"""A date outside these is a slip, or comes from another clock that has lost the time."""
SAME_TIME_SECONDS = 120
"""Two clocks that differ by less agree: a date needs no better, and phones differ a little."""


class SystemClock(Struct, frozen=True):
    """One reading of the machine's clocks."""

    boot: str
    """This id differs each time that the machine is switched on."""
    uptime: float
    now: float
    """The time in seconds since 1970, which may be far behind."""
    synchronised: bool = False


class PhoneTime(Struct, frozen=True):
    """The time as the host's phone last gave it. Only its zone outlasts the boot."""

    boot: str
    booted_at: float
    """When the box was switched on, in seconds since 1970."""
    minutes_east: int

    def agrees_with(self, other: "PhoneTime") -> bool:
        same = (self.boot, self.minutes_east) == (other.boot, other.minutes_east)
        return same and abs(self.booted_at - other.booted_at) < SAME_TIME_SECONDS


class Calendar(Struct, frozen=True):
    """The best that the box knows of the time at one moment."""

    clock: SystemClock
    phone: PhoneTime | None = None

    @property
    def sure(self) -> bool:
        return self.clock.synchronised or self._by_phone is not None

    @property
    def now(self) -> float:
        return self.clock.now if self._by_phone is None else self._by_phone

    @property
    def _by_phone(self) -> float | None:
        if self.phone is None or self.phone.boot != self.clock.boot:
            return None
        return self.phone.booted_at + self.clock.uptime

    def new_night(self, number: int, currency: str) -> Night:
        opening = None if self.sure else OpeningTime(self.clock.boot, self.clock.uptime, self.now)
        return Night(currency, self._date(self.now), closed=False, opening=opening, id=number)

    def dated(self, night: Night, *, is_open: bool) -> Night:
        """Returns the night with its date put right, as far as that can be done now."""
        if (opening := night.opening) is None:
            return night
        if opening.boot == self.clock.boot:
            opened = self.now - (self.clock.uptime - opening.uptime)
        elif not (is_open and self.sure):
            return night
        elif self.clock.synchronised:
            opened = self.now
        else:
            # A clock with no battery stands still while it is off, so it was as far out then.
            opened = opening.at + self.now - self.clock.now
        if self.sure:
            return replace(night, opened=self._date(opened), opening=None)
        if abs(opened - opening.at) < SAME_TIME_SECONDS:
            return night
        return replace(night, opened=self._date(opened), opening=replace(opening, at=opened))

    def _date(self, seconds: float) -> str:
        zone = timezone(timedelta(minutes=self.phone.minutes_east)) if self.phone else None
        return datetime.fromtimestamp(seconds, zone).date().isoformat()
