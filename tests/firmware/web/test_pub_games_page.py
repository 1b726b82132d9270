"""Poker Dice's contest, Liar Dice's new bids and a family's pip key, on a phone."""

from support.browser import PHONE
from support.phone import enter, expect, expect_chips, tap


def test_poker_dice_shows_the_hands_and_then_skill_and_luck(box, visit):
    box.start("poker", rules=["rounds=1"])
    box.moves("99JQA", "stand", "KKKAQ", "stand")
    page = visit(box.link(), PHONE)
    expect(page.locator(".round h2")).to_have_text("Round 1 of 1")
    expect(page.locator(".hands li > span:first-child")).to_have_text(
        ["Ann Pair of 9s", "Bob to beatThree Kings"]
    )
    box.moves("AAAAA", "stand")
    tap(page, "Skill and luck")
    expect(page.get_by_role("dialog")).to_contain_text("Luckiest: Cy, 0.40 rounds above")


def test_a_hand_is_bid_called_and_taken_back(box, visit):
    box.start("liar", dice="poker", rules=["hands"])
    page = visit(box.link(), PHONE)
    tap(page, "Call")
    expect(page.get_by_role("dialog")).to_contain_text("Which hand?")
    for answer in ("Full house", "K", "Not named", "Bob"):
        tap(page.get_by_role("dialog"), answer)
    expect(page.locator(".lines")).to_contain_text("Called: full house, Kings up")
    box.moves("KKK99")
    expect_chips(page, 5, 4, 5)
    tap(page, "Undo")
    expect(page.locator(".changed")).to_have_text("Undone: Bob: K K K 9 9. Bob takes a die back.")


def test_a_one_cup_call_is_a_look_and_then_the_claim(box, visit):
    box.start("liar", dice="poker", rules=["one-cup"])
    page = visit(box.link(), PHONE)
    tap(page, "Call")
    tap(page.get_by_role("dialog"), "Bob")
    expect(page.locator(".lines")).to_contain_text("Lift the cup")
    enter(page, "King", "King", "King", "9", "9")
    expect(page.locator(".hands")).to_be_visible()
    for answer in ("Full house", "A"):
        tap(page, answer)
    expect_chips(page, 2, 3, 3)


def test_any_pip_key_can_be_typed_and_one_cup_needs_five_dice(box, visit):
    box.start("lcr", dice="pips")
    box.moves("abandon")
    page = visit(box.link(), PHONE)
    tap(page.get_by_role("navigation"), "New game", "link")
    page.get_by_role("radio", name="Liar Dice").check()
    page.get_by_role("switch", name="One cup").check()
    expect(page.locator(".start")).to_contain_text("You need 5 dice, 1 cup.")
    page.get_by_role("radio", name="LCR").first.check()
    page.locator("details.more summary").first.click()
    page.get_by_role("combobox", name="Pip key").select_option(label="Other…")
    page.get_by_label("Pip key: your own value").fill("6l 1c 4r")
    tap(page, "Start")
    expect(page.locator(".lines")).to_contain_text("1 pot 4 right 6 left")
