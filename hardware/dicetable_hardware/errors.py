"""The root of this package's errors."""


class HardwareError(Exception):
    """A part is missing, busy or broken. The message names the part and the remedy."""
