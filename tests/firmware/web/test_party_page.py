"""A big party on four phones, checked against a count kept by hand."""

import random
from collections import Counter

from support.browser import PHONE
from support.phone import expect, expect_chips, misfits, paste, seat_names, tap, throw

NAMES = [f"{first} {last}" for first in ("Ann", "Bob", "Christopher") for last in "ABCDEFGHIJ"]
GUESTS = ("Ann C", "Bob J")
LATECOMER, LEAVER = "Zed", "Christopher E"
PENCE_A_CHIP = 25


class Felt:
    """The chips as the players themselves would move them."""

    def __init__(self, names):
        self.ring, self.turn, self.pot = list(names), names[0], 0
        self.chips = dict.fromkeys(names, 3)

    def beside(self, name, steps):
        return self.ring[(self.ring.index(name) + steps) % len(self.ring)]

    def throw(self, faces):
        for face in faces:
            self.chips[self.turn] -= face != "."
            self.pot += face == "C"
            if face in ("L", "R"):
                self.chips[self.beside(self.turn, 1 if face == "L" else -1)] += 1
        self.turn = self.beside(self.turn, 1)
        while not self.chips[self.turn]:
            self.turn = self.beside(self.turn, 1)

    def join(self, name, right_of):
        self.ring.insert(self.ring.index(right_of), name)
        self.chips[name] = 3

    def leave(self, name):
        self.ring.remove(name)
        self.pot += self.chips[name]
        self.chips[name] = 0

    @property
    def is_over(self):
        return sum(map(bool, self.chips.values())) == 1

    def results(self):
        return {
            name: PENCE_A_CHIP * (chips + self.pot * bool(chips) - 3)
            for name, chips in self.chips.items()
        }


def pounds(pence):
    return f"£{abs(pence) / 100:.2f}"


def payments_on(page):
    return page.locator(".payments li").evaluate_all(
        "rows => rows.map((row) => [...row.querySelectorAll('bdi, b')].map((one) => one.innerText))"
    )


def test_thirty_are_seated_from_one_paste_and_play_a_hand_out(new_box, visit):
    host = visit(new_box.link() + "#game", PHONE)
    paste(host.get_by_label("Names"), ", ".join(NAMES))
    host.get_by_label("First to throw").select_option(NAMES[0])
    host.get_by_label("Stake").fill("£0.25")
    tap(host, "Start")
    expect(seat_names(host)).to_have_text(NAMES)

    other_host = visit(new_box.link() + "#box", PHONE)
    other_host.get_by_role("switch", name="Guests enter their own throws").click()
    tap(other_host, "Play", "link")
    guests = {name: visit(new_box.link(key=new_box.keys.watch), PHONE) for name in GUESTS}
    for name, phone in guests.items():
        tap(phone, "Pick your seat")
        tap(phone.get_by_role("dialog"), name)
        expect(phone.locator(".guest")).to_contain_text(f"You are {name}")

    felt, chance, entered_on = Felt(NAMES), random.Random(3), Counter()
    while not felt.is_over:
        throws = entered_on.total()
        if throws == 5:
            tap(other_host, "Players")
            tap(other_host, "Latecomer")
            other_host.get_by_label("Name", exact=True).fill(LATECOMER)
            other_host.get_by_role("combobox", name="Seat").select_option(label="Right of Bob B")
            tap(other_host, "Join")
            expect(other_host.get_by_role("dialog")).to_have_count(1)
            tap(other_host, "Close")
            felt.join(LATECOMER, right_of="Bob B")
            expect(seat_names(host)).to_have_text(felt.ring)
        if throws == 14:
            tap(host, "Players")
            tap(host, f"{LEAVER} is leaving")
            tap(host, "Cash out and go home")
            expect(host.locator("dialog .warning")).to_contain_text("pot")
            paid_early = payments_on(host)
            tap(host, "Cash out")
            expect(host.get_by_role("dialog", name="Players")).not_to_contain_text(LEAVER)
            expect(host.get_by_role("dialog")).to_have_count(1)
            tap(host, "Close")
            felt.leave(LEAVER)

        phone = guests.get(felt.turn) or (host, other_host)[throws // 12 % 2]
        expect(phone.locator(".who .name")).to_have_text(felt.turn)
        if felt.turn in guests:
            expect(phone.locator(".guest")).to_contain_text(f"Your turn, {felt.turn}")
            assert misfits(phone) == []
        # Dice loaded towards the centre, or the hand would take three hundred throws.
        thrown = chance.choices("CLR.", (24, 1, 1, 1), k=min(3, felt.chips[felt.turn]))
        with phone.expect_response(lambda response: response.url.endswith("/move")):
            throw(phone, thrown)
        felt.throw(thrown)
        entered_on[phone] += 1

    assert len(entered_on) == 4
    results = felt.results()
    winner = max(results, key=results.get)
    won = felt.chips | {winner: felt.chips[winner] + felt.pot}
    order = seat_names(host).all_text_contents()
    expect_chips(guests[GUESTS[0]], *(won[name] for name in order))
    expect(host.locator(".worth")).to_have_text(pounds(PENCE_A_CHIP * felt.pot))

    tap(other_host.get_by_role("navigation"), "Tally", "link")
    rows = other_host.get_by_role("table", name="Tally").locator("tbody tr")
    expect(rows).to_have_count(len(results))
    shown = rows.evaluate_all(
        "rows => rows.map((row) => [row.querySelector('bdi').innerText, row.lastChild.innerText])"
    )
    signed = {name: "+-"[net < 0] + pounds(net) for name, net in results.items()}
    assert dict(shown) == signed
    received = Counter()
    for payer, payee, amount in paid_early + payments_on(other_host):
        pence = round(100 * float(amount.removeprefix("£")))
        received.update({payer: -pence, payee: pence})
    assert received == results
