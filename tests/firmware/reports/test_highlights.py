import random
from collections import Counter

import pytest

from dicetable.games.values import THROW, Move
from dicetable.model.view import Plan
from dicetable.reports.fairness import ENOUGH_DICE, chi_square_tail, judge
from dicetable.scoring.correction import correct
from dicetable.scoring.moves import play_move
from dicetable.scoring.new_game import start_game
from support.nights import lcr, type_move, types

PIPS = tuple("123456")


def test_highlights_follow_results_chips_and_the_best_moments(keeper, archive):
    start_game(keeper, lcr(stake=10, currency="GBP"))
    types(keeper, "LLL", "CCC", "LL.", "..", "CCC", "C", "again", "CCC", "abandon")
    start_game(keeper, Plan("poker", ("Bob", "Di"), None, ("rounds=1", "showdown"), "Bob", 20))
    types(keeper, "K K K 9 9", "A A A J Q", "again")
    highlights = archive.highlights()
    running = {series.name: series.values for series in highlights.running}
    assert running == {
        "Ann": (0, 60, 60),
        "Bob": (0, -30, -10),
        "Cy": (0, -30, -30),
        "Di": (0, 0, -20),
    }
    assert highlights.games[0].series[0].values == (3, 0, 0, 2, 2, 2, 9)
    assert [game.outcome for game in highlights.games] == [
        "Ann won",
        "Bob won",
        "still being played",
    ]
    assert highlights.biggest_pot.text == "Ann, £0.70 (game 1)"
    assert highlights.best_comeback.text == "Ann, won from 6 chips behind (game 1)"
    assert highlights.best_hand.text.startswith("Bob, Full house")


def test_the_chart_ends_on_the_tally_once_the_carry_has_gone_back(keeper, archive):
    start_game(keeper, lcr(stake=10, rules=("two-pot",)))
    types(keeper, "CCC", "CCC", "end")
    assert [series.values[-1] for series in archive.highlights().running] == [-20, -20, 40]


def counted_faces(archive):
    (dice,) = archive.fairness().sets
    return {count.face: count.seen for count in dice.faces if count.seen}


def test_a_kept_die_is_never_counted_twice(keeper, archive):
    start_game(keeper, Plan("poker", ("Ann", "Bob"), first="Ann"))
    types(keeper, "A A A 9 J", "A A A K J")
    play_move(keeper, Move(THROW, ("A", "A", "A", "K", "K")), thrown=("K",))
    assert counted_faces(archive) == {"A": 3, "9": 1, "J": 1, "K": 1}


def test_fairness_counts_corrected_faces_and_no_undone_ones(keeper, archive):
    start_game(keeper, lcr())
    misread = type_move(keeper, "L . .")
    types(keeper, "CCC", "undo")
    correct(keeper, misread.id, ("R", "dot", "dot"))
    assert counted_faces(archive) == {"R": 1, "dot": 2}


@pytest.mark.parametrize(
    ("value", "freedom", "tail"),
    [(0, 5, 1), (7.815, 3, 0.05), (13.277, 4, 0.01), (11.070, 5, 0.05), (20.515, 5, 0.001)],
)
def test_the_tail_agrees_with_printed_tables(value, freedom, tail):
    assert chi_square_tail(value, freedom) == pytest.approx(tail, rel=1e-3)


def test_too_few_dice_get_no_verdict_however_odd():
    assert judge("pips", PIPS, Counter({"6": ENOUGH_DICE - 1})).verdict == "too few"


@pytest.mark.parametrize(
    ("sides", "least", "most"),
    [
        (PIPS, 2, 22),
        (("L", "C", "R", "dot", "dot", "dot"), 2, 22),
        (("L", "C", "R", "dot", "dot", "wild"), 2, 22),
        ((*PIPS, "6"), 850, 1000),
    ],
)
def test_fair_dice_are_suspected_once_in_a_hundred_and_loaded_ones_mostly(sides, least, most):
    rng, faces = random.Random(1), tuple(dict.fromkeys(sides))
    nights = [judge("set", faces, Counter(rng.choices(sides, k=300))) for _ in range(1000)]
    assert least <= sum(night.verdict == "suspect" for night in nights) <= most


def test_the_fairness_verdict_calls_the_dice_what_people_call_them():
    assert judge("lcr", ("L", "C", "R", "dot"), Counter(["L"])).title == "LCR dice"
