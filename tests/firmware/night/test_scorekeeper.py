import subprocess
import sys
from dataclasses import replace

import pytest

from dicetable.games.values import POT, THROW, Move, Transfer
from dicetable.night import pictures
from dicetable.night.errors import RefusedError
from dicetable.night.view import Plan
from support.nights import chips, lcr, types


def turn(keeper):
    return keeper.view.published()["turn"]


def test_a_throw_is_published_in_the_documented_shape(keeper):
    keeper.start(lcr())
    assert keeper.type("L C dot").text == "Ann: L C dot"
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
    keeper.start(lcr(rules=("wild",)))
    keeper.type("wild dot dot")
    state = keeper.view.published()
    assert (state["waiting"], state["choices"]) == ("choice", ["Bob", "Cy"])
    assert keeper.type("steal cy").text == "Ann: steal Cy"


@pytest.mark.parametrize(
    ("plan", "cause"),
    [
        (lcr("Ann Bob"), "3 to 16 players"),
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
    for attempt in (keeper.check, keeper.start):
        with pytest.raises(RefusedError, match=cause):
            attempt(plan)
    assert keeper.view == before
    assert not list(data.iterdir())


def test_only_a_game_with_no_move_is_replaced(keeper):
    keeper.start(lcr())
    keeper.start(lcr("Ann Bob Cy Di"))
    keeper.type("L L L")
    for attempt in (lambda: keeper.start(lcr()), keeper.again):
        with pytest.raises(RefusedError, match="unfinished"):
            attempt()
    assert chips(keeper) == (0, 6, 3, 3, 0)


def test_the_first_throw_moves_left_with_each_finished_hand(keeper):
    keeper.start(lcr(first="Cy"))
    types(keeper, "CCC", "CCC", "again")
    assert turn(keeper) == "Ann"
    types(keeper, "abandon", "again")
    assert turn(keeper) == "Ann"
    types(keeper, "CCC", "CCC")
    keeper.start(lcr("Di Cy Bob", first=None))
    assert turn(keeper) == "Bob"


def test_any_seat_may_be_drawn_to_open_a_night(keeper):
    openers = set()
    for _ in range(12):
        keeper.start(lcr(first=None))
        openers.add(turn(keeper))
        keeper.end_night()
    assert openers == {"Ann", "Bob", "Cy"}


def test_undo_says_what_to_hand_back(keeper):
    keeper.start(lcr())
    entry = keeper.type("L C dot")
    change = keeper.undo()
    assert (change.entry, change.text) == (entry, "Undone: Ann: L C dot")
    assert set(change.transfers) == {Transfer(1, 0, 1), Transfer(POT, 0, 1)}


def test_undo_goes_back_through_games_but_not_past_the_first_start(keeper):
    keeper.start(lcr(stake=25))
    shown = [keeper.view]
    steps = ["CCC", "CCC", Plan("liar", ("Bob", "Cy")), "lost Bob", "abandon", "again"]
    for step in steps:
        keeper.start(step) if isinstance(step, Plan) else keeper.type(step)
        shown.append(keeper.view)
    for view in reversed(shown[:-1]):
        revision = keeper.view.revision
        keeper.undo()
        assert keeper.view == replace(view, revision=revision + 1)
    with pytest.raises(RefusedError, match="nothing to undo"):
        keeper.undo()


def test_undo_does_not_reach_into_a_closed_night(keeper):
    keeper.start(lcr())
    types(keeper, "CCC", "CCC", "end")
    with pytest.raises(RefusedError, match="night is closed"):
        keeper.undo()
    keeper.again()
    assert (keeper.view.night, keeper.view.can_undo) == (2, False)


def test_time_counts_only_while_playing(keeper, restart, clock):
    keeper.start(lcr(rules=("time-cap=1",)))
    clock.now += 20
    keeper.pause()
    clock.now += 999
    keeper = restart()
    assert (keeper.view.paused, keeper.time_left, keeper.tick()) == (True, 40, None)
    keeper.type("...")
    clock.now += 10
    keeper.type("...")
    keeper.close()
    clock.now = -5000
    keeper = restart()
    assert (keeper.view.paused, keeper.time_left) == (False, 30)
    clock.now += 30
    assert keeper.tick().text == "Time is up"
    assert (keeper.tick(), keeper.time_left) == (None, None)
    keeper.type("L . .")
    assert keeper.view.published()["winners"] == ["Ann"]


def test_time_running_out_does_not_trap_undo(keeper, clock):
    keeper.start(lcr(rules=("time-cap=1",)))
    clock.now += 50
    types(keeper, "L . .", "C . .")
    clock.now += 50
    keeper.tick()
    assert keeper.undo().text == "Undone: Bob: C dot dot"
    assert (keeper.tick(), keeper.time_left) == (None, 10)
    keeper.undo()
    assert chips(keeper) == (3, 3, 3, 0)


def test_a_rename_keeps_the_history_and_the_plan(keeper, archive):
    keeper.start(lcr())
    types(keeper, "CCC", "CCC")
    keeper.rename(keeper.add_person(" cy").id, "Cyrus")
    assert keeper.view.history[-1].effect.news == ("Cyrus wins",)
    assert keeper.view.plan.players == ("Ann", "Bob", "Cyrus")
    assert archive.tally().players[0].name == "Cyrus"
    with pytest.raises(RefusedError, match="somebody else's"):
        keeper.rename(keeper.view.roster[0].id, "BOB")


def test_a_name_is_one_person_however_it_is_typed(keeper):
    zoe = keeper.add_person("Zoë")
    assert keeper.add_person("  zoe\u0308 ") == zoe
    keeper.rename(zoe.id, "ZOË")
    assert [person.name for person in keeper.view.roster] == ["ZOË"]


def test_stand_ins_never_take_a_forgotten_persons_name(keeper):
    first, second = keeper.add_person(), keeper.add_person()
    keeper.forget(second.id)
    assert (first.name, keeper.add_person().name) == ("Player 1", "Player 3")
    assert keeper.add_person("player 2") == second


def test_choices_are_remembered_for_each_game(keeper, restart):
    keeper.start(lcr(dice="pips", rules=("Two Pot",), stake=10, coins=True))
    keeper.start(Plan("poker", ("Cy", "Ann")))
    keeper.end_night()
    revision = keeper.view.revision
    keeper.remember("tray", (1, 2))
    keeper = restart()
    assert keeper.last_plan("lcr") == lcr(
        first=None, dice="pips", rules=("two-pot",), stake=10, coins=True
    )
    assert (keeper.view.plan.game, keeper.last_plan("liar")) == ("poker", None)
    assert (keeper.preference("tray"), keeper.preference("muted", False)) == ([1, 2], False)
    assert keeper.view.revision == revision


def test_only_the_latest_pictures_are_kept(keeper, restart, archive, monkeypatch):
    monkeypatch.setattr(pictures, "KEPT", 2)
    keeper.start(lcr())
    for picture in (b"one", b"two", b"three", b"x" * (pictures.MAX_BYTES + 1)):
        keeper.play(Move(THROW, ("dot",) * 3), picture=picture)
    shown = keeper.view.history
    assert restart().view.history == shown
    assert [entry.picture for entry in shown] == [False, True, True, False]
    assert [archive.picture(entry.id) for entry in shown] == [None, b"two", b"three", None]


def test_a_picture_that_cannot_be_written_does_not_stop_play(keeper, data):
    (data / "pictures").write_text("in the way")
    keeper.start(lcr())
    keeper.play(Move(THROW, ("L",) * 3), picture=b"jpeg")
    keeper.flush()
    assert chips(keeper) == (0, 6, 3, 0)


def test_the_scorekeeper_loads_no_heavy_library():
    script = "import sys, dicetable.night.scorekeeper; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"numpy", "jinja2", "cv2", "PIL"} & set(loaded)
