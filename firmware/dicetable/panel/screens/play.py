"""The buttons during a game: the main screen, and the pages to its left and right."""

from abc import abstractmethod
from collections.abc import Sequence
from concurrent.futures import Future

from dicetable.games.game import Game
from dicetable.games.words import sentence
from dicetable.panel.screens.new_game import NextGame
from dicetable.panel.screens.night import results
from dicetable.panel.screens.scoreboard import (
    WIDEST_NAME,
    Scoreboard,
    last_move,
    names_cut_to,
    tell,
)
from dicetable.panel.screens.second_thoughts import undo
from dicetable.panel.toolkit.canvas import LINES, WIDTH, Canvas
from dicetable.panel.toolkit.navigation import Panel, Screen
from dicetable.panel.toolkit.notice import WORKING, Line, draw_lines, unfold
from dicetable.referee.commands import EnterThrow, GetTimeLeft, PressOk, TakeOffer
from dicetable.referee.moments import decider, fortunes
from dicetable.referee.wording import skill_and_luck

SEATS_A_SCREEN = 2 * len(LINES)
"""The standings page shows this many seats, in two columns."""
NAME_IN_A_MOMENT = 56
"""A name gets this many pixels, which leaves room for "is out of chips"."""


class GameScreen(Screen):
    """A page of the game. OK counts the throw on each, so looking never costs a press."""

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

    def turn_to(self, number: int) -> None:
        """Shows a page of the game. Page 0 is the main screen."""
        game = self.game
        pages: list[type[Page]] = [StandingsPage, OddsPage, TonightPage, LastMovePage]
        if (game.board.round or game.board.last_round) and not game.about.secret:
            pages.insert(0, HandsPage)
        if game.result and game.about.reviewed:
            pages = [ReviewPage, *(page for page in pages if page is not OddsPage)]
        number %= len(pages) + 1
        self.panel.home()
        if number:
            self.panel.open(pages[number - 1](self.panel, self.game, number))


class Page(GameScreen):
    """A tap reads on to the end of a long page before it turns; a hold turns it at once."""

    def __init__(self, panel: Panel, game: Game, number: int) -> None:
        super().__init__(panel, game)
        self._number = number
        self.part = 0

    @abstractmethod
    def parts(self) -> int:
        """Counts the screenfuls that the page has."""

    def step(self, by: int) -> None:
        if 0 <= self.part + by < self.parts():
            self.part += by
        else:
            self.leap(by)

    def leap(self, by: int) -> None:
        self.turn_to(self._number + by)


class StandingsPage(Page):
    """Lists everybody clockwise, and lights whoever is to throw."""

    def parts(self) -> int:
        return -(-len(self.game.board.order) // SEATS_A_SCREEN)

    def draw(self, canvas: Canvas) -> None:
        board, names = self.game.board, self.game.setup.players
        part = f" {self.part + 1}/{self.parts()}" if self.parts() > 1 else ""
        canvas.title(board.unit.capitalize() + part, f"{board.prize_label} {board.prize}")
        seats = board.order[self.part * SEATS_A_SCREEN :][:SEATS_A_SCREEN]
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

    @abstractmethod
    def lines(self) -> Sequence[Line]: ...

    def parts(self) -> int:
        return -(-len(unfold(self.lines())) // len(LINES))

    def draw(self, canvas: Canvas) -> None:
        lines = unfold(self.lines())
        canvas.title(self.title)
        draw_lines(canvas, lines, self.part * len(LINES))


class HandsPage(TextPage):
    """Lists everybody's hand this round or, until the next throw, in the round just decided."""

    def lines(self) -> Sequence[Line]:
        board, names = self.game.board, self.game.setup.players
        shown = board.last_round or board.round
        assert shown is not None
        self.title = shown.title
        marked = [] if shown.marked is None else [(sentence(shown.mark), names[shown.marked])]
        hands = [(names[hand.seat], " ".join(hand.faces)) for hand in shown.hands]
        return [*marked, *hands] or ["Nobody has thrown yet."]


class SlowPage(TextPage):
    """A page whose lines are worked out on another thread."""

    def __init__(self, panel: Panel, game: Game, number: int) -> None:
        super().__init__(panel, game, number)
        self._lines: Future[Sequence[Line]] = self.context.in_worker(self.work_out)

    @abstractmethod
    def work_out(self) -> Sequence[Line]: ...

    def update(self) -> None:
        if self._lines.done() and (failure := self._lines.exception()):
            self.panel.close()
            raise failure

    def lines(self) -> Sequence[Line]:
        ready = self._lines.done() and not self._lines.exception()
        return self._lines.result() if ready else [WORKING]

    def leave(self) -> None:
        self._lines.cancel()


class OddsPage(SlowPage):
    title = "Odds"

    def work_out(self) -> Sequence[Line]:
        rows = self.game.odds_rows()
        return [row[0] if len(row) == 1 else row for row in rows] or ["No odds just now."]


class ReviewPage(SlowPage):
    title = "Skill and luck"

    def work_out(self) -> Sequence[Line]:
        return skill_and_luck(self.view)


class TonightPage(SlowPage):
    title = "Tonight"

    def work_out(self) -> Sequence[Line]:
        return results(self.context.archive.tally())


class LastMovePage(TextPage):
    """Lies one step left of the main screen, and tells all that it had no room for."""

    title = "Last move"

    def lines(self) -> Sequence[Line]:
        told = tell(self.view, self.game, names_cut_to(self.view, WIDEST_NAME))
        return [*told, *filter(None, [self.game.key])]


class MainScreen(GameScreen):
    """OK counts a throw, back undoes, left and right turn the page, and held they enter a throw."""

    def step(self, by: int) -> None:
        self.turn_to(by)

    def leap(self, by: int) -> None:
        if self.game.waiting.dice:
            self.send(EnterThrow())
        elif shortcut := self.game.waiting.shortcut:
            self.send(TakeOffer(shortcut))
        else:
            self.step(by)

    def back(self) -> None:
        undo(self.panel)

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
        """Lists the texts for the bottom line, the best first."""
        waiting = self.game.waiting
        if self.game.result:
            review = ["OK: next game   >: review"] if self.game.about.reviewed else []
            return [*review, "OK: next game"]
        if waiting.stand:
            return ["Throw again, or OK to stand"]
        if waiting.shortcut:
            return ["Hold >: referee a call", "Hold >: referee"]
        if waiting.offer and waiting.dice and self.view.camera.state != "blind":
            return ["Then OK. No dice? Just OK", "Then press OK"]
        if waiting.offer and waiting.offer.questions:
            return [f"OK: {waiting.offer.questions[0].prompt}"]
        if self.view.camera.state == "blind":
            return ["No camera: OK to enter dice", "OK: enter the dice"]
        if moments := self._moments():
            return moments
        if self.game.key:
            return [self.game.key]
        return [] if last_move(self.view) else ["Hold >: enter by hand"]

    def _moments(self) -> list[str]:
        """The short forms of what the television makes much of."""
        names = [*map(names_cut_to(self.view, NAME_IN_A_MOMENT), self.game.setup.players)]
        if coming := decider(self.game):
            named = [] if coming.seat is None else [f"{names[coming.seat]} can win now!"]
            return [*named, f"{coming.title}!"]
        return [f"{names[one.seat]} {one.words}" for one in fortunes(self.view)]
