import pytest

from dicetable.games import GAMES
from support.scripted_game import ScriptedGame


def liar(*rules, **setup):
    return ScriptedGame("liar", *rules, **setup)


def test_set_up_says_how_many_dice_it_needs():
    assert GAMES["liar"].needs(4) == "20 dice, 4 cups"


def test_a_round_is_one_question_and_the_loser_opens_the_next():
    table = liar()
    assert (table.game.waiting.offer.label, table.choices) == ("Who lost?", ["Ann", "Bob", "Cy"])
    table.play("lost Cy")
    assert (table.turn, table.prize, table.news) == ("Cy", 14, ("Cy loses a die",))
    assert table.game.board.public["dice_left"] == {"Ann": 5, "Bob": 5, "Cy": 4}


def test_a_player_without_dice_is_out_and_their_left_opens():
    table = liar().play(*["lost Bob"] * 5)
    assert (table.turn, table.choices, table.game.board.out) == ("Cy", ["Ann", "Cy"], {1})
    table.refuses("lost Bob", "Bob is out")


def test_the_last_with_dice_takes_the_antes():
    table = liar(players=2).play(*["lost Ann"] * 5)
    assert (table.winners, table.game.result.held) == (["Bob"], (0, 2))
    table.refuses("lost Bob", "game is over")


def test_bids_go_left_and_must_rise():
    table = liar()
    assert table.offers == ["bid", "call"]
    assert (table.play("bid 3 4").turn, table.offers) == ("Bob", ["bid", "call"])
    for low in ("bid 3 4", "bid 3 3", "bid 2 6"):
        table.refuses(low, "does not raise three 4s")
    table.play("bid 3 5", "bid 4 1")
    assert table.game.board.public["bid"] == {"count": 4, "face": "1"}


def test_a_bid_stays_within_the_dice_in_play():
    table = liar().play("lost Ann")
    table.refuses("bid 15 2", "14 dice are in play")
    table.refuses("bid 0 2", "bid from 1 to 14")
    assert table.play("bid 14 6").offers == ["call"]


@pytest.mark.parametrize(("matched", "dice"), [(2, (4, 5, 5)), (3, (5, 4, 5)), (9, (5, 4, 5))])
def test_the_caller_loses_if_the_bid_holds_and_otherwise_the_bidder(matched, dice):
    assert liar().play("bid 3 4", "call Bob", f"count {matched}").standings == dice


def test_the_bidder_is_the_live_seat_before_the_caller():
    table = liar("lives=1").play("lost Cy", "bid 3 4", "call Ann")
    assert table.news == ("Ann calls Bob",)
    assert table.play("count 0").winners == ["Ann"]


def test_bid_call_and_count_come_in_that_order():
    table = liar()
    table.refuses("call Bob", "no bid to call")
    table.play("bid 3 4").refuses("count 3", "hidden until a call")
    table.play("call Bob").refuses("bid 4 4", "Bob has called")
    table.refuses("call Cy", "Bob has called")
    table.refuses("count 16", "15 dice are in play")


def test_no_dice_are_looked_at_before_a_call():
    table = liar().play("bid 3 4")
    assert table.dice == 0
    table.refuses("1 2 3 4 5", "hidden until a call")


def test_after_a_call_each_players_dice_may_be_shown_in_turn():
    table = liar().play("lost Cy", "bid 3 4", "call Bob")
    assert (table.game.waiting.kind, table.turn, table.dice) == ("count", "Bob", 5)
    table.play("4 4 1 2 3")
    assert (table.turn, table.dice) == ("Cy", 4)
    table.refuses("1 2 3 5 6", "Cy needs 4 dice, not 5")
    table.play("1 2 3 5", "4 6 6 6 6")
    assert table.news == ("Bob loses a die", "Three 4s holds: 3 found")


def test_a_count_or_the_loser_may_cut_the_showing_short():
    for move in ("count 1", "lost Ann"):
        assert liar().play("bid 3 4", "call Bob", "4 1 1 1 1", move).standings == (4, 5, 5)


@pytest.mark.parametrize(("bid", "found"), [("4", 5), ("1", 3)])
def test_a_wild_counts_once_towards_every_bid(bid, found):
    table = liar("wild=1", players=2).play(f"bid 5 {bid}", "call Bob", "1 1 4 2 2", "1 4 3 3 3")
    assert table.news[1].endswith(f"{found} found")


def test_with_lives_everybody_keeps_five_dice_until_they_are_out():
    table = liar("lives=2").play("lost Ann")
    assert (table.standings, table.prize, table.news) == ((1, 2, 2), 15, ("Ann loses a life",))
    public = table.play("lost Ann").game.board.public
    assert public["dice_left"] == {"Ann": 0, "Bob": 5, "Cy": 5}
    assert public["lives"] == {"Ann": 0, "Bob": 2, "Cy": 2}


def test_poker_dice_bid_from_the_nine_up_to_the_ace():
    liar(dice="poker").play("bid 2 10", "bid 2 aces").refuses("bid 2 K", "does not raise")


def test_a_leaver_forfeits_and_the_round_starts_again():
    table = liar().play("bid 12 6", "leave Bob")
    assert (table.prize, table.turn, table.offers) == (10, "Cy", ["bid", "call"])
    assert table.play("leave Ann").game.result.held == (0, 0, 3)


def test_somebody_already_out_may_leave_without_disturbing_the_round():
    assert liar("lives=1").play("lost Bob", "bid 2 2", "leave Bob").offers == ["bid", "call"]
