"""Where a recording goes. This is imported before the first screen, so it loads nothing else."""

from pathlib import Path

from msgspec import Struct


class Destination(Struct, frozen=True):
    folder: Path
    most_bytes: int
    """The most that all the parts in the folder may take together."""
