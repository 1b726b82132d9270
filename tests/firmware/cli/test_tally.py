import json
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from click.testing import CliRunner

from dicetable.cli import main
from dicetable.scoring.correction import note_misread
from dicetable.scoring.new_game import start_game
from dicetable.scoring.scorekeeper import Scorekeeper
from support.nights import lcr, types


def tally(data, *arguments):
    arguments = ["tally", "--data", *map(str, (data, *arguments))]
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


@pytest.fixture
def running(tmp_path):
    """A table that is switched on, in its second night."""
    with Scorekeeper(tmp_path / "data") as keeper:
        start_game(keeper, lcr("Ann Zoë 花子", stake=25, currency="GBP"))
        types(keeper, "CCC", "CCC", "end", "again", "L . .")
        yield tmp_path / "data"


def test_the_tally_lines_up_whatever_the_names(running):
    assert tally(running, "--night", 1).stdout.splitlines()[2:9] == [
        "Player  Games  Wins  Buy-ins  Rebuys  Chips     Net",
        "花子        1     1        1       0     +6  +£1.50",
        "Ann         1     0        1       0     -3  -£0.75",
        "Zoë         1     0        1       0     -3  -£0.75",
        "",
        "Ann pays 花子 £0.75",
        "Zoë pays 花子 £0.75",
    ]


def test_it_shows_the_open_night_unless_asked_for_another(running):
    assert json.loads(tally(running, "--json").stdout)["payments"] == []
    earlier = json.loads(tally(running, "--json", "--night", 1, "--banker", "ann").stdout)
    assert earlier["payments"] == [
        {"from": "Zoë", "to": "Ann", "amount": 75},
        {"from": "Ann", "to": "花子", "amount": 150},
    ]


@pytest.mark.parametrize(
    ("options", "shown"),
    [
        ("--night 1 --csv", "花子,1,1,1,0,0.75,1.50,6,GBP,,20"),
        ("--night 1 --html", "花子 takes the night"),
        ("--night 1 --chat", "Zoë pays 花子 £0.75"),
        ("--all-time", "All time: 2 nights, 1 game"),
        ("--all-time --csv", "花子,1,1,1,6,1.50\r\n"),
        ("--all-time --json", '"net": {"GBP": 150}'),
        ("--nights", "0 games so far"),
        ("--nights --json", '"open": true'),
    ],
)
def test_each_form_works_on_a_full_box_and_an_empty_one(running, tmp_path, options, shown):
    assert shown.encode() in tally(running, *options.split()).stdout_bytes
    assert tally(tmp_path / "new", *options.removeprefix("--night 1").split()).exit_code == 0


@pytest.mark.parametrize(
    ("options", "status", "cause"),
    [
        ("--json --csv", 2, "do not go together"),
        ("--all-time --html", 2, "do not go together"),
        ("--all-time --night 1", 2, "do not go together"),
        ("--night 0", 1, "1 to 2"),
        ("--night 99999999999999999999", 1, "1 to 2"),
        ("--banker Eve", 1, "Nobody is called"),
    ],
)
def test_a_wrong_call_names_its_cause(running, options, status, cause):
    result = tally(running, *options.split())
    assert (result.exit_code, result.stdout, cause in result.stderr) == (status, "", True)


def test_a_backup_moves_the_nights_to_another_box(running, tmp_path):
    backup = tmp_path / "nights.sqlite3"
    assert tally(running, "--backup", backup).exit_code == 0
    assert "File exists" in tally(running, "--backup", backup).stderr
    assert "already keeping score" in tally(running, "--restore", backup).stderr
    assert (
        "It replaces this box's 2 nights" in tally(running, "--restore", backup, "--preview").stdout
    )
    assert tally(tmp_path / "other", "--restore", backup).stdout == "Restored 2 nights.\n"
    assert tally(tmp_path / "other", "--json").stdout == tally(running, "--json").stdout


def test_misreads_are_saved_as_a_zip(tmp_path):
    with Scorekeeper(tmp_path) as keeper:
        note_misread(keeper, b"jpeg", ("2",), ("3",))
    tally(tmp_path, "--misreads", tmp_path / "report.zip")
    assert zipfile.ZipFile(tmp_path / "report.zip").read("misreads/1.jpg") == b"jpeg"


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_behind_the_output_is_refused_in_words(running):
    program = [sys.executable, "-c", "from dicetable.cli import main; main()"]
    with Path("/dev/full").open("wb") as full:
        result = subprocess.run(
            [*program, "tally", "--csv", "--data", running],
            stdout=full,
            stderr=subprocess.PIPE,
            text=True,
            check=False,
        )
    said = "Error: Cannot print: No space left on device. Send the output elsewhere.\n"
    assert (result.returncode, result.stderr) == (1, said)


def test_the_night_is_saved_as_a_picture(tmp_path):
    tally(tmp_path, "--png", tmp_path / "night.png")
    assert (tmp_path / "night.png").read_bytes().startswith(b"\x89PNG")
