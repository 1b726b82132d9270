"""LCR moves as people type them."""

import re
from collections.abc import Mapping

from dicetable.games import checks, words
from dicetable.games.dice import LCR_WORDS, PIP_WORDS
from dicetable.games.errors import MalformedMoveError
from dicetable.games.lcr.help import ABOUT
from dicetable.games.lcr.house import House
from dicetable.games.lcr.position import Position
from dicetable.games.values import FIX, JOIN, LEAVE, THROW, Move

_BESIDE = re.compile(r",? (?:(?:on|to) the )?(left|right) of ", re.IGNORECASE)


def read_join(text: str, position: Position) -> tuple[str, int | None]:
    """From "join NAME [left|right of OTHER]": the name as typed, and on whose right they sit."""
    name, *place = _BESIDE.split(words.tidy(text), maxsplit=1)
    name = words.unquoted(name.partition(" ")[2])
    if not place:
        return name, None
    side, other = map(words.fold, place)
    seat = words.read_seat(other, position.setup.players, f"join NAME {side} of NAME")
    seat = checks.seat_of(Move(JOIN, seat=seat), position.setup, position.gone)
    return name, seat if side == "right" else position.clockwise(seat)[1 % len(position.seated)]


def read_move(text: str, position: Position) -> Move:
    """Any typed move but `join`."""
    players, house = position.setup.players, position.house
    verb, rest = words.split_move(text)
    if verb in ("steal", "rebuy", LEAVE):
        return Move(verb, seat=words.read_seat(rest, players, f"{verb} NAME"))
    if verb == FIX:
        return _read_fix(rest, position)
    if verb == "last":
        words.alone(verb, rest.removeprefix("hand"))
        return Move(verb)
    if not house.pips and words.read_faces(words.faces_part(text), PIP_WORDS):
        raise MalformedMoveError(
            f"Digits are for pip dice, and these are LCR dice; use {words.listed(house.meanings)}."
        )
    ways = (PIP_WORDS, _as_pips(house)) if house.pips else (LCR_WORDS,)
    faces = words.read_throw(text, ways, tuple(house.meanings), ABOUT, position.setup.rules)
    stand_in = house.pips and bool(words.read_faces(words.faces_part(text), LCR_WORDS))
    return Move(THROW, faces, stand_in=stand_in)


def _as_pips(house: House) -> Mapping[str, str]:
    """The pip face for each LCR word, so that "L" can be typed for the face that passes left."""
    pips = {meaning: face for face, meaning in house.meanings.items()}
    return {word: pips.get(meaning, meaning) for word, meaning in LCR_WORDS.items()}


def _read_fix(text: str, position: Position) -> Move:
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
