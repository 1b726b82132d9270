"""Whole games through mock pins, the real buttons, the real reader and the real display driver."""

from dicetable.referee.commands import FinishWriting
from dicetable.storage import backups


def set_up(party, game, players, dice, *rules):
    party.choose("New game", game, *["+ Newcomer"] * players, "Done", dice, "Stake")
    party.press(*["right"] * 6, "ok")
    party.choose("First", "Player 1")
    if rules:
        party.choose("Rules", *rules, "Done")
    party.choose("Start", "On the tab")


def test_a_hand_of_lcr_from_power_on_to_settling_up(filmed):
    set_up(filmed, "LCR", 3, "LCR dice")
    filmed.throws("L C .", "R C C")
    assert filmed.chips == (2, 1, 3, 3)
    assert filmed.picture() == filmed.table.snapshot.image

    filmed.switch_on()
    filmed.choose("Resume")
    filmed.throws("C C L")
    filmed.throws("C R .")
    filmed.throw("C", leave="R .")
    filmed.press("ok")
    assert (filmed.turn, filmed.chips) == ("Player 3", (1, 0, 1, 7))
    filmed.throws("C")
    assert filmed.screen[:2] == ("Player 1 wins", "Prize 8")
    assert filmed.picture() == filmed.table.snapshot.image

    filmed.menu("End the night", "Yes")
    assert "Player 1 1 win  +1.50" in filmed.screen
    filmed.press("ok")
    assert sorted(filmed.screen[1:]) == [f"Player {n} pays Player 1 0.75" for n in (2, 3)]


def test_poker_dice_with_kept_dice_and_a_forgotten_stand(filmed):
    set_up(filmed, "Poker Dice", 2, "Poker dice", "Rounds", "1")
    filmed.throws("K K 9 J A")
    filmed.throw("K Q Q", leave="K K")
    filmed.press("ok")
    assert "Full house" in filmed.text
    filmed.throws("9 10 J Q K")
    filmed.choose("Player 2")
    filmed.press("ok")
    assert filmed.screen[0] == "Player 1 wins"
    assert "Full house beats straight" in filmed.text
    filmed.menu("Tally", "Who owes whom")
    assert filmed.screen[1:] == ("Player 2 pays Player 1 0.25",)


def test_liar_dice_is_not_looked_at_until_the_call(filmed):
    set_up(filmed, "Liar Dice", 2, "Pip dice")
    filmed.throw("3 3 3 1 2")
    assert filmed.table.snapshot.view.camera.picture is None
    assert filmed.table.snapshot.view.camera.rest.reading.dice == ()
    filmed.menu("Bid", "4", "3")
    filmed.menu("Call", "Player 2")
    filmed.throws("3 3 3 1 2", "3 6 6 5 4")
    assert filmed.state["dice_left"] == {"Player 1": 5, "Player 2": 4}
    for _ in range(4):
        filmed.press("ok")
        filmed.choose("Player 2")
    assert filmed.screen[0] == "Player 1 wins"


def test_teaching_from_the_panel_makes_a_set_that_the_next_game_reads(filmed):
    filmed.menu("Set-up", "Teach it dice", "Pip dice")
    for face in "123456":
        for look in range(3):
            assert filmed.screen[1:3] == (f"{look + 1} of 3", face)
            before = filmed.screen
            filmed.throws(f"{face} {face} {face}")
            filmed.until(lambda before=before: filmed.screen != before)
    filmed.until(lambda: filmed.screen[0] == "Taught")
    filmed.send(FinishWriting())
    assert list(next(backups.readable(filmed.data)).dice) == ["My dice.zip"]
    filmed.start("lcr", dice="pips")
    assert filmed.view.chosen_dice["pips"] == "My dice"
    filmed.throws("1 3 6")
    assert filmed.chips == (1, 4, 3, 1)


def test_the_first_of_two_photos_is_offered_as_a_missed_press(filmed):
    filmed.start("lcr", dice="lcr")
    filmed.throw("C C .")
    filmed.throws("C . .")
    assert filmed.screen[0] == "Missed a press?"
    filmed.press("ok", "ok")
    assert filmed.chips == (1, 2, 3, 3)
