"""Makes the network that sees how a die leans: `cd vision && python -m training.lean PHOTOS`."""

import math
import shutil
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from random import choice, randint, randrange, uniform

import cv2
import numpy as np
import torch
from scipy.spatial.transform import Rotation
from torch import Tensor

from dicetable_vision.recognition.preprocess import Place, cut, standardised
from dicetable_vision.watcher.level import lean_view
from films import render
from films.hand import unit
from films.look import Look
from films.physics import NORMALS, UP
from films.stage import FilmStage
from films.things import CUBE
from films.variety import random_look
from training import camera, paint, views
from training.fit import command_line, fit, kept
from training.networks import LeanNet
from training.paint import Array, chance, log_uniform
from training.pasting import Tabletop, pick
from training.props import Props, render_props

FIRST_SEED, ROOMS, DICE_A_ROOM = 20_000, 600, 16
"""No film that is measured has a room from these seeds."""
TRACED_WIDTH, SIDE, SPAN = 512, 64, 2.0
"""A traced die is kept in a crop of `SIDE` pixels that is `SPAN` boxes wide."""
TRACED = np.dtype([("crop", np.uint8, (SIDE, SIDE, 3)), ("lean", np.float32, 2)])


def traced_dice() -> Array:
    """Returns dice that lie or lean in ray-traced trays, most of them against a wall."""
    paint.seed(FIRST_SEED)
    rooms = range(FIRST_SEED, FIRST_SEED + ROOMS)
    return np.array([die for room in rooms for die in _room(random_look(room))], TRACED)


def _room(look: Look) -> Iterator[tuple[Array, Array]]:
    look = replace(look, count=DICE_A_ROOM, camera=look.camera.resized(TRACED_WIDTH))
    stage = FilmStage(look, np.random.default_rng(0))
    stage.wait(0.5)
    take, poses = stage.take(), _poses(look)
    take.things[:, : len(poses)] = poses
    picture = next(render.pictures(look, take, [0]))[..., ::-1]
    things = next(render.labels(look, take, [0], step=2))
    axes, eye = render.viewpoint(look)
    for number, pose in enumerate(poses, 1):
        left, top, width, height = 2 * np.array(cv2.boundingRect((things == number).view(np.uint8)))
        size, sight = math.sqrt(width * height), unit(eye - pose[:3])
        faces = Rotation.from_quat(pose[3:]).apply(NORMALS)
        face = faces[np.argmax(faces @ sight)]
        across, up, _ = axes @ (face - sight * (face @ sight))
        lean = unit(np.array([across, -up])) * math.acos(min(face @ sight, 1))
        if size > 12:
            place = Place(left + width / 2, top + height / 2, size, size)
            yield cut(picture, place, SPAN, SIDE), lean


def _poses(look: Look) -> list[Array]:
    poses: list[Array] = []
    while len(poses) < DICE_A_ROOM:
        wall, tipped = choice(NORMALS[1:5]), uniform(0.15, 0.9) * chance(0.45)
        at_wall = chance(0.6)
        turn = Rotation.from_rotvec(UP * uniform(0, 7) * (not (at_wall and tipped)))
        turn = turn * Rotation.from_rotvec(np.cross(wall, UP) * tipped) * choice(CUBE)
        reach = np.abs(turn.as_matrix()).sum(1) * (look.die - look.rounding) + look.rounding
        way = np.where(wall[:2] * at_wall, wall[:2], np.random.uniform(-1, 1, 2))
        place = np.array([*way * (look.corner - reach[:2]), reach[2]])
        if all(np.linalg.norm(place - other[:3]) > 2.5 * look.die for other in poses):
            poses.append(np.array([*place, *turn.as_quat()]))
    return poses


def _traced(dice: Array) -> tuple[Array, Place, Array]:
    die, degrees = pick(dice), 90 * randint(0, 3) + uniform(-10, 10)
    turn = cv2.getRotationMatrix2D(((SIDE - 1) / 2,) * 2, degrees, 1)
    picture = cv2.warpAffine(np.ascontiguousarray(die["crop"]), turn, (SIDE, SIDE))
    return picture, Place(SIDE / 2, SIDE / 2, SIDE / SPAN, SIDE / SPAN), turn[:, :2] @ die["lean"]


def _pasted(props: Props) -> tuple[Array, Place, Array]:
    """Returns a die of any design. Its sides show below its top until it is turned."""
    while props.leans[index := randrange(len(props.dice))] > 1:
        pass
    table, size, degrees = Tabletop.bare(props, views.SIDE), uniform(46, 58), uniform(0, 360)
    table.stretch, die = 1, props.dice[index]
    views.crowd(props, table, size, die)
    place = table.lay(die, views.SIDE / 2, views.SIDE / 2, size, degrees).place(die)
    way = np.array([-math.sin(math.radians(degrees)), -math.cos(math.radians(degrees))])
    return table.picture, place, way * props.tilts[index]


def example(traced: Array, props: Props) -> tuple[Array, Array]:
    picture, place, lean = _traced(traced) if chance(0.55) else _pasted(props)
    place = views.as_detected(place)
    view = lean_view(picture, place.x, place.y, place.size * log_uniform(0.93, 1.07))
    view = standardised(camera.photographed(view, 0.7, any_hue=True))
    view, lean = (view[:, ::-1], lean * (-1, 1)) if chance(0.5) else (view, lean)
    return view, lean.astype(np.float32)


def loss(output: Tensor, wanted: Tensor) -> Tensor:
    """Makes the third output the logarithm of the error in the other two."""
    off = (output[:, :2] - wanted).square().sum(1).add(1e-4).sqrt()
    return (math.sqrt(3) * off / output[:, 2].exp() + 2 * output[:, 2]).mean()


def main() -> None:
    args = command_line("lean", __doc__, gigabytes=1)
    traced = kept(args.work / "traced.npy", traced_dice)
    if not (args.work / "props").exists():
        paint.seed(0)
        render_props(args.photos, 18_000).save(args.work / "props")
    paint.seed(1)
    torch.manual_seed(1)
    examples, saved = partial(example, traced, Props.load(args.work / "props")), args.work / "lean"
    fit(LeanNet(), examples, loss, batch=128, steps=5000, rate=0.02, saved=saved)
    shutil.copyfile(saved.with_suffix(".onnx"), args.out / "lean.onnx")


if __name__ == "__main__":
    main()
