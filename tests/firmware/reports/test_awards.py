"""Each award is checked against a count of its own, made by playing the stored moves again."""

import random
import re
from collections import Counter
from itertools import groupby
from typing import NamedTuple

import pytest

from dicetable.games.game import Game
from dicetable.games.values import Move
from dicetable.model.replay import Position
from dicetable.reports.awards import awards_of
from dicetable.reports.tally import tally_of
from dicetable.scoring.new_game import start_game
from support.evenings import evening
from support.nights import lcr, types

RULES = [
    *[("lcr",), ("lcr",), ("lcr", "wild"), ("lcr", "rebuy"), ("lcr", "dot-to-win", "rebuy")],
    *[("poker", "rounds=1"), ("poker", "rounds=2", "showdown"), ("liar", "lives=2")],
]


class Step(NamedTuple):
    before: Game
    move: Move
    after: Game
    effect: object

    @property
    def who(self):
        return self.before.setup.players[self.before.waiting.seat]

    def of(self, name):
        """Their standing before and after; (0, 0) if they are not in this game."""
        names = self.before.setup.players
        if name not in names:
            return 0, 0
        return tuple(game.board.standings[names.index(name)] for game in (self.before, self.after))

    def passes(self):
        """Who is given each chip of an LCR throw."""
        names, seat = self.before.setup.players, self.before.waiting.seat
        takers = {"L": names[(seat + 1) % len(names)], "R": names[seat - 1], "C": "pot"}
        return [takers[face] for face in self.move.faces if face in takers]


def longest(flags):
    return max((len(list(run)) for flag, run in groupby(flags) if flag), default=0)


class Recount:
    def __init__(self, night, people):
        self.games = []
        for record in night.records:
            position = Position.opening(record.start, people).following(record.moves)
            steps = zip(position.games, position.history, position.games[1:], strict=False)
            self.games.append([Step(a, entry.move, b, entry.effect) for a, entry, b in steps])
        self.stake = night.records[0].start.stake
        self.throws = self.steps("lcr", "throw")

    def steps(self, game, *verbs):
        every = (step for steps in self.games for step in steps)
        return [one for one in every if one.before.about.name == game and one.move.verb in verbs]

    def review(self, game):
        steps = self.games[game]
        review = steps[0].before.review((step.move, step.effect) for step in steps)
        return review.lines(steps[0].before.setup.players) if review else ()

    def endings(self, name):
        return [steps[-1] for steps in self.games if name in steps[-1].after.setup.players]

    def wins(self, name):
        ends = [one.after for one in self.endings(name)]
        return [end.setup.players.index(name) in end.result.winners for end in ends]

    def own(self, name):
        return [one for one in self.throws if one.who == name]

    def hands(self, name):
        steps = self.steps("poker", "throw", "stand")
        return [one for one in steps if one.effect.hand and one.who == name]

    def rounds(self, name):
        return [one for one in self.steps("liar", "throw", "count", "lost") if self.loser(one)]

    @staticmethod
    def loser(step):
        return next((n for n in step.before.setup.players if step.of(n)[1] < step.of(n)[0]), None)

    def called(self, name):
        """Each call's caller, bidder and loser."""
        for one in self.rounds(name):
            if one.before.caller is not None:
                live = [player for player in one.before.setup.players if one.of(player)[0]]
                caller = one.before.setup.players[one.before.caller]
                yield caller, live[live.index(caller) - 1], self.loser(one)

    def finals(self, name):
        return sum(
            one.before.about.name != "poker"
            and len(one.before.setup.players) > 2
            and sum(map(bool, one.before.board.standings)) == 2
            and one.of(name)[0] > 0
            and not won
            and any(one.before.board.standings[seat] for seat in one.after.result.winners)
            for one, won in zip(self.endings(name), self.wins(name), strict=True)
        )

    def stolen(self, name):
        steps = self.steps("lcr", "throw", "steal")
        return sum(
            transfer.chips
            for one in steps
            if one.who == name
            for transfer in one.effect.transfers
            if transfer.target == one.before.waiting.seat and transfer.source >= 0
        )

    def leads(self, name):
        return sum(
            one.after.result is None
            and sum(chips >= one.of(name)[1] for chips in one.after.board.standings) == 1
            for one in self.throws
        )

    def pots(self, name):
        won = [one for one, w in zip(self.endings(name), self.wins(name), strict=True) if w]
        pots = [one.after.result.pot for one in won if self.stake or one.after.board.has_chips]
        return max(pots) * (self.stake or 1)

    def net(self, name):
        ends = [
            (one.after.result, one.after.setup.players.index(name)) for one in self.endings(name)
        ]
        return sum(end.held[seat] - end.bought[seat] for end, seat in ends) * (self.stake or 1)


def tower(night, name):
    steps = night.steps("lcr", "throw", "steal")
    return max(
        (s.of(name)[1] for s in steps if not s.after.result and s.of(name)[1] > s.of(name)[0]),
        default=0,
    )


def hands_called(*names):
    return lambda night, who: sum(s.effect.hand[1].startswith(names) for s in night.hands(who))


FIGURES = {
    "Top of the Table": Recount.net,
    "Big Haul": Recount.pots,
    "The Finalist": Recount.finals,
    "Light Fingers": Recount.stolen,
    "Front Runner": Recount.leads,
    "The Tower": tower,
    "Good Company": lambda night, who: len(night.endings(who)),
    "Winning Ways": lambda night, who: sum(night.wins(who)),
    "On a Roll": lambda night, who: longest(night.wins(who)),
    "The Phoenix": lambda night, who: sum(
        who in s.passes() and not s.of(who)[0] for s in night.throws
    ),
    "Chip Magnet": lambda night, who: sum(s.passes().count(who) for s in night.throws),
    "Patron of the Pot": lambda night, who: sum(s.move.faces.count("C") for s in night.own(who)),
    "Safe Hands": lambda night, who: longest(not s.passes() for s in night.own(who)),
    "The Survivor": lambda night, who: sum(
        s.move.faces in (("dot",), ("wild",)) for s in night.own(who)
    ),
    "Hat Trick": lambda night, who: sum(
        3 in Counter(s.move.faces).values() for s in night.own(who)
    ),
    "Name of the Game": lambda night, who: sum(
        set(s.move.faces) == set("LCR") for s in night.own(who)
    ),
    "Busy Arm": lambda night, who: sum(
        s.who == who for s in night.throws + night.steps("poker", "throw")
    ),
    "Cool Customer": lambda night, who: sum(s.move.verb == "stand" for s in night.hands(who)),
    "All the Way": lambda night, who: sum(
        s.move.verb == "throw" and s.before.contest.thrown == 2 for s in night.hands(who)
    ),
    "Ace Collector": lambda night, who: sum(
        (s.move.faces or s.before.waiting.kept).count("A") for s in night.hands(who)
    ),
    "Royal Favour": lambda night, who: sum(
        (s.move.faces or s.before.waiting.kept).count("K") for s in night.hands(who)
    ),
    "The Natural": lambda night, who: sum(
        s.who == who
        and not s.before.waiting.kept
        and max(map(s.move.faces.count, s.move.faces)) > 2
        for s in night.steps("poker", "throw")
    ),
    "Heavy Hitter": hands_called("Full", "Four", "Five"),
    "Straight Shooter": hands_called("Straight"),
    "Three's Company": hands_called("Three"),
    "Seeing Double": hands_called("Two pair"),
    "Lie Detector": lambda night, who: sum(
        c == who and b == lost for c, b, lost in night.called(who)
    ),
    "Honest Face": lambda night, who: sum(
        b == who and c == lost for c, b, lost in night.called(who)
    ),
    "Untouchable": lambda night, who: longest(
        night.loser(s) != who for s in night.rounds(who) if s.of(who)[0]
    ),
    "Poker Face": lambda night, who: sum(s.of(who)[0] > 0 for s in night.rounds(who)),
    "Clean Sheet": lambda night, who: sum(s.of(who)[1] == 2 for s in night.rounds(who)),
    "Staying Power": lambda night, who: sum(
        s.of(who)[1] > 0 and not s.of(night.loser(s))[1] for s in night.rounds(who)
    ),
    "The Cliffhanger": lambda night, who: sum(s.of(who) == (1, 1) for s in night.rounds(who)),
}


def figure_in(what):
    digits = re.sub(
        r"\D", "", what.replace("once", "1", what.count(" at once") == 0).replace("twice", "2")
    )
    return int(digits)


def check(award, night, names):
    who, what = award.who, award.what
    if award.title == "Good Neighbour":
        chips, taker = re.fullmatch(r"Passed (\d+) chips? to (.+)", what).groups()
        assert sum(step.passes().count(taker) for step in night.own(who)) == int(chips)
    elif award.title in ("Best Player", "Luckiest Player", "Boldest Keep"):
        # The solver has tests of its own. Here it must only be quoted of the right person.
        named = {"Best Player": "Best player", "Luckiest Player": "Luckiest"}.get(award.title)
        number, _, words = what.partition(": ")
        if named:
            assert f"{named}: {who}, {words}." in night.review(int(number.split()[1]) - 1)
        else:
            told = [line for game in range(len(night.games)) for line in night.review(game)]
            assert f"Boldest keep: {who}. {what}." in told
    elif award.title == "The Icebreaker":
        assert next(step.who for step in night.throws if "C" in step.move.faces) == who
    elif award.title in ("Hand of the Night", "One to Frame"):
        rivals = names if award.title == "Hand of the Night" else [who]
        best = max(step.effect.hand for name in rivals for step in night.hands(name))
        assert what.endswith(max(step.effect.hand for step in night.hands(who))[1])
        assert best[0] in [step.effect.hand[0] for step in night.hands(who)]
    else:
        count = FIGURES[award.title]
        assert figure_in(what) == count(night, who), award
        if what.endswith("the most tonight") or award.title == "Top of the Table":
            assert all(count(night, name) < figure_in(what) for name in names if name != who)


@pytest.mark.parametrize("seeds", [range(start, start + 50) for start in range(0, 200, 50)])
def test_every_player_gets_an_award_that_is_true(seeds):
    for seed in seeds:
        rng = random.Random(seed)
        players = 40 if seed == 1 else 14 if seed % 5 == 0 else rng.randint(3, 5)
        games = rng.choices(RULES, k=rng.randint(1, 2) + (players == 14))
        night, people = evening(seed, players, games, stake=rng.choice([0, 25]))
        tally = tally_of(night, people)
        awards, names = awards_of(night, people, tally), [one.name for one in tally.players]
        if sum(len(record.moves) for record in night.records) < len(names):
            assert awards == ()
            continue
        assert [award.who for award in awards] == names
        recount = Recount(night, people)
        for award in awards:
            check(award, recount, names)
        if len(names) == 14:
            assert len({award.title for award in awards}) >= 10, seed


def test_a_night_of_few_throws_ends_plainly(keeper, archive):
    start_game(keeper, lcr(stake=25))
    types(keeper, "CCC", "CCC", "end")
    finale = archive.finale()
    assert finale.headline == "Cy takes the night"
    assert [(one.place, one.name, one.result, one.award) for one in finale.placings] == [
        (1, "Cy", "+1.50", None),
        (2, "Ann", "-0.75", None),
        (2, "Bob", "-0.75", None),
    ]
    assert archive.report().as_json()["awards"] == []


def test_a_night_with_no_finished_game_has_no_results(keeper, archive):
    start_game(keeper, lcr())
    types(keeper, "...", "L..", "...", "...")
    finale = archive.finale()
    assert (finale.headline, finale.placings) == ("No game has been finished", ())


def test_undone_throws_earn_nothing_and_the_json_lists_the_awards(keeper, archive):
    start_game(keeper, lcr())
    types(keeper, "LCR", "undo", "CCC", "RRR", "...", "CCC", "end")
    assert archive.report().as_json()["awards"] == [
        {"who": "Cy", "title": "Top of the Table", "what": "Took the night with +6 chips"},
        {"who": "Ann", "title": "The Phoenix", "what": "Back from nothing once"},
        {"who": "Bob", "title": "Good Neighbour", "what": "Passed 3 chips to Ann"},
    ]
