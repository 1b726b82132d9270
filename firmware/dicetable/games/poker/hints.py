"""The page of hints: what the thrower is aiming at, and the best keep for it."""

import numpy as np

from dicetable.games.poker.hands import DICE
from dicetable.games.poker.odds import best_keep, chance_of_being_beaten, worth_by
from dicetable.games.poker.position import Position
from dicetable.games.words import percent


def hints(position: Position) -> tuple[str, ...]:
    contest, ranking, rival = position.contest, position.house.ranking, position.to_beat
    # The throws that the others will have if this turn ends now, and after each further throw.
    limits = [
        max(taken, 1) if contest.opener_sets_throws else contest.throws
        for taken in range(contest.thrown, contest.throws + 1)
    ]
    beaten = np.array([chance_of_being_beaten(ranking, throws) for throws in limits])
    followers = len(contest.due) - 1
    if position.knocking_out:
        holds, holding = 1 - beaten**followers, "Safe or level"
    else:
        holds, holding = (1 - beaten) ** followers, "Best or level"

    if position.scoring:
        aim = then = worth_by(ranking, position.house.points)
    elif rival:
        aim, then = worth_by(ranking, lambda hand: hand.strength > rival.strength), holds
    else:
        aim = then = holds
    hint = best_keep(ranking.values(contest.lying), contest.throws_left, aim, then)

    if len(hint.keep) == DICE:
        advice = "Stand"
    else:
        advice = f"Keep {ranking.spell(hint.keep)}" if hint.keep else "Throw all five"
    if position.scoring:
        return advice, f"Averages {hint.worth:.2f} points"
    if rival:
        return advice, f"To beat {ranking.spell(rival.values)}", f"Chance: {percent(hint.worth)}"
    return advice, f"{holding}: {percent(hint.worth)}"
