"""An award for every player: something that they really did that night, with its figure.

A title claims no record unless the award says so, so that most kinds can go to anybody who did
enough. No award jeers.
"""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct

from dicetable.games.errors import GameError
from dicetable.games.game import Game
from dicetable.games.review import Review
from dicetable.games.words import counted
from dicetable.model.events import GameRecord, Night, Played
from dicetable.model.people import People
from dicetable.model.replay import Position
from dicetable.reports.deeds import Deed, Deeds
from dicetable.reports.emblems import Emblem
from dicetable.reports.tally import PlayerTally, Tally

REPEAT_COST = 2.0
"""The merit, out of 2, that an award loses each time that its title is given."""


class Award(Struct, frozen=True):
    who: str
    title: str
    what: str
    emblem: Emblem

    def as_json(self) -> dict[str, object]:
        return {"who": self.who, "title": self.title, "what": self.what}


class _Counted(Struct, frozen=True):
    """A kind of award that is given for one figure."""

    title: str
    emblem: Emblem
    deed: Deed
    least: int
    what: str
    """The award's sentence, with a place for the figure and its unit."""
    unit: str = "time"
    appeal: float = 1.0
    """How good a story it makes."""


# fmt: off
_COUNTED = (
    _Counted("The Phoenix", "flame", Deed.REVIVALS, 1, "Back from nothing {}", appeal=1.3),
    _Counted("On a Roll", "bolt", Deed.MOST_WINS_RUNNING, 2, "Won {} in a row", "game", 1.5),
    _Counted("Winning Ways", "cup", Deed.WINS, 1, "Won {}", "game", 0.7),
    _Counted("The Finalist", "flag", Deed.FINALS, 1, "Runner-up in {}", "game", 1.1),
    _Counted("Chip Magnet", "gem", Deed.CHIPS_RECEIVED, 3, "Was handed {}", "chip"),
    _Counted("Patron of the Pot", "cup", Deed.CHIPS_TO_POT, 3, "Put {} in the pot", "chip", 0.9),
    _Counted("Light Fingers", "bolt", Deed.CHIPS_STOLEN, 1, "Stole {} with wilds", "chip", 1.1),
    _Counted("The Tower", "arrow", Deed.MOST_CHIPS_HELD, 5, "Held {} at once", "chip", 1.1),
    _Counted("Safe Hands", "shield", Deed.MOST_SAFE_THROWS_RUNNING, 2,
             "Lost no chip for {} in a row", "throw", 1.1),
    _Counted("The Survivor", "shield", Deed.LAST_CHIP_KEPT, 2,
             "Hung on to a last chip {}", appeal=1.1),
    _Counted("Front Runner", "flag", Deed.THROWS_IN_THE_LEAD, 3, "Led the table for {}", "throw"),
    _Counted("Hat Trick", "star", Deed.TRIPLES, 1, "Threw three alike {}", appeal=0.9),
    _Counted("Name of the Game", "star", Deed.THREE_WAY_THROWS, 1,
             "Threw L, C and R together {}"),
    _Counted("The Icebreaker", "gem", Deed.FIRST_IN_THE_POT, 1,
             "Put the night's first chip in the pot", appeal=0.6),
    _Counted("Cool Customer", "shield", Deed.EARLY_STANDS, 2, "Stood with a throw to spare {}"),
    _Counted("All the Way", "arrow", Deed.THIRD_THROWS, 2, "Took all three throws {}", appeal=0.8),
    _Counted("Ace Collector", "gem", Deed.ACES, 3, "Collected {}", "Ace", 0.9),
    _Counted("Royal Favour", "crown", Deed.KINGS, 3, "Collected {}", "King", 0.7),
    _Counted("The Natural", "clover", Deed.NATURALS, 1, "Threw three or more alike first go {}"),
    _Counted("Heavy Hitter", "cup", Deed.BIG_HANDS, 1, "Made a full house or better {}"),
    _Counted("Straight Shooter", "arrow", Deed.STRAIGHTS, 1, "Made {}", "straight"),
    _Counted("Three's Company", "heart", Deed.THREES_OF_A_KIND, 1, "Made three of a kind {}",
             appeal=0.7),
    _Counted("Seeing Double", "gem", Deed.TWO_PAIRS, 1, "Made two pair {}", appeal=0.6),
    _Counted("Lie Detector", "bolt", Deed.BLUFFS_CALLED, 1, "Called a bluff {}", appeal=1.3),
    _Counted("Honest Face", "heart", Deed.BIDS_UPHELD, 1, "Was doubted, and right, {}", appeal=1.2),
    _Counted("Untouchable", "shield", Deed.MOST_ROUNDS_UNSCATHED, 2,
             "Came through {} in a row unscathed", "round"),
    _Counted("The Cliffhanger", "flame", Deed.ROUNDS_ON_THE_BRINK, 1,
             "Survived {} with one loss to go", "round"),
    _Counted("Clean Sheet", "star", Deed.ROUNDS_WITH_NOTHING_LOST, 2,
             "Ended {} with nothing lost yet", "round", 0.8),
    _Counted("Staying Power", "flag", Deed.PLAYERS_OUTLASTED, 1, "Outlasted {}", "rival", 0.8),
    _Counted("Poker Face", "gem", Deed.ROUNDS_LASTED, 2, "Played {} of Liar Dice", "round", 0.5),
    _Counted("Busy Arm", "bolt", Deed.THROWS, 3, "Threw the dice {}", appeal=0.4),
)
# fmt: on


class _Nomination(Struct, frozen=True):
    merit: float
    award: Award


def awards_of(night: Night, people: People, tally: Tally) -> tuple[Award, ...]:
    """Gives an award for each player, in the tally's order.

    There are none until a game has been finished, and there have been as many moves as players.
    """
    deeds = Deeds(night, people)
    if not tally.games or deeds.moves < len(deeds.players):
        return ()
    names = {person: people[person].name for person in deeds.players}
    given = _share_out(
        [
            *_for_the_result(tally),
            *_for_pots(deeds, names, tally),
            *_for_gifts(deeds, names),
            *_for_hands(deeds, names),
            *_for_skill_and_luck(night, people),
            *_for_counts(deeds, names),
        ]
    )
    for person, name in names.items():
        games = deeds.figures[Deed.GAMES][person]
        what = f"Played {counted(games, 'game')}" if games else "Joined the game under way"
        given.setdefault(name, Award(name, "Good Company", what, "heart"))
    return tuple(given[player.name] for player in tally.players if player.name in given)


def net_of(tally: Tally, player: PlayerTally) -> int:
    """The figure that `Tally.result` spells."""
    return player.net if tally.staked else player.net_chips


def leaders_of(tally: Tally) -> list[PlayerTally]:
    """Lists those with the best result, if anybody is ahead."""
    best = max((net_of(tally, player) for player in tally.players), default=0)
    return [player for player in tally.players if net_of(tally, player) == best > 0]


def _share_out(candidates: list[_Nomination]) -> dict[str, Award]:
    """Gives the best stories first, and repeats a title only for want of another."""
    given: dict[str, Award] = {}
    titles: Counter[str] = Counter()
    while candidates:
        best = max(candidates, key=lambda one: one.merit - REPEAT_COST * titles[one.award.title])
        given[best.award.who] = best.award
        titles[best.award.title] += 1
        candidates = [one for one in candidates if one.award.who != best.award.who]
    return given


def _for_the_result(tally: Tally) -> Iterator[_Nomination]:
    leaders = leaders_of(tally)
    if len(leaders) == 1:
        result = tally.result(leaders[0]) + ("" if tally.staked else " chips")
        what = f"{'Leads' if tally.open else 'Took'} the night with {result}"
        yield _Nomination(2.0, Award(leaders[0].name, "Top of the Table", what, "crown"))


def _for_pots(deeds: Deeds, names: dict[int, str], tally: Tally) -> Iterator[_Nomination]:
    pots = deeds.figures[Deed.MOST_MONEY_WON if tally.staked else Deed.MOST_CHIPS_WON]
    for person, pot in pots.items():
        what = f"Won a pot of {tally.money(pot) if tally.staked else counted(pot, 'chip')}"
        yield _Nomination(
            1.4 * pot / max(pots.values()), Award(names[person], "Big Haul", what, "cup")
        )


def _for_gifts(deeds: Deeds, names: dict[int, str]) -> Iterator[_Nomination]:
    gifts = {giver: given.most_common(1)[0] for giver, given in deeds.gifts.items()}
    most = max((chips for _, chips in gifts.values()), default=0)
    for giver, (taker, chips) in gifts.items():
        what = f"Passed {counted(chips, 'chip')} to {names[taker]}"
        yield _Nomination(1.25 * chips / most, Award(names[giver], "Good Neighbour", what, "heart"))


def _for_hands(deeds: Deeds, names: dict[int, str]) -> Iterator[_Nomination]:
    best = max((strength for strength, _ in deeds.best_hands.values()), default=0)
    for person, (strength, hand) in deeds.best_hands.items():
        if strength == best:
            yield _Nomination(1.6, Award(names[person], "Hand of the Night", hand, "star"))
        else:
            what = f"Best hand: {hand}"
            yield _Nomination(strength / best, Award(names[person], "One to Frame", what, "star"))


def _for_skill_and_luck(night: Night, people: People) -> Iterator[_Nomination]:
    """The solver grades each game on its own, so these awards name theirs."""
    finished = (record for record in night.records if record.result)
    for number, record in enumerate(finished, 1):
        if (review := _review(record, people)) is None:
            continue
        names, game = [people[person].name for person in record.people], f"Game {number}"
        if len(review.best) == 1:
            what = f"{game}: {review.skill_words(review.best[0])}"
            yield _Nomination(1.7, Award(names[review.best[0]], "Best Player", what, "gem"))
        if review.luckiest is not None:
            what = f"{game}: {review.luck_words(review.luckiest)}"
            yield _Nomination(1.5, Award(names[review.luckiest], "Luckiest Player", what, "clover"))
        if bold := review.boldest:
            merit = 1.65 if bold.paid_off else 1.2
            yield _Nomination(merit, Award(names[bold.seat], "Boldest Keep", bold.words, "flame"))


def _review(record: GameRecord, people: People) -> Review | None:
    """Reviews a game's play. Gives None if it has no review, or today's rules cannot replay it."""
    try:
        game = Position.opening(record.start, people).game
        return _graded(game, record.moves)
    except GameError:
        return None


@lru_cache(maxsize=32)
def _graded(game: Game, moves: tuple[Played, ...]) -> Review | None:
    """Remembers its answers, since an open tally is asked for again after every move."""
    return game.review((played.move, played.effect) for played in moves)


def _for_counts(deeds: Deeds, names: dict[int, str]) -> Iterator[_Nomination]:
    for kind in _COUNTED:
        figures = deeds.figures[kind.deed]
        top = sorted(figures.values(), reverse=True)
        for person, figure in figures.items():
            if figure < kind.least:
                continue
            amount = counted(figure, kind.unit)
            what = kind.what.format({"1 time": "once", "2 times": "twice"}.get(amount, amount))
            record = figure > 1 and figure == top[0] and top.count(figure) == 1
            what += ", the most tonight" if record else ""
            merit = kind.appeal * (figure / top[0]) * (1 if record else 0.85)
            yield _Nomination(merit, Award(names[person], kind.title, what, kind.emblem))
