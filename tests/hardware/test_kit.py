import re
import runpy
import shutil
import subprocess
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

from dicetable.app.settings import SPI_PINS, ButtonSettings, DisplaySettings, Settings

KIT = Path(__file__).parents[2] / "hardware/kit"
MANUAL = (KIT / "README.md").read_text(encoding="utf-8")
WIRING = runpy.run_path(str(KIT / "wiring.py"))
RENDER = runpy.run_path(str(KIT / "render.py"))
HEADER = WIRING["HEADER"]

BED_MM = 220
STL_TRIANGLE = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("unused", "<u2")])


def test_the_wiring_diagram_is_drawn_from_the_default_pins():
    committed = (KIT / "wiring.svg").read_text(encoding="utf-8")
    assert committed == WIRING["diagram"](Settings()), "Run hardware/kit/render.py"
    assert committed != WIRING["diagram"](Settings(buttons=ButtonSettings(back=(24,))))


def test_every_wire_has_a_pin_of_its_own_and_the_one_that_the_settings_expect():
    settings = Settings()
    parts = list(WIRING["parts"](settings))
    (ok,), (left,), (right,), (back,) = settings.buttons.pins.values()
    assert {part.name: [HEADER[lead.pin] for lead in part.leads] for part in parts} == {
        "Display": ["3V3", "GPIO2", "GPIO3", "GND"],
        "OK button": [f"GPIO{ok}", "GND"],
        "Left button": [f"GPIO{left}", "GND"],
        "Right button": [f"GPIO{right}", "GND"],
        "Back button": [f"GPIO{back}", "GND"],
        "Buzzer (optional)": [f"GPIO{settings.signals.buzzer}", "GND"],
        "LED (optional)": [f"GPIO{settings.signals.led}", "GND"],
    }
    pins = [lead.pin for part in parts for lead in part.leads]
    assert len(pins) == len(set(pins))


def test_a_seven_pin_display_and_a_second_ok_fit_beside_the_other_parts():
    def row(title):
        return re.search(rf"\| {title} \| (.*) \|", MANUAL)[1].split(" | ")

    settings = Settings(buttons=ButtonSettings(ok=(17, 26)), display=DisplaySettings(bus="spi"))
    _, select, _, data, clock = SPI_PINS[settings.display.spi_port]
    gpios = (clock, data, settings.display.reset, settings.display.dc, select)
    display = [int(pin) for pin in row("Header pin")]
    assert [HEADER[pin] for pin in display] == row("Which is")
    assert row("Which is") == ["GND", "3V3", *(f"GPIO{gpio}" for gpio in gpios)]

    found = re.search(r"pins (\d+) \(GPIO26\) and (\d+) \(GND\), with `ok = \[17, 26\]`", MANUAL)
    second_ok = [int(pin) for pin in found.groups()]
    assert [HEADER[pin] for pin in second_ok] == ["GPIO26", "GND"]

    _, *others = WIRING["parts"](settings)
    pins = [*display, *second_ok, *(lead.pin for part in others for lead in part.leads)]
    assert len(pins) == len(set(pins))


def test_the_manual_offers_every_stl_file():
    files = {file.stem for file in (KIT / "stl").iterdir()}
    assert files == set(re.findall(r"\(stl/(.*?)\.stl\)", MANUAL)) == set(RENDER["PRINTS"])


@pytest.mark.parametrize("name", RENDER["PRINTS"])
def test_an_stl_file_is_up_to_date_watertight_and_on_the_bed(name):
    content = (KIT / f"stl/{name}.stl").read_bytes()
    assert content.startswith(RENDER["stl_header"]()), "Run hardware/kit/render.py"
    triangles = np.frombuffer(content, STL_TRIANGLE, offset=84)["corners"].astype(float)
    points, numbers = np.unique(triangles.reshape(-1, 3), axis=0, return_inverse=True)

    # In a closed surface each edge is walked once in each direction.
    faces = numbers.reshape(-1, 3).tolist()
    edges = Counter((face[side - 1], face[side]) for face in faces for side in range(3))
    assert all(count == edges[end, start] == 1 for (start, end), count in edges.items())
    assert np.linalg.det(triangles).sum() > 0, "It is inside out"

    assert np.ptp(points, axis=0).max() <= BED_MM
    on_the_bed = points[np.abs(points[:, 2]) < 1e-3]
    assert points[:, 2].min() > -1e-3
    assert np.ptp(on_the_bed[:, :2], axis=0).min() > 20


@pytest.mark.skipif(not shutil.which("openscad"), reason="openscad is not installed")
@pytest.mark.parametrize("camera", RENDER["CAMERAS"])
def test_the_table_of_heights_is_what_the_stands_work_out(tmp_path, camera):
    def lengths(model):
        echo = tmp_path / "model.echo"
        command = ["openscad", "--hardwarnings", "-D", f'camera="{camera}"', "-o", echo, model]
        subprocess.run(command, cwd=KIT, check=True, capture_output=True)
        return dict(re.findall(r"(\w+) = (\d+)", echo.read_text()))

    printed, wooden = lengths("stand.scad"), lengths("wooden.scad")
    row = re.search(rf"\| `{camera}`.*", MANUAL)[0]
    worked_out = [printed["lens_height"], printed["post_length"], wooden["post_length"]]
    assert re.findall(r"(\d+) mm", row) == worked_out
