"""Finds cocked dice that look flat, by how they lean beside the other dice in the tray.

Near the wall a flat die is seen from the side, and a die that is cocked there may face the camera
better than a flat one. No picture of one die tells the two apart. But flat dice all show their
sides towards the point below the camera, and a cocked one does not.
"""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from dicetable_vision.media.frames import Frame
from dicetable_vision.reading import Die
from dicetable_vision.recognition.confidence import FLAWS
from dicetable_vision.recognition.network import MODELS, Network
from dicetable_vision.recognition.preprocess import Array, Place, cut, standardised

LEAN_SIDE, LEAN_SPAN = 32, 1.35
"""The network's view of a die has this many pixels a side, and is this many boxes wide."""
COCKED = math.radians(22)
"""A die that is tipped further than this is cocked."""
SPREADS = 2.5
"""It must also be tipped by this many times the error of the measurement."""
REMEMBERED = 24
"""Flat is how this many of the latest dice have lain."""
USUAL_VIEW, VIEW_SPREAD = np.array([0, 0, 0.9]), np.array([0.15, 0.15, 0.5])
"""Until dice show otherwise: how far the camera slants across and down, and how far the line of
sight turns over the picture's width, all in radians."""


def lean_view(picture: Array, x: float, y: float, size: float) -> Array:
    return cut(picture, Place(x, y, size, size), LEAN_SPAN, LEAN_SIDE)


class Level:
    """Learns which way is up from the dice that land, so the camera need not look straight down."""

    def __init__(self) -> None:
        self._network = Network(MODELS / "lean.onnx")
        self._seen: list[Array] = []

    def checked(self, frame: Frame, dice: Sequence[Die]) -> list[Die]:
        """Returns these dice, with a doubt on each that is cocked."""
        sure = [die for die in dice if not die.doubt]
        leans = dict(zip(sure, self._measure(frame, sure), strict=True)) if sure else {}
        for lean in leans.values():
            self._seen = [*self._others(lean), lean][-REMEMBERED:]
        cocked = []
        # The worst goes first, since it makes its neighbours look tipped the other way.
        for die in sorted(leans, key=lambda die: -self._tipped(leans[die])):
            if self._tipped(leans[die]) <= 1:
                break
            cocked.append(die)
            self._seen = self._others(leans[die])
        return [replace(die, doubt=FLAWS["cocked"]) if die in cocked else die for die in dice]

    def _measure(self, frame: Frame, dice: Sequence[Die]) -> Array:
        """Returns a row for each die: its place, the way that its face points, and the error."""
        height, width = frame.shape[:2]
        boxes = np.array([die.box for die in dice]).reshape(-1, 2, 2)
        middles, sizes = boxes.mean(1), np.sqrt((boxes[:, 1] - boxes[:, 0]).prod(1))
        views = [lean_view(frame, x, y, size) for (x, y), size in zip(middles, sizes, strict=True)]
        answers = self._network.run_together(np.array([standardised(view) for view in views]))
        places = (middles - (width / 2, height / 2)) / width
        return np.hstack((places, answers[:, :2], np.exp(answers[:, 2:])))

    def _others(self, lean: Array) -> list[Array]:
        """Leaves out earlier readings of the same die, which must not vouch for it."""
        return [each for each in self._seen if math.dist(each[:2], lean[:2]) > 0.02]

    def _tipped(self, lean: Array) -> float:
        """Fits the view to the other dice, and returns how far this one is off: 1 is cocked."""
        others = np.reshape(self._others(lean), (-1, len(lean)))
        known = _terms(others)
        weighted = known.T / np.maximum(others[:, 4], COCKED / 4).repeat(2) ** 2
        pull = USUAL_VIEW / VIEW_SPREAD**2 + weighted @ others[:, 2:4].ravel()
        doubt = np.linalg.inv(np.diag(VIEW_SPREAD**-2) + weighted @ known)
        terms = _terms(lean[None])
        tipped = math.dist(lean[2:4], terms @ doubt @ pull)
        error = math.sqrt(lean[4] ** 2 + np.trace(terms @ doubt @ terms.T) / 2)
        return tipped / max(COCKED, SPREADS * error)


def _terms(leans: Array) -> Array:
    """Returns two rows for each die, which turn a view into the way that a flat one would point."""
    return np.column_stack((np.tile(np.eye(2), (len(leans), 1)), leans[:, :2].ravel()))
