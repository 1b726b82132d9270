"""Lines as they come from a keyboard, a pipe or a file."""

import re
from collections.abc import Callable, Iterator

from dicetable.decoding import decode

LONGEST_LINE = 4096
"""Characters kept of a line. That is too long for a move, so a line cut short is always refused."""


def lines_typed(read: Callable[[], bytes]) -> Iterator[str]:
    """Each line as soon as it ends, be that in LF, CRLF or CR. `read` gives b"" at the end."""
    line, after_cr = "", False
    for text in decode(iter(read, b"")):
        text = text.replace("\ufeff", "")  # Files that were joined each bring their own BOM.
        *ended, rest = re.split(r"\r\n|\r|\n", text.removeprefix("\n") if after_cr else text)
        after_cr = text.endswith("\r")
        for end in ended:
            yield (line + end)[:LONGEST_LINE]
            line = ""
        line = (line + rest)[:LONGEST_LINE]
    if line:
        yield line
