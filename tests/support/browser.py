"""Headless Chromium, for tests that use the pages as people do."""

import shutil
from contextlib import contextmanager

import pytest

PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1280, "height": 780}}

PATIENCE_MS = 30_000
"""Only a failure waits this long, so it can be generous to a loaded machine."""


@contextmanager
def chromium():
    """The browser on PATH. Skips the test if there is none."""
    playwright = pytest.importorskip("playwright.sync_api")
    # The headless shell is the same engine without the browser around it, and much cheaper.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None:
        pytest.skip("the pages are tested in Chromium, and there is none on PATH")
    playwright.expect.set_options(timeout=PATIENCE_MS)
    with playwright.sync_playwright() as driver:
        flags = ["--disable-gpu", "--font-render-hinting=none"]  # Phones do not hint text.
        browser = driver.chromium.launch(executable_path=program, args=flags)
        yield browser
        browser.close()


@contextmanager
def device(browser, kind, **options):
    """A page on a device of its own. A script error, or anything the policy blocks, fails."""
    faults = []

    def watch(page):
        page.on("pageerror", lambda error: faults.append(error.stack or str(error)))
        page.on(
            "console", lambda line: "Content Security" in line.text and faults.append(line.text)
        )

    context = browser.new_context(**{"reduced_motion": "reduce", **kind, **options})
    context.set_default_timeout(PATIENCE_MS)
    context.on("page", watch)
    try:
        yield context.new_page()
    finally:
        context.close()
    assert not faults


def phone_of(width, height):
    """A phone with a screen of that size, in the page's own pixels."""
    return {**PHONE, "viewport": {"width": width, "height": height}}
