"""Liar Dice on poker hands and with one cup, and verdicts that come as soon as they are certain."""

from collections import Counter
from functools import cache
from itertools import combinations, combinations_with_replacement, permutations, product
from math import factorial, prod

import pytest
from pytest import approx  # noqa: PT013

from dicetable.games import GAMES
from dicetable.games.dice import CARDS
from dicetable.games.errors import BadSetupError
from dicetable.games.liar.odds import chance_of
from dicetable.games.poker.hands import Ranking
from dicetable.games.values import Setup
from support.scripted_game import ScriptedGame


def liar(*rules, players=2, dice="poker"):
    return ScriptedGame("liar", *rules, players=players, dice=dice)


def holds(table):
    """Whether Ann's bid, which Bob called, was good."""
    assert table.game.board.bid.verdict
    return table.standings[0] > table.standings[1]


def every_way_through(offer, said=()):
    question = offer.next_question(said)
    if question is None:
        yield said
    for answer in question.answers if question else ():
        yield from every_way_through(offer, (*said, answer))


class TestEarlyVerdict:
    def test_it_comes_when_enough_have_been_found(self):
        table = liar(players=5, dice="pips").play("bid 7 4", "call Bob", "44441", "44442")
        assert table.news == ("Bob loses a die", "Seven 4s holds: 8 found")
        assert (table.dice, table.game.board.lines) == (0, ("Round 2: throw, bid",))

    def test_it_comes_when_too_few_are_left(self):
        table = liar(players=3, dice="pips").play("bid 7 4", "call Bob", "41111")
        assert table.turn == "Cy"
        assert table.play("11111").news == ("Ann loses a die", "Seven 4s fails: 1 found")

    def test_a_spot_on_is_wrong_once_too_many_are_found_but_right_only_at_the_end(self):
        assert liar("spot-on").play("bid 3 K", "exact Bob", "KKK99").turn == "Ann"
        assert liar("spot-on").play("bid 3 K", "exact Bob", "KKKK9").standings == (5, 4)

    def test_a_stored_game_of_version_1_still_has_everybody_show(self):
        table = liar()
        table.game = GAMES["liar"].start(Setup(("Ann", "Bob"), "poker", first=0, version=1))
        assert table.play("bid 2 K", "call Bob", "KKK99").standings == (5, 5)
        assert table.play("count 3").standings == (5, 4)


class TestTheBoard:
    def test_it_gives_the_bid_in_words_and_the_dice_face_down(self):
        board = liar(players=5, dice="pips").play("lost Cy", "bid 21 4").game.board
        assert (board.bid.words, board.face_down) == ("twenty-one 4s", (5, 5, 4, 5, 5))
        assert board.round.hands == ()

    def test_it_shows_dice_only_once_they_have_been_shown(self):
        board = liar().play("call 3 K by Bob", "9KJ9A").game.board
        assert (board.bid.caller, board.bid.found, board.face_down) == (1, "1 found", (5, 0))
        assert board.round.hands[0].faces == ("9", "9", "A", "K", "J")

    def test_the_verdict_stays_until_the_next_bid(self):
        table = liar().play("call 3 K by Bob", "count 2")
        assert table.game.board.bid.outcome == "Three Kings fails: 2 found"
        assert (table.game.board.last_round.marked, table.game.board.round.title) == (0, "Round 2")
        assert table.play("bid 1 A").game.board.last_round is None


@cache
def throws_of(count):
    """Each set of dice, and the number of orders in which it can fall."""
    return {
        dice: factorial(count) // prod(map(factorial, Counter(dice).values()))
        for dice in combinations_with_replacement(CARDS, count)
    }


def can_pick_out(dice, wanted, wild):
    """Tries every meaning of the wilds against every set of dice that the bid could name."""
    plain = [face for face in dice if face != wild]
    for meanings in combinations_with_replacement(CARDS, min(5, len(dice) - len(plain))):
        have = Counter((*plain, *meanings))
        if any(need <= have for need in wanted):
            return True
    return False


WANTED = {
    "pair": [[a] * 2 for a in CARDS],
    "pair 9": ["99"],
    "two pair": [[a, a, b, b] for a, b in combinations(CARDS, 2)],
    "two pair K 9": ["KK99"],
    "two pair J": ["JJ99", ["J", "J", "10", "10"]],
    "three Q": ["QQQ"],
    "straight": [CARDS[:5], CARDS[1:]],
    "full house": [[a] * 3 + [b] * 2 for a, b in permutations(CARDS, 2)],
    "full house 9 Q": ["999QQ"],
    "four": [[a] * 4 for a in CARDS],
    "five A": ["AAAAA"],
}


class TestHands:
    @pytest.mark.parametrize(
        ("bid", "good"),
        [
            *((bid, True) for bid in ("full house K 9", "straight", "two pair A K", "three")),
            *((bid, False) for bid in ("three A", "full house A K", "four K", "6 K")),
        ],
    )
    def test_a_bid_holds_if_its_very_dice_can_be_picked_out(self, bid, good):
        table = liar("hands").play(f"bid {bid}", "call Bob", "9 J K K A")
        assert holds(table.play("9 10 Q K A")) == good

    def test_a_wild_stands_for_one_die(self):
        called = ("bid full house K Q", "call Bob", "KKQ9J")
        assert not holds(liar("hands", "wild=9").play(*called, "JJJAA"))
        assert holds(liar("hands", "wild=9").play(*called, "JJJA9"))

    def test_bids_rise_by_rank_and_then_by_the_faces_named(self):
        table = liar("hands")
        rising = (
            "pair, pair 9, pair A, two pair, two pair K 9, two pair 10 K, three 9, straight, "
            "full house Q A, full house K 9, four J, five, five A, 6 9, 6 K, 7 9"
        )
        for bid in rising.split(", "):
            table.play(f"bid {bid}").refuses(f"bid {bid}", "does not raise")

    @pytest.mark.parametrize(
        ("typed", "spoken"),
        [
            ("a pair of kings", "pair of Kings"),
            ("2 a", "pair of Aces"),
            ("two pairs, 9 and K", "two pair, K and 9"),
            ("three of a kind", "three of a kind"),
            ("Full house, Qs over 9s", "full house, Q over 9"),
            ("6xK", "six Kings"),
        ],
    )
    def test_bids_are_typed_as_they_are_spoken(self, typed, spoken):
        assert liar("hands").play(f"bid {typed}").game.board.bid.words == spoken

    @pytest.mark.parametrize(
        "bid", ["", "flush", "1 K", "6", "two pair K K", "full house K K", "straight A", "pair K Q"]
    )
    def test_what_is_no_hand_is_refused_with_examples(self, bid):
        liar("hands").refuses(f"bid {bid}", "A bid is a poker hand")

    def test_a_bid_needs_no_more_dice_than_are_in_play(self):
        table = liar("hands").play(*["lost Ann", "lost Bob"] * 3)
        table.refuses("bid straight", "4 dice are in play")
        for said in every_way_through(offer := table.game.offers[0]):
            table.game.play(offer.move(said))

    @pytest.mark.parametrize("wild", [None, "9"])
    @pytest.mark.parametrize(("shown", "hidden"), [("", 6), ("K9Q", 4), ("99AJQ", 2)])
    def test_the_odds_agree_with_enumeration(self, wild, shown, hidden):
        table = liar("hands", *[f"wild={wild}"] * bool(wild))
        bidding = table.game.bidding
        for typed, ways in WANTED.items():
            bid, wanted, good = bidding.read(typed.lower()), list(map(Counter, ways)), 0
            for dice, orders in throws_of(hidden).items():
                found = can_pick_out((*shown, *dice), wanted, wild)
                assert (bidding.missing(bid, (*shown, *dice)) == 0) == found
                good += orders * found
            assert chance_of(bidding, bid, hidden, shown) == approx(good / 6**hidden), typed

    def test_the_odds_page_gives_the_bid_and_the_ranks_above_it(self):
        assert liar("hands").play("bid full house K 9").game.odds() == (
            "With 10 dice unseen",
            "Full house, K over 9",
            "Holds  9%",
            "Four of a kind  40%",
            "Five of a kind  9%",
        )

    @pytest.mark.parametrize(
        "rules", [("hands", "spot-on"), ("one-cup", "spot-on"), ("one-cup", "hands")]
    )
    def test_rules_that_clash_are_refused(self, rules):
        with pytest.raises(BadSetupError, match="cannot go with"):
            liar(*rules)


class TestOneCup:
    @pytest.mark.parametrize(
        ("claim", "good"),
        [
            *((claim, True) for claim in ("three A", "full house K 9", "KKK99", "full house")),
            *((claim, False) for claim in ("full house K 10", "four", "A A A 9 9")),
        ],
    )
    def test_a_claim_holds_if_the_dice_rank_at_least_as_high(self, claim, good):
        assert holds(liar("one-cup").play(f"bid {claim}", "call Bob", "KKK99")) == good
        assert holds(liar("one-cup").play("call Bob", "KKK99", f"bid {claim}")) == good

    def test_the_loser_gives_up_one_of_three_lives_and_opens(self):
        table = liar("one-cup", players=3).play("bid pair K", "bid three 9", "call Cy", "KK9JQ")
        assert (table.standings, table.turn) == ((3, 2, 3), "Bob")
        assert (table.effect.thrown, table.game.board.bid.found) == ((), "Pair of Kings")
        assert liar("one-cup", "lives=1").play("lost Ann").winners == ["Bob"]

    def test_unnamed_faces_are_the_lowest(self):
        table = liar("one-cup").play("bid three Q")
        table.refuses("bid Q Q Q 10 9", "does not raise")
        assert table.play("bid Q Q Q J 9").game.board.bid.words == "three Queens with J 9"

    def test_the_dice_are_secret_until_the_call(self):
        table = liar("one-cup").play("bid pair")
        assert table.game.hidden
        table.refuses("KKK99", "hidden until a call")
        table.play("call Bob").refuses("count 2", "cannot settle")

    @pytest.mark.parametrize("dice", ["KKK99", "QQ99A", "JJ9KA", "9TJQK", "9JQKA", "TTTTK"])
    def test_asking_only_what_the_verdict_needs_never_changes_it(self, dice):
        plain, looked = Ranking(CARDS), liar("one-cup").play("call Bob", dice).game
        truth, offer = plain.hand(looked.board.round.hands[0].faces), looked.waiting.offer
        for faces in throws_of(5):
            claim, said = plain.hand(faces), []
            labels = iter(
                [claim.rank.words.capitalize(), *dict.fromkeys(plain.spell(claim.values).split())]
            )
            while question := offer.next_question(said):
                label = next(labels)
                said.append(
                    next(one for one in question.answers if one.label.split(",")[0] == label)
                )
            after, _ = looked.play(offer.move(said))
            assert (after.board.bid.verdict == "holds") == (truth.strength >= claim.strength)

    def test_any_claim_that_names_no_spare_die_takes_five_presses_at_most(self):
        """The call and the look take five more, at a table of five."""

        def most_presses(question):
            if question.prompt == "A spare die too?":
                return 1
            count = len(question.answers)
            away = ((place - question.likely) % count for place in range(count))
            return max(
                min(steps, count - steps) + 1 + sum(map(most_presses, answer.then))
                for steps, answer in zip(away, question.answers, strict=True)
            )

        called = liar("one-cup").play("call Bob").game
        for dice in throws_of(5):
            looked, _ = called.play(called.parse(" ".join(dice)))
            assert most_presses(looked.waiting.offer.questions[0]) <= 5

    @pytest.mark.parametrize("wild", [None, "9"])
    def test_the_odds_agree_with_enumeration(self, wild):
        bidding = liar("one-cup", *[f"wild={wild}"] * bool(wild)).game.bidding
        hands = [Ranking(CARDS, wild).hand(dice).strength for dice in product(CARDS, repeat=5)]
        lowest = {"pair k": "K K J 10 9", "straight": "9 10 J Q K", "full house": "9 9 9 10 10"}
        for typed, dice in (lowest | {"q q a k k": "Q Q A K K"}).items():
            least = Ranking(CARDS).hand(dice.split()).strength
            chance = sum(strength >= least for strength in hands) / len(hands)
            assert chance_of(bidding, bidding.read(typed), 5) == approx(chance)


@pytest.mark.parametrize("dice", ["pips", "poker"])
@pytest.mark.parametrize("rule", ["hands", "one-cup"])
def test_every_bid_on_offer_is_a_raise_and_can_be_typed(rule, dice):
    table = liar(rule, dice=dice)
    for bid in ("pair", f"two pair {table.game.faces[4]} {table.game.faces[1]}"):
        game = table.play(f"bid {bid}").game
        for said in every_way_through(offer := game.offers[0]):
            typed = " ".join([offer.verb, *(answer.words for answer in said)])
            assert game.parse(typed) == offer.move(said)
            game.play(offer.move(said))
