"""Starting and abandoning games: who plays, with which dice, for how much, and who is first."""

import random
from collections.abc import Callable, Mapping
from types import MappingProxyType

from dicetable.games import GAMES, game_and_rules
from dicetable.games.checks import check_count
from dicetable.games.game import Game
from dicetable.games.values import Setup
from dicetable.games.words import fold, listed, quote
from dicetable.model.dates import Calendar
from dicetable.model.errors import RefusedError, StakeNeededError
from dicetable.model.events import Abandoned, Night, Started
from dicetable.model.ledger import Carry, Ledger
from dicetable.model.money import (
    MAX_AMOUNT,
    currency_in_words,
    currency_of,
    format_amount,
    parse_amount,
)
from dicetable.model.people import People
from dicetable.model.plans import remembered, who_left
from dicetable.model.replay import refusing
from dicetable.model.state import State
from dicetable.model.view import Plan
from dicetable.scoring.night import in_currency
from dicetable.scoring.scorekeeper import Scorekeeper
from dicetable.structs import replace

Taught = Mapping[str, str]
"""The kind of each taught set of dice, by the set's name."""
NONE_TAUGHT: Taught = MappingProxyType({})


def check_plan(keeper: Scorekeeper, plan: Plan, *, taught: Taught = NONE_TAUGHT) -> None:
    """Refuses a plan that makes no game. Whether a game is under way does not matter."""
    _begin(keeper.state, plan, taught, random.Random(0), keeper.calendar(keeper.state))


def priced(keeper: Scorekeeper, plan: Plan, stake: str | None) -> Plan:
    """Puts a typed stake into the plan. "£1" also chooses pounds, if the night still can."""
    if stake is None:
        return plan
    currency = plan.currency or currency_of(stake, keeper.state.currency)
    currency = in_currency(keeper.state, currency).currency
    return replace(plan, stake=parse_amount(stake, currency), currency=currency, lapsed_stake=None)


def start_game(keeper: Scorekeeper, plan: Plan, *, taught: Taught = NONE_TAUGHT) -> None:
    state, started = _begin(
        keeper.now(), plan, taught, keeper.chance, keeper.calendar(keeper.state)
    )
    if keeper.view.in_play and keeper.view.history:
        raise _unfinished(keeper)
    keeper.commit(state, started)


def play_again(
    keeper: Scorekeeper, *, taught: Taught = NONE_TAUGHT, update: Callable[[Plan], Plan] = replace
) -> None:
    """Starts the last plan again, less anybody who has cashed out, after `update` has seen it."""
    if keeper.view.in_play:
        raise _unfinished(keeper)
    if (plan := keeper.view.plan) is None:
        raise RefusedError("There is no game to play again. Start one.")
    if plan.lapsed_stake:
        currency = currency_in_words(keeper.view.currency)
        raise StakeNeededError(
            f"The stake was {plan.lapsed_stake}, but play is now for {currency}. "
            "Start a game with a new stake."
        )
    about = GAMES[plan.game].about
    left = who_left(keeper.state, plan.game)
    if left and len(plan.players) not in about.players:
        raise RefusedError(
            f"Without {listed(left, 'and')}, too few are left for {about.title}. "
            "Start a game with other players, or end the night."
        )
    start_game(keeper, update(plan), taught=taught)


def abandon(keeper: Scorekeeper) -> None:
    """Gives up the game. Stakes and rebuys go back, and so does the carry that it started with."""
    if not keeper.view.in_play:
        raise RefusedError("No game is under way, so there is none to abandon.")
    keeper.commit(replace(keeper.now(), paused=False).after(Abandoned()), Abandoned())


def last_plan(keeper: Scorekeeper, game: str) -> Plan | None:
    return remembered(keeper.state, game)


def carried(keeper: Scorekeeper, game: str) -> int:
    """Returns the chips left in the pot for the next `game`. While any are, the stake stays."""
    night = keeper.state.night
    carry = Ledger(night).carries.get(game) if night else None
    return carry.chips if carry else 0


def _unfinished(keeper: Scorekeeper) -> RefusedError:
    title = keeper.current_game()[0].start.title
    return RefusedError(f"A game of {title} is unfinished. Finish or abandon it first.")


def _begin(
    state: State, plan: Plan, taught: Taught, chance: random.Random, calendar: Calendar
) -> tuple[State, Started]:
    """Returns the state with the plan's game started, and the event that says so."""
    with refusing():
        rules, implied = game_and_rules(plan.game)
    name = rules.about.name
    if plan.currency is not None:
        state = in_currency(state, plan.currency)
    night, people = state.night, state.people
    if night is None:
        night = calendar.new_night(state.latest.id + 1 if state.latest else 1, state.currency)
        people = people.without_numbered_seats()
    people, seated = _seat(people, plan, rules)
    dice, kind = _dice(plan.dice, rules, taught)
    carry = Ledger(night).carries.get(name)
    coins = plan.coins and plan.stake > 0
    _check_stake(plan.stake, coins, carry, night.currency)
    first: int | None
    if plan.first is not None:
        first = _named_first(plan.first, seated, people)
    else:
        first = None if rules.about.rolls_off else _next_first(night, name, seated, people, chance)
    names = tuple(people[person].name for person in seated)
    with refusing():
        game = rules.start(
            Setup(names, kind, (*implied, *plan.rules), first, carry.chips if carry else 0)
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
    return state.after(started), started


def _seat(people: People, plan: Plan, rules: type[Game]) -> tuple[People, tuple[int, ...]]:
    with refusing():
        check_count(plan.players, rules.about)
    seated: list[int] = []
    for name in plan.players:
        people, person = people.including(name)
        if person.id in seated:
            raise RefusedError(f"The name {person.name} is repeated. Add an initial to one.")
        seated.append(person.id)
    return people, tuple(seated)


def _dice(wanted: str | None, rules: type[Game], taught: Taught) -> tuple[str, str]:
    """Returns the name and the kind of the dice that a plan asks for."""
    kinds = rules.about.dice
    if wanted is None or fold(wanted) in kinds:
        kind = kinds[0] if wanted is None else fold(wanted)
        return kind, kind
    usable = {name: kind for name, kind in taught.items() if kind in kinds}
    for name, kind in usable.items():
        if fold(name) == fold(wanted):
            return name, kind
    choices = listed([*kinds, *usable])
    raise RefusedError(f"{rules.about.title} is played with {choices} dice, not {quote(wanted)}.")


def _check_stake(stake: int, coins: bool, carry: Carry | None, currency: str) -> None:
    if type(stake) is not int or not 0 <= stake <= MAX_AMOUNT:
        raise RefusedError(f"A stake is from nothing to {format_amount(MAX_AMOUNT, currency)}.")
    if carry and (stake, coins) != (carry.left_by.stake, carry.left_by.coins):
        was = carry.left_by
        paid = "in cash" if was.coins else "on the tab"
        terms = f"{format_amount(was.stake, currency)} {paid}" if was.stake else "nothing"
        raise RefusedError(f"A pot is carried over, so the stake stays at {terms} until it is won.")


def _named_first(name: str, seated: tuple[int, ...], people: People) -> int:
    person = people.find(name)
    if person is None or person.id not in seated:
        choices = listed(people[person].name for person in seated)
        raise RefusedError(f"{quote(name)} is not playing. The first to throw is {choices}.")
    return seated.index(person.id)


def _next_first(
    night: Night, game: str, seated: tuple[int, ...], people: People, chance: random.Random
) -> int:
    """Chooses who starts. Seats are not equally good, so it moves left after each hand."""
    earlier = [record for record in night.records if record.start.game == game]
    if earlier and (first := earlier[-1].start.first) is not None:
        ring = [people[person].id for person in earlier[-1].start.people]
        if ring[first] in seated:
            return (seated.index(ring[first]) + (earlier[-1].result is not None)) % len(seated)
        for person in ring[first:] + ring[:first]:
            if person in seated:
                return seated.index(person)
    return chance.randrange(len(seated))
