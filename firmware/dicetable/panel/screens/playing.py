"""The screen that is up for most of the night, and the pages beside it."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from dicetable.games.game import Game
from dicetable.games.values import TIME_UP
from dicetable.model.view import Entry
from dicetable.panel.screens.move_text import set_in_lines, tell_change, tell_move
from dicetable.panel.screens.new_game import NextGame, undone_notice
from dicetable.panel.screens.tallies import results
from dicetable.panel.toolkit.canvas import BAND, LINES, WIDTH, Canvas
from dicetable.panel.toolkit.dice import draw_dice, draw_small_die
from dicetable.panel.toolkit.fonts import ELLIPSIS, NAME, NUMBER, SMALL, STRONG
from dicetable.panel.toolkit.navigation import Panel
from dicetable.panel.toolkit.screen import Screen
from dicetable.panel.toolkit.widgets import Line, Notice, draw_lines, unfold
from dicetable.referee.commands import GetTally, GetTimeLeft, PressOk, Undo
from dicetable.referee.questions import thrower

PRIZE_LEFT = 97
"""The pot has the columns from here on, down to the row of `LINES[2]`."""
WIDTHS = tuple(PRIZE_LEFT - 2 if baseline <= LINES[2] else WIDTH for baseline in LINES)
SEATS_A_PAGE = 2 * len(LINES)


class GameScreen(Screen):
    """OK means the throw on every page, so that looking never costs the next player a press."""

    def __init__(self, panel: Panel, game: Game) -> None:
        super().__init__(panel)
        self.game = game

    def ok(self) -> None:
        self.panel.home()
        if self.game.result:
            self.panel.open(NextGame(self.panel))
        else:
            self.send(PressOk())

    def dice_landed(self) -> None:
        self.panel.home()

    def last_move(self) -> Entry | None:
        """Time may run out while chips are still being handed over, so that hides no throw."""
        for entry in reversed(self.view.history):
            if entry.move.verb != TIME_UP or self.game.result:
                return entry
        return None

    def told(self) -> list[str]:
        change = self.view.change
        return (
            tell_change(self.view, change)
            if change
            else tell_move(self.view, self.game, self.last_move())
        )

    def turn_to(self, number: int) -> None:
        """Page 0 is the turn itself."""
        seats = range(0, len(self.game.setup.players), SEATS_A_PAGE)
        pages: list[Callable[[Panel, Game, int], Page]]
        pages = [*(partial(Standings, first=first) for first in seats), Odds, Tonight, LastMove]
        number %= len(pages) + 1
        self.panel.home()
        if number:
            self.panel.open(pages[number - 1](self.panel, self.game, number))


class Turn(GameScreen):
    """Whose turn it is, the pot, and what the last move did."""

    def step(self, by: int) -> None:
        self.turn_to(by)

    def leap(self, by: int) -> None:
        self.step(by)

    def back(self) -> None:
        change = self.send(Undo())
        self.panel.home()
        game = self.view.game
        if game is None or game.setup != self.game.setup:
            self.panel.open(undone_notice(self.panel, change))
        else:
            spell_out_change(self.panel, game)

    def draw(self, canvas: Canvas) -> None:
        self._draw_name(canvas)
        board = self.game.board
        result = self.game.result
        won = result.pot if result and not self.game.about.antes else 0
        label, prize = ("Won", won) if won else (board.prize_label, board.prize)
        canvas.text(label, 25, left=PRIZE_LEFT, align="centre", spoken=False)
        canvas.fitted(str(prize), NUMBER, (PRIZE_LEFT, 26, WIDTH, 45), align="centre", spoken=False)
        canvas.words.append(f"{label} {prize}")
        self._draw_news(canvas)

    def _draw_name(self, canvas: Canvas) -> None:
        result, due = self.game.result, self.game.waiting.dice
        if result:
            winners = [self.game.setup.players[seat] for seat in result.winners]
            name = {0: "No winner", 1: "".join(winners)}.get(len(winners), "Shared win")
            aside = "wins" if len(winners) == 1 else ""
            right = WIDTH - STRONG.width(aside) - 4
            canvas.fitted(name, NAME, (0, 0, right, BAND), spoken=False)
            canvas.text(aside, 12, font=STRONG, align="right", spoken=False)
            canvas.words.append(f"{name} {aside}".strip())
            return
        name = "Paused" if self.view.paused else thrower(self.game)
        canvas.fitted(name, NAME, (0, 0, WIDTH - 23 * bool(due), BAND))
        if due:
            canvas.text(str(due), 12, right=WIDTH - 13, font=STRONG, align="right", spoken=False)
            draw_small_die(canvas, WIDTH - 11, 1)
            canvas.words.append("1 die" if due == 1 else f"{due} dice")

    def _draw_news(self, canvas: Canvas) -> None:
        last = self.last_move()
        faces = last.faces if last and not self.view.change else ()
        draw_dice(canvas, faces, 0, BAND + 2)
        baselines = LINES[2:] if faces else LINES
        widths = WIDTHS[-len(baselines) :]
        alerts = self._alerts()[:1]
        room = len(widths) - len(alerts)
        lines = set_in_lines(self.told(), self.game.setup.players, widths[:room])
        if len(lines) > room:
            lines[room - 1 :] = [SMALL.shorten(lines[room - 1], widths[room - 1] - 8) + ELLIPSIS]
        advice = self.game.waiting.advice
        lines += advice if len(lines) + len(advice) < room else ()
        lines += [""] * (room - len(lines)) + alerts
        lines[-1] = lines[-1] or self._footer() or ""
        for line, baseline, width in zip(lines, baselines, widths, strict=True):
            canvas.text(line, baseline, right=width)

    def _alerts(self) -> list[str]:
        view = self.view
        watching = bool(self.game.waiting.dice)
        alerts = {
            "OK: play on": view.paused,
            "OK: redo it, or throw again": view.can_redo,
            "OK: the next throw seen": watching and view.has_backlog,
            "A button is stuck": bool(self.context.devices.buttons.stuck),
            "Camera moved: aim it again": view.camera.knocked and view.aimed,
        }
        return [alert for alert, raised in alerts.items() if raised]

    def _footer(self) -> str | None:
        """For the bottom line, if that is free."""
        waiting = self.game.waiting
        if self.game.result:
            return "OK: next game"
        if waiting.stand:
            return "Throw again, or OK to stand"
        if waiting.offer and waiting.offer.questions:
            return f"OK: {waiting.offer.questions[0].prompt}"
        if self.view.camera.state == "blind":
            return "No camera: OK to enter dice"
        return self.game.key


def spell_out_change(panel: Panel, game: Game) -> None:
    """An undo or correction that moves more chips than the turn's screen can list gets its own."""
    if change := panel.view.change:
        told, widths = tell_change(panel.view, change), WIDTHS[:-1]
        if len(set_in_lines(told, game.setup.players, widths)) > len(widths):
            panel.open(Handover(panel, "Hand over", *told))


class Handover(Notice):
    """OK and back do what they would have done without this screen."""

    def ok(self) -> None:
        self.panel.home()
        if self.view.can_redo:
            self.panel.top.ok()

    def back(self) -> None:
        self.panel.home()
        self.panel.top.back()


class Page(GameScreen):
    def __init__(self, panel: Panel, game: Game, number: int) -> None:
        super().__init__(panel, game)
        self._number = number

    def step(self, by: int) -> None:
        self.turn_to(self._number + by)

    def leap(self, by: int) -> None:
        self.turn_to(self._number + by)


class Standings(Page):
    def __init__(self, panel: Panel, game: Game, number: int, first: int) -> None:
        super().__init__(panel, game, number)
        self._first = first

    def draw(self, canvas: Canvas) -> None:
        board, names = self.game.board, self.game.setup.players
        left = self.send(GetTimeLeft())
        clock = "" if left is None else f"{math.ceil(left / 60)} min, "
        canvas.title(board.unit.capitalize(), f"{clock}{board.prize_label} {board.prize}")
        seats = range(self._first, min(self._first + SEATS_A_PAGE, len(names)))
        width = WIDTH if len(seats) <= len(LINES) else WIDTH // 2 - 2
        for place, seat in enumerate(seats):
            column, row = divmod(place, len(LINES))
            x = column * (WIDTH - width)
            count = "-" if seat in board.out else str(board.standings[seat])
            to_throw = seat == self.game.waiting.seat
            if to_throw:
                canvas.pen.rectangle((x, LINES[row] - 8, x + width - 1, LINES[row]), 1)
            canvas.columns(names[seat], count, LINES[row], x + 1, x + width - 1, int(not to_throw))


class TextPage(Page):
    title = ""
    _first = 0

    def lines(self) -> Sequence[Line]:
        raise NotImplementedError

    def step(self, by: int) -> None:
        """Right reads on to the end before it turns the page."""
        if 0 <= self._first + by * len(LINES) < len(unfold(self.lines())):
            self._first += by * len(LINES)
        else:
            super().step(by)

    def draw(self, canvas: Canvas) -> None:
        lines = unfold(self.lines())
        canvas.title(self.title)
        draw_lines(canvas, lines[self._first :])
        canvas.scrollbar(self._first, len(LINES), len(lines))


class Odds(TextPage):
    title = "Odds"

    def __init__(self, panel: Panel, game: Game, number: int) -> None:
        super().__init__(panel, game, number)
        self._odds = self.context.in_worker(game.odds)

    def lines(self) -> Sequence[Line]:
        if not self._odds.done():
            return ["Working it out…"]
        return self._odds.result() or ["No odds just now."]

    def leave(self) -> None:
        self._odds.cancel()


class Tonight(TextPage):
    title = "Tonight"

    def __init__(self, panel: Panel, game: Game, number: int) -> None:
        super().__init__(panel, game, number)
        self._results = results(self.send(GetTally()) or self.context.archive.tally())

    def lines(self) -> Sequence[Line]:
        return self._results


class LastMove(TextPage):
    """One step left of the turn: all that it had no room for."""

    title = "Last move"

    def lines(self) -> Sequence[Line]:
        return [*self.told(), *filter(None, [self.game.key])]
