"""What the screens look like."""

import random

import pytest

from dicetable.panel.screens.play.scoreboard import PRIZE_LEFT
from dicetable.panel.toolkit.canvas import BAND, HEIGHT, WIDTH, Canvas
from dicetable.panel.toolkit.fonts import NAME, SMALL
from support.moves import random_move
from support.party import Party
from support.tour import CROWD, NAMES, tour


@pytest.fixture
def lettering(monkeypatch):
    """The rows that each line of text drawn from now on covers."""
    drawn, text = [], Canvas.text

    def noting(canvas, words, baseline, font=SMALL, **how):
        above, below = font.extent(words)
        drawn.append((words, baseline - above, baseline + below))
        text(canvas, words, baseline, font=font, **how)

    monkeypatch.setattr(Canvas, "text", noting)
    return drawn


def test_no_screen_cuts_its_text_or_sets_it_across_the_colour_gap(tmp_path, lettering):
    with Party(tmp_path) as party:
        for caption in tour(party):
            assert party.panel.frame().shortened == [], caption
            assert party.picture() == party.table.snapshot.image, caption
    assert {words for words, top, end in lettering if top < 0 or end > HEIGHT} == set()
    assert {words for words, top, end in lettering if top < BAND < end} == set()


@pytest.mark.parametrize("players", [NAMES, CROWD])
def test_every_chip_that_moves_in_a_hand_is_named_on_the_screen(party, players):
    party.start("lcr", players, dice="lcr")
    chance = random.Random(4)
    while not party.state["over"]:
        move = random_move(party.view.game, chance)
        if move.verb != "throw":
            continue
        party.throws(" ".join(move.faces))
        handed = party.view.history[-1].effect.transfers
        assert party.text.count(" to ") == sum(each.source >= 0 for each in handed)
        assert party.panel.frame().shortened == []


def test_name_and_prize_have_their_own_places_in_every_game(party):
    crops = []
    for game in ("lcr", "poker", "liar"):
        party.start(game, NAMES, first="Łukasz")
        image = party.picture()
        crops.append(image.crop((0, 0, 100, BAND)))
        assert image.crop((PRIZE_LEFT, 27, WIDTH, 45)).getbbox()[3] >= 17
    assert crops[0] == crops[1] == crops[2]


@pytest.mark.parametrize(("name", "spelt"), [("Ελένη", "Eleni"), ("Nguyễn", "Nguyen")])
def test_letters_that_the_font_lacks_are_spelt_in_latin(name, spelt):
    assert SMALL.glyphs(name)[-3:] == SMALL.glyphs(spelt)[-3:]


def test_accents_are_drawn_however_they_were_typed():
    for font in (SMALL, NAME[0]):
        assert font.glyphs("Zoe\N{COMBINING DIAERESIS}") == font.glyphs("Zoë") != font.glyphs("Zoe")
        assert font.glyphs("Ł") != font.glyphs("L")


def test_long_names_that_start_alike_stay_apart_in_the_handover(party):
    names = [f"Maximiliana Wanda {last}" for last in ("Rossi", "Verdi", "Neri")]
    party.start("lcr", names, dice="lcr")
    party.throws("L R C")
    assert all(ending in party.text for ending in ("…Ro", "…Ve", "…Ne"))
