"""How each game was last set up, as the state's settings keep it."""

from dicetable.model.events import Started
from dicetable.model.state import State
from dicetable.model.view import Plan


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
