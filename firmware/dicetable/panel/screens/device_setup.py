"""Setting up the box itself: the first-run tests, aiming the camera, teaching it dice."""

from collections.abc import Callable
from functools import partial

from dicetable.games.dice import KINDS
from dicetable.model.money import CURRENCIES
from dicetable.panel.toolkit.canvas import HEIGHT, LINES, WIDTH, Canvas
from dicetable.panel.toolkit.dice import draw_dice
from dicetable.panel.toolkit.fonts import STRONG
from dicetable.panel.toolkit.navigation import Panel
from dicetable.panel.toolkit.screen import Screen
from dicetable.panel.toolkit.widgets import Choice, Menu, Notice, Row, sentence
from dicetable.referee.commands import (
    Aim,
    CancelLesson,
    FinishLesson,
    KeepAim,
    LearnFace,
    SetCurrency,
    SetSwitch,
    SkipFace,
    StartLesson,
    Switch,
)
from dicetable.referee.view import LOOKS_A_FACE


class BoxSetup(Menu):
    title = "Set-up"

    def rows(self) -> list[Row]:
        panel = self.panel
        return [
            Row("Aim the camera", lambda: panel.open(Aiming(panel)), help="Tray, focus and light"),
            Row("Teach it dice", self._teach, help="For dice that it misreads"),
            self._switch("Hands-free", Switch.HANDS_FREE, "LCR counts with no press"),
            self._switch("Mute", Switch.MUTED, "The buzzer and the LED"),
            Row("Currency", self._currency, self.view.currency, "For stakes and the tally"),
            Row("Test the panel", partial(self_test, panel), help="Display and buttons"),
            Row("Faults", self._faults, str(len(self._found())), "What is wrong, and the cure"),
        ]

    def _switch(self, label: str, switch: Switch, why: str) -> Row:
        on = switch in self.view.switches
        flip = partial(self.send, SetSwitch(switch, not on))
        return Row(label, flip, "on" if on else "off", why)

    def _teach(self) -> None:
        def teach(kind: str) -> None:
            self.send(StartLesson(kind))
            self.panel.swap(Teaching(self.panel, save_as=f"my-{kind}"))

        rows = [Row(name, partial(teach, kind)) for kind, name in KINDS.items()]
        self.panel.open(Choice(self.panel, "Which kind?", rows))

    def _currency(self) -> None:
        def choose(code: str) -> None:
            self.send(SetCurrency(code))
            self.panel.close()

        codes = list(CURRENCIES)
        rows = [Row(code, partial(choose, code)) for code in codes]
        self.panel.open(Choice(self.panel, "Currency", rows, codes.index(self.view.currency)))

    def _found(self) -> list[str]:
        return [*self.context.devices.faults, *filter(None, [self.view.camera.fault])]

    def _faults(self) -> None:
        self.panel.open(Notice(self.panel, "Faults", *(self._found() or ["All is well."])))


def self_test(panel: Panel) -> None:
    panel.open(ButtonTest(panel))
    panel.open(DisplayTest(panel))


def walk_through(panel: Panel) -> None:
    """The first run: display, buttons, camera. The screens are stacked, so the last goes first."""
    panel.open(Aiming(panel, then=partial(panel.send, SetSwitch(Switch.WALKED_THROUGH, on=True))))
    self_test(panel)


class DisplayTest(Screen):
    """The wrong driver shows as noise, or as a frame that has lost one side.

    The holds that swap the driver work on every screen, so this one need not act on them.
    """

    def draw(self, canvas: Canvas) -> None:
        canvas.pen.rectangle((0, 0, WIDTH - 1, HEIGHT - 1), outline=1)
        canvas.text("dicetable", 13, font=STRONG, align="centre")
        lines = (
            "Frame on all four sides?",
            "Then press OK.",
            "If not: hold LEFT, hold",
            "RIGHT, three times over.",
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
            self.send(Aim(on=True))
        elif not self.view.aiming:
            self.panel.close()

    def ok(self) -> None:
        preview = self.view.preview
        if preview and preview.advice is None:
            self.send(KeepAim())
            self.back()
        elif self.view.camera.state == "blind":
            self.back()

    def back(self) -> None:
        self.panel.close()
        self._then()

    def leave(self) -> None:
        if self._started:
            self.send(Aim(on=False))

    def draw(self, canvas: Canvas) -> None:
        preview, fault = self.view.preview, self.view.camera.fault
        good = preview is not None and preview.advice is None and not fault
        canvas.title("Aim the camera")
        if good:
            text = "All is well. The tray reaches to the outermost dice."
        else:
            text = fault or (preview and preview.advice) or "Focusing…"
        canvas.paragraph(sentence(text), LINES[:4])
        canvas.hint("OK: keep this" if good else "Back: skip this")


class Teaching(Screen):
    """Follows the lesson. Without a name to `save_as`, a phone began it and will name it."""

    def __init__(self, panel: Panel, save_as: str | None = None) -> None:
        super().__init__(panel)
        self._save_as = save_as

    def ok(self) -> None:
        lesson = self.view.lesson
        if lesson and lesson.faces:
            self.send(LearnFace())
        elif lesson and self._save_as and not lesson.busy:
            self.send(FinishLesson(self._save_as, lesson.kind))

    def step(self, by: int) -> None:
        """Right skips a face that these dice do not have."""
        lesson = self.view.lesson
        if by > 0 and lesson and lesson.faces and not lesson.busy:
            self.send(SkipFace())

    def update(self) -> None:
        lesson, taught = self.view.lesson, self.view.taught
        if lesson is None and taught and taught.done:
            alike = [f"{one} and {other} look alike: it will ask." for one, other in taught.alike]
            self.panel.swap(Notice(self.panel, "Taught", "It now reads these dice.", *alike))
        elif lesson is None:
            self.panel.close()
        elif not lesson.faces and not (taught and taught.problem):
            self.ok()

    def leave(self) -> None:
        if self.view.lesson:
            self.send(CancelLesson())

    def draw(self, canvas: Canvas) -> None:
        lesson, taught = self.view.lesson, self.view.taught
        problem = sentence(taught.problem or "") if taught else ""
        if lesson is None or not lesson.faces:
            canvas.title("Teach it dice")
            doing = "Learning…" if self._save_as else "Name them on the phone."
            canvas.paragraph(problem or doing, LINES)
            return
        canvas.title("Teach it dice", f"{lesson.looks + 1} of {LOOKS_A_FACE}")
        draw_dice(canvas, lesson.faces[:1], 0, 19)
        advice = (
            ("Move them about,", "this face still up.")
            if lesson.looks
            else ("Lay every die with", "this face up.")
        )
        for line, baseline in zip(advice, LINES, strict=False):
            canvas.text(line, baseline, left=22)
        canvas.paragraph(problem, LINES[2:4])
        canvas.hint("OK: look   >: no such face")
