"""Poker Dice as a contest: the round's hands, `loser-buys`, and skill and luck."""

from collections import Counter
from functools import cache
from itertools import combinations, product
from random import Random

import pytest
from pytest import approx  # noqa: PT013

from dicetable.games.dice import CARDS
from dicetable.games.errors import BadSetupError
from dicetable.games.poker.hands import Ranking
from dicetable.games.values import THROW, Move
from dicetable.structs import replace
from support.scripted_game import ScriptedGame

PLAIN = Ranking(CARDS)


def poker(*rules, **setup):
    return ScriptedGame("poker", *rules, **setup)


def hands(shown):
    return [(hand.seat, "".join(hand.faces), hand.name, hand.final) for hand in shown.hands]


class TestTheRound:
    def test_it_has_everybodys_hand_and_whose_is_to_beat(self):
        shown = poker().play("99JQA", "stand", "QKKAK", "stand", "JJ9AA").game.board.round
        assert (shown.title, shown.marked, shown.mark) == ("Round 1 of 5", 1, "to beat")
        assert hands(shown) == [
            (0, "99AQJ", "Pair of 9s", True),
            (1, "KKKAQ", "Three Kings", True),
            (2, "AAJJ9", "Two pair, A and J", False),
        ]

    def test_a_finished_round_stays_until_the_next_throw(self):
        table = poker("showdown", players=2).play("99JQA", "KKKAQ")
        last, now = table.game.board.last_round, table.game.board.round
        assert (last.title, len(last.hands), last.marked, last.mark) == (
            "Round 1 of 5",
            2,
            1,
            "wins",
        )
        assert (now.title, now.hands) == ("Round 2 of 5", ())
        assert table.play("99JQA").game.board.last_round is None

    def test_a_tie_marks_nobody(self):
        board = poker("showdown", players=2).play("99JQA", "99JQA").game.board
        assert (board.last_round.marked, board.round.title) == (None, "Round 1: tie-break")

    def test_in_a_knock_out_the_lowest_hand_is_to_beat(self):
        table = poker("showdown", "elimination").play("KKKAQ", "99JQA")
        assert (table.game.board.round.title, table.game.board.round.marked) == ("Round 1", 1)
        last = table.play("AAAAA").game.board.last_round
        assert (last.marked, last.mark) == (1, "out")


class TestLoserBuys:
    def test_the_best_hand_is_safe_and_the_last_one_left_pays_each_of_the_others(self):
        table = poker("loser-buys", "showdown").play("99JQA", "KKKAQ", "TTJQA")
        assert (table.news[0], table.turn, table.game.board.safe) == ("Bob is safe", "Cy", {1})
        result = table.play("AAAAA", "99JQA").game.result
        assert (table.news[0], table.winners) == ("Ann loses, and buys", ["Bob", "Cy"])
        assert (result.bought, result.held) == ((2, 0, 0), (0, 1, 1))

    def test_those_level_for_best_throw_once(self):
        table = poker("loser-buys", "showdown").play("KKKAQ", "99JQA", "KKKAQ", "99JQA", "AAJQ9")
        assert (table.game.board.safe, table.turn) == ({2}, "Ann")

    def test_whoever_leaves_before_they_are_safe_is_the_loser(self):
        table = poker("loser-buys")
        assert table.game.paid_in(1) == 2
        assert table.play("leave Bob").game.result.bought == (0, 2, 0)

    def test_whoever_leaves_once_safe_pays_nothing_and_is_not_paid(self):
        table = poker("loser-buys", "showdown").play("99JQA", "KKKAQ", "TTJQA")
        assert table.game.paid_in(1) == 0
        result = table.play("leave Bob", "AAAAA", "99JQA").game.result
        assert (result.bought, result.held) == ((1, 0, 0), (0, 0, 1))

    @pytest.mark.parametrize("other", ["points", "target=15", "rounds=3", "elimination"])
    def test_it_refuses_the_other_ways_to_end(self, other):
        with pytest.raises(BadSetupError, match="loser-buys cannot go with"):
            poker("loser-buys", other)


class Watched:
    """A game whose keeps the camera sees, unless `seen` is off."""

    def __init__(self, *rules, players=2):
        self.game, self.moves = poker(*rules, players=players).game, []

    def play(self, move, thrown=None):
        self.game, effect = self.game.play(move)
        self.moves.append((move, effect if thrown is None else replace(effect, thrown=thrown)))
        return self

    def throw(self, kept, thrown, *, seen=True):
        kept, thrown = tuple(kept.split()), tuple(thrown.split())
        return self.play(Move(THROW, kept + thrown), thrown if seen else None)

    def stand(self):
        return self.play(Move("stand"))

    @property
    def review(self):
        return self.game.review(self.moves)


def brute_force(aim):
    """The worth of a keep and of five dice, by trying every throw and every keep."""

    @cache
    def outcomes(count):
        return Counter(tuple(sorted(dice)) for dice in product(CARDS, repeat=count))

    @cache
    def of_keep(keep, throws):
        if len(keep) == 5:
            return aim(PLAIN.hand(keep))
        ways = outcomes(5 - len(keep))
        total = sum(n * of_dice(tuple(sorted(keep + new)), throws - 1) for new, n in ways.items())
        return total / ways.total()

    @cache
    def of_dice(dice, throws):
        sizes = range(6) if throws else [5]
        return max(of_keep(keep, throws) for size in sizes for keep in combinations(dice, size))

    return of_keep, of_dice


class TestSkillAndLuck:
    @pytest.mark.parametrize(
        ("rules", "aim"),
        [
            ((), lambda hand: int(hand.strength > PLAIN.hand("KKKAQ").strength)),
            (("points",), lambda hand: (0, 0, 1, 2, 3, 4, 5, 6)[hand.rank]),
        ],
    )
    def test_they_agree_with_a_brute_force_solver(self, rules, aim):
        of_keep, of_dice = brute_force(aim)
        rng = Random(1)
        for _ in range(25):
            table = Watched(*rules).throw("", "K K K A Q").stand()
            dice, given_away, luck = (), 0, 0
            for throws in (3, 2, 1):
                keep = tuple(sorted(rng.sample(dice, rng.randint(0, len(dice)))))
                given_away += of_dice(dice, throws) - of_keep(keep, throws) if dice else 0
                if len(keep) == 5:
                    table.stand()
                    break
                new = tuple(rng.choices(CARDS, k=5 - len(keep)))
                dice = tuple(sorted(keep + new))
                luck += of_dice(dice, throws - 1) - of_keep(keep, throws)
                table.throw(" ".join(keep), " ".join(new))
            bob = table.review.seats[1]
            assert (bob.given_away, bob.luck) == approx((given_away, luck), abs=1e-9)
            assert of_keep((), 3) + bob.luck - bob.given_away == approx(aim(PLAIN.hand(dice)))

    @pytest.mark.parametrize(
        "rules",
        [
            (),
            ("points", "rounds=3"),
            ("elimination", "wild=9"),
            ("loser-buys", "opener-sets-throws"),
        ],
    )
    def test_perfect_play_gives_nothing_away(self, rules):
        table, rng = Watched(*rules, players=3), Random(2)
        while table.game.result is None:
            verb, *kept = table.game.odds()[0].split()
            kept = kept if verb == "Keep" else []
            if verb == "Stand":
                table.stand()
            else:
                table.throw(" ".join(kept), " ".join(rng.choices(CARDS, k=5 - len(kept))))
        assert all(seat.keeps and seat.given_away == 0 for seat in table.review.seats)
        assert table.review.best == (0, 1, 2)

    def test_a_keep_that_was_not_seen_is_not_graded(self):
        table = Watched().throw("", "A A A A 9")
        table.throw("9", "J J Q K", seen=False).throw("J J", "J J J", seen=False)
        ann = table.review.seats[0]
        assert (ann.keeps, ann.given_away, ann.throws) == (0, 0, 1)
        assert (table.review.best, table.review.boldest) == ((), None)

    def test_it_names_the_best_player_the_luckiest_and_the_boldest_keep(self):
        table = Watched("rounds=1")
        table.throw("", "9 10 J Q K").throw("K", "K K K 9").stand()
        table.throw("", "9 9 J Q A").throw("A", "9 J Q Q").throw("A", "9 9 J K")
        best, luckiest, boldest = table.review.lines(("Ann", "Bob"))
        assert best.startswith("Best player: Bob, ")
        assert luckiest.startswith("Luckiest: Ann, ")
        assert boldest == "Boldest keep: Ann. Gave up a straight, kept K, and threw four Kings."
