"""Catching up, and second thoughts, on a small phone."""

from support.browser import PHONE
from support.phone import double_tap, expect, expect_chips, misfits, more, seat_names, tap


def test_a_host_catches_up_and_then_thinks_again(box, visit):
    box.start(players=("Ann", "Bob", "Cy", "Di"), stake="$1")
    page = visit(box.link(), PHONE)
    sheet = page.get_by_role("dialog").last
    more(page, "Change seats")
    sheet.get_by_label("Seat of Di").select_option(label="2")
    tap(sheet, "Save")
    expect(seat_names(page)).to_have_text(["Ann", "Di", "Bob", "Cy"])

    tap(page, "Catch up")
    tap(sheet, "Who still has chips?")
    double_tap(page, "Cy")
    tap(sheet, "Ann")
    expect(sheet).to_contain_text("Cy is next, with 9 chips in the pot")
    assert misfits(page) == []
    tap(sheet, "Done")
    expect_chips(page, 1, 0, 0, 2)

    tap(page, "Catch up")
    tap(sheet, "Ann")
    expect_chips(page, 12, 0, 0, 0)
    tap(page, "Undo")
    expect(sheet).to_contain_text("Take back Ann's win?")
    tap(sheet, "Cancel")
    more(page, "Wrong winner")
    sheet.get_by_role("button", name="1. LCR").click()
    tap(sheet, "Bob")
    expect(sheet).to_contain_text("Bob won game 1. The tally moves $12.00 from Ann to Bob.")
    tap(sheet, "Close")

    page.goto(page.url + "#tally")
    tap(page, "End the night")
    tap(sheet, "End the night")
    tap(page, "Reopen")
    tap(sheet, "Reopen")
    expect(page.get_by_role("button", name="Cash out…")).to_be_visible()
    assert box.state["winners"] == ["Bob"]
