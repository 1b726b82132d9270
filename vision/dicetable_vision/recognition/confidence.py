"""Turns a look at a die into a face, or into a doubt that a player can act on."""

from typing import NamedTuple, Protocol

from dicetable_vision.recognition.classifier import Look
from dicetable_vision.recognition.labels import FACE_MARKS, MEANINGS

SURE = 0.9
"""The probability that a face needs before it may move a chip."""
# Training shows every mark about as often. At a table, these are the odds beside the set's own.
FOREIGN_PRIOR = 0.2
FLAW_PRIOR = 0.4
UNREADABLE_PRIOR = 0.1
"""What the classifier can put no face to is far more often clutter than it was in training."""

UNCLEAR = "unclear face: check it"
NO_COLOUR = "figures need a colour picture"
FOREIGN = "a die is not of this set: swap it"
FLAWS = {
    "cocked": "a die is cocked: throw it again",
    "covered": "a die is covered: uncover it",
    "blurred": "a die is blurred: wait, or refocus",
}


class Verdict(NamedTuple):
    face: str
    confidence: float
    """That this is a die with `face` on top."""
    presence: float
    """That this is a die at all."""
    doubt: str | None


class Judge(Protocol):
    def verdict(self, look: Look) -> Verdict: ...


class StockJudge:
    """Knows one kind of dice as it is sold."""

    def __init__(self, kind: str) -> None:
        self._meanings = MEANINGS[kind]
        own = {mark for marks in self._meanings.values() for mark in marks}
        self._foreign = [mark for mark in (*FACE_MARKS, "other") if mark not in own]

    def verdict(self, look: Look) -> Verdict:
        faces = {face: look.of(*marks) for face, marks in self._meanings.items()}
        face = max(faces, key=faces.__getitem__)
        foreign, clutter = look.of(*self._foreign), look.of("not a die")
        rivals = FOREIGN_PRIOR * foreign + FLAW_PRIOR * (look.of(*FLAWS) + clutter)
        confidence = faces[face] / (sum(faces.values()) + rivals)
        die = faces[face] + UNREADABLE_PRIOR * (1 - faces[face] - clutter)
        presence = die / (die + clutter)
        if look.colourless and look.of("jack", "queen", "king") > faces[face] / 2:
            # Makers draw the figures as they like, and agree only on the colours.
            return Verdict(face, confidence / 2, presence, NO_COLOUR)
        if confidence >= SURE:
            return Verdict(face, confidence, presence, None)
        # A player is sent to the die only for a cause that is likelier than not.
        causes = {doubt: look.of(flaw) for flaw, doubt in FLAWS.items()}
        causes |= {FOREIGN: foreign, UNCLEAR: (1 - clutter) / 2}
        return Verdict(face, confidence, presence, max(causes, key=causes.__getitem__))
