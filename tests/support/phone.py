"""Using the phone page as a person does, and checking what they would see."""

import time

import pytest

expect = pytest.importorskip("playwright.sync_api").expect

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


def enter(page, *faces):
    # By label, since finding a role among forty seats is slow.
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
