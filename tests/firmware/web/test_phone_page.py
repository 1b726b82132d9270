"""The phone page, used as people use it."""

from dicetable.app import wifi
from dicetable.referee.view import LOOKS_A_FACE
from support.browser import PHONE
from support.eventually import eventually
from support.fake_nmcli import FakeNmcli
from support.phone import (
    double_tap,
    expect,
    expect_chips,
    misfits,
    more,
    paste,
    seat_names,
    tap,
    throw,
)


def test_an_evening_from_naming_the_players_to_settling_up(new_box, visit):
    page = visit(new_box.link(), PHONE)
    tap(page, "Set up a game", "link")
    for name in ("Ann", "Cy", "Bob", "ann "):
        page.get_by_label("Names").fill(name)
        tap(page, "Add")
        expect(page.get_by_label("Names")).to_be_empty()
    expect(page.locator("main")).to_contain_text("Ann has a seat already")
    tap(page, "Move Bob up")
    page.get_by_label("First to throw").select_option("Ann")
    page.get_by_role("combobox", name="Dice").select_option("pips")
    page.get_by_role("switch", name="Rebuy").check()
    page.get_by_label("Stake").fill("0.255")
    tap(page, "Start")
    expect(page.locator("#toast")).to_contain_text("finer than the smallest coin")
    page.get_by_label("Stake").fill("£0.25")
    tap(page, "Start")
    expect(seat_names(page)).to_have_text(["Ann", "Bob", "Cy"])
    expect(page.locator(".terms")).to_have_text("LCR · £0.25 on the tab · Rebuy")

    new_box.do("/api/tray/lay", faces=["1", "5", "5"])
    new_box.do("/api/press", button="ok")
    expect_chips(page, 2, 4, 3)
    expect(page.locator("#announcer")).to_contain_text("Bob throws 3 dice. Pot 0.")
    tap(page, "Correct")
    sheet = page.get_by_role("dialog")
    expect(sheet.get_by_alt_text("The tray")).not_to_have_js_property("naturalWidth", 0)
    sheet.get_by_role("button", name=", 1").click()
    tap(sheet.get_by_role("group", name="Its right face"), "6")
    tap(sheet, "Correct it")
    expect_chips(page, 3, 3, 3)
    expect(page.locator(".changed")).to_contain_text("1 from Bob to Ann")

    throw(page, "R R R")
    expect_chips(page, 6, 0, 3)
    tap(page, "Undo")
    expect_chips(page, 3, 3, 3)
    new_box.moves("3 3 3")
    expect_chips(page, 3, 0, 3)
    throw(page, "C C C")
    expect(page.locator(".who")).to_have_text("Annwins")

    tap(page.get_by_role("navigation"), "Tally", "link")
    expect(page.locator(".payments li")).to_have_text(["Bob pays Ann £0.75", "Cy pays Ann £0.75"])
    expect(page.get_by_role("img", name="Running results")).to_be_visible()
    with page.expect_download() as saved:
        tap(page, "Spreadsheet")
    assert saved.value.path().read_bytes() == new_box.get("/api/night.csv").body
    tap(page, "Cash out…")
    tap(sheet, "Cy")
    tap(sheet, "Cash out")
    expect(page.locator("main .payments li")).to_have_text(["Bob pays Ann £0.75"])
    tap(page, "End the night")
    tap(sheet, "End the night")
    expect(page.locator(".heading")).to_contain_text("Ann takes the night")


def test_a_bid_a_stand_with_dice_on_the_pad_and_correcting_a_kept_die(box, visit):
    box.start("liar")
    page = visit(box.link(), PHONE)
    expect(page.locator(".entry h2")).to_have_text(["Who lost?", "Or make a move"])
    tap(page, "Bid")
    sheet = page.get_by_role("dialog")
    sheet.get_by_role("button", name="4", exact=True).dblclick()
    tap(sheet, "5")
    expect(page.locator(".lines")).to_contain_text("Bid: four 5s")
    tap(page.get_by_role("group", name="Who lost?"), "Cy")
    expect_chips(page, 5, 5, 4)
    expect(page.locator(".last h2")).to_have_text("Cy loses a die")

    box.start("poker", abandon=True)
    box.moves("K K K 9 J")
    tap(page, "Take back die 5, Jack")
    tap(page, "Stand")
    expect(page.locator("#toast")).to_contain_text("rest of the dice")
    tap(page.get_by_role("group", name="Faces"), "King")
    tap(page, "Stand")
    expect(page.locator(".who .name")).to_have_text("Bob")
    expect(page.locator(".lines")).to_contain_text("K K K K 9")

    tap(page, "History")
    tap(sheet, "Ann King King King 9 Jack")
    tap(sheet, "Die 4, 9")
    tap(sheet.get_by_role("group", name="Its right face"), "Ace")
    tap(sheet, "Correct it")
    expect(page.locator(".lines")).to_contain_text("K K K K A")


def test_mending_the_table_and_restoring_a_backup(box, visit):
    box.start(rules=["rebuy"])
    box.moves("L . .", ". . .")
    backup = {"name": "saved", "mimeType": "text/plain", "buffer": box.get("/api/backup").body}
    page = visit(box.link(), PHONE)
    sheet = page.get_by_role("dialog")
    more(page, "Rules")
    expect(sheet).to_contain_text("may buy three more")
    tap(sheet, "Close")

    tap(page, "History")
    tap(sheet, "Ann left dot dot")
    tap(sheet.get_by_role("group", name="Its right face"), "centre")
    tap(sheet, "Correct it")
    expect(page.get_by_role("dialog", name="Corrected")).to_contain_text("1 from Bob to the pot")
    tap(sheet, "Close")

    more(page, "Fix table")
    sheet.get_by_role("spinbutton", name="Ann").fill("1")
    tap(sheet, "Fix it")
    expect(sheet.get_by_role("alert")).not_to_be_empty()
    sheet.get_by_role("spinbutton", name="Cy").fill("4")
    tap(sheet, "Fix it")
    expect_chips(page, 1, 3, 4)

    tap(page, "Table", "link")
    page.locator("input[type=file]").set_input_files(backup)
    expect(sheet).to_contain_text("replace")
    tap(sheet, "Restore")
    eventually(lambda: box.state["chips"] == {"Ann": 2, "Bob": 4, "Cy": 3})


def test_a_correction_that_does_not_fit_offers_to_fix_the_table(box, visit):
    box.start(rules=["wild"])
    box.moves("L . .", ". . .")
    page = visit(box.link(), PHONE)
    sheet = page.get_by_role("dialog")
    tap(page, "History")
    tap(sheet, "Ann left dot dot")
    tap(sheet.get_by_role("group", name="Its right face"), "wild")
    tap(sheet, "Correct it")
    tap(sheet, "Fix table")
    expect(page.get_by_role("dialog", name="Fix table")).to_be_visible()


def test_the_host_counts_the_tray_answers_its_questions_and_saves_the_last_minute(box, visit):
    box.start(dice="pips")
    page = visit(box.link(), PHONE)
    question = page.locator(".question")
    box.do("/api/tray/lay", faces=["1", "5"])
    tap(page, "Count the tray")
    expect(question).to_contain_text("3 expected")
    assert misfits(page) == []
    tap(question, "Enter a throw by hand")
    expect(question).to_be_hidden()
    throw(page, "L . .")
    expect_chips(page, 2, 4, 3)
    tap(page, "Undo")
    expect_chips(page, 3, 3, 3)
    tap(page, "Count the tray")
    tap(question.get_by_role("group", name="Its right face"), "3")
    tap(question, "Accept")
    expect_chips(page, 2, 3, 3)

    box.do("/api/tray/lay", faces=["2", "4", "6"])
    tap(page, "Count the tray")
    expect_chips(page, 3, 2, 3)
    tap(page, "Count the tray")
    expect(question).to_contain_text("Nothing moved")
    box.do("/api/press", button="back")
    expect(question).to_be_hidden()
    expect_chips(page, 3, 2, 3)

    more(page, "Save the last minute")
    with page.expect_download() as saved:
        page.get_by_role("button", name="Download").click()
    assert saved.value.path().read_bytes() == box.get("/api/last-minute.zip").body
    tap(page, "Close")
    tap(page, "Table", "link")
    with page.expect_download() as again:
        tap(page, "Download the saved minute")
    assert again.value.path().read_bytes() == saved.value.path().read_bytes()


def test_a_pasted_list_is_seated_reordered_and_cleared(box, visit):
    page = visit(box.link() + "#game", PHONE)
    seated = page.locator(".seating bdi")
    paste(page.get_by_label("Names"), "Zed")
    expect(page.get_by_label("Names")).to_be_empty()
    tap(page, "Clear the seats")
    paste(page.get_by_label("Names"), "1. Mary Ann\r\n2) Bob\n\n- Cy\n")
    expect(seated).to_have_count(3)
    paste(page.get_by_label("Names"), "Di; Ed, O'Neil and Flo")
    expect(seated).to_have_text(["Mary Ann", "Bob", "Cy", "Di", "Ed", "O'Neil", "Flo"])
    page.get_by_label("Seat of Flo").select_option(label="2")
    double_tap(page, "Leave Cy out")
    tap(page, "Other way round")
    tap(page, "Clear the seats")
    tap(page, "Put them back")
    expect(seated).to_have_text(["O'Neil", "Ed", "Di", "Bob", "Flo", "Mary Ann"])

    page.get_by_label("Stake").fill("2")
    page.get_by_role("radio", name="Liar Dice").check()
    expect(page.get_by_label("Stake")).to_have_value("2")


def test_forty_awkward_names_stay_text_and_fit_every_view(box, visit):
    alike = [f"Maximiliana Smythe {n}" for n in range(38)]
    names = ["<img src=x onerror=a()>", "W" * 24, *alike]
    box.start(players=names, stake="100")
    box.moves("L R C")
    page = visit(box.link(), PHONE)
    expect(page.locator(".seats .telltale")).to_have_text([str(n) for n in range(38)])
    start, telltale = (part.bounding_box() for part in page.locator(".spaced span").all()[:2])
    assert telltale["y"] > start["y"]
    expect(page.get_by_role("group", name="Throws")).to_be_in_viewport()
    while not (state := box.state)["over"]:
        box.moves("C" * state["dice"])
    for view in ("Play", "New game", "Tally", "Nights", "Table"):
        tap(page.get_by_role("navigation"), view, "link")
        expect(page.locator("main")).to_contain_text(names[0])
        page.evaluate("for (const one of document.querySelectorAll('details')) one.open = true")
        assert misfits(page) == [], view
        assert page.locator("img[src=x]").count() == 0


def test_a_new_key_locks_out_every_phone_but_the_one_that_asked(box, visit):
    box.start()
    host, guest = visit(box.link() + "#box", PHONE), visit(box.link(), PHONE)
    expect_chips(guest, 3, 3, 3)
    tap(host, "Who is in")
    tap(host, "Replace the key")
    tap(host, "Replace")
    expect(guest.locator("#connection")).to_contain_text("no longer works")
    expect(host.locator("#toast")).to_contain_text("no longer work")
    host.reload()
    tap(host, "Play", "link")
    tap(host, "Players")
    tap(host, "Rename Bob")
    host.get_by_label("Name", exact=True).fill("Robert")
    host.keyboard.press("Enter")
    eventually(lambda: "Robert" in box.state["chips"])


def test_the_caller_says_handovers_and_corrections_with_one_voice_a_device(box, visit):
    listen = "window.said = []; speechSynthesis.speak = ({ text }) => said.push(text); 0"
    box.start()
    page = visit(box.link(), PHONE)
    page.evaluate(listen)
    tap(page, "Spoken caller")
    other_tab = page.context.new_page()
    other_tab.goto(box.link())
    other_tab.evaluate(listen)
    expect_chips(other_tab, 3, 3, 3)
    entry = box.moves("L C .")["revision"]
    expect_chips(page, 1, 4, 3)
    box.do("/api/correct", entry=entry, faces=["R", "C", "dot"])
    for tab in (page, other_tab):
        expect_chips(tab, 1, 3, 4)
    assert other_tab.evaluate("said") == []

    other_tab.locator(".brand").click()
    tap(other_tab, "Spoken caller")
    expect(page.get_by_label("Spoken caller")).to_have_attribute("aria-pressed", "false")
    box.moves("C . .")
    expect_chips(page, 1, 2, 4)
    opening, throw, correction = page.evaluate("said")
    assert opening == "Ann throws 3 dice. Pot 0."
    assert throw == (
        "Ann threw left, centre, dot. Ann gives 1 to Bob, 1 to pot. Bob throws 3 dice. Pot 1."
    )
    assert "Bob gives 1 to Cy." in correction


def test_dice_are_taught_through_a_reload_and_never_overwritten_unasked(box, visit):
    name = "Dad\N{RIGHT SINGLE QUOTATION MARK}s dice"
    box.start()
    page = visit(box.link() + "#box", PHONE)
    sheet = page.get_by_role("dialog", name="Teach it your dice")

    def lay(face):
        box.do("/api/tray/lay", faces=[face] * 3)
        eventually(lambda: box.table.snapshot.view.camera.state == "rest")

    tap(page, "Teach it dice")
    tap(sheet, "Start")
    for face, spoken in (("L", "left"), ("C", "centre"), ("R", "right"), ("dot", "dot")):
        expect(sheet).to_contain_text(f"with {spoken} on top")
        for look in range(LOOKS_A_FACE):
            expect(sheet).to_contain_text(f"Look {look + 1} of")
            lay(face)
            tap(sheet, "Look")
        if face == "C":
            page.mouse.click(5, 5)
            expect(sheet).to_contain_text("with right on top")
            page.reload()
            tap(page, "Carry on")
    expect(sheet).to_contain_text("It has seen every face")
    sheet.get_by_label("Call them").fill(name)
    tap(sheet, "Save")
    expect(sheet).to_contain_text("It now reads these dice.")
    tap(sheet, "Close")
    assert not box.table.snapshot.view.paused

    box.do("/api/teach/start", like="lcr")
    for _ in range(4):
        box.do("/api/teach/skip")
    tap(page, "Carry on")
    sheet.get_by_label("Call them").fill(name)
    tap(sheet, "Save")
    tap(page.get_by_role("dialog", name=f"Replace {name}?"), "Cancel")
    tap(sheet, "Stop teaching")
    tap(page, "Stop")

    tap(page, f"Rename {name}")
    page.get_by_role("dialog").get_by_label("Name").fill("Red")
    tap(page, "Save")
    tap(page, "Remove Red")
    tap(page, "Remove")
    eventually(lambda: box.get("/api/games").json["taught"] == {})


def test_aiming_shows_the_area_and_keeps_it(new_box, visit):
    page = visit(new_box.link() + "#box", PHONE)
    tap(page, "Aim it")
    eventually(lambda: new_box.table.snapshot.view.preview)
    new_box.do("/api/tray/throw")
    expect(page.get_by_role("dialog")).to_contain_text("It reads the outlined area")
    expect(page.get_by_alt_text("the area that it reads")).to_be_visible()
    tap(page, "Keep this")
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert new_box.table.snapshot.view.aimed


def test_the_page_takes_no_wifi_password_and_joins_only_open_networks(
    box, visit, tmp_path, monkeypatch
):
    router = {"password": "three dice", "security": "WPA2", "signal": 80}
    FakeNmcli(tmp_path, monkeypatch).set(
        routers={"Home": router, "Cafe": router | {"password": "", "security": ""}}
    )
    monkeypatch.setattr(wifi, "GRACE_S", 0)
    monkeypatch.setattr(wifi, "LAST_SCAN", tmp_path / "none")
    box.serve(wifi=wifi.BoxWifi())
    page = visit(box.link() + "#box", PHONE)
    box.do("/api/wifi", name="Home", password="three dice")
    eventually(lambda: not box.get("/api/wifi").json["joining"])
    page.reload()
    expect(page.locator("main")).to_contain_text("is on Home")
    tap(page, "Join a network")
    sheet = page.get_by_role("dialog", name="Join a network")
    expect(sheet.get_by_role("button")).to_have_text(["\N{MULTIPLICATION SIGN}", "Cafe"])
    expect(sheet.locator("input")).to_have_count(0)
    tap(sheet, "Cafe")
    tap(page, "Join")
    expect(page.get_by_role("dialog", name="Changing Wi-Fi")).to_contain_text("to Cafe")
    eventually(lambda: box.get("/api/wifi").json["current"] == "Cafe")
