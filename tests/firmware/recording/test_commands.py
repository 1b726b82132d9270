"""Commands are recorded in a fixed form, which leads a replay to the same game."""

import json

import pytest

from dicetable.recording import commands as stored
from dicetable.referee import commands
from dicetable.referee.typed_moves import parse_line
from support.party import Party

FORMAT_1 = [
    ({"do": "count"}, commands.PressOk()),
    ({"do": "enter"}, commands.EnterThrow()),
    ({"do": "undo"}, commands.Undo()),
    ({"do": "time-up"}, commands.CallTime()),
    ({"do": "abandon"}, commands.Abandon()),
    ({"do": "end-night"}, commands.EndNight()),
    ({"do": "skip-face"}, commands.SkipFace()),
    ({"do": "cancel-lesson"}, commands.CancelLesson()),
    ({"do": "pause", "on": True}, commands.Pause(on=True)),
    ({"do": "aim", "on": False}, commands.Aim(on=False)),
    ({"do": "switch", "name": "muted", "on": True}, commands.SetSwitch("muted", on=True)),
    ({"do": "join", "name": "Di", "right_of": 1}, commands.Join("Di", 1)),
    ({"do": "cash-out", "name": "Di", "preview": False}, commands.CashOut("Di")),
    ({"do": "add-person", "name": None}, commands.AddPerson()),
    ({"do": "add-people", "list": "Di, Ed"}, commands.AddPeople("Di, Ed")),
    ({"do": "rename", "person": 1, "name": "Al"}, commands.RenamePerson(1, "Al")),
    ({"do": "merge", "person": 1, "into": 2}, commands.MergePeople(1, 2)),
    ({"do": "forget", "person": 1}, commands.ForgetPerson(1)),
    ({"do": "currency", "code": "GBP"}, commands.SetCurrency("GBP")),
    ({"do": "choose-dice", "kind": "lcr", "name": "red"}, commands.ChooseDice("lcr", "red")),
    ({"do": "rename-dice", "name": "red", "to": "pink"}, commands.RenameDice("red", "pink")),
    ({"do": "remove-dice", "name": "red"}, commands.RemoveDice("red")),
    ({"do": "lesson", "kind": "lcr", "optional_faces": True}, commands.StartLesson("lcr")),
    ({"do": "learn", "face": "L"}, commands.LearnFace("L")),
    (
        {"do": "finish-lesson", "name": "red", "like": "lcr", "replace": None},
        commands.FinishLesson("red", "lcr"),
    ),
]


def test_commands_keep_the_stored_forms_of_format_1(party):
    for form, command in FORMAT_1:
        assert stored.read_command(form, party.view) == command
        assert stored.write_command(command, party.view, party.view) == form


def test_a_command_that_this_release_does_not_know_is_not_passed_over(party):
    with pytest.raises(LookupError):
        stored.read_command({"do": "juggle"}, party.view)


def test_the_stored_commands_lead_another_table_to_the_same_game(tmp_path):
    def send(command):
        before = table.view
        command = parse_line(command, before) if isinstance(command, str) else command
        table.send(command)
        written = json.loads(json.dumps(stored.write_command(command, before, table.view)))
        other.send(stored.read_command(written, other.view))
        assert other.view.game == table.view.game
        return written

    with Party(tmp_path / "one") as table, Party(tmp_path / "other") as other:
        other.send(commands.AddPerson("A"))  # So that the two share no revision.
        players = tuple("ABCDEFGHIJ")
        start = send(commands.StartGame(commands.Plan("lcr", players, rules=("rebuy",))))
        assert start["first"] == table.turn
        assert send("CCC") == {"do": "move", "verb": "throw", "faces": ["C"] * 3}
        send(commands.TakeOffer(table.view.game.offers[0]))
        if table.view.question:
            send(commands.AnswerQuestion(table.view.question.id))
        send("undo")
        send("join Kim")
        send(commands.EnterThrow())
        send(commands.AnswerQuestion(table.view.question.id, faces=("L", "L", "R")))
        assert send("correct 1 C . .")["place"] == 0
        send(commands.Holding(((1, 2), (0, 1), (2, 4))))
        send(commands.Reseat(tuple(reversed(table.view.game.board.order))))
        send(commands.TakeOffer(table.view.game.who_won))
        send(commands.AnswerQuestion(table.view.question.id, 3))
        send("winner B")
        send("rename A to Al")
        send("cash out Al")
