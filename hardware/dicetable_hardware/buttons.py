"""Push buttons wired to ground: one press is one event, either a tap or a hold."""

import logging
import math
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from threading import Lock, Thread
from typing import Literal, Self, get_args

from gpiozero import Button, Factory

from dicetable_hardware.errors import HardwareError
from dicetable_hardware.pins import claiming

log = logging.getLogger(__name__)

ButtonName = Literal["ok", "left", "right", "back"]
BUTTON_NAMES: tuple[ButtonName, ...] = get_args(ButtonName)

# Contacts chatter in bursts shorter than this. lgpio delays every edge by as much.
BOUNCE_S = 0.01
# No finger lifts and lands again this quickly, so it is still the same press.
SAME_PRESS_S = 0.04
# Far longer than anybody holds a button on purpose.
STUCK_S = 10.0


@dataclass(frozen=True, slots=True)
class Press:
    button: ButtonName
    hold: bool
    at: float
    """The time at which the press was reported, by `time.monotonic`."""


class Buttons:
    """Reports a tap when its button is let go, and a hold while it is still down.

    `on_press` runs on the pins' own threads, so it should only put the press on a queue.
    Nothing is reported until `claim` has taken the pins.
    """

    def __init__(
        self,
        pins: Mapping[str, Sequence[int]],
        on_press: Callable[[Press], None],
        *,
        hold_s: float = 0.8,
    ) -> None:
        if unknown := pins.keys() - set(BUTTON_NAMES):
            raise ValueError(f"No such buttons: {sorted(unknown)}")
        self._unclaimed = [(name, pin) for name in BUTTON_NAMES for pin in pins.get(name, ())]
        self._on_press = on_press
        self._hold_s = hold_s
        self._contacts: list[_Contact] = []

    def claim(self, factory: Factory) -> list[str]:
        """Takes the pins that it still lacks. Returns a fault for each that cannot be had."""
        faults: list[str] = []
        for name, pin in tuple(self._unclaimed):
            try:
                with claiming(pin, f"the {name} button"):
                    button = Button(
                        pin, bounce_time=BOUNCE_S, hold_time=self._hold_s, pin_factory=factory
                    )
            except HardwareError as error:
                faults.append(str(error))
            else:
                self._contacts.append(_Contact(name, button, self._on_press))
                self._unclaimed.remove((name, pin))
        return faults

    @property
    def stuck(self) -> tuple[ButtonName, ...]:
        """The buttons that have been down since the start, or for implausibly long."""
        return tuple(dict.fromkeys(contact.name for contact in self._contacts if contact.stuck))

    def close(self) -> None:
        # A Button takes up to a tenth of a second to close, so they close side by side.
        closers = [Thread(target=contact.button.close) for contact in self._contacts]
        self._contacts = []
        for closer in closers:
            closer.start()
        for closer in closers:
            closer.join()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class _Contact:
    """Follows one pin's edges, and decides which of them make a press."""

    def __init__(self, name: ButtonName, button: Button, on_press: Callable[[Press], None]) -> None:
        self.name = name
        self.button = button
        self._on_press = on_press
        self._now: Callable[[], float] = button.pin_factory.ticks
        self._lock = Lock()
        # The kernel stamps edges, so a busy program does not squeeze a tap into a bounce.
        self._closed_at = self._opened_at = -math.inf
        self._down_since: float | None = -math.inf if button.is_pressed else None
        self._reported = bool(button.is_pressed)
        button.when_pressed = self._closed
        button.when_released = self._opened
        button.when_held = self._held

    @property
    def stuck(self) -> bool:
        return self._down_for() >= STUCK_S

    def _down_for(self) -> float:
        since = self._down_since
        return 0.0 if since is None else self._now() - since

    def _closed(self) -> None:
        with self._lock:
            self._down_since = self._now()
            self._closed_at = self._down_since - (self.button.active_time or 0.0)
            if self._closed_at - self._opened_at >= SAME_PRESS_S:
                self._reported = False

    def _opened(self) -> None:
        with self._lock:
            self._opened_at = self._now() - (self.button.inactive_time or 0.0)
            self._down_since = None
            length = self._opened_at - self._closed_at
            if length >= BOUNCE_S:
                self._report(hold=length >= self.button.hold_time)

    def _held(self) -> None:
        with self._lock:
            # The timer may belong to an earlier press that ended just as it ran out.
            if self._down_for() >= self.button.hold_time - BOUNCE_S:
                self._report(hold=True)

    def _report(self, *, hold: bool) -> None:
        if self._reported:
            return
        self._reported = True
        try:
            self._on_press(Press(self.name, hold, time.monotonic()))
        except Exception:
            # All pins share one unguarded lgpio thread: an escape would silence every button.
            log.exception("A press of %s was lost", self.name)
