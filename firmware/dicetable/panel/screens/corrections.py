"""Putting a game right: correcting a throw in its history, or catching up with the table."""

from functools import partial

from dicetable.games.game import Game
from dicetable.games.values import FIX, Move
from dicetable.model.errors import NoLongerFitsError
from dicetable.model.view import Entry
from dicetable.panel.screens.scoreboard import spell_out_change
from dicetable.panel.toolkit.dice_entry import DiceEntry, Faces, MeaningEntry
from dicetable.panel.toolkit.entry import Dial
from dicetable.panel.toolkit.menu import Menu, Picker, Row
from dicetable.panel.toolkit.navigation import Panel, Screen
from dicetable.panel.toolkit.notice import Confirm, Notice
from dicetable.referee.commands import Correct, Holding, PlayMove

MOST_MOVES_LISTED = 200
"""The history lists five rounds of the largest table. The phone and the terminal have them all."""


class HistoryMenu(Menu):
    """This game's moves, the newest first."""

    title = "History"
    aside = "OK: correct"

    def __init__(self, panel: Panel, game: Game) -> None:
        super().__init__(panel)
        self._game = game
        self._rows = [self._row(entry) for entry in self.view.history[-MOST_MOVES_LISTED:][::-1]]

    def rows(self) -> list[Row]:
        return self._rows

    def _row(self, entry: Entry) -> Row:
        if not entry.faces or entry.effect.seat is None:
            return Row(entry.text, partial(self._explain, entry))
        name = self._game.setup.players[entry.effect.seat]
        faces = " ".join(entry.shown)
        return Row(name, partial(self._correct, name, entry), faces)

    def _explain(self, entry: Entry) -> None:
        limit = "Only throws can be corrected. Back undoes any move."
        self.panel.open(Notice(self.panel, "History", entry.text, limit))

    def _correct(self, name: str, entry: Entry) -> None:
        screen: CorrectFaces | CorrectMeanings
        if entry.shown != entry.faces:
            screen = CorrectMeanings(self.panel, self._game, entry)
            screen.begin(name, self._game, entry.faces)
        else:
            screen = CorrectFaces(self.panel, self._game, entry)
            screen.begin(name, entry.faces, range(len(entry.faces)))
        self.panel.open(screen)


class CorrectionScreen(Screen):
    def __init__(self, panel: Panel, game: Game, entry: Entry) -> None:
        super().__init__(panel)
        self._game, self._entry = game, entry

    def accept(self, faces: Faces, *, by_meaning: bool = False) -> None:
        if sorted(faces) == sorted(self._entry.faces):
            self.panel.close()
            return
        try:
            change = self.send(Correct(self._entry.id, faces))
        except NoLongerFitsError as refusal:
            if not refusal.fixable:
                raise
            why = "Later throws no longer fit. Set the chips as they should be?"
            self.panel.open(
                Confirm(self.panel, "Not corrected", why, act=self._fix, yes="Fix table")
            )
        else:
            self.panel.home()
            spell_out_change(self.panel, change)

    def _fix(self) -> None:
        self.panel.home()
        self.panel.open(FixTable(self.panel, self._game))


class CorrectFaces(CorrectionScreen, DiceEntry):
    """Corrects a throw die by die, since the real faces are worth keeping."""


class CorrectMeanings(CorrectionScreen, MeaningEntry):
    """Corrects a throw by what it did, since its real faces were never known."""


class HoldersMenu(Menu):
    """Asks who still has chips, starting with whoever throws next. The rest are in the pot."""

    title = "Who has chips?"

    def __init__(self, panel: Panel, game: Game) -> None:
        super().__init__(panel)
        board = game.board
        self._names = game.setup.players
        self._seats = [seat for seat in board.order if seat not in board.out]
        self._total = sum(board.standings) + board.prize
        self._chips: dict[int, int] = {}
        """The holders so far, in the order in which they were chosen."""

    def rows(self) -> list[Row]:
        first = next(iter(self._chips), None)
        advice = "Start with whoever is next" if first is None else f"{self._names[first]} is next"
        rows = [
            Row(
                self._names[seat],
                partial(self._count, seat),
                str(self._chips.get(seat, "")),
                advice,
            )
            for seat in self._seats
        ]
        pot = self._total - sum(self._chips.values())
        return [*rows, Row("Done", self._done, f"pot {pot}", advice)]

    def _count(self, seat: int) -> None:
        def keep(chips: int) -> None:
            self._chips = {who: n for who, n in (self._chips | {seat: chips}).items() if n}

        others = sum(chips for who, chips in self._chips.items() if who != seat)
        counts, now = range(self._total - others + 1), self._chips.get(seat, 1)
        self.panel.open(Dial(self.panel, self._names[seat], counts, start=now, done=keep))

    def _done(self) -> None:
        self.send(Holding(tuple(self._chips.items())))
        self.panel.home()


class FixTable(Menu):
    """The players clockwise, then the pot, the turn and Save, which left reaches at once."""

    title = "Fix table"

    def __init__(self, panel: Panel, game: Game) -> None:
        super().__init__(panel)
        board = game.board
        self._labels = [*game.setup.players, board.prize_label]
        self._chips = [*board.standings, board.prize]
        self._total = sum(self._chips)
        self._seats = [seat for seat in board.order if seat not in board.out]
        self._turn = game.waiting.seat or 0

    def rows(self) -> list[Row]:
        over = sum(self._chips) - self._total
        self.aside = f"{abs(over)} {'over' if over > 0 else 'short'}" if over else "adds up"
        counts = [
            Row(self._labels[place], partial(self._count, place), str(self._chips[place]))
            for place in (*self._seats, -1)
        ]
        turn = Row("Turn", self._choose_turn, self._labels[self._turn])
        return [*counts, turn, Row("Save", self._save)]

    def _count(self, place: int) -> None:
        keep = partial(self._chips.__setitem__, place)
        counts, now = range(self._total + 1), self._chips[place]
        self.panel.open(Dial(self.panel, self._labels[place], counts, start=now, done=keep))

    def _choose_turn(self) -> None:
        def choose(seat: int) -> None:
            self._turn = seat
            self.panel.close()

        rows = [Row(self._labels[seat], partial(choose, seat)) for seat in self._seats]
        self.panel.open(Picker(self.panel, "Whose turn?", rows, self._seats.index(self._turn)))

    def _save(self) -> None:
        self.send(PlayMove(Move(FIX, seat=self._turn, numbers=tuple(self._chips))))
        self.panel.home()
