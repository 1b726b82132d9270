import pytest

from dicetable.model.errors import NameTakenError, RefusedError
from dicetable.model.people import numbered_seats
from dicetable.model.view import Enrolment, Plan
from dicetable.scoring.cash_out import cash_out
from dicetable.scoring.new_game import carried, start_game
from dicetable.scoring.roster import add_person, forget_person, merge_people, rename_person
from support.nights import check_balance, id_of, lcr, payments, results, type_move, types


def roster(keeper):
    return [person.name for person in keeper.view.roster]


def win_by_the_last(keeper, *players, **choices):
    start_game(keeper, Plan("lcr", players, first=players[0], stake=10, **choices))
    types(keeper, *["CCC"] * (len(players) - 1))


def test_adding_says_whether_the_name_was_known(keeper):
    ann = add_person(keeper, "Ann")
    revision = keeper.view.revision
    again = add_person(keeper, "ann")
    assert (ann.arrival, again.arrival, again.person) == (
        Enrolment.NEW,
        Enrolment.KNOWN,
        ann.person,
    )
    assert (again.text, keeper.view.revision) == ("Ann is on the list already.", revision)
    forget_person(keeper, ann.person.id)
    assert add_person(keeper, "ANN").text == "Ann is back."


def test_a_pasted_list_is_one_change_or_none(keeper):
    add_person(keeper, "Bob")
    added = type_move(keeper, "add Ann, bob and Cy")
    assert [(one.person.name, one.arrival) for one in added] == [
        ("Ann", Enrolment.NEW),
        ("Bob", Enrolment.KNOWN),
        ("Cy", Enrolment.NEW),
    ]
    with pytest.raises(RefusedError, match="at most 24"):
        type_move(keeper, f"add Di, {'x' * 30}")
    assert (roster(keeper), keeper.view.revision) == (["Bob", "Ann", "Cy"], 2)


def test_spelling_a_removed_name_brings_that_person_back(keeper, archive):
    win_by_the_last(keeper, "Ann", "Bob", "Cy")
    cy = id_of(keeper, "Cy")
    forget_person(keeper, cy)
    assert rename_person(keeper, add_person(keeper).person.id, "cy").id == cy
    assert roster(keeper) == ["Ann", "Bob", "Cy"]
    assert results(archive.tally())["Cy"] == 60


def test_a_stand_in_is_merged_into_a_regular_across_nights(keeper, restart, archive):
    win_by_the_last(keeper, "Ann", "Bob", "Cy")
    types(keeper, "end")
    win_by_the_last(keeper, "Ann", "Bob", "Player 9")
    types(keeper, "end", "again")
    with pytest.raises(NameTakenError) as refusal:
        type_move(keeper, "rename Player 9 to Cy")
    assert (refusal.value.can_merge, refusal.value.holder) == (True, id_of(keeper, "Cy"))
    type_move(keeper, "merge Player 9 into Cy")
    keeper = restart()
    assert roster(keeper) == list(keeper.view.plan.players) == ["Ann", "Bob", "Cy"]
    assert keeper.view.seats == keeper.view.roster
    assert keeper.view.game.setup.players == ("Ann", "Bob", "Cy")
    assert results(archive.tally(2)) == {"Cy": 60, "Ann": -30, "Bob": -30}
    best = archive.all_time().players[0]
    assert (best.name, best.nights, best.wins, best.net_chips) == ("Cy", 2, 2, 12)
    assert [night.players[0] for night in archive.nights()][1:] == ["Cy", "Cy"]


def test_two_halves_of_one_night_become_one_account(keeper, archive):
    win_by_the_last(keeper, "Ann", "Bob", "Cy")
    win_by_the_last(keeper, "Player 9", "Ann", "Bob", rules=("two-pot",))
    type_move(keeper, "merge Player 9 into Cy")
    assert results(archive.tally()) == {"Cy": 30, "Bob": 0, "Ann": -60}
    # The stand-in's share of the carried pot leaves with Cy.
    assert payments(cash_out(keeper, "Cy").payments) == [("Ann", "Cy", 40)]
    assert carried(keeper, "lcr") == 2
    check_balance(archive.tally())
    types(keeper, "end")
    assert {one.name: one.nights for one in archive.all_time().players}["Cy"] == 1
    assert sorted(archive.nights()[0].players) == ["Ann", "Bob", "Cy"]


def test_merging_a_leaver_into_a_player_leaves_them_seated(keeper):
    win_by_the_last(keeper, "Ann", "Bob", "Player 9")
    start_game(keeper, lcr())
    types(keeper, "cash out Player 9", "merge Player 9 into Cy")
    assert (keeper.view.cashed_out, keeper.view.plan.players) == (frozenset(), ("Ann", "Bob", "Cy"))


def test_a_merged_stand_in_cashes_out_and_comes_back_to_their_own_seat(keeper):
    cy = add_person(keeper, "Cy").person
    start_game(keeper, Plan("lcr", ("Ann", "Bob", "Player 9")))
    types(keeper, "merge Player 9 into Cy", "cash out Cy")
    assert keeper.view.cashed_out == {cy.id}
    type_move(keeper, "join Cy")
    assert (keeper.view.cashed_out, keeper.view.seats[2:]) == (frozenset(), (cy,))


@pytest.mark.parametrize("then", [(), ("end",)])
def test_two_who_sat_in_one_game_are_two_people(keeper, then):
    start_game(keeper, lcr())
    types(keeper, "CCC", "CCC", *then)
    with pytest.raises(NameTakenError) as refusal:
        type_move(keeper, "rename Ann to Bob")
    assert not refusal.value.can_merge
    with pytest.raises(RefusedError, match="same game"):
        merge_people(keeper, id_of(keeper, "Ann"), id_of(keeper, "Bob"))


def test_a_numbered_seat_is_one_person_for_a_night(keeper, archive):
    win_by_the_last(keeper, *numbered_seats(3))
    win_by_the_last(keeper, *numbered_seats(4))
    assert keeper.view.numbered
    assert results(archive.tally()) == {"Seat 4": 90, "Seat 3": 30, "Seat 1": -60, "Seat 2": -60}


def test_next_night_the_same_numbers_seat_other_strangers(keeper, restart, archive):
    add_person(keeper, "Cy")
    win_by_the_last(keeper, *numbered_seats(3))
    types(keeper, "end", "rename Seat 1 to Ann", "again", "abandon")
    keeper = restart()
    assert roster(keeper) == ["Cy", "Ann", "Seat 2", "Seat 3"]
    win_by_the_last(keeper, "Seat 3", "Ann", "Seat 2")
    type_move(keeper, "merge Seat 3 into Cy")
    assert results(archive.tally(1))["Seat 3"] == 60
    chips = {one.name: one.net_chips for one in archive.all_time().players}
    assert chips == {"Cy": -3, "Ann": -6}


def test_numbered_seats_are_never_in_the_all_time_table(keeper, archive):
    win_by_the_last(keeper, "Seat 1", "Ann", "Seat 2")
    assert [one.name for one in archive.all_time().players] == ["Ann"]
    type_move(keeper, "end")
    assert [one.name for one in archive.all_time().players] == ["Ann"]


def test_a_merged_name_seats_the_same_person_on_a_later_night(keeper, restart):
    add_person(keeper, "Robert")
    win_by_the_last(keeper, "Ann", "Player 2", "Bob")
    types(keeper, "merge Bob into Robert", "add Cy", "merge Player 2 into Cy", "end")
    keeper = restart()
    start_game(keeper, Plan("lcr", ("bob", "Ann", "Player 2")))
    assert [person.name for person in keeper.view.seats] == ["Robert", "Ann", "Player 2"]
    assert keeper.view.seats[0].id == 1


def test_seats_are_numbered_until_the_last_is_named(keeper):
    start_game(keeper, Plan("poker", numbered_seats(2)))
    type_move(keeper, "rename Seat 1 to Ann")
    assert keeper.view.numbered
    type_move(keeper, "rename Seat 2 to Bob")
    assert not keeper.view.numbered
    with pytest.raises(RefusedError, match="kept for a numbered seat"):
        type_move(keeper, "rename Bob to Seat 2")
