"""How each game was last set up, as the state's settings keep it."""

from collections.abc import Iterable

from dicetable.games import GAMES
from dicetable.model.events import Started
from dicetable.model.state import State
from dicetable.model.view import Plan
from dicetable.structs import replace


def remembering(state: State, start: Started, seating: Iterable[int]) -> State:
    """Notes a game's set-up as the last of all, and of its kind. `seating` is clockwise."""
    plan = {"people": list(seating), "dice": start.dice, "rules": list(start.rules)}
    money = {"stake": start.stake, "coins": start.coins}
    return state.remembering({"game": start.game, f"plan.{start.game}": plan | money})


def remembered(state: State, game: str | None) -> Plan | None:
    """Returns the last plan for a game, less those who have cashed out or left the roster."""
    if game is None or game not in GAMES or (stored := state.settings.get(f"plan.{game}")) is None:
        return None
    plan = Plan(
        game=game,
        players=tuple(name for name, here in _players(state, game).items() if here),
        dice=stored["dice"],
        rules=tuple(stored["rules"]),
        stake=stored["stake"],
        coins=stored["coins"],
    )
    if "currency" not in stored:
        return plan
    priced = replace(plan, currency=stored["currency"]).in_currency(state.currency)
    return replace(priced, currency=None)


def who_left(state: State, game: str) -> tuple[str, ...]:
    """Returns the players whom `remembered` leaves out."""
    return tuple(name for name, here in _players(state, game).items() if not here)


def pinning_currency(state: State) -> State:
    """Marks each remembered stake as being in today's currency, before that is changed."""
    plans = {key: plan for key, plan in state.settings.items() if key.startswith("plan.")}
    return state.remembering(
        {key: {"currency": state.currency} | plan for key, plan in plans.items()}
    )


def _players(state: State, game: str) -> dict[str, bool]:
    """Says of each of a plan's players whether they are still here."""
    people = state.people
    # A retired seat's name goes to tonight's stranger.
    gone = people.forgotten - people.retired
    if state.night:
        gone |= state.night.cashed_out(people)
    players = (people[person] for person in state.settings[f"plan.{game}"]["people"])
    return {player.name: player.id not in gone for player in players}
