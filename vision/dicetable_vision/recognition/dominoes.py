"""Tells half a domino from a die, which the networks cannot: they see one face at a time.

A domino has a thin bar along one side of the face, with the same colour beyond it. Two dice side
by side have a seam there, but it opens into a notch where their corners are rounded. So a line
is a bar if it ends bluntly, as paint does, or if the tile's edges run straight past its ends.
"""

from collections.abc import Iterator
from functools import cache

import cv2
import numpy as np

from dicetable_vision.media.frames import halved_to
from dicetable_vision.recognition.preprocess import Array, Place, cut

# Lengths are in pixels of a crop in which the face's box is BOX wide.
BOX = 48
CROP = 2 * BOX
BAR_KERNEL = np.ones((7, 7), np.uint8)
"""The kernel is wider than any bar, and narrower than most pips."""
BAR_CONTRAST = 0.2
"""The least that a bar stands out, as a share of how much the pips do."""
EVEN = 0.6
"""The least that a bar stands out anywhere, as a share of its mean. A row of pips has gaps."""
SAME_COLOUR = 0.15
"""The most that the two halves differ in colour, as a share of how much the pips stand out."""
EVEN_PAINT = 0.85
"""The least darkness anywhere along a painted bar, as a share of its usual darkness."""
NO_PAINT = 0.13
"""The most darkness that counts as bare tile, as a share of a painted bar's."""
FAINT_PAINT, FULL_PAINT = 0.35, 0.6
"""How much a bar must stand out, as a share of the pips, if the tile is bare beside its ends,
and if it is bare only beyond them."""
EDGE_CONTRAST = 8
"""The fewest grey levels in a step that is the edge of a tile."""
STRONG_EDGE = 0.3
"""A step below this share of the strongest one past a bar's end is the table's own pattern."""
MAIN_EDGE = 0.9
"""A step below this share of the strongest may be a shadow, which runs straight past a notch."""
STRAIGHT = 0.95
"""The share of its strength that an edge keeps up to the bar, if it has no trace of a notch."""
FAIRLY_STRAIGHT = 0.6
"""This share is enough where the bar stops short of both edges, as no seam between dice does."""
FADED = 0.4
"""The bar has stopped where it is down to this share of its contrast."""
NEAR_COLOUR, NEAR_POINTS = 45, 3
"""Another half shows as at least so many points around the face, within so many levels of it."""

_FACE = np.mgrid[-0.33:0.33:9j, -0.33:0.33:9j].reshape(2, -1).T
_TURNS = np.linspace(0, 2 * np.pi, 48, endpoint=False)
_FACE_AND_RING = np.vstack((_FACE, 0.75 * np.column_stack((np.cos(_TURNS), np.sin(_TURNS)))))
"""Points on the face, and all around it, in boxes from its middle."""
_ANGLES = np.radians(np.arange(0, 360, 5))
_TILTS = np.radians([0, -2, 2, -4, 4])
"""A bar is short, so it gives the tile's angle only this closely."""
_DISTANCES = np.arange(14, 31)
"""The distances that are tried from the middle of the face to its bar."""
_ALONG_BAR = np.array([-10, -9, -7, -6, -4, 4, 6, 7, 9, 10])
"""The points sampled along a bar. They avoid its middle, where many dominoes have a pin."""
_REACH, _HALF_LENGTH = 14, 32
"""How far the patch around a bar extends to each side of it, and along it."""
_NEAREST_EDGE = 14
"""The least distance from the middle of the bar to the tile's edge."""
_BAR_CORE = _HALF_LENGTH + np.r_[-9:-3, 4:10]
"""The rows of a patch that even the shortest bar covers, without its pin."""
_BAR_ROWS = slice(_HALF_LENGTH - _NEAREST_EDGE, _HALF_LENGTH + _NEAREST_EDGE)
_BESIDE_BAR = np.abs(np.arange(-_REACH, _REACH + 1)) > 2
"""The patch's columns but for the bar's own, since a groove may run right across the tile."""


def is_half_a_domino(picture: Array, place: Place) -> bool:
    """Return whether the face at `place` is joined to another half across a bar."""
    if _stands_alone(picture, place):
        return False
    square = place._replace(width=place.size, height=place.size)
    crop = cut(picture, square, CROP / BOX, CROP, halved_to)
    grey, contrast = _with_dark_pips(crop)
    for angle, distance in _bars(grey, contrast):
        bar = _patch(grey, angle, distance)
        if _colour_difference(_patch(crop, angle, distance), bar) > SAME_COLOUR * contrast:
            continue
        if _is_painted(bar, contrast):
            return True
        patches = np.array([_patch(crop, angle + tilt, distance) for tilt in _TILTS], np.float32)
        if _is_one_piece(patches, bar) and _is_one_piece(patches[:, ::-1], bar[::-1]):
            return True
    return False


def _stands_alone(picture: Array, place: Place) -> bool:
    """Return whether nothing near has the face's colour. This spares most dice the search."""
    x, y = np.maximum(_FACE_AND_RING * place.size + (place.x, place.y), 0).astype(np.intp).T
    height, width = picture.shape[:2]
    colours = picture[np.minimum(y, height - 1), np.minimum(x, width - 1)]
    body = np.sort(colours[: len(_FACE)], axis=0)[len(_FACE) // 2].astype(float)
    near = cv2.inRange(colours[None, len(_FACE) :], body - NEAR_COLOUR, body + NEAR_COLOUR)
    return cv2.countNonZero(near) < NEAR_POINTS


def _with_dark_pips(crop: Array) -> tuple[Array, int]:
    """Return the crop in grey, inverted if its pips are light, and the contrast of those pips."""
    grey = cv2.cvtColor(crop, cv2.COLOR_BGR2GRAY)
    middle = slice(CROP // 3, 2 * CROP // 3)
    levels = np.sort(grey[middle, middle], axis=None, kind="stable")  # the quickest for bytes
    darkest, body, lightest = (
        int(levels[int(share * len(levels))]) for share in (0.015, 0.5, 0.985)
    )
    if lightest - body > body - darkest:
        return 255 - grey, lightest - body
    return grey, max(body - darkest, 1)


@cache
def _bar_points() -> tuple[Array, Array]:
    """Return points on every bar that is tried, a column for each, as `remap` likes them best."""
    along, angle, distance = np.meshgrid(_ALONG_BAR, _ANGLES, _DISTANCES, indexing="ij")
    x = distance * np.cos(angle) - along * np.sin(angle)
    y = distance * np.sin(angle) + along * np.cos(angle)
    x, y = (np.array([x, y], np.float32) + (CROP - 1) / 2).reshape(2, len(_ALONG_BAR), -1)
    return cv2.convertMaps(x, y, cv2.CV_16SC2)


def _bars(grey: Array, contrast: int) -> Iterator[tuple[float, float]]:
    """Yield the angle and distance of each thin line beside the face, strongest first."""
    thin = cv2.morphologyEx(grey, cv2.MORPH_BLACKHAT, BAR_KERNEL)
    samples = cv2.remap(thin, *_bar_points(), cv2.INTER_LINEAR)
    weakest = samples.min(0).reshape(len(_ANGLES), -1)
    usual = cv2.reduce(samples, 0, cv2.REDUCE_AVG, dtype=cv2.CV_32F).reshape(weakest.shape)
    scores = (weakest + usual) * (weakest >= np.maximum(BAR_CONTRAST * contrast, EVEN * usual))
    while scores.any():
        turn, far = np.unravel_index(scores.argmax(), scores.shape)
        yield float(_ANGLES[turn]), float(_DISTANCES[far])
        # The next must lie on another side of the face.
        scores[np.arange(turn - 12, turn + 13) % len(_ANGLES)] = 0


def _patch(crop: Array, angle: float, distance: float) -> Array:
    """Return the surroundings of a bar, turned so that it runs down the middle."""
    cos, sin = np.cos(angle), np.sin(angle)
    turn = np.array([[cos, -sin], [sin, cos]])
    corner = (CROP - 1) / 2 + turn @ (distance - _REACH, -_HALF_LENGTH)
    size = 2 * _REACH + 1, 2 * _HALF_LENGTH + 1
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(crop, np.column_stack((turn, corner)), size, flags=flags)


def _colour_difference(patch: Array, grey: Array) -> float:
    """Return how much the two sides of the bar differ in colour, leaving out pips and glints."""
    colours = []
    for columns in (slice(_REACH - 3), slice(_REACH + 4, None)):
        order = np.argsort(grey[_BAR_ROWS, columns], axis=None)
        plain = order[len(order) * 6 // 10 : len(order) * 9 // 10]
        colours.append(patch[_BAR_ROWS, columns].reshape(-1, 3)[plain].mean(0))
    return float(np.abs(colours[0] - colours[1]).max())


def _is_painted(bar: Array, contrast: int) -> bool:
    """Return whether the line is an even stroke with blunt ends. The tile's edges need not show."""
    darkness = np.percentile(bar[_BAR_ROWS], 75) - bar
    rows = np.arange(len(bar))[:, None]
    middle = _REACH - 3 + darkness[:, _REACH - 3 : _REACH + 4].argmax(1, keepdims=True)
    line, aside = darkness[rows, middle][:, 0], np.arange(2, 5)
    flank = np.maximum(darkness[rows, middle - aside].min(1), darkness[rows, middle + aside].min(1))
    ridge = line - flank
    usual_line, usual_ridge = np.median(line[_BAR_CORE]), np.median(ridge[_BAR_CORE])
    if usual_ridge < FAINT_PAINT * contrast or line[_BAR_CORE].min() < EVEN_PAINT * usual_line:
        return False
    beside = beyond = 0.0
    for step in (1, -1):
        end = _HALF_LENGTH + 9 * step
        while 3 < end < len(bar) - 4 and ridge[end] > usual_ridge / 2:
            end += step
        if ridge[end + 2 * step] > NO_PAINT * usual_ridge:
            return False
        beside = max(beside, flank[end - step * aside].max())
        beyond = max(beyond, np.abs(line[end + step * np.arange(3)]).min())
    # Large pips may lie right beside the ends, so a strong bar may be judged beyond them.
    strong = usual_ridge >= FULL_PAINT * contrast
    return bool((min(beside, beyond) if strong else beside) <= NO_PAINT * usual_line)


def _is_one_piece(patches: Array, grey: Array) -> bool:
    """Return whether the halves are joined at the bar's lower end. `patches` differ in tilt."""
    first_row = _BAR_ROWS.stop
    lower = patches[:, first_row:, _BESIDE_BAR]
    steps = lower[:, 3:] - lower[:, :-3]  # by tilt, row, column and colour
    usual = np.concatenate((steps[:, :, :6], steps[:, :, -6:]), axis=2).mean(2)
    strength = np.linalg.norm(usual, axis=2) + 1e-6
    straightness = np.einsum("trcb,trb->trc", steps, usual).min(2) / strength**2
    straightness[strength < max(EDGE_CONTRAST, STRONG_EDGE * strength.max())] = 0
    if straightness.max() < FAIRLY_STRAIGHT:
        return False
    edge = first_row + (strength * (straightness >= FAIRLY_STRAIGHT)).max(0).argmax()
    unnotched = straightness[strength >= MAIN_EDGE * strength.max()].max() >= STRAIGHT
    return bool(unnotched) or _bar_stops_before(int(edge), grey)


def _bar_stops_before(edge: int, grey: Array) -> bool:
    body = np.percentile(grey[_BAR_ROWS], 75)
    darkness = body - grey[:, ~_BESIDE_BAR].min(1)
    return bool(
        darkness[_BAR_ROWS.stop - 2 : edge + 2].min() < FADED * np.median(darkness[_BAR_ROWS])
    )
