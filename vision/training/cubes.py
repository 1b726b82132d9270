"""Renders dice: a rounded cube is ray-marched once, then painted and lit many times."""

import math
from dataclasses import dataclass
from random import choice, randint, uniform

import cv2
import numpy as np

from training import paint
from training.faces import Design
from training.paint import Array, blur, chance, log_uniform, mix, noise

SIDE = 80
TEXTURE = 64


@dataclass(frozen=True)
class Pose:
    """A cube from -1 to 1, seen so that any sides show below its top."""

    alpha: Array
    normals: Array
    texture_map: Array
    """Where each pixel lies on a strip of three faces."""
    top_points: Array
    """A grid over the inked part of the top face, in pixels."""
    lean: float
    """How large the largest side looks, as a share of the top."""
    tilt: float
    """The angle between the top's normal and the line of sight, in radians."""


def _distance(points: Array, bevel: float, ball: float) -> Array:
    beyond = np.maximum(np.abs(points) - (1 - bevel), 0)
    box = np.sqrt((beyond * beyond).sum(0)) - bevel
    sphere = np.sqrt((points * points).sum(0)) - ball
    blend = np.maximum(0.08 - np.abs(box - sphere), 0)
    distance: Array = np.maximum(box, sphere) + blend * blend / 0.32
    return distance


def any_pose() -> Pose:
    tilt = math.radians(choice((uniform(0, 15), uniform(0, 25), uniform(10, 36), uniform(20, 52))))
    yaw, far = uniform(0, math.pi / 2), log_uniform(12, 80)
    bevel, ball = log_uniform(0.05, 0.42), uniform(1.33, 1.55) if chance(0.5) else 2.0
    out = np.array([math.sin(tilt) * math.cos(yaw), math.sin(tilt) * math.sin(yaw), math.cos(tilt)])
    right = np.array([math.sin(yaw), -math.cos(yaw), 0])
    view = np.stack((right, np.cross(out, right), out)).astype(np.float32)
    reach = min(ball, 1.74 - 0.73 * bevel) * 1.04
    pixel = 2 * reach / SIDE
    ys, xs = (np.indices((SIDE, SIDE), np.float32).reshape(2, -1) - (SIDE - 1) / 2) * pixel
    rays = view.T @ np.stack((xs, ys, np.full_like(xs, -far))) / far
    points = view[2][:, None] * far + rays * (far - reach)
    nearest, hits = np.full_like(xs, 9), points
    for _ in range(16):
        step = _distance(points, bevel, ball)
        hits, nearest = np.where(step < nearest, points, hits), np.minimum(nearest, step)
        points = points + rays * step
    nudges = np.eye(3, dtype=np.float32)[:, :, None] * 0.01
    normals = np.stack([_distance(hits + nudge, bevel, ball) - nearest for nudge in nudges])
    normals = view @ (normals / (np.linalg.norm(normals, axis=0) + 1e-9))
    grid = np.array(
        [(x, y, 1) for x in np.linspace(-0.66, 0.66, 5) for y in np.linspace(-0.66, 0.66, 5)]
    )
    seen = grid @ view.T
    facing = out * far - 1
    return Pose(
        alpha=np.clip(1.2 - nearest / pixel, 0, 1).reshape(SIDE, SIDE),
        normals=np.ascontiguousarray(normals.T.reshape(SIDE, SIDE, 3)),
        texture_map=_unwrap(hits),
        top_points=seen[:, :2] * far / (far - seen[:, 2:]) / pixel + (SIDE - 1) / 2,
        lean=float(max(*facing[:2], 0) / facing[2]),
        tilt=tilt,
    )


def _unwrap(hits: Array) -> Array:
    x, y, z = hits
    face = np.abs(hits)[[2, 0, 1]].argmax(0)
    across = np.clip(np.choose(face, (x, -y, x)), -0.97, 0.97) + 2 * face
    down = np.clip(np.choose(face, (y, -z, -z)), -0.97, 0.97)
    strip = (np.stack((across, down), 1) + 1) * TEXTURE / 2 - 0.5
    return np.asarray(strip.reshape(SIDE, SIDE, 2), np.float32)


def _ink(design: Design, pose: Pose) -> tuple[Array, Array]:
    """How much ink each pixel has, and its colour."""
    size = (TEXTURE, TEXTURE)
    tiles = [cv2.resize(face.ink, size, interpolation=cv2.INTER_AREA) for face in design.faces]
    tiles = [np.rot90(tile, randint(0, 3)) for tile in tiles]
    strip = np.hstack([tiles[0], blur(np.hstack(tiles[1:]), 0.9)])
    xs, ys = cv2.split(pose.texture_map)
    ink = cv2.remap(strip, xs, ys, cv2.INTER_LINEAR).astype(np.float32) / 255
    colours = np.stack([face.colour for face in design.faces])
    return ink, colours.take((xs // TEXTURE).astype(np.intp), axis=0, mode="clip")


def _body(design: Design, pose: Pose, ink: Array, colours: Array) -> Array:
    body: Array = np.tile(design.body, (SIDE, SIDE, 1))
    finish = uniform(0, 1)
    if finish < 0.1:  # wood
        body *= 1 + noise(SIDE, randint(12, 40), 3)[..., None] * uniform(0.03, 0.1)
    elif finish < 0.18:  # marbled or speckled
        veins = np.clip(noise(SIDE, randint(4, 30)) * uniform(0.08, 0.22), 0, 0.5)
        body = mix(body, choice((paint.white, paint.black, paint.any_colour))(), veins)
    elif finish < 0.5 and design.body.min() < 0.4:  # clear: the far faces show through
        body *= 1 + noise(SIDE, randint(3, 9))[..., None] * uniform(0.05, 0.3)
        centre = (uniform(25, 55), uniform(25, 55))
        behind = cv2.getRotationMatrix2D(centre, uniform(0, 360), uniform(0.7, 1))
        ghost = blur(cv2.warpAffine(ink, behind, (SIDE, SIDE)), uniform(0.7, 2.5))
        body = mix(body, (colours + design.body) / 2, ghost * uniform(0, 0.65))
        body *= 1 + (1 - pose.normals[..., 2:]) * uniform(-0.5, 1.2)
    return body


def _light(slope: float) -> Array:
    turn = uniform(0, 2 * math.pi)
    direction = np.array((slope * math.cos(turn), slope * math.sin(turn), 1), np.float32)
    return direction / math.hypot(slope, 1)


def render(design: Design, pose: Pose) -> Array:
    """The die as a BGRA sprite, with the colour already multiplied by alpha."""
    ink, colours = _ink(design, pose)
    worn = ink * np.clip(1 - noise(SIDE, 14) * 0.25, 0.4, 1) if chance(0.15) else ink
    surface = mix(_body(design, pose, ink, colours), colours, worn * uniform(0.85, 1))

    drilled = design.faces[0].label.startswith("pips")
    hollow = blur(ink, uniform(1.2, 3.6) if drilled else 0.8)
    depth = uniform(0, 0.8 if drilled else 0.12) * ink
    normals = pose.normals.copy()
    normals[..., 0] += cv2.Sobel(hollow, -1, 1, 0) * depth
    normals[..., 1] += cv2.Sobel(hollow, -1, 0, 1) * depth
    normals /= np.sqrt((normals * normals) @ np.ones(3, np.float32))[..., None] + 1e-6
    flat = normals.reshape(-1, 3)

    ambient = min(uniform(0.25, 1.05), 1)
    top = pose.normals[round(pose.top_points[12, 1]), SIDE // 2]
    lamp = _light(uniform(0, 1.3)) + top * uniform(0, 1)
    lit = ambient + (1 - ambient) * np.maximum(flat @ lamp, 0) / max(float(top @ lamp), 0.7)
    shine = np.zeros_like(lit)
    for _ in range(randint(0, 3)):
        glint = np.exp(
            (np.maximum(flat @ _light(uniform(0.25, 1)), 0.7) - 1) * log_uniform(25, 250)
        )
        shine += glint * uniform(0.15, 0.9)
    gloss = shine.reshape(SIDE, SIDE)
    if drilled and chance(0.25):  # a lamp mirrored in every pip
        bowl = np.roll(blur(ink, 1.5), (randint(-3, 3), randint(-3, 3)), (0, 1))
        gloss = gloss + np.clip((ink - bowl) * 3 - 0.6, 0, 1) * blur(ink, 1) ** 2 * uniform(0.3, 1)
    if chance(0.2):  # a lamp mirrored in the top face
        mirror = np.clip((pose.normals @ top - 0.96) * 25, 0, 1) * (1 - ink * uniform(0, 1))
        gloss = gloss + mirror * np.clip(0.6 + noise(SIDE, 3) * 0.5, 0, 1) * uniform(0.1, 0.55)
    surface = mix(
        surface * lit.reshape(SIDE, SIDE, 1), np.ones(3, np.float32), np.minimum(gloss, 0.9)
    )
    return sprite(surface, pose.alpha)


def sprite(surface: Array, alpha: Array) -> Array:
    return paint.to_bytes(np.dstack((np.minimum(surface, 1) * alpha[..., None], alpha)))
