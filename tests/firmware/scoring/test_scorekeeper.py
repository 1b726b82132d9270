import subprocess
import sys

import pytest

from dicetable.games.lcr.game import Lcr
from dicetable.games.values import POT, THROW, Move, Transfer
from dicetable.model.errors import RefusedError
from dicetable.model.view import ChangeKind, Plan
from dicetable.scoring.correction import correct
from dicetable.scoring.moves import call_time, pause, play_move, time_left
from dicetable.scoring.new_game import check_plan, last_plan, play_again, start_game
from dicetable.scoring.night import end_night
from dicetable.scoring.roster import add_person, forget_person, rename_person
from dicetable.scoring.undo import undo
from dicetable.storage import pictures
from dicetable.structs import replace
from support.nights import chips, lcr, type_move, types


def turn(keeper):
    return keeper.view.published()["turn"]


def test_a_throw_is_published_in_the_documented_shape(keeper):
    start_game(keeper, lcr())
    assert type_move(keeper, "L C dot").text == "Ann: L C dot"
    assert keeper.view.published() == {
        "game": "lcr",
        "turn": "Bob",
        "dice": 3,
        "chips": {"Ann": 1, "Bob": 4, "Cy": 3},
        "pot": 1,
        "waiting": "throw",
        "choices": [],
        "over": False,
        "winners": [],
        "revision": 2,
        "error": None,
    }


def test_a_steal_publishes_its_choices(keeper):
    start_game(keeper, lcr(rules=("wild",)))
    type_move(keeper, "wild dot dot")
    state = keeper.view.published()
    assert (state["waiting"], state["choices"]) == ("choice", ["Bob", "Cy"])
    assert type_move(keeper, "steal cy").text == "Ann: steal Cy"


@pytest.mark.parametrize(
    ("plan", "cause"),
    [
        (lcr("Ann Bob"), "3 to 40 players"),
        (Plan("lcr", ("Ann", "ann ", "Cy")), "repeated"),
        (Plan("lcr", ("Ann", " ", "Cy")), "empty"),
        (Plan("lcr", ("Ann", "Bob\x1b[2J", "Cy")), "control character"),
        (Plan("lcr", ("Ann", "Zo\udceb", "Cy")), "Type it in UTF-8"),
        (Plan("lcr", ("Ann", "\u202eBob", "Cy")), "control character"),
        (Plan("lcr", ("Ann", "B" * 25, "Cy")), "at most 24"),
        (Plan("snap", ("Ann", "Bob", "Cy")), "no game"),
        (lcr(first="Di"), "not playing"),
        (lcr(dice="poker"), "lcr or pips"),
        (lcr(rules=("reverse", "rebuy")), "cannot go with"),
        (lcr(stake=-1), "stake"),
        (lcr(currency="doubloon"), "no currency"),
    ],
)
def test_a_bad_plan_is_refused_and_leaves_no_trace(keeper, data, plan, cause):
    before = keeper.view
    for attempt in (check_plan, start_game):
        with pytest.raises(RefusedError, match=cause):
            attempt(keeper, plan)
    assert keeper.view == before
    assert not list(data.iterdir())


def test_only_a_game_with_no_move_is_replaced(keeper):
    start_game(keeper, lcr())
    start_game(keeper, lcr("Ann Bob Cy Di"))
    type_move(keeper, "L L L")
    for attempt in (lambda: start_game(keeper, lcr()), lambda: play_again(keeper)):
        with pytest.raises(RefusedError, match="unfinished"):
            attempt()
    assert chips(keeper) == (0, 6, 3, 3, 0)


def test_the_first_throw_moves_left_with_each_finished_hand(keeper):
    start_game(keeper, lcr(first="Cy"))
    types(keeper, "CCC", "CCC", "again")
    assert turn(keeper) == "Ann"
    types(keeper, "abandon", "again")
    assert turn(keeper) == "Ann"
    types(keeper, "CCC", "CCC")
    start_game(keeper, lcr("Di Cy Bob", first=None))
    assert turn(keeper) == "Bob"


def test_any_seat_may_be_drawn_to_open_a_night(keeper):
    openers = set()
    for _ in range(12):
        start_game(keeper, lcr(first=None))
        openers.add(turn(keeper))
        end_night(keeper)
    assert openers == {"Ann", "Bob", "Cy"}


def test_undo_says_what_to_hand_back(keeper):
    start_game(keeper, lcr())
    entry = type_move(keeper, "L C dot")
    change = undo(keeper)
    assert (change.entry, change.text) == (entry, "Undone: Ann: L C dot")
    assert (change.kind, change.subject) == (ChangeKind.UNDO_MOVE, "Ann: L C dot")
    assert set(change.transfers) == {Transfer(1, 0, 1), Transfer(POT, 0, 1)}


def test_undo_goes_back_through_games_but_not_past_the_first_start(keeper):
    start_game(keeper, lcr(stake=25))
    shown = [keeper.view]
    steps = ["CCC", "CCC", Plan("liar", ("Bob", "Cy")), "lost Bob", "abandon", "again"]
    for step in steps:
        start_game(keeper, step) if isinstance(step, Plan) else type_move(keeper, step)
        shown.append(keeper.view)
    for view in reversed(shown[:-1]):
        revision = keeper.view.revision
        undo(keeper)
        assert keeper.view == replace(view, revision=revision + 1)
    with pytest.raises(RefusedError, match="nothing to undo"):
        undo(keeper)


def test_late_in_a_game_no_change_plays_it_all_again(keeper, monkeypatch):
    start_game(keeper, lcr())
    types(keeper, *["..."] * 60)
    types(keeper, "L . .", "R . .")
    played, play = [], Lcr.play
    monkeypatch.setattr(Lcr, "play", lambda game, move: played.append(move) or play(game, move))
    for line in ("pause", "resume", "undo", "add Di", "banker Di", "abandon", "undo"):
        type_move(keeper, line)
    types(keeper, "abandon", "again", "undo", "undo")
    assert not played
    misread = keeper.view.history[-1]
    correct(keeper, misread.id, ("R", "dot", "dot"))
    undo(keeper)
    assert len(played) < 5


def test_undo_does_not_reach_into_a_closed_night(keeper):
    start_game(keeper, lcr())
    types(keeper, "CCC", "CCC", "end")
    with pytest.raises(RefusedError, match="night is closed"):
        undo(keeper)
    play_again(keeper)
    assert (keeper.view.night, keeper.view.can_undo) == (2, False)


def test_time_counts_only_while_playing(keeper, restart, clock):
    start_game(keeper, lcr(rules=("time-cap=1",)))
    clock.now += 20
    pause(keeper)
    clock.now += 999
    keeper = restart()
    assert (keeper.view.paused, time_left(keeper), call_time(keeper)) == (True, 40, None)
    type_move(keeper, "...")
    clock.now += 10
    type_move(keeper, "...")
    keeper.close()
    clock.now = -5000
    keeper = restart()
    assert (keeper.view.paused, time_left(keeper)) == (False, 30)
    clock.now += 30
    assert call_time(keeper).text == "Time is up"
    assert (call_time(keeper), time_left(keeper)) == (None, None)
    type_move(keeper, "L . .")
    assert keeper.view.published()["winners"] == ["Ann"]


def test_time_running_out_does_not_trap_undo(keeper, clock):
    start_game(keeper, lcr(rules=("time-cap=1",)))
    clock.now += 50
    types(keeper, "L . .", "C . .")
    clock.now += 50
    call_time(keeper)
    assert undo(keeper).text == "Undone: Bob: C dot dot"
    assert (call_time(keeper), time_left(keeper)) == (None, 10)
    undo(keeper)
    assert chips(keeper) == (3, 3, 3, 0)


def test_a_rename_keeps_the_history_and_the_plan(keeper, archive):
    start_game(keeper, lcr())
    types(keeper, "CCC", "CCC")
    rename_person(keeper, add_person(keeper, " cy").person.id, "Cyrus")
    assert keeper.view.history[-1].effect.news == ("Cyrus wins",)
    assert keeper.view.plan.players == ("Ann", "Bob", "Cyrus")
    assert archive.tally().players[0].name == "Cyrus"
    with pytest.raises(RefusedError, match="somebody else's"):
        rename_person(keeper, keeper.view.roster[0].id, "BOB")


def test_a_name_is_one_person_however_it_is_typed(keeper):
    zoe = add_person(keeper, "Zoë").person
    assert add_person(keeper, "  zoe\u0308 ").person == zoe
    rename_person(keeper, zoe.id, "ZOË")
    assert [person.name for person in keeper.view.roster] == ["ZOË"]


def test_stand_ins_never_take_a_forgotten_persons_name(keeper):
    first, second = add_person(keeper).person, add_person(keeper).person
    forget_person(keeper, second.id)
    assert (first.name, add_person(keeper).person.name) == ("Player 1", "Player 3")
    assert add_person(keeper, "player 2").person == second


def test_choices_are_remembered_for_each_game(keeper, restart):
    start_game(keeper, lcr(dice="pips", rules=("Two Pot",), stake=10, coins=True))
    start_game(keeper, Plan("poker", ("Cy", "Ann")))
    end_night(keeper)
    revision = keeper.view.revision
    keeper.remember("tray", (1, 2))
    keeper = restart()
    assert last_plan(keeper, "lcr") == lcr(
        first=None, dice="pips", rules=("two-pot",), stake=10, coins=True
    )
    assert (keeper.view.plan.game, last_plan(keeper, "liar")) == ("poker", None)
    assert (keeper.preference("tray"), keeper.preference("muted", False)) == ([1, 2], False)
    assert keeper.view.revision == revision


def test_only_the_latest_pictures_are_kept(keeper, restart, archive, monkeypatch):
    monkeypatch.setattr(pictures, "KEPT", 2)
    start_game(keeper, lcr())
    for picture in (b"one", b"two", b"three", b"x" * (pictures.MAX_BYTES + 1)):
        play_move(keeper, Move(THROW, ("dot",) * 3), picture=picture)
    shown = keeper.view.history
    assert restart().view.history == shown
    assert [entry.picture for entry in shown] == [False, True, True, False]
    assert [archive.picture(entry.id) for entry in shown] == [None, b"two", b"three", None]


def test_a_picture_that_cannot_be_written_does_not_stop_play(keeper, data):
    (data / "pictures").write_text("in the way")
    start_game(keeper, lcr())
    play_move(keeper, Move(THROW, ("L",) * 3), picture=b"jpeg")
    keeper.flush()
    assert chips(keeper) == (0, 6, 3, 0)


def test_the_scorekeeper_loads_no_heavy_library():
    script = "import sys, dicetable.scoring.scorekeeper; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"numpy", "jinja2", "cv2", "PIL", "regex"} & set(loaded)


def test_taught_dice_are_those_that_the_caller_names(keeper):
    taught = {"Red ones": "lcr", "Cards": "poker"}
    with pytest.raises(RefusedError, match="lcr, pips or Red ones dice"):
        start_game(keeper, lcr(dice="cards"), taught=taught)
    start_game(keeper, lcr(dice="red ONES"), taught=taught)
    types(keeper, "CCC", "CCC")
    play_again(keeper, taught=taught)
    assert keeper.view.plan.dice == "Red ones"
