"""Turns a look at a die into a face, or into a doubt that a player can act on."""

from typing import NamedTuple, Protocol

from dicetable_vision.classifier import Look
from dicetable_vision.marks import FACE_MARKS, MEANINGS

SURE = 0.9
"""The probability that a face needs before it may move a chip."""

UNCLEAR = "unclear face: check it"
FOREIGN = "a die is not of this set: swap it"
FLAWS = {
    "cocked": "a die is cocked: throw it again",
    "covered": "a die is covered: uncover it",
    "blurred": "a die is blurred: wait, or refocus",
}


class Verdict(NamedTuple):
    face: str
    confidence: float
    """That `face` is on top, given that this is a die."""
    presence: float
    """The probability that this is a die at all."""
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
        presence = 1 - look.of("not a die")
        confidence = min(faces[face] / max(presence, 1e-6), 1)
        if confidence >= SURE:
            return Verdict(face, confidence, presence, None)
        # A player is sent to the die only for a cause that is likelier than not.
        causes = {doubt: look.of(flaw) for flaw, doubt in FLAWS.items()}
        causes |= {FOREIGN: look.of(*self._foreign), UNCLEAR: presence / 2}
        return Verdict(face, confidence, presence, max(causes, key=causes.__getitem__))
