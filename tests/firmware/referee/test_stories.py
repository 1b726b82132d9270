"""Which dice are the throw, from what the watcher says happened to each."""

import pytest


@pytest.fixture
def lcr(party):
    party.start("lcr", dice="lcr")
    return party


@pytest.fixture
def two_due(lcr):
    """Ann has two chips, and an L, an R and a dot lie in the tray."""
    lcr.throws("L R .")
    lcr.type("fix Ann 2 4 3 pot 0")
    return lcr


@pytest.fixture
def poker(party):
    party.start("poker", ("Ann", "Bob"), dice="poker")
    party.throws("K K 9 10 J")
    return party


def lift(table, leave):
    table.throw("", leave=leave)


def comes(table, leave, *dice, state="rest"):
    """Each of `dice` is faces, how they came, and perhaps from which side."""
    table.keep_only(leave)
    for each in dice:
        table.lay(*each)
    table.rest(state=state)


def test_a_die_set_down_is_no_part_of_the_throw_and_no_missed_press(two_due):
    comes(two_due, "", ("R", "placed"))
    two_due.wait(3)
    two_due.throw("C .", leave="R")
    two_due.press("ok")
    assert two_due.moves[-1] == "C dot"


def test_the_count_decides_about_a_die_that_may_only_have_been_knocked(two_due):
    comes(two_due, "", ("C .", "thrown"), ("L", "unclear"))
    two_due.press("ok")
    assert two_due.moves[-1] == "C dot"
    comes(two_due, "", ("C .", "thrown"), ("L", "unclear"))
    two_due.press("ok")
    assert two_due.moves[-1] == "C dot L"


def test_a_knocked_die_never_stands_in_for_a_thrown_one_that_was_read_late(two_due):
    comes(two_due, "", ("C", "thrown"), ("L", "knocked"), state="covered")
    two_due.press("ok", after=0.5)
    comes(two_due, "C L", ("R", "thrown"))
    assert two_due.moves[-1] == "C R"


def test_nor_for_one_that_seemed_to_be_set_down(two_due):
    comes(two_due, "", ("C", "thrown"), ("L", "knocked"), ("R", "placed"))
    two_due.press("ok")
    assert (two_due.view.question.title, two_due.moves[-1]) == ("A die was knocked", "fix")


def test_a_throw_is_asked_about_when_either_of_two_dice_may_have_been_knocked_over(two_due):
    comes(two_due, "", (".", "thrown"), ("C", "thrown or knocked"), ("R", "knocked"))
    two_due.press("ok")
    assert (two_due.view.question.title, two_due.moves[-1]) == ("A die was knocked", "fix")
    two_due.press("ok")
    assert two_due.moves[-1] == "dot C"


def test_two_stories_that_differ_are_asked_about(two_due):
    comes(two_due, "", ("C", "thrown"), ("R .", "unclear"))
    two_due.press("ok")
    assert (two_due.view.question.title, two_due.moves[-1]) == ("Were these thrown?", "fix")
    two_due.choose("Count these")
    assert two_due.moves[-1] == "C R"


@pytest.mark.parametrize(("answer", "moves"), [("Count these", ["L C dot"]), ("Nobody threw", [])])
def test_dice_that_were_set_down_are_asked_about_once(lcr, answer, moves):
    comes(lcr, "", ("L C .", "placed"))
    lcr.press("ok")
    lcr.choose(answer)
    lcr.press("ok")
    assert (lcr.view.question.title, lcr.moves) == ("Nothing moved", moves)


def test_a_throw_that_was_read_counts_at_once_under_a_passing_arm(lcr):
    lcr.throw("L C .")
    lcr.see("covered")
    lcr.press("ok")
    assert lcr.moves == ["L C dot"]


@pytest.mark.parametrize(("seconds", "counted"), [(0.5, ["L L L"]), (2, [])])
def test_a_press_just_before_the_throw_holds_for_it(lcr, seconds, counted):
    lcr.throws("C . .", "")
    lcr.wait(seconds)
    lcr.see("covered")
    lcr.throw("L L L")
    assert lcr.moves[1:] == counted


def test_a_press_waits_for_the_die_that_a_hand_still_hides(lcr):
    comes(lcr, "", ("L C", "thrown"), state="covered")
    lcr.press("ok")
    assert lcr.view.question.title == "Hand in the way"
    comes(lcr, "L C", ("R", "unclear"))
    assert lcr.moves == ["L C R"]


@pytest.mark.parametrize("arrival", ["placed", "unclear"])
def test_a_die_turned_over_after_landing_counts_as_it_landed(lcr, arrival):
    lcr.throw("L C .")
    comes(lcr, "L C", ("R", arrival))
    lcr.press("ok", "ok")
    assert (lcr.view.question.title, lcr.moves) == ("Nothing moved", ["L C dot"])


def test_a_die_dropped_while_picking_up_is_no_missed_press(lcr):
    lcr.throw("R")
    lcr.throws("C . .")
    assert lcr.moves == ["C dot dot"]


def test_a_forgotten_throw_whose_last_die_came_late_is_offered_once(lcr):
    lcr.throw("L R")
    lcr.throw("C", leave="L R")
    lcr.throws(". . .")
    assert lcr.view.question.faces == ("L", "R", "C")
    lcr.press("ok", "ok")
    assert lcr.moves == ["L R C", "dot dot dot"]


def test_typing_a_throw_that_the_camera_never_saw_settles_all_that_was_pending(lcr):
    lcr.throw("L L L")
    lcr.throw("C C C")
    lcr.type("R . .")
    lcr.throws("L . .")
    assert lcr.moves == ["R dot dot", "L dot dot"]


def test_typing_a_throw_settles_it_though_a_die_like_it_lay_there_unpressed(lcr):
    lcr.type("fix Ann 1 1 7 pot 0")
    lcr.throw(".")
    lcr.throw(".", leave=".")
    lcr.type(".")
    lcr.throw("L", leave=". .")
    lcr.press("ok")
    assert lcr.moves == ["fix", "dot", "L"]


def test_an_undo_settles_what_was_pending_and_a_redo_brings_it_back(lcr):
    lcr.throws("C . .")
    lcr.throw("L . .")
    lcr.press("back", "ok", "ok", "ok")
    assert lcr.moves == ["C dot dot", "L dot dot"]
    lcr.throw("R R R")
    lcr.press("back")
    lcr.throws(". . .")
    assert lcr.moves == ["C dot dot", "dot dot dot"]


@pytest.mark.parametrize("arrival", ["placed", "found"])
def test_hands_free_moves_no_chip_for_a_die_that_was_not_thrown(lcr, arrival):
    lcr.menu("Set-up", "Hands-free")
    lcr.hold("back")
    lcr.type("fix Ann 1 4 4 pot 0")
    comes(lcr, "", ("C", arrival))
    lcr.wait(3)
    assert (lcr.moves, lcr.view.question) == (["fix"], None)
    comes(lcr, "", ("L", "thrown"), state="covered")
    assert lcr.moves == ["fix", "L"]


def test_hands_free_asks_about_what_may_have_been_a_throw_before_it_counts_the_next(lcr):
    lcr.menu("Set-up", "Hands-free")
    lcr.hold("back")
    comes(lcr, "", ("C C C", "unclear"))
    lcr.wait(3)
    assert lcr.view.question.title == "Were these thrown?"
    lcr.throw("L . .")
    assert (lcr.view.question.title, lcr.moves) == ("Missed a press?", [])


def test_hands_free_does_not_charge_a_player_whose_throw_lacked_a_die_with_the_next(lcr):
    lcr.menu("Set-up", "Hands-free")
    lcr.hold("back")
    comes(lcr, "", ("C C", "thrown", 0))
    comes(lcr, "", ("L . .", "thrown", 90))
    assert (lcr.view.question.text, lcr.moves) == ("Ann threw 2, not 3", [])


def test_kept_dice_set_aside_and_ok_is_a_stand(poker):
    comes(poker, "9 10 J", ("K K", "placed"))
    poker.press("ok")
    assert poker.moves[1:] == ["stand"]


def test_a_kept_die_that_has_changed_its_face_is_neither_a_stand_nor_a_throw(poker):
    comes(poker, "9 10 J K", ("A", "placed"))
    poker.press("ok")
    assert (poker.view.question.title, poker.moves[1:]) == ("Were these thrown?", [])


def test_kept_dice_lifted_out_first_are_known(poker):
    lift(poker, "K K J")
    lift(poker, "")
    poker.throws("A A Q")
    assert poker.moves[1:] == ["9 10 Q A A"]


def test_ok_stands_while_the_kept_dice_are_still_out(poker):
    lift(poker, "K K J")
    lift(poker, "")
    poker.throws("A A Q")
    poker.press("ok")
    assert (poker.moves[2:], poker.turn) == (["stand"], "Bob")


def test_ok_does_not_stand_unasked_once_another_die_is_picked_up(poker):
    lift(poker, "K K J")
    lift(poker, "")
    poker.throws("A A Q")
    lift(poker, "A A")
    poker.press("ok")
    assert (poker.view.question.title, poker.moves[2:]) == ("Nothing thrown", [])


def test_dice_lifted_out_are_asked_about_if_a_thrown_one_may_be_on_the_floor(poker):
    lift(poker, "9 10 J")
    lift(poker, "")
    poker.throws("A A")
    assert poker.view.question.title == "Throw in the missing die"
    poker.throw("Q", leave="A A")
    poker.press("ok")
    assert poker.moves[1:] == ["Q K K A A"]


def test_kept_dice_that_are_set_back_are_kept(poker):
    poker.throw("A A Q")
    comes(poker, "A A Q", ("9 K", "placed"))
    poker.press("ok")
    assert poker.moves[1:] == ["9 Q K A A"]


def test_the_likeliest_keep_is_the_highest_dice_alike(party):
    party.start("poker", ("Ann", "Bob"), dice="poker")
    party.throws("10 10 A A 9", "K Q J")
    assert [each.label for each in party.view.question.choices][:3] == [
        "A A",
        "A die is missing",
        "10 10",
    ]


def test_dice_shown_after_a_call_need_not_be_thrown(party):
    party.start("liar")
    party.type("bid 2 3", "call Bob")
    comes(party, "", ("3 3 2 4 5", "placed"))
    party.press("ok")
    assert party.moves[-1] == "3 3 2 4 5"


def test_a_die_glimpsed_between_fingers_is_no_missed_press(party):
    party.start("poker", dice="pips")
    party.throws("6 6 3 1 2")
    party.keep_only("6 6")
    party.lay("4?", came="unclear")
    party.rest(state="covered")
    party.throw("5 5 5", leave="6 6")
    party.press("ok")
    assert party.moves[-1] == "5 5 5 6 6"
