"""Returns freed memory to the system."""

import ctypes
from contextlib import suppress


def give_back_memory() -> None:
    """glibc would keep the 15 to 30 MB that reading a picture has used and freed."""
    with suppress(AttributeError):
        ctypes.CDLL(None).malloc_trim(0)
