"""Households, ticks, groups, dollars and a loss on the phone page."""

from support.browser import PHONE
from support.phone import expect, misfits, tap
from support.released import SECOND_RELEASE, released_data

FAMILY = ("Ann", "Dad", "Emma", "Noah")


def test_a_household_pays_as_one_and_a_tick_shows_on_every_phone(box, visit):
    box.start(players=FAMILY, stake="$1")
    box.moves("won Ann")
    host = visit(box.link() + "#tally", PHONE)
    guest = visit(box.link(key=box.keys.watch) + "#tally", PHONE)
    tap(host, "Households…")
    host.get_by_role("dialog").get_by_role("combobox", name="Emma", exact=True).select_option(
        label="Dad pays"
    )
    expect(guest.locator(".payments")).to_contain_text("Dad pays Ann $6.00")
    assert misfits(host) == []
    tap(host, "Close")
    tap(host, "Dad has paid Ann", role="checkbox")
    expect(guest.locator(".payments .made")).to_contain_text("Dad has paid Ann $6.00")
    expect(host.get_by_role("checkbox", name="Dad has paid Ann")).to_be_checked()
    assert misfits(host) == []
    stale = box.post("/api/night/tick", {"payer": "Noah", "payee": "Ann", "amount": "2.00"})
    assert "is $3.00" in stale.error


def test_a_night_is_offered_its_group_and_the_table_is_cut_to_it(box, visit):
    box.start(players=FAMILY)
    box.moves("won Ann")
    page = visit(box.link() + "#tally", PHONE)
    tap(page, "Choose the group")
    tap(page, "New group…")
    page.get_by_label("Name", exact=True).fill("Family")
    tap(page, "Save")
    expect(page.locator(".heading")).to_contain_text("Family")
    box.moves("end", "again", "won Noah", "again", "won Noah")
    tap(page, "File under Family")
    expect(page.get_by_role("button", name="File under Family")).to_have_count(0)
    page.goto(page.url.replace("#tally", "#nights"))
    page.get_by_label("Group").select_option("Family")
    expect(page.locator(".champion")).to_contain_text("Reigning champion: Noah, with 2 wins")
    expect(page.get_by_text("3 games in 2 nights")).to_be_visible()
    assert misfits(page) == []


def test_dollar_bills_are_called_dollars(box, visit):
    box.start(players=FAMILY, stake="$1", coins=True, dice="lcr", rules=["rebuy"])
    page = visit(box.link(), PHONE)
    assert "Pot $3" in box.moves("C C C")["screen"]
    assert "Ann puts in $3" in box.moves("rebuy Ann")["screen"]
    expect(page.locator(".pot")).to_have_text("Pot$3")
    expect(page.get_by_text("Ann puts in $3", exact=True)).to_be_visible()


def test_every_page_tells_a_loss_until_a_host_has_noted_it(served, visit, tmp_path):
    data = released_data(tmp_path, SECOND_RELEASE)
    for name in ("journal.sqlite3", "commits.log"):
        (data / name).unlink()
    with served(data) as box:
        host, guest = (visit(box.link(key=key), PHONE) for key in (None, box.keys.watch))
        for page in (host, guest):
            expect(page.get_by_text("Missing: 8 later changes")).to_be_visible()
        tap(host, "Noted")
        for page in (host, guest):
            expect(page.get_by_text("Missing: 8 later changes")).to_have_count(0)
