"""Returns freed memory to the system."""

import ctypes
from contextlib import suppress


def give_back_memory() -> None:
    """Returns to the system the 15 to 30 MB that glibc would keep after a picture is read."""
    with suppress(AttributeError):
        ctypes.CDLL(None).malloc_trim(0)
