"""Every command has a stored form, or is known not to need one."""

import json
import re
from pathlib import Path

import pytest
from msgspec.structs import fields

from dicetable.recording import commands as stored
from dicetable.referee import commands
from support.party import Party

EVERY_COMMAND = [
    kind
    for kind in vars(commands).values()
    if isinstance(kind, type) and issubclass(kind, commands.Command) and not kind.__subclasses__()
]


@pytest.mark.parametrize("kind", EVERY_COMMAND)
def test_a_command_is_spelled_out_or_left_out(kind):
    assert re.search(rf"commands\.{kind.__name__}\b", Path(stored.__file__).read_text())


def test_no_field_of_a_plain_command_is_forgotten():
    for kind, attributes in stored.PLAIN.values():
        assert set(attributes.values()) == {field.name for field in fields(kind)}


def test_the_stored_commands_lead_another_table_to_the_same_game(tmp_path):
    def send(command):
        before = table.view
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
        assert send(commands.TypeLine("CCC")) == {"do": "move", "verb": "throw", "faces": ["C"] * 3}
        send(commands.TakeOffer(table.view.game.offers[0]))
        if table.view.question:
            send(commands.AnswerQuestion(table.view.question.id))
        send(commands.TypeLine("undo"))
        send(commands.TypeLine("join Kim"))
        send(commands.EnterThrow())
        send(commands.AnswerQuestion(table.view.question.id, faces=("L", "L", "R")))
        assert send(commands.TypeLine("correct 1 C . ."))["place"] == 0
        send(commands.TypeLine("rename A to Al"))
        send(commands.TypeLine("cash out Al"))
