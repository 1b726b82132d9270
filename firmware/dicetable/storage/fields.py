"""Reading a stored JSON object so that nothing in it is silently ignored."""

import json
from collections.abc import Callable
from typing import Any, TypeVar

from dicetable.storage.errors import NewerDataError

T = TypeVar("T")
Json = dict[str, Any]

_COMPACT = json.JSONEncoder(separators=(",", ":"))


class Fields:
    """Hands out each field of an object once. Lists come out as tuples."""

    def __init__(self, stored: Json) -> None:
        self.unread = {**stored}

    def __getitem__(self, name: str) -> Any:
        value = self.unread.pop(name)
        return _tuples(value) if type(value) is list else value

    def get(self, name: str, default: Any = None) -> Any:
        return self[name] if name in self.unread else default


def read(stored: Json, build: Callable[[Fields], T]) -> T:
    """What `build` makes of an object. Refuses one with a field that `build` did not ask for."""
    fields = Fields(stored)
    built = build(fields)
    if fields.unread:
        raise NewerDataError(f"with the field {next(iter(fields.unread))!r}")
    return built


def parse(body: str, build: Callable[[Fields], T]) -> T:
    """As `read`, for text that has passed its checksum, so that any surprise is a later format."""
    try:
        return read(json.loads(body), build)
    except (ValueError, LookupError, TypeError) as error:
        raise NewerDataError("in a form that this one does not know") from error


def dump(value: object) -> str:
    return _COMPACT.encode(value)


def unless_empty(fields: Json) -> Json:
    return {name: value for name, value in fields.items() if value not in (None, ())}


def _tuples(items: list[Any]) -> tuple[Any, ...]:
    return tuple([_tuples(item) if type(item) is list else item for item in items])
