"""Counts what each person did in a night, from what the journal stored of each move."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from enum import Enum, auto

from dicetable.games.dice import SIDES
from dicetable.games.poker.hands import DICE, Rank
from dicetable.games.values import CHIPS, LEAVE, POT, RECOUNTS, THROW, WINNER
from dicetable.model.events import GameRecord, Night, Played
from dicetable.model.people import People

STEAL = "steal"
_NOT_PLAY = (*RECOUNTS, LEAVE, WINNER)
"""These moves change the standings, though nobody has thrown or lost anything."""


class Deed(Enum):
    """A thing to count. The names that begin with MOST are records, and the others are totals."""

    GAMES = auto()
    WINS = auto()
    MOST_WINS_RUNNING = auto()
    MOST_MONEY_WON = auto()
    MOST_CHIPS_WON = auto()
    FINALS = auto()
    """The games that the person lost as one of the last two."""
    THROWS = auto()

    REVIVALS = auto()
    CHIPS_RECEIVED = auto()
    CHIPS_TO_POT = auto()
    CHIPS_STOLEN = auto()
    MOST_CHIPS_HELD = auto()
    MOST_SAFE_THROWS_RUNNING = auto()
    LAST_CHIP_KEPT = auto()
    THROWS_IN_THE_LEAD = auto()
    TRIPLES = auto()
    THREE_WAY_THROWS = auto()
    """Throws that sent chips left, right and to the pot."""
    FIRST_IN_THE_POT = auto()

    EARLY_STANDS = auto()
    THIRD_THROWS = auto()
    ACES = auto()
    """The Aces in the person's finished hands. Kings are counted likewise."""
    KINGS = auto()
    NATURALS = auto()
    """Turns whose first throw showed three or more alike."""
    BIG_HANDS = auto()
    STRAIGHTS = auto()
    TWO_PAIRS = auto()
    THREES_OF_A_KIND = auto()

    BLUFFS_CALLED = auto()
    BIDS_UPHELD = auto()
    MOST_ROUNDS_UNSCATHED = auto()
    ROUNDS_ON_THE_BRINK = auto()
    ROUNDS_LASTED = auto()
    ROUNDS_WITH_NOTHING_LOST = auto()
    PLAYERS_OUTLASTED = auto()


class Deeds:
    """Everybody's figures, by person. Games that were given up are left out."""

    def __init__(self, night: Night, people: People) -> None:
        self.figures: dict[Deed, Counter[int]] = defaultdict(Counter)
        self.gifts: dict[int, Counter[int]] = defaultdict(Counter)
        """The chips that each passed to each other person."""
        self.best_hands: dict[int, tuple[int, str]] = {}
        self.players: dict[int, None] = {}
        """The players, in the order in which they joined the night."""
        self.moves = 0
        self._runs: Counter[Hashable] = Counter()
        for record in night.records:
            if record.result or record is night.in_play:
                self._count_game(record, [people[person].id for person in record.people])

    def _add(self, deed: Deed, person: int, count: int = 1) -> None:
        if count:
            self.figures[deed][person] += count

    def _raise_record(self, deed: Deed, person: int, figure: int) -> None:
        if figure > self.figures[deed][person]:
            self.figures[deed][person] = figure

    def _run(self, deed: Deed, person: int, goes_on: bool) -> None:
        """Lengthens or ends a run, of which the longest is kept."""
        self._runs[deed, person] = self._runs[deed, person] + 1 if goes_on else 0
        self._raise_record(deed, person, self._runs[deed, person])

    def _count_game(self, record: GameRecord, seats: list[int]) -> None:
        self.players |= dict.fromkeys(seats)
        self.moves += len(record.moves)
        for played in record.moves:
            if played.move.verb == THROW and played.effect.seat is not None:
                self._add(Deed.THROWS, seats[played.effect.seat], record.start.game != "liar")
        if record.start.unit == CHIPS:
            self._count_chips(record, seats)
        elif record.start.game == "liar":
            self._count_calls(record, seats)
        else:
            self._count_hands(record, seats)
        self._count_result(record, seats)

    def _count_result(self, record: GameRecord, seats: list[int]) -> None:
        if (result := record.result) is None:
            return
        for seat, person in enumerate(seats):
            self._add(Deed.GAMES, person)
            self._add(Deed.WINS, person, seat in result.winners)
            self._run(Deed.MOST_WINS_RUNNING, person, seat in result.winners)
        if len(result.winners) != 1:
            return
        winner = seats[result.winners[0]]
        self._raise_record(Deed.MOST_MONEY_WON, winner, result.pot * record.start.stake)
        if record.start.unit == CHIPS:
            self._raise_record(Deed.MOST_CHIPS_WON, winner, result.pot)
        played_out = record.moves[-1].move.verb not in _NOT_PLAY
        if played_out and record.start.game != "poker" and len(seats) > 2:
            before, _ = list(_steps(record))[-1]
            last = [seats[seat] for seat, left in enumerate(before) if left]
            if len(last) == 2 and winner in last:
                self._add(Deed.FINALS, last[1 - last.index(winner)])

    def _count_chips(self, record: GameRecord, seats: list[int]) -> None:
        for before, played in _steps(record):
            thrower = played.effect.seat
            if thrower is None or played.move.verb not in (THROW, STEAL):
                continue
            self._count_passes(before, played, seats, thrower)
            if played.move.verb == THROW:
                self._count_throw(before, played, seats[thrower], thrower)
            if played.result is None:
                after = played.standings
                for transfer in played.effect.transfers:
                    if transfer.target >= 0:
                        held = after[transfer.target]
                        self._raise_record(Deed.MOST_CHIPS_HELD, seats[transfer.target], held)
                if played.move.verb == THROW and after.count(most := max(after)) == 1:
                    self._add(Deed.THROWS_IN_THE_LEAD, seats[after.index(most)])

    def _count_passes(
        self, before: tuple[int, ...], played: Played, seats: list[int], thrower: int
    ) -> None:
        for transfer in played.effect.transfers:
            source, target, chips = transfer.source, transfer.target, transfer.chips
            if source < 0:
                continue
            if target == POT:
                self._add(Deed.FIRST_IN_THE_POT, seats[source], not self.figures[Deed.CHIPS_TO_POT])
                self._add(Deed.CHIPS_TO_POT, seats[source], chips)
            elif source == thrower:
                self.gifts[seats[source]][seats[target]] += chips
                self._add(Deed.CHIPS_RECEIVED, seats[target], chips)
                self._add(Deed.REVIVALS, seats[target], not before[target])
            else:
                self._add(Deed.CHIPS_STOLEN, seats[target], chips)

    def _count_throw(self, before: tuple[int, ...], played: Played, person: int, seat: int) -> None:
        targets = {one.target for one in played.effect.transfers if one.source == seat}
        faces = played.right or played.move.faces
        # Pip dice that were typed by meaning have no real faces to compare.
        real = bool(played.effect.thrown)
        self._run(Deed.MOST_SAFE_THROWS_RUNNING, person, not targets)
        self._add(Deed.LAST_CHIP_KEPT, person, before[seat] == 1 and not targets)
        self._add(Deed.TRIPLES, person, real and faces.count(faces[0]) == 3)
        self._add(Deed.THREE_WAY_THROWS, person, len(targets) == 3)

    def _count_hands(self, record: GameRecord, seats: list[int]) -> None:
        throws: list[tuple[str, ...]] = []
        thrower = None
        for played in record.moves:
            seat, hand = played.effect.seat, played.effect.hand
            # The roll-off is thrown with one die, and makes no hand.
            if played.move.verb == THROW and len(played.move.faces) > 1:
                throws = [*throws, played.move.faces] if seat == thrower else [played.move.faces]
                thrower = seat
            if hand and seat is not None:
                self._add(Deed.EARLY_STANDS, seats[seat], played.move.verb != THROW)
                self._count_turn(seats[seat], throws, hand)
                thrower = None

    def _count_turn(
        self, person: int, throws: list[tuple[str, ...]], hand: tuple[int, str]
    ) -> None:
        rank = Rank(hand[0] // SIDES**DICE)
        self.best_hands[person] = max(self.best_hands.get(person, hand), hand)
        self._add(Deed.THIRD_THROWS, person, len(throws) == 3)
        self._add(Deed.NATURALS, person, max(Counter(throws[0]).values()) >= 3)
        self._add(Deed.ACES, person, throws[-1].count("A"))
        self._add(Deed.KINGS, person, throws[-1].count("K"))
        self._add(Deed.BIG_HANDS, person, rank >= Rank.FULL_HOUSE)
        self._add(Deed.STRAIGHTS, person, rank is Rank.STRAIGHT)
        self._add(Deed.THREES_OF_A_KIND, person, rank is Rank.THREE_OF_A_KIND)
        self._add(Deed.TWO_PAIRS, person, rank is Rank.TWO_PAIR)

    def _count_calls(self, record: GameRecord, seats: list[int]) -> None:
        caller = None
        for before, played in _steps(record):
            if played.move.verb == "call":
                caller = played.effect.seat
            losers = [seat for seat, left in enumerate(before) if played.standings[seat] < left]
            if not losers:
                continue
            live = [seat for seat, left in enumerate(before) if left]
            if played.move.verb not in _NOT_PLAY:
                fallen = sum(not played.standings[seat] for seat in losers)
                for seat in live:
                    person, left = seats[seat], played.standings[seat]
                    self._run(Deed.MOST_ROUNDS_UNSCATHED, person, seat not in losers)
                    self._add(Deed.ROUNDS_ON_THE_BRINK, person, before[seat] == left == 1)
                    self._add(Deed.ROUNDS_LASTED, person)
                    whole = left == record.start.standings[seat]
                    self._add(Deed.ROUNDS_WITH_NOTHING_LOST, person, whole)
                    self._add(Deed.PLAYERS_OUTLASTED, person, fallen if left else 0)
                if caller is not None:
                    bidder = live[live.index(caller) - 1]
                    self._add(Deed.BLUFFS_CALLED, seats[caller], losers == [bidder])
                    self._add(Deed.BIDS_UPHELD, seats[bidder], losers == [caller])
            caller = None


def _steps(record: GameRecord) -> Iterator[tuple[tuple[int, ...], Played]]:
    """Gives each move, with the standings that it started from."""
    before = record.start.standings
    for played in record.moves:
        yield before, played
        before = played.standings
