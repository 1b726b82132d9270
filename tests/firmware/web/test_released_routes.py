"""Every route and JSON field of the first release still works."""

import json

from support.release_calls import CALLS, fields_of
from support.released import INTERFACES

REMOVED = {"/api/all-time": {".players[].money", ".players[].money: str"}}
"""CHANGELOG.md has the upgrade step for each of these."""


def test_every_route_answers_as_it_did_with_every_field_that_it_had(new_box):
    for (method, path, body), then in zip(CALLS, INTERFACES["routes"], strict=True):
        answer = new_box.call(method, path, None if body is None else json.dumps(body))
        assert (answer.status, answer.headers.get_content_type()) == (then["status"], then["type"])
        if then["fields"]:
            lost = set(then["fields"].split(" | ")) - fields_of(answer.json)
            assert lost <= REMOVED.get(path, set()), then["call"]
