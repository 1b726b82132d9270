"""The panel as the loop sees it: presses go in, and the display and buzzer follow the view."""

from collections.abc import Callable

from dicetable.panel.repeat_filter import RepeatFilter, Source
from dicetable.panel.screens.aiming import AimingScreen
from dicetable.panel.screens.main_menu import MainMenu
from dicetable.panel.screens.night import show_finale
from dicetable.panel.screens.scoreboard import spell_out_change
from dicetable.panel.screens.start import greet, home, show_data_notice
from dicetable.panel.screens.teaching import TeachingScreen
from dicetable.panel.screens.throw_prompts import Prompt, prompt_for
from dicetable.panel.toolkit.canvas import Canvas
from dicetable.panel.toolkit.context import ScreenContext
from dicetable.panel.toolkit.navigation import Panel
from dicetable.panel.toolkit.notice import Notice
from dicetable.referee.commands import Switch
from dicetable.referee.questions import Question
from dicetable.referee.view import TableView
from dicetable_hardware.display import Display, Light

DIM_AFTER_S = 3 * 60
DARK_AFTER_S = 15 * 60


class Screensaver:
    """Dims the display and then darkens it, because an OLED keeps a picture shown for hours."""

    def __init__(self, display: Display, clock: Callable[[], float]) -> None:
        self._display, self._clock = display, clock
        self._active_at = clock()
        self._light: Light = "bright"

    def wake(self) -> bool:
        """Says whether the display was dark, in which case a press was made blind."""
        was_dark = self._light == "off"
        self._active_at = self._clock()
        self.tick()
        return was_dark

    def tick(self) -> None:
        idle = self._clock() - self._active_at
        light: Light = "off" if idle > DARK_AFTER_S else "dim" if idle > DIM_AFTER_S else "bright"
        if light != self._light:
            self._light = light
            self._display.light(light)


class PanelController:
    def __init__(self, context: ScreenContext, *, first_run: bool) -> None:
        self.panel = Panel(context, home=home, menu=MainMenu, notice=Notice)
        self._context = context
        self._screensaver = Screensaver(context.devices.display, context.clock)
        self._repeats = RepeatFilter(context.clock)
        self._shown = context.referee.view
        context.devices.signals.muted = Switch.MUTED in self._shown.switches
        greet(self.panel, new_box=first_run)

    def press(self, button: str, *, hold: bool, source: Source) -> None:
        if self._repeats.is_repeat(source, button, hold) or self._screensaver.wake():
            return
        screen = self.panel.top
        with self.panel.guard():
            screen.press(button, hold)
        self._follow(source)
        if button == "ok" and not hold and self.panel.top is not screen:
            self._repeats.ok_changed(by=source)

    def virtual_dice_handled(self) -> None:
        self._repeats.has_read("person")

    def frame(self) -> Canvas:
        """Catches up with whatever phones, dice and time have done, and shows the result."""
        with self.panel.guard():
            self._follow(None)
        self._screensaver.tick()
        canvas = self.panel.frame()
        self._context.devices.display.show(canvas.image)
        return canvas

    def _follow(self, pressed_by: Source | None) -> None:
        before, view = self._shown, self._context.referee.view
        if view is before:
            return
        self._shown = view
        self._sound(before, view)
        if view.change not in (None, before.change):
            self._repeats.undone(by=pressed_by or "script")
        if pressed_by is None:
            self._follow_others(before, view)
        self._show_question(before.question, self._context.referee.view.question)
        if view.notice != before.notice:
            self._screensaver.wake()
            show_data_notice(self.panel)

    def _follow_others(self, before: TableView, view: TableView) -> None:
        """Changes screens for what phones and dice have done. After a press, the screen does."""
        panel = self.panel
        if view.landings != before.landings:
            self._screensaver.wake()
            panel.top.dice_landed()
        if view.revision != before.revision and not view.mode:
            self._screensaver.wake()
            # A phone may add names during set-up.
            may_stay = view.night_ended or view.roster != before.roster
            if not view.question and (view.game != before.game or not may_stay):
                panel.home()
            if view.night_ended and not before.night_ended:
                show_finale(panel)
            if view.change and view.change != before.change:
                spell_out_change(panel, view.change)
        # Dice that land take a question away, and the OK that follows them is meant for them.
        thrown_over = view.landings != before.landings and not view.question
        asked_anew = view.question != before.question and not thrown_over
        if asked_anew or len(view.history) > len(before.history):
            self._repeats.ok_changed(by=None)
            # A press that was waiting has been made already.
            if before.hands_free and not before.question and view.camera != before.camera:
                self._repeats.counted_hands_free()
        if view.paused != before.paused and view.game == before.game:
            self._repeats.paused_elsewhere()
        for wanted, screen in ((view.aiming, AimingScreen), (view.lesson, TeachingScreen)):
            if wanted and not panel.holds(screen):
                self._screensaver.wake()
                panel.open(screen(panel))

    def _show_question(self, before: Question | None, question: Question | None) -> None:
        if question != before:
            if isinstance(self.panel.top, Prompt):
                self.panel.close()
            if question:
                self.panel.open(prompt_for(self.panel, question))

    def _sound(self, before: TableView, view: TableView) -> None:
        signals = self._context.devices.signals
        signals.muted = Switch.MUTED in view.switches
        if view.question and view.question != before.question and view.question.is_doubt:
            signals.mark("unsure")
        elif view.game and len(view.history) > len(before.history) and not view.change:
            signals.mark("won" if view.game.result else "counted")
