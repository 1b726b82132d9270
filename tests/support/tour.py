"""A walk past every screen. Run it to draw the manual's sheet: `python -m support.tour FILE`.

With 3, 16, 40 or `long` after the file, it draws the screens of that table instead.
"""

import sys
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from dicetable.camera.events import Preview
from dicetable.model.people import numbered_seats
from dicetable.panel.screens.box import Goodbye
from dicetable.referee.commands import AddPerson
from dicetable_vision.reading import Tray
from support.party import Party

NAMES = ("Zoë", "Łukasz", "Maximiliana")
CROWD = (*NAMES, "Ann", "Bob", "Cy", "Émile", "Fay", "Gwen", "Hal", "Ida", "Jo", "Kit", "Олег")
CROWD += ("Mo", "Nguyễn")
LONG_NAMES = (
    *(f"Christopher {initial}" for initial in "AB"),
    *(
        f"Maximiliana {second} {last}"
        for second in ("Wanda", "Xenia")
        for last in ("Rossi", "Verdi")
    ),
    "Wolfeschlegelsteinhausen",
)
TABLES = {"3": NAMES, "16": CROWD, "40": numbered_seats(40), "long": LONG_NAMES}


def first_run(party):
    party.rest()
    yield "First run: the display"
    party.press("ok")
    yield "First run: the buttons"
    party.hold("ok")
    yield "Aiming"
    party.events.put(Preview(b"", None, Tray((0.15, 0.1, 0.8, 0.85)), None))
    party.settle()
    yield "The area that it took"
    party.press("ok")


def setting_up(party):
    yield "Which game"
    party.choose("LCR", "How many?")
    yield "Numbered seats"
    party.press("back")
    for name in NAMES:
        party.send(AddPerson(name))
    party.choose(*NAMES)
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
    yield "Cash or tab"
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
    party.press("left")
    yield "Entry by hand"
    party.menu("History")
    yield "History"
    party.menu("Catch up")
    yield "Catching up"
    party.choose("Who still", "Zoë")
    party.press("ok")
    yield "Who still has chips"
    party.menu("Catch up", "Fix table")
    yield "Fix table"
    party.menu("Latecomer")
    yield "A latecomer"
    party.press("ok")
    yield "Their seat"
    party.menu("Cash out", "Zoë")
    yield "Cashing out"
    party.hold("back")
    party.throws(". . .", "C", "C")
    yield "The winner"
    party.press("back")
    yield "Taking back a win"
    party.press("back", "ok")
    yield "Between games"
    party.menu("Wrong winner")
    yield "A wrong winner"


def a_crowd(party):
    party.start("lcr", CROWD, dice="pips", rules=("wild", "time-cap=20"), stake=10, first="Łukasz")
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
    party.start("lcr", numbered_seats(40), dice="lcr", first="Seat 12")
    party.throws("L C R")
    yield "Forty numbered seats"
    party.type("abandon")


def poker(party):
    party.start("poker", NAMES[1:], dice="poker", first=None, stake=100)
    yield "Poker Dice: the roll-off"
    party.throws("A", "9", "K K 10 J A")
    yield "After a throw"
    party.press("right", "right", "right")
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
    party.press("right")
    yield "The round's hands"
    party.type(f"won {NAMES[1]}")
    party.press("right")
    yield "Skill and luck"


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
    party.start("liar", NAMES, dice="poker", rules=("one-cup",))
    party.hold("right")
    party.choose("Łukasz")
    yield "One cup: a call"
    party.throws("K K K 9 9")
    yield "The claim"
    party.choose("Full house", "K", "10")
    yield "Its verdict"
    party.type("abandon")


def the_end(party):
    party.menu("Phone")
    yield "Phones"
    party.choose("Host")
    yield "The code"
    party.menu("Phone", "Television")
    yield "For a television"
    party.machine.passes.wait_for_host("192.168.100.7")
    party.wait(1)
    yield "Letting it in"
    party.menu("Phone", "Join a Wi-Fi", "Show it a code")
    yield "Joining a Wi-Fi"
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
    yield "Awards"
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


def table_tour(party, players):
    """The screens whose look depends on how many play, and on their names."""
    lcr = {"dice": "lcr", "stake": 250, "currency": "GBP", "rules": ("wild", "time-cap=20")}
    party.start("lcr", players, first=players[1], **lcr)
    yield "The first throw"
    party.throws("L C R")
    yield "After a throw"
    party.press("back")
    yield "Undo"
    party.throws("L . .")
    yield "One chip"
    party.throw("C . .")
    party.throw("W C R")
    party.press("ok")
    yield "A forgotten press"
    party.press("ok", "ok")
    yield "A wild"
    party.press("ok")
    yield "Stealing"
    party.press("ok")
    yield "Stolen"
    party.press("right")
    yield "Chips"
    party.hold("right")
    yield "Odds"
    for row in ("Who won?", "Who still has chips?", "Fix table"):
        party.menu("Catch up", row)
        yield row
    for row in ("History", "Change seats", "Players", "Cash out"):
        party.menu(row)
        yield row
    party.press("ok")
    yield "The warning"
    if party.view.game.join_seats:
        party.menu("Latecomer", "A newcomer")
        yield "A latecomer's seat"
    party.hold("back")
    party.wait(20 * 60)
    party.type(" ".join("." * party.state["dice"]))
    yield "The winner"
    party.menu("Tally", "Results")
    yield "Results"
    party.menu("Tally", "Who owes whom")
    yield "Settling up"
    for row in ("Tick off payments", "Households", "Group"):
        party.menu("Tally", row)
        yield row
    party.menu("Tally", "All time")
    yield "All time"
    party.menu("New game", "LCR", "Players")
    yield "Who plays"
    party.start("poker", players[:12], dice="poker", stake=100)
    party.throws("K K 10 J A")
    yield "Poker Dice"
    party.type("K K 10 J 9", "K K 10 10 10")
    yield "The turn has passed"
    party.type("abandon")
    party.start("liar", players[:12], stake=100)
    party.press("ok")
    yield "Who lost?"
    party.press("ok")
    yield "Liar Dice"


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
        if sys.argv[2:]:
            party.panel.home()
            party.rest()
        walk = table_tour(party, TABLES[sys.argv[2]]) if sys.argv[2:] else tour(party)
        screens = [(caption, party.picture()) for caption in walk]
    sheet(screens).save(sys.argv[1], optimize=True)
