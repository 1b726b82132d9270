"""From a plan to a started game: who, with which dice, for how much, and who throws first."""

import random
from dataclasses import replace
from datetime import date
from pathlib import Path

from dicetable.games import game_named
from dicetable.games.game import Game
from dicetable.games.values import Setup
from dicetable.games.words import fold, listed, quote
from dicetable.night.errors import RefusedError
from dicetable.night.ledger import Carry, Ledger
from dicetable.night.money import CURRENCIES, MAX_AMOUNT, PLAIN, currency_code, format_amount
from dicetable.night.people import People
from dicetable.night.position import refusing
from dicetable.night.records import Night, Started
from dicetable.night.state import State
from dicetable.night.view import Plan


def begin(state: State, plan: Plan, data: Path, chance: random.Random) -> tuple[State, Started]:
    """The state with the plan's game started, and the event that says so."""
    with refusing():
        rules = game_named(plan.game)
    name = rules.about.name
    if plan.currency is not None:
        state = in_currency(state, plan.currency)
    night = state.night or _new_night(state)
    people, seated = _seat(state.people, plan, rules)
    dice, kind = _dice(plan.dice, rules, data)
    carry = Ledger(night).carries.get(name)
    coins = plan.coins and plan.stake > 0
    _check_stake(plan.stake, coins, carry, night.currency)
    first: int | None
    if plan.first is not None:
        first = _named_first(plan.first, seated, people)
    else:
        first = None if rules.about.rolls_off else _next_first(night, name, seated, chance)
    names = tuple(people.names[person] for person in seated)
    with refusing():
        game = rules.start(
            Setup(names, kind, tuple(plan.rules), first, carry.chips if carry else 0)
        )
    started = Started(
        game=name,
        title=rules.about.title,
        version=rules.about.version,
        people=seated,
        dice=dice,
        kind=kind,
        faces=game.faces,
        rules=game.setup.rules,
        first=first,
        carry=game.setup.carry,
        stake=plan.stake,
        coins=coins,
        unit=game.board.unit,
        standings=game.board.standings,
    )
    state = replace(state, people=people, latest=night, seconds=0.0, paused=False)
    return remembering(state.after(started), started), started


def remembering(state: State, start: Started) -> State:
    """With this as the last plan of all, and the last for its game."""
    plan = {"people": list(start.people), "dice": start.dice, "rules": list(start.rules)}
    money = {"stake": start.stake, "coins": start.coins}
    return state.remembering({"game": start.game, f"plan.{start.game}": plan | money})


def remembered(state: State, game: str | None) -> Plan | None:
    if game is None or (plan := state.settings.get(f"plan.{game}")) is None:
        return None
    here = [person for person in plan["people"] if person not in state.people.forgotten]
    names = tuple(state.people.names[person] for person in here)
    return Plan(game, names, plan["dice"], tuple(plan["rules"]), None, plan["stake"], plan["coins"])


def in_currency(state: State, code: str) -> State:
    code, night = currency_code(code), state.night
    if night is None:
        return state.remembering({"currency": code})
    if code != night.currency and night.staked:
        # Bare numbers may still be given a symbol, as long as they keep their value.
        same_coins = CURRENCIES[code].decimals == CURRENCIES[PLAIN].decimals
        if night.currency != PLAIN or not same_coins:
            played = "plain amounts" if night.currency == PLAIN else night.currency
            raise RefusedError(f"Tonight's money is in {played}. End the night to play for {code}.")
    return replace(state, latest=replace(night, currency=code)).remembering({"currency": code})


def _new_night(state: State) -> Night:
    number = state.latest.id + 1 if state.latest else 1
    return Night(number, state.currency, date.today().isoformat())


def _seat(people: People, plan: Plan, rules: type[Game]) -> tuple[People, tuple[int, ...]]:
    about = rules.about
    if len(plan.players) not in about.players:
        raise RefusedError(
            f"{about.title} takes {about.players[0]} to {about.players[-1]} players, "
            f"not {len(plan.players)}."
        )
    seated: list[int] = []
    for name in plan.players:
        people, person = people.including(name)
        if person.id in seated:
            raise RefusedError(f"The name {person.name} is repeated. Add an initial to one.")
        seated.append(person.id)
    return people, tuple(seated)


def _dice(wanted: str | None, rules: type[Game], data: Path) -> tuple[str, str]:
    """The name and the kind."""
    kinds = rules.about.dice
    if wanted is None or fold(wanted) in kinds:
        kind = kinds[0] if wanted is None else fold(wanted)
        return kind, kind
    from dicetable_vision.taught_store import taught_sets  # Slow to import, and seldom needed.

    taught = {name: kind for name, kind in taught_sets(data).items() if kind in kinds}
    for name, kind in taught.items():
        if fold(name) == fold(wanted):
            return name, kind
    choices = listed([*kinds, *taught])
    raise RefusedError(f"{rules.about.title} is played with {choices} dice, not {quote(wanted)}.")


def _check_stake(stake: int, coins: bool, carry: Carry | None, currency: str) -> None:
    if type(stake) is not int or not 0 <= stake <= MAX_AMOUNT:
        raise RefusedError(f"A stake is from nothing to {format_amount(MAX_AMOUNT, currency)}.")
    if carry and (stake, coins) != (carry.left_by.stake, carry.left_by.coins):
        was = carry.left_by
        paid = "in coins" if was.coins else "on the tab"
        terms = f"{format_amount(was.stake, currency)} {paid}" if was.stake else "nothing"
        raise RefusedError(f"A pot is carried over, so the stake stays at {terms} until it is won.")


def _named_first(name: str, seated: tuple[int, ...], people: People) -> int:
    person = people.find(name)
    if person is None or person.id not in seated:
        choices = listed(people.names[person] for person in seated)
        raise RefusedError(f"{quote(name)} is not playing. The first to throw is {choices}.")
    return seated.index(person.id)


def _next_first(night: Night, game: str, seated: tuple[int, ...], chance: random.Random) -> int:
    """Seats are not equally good, so the first throw moves left after each finished hand."""
    earlier = [record for record in night.records if record.start.game == game]
    if earlier and (first := earlier[-1].start.first) is not None:
        people, step = earlier[-1].start.people, earlier[-1].result is not None
        if people[first] in seated:
            return (seated.index(people[first]) + step) % len(seated)
        for person in people[first:] + people[:first]:
            if person in seated:
                return seated.index(person)
    return chance.randrange(len(seated))
