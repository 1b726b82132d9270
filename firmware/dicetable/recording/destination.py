"""Where a recording goes. This is imported before the first screen, so it loads nothing else."""

from pathlib import Path

from msgspec import Struct


class Destination(Struct, frozen=True):
    folder: Path
    most_bytes: int
    """Of all the parts in the folder together."""
