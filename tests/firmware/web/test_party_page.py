"""Big parties on several phones, checked against a count kept by hand."""

import random
from collections import Counter

from support.browser import PHONE
from support.phone import expect, expect_chips, misfits, out_of_view, paste, seat_names, tap, throw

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


def received_by_each(payments):
    received = Counter()
    for payer, payee, amount in payments:
        pence = round(100 * float(amount.removeprefix("£")))
        received.update({payer: -pence, payee: pence})
    return received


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
    assert received_by_each(paid_early + payments_on(other_host)) == results


BY_THE_TRAY = ["Gran", "Gramps", "Aunt Flo"]
BY_THE_HOST = ["Ann", "Christopher Anderson", "Cy"]
CHILDREN = ["Emma", "Noah", "Dad", "Mia"]
FAR_END = ["Zoë", "Ben", "Kit", "Lou"]
FOURTEEN = BY_THE_TRAY + BY_THE_HOST + CHILDREN + FAR_END
PAID_BY = {"Emma": "Dad", "Noah": "Dad", "Mia": "Dad", "Gramps": "Gran", "Ben": "Zoë"}


def throw_in_the_tray(box, dice):
    box.do("/api/tray/lay", faces=[face.replace(".", "dot") for face in dice])
    box.do("/api/press", button="ok")


def seat_the_ends_of_the_table(box, visit, host):
    """Gives the phone of a parent, with several seats, and one that throws for whoever is next."""
    box.do("/api/guests", on=True)
    phones = []
    for choice in ("Several seats…", "Whoever is next"):
        phone = visit(box.link(key=box.keys.passes.box_code(host=False)), PHONE)
        tap(phone, "Pick your seat")
        tap(phone, choice)
        if not phones:
            for name in CHILDREN:
                phone.get_by_role("switch", name=name).check()
            tap(phone, "Done")
        expect(phone.locator(".guest")).to_contain_text("Waiting for the host")
        tap(host, "Let in")
        expect(phone.locator(".guest")).not_to_contain_text("Waiting for the host")
        phones.append(phone)
    return phones


def test_fourteen_play_from_the_tray_and_three_phones_catch_up_and_settle_by_household(box, visit):
    box.start(players=FOURTEEN, stake="£0.25")
    host = visit(box.link(), PHONE)
    parent, far_end = seat_the_ends_of_the_table(box, visit, host)
    ends = ((BY_THE_HOST, host), (CHILDREN, parent), (FAR_END, far_end))
    phone_of = {name: phone for names, phone in ends for name in names}
    for _, phone in ends:
        phone.evaluate("window.taps = 0; addEventListener('click', () => { taps += 1 })")

    felt, chance, thrown_on = Felt(FOURTEEN), random.Random(5), Counter()
    while not felt.is_over:
        dice = chance.choices("CLR.", (16, 1, 1, 1), k=min(3, felt.chips[felt.turn]))
        if phone := phone_of.get(felt.turn):
            expect(phone.locator(".who .name")).to_have_text(felt.turn)
            assert out_of_view(phone.locator(".throw-keys button")) == []
            throw(phone, dice)
        else:
            throw_in_the_tray(box, dice)
        thrown_on[phone] += 1
        felt.throw(dice)
        if not felt.is_over:
            expect_chips(phone or host, *felt.chips.values())
    assert len(thrown_on) == 4
    assert all(phone.evaluate("taps") == thrown_on[phone] for _, phone in ends)
    winners = [max(felt.chips, key=felt.chips.get)]
    expect(host.locator(".who")).to_have_text(f"{winners[0]}wins")

    # The table plays the second hand its own way, and throws only the finish in the tray.
    sheet = host.get_by_role("dialog")
    tap(host, "Play again")
    tap(host, "Catch up")
    tap(sheet, "Who still has chips?")
    for name in ("Gran", "Noah", "Noah"):
        sheet.get_by_role("button", name=name).first.click()
    tap(sheet, "Done")
    expect(host.locator(".who")).to_contain_text("Granthrows 1 die")
    throw_in_the_tray(box, "C")
    expect(host.locator(".who")).to_have_text("Noahwins")

    tap(host, "Play again")
    tap(host, "Catch up")
    tap(sheet, "Cy")
    expect(far_end.locator(".who")).to_have_text("Cywins")
    winners += ["Noah", "Cy"]

    tap(host.get_by_role("navigation", name="Pages"), "Tally", "link")
    tap(host, "Households…")
    for member, payer in PAID_BY.items():
        payers = sheet.get_by_role("combobox", name=member, exact=True)
        payers.select_option(label=f"{payer} pays")
        expect(payers.locator(":checked")).to_have_text(f"{payer} pays")

    buy_in, owed = 3 * PENCE_A_CHIP, Counter()
    for name in FOURTEEN:
        won = winners.count(name) * len(FOURTEEN) * buy_in
        owed[PAID_BY.get(name, name)] += won - len(winners) * buy_in
    tap(parent.get_by_role("navigation", name="Pages"), "Tally", "link")
    expect(parent.locator(".payments li").first).to_be_visible()
    assert received_by_each(payments_on(parent)) == owed
