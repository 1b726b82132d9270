"""LCR moves as people type them."""

import re
from collections.abc import Mapping

from dicetable.games import checks, words
from dicetable.games.dice import LCR_WORDS, PIP_WORDS
from dicetable.games.errors import MalformedMoveError
from dicetable.games.lcr.catching_up import HOLDING, read_holding, read_seats, read_won
from dicetable.games.lcr.help import ABOUT
from dicetable.games.lcr.house import LcrRules
from dicetable.games.lcr.position import LcrPosition
from dicetable.games.values import FIX, JOIN, LEAVE, SEATS, THROW, WON, Move

_PLACES = (
    r" (?:(?:on|to) the )?(?P<side>left|right) of (?P<other>.+)",
    r" (?:on|to) (?P<other>.+)['\u2019]s (?P<side>left|right)$",
    r" (?P<side>after|before|beside|between|next to) (?P<other>.+)",
)
"""The ways to say where a latecomer sits. Unread, they would be taken for part of the name."""


def read_join(text: str, position: LcrPosition) -> tuple[str, int | None]:
    """Reads "join NAME [left|right of OTHER]" as the name, and on whose right they sit."""
    text = words.tidy(text)
    place = next(filter(None, (re.search(way, text, re.IGNORECASE) for way in _PLACES)), None)
    name = words.unquoted(text[: place and place.start()].partition(" ")[2].rstrip(","))
    if place is None:
        return name, None
    side = words.fold(place["side"])
    if side not in ("left", "after", "right", "before"):
        raise MalformedMoveError("Say which side, as in 'join NAME left of NAME'.")
    seat = words.read_seat(place["other"], position.setup.players, "join NAME left of NAME")
    seat = checks.seat_of(Move(JOIN, seat=seat), position.setup, position.gone)
    return name, position.left_of(seat) if side in ("left", "after") else seat


def read_move(text: str, position: LcrPosition) -> Move:
    """Reads any typed move but `join`."""
    players, house = position.setup.players, position.house
    verb, rest = words.split_move(text)
    if verb in ("steal", "rebuy", LEAVE):
        return Move(verb, seat=words.read_seat(rest, players, f"{verb} NAME"))
    readers = {FIX: _read_fix, HOLDING: read_holding, WON: read_won, SEATS: read_seats}
    if verb in readers:
        return readers[verb](rest, position)
    if verb == "last":
        words.alone(verb, rest.removeprefix("hand"))
        return Move(verb)
    if not house.pips and words.read_faces(words.faces_part(text), PIP_WORDS):
        raise MalformedMoveError(
            f"Digits are for pip dice, and these are LCR dice; use {words.listed(house.meanings)}."
        )
    ways = (PIP_WORDS, _as_pips(house)) if house.pips else (LCR_WORDS,)
    faces = words.read_throw(text, ways, tuple(house.meanings), ABOUT, position.setup.rules)
    by_meaning = house.pips and bool(words.read_faces(words.faces_part(text), LCR_WORDS))
    return Move(THROW, faces, by_meaning=by_meaning)


def _as_pips(house: LcrRules) -> Mapping[str, str]:
    """The pip face for each LCR word, so that "L" can be typed for the face that passes left."""
    pips = {meaning: face for face, meaning in house.meanings.items()}
    return {word: pips.get(meaning, meaning) for word, meaning in LCR_WORDS.items()}


def _read_fix(text: str, position: LcrPosition) -> Move:
    """The chips are typed in the order round the table; the move has them by seat number."""
    players = position.setup.players
    # A name may end in a number, so the numbers are taken from the end.
    parts = text.split()
    numbers: list[int] = []
    while parts and len(numbers) <= len(players):
        found = [words.read_number(word) for word in words.split_list(parts[-1]) if word != "pot"]
        if None in found:
            break
        numbers[:0] = [number for number in found if number is not None]
        parts.pop()
    usage = f"fix NAME{' 3' * len(players)} pot 0"
    if len(numbers) != len(players) + 1:
        raise MalformedMoveError(
            f"Give who throws next, each seat's chips and the pot, as in '{usage}'."
        )
    *typed, pot = numbers
    chips = (count for _, count in sorted(zip(position.order, typed, strict=True)))
    return Move(FIX, seat=words.read_seat(" ".join(parts), players, usage), numbers=(*chips, pot))
