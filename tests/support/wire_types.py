"""Writes the pages' wire.d.ts from the routes' declared types: `python -m support.wire_types`."""

import json
from collections.abc import Mapping, Sequence
from datetime import date
from enum import Enum
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Literal, Union, get_args, get_origin, get_type_hints

from aiohttp import web
from msgspec import UNSET, UnsetType
from msgspec.structs import fields

from dicetable.referee.port import Reply
from dicetable.web.routes import ROUTES
from dicetable.web.wire import Body, Refusal

FILE = Path(__file__).parents[2] / "firmware/dicetable/web/static/js/wire.d.ts"
PLAIN = {
    str: "string",
    bytes: "string",
    date: "string",
    int: "number",
    float: "number",
    bool: "boolean",
}
HEAD = """// Made by `make wire` from the structs in dicetable.web, which also describe each field.

export interface State {
  revision: number;
  error: string | null;
  screen: string[];
}
"""


def json_routes():
    """Gives each route that answers with JSON, and the type of its answer."""
    for route in ROUTES:
        answer = get_type_hints(route.handler)["return"]
        if not (isinstance(answer, type) and issubclass(answer, web.StreamResponse)):
            yield route, answer


class Declarations:
    def __init__(self):
        self.types = {}
        self.interfaces = {}

    def name(self, kind):
        origin, parts = get_origin(kind), get_args(kind)
        if kind is NoneType:
            return "null"
        if origin is Annotated:
            return self.name(parts[0])
        if origin is Reply:
            return "State" if parts[0] is NoneType else f"State & {self.name(parts[0])}"
        if origin in (Union, UnionType):
            return self.either(part for part in parts if part is not UnsetType)
        if origin is Literal or (isinstance(kind, type) and issubclass(kind, Enum)):
            return " | ".join(map(json.dumps, parts or [one.value for one in kind]))
        if origin in (Sequence, list, tuple, frozenset):
            item = self.either(part for part in parts if part is not ...)
            return f"({item})[]" if "|" in item else f"{item}[]"
        if origin in (Mapping, dict):
            return f"Record<string, {self.name(parts[1])}>"
        return PLAIN.get(kind) or self.declare(kind)

    def either(self, kinds):
        return " | ".join(dict.fromkeys(map(self.name, kinds)))

    def declare(self, kind):
        name = kind.__name__.removesuffix("Json")
        if name not in self.types:
            self.types[name] = kind
            lines = []
            for one in fields(kind):
                optional = not one.required if issubclass(kind, Body) else one.default is UNSET
                lines.append(f"  {one.encode_name}{'?' * optional}: {self.name(one.type)};\n")
            self.interfaces[name] = f"export interface {name} {{\n{''.join(lines)}}}\n"
        assert self.types[name] is kind, f"two wire types are called {name}"
        return name


def typescript():
    known, gets, posts = Declarations(), [], []
    known.name(Refusal)
    for route, answer in json_routes():
        if route.method == "GET":
            gets.append(f'  "{route.path}": {known.name(answer)};\n')
        else:
            sent = known.name(route.body) if route.body else "Blob"
            posts.append(f'  "{route.path}": {{ body: {sent}; answer: {known.name(answer)} }};\n')
    return "\n".join(
        [
            HEAD,
            *(text for _, text in sorted(known.interfaces.items())),
            f"export interface GetRoutes {{\n{''.join(sorted(gets))}}}\n",
            f"export interface PostRoutes {{\n{''.join(sorted(posts))}}}\n",
        ]
    )


if __name__ == "__main__":
    FILE.write_text(typescript(), encoding="utf-8")
