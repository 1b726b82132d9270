"""Setting up with the buttons alone."""

import pytest

from dicetable.camera.events import Preview
from dicetable.model.people import numbered_seats
from dicetable.referee.commands import CashOut, RenamePerson, SetCurrency
from dicetable_vision.reading import Tray
from support.party import Party


def first_game(party, newcomers=3):
    party.choose("New game", "LCR", *["+ Newcomer"] * newcomers, "Done")


def test_a_new_box_asks_for_players_and_dice_and_then_plays(party):
    first_game(party)
    party.choose("Pip dice", "First", "Player 2", "Start")
    assert (party.turn, party.chips) == ("Player 2", (3, 3, 3, 0))
    assert party.view.game.setup.dice == "pips"


def test_two_players_are_too_few_for_lcr(party):
    first_game(party, newcomers=2)
    assert "This game seats 3 to 40, not 2." in party.text


def test_dice_that_lay_there_during_set_up_are_not_a_throw(party):
    party.throw("L L L")
    first_game(party)
    party.choose("LCR dice", "Start")
    party.press("ok")
    assert party.moves == []


def test_seats_rules_and_stake_are_chosen_and_remembered(party):
    first_game(party)
    party.choose("LCR dice", "Seats", "Player 1")
    party.press("right", "ok")
    party.choose("Done", "Rules", "Rebuy", "Done", "Stake")
    party.press(*["right"] * 6, "ok")
    party.choose("Start", "In cash")
    party.menu("End the night", "Yes")
    party.switch_on()
    party.hold("back")
    party.press("ok")
    plan = party.view.plan
    assert party.state["waiting"] == "throw"
    assert plan.players == ("Player 2", "Player 1", "Player 3")
    assert (plan.rules, plan.stake, plan.coins) == (("rebuy",), 25, True)


def test_rules_that_clash_are_refused_with_the_reason(party):
    first_game(party)
    party.choose("LCR dice", "Rules", "Rebuy", "More", "Reverse")
    assert party.screen[0] == "Not done"
    assert "rebuy" in party.text.lower()


def test_a_rename_during_the_set_up_keeps_the_seat(party):
    party.start("lcr", dice="lcr")
    party.type("abandon")
    party.choose("New game", "LCR")
    ann = party.view.roster[0]
    party.send(RenamePerson(ann.id, "Annie"))
    party.choose("Start")
    assert list(party.state["chips"]) == ["Annie", "Bob", "Cy"]


def test_somebody_who_has_cashed_out_is_not_seated_again(party):
    party.start("lcr", ("Ann", "Bob", "Cy", "Di"), dice="lcr")
    party.type("C C C", "C C C", "C C C")
    party.send(CashOut("Bob"))
    party.menu("New game", "LCR", "Start")
    assert list(party.state["chips"]) == ["Ann", "Cy", "Di"]


def test_the_stake_is_in_sight_beside_start(party):
    first_game(party)
    party.choose("LCR dice")
    assert party.screen[:3] == ("LCR", "no stake", "> Start")
    party.choose("Stake")
    party.press("right", "ok")
    assert party.screen[:2] == ("LCR", "0.01")


def test_undoing_a_start_says_so_once(party):
    party.start(dice="lcr")
    party.type("C C C", "C C C")
    party.start("liar")
    party.press("back")
    assert party.screen == ("Undone", "The start of Liar Dice")


@pytest.mark.parametrize(("dice", "presses"), [("LCR dice", 13), ("Pip dice", 14)])
def test_twenty_strangers_play_within_fifteen_presses_of_a_new_box(tmp_path, dice, presses):
    with Party(tmp_path) as party:
        party.rest()
        party.press("ok", "left", "right", "back", "ok")
        party.events.put(Preview(b"", None, Tray(), None))
        party.press("ok")
        party.choose("LCR", "How many?")
        party.hold("right")
        party.hold("right")
        party.press("ok")
        assert party.screen[0] == "Which dice?"
        party.choose(dice, "Start")
        assert tuple(party.state["chips"]) == numbered_seats(20)
        assert party.presses == presses <= 15


def test_the_dice_are_never_guessed(party):
    first_game(party)
    party.press("back")
    party.choose("Start")
    assert (party.screen[0], party.view.game) == ("Which dice?", None)


def test_more_numbered_seats_tonight_leave_everybody_their_own(party):
    party.start("lcr", numbered_seats(4), dice="lcr")
    party.send(RenamePerson(party.view.seats[3].id, "Di"))
    party.type("abandon")
    party.choose("New game", "LCR", "Players", "How many?")
    party.press("right", "ok")
    party.choose("Start")
    assert list(party.state["chips"]) == ["Seat 1", "Seat 2", "Seat 3", "Di", "Seat 5"]


def test_strangers_take_the_place_of_last_times_players(party):
    party.start(dice="lcr")
    party.type("abandon")
    party.choose("New game", "LCR", "Players", "How many?")
    party.press("ok")
    party.choose("Start")
    assert tuple(party.state["chips"]) == numbered_seats(10)


def test_which_dice_opens_on_the_last_choice(party):
    first_game(party)
    party.choose("Pip dice", "Dice")
    assert "> Pip dice" in party.screen
    party.choose("Pip dice", "Start")
    party.menu("Abandon", "Yes", "New game", "Poker Dice")
    assert party.screen[0] == "Which dice?"
    assert "> Pip dice" in party.screen


def test_the_stake_and_the_players_stay_when_the_game_is_changed(party):
    first_game(party)
    party.choose("LCR dice", "Stake")
    party.hold("right")
    party.press("ok", "back")
    party.choose("Poker Dice", "Poker dice", "Start", "On the tab")
    plan = party.view.plan
    assert (plan.game, plan.stake, len(plan.players)) == ("poker", 20, 3)


def test_lcr_wild_is_offered_by_name_and_plain_lcr_is_plain_again(party):
    party.choose("New game", "LCR Wild", "How many?")
    party.press("ok")
    party.choose("LCR dice", "Start")
    assert party.view.plan.rules == ("wild=jackpot",)
    party.menu("Abandon", "Yes")
    assert "> LCR Wild again" in party.screen
    party.choose("New game")
    party.press("left", "ok")
    party.choose("Start")
    assert party.view.plan.rules == ()


def test_a_stake_in_another_currency_is_asked_for_again(party):
    party.send(SetCurrency("JPY"))
    party.start(dice="lcr", stake=500)
    party.type("C C C", "C C C", "end")
    party.menu("Set-up", "Currency", "Pound")
    party.hold("back")
    party.choose("LCR again")
    assert party.screen[:3] == ("Stake", "was ¥500", "None")
    party.press("back")
    party.choose("Start")
    assert party.screen[0] == "Stake"
    party.hold("right")
    party.press("ok")
    party.choose("Start", "In cash")
    assert (party.view.currency, party.view.plan.stake, party.view.plan.coins) == ("GBP", 20, True)


def test_a_rule_left_out_says_what_then_holds(party):
    party.choose("New game", "Poker Dice", "How many?")
    party.press("ok")
    party.choose("Poker dice", "Rules")
    assert "> Rounds Usual" in party.screen


def test_the_rules_in_play_and_the_tips_can_be_read(party):
    party.start("poker", rules=("rounds=3",))
    party.menu("Rules")
    assert party.screen[1].startswith("Rounds: 3")
    party.menu("Tips")
    assert party.view.game.about.tips[0].startswith(" ".join(party.screen[1:3]))
