"""Tells skill from luck, with the solver and the aims that give the hints.

A keep gives away the difference between the best keep's worth and its own. A throw's luck is the
difference between the worth of the dice that came and the worth of the keep. So over a turn, the
opening worth plus luck, less what was given away, is the worth of the final hand.
"""

from collections import Counter
from collections.abc import Iterable, Sequence

from dicetable.games.poker.hands import Hand, Rank, Ranking
from dicetable.games.poker.hints import aims
from dicetable.games.poker.odds import worth_by, worth_of_dice, worth_of_keep
from dicetable.games.poker.position import STAND, PokerPosition, Stage
from dicetable.games.review import NOTHING, BoldKeep, Review, SeatReview
from dicetable.games.values import THROW, Move
from dicetable.structs import replace

Faces = tuple[str, ...]


def review(end: PokerPosition, steps: Iterable[tuple[PokerPosition, Move, Faces]]) -> Review:
    """Each step is a position, the move made in it, and the faces that were seen newly thrown."""
    seats = [SeatReview()] * len(end.score)
    bold: list[BoldKeep] = []
    for position, move, thrown in steps:
        keep = _keep(position.contest.lying, move, thrown)
        if keep is None or not _counts(position):
            continue
        seats[position.turn] = _graded(seats[position.turn], position, keep, move.faces)
        if position.contest.lying and move.faces:
            bold.append(_risked(position, keep, move.faces))
    risky = (keep for keep in bold if keep.risk > NOTHING)
    ranking = end.house.ranking
    boldest = max(
        risky,
        key=lambda keep: (keep.paid_off, ranking.hand(keep.had).rank, keep.risk),
        default=None,
    )
    return Review("points" if end.house.on_points else "rounds", tuple(seats), boldest)


def _counts(position: PokerPosition) -> bool:
    """Leaves out the roll-off, the consolation, and a sudden death that scores no points."""
    if position.house.on_points:
        return position.scoring
    return position.stage in (Stage.ROUND, Stage.SUDDEN_DEATH)


def _keep(lying: Faces, move: Move, thrown: Faces) -> Faces | None:
    """The dice that `move` kept, or None if nobody saw which they were."""
    if move.verb != THROW:
        return lying if move == STAND else None
    if not lying:
        return ()
    kept = Counter(move.faces) - Counter(thrown)
    # A correction may have changed the faces, so that what was seen no longer adds up.
    adds_up = Counter(thrown) <= Counter(move.faces) and kept <= Counter(lying)
    return tuple(kept.elements()) if thrown and adds_up else None


def _graded(so_far: SeatReview, position: PokerPosition, keep: Faces, got: Faces) -> SeatReview:
    ranking, finals = position.house.ranking, list(aims(position)[0])
    kept = worth_of_keep(ranking.values(keep), finals)
    if lying := position.contest.lying:
        lost = worth_of_dice(ranking.values(lying), finals) - kept
        given_away = so_far.given_away + (lost if lost > NOTHING else 0)
        so_far = replace(so_far, keeps=so_far.keeps + 1, given_away=given_away)
    if got:
        luck = worth_of_dice(ranking.values(got), finals[1:]) - kept
        so_far = replace(so_far, throws=so_far.throws + 1, luck=so_far.luck + luck)
    return so_far


def _risked(position: PokerPosition, keep: Sequence[str], got: Faces) -> BoldKeep:
    ranking, had = position.house.ranking, position.contest.lying
    before, after, kept = ranking.hand(had), ranking.hand(got), ranking.arranged(keep)
    lower = worth_by(ranking, lambda hand: hand.rank < before.rank)
    words = (
        f"Gave up {_spoken(ranking, before)}, kept {' '.join(kept) or 'nothing'}, "
        f"and threw {_spoken(ranking, after)}"
    )
    return BoldKeep(
        position.turn,
        ranking.arranged(had),
        kept,
        ranking.arranged(got),
        risk=worth_of_keep(ranking.values(keep), [lower, lower]),
        paid_off=after.strength > before.strength,
        words=words,
    )


def _spoken(ranking: Ranking, hand: Hand) -> str:
    """Names a hand in the middle of a sentence."""
    if hand.rank in (Rank.HIGH_DIE, Rank.STRAIGHT, Rank.FULL_HOUSE):
        return f"a {hand.rank.words}"
    if hand.rank is Rank.TWO_PAIR:
        return hand.rank.words
    name = ranking.name(hand)
    return f"{'a ' * (hand.rank is Rank.ONE_PAIR)}{name[0].lower()}{name[1:]}"
