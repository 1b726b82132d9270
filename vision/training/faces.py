"""The faces of pip, LCR, poker and made-up dice, as ink on a square."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from random import choice, choices, randint, sample, uniform

import cv2
import numpy as np

from training import paint
from training.paint import Array, chance, disc, lettering, stamp

SIDE = 128
SYMBOLS = (
    *"BDEFGHNPSTXYZ23458abdefghk?!#%&@+=$£€§ΣΩΨΦπ",
    *"☀☁☂☃☎☕☘☠☢☮☯☺☽♀♔♘♜♞♪♫♻⚐⚑⚒⚓⚔⚖⚙⚛⚠⚡✂✈✉✎✓✖✚✿❄➜⇄↻▲△■□⚜◐▦≡∞⌘",
    *("STOP", "GO", "Take", "PUT", "Yes", "No", "ALL", "x2", "Pass", "DRINK", "12", "20"),
)
"""Faces of no known set. Telling them apart in training is what makes teaching work later."""

_CORNERS = [(-1.0, -1.0), (1.0, 1.0), (-1.0, 1.0), (1.0, -1.0)]
_SIX = [*_CORNERS, (-1.0, 0.0), (1.0, 0.0)]
_COLUMNS = [(x, y) for x in (-1.0, 1.0) for y in (-1, -1 / 3, 1 / 3, 1)]
LAYOUTS: dict[int, list[tuple[float, float]]] = {
    1: [(0, 0)],
    2: _CORNERS[:2],
    3: [*_CORNERS[:2], (0, 0)],
    4: _CORNERS,
    5: [*_CORNERS, (0, 0)],
    6: _SIX,
    7: [*_SIX, (0, 0)],
    8: [*_SIX, (0, -0.5), (0, 0.5)],
    9: [*_COLUMNS, (0, 0)],
    10: [*_COLUMNS, (0, -0.66), (0, 0.66)],
}
WORDS = {"left": ("Left",), "right": ("Right",), "centre": ("Center", "Centre"), "wild": ("Wild",)}


@dataclass(frozen=True)
class Face:
    label: str
    ink: Array
    colour: Array


@dataclass(frozen=True)
class Design:
    """A die: its top face first, then the two sides that may show."""

    body: Array
    faces: list[Face]


def blank() -> Array:
    return np.zeros((SIDE, SIDE), np.uint8)


def any_body() -> Array:
    bodies = (paint.white, paint.any_colour, paint.red, paint.black, paint.timber)
    return choices(bodies, (40, 32, 11, 9, 8))[0]()


def weighted(ink: Array, steps: int) -> Array:
    """Makes a shape bolder or, with negative steps, lighter."""
    brush = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (abs(steps) + 1, abs(steps) + 1))
    changed = cv2.dilate(ink, brush) if steps > 0 else cv2.erode(ink, brush)
    return changed if changed.sum() > 0.55 * ink.sum() else ink


def glyph(text: str, font: str, size: float) -> Array:
    """Text whose longer side is `size`, in the middle of a face."""
    shape, ink = lettering(text, font), blank()
    height, width = shape.shape[0] * uniform(0.9, 1.15 if len(text) == 1 else 1.5), shape.shape[1]
    scale = size / max(height, width)
    stamp(ink, shape, uniform(0.48, 0.52), uniform(0.48, 0.52), width * scale, height * scale)
    ink = weighted(ink, choice((-1, 0, 0, 0, 1, 2)))
    return paint.warped(ink, 1.5) if chance(0.12) else ink


def _glints(diameter: float) -> list[Array]:
    """Where lamps are mirrored in a glossy pip, and how large."""
    glints = ((uniform(-0.3, 0.3), uniform(-0.3, 0.3), uniform(0.08, 0.33)) for _ in range(3))
    return [np.array(glint) * diameter for glint in glints][: choice((1, 1, 2, 3))]


def pips(count: int, across: float, down: float, diameter: float, line: int = -1) -> Array:
    ink, layout = blank(), LAYOUTS[count]
    if count == 2 and chance(0.22):
        layout = [(0, -0.85), (0, 0.85)]
    glints = _glints(diameter) if line < 0 and chance(0.3 if count == 1 else 0.15) else []
    for x, y in np.array(layout) * (across, down) + 0.5:
        disc(ink, x, y, diameter, line)
        for right, below, size in glints:
            disc(ink, x + right, y + below, size, ink=randint(0, 130))
    return ink[::-1].copy() if chance(0.5) else ink


def pip_die() -> Design:
    body = any_body()
    colour = paint.black() if body.min() > 0.55 and chance(0.6) else paint.contrasting(body)
    spread = uniform(0.18, 0.3)
    diameter = min(uniform(0.13, 0.28), spread * 1.06)
    eastern, motley = body.min() > 0.45 and chance(0.25), chance(0.05)
    line = randint(3, 5) if chance(0.03) else -1
    faces = []
    for count in sample((1, 2, 3, 4, 5, 6), 3):
        size, across, down = diameter, spread, spread
        shade = paint.contrasting(body) if motley else colour
        if count == 1 and (eastern or chance(0.2)):
            size = uniform(0.25, 0.5)
        if eastern and count in (1, 4):
            shade = paint.red()
        if count == 6:
            across, down = spread * uniform(0.8, 1), min(0.31, spread * uniform(1, 1.18))
        elif count < 5 and chance(0.3):
            across = down = max(spread * uniform(0.6, 1), size * (0.8 if count == 3 else 0.64))
        faces.append(Face(f"pips {count}", pips(count, across, down, size, line), shade))
    return Design(body, faces)


def _lcr_ink(label: str, font: str) -> Array:
    if label == "pips 1":
        return pips(1, 0, 0, uniform(0.18, 0.55))
    if label == "star":
        ink, outer, waist = blank(), uniform(0.24, 0.42), uniform(0.37, 0.52)
        radii = outer * np.tile((1, waist), 5)
        turns = np.arange(10) * math.pi / 5
        points = (0.5 + np.stack((np.sin(turns), -np.cos(turns)), 1) * radii[:, None]) * SIDE
        cv2.fillPoly(ink, [points.astype(np.int32)], (255,), cv2.LINE_AA)
        return ink
    if label in WORDS:
        word = choice(WORDS[label])
        return glyph(word.upper() if chance(0.5) else word, font, uniform(0.58, 0.88))
    return glyph(label, font, uniform(0.4, 0.78))


def lcr_die() -> Design:
    body = paint.white() if chance(0.35) else any_body()
    font = choice(paint.SANS if chance(0.8) else paint.SERIF)
    labels = ["L", "C", "R", "W", "left", "right", "star", "centre", "wild", "pips 1"]
    chosen = choices(labels, (12, 12, 12, 8, 14, 14, 7, 5, 8, 12), k=3)
    return Design(
        body, [Face(label, _lcr_ink(label, font), paint.contrasting(body)) for label in chosen]
    )


def _suits(count: int, suit: str) -> Array:
    ink, shape = blank(), lettering(suit)
    across, down = uniform(0.16, 0.25), uniform(0.23, 0.31)
    height = down * uniform(0.46, 0.68)
    width = height * uniform(0.75, 1.05)
    for x, y in LAYOUTS[count]:
        upright = shape[::-1] if y > 0.1 else shape
        stamp(ink, upright, 0.5 + x * across, 0.5 + y * down, width, height)
    return weighted(ink, choice((0, 0, 1, 2)))


def _scribbled_court(letter: str) -> Array:
    """A figure by some other maker, which only its colour and index give away."""
    ink, line = blank(), randint(2, 4)
    cv2.ellipse(ink, (64, 36), (randint(8, 14), randint(10, 16)), 0, 0, 360, (255,), line)
    for _ in range(randint(8, 22)):
        centre = (randint(38, 90), randint(30, 100))
        if chance(0.4):
            axes = (randint(4, 24), randint(4, 20))
            cv2.ellipse(ink, centre, axes, uniform(0, 180), 0, uniform(150, 400), (255,), line)
        else:
            points = np.random.randint(-22, 23, (3, 2)) + centre
            cv2.polylines(ink, [points.astype(np.int32)], chance(0.5), (255,), line)
    stamp(ink, lettering(letter, choice(paint.SANS)), 0.22, 0.22, 0.11, 0.15)
    if chance(0.5):
        ink[64:] = ink[63::-1, ::-1]
    return ink


def _court(label: str, art: dict[str, Array]) -> Face:
    colours = {
        "king": (paint.red,),
        "queen": (paint.green,) * 11 + (paint.blue,),
        "jack": (paint.blue,) * 4 + (paint.black,),
    }
    colour = choice(colours[label])
    if chance(0.3) and (label, colour) != ("queen", paint.blue):
        return Face(label, weighted(_scribbled_court(label[0].upper()), randint(0, 4)), colour())
    ink, size = blank(), uniform(0.64, 0.9)
    stamp(ink, art[label], 0.5, 0.5, size * uniform(0.78, 1), size)
    ink = weighted(paint.warped(ink, uniform(0.3, 4), randint(4, 9)), randint(0, 7))
    return Face(label, ink, colour())


def _english_face(label: str, art: dict[str, Array]) -> Face:
    if label == "nine":
        return Face(label, _suits(9, choice("♠♠♣")), paint.black() if chance(0.9) else paint.blue())
    if label == "ten":
        return Face(label, _suits(10, choice("♦♦♦♥")), paint.red())
    if label == "ace":
        ink, size, suit = blank(), uniform(0.35, 0.62), choice("♠♠♠♣♣♣♥♦")
        shape = art["ace"] if suit == "♣" and chance(0.7) else lettering(suit)
        stamp(ink, shape, 0.5, 0.5, size * uniform(0.75, 1.1), size)
        colour = paint.red() if suit in "♥♦" or chance(0.1) else paint.black()
        return Face(label, weighted(ink, randint(0, 3)), colour)
    return _court(label, art)


def _spanish_face(label: str, font: str) -> Face:
    usual = paint.black if label in ("pips 7", "J", "Q") else paint.red
    colour = (usual if chance(0.8) else choice((paint.black, paint.red, paint.blue)))()
    if not label.startswith("pips"):
        return Face(label, glyph(label, font, uniform(0.42, 0.72)), colour)
    diameter = uniform(0.25, 0.45) if label == "pips 1" else uniform(0.11, 0.18)
    ink = pips(int(label[-1]), uniform(0.19, 0.27), uniform(0.21, 0.28), diameter)
    return Face(label, ink, colour)


def poker_die(art: dict[str, Array]) -> Design:
    pale_wood = paint.hsv(uniform(0.07, 0.14), uniform(0.2, 0.5), uniform(0.7, 0.95))
    body = paint.white() if chance(0.85) else pale_wood
    if chance(0.62):
        labels = choices(("nine", "ten", "jack", "queen", "king", "ace"), (2, 2, 3, 3, 3, 2), k=3)
        return Design(body, [_english_face(label, art) for label in labels])
    font = choice(paint.SERIF if chance(0.65) else paint.SANS)
    labels = choices(("pips 7", "pips 8", "J", "Q", "K", "A", "pips 1"), (4, 4, 4, 4, 4, 2, 1), k=3)
    return Design(body, [_spanish_face(label, font) for label in labels])


def symbol_die() -> Design:
    body, faces = any_body(), []
    for symbol in sample(SYMBOLS, 3):
        font = choice(paint.SANS + paint.SERIF) if symbol.isascii() else paint.SYMBOL_FONT
        size = uniform(0.45, 0.78) if len(symbol) == 1 else uniform(0.6, 0.85)
        faces.append(Face(f"symbol {symbol}", glyph(symbol, font, size), paint.contrasting(body)))
    return Design(body, faces)


def any_design(art: dict[str, Array], pip_share: float = 0.33) -> Design:
    makers: list[Callable[[], Design]] = [lcr_die, partial(poker_die, art), symbol_die]
    return pip_die() if chance(pip_share) else choices(makers, (27, 29, 11))[0]()
