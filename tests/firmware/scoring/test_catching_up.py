"""Catching up with a table that has played on, and second thoughts about seats and winners."""

from contextlib import suppress

import pytest

from dicetable.games import GAMES
from dicetable.model.errors import RefusedError
from dicetable.model.people import numbered_seats
from dicetable.model.view import Plan
from dicetable.scoring.new_game import start_game
from dicetable.scoring.winners import finished_games
from support.nights import (
    check_balance,
    chips,
    lcr,
    open_tally,
    payments,
    results,
    type_move,
    types,
)

FOUR = "Ann Bob Cy Di"


def nets(keeper):
    return results(open_tally(keeper))


def turn(keeper):
    return keeper.view.published()["turn"]


@pytest.mark.parametrize(
    "line",
    [
        "holding Cy 2, Ann",
        "HOLDING cy two and ann",
        "holding Cy: 2; Ann: 1.",
        "holding Cy 2 Ann",
        "holding Cy has 2 chips, Ann 1, Bob 0",
        "holding “Cy” 2,Ann",
    ],
)
def test_holding_gives_the_rest_to_the_pot_and_the_turn_to_the_first_named(keeper, line):
    start_game(keeper, lcr(FOUR))
    type_move(keeper, line)
    assert (chips(keeper), turn(keeper)) == ((1, 0, 2, 0, 9), "Cy")
    assert type_move(keeper, "undo").transfers == ()
    assert (chips(keeper), turn(keeper)) == ((3, 3, 3, 3, 0), "Ann")


def test_a_number_in_a_name_is_not_taken_for_chips(keeper):
    start_game(keeper, Plan("lcr", numbered_seats(4)))
    type_move(keeper, "holding Seat 4 2, Seat 1")
    assert chips(keeper) == (1, 0, 0, 2, 9)


@pytest.mark.parametrize(
    ("rules", "line", "expected", "carry"),
    [
        ((), "won Bob", {"Ann": -3, "Bob": 9, "Cy": -3, "Di": -3}, 0),
        ((), "holding Bob", {"Ann": -3, "Bob": 9, "Cy": -3, "Di": -3}, 0),
        (("dot-to-win",), "won Bob", {"Ann": -3, "Bob": 9, "Cy": -3, "Di": -3}, 0),
        (("two-pot",), "won Bob", {"Ann": -3, "Bob": 4, "Cy": -3, "Di": -3}, 5),
        (("two-pot",), "won Bob 4", {"Ann": -3, "Bob": 5, "Cy": -3, "Di": -3}, 4),
        (("reverse",), "won Bob holding Di 2", {"Ann": -3, "Bob": 7, "Cy": -3, "Di": -1}, 0),
        (("reverse",), "won Bob, Di", {"Ann": -3, "Bob": 8, "Cy": -3, "Di": -2}, 0),
    ],
)
def test_won_ends_the_hand_as_its_rules_would(keeper, rules, line, expected, carry):
    start_game(keeper, lcr(FOUR, rules=rules, stake=1))
    type_move(keeper, line)
    assert (nets(keeper), open_tally(keeper).carry) == (expected, carry)
    assert not any(entry.faces for entry in keeper.view.history)
    assert keeper.view.undo_question == "Take back Bob's win?"
    type_move(keeper, "undo")
    assert keeper.view.in_play
    assert keeper.view.undo_question is None


@pytest.mark.parametrize(
    ("game", "rules", "line", "expected"),
    [
        ("poker", (), "won Cy", {"Ann": -1, "Bob": -1, "Cy": 2}),
        ("liar", (), "won Cy", {"Ann": -1, "Bob": -1, "Cy": 2}),
        ("poker", ("loser-buys",), "lost Cy", {"Ann": 1, "Bob": 1, "Cy": -2}),
    ],
)
def test_the_other_games_are_caught_up_and_put_right(keeper, game, rules, line, expected):
    start_game(keeper, Plan(game, ("Ann", "Bob", "Cy"), rules=rules, stake=1))
    type_move(keeper, line)
    assert nets(keeper) == expected
    type_move(keeper, "loser Ann" if rules else "winner Ann")
    assert nets(keeper) == expected | {"Ann": expected["Cy"], "Cy": expected["Ann"]}


@pytest.mark.parametrize(
    ("rules", "line", "reason"),
    [
        ((), "holding", "name is missing"),
        ((), "holding Eve 2", "Nobody here is called 'eve'"),
        ((), "holding Ann 13", "only 12 are in play"),
        ((), "holding Ann -1, Bob", "called '-1'"),
        ((), "holding Ann 1.5, Bob", "called '1.5'"),
        ((), "holding Ann, Ann", "Ann is named twice"),
        ((), "holding Ann 0", "Somebody must hold"),
        ((), "holding Di, Ann", "Di is out"),
        ((), "won", "name is missing"),
        ((), "won Ann, Bob", "Only one can win"),
        ((), "won Ann 0", "from 1 to 12"),
        ((), "won Di", "Di is out"),
        ((), "winner Ann", "No game has finished"),
        (("reverse",), "won Ann", "who kept chips"),
        (("reverse",), "won Ann holding Ann", "cannot both"),
        (("reverse",), "holding Ann 2", "say who won"),
        ((), "seats Ann, Bob", "none for Cy"),
        ((), "seats Ann, Bob, Cy, Bob", "Bob is named twice"),
        ((), "seats Ann, Bob, Cy, Di", "Di is out"),
        ((), "reopen", "A night is open"),
    ],
)
def test_a_bad_name_or_number_is_refused_with_the_reason(keeper, rules, line, reason):
    start_game(keeper, lcr(FOUR, rules=rules))
    type_move(keeper, "leave Di")
    before = keeper.view
    with pytest.raises(RefusedError, match=reason):
        type_move(keeper, line)
    assert keeper.view == before


def test_chips_go_with_their_owners_to_new_seats_and_the_next_hand_keeps_them(keeper, restart):
    start_game(keeper, lcr(FOUR))
    types(keeper, "C C .", "seats Ann, Cy, Bob, Di", "L L R")
    keeper = restart()
    assert keeper.view.published()["chips"] == {"Ann": 1, "Cy": 4, "Bob": 0, "Di": 5}
    assert turn(keeper) == "Di"
    types(keeper, "won Ann", "again")
    assert [person.name for person in keeper.view.seats] == ["Ann", "Cy", "Bob", "Di"]


@pytest.mark.parametrize(
    "line", ["winner Cy game 1", "winner of game 1 is Cy", "Winner cy in game 1", "winner 1 Cy"]
)
def test_an_earlier_winner_is_put_right_while_play_goes_on(keeper, restart, archive, line):
    start_game(keeper, lcr(stake=25, currency="USD"))
    types(keeper, "won Ann", "again", "won Bob", "again", "L C .")
    before, table = nets(keeper), chips(keeper)
    change = type_move(keeper, line)
    assert change.text == "Cy won game 1. The tally moves $2.25 from Ann to Cy."
    keeper = restart()
    assert results(archive.tally()) == {"Ann": -150, "Bob": 75, "Cy": 75}
    assert [game.outcome for game in finished_games(keeper)] == ["Bob won", "Cy won"]
    assert chips(keeper) == table
    assert "moves $2.25 from Cy to Ann" in type_move(keeper, "undo").text
    assert (nets(restart()), results(archive.tally())) == (before, before)


def test_putting_a_winner_right_says_what_cash_changes_hands(keeper):
    start_game(keeper, lcr(stake=100, coins=True, currency="USD"))
    change = types(keeper, "won Ann", "winner Bob")
    assert payments(change.payments) == [("Ann", "Bob", 900)]
    assert keeper.view.published()["winners"] == ["Bob"]


def test_somebody_who_has_gone_home_is_told_of_what_they_won_after_all(keeper):
    start_game(keeper, lcr(stake=100, currency="USD"))
    change = types(keeper, "won Ann", "cash out Bob", "winner Bob")
    assert "Bob has cashed out, but is now owed $9.00." in change.notes


def test_a_winner_who_was_put_right_stays_through_a_corrected_throw(keeper):
    start_game(keeper, lcr())
    types(keeper, "C C C", "C C C", "winner Ann", "correct 1 C C R")
    assert keeper.view.published()["winners"] == ["Ann"]


def test_a_pot_that_the_next_hand_began_with_is_not_given_away(keeper):
    start_game(keeper, lcr(rules=("dot-to-win",)))
    types(keeper, "holding Ann", "C", "again")
    with pytest.raises(RefusedError, match="carried into the next"):
        type_move(keeper, "winner Ann")
    types(keeper, "undo", "winner Ann")
    assert (chips(keeper), open_tally(keeper).carry_chips) == ((9, 0, 0, 0), 0)


def test_each_verb_keeps_the_sums_and_is_undone_under_every_option(keeper):
    tried = set()
    for name, game in GAMES.items():
        rules = [rule for one in game.options(game.about.dice[0]) for rule in one.settings[:2]]
        for rule in rules:
            with suppress(RefusedError):
                plan = Plan(name, tuple(FOUR.split()), rules=(rule,), first="Ann", stake=5)
                start_game(keeper, plan)
                tried.add(rule)
                try_each_verb(keeper)
    assert {"two-pot", "reverse", "wild=jackpot", "loser-buys", "spot-on"} <= tried


def try_each_verb(keeper):
    game = keeper.view.game
    answers = [one.answers[n].words for n, one in enumerate(game.who_won.questions)]
    lines = ["seats Di, Bob, Ann, Cy", "holding Cy 2, Di"] if game.about.fixable else []
    lines += [" ".join([game.who_won.verb, *answers])]
    lines += ["loser Di" if game.has_one_loser else "winner Di"]
    for line in lines:
        before = keeper.view.game, open_tally(keeper)
        try:
            type_move(keeper, line)
        except RefusedError as refusal:
            pytest.fail(f"{line} under {game.setup.rules}: {refusal}")
        check_balance(open_tally(keeper))
        type_move(keeper, "undo")
        assert (keeper.view.game, open_tally(keeper)) == before
        type_move(keeper, line)


def test_a_night_that_was_ended_by_mistake_goes_on_where_it_stopped(keeper, restart, archive):
    start_game(keeper, lcr(rules=("two-pot",), stake=25, currency="GBP"))
    types(keeper, "won Ann", "again", "L C .")
    before = keeper.view.game, keeper.view.plan, open_tally(keeper)
    types(keeper, "end", "currency JPY")
    keeper = restart()
    type_move(keeper, "reopen")
    keeper = restart()
    assert (keeper.view.game, keeper.view.plan, open_tally(keeper)) == before
    types(keeper, "last", "won Bob", "end")
    assert [(night.games, night.currency) for night in archive.nights()] == [(2, "GBP")]
    assert sum(one.net_chips for one in archive.all_time().players) == 0


def test_catching_up_invents_no_comeback_and_no_dice(keeper, archive):
    start_game(keeper, lcr(FOUR))
    types(keeper, "won Ann", "winner Bob", "again", "won Cy")
    report = archive.report()
    assert report.highlights.best_comeback is None
    assert report.fairness.shown(asked=True) == ()


def test_undo_asks_only_when_it_is_the_win_that_would_go(keeper):
    start_game(keeper, lcr(stake=100))
    types(keeper, "won Ann", "Bob paid Ann", "cash out Cy", "winner Bob", "Ann pays for Cy")
    for _ in range(4):
        assert keeper.view.undo_question is None
        type_move(keeper, "undo")
    assert keeper.view.undo_question == "Take back Ann's win?"
