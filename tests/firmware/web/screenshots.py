"""Remakes the manual's pictures of the pages. Run only by name: pytest screenshots.py."""

import io
import random
from pathlib import Path

from PIL import Image

from support.browser import LAPTOP, PHONE
from support.phone import expect, paste, tap

IMAGES = Path(__file__).parents[3] / "docs" / "images"
PLAYERS = ["Ann", "Bob", "Cy", "Zoë"]
GAP = 24


def shoot(page):
    expect(page.locator("main section:visible").first).to_be_visible()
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


def test_remake_the_virtual_table(new_box, visit):
    play_an_evening(new_box)
    save(shoot(visit(new_box.link("/table"), LAPTOP)), "demo.png")


def test_remake_the_phones(new_box, visit):
    play_an_evening(new_box)
    new_box.serve(virtual=False)
    new_box.do("/api/guests", on=True)
    views = ("#game", "#play", "#tally")
    setup, play, tally = (visit(new_box.link() + view, PHONE) for view in views)
    paste(setup.get_by_label("Names"), "Ann, Bob, Cy, Zoë, Dev, Eli and Flo")
    expect(setup.locator(".seating li")).to_have_count(len(PLAYERS) + 3)
    setup.get_by_role("heading", name="Players").evaluate(
        "(one) => scrollTo(0, one.offsetTop - 30)"
    )
    guest = visit(
        new_box.link(key=new_box.keys.passes.box_code(host=False)), PHONE, color_scheme="dark"
    )
    tap(guest, "Pick your seat")
    tap(guest.get_by_role("dialog"), new_box.state["turn"])
    expect(guest.locator(".throw-keys")).to_be_visible()
    save(side_by_side([shoot(page) for page in (setup, play, guest, tally)]), "phone-pages.png")
