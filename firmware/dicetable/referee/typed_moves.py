"""Turns a line that somebody typed, in the terminal or for `/api/move`, into a command."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from functools import partial

from msgspec import Struct

from dicetable.games.values import THROW
from dicetable.games.words import alone, fold, quote, split_move, tidy, unquoted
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


class TypedVerb(Struct, frozen=True):
    """A line that can be typed in any game. The games' own moves are in their `verbs`."""

    usage: str
    help: str
    read: Callable[[str, View], Command[object]] | Command[object]
    """Makes the command from the words that follow, or is the command of a verb without any."""
    pattern: str = ""
    """Matches the verb itself, where that is not just the first word of `usage`."""
    follows_a_name: bool = False
    """Whether the verb comes after a name, in which case `read` is given the whole line."""


def parse_line(text: str, view: View) -> Command[object]:
    """Reads `text` as one of `TYPED_VERBS`, or else as a move in the game on the table."""
    with refusing():
        word, rest = split_move(text)
        # The line is not folded, since a name keeps its capitals.
        line = tidy(text)
        for verb in TYPED_VERBS:
            pattern = verb.pattern or verb.usage.split()[0]
            if isinstance(verb.read, Command):
                if word == verb.usage:
                    alone(word, rest)
                    return verb.read
            elif verb.follows_a_name:
                if re.search(rf" {pattern}\b", line, re.IGNORECASE):
                    return verb.read(line.removesuffix("."), view)
            elif found := re.fullmatch(rf"\W*({pattern})\b:?\s*(.*)", line, re.IGNORECASE):
                return verb.read(found[2], view)
        if view.game is None:
            raise RefusedError("No game is under way. Start one, or play the last one again.")
        return commands.PlayMove(view.game.parse(text))


def parse_own_move(text: str, person: int, view: View) -> commands.PlayMove:
    """Reads the move in `text`, if it is all that the game now asks of that person."""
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


def _winner(words: str, view: View, *, lost: bool = False) -> commands.CorrectWinner:
    """Reads "NAME", "NAME in game 2" or "of game 2 is NAME"."""
    name, number = words, None
    for way in (_NAME_THEN_GAME, _GAME_THEN_NAME):
        if not find_person(view.roster, words) and (found := re.fullmatch(way, words, re.I)):
            name, number = found["name"], int(found["number"])
    if not name:
        verb = "loser" if lost else "winner"
        raise RefusedError(f"Say who it really was: {verb} NAME, or {verb} NAME game 2.")
    return commands.CorrectWinner(_on_roster(name, view), number, lost)


def _household(line: str, view: View) -> commands.SetPayer:
    payer, members = re.split(r" pays for\b:? ?", line, maxsplit=1, flags=re.IGNORECASE)
    return commands.SetPayer(_several(members, view), _on_roster(payer, view))


def _alone(line: str, view: View) -> commands.SetPayer:
    return commands.SetPayer(_several(re.sub(r"(?i) pays? alone$", "", line), view), None)


def _several(names: str, view: View) -> tuple[int, ...]:
    """Reads "Emma, Noah and Liam" as ids. A name may itself have an "and" in it."""
    found: list[str] = []
    for part in filter(None, map(str.strip, names.split(","))):
        whole = find_person(view.roster, part)
        found += [part] if whole else filter(None, re.split(r"(?i)(?:^| )(?:and|&) ", part))
    return tuple(_on_roster(name, view) for name in found)


def _tick(line: str, view: View) -> commands.TickPayment:
    found = re.fullmatch(r"(.+?) (?:has )?(not )?paid (.+)", line, re.IGNORECASE)
    if found is None:
        raise RefusedError("Say who has paid whom: Ann paid Bob.")
    payee, amount = found[3], None
    if not find_person(view.roster, payee):
        # An amount may follow the name, in one word or in two as in "5 kr".
        cuts = (payee.rsplit(" ", words) for words in (1, 2))
        payee, *rest = next((cut for cut in cuts if find_person(view.roster, cut[0])), [payee])
        amount = " ".join(rest) or None
    return commands.TickPayment(found[1], payee, amount, made=not found[2])


def _group(words: str, _view: View) -> commands.SetGroup:
    found = re.fullmatch(r"(.+?)(?: (?:for )?night ([0-9]{1,6}))?", words, re.IGNORECASE)
    if found is None:
        raise RefusedError("Say under which name to file the night: group NAME, or no group.")
    return commands.SetGroup(unquoted(found[1]), int(found[2]) if found[2] else None)


def _on_roster(name: str, view: View) -> int:
    if person := find_person((*view.roster, *view.seats), name):
        return person.id
    raise RefusedError(f"Nobody on the list is called {quote(name)}.")


_NAME_THEN_GAME = r"(?P<name>.+?),? (?:in |of |for )?(?:game|hand) (?P<number>[0-9]{1,6})"
_GAME_THEN_NAME = r"(?:of )?(?:game |hand )?(?P<number>[0-9]{1,6})[:,]? (?:is |was )?(?P<name>.+)"

TYPED_VERBS = (
    TypedVerb("undo", "Take back the last move. It repeats.", commands.Undo()),
    TypedVerb("correct N FACES", "Put right throw N of the history.", _correct),
    TypedVerb("winner NAME game N", "Put right who won tonight's game N, or the last.", _winner),
    TypedVerb("loser NAME game N", "The same, under loser-buys.", partial(_winner, lost=True)),
    TypedVerb("cash out NAME", "NAME settles up and goes home.", _cash_out, r"cash\s*-?out"),
    TypedVerb("add NAME, NAME", "Put people on the list.", _add),
    TypedVerb(
        "forget NAME",
        "Take somebody off the list.",
        lambda name, view: commands.ForgetPerson(_on_roster(name, view)),
    ),
    TypedVerb("rename NAME to NAME", "Their history stays theirs.", _rename),
    TypedVerb("merge NAME into NAME", "They are one person, in every night.", _merge),
    TypedVerb("banker NAME", "Settle up through one person.", _banker),
    TypedVerb(
        "no banker", "Settle up directly.", lambda *_: commands.SetBanker(None), r"no\s+banker$"
    ),
    TypedVerb("group NAME", "File the night under a name, for its own season.", _group),
    TypedVerb("no group", "Unfile it.", lambda *_: commands.SetGroup(None), r"no\s+group$"),
    TypedVerb("date YYYY-MM-DD", "Put right the night's date.", _date),
    TypedVerb("currency CODE", "GBP, EUR, USD...", lambda code, _: commands.SetCurrency(code)),
    TypedVerb("pause", "Stop a time cap's clock.", commands.Pause(on=True)),
    TypedVerb("resume", "Start it again.", commands.Pause(on=False)),
    TypedVerb("abandon", "Give up this game; the stakes go back.", commands.Abandon()),
    TypedVerb("again", "The next game, with the same players and rules.", commands.PlayAgain()),
    TypedVerb("end", "Close the night and settle up.", commands.EndNight()),
    TypedVerb("reopen", "Take back the end of the night.", commands.ReopenNight()),
    TypedVerb("noted", "Stop telling what a damaged card has lost.", commands.AcknowledgeLoss()),
    TypedVerb("NAME pays for NAME, NAME", "They settle up as one.", _household, "pays for", True),
    TypedVerb("NAME pays alone", "They leave their household.", _alone, "pays? alone", True),
    TypedVerb("NAME paid NAME", "Tick a payment; 'has not paid' unticks it.", _tick, "paid", True),
)
