"""Events, people and nights, to and from their stored forms."""

from collections.abc import Mapping

from dicetable.games.values import Effect, Move, Result, Transfer
from dicetable.model.events import (
    Abandoned,
    CashedOut,
    Corrected,
    Event,
    Night,
    Opening,
    Played,
    Started,
    Undone,
)
from dicetable.model.money import CURRENCIES
from dicetable.model.people import People
from dicetable.storage import forms
from dicetable.storage.errors import NewerDataError
from dicetable.storage.forms import dump, parse


def encode(event: Event) -> tuple[str, str]:
    """The kind and the JSON body of an event's row."""
    match event:
        case Started():
            return "start", dump(_write_start(event))
        case Played():
            return "move", dump(_write_move(event))
        case Corrected():
            return "correct", dump(forms.Correction(moves=tuple(map(_write_move, event.moves))))
        case CashedOut():
            return "cash-out", dump(_write_cash_out(event))
        case Abandoned():
            return "abandon", dump(forms.Abandon())
        case Undone():
            return "undo", dump(forms.Undo(steps=event.steps))


def decode(kind: str, body: str) -> Event:
    """The event in a row that has passed its checksum."""
    match kind:
        case "start":
            return _read_start(parse(body, forms.Start))
        case "move":
            return _read_move(parse(body, forms.Move))
        case "correct":
            return Corrected(moves=tuple(map(_read_move, parse(body, forms.Correction).moves)))
        case "cash-out":
            return _read_cash_out(parse(body, forms.CashOut))
        case "abandon":
            parse(body, forms.Abandon)
            return Abandoned()
        case "undo":
            return Undone(steps=parse(body, forms.Undo).steps)
    raise NewerDataError(f"with an entry of the kind {kind!r}")


def write_people(people: People) -> dict[int, forms.Person]:
    """By id."""
    return {
        id: forms.Person(
            name=name,
            forgotten=id in people.forgotten,
            merged_into=people.merged.get(id),
            retired=id in people.retired,
        )
        for id, name in people.names.items()
    }


def read_people(stored: Mapping[int, forms.Person]) -> People:
    return People(
        names={id: stored[id].name for id in sorted(stored)},
        forgotten=frozenset(id for id, one in stored.items() if one.forgotten),
        merged={id: into for id in sorted(stored) if (into := stored[id].merged_into)},
        retired=frozenset(id for id, one in stored.items() if one.retired),
    )


def write_heading(night: Night) -> forms.Heading:
    opening = night.opening
    return forms.Heading(
        currency=night.currency,
        opened=night.opened,
        closed=night.closed,
        banker=night.banker,
        opening=(opening.boot, opening.uptime, opening.at) if opening else None,
    )


def read_heading(number: int, stored: forms.Heading) -> Night:
    if stored.currency not in CURRENCIES:
        raise NewerDataError(f"in the currency {stored.currency!r}")
    opening = stored.opening
    return Night(
        id=number,
        currency=stored.currency,
        opened=stored.opened,
        closed=stored.closed,
        banker=stored.banker,
        opening=Opening(boot=opening[0], uptime=opening[1], at=opening[2]) if opening else None,
    )


def _write_start(start: Started) -> forms.Start:
    return forms.Start(
        game=start.game,
        title=start.title,
        version=start.version,
        people=start.people,
        dice=start.dice,
        kind=start.kind,
        faces=start.faces,
        rules=start.rules,
        first=start.first,
        carry=start.carry,
        stake=start.stake,
        coins=start.coins,
        unit=start.unit,
        standings=start.standings,
    )


def _read_start(stored: forms.Start) -> Started:
    return Started(
        game=stored.game,
        title=stored.title,
        version=stored.version,
        people=stored.people,
        dice=stored.dice,
        kind=stored.kind,
        faces=stored.faces,
        rules=stored.rules,
        first=stored.first,
        carry=stored.carry,
        stake=stored.stake,
        coins=stored.coins,
        unit=stored.unit,
        standings=stored.standings,
    )


def _write_move(played: Played) -> forms.Move:
    move, effect = played.move, played.effect
    return forms.Move(
        id=played.id,
        verb=move.verb,
        faces=move.faces,
        seat=move.seat,
        numbers=move.numbers,
        by=effect.seat,
        transfers=tuple((one.source, one.target, one.chips) for one in effect.transfers),
        thrown=effect.thrown,
        hand=effect.hand,
        seconds=played.seconds,
        standings=played.standings,
        result=_write_result(played.result) if played.result else None,
        right=played.right,
        amends=played.amends,
        person=played.person,
    )


def _read_move(stored: forms.Move) -> Played:
    transfers = tuple(
        Transfer(source=source, target=target, chips=chips)
        for source, target, chips in stored.transfers
    )
    return Played(
        id=stored.id,
        move=Move(verb=stored.verb, faces=stored.faces, seat=stored.seat, numbers=stored.numbers),
        effect=Effect(seat=stored.by, transfers=transfers, thrown=stored.thrown, hand=stored.hand),
        seconds=stored.seconds,
        standings=stored.standings,
        result=_read_result(stored.result) if stored.result else None,
        right=stored.right,
        amends=stored.amends,
        person=stored.person,
    )


def _write_result(result: Result) -> forms.Result:
    return forms.Result(
        winners=result.winners,
        bought=result.bought,
        held=result.held,
        rebuys=result.rebuys,
        pot=result.pot,
        carry=result.carry,
        refund=result.refund,
    )


def _read_result(stored: forms.Result) -> Result:
    return Result(
        winners=stored.winners,
        bought=stored.bought,
        held=stored.held,
        rebuys=stored.rebuys,
        pot=stored.pot,
        carry=stored.carry,
        refund=stored.refund,
    )


def _write_cash_out(cash_out: CashedOut) -> forms.CashOut:
    return forms.CashOut(
        person=cash_out.person,
        payments=cash_out.payments,
        mid_game=cash_out.mid_game,
        forfeit=cash_out.forfeit,
        leaving=_write_move(cash_out.leaving) if cash_out.leaving else None,
        aliases=cash_out.aliases,
    )


def _read_cash_out(stored: forms.CashOut) -> CashedOut:
    return CashedOut(
        person=stored.person,
        payments=stored.payments,
        mid_game=stored.mid_game,
        forfeit=stored.forfeit,
        leaving=_read_move(stored.leaving) if stored.leaving else None,
        aliases=stored.aliases,
    )
