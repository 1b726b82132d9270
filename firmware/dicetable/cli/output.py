"""Printing to whatever the output turns out to be."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from dicetable.cli.common import Refused


@contextmanager
def printing() -> Iterator[None]:
    """A letter that the terminal lacks becomes "?", and an OSError is refused in words."""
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
