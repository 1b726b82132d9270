import pytest

from dicetable.games.values import Move, Result
from support.scripted_game import ScriptedGame

PAIR, TRIPS, HOUSE, FIVE = "99JQK", "KKKAQ", "KKK99", "AAAAA"


class Poker(ScriptedGame):
    def __init__(self, *rules, **setup):
        super().__init__("poker", *rules, **setup)

    def hands(self, *hands):
        """Each player in turn stands on a first throw."""
        for hand in hands:
            self.play(hand)
            if self.game.waiting.stand:
                self.play("stand")
        return self

    @property
    def stage(self):
        return self.game.board.public["stage"]


def test_the_highest_die_opens_and_those_level_throw_again():
    table = Poker(first=None)
    assert (table.turn, table.dice) == ("Ann", 1)
    table.refuses("stand", "must throw")
    assert table.play("10", "K", "K").turn == "Bob"
    table.play("9", "J")
    assert (table.turn, table.dice, table.news) == ("Cy", 5, ("Cy opens",))


def test_a_wild_face_is_only_itself_in_the_roll_off():
    assert Poker("wild=9", first=None).play("9", "10", "9").turn == "Bob"


def test_a_turn_ends_by_itself_on_the_third_throw():
    table = Poker().play("9 9 J Q K")
    assert table.game.waiting.kept == ("9", "9", "J", "Q", "K")
    assert table.game.waiting.stand == Move("stand")
    assert table.effect.thrown == ("9", "9", "J", "Q", "K")
    table.play("A A A 10 10")
    assert (table.turn, table.effect.thrown, table.effect.hand) == ("Ann", (), None)
    table.play(TRIPS)
    assert (table.turn, table.game.waiting.kept) == ("Bob", ())
    assert (table.news, table.effect.hand[1]) == (("Ann: Three Kings",), "Three Kings")


def test_a_player_may_stand_after_one_throw_or_two_but_not_none():
    table = Poker().play(PAIR, "stand", PAIR, TRIPS, "stand")
    assert table.turn == "Cy"
    table.refuses("stand", "Cy must throw before standing")
    table.refuses("K K K", "Cy needs 5 dice, not 3")


def test_the_screen_names_the_hand_the_throws_left_and_the_hand_to_beat():
    board = Poker().hands("Q K A K K").play("9 9 J J A").game.board
    assert board.lines == ("Two pair, 2 to go", "Beat K K K A Q")
    assert (board.public["hand"], board.public["throws_left"]) == ("Two pair, J and 9", 2)


@pytest.mark.parametrize(
    ("better", "worse", "why"),
    [
        ("99999", "AAAAK", "Five of a kind beats four of a kind"),
        ("9999T", "AAAKK", "Four of a kind beats full house"),
        ("999TT", "TJQKA", "Full house beats straight"),
        ("9TJQK", "AAAKQ", "Straight beats three of a kind"),
        ("999TJ", "AAKKQ", "Three of a kind beats two pair"),
        ("99TTJ", "AAKQJ", "Two pair beats one pair"),
        ("99TJQ", "9JQKA", "One pair beats high die"),
        ("KKK99", "QQQAA", "Kings beat Queens"),
        ("KKKJJ", "KKKTT", "Jacks beat 10s"),
        ("AA99T", "KKQQA", "Aces beat Kings"),
        ("AAJJ9", "AATTK", "Jacks beat 10s"),
        ("KKKA9", "KKKQJ", "Kicker: A over Q"),
        ("99AKQ", "99AKJ", "Kicker: Q over J"),
        ("9JQKA", "9TQKA", "Kicker: J over 10"),
    ],
)
def test_the_round_is_won_for_a_reason(better, worse, why):
    won, *reason, _ = Poker(players=2).hands(worse, better).news
    assert (won, " ".join(reason)) == ("Bob wins round 1", why)


def test_the_straights_are_equal_unless_the_high_one_is_agreed_to_win():
    assert Poker(players=2).hands("9TJQK", "TJQKA").standings == (0, 0)
    assert Poker("high-straight", players=2).hands("9TJQK", "TJQKA").standings == (0, 1)


def test_pips_run_from_the_one_up_to_the_six():
    table = Poker(players=2, dice="pips").hands("1 1 1 2 3", "6 6 6 2 3")
    assert table.news == ("Bob wins round 1", "6s beat 1s", "Bob: Three 6s")


@pytest.mark.parametrize(
    ("faces", "name"),
    [
        ("99999", "Five Aces"),
        ("9999T", "Five 10s"),
        ("9KKQQ", "Full house, K over Q"),
        ("9TJQK", "Straight to A"),
        ("99TTA", "Four 10s"),
    ],
)
def test_a_wild_makes_the_best_hand(faces, name):
    assert Poker("wild=9").hands(faces).effect.hand[1] == name


def test_those_level_for_best_throw_once_each_until_one_is_ahead():
    table = Poker().hands(TRIPS, PAIR, TRIPS)
    assert (table.turn, table.standings) == ("Ann", (0, 0, 0))
    assert table.play("9TJQK").turn == "Cy"
    assert table.play("TJQKA").turn == "Ann"
    assert table.play("99AKJ", "99AKQ").standings == (0, 0, 1)


def test_the_player_on_the_winners_left_opens():
    table = Poker().hands(PAIR, HOUSE, TRIPS)
    assert (table.turn, table.prize) == ("Cy", 2)
    assert table.game.board.public["score"] == {"Ann": 0, "Bob": 1, "Cy": 0}


def test_three_of_five_rounds_wins_at_once_and_takes_the_antes():
    table = Poker(players=2).hands(FIVE, PAIR, PAIR, FIVE)
    assert table.winners is None
    table.hands(PAIR, FIVE)
    assert table.game.result == Result((0,), (1, 1), (2, 0), (0, 0), pot=2)
    table.refuses(PAIR, "game is over")


def test_most_rounds_wins_without_a_majority():
    table = Poker("rounds=4").hands(*[FIVE, PAIR, PAIR] * 3)
    assert (table.standings, table.winners) == ((1, 1, 1), None)
    assert table.hands(PAIR, FIVE, PAIR).winners == ["Bob"]


def test_level_leaders_play_sudden_death_with_three_throws():
    table = Poker("rounds=2").hands(FIVE, PAIR, PAIR, FIVE, PAIR, PAIR)
    assert (table.stage, table.turn) == ("sudden death", "Ann")
    assert table.play(PAIR, PAIR, TRIPS).turn == "Bob"
    assert table.hands(HOUSE).winners == ["Bob"]


def test_showdown_is_one_throw_a_turn():
    assert Poker("showdown").play(PAIR).turn == "Bob"


class TestPoints:
    @pytest.mark.parametrize(
        ("rule", "points"),
        [
            ("points", [6, 5, 4, 3, 2, 1, 0, 0]),
            ("points=8,7,6,5,4,3,2,1", [8, 7, 6, 5, 4, 3, 2, 1]),
        ],
    )
    def test_every_hand_scores(self, rule, points):
        ranks = [FIVE, "AAAAK", HOUSE, "9TJQK", TRIPS, "99TTJ", PAIR, "9TJQA"]
        assert [Poker(rule).hands(hand).standings[0] for hand in ranks] == points

    def test_rounds_have_no_tie_break_and_the_opener_moves_one_seat(self):
        table = Poker("points").hands(PAIR, FIVE, FIVE)
        assert (table.standings, table.turn, table.prize) == ((0, 6, 6), "Bob", 2)

    def test_all_ten_rounds_are_played(self):
        table = Poker("points", players=2).hands(*[FIVE, PAIR, PAIR, FIVE] * 4, FIVE, PAIR)
        assert table.winners is None
        assert (table.hands(PAIR, FIVE).winners, table.standings) == (["Ann"], (60, 0))

    def test_level_leaders_play_sudden_death_on_hands(self):
        table = Poker("points", "rounds=1").hands(TRIPS, PAIR, TRIPS)
        assert table.turn == "Cy"
        assert (table.hands("AAJQK", PAIR).winners, table.standings) == (["Cy"], (2, 0, 2))

    def test_the_round_that_reaches_the_target_is_finished(self):
        table = Poker("target=4").hands(HOUSE, PAIR)
        assert table.winners is None
        assert table.hands(FIVE).winners == ["Cy"]

    def test_a_target_has_no_limit_of_rounds(self):
        table = Poker("target=15", players=2).hands(*[PAIR] * 24)
        assert (table.winners, table.prize) == (None, 13)


class TestElimination:
    def test_the_lowest_is_out_until_one_is_left(self):
        table = Poker("elimination").hands(TRIPS, PAIR)
        assert table.game.board.lines[1] == "Beat 9 9 K Q J"
        table.hands(HOUSE)
        assert (table.game.board.out, table.news[0], table.turn) == ({1}, "Bob is out", "Ann")
        assert table.hands(PAIR, TRIPS).winners == ["Cy"]

    def test_those_level_for_lowest_throw_once(self):
        table = Poker("elimination").hands(PAIR, TRIPS, PAIR).play(HOUSE, FIVE)
        assert (table.game.board.out, table.turn) == ({0}, "Cy")

    def test_the_first_survivor_left_of_the_earliest_best_hand_opens(self):
        table = Poker("elimination", players=4, first=2).hands(FIVE, PAIR, TRIPS, FIVE)
        assert table.turn == "Ann"

    @pytest.fixture
    def before_the_final(self):
        table = Poker("elimination", "consolation", players=4)
        return table.hands(PAIR, TRIPS, HOUSE, FIVE, PAIR, TRIPS, FIVE)

    def test_those_knocked_out_play_a_round_before_the_final(self, before_the_final):
        table = before_the_final
        assert (table.stage, table.turn, table.offers) == ("consolation", "Ann", ["skip"])
        score = table.standings
        assert table.hands(PAIR, TRIPS).news[0] == "Bob wins consolation"
        assert (table.turn, table.standings) == ("Cy", score)
        assert table.hands(PAIR, TRIPS).winners == ["Di"]

    def test_they_are_not_shown_as_out_until_it_is_over(self, before_the_final):
        assert before_the_final.game.board.out == set()
        assert before_the_final.play("skip").game.board.out == {0, 1}

    def test_the_consolation_can_be_skipped(self, before_the_final):
        assert before_the_final.play("skip").turn == "Cy"
        before_the_final.refuses("skip", "Only a consolation round")


class TestLeaving:
    def test_a_leaver_forfeits_their_hand_and_their_ante(self):
        table = Poker("rounds=1").hands(FIVE, TRIPS).play("leave Ann").hands(PAIR)
        assert table.game.result.held == (0, 3, 0)

    def test_the_throwers_dice_go_with_them(self):
        table = Poker().play(FIVE, "leave Ann")
        assert (table.turn, table.game.waiting.kept) == ("Bob", ())

    def test_the_round_is_judged_if_the_last_thrower_leaves(self):
        assert Poker().hands(PAIR, TRIPS).play("leave Cy").standings == (0, 1, 0)

    def test_a_tie_break_is_conceded(self):
        assert Poker().hands(TRIPS, PAIR, TRIPS).play("leave Ann").standings == (0, 0, 1)

    def test_a_leaver_level_for_lowest_spares_the_other(self):
        table = Poker("elimination").hands(PAIR, TRIPS, PAIR).play("leave Ann")
        assert (table.game.board.out, table.winners, table.prize) == ({0}, None, 2)

    def test_a_leavers_lead_does_not_count(self):
        table = Poker("points", "rounds=1").hands(FIVE).play("leave Ann").hands(TRIPS, PAIR)
        assert table.winners == ["Bob"]

    def test_the_last_one_left_wins(self):
        assert Poker(players=2, first=None).play("leave Ann").winners == ["Bob"]
