"""Draws the screen that is up for most of the night.

The top band is about the turn to come. Under it, on the left, is the last throw, with its
thrower's name beside the dice. The pot has the right-hand edge.
"""

import math
from collections.abc import Callable, Sequence
from itertools import product

from msgspec import Struct

from dicetable.games.game import Game
from dicetable.games.values import TIME_UP, Result
from dicetable.games.words import counted, sentence
from dicetable.model.shortening import ELLIPSIS
from dicetable.model.view import Change, ChangeKind, Entry, View
from dicetable.panel.toolkit.canvas import BAND, GAP, GLUE, LINES, WIDTH, Canvas, wrap
from dicetable.panel.toolkit.dice import draw_dice, draw_die_sign
from dicetable.panel.toolkit.die_picture import LARGE, MEDIUM, TINY
from dicetable.panel.toolkit.fonts import NAME, NUMBER, SMALL, STRONG, shorten
from dicetable.panel.toolkit.navigation import Panel
from dicetable.panel.toolkit.notice import Notice
from dicetable.referee.commands import GetTimeLeft
from dicetable.referee.questions import thrower
from dicetable.referee.view import TableView
from dicetable.referee.wording import handovers, money_at_stake

NAME_LEFT = 23
"""The name starts in this column on every game's screen."""
PRIZE_LEFT = 97
"""The pot has the columns from here on, down to the row of `LINES[2]`."""
DICE_WIDTH = 23
"""The number of dice to throw takes this many pixels, with its sign."""
MOST_MEDIUM_DICE = 3
"""More medium dice than this would leave no room for the thrower's name."""
CROWN = ((3, 12), (1, 3), (6, 8), (10, 1), (14, 8), (19, 3), (17, 12))
WIDEST_NAME = 72
"""A name gets at most this many pixels, which leaves room on its line for "1 to"."""
SQUEEZES = ((WIDEST_NAME, False), (56, False), (WIDEST_NAME, True), (56, True), (40, True))
"""The layouts that are tried until all fits: a name's width, and whether chips go by side."""

Shorten = Callable[[str], str]


def minutes_left(seconds: float | None) -> str:
    return "" if seconds is None else f"{math.ceil(seconds / 60)} min"


def prize(game: Game) -> tuple[str, int]:
    """The big number and its label. A finished hand shows the pot that was won."""
    if game.result and game.result.pot and not game.about.antes:
        return "Prize", game.result.pot
    return game.board.prize_label, game.board.prize


class Scoreboard(Struct, frozen=True):
    view: TableView
    game: Game
    seconds_left: float | None

    @property
    def _under_prize(self) -> list[str]:
        return list(filter(None, [money_at_stake(self.view), minutes_left(self.seconds_left)]))

    @property
    def widths(self) -> list[int]:
        """The room that the pot's column leaves on each of `LINES`."""
        beside = [min(PRIZE_LEFT, WIDTH - SMALL.width(text)) - 2 for text in self._under_prize]
        return [*[PRIZE_LEFT - 2] * 3, *beside, WIDTH, WIDTH][: len(LINES)]

    def draw(self, canvas: Canvas, alert: str, footers: list[str]) -> None:
        """Draws the screen. `alert` takes the bottom line, or else the first footer that fits."""
        if self.game.result:
            self._draw_winner(canvas, self.game.result)
        else:
            self._draw_turn(canvas)
        canvas.pen.line((0, BAND, WIDTH, BAND), 1)
        self._draw_prize(canvas, alerted=bool(alert))
        first = 2 if self._draw_throw(canvas) else 0
        self._draw_news(canvas, first, alert, footers)

    def _draw_winner(self, canvas: Canvas, result: Result) -> None:
        winners = [self.game.setup.players[seat] for seat in result.winners]
        name = {0: "No winner", 1: "".join(winners)}.get(len(winners), "Shared win")
        aside = "wins" if len(winners) == 1 else ""
        if self.game.has_one_loser:
            name, aside = self.game.setup.players[result.bought.index(result.pot)], "buys"
        elif winners:
            canvas.pen.polygon(CROWN, 1)
        right = WIDTH - SMALL.width(aside) - GAP
        canvas.fitted(name, NAME, (NAME_LEFT, 0, right, BAND), spoken=False)
        canvas.text(aside, 12, align="right", spoken=False)
        canvas.words.append(f"{name} {aside}".strip())

    def _draw_turn(self, canvas: Canvas) -> None:
        waiting = self.game.waiting
        if self.view.paused:
            canvas.fitted("Paused", NAME, (NAME_LEFT, 0, WIDTH, BAND))
            for left in (5, 12):
                canvas.pen.rectangle((left, 2, left + 3, 13), 1)
            return
        mid_turn = waiting.kept or (self.game.board.has_chips and waiting.kind == "choice")
        canvas.text("Still" if mid_turn else "Next", 12, spoken=False)
        right = WIDTH - DICE_WIDTH * bool(waiting.dice)
        canvas.fitted(thrower(self.game), NAME, (NAME_LEFT, 0, right, BAND))
        if waiting.dice:
            count = str(waiting.dice)
            canvas.text(count, 12, right=WIDTH - 13, font=STRONG, align="right", spoken=False)
            draw_die_sign(canvas, WIDTH - 11, 1)
            canvas.words.append(counted(waiting.dice, "die", "dice"))

    def _draw_prize(self, canvas: Canvas, *, alerted: bool) -> None:
        label, chips = prize(self.game)
        number = self.view.chips_text(chips)
        canvas.text(label, 25, left=PRIZE_LEFT, align="centre", spoken=False)
        rounds = self.game.board.rounds
        of = f"/{rounds}" if rounds else ""
        box = (PRIZE_LEFT, 26, WIDTH - SMALL.width(of), 45)
        canvas.fitted(number, NUMBER, box, align="centre", spoken=False)
        canvas.text(of, LINES[2], align="right", spoken=False)
        canvas.words.append(f"{label} {number} of {rounds}" if rounds else f"{label} {number}")
        baselines = LINES[3:4] if alerted else LINES[3:]
        for text, baseline, width in zip(
            self._under_prize, baselines, self.widths[3:], strict=False
        ):
            canvas.text(text, baseline, left=width + 2, align="centre")

    def _draw_throw(self, canvas: Canvas) -> bool:
        """Returns whether there was one to draw."""
        last = last_move(self.view)
        if self.view.change or last is None or last.effect.seat is None or not last.faces:
            return False
        faces = last.shown
        if self.game.waiting.kept:
            # These dice are still in play, and are those of the name above them.
            draw_dice(canvas, faces, 0, BAND + 2, LARGE)
            return True
        # Secret dice are shown at a call, long after they were thrown, and by everybody in turn.
        secret = self.game.about.secret
        name, verb = (
            ("Last", "shown") if secret else (self.game.setup.players[last.effect.seat], "threw")
        )
        size = MEDIUM if len(faces) <= MOST_MEDIUM_DICE else TINY
        wanted = max(SMALL.width(name), SMALL.width(verb))
        right = min(wanted, PRIZE_LEFT - 1 - size.width(len(faces)) - GAP)
        canvas.text(name, LINES[0] - 1, right=right, spoken=False)
        canvas.text(verb, LINES[1] - 1, spoken=False)
        canvas.words.append(f"{name} {verb}")
        draw_dice(canvas, faces, right + GAP, BAND + 3 + (MEDIUM.side - size.side) // 2, size)
        return True

    def _draw_news(self, canvas: Canvas, first: int, alert: str, footers: list[str]) -> None:
        widths = self.widths[first : -1 if alert else None]
        lines = tell_in_lines(self.view, self.game, widths)
        if len(lines) > len(widths):
            # The rest is on the page to the left.
            lines[len(widths) - 1 :] = [lines[len(widths) - 1] + ELLIPSIS]
        advice = self.game.waiting.advice
        lines += advice if len(lines) + len(advice) < len(widths) else ()
        lines += [""] * (len(widths) - len(lines))
        if alert:
            lines, widths = [*lines, alert], [*widths, WIDTH]
        fitting = (footer for footer in footers if SMALL.width(footer) <= widths[-1])
        lines[-1] = lines[-1] or next(fitting, "")
        for line, baseline, width in zip(lines, LINES[first:], widths, strict=True):
            canvas.text(line, baseline, right=width)


def last_move(view: View) -> Entry | None:
    """The move to show. Time running out is passed over, as it would hide a throw's hand-overs."""
    shown = (e for e in reversed(view.history) if e.move.verb != TIME_UP or not view.in_play)
    return next(shown, None)


def names_cut_to(view: View, width: int) -> Shorten:
    """Cuts a player's name so that it differs from the others', and stays on one line."""
    names = tuple(person.name for person in view.seats)
    return lambda name: shorten(name, width, SMALL, names).replace(" ", GLUE)


def tell(view: TableView, game: Game, cut: Shorten, *, by_side: bool = False) -> list[str]:
    """What last happened and what changes hands, the most urgent first."""
    if change := view.change:
        return [f"{change.kind.heading}: {change.subject}", *tell_change(view, change, cut)]
    last = last_move(view)
    if last is None:
        how = "Just throw" if view.hands_free else "Throw, then OK"
        opening = [how] if game.waiting.dice else []
        return [*opening, *game.board.lines]
    handed = handovers(view, last, glue=GLUE, shorten=cut, by_side=by_side)
    news = list(last.effect.news)
    if game.result and handed and len(game.result.winners) == 1:
        del news[:1]  # The top of the screen already says who won.
    if not (handed or news) and game.board.has_chips:
        news = ["No chips move" if last.faces else last.text]
    return list(dict.fromkeys([*handed, *news, *game.board.lines]))


def tell_change(view: View, change: Change, cut: Shorten) -> list[str]:
    """The chips and cash that change hands after an undo or a correction."""
    return [*handovers(view, change, glue=GLUE, shorten=cut), *change.notes]


def tell_in_lines(view: TableView, game: Game, widths: Sequence[int]) -> list[str]:
    """Wraps `tell` into lines of these widths, or into more lines if that cannot be helped.

    To make room, names are cut; then chips go "left" and "right"; and then, of the lines about
    how things stand, only the last is kept.
    """
    lines: list[str] = []
    for spared, (name_width, by_side) in product(((), game.board.lines[:-1]), SQUEEZES):
        lines = []
        for text in tell(view, game, names_cut_to(view, name_width), by_side=by_side):
            if text not in spared:
                lines += wrap(text, widths[len(lines) :] or widths[-1:])
        fitting = (SMALL.width(line) <= room for line, room in zip(lines, widths, strict=False))
        if len(lines) <= len(widths) and all(fitting):
            break
    return lines


def spell_out_change(panel: Panel, change: Change) -> None:
    view, game = panel.view, panel.view.game
    if game and change.kind is not ChangeKind.UNDO_START:
        widths = Scoreboard(view, game, panel.send(GetTimeLeft())).widths[:-1]
        if len(tell_in_lines(view, game, widths)) <= len(widths):
            return
    lines = tell_change(view, change, names_cut_to(view, WIDEST_NAME))
    screen = Notice if change.kind is ChangeKind.UNDO_START else ChangeNotice
    aside = "OK: redo it" if view.can_redo else ""
    panel.open(screen(panel, change.kind.heading, sentence(change.subject), *lines, aside=aside))


class ChangeNotice(Notice):
    """Spells out a change. OK and back do what they would have done on the main screen."""

    def ok(self) -> None:
        self.panel.home()
        if self.view.can_redo:
            self.panel.top.ok()

    def back(self) -> None:
        self.panel.home()
        self.panel.top.back()
