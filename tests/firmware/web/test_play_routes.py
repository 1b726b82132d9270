"""Playing through the routes."""

import io
import random
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from itertools import islice

import pytest
from PIL import Image

from dicetable.games import GAMES
from dicetable.web import sse


def test_a_move_answers_with_the_state_and_the_screen(box):
    started = box.start(dice="pips", rules=["rebuy"], stake="0.25")
    state = box.moves("1 3 5")
    assert "Bob" in state.pop("screen")
    assert state == {
        "game": "lcr",
        "turn": "Bob",
        "dice": 3,
        "chips": {"Ann": 1, "Bob": 4, "Cy": 3},
        "pot": 1,
        "waiting": "throw",
        "choices": [],
        "over": False,
        "winners": [],
        "revision": started["revision"] + 1,
        "error": None,
    }


def test_a_game_needs_only_its_name_and_players(box):
    assert box.do("/api/game", game="lcr", players=["Ann", "Bob", "Cy"])["dice"] == 3


@pytest.mark.parametrize(
    ("path", "body", "status", "cause"),
    [
        ("/api/move", '{"move": "L R banana"}', 422, "banana"),
        ("/api/move", '{"move": "L R"}', 422, "3 dice"),
        ("/api/move", '{"move": "L R C", "if_revision": 0}', 409, "moved on"),
        ("/api/move", '{"move": 7}', 400, "'move' is wrong"),
        ("/api/move", '{"move": "\\ud800"}', 400, "not JSON"),
        ("/api/move", '{"move": "L R C", "revision": 1}', 400, "no field 'revision'"),
        ("/api/move", "{}", 400, "needs 'move'"),
        ("/api/move", "[]", 400, "object"),
        pytest.param("/api/move", "[" * 50_000, 400, "not JSON", id="deep"),
        ("/api/press", '{"button": "start"}', 400, "'ok', 'left', 'right' or 'back'"),
        ("/api/game", '{"game": "lcr", "players": ["Ann", "Bob"]}', 422, "3 to 40"),
        ("/api/game", '{"game": "liar", "players": ["Ann", "ann "]}', 422, "repeated"),
        ("/api/game", '{"game": "liar", "players": ["A", "B"], "stake": -1}', 422, "negative"),
        ("/api/game", '{"game": "chess", "players": [], "abandon": true}', 422, "no game"),
        ("/api/game", '{"game": "liar", "players": ["A", "B"]}', 422, "unfinished"),
        ("/api/correct", '{"entry": 0, "faces": ["L"]}', 422, ""),
        ("/api/fix", '{"turn": 9, "chips": [3, 3, 3], "pot": 0}', 422, ""),
        ("/api/people/rename", '{"id": 99999999999999999999, "name": "X"}', 422, "no person"),
        ("/api/tray", "not a picture", 422, "not a picture"),
        ("/api/tray?if_revision=x", "", 400, "whole number"),
        ("/api/restore", "not a backup", 422, "not a dicetable backup"),
        ("/api/state", "{}", 405, "takes GET"),
        ("/api/moves", "{}", 404, "no such"),
    ],
)
def test_a_refusal_names_the_cause_and_changes_nothing(box, path, body, status, cause):
    box.start()
    before = box.moves(". . .")
    answer = box.call("POST", path, body)
    assert answer.status == status
    assert cause in answer.error
    assert answer.json | {"error": None} == before == box.state


@pytest.mark.parametrize(
    ("path", "fields", "moves"),
    [
        ("/api/move", {"move": ". . ."}, 3),
        ("/api/undo", {}, 1),
        ("/api/press", {"button": "back"}, 1),
    ],
)
def test_phones_acting_at_once_act_once(box, path, fields, moves):
    box.start()
    seen = {"if_revision": box.moves(". . .", ". . .")["revision"]}
    with ThreadPoolExecutor(4) as four:
        statuses = four.map(lambda _: box.post(path, fields | seen).status, range(4))
    assert sorted(statuses) == [200, 409, 409, 409]
    assert len(box.get("/api/history").json["moves"]) == moves


@pytest.mark.parametrize("name", GAMES)
def test_each_game_can_be_finished_with_what_a_page_is_offered(box, name):
    chance = random.Random(1)
    about = next(game for game in box.get("/api/games").json["games"] if game["name"] == name)
    box.do("/api/game", game=name, players=["Ann", "Bob", "Cy"][: about["players"][0]])
    while not (game := box.get("/api/page").json["game"])["result"]:
        offers = [offer for offer in (game["asks"], *game["offers"]) if offer]
        if game["stand"]:
            box.moves(game["stand"])
        elif game["dice"] and not (offers and chance.random() < 0.5):
            box.moves(" ".join(chance.choices(game["faces"], k=game["dice"])))
        else:
            offer = chance.choice(offers)
            words = [question["answers"][-1]["words"] for question in offer["questions"]]
            box.moves(" ".join([offer["verb"], *words]))
    assert box.get("/api/tally").json["games"] == 1


def test_a_correction_says_what_changes_hands_now(box):
    box.start()
    box.moves("L . .", ". . .")
    first = box.get("/api/history").json["moves"][0]
    answer = box.do("/api/correct", entry=first["id"], faces=["R", "dot", "dot"])
    assert answer["chips"] == {"Ann": 2, "Bob": 3, "Cy": 4}
    assert answer["change"]["transfers"] == [{"from": "Bob", "to": "Cy", "chips": 1}]


def test_the_odds_are_those_of_the_position(box):
    revision = box.start()["revision"]
    odds = box.get("/api/odds", key=box.keys.watch).json
    assert (odds["revision"], odds["exact"]) == (revision, True)
    assert odds["win"] == pytest.approx([0.306843, 0.328019, 0.365138], abs=1e-4)
    box.start("liar")
    assert box.get("/api/odds").json["lines"][0] == "Chance for any one face"


def test_the_clock_stands_still_while_play_is_paused(box):
    box.start(rules=["time-cap=5"])
    running = [box.get("/api/clock").json["seconds_left"] for _ in range(2)]
    box.do("/api/pause", on=True)
    paused = [box.get("/api/clock").json["seconds_left"] for _ in range(2)]
    assert 300 >= running[0] > running[1] > paused[0] == paused[1]


def test_the_screen_is_what_the_driver_drew(box):
    box.start()
    served = Image.open(io.BytesIO(box.get("/api/screen.png").body))
    assert served.convert("1").tobytes() == box.table.snapshot.image.tobytes()


def test_every_open_page_hears_of_a_move(box):
    box.start()
    with ExitStack() as open_pages:
        pages = [open_pages.enter_context(box.following(box.keys.watch)) for _ in range(16)]
        revision = box.moves("L R C")["revision"]
        for states in pages:
            state = next(state for state in states if state["revision"] == revision)
            assert state["recent"][-1]["faces"] == ["L", "R", "C"]


def test_a_quiet_table_sends_heartbeats_also_after_every_page_has_been_away(box, monkeypatch):
    monkeypatch.setattr(sse, "HEARTBEAT_SECONDS", 0.01)
    for _ in range(2):
        with closing(box.connect()) as connection:
            connection.request("GET", f"/api/events?k={box.keys.watch}")
            lines = list(islice(connection.getresponse(), 10))
        assert lines[0].startswith(b"data: ")
        assert b":\n" in lines
        time.sleep(0.05)


def test_only_chips_that_must_be_handed_over_are_listed_under_a_move(box):
    box.start()
    box.moves("C . .", "fix Bob 2 4 2 pot 1")
    thrown, fixed = box.get("/api/history").json["moves"]
    assert (len(thrown["transfers"]), fixed["transfers"]) == (1, [])
    box.moves("abandon")
    box.start("liar")
    box.moves("lost Ann")
    assert box.get("/api/history").json["moves"][0]["transfers"] == []
