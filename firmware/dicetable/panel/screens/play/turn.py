"""What the buttons do on the game's main screen."""

from dicetable.panel.screens.play.changes import spell_out_change
from dicetable.panel.screens.play.move_text import last_move
from dicetable.panel.screens.play.pages import GameScreen
from dicetable.panel.screens.play.scoreboard import Scoreboard
from dicetable.panel.toolkit.canvas import Canvas
from dicetable.referee.commands import EnterThrow, GetTimeLeft, Undo


class Turn(GameScreen):
    """OK counts a throw, back undoes, left and right turn the page, and held they enter a throw."""

    def step(self, by: int) -> None:
        self.turn_to(by)

    def leap(self, by: int) -> None:
        if self.game.waiting.dice:
            self.send(EnterThrow())
        else:
            self.step(by)

    def back(self) -> None:
        change = self.send(Undo())
        self.panel.home()
        spell_out_change(self.panel, change)

    def draw(self, canvas: Canvas) -> None:
        seconds_left = self.send(GetTimeLeft()) if self.game.time_cap else None
        Scoreboard(self.view, self.game, seconds_left).draw(canvas, self._alert(), self._footers())

    def _alert(self) -> str:
        view = self.view
        alerts = {
            "OK: play on": view.paused,
            "OK: redo it, or throw again": view.can_redo,
            "OK: the next throw seen": bool(self.game.waiting.dice) and view.has_backlog,
            "A button is stuck": bool(self.context.devices.buttons.stuck),
            "Camera moved: aim it again": view.camera.knocked and view.aimed,
        }
        return next((alert for alert, raised in alerts.items() if raised), "")

    def _footers(self) -> list[str]:
        """For the bottom line, the best first."""
        waiting = self.game.waiting
        if self.game.result:
            return ["OK: next game"]
        if waiting.stand:
            return ["Throw again, or OK to stand"]
        if waiting.offer and waiting.offer.questions:
            return [f"OK: {waiting.offer.questions[0].prompt}"]
        if self.view.camera.state == "blind":
            return ["No camera: OK to enter dice", "OK: enter the dice"]
        if self.game.key:
            return [self.game.key]
        return [] if last_move(self.view) else ["Hold >: enter by hand"]
