"""Liar Dice, Poker Dice's contest and a family's pip key, at the panel."""

import pytest

from dicetable.games import GAMES
from dicetable.model.errors import NoLongerFitsError
from dicetable.referee.commands import Correct
from dicetable.structs import replace

FIVE = ("Ann", "Bob", "Cy", "Di", "Ed")


def pick(party, *labels):
    """Takes the shorter way round to each answer, in taps."""
    for label in labels:
        rows, cursor = [row.label for row in party.panel.top.rows()], party.panel.top.cursor
        ahead = (rows.index(label) - cursor) % len(rows)
        back = len(rows) - ahead
        party.press(*(["right"] * ahead if ahead <= back else ["left"] * back), "ok")


@pytest.mark.parametrize(("face", "caller"), [("4", "Bob"), ("1", "Cy")])
def test_a_call_among_five_takes_at_most_15_presses(party, face, caller):
    party.start("liar", FIVE)
    party.presses = 0
    party.hold("right")
    assert "> 6" in party.screen
    pick(party, "7", face, caller)
    party.press("ok")
    pick(party, "9")
    assert party.presses <= 15
    assert party.state["dice_left"][caller] == 4


def test_the_same_call_under_the_camera_ends_as_soon_as_it_is_certain(party):
    party.start("liar", FIVE)
    party.presses = 0
    party.hold("right")
    pick(party, "7", "4", "Bob")
    party.throws("4 4 4 1 2", "4 4 3 3 6", "4 4 4 5 5")
    assert party.presses <= 15
    assert "Bob loses a die Seven 4s holds: 8 found" in party.text
    assert party.view.game.hidden


@pytest.mark.parametrize(
    ("claim", "loser"),
    [
        (["Three of a kind"], "Cy"),
        (["One pair"], "Cy"),
        (["Five of a kind"], "Bob"),
        (["Full house", "10"], "Cy"),
        (["Full house", "A"], "Bob"),
        (["Full house", "K", "9, or not named"], "Cy"),
        (["Full house", "K", "Q"], "Bob"),
    ],
)
def test_a_one_cup_call_takes_one_look_and_at_most_10_presses(party, claim, loser):
    party.start("liar", FIVE, dice="poker", rules=("one-cup",))
    party.presses = 0
    party.hold("right")
    pick(party, "Cy")
    party.lay("K K K 9 9", came="placed")
    party.rest()
    party.press("ok")
    assert party.screen[0] == "The claim was?"
    pick(party, *claim)
    assert party.presses <= 10
    assert party.state["lives"] == {name: 3 - (name == loser) for name in FIVE}
    assert not any(entry.effect.thrown for entry in party.view.history)


def test_a_bid_on_a_poker_hand_is_entered_and_settled(party):
    party.start("liar", FIVE[:2], dice="poker", rules=("hands",))
    party.hold("right")
    pick(party, "Two pair", "K", "9", "Bob")
    assert party.state["claim"] == "two pair, K and 9"
    party.throws("K 9 9 J A", "K Q Q J A")
    party.switch_on()
    assert party.state["dice_left"] == {"Ann": 5, "Bob": 4}
    assert party.view.history[0].text == "Bob: call two pair, K and 9"


def test_after_a_verdict_it_prompts_for_the_next_round(party):
    party.start("liar", FIVE)
    party.type("bid 7 4", "call Bob", "count 9")
    assert "Round 2: throw, bid" in party.screen
    assert "Who lost" not in party.text
    party.press("ok")
    assert party.screen[0] == "Who lost round 2?"


def test_a_game_stored_before_verdicts_came_early_goes_on_as_it_was(party, monkeypatch):
    with monkeypatch.context() as earlier:
        earlier.setattr(GAMES["liar"], "about", replace(GAMES["liar"].about, version=1))
        party.start("liar", FIVE[:2])
    party.type("bid 2 4", "call Bob", "44444", "11111")
    party.switch_on()
    assert (len(party.moves), party.state["dice_left"]) == (4, {"Ann": 5, "Bob": 4})


class TestPuttingLiarDiceRight:
    @pytest.fixture
    def called(self, party):
        party.start("liar", FIVE[:3])
        party.type("bid 3 4", "call Bob")
        return party

    def correct(self, party, place, faces):
        return party.send(Correct(party.view.history[place].id, tuple(faces)))

    def test_an_undo_says_who_takes_a_die_back(self, called):
        called.type("count 3")
        called.press("back")
        assert "Bob takes a die back." in called.text
        assert called.view.change.transfers == ()

    def test_a_correction_gives_the_new_verdict(self, called):
        called.type("41111", "41111", "41111")
        change = self.correct(called, -1, "51111")
        assert change.notes == (
            "Three 4s fails: 2 found.",
            "Ann loses a die.",
            "Bob takes a die back.",
        )

    def test_a_sooner_verdict_strikes_off_the_rest_of_that_round_only(self, called):
        called.type("44111", "11111", "count 2", "lost Cy")
        change = self.correct(called, 2, "44411")
        assert "The round ended sooner: 2 later moves struck off." in change.notes
        assert called.state["dice_left"] == {"Ann": 5, "Bob": 4, "Cy": 4}

    def test_a_later_round_is_never_taken_for_one_that_is_open_again(self, called):
        called.type("44411", "lost Cy")
        with pytest.raises(NoLongerFitsError):
            self.correct(called, 2, "44111")

    def test_a_claim_that_was_asked_for_in_part_is_not_held_against_other_dice(self, party):
        party.start("liar", FIVE[:3], dice="poker", rules=("one-cup",))
        party.type("call Bob", "QQQ9J", "bid full house")
        with pytest.raises(NoLongerFitsError):
            self.correct(party, 1, "QQQ99")


def test_poker_dice_shows_the_round_its_hands_and_whose_is_to_beat(party):
    party.start("poker", FIVE[:3], dice="poker")
    party.type("99JQA", "stand", "QKKAK", "stand")
    assert "Round 1 of 5" in party.screen
    party.press("right")
    assert party.screen == ("Round 1 of 5", "To beat Bob", "Ann 9 9 A Q J", "Bob K K K A Q")


def test_a_finished_game_of_poker_dice_tells_skill_from_luck(party):
    party.start("poker", FIVE[:2], dice="poker", rules=("rounds=1",))
    party.throws("9 10 J Q K")
    party.throw("K K K 9", leave="K")
    party.press("ok", "ok")
    party.type("99JQA", "stand")
    party.press("right")
    assert party.screen[0] == "Skill and luck"
    assert party.screen[1].startswith("Best player: ")


def test_loser_buys_names_the_loser_and_puts_it_on_the_tab(party):
    party.start("poker", FIVE[:3], dice="poker", rules=("loser-buys", "showdown"), stake=100)
    party.type("99JQA", "KKKAQ", "TTJQA", "AAAAA", "99JQA")
    assert party.screen[0] == "Ann buys"
    owed = [(one.payer, one.payee, one.amount) for one in party.archive.tally().payments]
    assert sorted(owed) == [("Ann", "Bob", 100), ("Ann", "Cy", 100)]


def test_any_pip_key_can_be_chosen(party):
    party.start("lcr", dice="pips")
    party.type("abandon")
    party.choose("New game", "LCR", "Rules", "More", "Pip key", "Another", "6", "1", "4")
    assert "> Pip key 6L1C4R" in party.screen
    party.choose("Done", "Done", "Start")
    assert party.view.game.key == "1 pot 4 right 6 left"
