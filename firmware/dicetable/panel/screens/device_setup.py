"""Setting up the box itself: the first-run tests, aiming the camera, teaching it dice."""

from collections.abc import Callable
from functools import partial

from dicetable.games.dice import KINDS
from dicetable.model.money import CURRENCIES
from dicetable.panel.toolkit.canvas import HEIGHT, LINES, WIDTH, Canvas
from dicetable.panel.toolkit.context import HANDS_FREE, MUTED, WALKED_THROUGH
from dicetable.panel.toolkit.dice import draw_dice
from dicetable.panel.toolkit.fonts import STRONG
from dicetable.panel.toolkit.navigation import Panel
from dicetable.panel.toolkit.screen import Screen
from dicetable.panel.toolkit.widgets import Choice, Menu, Notice, Row, sentence
from dicetable.scoring.night import set_currency
from dicetable_vision.reading import FACES

LOOKS_A_FACE = 3
"""Each look takes every die in the tray, so three dice give nine examples."""


class BoxSetup(Menu):
    title = "Set-up"

    def rows(self) -> list[Row]:
        panel = self.panel
        return [
            Row("Aim the camera", lambda: panel.open(Aiming(panel)), help="Tray, focus and light"),
            Row("Teach it dice", self._teach, help="For dice that it misreads"),
            self._switch("Hands-free", HANDS_FREE, "LCR counts with no press"),
            self._switch("Mute", MUTED, "The buzzer and the LED"),
            Row("Currency", self._currency, self.box.view.currency, "For stakes and the tally"),
            Row("Test the panel", partial(self_test, panel), help="Display and buttons"),
            Row("Faults", self._faults, str(len(self._found())), "What is wrong, and the cure"),
        ]

    def _switch(self, label: str, preference: str, why: str) -> Row:
        on = bool(self.box.keeper.preference(preference))
        flip = partial(self.box.keeper.remember, preference, not on)
        return Row(label, flip, "on" if on else "off", why)

    def _teach(self) -> None:
        def teach(kind: str) -> None:
            self.panel.swap(Teaching(self.panel, kind))

        rows = [Row(name, partial(teach, kind)) for kind, name in KINDS.items()]
        self.panel.open(Choice(self.panel, "Which kind?", rows))

    def _currency(self) -> None:
        def choose(code: str) -> None:
            set_currency(self.box.keeper, code)
            self.panel.close()

        codes = list(CURRENCIES)
        rows = [Row(code, partial(choose, code)) for code in codes]
        self.panel.open(Choice(self.panel, "Currency", rows, codes.index(self.box.view.currency)))

    def _found(self) -> list[str]:
        return [*self.box.devices.faults, *filter(None, [self.box.tracker.sight.fault])]

    def _faults(self) -> None:
        self.panel.open(Notice(self.panel, "Faults", *(self._found() or ["All is well."])))


def self_test(panel: Panel) -> None:
    panel.open(ButtonTest(panel))
    panel.open(DisplayTest(panel))


def walk_through(panel: Panel) -> None:
    """The first run: display, buttons, camera. The screens are stacked, so the last goes first."""
    panel.open(Aiming(panel, then=partial(panel.box.keeper.remember, WALKED_THROUGH, True)))
    self_test(panel)


class DisplayTest(Screen):
    """The wrong driver shows as noise, or as a frame that has lost one side."""

    def draw(self, canvas: Canvas) -> None:
        canvas.pen.rectangle((0, 0, WIDTH - 1, HEIGHT - 1), outline=1)
        canvas.text("dicetable", 13, font=STRONG, align="centre")
        lines = (
            "Frame on all four sides?",
            "Then press OK.",
            "If not, set the driver",
            "to sh1106.",
        )
        for line, baseline in zip(lines, (27, 37, 49, 58), strict=True):
            canvas.text(line, baseline, align="centre")


class ButtonTest(Screen):
    ORDER = ("left", "right", "back", "ok")

    def __init__(self, panel: Panel) -> None:
        super().__init__(panel)
        self._passed = 0
        self._mistake = ""

    def press(self, button: str, hold: bool) -> None:
        """Any hold leaves, so that a dead button is no trap."""
        due = self.ORDER[self._passed]
        self._mistake = "" if button == due else f"That was {button.upper()}."
        self._passed += button == due
        if hold or self._passed == len(self.ORDER):
            self.panel.close()

    def draw(self, canvas: Canvas) -> None:
        canvas.title("Button test", f"{self._passed + 1} of {len(self.ORDER)}")
        canvas.text(f"Press {self.ORDER[self._passed].upper()}", 36, font=STRONG, align="centre")
        canvas.text(self._mistake, 49, align="centre")
        canvas.hint("Hold any button to skip")


class Aiming(Screen):
    """Advice on tray, focus and light, while a phone shows the live picture."""

    def __init__(self, panel: Panel, then: Callable[[], object] = lambda: None) -> None:
        super().__init__(panel)
        self._then = then
        self._started = False

    def update(self) -> None:
        if not self._started:
            self._started = True
            self.box.camera.aim(True)

    def ok(self) -> None:
        preview = self.box.camera.preview
        if preview and preview.advice is None:
            self.box.camera.keep_aim(preview)
            self.back()
        elif self.box.tracker.sight.state == "blind":
            self.back()

    def back(self) -> None:
        self.panel.close()
        self._then()

    def leave(self) -> None:
        if self._started:
            self.box.camera.aim(False)
            self.box.tracker.count_all()

    def draw(self, canvas: Canvas) -> None:
        preview, fault = self.box.camera.preview, self.box.tracker.sight.fault
        good = preview is not None and preview.advice is None and not fault
        canvas.title("Aim the camera")
        if good:
            text = "All is well. The tray reaches to the outermost dice."
        else:
            text = fault or (preview and preview.advice) or "Focusing…"
        canvas.paragraph(sentence(text), LINES[:4])
        canvas.hint("OK: keep this" if good else "Back: skip this")


class Teaching(Screen):
    def __init__(self, panel: Panel, kind: str) -> None:
        super().__init__(panel)
        self._kind = kind
        self._faces = list(FACES[kind])
        self._looks = 0
        self._problem = ""
        self._asked = False
        self.box.camera.cancel_teaching()

    def ok(self) -> None:
        if self._asked:
            return
        self._asked = True
        if self._faces:
            self.box.camera.learn(self._faces[0])
        else:
            self.box.camera.finish_teaching(f"my-{self._kind}", self._kind)

    def step(self, by: int) -> None:
        """Right skips a face that these dice do not have."""
        if by > 0 and self._faces and not self._asked:
            self._next_face()

    def _next_face(self) -> None:
        self._looks, self._problem = 0, ""
        del self._faces[0]
        if not self._faces:
            self.ok()

    def update(self) -> None:
        taught = self.box.camera.taught
        if not (self._asked and taught):
            return
        self._asked, self._problem = False, taught.problem or ""
        if taught.done:
            alike = [f"{one} and {other} look alike: it will ask." for one, other in taught.alike]
            learnt = f"It now reads my-{self._kind} as {KINDS[self._kind]}."
            self.panel.swap(Notice(self.panel, "Taught", learnt, *alike))
        elif self._faces and not taught.problem:
            self._looks += 1
            if self._looks == LOOKS_A_FACE:
                self._next_face()

    def leave(self) -> None:
        self.box.camera.cancel_teaching()
        self.box.tracker.count_all()

    def draw(self, canvas: Canvas) -> None:
        if not self._faces:
            canvas.title("Teach it dice")
            canvas.paragraph(sentence(self._problem) or "Learning…", LINES)
            return
        canvas.title("Teach it dice", f"{self._looks + 1} of {LOOKS_A_FACE}")
        draw_dice(canvas, self._faces[:1], 0, 19)
        advice = (
            ("Move them about,", "this face still up.")
            if self._looks
            else ("Lay every die with", "this face up.")
        )
        for line, baseline in zip(advice, LINES, strict=False):
            canvas.text(line, baseline, left=22)
        canvas.paragraph(sentence(self._problem), LINES[2:4])
        canvas.hint("OK: look   >: no such face")
