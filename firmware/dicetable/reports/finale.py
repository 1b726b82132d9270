"""The end of a night in words and figures, for the screens, the picture and the page alike."""

from typing import Literal

from msgspec import Struct

from dicetable.games.words import counted
from dicetable.reports.all_time import AllTime
from dicetable.reports.awards import Award, net_of
from dicetable.reports.emblems import svg_points
from dicetable.reports.tally import Tally

SEASON_ROWS = 10


class Placing(Struct, frozen=True):
    """One person's night."""

    place: int
    """The person's place in the results. Those who are level share one."""
    name: str
    net: int
    result: str
    """`net` as people read it: "+$4.50", "-3 chips"."""
    award: Award | None
    outline: str
    """The outline of the award's emblem, as the points of an SVG polygon."""


class Settling(Struct, frozen=True):
    payer: str
    verb: Literal["pays", "has paid"]
    payee: str
    amount: str


class SeasonRow(Struct, frozen=True):
    place: int
    name: str
    nights: int
    wins: int
    result: str


class Finale(Struct, frozen=True):
    title: str
    headline: str
    summary: str
    """How many games there were, and how many players."""
    placings: tuple[Placing, ...]
    """The best comes first. There are none until a game has been finished."""
    payments: tuple[Settling, ...]
    notes: tuple[str, ...]
    champions: str
    """Names who leads the season, in a sentence."""
    season_title: str
    season: tuple[SeasonRow, ...]
    """The top of the table. A season of one night would only repeat the results, so it is empty."""


def finale_of(tally: Tally, awards: tuple[Award, ...], season: AllTime) -> Finale:
    by_name = {award.who: award for award in awards}
    players = [player for player in tally.players if player.games or player.name in by_name]
    nets = [net_of(tally, player) for player in players]
    placings = [
        Placing(
            place=1 + sum(other > net for other in nets),
            name=player.name,
            net=net,
            result=tally.result(player) + ("" if tally.staked else " chip" + "s" * (abs(net) != 1)),
            award=(award := by_name.get(player.name)),
            outline=svg_points(award.emblem) if award else "",
        )
        for player, net in zip(players, nets, strict=True)
    ]
    summary = f"{counted(tally.games, 'game')}, {counted(len(players), 'player')}"
    rows = season.players[:SEASON_ROWS] if season.nights > 1 and placings else ()
    name = season.title if season.group else "The season so far"
    return Finale(
        title=tally.title,
        headline=tally.headline,
        summary=summary if tally.games else "",
        placings=tuple(sorted(placings, key=lambda placing: placing.place)),
        payments=(
            *(Settling(x.payer, "pays", x.payee, tally.money(x.amount)) for x in tally.payments),
            *(Settling(x.payer, "has paid", x.payee, tally.money(x.amount)) for x in tally.paid),
        ),
        notes=tally.explanations,
        champions=season.champions_line if rows else "",
        season_title=f"{name}: {counted(season.nights, 'night')}",
        season=tuple(
            SeasonRow(
                1 + sum(other.wins > one.wins for other in rows),
                one.name,
                one.nights,
                one.wins,
                one.money,
            )
            for one in rows
        ),
    )
