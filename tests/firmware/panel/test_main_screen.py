"""What the game's main screen says."""

import random

import pytest

from dicetable.model.people import numbered_seats
from dicetable.panel.screens.scoreboard import NAME_LEFT, PRIZE_LEFT
from dicetable.panel.toolkit.canvas import BAND, WIDTH
from support.moves import random_move
from support.tour import CROWD, LONG_NAMES, NAMES


def test_the_last_throw_has_its_throwers_name_and_the_top_has_the_next_players(party, drawn):
    party.start(dice="lcr")
    party.throws("L C .")
    assert party.screen[:5] == ("Bob", "3 dice", "Pot 1", "Ann threw", "L C dot")
    assert drawn()[:2] == ["Next", "Bob"]


def test_poker_dice_are_named_once_the_turn_has_passed(party, drawn):
    party.start("poker", dice="poker", stake=100)
    party.type("K K 9 10 J")
    assert drawn()[:2] == ["Still", "Ann"]
    party.type("K K 9 10 Q", "K K 10 10 10")
    assert drawn()[:2] == ["Next", "Bob"]
    assert {"Ann threw", "3.00", "Beat 10 10 10 K K"} <= set(party.screen)


def test_the_pot_is_in_money_with_a_stake_and_a_cap_shows_the_time_left(party):
    party.start(dice="lcr", stake=25, currency="GBP", rules=("time-cap=20",))
    party.throws("C C .")
    assert party.screen[2:5] == ("Pot 2", "£0.50", "20 min")
    party.wait(5 * 60)
    assert "15 min" in party.screen


def test_a_win_shows_the_prize_in_chips_only_where_there_are_chips(party):
    party.start(dice="lcr")
    party.type("C C C", "C C C")
    assert party.screen[:2] == ("Cy wins", "Prize 6")
    party.start("poker", rules=("rounds=1", "showdown"), dice="poker", stake=100)
    party.type("A A A A A", "9 9 10 J Q", "9 9 10 J Q")
    assert party.screen[:3] == ("Ann wins", "Round 1 of 1", "3.00")


def test_among_numbered_seats_chips_go_left_and_right(party):
    party.start("lcr", numbered_seats(20), dice="lcr")
    party.throws("L C R")
    assert "Seat 1 gives 1 left, 1 to pot, 1 right" in party.text


def test_chips_also_go_left_and_right_where_the_names_leave_no_room(party):
    party.start("lcr", LONG_NAMES[2:6], dice="lcr", stake=250, rules=("time-cap=20",))
    party.throws("L C R")
    assert party.text.endswith("gives 1 left, 1 to pot, 1 right")


def test_a_consolation_rounds_thrower_is_shown(party):
    rules = ("elimination", "consolation", "showdown")
    party.start("poker", ("Ann", "Bob", "Cy", "Di"), dice="poker", rules=rules)
    hands = {"Ann": "A A A A A", "Bob": "K K K K K", "Cy": "Q Q Q Q Q", "Di": "J J J J J"}
    while party.state["stage"] != "consolation":
        party.type(hands[party.turn])
    assert party.screen[0] == party.turn in ("Cy", "Di")
    party.press("right")
    assert f"{party.turn} -" not in party.screen


@pytest.mark.parametrize("players", [NAMES, CROWD, LONG_NAMES])
def test_every_chip_that_moves_in_a_hand_is_named_on_the_screen(party, players):
    party.start("lcr", players, dice="lcr", stake=250, rules=("time-cap=20",))
    chance = random.Random(4)
    while not party.state["over"] and len(party.moves) < 60:
        move = random_move(party.view.game, chance)
        if move.verb != "throw":
            continue
        party.throws(" ".join(move.faces))
        handed = party.view.history[-1].effect.transfers
        told = sum(map(party.text.count, (" to ", " left", " right")))
        assert told == sum(each.source >= 0 for each in handed)
        assert set(party.panel.frame().shortened) <= set(players)


def test_name_and_prize_have_their_own_places_in_every_game(party):
    crops = []
    for game in ("lcr", "poker", "liar"):
        party.start(game, NAMES, first="Łukasz")
        image = party.picture()
        crops.append(image.crop((NAME_LEFT, 0, 100, BAND)))
        assert image.crop((PRIZE_LEFT, 27, WIDTH, 45)).getbbox()[3] >= 17
    assert crops[0] == crops[1] == crops[2]
