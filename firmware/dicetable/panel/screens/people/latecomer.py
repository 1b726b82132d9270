"""Seating somebody in a game that is under way."""

from functools import partial

from dicetable.games.game import Game
from dicetable.games.values import Question
from dicetable.panel.toolkit.menu import Choice, Row
from dicetable.panel.toolkit.navigation import Panel
from dicetable.panel.toolkit.speller import Speller
from dicetable.referee.commands import Join


def seat_latecomer(panel: Panel, game: Game, where: Question) -> None:
    """Asks who, and then `where`. OK twice seats a stand-in in the usual place."""

    def join(name: str | None, right_of: int | None) -> None:
        panel.send(Join(name, right_of))
        panel.home()

    def choose_seat(name: str | None) -> None:
        rows = [
            Row(answer.label, partial(join, name or None, answer.seat)) for answer in where.answers
        ]
        panel.open(Choice(panel, where.prompt, rows))

    view = panel.view
    playing = {person.id for seat, person in enumerate(view.seats) if seat not in game.board.out}
    rows = [Row("A newcomer", partial(choose_seat, None), "no name")]
    rows += [
        Row(person.name, partial(choose_seat, person.name))
        for person in view.roster
        if person.id not in playing
    ]
    rows.append(Row("Spell a name", lambda: panel.open(Speller(panel, choose_seat))))
    panel.open(Choice(panel, "Who joins?", rows))
