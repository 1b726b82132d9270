import pytest

from dicetable.model.errors import RefusedError
from dicetable.model.view import Plan
from dicetable.scoring.cash_out import cash_out, preview_cash_out
from dicetable.scoring.new_game import abandon, carried, priced, start_game
from dicetable.scoring.night import end_night, set_banker
from dicetable.scoring.roster import add_person
from support.nights import chips, lcr, open_tally, payments, results, type_move, types


def test_mixed_games_and_stakes_add_up(keeper, archive):
    start_game(keeper, lcr(stake=25, rules=("rebuy",)))
    types(keeper, "CCC", "rebuy Ann", "CCC", "CCC")
    start_game(keeper, Plan("liar", ("Bob", "Di"), rules=("lives=1",), stake=100))
    type_move(keeper, "lost Di")
    tally = archive.tally()
    assert results(tally) == {"Ann": 150, "Bob": 25, "Cy": -75, "Di": -100}
    ann, bob = tally.players[:2]
    assert (ann.games, ann.wins, ann.buy_ins, ann.rebuys, ann.paid_in) == (1, 1, 1, 1, 150)
    assert (bob.games, bob.wins, bob.net_chips) == (2, 1, -2)
    assert tally == open_tally(keeper)


def test_games_played_with_coins_are_recorded_but_not_settled(keeper, archive):
    start_game(keeper, lcr(stake=100, coins=True))
    types(keeper, "CCC", "CCC")
    start_game(keeper, lcr("Cy Bob Ann", stake=10))
    types(keeper, "CCC", "CCC")
    assert results(archive.tally()) == {"Ann": -240, "Bob": -330, "Cy": 570}
    assert payments(archive.tally().payments) == [("Bob", "Ann", 30), ("Cy", "Ann", 30)]


def test_a_game_without_a_stake_counts_chips_but_no_money(keeper, archive):
    start_game(keeper, lcr())
    types(keeper, "CCC", "CCC")
    tally = archive.tally()
    assert [(player.net, player.net_chips) for player in tally.players] == [
        (0, 6),
        (0, -3),
        (0, -3),
    ]
    assert (tally.payments, tally.result(tally.players[0])) == ((), "+6")


@pytest.fixture
def carrying(keeper):
    """Cy has won half a pot of 6, and 3 chips carry."""
    start_game(keeper, lcr(stake=10, rules=("two-pot",)))
    types(keeper, "CCC", "CCC")
    return keeper


def test_payments_for_an_open_night_assume_that_the_carry_goes_back(carrying, archive):
    tally = archive.tally()
    assert (results(tally), tally.carry) == ({"Ann": -30, "Bob": -30, "Cy": 30}, 30)
    assert payments(tally.payments) == [("Ann", "Cy", 20), ("Bob", "Cy", 20)]
    end_night(carrying)
    closed = archive.tally()
    assert (results(closed), closed.carry) == ({"Ann": -20, "Bob": -20, "Cy": 40}, 0)
    assert closed.payments == tally.payments


def test_the_carry_waits_through_another_game_and_pins_the_stake(carrying):
    start_game(carrying, Plan("liar", ("Ann", "Bob"), rules=("lives=1",), stake=500))
    type_move(carrying, "lost Ann")
    for changed in (lcr(stake=20), lcr(stake=10, coins=True), lcr()):
        with pytest.raises(RefusedError, match=r"stake stays at 0\.10 on the tab"):
            start_game(carrying, changed)
    start_game(carrying, lcr(stake=10))
    assert chips(carrying) == (3, 3, 3, 3)


@pytest.mark.parametrize("ending", ["abandon", "end"])
def test_an_unfinished_game_returns_its_stakes_and_its_carry(carrying, archive, ending):
    before = archive.tally().payments
    types(carrying, "again", "CCC", ending)
    assert (archive.tally().payments, archive.tally().games) == (before, 1)
    assert carried(carrying, "lcr") == (3 if ending == "abandon" else 0)


def test_a_cash_out_is_left_out_of_the_final_settling(keeper, archive):
    start_game(keeper, lcr("Ann Bob Cy Di", stake=10))
    types(keeper, "CCC", "CCC", "CCC")
    revision = keeper.view.revision
    assert payments(preview_cash_out(keeper, "ann").payments) == [("Ann", "Di", 30)]
    assert keeper.view.revision == revision
    assert payments(cash_out(keeper, "ann").payments) == [("Ann", "Di", 30)]
    with pytest.raises(RefusedError, match="already"):
        cash_out(keeper, "Ann")
    types(keeper, "again", "CCC", "CCC", "end")
    tally = archive.tally()
    assert results(tally) == {"Ann": -30, "Bob": -60, "Cy": -60, "Di": 150}
    assert payments(tally.payments) == [("Bob", "Di", 60), ("Cy", "Di", 60)]


def test_a_leaver_pays_their_buy_in_now_and_it_reaches_the_winner(keeper, archive):
    start_game(keeper, lcr(stake=10))
    assert payments(cash_out(keeper, "Bob").payments) == [("Bob", "Ann", 30)]
    assert (chips(keeper), archive.tally().payments) == ((3, 0, 3, 3), ())
    type_move(keeper, "CCC")
    assert payments(archive.tally().payments) == [("Ann", "Cy", 60)]


def test_a_leaver_is_owed_their_buy_in_if_the_hand_is_then_abandoned(keeper, archive):
    start_game(keeper, lcr(stake=10))
    cash_out(keeper, "Bob")
    abandon(keeper)
    assert payments(archive.tally().payments) == [("Ann", "Bob", 30)]


def test_somebody_knocked_out_can_cash_out_before_the_game_ends(keeper, archive):
    start_game(keeper, Plan("liar", ("Ann", "Bob", "Cy"), rules=("lives=1",), stake=100))
    type_move(keeper, "lost Cy")
    assert payments(cash_out(keeper, "Cy").payments) == [("Cy", "Ann", 100)]
    type_move(keeper, "lost Ann")
    assert payments(archive.tally().payments) == [("Ann", "Bob", 200)]


def test_a_leaver_takes_their_share_of_a_resting_carry(carrying):
    assert payments(cash_out(carrying, "Ann").payments) == [("Ann", "Cy", 20)]
    start_game(carrying, lcr("Bob Cy Di", stake=10))
    assert chips(carrying) == (3, 3, 3, 2)


def test_a_share_of_a_carry_in_coins_is_taken_from_the_pot(keeper):
    start_game(keeper, lcr(stake=10, coins=True, rules=("two-pot",)))
    types(keeper, "CCC", "CCC")
    assert payments(cash_out(keeper, "Ann").payments) == [("The pot", "Ann", 10)]


def test_a_banker_may_be_anybody_on_the_roster(keeper, archive):
    add_person(keeper, "Host")
    start_game(keeper, lcr(stake=10))
    types(keeper, "CCC", "CCC")
    found = payments(archive.tally(banker="host").payments)
    assert found == [("Ann", "Host", 30), ("Bob", "Host", 30), ("Host", "Cy", 60)]
    with pytest.raises(RefusedError, match="Nobody is called"):
        archive.tally(banker="Eve")


def test_all_time_keeps_currencies_apart_and_includes_tonight(keeper, archive):
    for stake in ("£1", "€2"):
        start_game(keeper, priced(keeper, lcr(), stake))
        types(keeper, "CCC", "CCC", "end")
    start_game(keeper, lcr(stake=5))
    types(keeper, "CCC", "CCC")
    table = archive.all_time()
    best = table.players[0]
    assert (table.nights, table.games, best.name, best.wins) == (3, 3, "Cy", 3)
    assert best.money == "+£6.00, +€12.30"
    found = [(night.id, night.open, night.games, night.players[0]) for night in archive.nights()]
    assert found == [(3, True, 1, "Cy"), (2, False, 1, "Cy"), (1, False, 1, "Cy")]
    with pytest.raises(RefusedError, match="1 to 3"):
        archive.tally(4)


def test_an_empty_folder_has_an_empty_tally_and_stays_empty(archive, data):
    report = archive.report()
    assert (report.tally.night, report.tally.players, report.highlights.games) == (None, (), ())
    assert (archive.nights(), archive.all_time().players) == ((), ())
    assert not data.exists()


def test_cash_left_in_the_pot_is_handed_back_when_the_night_ends(keeper, archive):
    start_game(keeper, lcr("Ann Bob Cy Di", stake=10, coins=True, rules=("dot-to-win",)))
    types(keeper, "CCC", "CCC", "CCC", "CCC", "cash out Bob", "again", "CCC", "CCC", "CCC")
    assert archive.tally().notes[-1].startswith("If the night ends now, the cash")
    type_move(keeper, "end")
    tally = archive.tally()
    assert payments(tally.from_pot) == [("The pot", name, 60) for name in ("Ann", "Cy", "Di")]
    assert tally.notes[-1] == "The cash left in the pot goes back: Ann, Cy and Di take 0.60 each."


@pytest.mark.parametrize("ending", ["abandon", "end"])
def test_those_who_only_sat_in_an_unfinished_game_are_not_in_the_tally(keeper, archive, ending):
    start_game(keeper, lcr())
    types(keeper, "CCC", "CCC", "again", "join Di", ending)
    assert sorted(results(archive.tally())) == ["Ann", "Bob", "Cy"]
    assert [series.name for series in archive.highlights().running] == ["Ann", "Bob", "Cy"]
    assert sorted(archive.nights()[0].players) == ["Ann", "Bob", "Cy"]


def test_the_banker_is_kept_by_person_for_that_night(keeper, restart, archive):
    start_game(keeper, lcr(stake=10))
    types(keeper, "CCC", "CCC", "banker ann", "rename Ann to Annie")
    through = [("Bob", "Annie", 30), ("Annie", "Cy", 60)]
    keeper = restart()
    assert (keeper.view.banker.name, payments(open_tally(keeper).payments)) == ("Annie", through)
    assert archive.tally(banker="Bob").banker == "Bob"
    types(keeper, "end", "again")
    assert (keeper.view.banker, payments(archive.report(1).tally.payments)) == (None, through)
    set_banker(keeper, None, night=1)
    assert payments(archive.tally(1).payments) == [("Annie", "Cy", 30), ("Bob", "Cy", 30)]


def test_all_time_tells_dollars_apart(keeper, archive):
    start_game(keeper, priced(keeper, lcr(), "US$1"))
    types(keeper, "CCC", "CCC", "end")
    assert archive.all_time().players[0].money == "+$6.00"
    start_game(keeper, priced(keeper, lcr("Di Ed Flo"), "CA$2"))
    types(keeper, "CCC", "CCC", "end")
    assert [one.money for one in archive.all_time().players[:2]] == ["+US$6.00", "+CA$12.00"]
