import re
import runpy
import shutil
import subprocess
from pathlib import Path

import pytest

from dicetable.app.settings import Settings

KIT = Path(__file__).parents[2] / "hardware/kit"


def test_the_wiring_diagram_shows_the_default_pins():
    diagram = runpy.run_path(str(KIT / "wiring.py"))["diagram"]
    committed = (KIT / "wiring.svg").read_text(encoding="utf-8")
    assert committed == diagram(Settings()), "Run hardware/kit/render.sh"
    assert committed != diagram(Settings.model_validate({"buttons": {"back": 5}}))


@pytest.mark.skipif(not shutil.which("openscad"), reason="openscad is not installed")
@pytest.mark.parametrize("camera", ["module-3", "module-3-wide", "module-2", "webcam"])
def test_the_table_of_heights_is_what_the_stands_work_out(tmp_path, camera):
    def lengths(model):
        echo = tmp_path / "model.echo"
        command = ["openscad", "--hardwarnings", "-D", f'camera="{camera}"', "-o", echo, model]
        subprocess.run(command, cwd=KIT, check=True, capture_output=True)
        return dict(re.findall(r"(\w+) = (\d+)", echo.read_text()))

    printed, wooden = lengths("stand.scad"), lengths("wooden.scad")
    row = re.search(rf"\| `{camera}`.*", (KIT / "README.md").read_text(encoding="utf-8"))[0]
    worked_out = [printed["lens_height"], printed["post_length"], wooden["post_length"]]
    assert re.findall(r"(\d+) mm", row) == worked_out
