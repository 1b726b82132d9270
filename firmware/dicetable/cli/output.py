"""Printing to whatever the output turns out to be."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from dicetable.cli.common import Refused


@contextmanager
def printing() -> Iterator[None]:
    """A letter that the terminal lacks becomes "?", and a full disk is refused in words."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        yield
    except BrokenPipeError:
        raise  # Click ends quietly, as `| head` expects.
    except OSError as error:
        if error.filename:
            raise Refused(f"Cannot use {error.filename}: {error.strerror}.") from error
        with suppress(OSError):
            sys.stdout.close()  # Or Python would try the same bytes again as it exits.
        raise Refused(f"Cannot print: {error.strerror}. Send the output elsewhere.") from error
