"""Putting things right: a misread in the history, or chips that disagree with the table."""

from functools import partial

from dicetable.games.game import Game
from dicetable.games.values import FIX, Move
from dicetable.model.view import Entry
from dicetable.panel.screens.playing import spell_out_change
from dicetable.panel.toolkit.dice_entry import DiceEntry, Faces
from dicetable.panel.toolkit.navigation import Panel
from dicetable.panel.toolkit.widgets import Choice, Dial, Menu, Notice, Row
from dicetable.referee.commands import Correct, PlayMove


class History(Menu):
    """This game's moves, the newest first."""

    title = "History"
    aside = "OK: correct"

    def __init__(self, panel: Panel, game: Game) -> None:
        super().__init__(panel)
        self._names = game.setup.players

    def rows(self) -> list[Row]:
        return [self._row(entry) for entry in reversed(self.view.history)]

    def _row(self, entry: Entry) -> Row:
        if not entry.faces or entry.effect.seat is None:
            text = "Only throws can be corrected. Back undoes any move."
            return Row(entry.text, lambda: self.panel.open(Notice(self.panel, "History", text)))
        name = self._names[entry.effect.seat]
        return Row(
            name,
            lambda: self.panel.open(Correction(self.panel, name, entry)),
            " ".join(entry.faces),
        )


class Correction(DiceEntry):
    def __init__(self, panel: Panel, name: str, entry: Entry) -> None:
        super().__init__(panel)
        self._entry = entry
        self.begin(name, entry.faces, range(len(entry.faces)))

    def accept(self, faces: Faces) -> None:
        if faces == self._entry.faces:
            self.panel.close()
            return
        self.send(Correct(self._entry.id, faces))
        self.panel.home()
        if game := self.view.game:
            spell_out_change(self.panel, game)


class FixTable(Menu):
    """Sets chips, pot and turn to what is really on the table."""

    title = "Fix table"

    def __init__(self, panel: Panel, game: Game) -> None:
        super().__init__(panel)
        board = game.board
        self._labels = [*game.setup.players, board.prize_label]
        self._chips = [*board.standings, board.prize]
        self._total = sum(self._chips)
        self._places = [place for place in range(len(self._chips)) if place not in board.out]
        self._turn = game.waiting.seat or 0

    def rows(self) -> list[Row]:
        over = sum(self._chips) - self._total
        self.aside = f"{abs(over)} {'over' if over > 0 else 'short'}" if over else "adds up"
        counts = [
            Row(self._labels[place], partial(self._count, place), str(self._chips[place]))
            for place in self._places
        ]
        turn = Row("Turn", self._choose_turn, self._labels[self._turn])
        return [*counts, turn, Row("Save", self._save)]

    def _count(self, place: int) -> None:
        numbers = [str(count) for count in range(self._total + 1)]
        keep = partial(self._chips.__setitem__, place)
        self.panel.open(Dial(self.panel, self._labels[place], numbers, self._chips[place], keep))

    def _choose_turn(self) -> None:
        def choose(seat: int) -> None:
            self._turn = seat
            self.panel.close()

        rows = [Row(self._labels[seat], partial(choose, seat)) for seat in self._places[:-1]]
        self.panel.open(Choice(self.panel, "Whose turn?", rows, self._places.index(self._turn)))

    def _save(self) -> None:
        self.send(PlayMove(Move(FIX, seat=self._turn, numbers=tuple(self._chips))))
        self.panel.home()
