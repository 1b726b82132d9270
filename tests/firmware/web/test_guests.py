"""A guest's phone enters the throws of those whom it speaks for, and changes nothing else."""

import pytest

from dicetable.web.keys import Role
from dicetable.web.routes import ROUTES
from support.eventually import eventually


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


def test_a_seat_key_opens_none_of_the_hosts_routes(table):
    key = claim(table, "Ann").json["key"]
    hosts = [route for route in ROUTES if route.role is Role.HOST]
    assert {table.call(route.method, route.path, key=key).status for route in hosts} == {403}


def test_a_seat_has_one_phone_until_it_is_freed(table):
    key = claim(table, "Ann").json["key"]
    assert "Another phone" in claim(table, "Ann").error
    (person,) = table.get("/api/page").json["guests"]["seated"]
    table.do("/api/guests/free", id=person)
    assert move(table, key, "C C C").status == 401
    key = claim(table, "Ann").json["key"]
    assert table.post("/api/guest/release", key=key).status == 200
    assert table.get("/api/page").json["guests"]["seated"] == []


def test_without_the_hosts_leave_no_seat_is_claimed_and_no_key_works(table):
    key = claim(table, "Ann").json["key"]
    table.do("/api/guests", on=False)
    assert (claim(table, "Bob").status, move(table, key, "C C C").status) == (403, 401)


def test_a_guest_cannot_end_a_pause(table):
    table.do("/api/pause", on=True)
    assert "paused" in move(table, claim(table, "Ann").json["key"], "C C C").error


def ids(box, *names):
    roster = {person["name"]: person["id"] for person in box.get("/api/page").json["roster"]}
    return [roster[name] for name in names]


def you(box, phone):
    return box.get("/api/page", **phone).json["you"]


def take(box, phone, *names, **more):
    return box.post("/api/guest/seats", {"people": ids(box, *names), **more}, **phone)


def throw(box, phone, text=". . ."):
    return box.post("/api/guest/move", {"move": text}, **phone)


def requests(box):
    return [phone["asks"] for phone in box.get("/api/page").json["phones"] if phone["asks"]]


def test_changing_seat_frees_the_old_one(table):
    phone, other = table.scan("127.0.0.2"), table.scan("127.0.0.3")
    take(table, phone, "Ann")
    assert "Another phone" in take(table, other, "Ann").error
    take(table, phone, "Bob")
    assert take(table, other, "Ann").status == 200
    assert (throw(table, phone).status, throw(table, other).status) == (422, 200)


@pytest.mark.parametrize(
    ("names", "more", "words"),
    [(("Ann", "Bob"), {}, "Ann and Bob"), ((), {"next": True}, "whoever is next")],
)
def test_with_the_hosts_leave_a_phone_speaks_for_several(table, names, more, words):
    phone = table.scan("127.0.0.2")
    take(table, phone, *names, **more)
    assert you(table, phone)["asking"]
    assert requests(table) == [f"wants to throw for {words}"]
    assert throw(table, phone).status == 422
    table.do("/api/phones/allow")
    assert [throw(table, phone).json["turn"] for _ in range(2)] == ["Bob", "Cy"]
    assert throw(table, phone).status == (200 if more else 422)
    take(table, phone, "Bob", "Cy")
    assert you(table, phone)["people"] == ids(table, "Bob", "Cy")


def test_a_phone_is_told_that_the_host_said_no(table):
    phone = table.scan("127.0.0.2")
    take(table, phone, next=True)
    table.do("/api/phones/refuse", number=you(table, phone)["number"])
    assert (you(table, phone)["note"], throw(table, phone).status) == ("The host said no.", 422)


def test_a_guest_adds_their_name_once_the_host_allows_it_on_the_box(box):
    code = box.get("/api/guest/link").json["url"].partition("?k=")[2]
    phone = box.phone("127.0.0.2", code)
    assert take(box, phone, name=" ").status == 422
    take(box, phone, name="Zoë")
    assert requests(box) == ["wants to join as Zoë"]
    assert "Zoë" not in [person.name for person in box.table.snapshot.view.roster]
    box.keys.passes.allow(you(box, phone)["number"])
    eventually(lambda: box.get("/api/page", **phone).json["guests"]["names"] == ["Zoë"])
    assert you(box, phone)["people"] == ids(box, "Zoë")


def test_a_phone_undoes_only_its_own_last_move(table):
    phone = table.scan("127.0.0.2")
    take(table, phone, "Ann")
    throw(table, phone, "C C C")
    assert you(table, phone)["can_undo"]
    assert table.post("/api/guest/undo", **phone).json["chips"]["Ann"] == 3
    assert table.post("/api/guest/undo", **phone).status == 422
    throw(table, phone)
    table.moves("C . .")
    assert table.post("/api/guest/undo", **phone).status == 422
    assert table.state["pot"] == 1


def test_a_phone_whose_seat_was_freed_is_told_and_throws_no_more(table):
    first, second = table.scan("127.0.0.2"), table.scan("127.0.0.3")
    take(table, first, "Ann")
    table.do("/api/guests/free", id=ids(table, "Ann")[0])
    take(table, second, "Ann")
    assert you(table, first)["people"] == []
    assert you(table, first)["note"] == "The host has freed the seat of Ann."
    assert (throw(table, first).status, throw(table, second).status) == (422, 200)


def test_a_seat_follows_a_merge_and_ends_with_a_cash_out(table):
    phone = table.scan("127.0.0.2")
    take(table, phone, "Bob")
    robert = table.do("/api/people/add", name="Robert")["person"]["id"]
    table.do("/api/people/merge", id=ids(table, "Bob")[0], into=robert)
    assert you(table, phone)["people"] == [robert]
    table.do("/api/cash-out", name="Robert")
    assert (you(table, phone)["people"], you(table, phone)["note"]) == (
        [],
        "Robert has cashed out.",
    )


def test_a_restored_backup_ends_every_pass_but_that_of_the_host_who_restored_it(table):
    host, phone = table.scan("127.0.0.2", host=True), table.scan("127.0.0.3")
    take(table, phone, "Ann")
    backup = table.get("/api/backup").body
    assert table.call("POST", "/api/restore", backup, **host).status == 200
    assert (throw(table, phone).status, table.get("/api/state", **host).status) == (401, 200)
