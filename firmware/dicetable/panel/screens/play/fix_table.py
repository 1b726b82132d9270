"""Setting chips, pot and turn to what is really on the table."""

from functools import partial

from dicetable.games.game import Game
from dicetable.games.values import FIX, Move
from dicetable.panel.toolkit.dial import Dial
from dicetable.panel.toolkit.menu import Choice, Menu, Row
from dicetable.panel.toolkit.navigation import Panel
from dicetable.referee.commands import PlayMove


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
        self.panel.open(Choice(self.panel, "Whose turn?", rows, self._seats.index(self._turn)))

    def _save(self) -> None:
        self.send(PlayMove(Move(FIX, seat=self._turn, numbers=tuple(self._chips))))
        self.panel.home()
