"""A passive buzzer and an LED, so that nobody has to watch the screen."""

import logging
from threading import Condition, Thread
from typing import Literal, NamedTuple, Self

from gpiozero import LED, Factory, TonalBuzzer
from gpiozero.tones import Tone

from dicetable_hardware.errors import HardwareError
from dicetable_hardware.pins import claiming

log = logging.getLogger(__name__)

Mark = Literal["counted", "unsure", "won", "refused"]


class Beat(NamedTuple):
    note: str | None
    """The note to sound with the LED lit, or None for a dark rest."""
    seconds: float


# Piezos are loudest at 2 to 4 kHz, the seventh octave. The rhythms differ too, for the LED.
TUNES: dict[Mark, tuple[Beat, ...]] = {
    "counted": (Beat("E7", 0.07),),
    "unsure": (Beat("C7", 0.1), Beat(None, 0.08), Beat("G7", 0.16)),
    "won": (
        *(Beat("C7", 0.1), Beat(None, 0.04), Beat("E7", 0.1), Beat(None, 0.04)),
        *(Beat("G7", 0.1), Beat(None, 0.04), Beat("C8", 0.4)),
    ),
    "refused": (Beat("C6", 0.45),),
}


class Signals:
    """Plays one mark at a time; a new one cuts the last short.

    Either pin may be None. Both are still until `claim` has taken them.
    """

    def __init__(self, buzzer: int | None, led: int | None) -> None:
        self.muted = False
        """While set, neither buzzer nor LED marks anything."""
        self._buzzer_pin, self._led_pin = buzzer, led
        self._buzzer: TonalBuzzer | None = None
        self._led: LED | None = None
        self._changed = Condition()
        self._next: Mark | None = None
        self._closing = False
        self._thread = Thread(target=self._serve, name="signals", daemon=True)
        self._thread.start()

    def claim(self, factory: Factory) -> list[str]:
        """Takes the pins that it still lacks. Returns a fault for each that cannot be had."""
        faults = []
        for claim_one in (self._claim_buzzer, self._claim_led):
            try:
                claim_one(factory)
            except HardwareError as error:
                faults.append(str(error))
        return faults

    def mark(self, mark: Mark) -> None:
        if not self.muted:
            with self._changed:
                self._next = mark
                self._changed.notify()

    def close(self) -> None:
        with self._changed:
            self._closing = True
            self._changed.notify()
        self._thread.join()
        for output in (self._buzzer, self._led):
            if output is not None:
                output.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _claim_buzzer(self, factory: Factory) -> None:
        if self._buzzer is None and (pin := self._buzzer_pin) is not None:
            with claiming(pin, "the buzzer"):
                self._buzzer = TonalBuzzer(pin, mid_tone="C7", octaves=2, pin_factory=factory)

    def _claim_led(self, factory: Factory) -> None:
        if self._led is None and (pin := self._led_pin) is not None:
            with claiming(pin, "the LED"):
                self._led = LED(pin, pin_factory=factory)

    def _serve(self) -> None:
        while mark := self._take():
            for beat in TUNES[mark]:
                self._sound(beat.note)
                if self._interrupted_within(beat.seconds):
                    break
            self._sound(None)

    def _take(self) -> Mark | None:
        with self._changed:
            self._interrupted_within(None)
            mark, self._next = self._next, None
            return None if self._closing else mark

    def _interrupted_within(self, seconds: float | None) -> bool:
        with self._changed:
            return self._changed.wait_for(lambda: self._closing or bool(self._next), seconds)

    def _sound(self, note: str | None) -> None:
        try:
            if self._led is not None:
                self._led.value = note is not None
            if self._buzzer is not None:
                self._buzzer.play(Tone(note) if note else None)
                if note is None:
                    self._buzzer.pwm_device.off()  # lgpio stops in mid-cycle, high or low.
        except Exception:
            log.exception("The buzzer or the LED failed")
