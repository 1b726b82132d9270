import json
import subprocess
import sys

import pytest

from dicetable.errors import DicetableError
from dicetable.web.keys import FILE, Keys, Role


def test_keys_survive_a_restart_and_nobody_else_can_read_them(tmp_path):
    first, second = Keys(tmp_path), Keys(tmp_path)
    assert (first.host, first.watch) == (second.host, second.watch)
    assert first.host != first.watch
    assert (tmp_path / FILE).stat().st_mode & 0o777 == 0o600


def test_the_longest_link_fits_the_displays_qr_code(tmp_path):
    assert len(f"http://192.168.100.100:65535/?k={Keys(tmp_path).host}") <= 53


def test_replaced_keys_stay_replaced(tmp_path):
    keys = Keys(tmp_path)
    old = (keys.host, keys.watch)
    keys.replace()
    restarted = Keys(tmp_path)
    assert [restarted.role(key) for key in old] == [None, None]
    assert (restarted.role(keys.host), restarted.role(keys.watch)) == (Role.HOST, Role.WATCH)


@pytest.mark.parametrize(
    "damage", ["", "{", "[]", '{"format": 1}', '{"format": 1, "host": "", "watch": 7}']
)
def test_a_damaged_file_gives_new_keys(tmp_path, damage):
    (tmp_path / FILE).write_text(damage)
    keys = Keys(tmp_path)
    assert keys.role("") is None
    assert Keys(tmp_path).host == keys.host


def test_a_newer_file_is_left_untouched(tmp_path):
    newer = json.dumps({"format": 2, "host": "a", "watch": "b"})
    (tmp_path / FILE).write_text(newer)
    keys = Keys(tmp_path)
    keys.replace()
    assert (tmp_path / FILE).read_text() == newer
    assert not keys.saved


def test_keys_work_where_nothing_can_be_stored(tmp_path):
    (tmp_path / "file").touch()
    keys = Keys(tmp_path / "file" / "data")
    keys.replace()
    assert (keys.role(keys.host), keys.saved) == (Role.HOST, False)


def test_a_fixed_key_is_never_stored(tmp_path):
    assert Keys(tmp_path, fixed="party-7").role("party-7") is Role.HOST
    assert "party-7" not in (tmp_path / FILE).read_text()
    assert Keys(tmp_path).role("party-7") is None


def test_with_a_fixed_key_the_watch_key_survives_a_restart(tmp_path):
    assert Keys(tmp_path, fixed="party-7").watch == Keys(tmp_path, fixed="party-7").watch


@pytest.mark.parametrize("key", ["", "two words", "a&b", "zoë"])
def test_a_key_that_a_link_would_mangle_is_refused(tmp_path, key):
    with pytest.raises(DicetableError, match="letters, digits"):
        Keys(tmp_path, fixed=key)


def test_the_panel_can_have_its_keys_without_the_server():
    check = "import sys, dicetable.web.keys; sys.exit('aiohttp' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0
