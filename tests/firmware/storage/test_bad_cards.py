"""A journal on a private file system that is really full or read-only."""

import json
import subprocess
import sys

import pytest

from support.damage import overwrite

UNSHARE = ["unshare", "--map-root-user", "--mount"]
SCRIPT = """
mount -t tmpfs -o size=1m card "$1" && cp -r "$2"/. "$1" && {spoil}
echo CCC | "$3" -m dicetable play --json --data "$1"
"""


def can_mount(folder):
    try:
        command = [*UNSHARE, "mount", "-t", "tmpfs", "card", folder]
        return not subprocess.run(command, capture_output=True, check=False).returncode
    except FileNotFoundError:
        return False


@pytest.mark.parametrize("damaged", [True, False], ids=["damaged", "sound"])
@pytest.mark.parametrize(
    ("spoil", "cause"),
    [('cat /dev/zero > "$1/films"', "full"), ('mount -o remount,ro "$1"', "read-only")],
    ids=["full", "read-only"],
)
def test_it_starts_shows_the_game_and_names_the_trouble(
    played, data, path, tmp_path, spoil, cause, damaged
):
    (card := tmp_path / "card").mkdir()
    if not can_mount(card):
        pytest.skip("needs Linux's user and mount namespaces")
    if damaged:
        overwrite(path, 0, b"noise")
    command = [*UNSHARE, "sh", "-c", SCRIPT.format(spoil=spoil), "sh", card, data, sys.executable]
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    shown, refused = map(json.loads, run.stdout.splitlines())
    assert (shown["revision"], shown["chips"]) == (played.revision, played.published()["chips"])
    said = "cannot be mended yet" if damaged else "Nothing can be saved"
    assert f"{said}: the disk is {cause}" in run.stderr
    assert f"the disk is {cause}" in refused["error"]
