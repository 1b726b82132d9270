"""Going round the table. A player's left is the next seat."""

from collections.abc import Iterable, Sequence

from dicetable.games.values import Answer, OfferQuestion, Result, Setup


def clockwise(seats: Iterable[int], start: int) -> tuple[int, ...]:
    """Puts `seats` in playing order from `start`, which need not be one of them."""
    return tuple(sorted(seats, key=lambda seat: (seat < start, seat)))


def left_of(seat: int, among: Iterable[int]) -> int:
    return clockwise(among, seat + 1)[0]


def right_of(seat: int, among: Iterable[int]) -> int:
    return clockwise(among, seat)[-1]


def added(counts: Sequence[int], seat: int, more: int) -> tuple[int, ...]:
    """Returns `counts` with `more` added to that of `seat`."""
    return tuple(count + more * (other == seat) for other, count in enumerate(counts))


def who(prompt: str, setup: Setup, seats: Iterable[int]) -> OfferQuestion:
    """A question whose answers are the players in `seats`."""
    names = setup.players
    return OfferQuestion(prompt, tuple(Answer(names[seat], names[seat], seat) for seat in seats))


def by_name(setup: Setup, counts: Iterable[int]) -> dict[str, int]:
    return dict(zip(setup.players, counts, strict=True))


def takes_the_antes(setup: Setup, winner: int) -> Result:
    """The result of a game in which everybody staked one ante and `winner` takes them all."""
    players = len(setup.players)
    nothing = (0,) * players
    return Result(
        winners=(winner,),
        bought=(1,) * players,
        held=added(nothing, winner, players),
        rebuys=nothing,
        pot=players,
    )


def pays_the_others(setup: Setup, loser: int, winners: Sequence[int]) -> Result:
    """The result of a game in which `loser` pays one stake to each of `winners`."""
    seats = range(len(setup.players))
    nothing = (0,) * len(seats)
    return Result(
        winners=tuple(winners),
        bought=added(nothing, loser, len(winners)),
        held=tuple(int(seat in winners) for seat in seats),
        rebuys=nothing,
        pot=len(winners),
    )
