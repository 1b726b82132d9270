"""Writes the pages' wire.d.ts from the routes' declared types: `python -m support.wire_types`."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from types import NoneType, UnionType
from typing import Literal, Union, get_args, get_origin, get_type_hints

from aiohttp import web
from pydantic import BaseModel
from typing_extensions import is_typeddict

from dicetable.web.handlers import declared_types
from dicetable.web.routes import ROUTES, VIRTUAL_ROUTES
from dicetable.web.schema.state import Refusal

FILE = Path(__file__).parents[2] / "firmware/dicetable/web/static/js/wire.d.ts"
PLAIN = {str: "string", int: "number", float: "number", bool: "boolean", NoneType: "null"}


def json_routes():
    """The method, path, body type and answer type of each route that answers with JSON."""
    for method, path, route in (*ROUTES, *VIRTUAL_ROUTES):
        body, answer = declared_types(route)
        if not (isinstance(answer, type) and issubclass(answer, web.StreamResponse)):
            yield method, path, body, answer


class Declarations:
    def __init__(self):
        self.types = {}
        self.interfaces = []

    def name(self, kind):
        origin, parts = get_origin(kind), get_args(kind)
        if origin in (Union, UnionType):
            return " | ".join(dict.fromkeys(map(self.name, parts)))
        if origin is Literal:
            return " | ".join(map(json.dumps, parts))
        if origin in (Sequence, list):
            item = self.name(parts[0])
            return f"({item})[]" if "|" in item else f"{item}[]"
        if origin in (Mapping, dict):
            return f"Record<string, {self.name(parts[1])}>"
        return PLAIN.get(kind) or self.declare(kind)

    def declare(self, kind):
        if kind.__name__ not in self.types:
            self.types[kind.__name__] = kind
            lines = [
                f"  {field}{'?' * optional}: {self.name(hint)};\n"
                for field, hint, optional in fields(kind)
            ]
            self.interfaces.append(f"export interface {kind.__name__} {{\n{''.join(lines)}}}\n")
        assert self.types[kind.__name__] is kind, f"two wire types are called {kind.__name__}"
        return kind.__name__


def fields(kind):
    if is_typeddict(kind):
        hints = get_type_hints(kind)
        return [(name, hint, name in kind.__optional_keys__) for name, hint in hints.items()]
    assert issubclass(kind, BaseModel)
    hints = get_type_hints(kind)
    return [(name, hints[name], not each.is_required()) for name, each in kind.model_fields.items()]


def typescript():
    known, gets, posts = Declarations(), [], []
    known.name(Refusal)
    for method, path, body, answer in json_routes():
        if method == "GET":
            gets.append(f'  "{path}": {known.name(answer)};\n')
        else:
            sent = known.name(body) if body else "Blob"
            posts.append(f'  "{path}": {{ body: {sent}; answer: {known.name(answer)} }};\n')
    return "\n".join(
        [
            "// Made from dicetable.web.schema by `make wire`, which also describes each field.\n",
            *known.interfaces,
            f"export interface GetRoutes {{\n{''.join(gets)}}}\n",
            f"export interface PostRoutes {{\n{''.join(posts)}}}\n",
        ]
    )


if __name__ == "__main__":
    FILE.write_text(typescript(), encoding="utf-8")
