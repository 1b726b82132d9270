"""Where a recording goes. This is imported before the first screen, so it loads nothing else."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Destination:
    folder: Path
    most_bytes: int
    """Of all the parts in the folder together."""
