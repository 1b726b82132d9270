"""A guest's key enters that guest's throws, and does nothing else."""

import pytest

from dicetable.web.routes import ROUTES


@pytest.fixture
def table(box):
    box.start(dice="lcr", rules=["wild", "rebuy"])
    box.do("/api/guests", on=True)
    yield box
    box.do("/api/guests", on=False)


def claim(box, name):
    seats = box.get("/api/page", key=box.keys.watch).json["game"]["seats"]
    person = next(seat["id"] for seat in seats if seat["name"] == name)
    return box.post("/api/guest/claim", {"id": person}, key=box.keys.watch)


def move(box, key, text):
    return box.post("/api/guest/move", {"move": text}, key=key)


def test_a_guest_enters_their_own_throw_and_steal_on_their_own_turn(table):
    ann, bob = (claim(table, name).json["key"] for name in ("Ann", "Bob"))
    assert move(table, bob, "C C C").error == "It is not your turn."
    assert move(table, ann, "wild L dot").json["waiting"] == "choice"
    assert move(table, ann, "steal Cy").json["chips"] == {"Ann": 3, "Bob": 4, "Cy": 2}
    assert move(table, ann, "C C C").status == 422


@pytest.mark.parametrize("text", ["undo", "end", "last", "join Di", "fix Ann 9 0 0 pot 0"])
def test_a_guest_makes_none_of_the_hosts_moves(table, text):
    before = table.state
    assert move(table, claim(table, "Ann").json["key"], text).status == 422
    assert table.state == before


def test_a_seat_key_opens_no_other_route(table):
    key = claim(table, "Ann").json["key"]
    own = ("/api/guest/move", "/api/guest/release")
    others = [(route.method, route.path) for route in ROUTES if route.path not in own]
    assert {table.call(method, path, key=key).status for method, path in others} == {403}


def test_a_seat_has_one_phone_until_it_is_freed(table):
    key = claim(table, "Ann").json["key"]
    assert "Another phone" in claim(table, "Ann").error
    (person,) = table.get("/api/page").json["guests"]["seated"]
    table.do("/api/guests/free", id=person)
    assert move(table, key, "C C C").status == 401
    key = claim(table, "Ann").json["key"]
    assert table.post("/api/guest/release", key=key).status == 200
    assert table.get("/api/page").json["guests"] == {"on": True, "seated": []}


def test_without_the_hosts_leave_no_seat_is_claimed_and_no_key_works(table):
    key = claim(table, "Ann").json["key"]
    table.do("/api/guests", on=False)
    assert (claim(table, "Bob").status, move(table, key, "C C C").status) == (403, 401)


def test_a_guest_cannot_end_a_pause(table):
    table.do("/api/pause", on=True)
    assert "paused" in move(table, claim(table, "Ann").json["key"], "C C C").error
