"""The page of hints: what the thrower is aiming at, and the best keep for it."""

import numpy as np

from dicetable.games.poker.hands import DICE
from dicetable.games.poker.odds import Worth, best_keep, chance_of_being_beaten, worth_by
from dicetable.games.poker.position import PokerPosition
from dicetable.games.words import percent


def aims(position: PokerPosition) -> tuple[Worth, Worth]:
    """What each hand is worth to the thrower, and what decides between equal keeps.

    Each has a row for standing now, and one for standing after each further throw.
    """
    contest, ranking, rival = position.contest, position.house.ranking, position.to_beat
    # The throws that the others will have if this turn ends now, and after each further throw.
    limits = [
        max(taken, 1) if contest.opener_sets_throws else contest.throws
        for taken in range(contest.thrown, contest.throws + 1)
    ]
    beaten = np.array([chance_of_being_beaten(ranking, throws) for throws in limits])
    followers = len(contest.due) - 1
    holds = 1 - beaten**followers if position.knocking_out else (1 - beaten) ** followers
    if position.scoring:
        aim = then = worth_by(ranking, position.house.points)
    elif rival:
        aim, then = worth_by(ranking, lambda hand: hand.strength > rival.strength), holds
    else:
        aim = then = holds
    return np.broadcast_to(aim, holds.shape), np.broadcast_to(then, holds.shape)


def hints(position: PokerPosition) -> tuple[str, ...]:
    contest, ranking, rival = position.contest, position.house.ranking, position.to_beat
    hint = best_keep(ranking.values(contest.lying), contest.throws_left, *aims(position))
    if len(hint.keep) == DICE:
        advice = "Stand"
    else:
        advice = f"Keep {ranking.spell(hint.keep)}" if hint.keep else "Throw all five"
    if position.scoring:
        return advice, f"Averages {hint.worth:.2f} points"
    if rival:
        return advice, f"To beat {ranking.spell(rival.values)}", f"Chance: {percent(hint.worth)}"
    holding = "Safe or level" if position.knocking_out else "Best or level"
    return advice, f"{holding}: {percent(hint.worth)}"
