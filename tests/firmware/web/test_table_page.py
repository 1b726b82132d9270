"""The virtual table's page, with the real reader behind it."""

import random

from dicetable.panel.repeat_filter import READING_S
from dicetable_vision.drawing import draw_tray, scatter
from support.browser import LAPTOP
from support.eventually import eventually
from support.phone import expect


def click(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def lying(box):
    return sorted(die["face"] for die in box.get("/api/page").json["tray"]["dice"])


def counted(box, moves):
    eventually(lambda: len(box.table.snapshot.view.history) == moves)
    return sorted(box.table.snapshot.view.history[-1].faces)


def test_a_newcomer_plays_with_the_mouse_and_the_keys(box, visit):
    page = visit(box.link(), LAPTOP)
    page.get_by_role("link", name="Open the virtual tray").click()
    click(page, "LCR")
    click(page, "Throw")
    click(page, "OK")
    assert counted(box, 1) == lying(box)

    page.keyboard.press("Space")
    page.keyboard.press("Enter")
    assert counted(box, 2) == lying(box)
    page.keyboard.press("Escape")
    counted(box, 1)

    display = page.locator(".pixels img")
    expect(display).to_have_js_property("naturalWidth", 128)
    assert display.bounding_box()["width"] % 128 == 0
    page.keyboard.down("Enter")
    expect(page.locator(".box")).to_contain_text("Menu")
    page.keyboard.up("Enter")


def test_a_die_lost_off_the_table_is_thrown_in_late(box, visit):
    box.start(dice="pips")
    page = visit(box.link("/table"), LAPTOP)
    click(page, "Throw, and lose one")
    click(page, "OK")
    expect(page.locator(".box")).to_contain_text("3 expected")
    expect(page.locator(".guide")).to_contain_text("Put the tray right")
    click(page, "Throw the lost die in")
    page.wait_for_timeout(1000 * READING_S)
    click(page, "OK")
    assert counted(box, 1) == lying(box)


def test_clicked_dice_are_kept_and_a_double_tap_does_not_stand(box, visit):
    box.start("poker", dice="pips")
    page = visit(box.link("/table"), LAPTOP)
    click(page, "Throw")
    page.get_by_role("button", name="OK", exact=True).dblclick()
    counted(box, 1)
    kept = box.get("/api/page").json["tray"]["dice"][:2]
    for die in (1, 2):
        page.get_by_role("button", name=f"Keep the {kept[die - 1]['face']}, die {die}").click()
    click(page, "Throw")
    click(page, "OK")
    assert counted(box, 2) == lying(box)
    assert box.get("/api/page").json["tray"]["dice"][:2] == kept
    assert box.state["turn"] == "Ann"


def test_a_photo_of_ones_own_is_read(box, visit, tmp_path):
    draw_tray(scatter("126", random.Random(0)), "pips").save(tmp_path / "mine.jpg", quality=90)
    box.start(dice="pips")
    page = visit(box.link("/table"), LAPTOP)
    with page.expect_file_chooser() as chooser:
        click(page, "Use a photo")
    chooser.value.set_files(tmp_path / "mine.jpg")
    click(page, "OK")
    assert counted(box, 1) == ["1", "2", "6"]
    expect(page.get_by_alt_text("with each die marked")).to_be_visible()


def test_with_a_real_camera_the_tray_is_its_picture(box, visit):
    box.start(dice="pips")
    box.do("/api/tray/lay", faces=["4", "4", "4"])
    box.serve(virtual=False)
    page = visit(box.link("/table"), LAPTOP)
    expect(page.locator(".caption")).to_have_text("The camera reads: 4, 4, 4.")
    expect(page.get_by_alt_text("as the camera last saw it")).to_be_visible()
    expect(page.get_by_role("button", name="Throw")).to_have_count(0)


def test_liar_dice_explains_why_the_camera_reads_nothing(box, visit):
    box.start("liar")
    page = visit(box.link("/table"), LAPTOP)
    expect(page.locator(".caption")).to_contain_text("The dice are secret")
    expect(page.locator(".guide")).to_contain_text("Ann to bid")
    box.do("/api/move", move="bid 2 3")
    box.do("/api/move", move="call Bob")
    expect(page.locator(".guide")).to_contain_text("Bob shows their dice")


def test_kept_dice_are_lifted_out_and_the_rest_thrown(box, visit):
    box.start("poker")
    box.do("/api/tray/lay", faces=["K", "K", "9", "10", "J"])
    box.do("/api/count")
    page = visit(box.link("/table"), LAPTOP)
    for die in (1, 2):
        click(page, f"Keep the King, die {die}")
    click(page, "Lift out")
    expect(page.locator(".keeping").get_by_role("img", name="King")).to_have_count(2)
    click(page, "Throw")
    click(page, "OK")
    assert counted(box, 2) == sorted(["K", "K", *lying(box)])


def test_a_double_press_leaves_the_question_open(new_box, visit, monkeypatch):
    # However slow this machine is, the second click comes too soon.
    monkeypatch.setattr("dicetable.panel.repeat_filter.READING_S", 600)
    box = new_box
    box.start("liar")
    page = visit(box.link("/table"), LAPTOP)
    page.get_by_role("button", name="OK", exact=True).dblclick()
    expect(page.locator(".guide")).to_contain_text("Who lost?")
    click(page, "Right")
    expect(page.locator(".box")).to_contain_text("> Bob")
    assert box.table.snapshot.view.history == ()


def test_the_guide_follows_a_pause_and_a_lesson(box, visit):
    box.start()
    page = visit(box.link("/table"), LAPTOP)
    box.do("/api/pause", on=True)
    expect(page.locator(".guide")).to_contain_text("Press OK to play on")
    box.do("/api/teach/start", like="lcr")
    expect(page.locator(".guide")).to_contain_text("Teach the dice: left")
    click(page, "Lay out left")
    click(page, "OK")
    expect(page.locator(".guide")).to_contain_text("look 2 of 3")
    box.do("/api/teach/cancel")
