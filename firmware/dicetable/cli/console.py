"""Standard input and output, whether they are a terminal, a pipe or a file."""

import io
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from dicetable.cli.common import Refused
from dicetable.decoding import decode

LONGEST_LINE = 4096
"""This many characters of a line are kept. No move is so long, so a cut line is always refused."""


def lines_typed(read: Callable[[], bytes]) -> Iterator[str]:
    """Yields each line as soon as it ends in LF, CRLF or CR. `read` gives b"" at the end."""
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


@contextmanager
def printing() -> Iterator[None]:
    """Prints "?" for a letter that the terminal lacks, and turns an OSError into a refusal."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        yield
    except BrokenPipeError:
        raise  # Click ends quietly, as `| head` expects.
    except OSError as error:
        cause = error.strerror or str(error) or type(error).__name__
        if error.filename:
            raise Refused(f"Cannot use {error.filename}: {cause}.") from error
        if _output_is_stuck():
            raise Refused(f"Cannot print: {cause}. Send the output elsewhere.") from error
        raise Refused(f"{cause.rstrip('.')}.") from error


def _output_is_stuck() -> bool:
    """Whether what was printed cannot be written out. If so, it is given up."""
    try:
        print(end="", flush=True)
    except OSError:
        with suppress(OSError):
            sys.stdout.close()  # Or Python would try the same bytes again as it exits.
        return True
    return False


def printable(name: str) -> str:
    """Return a name with anything that would steer the terminal spelt out."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in name)
