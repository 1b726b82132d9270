"""Makes the kit's diagram, pictures and STL files afresh: python hardware/kit/render.py

Needs OpenSCAD and the Liberation fonts, and xvfb-run where there is no screen.
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageDraw

KIT = Path(__file__).parent
CAMERAS = ("module-3", "module-3-wide", "module-2", "webcam")
DISPLAY_WINDOWS = {"2.42": [57, 30], "1.3": [31, 17], "0.96": [24, 13]}

# Each file's name, and what stand.scad is told.
PRINTS = {
    **{part: [f'part="{part}"'] for part in ("tray", "box", "lamp", "pocket")},
    **{
        f"lid-{inches}": ['part="lid"', f"display_window={window}"]
        for inches, window in DISPLAY_WINDOWS.items()
    },
    **{f"post-{camera}": ['part="post"', f'camera="{camera}"'] for camera in CAMERAS},
    "arm-module": ['part="arm"'],
    "arm-webcam": ['part="arm"', 'camera="webcam"'],
}
STL_HEADER_BYTES = 80

# OpenSCAD's --camera: the point looked at, three angles, and the distance.
FRONT_VIEW = "75,0,112,62,0,338,1120"
STEP_VIEW = "80,0,118,56,0,32,1080"
STEPS, STEPS_A_ROW = 6, 3


def stl_header() -> bytes:
    """Names the model that a file was made from, so that a test can tell a stale one."""
    model = "".join((KIT / name).read_text("utf-8") for name in ("stand.scad", "cameras.scad"))
    digest = hashlib.sha256(model.encode()).hexdigest()[:16]
    return f"dicetable stand {digest}, in millimetres".encode().ljust(STL_HEADER_BYTES)


def make_stl(name: str) -> None:
    file = KIT / "stl" / f"{name}.stl"
    choices = [word for choice in PRINTS[name] for word in ("-D", choice)]
    run("openscad", "--export-format=binstl", *choices, "-o", str(file), "stand.scad")
    file.write_bytes(stl_header() + file.read_bytes()[STL_HEADER_BYTES:])


def picture(model: str, view: str, size: tuple[int, int], step: int = 0) -> Image.Image:
    """Renders a picture at twice its size and halves it, which smooths the edges."""
    screen = [] if os.environ.get("DISPLAY") or sys.platform != "linux" else ["xvfb-run", "-a"]
    looks = (f"--camera={view}", f"--imgsize={2 * size[0]},{2 * size[1]}", "--colorscheme=Tomorrow")
    with TemporaryDirectory() as folder:
        file = f"{folder}/picture.png"
        run(*screen, "openscad", *looks, "-D", f"step={step}", "-o", file, f"{model}.scad")
        return Image.open(file).convert("RGB").reduce(2)


def assembly_steps() -> Image.Image:
    width, height = 420, 420
    sheet = Image.new("RGB", (width * STEPS_A_ROW, height * STEPS // STEPS_A_ROW))
    for step in range(1, STEPS + 1):
        tile = picture("stand", STEP_VIEW, (width, height), step)
        ImageDraw.Draw(tile).text((24, 16), str(step), fill="black", font_size=44)
        row, column = divmod(step - 1, STEPS_A_ROW)
        sheet.paste(tile, (column * width, row * height))
    return sheet


def run(*command: str) -> None:
    subprocess.run(command, cwd=KIT, check=True)


def make_pictures() -> None:
    run(sys.executable, "wiring.py")
    pictures = {model: picture(model, FRONT_VIEW, (800, 720)) for model in ("stand", "wooden")}
    for name, image in (pictures | {"steps": assembly_steps()}).items():
        image.quantize(192).save(KIT / f"{name}.png", optimize=True)


if __name__ == "__main__":
    make_pictures()
    for each in PRINTS:
        make_stl(each)
