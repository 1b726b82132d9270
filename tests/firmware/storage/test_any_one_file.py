"""Each file of a data folder is lost, zeroed, cut short, bit-flipped and rolled back in turn."""

import os
import random
import shutil

import pytest

from dicetable.reports.archive import Archive
from dicetable.scoring.new_game import start_game
from dicetable.scoring.scorekeeper import Scorekeeper
from dicetable.storage import layout
from dicetable.web.keys import Keys
from support.damage import called_sound, cut, everything, files, flip, teach, zero
from support.nights import Clock, lcr, random_step, restore, types
from support.released import released_data

FLIPS = int(os.environ.get("DICETABLE_FLIPS", "2"))
"""In each file. Raise it for a longer search."""


def harms(earlier, rng):
    """`earlier` holds a file's contents at earlier moments."""
    yield "lost", os.unlink
    yield "zeroed", zero
    yield "cut short", lambda path: cut(path, rng.random())
    for _ in range(FLIPS):
        yield "flipped", lambda path: flip(path, rng.choice(in_use(path)), rng.randrange(8))
    for content in earlier:
        yield "rolled back", lambda path, content=content: path.write_bytes(content)


def in_use(path):
    """Most of a small database is zeros, where a flip does nothing."""
    return [offset for offset, byte in enumerate(path.read_bytes()) if byte] or [0]


def play(keeper, rng, steps):
    for _ in range(steps):
        random_step(keeper, rng)
    if keeper.state.night:
        types(keeper, "end")
    start_game(keeper, lcr(stake=10))
    types(keeper, "CCC", "CCC")
    keeper.flush()
    types(keeper, "again", "L . .")
    keeper.remember("muted", rng.random())
    keeper.flush()


@pytest.fixture(params=["stopped", "killed", "restored and killed"])
def history(request, tmp_path):
    """A folder after two evenings, all that it showed, and its files at earlier moments."""
    rng, data, earlier = random.Random(11), tmp_path / "box", []
    Keys(data)
    teach(data, "Red", rng.randbytes(300))
    with Scorekeeper(data, clock=Clock()) as keeper:
        play(keeper, rng, 25)
        earlier.append(files(data))
        Archive(data).back_up(tmp_path / "backup")
    with Scorekeeper(data, clock=Clock()) as keeper:
        types(keeper, "...")
        if "restored" in request.param:
            restore(keeper, tmp_path / "backup")
        play(keeper, rng, 5)
        earlier.append(files(data))
        play(keeper, rng, 10)
        shown = keeper.view.revision, everything(keeper)
        killed = shutil.copytree(data, tmp_path / "killed")
    return killed if "killed" in request.param else data, shown, earlier


def harmed_copies(data, earlier, folder):
    rng = random.Random(12)
    for name, content in files(data).items():
        versions = {then[name] for then in earlier if name in then} - {content}
        for how, harm in harms(sorted(versions), rng) if content else ():
            shutil.rmtree(folder, ignore_errors=True)
            harm(shutil.copytree(data, folder) / name)
            yield f"{name} {how}"


def test_everything_comes_back(history, tmp_path, no_backups):
    (data, shown, earlier), copy, cases = history, tmp_path / "harmed", []
    for case in harmed_copies(data, earlier, copy):
        seemed_sound = called_sound(copy)
        with Scorekeeper(copy, clock=Clock()) as keeper:
            assert (keeper.view.revision, everything(keeper)) == shown, case
            assert seemed_sound == (keeper.notice is None), case
            if keeper.notice:
                assert keeper.notice.endswith(("Nothing is missing.", "from a backup.")), case
                assert files(copy / layout.DICE) == files(data / layout.DICE), case
            types(keeper, "...")
        assert called_sound(copy), case
        cases.append(case)
    assert {"journal.sqlite3 rolled back", "commits.log lost", "dice/Red.zip zeroed"} <= set(cases)


def test_the_first_releases_folder_comes_back_or_says_what_may_be_missing(tmp_path, no_backups):
    data, copy = released_data(tmp_path), tmp_path / "harmed"
    for unread in ("dice", "pictures", "misreads"):
        shutil.rmtree(data / unread)
    with Scorekeeper(data, clock=Clock()) as keeper:
        _, *shown = everything(keeper)
    for case in harmed_copies(data, [], copy):
        with Scorekeeper(copy, clock=Clock()) as keeper:
            assert list(everything(keeper)[1:]) == shown, (case, keeper.notice)
