"""Turns a line that somebody typed, in the terminal or for `/api/move`, into a command."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import date

from dicetable.games.values import THROW
from dicetable.games.words import alone, fold, quote, split_move
from dicetable.model.errors import RefusedError
from dicetable.model.people import find_person
from dicetable.model.replay import refusing
from dicetable.model.view import Entry, View
from dicetable.referee import commands
from dicetable.referee.commands import Command
from dicetable.referee.referee import Referee


class TypeLine(Command[object], frozen=True):
    """Runs the command that a typed line stands for, and gives its result."""

    text: str

    def run(self, referee: Referee) -> object:
        return referee.send(parse_line(self.text, referee.view))


class TypeOwnMove(Command[Entry], frozen=True):
    """Makes a guest's typed throw, stand or steal. It is refused unless it is their turn."""

    person: int
    text: str

    def run(self, referee: Referee) -> Entry:
        return referee.send(parse_own_move(self.text, self.person, referee.view))


_ONE_WORD: Mapping[str, Command[object]] = {
    "undo": commands.Undo(),
    "again": commands.PlayAgain(),
    "abandon": commands.Abandon(),
    "end": commands.EndNight(),
    "noted": commands.AcknowledgeLoss(),
    "pause": commands.Pause(on=True),
    "resume": commands.Pause(on=False),
}


def parse_line(text: str, view: View) -> Command[object]:
    """The command for `text`: one of the night's, or else a move in the game on the table."""
    with refusing():
        verb, rest = split_move(text)
        if verb in _ONE_WORD:
            alone(verb, rest)
            return _ONE_WORD[verb]
        for pattern, read in _WITH_WORDS.items():
            # Not folded, since a name keeps its capitals.
            if found := re.fullmatch(rf"\W*{pattern}\b\s*(.*)", text.strip(), re.IGNORECASE):
                return read(found[1], view)
        if view.game is None:
            raise RefusedError("No game is under way. Start one, or play the last one again.")
        return commands.PlayMove(view.game.parse(text))


def parse_own_move(text: str, person: int, view: View) -> commands.PlayMove:
    """The move in `text`, if it is all that the game now asks of that person."""
    game = view.game
    if game is None or game.waiting.seat is None or view.seats[game.waiting.seat].id != person:
        raise RefusedError("It is not your turn.")
    if view.paused:
        raise RefusedError("The game is paused.")
    move, waiting = game.parse(text), game.waiting
    # In a game of secret dice, what is asked is a verdict on other people.
    chosen = waiting.offer and move.verb == waiting.offer.verb and not game.about.secret
    if not (move.verb == THROW or move == waiting.stand or chosen):
        raise RefusedError("Only the host can make that move.")
    return commands.PlayMove(move)


def _cash_out(name: str, _view: View) -> commands.CashOut:
    if not name:
        raise RefusedError("Say who is leaving: cash out NAME.")
    return commands.CashOut(name)


def _correct(words: str, view: View) -> commands.Correct:
    found = re.fullmatch(r"([0-9]{1,6}):? ?(.+)", fold(words))
    if found and view.game and 1 <= int(found[1]) <= len(view.history):
        move = view.game.parse(found[2])
        if move.verb == THROW:
            return commands.Correct(view.history[int(found[1]) - 1].id, move.faces)
    raise RefusedError("Give a throw's number in 'history' and its right faces: correct 3 FACES.")


def _add(name: str, _view: View) -> commands.AddPerson | commands.AddPeople:
    return commands.AddPeople(name) if "," in name else commands.AddPerson(name or None)


def _merge(words: str, view: View) -> commands.MergePeople:
    person, *into = re.split(r"\s+into\s+", words, maxsplit=1, flags=re.IGNORECASE)
    if not into:
        raise RefusedError("Say which name is to stay: merge NAME into NAME.")
    return commands.MergePeople(_on_roster(person, view), _on_roster(into[0], view))


def _banker(name: str, view: View) -> commands.SetBanker:
    if not name:
        raise RefusedError("Say who holds the money: banker NAME, or no banker.")
    return commands.SetBanker(_on_roster(name, view))


def _date(words: str, _view: View) -> commands.SetDate:
    # Only year first, since 03/04 is March in one country and April in another.
    with suppress(ValueError):
        if found := re.fullmatch(r"(\S+)(?: (?:for )?night ([0-9]{1,6}))?", fold(words)):
            return commands.SetDate(
                date.fromisoformat(found[1]), int(found[2]) if found[2] else None
            )
    raise RefusedError("Write the date year first: date 2026-12-25, or date 2026-12-25 night 3.")


def _rename(words: str, view: View) -> commands.RenamePerson:
    old, *new = re.split(r"\s+to\s+", words, maxsplit=1, flags=re.IGNORECASE)
    if not new:
        raise RefusedError("Give the old name and the new: rename NAME to NAME.")
    return commands.RenamePerson(_on_roster(old, view), new[0])


def _forget(name: str, view: View) -> commands.ForgetPerson:
    return commands.ForgetPerson(_on_roster(name, view))


def _currency(code: str, _view: View) -> commands.SetCurrency:
    return commands.SetCurrency(code)


def _on_roster(name: str, view: View) -> int:
    if person := find_person(view.roster, name):
        return person.id
    raise RefusedError(f"Nobody on the list is called {quote(name)}.")


_WITH_WORDS: Mapping[str, Callable[[str, View], Command[object]]] = {
    r"cash\s*-?out": _cash_out,
    "correct": _correct,
    "add": _add,
    "rename": _rename,
    "forget": _forget,
    "merge": _merge,
    "banker": _banker,
    r"no\s+banker$": lambda _words, _view: commands.SetBanker(None),
    "date": _date,
    "currency": _currency,
}
