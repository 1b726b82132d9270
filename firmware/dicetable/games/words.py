"""Reading what people type, and the few phrases that every game writes."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import cache

from dicetable.games.about import About
from dicetable.games.errors import MalformedMoveError

LONGEST_MOVE = 500
"""A move has at most this many characters. The longest, a `fix` for 40 seats, has about 200."""
LONGEST_QUOTE = 30
"""A message repeats at most this many characters of somebody's text."""
MOST_NAMED = 5
"""A message lists this many players of a large table, so that the panel can still show it."""

_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b"))
_QUOTES = "\"'\u2018\u2019\u201c\u201d"
_LOOK_ALIKES = str.maketrans(
    dict.fromkeys("`\u00b4\u2018\u2019\u201b\u02b9\u02bb\u02bc\u2032", "'")
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
)
_FOLDED_ACUTE = " \u0301"
"""An acute accent typed for an apostrophe, in a move that has been folded already."""
_NUMBERS = (  # noqa: SIM905
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen twenty"
).split()
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty")


def fold(text: str) -> str:
    """Drops the differences that people do not mean: case, width, spacing, a BOM."""
    plain = unicodedata.normalize("NFKC", text.translate(_INVISIBLE)).casefold()
    return " ".join(unicodedata.normalize("NFKC", plain).split())


def fold_name(text: str) -> str:
    """Folds a name, and makes every style of apostrophe and hyphen the plain one."""
    return fold(text.translate(_LOOK_ALIKES)).replace(_FOLDED_ACUTE, "'")


def letters(text: str) -> str:
    """The folded letters and digits of `text`, for matching names of games and rules."""
    return "".join(filter(str.isalnum, fold(text)))


def tidy(text: str) -> str:
    """Keeps `text` as typed, but with single spaces and without a BOM or zero-width spaces."""
    return " ".join(text.translate(_INVISIBLE).split())


def unquoted(text: str) -> str:
    """Drops the pair of quotation marks round `text`, if it has one."""
    return text[1:-1] if len(text) > 1 and text[0] in _QUOTES and text[-1] in _QUOTES else text


def quote(text: str) -> str:
    """Shortens somebody's text for a message, and makes its control characters visible."""
    return repr(text if len(text) <= LONGEST_QUOTE else f"{text[:LONGEST_QUOTE]}...")


def listed(items: Iterable[str], last: str = "or") -> str:
    *others, final = items
    return f"{', '.join(others)} {last} {final}" if others else final


def some_of(names: Iterable[str]) -> str:
    """Players to choose from, for a message: "Ann, Bob or Cy". A long list is cut short."""
    names = list(names)
    if len(names) > MOST_NAMED + 1:
        names[MOST_NAMED:] = [f"{len(names) - MOST_NAMED} others"]
    return listed(names)


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def spell_number(number: int) -> str:
    """Writes a number up to 69 in words, so that it cannot run into a face: "twenty-one 4s"."""
    if number < len(_NUMBERS):
        return _NUMBERS[number]
    tens, units = _TENS[number // 10 - 2], number % 10
    return f"{tens}-{_NUMBERS[units]}" if units else tens


def percent(chance: float) -> str:
    """A chance for the panel. Only what is certain reads 0% or 100%."""
    chance = round(chance, 12)
    if 0 < chance < 0.01:
        return "<1%"
    return ">99%" if 0.99 < chance < 1 else f"{chance:.0%}"


def split_move(text: str) -> tuple[str, str]:
    """A typed move's first word and the rest, folded."""
    if len(text) > LONGEST_MOVE:
        raise MalformedMoveError(f"A move is at most {LONGEST_MOVE} characters; type one a line.")
    verb, _, rest = fold(text).partition(" ")
    if not verb:
        raise MalformedMoveError("The move is empty; type the faces thrown, or a move's name.")
    return verb, rest


def split_list(text: str) -> list[str]:
    return [word for word in re.split(r"[\s,;/|]+", text) if word]


def read_number(word: str) -> int | None:
    if word in _NUMBERS:
        return _NUMBERS.index(word)
    return int(word) if re.fullmatch(r"[0-9]{1,6}", word) else None


def find_seat(text: str, players: Sequence[str]) -> int | None:
    """The seat of the player whose whole name is `text`, if any."""
    # An exact match comes first: a stored game may seat two names that differ in an apostrophe.
    for folded in (fold, fold_name):
        names, typed = [folded(name) for name in players], folded(text)
        for spelling in (typed, typed.strip(_QUOTES)):
            if spelling in names:
                return names.index(spelling)
    return None


def read_seat(text: str, players: Sequence[str], usage: str) -> int:
    """Finds the seat of the player named, or refuses the name with `usage` as the remedy."""
    if (seat := find_seat(text, players)) is not None:
        return seat
    raise no_such_player(text, players, usage)


def no_such_player(text: str, players: Sequence[str], usage: str) -> MalformedMoveError:
    cause = f"Nobody here is called {quote(text)}" if text else "The name is missing"
    return MalformedMoveError(f"{cause}; type '{usage}' with {some_of(players)}.")


def read_faces(text: str, spellings: Mapping[str, str]) -> tuple[str, ...] | None:
    """The faces in folded `text`, apart or run together, or None if it holds anything else."""
    pattern = _any_of(*spellings)
    faces: list[str] = []
    for word in split_list(text):
        found = pattern.findall(word)
        if "".join(found) != word:
            return None
        faces.extend(spellings[spelling] for spelling in found)
    return tuple(faces) or None


@cache
def _any_of(*spellings: str) -> re.Pattern[str]:
    return re.compile("|".join(map(re.escape, sorted(spellings, key=len, reverse=True))))


def faces_part(text: str) -> str:
    """A typed throw, folded and without the "throw" that may lead it."""
    return fold(text).removeprefix("throw ")


def read_throw(
    text: str,
    ways: Sequence[Mapping[str, str]],
    faces: Sequence[str],
    about: About,
    rules: Sequence[str],
) -> tuple[str, ...]:
    """The faces in `text`, which must all be spelt in the same one of `ways`."""
    text = faces_part(text)
    for spellings in ways:
        if found := read_faces(text, spellings):
            return found
    words = split_list(text) or [text]
    known = [word for word in words if any(read_faces(word, way) for way in ways)]
    if known == words:
        raise MalformedMoveError(f"{quote(text)} mixes pips and names; use one or the other.")
    stray = next(word for word in words if word not in known)
    # A whole word at the start was meant as a move, even if a name like "A" follows it.
    if stray != words[0] or stray.isdigit() or (known and len(stray) == 1):
        raise MalformedMoveError(
            f"{quote(stray)} is not a face of these dice; use {listed(faces)}."
        )
    raise MalformedMoveError(
        f"{quote(stray)} is not a face or a move in {about.title}. "
        f"The faces are {listed(faces, 'and')}; "
        f"the moves are {listed((verb.usage for verb in about.verbs_under(rules)), 'and')}."
    )


def alone(verb: str, rest: str) -> None:
    """Refuses any words after a verb that takes none."""
    if rest:
        raise MalformedMoveError(f"Type '{verb}' by itself, without {quote(rest)}.")
