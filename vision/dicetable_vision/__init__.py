"""Frames in, dice out. Knows no game.

>>> from pathlib import Path
>>> from dicetable_vision import Reader, open_picture
>>> reading = Reader("pips").read(open_picture(Path("throw.jpg")).bgr())  # doctest: +SKIP
"""

from importlib import import_module
from typing import TYPE_CHECKING

from dicetable_vision.reading import Die, Reading, VisionError

if TYPE_CHECKING:
    from dicetable_vision.media.pictures import open_picture
    from dicetable_vision.reader import Reader

__all__ = ["Die", "Reader", "Reading", "VisionError", "open_picture"]

_LAZY = {"Reader": "reader", "open_picture": "media.pictures"}
"""Loaded on first use, so that a process which only passes readings around needs no OpenCV."""


def __getattr__(name: str) -> object:
    if name not in _LAZY:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_LAZY[name]}"), name)
