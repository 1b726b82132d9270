"""This package's values are msgspec's structs. Here is what they need besides the library.

A struct reads like a dataclass, but is many times quicker to define, to make and to copy. The table
defines two hundred as it starts, and copies dozens for each throw.
"""

import dataclasses
from abc import ABCMeta
from typing import TYPE_CHECKING, Any, cast

from msgspec import Struct, StructMeta, structs, to_builtins

if TYPE_CHECKING:
    # Only for this function does mypy check each change against the fields.
    from dataclasses import replace as replace
else:

    def replace(value, /, **changes):
        """A changed copy of a struct or of another package's dataclass: 3.13's `copy.replace`."""
        library = structs if isinstance(value, Struct) else dataclasses
        return library.replace(value, **changes)


def to_json(value: Struct) -> dict[str, Any]:
    """Returns a struct's fields by name, and likewise for the structs within it."""
    return cast(dict[str, Any], to_builtins(value))


class Stored(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A struct that is written to users' cards, where nothing is silently ignored.

    Each field pins its stored name with `field(name=...)`, so that renaming it changes nothing on
    the card. A new field has a default and is left out while it is at that, so older data opens.
    """


class AbstractStructMeta(StructMeta, ABCMeta):
    """The metaclass of a struct that has abstract methods."""
