"""The checks that every game makes of its set-up and its moves."""

from collections.abc import Container, Iterable, Mapping, Sequence

from dicetable.games.about import About
from dicetable.games.dice import read_face
from dicetable.games.errors import BadSetupError, IllegalMoveError
from dicetable.games.rules import Rule
from dicetable.games.values import WINNER, WON, Move, Result, Setup
from dicetable.games.words import counted, fold, letters, listed, quote, read_number, some_of


def check_setup(setup: Setup, about: About, *, carries: bool = False) -> None:
    _check_players(setup.players, about)
    if setup.dice not in about.dice:
        raise BadSetupError(
            f"{about.title} is played with {listed(about.dice)} dice, not {quote(setup.dice)}."
        )
    if setup.first not in range(len(setup.players)) and not (
        setup.first is None and about.rolls_off
    ):
        raise BadSetupError(f"Choose who goes first: {some_of(setup.players)}.")
    if setup.carry < 0 or (setup.carry and not carries):
        raise BadSetupError(f"{about.title} cannot start with a pot of {setup.carry}.")


def check_count(players: Sequence[str], about: About) -> None:
    if len(players) not in about.players:
        raise BadSetupError(
            f"{about.title} takes {about.players[0]} to {about.players[-1]} players, "
            f"not {len(players)}."
        )


def _check_players(players: Sequence[str], about: About) -> None:
    check_count(players, about)
    names = [fold(name) for name in players]
    for seat, name in enumerate(names):
        if not name:
            raise BadSetupError(f"Player {seat + 1} has an empty name; give everybody one.")
        if name in names[:seat]:
            raise BadSetupError(
                f"The name {quote(players[seat])} is repeated; add an initial to one of them."
            )


def read_rules(texts: Iterable[str], known: Sequence[str], about: About) -> dict[str, str | None]:
    """Returns each rule's folded value by its name, or None for a rule given without one.

    A preset's title stands for its rules.
    """
    rules: dict[str, str | None] = {}
    names = {letters(name): name for name in known}
    presets = {letters(preset.title): preset.rules for preset in about.presets}
    for text in (rule for typed in texts for rule in presets.get(letters(typed), (typed,))):
        rule = Rule.read(fold(text))
        name = names.get(letters(rule.name))
        if name is None:
            raise BadSetupError(
                f"{about.title} has no rule {quote(text)}; its rules are {listed(known, 'and')}."
            )
        if rules.setdefault(name, rule.value) != rule.value:
            raise BadSetupError(f"The rule {name} is given twice, differently; keep one.")
    return rules


def bad_value(name: str, value: str | None, wanted: str) -> BadSetupError:
    given = f", not {quote(value)}" if value else ""
    return BadSetupError(f"The rule {name} takes {wanted}{given}.")


def switch(rules: Mapping[str, str | None], name: str) -> bool:
    """Whether a rule that takes no value is on."""
    if rules.get(name) is not None:
        raise BadSetupError(f"The rule {name} takes no value; give it alone or leave it out.")
    return name in rules


def number(rules: Mapping[str, str | None], name: str, allowed: range) -> int | None:
    """The whole number that a rule is set to, or None if it is off."""
    if name not in rules:
        return None
    value = read_number(rules[name] or "")
    if value is None or value not in allowed:
        raise bad_value(name, rules[name], f"a whole number from {allowed[0]} to {allowed[-1]}")
    return value


def wild_face(rules: Mapping[str, str | None], spellings: Mapping[str, str]) -> str | None:
    if "wild" not in rules:
        return None
    face = read_face(rules["wild"] or "", spellings)
    if face is None:
        faces = list(dict.fromkeys(spellings.values()))
        raise bad_value("wild", rules["wild"], f"a face, as in wild={faces[0]}: {listed(faces)}")
    return face


def refuse_clashes(rules: Container[str], clashes: Mapping[tuple[str, str], str]) -> None:
    for (one, other), reason in clashes.items():
        if one in rules and other in rules:
            raise BadSetupError(f"{one} cannot go with {other}: {reason}. Choose one.")


def spell_rules(rules: Mapping[str, object]) -> tuple[str, ...]:
    """The standard spelling of the rules that are on: True is a rule without a value."""
    return tuple(
        name if value is True else f"{name}={value}" for name, value in rules.items() if value
    )


def check_throw(thrown: Sequence[str], faces: Sequence[str], due: int, thrower: str) -> None:
    for face in thrown:
        if face not in faces:
            raise IllegalMoveError(
                f"{quote(face)} is not a face of these dice; use {listed(faces)}."
            )
    if len(thrown) != due:
        raise IllegalMoveError(f"{thrower} needs {counted(due, 'die', 'dice')}, not {len(thrown)}.")


def seat_of(move: Move, setup: Setup, gone: Container[int]) -> int:
    """The seat that `move` names, which must still be in the game."""
    if move.seat is None or move.seat not in range(len(setup.players)):
        raise IllegalMoveError(f"'{move.verb}' needs one of {some_of(setup.players)}.")
    if move.seat in gone:
        raise IllegalMoveError(f"{setup.players[move.seat]} is out of this game.")
    return move.seat


def check_timing(move: Move, result: Result | None) -> None:
    """Refuses any move after the end but one that puts the winner right, and that one before it."""
    if move.verb == WON and result:
        raise IllegalMoveError("The game is over; to put it right, type 'winner NAME'.")
    if move.verb != WINNER and result:
        raise game_over()
    if move.verb == WINNER and result is None:
        raise IllegalMoveError("The game is not over; say who won with 'won NAME'.")


def game_over() -> IllegalMoveError:
    return IllegalMoveError("The game is over; undo the last move, or start another game.")


def no_such_move(move: Move, about: About) -> IllegalMoveError:
    return IllegalMoveError(f"{about.title} has no move {quote(move.verb)}.")
