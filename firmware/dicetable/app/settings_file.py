"""Reads a TOML file as editors really save it, and words what is wrong with it."""

import json
import re
import tomllib
from collections.abc import Callable, Collection
from difflib import get_close_matches
from pathlib import Path
from typing import Any, TypeVar

from msgspec import Struct, convert
from msgspec.structs import fields

from dicetable.decoding import decode
from dicetable.errors import DicetableError

S = TypeVar("S", bound=Struct)

# Many times the fully commented file. Anything larger is some other file.
MAX_BYTES = 100_000

# What word processors and web pages put in place of quotes and spaces.
TYPOGRAPHY = str.maketrans("\u201c\u201d\u201e\u2018\u2019\u00a0", '"""\'\' ', "\ufeff\u200b\x1a")


class SettingsError(DicetableError):
    """The settings cannot be used. Names the file, the key or value, and what is allowed."""

    def __init__(self, *problems: str) -> None:
        super().__init__("\n".join(problems))
        self.problems = problems


class Allowed(Struct, frozen=True):
    """The last annotation of each setting, which says what people may write for it."""

    words: str
    """The allowed values in words, as an error quotes them."""
    read: Callable[[object], object] = lambda value: value
    """Turns a value as people type it into one of the setting's type, which is then checked."""


def read_sections(path: Path, kind: type[S]) -> S:
    """Reads a struct of sections. A refusal has a sentence for each wrong section, key or value."""
    sections = {one.name: one.type for one in fields(kind)}
    types = {name: {key.name: key.type for key in fields(one)} for name, one in sections.items()}
    values: dict[str, dict[str, object]] = {name: {} for name in sections}
    problems = []
    for name, table in read_toml(path).items():
        if name not in sections or not isinstance(table, dict):
            problems.append(_wrong_section(name, types))
            continue
        for key, value in table.items():
            try:
                wanted = types[name][key]
                values[name][key] = convert(_allowed(wanted).read(value), wanted)
            except (KeyError, ValueError):
                problems.append(_wrong_key(name, key, value, types))
    if not problems:
        try:
            return kind(**{name: one(**values[name]) for name, one in sections.items()})
        except ValueError as error:
            problems.append(str(error))
    raise SettingsError(*(f"{path}: {problem}" for problem in problems))


def read_toml(path: Path) -> dict[str, Any]:
    """Gives the file's tables, with their keys in lower case."""
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise SettingsError(
            f"{path} cannot be read: {error.strerror}. Check the name after --config."
        ) from error
    if len(raw) > MAX_BYTES:
        raise SettingsError(f"{path} is over {MAX_BYTES // 1000} kB, too large to be settings.")
    text = re.sub(r"\r+\n?", "\n", "".join(decode([raw])))
    try:
        return _lower_keys(_parse(text), path)
    except (ValueError, RecursionError) as error:
        raise SettingsError(
            f"{path}: {error}{_quote_line(text, str(error))}. "
            'Write each setting once, as in: driver = "sh1106"'
        ) from error


def _parse(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        # Only now, since a good file may have such characters in a path.
        return tomllib.loads(text.translate(TYPOGRAPHY))


def _lower_keys(table: dict[str, Any], path: Path) -> dict[str, Any]:
    lowered: dict[str, Any] = {}
    for written, value in table.items():
        key = written.lower().replace("-", "_")
        if key in lowered:
            raise SettingsError(f"{path}: {written!r} is given twice. Keep one.")
        lowered[key] = _lower_keys(value, path) if isinstance(value, dict) else value
    return lowered


def _quote_line(text: str, complaint: str) -> str:
    place = re.search(r"at line (\d+)", complaint)
    line = text.split("\n")[int(place[1]) - 1 if place else -1].strip()
    return f": {line[:60]!r}" if line else ""


def _allowed(setting: Any) -> Allowed:
    allowed: Allowed = setting.__metadata__[-1]
    return allowed


def _wrong_section(name: str, sections: dict[str, Any]) -> str:
    if name in sections:
        return f"{name} is a section. Write [{name}] once, on a line of its own."
    if home := _home_of(name, sections):
        return f"{name} belongs under {home}."
    return f"there is no section {name!r}. {_offer(name, sections)}"


def _wrong_key(name: str, key: str, value: object, sections: dict[str, Any]) -> str:
    keys = sections[name]
    if key in keys:
        shown = json.dumps(value, default=str)[:60]
        return f"[{name}] {key} cannot be {shown}. Allowed: {_allowed(keys[key]).words}."
    if home := _home_of(key, sections):
        return f"{key} belongs under {home}, not [{name}]."
    return f"[{name}] has no setting {key!r}. {_offer(key, keys)}"


def _home_of(key: str, sections: dict[str, Any]) -> str:
    return " or ".join(f"[{name}]" for name, part in sections.items() if key in part)


def _offer(wrong: str, allowed: Collection[str]) -> str:
    guess = "".join(f"Did you mean {near}? " for near in get_close_matches(wrong, allowed, n=1))
    return f"{guess}Allowed: {', '.join(allowed)}."
