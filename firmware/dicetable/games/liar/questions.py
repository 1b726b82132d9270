"""Builds the questions with which a panel or a phone enters a bid."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from dicetable.games.liar.bids import GROUPS, Bid, Bidding, BidStyle
from dicetable.games.liar.odds import chance_of
from dicetable.games.poker.hands import DICE, Hand, Rank
from dicetable.games.values import Answer, OfferQuestion
from dicetable.games.words import sentence
from dicetable.structs import replace

Questions = tuple[OfferQuestion, ...]

CALLED_BELOW = 1 / 3
"""People tend to call the first bid whose chance is below this, so a question starts there."""


def pick_number(prompt: str, numbers: range, likely: int) -> OfferQuestion:
    answers = tuple(Answer(str(number), str(number), numbers=(number,)) for number in numbers)
    return OfferQuestion(prompt, answers, numbers.index(likely))


@lru_cache(maxsize=4)
def bid_questions(bidding: Bidding, above: Bid | None, in_play: int) -> Questions:
    """Asks for a bid that raises `above`. There is no question if no bid can."""

    def raises(bid: Bid) -> bool:
        return above is None or bidding.height(bid) > bidding.height(above)

    def is_called(bid: Bid) -> bool:
        return above is not None or chance_of(bidding, bid, in_play) < CALLED_BELOW

    def counts_from(fewest: int) -> Questions:
        top = bidding.faces[-1]
        counts = [n for n in range(fewest, in_play + 1) if raises(Bid((n,), (top,)))]
        if not counts:
            return ()
        likely = next((n for n in counts if is_called(Bid((n,), bidding.faces[-2:-1]))), counts[-1])
        faces = tuple(Answer(face, face, face=face) for face in bidding.faces)
        return (
            pick_number("How many dice?", range(counts[0], in_play + 1), likely),
            OfferQuestion("Which face?", faces, len(faces) // 2),
        )

    if bidding.style is BidStyle.COUNTS:
        return counts_from(1)
    ranks = _rank_answers(
        bidding,
        lambda bid: sum(bid.groups) <= in_play and raises(bid),
        lambda bid: len(bid.faces) < len(bid.groups),
    )
    answers = [answer for rank, answer in ranks.items() if rank is not Rank.HIGH_DIE]
    high = bidding.faces[::-1]
    named = (Bid(one.numbers, high[: len(one.numbers)] if one.then else ()) for one in answers)
    called = map(is_called, named)
    likely = next((place for place, is_so in enumerate(called) if is_so), len(answers) - 1)
    if bidding.style is BidStyle.HANDS and (more := counts_from(DICE + 1)):
        answers.append(Answer("Six or more", "", then=more))
    return (OfferQuestion("Which hand?", tuple(answers), max(likely, 0)),) if answers else ()


def claim_question(bidding: Bidding, hand: Hand) -> OfferQuestion:
    """Asks what was claimed of `hand`, but only as far as the verdict depends on it."""
    truth = bidding.naming(hand)

    def agrees(bid: Bid) -> bool:
        return bid.groups == truth.groups and bid.faces == truth.faces[: len(bid.faces)]

    ranks = _rank_answers(bidding, lambda _: True, agrees, truth.faces)
    return OfferQuestion("The claim was?", tuple(ranks.values()), list(ranks).index(hand.rank))


def _rank_answers(
    bidding: Bidding,
    allowed: Callable[[Bid], bool],
    goes_on: Callable[[Bid], bool],
    likely: Sequence[str] = (),
) -> dict[Rank, Answer]:
    """Gives an answer for each rank, which asks for one more face for as long as it `goes_on`."""

    def follow(bid: Bid) -> Questions | None:
        """Gives what to ask after naming this much, or None if no allowed bid begins so."""
        if not bidding.is_bid(bid):
            return None
        answers = []
        for face in bidding.faces if goes_on(bid) else ():
            if (then := follow(Bid(bid.groups, (*bid.faces, face)))) is not None:
                answers.append(Answer(face, face, face=face, then=then))
        if not answers:
            return () if allowed(bid) else None
        named = len(bid.faces)
        if likely and 0 < named < len(bid.groups):
            # An unnamed face is taken as the lowest, and one row fewer saves a press.
            answers[0] = replace(answers[0], label=f"{answers[0].label}, or not named")
        elif allowed(bid):
            answers.insert(0, Answer("Not named", ""))
        # People seldom name a spare die, so that question starts at "Not named".
        usual = likely[named : named + 1] if named < len(bid.groups) else ()
        start = next((place for place, one in enumerate(answers) if one.face in usual), 0)
        return (OfferQuestion(_face_prompt(bid), tuple(answers), start),)

    return {
        rank: Answer(sentence(rank.words), rank.words, numbers=groups, then=then)
        for rank, groups in GROUPS.items()
        if (then := follow(Bid(groups))) is not None
    }


def _face_prompt(bid: Bid) -> str:
    named = len(bid.faces)
    if named >= len(bid.groups):
        return "A spare die too?"
    if bid.rank is Rank.FULL_HOUSE:
        return ("Three of what?", "Pair of what?")[named]
    if bid.rank is Rank.TWO_PAIR:
        return ("The high pair?", "The low pair?")[named]
    return "Which face?"
