"""`dicetable play`: keeps score in a terminal, a move a line."""

import json
import sys
from collections.abc import Callable
from io import BufferedIOBase
from pathlib import Path
from typing import Any, cast

import click

from dicetable.app.terminal import open_referee
from dicetable.cli import commentary
from dicetable.cli.columns import tally_text
from dicetable.cli.common import Refused, data_option
from dicetable.cli.console import lines_typed
from dicetable.errors import DicetableError
from dicetable.games import GAMES, game_and_rules
from dicetable.games.words import fold, listed
from dicetable.model.errors import RefusedError
from dicetable.model.people import numbered_seats
from dicetable.model.replay import refusing
from dicetable.model.view import Plan, View
from dicetable.referee.commands import CallTime, CheckPlan, GetPlans, GetTimeLeft, StartGame
from dicetable.referee.port import Port
from dicetable.referee.typed_moves import TypeLine
from dicetable.reports.archive import Archive

_LEAVING = ("quit", "exit")


@click.command("play")
@click.argument("game", required=False)
@click.option("--players", metavar="A,B,C", help="Names, clockwise. Default: last time's.")
@click.option("--seats", type=click.IntRange(1, 999), metavar="N", help="Numbered seats, no names.")
@click.option("--first", metavar="NAME", help="Who throws first. Default: chance, then in turn.")
@click.option("--dice", metavar="SET", help="pips, lcr, poker or a taught set.")
@click.option("--rule", "rules", metavar="RULE", multiple=True, help="A house rule; may repeat.")
@click.option("--stake", metavar="AMOUNT", help="A chip's value, or the ante: 0.25, 25c, £1.")
@click.option("--coins", is_flag=True, help="The stake is paid on the table, not on the tab.")
@click.option("--currency", metavar="CODE", help="The night's currency: GBP, EUR, USD...")
@click.option("--json", "as_json", is_flag=True, help="Print the state after each line.")
@data_option
def command(game: str | None, as_json: bool, data: Path, **choices: Any) -> None:
    """Keep score in a terminal, a move a line.

    GAME is lcr, poker or liar; without it, the last game resumes. A throw is its faces, such as
    "L R dot", and "help" lists the other moves. Each is saved before it is answered. The exit
    status is 1 if a piped line was refused.
    """
    if game is None and any(choice not in (None, False, ()) for choice in choices.values()):
        raise click.UsageError(f"To start a game with these options, name it: {listed(GAMES)}.")
    with open_referee(data) as referee:
        if referee.view.notice:
            click.echo(referee.view.notice, err=True)
        if referee.view.loss:
            click.echo("Type 'noted' once everybody knows.", err=True)
        if game is not None:
            _start(referee, _plan(referee, game, **choices))
        elif referee.view.plan is None:
            raise Refused(
                "There is no game to resume. Try: dicetable play lcr --players Ann,Bob,Cy"
            )
        refused = _score(_Json(referee) if as_json else _Talk(referee, Archive(data)))
    if refused and not _at_a_keyboard():
        raise SystemExit(1)


def _plan(
    referee: Port,
    game: str,
    *,
    players: str | None,
    seats: int | None,
    stake: str | None,
    **choices: Any,
) -> Plan:
    try:
        with refusing():
            name = game_and_rules(game)[0].about.name
        if players is not None and seats is not None:
            raise click.UsageError("--players and --seats do not go together. Choose one.")
        if seats is not None:
            names = numbered_seats(seats)
        elif players is not None:
            names = tuple(players.split(","))
        elif last := referee.send(GetPlans()).by_game.get(name) or referee.view.plan:
            names = last.players
        else:
            raise click.UsageError("Say who is playing, clockwise: --players Ann,Bob,Cy")
        return referee.send(CheckPlan(Plan(game, names, **choices), stake))
    except RefusedError as error:
        raise click.UsageError(str(error)) from error


def _start(referee: Port, plan: Plan) -> None:
    try:
        referee.send(StartGame(plan))
    except RefusedError as error:
        raise Refused(f"{error} `dicetable play` alone resumes it.") from error


def _at_a_keyboard() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def _needs_asking(view: View) -> bool:
    """Whether an undo should be confirmed. A script is never asked."""
    return view.undo_question is not None and _at_a_keyboard()


class _Json:
    """Prints one line of state at the start, and one for each line read."""

    def __init__(self, referee: Port) -> None:
        self._referee = referee

    def begin(self) -> None:
        self._print(None)

    def answer(self, line: str) -> None:
        if fold(line):
            self._referee.send(CallTime())
            self._referee.send(TypeLine(line))
        self._print(None)

    def refuse(self, error: str) -> None:
        self._print(error)

    def _print(self, error: str | None) -> None:
        click.echo(json.dumps(self._referee.view.published() | {"error": error}))


class _Talk:
    def __init__(self, referee: Port, archive: Archive) -> None:
        self._referee = referee
        self._archive = archive
        self._asked = False
        """The last line was an undo that was held back until it is typed again."""

    def begin(self) -> None:
        commentary.opening(self._referee.view)
        self._offer_group()
        self._prompt()

    def answer(self, line: str) -> None:
        view, word = self._referee.view, fold(line)
        looks: dict[str, Callable[[], None]] = {
            "help": lambda: commentary.moves(view),
            "?": lambda: commentary.moves(view),
            "history": lambda: commentary.history(view),
            "odds": lambda: commentary.odds(view),
            "tally": self._tally,
        }
        self._asked = word == "undo" and not self._asked and _needs_asking(view)
        if self._asked:
            click.echo(f"{view.undo_question} Type 'undo' again if so.")
        elif word in looks:
            looks[word]()
        elif word:
            self._move(line)
        self._prompt()

    def refuse(self, error: str) -> None:
        click.secho(error, fg="red", err=True)
        self._prompt()

    def _move(self, line: str) -> None:
        referee = self._referee
        night = referee.view.night
        for command in (CallTime(), TypeLine(line)):
            before = referee.view
            commentary.outcome(referee.send(command), before, referee.view)
        if referee.view.night is not None:
            commentary.position(referee.view)
            commentary.time_left(referee.send(GetTimeLeft()))
        elif night is not None:
            self._tally()

    def _tally(self) -> None:
        click.echo(tally_text(self._archive.tally()))
        self._offer_group()

    def _offer_group(self) -> None:
        if group := self._archive.groups().offered:
            click.echo(f"To file this night with these people's last, type 'group {group}'.")

    def _prompt(self) -> None:
        if _at_a_keyboard():
            click.echo("\n> ", nl=False)


def _score(voice: _Json | _Talk) -> bool:
    """Answers each line typed, and returns whether any was refused."""
    refused = False
    voice.begin()
    for line in lines_typed(cast(BufferedIOBase, sys.stdin.buffer).read1 if sys.stdin else bytes):
        if fold(line) in _LEAVING:
            break
        try:
            voice.answer(line)
        except DicetableError as error:
            refused = True
            voice.refuse(str(error))
    return refused
