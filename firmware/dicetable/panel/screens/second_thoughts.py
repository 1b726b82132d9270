"""Taking things back: the last step, and the winner of one of tonight's games."""

from functools import partial

from dicetable.model.people import Person
from dicetable.model.view import ChangeKind, FinishedGame
from dicetable.panel.screens.scoreboard import spell_out_change
from dicetable.panel.toolkit.menu import Picker, Row
from dicetable.panel.toolkit.navigation import Panel
from dicetable.panel.toolkit.notice import Confirm, Notice
from dicetable.referee.commands import CorrectWinner, GetFinishedGames, Undo


def undo(panel: Panel) -> None:
    """Undoes the last step, but asks first where a press of back may not have meant that."""

    def go_ahead() -> None:
        change = panel.send(Undo())
        panel.own_undo = panel.view.revision
        panel.home()
        spell_out_change(panel, change)

    view, change = panel.view, panel.view.change
    undone = change is not None and change.kind is not ChangeKind.CORRECTION
    if view.undo_question:
        panel.open(Confirm(panel, "Undo?", view.undo_question, act=go_ahead))
    elif undone and view.can_undo and panel.own_undo != view.revision:
        panel.open(Confirm(panel, "Undo one more?", "A phone has just used Undo.", act=go_ahead))
    else:
        go_ahead()


def correct_winner(panel: Panel) -> None:
    """Asks which of tonight's games, and then who really won it."""

    def name(game: FinishedGame, person: Person) -> None:
        change = panel.send(CorrectWinner(person.id, game.number, game.has_one_loser))
        panel.home()
        panel.open(Notice(panel, change.kind.heading, f"{change.subject}.", *change.notes))

    def ask_who(game: FinishedGame) -> None:
        rows = [Row(person.name, partial(name, game, person)) for person in game.players]
        panel.open(Picker(panel, "Who lost?" if game.has_one_loser else "Who won?", rows))

    rows = [
        Row(f"{game.number}. {game.title}", partial(ask_who, game), help=game.outcome)
        for game in panel.send(GetFinishedGames())
    ]
    panel.open(Picker(panel, "Which game?", rows or [Row("None has finished", panel.close)]))
