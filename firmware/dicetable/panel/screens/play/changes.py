"""Says what an undo or a correction did, where the main screen has no room to."""

from dicetable.model.view import Change, ChangeKind
from dicetable.panel.screens.play.move_text import (
    WIDEST_NAME,
    names_cut_to,
    tell_change,
    tell_in_lines,
)
from dicetable.panel.screens.play.scoreboard import Scoreboard
from dicetable.panel.toolkit.navigation import Panel
from dicetable.panel.toolkit.notice import Notice, sentence
from dicetable.referee.commands import GetTimeLeft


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
    """OK and back do what they would have done on the main screen."""

    def ok(self) -> None:
        self.panel.home()
        if self.view.can_redo:
            self.panel.top.ok()

    def back(self) -> None:
        self.panel.home()
        self.panel.top.back()
