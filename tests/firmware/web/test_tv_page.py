"""The show on a television, and its short form on a phone."""

import random

from support.browser import PHONE
from support.evenings import PARTY
from support.phone import expect, tap
from support.television import HD, film_throw, misfits, play_until

LISTEN = """
  window.said = [];
  speechSynthesis.speak = ({ text }) => text && said.push(text);
  window.tones = 0;
  const { start } = OscillatorNode.prototype;
  OscillatorNode.prototype.start = function (at) { tones += 1; start.call(this, at); };
  0"""


def television(box, visit, **options):
    page = visit(box.link("/tv", key=box.keys.watch), HD, **options)
    expect(page.locator("main section")).to_be_visible()
    return page


def test_a_television_is_let_in_follows_a_restart_and_ends_on_the_finale(new_box, visit):
    box, name = new_box, "<b>Cy</b>"
    page = visit(box.link("/tv").partition("?")[0], HD)
    number = int(page.locator(".number").inner_text())
    box.do("/api/phones/allow", numbers=[number])
    expect(page.get_by_alt_text("The guests\N{RIGHT SINGLE QUOTATION MARK} code")).to_be_visible()
    box.post("/api/guest/seats", {"name": name}, **box.scan("127.0.0.2", host=False))
    box.do("/api/phones/allow")
    expect(page.locator(".tag")).to_have_text(name)

    box.start(players=["Ann", "Bob", name], stake="$1", dice="lcr")
    expect(page.locator(".chance")).to_have_text(["31%", "33%", "37%"])
    box.serve(port=box.server.port)
    page.evaluate(LISTEN)
    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    box.moves("L . .")
    expect(page.locator(".count")).to_have_text(["2", "4", "3"])
    box.moves("C C C", "C C C")
    expect(page.locator(".decider")).to_contain_text("Bob wins if Ann throws only L or C")
    expect(page.locator(".decider .odds")).to_have_text("11%")
    assert "Bob wins if Ann throws only L or C." in page.evaluate("said")[-1]
    box.do("/api/show/chances", on=False)
    expect(page.locator(".chance")).to_have_text(["", "", ""])

    film_throw(box, ["C", "C"])
    expect(page.locator(".win")).to_contain_text("wins $8.00")
    expect(page.locator(".win .lens img")).to_have_count(2)
    expect(page.locator(".film img")).to_have_count(1)
    assert page.evaluate("document.getAnimations().length") == 0

    phone = visit(box.link(key=box.keys.watch), PHONE)
    box.moves("end")
    expect(page.locator(".slide h1")).to_have_text("Bob takes the night")
    expect(page.locator(".list .figure")).to_have_text(["+$6.00", "-$3.00", "-$3.00"])
    page.evaluate("document.activeElement.blur()")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".award .name")).to_have_text([name, "Ann", "Bob"])
    page.keyboard.press("ArrowRight")
    expect(page.locator(".list li")).to_have_text([f"{name} pays Bob$3.00", "Ann pays Bob$3.00"])
    expect(phone.locator(".placings .honour")).to_have_count(3)
    expect(phone.locator(".finale")).to_contain_text("Ann pays Bob")


def test_chips_fly_sounds_play_until_turned_off_and_the_win_is_shown_slowly(box, visit):
    box.start(dice="lcr")
    page = television(box, visit, reduced_motion="no-preference")
    page.evaluate(LISTEN)
    page.evaluate("""window.flights = 0; const { animate } = Element.prototype;
      Element.prototype.animate = function (...how) {
        flights += this.matches(".flying"); return animate.apply(this, how); }; 0""")
    page.mouse.click(640, 300)
    expect(page.get_by_role("button", name="Sound")).to_have_attribute("aria-pressed", "true")
    box.moves("L L C")
    expect(page.locator(".badge")).to_have_text(["\N{MINUS SIGN}3", "+2", ""])
    assert page.evaluate("flights") == 3
    assert (tones := page.evaluate("tones")) > 0
    page.get_by_role("button", name="Sound").press("Enter")
    box.moves("C C C", ". . .")
    film_throw(box, ["C", "L"])
    expect(page.locator(".film figcaption")).to_have_text("Slow motion")
    assert page.locator(".film img").count() > 3
    assert page.evaluate("tones") == tones


def test_every_size_of_party_fits_the_screen_with_its_names_whole(box, visit):
    page = television(box, visit)
    for count in (3, 14, 40):
        names = [*PARTY[2:count], "W" * 24, "W" * 23 + "M"]
        box.start(players=names, stake="£1", rules=["time-cap=20"], abandon=True)
        box.moves("L C R")
        expect(page.locator(".plate .name")).to_have_text(names)
        expect(page.locator(".badge:visible")).to_have_count(3)
        assert misfits(page) == [], count
        box.moves("undo")
        expect(page.locator(".change")).to_contain_text("Undone")
        assert misfits(page) == [], count
    expect(page.get_by_role("timer")).to_contain_text("left")
    box.start(players=names, stake="£1", abandon=True)
    box.moves("won Bob", "end")
    expect(page.locator(".list li")).to_have_count(40)
    assert misfits(page) == []
    box.start()
    expect(page.locator(".plate")).to_have_count(3)
    assert not any(phone["asks"] for phone in box.get("/api/page").json["phones"])


def test_poker_dice_shows_every_hand_of_the_round_and_whose_is_to_beat(box, visit):
    page = television(box, visit)
    box.start("poker", PARTY[:12], rules=["showdown"], dice="poker")
    play_until(box, random.Random(1), lambda game: game.board.last_round and game.board.prize == 2)
    box.moves("K K K K K", "9 9 J Q A")
    expect(page.locator(".round")).to_have_text("Round 2 of 5")
    expect(page.locator(".hands .die")).to_have_count(10)
    expect(page.locator(".marked")).to_contain_text("Five Kingsto beat")
    assert misfits(page) == []


def test_liar_dice_lie_face_down_until_they_are_shown(box, visit):
    page = television(box, visit)
    box.start("liar")
    box.moves("bid 7 4")
    expect(page.locator(".claim h3")).to_have_text("Seven 4s")
    expect(page.locator(".face-down i")).to_have_count(15)
    expect(page.locator(".plate .die")).to_have_count(0)
    box.moves("call Bob")
    film_throw(box, "44412")
    expect(page.locator(".plate .die")).to_have_count(5)
    assert misfits(page) == []
    assert box.get(f"/api/show/replay?entry={box.table.snapshot.view.history[-1].id}").status == 404


def test_an_older_browser_says_that_it_is_too_old(box, visit):
    page = television(box, visit)
    page.add_init_script("CSS.supports = () => false")
    page.reload()
    expect(page.get_by_text("This browser is too old")).to_be_visible()


def test_after_a_reload_the_caller_shows_as_off_until_a_tap_lets_it_speak(box, visit):
    box.start()
    page = visit(box.link(), PHONE)
    tap(page, "Spoken caller")
    page.reload()
    expect(page.get_by_label("Spoken caller")).to_have_attribute("aria-pressed", "false")
    page.evaluate("window.said = []; speechSynthesis.speak = ({ text }) => said.push(text); 0")
    page.locator(".brand").click()
    expect(page.get_by_label("Spoken caller")).to_have_attribute("aria-pressed", "true")
    assert len(page.evaluate("said")) == 1
    box.moves("C C C")
    expect(page.locator(".moment")).to_have_text("Cy wins if Bob throws only L or C")
    assert "Ann is out of chips." in page.evaluate("said")[-1]
