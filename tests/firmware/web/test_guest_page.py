"""A guest's phone: its seats, its turn, and what it is told."""

import pytest

from support.browser import PHONE
from support.phone import enter, expect, expect_chips, misfits, out_of_view, tap, throw

FOUR = ("Ann", "Bob", "Cy", "Di")


@pytest.fixture
def guest(box, visit):
    """`guest("Bob")` is a phone that has scanned the box's code and picked that seat."""

    def open_page(seat=None):
        box.do("/api/guests", on=True)
        page = visit(box.link(key=box.keys.passes.box_code(host=False)), PHONE)
        if seat:
            pick(page, "Pick your seat", seat)
            expect(page.locator(".guest")).to_contain_text(seat)
        return page

    return open_page


def pick(page, opener, seat):
    tap(page, opener)
    tap(page.get_by_role("dialog"), seat)


def id_of(box, name):
    return next(one["id"] for one in box.get("/api/page").json["roster"] if one["name"] == name)


def test_a_guest_is_told_of_their_turn_on_any_tab_and_undoes_a_slip(box, guest):
    box.start(players=FOUR, rules=["wild"], stake="£1")
    page = guest("Bob")
    expect(page.get_by_role("group", name="Throws")).to_have_count(0)
    page.reload()
    tap(page, "Tally", "link")
    box.moves(". . .")
    tap(page, "Your turn", "link")
    assert out_of_view(page.locator(".guest button")) == misfits(page) == []
    throw(page, "C C C")
    expect_chips(page, 3, 0, 3, 3)
    assert out_of_view(page.get_by_role("button", name="Undo")) == []
    tap(page, "Undo")
    throw(page, "W . .")
    tap(page.locator(".guest"), "Cy")
    expect_chips(page, 3, 4, 2, 3)
    box.moves(". .")
    expect(page.get_by_role("button", name="Undo")).to_have_count(0)
    box.do("/api/guests", on=False)
    expect(page.locator(".guest")).to_be_hidden()


def test_a_guest_who_closes_the_tab_and_types_the_address_again_can_pick_a_seat(box, guest):
    box.start()
    first = guest()
    expect_chips(first, 3, 3, 3)
    page, address = first.context.new_page(), first.url
    first.close()
    page.goto(address)
    pick(page, "Pick your seat", "Ann")
    throw(page, "L . .")
    expect_chips(page, 2, 4, 3)


def test_the_card_follows_a_seat_that_is_freed_changed_merged_or_cashed_out(box, guest):
    box.start(players=("Eve", "Bob", "Cy", "Di"))
    first = guest("Eve")
    card = first.locator(".guest")
    box.do("/api/guests/free", id=id_of(box, "Eve"))
    second = guest("Eve")
    expect(second.locator(".guest")).to_contain_text("Your turn, Eve")
    expect(card).to_contain_text("freed")
    expect(card).not_to_contain_text("Your turn")

    pick(second, "Change seats", "Cy")
    expect(second.locator(".guest")).to_contain_text("You are Cy")
    pick(first, "Pick your seat", "Eve")
    expect(card).to_contain_text("Your turn, Eve")
    box.do("/api/people/add", name="Evelyn")
    box.do("/api/people/merge", id=id_of(box, "Eve"), into=id_of(box, "Evelyn"))
    expect(card).to_contain_text("Your turn, Evelyn")
    box.do("/api/cash-out", name="Cy")
    expect(second.locator(".guest")).to_contain_text("Cy has cashed out")


def test_dice_half_tapped_in_stay_while_the_roster_changes(box, guest):
    box.start("poker", ("Gus", "Hal"))
    page = guest("Gus")
    keys = page.get_by_role("group", name="Faces")
    for face in ("King", "King", "9"):
        tap(keys, face)
    box.do("/api/people/add", name="Late")
    box.do("/api/people/rename", id=id_of(box, "Gus"), name="Gustav")
    expect(page.locator(".guest")).to_contain_text("Your turn, Gustav")
    for face in ("9", "9"):
        tap(keys, face)
    tap(page, "Enter")
    expect(page.locator(".lines")).to_contain_text("Full house")


def test_a_guest_adds_their_name_before_the_game(box, guest):
    page = guest()
    tap(page, "Add your name")
    page.get_by_label("Name", exact=True).fill("Zoë")
    tap(page, "Save")
    expect(page.locator(".guest")).to_contain_text("You are Zoë")
    box.start(players=("Zoë", "Bob", "Cy"))
    expect(page.locator(".guest")).to_contain_text("Your turn, Zoë")


def test_in_liar_dice_a_guest_is_asked_for_nothing_until_a_call(box, guest):
    box.start("liar")
    page = guest("Ann")
    expect(page.locator(".guest")).to_contain_text("You are Ann, with 5 dice.")
    expect(page.locator(".guest")).not_to_contain_text("turn")
    box.moves("bid 2 4", "call Ann")
    expect(page.locator(".guest")).to_contain_text("Ann, show your dice")
    enter(page, *"44123")
    expect_chips(page, 4, 5, 5)


def test_before_the_camera_is_aimed_only_a_host_has_a_throws_picture(box, guest, visit):
    box.start()
    box.do("/api/tray/lay", faces=["L", "C", "dot"])
    box.do("/api/press", button="ok")
    box.serve(virtual=False)
    page, host = guest(), visit(box.link(), PHONE)
    expect(host.locator(".reading")).not_to_have_js_property("naturalWidth", 0)
    expect(page.locator(".thrown")).to_be_visible()
    expect(page.locator(".reading")).to_be_hidden()
