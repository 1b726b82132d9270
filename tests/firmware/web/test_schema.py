"""The declared types are what really crosses the wire, on both sides."""

import json

from pydantic import TypeAdapter

from dicetable.web.schema.state import Refusal
from support.release_calls import CALLS, fields_of
from support.wire_types import FILE, json_routes, typescript


def test_the_pages_types_are_made_from_the_schema():
    assert FILE.read_text(encoding="utf-8") == typescript(), "run `make wire`"


def test_every_answer_has_its_declared_fields_and_no_other(new_box):
    declared = {(method, path): answer for method, path, _, answer in json_routes()}
    checked = set()
    for method, path, body in CALLS:
        answer = new_box.call(method, path, None if body is None else json.dumps(body))
        kind = declared.get((method, path.partition("?")[0])) if answer.status == 200 else Refusal
        if kind:
            typed = TypeAdapter(kind).validate_json(answer.body, strict=True)
            assert fields_of(typed) == fields_of(answer.json), path
            checked.add(path)
    assert len(checked) > 25
