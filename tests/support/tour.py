"""A walk past every screen. Run it to draw the manual's sheet: `python -m support.tour FILE`."""

import sys
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from dicetable.camera.events import Preview
from dicetable.panel.screens.menu import Goodbye
from dicetable.referee.commands import AddPerson
from dicetable_vision.reading import Tray
from support.party import Party

NAMES = ("Zoë", "Łukasz", "Maximiliana")
CROWD = (*NAMES, "Ann", "Bob", "Cy", "Émile", "Fay", "Gwen", "Hal", "Ida", "Jo", "Kit", "Олег")
CROWD += ("Mo", "Nguyễn")


def first_run(party):
    party.rest()
    yield "First run: the display"
    party.press("ok")
    yield "First run: the buttons"
    party.hold("ok")
    party.events.put(Preview(b"", None, Tray(), None))
    party.settle()
    yield "Aiming"
    party.press("ok")
    yield "A new box"


def setting_up(party):
    party.choose("New game")
    yield "Which game"
    for name in NAMES:
        party.send(AddPerson(name))
    party.choose("LCR", *NAMES)
    yield "Who plays"
    party.choose("Names", "Zoë", "Rename")
    party.press("ok")
    yield "Spelling a name"
    party.press("back", "back", "back")
    party.choose("Done")
    yield "Which dice"
    party.choose("LCR dice")
    yield "Ready to start"
    party.choose("Seats", "Zoë")
    yield "Seats"
    party.press("back")
    party.choose("Rules")
    yield "House rules"
    party.press("back")
    party.choose("First", "Zoë", "Stake")
    party.press(*["right"] * 6)
    yield "The stake"
    party.press("ok")
    party.choose("Start")
    yield "Coins or tab"
    party.press("ok")


def lcr(party):
    yield "LCR: the first throw"
    party.throws("L C R")
    yield "After a throw"
    party.press("ok")
    yield "OK with nothing moved"
    party.throws("C C? .")
    yield "Unsure"
    party.press("ok")
    party.throws("L R")
    yield "A wrong count"
    party.see("covered")
    party.press("ok", "ok")
    yield "Waiting"
    party.throws("C C C")
    party.press("back", "back", "back")
    party.throw("C C C")
    party.throws("C")
    yield "A forgotten press"
    party.hold("back")
    party.type("abandon")
    party.start("lcr", NAMES, dice="lcr", stake=25, currency="GBP")
    party.throws("C C .", "L C .")
    party.press("back")
    yield "Undo"
    party.press("ok")
    yield "The undone throw"
    party.press("ok", "right")
    yield "Chips"
    party.press("right")
    party.until(lambda: "%" in party.text)
    yield "Odds"
    party.hold("ok")
    yield "Hold OK"
    party.choose("Enter a throw")
    yield "Entry by hand"
    party.menu("History")
    yield "History"
    party.menu("Fix table")
    yield "Fix table"
    party.hold("back")
    party.throws(". . .", "C", "C")
    yield "The winner"
    party.press("ok")
    yield "Between games"


def a_crowd(party):
    party.start("lcr", CROWD, dice="pips", rules=("wild",), first="Łukasz")
    party.throws("1 5 6")
    yield "Pip dice, with their key"
    party.throws("4 1 2")
    yield "A wild"
    party.press("ok")
    yield "Stealing"
    party.press("ok", "right")
    yield "Sixteen players"
    party.menu("Abandon")
    yield "Abandoning"
    party.choose("Yes")


def poker(party):
    party.start("poker", NAMES[1:], dice="poker", first=None, stake=100)
    yield "Poker Dice: the roll-off"
    party.throws("A", "9", "K K 10 J A")
    yield "After a throw"
    party.press("right", "right")
    party.until(lambda: "%" in party.text)
    yield "The hint"
    party.throws("K Q Q")
    yield "Dice lifted out"
    party.press("ok")
    party.throws("9 10 J Q K")
    yield "All five moved"
    party.choose("Maximiliana")
    yield "The hand to beat"
    party.press("ok")
    yield "Why the round was won"
    party.type("abandon")


def liar(party):
    party.start("liar", NAMES)
    yield "Liar Dice"
    party.press("ok")
    yield "A round is one question"
    party.menu("Bid", "4", "3")
    yield "A bid"
    party.menu("Call", "Łukasz")
    yield "A call"
    party.throws("3 3 1 2 5", "3 1 1 2 5", "6 6 6 4 4")
    yield "The verdict"
    party.type("abandon")


def the_end(party):
    party.menu("Phone")
    yield "Phones"
    party.choose("Host")
    yield "The code"
    party.menu("Set-up")
    yield "Set-up"
    party.choose("Teach", "LCR")
    yield "Teaching"
    party.switch_on()
    yield "Power on"
    party.choose("Close it")
    yield "Results"
    party.press("ok")
    yield "Settling up"
    party.press("ok")
    yield "The tally"
    party.choose("Highlights")
    yield "Highlights"
    party.press("ok")
    party.choose("Are the dice")
    yield "Fair dice?"
    party.panel.open(Goodbye(party.panel))
    party.settle()
    yield "Power off"


def tour(party):
    for part in (first_run, setting_up, lcr, a_crowd, poker, liar, the_end):
        yield from part(party)


def sheet(screens, columns=5):
    cell = (2 * 128 + 20, 2 * 64 + 40)
    rows = -(-len(screens) // columns)
    page = Image.new("L", (columns * cell[0] + 4, rows * cell[1] + 8), 255)
    pen, font = ImageDraw.Draw(page), ImageFont.load_default(15)
    for place, (caption, image) in enumerate(screens):
        x, y = place % columns * cell[0] + 12, place // columns * cell[1] + 12
        pen.rounded_rectangle((x - 5, y - 5, x + 260, y + 132), 4, 0)
        page.paste(image.resize((256, 128), Image.Resampling.NEAREST), (x, y))
        pen.text((x - 3, y + 136), caption, 0, font)
    return page


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as data, Party(Path(data)) as party:
        screens = [(caption, party.picture()) for caption in tour(party)]
    sheet(screens).save(sys.argv[1], optimize=True)
