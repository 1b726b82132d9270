"""Setting up with the buttons alone."""

import cv2
import numpy as np

from dicetable.camera.events import Preview
from dicetable.referee.commands import Aim, CashOut, RenamePerson
from dicetable_vision.reading import Tray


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


def test_a_name_is_spelt_letter_by_letter_and_may_not_repeat(party):
    party.start()
    party.menu("Players", "Cy", "Rename")
    party.press("ok", *["right"] * 13, "ok", "ok")
    party.hold("ok")
    assert party.screen[0] == "Not done"
    party.press("ok", "back", "left", "left", "ok")
    party.hold("ok")
    assert list(party.state["chips"]) == ["Ann", "Bob", "Anl"]


def test_power_on_with_a_night_open_offers_to_resume(party):
    party.start()
    party.throws("L C .")
    shown = party.screen
    party.switch_on()
    party.rest()
    assert party.screen[1:] == ("> Resume", "Close it and show the tally")
    party.press("ok")
    assert party.screen == shown


def test_aiming_from_a_phone_comes_before_the_first_runs_panel_test(party):
    party.switch_on()
    party.send(Aim(on=True))
    party.events.put(Preview(b"", None, Tray((0.1, 0.1, 0.9, 0.9), 0.05), None))
    party.press("ok")
    assert (party.view.aiming, party.view.aimed) == (False, True)


def test_the_first_run_tests_the_panel_and_aims_the_camera_once(party):
    party.switch_on()
    party.rest()
    assert "Frame on all four sides?" in party.screen
    party.press("ok", "right")
    assert "That was RIGHT." in party.screen
    party.press("left", "right", "back", "ok")
    tray = Tray((0.1, 0.1, 0.9, 0.9), 0.05)
    party.events.put(Preview(b"", "too dark: add light", tray, 4.0))
    party.press("ok")
    assert party.screen[:2] == ("Aim the camera", "Too dark: add light")
    party.events.put(Preview(b"", None, tray, 4.0))
    party.press("ok")
    party.switch_on()
    assert (party.screen[0], party.view.aimed) == ("dicetable", True)
    party.start()
    party.rest(knocked=True)
    assert "Camera moved: aim it again" in party.screen


def scan(party):
    pixels = np.array(party.picture().convert("L"))
    return cv2.QRCodeDetector().detectAndDecode(np.kron(pixels, np.ones((6, 6), np.uint8)))[0]


def test_the_phone_code_decodes_from_the_displays_own_pixels(party):
    party.menu("Phone", "Host")
    assert scan(party) == "http://192.168.100.100:8080/?k=abcdefghjkmnpqrs"
    assert party.table.snapshot.secret
    party.press("back")
    party.choose("Guests")
    assert scan(party).endswith(f"?k={party.machine.keys.watch}")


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


def test_settling_up_accounts_for_whoever_has_cashed_out(party):
    party.start(dice="lcr", stake=25)
    party.type("C C C", "C C C")
    party.menu("Cash out", "Bob", "Yes")
    party.menu("End the night", "Yes")
    party.press("ok")
    assert party.screen[0] == "Settle up"
    assert "Bob paid Cy 0.75" in party.text
