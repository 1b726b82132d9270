"""Makes the README's animation: a drawn film of LCR, refereed by the real program.

The camera's pipeline is given the frames and nothing else, and the display is what the driver sent.
The second file is a still of the first throw, for the manual's example of `dicetable read`.
"""

import sys
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw, ImageOps

from dicetable.camera.protocol import CameraSetup
from dicetable.camera.worker.pipeline import Pipeline
from dicetable_vision.drawing import DrawnDie, draw_tray
from dicetable_vision.drawing.film import FRAME_S, Film
from dicetable_vision.media.frames import as_frame
from support.party import Party

THROWS = (
    (
        DrawnDie("L", 0.33, 0.38, 12),
        DrawnDie("C", 0.52, 0.56, -18),
        DrawnDie("dot", 0.68, 0.35, 30),
    ),
    (DrawnDie("R", 0.3, 0.6, -9), DrawnDie("dot", 0.49, 0.3, 50), DrawnDie("R", 0.7, 0.58, 21)),
)
CAMERA = (640, 480)
TRAY = (400, 300)
SIZE = (840, 332)
DISPLAY_AT = (440, 22)
BUTTONS = {"Back": (478, 23), "<": (556, 23), ">": (634, 23), "OK": (754, 40)}
"""Across, and radius."""
BUTTONS_DOWN = 268
CASE, GLASS, LIGHT, BUTTON, PRESSED = "#23262b", "#000", "#dff3ff", "#4a4f57", "#f2b632"
COLOURS = 255


class Studio:
    """Shows a film to the table a frame at a time, and keeps a picture of each moment."""

    def __init__(self, party):
        self.party = party
        self.film = Film("lcr")
        self.pictures = []
        self._camera = Pipeline(
            CameraSetup("auto", party.data, None, None, dice="lcr"), self._pass_on
        )

    def roll(self, *, pressed=False):
        shots, self.film.shots = self.film.shots, []
        for shot in shots:
            tray = shot.draw("lcr", CAMERA)
            self._camera.watch(as_frame(tray), self.party.now)
            self.party.wait(FRAME_S)
            self.pictures.append(_scene(tray, self.party.picture(), pressed))

    def throw_and_press(self, dice):
        self.film.take(*self.film.dice).leave().wait(0.6).throw(*dice).wait(1)
        self.roll()
        self.party.press("ok", after=0)
        self.film.wait(0.4)
        self.roll(pressed=True)
        self.film.wait(2.6)
        self.roll()

    def _pass_on(self, report):
        if report.event:
            self.party.events.put(report.event)


def _scene(tray, display, pressed):
    scene = Image.new("RGB", SIZE, CASE)
    scene.paste(tray.resize(TRAY, Image.Resampling.LANCZOS), (16, 16))
    glass = ImageOps.colorize(display.convert("L"), GLASS, LIGHT)
    glass = ImageOps.expand(ImageOps.scale(glass, 3, Image.Resampling.NEAREST), 6, GLASS)
    scene.paste(glass, (DISPLAY_AT[0] - 6, DISPLAY_AT[1] - 6))
    pen = ImageDraw.Draw(scene)
    for label, (across, radius) in BUTTONS.items():
        lit = pressed and label == "OK"
        pen.circle((across, BUTTONS_DOWN), radius, PRESSED if lit else BUTTON)
        ink = GLASS if lit else LIGHT
        pen.text((across, BUTTONS_DOWN), label, ink, anchor="mm", font_size=0.65 * radius)
    return scene


def film(party):
    party.start("lcr", ("Ann", "Bob", "Cy", "Dee"), dice="lcr")
    studio = Studio(party)
    for dice in THROWS:
        studio.throw_and_press(dice)
    assert party.moves == ["L C dot", "R dot R"], party.screen
    return studio.pictures


def save(pictures, path):
    """With one palette for all, a frame stores only what has changed."""
    samples = pictures[::4]
    strip = Image.new("RGB", (SIZE[0], SIZE[1] * len(samples)))
    for row, picture in enumerate(samples):
        strip.paste(picture, (0, row * SIZE[1]))
    palette = strip.quantize(COLOURS, Image.Quantize.MAXCOVERAGE)
    first, *rest = (one.quantize(palette=palette, dither=Image.Dither.NONE) for one in pictures)
    first.save(path, save_all=True, append_images=rest, duration=1000 * FRAME_S, loop=0)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as data, Party(Path(data)) as party:
        save(film(party), sys.argv[1])
    draw_tray(THROWS[0], "lcr", size=CAMERA).save(sys.argv[2], quality=85)
