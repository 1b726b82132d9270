"""Several phones and bad Wi-Fi: nothing is done twice, overwritten, or left out of date."""

import time

from support.browser import PHONE
from support.phone import expect, expect_chips, more, tap, throw

MOVED_ON = "The table had just moved on"


def test_a_tap_just_after_another_hosts_move_is_refused_and_told(box, visit):
    box.start("liar")
    page = visit(box.link(), PHONE)
    expect_chips(page, 5, 5, 5)
    # The finger lands as soon as the page shows the other host's move, whatever the machine's load.
    page.evaluate("""() => new MutationObserver((_, observer) => {
      observer.disconnect();
      [...document.querySelectorAll(".entry button")].find((one) => one.innerText === "Cy").click();
    }).observe(document.querySelector(".entry:not(.guest)"), { childList: true, subtree: true })""")
    box.moves("lost Cy")
    expect(page.locator("#toast")).to_contain_text(MOVED_ON)
    assert box.state["dice_left"] == {"Ann": 5, "Bob": 5, "Cy": 4}

    more(page, "Type a move")
    page.get_by_label("Move", exact=True).fill("lost Bob")
    box.moves("lost Bob")
    expect_chips(page, 5, 4, 4)
    tap(page, "Send")
    expect(page.locator("#toast")).to_contain_text("Bob")
    assert box.state["dice_left"] == {"Ann": 5, "Bob": 4, "Cy": 4}

    page.get_by_role("group", name="Who lost round 3?").get_by_role("button", name="Ann").dblclick(
        delay=80
    )
    expect_chips(page, 4, 4, 4)
    tap(page, "Bid")
    box.moves("bid 2 2")
    for answer in ("4", "5"):
        tap(page.get_by_role("dialog"), answer)
    expect(page.locator("#toast")).to_contain_text(MOVED_ON)
    assert box.state["dice_left"] == {"Ann": 4, "Bob": 4, "Cy": 4}


def test_a_correction_outlasts_later_throws_but_never_overwrites_another(box, visit):
    box.start()
    entry = box.moves("L . .")["revision"]
    page = visit(box.link(), PHONE)
    sheet = page.get_by_role("dialog")

    tap(page, "Correct")
    box.do("/api/correct", entry=entry, faces=["R", "dot", "dot"])
    tap(sheet.get_by_role("group", name="Its right face"), "centre")
    tap(sheet, "Correct it")
    expect(page.locator("#toast")).to_contain_text("just been corrected to right, dot, dot")
    expect_chips(page, 2, 3, 4)

    tap(page, "Correct")
    box.moves(". . .")
    tap(sheet.get_by_role("group", name="Its right face"), "centre")
    tap(sheet, "Correct it")
    expect_chips(page, 2, 3, 3)


def test_failed_loads_and_lost_answers_heal_themselves(box, visit):
    box.ann_wins(stake="£1")
    page = visit("about:blank", PHONE)
    page.route("**/phone/icons.js", lambda route: route.abort(), times=1)
    page.goto(box.link() + "#tally")
    payments = page.locator(".payments li")
    expect(payments).to_have_text(["Bob pays Ann £3.00", "Cy pays Ann £3.00"])

    page.route("**/api/tally*", lambda route: route.abort())
    box.ann_wins(stake="£1")
    expect(page.locator("main")).to_contain_text("These figures are out of date")
    page.unroute("**/api/tally*")
    expect(payments).to_have_text(["Bob pays Ann £6.00", "Cy pays Ann £6.00"])
    expect(page.locator(".old")).to_have_count(0)

    box.start()
    tap(page, "Play", "link")
    page.route("**/api/move", lambda route: (route.fetch(), route.abort()), times=1)
    with page.expect_response("**/api/move"):
        throw(page, "C . .")
    expect_chips(page, 2, 3, 3)
    expect(page.locator("#toast")).to_be_empty()


def test_a_silent_connection_is_warned_of_within_ten_seconds(box, visit):
    box.start()
    page = visit("about:blank", PHONE)
    page.clock.install(time=time.time())
    page.goto(box.link())
    expect_chips(page, 3, 3, 3)
    page.route("**/api/events", lambda route: None)
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 9)
    expect(page.locator("#connection")).to_contain_text("out of date")


def test_of_two_hosts_who_pause_or_undo_the_second_is_told(box, visit):
    box.start()
    box.moves("L . .", "C . .", "C . .")
    first, second = (visit(box.link(), PHONE) for _ in range(2))
    tap(second, "More")
    more(first, "Pause")
    expect(second.locator(".who")).to_contain_text("paused")
    tap(second, "Pause")
    expect(second.locator("#toast")).to_contain_text("not done. Latest: Play is paused")
    tap(first, "Play on")

    expect(first.locator(".who")).to_contain_text("throws")
    tap(first, "Undo")
    expect_chips(second, 2, 3, 3)
    tap(second, "Undo")
    tap(second.get_by_role("dialog", name="Undo one more?"), "Cancel")
    assert box.state["pot"] == 1
    tap(first, "Undo")
    expect_chips(second, 2, 4, 3)
    tap(second, "Undo")
    tap(second, "Undo one more")
    expect_chips(first, 3, 3, 3)
