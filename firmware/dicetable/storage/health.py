"""Checks whether a journal is as far on as its copies say, and has a second copy."""

from collections.abc import Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from msgspec import Struct

from dicetable.model.state import LOSS
from dicetable.storage import backups, commit_log, journal, layout, recovery, taught_dice
from dicetable.storage.backups import Backup
from dicetable.storage.commit_log import LastShown
from dicetable.storage.errors import DamagedError, NewerDataError, UnreadableError
from dicetable.storage.records import Commit, Contents

_REMEDY = "Restart the table, which mends that from its copies."
_HOW_TO_ACKNOWLEDGE = "Acknowledge this at the table, or type `noted` in `dicetable play`."
_WRITE_VERSION = 18
"""The header byte which, above 2, makes SQLite refuse every write to a file that reads well."""


class Witnesses(Struct, frozen=True):
    """What the other files say that the journal once held. Ask them before reading it."""

    shown: LastShown
    commits: list[Commit]
    backup: Backup

    @classmethod
    def of(cls, data: Path) -> "Witnesses":
        return cls(
            commit_log.last_shown(data),
            commit_log.read(data),
            next(backups.readable(data), Backup()),
        )

    def are_ahead_of(self, contents: Contents) -> bool:
        serial = max(
            [self.backup.serial, self.shown.serial, *(commit.serial for commit in self.commits)]
        )
        return serial > contents.serial or self.shown.revision > contents.head.revision

    def backup_of(self, contents: Contents) -> Backup:
        """Returns the newest backup if it is this journal's own, or else an empty one."""
        return self.backup if self.backup.lineage == contents.head.lineage else Backup()

    def hold_all_of(self, contents: Contents) -> bool:
        """Whether the journal could be rebuilt from the newest backup and the commit log."""
        start = self.backup_of(contents).serial
        return commit_log.reach(self.commits, contents.head.lineage, start) >= contents.serial


def is_write_protected(path: Path) -> bool:
    """Whether a flipped bit has marked the file as one that SQLite may only read.

    Call it while this process has no connection: closing the file would drop SQLite's locks.
    """
    try:
        with path.open("rb") as file:
            return file.read(_WRITE_VERSION + 1)[_WRITE_VERSION:] > b"\2"
    except OSError:
        return False


class Verdict(NamedTuple):
    level: Literal["ok", "note", "fault"]
    text: str
    public: str | None = None
    """The same text without any name, where `text` has one."""


def examine(data: Path) -> Iterator[Verdict]:
    """Reads the journal and its newest backup whole, and says what is damaged or lost."""
    witnesses = Witnesses.of(data)
    damage, contents = _damage(data, witnesses)
    if damage:
        loss = recovery.try_rebuilding(data, witnesses.shown).state.loss
        yield Verdict("fault", " ".join(filter(None, (damage, _REMEDY, loss))))
    elif loss := contents.settings().get(LOSS):
        yield Verdict("fault", f"{loss} {_HOW_TO_ACKNOWLEDGE}")
    elif contents.serial:
        yield Verdict("ok", "The journal is sound.")
    lost = "taught dice are lost or damaged"
    backed_up = witnesses.backup_of(contents).dice
    for file in sorted({*taught_dice.second_copies(data), *taught_dice.lost(data, backed_up)}):
        name = taught_dice.name_of(file)
        yield Verdict("fault", f"{name}: these {lost}. {_REMEDY}", f"Some {lost}.")
    if contents.serial and not damage:
        yield from _examine_copies(data, witnesses, contents)


def _damage(data: Path, witnesses: Witnesses) -> tuple[str | None, Contents]:
    """Returns what is wrong with the journal, if anything, and what could be read of it."""
    protected = is_write_protected(layout.journal_path(data))
    try:
        with journal.reading_live(data) as live:
            live.check(decode=True)
            contents = live.contents
    except DamagedError as error:
        return (
            f"The journal is damaged ({error.__cause__ or 'it is behind its copies'}).",
            Contents(),
        )
    if witnesses.are_ahead_of(contents):
        return "The journal is damaged (it is behind its copies).", contents
    return "The journal's header is damaged." if protected else None, contents


def _examine_copies(data: Path, witnesses: Witnesses, contents: Contents) -> Iterator[Verdict]:
    newest = backups.numbered(data, backups.AUTO)[:1]
    if newest and not _is_sound(*newest):
        yield Verdict("note", "The newest backup is damaged. Ending a night makes another.")
    elif not witnesses.hold_all_of(contents):
        yield Verdict("note", "Its latest changes have no second copy. A restart makes one.")
    if set_aside := backups.numbered(data, backups.DAMAGED):
        yield Verdict("note", f"It was mended once ({set_aside[0].name}). Suspect the card.")


def _is_sound(backup: Path) -> bool:
    try:
        with journal.reading(backup) as found:
            found.check()
            return bool(found.contents.serial)
    except (UnreadableError, NewerDataError):
        return False
