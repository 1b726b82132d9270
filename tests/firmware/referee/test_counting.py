"""One press a throw, and everything that can come between the press and the move."""

import pytest


@pytest.fixture
def lcr(party):
    party.start("lcr", dice="lcr")
    return party


def test_a_sure_throw_is_counted_with_one_press(lcr):
    lcr.throws("L C .")
    assert lcr.chips == (1, 4, 3, 1)
    assert lcr.screen[:5] == ("Bob", "3 dice", "Pot 1", "Ann threw", "L C dot")
    assert "Ann gives 1 to Bob, 1 to pot" in lcr.text


def test_a_throw_moves_nothing_until_ok(lcr):
    lcr.throw("C C C")
    lcr.wait(60)
    assert lcr.moves == []


def test_pip_dice_show_their_key(party):
    party.start("lcr", dice="pips")
    party.throws("1 5 6")
    assert party.view.game.key in party.screen


def test_an_unsure_die_is_marked_and_can_be_changed(lcr):
    lcr.throws("L C? .")
    assert lcr.moves == []
    assert "Die 2 is marked" in lcr.screen
    assert "A die is cocked: lay it flat" in lcr.text
    lcr.press("left", "ok")
    assert lcr.moves == ["L L dot"]


def test_a_double_tap_does_not_accept_a_guess(lcr):
    lcr.throws("L C? .")
    lcr.press("ok", after=0.2)
    assert lcr.moves == []
    lcr.press("ok")
    assert lcr.moves == ["L C dot"]


def test_a_doubt_about_the_whole_picture_offers_every_die(lcr):
    lcr.throw("L C .", doubt="too dark: add light")
    lcr.press("ok")
    assert "Too dark: add light" in lcr.text
    lcr.press("right", "right", "ok", "ok", "ok")
    assert lcr.moves == ["C C dot"]


def test_a_wild_face_is_doubted_in_a_game_without_wilds(lcr):
    lcr.throws("L W .")
    assert lcr.moves == []
    assert "No wild in this game" in lcr.text


def test_a_cocked_die_set_straight_is_the_same_throw(lcr):
    lcr.throws("L C? .")
    lcr.throw("R", leave="L .")
    lcr.press("ok")
    assert lcr.moves == ["L dot R"]


def test_a_cocked_die_set_straight_before_the_press_is_one_throw(lcr):
    lcr.throw("L C? .")
    lcr.throw("R", leave="L .")
    lcr.press("ok")
    assert lcr.moves == ["L dot R"]


@pytest.mark.parametrize("presses", [["ok"], ["ok", "back"]])
@pytest.mark.parametrize(("faces", "leave"), [("R R R", ""), ("R R", "L")])
def test_an_unanswered_doubt_is_not_paid_for_with_the_next_players_dice(lcr, presses, faces, leave):
    lcr.throw("L C? .")
    lcr.press(*presses)
    lcr.throw(faces, leave)
    lcr.press("ok")
    assert lcr.screen[:3] == ("Missed a press?", "Ann threw", "L C dot")


def test_a_throw_that_was_refused_is_not_offered_again(lcr):
    lcr.throws("L R C .", "C . .")
    assert lcr.moves == ["C dot dot"]


@pytest.mark.parametrize(
    ("state", "arrival"), [("covered", "placed"), ("moving", "thrown"), ("blind", "found")]
)
def test_a_throw_entered_while_out_of_sight_is_not_counted_when_it_is_seen(lcr, state, arrival):
    lcr.see(state)
    lcr.type("L C .")
    lcr.lay("L C .", arrival)
    lcr.rest()
    lcr.press("ok")
    assert (lcr.screen[0], lcr.moves) == ("Nothing moved", ["L C dot"])


def test_a_misread_entered_by_hand_leaves_later_unpressed_throws_waiting(lcr):
    lcr.throw("L . .")
    lcr.throw("C C .")
    lcr.type("R . .")
    lcr.press("ok")
    assert lcr.moves == ["R dot dot", "C C dot"]


def test_a_fixed_table_has_accounted_for_the_dice_in_the_tray(lcr):
    lcr.throw("C . .")
    lcr.type("fix Bob 2 3 3 pot 1")
    lcr.press("ok")
    assert (lcr.screen[0], lcr.moves) == ("Nothing moved", ["fix"])
    lcr.choose("Count these dice")
    assert lcr.chips == (2, 2, 3, 2)


def test_dice_thrown_in_a_pause_are_nobodys_throw(lcr):
    lcr.menu("Pause")
    lcr.throw("C C C")
    lcr.press("ok", "ok")
    assert (lcr.screen[0], lcr.moves) == ("Nothing moved", [])


def test_the_last_throw_is_not_counted_again_after_a_restart(lcr):
    lcr.throws("C . .")
    lcr.switch_on()
    lcr.rest()
    lcr.press("ok")
    lcr.press("ok", after=0.2)
    assert lcr.screen[0] == "Bob"
    lcr.press("ok")
    assert (lcr.screen[0], lcr.moves) == ("Nothing moved", ["C dot dot"])


@pytest.mark.parametrize(
    ("faces", "problem"),
    [
        ("L R", "2 dice in view, 3 expected"),
        ("L R C .", "4 dice in view, 3 expected"),
        ("", "No dice in view, 3 expected"),
    ],
)
def test_a_wrong_count_says_what_it_sees_and_needs(lcr, faces, problem):
    lcr.throws(faces)
    assert problem in lcr.screen
    lcr.press("ok", "ok", "ok")
    assert lcr.moves == []


def test_a_wrong_count_can_be_entered_by_hand_and_then_is_not_counted_again(lcr):
    lcr.throws("L R")
    lcr.press("right", "ok", "ok", "ok", "ok")
    assert lcr.moves == ["L R dot"]
    assert "Nothing moved" in lcr.screen


def test_a_die_left_lying_is_no_part_of_the_throw(lcr):
    lcr.throws("C . .", ". . .", "L? . .")
    lcr.press("ok")
    lcr.type("fix Ann 2 3 3 pot 1")
    lcr.throw("C R", leave="L")
    lcr.press("ok")
    assert lcr.moves[-1] == "C R"


def test_three_new_dice_where_two_are_due(lcr):
    lcr.throws("C . .", ". . .", ". . .", "L L L")
    assert "3 dice in view, 2 expected" in lcr.screen
    assert len(lcr.moves) == 3


@pytest.mark.parametrize("pressed_early", [False, True])
def test_a_die_from_the_floor_can_be_thrown_in_late(lcr, pressed_early):
    lcr.throw("L R")
    if pressed_early:
        lcr.press("ok")
    lcr.throw("C", leave="L R")
    lcr.press("ok")
    assert lcr.moves == ["L R C"]


def test_ok_again_with_nothing_moved_asks_and_never_counts(lcr):
    lcr.throws("C . .")
    lcr.press("ok")
    assert lcr.screen[0] == "Nothing moved"
    lcr.press(*["ok"] * 5)
    assert lcr.moves == ["C dot dot"]


def test_a_new_throw_with_the_same_faces_counts(lcr):
    lcr.throws("C . .")
    lcr.press("ok")
    lcr.throws("C . .")
    assert lcr.chips == (2, 2, 3, 2)


def test_dice_that_were_not_seen_thrown_count_only_when_asked_for(lcr):
    lcr.throws("C . .")
    lcr.lose_track()
    lcr.rest()
    lcr.press("ok")
    assert (lcr.screen[0], len(lcr.moves)) == ("Nothing moved", 1)
    lcr.choose("Count these dice")
    assert len(lcr.moves) == 2


def test_it_waits_for_rolling_dice_and_never_reads_the_rest_before(lcr):
    lcr.throw("L R")
    lcr.see("moving")
    lcr.press("ok")
    assert lcr.screen[0] == "Dice moving"
    lcr.throw("C", leave="L R")
    assert lcr.moves == ["L R C"]


def test_a_hand_that_stays_counts_nothing_even_when_it_goes(lcr):
    lcr.see("covered")
    lcr.press("ok")
    lcr.wait(4)
    assert "Nothing was counted" in lcr.text
    lcr.throw("C C C")
    assert (lcr.moves, lcr.screen[0]) == ([], "Ann")


def test_back_during_a_read_cancels_the_read_and_undoes_nothing(lcr):
    lcr.throws("C . .")
    lcr.see("moving")
    lcr.press("ok", "back")
    lcr.throw("C C C")
    assert lcr.moves == ["C dot dot"]


def test_forgotten_presses_are_offered_in_order(lcr):
    for faces in ("L . .", "", "C C .", "R . ."):
        lcr.throw(faces)
    lcr.press("ok")
    assert (lcr.moves, lcr.screen[1:3]) == ([], ("Ann threw", "L dot dot"))
    lcr.press("ok")
    assert "OK: the next throw seen" in lcr.screen
    lcr.press("ok")
    assert lcr.screen[1:3] == ("Bob threw", "C C dot")
    lcr.press("ok", "ok")
    assert lcr.moves == ["L dot dot", "C C dot", "R dot dot"]
    assert "OK: the next throw seen" not in lcr.screen


def test_a_practice_throw_can_be_skipped(lcr):
    lcr.throw("C C C")
    lcr.throws("L . .")
    lcr.choose("Skip it")
    assert lcr.moves == ["L dot dot"]


def test_a_throw_picked_up_before_the_press_is_counted(lcr):
    lcr.throw("C . .")
    lcr.throws("")
    assert lcr.moves == ["C dot dot"]


def test_hands_free_counts_a_settled_throw_but_no_pick_up_slide_or_guess(lcr):
    lcr.menu("Set-up", "Hands-free")
    lcr.hold("back")
    lcr.throw("C . .")
    assert lcr.moves == ["C dot dot"]
    lcr.lose_track()
    lcr.rest()
    lcr.throw("", leave="C")
    lcr.throw("L? . .")
    assert (len(lcr.moves), lcr.screen[0]) == (1, "Is this right?")


def test_hands_free_counts_through_a_notice_and_says_when_a_die_is_short(lcr):
    lcr.menu("Set-up", "Hands-free")
    lcr.hold("back")
    lcr.menu("Rules")
    lcr.throw("C .")
    lcr.wait(3)
    assert "2 dice in view, 3 expected" in lcr.screen
    lcr.throw("L", leave="C .")
    assert lcr.moves == ["C dot L"]


def test_without_a_camera_ok_enters_the_throw(lcr):
    lcr.see("blind", fault="no camera")
    lcr.press("ok")
    lcr.enter("L R .")
    assert lcr.moves == ["L R dot"]


def test_a_wild_asks_whom_to_steal_from(party):
    party.start("lcr", dice="lcr", rules=("wild",))
    party.throws("W . .")
    party.press("ok")
    party.choose("Cy")
    assert party.chips == (4, 3, 2, 0)


def test_a_missed_throw_that_lacks_a_die_is_offered_to_enter_and_not_to_count(lcr):
    lcr.throw("L R")
    lcr.throws("C . .")
    assert lcr.screen[1:4] == ("Ann threw 2, not 3", "L R", "> Enter it")
    lcr.press("ok", "ok", "ok", "ok", "ok")
    assert lcr.moves == ["L R dot", "C dot dot"]


def test_too_few_dice_says_how_many_to_throw_in(lcr):
    lcr.throws("L R")
    assert "Throw in 1 more" in lcr.text


def test_with_the_extra_die_taken_out_one_press_counts(lcr):
    lcr.throws("L R C .")
    lcr.throw("", leave="L R C")
    lcr.press("ok")
    assert lcr.moves == ["L R C"]


@pytest.mark.parametrize(
    ("plan", "counted", "thrown", "title"),
    [
        ({}, (), ("L . .", "C . ."), "Missed a press?"),
        ({"rules": ("wild",)}, ("W . .",), (), "Steal from?"),
        ({"game": "poker"}, ("K K 9 J A",), ("9 9 9 Q A",), "Ann again, or Bob?"),
    ],
    ids=["missed press", "steal", "whose throw"],
)
def test_a_double_tap_leaves_the_question_that_it_raised_open(party, plan, counted, thrown, title):
    party.start(**plan)
    party.throws(*counted)
    for faces in thrown:
        party.throw(faces)
    party.press("ok")
    asked, moves = party.view.question, party.moves
    party.press("ok", after=0.225)
    assert (asked.title, party.view.question, party.moves) == (title, asked, moves)


def test_a_press_that_answers_not_counted_waits_for_dice_that_still_roll(lcr):
    lcr.throws("C C")
    assert lcr.screen[0] == "Not counted"
    lcr.see("moving")
    lcr.press("ok")
    lcr.throw("C . .")
    assert lcr.chips == (2, 3, 3, 1)
