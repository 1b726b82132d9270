"""The names of everything that this package keeps in a data folder."""

from pathlib import Path

JOURNAL = "journal.sqlite3"
BESIDE_JOURNAL = ("-wal", "-shm", "-journal")
"""The endings of SQLite's own files, which belong to one journal and would ruin another."""
COMMIT_LOG = "commits.log"
LAST_SHOWN = "revision"
SUSPECT = "check-journal"
"""An empty file that asks the next start to check the journal whole, however large it is."""
BACKUPS = "backups"
DICE = "dice"
INCOMING = "incoming-"
"""This begins the name of a folder whose journal has been chosen to take over."""
DRAFT = ".draft"
"""This is in the name of anything unfinished, which the next start removes."""


def journal_path(data: Path) -> Path:
    """Returns the journal in force, also when its replacement was cut short."""
    return next(data.glob(f"{INCOMING}*/{JOURNAL}"), data / JOURNAL)


def size(path: Path) -> int:
    try:
        return path.stat().st_size
    except FileNotFoundError:
        return 0
