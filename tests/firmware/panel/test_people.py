"""Naming, merging and seating people with the buttons."""

from dicetable.model.people import numbered_seats
from dicetable.referee.commands import AddPerson, ForgetPerson, Join


def names(party):
    return [person.name for person in party.view.roster]


def test_a_name_is_spelt_letter_by_letter_and_may_not_repeat(party):
    party.start()
    party.menu("Players", "Cy", "Rename")
    party.press("ok", *["right"] * 13, "ok", "ok")
    party.hold("ok")
    assert party.screen[0] == "Not done"
    party.press("ok", "back", "left", "left", "ok")
    party.hold("ok")
    assert list(party.state["chips"]) == ["Ann", "Bob", "Anl"]


def test_a_latecomer_sits_so_that_everybody_else_throws_first(party):
    party.start("lcr", numbered_seats(3), dice="lcr", first="Seat 2")
    party.menu("Latecomer")
    party.press("ok", "ok")
    assert list(party.state["chips"]) == ["Seat 1", "Seat 4", "Seat 2", "Seat 3"]
    assert "Seat 4 takes 3 from supply" in party.text


def test_a_regular_joins_in_any_seat_and_the_lists_are_clockwise(party):
    party.send(AddPerson("Di"))
    party.start(dice="lcr")
    party.menu("Latecomer")
    assert party.screen[1:] == ("> A newcomer no name", "Di", "Spell a name")
    party.choose("Di", "Right of Bob")
    party.press("right")
    assert party.screen[2:] == ("Ann 3", "Di 3", "Bob 3", "Cy 3")
    party.menu("Catch up", "Fix table", "Di")
    party.press("left", "ok")
    party.choose("Pot")
    party.press("right", "ok")
    party.choose("Save")
    assert party.state["chips"] == {"Ann": 3, "Di": 2, "Bob": 3, "Cy": 3}


def test_a_latecomer_is_spelt_and_is_on_the_list_only_once_seated(party):
    party.start(dice="lcr")
    party.menu("Latecomer", "Spell a name")
    party.spell("Abe")
    assert "Abe" not in names(party)
    party.press("ok")
    assert "Abe" in party.state["chips"]


def test_nobody_is_offered_a_seat_in_poker_dice(party):
    party.start("poker")
    party.hold("ok")
    assert "Latecomer" not in [row.label for row in party.panel.top.rows()]


def test_spelling_a_regulars_name_offers_to_merge_the_stand_in(party):
    party.send(AddPerson("Abe"))
    party.start("lcr", numbered_seats(3), dice="lcr")
    party.type("C C C", "C C C")
    party.menu("Players", "Seat 3", "Rename")
    party.spell("Abe")
    assert party.screen[0] == "Same person?"
    party.choose("Yes")
    assert names(party) == ["Abe", "Seat 1", "Seat 2"]
    assert party.archive.tally().players[0].name == "Abe"


def test_a_stand_in_is_merged_by_choosing_the_regular(party):
    party.send(AddPerson("Di"))
    party.start(dice="lcr")
    party.send(Join())
    party.menu("Players", "Player", "Merge into", "Di", "Yes")
    assert sorted(party.state["chips"]) == sorted(names(party)) == ["Ann", "Bob", "Cy", "Di"]


def test_spelling_a_removed_name_brings_them_back_in_the_stand_ins_seat(party):
    party.send(ForgetPerson(party.send(AddPerson("Abe")).person.id))
    party.choose("New game", "LCR", *["+ Newcomer"] * 3, "Names", "Player 2", "Rename")
    party.spell("Abe")
    assert "Abe is back." in party.screen
    party.press("ok")
    party.choose("Done", "Done", "LCR dice", "Start")
    assert list(party.state["chips"]) == ["Player 1", "Abe", "Player 3"]
    assert "Player 2" not in names(party)


def test_adding_a_name_that_is_there_or_was_says_so_and_leaves_no_stand_in(party):
    party.send(AddPerson("Abe"))
    party.menu("Players", "+ Newcomer")
    party.spell("Abe")
    assert "Abe is on the list already." in party.text
    party.press("ok")
    party.choose("Abe", "Take off the list", "Yes", "+ Newcomer")
    party.spell("Abe")
    assert ("Abe is back." in party.screen, names(party)) == (True, ["Abe"])
