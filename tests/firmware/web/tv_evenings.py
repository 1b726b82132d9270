"""Plays whole evenings before the television, and saves a contact sheet of each.

Run only by name: `pytest tv_evenings.py --basetemp FOLDER`. The sheets are checked by eye.
"""

import io
import random

import pytest
from PIL import Image

from dicetable.games.values import THROW, Move
from dicetable.referee.moments import decider
from support.evenings import PARTY, fair_move
from support.phone import expect
from support.television import FULL_HD, HD, film_throw, game_at, misfits, play_until

TILE, ACROSS = (800, 450), 2


class Viewer:
    def __init__(self, box, page, folder):
        self.box, self.page, self.folder, self.pictures, self.faults = box, page, folder, [], []

    def look(self, selector="main section"):
        expect(self.page.locator(selector).first).to_be_visible()
        self.page.wait_for_timeout(900)
        self.faults += misfits(self.page)
        self.pictures.append(Image.open(io.BytesIO(self.page.screenshot())))
        self.pictures[-1].save(self.folder / f"{len(self.pictures)}.png", compress_level=1)

    def finale(self):
        self.box.moves("end")
        self.look(".slide")
        for _ in range(self.page.locator(".dots i").count() - 1):
            awards = self.page.locator(".awards").count()
            self.page.keyboard.press("ArrowRight")
            if not (awards and self.page.locator(".awards").count()):
                self.look(".slide")

    def save(self):
        width, height = TILE
        sheet = Image.new("RGB", (width * ACROSS, height * -(-len(self.pictures) // ACROSS)))
        for place, picture in enumerate(self.pictures):
            sheet.paste(picture.resize(TILE), (place % ACROSS * width, place // ACROSS * height))
        sheet.save(self.folder / "sheet.png", compress_level=1)
        assert self.faults == []


@pytest.fixture(params=[FULL_HD, HD], ids=["1080", "720"])
def viewer(request, new_box, visit, tmp_path):
    page = visit(new_box.link("/tv", key=new_box.keys.watch), request.param)
    page.keyboard.press("Enter")
    return Viewer(new_box, page, tmp_path)


@pytest.mark.parametrize("players", [3, 14, 40])
def test_lcr(viewer, players):
    box, rng = viewer.box, random.Random(players)
    names = PARTY[2:5] if players == 3 else PARTY[:players]
    viewer.look(".lobby")
    box.start(players=names, stake="$1", dice="lcr")
    play_until(box, rng, lambda game: game.board.prize > players and game.waiting.dice == 3)
    if not game_at(box).result:
        film_throw(box, ["L", "C", "dot"])
        viewer.look(".lens img")
        box.moves("undo")
        viewer.look(".change")
    play_until(box, rng, lambda game: decider(game) and game.waiting.dice < 3)
    viewer.look()
    while not (game := game_at(box)).result:
        faces = ["C"] * game.waiting.dice
        film_throw(box, faces) if game.play(Move(THROW, tuple(faces)))[0].result else box.moves(
            " ".join(faces)
        )
    viewer.look(".film")
    box.moves("again")
    play_until(box, rng, lambda game: False)
    viewer.finale()
    viewer.save()


@pytest.mark.parametrize("players", [3, 12])
def test_poker(viewer, players):
    box, rng = viewer.box, random.Random(players)
    box.start("poker", PARTY[:players], stake="$2", rules=["rounds=2"], dice="poker")
    play_until(
        box, rng, lambda game: len(game.board.round.hands) == players - 2 and not game.waiting.kept
    )
    film_throw(box, fair_move(game_at(box), rng).faces)
    viewer.look(".lens img")
    play_until(box, rng, lambda game: game.board.last_round)
    viewer.look()
    play_until(box, rng, decider)
    viewer.look()
    play_until(box, rng, lambda game: False)
    viewer.look(".win")
    viewer.finale()
    viewer.save()


@pytest.mark.parametrize(("players", "rules"), [(3, []), (12, ["lives=2"]), (3, ["one-cup"])])
def test_liar(viewer, players, rules):
    box, names = viewer.box, PARTY[:players]
    box.start("liar", names, stake="$2", rules=rules)
    box.moves("bid full house 5 2" if "one-cup" in rules else "bid 7 4")
    viewer.look(".bid")
    box.moves(f"call {names[1]}", "4 4 2 4 6")
    viewer.look()
    if game_at(box).waiting.dice:
        box.moves("4 4 4 4 1")
        viewer.look()
    while not (game := game_at(box)).result:
        if decider(game):
            viewer.look()
        box.moves(f"lost {names[max(set(game.board.order) - game.board.out)]}")
    viewer.look(".win")
    viewer.finale()
    viewer.save()
