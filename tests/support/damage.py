"""Harming the files of a data folder, and seeing what a folder holds."""

import os
import sqlite3
import zipfile
from contextlib import closing

from dicetable.reports.archive import Archive
from dicetable.storage import health
from dicetable.structs import replace

PAGE = 4096


def files(data):
    return {
        str(path.relative_to(data)): path.read_bytes() for path in data.rglob("*") if path.is_file()
    }


def run_sql(path, statement, *values):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(statement, values).fetchall()


def overwrite(path, offset, garbage):
    with path.open("r+b") as file:
        file.seek(offset)
        file.write(garbage)


def flip(path, offset, bit=0):
    overwrite(path, offset, bytes([path.read_bytes()[offset] ^ 1 << bit]))


def flip_in(path, text):
    """Flips one bit in each place where `text` is stored."""
    content = path.read_bytes()
    assert text in content
    path.write_bytes(content.replace(text, text[:-1] + bytes([text[-1] ^ 1])))


def zero(path):
    path.write_bytes(bytes(path.stat().st_size))


def cut(path, share):
    os.truncate(path, int(path.stat().st_size * share))


def everything(keeper):
    """All that people can see of a box, but for its revision."""
    archive = Archive(keeper.data)
    tallies = [archive.tally(night.id) for night in archive.nights()]
    state = replace(keeper.state, revision=0, latest=keeper.state.night)
    return state, replace(keeper.view, revision=0), tallies, archive.all_time()


def teach(data, name, example):
    """Stores what storage takes for a taught set: any sound zip."""
    (data / "dice").mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(data / "dice" / f"{name}.zip", "w") as archive:
        archive.writestr(zipfile.ZipInfo("1/0.png"), example)


def called_sound(data):
    """Whether `dicetable doctor` finds no fault with what is stored."""
    return all(verdict.level != "fault" for verdict in health.examine(data))
