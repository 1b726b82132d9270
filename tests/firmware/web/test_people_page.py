"""People and money on the phone page."""

from datetime import UTC, datetime

from support.browser import PHONE
from support.eventually import eventually
from support.phone import expect, misfits, seat_names, tap


def test_people_are_merged_drop_out_and_are_never_added_twice(box, visit):
    box.do("/api/people/add", name="Regular")
    box.start()
    page = visit(box.link(), PHONE)
    sheet = page.get_by_role("dialog").last
    tap(page, "Players")
    tap(page, "Latecomer")
    tap(page, "Join")
    expect(seat_names(page)).to_have_count(4)
    assert misfits(page) == []
    page.get_by_role("button", name="Name Player").click()
    sheet.get_by_label("Name").fill("regular")
    tap(sheet, "Save")
    tap(page, "Merge them")
    expect(seat_names(page).filter(has_text="Regular")).to_have_count(1)
    tap(page, "Bob is leaving")
    tap(page, "Only drop out of this game")
    expect(page.locator(".seats .out .name")).to_have_text("Bob")

    page.goto(page.url + "#box")
    page.get_by_label("Name", exact=True).fill("ann")
    tap(page, "Add")
    expect(page.locator("#toast")).to_contain_text("already")


def test_a_cash_out_says_what_it_does_and_never_goes_through_on_old_sums(box, visit):
    box.start(players=("Ann", "Bob", "Cy", "Di"), stake="£1")
    page = visit(box.link() + "#tally", PHONE)
    sheet = page.get_by_role("dialog", name="Cash Bob out?")
    tap(page, "Cash out…")
    tap(page, "Bob")
    expect(sheet).to_contain_text("3 chips")
    box.moves("L L .")
    tap(sheet, "Cash out")
    expect(sheet).to_contain_text("This has changed since you opened it")
    expect(sheet).to_contain_text("5 chips")
    assert box.state["pot"] == 0
    tap(sheet, "Cash out")
    eventually(lambda: box.state["pot"] == 5)


def test_the_banker_and_the_date_are_the_same_on_every_phone(box, visit):
    box.ann_wins(stake="£1")
    host = visit(box.link() + "#tally", PHONE)
    guest = visit(box.link(key=box.keys.watch) + "#tally", PHONE)
    host.get_by_label("Settle").select_option(label="Through Bob, as banker")
    tap(host, "Change the date")
    host.get_by_label("Date", exact=True).fill("2025-03-09")
    tap(host, "Save")
    for phone in (host, guest):
        expect(phone.locator(".payments")).to_contain_text("Cy pays Bob £3.00")
        expect(phone.locator(".heading")).to_contain_text("9 March 2025")


def test_the_hosts_phone_gives_the_box_the_time(new_box, visit):
    new_box.start()
    page = visit("about:blank", PHONE, timezone_id="Pacific/Auckland")
    page.clock.set_fixed_time(datetime(2031, 6, 1, 20, tzinfo=UTC))
    page.goto(new_box.link() + "#tally")
    expect(page.locator(".heading")).to_contain_text("2 June 2031")


def test_a_new_currency_asks_for_the_stake_and_lcr_wild_is_offered_by_name(new_box, visit):
    new_box.start(stake="¥500")
    new_box.moves("end")
    page = visit(new_box.link() + "#game", PHONE)
    page.get_by_label("Currency").select_option("GBP")
    expect(page.locator("main")).to_contain_text("The stake was 500")
    expect(page.get_by_label("Stake")).to_be_empty()
    page.get_by_role("radio", name="Poker Dice").check()
    page.locator("summary").first.click()
    expect(page.locator("details[open]")).to_contain_text("56 times in 81")
    page.get_by_role("radio", name="LCR Wild").check()
    tap(page, "Start")
    tap(page.get_by_role("dialog", name="Play with no stake?"), "Cancel")
    page.get_by_label("Stake").fill("2")
    tap(page, "Start")
    expect(page.locator(".terms")).to_contain_text("£2.00 on the tab")
    assert new_box.get("/api/page").json["game"]["rules"] == ["wild=jackpot"]


def test_merge_is_found_by_its_name_among_the_people(new_box, visit):
    new_box.start()
    new_box.do("/api/people/add", name="Robert")
    page = visit(new_box.link() + "#box", PHONE)
    tap(page, "Merge two names")
    page.get_by_label("The name to drop").select_option(label="Bob")
    page.get_by_label("The name to keep").select_option(label="Robert")
    tap(page, "Merge…")
    tap(page.get_by_role("dialog", name="Is Bob Robert?"), "Merge them")
    eventually(lambda: list(new_box.state["chips"]) == ["Ann", "Robert", "Cy"])
