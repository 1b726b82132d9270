import resource
from contextlib import contextmanager


@contextmanager
def no_room():
    """The kernel refuses every write to a file, as it does when the card is full."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
