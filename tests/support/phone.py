"""Using the phone page as a person does, and checking what they would see."""

import time

import pytest

expect = pytest.importorskip("playwright.sync_api").expect

_FACES = {"W": "wild", "L": "left", "C": "centre", "R": "right", ".": "dot"}

_COVERED = """(controls) => controls.filter((one) => {
  const { left, top, right, bottom, x, y, width, height } = one.getBoundingClientRect();
  const edges = [[x + width / 2, top + 2], [x + width / 2, bottom - 2],
    [left + 2, y + height / 2], [right - 2, y + height / 2]];
  return !edges.every((point) => one.contains(document.elementFromPoint(...point)));
}).map((one) => one.getAttribute("aria-label") ?? one.textContent)"""

_UNREADABLE = """() => {
  const faults = [];
  const root = [...document.querySelectorAll("dialog[open]")].pop() ?? document.body;
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let text; (text = texts.nextNode()); ) {
    const parent = text.parentElement;
    if (!parent.checkVisibility() || parent.closest(".unseen, .name, svg, textarea")) continue;
    const box = (parent.closest("button, a, label, dialog") ?? root).getBoundingClientRect();
    for (const { 0: word, index } of text.data.matchAll(/[\\p{L}\\p{N}]+/gu)) {
      const range = new Range();
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      const lines = [...range.getClientRects()].filter(({ width }) => width);
      if (new Set(lines.map(({ top }) => top)).size > 1) faults.push(`broken: ${word}`);
      else if (lines.some(({ left, right }) => left < box.left - 1 || right > box.right + 1))
        faults.push(`spills: ${word}`);
    }
  }
  const wide = document.documentElement.scrollWidth > screen.width;
  return [...(wide ? ["the page is too wide"] : []), ...faults];
}"""

_MISFITS = """() => {
  const name = (one) => one.getAttribute("aria-label") ?? one.textContent.trim().slice(0, 30);
  const controls = [...document.querySelectorAll("a, button, input, select, summary, textarea")];
  const small = controls.filter((one) => one.checkVisibility()).filter((one) => {
    const { width, height } = (one.closest("label.switch") ?? one).getBoundingClientRect();
    return Math.min(width, height) < 43.5;
  });
  const wide = document.documentElement.scrollWidth > screen.width ? ["the page is too wide"] : [];
  return [...wide, ...small.map(name)];
}"""


def tap(where, name, role="button"):
    where.get_by_role(role, name=name, exact=True).click()


def more(page, row):
    """Chooses a row behind the Play tab's More."""
    tap(page, "More")
    tap(page.get_by_role("dialog", name="More"), row)


def double_tap(page, name):
    """With a finger. The taps are stamped 150 ms apart, however slowly the machine sends them."""
    control = page.get_by_role("button", name=name, exact=True)
    control.scroll_into_view_if_needed()
    box = control.bounding_box()
    finger = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    session, began = page.context.new_cdp_session(page), time.time()
    for step, (kind, points) in enumerate([("touchStart", [finger]), ("touchEnd", [])] * 2):
        event = {"type": kind, "touchPoints": points, "timestamp": began + 0.075 * step}
        session.send("Input.dispatchTouchEvent", event)


def throw(page, dice):
    """Taps the one key for a throw of LCR such as "L C .", after the wild key if it needs that."""
    keys = page.locator('[aria-label="Throws"]')
    if "W" in dice:
        tap(keys, "Wild…")
    label = ", ".join(word for face, word in _FACES.items() for _ in range(dice.count(face)))
    # By label, since finding a role among forty seats is slow.
    keys.locator(f'[aria-label="{label}"]').click()


def enter(page, *faces):
    """Taps dice in one by one, as in Poker Dice."""
    for face in faces:
        page.locator(f'[aria-label="Faces"] button:has([aria-label="{face}"])').click()
    tap(page, "Enter")


def paste(field, text):
    field.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    field.page.evaluate("(text) => navigator.clipboard.writeText(text)", text)
    field.press("ControlOrMeta+v")


def seat_names(page):
    return page.locator(".seats .name")


def expect_chips(page, *chips):
    expect(page.locator(".seats .standing")).to_have_text([str(count) for count in chips])


def misfits(page):
    """Controls of less than 44 px either way, and a page that scrolls sideways."""
    return page.evaluate(_MISFITS)


def out_of_view(controls):
    """Those of these controls that need scrolling to, or lie partly under something."""
    expect(controls.first).to_be_visible()
    controls.page.evaluate("async () => (await document.fonts.ready, scrollTo(0, 0))")
    return controls.evaluate_all(_COVERED)


def unreadable(page):
    """Words that are broken over two lines or spill out of their control."""
    page.evaluate("async () => void await document.fonts.ready")
    return page.evaluate(_UNREADABLE)
