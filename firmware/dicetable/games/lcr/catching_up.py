"""Telling a hand of LCR what the table did without it: who holds chips, won, or changed seats."""

from collections.abc import Sequence

from dicetable.games import checks, words
from dicetable.games.errors import IllegalMoveError, MalformedMoveError
from dicetable.games.lcr.position import LcrPosition
from dicetable.games.seats import who
from dicetable.games.values import FIX, SEATS, WON, Answer, Move, Offer, OfferQuestion
from dicetable.structs import replace

HOLDING = "holding"
_FILLERS = ("and", "has", "with", "chip", "chips", HOLDING, "&", "")
"""People type these words between names and numbers."""


def holding(position: LcrPosition, holders: Sequence[tuple[int, int]]) -> Move:
    """The fix that gives each of these seats its chips, and the pot the rest."""
    chips: dict[int, int] = {}
    for seat, count in holders:
        checks.seat_of(Move(HOLDING, seat=seat), position.setup, position.gone)
        if seat in chips:
            raise IllegalMoveError(f"{position.setup.players[seat]} is named twice.")
        if count < 0:
            raise IllegalMoveError(f"Nobody can hold {count} chips.")
        chips[seat] = count
    held = sum(chips.values())
    if not held:
        raise IllegalMoveError("Somebody must hold a chip; count again.")
    if held > position.total:
        raise IllegalMoveError(
            f"That makes {held} chips, but only {position.total} are in play; count again."
        )
    if position.house.reverse and held == max(chips.values()):
        raise IllegalMoveError("That ends the hand, so say who won: the last to run out of chips.")
    counts = (chips.get(seat, 0) for seat in range(len(position.chips)))
    return Move(FIX, seat=holders[0][0], numbers=(*counts, position.total - held))


def who_won(position: LcrPosition) -> Offer:
    """Asks only what the money depends on under these house rules."""
    house, seated = position.house, position.seated
    questions = [who("Who won?", position.setup, seated)]
    if house.reverse:
        answers = (
            Answer(one.label, f"{HOLDING} {one.words}", numbers=(one.seat or 0,))
            for one in questions[0].answers
        )
        questions = [
            replace(questions[0], prompt="Who ran out last?"),
            OfferQuestion("Who kept chips?", tuple(answers)),
        ]
    if house.reverse or (house.two_pot and not position.last):
        counts = (Answer(str(n), str(n), numbers=(n,)) for n in range(1, position.total + 1))
        questions.append(OfferQuestion("With how many?", tuple(counts)))
    return Offer("Who won?", WON, tuple(questions))


def read_holding(text: str, position: LcrPosition) -> Move:
    named = _read_people(text, position, "holding NAME 2, NAME")
    return holding(position, [(seat, 1 if chips is None else chips) for seat, chips in named])


def read_won(text: str, position: LcrPosition) -> Move:
    reverse = position.house.reverse
    usage = "won NAME holding NAME 2" if reverse else "won NAME"
    (winner, chips), *others = _read_people(text, position, usage)
    if not (reverse or others):
        return Move(WON, seat=winner, numbers=() if chips is None else (chips,))
    if not reverse:
        raise MalformedMoveError("Only one can win; if several have chips, use 'holding'.")
    if len(others) != 1 or chips is not None:
        raise MalformedMoveError(
            f"Under reverse, name who ran out last and then who kept chips: '{usage}'."
        )
    holder, chips = others[0]
    return Move(WON, seat=winner, numbers=(holder, 1 if chips is None else chips))


def read_seats(text: str, position: LcrPosition) -> Move:
    named = _read_people(text, position, "seats NAME, NAME, NAME")
    if any(number is not None for _, number in named):
        raise MalformedMoveError("Give only names, clockwise: 'seats NAME, NAME, NAME'.")
    return Move(SEATS, numbers=tuple(seat for seat, _ in named))


def _read_people(text: str, position: LcrPosition, usage: str) -> list[tuple[int, int | None]]:
    """Reads a list of players, with or without commas. Each may be followed by a number."""
    players = position.setup.players
    longest = max(len(name.split()) for name in players)
    parts = text.replace(",", ", ").replace(";", "; ").replace("=", " ").split()
    named: list[tuple[int, int | None]] = []
    while parts:
        # The longest name is tried first, since "Seat 4" is not four chips for somebody "Seat".
        for length in range(min(longest, len(parts)), 0, -1):
            name = " ".join(parts[:length])
            seat = words.find_seat(name, players)
            if seat is not None or (seat := words.find_seat(_bare(name), players)) is not None:
                named.append((seat, None))
                del parts[:length]
                break
        else:
            word = _bare(parts.pop(0))
            number = words.read_number(word)
            if number is not None and named and named[-1][1] is None:
                named[-1] = named[-1][0], number
            elif word not in _FILLERS:
                raise words.no_such_player(word, players, usage)
    if not named:
        raise words.no_such_player("", players, usage)
    return named


def _bare(text: str) -> str:
    return text.rstrip(",;:.!")
