import pytest

from dicetable.games.errors import BadSetupError
from dicetable.games.values import FIX, THROW, TIME_UP, Move, Result
from support.scripted_game import ScriptedGame


def lcr(*rules, **setup):
    return ScriptedGame("lcr", *rules, **setup)


def test_left_is_the_next_name_right_the_one_before_and_centre_the_pot():
    table = lcr(players=4).play("L R C")
    assert (table.standings, table.prize) == ((0, 4, 3, 4), 1)
    assert table.handed == [("Ann", "Bob", 1), ("Ann", "Di", 1), ("Ann", "pot", 1)]
    assert table.effect.thrown == ("L", "R", "C")


def test_two_of_a_face_are_one_handing_over():
    assert lcr().play("L . L").handed == [("Ann", "Bob", 2)]


def test_a_die_is_thrown_for_each_chip_up_to_three():
    table = lcr().play("L L .")
    assert (table.turn, table.dice) == ("Bob", 3)
    table.play("...", "...")
    assert (table.turn, table.dice) == ("Ann", 1)
    table.refuses("L L", "Ann needs 1 die, not 2")


def test_a_chipless_player_is_skipped_until_handed_a_chip():
    table = lcr().play("C C C", "...", "...")
    assert table.turn == "Bob"
    table.play("R . .", "...")
    assert (table.turn, table.dice) == ("Ann", 1)


def test_the_last_holder_takes_the_pot_and_keeps_their_own():
    table = lcr().play("C C C", "C C L")
    assert table.game.result == Result((2,), (3, 3, 3), (0, 0, 9), (0, 0, 0), 5, 0, (0, 0, 0))
    assert table.game.board.public == {"chips": {"Ann": 0, "Bob": 0, "Cy": 9}, "pot": 0}
    assert (table.handed[-1], table.news) == (("pot", "Cy", 5), ("Cy wins",))
    table.refuses("...", "game is over")


def test_the_win_waits_for_the_whole_throw():
    assert lcr().play("C C C", "C C R").winners is None


def test_an_empty_pot_can_be_won():
    table = lcr().play("R R R", "L L L")
    assert (table.winners, table.game.result.pot) == (["Cy"], 0)


def test_anybody_may_throw_first():
    assert lcr(first=2).play("L..").standings == (4, 3, 2)


@pytest.mark.parametrize(
    ("rules", "left", "right", "centre", "keeps", "key"),
    [
        ((), "1", "2", "3", "456", "1 left 2 right 3 pot"),
        (("pip-key=456",), "4", "6", "5", "123", "4 left 5 pot 6 right"),
    ],
)
def test_pip_keys(rules, left, right, centre, keeps, key):
    def after(throw):
        return lcr(*rules, dice="pips").play(throw).standings

    assert after(left * 3) == (0, 6, 3)
    assert after(right * 3) == (0, 3, 6)
    assert after(centre * 3) == (0, 3, 3)
    assert after(keeps) == (3, 3, 3)
    assert lcr(*rules, dice="pips").game.key == key


def test_faces_of_other_dice_are_refused():
    lcr().refuses(Move(THROW, ("1", "2", "3")), "'1' is not a face of these dice")
    lcr().refuses("L R wild", "needs the wild rule")
    lcr(dice="pips").refuses("L R wild", "needs the wild rule")


class TestRebuy:
    def test_buys_three_chips_that_feed_the_prize(self):
        table = lcr("rebuy").play("C C C", "rebuy Ann")
        assert (table.standings, table.turn) == ((3, 3, 3), "Bob")
        assert (table.handed, table.game.paid_in(0)) == ([("bank", "Ann", 3)], 6)
        result = table.play("C C C", "C C C").game.result
        assert (result.held, result.bought, result.rebuys) == ((12, 0, 0), (6, 3, 3), (1, 0, 0))

    def test_is_once_a_hand_for_each_player(self):
        table = lcr("rebuy", players=4).play("C C C", "rebuy Ann", "...", "...", "...", "C C C")
        assert table.offers == []
        table.refuses("rebuy Ann", "one rebuy")
        assert table.play("C C C").offers == ["rebuy"]
        assert table.play("rebuy Bob").standings == (0, 3, 3, 3)

    def test_needs_the_rule_and_no_chips(self):
        lcr().play("C C C").refuses("rebuy Ann", "without the rebuy rule")
        lcr("rebuy").refuses("rebuy Ann", "still has chips")

    def test_comes_too_late_after_the_winning_throw(self):
        lcr("rebuy").play("C C C", "C C C").refuses("rebuy Bob", "game is over")

    def test_waits_for_a_steal(self):
        table = lcr("rebuy", "wild", players=4).play("C C C", "w . .")
        assert table.offers == []
        table.refuses("rebuy Ann", "must first steal")


class TestTimeCap:
    def test_the_throw_due_is_the_last_and_most_chips_takes_the_pot(self):
        table = lcr("time-cap=10").play("C C .")
        assert table.game.time_cap == 600
        table.play(Move(TIME_UP))
        assert (table.winners, table.game.time_cap) == (None, None)
        assert (table.play("C . .").winners, table.standings) == (["Cy"], (1, 2, 6))

    def test_level_leaders_split_with_odd_chips_from_the_first_thrower(self):
        table = lcr("time-cap=1", first=1).play(Move(TIME_UP), "C C C")
        assert (table.winners, table.standings) == (["Ann", "Cy"], (4, 0, 5))

    def test_two_pot_halves_before_the_split(self):
        table = lcr("time-cap=1", "two-pot", carry=2).play(Move(TIME_UP), "C C C")
        assert (table.standings, table.prize) == ((0, 5, 4), 2)

    def test_an_ordinary_win_comes_first(self):
        assert lcr("time-cap=1").play("C C C", Move(TIME_UP), "C C C").news == ("Cy wins",)

    def test_the_last_throw_includes_its_steal(self):
        table = lcr("time-cap=1", "wild").play(Move(TIME_UP), "w . .")
        assert table.winners is None
        assert table.play("steal Cy").winners == ["Ann"]

    def test_time_runs_out_once_and_only_with_a_cap(self):
        lcr().refuses(Move(TIME_UP), "No time cap")
        lcr("time-cap=1").play(Move(TIME_UP)).refuses(Move(TIME_UP), "No time cap")
        lcr("time-cap=1").refuses("time-up", "not a face or a move")


class TestWild:
    def test_each_wild_steals_from_a_holder_whom_the_thrower_picks(self):
        table = lcr("wild").play("w w C")
        assert (table.game.waiting.kind, table.turn, table.dice) == ("choice", "Ann", 0)
        assert table.choices == ["Bob", "Cy"]
        table.refuses("...", "Ann must first steal from Bob or Cy")
        table.play("steal Cy", "steal Bob")
        assert (table.standings, table.turn) == ((4, 2, 2), "Bob")

    def test_only_another_holder_can_be_robbed(self):
        table = lcr("wild", players=4).play("C C C")
        table.refuses("steal Cy", "No steal is due")
        table.play("w . .")
        table.refuses("steal Ann", "Ann has no chips; steal from Cy or Di")
        table.refuses("steal Bob", "Bob is the thrower")

    def test_passes_come_first_so_a_chip_just_passed_can_be_stolen(self):
        assert lcr("wild").play("C C C", "w R .").choices == ["Cy", "Ann"]

    def test_one_candidate_needs_no_question(self):
        table = lcr("wild").play("C C C", "w w .")
        assert (table.handed, table.turn) == ([("Cy", "Bob", 2)], "Cy")

    def test_a_wild_with_nobody_left_to_rob_takes_nothing_and_the_win_follows(self):
        table = lcr("wild").play("C C C", "C C .", "w w .")
        assert (table.winners, table.handed[0]) == (["Cy"], ("Bob", "Cy", 1))

    @pytest.mark.parametrize(("rules", "throw"), [((), "4 5 6"), (("pip-key=456",), "1 2 3")])
    def test_one_pip_face_is_the_wild(self, rules, throw):
        table = lcr("wild", *rules, dice="pips").play(throw, "steal Bob")
        assert (table.standings, table.turn) == ((4, 2, 3), "Bob")

    def test_three_wilds_are_three_steals(self):
        table = lcr("wild", carry=4).play("w w w", "steal Bob", "steal Bob", "steal Cy")
        assert (table.standings, table.prize) == ((6, 1, 2), 4)

    def test_the_jackpot_takes_the_pot_with_its_carry_and_play_goes_on(self):
        table = lcr("wild=jackpot", carry=4).play("C . .", "w w w")
        assert (table.standings, table.prize, table.turn) == ((2, 8, 3), 0, "Cy")
        assert table.news == ("Bob hits the jackpot",)

    def test_two_wilds_are_no_jackpot(self):
        assert lcr("wild=jackpot").play("w w .").choices == ["Bob", "Cy"]


class TestTwoPot:
    def test_the_winner_gets_half_rounded_up_and_the_rest_carries(self):
        table = lcr("two-pot").play("C C C", "C C L")
        result = table.game.result
        assert (result.held, result.pot, result.carry) == ((0, 0, 7), 3, 2)
        assert table.game.board.public["pot"] == 2

    def test_the_refund_gives_odd_chips_clockwise_from_the_first_thrower(self):
        table = lcr("two-pot", first=2, carry=4).play("C C C", "C C C")
        assert table.game.result.refund == (2, 1, 2)

    def test_a_last_hand_pays_it_all(self):
        table = lcr("two-pot", carry=3)
        assert table.offers == ["last"]
        table.play("last").refuses("last", "already the last hand")
        assert (table.play("C C C", "C C C").standings, table.prize) == ((0, 0, 12), 0)


class TestReverse:
    def test_the_last_to_run_out_takes_the_pot_and_the_holder_keeps_their_own(self):
        table = lcr("reverse").play("C C C", "C C L")
        assert (table.winners, table.standings) == (["Bob"], (0, 5, 4))

    def test_steals_run_people_out_in_the_order_chosen(self):
        table = lcr("reverse", "wild").play("fix Ann 3 1 1 pot 4", "w w .", "steal Cy")
        assert table.winners == ["Bob"]

    def test_a_leaver_forfeits_to_whoever_ran_out_before(self):
        assert lcr("reverse").play("C C C", "leave Bob").winners == ["Ann"]


class TestDotToWin:
    def test_the_last_holder_must_throw_nothing_but_dots(self):
        table = lcr("dot-to-win").play("C C C", "C C C")
        assert (table.winners, table.turn) == (None, "Cy")
        assert (table.play("C . .").winners, table.turn) == (None, "Cy")
        assert (table.play(". .").winners, table.standings) == (["Cy"], (0, 0, 9))

    def test_wilds_count_as_dots(self):
        assert lcr("dot-to-win", "wild").play("CCC", "CCC", "w . w").winners == ["Cy"]

    def test_a_throw_that_starts_with_two_holders_cannot_win(self):
        table = lcr("dot-to-win", "wild").play("C C C", "w w w")
        assert (table.standings, table.winners) == ((0, 6, 0), None)

    def test_rebuys_stay_open(self):
        table = lcr("dot-to-win", "rebuy").play("C C C", "C C C", "rebuy Ann", "...")
        assert (table.winners, table.turn) == (None, "Ann")

    def test_if_the_last_chip_goes_in_nobody_wins_and_the_pot_carries(self):
        result = lcr("dot-to-win").play("CCC", "CCC", "CCC").game.result
        assert (result.winners, result.carry, result.refund) == ((), 9, (3, 3, 3))

    def test_in_a_last_hand_that_pot_goes_back_at_once(self):
        table = lcr("dot-to-win", carry=1, first=1).play("last", "CCC", "CCC", "CCC")
        assert (table.winners, table.standings, table.prize) == ([], (3, 4, 3), 0)


class TestLeaving:
    def test_the_chips_go_in_the_pot_and_the_seat_closes_up(self):
        table = lcr(players=4).play("leave Bob", "L . .")
        assert (table.standings, table.prize, table.turn) == ((2, 0, 4, 3), 3, "Cy")
        assert table.game.board.out == {1}
        table.refuses("leave Bob", "Bob is out of this game")

    def test_two_may_go_on(self):
        table = lcr().play("leave Ann")
        assert table.play("L R .").handed == [("Bob", "Cy", 2)]

    def test_it_can_decide_the_hand(self):
        assert lcr().play("C C C", "leave Cy").winners == ["Bob"]

    def test_the_last_one_seated_wins_even_without_chips(self):
        assert lcr("dot-to-win").play("C C C", "leave Bob", "leave Cy").winners == ["Ann"]

    def test_a_steal_goes_on_without_the_leaver(self):
        assert lcr("wild").play("w . .", "leave Bob").standings == (4, 0, 2)
        assert lcr("wild").play("w . .", "leave Ann").standings == (0, 3, 3)

    def test_a_leaver_has_no_share_of_the_carry(self):
        table = lcr("two-pot").play("leave Ann", "C C C")
        assert table.game.result.refund == (0, 2, 1)


class TestFix:
    def test_sets_chips_pot_and_turn(self):
        table = lcr().play("fix Cy 3 2 1 pot 3")
        assert (table.standings, table.prize, table.turn, table.dice) == ((3, 2, 1), 3, "Cy", 1)

    def test_checks_the_total(self):
        lcr(carry=1).refuses("fix Ann 3 3 3 pot 0", "makes 9 chips, but 10 are in play")

    def test_refuses_impossible_tables(self):
        lcr().refuses("fix Ann 0 0 0 pot 9", "Somebody must hold a chip")
        lcr().refuses(Move(FIX, seat=0, numbers=(5, 5, -1, 0)), "none below 0")
        lcr().play("leave Bob").refuses("fix Ann 3 3 3 pot 0", "Bob has left")

    def test_the_usual_rules_then_apply(self):
        assert lcr().play("fix Ann 0 4 4 pot 1").turn == "Bob"
        assert lcr().play("fix Ann 0 4 0 pot 5").winners == ["Bob"]


@pytest.mark.parametrize("key", ["5L4C6R", "4c 6r 5l", "L5,C4,R6"])
def test_any_familys_key_is_taken_in_any_order(key):
    table = ScriptedGame("lcr", f"pip-key={key}", dice="pips").play("5 5 6")
    assert (table.game.setup.rules, table.game.key) == (("pip-key=5L4C6R",), "4 pot 5 left 6 right")
    assert table.handed == [("Ann", "Bob", 2), ("Ann", "Cy", 1)]
    assert table.play("4 1 3").handed == [("Bob", "pot", 1)]


def test_the_wild_is_the_lowest_face_that_the_key_leaves():
    game = ScriptedGame("lcr", "pip-key=1L6C2R", "wild", dice="pips").game
    assert game.key == "1 L 2 R 3 wild 6 pot"


@pytest.mark.parametrize(("key", "rules"), [("1L2R3C", ()), ("4L5C6R", ("pip-key=456",))])
def test_a_well_known_key_has_one_spelling(key, rules):
    assert ScriptedGame("lcr", f"pip-key={key}", dice="pips").game.setup.rules == rules


@pytest.mark.parametrize("key", ["5L5C6R", "5L4L6R", "7L4C6R", "5L4C", "546", ""])
def test_a_bad_key_is_refused_with_an_example(key):
    with pytest.raises(BadSetupError, match="three different faces"):
        ScriptedGame("lcr", f"pip-key={key}", dice="pips")
