"""The stored form of commands: a command's tag as `do`, and then its fields.

A few are stored otherwise, because they name something that a replay does not share with the table,
such as a question's id, a revision or a lot that was drawn.
"""

from collections.abc import Iterator
from typing import Any

from msgspec import convert

from dicetable.camera.virtual_tray import VirtualTray
from dicetable.games.values import Move
from dicetable.model.view import Plan
from dicetable.recording.files import Json
from dicetable.referee import commands
from dicetable.referee.commands import Command
from dicetable.referee.view import TableView
from dicetable.structs import replace, to_json


def command_types(base: type[Command[Any]] = Command) -> Iterator[type[Command[Any]]]:
    """Yields every class of command."""
    for kind in base.__subclasses__():
        yield from command_types(kind) if kind.__subclasses__() else [kind]


TAGGED = {tag: kind for kind in command_types() if (tag := kind.__struct_config__.tag)}


def write_command(command: Command[object], before: TableView, after: TableView) -> Json | None:
    """Stores a command that took the table from `before` to `after`, if a replay needs it."""
    tag = command.__struct_config__.tag
    if tag is None or (fields := _write_fields(command, before, after)) is None:
        return None
    return {"do": tag, **fields}


def _write_fields(command: Command[object], before: TableView, after: TableView) -> Json | None:
    question = before.question
    fields: Json | None
    match command:
        case commands.TakeOffer(offer):
            fields = {"verb": offer.verb}
        case commands.AnswerQuestion() if question:
            choice = question.default if command.choice is None else command.choice
            fields = {
                "topic": question.topic.value,
                "choice": question.choices[choice].label,
                "place": choice,
                "faces": command.faces,
                "by_meaning": command.by_meaning,
            }
        case commands.DismissQuestion():
            fields = {} if question and question.id == command.question else None
        case commands.PlayMove(move):
            fields = write_move(move)
        case commands.Correct(entry, faces):
            fields = {"place": [one.id for one in before.history].index(entry), "faces": faces}
        case commands.StartGame():
            fields = _write_start(after, abandon=command.abandon, laid=command.tray_counts)
        case commands.PlayAgain():
            fields = _write_start(after, abandon=False, laid=False)
        case commands.KeepAim():
            tray = before.preview.tray if before.preview else None
            fields = {"area": tray and tray.area, "die_size": tray and tray.die_size}
        case commands.ShowPicture() | commands.ArrangeTray():
            fields = {}  # The pictures that follow show how the tray changed.
        case _:
            fields = to_json(command)
            del fields["type"]  # msgspec puts the tag here.
    return fields


def _write_start(view: TableView, *, abandon: bool, laid: bool) -> Json:
    """Stores the game as it began, with its first player, who may have been drawn by lot."""
    assert view.game is not None
    assert view.plan is not None
    plan, setup = view.plan, view.game.setup
    return {
        "game": plan.game,
        "players": setup.players,
        "dice": plan.dice,
        "rules": plan.rules,
        "first": None if setup.first is None else setup.players[setup.first],
        "stake": plan.stake,
        "coins": plan.coins,
        "abandon": abandon,
        "laid": laid,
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
    return convert(stored, Move)


def read_command(stored: Json, view: TableView) -> Command[object] | None:
    """Rebuilds a recorded command, or gives None if it has no meaning in `view`."""
    command: Command[object] | None
    match kind := TAGGED[stored["do"]]:
        case commands.TakeOffer:
            game = view.game
            offers = (game.waiting.offer, *game.offers, game.who_won) if game else ()
            same = (offer for offer in offers if offer and offer.verb == stored["verb"])
            command = next(map(commands.TakeOffer, same), None)
        case commands.AnswerQuestion:
            command = _read_answer(stored, view)
        case commands.DismissQuestion:
            command = commands.DismissQuestion(view.question.id) if view.question else None
        case commands.PlayMove:
            command = commands.PlayMove(read_move(stored))
        case commands.Correct:
            entries = view.history[stored["place"] :]
            command = commands.Correct(entries[0].id, tuple(stored["faces"])) if entries else None
        case commands.StartGame | commands.PlayAgain:
            plan = convert(stored, Plan)
            command = commands.StartGame(plan, None, stored["abandon"], stored["laid"])
        case commands.ShowPicture | commands.ArrangeTray:
            command = commands.ArrangeTray(VirtualTray())
        case _:
            command = convert(stored, kind)
    return command


def _read_answer(stored: Json, view: TableView) -> commands.AnswerQuestion | None:
    question = view.question
    if question is None or question.topic != stored["topic"]:
        return None
    # A later release may reword a choice, or offer the same ones in another order.
    labels = [choice.label for choice in question.choices]
    choice = labels.index(stored["choice"]) if stored["choice"] in labels else stored["place"]
    answer = commands.AnswerQuestion(question.id, choice, by_meaning=stored["by_meaning"])
    return answer if stored["faces"] is None else replace(answer, faces=tuple(stored["faces"]))
