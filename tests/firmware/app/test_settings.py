import re
import tomllib
from pathlib import Path

import pytest

from dicetable.app import settings as module
from dicetable.app.settings import Settings, load_settings
from dicetable.errors import DicetableError
from dicetable.structs import to_json

PROJECT = Path(__file__).parents[3]


@pytest.fixture
def load(tmp_path):
    def load(text):
        path = tmp_path / "config.toml"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return load_settings(path)

    return load


def test_with_no_path_the_installed_file_is_used_if_there_is_one(monkeypatch, tmp_path):
    monkeypatch.setattr(module, "SYSTEM_SETTINGS", tmp_path / "config.toml")
    assert load_settings(None) == Settings()
    module.SYSTEM_SETTINGS.write_text("[web]\nport = 9000")
    assert load_settings(None).web.port == 9000


def test_the_installed_file_and_the_manual_show_every_setting():
    path = PROJECT / "systemd/config.toml"
    assert load_settings(path) == Settings()
    everything = {name: set(keys) for name, keys in to_json(Settings()).items()}
    assert {name: set(keys) for name, keys in tomllib.loads(path.read_text()).items()} == everything
    manual = (PROJECT / "docs/settings.md").read_text()
    assert [key for keys in everything.values() for key in keys if f"`{key}`" not in manual] == []


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_files_work_as_editors_save_them(load, encoding, newline):
    text = "# Zoë's box\n[Display]\nDriver\u00a0= \u201cSH1106\u201d\n".replace("\n", newline)
    assert load(text.encode(encoding)).display.driver == "sh1106"


@pytest.mark.parametrize(
    ("section", "key", "typed", "meant"),
    [
        ("display", "address", '"0x3D"', 0x3D),
        ("display", "address", '"3d"', 0x3D),
        ("display", "address", "0x78", 0x3C),
        ("display", "rotation", '"180"', 180),
        ("buttons", "ok", '"GPIO5"', (5,)),
        ("buttons", "ok", "[17, 26]", (17, 26)),
        ("buttons", "chip", "0", 0),
        ("buttons", "hold_seconds", "1", 1.0),
        ("camera", "source", "0", "0"),
        ("camera", "source", '"CSI"', "csi"),
        ("camera", "source", '"/home/Ann\u2019s Clip.mp4"', "/home/Ann\u2019s Clip.mp4"),
        ("camera", "size", '"1920 X 1080"', (1920, 1080)),
        ("camera", "size", "[640, 480]", (640, 480)),
        ("signals", "led", "false", None),
        ("signals", "buzzer", '"None"', None),
        ("web", "enabled", '"no"', False),
    ],
)
def test_values_work_as_people_type_them(load, section, key, typed, meant):
    assert to_json(load(f"[{section}]\n{key} = {typed}"))[section][key] == meant


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ('[display]\ndriver = "st7735"', 'driver cannot be "st7735". Allowed: "ssd1306", "sh1106"'),
        ("[display]\nrotation = 90", "[display] rotation cannot be 90. Allowed: 0 or 180."),
        ("[display]\nadress = 1", "no setting 'adress'. Did you mean address? Allowed: driver,"),
        ("[display]\nok = 5", "ok belongs under [buttons], not [display]."),
        ("[buttons]\nok = [17, 40]", "ok cannot be [17, 40]. Allowed: a GPIO number from 2 to 27"),
        ("[buttons]\nok = []", "ok cannot be []"),
        ("[buttons]\nchip = true", "chip cannot be true"),
        ("[buttons]\nhold_seconds = nan", "Allowed: seconds, from 0.3 to 3"),
        ("[buttons]\nleft = 17", "GPIO 17 is taken by both [buttons] ok and [buttons] left."),
        ("[buttons]\nback = 3", "GPIO 3 is taken by both the display's I2C bus and [buttons] back"),
        ("[buttons]\nback = 16", '[signals] led (which may be "none")'),
        ('[display]\nbus = "spi"\ndc = 23', "GPIO 23 is taken by both [display] dc and [buttons]"),
        ('[camera]\nsize = "1280"', 'size cannot be "1280". Allowed: "auto", or width and height'),
        ("[web]\nport = 80800", "port cannot be 80800"),
        ("[button]\nok = 5", "no section 'button'. Did you mean buttons?"),
        ("[[web]]\nport = 1", "web is a section"),
        ("rotation = 180", "rotation belongs under [display]."),
        ("[display]\ndriver = sh1106", "(at line 2, column 10): 'driver = sh1106'"),
        ("[web]\nport = 1\nport = 2\n", "'port = 2'. Write each setting once"),
        ("[web]\nport = 1\nPort = 2", "'Port' is given twice"),
        pytest.param("#" * 200_000, "too large", id="huge"),
        pytest.param("a = " + "[" * 5000, "Write each setting once", id="deep"),
    ],
)
def test_a_mistake_is_named_with_its_file_and_what_is_allowed(load, text, complaint):
    with pytest.raises(DicetableError, match=rf"config\.toml.*{re.escape(complaint)}"):
        load(text)


def test_every_mistake_is_reported_at_once(load):
    with pytest.raises(DicetableError, match=r"rotation.*\n.*port"):
        load("[display]\nrotation = 1\n[web]\nport = -1")


def test_a_file_that_was_asked_for_must_exist(tmp_path):
    with pytest.raises(DicetableError, match=r"mine\.toml cannot be read"):
        load_settings(tmp_path / "mine.toml")
