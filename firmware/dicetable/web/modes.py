"""Ends aiming or a lesson when the page that began it has gone, so that neither is left on."""

import asyncio
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from dicetable.referee.commands import Aim, CancelLesson, Command, Mode
from dicetable.referee.port import Remote
from dicetable.referee.view import TableView

PAGE_HEADER = "Dicetable-Page"
"""The header that names a browser's tab, also over a reload. A script sends none."""

GRACE_SECONDS = {Mode.AIMING: 0.0, Mode.LESSON: 120.0}
"""A lesson is minutes of work, so it outlasts a reload or a phone that dozes."""
_ENDINGS: dict[Mode, Command[None]] = {Mode.AIMING: Aim(on=False), Mode.LESSON: CancelLesson()}


class ModeOwner:
    """Knows which page began the table's mode. Only `follow` may be called on another thread."""

    def __init__(self, remote: Remote) -> None:
        self._remote = remote
        self._open_pages: Counter[str] = Counter()
        self._begun: tuple[Mode, str] | None = None
        self._ending: asyncio.TimerHandle | None = None

    def begin(self, mode: Mode, page: str | None) -> None:
        self._call_off()
        self._begun = (mode, page) if page else None
        if page and not self._open_pages[page]:
            self._end_soon(page)

    def follow(self, view: TableView) -> None:
        if (begun := self._begun) and begun[0] is not view.mode:
            self._begun = None

    @contextmanager
    def page_open(self, page: str) -> Iterator[None]:
        self._open_pages[page] += 1
        if self._begun and self._begun[1] == page:
            self._call_off()
        try:
            yield
        finally:
            self._open_pages -= Counter([page])
            # A reloaded page has lost its sheet for aiming, even if it is back already.
            if not self._open_pages[page] or self._begun == (Mode.AIMING, page):
                self._end_soon(page)

    def _end_soon(self, page: str) -> None:
        if not (begun := self._begun) or begun[1] != page:
            return

        def end() -> None:
            if self._begun is begun:
                self._remote.send(_ENDINGS[begun[0]])

        self._call_off()
        if grace := GRACE_SECONDS[begun[0]]:
            self._ending = asyncio.get_running_loop().call_later(grace, end)
        else:
            end()

    def _call_off(self) -> None:
        if self._ending:
            self._ending.cancel()
