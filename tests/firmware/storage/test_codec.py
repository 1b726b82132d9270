"""The stored form does not follow Python's names, and what is not understood is refused."""

import ast
import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from msgspec import StructMeta

import dicetable
from dicetable.games import values
from dicetable.model import events, people, state
from dicetable.storage import codec, records
from dicetable.storage.errors import NewerDataError
from support.released import RELEASE, SECOND_RELEASE

READ_AND_WRITE_AGAIN = """
import json, sys
from dicetable.model.events import Undone
from dicetable.storage import codec, records
from dicetable.storage.records import NightRecord, StoredRecord
assert not hasattr(Undone(1), "steps")
rows, bodies, commit = json.load(sys.stdin)
found = records.Contents().plus(StoredRecord.of(key, 1, body) for key, body in bodies.items())
print(json.dumps([
    [codec.encode(codec.decode(*row)) for row in rows],
    {
        "box": codec.dump(codec.parse(bodies["box"], records.Head)),
        "night/1": NightRecord.decoded(found.records["night/1"]).encoded(),
        **records.people_bodies(found.people_renamed()),
    },
    codec.dump(codec.parse(commit, records.Commit)),
]))
"""
RECORDS = {
    "box": '{"format":2,"lineage":"0a1b","revision":9,"seconds":7.5,"paused":true,"nights":1,'
    '"digest":5}',
    "night/1": '{"heading":{"currency":"GBP","opened":"2025-03-01","closed":true,"banker":2,'
    '"opening":["boot",61.5,1740830400.0]},"first":2,"last":9,"rows":6,"void":[5],"games":1,'
    '"totals":[[1,1,0,-75,-3],[2,1,1,75,3]]}',
    "person/1": '{"name":"Seat 1","forgotten":true,"merged_into":2,"retired":true}',
    "person/2": '{"name":"Zo\\u00eb","forgotten":false}',
}
COMMIT = '{"lineage":"0a1b","serial":12,"records":{"setting/game":"7"},"row":[9,"abandon","{}"]}'
"""As format 2 stores them. These texts never change."""


@pytest.fixture(scope="module")
def rows():
    found = []
    for release in (RELEASE, SECOND_RELEASE):
        uri = f"{(release / 'backup.sqlite3').as_uri()}?immutable=1"
        with closing(sqlite3.connect(uri, uri=True)) as db:
            found += map(list, db.execute("SELECT kind, body FROM rows"))
    return found


def with_every_field_renamed(folder):
    """A copy of the code after the rename that an editor would do: names change, strings stay."""
    modules = (values, events, people, state, records, codec)
    classes = [one for module in modules for one in vars(module).values()]
    stored = [one for one in classes if isinstance(one, StructMeta)]
    names = {name for one in stored for name in one.__struct_fields__} - {"name", "records"}
    package = Path(dicetable.__file__).parent
    for part in ("*.py", "games/**/*.py", "model/*.py", "storage/*.py"):
        for path in package.glob(part):
            tree = ast.parse(path.read_text(encoding="utf-8"))
            for node in ast.walk(tree):
                for slot in ("id", "attr", "arg", "name"):
                    if getattr(node, slot, None) in names:
                        setattr(node, slot, f"{getattr(node, slot)}_renamed")
            copy = folder / path.relative_to(package.parent)
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_text(ast.unparse(tree), encoding="utf-8")
    (folder / "dicetable/games/__init__.py").write_text("")  # The rules play no part.
    return os.environ | {"PYTHONPATH": str(folder)}


def test_renaming_every_python_field_neither_changes_nor_loses_what_is_stored(rows, tmp_path):
    again = subprocess.check_output(
        [sys.executable, "-c", READ_AND_WRITE_AGAIN],
        input=json.dumps([rows, RECORDS, COMMIT]).encode(),
        env=with_every_field_renamed(tmp_path),
    )
    assert {kind for kind, _ in rows} == {"start", "move", "correct", "cash-out", "abandon", "undo"}
    assert json.loads(again) == [rows, RECORDS, COMMIT]


@pytest.mark.parametrize(
    ("kind", "body"),
    [
        ("side-bet", "{}"),
        ("undo", '{"steps":1,"why":"spilt drink"}'),
        ("undo", "{}"),
        ("undo", '{"steps":"all"}'),
        ("abandon", "[]"),
        ("correct", '{"moves":[{"id":3,"verb":"throw","seconds":0,"spin":2}]}'),
    ],
)
def test_an_unknown_kind_field_or_shape_is_newer_data(kind, body):
    with pytest.raises(NewerDataError, match="untouched"):
        codec.decode(kind, body)


def test_dice_whose_file_has_a_name_that_is_not_unicode_are_read_and_written_as_before(rows):
    stored = json.loads(next(body for kind, body in rows if kind == "start"))
    body = json.dumps(stored | {"dice": os.fsdecode(b"caf\xe9")}, separators=(",", ":"))
    assert codec.encode(codec.decode("start", body)) == ("start", body)
