"""`dicetable odds`: each seat's chance at the start of a hand."""

import json

import click

from dicetable.games.errors import BadSetupError
from dicetable.games.lcr.game import Lcr
from dicetable.games.values import Setup

PLAYERS = Lcr.about.players


@click.command("odds")
@click.argument("game", type=click.Choice([Lcr.about.name], case_sensitive=False))
@click.option(
    "--players",
    type=click.IntRange(PLAYERS[0], PLAYERS[-1]),
    required=True,
    metavar="N",
    help="How many play.",
)
@click.option("--rule", "rules", multiple=True, metavar="RULE", help="A house rule; may repeat.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def command(game: str, players: int, rules: tuple[str, ...], as_json: bool) -> None:
    """Show each seat's chance of winning, the first seat throwing first.

    Exact for up to six players on plain rules. Otherwise it is simulated: nobody rebuys, no time
    cap falls due, and a wild steals from whoever holds most.
    """
    from dicetable.games.lcr.odds import THOROUGH, odds_of  # keeps numpy out of --help

    seats = tuple(str(seat + 1) for seat in range(players))
    try:
        hand = Lcr.start(Setup(seats, "pips", rules, first=0))
    except BadSetupError as error:
        raise click.BadParameter(str(error), param_hint="--rule") from error
    odds = odds_of(hand, THOROUGH)
    if as_json:
        click.echo(json.dumps({"win": odds.win, "throws": odds.throws, "exact": odds.exact}))
        return
    places = 2 if odds.exact else 1
    click.echo(f"Chance of winning ({'exact' if odds.exact else 'simulated'})")
    for seat, chance in zip(seats, odds.win, strict=True):
        click.echo(f"  Seat {seat:<3}{chance:>7.{places}%}")
    if hand.house.dot_to_win:
        click.echo(f"  Nobody  {1 - sum(odds.win):>7.{places}%}")
    click.echo(f"A hand averages {odds.throws:.1f} throws.")
