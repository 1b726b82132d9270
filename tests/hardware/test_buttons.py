import random

import pytest

from dicetable_hardware.buttons import STUCK_S, Buttons
from dicetable_hardware.virtual import VirtualPanel
from support.eventually import eventually

OK, SECOND_OK, LEFT = 17, 26, 27


class Hand:
    """Works a virtual panel whose time moves only when it is told to."""

    def __init__(self):
        self.panel = VirtualPanel(clock=lambda: 0)
        self.presses = []

    def connect(self, on_press=None, **options):
        pins = {"ok": [OK, SECOND_OK], "left": [LEFT]}
        on_press = on_press or (lambda press: self.presses.append((press.button, press.hold)))
        self.buttons = Buttons(pins, on_press, **options)
        return self.buttons.claim(self.panel.factory)

    def chatter(self, pin, chance, *, ending_down):
        contact = self.panel.factory.pin(pin)
        for _ in range(chance.randint(1, 6)):
            contact.drive_low()
            self.panel.skip(chance.uniform(0.0001, 0.004))
            contact.drive_high()
            self.panel.skip(chance.uniform(0.0001, 0.004))
        if ending_down:
            contact.drive_low()


@pytest.fixture
def hand():
    hand = Hand()
    yield hand
    hand.buttons.close()


def test_a_tap_is_reported_when_the_button_is_let_go(hand):
    hand.connect()
    hand.panel.push(OK)
    assert hand.presses == []
    hand.panel.release(OK)
    assert hand.presses == [("ok", False)]


def test_quick_taps_and_holds_all_count_in_order(hand):
    hand.connect()
    hand.panel.tap(OK)
    hand.panel.tap(OK)
    hand.panel.hold(LEFT)
    hand.panel.tap(SECOND_OK)
    assert hand.presses == [("ok", False), ("ok", False), ("left", True), ("ok", False)]


def test_a_hold_is_reported_once_while_still_held_and_is_no_tap(hand):
    hand.panel = VirtualPanel()
    hand.connect(hold_s=0.1)
    hand.panel.push(OK)
    eventually(lambda: hand.presses)
    hand.panel.skip(3)
    hand.panel.release(OK)
    assert hand.presses == [("ok", True)]


def test_bouncing_contacts_give_one_event_a_press(hand):
    hand.connect()
    chance = random.Random(1)
    meant = [("ok", chance.random() < 0.3) for _ in range(200)]
    for _, hold in meant:
        hand.chatter(OK, chance, ending_down=True)
        hand.panel.skip(chance.uniform(0.9, 3) if hold else chance.uniform(0.03, 0.6))
        hand.chatter(OK, chance, ending_down=False)
        hand.panel.skip(chance.uniform(0.05, 1))
    assert hand.presses == meant


def test_a_worn_contact_that_drops_out_mid_press_counts_once(hand):
    hand.connect()
    hand.panel.tap(OK)
    hand.panel.skip(0.02)
    hand.panel.factory.pin(OK).drive_low()
    hand.panel.release(OK)
    assert hand.presses == [("ok", False)]


def test_a_spike_on_the_wire_is_no_press(hand):
    hand.connect()
    hand.chatter(OK, random.Random(2), ending_down=False)
    assert hand.presses == []


def test_a_stuck_button_is_named_and_blocks_nothing(hand):
    hand.connect(hold_s=0.2)
    hand.panel.push(OK)
    assert hand.buttons.stuck == ()
    hand.panel.skip(STUCK_S + 1)
    assert hand.buttons.stuck == ("ok",)
    hand.panel.tap(LEFT)
    hand.panel.tap(SECOND_OK)
    assert [name for name, hold in hand.presses if not hold] == ["left", "ok"]
    hand.panel.release(OK)
    assert hand.buttons.stuck == ()


def test_a_fault_in_the_listener_does_not_silence_the_buttons(hand, caplog):
    def listener(press):
        hand.presses.append(press.button)
        raise RuntimeError

    hand.connect(listener)
    hand.panel.tap(OK)
    hand.panel.tap(LEFT)
    assert hand.presses == ["ok", "left"]
    assert "A press of ok was lost" in caplog.text


def test_a_pin_in_use_is_named_and_taken_once_it_is_free(hand):
    with Buttons({"back": [LEFT]}, print) as holder:
        holder.claim(hand.panel.factory)
        (fault,) = hand.connect()
        hand.panel.tap(OK)
    assert fault.startswith("GPIO 27 cannot be used for the left button")
    assert hand.buttons.claim(hand.panel.factory) == []
    hand.panel.tap(LEFT)
    assert hand.presses == [("ok", False), ("left", False)]
