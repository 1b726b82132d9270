"""What the screens look like."""

import pytest

from dicetable.model.plans import Plan
from dicetable.panel.toolkit.canvas import BAND, HEIGHT, Canvas
from dicetable.panel.toolkit.fonts import NAME, SMALL, shorten
from dicetable.referee.commands import StartGame
from support.party import Party
from support.tour import LONG_NAMES, TABLES, table_tour, tour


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


@pytest.mark.parametrize(("name", "spelt"), [("Ελένη", "Eleni"), ("Nguyễn", "Nguyen")])
def test_letters_that_the_font_lacks_are_spelt_in_latin(name, spelt):
    assert SMALL.glyphs(name)[-3:] == SMALL.glyphs(spelt)[-3:]


def test_accents_are_drawn_however_they_were_typed():
    for font in (SMALL, NAME[0]):
        assert font.glyphs("Zoe\N{COMBINING DIAERESIS}") == font.glyphs("Zoë") != font.glyphs("Zoe")
        assert font.glyphs("Ł") != font.glyphs("L")


@pytest.mark.parametrize("table", ["16", "40"])
def test_nothing_but_a_name_is_cut_at_a_big_table(party, table):
    for caption in table_tour(party, TABLES[table]):
        assert set(party.panel.frame().shortened) <= set(TABLES[table]), caption


def test_six_players_whose_names_start_alike_differ_on_the_chips_page(party, drawn):
    party.start("lcr", LONG_NAMES[:6], dice="lcr")
    party.press("right")
    names = drawn()[2::2]
    assert len(set(names)) == 6
    assert (names[0][-1], names[1][-1]) == ("A", "B")


def test_the_next_players_name_is_cut_and_not_shrunk(party, drawn):
    party.start("lcr", LONG_NAMES[2:4] + LONG_NAMES[:1], dice="lcr")
    assert drawn()[1].endswith("…Ro")


@pytest.mark.parametrize(
    "names",
    [
        LONG_NAMES,
        tuple(f"Christopher {number}" for number in range(1, 41)),
        ("Christopher", "Christopher B", "Christophe", "Christiana B"),
        ("Anna-Maria Smith", "Anna-Marie Smith", "Anna-Maria Smyth"),
    ],
)
def test_names_that_are_cut_still_differ_at_any_width_that_a_screen_gives_them(names):
    for width in range(40, 128):
        cut = [shorten(name, width, SMALL, names) for name in names]
        assert len(set(cut)) == len(names), cut
        assert max(map(SMALL.width, cut)) <= width


@pytest.mark.parametrize(
    "names", [("张伟", "章伟"), ("Li", "李"), ("欧阳张伟欧阳张伟", "欧阳章伟欧阳章伟")]
)
def test_names_that_are_spelt_alike_get_different_screens(party, names):
    def turn_of(name):
        party.send(StartGame(Plan("lcr", (*names, "Cy"), first=name), abandon=True))
        return party.picture().crop((0, 0, 128, BAND))

    assert turn_of(names[0]) != turn_of(names[1])
