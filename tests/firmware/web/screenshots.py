"""Remakes the manual's pictures of the pages. Run only by name: pytest screenshots.py."""

import io
import random
from pathlib import Path

from PIL import Image

from support.browser import LAPTOP, PHONE, TELEVISION

IMAGES = Path(__file__).parents[3] / "docs" / "images"
PLAYERS = ["Ann", "Bob", "Cy", "Zoë"]
GAP = 24


def shoot(page):
    page.wait_for_timeout(1500)  # For fonts and pictures. The result is checked by eye.
    return Image.open(io.BytesIO(page.screenshot())).convert("RGB")


def save(image, name):
    palette = image.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=4)
    image.quantize(palette=palette).save(IMAGES / name, optimize=True)


def side_by_side(images):
    width, height = images[0].size
    sheet = Image.new("RGB", ((width + GAP) * len(images) + GAP, height + 2 * GAP), "#cfcabb")
    for place, image in enumerate(images):
        sheet.paste(image, (GAP + place * (width + GAP), GAP))
    return sheet


def play_an_evening(box):
    chance = random.Random(4)
    for _ in range(5):
        state = box.start(players=PLAYERS, stake="£0.25")
        while not state["over"]:
            state = box.moves(" ".join(chance.choices("LCR...", k=state["dice"])))
    box.start(players=PLAYERS, stake="£0.25")
    box.moves("C . L", "R C .", ". . .", "C . .", ". .", "C .")
    box.do("/api/tray/lay", faces=["L", "C", "dot"])
    box.do("/api/press", button="ok")


def test_remake_the_pictures(new_box, visit):
    play_an_evening(new_box)
    save(shoot(visit(new_box.link("/table"), LAPTOP)), "demo.png")
    new_box.serve(virtual=False)
    television = visit(new_box.link(key=new_box.keys.watch) + "#tv", TELEVISION)
    save(shoot(television).reduce(2), "phone-tv.png")

    dark = visit(new_box.link(), PHONE, color_scheme="dark")
    dark.get_by_role("button", name="Correct").click()
    views = [visit(new_box.link() + view, PHONE) for view in ("#game", "#play", "#tally")]
    save(side_by_side([shoot(page) for page in (*views[:2], dark, views[2])]), "phone-pages.png")
