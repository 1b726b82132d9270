"""The tray as it looks without dice, and what has come into it since."""

from enum import Enum, auto

import cv2
import numpy as np

from dicetable_vision.media.frames import Frame
from dicetable_vision.watcher.landmarks import Landmarks
from dicetable_vision.watcher.view import WHOLE, Area, in_logs, mask_of, window

# Differences are natural logarithms of a ratio: 0.1 is about a tenth.
RECOLOURED = 0.13
"""The least change between a pixel's colours. Shadows are rarely tinted by more."""
RELIT = 0.22
"""The least change in a pixel's lightness that counts."""
RELIT_ALL_OVER = 0.5
"""The least change in any colour of the whole picture that is beyond exposure drift."""
OUTLINE = 0.035
"""The slope per pixel along the outline of a thing. A shadow's is gentler."""
GRAIN = 0.012
"""The least spread of a wood grain or a cloth's pattern."""

SAME_GRAIN = 0.4
"""A correlation. A twitch of the lens leaves far more."""

# Shares of the picture, or of the tray's area.
OTHER_PLACE_SHARE = 0.6
SMALLEST_SHARE = 0.012
"""The least share of the tray that a thing covers: about two dice, or two fingers."""
_OPPOSITE_SIDES = (
    ((0.0, 0.0, 0.1, 1.0), (0.9, 0.0, 1.0, 1.0)),
    ((0.0, 0.0, 1.0, 0.1), (0.0, 0.9, 1.0, 1.0)),
)
_MIDDLE_OF_TRAY: Area = (0.1, 0.1, 0.9, 0.9)
_MIDDLE_OF_PICTURE: Area = (0.28, 0.28, 0.72, 0.72)
"""The area used while the tray's is unknown. A hand outside it, away from the dice, is ignored."""

_FINGERTIP_PIXELS = 60
_GRAIN_PIXELS = 25
_THINNEST = np.ones((5, 5), np.uint8)
_NEAR_DICE = np.ones((11, 11), np.uint8)
_NEIGHBOURS = np.ones((3, 3), np.uint8)


class SceneChange(Enum):
    NONE = auto()
    """Nothing has changed but dice, light and things left lying."""
    HAND = auto()
    PLACE = auto()
    """The box was slid, the camera was knocked, or this is another photo."""


class Backdrop:
    """The tray as a clear view shows it. `dice` is always a mask of the dice in a view."""

    def __init__(self, view: Frame, dice: Frame) -> None:
        self._logs = _smooth_logs(view)
        self._skin = _is_skin(view)
        self._known = ~dice
        self._dice = dice
        self._landmarks = Landmarks(view, dice)

    def update(self, view: Frame, dice: Frame) -> None:
        """Take in another clear view, remembering what its dice hide."""
        logs = _smooth_logs(view)
        light = _median((logs - self._logs), self._known & ~dice)
        self._logs = np.where(dice[..., None], self._logs + light, logs)
        self._skin = np.where(dice, self._skin, _is_skin(view))
        self._known |= ~dice
        self._dice = dice
        self._landmarks = Landmarks(view, dice)

    def compare(self, view: Frame, dice: Frame, area: Area) -> SceneChange:
        if view.shape != self._logs.shape or self._landmarks.shifted(view, dice, area):
            return SceneChange.PLACE
        logs = _smooth_logs(view)
        visible = self._known & ~dice
        light = _median(logs - self._logs, visible)
        logs -= light
        change = logs - self._logs
        changed = visible & (_recoloured(change) | (np.abs(cv2.extractChannel(change, 1)) > RELIT))
        if np.abs(light).max() > RELIT_ALL_OVER or _mostly(changed, visible):
            return SceneChange.PLACE
        if _has_slid(changed | _regrained(logs, self._logs), visible):
            return SceneChange.PLACE
        tray = window(area, view)
        skin = _is_skin(view)
        # Where dice have always lain, there is nothing to compare with, so colour has to do.
        changed |= skin & ~self._known & ~dice
        middle = mask_of([_MIDDLE_OF_PICTURE if area == WHOLE else _MIDDLE_OF_TRAY], view[tray])
        return _intruder(
            changed[tray],
            skin=skin[tray],
            was_skin=self._skin[tray],
            in_the_way=middle | _grown(dice | self._dice, _NEAR_DICE)[tray],
            new_edges=(_slopes(logs) - _slopes(self._logs))[tray],
            hidden=~visible[tray],
        )


def _has_slid(different: Frame, visible: Frame) -> bool:
    """The table is different on both sides of the tray. An arm or a glass changes only one."""
    return any(
        all(_mostly(different, visible & mask_of([side], visible)) for side in sides)
        for sides in _OPPOSITE_SIDES
    )


def _regrained(logs: Frame, before: Frame) -> Frame:
    """Finds where both pictures have a grain or a pattern, and it is not the same one."""
    now, then = (_grain(each) for each in (logs, before))
    power_now, power_then, shared = (
        cv2.blur(product, (_GRAIN_PIXELS,) * 2) for product in (now * now, then * then, now * then)
    )
    # The tray travels with the camera, so what differs in its middle is the sensor's noise.
    noise = np.median((power_now + power_then - 2 * shared)[window(_MIDDLE_OF_PICTURE, shared)])
    patterned = np.minimum(power_now, power_then) > max(GRAIN**2, noise)
    regrained: Frame = patterned & (shared < SAME_GRAIN * np.sqrt(np.abs(power_now * power_then)))
    return regrained


def _grain(logs: Frame) -> Frame:
    green = cv2.extractChannel(logs, 1)
    return cv2.subtract(cv2.blur(green, (3, 3)), cv2.blur(green, (13, 13)))


def _mostly(changed: Frame, part: Frame) -> bool:
    return bool((changed & part).sum() > OTHER_PLACE_SHARE * part.sum())


def _intruder(
    changed: Frame,
    *,
    skin: Frame,
    was_skin: Frame,
    in_the_way: Frame,
    new_edges: Frame,
    hidden: Frame,
) -> SceneChange:
    """Looks for something large and solid that reaches in towards the dice."""
    edge = np.ones(changed.shape, bool)
    edge[2:-2, 2:-2] = False
    # Skin is tried alone first, since a hand and its shadow make one patch.
    for verdict, mask in ((SceneChange.HAND, changed & skin), (SceneChange.NONE, changed)):
        for patch in _large_patches(mask):
            outline = _grown(patch, _NEIGHBOURS) & _grown(~patch, _NEIGHBOURS) & ~hidden
            reaches_in = (patch & edge).any() and (patch & in_the_way).sum() >= _FINGERTIP_PIXELS
            # What has left the tray also differs from the backdrop, but takes its outline along.
            if reaches_in and outline.any() and new_edges[outline].mean() > OUTLINE:
                # A hand in a sleeve does not itself touch the edge.
                hands = _large_patches(patch & skin & ~was_skin)
                sleeved = any((hand & in_the_way).sum() >= _FINGERTIP_PIXELS for hand in hands)
                return SceneChange.HAND if sleeved else verdict
    return SceneChange.NONE


def _large_patches(mask: Frame) -> list[Frame]:
    solid = cv2.morphologyEx(mask.astype(np.uint8), cv2.MORPH_OPEN, _THINNEST)
    count, labels, stats, _ = cv2.connectedComponentsWithStats(solid)
    smallest = SMALLEST_SHARE * mask.size
    return [labels == n for n in range(1, count) if stats[n, cv2.CC_STAT_AREA] >= smallest]


def _smooth_logs(view: Frame) -> Frame:
    return in_logs(cv2.GaussianBlur(view, (3, 3), 0))


def _median(change: Frame, where: Frame) -> Frame:
    sample = change[::4, ::4][where[::4, ::4]]
    return np.median(sample, axis=0) if len(sample) else np.zeros(3, np.float32)


def _recoloured(change: Frame) -> Frame:
    blue, green, red = cv2.split(change)
    spread: Frame = np.maximum(np.abs(red - green), np.abs(blue - green))
    return spread > RECOLOURED


def _is_skin(view: Frame) -> Frame:
    """Finds the muted orange or red of any skin. Wood has it too, so alone it proves nothing."""
    hue, saturation, value = cv2.split(cv2.cvtColor(view, cv2.COLOR_BGR2HSV))
    reddish = (hue <= 22) | (hue >= 165)
    skin: Frame = reddish & (saturation >= 25) & (saturation <= 190) & (value >= 30)
    return skin


def _slopes(logs: Frame) -> Frame:
    across, down = (cv2.Sobel(logs, cv2.CV_32F, *axis, scale=1 / 8) for axis in ((1, 0), (0, 1)))
    blue, green, red = cv2.split(np.abs(across) + np.abs(down))
    return cv2.dilate(np.maximum(np.maximum(blue, green), red), _NEIGHBOURS)


def _grown(mask: Frame, by: Frame) -> Frame:
    return cv2.dilate(mask.astype(np.uint8), by) > 0
