"""Presses that come before their owner could have seen what the last one did."""

from collections.abc import Callable
from typing import Literal

Source = Literal["buttons", "remote"]

DOUBLE_TAP_S = 0.4
"""Nobody reads a question and answers it this quickly."""
SAME_UNDO_S = 1.0
"""Back, this soon after somebody else's undo, is meant for the same mistake."""


class Echoes:
    """A remote never echoes itself: it waits for each answer, and a script may be quick."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        never = float("-inf")
        self._ok_from: dict[Source, float] = {"buttons": never, "remote": never}
        self._back_from = dict(self._ok_from)

    def is_echo(self, source: Source, button: str, hold: bool) -> bool:
        if hold:
            return False
        if button in ("left", "right"):
            self._ok_from[source] = float("-inf")  # Whoever has made a choice has read it.
            return False
        return self._clock() < (self._ok_from if button == "ok" else self._back_from)[source]

    def screen_changed(self, by: Source | None) -> None:
        """OK means something else now. `by` is None when the dice changed it."""
        self._ok_from["buttons"] = self._clock() + DOUBLE_TAP_S
        if by == "buttons":
            self._ok_from["remote"] = self._ok_from["buttons"]

    def undone(self, by: Source) -> None:
        self._back_from["remote" if by == "buttons" else "buttons"] = self._clock() + SAME_UNDO_S
