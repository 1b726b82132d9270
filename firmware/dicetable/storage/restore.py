"""Checks a backup and lays it out in a draft. This is the slow half of a restore, for any thread.

`Store.restore` then switches to the draft, which takes a few renames.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from msgspec import Struct

from dicetable.games.words import counted, listed
from dicetable.model.errors import RefusedError
from dicetable.model.state import State
from dicetable.storage import backups, drafts, journal, layout, taught_dice
from dicetable.storage.errors import UnreadableError, is_damage, not_saved
from dicetable.storage.journal import Journal
from dicetable.storage.records import Contents

MAX_BYTES = 256 * 2**20
"""The largest backup that is taken, which holds about 3,000 nights."""
_HEADER = b"SQLite format 3\0"


class Holdings(Struct, frozen=True):
    """What a box or a backup holds."""

    nights: int = 0
    games: int = 0
    people: int = 0
    last_date: str | None = None
    night_open: bool = False
    dice: tuple[str, ...] = ()

    def __str__(self) -> str:
        nights = counted(self.nights, "night") + (f" up to {self.last_date}" if self.nights else "")
        people = "1 person" if self.people == 1 else f"{self.people} people"
        return f"{nights}, {counted(self.games, 'game')} and {people}"


class RestorePreview(Struct, frozen=True):
    """What a restore brings, and what it replaces."""

    backup: Holdings
    here: Holdings | None
    """This is None if this box's journal cannot be read."""
    dice_replaced: tuple[str, ...]
    """This box's sets that differ from the backup's of the same name. Its others stay."""

    @property
    def replaces_anything(self) -> bool:
        return self.here is None or bool(self.here.nights or self.here.people or self.dice_replaced)

    def lines(self) -> list[str]:
        lines = [f"The backup holds {self.backup}."]
        if self.backup.dice:
            lines.append(f"It brings the taught dice {listed(self.backup.dice, 'and')}.")
        if self.here is None:
            lines.append("It replaces this box's damaged journal.")
        elif self.here.nights or self.here.people:
            tonight = ", with the night that is open" if self.here.night_open else ""
            lines.append(f"It replaces this box's {self.here}{tonight}.")
        if self.dice_replaced:
            lines.append(f"It replaces this box's own {listed(self.dice_replaced, 'and')}.")
        return [*lines, "This box keeps its aim, focus and keys."]


class Staged(Struct, frozen=True):
    """A backup that is ready to be switched to."""

    preview: RestorePreview
    folder: Path
    contents: Contents
    state: State


def preview(data: Path, backup: Path) -> RestorePreview:
    """Checks `backup` whole, and changes nothing."""
    with _checked(backup) as source:
        return _preview(data, source)


@contextmanager
def staged(data: Path, backup: Path) -> Iterator[Staged]:
    """Checks `backup` and copies it to the data's disk. The copy goes unless it is restored."""
    folder = None
    try:
        with _checked(backup) as source:
            try:
                folder = drafts.new_draft(data)
                backups.copy(source, folder / layout.JOURNAL, dice_from=None)
                for file in taught_dice.listed(source):
                    taught_dice.put(folder, file, taught_dice.unpack(source, file))
            except (OSError, sqlite3.Error) as error:
                if is_damage(error):
                    raise
                raise not_saved(error, data) from error
            ready = Staged(_preview(data, source), folder, source.contents, source.state())
        yield ready
    finally:
        if folder is not None:
            with suppress(OSError):
                backups.remove(folder)


@contextmanager
def _checked(backup: Path) -> Iterator[Journal]:
    try:
        with backup.open("rb") as file:
            header = file.read(len(_HEADER))
    except OSError as error:
        raise RefusedError(f"Cannot read {backup}: {error.strerror}.") from error
    if header != _HEADER:
        raise RefusedError("That is not a dicetable backup. Choose a file that dicetable saved.")
    if layout.size(backup) > MAX_BYTES:
        raise RefusedError(f"A backup is at most {MAX_BYTES // 2**20} MB.")
    try:
        with journal.reading(backup) as source:
            if not source.contents.records:
                raise sqlite3.DatabaseError("it holds no journal")
            source.check(decode=True)
            for name in taught_dice.listed(source):
                taught_dice.unpack(source, name)
            yield source
    except UnreadableError as error:
        raise RefusedError(
            f"That backup is damaged, or not dicetable's ({error.__cause__}). Try another."
        ) from error


def _preview(data: Path, backup: Journal) -> RestorePreview:
    brought, own = taught_dice.listed(backup), taught_dice.on_disk(data)
    replaced = tuple(
        taught_dice.name_of(path.name)
        for file, crc in brought.items()
        for path in taught_dice.namesakes(data, file)
        if own.get(path.name) != crc
    )
    here = None
    with suppress(UnreadableError), journal.reading(layout.journal_path(data)) as current:
        here = _holdings(current, own)
    return RestorePreview(_holdings(backup, brought), here, replaced)


def _holdings(source: Journal, files: dict[str, int]) -> Holdings:
    nights = source.nights()
    return Holdings(
        nights=len(nights),
        games=sum(night.games for night in nights),
        people=len(source.people().roster),
        last_date=nights[-1].heading.opened if nights else None,
        night_open=bool(nights) and not nights[-1].heading.closed,
        dice=tuple(map(taught_dice.name_of, files)),
    )
