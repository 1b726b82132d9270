"""Things on a game table that are not dice, as BGRA sprites."""

import math
import string
from random import choice, choices, randint, uniform

import cv2
import numpy as np

from training import faces, paint
from training.cubes import Pose, render, sprite
from training.paint import Array, blur, chance, disc, lettering, mix, noise, stamp

SIDE = 128
_YS, _XS = np.indices((SIDE, SIDE), np.float32) / SIDE - 0.5
_RADIUS, _TURN = np.hypot(_XS, _YS) * 2, np.arctan2(_YS, _XS)
_LEGENDS = ("1", "5", "10", "25", "50", "100", "$5", "LCR", "♠", "♣", "♦", "♥", "★", "€", "CASINO")


def _share(mask: Array) -> Array:
    return mask.astype(np.float32) / 255


def _plain(colour: Array) -> Array:
    return np.tile(colour, (SIDE, SIDE, 1))


def _ring(inner: float, outer: float) -> Array:
    return np.asarray(np.clip(np.minimum(_RADIUS - inner, outer - _RADIUS) * 50, 0, 1))


def _embossed(surface: Array, height: Array, strength: float) -> Array:
    relief: Array = surface * (1 + cv2.Sobel(blur(height, 1.2), -1, 1, 0)[..., None] * strength)
    return relief


def _round_the_rim(shape: Array, count: int, radius: float, size: float) -> Array:
    mask = faces.blank()
    for place in range(count):
        turn = place * 2 * math.pi / count
        stamp(mask, shape, 0.5 + radius * math.cos(turn), 0.5 + radius * math.sin(turn), size, size)
    return _share(mask)


def _stacked(top: Array, edge: Array) -> Array:
    """A round thing with some thickness, or a pile of them."""
    layers = choice((1, 1, 2, randint(3, 9)))
    scale, squash = 1 / (1 + layers * 0.06), uniform(0.7, 1)
    pile = np.zeros((SIDE, SIDE, 4), np.float32)
    for layer in range(layers, -1, -1):
        turn = cv2.getRotationMatrix2D((64, 64), uniform(0, 360), scale)
        turn[1] *= squash
        turn[1, 2] += 64 * (1 - squash) + (layer - layers / 2) * 7 * scale
        surface = edge * uniform(0.5, 0.9) if layer else top
        piece = cv2.warpAffine(sprite(surface, _ring(-1, 0.94)), turn, (SIDE, SIDE))
        pile = pile * (1 - _share(piece[..., 3:])) + piece
    return cv2.convertScaleAbs(pile)


def chip() -> Array:
    colour = faces.any_body()
    ink, surface = paint.contrasting(colour), _plain(colour)
    if chance(0.65):
        count = choice((3, 4, 6, 6, 8, 12))
        spots = (np.cos(_TURN * count) > uniform(0, 0.7)).astype(np.float32)
        surface = mix(surface, ink, spots * _ring(uniform(0.68, 0.82), 1))
        if chance(0.5):
            shape = choice(
                (lettering(choice("♠♣♦♥●⚄⚂")), faces.pips(randint(2, 6), 0.3, 0.3, 0.25))
            )
            surface = mix(surface, ink, _round_the_rim(shape, count, 0.38, 0.13))
        if chance(0.5):
            surface = mix(surface, paint.white(), _ring(-1, uniform(0.45, 0.65)))
        dashes = (np.cos(_TURN * choice((0, 12, 24))) > 0).astype(np.float32)
        surface = mix(surface, ink, dashes * _ring(0.55, uniform(0.57, 0.63)))
        if chance(0.3):
            crest = np.clip(noise(SIDE, randint(10, 30)) * 4, 0, 1) * _ring(-1, uniform(0.3, 0.6))
            surface = mix(surface, paint.any_colour(), crest)
        elif chance(0.7):
            legend = faces.glyph(choice(_LEGENDS), paint.SYMBOL_FONT, uniform(0.2, 0.45))
            surface = mix(surface, paint.contrasting(surface[64, 64]), _share(legend))
    ridges = _ring(-1, uniform(0.4, 0.8)) + _ring(0.8, 1) * np.cos(_TURN * 40) * uniform(0, 0.4)
    surface = _embossed(surface, ridges, uniform(0, 0.25))
    return _stacked(surface, surface)


def coin() -> Array:
    metals = (paint.hsv(0.1, uniform(0, 0.2), 0.75), paint.hsv(uniform(0.04, 0.13), 0.55, 0.75))
    surface = mix(_plain(choice(metals)), choice(metals), _ring(-1, 0.66)) * uniform(0.5, 1.25)
    head = np.clip(noise(SIDE, randint(5, 16)) * 2, 0, 1) * _ring(-1, 0.6)
    if chance(0.4):
        head = _share(faces.glyph(choice(_LEGENDS), paint.SYMBOL_FONT, 0.5))
    legend = _round_the_rim(lettering(choice("ESRN★")), randint(10, 24), 0.37, 0.09)
    surface = _embossed(surface, head + legend + _ring(0.86, 1), uniform(0.08, 0.4))
    surface *= (
        1 + (noise(SIDE, 3) * 0.15 + noise(SIDE, randint(10, 50)) * uniform(0, 0.16))[..., None]
    )
    return _stacked(surface, surface)


def spill() -> Array:
    """A few coins or chips, which from afar are the pips of a die that is not there."""
    heap, side, count = np.zeros((SIDE, SIDE, 4), np.uint8), randint(18, 40), randint(2, 7)
    make, loose = choice((coin, coin, chip)), uniform(0.1, 0.5)
    for spot in faces.LAYOUTS[count]:
        place = np.clip(np.array(spot) * 0.8 + np.random.standard_normal(2) * loose, -1, 1)
        left, top = ((place + 1) / 2 * (SIDE - side)).astype(int)
        piece = cv2.resize(make(), (side, side), interpolation=cv2.INTER_AREA)
        under = heap[top : top + side, left : left + side]
        under[:] = under * (1 - _share(piece[..., 3:])) + piece * 0.999
    return heap


def knob() -> Array:
    """A button, a screw head, a bottle top, a washer or a sweet."""
    surface, holes = _plain(faces.any_body()), faces.blank()
    if chance(0.5):
        holes = faces.pips(choice((1, 2, 4)), 0.09, 0.09, uniform(0.07, 0.13))
    elif chance(0.4):
        holes = faces.glyph(choice("+-●✱"), paint.SYMBOL_FONT, uniform(0.3, 0.6))
    surface = _embossed(surface, _ring(uniform(0.5, 0.85), 1), uniform(0, 0.4))
    surface = (
        mix(surface, paint.black(), _share(holes)) * (1 - _RADIUS**3 * uniform(0, 0.5))[..., None]
    )
    glint = faces.blank()
    disc(glint, uniform(0.3, 0.7), uniform(0.3, 0.7), uniform(0, 0.2))
    return sprite(mix(surface, paint.white(), blur(_share(glint), 3)), _ring(-1, 0.95))


def card() -> Array:
    outline, ink, suit = faces.blank(), faces.blank(), choice("♠♣♦♥")
    outline[4:124, 22:106] = 255
    colour = paint.red() if suit in "♦♥" else paint.black()
    if chance(0.25):
        ink[10:118, 28:100] = 255 * (noise(SIDE, 60)[10:118, 28:100] > -0.3)
    else:
        stamp(ink, lettering(choice("A23456789JQK"), choice(paint.SERIF)), 0.23, 0.11, 0.06, 0.09)
        stamp(ink, lettering(suit), 0.23, 0.21, 0.05, 0.06)
        ink = np.maximum(ink, ink[::-1, ::-1])
        for x, y in faces.LAYOUTS[randint(1, 10)]:
            stamp(ink, lettering(suit), 0.5 + x * 0.14, 0.5 + y * 0.29, 0.12, 0.14)
    corners = np.clip(blur(_share(outline), 3) * 6 - 2.5, 0, 1)
    return sprite(mix(_plain(paint.white()), colour, _share(ink)), corners)


def stick() -> Array:
    """A pen, a cable with its plug, a key."""
    surface, outline, x = _plain(paint.any_colour()), faces.blank(), 4
    while x < 120:
        end, half = min(124, x + randint(6, 60)), randint(2, 14)
        outline[64 - half : 64 + half, x:end] = 255
        surface[:, x:end] = faces.any_body()
        if chance(0.3):
            cv2.circle(surface, ((x + end) // 2, 64), randint(1, 4), paint.black().tolist(), -1)
        x = end
    surface *= (1 + noise(SIDE, 1, 30) * 0.2)[..., None]
    return sprite(surface, blur(_share(outline), 0.8))


def _words(letters: int) -> Array:
    text = "".join(choices(string.ascii_letters + string.digits + "<>,.:+-", k=letters))
    return lettering(text, choice(paint.SANS + paint.SERIF))


def sign() -> Array:
    """Lettering with nothing around it, as on a box lid or a beer mat."""
    ink, letters = faces.blank(), choice((1, 1, 2, 3, 5))
    stamp(ink, _words(letters), 0.5, 0.5, uniform(0.6, 0.95), uniform(0.7, 0.95) / letters**0.6)
    return sprite(_plain(faces.any_body()), _share(ink))


def keycap() -> Array:
    """A key of a keyboard, a calculator or a remote control: dished, with a small legend."""
    outline, ink = faces.blank(), faces.blank()
    margin = randint(8, 20)
    outline[8:-8, margin:-margin] = 255
    outer = np.clip(blur(_share(outline), uniform(1, 6)) * 6 - 2.5, 0, 1)
    top = cv2.erode(outer, np.ones((3, 3), np.uint8), iterations=randint(3, 14))
    colour = choice((paint.black, paint.black, paint.black, paint.white))()
    x, size = choice((0.5, uniform(0.33, 0.45))), uniform(0.13, 0.26)
    for y in (uniform(0.27, 0.38), uniform(0.6, 0.72))[: choice((1, 1, 2))]:
        letters = choice((1, 1, 2, 2, 3))
        stamp(ink, _words(letters), x, y, size * 0.8 * letters**0.7, size)
    skirt = choice((colour * uniform(0.3, 1), paint.any_colour()))
    surface = mix(_plain(skirt), colour + uniform(0, 0.15), top)
    surface *= (1 + _XS * uniform(-1, 1) + _YS * uniform(-1, 1))[..., None]
    return sprite(mix(surface, paint.contrasting(colour), _share(ink)), outer)


def fitting() -> Array:
    """Bright metal: a plug, a clasp, a lighter's head, the end of a pencil."""
    outline, holes = faces.blank(), faces.blank()
    margin = randint(12, 36)
    outline[margin:-margin, 10:-10] = 255
    sheen = noise(SIDE, 1, randint(3, 12)) * uniform(0.05, 0.3) + noise(SIDE, 50) * uniform(0, 0.1)
    ribs = np.sin(_XS * uniform(25, 120)) * (noise(SIDE, 5, 1) > 0) * uniform(0, 0.3)
    metal = paint.hsv(uniform(0.08, 0.14), uniform(0, 0.6) ** 2, uniform(0.5, 0.9))
    if chance(0.5):
        x, apart, side = uniform(0.25, 0.6), uniform(0.1, 0.17), uniform(0.08, 0.15)
        for y in (0.5 - apart, 0.5 + apart):
            stamp(holes, np.full((9, 9), 255, np.uint8), x, y, side * uniform(0.8, 1.3), side)
    surface = mix(_plain(metal) * (1 + sheen + ribs)[..., None], paint.black(), _share(holes))
    surface[:, randint(95, 128) :] = faces.any_body()
    return sprite(_embossed(surface, _share(holes), uniform(0, 0.5)), blur(_share(outline), 0.8))


def gadget() -> Array:
    """A phone, a lighter or a packet: a long slab, with some print on it."""
    outline, ink, margin = faces.blank(), faces.blank(), randint(24, 42)
    outline[margin:-margin, 5:-5] = 255
    for _ in range(randint(0, 3)):
        width, height = uniform(0.15, 0.55), uniform(0.04, 0.12)
        stamp(ink, _words(randint(3, 9)), uniform(0.35, 0.65), uniform(0.4, 0.6), width, height)
    colour, edge = faces.any_body(), np.clip(blur(_share(outline), uniform(1, 6)) * 6 - 2.5, 0, 1)
    surface = mix(_plain(colour), paint.contrasting(colour), _share(ink))
    return sprite(_embossed(surface, edge, uniform(0, 0.3)), edge)


def scrap(photo: Array) -> Array:
    """A piece of any picture, in a lumpy or angular outline."""
    outline = faces.blank()
    if chance(0.4):
        outline = paint.warped(paint.to_bytes(_ring(-1, 0.7)), uniform(2, 10), 4)
    elif chance(0.5):
        corners = cv2.convexHull(np.random.randint(8, 120, (randint(4, 9), 2)).astype(np.int32))
        cv2.fillPoly(outline, [corners], (255,), cv2.LINE_AA)
    else:
        margin = randint(18, 46)
        outline[margin:-margin, 8:-8] = 255
    return sprite(_share(cv2.resize(photo, (SIDE, SIDE))), blur(_share(outline), 0.8))


def hand() -> Array:
    outline = faces.blank()
    cv2.ellipse(outline, (64, 84), (22, 26), 0, 0, 360, (255,), -1)
    cv2.line(outline, (64, 90), (64, 112), (255,), 30)
    for finger in range(5):
        turn = (finger - 2) * uniform(0.08, 0.3) - (0.6 if finger == 0 else 0)
        base, length = (46 + finger * 9, 70 + 20 * (finger == 0)), uniform(25, 58)
        tip = (round(base[0] + length * math.sin(turn)), round(base[1] - length * math.cos(turn)))
        cv2.line(outline, base, tip, (255,), randint(8, 11), cv2.LINE_AA)
    skin = paint.hsv(uniform(0.01, 0.09), uniform(0.2, 0.6), uniform(0.35, 0.98))
    shade = 1 + (blur(_share(outline), 3) - 1) * uniform(0, 1) + noise(SIDE, 25) * uniform(0, 0.04)
    return sprite(_plain(skin) * shade[..., None], blur(_share(outline), 0.6))


def block(pose: Pose) -> Array:
    """A plug, an eraser or a charger: shaded like a die, but blank and longer."""
    colour = faces.any_body()
    cube = render(faces.Design(colour, [faces.Face("", faces.blank(), colour)] * 3), pose)
    turned = cv2.warpAffine(cube, cv2.getRotationMatrix2D((40, 40), uniform(0, 360), 1), (80, 80))
    margin = randint(18, 36)
    return np.pad(cv2.resize(turned, (SIDE, SIDE - 2 * margin)), ((margin, margin), (0, 0), (0, 0)))


def tray() -> Array:
    outline = faces.blank()
    cv2.rectangle(outline, (10, randint(10, 24)), (118, randint(104, 118)), (255,), -1)
    outer = _ring(-1, 0.95) if chance(0.5) else np.clip(blur(_share(outline), 4) * 8 - 3.5, 0, 1)
    inner = cv2.erode(outer, np.ones((3, 3), np.uint8), iterations=randint(2, 9))
    surface = mix(_plain(faces.any_body()), faces.any_body(), inner)
    return sprite(_embossed(surface, inner, uniform(0, 0.4)), outer)


def small_thing(photo: Array, pose: Pose) -> Array:
    """Something about the size of a die."""
    if chance(0.08):
        return block(pose)
    makers = (chip, coin, spill, knob, stick, sign, keycap, fitting, gadget)
    return scrap(photo) if chance(0.22) else choices(makers, (9, 6, 3, 3, 2, 2, 4, 4, 3))[0]()


def large_thing() -> Array:
    return choice((card, stick, hand, tray, tray, gadget, sign, spill))()
