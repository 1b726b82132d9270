import io
import json
import zipfile

import pytest

from dicetable.games.values import POT, THROW, Move, Transfer
from dicetable.night import pictures
from dicetable.night.errors import RefusedError
from dicetable.night.view import Plan
from support.nights import chips, lcr, types


def told(keeper):
    return [entry.text for entry in keeper.view.history]


def test_a_misread_three_turns_back_says_what_changes_hands_now(keeper):
    keeper.start(lcr("Ann Bob Cy Di"))
    misread = keeper.type("L . .")
    types(keeper, "C . .", "C . .", "C . .")
    change = keeper.correct(misread.id, ("R", "dot", "dot"))
    assert change.text == "Ann: R dot dot, not L dot dot."
    assert change.transfers == (Transfer(1, 3, 1),)
    assert chips(keeper) == (2, 2, 2, 3, 3)
    assert keeper.undo().transfers == (Transfer(3, 1, 1),)
    assert chips(keeper) == (2, 3, 2, 2, 3)


def test_a_later_throw_of_too_many_dice_stands_as_thrown(keeper, restart):
    keeper.start(lcr())
    misread = keeper.type("...")
    types(keeper, "...", "...", "L . .")
    change = keeper.correct(misread.id, ("C", "dot", "dot"))
    assert change.text.endswith("Later throws stand as thrown.")
    assert change.transfers == (Transfer(0, POT, 1),)
    keeper = restart()
    assert chips(keeper) == (1, 4, 3, 1)
    assert (told(keeper)[0], told(keeper)[-1]) == ("Ann: C dot dot", "Misread made good")
    assert keeper.view.published()["turn"] == "Bob"


def test_corrections_after_one_that_was_made_good_still_move_chips(keeper):
    keeper.start(lcr())
    first, second = keeper.type("..."), keeper.type("...")
    types(keeper, "...", "L . .")
    keeper.correct(first.id, ("C", "dot", "dot"))
    assert keeper.correct(second.id, ("L", "dot", "dot")).transfers == (Transfer(1, 2, 1),)
    assert keeper.correct(first.id, ("dot",) * 3).transfers == (Transfer(POT, 0, 1),)
    assert chips(keeper) == (2, 3, 4, 0)


def test_nobody_is_charged_for_another_players_dice(keeper):
    keeper.start(lcr("Ann Bob Cy Di"))
    misread = keeper.type("CCC")
    types(keeper, "...", "...", "...", "CCC")
    # Ann should have had chips, and so the throw that was Bob's.
    keeper.correct(misread.id, ("dot",) * 3)
    assert "Bob: C C C" in told(keeper)
    assert chips(keeper) == (3, 0, 3, 3, 3)


def test_a_correction_that_needs_chips_long_since_gone_is_refused(keeper):
    keeper.start(lcr())
    misread = keeper.type("...")
    types(keeper, "...", "...", "CCC")
    before = keeper.view
    with pytest.raises(RefusedError, match="Undo back to it, or fix the table"):
        keeper.correct(misread.id, ("C", "dot", "dot"))
    assert keeper.view == before


def test_a_correction_can_end_a_hand_and_reopen_it(keeper, archive):
    keeper.start(lcr(stake=10))
    misread = types(keeper, "CCC", "C C .")
    keeper.type("...")
    assert "1 later move struck off" in keeper.correct(misread.id, ("C",) * 3).text
    assert archive.tally().players[0].net == 60
    keeper.correct(misread.id, ("C", "C", "dot"))
    assert (chips(keeper), archive.tally().games) == ((0, 1, 3, 5), 0)


def test_a_table_fixed_by_hand_since_is_believed(keeper):
    keeper.start(lcr())
    misread = keeper.type("L . .")
    keeper.type("fix Bob 2 3 4 pot 0")
    change = keeper.correct(misread.id, ("R", "dot", "dot"))
    assert (change.transfers, chips(keeper)) == ((), (2, 3, 4, 0))
    assert "fixed since" in change.text


def test_a_corrected_poker_hand_changes_who_won(keeper):
    keeper.start(Plan("poker", ("Ann", "Bob"), rules=("rounds=1", "showdown"), first="Ann"))
    misread = keeper.type("9 9 J Q A")
    keeper.type("K K J Q A")
    keeper.correct(misread.id, ("9", "9", "9", "Q", "A"))
    assert keeper.view.published()["winners"] == ["Ann"]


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
    keeper.start(lcr())
    entry = keeper.type("L . .")
    with pytest.raises(RefusedError, match=cause):
        keeper.correct(entry.id + later, faces.split())


def test_the_latest_misreads_are_kept_for_a_bug_report(keeper, archive, monkeypatch):
    monkeypatch.setattr(pictures, "MISREADS_KEPT", 2)
    keeper.start(lcr())
    keeper.note_misread(b"oldest", ("C",), ("L",))
    keeper.note_misread(b"unplayed", ("C",), ("R",))
    entry = keeper.play(Move(THROW, ("L", "L", "dot")), picture=b"played")
    assert keeper.correct(entry.id, ("L", "R", "dot")).entry.picture
    keeper.flush()
    packed = zipfile.ZipFile(io.BytesIO(archive.misreads_zip()))
    assert [packed.read(name) for name in packed.namelist()[::2]] == [b"unplayed", b"played"]
    facts = json.loads(packed.read("misreads/3.json"))
    assert (facts["read"], facts["right"]) == (["L", "L", "dot"], ["L", "R", "dot"])
