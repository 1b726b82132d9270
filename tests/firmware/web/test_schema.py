"""The pages are checked against the types that really cross the wire."""

from support.wire_types import FILE, typescript


def test_the_pages_types_are_made_from_the_routes():
    assert FILE.read_text(encoding="utf-8") == typescript(), "run `make wire`"
