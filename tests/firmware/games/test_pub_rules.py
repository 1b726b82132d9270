"""`opener-sets-throws` in Poker Dice and `spot-on` in Liar Dice."""

import pytest

from dicetable.games.errors import MalformedMoveError
from dicetable.games.values import Answer
from support.scripted_game import ScriptedGame


class TestOpenerSetsThrows:
    def test_a_turn_ends_by_itself_at_the_openers_last_throw(self):
        table = ScriptedGame("poker", "opener-sets-throws").play("99JQA", "99KQA", "stand")
        assert table.news[-1] == "The others get 2 throws"
        assert table.game.board.lines[0] == "Up to 2 throws"
        assert table.play("TTJQA", "TTKQA").turn == "Cy"

    def test_only_the_opener_sets_it_and_only_for_that_round(self):
        table = ScriptedGame("poker", "opener-sets-throws").play("99JQA", "99KQA", "stand")
        table.play("TTJQA", "stand")
        assert table.game.board.public["throws_left"] == 2
        table.play("AAAAA", "stand")
        assert (table.prize, table.game.board.public["throws_left"]) == (2, 3)

    def test_the_limit_outlasts_an_opener_who_leaves(self):
        table = ScriptedGame("poker", "opener-sets-throws", players=4)
        table.play("99JQA", "99KQA", "stand", "leave Ann", "TTJQA", "stand")
        assert table.game.board.public["throws_left"] == 2

    def test_an_opener_who_leaves_in_mid_turn_passes_the_choice_on(self):
        table = ScriptedGame("poker", "opener-sets-throws", players=4)
        table.play("99JQA", "99KQA", "leave Ann", "TTJQA", "stand")
        assert table.game.board.lines[0] == "One throw"

    def test_the_throw_for_the_start_sets_nothing(self):
        table = ScriptedGame("poker", "opener-sets-throws", players=2, first=None).play("9", "A")
        assert table.game.board.public["throws_left"] == 3


class TestSpotOn:
    def test_an_exact_bid_costs_everybody_else_a_die_and_the_caller_opens(self):
        table = ScriptedGame("liar", "spot-on").play("bid 4 5", "exact Cy")
        assert table.news == ("Cy says exactly four 5s",)
        table.play("count 4")
        assert (table.standings, table.turn) == ((4, 4, 5), "Cy")
        assert table.news == ("All but Cy lose a die", "Four 5s is exact: 4 found")

    @pytest.mark.parametrize("matched", [3, 5])
    def test_any_other_count_costs_the_caller(self, matched):
        table = ScriptedGame("liar", "spot-on").play("bid 4 5", "exact Cy", f"count {matched}")
        assert (table.standings, table.turn) == ((5, 5, 4), "Cy")

    def test_shown_dice_count_with_their_wilds(self):
        table = ScriptedGame("liar", "spot-on", "wild=1", players=2)
        assert table.play("bid 3 5", "exact Bob", "51222", "53333").standings == (4, 5)

    def test_the_next_round_is_called_in_the_ordinary_way(self):
        table = ScriptedGame("liar", "spot-on").play("bid 4 5", "exact Cy", "count 4")
        assert table.play("bid 2 2", "call Ann", "count 2").standings == (3, 4, 5)

    def test_it_can_knock_everybody_else_out_at_once(self):
        table = ScriptedGame("liar", "spot-on", "lives=1").play("bid 4 5", "exact Bob", "count 4")
        assert (table.winners, table.game.result.held) == (["Bob"], (0, 3, 0))

    def test_who_lost_is_still_one_question(self):
        table = ScriptedGame("liar", "spot-on").play("leave Ann")
        assert table.choices == ["Bob", "Cy", "All but Bob", "All but Cy"]
        offer = table.game.waiting.offer
        move = offer.move([offer.questions[0].answers[-1]])
        assert move == table.game.parse("Lost all but CY")
        assert (table.play(move).standings, table.turn) == ((0, 4, 5), "Cy")

    def test_it_needs_its_rule_and_a_bid(self):
        ScriptedGame("liar", "spot-on").refuses("exact Bob", "no bid")
        plain = ScriptedGame("liar").play("bid 1 2")
        assert plain.offers == ["bid", "call"]
        plain.refuses("exact Bob", "without the spot-on rule")
        plain.refuses("lost all but Bob", "without the spot-on rule")


@pytest.mark.parametrize("answers", [[], [Answer("Zed", "Zed", seat=7)]])
def test_an_offer_takes_only_its_own_answers(answers):
    with pytest.raises(MalformedMoveError, match="from its choices"):
        ScriptedGame("liar").game.waiting.offer.move(answers)
