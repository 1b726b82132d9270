"""Remakes the manual's pictures of the pages. Run only by name: pytest screenshots.py."""

import io
import random
from pathlib import Path

from PIL import Image, ImageOps

from dicetable.reports.exports import as_png
from support.browser import LAPTOP, PHONE
from support.evenings import PARTY, evening, report_of
from support.phone import expect, paste, tap
from support.television import FULL_HD, film_throw, game_at, play_until

IMAGES = Path(__file__).parents[3] / "docs" / "images"
PLAYERS = ["Ann", "Bob", "Cy", "Zoë"]
GAP = 24
LANCZOS = Image.Resampling.LANCZOS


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


def test_remake_the_television(new_box, visit):
    box, chance = new_box, random.Random(14)
    page = visit(box.link("/tv", key=box.keys.watch), FULL_HD)
    page.keyboard.press("Enter")

    def look(selector):
        expect(page.locator(selector).first).to_be_visible()
        expect(page.locator(".controls.shown")).to_have_count(0)
        return shoot(page)

    few = [*PLAYERS, "Grandma Jo", "Dev"]
    box.start("liar", few, stake="$1")
    box.moves("bid 7 4", "call Bob", "4 4 2 4 6", "4 1 4 3 3", "5 4 4 2 6")
    liar = look(".verdict")
    box.start("poker", few, stake="$1", dice="poker", abandon=True)
    play_until(
        box,
        chance,
        lambda game: (
            game.board.prize == 2 and len(game.board.round.hands) == 4 and not game.waiting.kept
        ),
    )
    film_throw(box, ["K", "K", "K", "A", "9"])
    poker = look(".lens img")
    for hand in range(3):
        box.start(players=PARTY[:14], stake="$1", dice="lcr", abandon=True)
        if hand < 2:
            play_until(box, chance, lambda game: False)
    box.moves("holding Grandma Jo 4, Ann 1")
    film_throw(box, ["L", "C", "dot"])
    look(".lens img").resize((1600, 900), LANCZOS).save(IMAGES / "tv.jpg", quality=86)
    while not (game := game_at(box)).result:
        film_throw(box, ["C"] * game.waiting.dice)
    win = look(".film img")
    box.moves("end")
    look(".slide")
    page.keyboard.press("ArrowRight")
    moments = Image.new("RGB", (1608, 908), "white")
    for place, image in enumerate((win, poker, liar, look(".award"))):
        moments.paste(image.resize((800, 450), LANCZOS), (place % 2 * 808, place // 2 * 458))
    moments.save(IMAGES / "tv-moments.jpg", quality=88)


def test_remake_the_nights_picture():
    picture = as_png(report_of(*evening(1, 14, [("lcr",)] * 5)))
    save(ImageOps.scale(Image.open(io.BytesIO(picture)), 0.5, LANCZOS), "night.png")
