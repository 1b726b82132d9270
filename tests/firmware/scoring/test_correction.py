import io
import json
import zipfile

import pytest

from dicetable.games.values import POT, THROW, Move, Transfer
from dicetable.model.errors import NoLongerFitsError, RefusedError
from dicetable.model.view import Plan
from dicetable.scoring.correction import correct, note_misread
from dicetable.scoring.moves import play_move
from dicetable.scoring.new_game import start_game
from dicetable.scoring.undo import undo
from dicetable.storage import pictures
from support.nights import chips, lcr, payments, type_move, types


def told(keeper):
    return [entry.text for entry in keeper.view.history]


def test_a_misread_three_turns_back_says_what_changes_hands_now(keeper):
    start_game(keeper, lcr("Ann Bob Cy Di"))
    misread = type_move(keeper, "L . .")
    types(keeper, "C . .", "C . .", "C . .")
    change = correct(keeper, misread.id, ("R", "dot", "dot"))
    assert change.text == "Ann: R dot dot, not L dot dot."
    assert change.transfers == (Transfer(1, 3, 1),)
    assert chips(keeper) == (2, 2, 2, 3, 3)
    assert undo(keeper).transfers == (Transfer(3, 1, 1),)
    assert chips(keeper) == (2, 3, 2, 2, 3)


def test_a_later_throw_of_too_many_dice_stands_as_thrown(keeper, restart):
    start_game(keeper, lcr())
    misread = type_move(keeper, "...")
    types(keeper, "...", "...", "L . .")
    change = correct(keeper, misread.id, ("C", "dot", "dot"))
    assert change.text.endswith("Later throws stand as thrown.")
    assert change.transfers == (Transfer(0, POT, 1),)
    keeper = restart()
    assert chips(keeper) == (1, 4, 3, 1)
    assert (told(keeper)[0], told(keeper)[-1]) == ("Ann: C dot dot", "Misread made good")
    assert keeper.view.published()["turn"] == "Bob"


def test_corrections_after_one_that_was_made_good_still_move_chips(keeper):
    start_game(keeper, lcr())
    first, second = type_move(keeper, "..."), type_move(keeper, "...")
    types(keeper, "...", "L . .")
    correct(keeper, first.id, ("C", "dot", "dot"))
    assert correct(keeper, second.id, ("L", "dot", "dot")).transfers == (Transfer(1, 2, 1),)
    assert correct(keeper, first.id, ("dot",) * 3).transfers == (Transfer(POT, 0, 1),)
    assert chips(keeper) == (2, 3, 4, 0)


def test_nobody_is_charged_for_another_players_dice(keeper):
    start_game(keeper, lcr("Ann Bob Cy Di"))
    misread = type_move(keeper, "CCC")
    types(keeper, "...", "...", "...", "CCC")
    # Ann should have had chips, and so the throw that was Bob's.
    correct(keeper, misread.id, ("dot",) * 3)
    assert "Bob: C C C" in told(keeper)
    assert chips(keeper) == (3, 0, 3, 3, 3)


def test_a_correction_that_needs_chips_long_since_gone_is_refused(keeper):
    start_game(keeper, lcr())
    misread = type_move(keeper, "...")
    types(keeper, "...", "...", "CCC")
    before = keeper.view
    with pytest.raises(NoLongerFitsError, match="Use Fix table") as refusal:
        correct(keeper, misread.id, ("C", "dot", "dot"))
    assert (keeper.view, refusal.value.fixable) == (before, True)


def test_a_correction_can_end_a_hand_and_reopen_it(keeper, archive):
    start_game(keeper, lcr(stake=10))
    misread = types(keeper, "CCC", "C C .")
    type_move(keeper, "...")
    assert "1 later move struck off" in correct(keeper, misread.id, ("C",) * 3).text
    assert archive.tally().players[0].net == 60
    correct(keeper, misread.id, ("C", "C", "dot"))
    assert (chips(keeper), archive.tally().games) == ((0, 1, 3, 5), 0)


def test_a_table_fixed_by_hand_since_is_believed(keeper):
    start_game(keeper, lcr())
    misread = type_move(keeper, "L . .")
    type_move(keeper, "fix Bob 2 3 4 pot 0")
    change = correct(keeper, misread.id, ("R", "dot", "dot"))
    assert (change.transfers, chips(keeper)) == ((), (2, 3, 4, 0))
    assert "fixed since" in change.text


def test_a_corrected_poker_hand_changes_who_won(keeper):
    start_game(keeper, Plan("poker", ("Ann", "Bob"), rules=("rounds=1", "showdown"), first="Ann"))
    misread = type_move(keeper, "9 9 J Q A")
    type_move(keeper, "K K J Q A")
    correct(keeper, misread.id, ("9", "9", "9", "Q", "A"))
    assert keeper.view.published()["winners"] == ["Ann"]


def test_in_a_cash_game_a_new_winner_is_handed_the_antes(keeper):
    rules = ("rounds=1", "showdown")
    start_game(keeper, Plan("poker", ("Ann", "Bob"), None, rules, "Ann", 100, True, "GBP"))
    misread = type_move(keeper, "9 9 J Q A")
    type_move(keeper, "K K J Q A")
    change = correct(keeper, misread.id, ("9", "9", "9", "Q", "A"))
    assert payments(change.payments) == [("Bob", "Ann", 200)]
    assert change.text.endswith("Ann wins, not Bob. Bob hands Ann £2.00.")
    assert undo(keeper).notes == ("Ann hands Bob £2.00.",)
    assert undo(keeper).notes == ("Bob puts £2.00 back in the pot.",)


def poker_turn(keeper, *throws):
    """Each throw is the five dice as they lie, then any that the camera saw thrown."""
    start_game(keeper, Plan("poker", ("Ann", "Bob"), first="Ann"))
    for throw in throws:
        lying, _, thrown = throw.partition("/")
        play_move(keeper, Move(THROW, tuple(lying)), thrown=tuple(thrown) or None)
    return keeper.view.history[0].id


@pytest.mark.parametrize(
    ("throws", "right", "hand"),
    [
        (("KK9JQ", "KKAJ9", "KKAAA"), "KQ9JQ", "QKAAA"),
        (("KK9JQ", "KKAAJ/AAJ"), "QQ9JQ", "QQAAJ"),
        (("KK9JQ", "KKAAJ/AAJ"), "KK9AQ", "KKAAJ"),
        (("KK9JQ", "KKAAA/KAAA"), "KQ9JQ", "KKAAA"),
        (("KK9JQ", "KKAJ9", "KAAAA"), "KQ9JQ", "KAAAA"),
    ],
    ids=["kept twice", "both kept", "thrown again", "the true king kept", "dropped later"],
)
def test_a_corrected_die_that_was_kept_changes_the_hand(keeper, throws, right, hand):
    correct(keeper, poker_turn(keeper, *throws), tuple(right))
    assert "".join(keeper.view.history[-1].faces) == hand


def test_the_next_players_dice_are_not_taken_for_kept_ones(keeper):
    first = poker_turn(keeper, "KK9JQ")
    types(keeper, "stand", "K K 9 J Q")
    correct(keeper, first, tuple("AK9JQ"))
    assert told(keeper)[-1] == "Bob: K K 9 J Q"


@pytest.mark.parametrize(
    ("later", "faces", "cause"),
    [
        (0, "dot L dot", "already"),
        (0, "L L", "3 dice"),
        (0, "L L 7", "not a face"),
        (9, "L L L", "history"),
    ],
)
def test_a_senseless_correction_is_refused(keeper, later, faces, cause):
    start_game(keeper, lcr())
    entry = type_move(keeper, "L . .")
    with pytest.raises(RefusedError, match=cause):
        correct(keeper, entry.id + later, faces.split())


def test_the_latest_misreads_are_kept_for_a_bug_report(keeper, archive, monkeypatch):
    monkeypatch.setattr(pictures, "MISREADS_KEPT", 2)
    start_game(keeper, lcr())
    note_misread(keeper, b"oldest", ("C",), ("L",))
    note_misread(keeper, b"unplayed", ("C",), ("R",))
    entry = play_move(keeper, Move(THROW, ("L", "L", "dot")), picture=b"played")
    assert correct(keeper, entry.id, ("L", "R", "dot")).entry.picture
    keeper.flush()
    packed = zipfile.ZipFile(io.BytesIO(archive.misreads_zip()))
    assert [packed.read(name) for name in packed.namelist()[::2]] == [b"unplayed", b"played"]
    facts = json.loads(packed.read("misreads/3.json"))
    assert (facts["read"], facts["right"]) == (["L", "L", "dot"], ["L", "R", "dot"])
