"""Drops a press that was made before its owner could have seen what the last one did.

A command names the question or revision that it answers. A button cannot, so time stands in.
"""

from collections.abc import Callable
from typing import Literal

Source = Literal["person", "script"]

READING_S = 0.4
"""Nobody reads a question and answers it this quickly."""
SAME_AIM_S = 1.0
"""A press this soon after somebody else's undo or pause was meant to do the same thing."""
HABIT_S = 2.0
"""One OK this soon after hands-free play has counted or asked was meant to count that throw."""

_NEVER = float("-inf")


class RepeatFilter:
    """A script never repeats itself by accident: it waits for each answer, and may be quick."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._ok_from: dict[Source, float] = {"person": _NEVER, "script": _NEVER}
        self._back_from = dict(self._ok_from)
        self._habit_until = _NEVER

    def is_repeat(self, source: Source, button: str, hold: bool) -> bool:
        if hold:
            return False
        if button in ("left", "right"):
            self.has_read(source)
            return False
        if (source, button) == ("person", "ok") and self._clock() < self._habit_until:
            self._habit_until = _NEVER
            return True
        return self._clock() < (self._ok_from if button == "ok" else self._back_from)[source]

    def has_read(self, source: Source) -> None:
        """Notes that somebody has chosen or thrown virtual dice, and so means their next OK."""
        self._ok_from[source] = self._habit_until = _NEVER

    def ok_changed(self, by: Source | None) -> None:
        """Notes that OK now means something else. `by` is None when no press changed it."""
        self._ok_from["person"] = self._clock() + READING_S
        if by == "person":
            self._ok_from["script"] = self._ok_from["person"]

    def counted_hands_free(self) -> None:
        self._habit_until = self._clock() + HABIT_S

    def paused_elsewhere(self) -> None:
        """A phone has paused the game or resumed it, so an OK that meant the same is dropped."""
        self._ok_from["person"] = self._clock() + SAME_AIM_S

    def undone(self, by: Source) -> None:
        self._back_from["script" if by == "person" else "person"] = self._clock() + SAME_AIM_S
