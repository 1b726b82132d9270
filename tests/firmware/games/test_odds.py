import json
import re
import subprocess
import sys
from fractions import Fraction
from functools import cache
from itertools import combinations, combinations_with_replacement, product
from random import Random

import pytest
from click.testing import CliRunner
from pytest import approx  # noqa: PT013

from dicetable.bench.odds import CASES, measure
from dicetable.cli import main
from dicetable.games import GAMES
from dicetable.games.dice import CARDS
from dicetable.games.lcr.odds import LIVE, Effort, odds_of
from dicetable.games.poker.hands import Rank, Ranking
from dicetable.games.poker.odds import best_keep, chance_of_being_beaten, worth_by
from dicetable.games.values import THROW, TIME_UP, Move
from support.scripted_game import ScriptedGame

KNOWN = {
    3: ([0.306843, 0.328019, 0.365138], 17.515886),
    4: ([0.239258, 0.243180, 0.255345, 0.262217], 28.945426),
    5: ([0.193707, 0.193808, 0.199938, 0.206322, 0.206225], 39.702010),
    6: ([0.162118, 0.160989, 0.164404, 0.169400, 0.172619, 0.170470], 50.063357),
}
SIMULATED = Effort(exact_seats=0, batches=3, patience=1)
PLAIN = Ranking(CARDS)


def odds_command(*arguments):
    return CliRunner().invoke(main, ["odds", *arguments])


def played_out(start, hands):
    """Each seat's share of wins and the mean throws, through the rules themselves."""
    rng = Random(4)
    die = ["L", "C", "R", "dot", "dot", "wild" if "wild" in start.faces else "dot"]
    wins, throws = [0] * len(start.chips), 0
    for _ in range(hands):
        game = start
        while game.winners is None:
            if game.steals:
                move = Move("steal", seat=max(game.victims, key=game.chips.__getitem__))
            else:
                move, throws = Move(THROW, tuple(rng.choices(die, k=game.dice))), throws + 1
            game, _ = game.play(move)
        for seat in game.winners:
            wins[seat] += 1 / len(game.winners)
    return [won / hands for won in wins], throws / hands


class TestLcr:
    @pytest.mark.parametrize("players", KNOWN)
    def test_the_command_gives_the_known_figures(self, players):
        win, throws = KNOWN[players]
        assert json.loads(odds_command("lcr", "--players", str(players), "--json").output) == {
            "win": approx(win, abs=1e-6),
            "throws": approx(throws, abs=1e-6),
            "exact": True,
        }

    def test_the_command_marks_a_simulation(self):
        output = odds_command("lcr", "--players", "3", "--rule", "dot-to-win").output
        assert "(simulated)" in output
        assert "Nobody" in output

    @pytest.mark.parametrize(
        ("call", "cause"),
        [
            ("lcr --players 2", "3<=x<=40"),
            ("lcr --players 41", "3<=x<=40"),
            ("poker --players 3", "lcr"),
            ("lcr --players 3 --rule nope", "no rule 'nope'"),
        ],
    )
    def test_a_wrong_call_says_why(self, call, cause):
        result = odds_command(*call.split())
        assert (result.exit_code, cause in result.output) == (2, True)

    def test_hands_played_by_the_rules_agree_with_the_known_figures(self):
        win, throws = played_out(ScriptedGame("lcr").game, 1500)
        assert (win, throws) == (approx(KNOWN[3][0], abs=0.03), approx(KNOWN[3][1], rel=0.03))

    @pytest.mark.parametrize("players", KNOWN)
    def test_the_simulation_agrees_with_the_known_figures(self, players):
        odds, (win, throws) = (
            odds_of(ScriptedGame("lcr", players=players).game, SIMULATED),
            KNOWN[players],
        )
        assert (odds.win, odds.throws) == (approx(win, abs=0.01), approx(throws, rel=0.01))

    @pytest.mark.parametrize(
        ("rules", "moves"),
        [
            ((), []),
            (("wild",), []),
            (("wild",), ["w w ."]),
            (("wild=jackpot", "dot-to-win"), []),
            (("reverse",), []),
            (("wild", "reverse"), []),
            (("time-cap=1", "wild"), [Move(TIME_UP)]),
        ],
    )
    def test_live_odds_agree_with_the_rules_from_the_middle_of_a_hand(self, rules, moves):
        table = ScriptedGame("lcr", *rules, players=5).play(
            "leave Bob", "fix Cy 1 0 3 2 0 9", *moves
        )
        odds, (win, throws) = odds_of(table.game, LIVE), played_out(table.game, 700)
        assert odds.exact == (not rules)
        assert (odds.win, odds.throws) == (approx(win, abs=0.055), approx(throws, rel=0.08))

    def test_exact_odds_are_the_mean_of_those_after_each_throw(self):
        game = ScriptedGame("lcr", players=5).play("fix Di 5 0 1 2 0 pot 7").game
        throws = product(["L", "C", "R", "dot", "dot", "dot"], repeat=2)
        after = [game.play(Move(THROW, throw))[0].chances()[0] for throw in throws]
        assert game.chances() == (
            approx([sum(seat) / 36 for seat in zip(*after, strict=True)]),
            True,
        )

    def test_with_dot_to_win_about_one_hand_in_five_has_no_winner(self):
        win, exact = ScriptedGame("lcr", "dot-to-win").game.chances()
        assert (sum(win), exact) == (approx(0.8, abs=0.02), False)

    def test_a_pot_that_jackpots_would_recycle_for_ever_still_gets_an_answer(self):
        odds = odds_of(ScriptedGame("lcr", "wild=jackpot", carry=5000).game, LIVE)
        assert odds.win == approx([1 / 3] * 3, abs=0.08)

    def test_a_simulation_repeats_itself(self):
        game = ScriptedGame("lcr", "wild", players=7).game
        assert odds_of(game, LIVE) == odds_of(game, LIVE)

    def test_a_large_table_that_has_shrunk_may_hold_too_many_chips_to_solve(self):
        table = ScriptedGame("lcr", players=6).play("L L L", "leave Ann")
        assert table.game.chances()[1] is False
        assert table.play("C C C").game.chances()[1] is True

    def test_a_large_table_names_only_its_clear_favourites(self):
        table = ScriptedGame("lcr", players=40)
        assert table.game.odds_rows()[1:] == (("All 40", "2% to 3%"),)
        table.play(f"fix Ann 1 9 {'1 ' * 38} pot 72")
        _, *favourites, rest = table.game.odds_rows()
        assert {name for name, _ in favourites[:3]} == {"Ann", "Bob", "Cy"}
        assert re.fullmatch(r"3\d others", rest[0])

    def test_the_simulation_agrees_with_the_rules_at_a_large_table(self):
        game = ScriptedGame("lcr", "wild", players=40).play(f"fix Cy 2 1 {'0 ' * 36} 2 1 114").game
        odds, (win, throws) = odds_of(game, LIVE), played_out(game, 600)
        assert (odds.win, odds.throws) == (approx(win, abs=0.055), approx(throws, rel=0.08))

    def test_the_page_puts_the_favourite_first(self):
        assert ScriptedGame("lcr").game.odds() == (
            "To win (exact)",
            "Cy  37%",
            "Bob  33%",
            "Ann  31%",
        )


def chance_after_keeping(keep, aim):
    """With two throws left and best play, by plain enumeration in fractions."""

    @cache
    def thrown(kept, throws):
        if len(kept) == 5:
            if throws == 1:
                return int(aim(PLAIN.best(kept)))
            keeps = (less for size in range(6) for less in combinations(kept, size))
            return max(thrown(less, 1) for less in keeps)
        return Fraction(sum(thrown(tuple(sorted((*kept, die))), throws) for die in range(6)), 6)

    return thrown(PLAIN.values(keep.split()), 2)


def best_play(value, lying="", throws=3):
    aim = worth_by(PLAIN, value)
    return best_keep(PLAIN.values(lying.split()), throws, aim, aim)


def beating(faces):
    return lambda hand: hand.strength > PLAIN.hand(faces.split()).strength


class TestPoker:
    @pytest.mark.parametrize(
        ("value", "known"),
        [
            (lambda hand: hand.rank == Rank.FIVE_OF_A_KIND, 347897 / 7558272),
            (beating("K K K A Q"), 3382349 / 5668704),
            (beating("9 10 J Q K"), 490459 / 944784),
        ],
    )
    def test_best_play_gives_the_known_chances(self, value, known):
        assert best_play(value).worth == approx(known, abs=1e-14)

    def test_a_turn_averages_the_known_points(self):
        assert best_play(lambda hand: max(hand.rank - 1, 0)).worth == approx(2.9357, abs=5e-5)

    def test_three_of_a_kind_reaches_a_full_house_or_better_56_times_in_81(self):
        hint = best_play(lambda hand: hand.rank >= Rank.FULL_HOUSE, "J J J A 9", throws=2)
        assert (PLAIN.spell(hint.keep)[-5:], hint.worth) == ("J J J", approx(56 / 81))

    def test_the_keep_is_the_best_of_all_32_by_enumeration(self):
        aim = beating("Q Q Q A A")

        @cache
        def chance(keep):
            throws = list(product(range(6), repeat=5 - len(keep)))
            return Fraction(
                sum(aim(PLAIN.best(tuple(sorted(keep + t)))) for t in throws), len(throws)
            )

        rng = Random(2)
        for _ in range(20):
            lying = tuple(sorted(rng.choices(range(6), k=5)))
            best = max(chance(keep) for size in range(6) for keep in combinations(lying, size))
            hint = best_play(aim, PLAIN.spell(lying), throws=1)
            assert (chance(hint.keep[::-1]), hint.worth) == (best, approx(float(best)))

    @pytest.mark.parametrize(
        ("rules", "moves", "page"),
        [
            ((), ["KKKAQ", "stand"], ("Throw all five", "To beat K K K A Q", "Chance: 60%")),
            ((), ["KKKAQ", "stand", "AAA9T"], ("Stand", "To beat K K K A Q", "Chance: 100%")),
            ((), ["AAAAA", "stand"], ("Throw all five", "To beat A A A A A", "Chance: 0%")),
            ((), ["9TJQK"], ("Stand", "Best or level: 48%")),
            (("elimination",), ["AAAAA"], ("Stand", "Safe or level: 100%")),
            (("points",), [], ("Throw all five", "Averages 2.94 points")),
            (("points",), ["9999A", "9999K"], ("Keep 9 9 9 9", "Averages 5.17 points")),
        ],
    )
    def test_the_page_follows_the_throwers_aim(self, rules, moves, page):
        assert ScriptedGame("poker", *rules, players=2).play(*moves).game.odds() == page

    def test_every_figure_in_the_tips_is_exact(self):
        def straight(hand):
            return hand.rank == Rank.STRAIGHT

        def three_or_better(hand):
            return hand.rank >= Rank.THREE_OF_A_KIND

        cases = [
            ("J J J", lambda hand: hand.rank >= Rank.FULL_HOUSE),
            *((keep, three_or_better) for keep in ("9 9", "A")),
            *((keep, straight) for keep in ("10 J Q K", "9 10 J Q", "J Q K", "J Q")),
            *((keep, beating("K K K A Q")) for keep in ("10 J Q K", "10 10")),
            *((keep, beating("9 10 J Q K")) for keep in ("10 10", "10 J Q K")),
        ]
        chances = [chance_after_keeping(keep, aim) for keep, aim in cases]
        assert re.findall(r"\d+ times in \d+ \(\d+%\)", " ".join(GAMES["poker"].about.tips)) == [
            f"{chance.numerator} times in {chance.denominator} ({float(chance):.0%})"
            for chance in chances
        ]

    @pytest.mark.parametrize(
        ("leader", "advice"), [("KKKAQ", "Keep K Q J 10"), ("9TJQK", "Keep 10 10")]
    )
    def test_the_hints_agree_with_the_tip_about_the_leader(self, leader, advice):
        table = ScriptedGame("poker", players=2).play(leader, "stand", "TTJQK")
        assert table.game.odds()[0] == advice

    def test_an_opener_who_sets_the_throws_stands_on_less(self):
        assert ScriptedGame("poker").play("KKKAQ").game.odds()[0].startswith("Keep")
        pub = ScriptedGame("poker", "opener-sets-throws", players=2).play("KKKAQ")
        # One throw beats it with the 696 straights or better and the 200 sets of three Aces.
        assert pub.game.odds() == ("Stand", f"Best or level: {1 - 896 / 7776:.0%}")
        assert pub.play("stand").game.odds()[-1] == f"Chance: {896 / 7776:.0%}"

    def test_a_worth_that_depends_on_the_throws_taken_is_maximised_exactly(self):
        holds = [(1 - chance_of_being_beaten(PLAIN, throws)) ** 3 for throws in (1, 2, 3)]
        hands = list(combinations_with_replacement(range(6), 5))

        @cache
        def lying(dice, taken):
            keeps = [keep for size in range(5) for keep in combinations(dice, size)]
            again = [throwing(keep, taken + 1) for keep in keeps] if taken < 3 else []
            return max([holds[taken - 1][hands.index(dice)], *again])

        @cache
        def throwing(keep, taken):
            if len(keep) == 5:
                return lying(keep, taken)
            return sum(throwing(tuple(sorted((*keep, die))), taken) for die in range(6)) / 6

        for dice in hands:
            assert best_keep(dice, 2, holds, holds).worth == approx(lying(dice, 1), abs=1e-12)
        page = ScriptedGame("poker", "opener-sets-throws", players=4).game.odds()
        assert page == ("Throw all five", f"Best or level: {throwing((), 1):.0%}")

    def test_a_hand_already_ahead_is_improved_for_free_when_others_follow(self):
        table = ScriptedGame("poker").play("KKKAQ", "stand", "AAA9T")
        assert table.game.odds()[::2] == ("Keep A A A", "Chance: 100%")


class TestLiar:
    @pytest.mark.parametrize(
        ("rules", "moves", "line"),
        [
            ((), ["bid 1 4"], "At least 1  84%"),  # 1 - (5/6)**10
            ((), ["bid 3 4"], "At least 3  22%"),
            (("wild=1",), ["bid 3 4"], "At least 3  70%"),
            (("wild=1",), ["bid 3 1"], "At least 3  22%"),
            ((), ["bid 10 6"], "At least 10  <1%"),
            ((), ["bid 3 4", "call Bob", "4 4 1 1 1"], "At least 3  60%"),  # 1 - (5/6)**5
            ((), [], "At least 1  84%"),
            (("spot-on",), ["bid 3 4", "exact Bob"], "Exactly 3  16%"),  # 120 * 5**7 / 6**10
            (("spot-on",), ["bid 3 4", "exact Bob", "4 4 4 1 1"], "Exactly 3  40%"),  # (5/6)**5
        ],
    )
    def test_the_chance_that_a_bid_holds(self, rules, moves, line):
        assert ScriptedGame("liar", *rules, players=2).play(*moves).game.odds()[1] == line

    def test_the_page_names_the_face_and_adds_the_chance_of_a_spot_on(self):
        assert ScriptedGame("liar", "spot-on", players=2).play("bid 3 4").game.odds_rows() == (
            ("Chance of 4s",),
            ("At least 3", "22%"),
            ("At least 4", "7%"),
            ("At least 5", "2%"),
            ("Exactly 3", "16%"),
        )


def test_the_rules_load_without_numpy():
    check = "import sys, dicetable.games; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0


def test_the_benchmark_measures_every_case():
    names = [figure.name for figure in measure(quick=True)]
    assert all(f"{name}: slowest after" in names for name, *_ in CASES)
