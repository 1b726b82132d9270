"""What dice lie on: wood, cloth, patterns, print, keyboards, and pieces of photographs."""

import string
from random import choice, choices, randint, uniform

import cv2
import numpy as np

from training import faces, paint
from training.paint import Array, blur, chance, lettering, log_uniform, mix, noise, stamp

SIDE = 256


def _plain(colour: Array) -> Array:
    return np.tile(colour, (SIDE, SIDE, 1))


def cloth() -> Array:
    """Draws paper, felt, cork, carpet or stone, by how coarse the grain comes out."""
    colour = choice((paint.white, paint.white, paint.black, paint.any_colour, paint.any_colour))()
    grain = sum(noise(SIDE, bumps) * log_uniform(0.003, 0.1) for bumps in (4, 20, 70, 200))
    return np.asarray(_plain(colour) * (1 + np.asarray(grain)[..., None]))


def wood() -> Array:
    grain = noise(SIDE, randint(8, 40), 3) + noise(SIDE, randint(60, 200), randint(4, 30))
    surface = _plain(paint.timber()) * (1 + paint.warped(grain, 4)[..., None] * uniform(0.02, 0.14))
    for _ in range(choice((0, 0, 1, 4))):
        knot = np.zeros((SIDE, SIDE), np.uint8)
        paint.disc(knot, uniform(0, 1), uniform(0, 1), uniform(0.01, 0.08))
        surface *= 1 - blur(knot.astype(np.float32) / 400, 1.5)[..., None]
    return surface


def pattern() -> Array:
    """Draws spots, checks, stripes, a grille or a repeated motif."""
    cell, kind = randint(8, 64), randint(0, 4)
    tile = np.zeros((cell, cell), np.uint8)
    if kind == 0:
        paint.disc(tile, 0.5, 0.5, uniform(0.2, 0.8))
    elif kind == 1:
        tile[: cell // 2] += 127
        tile[:, : cell // 2] += 127
        tile[tile == 254] = choice((0, 254))
    elif kind == 2:
        width = randint(1, cell // 3)
        tile[:width] = 255
        tile[:, :width] = choice((0, 255, 255))
    else:
        size = uniform(0.4, 0.9)
        stamp(tile, lettering(choice("♠♣♦♥★✿❄◆●◎▲☘■")), 0.5, 0.5, size, size)
    ink = np.tile(tile, (SIDE // cell + 1, SIDE // cell + 1))[:SIDE, :SIDE]
    share = paint.warped(ink, uniform(0, 3)).astype(np.float32) / 255 * uniform(0.3, 1)
    return mix(cloth(), faces.any_body(), share)


def print_page() -> Array:
    ink, height, font = (
        np.zeros((SIDE, SIDE), np.uint8),
        log_uniform(0.03, 0.16),
        choice(paint.SANS),
    )
    for y in np.arange(height, 1, height * uniform(1.3, 3)):
        for x in np.arange(0, 1, height * 0.85):
            if chance(0.75):
                letter = lettering(choice(string.ascii_letters + string.digits), font)
                stamp(ink, letter, float(x), float(y), height * 0.7, height)
    surface = cloth()
    return mix(surface, paint.contrasting(surface[0, 0]), ink.astype(np.float32) / 255)


def keyboard() -> Array:
    pitch, cap = randint(22, 60), choice((paint.black, paint.black, paint.white))()
    caps, ink = np.zeros((2, SIDE, SIDE), np.uint8)
    gap, size, shift = randint(2, pitch // 5), uniform(0.2, 0.36) * pitch / SIDE, uniform(0.3, 0.5)
    for row, top in enumerate(range(0, SIDE, pitch)):
        for left in range(-(row * pitch // 3 % pitch), SIDE, pitch):
            cv2.rectangle(caps, (left + gap, top + gap), (left + pitch, top + pitch), (255,), -1)
            x, y = (left + gap / 2 + pitch * shift) / SIDE, (top + gap / 2 + pitch * shift) / SIDE
            stamp(
                ink, lettering(choice(string.ascii_uppercase + "123456.")), x, y, size * 0.8, size
            )
    ground = _plain(choice((paint.black, paint.any_colour))())
    surface = mix(ground, cap, blur(caps.astype(np.float32) / 255, uniform(0.6, 2)))
    return mix(surface, paint.contrasting(cap), ink.astype(np.float32) / 255)


def _with_edges(surface: Array) -> Array:
    """Adds the rim of a tray, the edge of a mat, or a cable."""
    for _ in range(randint(1, 3)):
        mask, width = np.zeros((SIDE, SIDE), np.uint8), choice((-1, randint(2, 8), randint(8, 40)))
        x, y = randint(-60, SIDE + 60), randint(-60, SIDE + 60)
        if chance(0.5):
            cv2.circle(mask, (x, y), randint(50, 220), (255,), width, cv2.LINE_AA)
        else:
            cv2.rectangle(
                mask, (x, y), (x + choice((-400, 400)), y + choice((-400, 400))), (255,), width
            )
        share = mask.astype(np.float32) / 255
        shaded = surface * (1 - blur(share, 4) * uniform(0, 0.8))[..., None]
        surface = mix(shaded, choice((cloth, wood))(), share)
    return surface


def drawn_table() -> Array:
    surface = choices((cloth, wood, pattern, print_page, keyboard), (42, 25, 20, 7, 6))[0]()
    table = paint.to_bytes(_with_edges(surface) if chance(0.35) else surface)
    for _ in range(choice((0, 0, 0, 30))):  # crumbs and dust
        spot = (randint(0, SIDE), randint(0, SIDE))
        cv2.circle(table, spot, randint(0, 2), (faces.any_body() * 255).tolist(), -1, cv2.LINE_AA)
    return table


def piece_of(photo: Array) -> Array:
    height, width = photo.shape[:2]
    side = round(min(height, width) * log_uniform(0.15, 1))
    top, left = randint(0, height - side), randint(0, width - side)
    piece = cv2.resize(
        photo[top : top + side, left : left + side], (SIDE, SIDE), interpolation=cv2.INTER_AREA
    )
    return piece[..., np.random.permutation(3)] if chance(0.3) else piece
