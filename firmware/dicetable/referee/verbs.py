"""Carries out each scoring command with the scorekeeper's verbs."""

from collections.abc import Mapping
from functools import singledispatch

from dicetable.games import GAMES
from dicetable.model.names import read_names
from dicetable.model.people import Person
from dicetable.model.view import Added, CashOutResult, Change, Entry, Plan
from dicetable.referee import commands
from dicetable.scoring import moves, new_game, night, roster
from dicetable.scoring.cash_out import cash_out, preview_cash_out
from dicetable.scoring.correction import correct
from dicetable.scoring.new_game import Taught
from dicetable.scoring.scorekeeper import Scorekeeper
from dicetable.scoring.undo import undo


@singledispatch
def perform(command: object, keeper: Scorekeeper, taught: Taught) -> object:
    """Calls the function below that takes this command, and returns its result."""
    raise TypeError(f"{command!r} is no scoring command")


@perform.register
def _(command: commands.PlayMove, keeper: Scorekeeper, _taught: Taught) -> Entry:
    return moves.play_move(keeper, command.move)


@perform.register
def _(command: commands.Join, keeper: Scorekeeper, _taught: Taught) -> Entry:
    return moves.join(keeper, command.name, command.right_of)


@perform.register
def _(_command: commands.Undo, keeper: Scorekeeper, _taught: Taught) -> Change:
    return undo(keeper)


@perform.register
def _(command: commands.Correct, keeper: Scorekeeper, _taught: Taught) -> Change:
    return correct(keeper, command.entry, command.faces)


@perform.register
def _(command: commands.Pause, keeper: Scorekeeper, _taught: Taught) -> None:
    (moves.pause if command.on else moves.resume)(keeper)


@perform.register
def _(_command: commands.CallTime, keeper: Scorekeeper, _taught: Taught) -> Entry | None:
    return moves.call_time(keeper)


@perform.register
def _(_command: commands.GetTimeLeft, keeper: Scorekeeper, _taught: Taught) -> float | None:
    return moves.time_left(keeper)


@perform.register
def _(command: commands.CheckPlan, keeper: Scorekeeper, taught: Taught) -> Plan:
    plan = _priced(keeper, command.plan, command.stake)
    new_game.check_plan(keeper, plan, taught=taught)
    return plan


@perform.register
def _(command: commands.StartGame, keeper: Scorekeeper, taught: Taught) -> None:
    plan = _priced(keeper, command.plan, command.stake)
    if command.abandon and keeper.view.in_play and keeper.view.history:
        new_game.check_plan(keeper, plan, taught=taught)
        new_game.abandon(keeper)
    new_game.start_game(keeper, plan, taught=taught)


def _priced(keeper: Scorekeeper, plan: Plan, stake: str | None) -> Plan:
    return plan if stake is None else new_game.priced(keeper, plan, stake)


@perform.register
def _(_command: commands.PlayAgain, keeper: Scorekeeper, taught: Taught) -> None:
    new_game.play_again(keeper, taught=taught)


@perform.register
def _(_command: commands.Abandon, keeper: Scorekeeper, _taught: Taught) -> None:
    new_game.abandon(keeper)


@perform.register
def _(_command: commands.EndNight, keeper: Scorekeeper, _taught: Taught) -> None:
    night.end_night(keeper)


@perform.register
def _(_command: commands.GetPlans, keeper: Scorekeeper, _taught: Taught) -> commands.Plans:
    plans: Mapping[str, Plan] = {
        game: plan for game in GAMES if (plan := new_game.last_plan(keeper, game))
    }
    return commands.Plans(plans, keeper.view.plan.players if keeper.view.plan else ())


@perform.register
def _(command: commands.AddPerson, keeper: Scorekeeper, _taught: Taught) -> Added:
    return roster.add_person(keeper, command.name)


@perform.register
def _(command: commands.AddPeople, keeper: Scorekeeper, _taught: Taught) -> tuple[Added, ...]:
    return roster.add_people(keeper, read_names(command.text))


@perform.register
def _(command: commands.RenamePerson, keeper: Scorekeeper, _taught: Taught) -> Person:
    return roster.rename_person(keeper, command.person, command.name)


@perform.register
def _(command: commands.MergePeople, keeper: Scorekeeper, _taught: Taught) -> Person:
    return roster.merge_people(keeper, command.person, command.into)


@perform.register
def _(command: commands.ForgetPerson, keeper: Scorekeeper, _taught: Taught) -> None:
    roster.forget_person(keeper, command.person)


@perform.register
def _(command: commands.CashOut, keeper: Scorekeeper, _taught: Taught) -> CashOutResult:
    return (preview_cash_out if command.preview else cash_out)(keeper, command.name)


@perform.register
def _(command: commands.SetCurrency, keeper: Scorekeeper, _taught: Taught) -> None:
    night.set_currency(keeper, command.code)


@perform.register
def _(command: commands.SetBanker, keeper: Scorekeeper, _taught: Taught) -> None:
    night.set_banker(keeper, command.person, command.night)


@perform.register
def _(command: commands.SetDate, keeper: Scorekeeper, _taught: Taught) -> None:
    night.set_date(keeper, command.day, command.night)


@perform.register
def _(command: commands.GiveTime, keeper: Scorekeeper, _taught: Taught) -> None:
    night.give_time(keeper, command.now, command.minutes_east)


@perform.register
def _(command: commands.SetSwitch, keeper: Scorekeeper, _taught: Taught) -> None:
    keeper.remember(command.switch, command.on)


@perform.register
def _(command: commands.Restore, keeper: Scorekeeper, _taught: Taught) -> None:
    keeper.restore(command.backup)


@perform.register
def _(_command: commands.FinishWriting, keeper: Scorekeeper, _taught: Taught) -> None:
    keeper.flush()
