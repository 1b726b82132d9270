import pytest

from dicetable.games.values import BANK, Transfer
from dicetable.model.errors import RefusedError
from dicetable.model.people import numbered_seats
from dicetable.model.view import Plan
from dicetable.scoring.cash_out import cash_out
from dicetable.scoring.correction import correct
from dicetable.scoring.moves import join
from dicetable.scoring.new_game import start_game
from dicetable.scoring.undo import undo
from support.nights import check_balance, lcr, payments, results, type_move, types


def ring(keeper):
    return keeper.view.published()["chips"]


@pytest.fixture
def joined(keeper):
    """Di has sat down between Ann and Bob, whose turn it is."""
    start_game(keeper, lcr(stake=10))
    types(keeper, "C . .", "join Di")
    return keeper


def test_a_latecomer_is_seated_and_stays_so_after_a_restart_and_a_rename(joined, restart):
    assert joined.view.history[-1].text == "Di joins"
    type_move(joined, "R . .")
    keeper = restart()
    type_move(keeper, "rename Di to Diana")
    assert list(ring(keeper).items()) == [("Ann", 2), ("Diana", 4), ("Bob", 2), ("Cy", 3)]
    assert [person.name for person in keeper.view.seats] == ["Ann", "Bob", "Cy", "Diana"]
    assert keeper.view.history[1].text == "Diana joins"


def test_a_latecomer_pays_wins_and_keeps_their_place_next_hand(joined, archive):
    types(joined, "CCC", "CCC", "CC")
    assert results(archive.tally()) == {"Di": 90, "Ann": -30, "Bob": -30, "Cy": -30}
    (di,) = [series for series in archive.highlights().games[0].series if series.name == "Di"]
    assert (di.values, di.joined) == ((0, 0, 3, 3, 3, 12), 2)
    assert archive.highlights().best_comeback is None
    type_move(joined, "again")
    assert (list(ring(joined)), joined.view.published()["turn"]) == (
        ["Ann", "Di", "Bob", "Cy"],
        "Di",
    )


def test_undo_gives_the_chips_back_and_the_seat_up(joined, archive):
    change = undo(joined)
    assert (change.text, change.transfers) == ("Undone: Di joins", (Transfer(3, BANK, 3),))
    assert change.names[3] == "Di"
    assert joined.view.plan.players == tuple(results(archive.tally())) == ("Ann", "Bob", "Cy")


def test_a_correction_replays_through_a_join(joined, restart):
    type_move(joined, "R . .")
    correct(joined, joined.view.history[0].id, ("L", "dot", "dot"))
    assert ring(restart()) == {"Ann": 2, "Di": 4, "Bob": 3, "Cy": 3}


def test_a_hand_that_ended_sooner_gives_a_latecomer_their_chips_back(keeper, archive):
    start_game(keeper, lcr(stake=10))
    misread = types(keeper, "CCC", "CC.")
    type_move(keeper, "join Di")
    change = correct(keeper, misread.id, ("C",) * 3)
    assert sum(one.chips for one in change.transfers if one.source == change.names.index("Di")) == 3
    assert results(archive.tally()) == {"Cy": 60, "Ann": -30, "Bob": -30}


def test_a_latecomer_can_cash_out_and_buy_in_again(joined, archive):
    assert payments(cash_out(joined, "Di").payments) == [("Di", "Ann", 30)]
    assert "Di" not in joined.view.plan.players
    type_move(joined, "join di")
    assert (joined.view.cashed_out, archive.tally().payments) == (frozenset(), ())
    types(joined, "CCC", "CCC", "CC")
    di = archive.tally().players[0]
    assert (di.name, di.paid_in, di.net, di.balance) == ("Di", 60, 90, 120)
    check_balance(archive.tally())


def test_a_latecomer_with_no_name_takes_the_next_number(keeper):
    start_game(keeper, Plan("lcr", numbered_seats(3)))
    assert join(keeper, right_of=1).text == "Seat 4 joins"
    assert list(ring(keeper)) == ["Seat 1", "Seat 4", "Seat 2", "Seat 3"]


@pytest.mark.parametrize(
    ("plan", "name", "cause"),
    [
        (Plan("lcr", ("Ann", "Bob", "O'Neil")), "o\u2019neil", "already"),
        (lcr(), "\u3164", "blank"),
        (Plan("lcr", numbered_seats(40)), "Di", "full"),
        (Plan("poker", ("Ann", "Bob")), "Di", "next game"),
    ],
)
def test_a_refused_latecomer_leaves_no_trace(keeper, plan, name, cause):
    start_game(keeper, plan)
    before = keeper.view
    for attempt in (lambda: join(keeper, name), lambda: type_move(keeper, f"join {name}")):
        with pytest.raises(RefusedError, match=cause):
            attempt()
    assert keeper.view == before
