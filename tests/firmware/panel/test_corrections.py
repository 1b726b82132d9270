"""Undo, the history, and fixing the table."""

import pytest


@pytest.fixture
def lcr(party):
    party.start("lcr", dice="lcr")
    party.throws("L C .")
    return party


def test_back_undoes_and_says_what_to_hand_back(lcr):
    lcr.press("back")
    assert lcr.chips == (3, 3, 3, 0)
    assert "Bob gives 1 to Ann" in lcr.text
    assert "Ann takes 1 from pot" in lcr.text


def test_an_undo_that_needs_a_screen_of_its_own_says_what_ok_does(party):
    party.start("lcr", ("Alexandria", "Bartholomew", "Christopher"), dice="lcr")
    party.throws("L R C")
    party.press("back")
    assert party.screen[:2] == ("Undone", "OK: redo it")


def test_ok_after_undo_offers_the_throw_to_change(lcr):
    lcr.press("back", "ok", "right", "right", "ok", "ok", "ok")
    assert lcr.moves == ["C C dot"]


def test_undone_throws_are_redone_in_order(lcr):
    lcr.throws("R R .")
    lcr.press("back", "back", "ok", "ok", "ok", "ok")
    assert lcr.moves == ["L C dot", "R R dot"]


def test_dice_thrown_before_the_undo_wait_for_their_own_thrower(lcr):
    lcr.throw("R R R")
    lcr.press("back", "ok", "ok", "ok")
    assert lcr.moves == ["L C dot", "R R R"]


def test_a_new_throw_after_undo_counts_at_once(lcr):
    lcr.press("back")
    lcr.throws("R . .")
    assert lcr.moves == ["R dot dot"]


def test_a_press_after_undo_waits_for_a_new_throw_that_still_rolls(lcr):
    lcr.press("back")
    lcr.see("moving")
    lcr.press("ok")
    lcr.throw("R . .")
    assert lcr.moves == ["R dot dot"]


def test_undo_goes_back_across_the_next_hand_but_asks_before_it_takes_back_the_win(lcr):
    lcr.throws("C C C", "C C C", "C")
    assert lcr.screen[0] == "Bob wins"
    lcr.press("ok", "ok")
    assert lcr.moves == []
    lcr.press("back")
    lcr.press(*["back"] * 8)  # As a child does.
    assert lcr.state["winners"] == ["Bob"]
    lcr.hold("back")
    lcr.press("back")
    assert "Take back Bob's win?" in lcr.text
    lcr.choose("Yes")
    assert not lcr.state["over"]


def test_undo_does_not_reach_into_a_closed_night(lcr):
    lcr.menu("End the night", "Yes")
    revision = lcr.state["revision"]
    lcr.press(*["back"] * 5)
    assert (lcr.state["revision"], lcr.state["game"]) == (revision, None)


def test_a_misread_is_corrected_in_the_history_and_later_throws_stand(lcr):
    lcr.throws(". . .", "R . .")
    lcr.menu("History", "Ann")
    lcr.press("left", "ok", "ok", "ok")
    assert lcr.moves == ["dot C dot", "dot dot dot", "R dot dot"]
    assert "Bob gives 1 to Ann" in lcr.text


def test_fix_table_checks_the_total_and_can_be_undone(lcr):
    lcr.menu("Catch up", "Fix table", "Ann")
    lcr.press("right", "ok")
    assert "1 over" in lcr.screen
    lcr.choose("Save")
    assert (lcr.screen[0], lcr.chips) == ("Not done", (1, 4, 3, 1))
    lcr.press("ok")
    lcr.choose("Pot")
    lcr.press("left", "ok")
    lcr.choose("Turn", "Cy", "Save")
    assert (lcr.turn, lcr.chips) == ("Cy", (2, 4, 3, 0))
    assert lcr.screen[3:] == ("Table fixed",)
    lcr.press("back")
    assert (lcr.turn, lcr.chips) == ("Bob", (1, 4, 3, 1))


def test_looking_at_the_pages_changes_nothing(lcr):
    before = lcr.state
    lcr.press("right")
    assert lcr.screen == ("Chips", "Pot 1", "Ann 1", "Bob 4", "Cy 3")
    lcr.press("right")
    lcr.until(lambda: "%" in lcr.text)
    lcr.press("back")
    assert lcr.state == before


def test_ok_on_a_page_still_counts_the_throw(lcr):
    lcr.throw("C . .")
    lcr.press("right", "ok")
    assert lcr.turn == "Cy"


def test_a_correction_that_no_longer_fits_leads_to_fix_table(party):
    party.start(dice="lcr")
    party.type(". . .", ". . .", ". . .", "L L L")
    party.menu("History")
    party.press("left", "ok", "right", "ok", "ok", "ok")
    assert party.screen[0] == "Not corrected"
    party.choose("Fix table")
    assert party.screen[:2] == ("Fix table", "adds up")


def test_a_correction_that_changes_the_winner_says_who_hands_over_the_cash(party):
    rules = ("rounds=1", "showdown")
    party.start("poker", ("Ann", "Bob"), dice="poker", rules=rules, stake=100, coins=True)
    party.type("9 10 J K A", "9 10 J Q A")
    party.menu("History", "Bob")
    party.press("right", *["ok"] * 5)
    assert party.state["winners"] == ["Bob"]
    assert "Ann hands Bob 2.00" in party.text
