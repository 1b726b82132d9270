"""What `play` says to a person at a terminal."""

import math
from collections.abc import Iterator, Sequence

import click

from dicetable.games.dice import KINDS
from dicetable.games.game import Game
from dicetable.games.values import Round
from dicetable.games.words import counted, listed
from dicetable.model.money import format_amount
from dicetable.model.people import Person
from dicetable.model.view import Added, CashOutResult, Change, Entry, View
from dicetable.referee import wording
from dicetable.referee.typed_moves import TYPED_VERBS

_TERMINAL_ONLY = (
    ("history, odds, tally", "Have a look."),
    ("quit", "Stop for now; `dicetable play` resumes."),
)


def opening(view: View) -> None:
    if view.game and view.plan:
        terms = [KINDS.get(view.plan.dice or "", f"{view.plan.dice} dice"), *view.plan.rules]
        if view.plan.stake:
            paid = "in cash" if view.plan.coins else "on the tab"
            terms.append(f"stake {format_amount(view.plan.stake, view.currency)} {paid}")
        click.secho(f"{view.game.about.title}: {', '.join(terms)}", bold=True)
        if view.game.key:
            click.echo(view.game.key)
        if view.history:
            click.echo(f"Last move: {view.history[-1].text}")
    click.echo("Type a move a line, or 'help'.")
    position(view)


def moves(view: View) -> None:
    own = []
    if game := view.game:
        if not game.about.secret:
            own.append(("FACES", f"A throw, all its dice in a row: {listed(game.faces)}."))
        own += [(verb.usage, verb.help) for verb in game.verbs]
    commands = [*own, *((verb.usage, verb.help) for verb in TYPED_VERBS), *_TERMINAL_ONLY]
    width = max(len(usage) for usage, _ in commands)
    for usage, text in commands:
        click.echo(f"  {usage:<{width}}  {text}")


def history(view: View) -> None:
    lines = [f"{number:>4}  {entry.text}" for number, entry in enumerate(view.history, 1)]
    click.echo("\n".join(lines) or "No move has been made.")


def odds(view: View) -> None:
    click.echo("\n".join(view.game.odds() if view.game else ()) or "There are no odds just now.")


def outcome(result: object, before: View, view: View) -> None:
    """Says what a command did, given its result."""
    match result:
        case Entry():
            _moved(result, view)
        case Change():
            click.echo(result.text)
            _hand_over(result, view)
        case Person():
            click.echo(f"They are now {result.name}.")
        case Added():
            click.echo(result.text)
        case str(sentence):
            click.echo(sentence)
        case tuple(several):
            click.echo("\n".join(added.text for added in several))
        case CashOutResult(payments=payments, notes=notes):
            lines = [" ".join(wording.payment(one, view.currency)) for one in payments]
            click.echo(" ".join((f"Cashed out: {', '.join(lines) or 'nothing to pay'}.", *notes)))
            for entry in view.history[len(before.history) :]:
                _moved(entry, view)
        case None:
            for news in _differences(before, view):
                click.echo(news)


def _differences(before: View, view: View) -> Iterator[str]:
    """Says what has been changed by a command that gives no result."""
    same_night = view.night == before.night
    if before.loss and not view.loss:
        yield "Noted. The loss will not be told again."
    if before.night is None and view.night and view.history:
        yield f"Night {view.night} is open again."
    if same_night and view.banker != before.banker:
        yield f"{view.banker.name if view.banker else 'Nobody'} is the banker."
    if same_night and view.date != before.date:
        yield f"The night's date is {view.date}."
    if before.game and before.in_play and view.game is None:
        yield f"The unfinished game of {before.game.about.title} does not count."


def _moved(entry: Entry, view: View) -> None:
    click.echo(entry.text)
    _hand_over(entry, view)
    for line in reversed(entry.effect.news):
        click.echo(f"  {line}")
    if view.game and view.game.result:
        for line in wording.skill_and_luck(view):
            click.echo(line)


def _hand_over(done: Entry | Change, view: View) -> None:
    for sentence in wording.handovers(view, done):
        click.echo(f"  {sentence}")


def position(view: View) -> None:
    if view.game is None:
        click.secho("No game is under way. Type 'again' for the last one.", bold=True)
        return
    board, names = view.game.board, view.game.setup.players
    standings = (
        f"{names[seat]} {'out' if seat in board.out else view.chips_text(board.standings[seat])}"
        for seat in board.order
    )
    if board.last_round:
        _hands(board.last_round, names)
    of = f" of {board.rounds}" if board.rounds else ""
    prize, unit = view.chips_text(board.prize), "cash" if view.cash_format else board.unit
    click.echo(f"{board.prize_label} {prize}{of} | {unit}: {', '.join(standings)}")
    if board.round:
        _hands(board.round, names)
    for line in board.lines:
        click.echo(line)
    click.secho("Paused. Type 'resume', or a move." if view.paused else _due(view.game), bold=True)


def _hands(shown: Round, names: Sequence[str]) -> None:
    for hand in shown.hands:
        mark = f"({shown.mark})" if hand.seat == shown.marked else ""
        words = (f"{names[hand.seat]}:", " ".join(hand.faces), hand.name, mark)
        click.echo(f"  {'  '.join(filter(None, words))}")


def time_left(seconds: float | None) -> None:
    if seconds is not None:
        click.echo(f"{counted(math.ceil(seconds / 60), 'minute')} left.")


def _due(game: Game) -> str:
    waiting, names = game.waiting, game.setup.players
    if game.result is not None:
        winners = [names[seat] for seat in game.result.winners]
        return f"{listed(winners or ['Nobody'], 'and')} won. Type 'again' or 'end'."
    who = "" if waiting.seat is None else names[waiting.seat]
    if waiting.kind == "throw":
        stand = ", or 'stand'" if waiting.stand else ""
        return f"{who} to throw {counted(waiting.dice, 'die', 'dice')}{stand}."
    offers = [offer.verb for offer in (waiting.offer, *game.offers) if offer]
    usages = [f"'{verb.usage}'" for verb in game.verbs if verb.name in offers]
    if waiting.dice:
        usages.append(f"the faces of your {counted(waiting.dice, 'die', 'dice')}")
    return f"{f'{who}: type' if who else 'Type'} {listed(usages or ['a move'])}."
