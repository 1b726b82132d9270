"""Codes work once, passes work from one address, and both end with the night."""

from contextlib import suppress
from http.client import IncompleteRead

import pytest

from dicetable.web import passes
from dicetable.web.passes import LIFE_SECONDS, Passes

HOME, AWAY = "127.0.0.2", "127.0.0.3"


def shown_code(box, **phone):
    return box.get("/api/guest/link", **phone).json["url"].partition("?k=")[2]


def is_in(box, phone):
    return box.get("/api/state", **phone).status == 200


def test_the_hosts_code_belongs_to_the_first_address_that_opens_it(box):
    code = box.keys.passes.box_code(host=True)
    box.get(f"/?k={code}", key=None, address=HOME)
    late = box.post("/api/pass", key=code, address=AWAY)
    assert (late.status, late.json["code"]) == (401, "link-ended")
    assert "Another phone has used" in late.error
    phone = box.phone(HOME, code)
    assert box.get("/api/page", **phone).json["role"] == "host"
    assert not is_in(box, phone | {"address": AWAY})
    assert not is_in(box, {"key": code, "address": HOME})


def test_a_guests_code_that_another_phone_has_used_only_watches(box):
    box.start()
    box.do("/api/guests", on=True)
    code = box.keys.passes.box_code(host=False)
    _, late = box.phone(HOME, code), box.phone(AWAY, code)
    ann = box.get("/api/page", **late).json["game"]["seats"][0]["id"]
    box.post("/api/guest/seats", {"people": [ann]}, **late)
    assert box.post("/api/guest/claim", {"id": ann}, **late).status == 403
    assert box.post("/api/guest/move", {"move": "C C C"}, **late).status == 422
    box.do("/api/guests", on=False)


def test_a_phone_is_never_sent_a_key_or_a_code_from_the_display(box):
    phone = box.scan(HOME, host=True)
    assert box.get("/api/keys", **phone).json == {"host": None, "watch": None, "saved": True}
    box.choose("Phone", "Host's code")
    assert box.get("/api/screen.png", **phone).status == 403
    assert box.post("/api/press", {"button": "right"}, **phone).json["screen"] == []
    assert "screen" not in box.get("/api/page", **phone).json
    assert box.get("/api/screen.png", **box.scan("127.0.0.1", host=True)).status == 200
    assert box.post("/api/keys/replace", **phone).json["host"] is None
    assert is_in(box, phone)
    box.do("/api/press", button="back", hold=True)


def test_passes_show_the_results_and_end_when_the_next_night_opens(box):
    opener, host = box.scan(HOME, host=True), box.scan(AWAY, host=True)
    guest = box.phone("127.0.0.4", shown_code(box, **host))
    box.ann_wins()
    box.moves("end")
    assert box.get("/api/tally", **guest).json["games"] == 1
    after_the_end = shown_code(box, **guest)
    early = box.scan("127.0.0.5")
    game = {"game": "lcr", "players": ["Ann", "Bob", "Cy"]}
    assert box.post("/api/game", game, **opener).status == 200
    assert [is_in(box, one) for one in (opener, early, host, guest)] == [True, True, False, False]
    assert box.post("/api/pass", key=after_the_end, address="127.0.0.4").status == 401


def test_a_phone_that_is_put_out_loses_its_page_and_its_link(box):
    code = shown_code(box)
    phone, other = box.phone("127.0.0.1", code), box.phone(AWAY, code)
    with box.following(phone["key"]) as states:
        box.do("/api/phones/put-out", number=next(states)["you"]["number"])
        # A page that was left connected would keep this waiting until the test timed out.
        with suppress(ConnectionError, IncompleteRead):
            list(states)
    assert (is_in(box, phone), is_in(box, other)) == (False, True)
    assert box.post("/api/pass", key=code).status == 401
    assert shown_code(box, **other) != code


def test_a_television_sees_nothing_until_a_host_lets_it_in(box):
    asked = box.post("/api/tv", key=None, address=HOME).json
    television = {"key": asked["key"], "address": HOME}
    assert box.post("/api/tv", **television).json == asked | {"admitted": False}
    assert not is_in(box, television)
    (phone,) = box.get("/api/page").json["phones"]
    assert phone["title"] == f"Television {asked['number']}"
    box.do("/api/phones/allow", numbers=[asked["number"]])
    assert box.post("/api/tv", **television).json == asked | {"admitted": True}
    assert box.get(f"/api/watch.png?k={asked['key']}", key=None, address=HOME).status == 200
    assert box.post("/api/move", {"move": "undo"}, **television).status == 403


def test_a_restart_locks_nobody_out_and_keeps_the_seats(served, tmp_path):
    with served(tmp_path) as box:
        box.start()
        box.do("/api/guests", on=True)
        phone, code = box.scan(HOME), shown_code(box)
        ann = box.get("/api/page").json["game"]["seats"][0]["id"]
        box.post("/api/guest/seats", {"people": [ann]}, **phone)
    assert (tmp_path / passes.FILE).stat().st_mode & 0o777 == 0o600
    with served(tmp_path) as box:
        assert box.post("/api/guest/move", {"move": "C . ."}, **phone).json["pot"] == 1
        assert is_in(box, box.phone(AWAY, code))


def test_a_seat_is_not_given_to_whoever_has_its_id_in_another_journal(served, tmp_path):
    ours, theirs = tmp_path / "ours", tmp_path / "theirs"
    with served(theirs) as box:
        box.start(players=("Di", "Ed", "Flo"))
        box.do("/api/guests", on=True)
    with served(ours) as box:
        box.start()
        box.do("/api/guests", on=True)
        phone = box.scan(HOME)
        box.post("/api/guest/seats", {"people": [box.table.snapshot.view.seats[0].id]}, **phone)
    (ours / passes.FILE).rename(theirs / passes.FILE)
    with served(theirs) as box:
        assert box.post("/api/guest/move", {"move": "C . ."}, **phone).status == 422
        assert box.get("/api/page", **phone).json["you"]["note"] == "Ann is no longer at the table."


def scanned(book):
    code = book.box_code(host=True)
    book.note_use(code, HOME)
    return code, book.trade(code, HOME, "Phone", None)


def test_a_pass_and_its_code_end_the_morning_after(tmp_path):
    now = 0
    book = Passes(tmp_path, lambda: now)
    code, held = scanned(book)
    now = LIFE_SECONDS
    assert book.find(held.key, HOME) is held
    now += 1
    assert (book.find(held.key, HOME), book.trade(code, HOME, "Phone", None)) == (None, None)


def test_a_box_without_a_clock_learns_from_a_host_that_last_weeks_passes_have_ended(tmp_path):
    _, old = scanned(Passes(tmp_path, lambda: 0))
    book = Passes(tmp_path, lambda: 0)
    _, new = scanned(book)
    book.set_time(7 * 24 * 3600)
    assert (book.find(old.key, HOME), book.find(new.key, HOME)) == (None, new)


@pytest.mark.parametrize("damage", ["", "[]", '{"passes": [{}]}', '{"format": 2}'])
def test_a_damaged_file_costs_only_another_scan(tmp_path, damage):
    (tmp_path / passes.FILE).write_text(damage)
    assert scanned(Passes(tmp_path))[1]


def test_a_crowd_of_strangers_cannot_push_a_host_out(tmp_path, monkeypatch):
    monkeypatch.setattr(passes, "MOST_PASSES", 3)
    book = Passes(tmp_path)
    _, host = scanned(book)
    for number in range(6):
        book.wait_for_host(f"127.0.1.{number}")
    assert (book.holds(host), len(book.phones())) == (True, 3)


def test_a_television_that_was_refused_does_not_ask_again_at_once(tmp_path):
    now = 0
    book = Passes(tmp_path, lambda: now)
    book.refuse(book.wait_for_host(HOME).number)
    now = passes.REFUSED_SECONDS
    book.wait_for_host(HOME)
    assert book.phones() == ()
    now += 1
    book.wait_for_host(HOME)
    assert [phone.asks for phone in book.phones()] == ["wants to show the game"]
