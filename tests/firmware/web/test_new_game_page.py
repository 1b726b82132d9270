"""Seating people for a new game, from lists as they are really pasted."""

from support.browser import PHONE
from support.phone import expect, paste, seat_names, tap


def seated(page):
    return page.locator(".seating bdi")


def test_a_second_chris_is_given_a_surname_letter_by_letter(new_box, visit):
    page = visit(new_box.link() + "#game", PHONE)
    names = page.get_by_label("Names")
    paste(names, "Ann\nChris\nBob\nChris")
    expect(page.locator("#toast")).to_contain_text("Chris is repeated")
    page.reload()
    names.press("ControlOrMeta+End")
    names.press_sequentially(" Brown", delay=60)
    names.press("Enter")
    expect(seated(page)).to_have_text(["Ann", "Chris", "Bob", "Chris Brown"])


def test_a_list_replaces_last_times_players_and_outlasts_a_reload(box, visit):
    box.ann_wins()
    page = visit(box.link() + "#game", PHONE)
    expect(seated(page)).to_have_text(["Ann", "Bob", "Cy"])
    paste(page.get_by_label("Names"), "Di, cy, Ed, Ann")
    expect(seated(page)).to_have_text(["Di", "Cy", "Ed", "Ann"])
    tap(page, "Keep Bob too")
    page.reload()
    expect(seated(page)).to_have_text(["Bob", "Di", "Cy", "Ed", "Ann"])

    paste(page.get_by_label("Names"), "Flo, Gus")
    expect(seated(page)).to_have_count(7)
    paste(page.get_by_label("Names"), "Gus\nAnn\nEd")
    expect(seated(page)).to_have_text(["Gus", "Ann", "Ed"])
    tap(page, "Start")
    expect(seat_names(page)).to_have_text(["Gus", "Ann", "Ed"])


def test_somebody_renamed_on_another_phone_is_not_seated_as_a_second_person(new_box, visit):
    new_box.ann_wins()
    ids = {one["name"]: one["id"] for one in new_box.get("/api/page").json["roster"]}
    page = visit(new_box.link() + "#game", PHONE)
    page.get_by_label("First to throw").select_option("Cy")
    tap(page, "Leave Ann out")
    new_box.do("/api/people/rename", id=ids["Cy"], name="Cyril")
    expect(seated(page)).to_have_text(["Bob", "Cyril"])
    page.reload()
    paste(page.get_by_label("Names"), "Di")
    expect(seated(page)).to_have_text(["Bob", "Cyril", "Di"])
    tap(page, "Start")
    expect(page.locator(".who .name")).to_have_text("Cyril")

    tap(page, "Players")
    tap(page, "Latecomer")
    page.get_by_label("Name", exact=True).fill("Ann")
    new_box.do("/api/people/rename", id=ids["Ann"], name="Annie")
    new_box.moves(". . .")
    expect(page.locator(".who .name")).to_have_text("Di")
    tap(page, "Join")
    expect(seat_names(page)).to_have_count(4)
    roster = new_box.get("/api/page").json["roster"]
    assert [one["name"] for one in roster] == ["Annie", "Bob", "Cyril", "Di"]


def test_hands_free_is_offered_for_the_games_that_have_it(new_box, visit):
    page = visit(new_box.link() + "#game", PHONE)
    switch = page.get_by_role("switch", name="Hands-free")
    with page.expect_response("**/api/hands-free"):
        switch.check()
    assert new_box.get("/api/page").json["hands_free_chosen"]
    page.get_by_role("radio", name="Liar Dice").first.check()
    expect(switch).to_have_count(0)
