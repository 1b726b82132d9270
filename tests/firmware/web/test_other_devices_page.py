"""The pages on a phone that is zoomed, on its side, translating, or too old."""

import pytest

from support.browser import PHONE, phone_of
from support.phone import expect, out_of_view, tap, unreadable

DAVID, SARAH = "דוד", "שרה"

_LEFT_TO_TRANSLATE = """(names) => {
  const found = [];
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let text; (text = texts.nextNode()); ) {
    const named = names.some((name) => text.data.includes(name));
    if (named && !text.parentElement.closest("[translate=no]")) found.push(text.data);
  }
  return found;
}"""


def tour(page):
    """Opens each tab and the chief sheets, and stops at each."""
    for sheet in ("Players", "Catch up", "History", "More"):
        tap(page, sheet)
        expect(page.get_by_role("dialog", name=sheet)).to_be_visible()
        yield sheet
        tap(page, "Close")
    waits = {"Play": "threw", "New game": "Money", "Tally": "The games", "Nights": "All time"}
    for view, text in {**waits, "Table": "People"}.items():
        tap(page.get_by_role("navigation", name="Pages"), view, "link")
        expect(page.locator("main")).to_contain_text(text)
        yield view


def second_hand(box, players):
    box.ann_wins(players=players, stake="£12.50")
    box.start(players=players, stake="£12.50", rules=["time-cap=30"])
    box.moves("L C R")


@pytest.mark.parametrize("zoom", [1.5, 2])
def test_no_word_breaks_or_spills_on_a_zoomed_phone(box, visit, zoom):
    second_hand(box, ("Ann", "Christopher", "Grandma Jo"))
    page = visit(box.link(), phone_of(round(390 / zoom), round(720 / zoom)))
    assert {stop: faults for stop in tour(page) if (faults := unreadable(page))} == {}
    assert out_of_view(page.get_by_role("navigation", name="Pages").get_by_role("link")) == []


def test_names_are_never_left_to_a_browsers_translation(box, visit):
    names = ["Mark", "Bill", "Rose (Jr.)"]
    second_hand(box, names)
    page = visit(box.link(), PHONE)
    left = {stop: page.evaluate(_LEFT_TO_TRANSLATE, names) for stop in tour(page)}
    assert {stop: texts for stop, texts in left.items() if texts} == {}


def test_right_to_left_names_never_turn_a_sentence_round(box, visit):
    def order_in(place):
        names = place.locator("bdi")
        expect(names.nth(1)).to_be_visible()
        boxes = [(name.bounding_box(), name.inner_text()) for name in names.all()]
        return [name for _, _, name in sorted((one["y"], one["x"], name) for one, name in boxes)]

    second_hand(box, (DAVID, SARAH, "Cy"))
    box.moves("end")
    page = visit(box.link(), PHONE)
    assert order_in(page.locator(".welcome p")) == [DAVID, SARAH, "Cy"]
    tap(page, "Tally", "link")
    assert order_in(page.locator(".payments li", has_text=SARAH)) == [SARAH, DAVID]


@pytest.mark.parametrize("screen", [(667, 375), (844, 340)])
def test_the_virtual_table_on_its_side_has_throw_the_display_and_ok_in_view(box, visit, screen):
    box.start()
    page = visit(box.link("/table"), phone_of(*screen))
    expect(page.locator(".pixels img")).to_be_visible()
    assert out_of_view(page.locator(".throw, .pixels, .push, .picture")) == []


def test_a_browser_that_is_too_old_is_told_so(box, visit):
    page = visit("about:blank", PHONE)
    page.add_init_script("delete Intl.Segmenter")
    page.goto(box.link())
    expect(page.locator("#connection")).to_contain_text("too old")
