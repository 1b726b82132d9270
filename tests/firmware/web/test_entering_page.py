"""Tapping throws in on a small phone."""

import itertools

import pytest

from support.browser import PHONE, phone_of
from support.phone import (
    double_tap,
    enter,
    expect,
    expect_chips,
    misfits,
    more,
    out_of_view,
    tap,
    throw,
)

FOUR = ("Ann", "Christopher Anderson", "Cy", "Di")
SPOKEN = {"wild": "wild", "L": "left", "C": "centre", "R": "right", "dot": "dot"}


def keys_on(page):
    keys = page.get_by_role("group", name="Throws").locator("[aria-label]")
    expect(keys.first).to_be_visible()
    return sorted(keys.evaluate_all("(keys) => keys.map((key) => key.ariaLabel)"))


def ways_to_fall(faces, dice):
    ways = itertools.combinations_with_replacement([SPOKEN[face] for face in faces], dice)
    return sorted(", ".join(way) for way in ways)


def test_every_throw_of_lcr_has_a_key_and_a_wild_costs_one_tap_more(box, visit):
    box.start(players=FOUR, dice="pips", rules=["wild"])
    page = visit(box.link(), PHONE)
    plain = ["L", "C", "R", "dot"]
    assert len(keys_on(page)) == 20
    for dice in (3, 2, 1):
        expect(page.locator(".who")).to_contain_text(f"Annthrows {dice}")
        without = keys_on(page)
        assert without == ways_to_fall(plain, dice)
        tap(page, "Wild…")
        assert sorted(without + keys_on(page)) == ways_to_fall(["wild", *plain], dice)
        box.moves(" ".join("C.."[:dice]), *[". . ."] * 3)


def test_a_double_tap_is_one_throw_and_pips_that_nobody_entered_are_never_shown(box, visit):
    box.start(dice="pips")
    page = visit(box.link(), PHONE)
    double_tap(page, "left, dot, dot")
    expect(page.locator(".last .thrown")).to_have_accessible_name("left dot dot")
    tap(page, "Correct")
    tap(page.get_by_role("group", name="Its right face"), "right")
    tap(page, "Correct it")
    expect_chips(page, 2, 3, 4)
    expect(page.locator(".changed")).to_contain_text("R dot dot, not L dot dot")


def test_ten_throws_are_ten_taps_and_a_slip_is_undone_with_one(box, visit):
    box.start(players=FOUR, stake="£1", rules=["two-pot", "time-cap=30"])
    page = visit(box.link(), PHONE)
    page.evaluate("window.taps = 0; addEventListener('click', () => { taps += 1 })")
    controls = page.locator(".entry button, .last .spread button")
    throws = ["LC.", "R..", "...", "LLR", "CR.", "L..", "CC.", "R", "LC", "..."]
    tops = set()
    for count, dice in enumerate(throws, 1):
        assert out_of_view(controls) == []
        tops.add(page.get_by_role("group", name="Throws").bounding_box()["y"])
        throw(page, dice)
        expect(page.locator(".last h2")).to_have_text(f"{FOUR[(count - 1) % 4]} threw")
    expect_chips(page, 0, 3, 4, 0)
    assert page.evaluate("taps") == 10
    assert len(tops) == 1
    assert misfits(page) == []

    throw(page, "C C C")
    expect_chips(page, 0, 3, 1, 0)
    tap(page, "Undo")
    expect_chips(page, 0, 3, 4, 0)
    assert out_of_view(page.locator(".entry button, .last .revised")) == []
    assert page.evaluate("taps") == 12

    more(page, "Last hand")
    tap(page.get_by_role("dialog", name="Last hand?"), "Cancel")
    assert box.get("/api/page").json["game"]["offers"] != []
    more(page, "Last hand")
    tap(page.get_by_role("dialog", name="Last hand?"), "Last hand")
    expect(page.locator(".last")).to_contain_text("the whole pot is paid")


@pytest.mark.parametrize("screen", [(375, 667), (390, 720)])
def test_poker_dice_has_its_keys_and_enter_in_view(box, visit, screen):
    box.start("poker", FOUR, stake="£1")
    box.moves("K K K 9 J", "stand", "9 9 J Q A")
    page = visit(box.link(), phone_of(*screen))
    assert out_of_view(page.locator(".entry button:enabled, .entry .keys")) == []


def test_a_die_that_falls_as_before_is_still_a_throw(box, visit):
    box.start("poker", rules=["opener-sets-throws"])
    page = visit(box.link(), PHONE)
    enter(page, "King", "King", "King", "9", "Jack")
    tap(page, "Take back die 5, Jack")
    tap(page.get_by_role("group", name="Faces"), "Jack")
    tap(page, "Stand")
    expect(page.locator(".who .name")).to_have_text("Bob")
    assert box.state["throws_left"] == 2


def test_the_clock_is_the_tables_after_a_restart(served, tmp_path, visit):
    page = visit("about:blank", PHONE)
    page.clock.install()
    with served(tmp_path) as box:
        box.start(rules=["time-cap=600"])
        page.goto(box.link())
        expect(page.get_by_role("timer")).to_contain_text("599:")
        port = box.server.port
    page.clock.fast_forward("30:00")
    expect(page.get_by_role("timer")).to_contain_text("569:")
    with served(tmp_path) as box:
        box.serve(port=port)
        expect(page.get_by_role("timer")).to_contain_text("599:")
