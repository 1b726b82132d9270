"""The history of a game, and putting a misread in it right."""

from functools import partial

from dicetable.games.game import Game
from dicetable.model.errors import NoLongerFitsError
from dicetable.model.view import Entry
from dicetable.panel.screens.play.changes import spell_out_change
from dicetable.panel.screens.play.fix_table import FixTable
from dicetable.panel.screens.play.move_text import entered_by_meaning, faces_to_show
from dicetable.panel.toolkit.dice_entry import DiceEntry, Faces
from dicetable.panel.toolkit.meaning_entry import MeaningEntry
from dicetable.panel.toolkit.menu import Menu, Row
from dicetable.panel.toolkit.navigation import Panel
from dicetable.panel.toolkit.notice import Confirm, Notice
from dicetable.panel.toolkit.screen import Screen
from dicetable.referee.commands import Correct

MOST_MOVES_LISTED = 200
"""Five times round the largest table. The phone and the terminal have them all."""


class History(Menu):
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
        faces = " ".join(faces_to_show(self._game, entry))
        return Row(name, partial(self._correct, name, entry), faces)

    def _explain(self, entry: Entry) -> None:
        limit = "Only throws can be corrected. Back undoes any move."
        self.panel.open(Notice(self.panel, "History", entry.text, limit))

    def _correct(self, name: str, entry: Entry) -> None:
        screen: CorrectFaces | CorrectMeanings
        if entered_by_meaning(self._game, entry):
            screen = CorrectMeanings(self.panel, self._game, entry)
            screen.begin(name, self._game, entry.faces)
        else:
            screen = CorrectFaces(self.panel, self._game, entry)
            screen.begin(name, entry.faces, range(len(entry.faces)))
        self.panel.open(screen)


class Correction(Screen):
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


class CorrectFaces(Correction, DiceEntry):
    """Die by die, since the real faces are worth keeping."""


class CorrectMeanings(Correction, MeaningEntry):
    """For a throw whose real faces were never known."""
