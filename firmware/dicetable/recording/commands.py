"""The stored form of commands, spelled out name by name.

Nothing stored names a question's id or a revision, which a replay does not share with the table.
"""

from collections.abc import Callable, Mapping
from typing import Any

from dicetable.camera.virtual_tray import VirtualTray
from dicetable.games.values import Move
from dicetable.model.view import Plan
from dicetable.recording.files import Json
from dicetable.referee import commands
from dicetable.referee.commands import Command, Switch
from dicetable.referee.typed_moves import parse_line, parse_own_move
from dicetable.referee.view import TableView
from dicetable.structs import replace

PLAIN: Mapping[str, tuple[type[Command[Any]], Mapping[str, str]]] = {
    "count": (commands.PressOk, {}),
    "enter": (commands.EnterThrow, {}),
    "join": (commands.Join, {"name": "name", "right_of": "right_of"}),
    "undo": (commands.Undo, {}),
    "pause": (commands.Pause, {"on": "on"}),
    "time-up": (commands.CallTime, {}),
    "abandon": (commands.Abandon, {}),
    "end-night": (commands.EndNight, {}),
    "add-person": (commands.AddPerson, {"name": "name"}),
    "add-people": (commands.AddPeople, {"list": "text"}),
    "rename": (commands.RenamePerson, {"person": "person", "name": "name"}),
    "merge": (commands.MergePeople, {"person": "person", "into": "into"}),
    "forget": (commands.ForgetPerson, {"person": "person"}),
    "cash-out": (commands.CashOut, {"name": "name", "preview": "preview"}),
    "currency": (commands.SetCurrency, {"code": "code"}),
    "aim": (commands.Aim, {"on": "on"}),
    "choose-dice": (commands.ChooseDice, {"kind": "kind", "name": "name"}),
    "rename-dice": (commands.RenameDice, {"name": "name", "to": "new_name"}),
    "remove-dice": (commands.RemoveDice, {"name": "name"}),
    "lesson": (commands.StartLesson, {"kind": "kind", "optional_faces": "optional_faces"}),
    "learn": (commands.LearnFace, {"face": "face"}),
    "skip-face": (commands.SkipFace, {}),
    "finish-lesson": (
        commands.FinishLesson,
        {"name": "name", "like": "like", "replace": "replace"},
    ),
    "cancel-lesson": (commands.CancelLesson, {}),
}
"""By its stored name, each command whose fields are JSON values: {stored field: attribute}."""

LEFT_OUT = (
    commands.CheckPlan,
    commands.GetPlans,
    commands.GetTimeLeft,
    commands.FinishWriting,
    commands.GiveTime,
    commands.SetBanker,
    commands.SetDate,
    commands.SaveLastMinute,
    commands.GetLastMinute,
    commands.Restore,
)
"""None of these changes what a press does, but for a restore, which begins a new part."""

KEEP_AIM, CHANGE_TRAY = "keep-aim", "change-tray"


def write_command(command: Command[object], before: TableView, after: TableView) -> Json | None:
    """A command that took the table from `before` to `after`. None if a replay can do without."""
    if isinstance(command, LEFT_OUT):
        return None
    if isinstance(command, commands.TypeLine):
        return write_command(parse_line(command.text, before), before, after)
    if isinstance(command, commands.TypeOwnMove):
        return write_command(parse_own_move(command.text, command.person, before), before, after)
    for name, (kind, attributes) in PLAIN.items():
        if type(command) is kind:
            return {"do": name} | {key: getattr(command, one) for key, one in attributes.items()}
    if isinstance(command, commands.ThrowCommand):
        return _write_throw_command(command, before)
    return _write_other(command, before, after)


def _write_throw_command(command: commands.ThrowCommand, before: TableView) -> Json | None:
    question = before.question
    match command:
        case commands.TakeOffer(offer):
            return {"do": "offer", "verb": offer.verb}
        case commands.AnswerQuestion() if question:
            choice = question.default if command.choice is None else command.choice
            return {
                "do": "answer",
                "topic": question.topic.value,
                "choice": question.choices[choice].label,
                "place": choice,
                "faces": command.faces,
                "by_meaning": command.by_meaning,
            }
        case commands.DismissQuestion():
            return {"do": "dismiss"} if question and question.id == command.question else None
    return None


def _write_other(command: Command[object], before: TableView, after: TableView) -> Json | None:
    match command:
        case commands.PlayMove(move):
            return {"do": "move", **write_move(move)}
        case commands.Correct(entry, faces):
            place = [one.id for one in before.history].index(entry)
            return {"do": "correct", "place": place, "faces": faces}
        case commands.StartGame():
            return _write_start(after) | {"abandon": command.abandon, "laid": command.tray_counts}
        case commands.PlayAgain():
            return _write_start(after) | {"abandon": False, "laid": False}
        case commands.SetSwitch(switch, on):
            return {"do": "switch", "name": switch.value, "on": on}
        case commands.KeepAim():
            tray = before.preview.tray if before.preview else None
            return {"do": KEEP_AIM, "area": tray and tray.area, "die_size": tray and tray.die_size}
        case commands.ShowPicture() | commands.ArrangeTray():
            return {"do": CHANGE_TRAY}
    return None


def _write_start(view: TableView) -> Json:
    """The game as it began, so with the first player, who may have been drawn by lot."""
    assert view.game is not None
    assert view.plan is not None
    plan, setup = view.plan, view.game.setup
    return {
        "do": "start",
        "game": plan.game,
        "players": setup.players,
        "dice": plan.dice,
        "rules": plan.rules,
        "first": None if setup.first is None else setup.players[setup.first],
        "stake": plan.stake,
        "coins": plan.coins,
    }


def write_move(move: Move) -> Json:
    fields = {
        "verb": move.verb,
        "faces": move.faces,
        "seat": move.seat,
        "numbers": move.numbers,
        "by_meaning": move.by_meaning or None,
        "name": move.name or None,
    }
    return {name: value for name, value in fields.items() if value not in (None, ())}


def read_move(stored: Json) -> Move:
    return Move(
        verb=stored["verb"],
        faces=tuple(stored.get("faces", ())),
        seat=stored.get("seat"),
        numbers=tuple(stored.get("numbers", ())),
        by_meaning=stored.get("by_meaning", False),
        name=stored.get("name", ""),
    )


def read_command(stored: Json, view: TableView) -> Command[object] | None:
    """None if it has no meaning in `view`, as an answer to a question that was not asked."""
    if stored["do"] in PLAIN:
        kind, attributes = PLAIN[stored["do"]]
        return kind(**{one: stored[key] for key, one in attributes.items()})
    return _READERS[stored["do"]](stored, view)


def _read_offer(stored: Json, view: TableView) -> commands.TakeOffer | None:
    offers = (view.game.waiting.offer, *view.game.offers) if view.game else ()
    same = (offer for offer in offers if offer and offer.verb == stored["verb"])
    return next(map(commands.TakeOffer, same), None)


def _read_answer(stored: Json, view: TableView) -> commands.AnswerQuestion | None:
    question = view.question
    if question is None or question.topic != stored["topic"]:
        return None
    # A later release may reword a choice, or offer the same ones in another order.
    labels = [choice.label for choice in question.choices]
    choice = labels.index(stored["choice"]) if stored["choice"] in labels else stored["place"]
    answer = commands.AnswerQuestion(question.id, choice, by_meaning=stored["by_meaning"])
    return answer if stored["faces"] is None else replace(answer, faces=tuple(stored["faces"]))


def _read_correction(stored: Json, view: TableView) -> commands.Correct | None:
    if stored["place"] >= len(view.history):
        return None
    return commands.Correct(view.history[stored["place"]].id, tuple(stored["faces"]))


def _read_start(stored: Json, _view: TableView) -> commands.StartGame:
    plan = Plan(
        game=stored["game"],
        players=tuple(stored["players"]),
        dice=stored["dice"],
        rules=tuple(stored["rules"]),
        first=stored["first"],
        stake=stored["stake"],
        coins=stored["coins"],
    )
    return commands.StartGame(plan, abandon=stored["abandon"], tray_counts=stored["laid"])


_READERS: Mapping[str, Callable[[Json, TableView], Command[object] | None]] = {
    "offer": _read_offer,
    "answer": _read_answer,
    "dismiss": lambda _, view: (
        commands.DismissQuestion(view.question.id) if view.question else None
    ),
    "move": lambda stored, _: commands.PlayMove(read_move(stored)),
    "correct": _read_correction,
    "start": _read_start,
    "switch": lambda stored, _: commands.SetSwitch(Switch(stored["name"]), stored["on"]),
    KEEP_AIM: lambda *_: commands.KeepAim(),
    # The pictures that follow show how it changed.
    CHANGE_TRAY: lambda *_: commands.ArrangeTray(VirtualTray()),
}
