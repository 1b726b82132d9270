"""The pages in Firefox and WebKit. Run only by name, with `make other-browsers`."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from support.eventually import eventually
from support.webdriver import firefox, webkit


@pytest.fixture
def other_site(tmp_path):
    """`other_site(link)` is a page with that link. To a browser, localhost is not 127.0.0.1."""

    def page_with(link):
        (tmp_path / "index.html").write_text(f'<a href="{link}">Join the game</a>')
        return f"http://localhost:{server.server_port}/"

    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever).start()
        yield page_with
        server.shutdown()


@pytest.mark.parametrize("engine", [firefox, webkit])
def test_a_throw_is_played_and_the_page_reloaded(new_box, other_site, engine, tmp_path):
    def expect_chips(*chips):
        eventually(lambda: browser.texts(".seats .standing") == [str(count) for count in chips])

    new_box.start(stake="£1")
    with engine(tmp_path) as browser:
        browser.open(other_site(new_box.link()))
        browser.click("a")
        expect_chips(3, 3, 3)
        browser.click('[aria-label="left, centre, dot"]')
        expect_chips(1, 4, 3)
        browser.reload()
        expect_chips(1, 4, 3)
        browser.click('[aria-label="centre, centre, centre"]')
        expect_chips(1, 1, 3)
        assert new_box.state["pot"] == 4
        (tmp_path / "play.png").write_bytes(browser.screenshot())

        browser.click(".menu button:last-child")
        browser.click('dialog [aria-label="Pause"]')
        eventually(lambda: new_box.table.snapshot.view.paused)
        for tab, text in (("game", "Money"), ("tally", "Settling up"), ("box", "People")):
            browser.click(f'.tabs [href="#{tab}"]')
            eventually(lambda text=text: text in browser.texts("main h2"))

        browser.open(new_box.link("/table"))
        eventually(lambda: "Paused" in "".join(browser.texts(".box .unseen")))
