"""Turns the bytes that people's editors and terminals write into text."""

import codecs
from collections.abc import Iterable, Iterator
from itertools import chain
from json import detect_encoding

_AS_WINDOWS = "dicetable.cp1252"


def _as_windows(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error(_AS_WINDOWS, _as_windows)


def decode(chunks: Iterable[bytes]) -> Iterator[str]:
    """The text of each chunk as it comes: UTF-8, UTF-16 or Windows' cp1252, with or without a BOM.

    Statistical detectors do not suit: they misread lines as short as a move, or hold 37 MB.
    """
    chunks = iter(chunks)
    first = next(chunks, b"")
    # Zero bytes give away UTF-16 that has no BOM, but one alone is a slip such as Ctrl-Space.
    sample = first if first.count(0) > 1 else first.replace(b"\0", b" ")
    return codecs.iterdecode(chain([first], chunks), detect_encoding(sample), _AS_WINDOWS)
