"""The scoreboard on a television."""

from support.browser import TELEVISION
from support.phone import expect, expect_chips, tap

_OVERLAPS = """() => {
  const things = [...document.querySelectorAll(".seats li, .who, .pot, .last, .terms")];
  const boxes = things.map((one) => one.getBoundingClientRect());
  const meet = (a, b) =>
    a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  return things.filter((one, place) => {
    const box = boxes[place];
    const cut = one.matches(".last") && one.scrollHeight > one.clientHeight + 1;
    const outside = box.right > innerWidth || box.bottom > innerHeight;
    return cut || outside || boxes.some((other) => other !== box && meet(box, other));
  }).map((one) => one.textContent);
}"""
_CONTRAST = """(element) => {
  const light = (colour) =>
    colour.match(/\\d+/g).slice(0, 3).reduce((sum, one) => sum + one / 3, 0);
  const { color, backgroundColor } = getComputedStyle(element);
  return Math.abs(light(color) - light(backgroundColor));
}"""
LEGIBLE = 120
"""Of 255: how much lighter or darker text is than what lies behind it."""


def test_a_television_follows_the_game_through_a_restart_and_shows_chips_moving(box, visit):
    box.start()
    page = visit(box.link(key=box.keys.watch), TELEVISION, reduced_motion="no-preference")
    expect_chips(page, 3, 3, 3)
    assert "k=" not in page.url
    expect(page.locator("main").get_by_role("button")).to_have_text(["More"])
    tap(page, "Scoreboard for a TV", "link")

    box.close()
    expect(page.locator("#connection")).to_contain_text("Reconnecting")
    box.serve(port=box.server.port)
    expect(page.locator("#connection")).to_be_empty()
    page.evaluate("""() => {
      window.flights = [];
      Element.prototype.animate = ({ translate }) => (flights.push(translate), {});
    }""")
    box.moves("L L C")
    expect_chips(page, 0, 5, 3)
    expect(page.locator(".moved")).to_have_text(["\N{MINUS SIGN}3", "+2"])
    ann, bob, pot = (centre(page, one) for one in (".seats .threw", ".seats .next", ".pot"))
    assert page.evaluate("flights") == [[ann, bob], [ann, bob], [ann, pot]]


def centre(page, selector):
    return page.locator(selector).evaluate("""(element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return `${x + width / 2}px ${y + height / 2}px`;
    }""")


def test_every_size_of_party_fits_the_screen_with_an_undo_that_can_be_read(box, visit):
    page = visit(box.link(key=box.keys.watch) + "#tv", TELEVISION)
    for count in (3, 10, 16, 25, 40):
        names = [f"Maximiliana Smythe-Oak {n}"[-24:] for n in range(count)]
        box.start(players=names, stake="£1", rules=["time-cap=20"], abandon=True)
        box.moves("L C R")
        expect(page.locator(".moved")).to_have_count(3)
        expect(page.locator(".seats li")).to_have_count(count)
        assert page.evaluate(_OVERLAPS) == [], count
        box.moves("undo")
        expect(page.locator(".changed .handovers li")).to_have_count(3)
        assert page.evaluate(_OVERLAPS) == [], count
    assert page.locator(".last").evaluate(_CONTRAST) > LEGIBLE
    expect(page.get_by_role("timer")).to_contain_text("left")

    box.start("poker", list("ABCD"), rules=["elimination", "consolation", "showdown"], abandon=True)
    box.moves("A A A A A", "K K K K K", "Q Q Q Q Q", "9 9 J Q K")
    box.moves("A A A A A", "K K K K K", "9 9 J Q K")
    expect(page.locator(".seats .next .name")).to_have_text("D")
    assert page.locator(".seats .next").evaluate(_CONTRAST) > LEGIBLE
