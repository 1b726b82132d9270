"""Phones come in, stay in and are put out, whatever their browsers store."""

from dicetable.referee.commands import Mode
from support.browser import PHONE
from support.eventually import eventually
from support.phone import expect, expect_chips, misfits, tap, throw

NO_STORAGE = """for (const name of ["localStorage", "sessionStorage"])
  Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });
"""
"""This is what a browser does to a page when it is set to block cookies."""


def test_a_guest_is_let_in_keeps_the_seat_in_a_new_tab_and_is_put_out(box, visit):
    box.start(dice="lcr")
    box.do("/api/guests", on=True)
    host = visit(box.link() + "#box", PHONE)
    first_tab = visit(box.get("/api/guest/link").json["url"], PHONE)
    tap(first_tab, "Pick your seat")
    tap(first_tab.get_by_role("dialog"), "Ann")
    expect(host.locator(".banner:visible")).to_contain_text("wants to throw for Ann")
    assert misfits(host) == []
    tap(host, "Let in")
    guest, address = first_tab.context.new_page(), first_tab.url
    first_tab.close()
    assert "k=" not in address
    guest.goto(address)
    throw(guest, "C . .")
    expect_chips(guest, 2, 3, 3)
    tap(host, "Who is in")
    host.get_by_role("button", name="Put out").click()
    expect(guest.locator("#connection")).to_contain_text("no longer works")
    box.do("/api/guests", on=False)


def test_with_no_link_a_page_says_what_to_scan_and_with_no_storage_it_reloads(box, visit):
    box.start(dice="lcr")
    page = visit(box.link().partition("?")[0], PHONE)
    expect(page.locator("#connection")).to_contain_text("scan the code")
    page.add_init_script(NO_STORAGE)
    page.goto(box.link(key=box.keys.passes.box_code(host=True)))
    expect_chips(page, 3, 3, 3)
    page.reload()
    throw(page, "C . .")
    expect_chips(page, 2, 3, 3)
    assert page.context.cookies() == []


def test_a_reload_ends_aiming_and_lost_wifi_does_not_hang_a_new_key(box, visit):
    box.start()
    page = visit(box.link() + "#box", PHONE)
    tap(page, "Aim it")
    expect(page.get_by_role("dialog", name="Aim the camera")).to_be_visible()
    assert box.table.snapshot.view.mode is Mode.AIMING
    page.reload()
    eventually(lambda: box.table.snapshot.view.mode is None)

    old = box.keys.host
    page.route("**/api/keys/replace", lambda route: route.abort(), times=1)
    tap(page, "Who is in")
    tap(page, "Replace the key")
    tap(page, "Replace")
    expect(page.locator("#toast")).to_contain_text("no longer work")
    assert box.keys.host != old
