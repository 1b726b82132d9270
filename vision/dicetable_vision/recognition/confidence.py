"""Turns the classifier's prediction into a face, or into a doubt that a player can act on."""

from typing import NamedTuple, Protocol

from dicetable_vision.recognition.classifier import Prediction
from dicetable_vision.recognition.labels import FACE_LABELS, MEANINGS

SURE = 0.9
"""The probability that a face needs before it may move a chip."""
# Training shows every label about as often. At a table, these are the odds beside the set's own.
FOREIGN_PRIOR = 0.2
FLAW_PRIOR = 0.4
UNREADABLE_PRIOR = 0.1
"""The weight of a thing with no readable face, which is more often clutter than in training."""

UNCLEAR = "unclear face: check it"
NO_COLOUR = "figures need a colour picture"
FOREIGN = "a die is not of this set: swap it"
FLAWS = {
    "cocked": "a die is cocked: throw it again",
    "covered": "a die is covered: uncover it",
    "blurred": "a die is blurred: wait, or refocus",
}


class FaceScore(NamedTuple):
    face: str
    confidence: float
    """The probability that this is a die with `face` on top."""
    presence: float
    """The probability that this is a die at all."""
    doubt: str | None


class Scorer(Protocol):
    def score(self, prediction: Prediction) -> FaceScore: ...


class StockScorer:
    """Scores the faces of a built-in kind of dice."""

    def __init__(self, kind: str) -> None:
        self._meanings = MEANINGS[kind]
        own = {label for labels in self._meanings.values() for label in labels}
        self._foreign = [label for label in (*FACE_LABELS, "other") if label not in own]

    def score(self, prediction: Prediction) -> FaceScore:
        faces = {face: prediction.probability(*labels) for face, labels in self._meanings.items()}
        face = max(faces, key=faces.__getitem__)
        foreign, clutter = (
            prediction.probability(*self._foreign),
            prediction.probability("not a die"),
        )
        rivals = FOREIGN_PRIOR * foreign + FLAW_PRIOR * (prediction.probability(*FLAWS) + clutter)
        confidence = faces[face] / (sum(faces.values()) + rivals)
        die = faces[face] + UNREADABLE_PRIOR * (1 - faces[face] - clutter)
        presence = die / (die + clutter)
        if (
            prediction.probability("jack", "queen", "king") > faces[face] / 2
            and prediction.colourless
        ):
            # Makers draw the figures as they like, and agree only on the colours.
            return FaceScore(face, confidence / 2, presence, NO_COLOUR)
        if confidence >= SURE:
            return FaceScore(face, confidence, presence, None)
        # A player is sent to the die only for a cause that is likelier than not.
        causes = {doubt: prediction.probability(flaw) for flaw, doubt in FLAWS.items()}
        causes |= {FOREIGN: foreign, UNCLEAR: (1 - clutter) / 2}
        return FaceScore(face, confidence, presence, max(causes, key=causes.__getitem__))
