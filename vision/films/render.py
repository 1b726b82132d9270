"""Turns a take into pictures: packs each frame for the tracer, and runs the camera's automatics."""

import ctypes
import os
import subprocess
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

import av
import cv2
import numpy as np
from scipy.spatial.transform import Rotation

from films.hand import ARM, hands, unit
from films.look import RATE, SKINS, Actor, Array, Look, props
from films.stage import Take

THINGS, MOMENTS = 48, 64
"""A scene has room for this many props, and samples its exposure at this many times."""
FIRST_HAND = 1 + THINGS
"""In `labels`, the first hand has this number."""
LUMA = np.array([0.25, 0.65, 0.1])
SOURCE = Path(__file__).with_name("tracer")
COMPILE = "g++ -std=c++17 -O3 -march=native -fno-math-errno -fno-trapping-math -fPIC -shared"


def frame_count(look: Look, take: Take) -> int:
    """Returns how many frames can be exposed before the take ends."""
    camera = look.camera
    return int((take.seconds - camera.exposure - camera.readout - 3 / RATE) * camera.fps)


def viewpoint(look: Look) -> tuple[Array, Array]:
    """Returns the camera's right, up and back as rows, and its place."""
    tilt = Rotation.from_rotvec(np.radians(look.camera.tilt))
    # A tilted camera stands a little aside, so that it still sees the whole tray.
    eye = tilt.apply((0, 0, 0.16)) * (1, 1, 0) + (0, 0, look.camera.height)
    return tilt.as_matrix().T, eye


def pictures(look: Look, take: Take, frames: Iterable[int]) -> Iterator[Array]:
    """Yields these frames as red, green and blue. They are quickest in rising order.

    Frame n begins its exposure at n / fps seconds.
    """
    tracer, scenes, automatics = _tracer(), _PackedScenes(look, take), _Automatics(look)
    width, height = look.camera.size
    studio = tracer.open_studio(scenes.packed(0, automatics.sensor(0)))
    raw, previous = np.empty((height, width, 4), np.uint8), None
    try:
        for frame in frames:
            # The automatics have had time to settle before the first frame.
            for seconds in [9, 9] * (previous is None) + [1 / look.camera.fps]:
                tracer.shoot(studio, scenes.packed(frame, automatics.sensor(frame)), raw)
                automatics.meter(raw[..., :3], seconds)
            previous, tick = frame, frame * RATE // look.camera.fps
            shift = take.shake[tick : tick + 4].mean(axis=0) * look.camera.focal
            yield _shaken(cv2.cvtColor(raw, cv2.COLOR_RGBA2RGB), shift)
    finally:
        tracer.close_studio(studio)


def labels(look: Look, take: Take, frames: Iterable[int], step: int = 8) -> Iterator[Array]:
    """Yields what each square of `step` pixels shows in these frames, halfway through exposure.

    The table and the felt are 0, prop n of `props(look)` is 1 + n, and hand n of `hands(look)`,
    with its sleeve, is `FIRST_HAND` + n. Jolts, which shift a picture by a pixel, are left out.
    """
    scenes, sensor = _PackedScenes(look, take), _Automatics(look).sensor(0)
    width, height = look.camera.size
    for frame in frames:
        seen = np.empty((height // step, width // step), np.uint8)
        _tracer().identify(scenes.packed(frame, sensor), step, seen)
        yield seen


def write_film(look: Look, take: Take, path: Path, bit_rate: int) -> None:
    """Writes the whole take as H.264. The file appears only when it is complete."""
    partial = path.with_suffix(".part")
    options = {"preset": "veryfast", "qmin": "17", "g": "600", "rc-lookahead": "20", "threads": "1"}
    with av.open(str(partial), "w", format="mp4") as film:
        stream = film.add_stream("libx264", rate=look.camera.fps, options=options)
        assert isinstance(stream, av.VideoStream)
        stream.width, stream.height = look.camera.size
        stream.bit_rate = bit_rate
        for picture in pictures(look, take, range(frame_count(look, take))):
            planes: Array = cv2.cvtColor(picture, cv2.COLOR_RGB2YUV_I420)
            film.mux(stream.encode(av.VideoFrame.from_ndarray(planes, format="yuv420p")))
        film.mux(stream.encode())
    partial.replace(path)


@cache
def _tracer() -> ctypes.CDLL:
    """Loads the tracer, and compiles it first if its source has changed."""
    library = SOURCE / "build" / "tracer.so"
    changed = max(path.stat().st_mtime for path in SOURCE.glob("*.*"))
    if not library.exists() or library.stat().st_mtime < changed:
        library.parent.mkdir(exist_ok=True)
        # Another process may be compiling or loading it at the same time.
        partial = library.with_suffix(f".{os.getpid()}")
        subprocess.run([*COMPILE.split(), SOURCE / "studio.cpp", "-o", partial], check=True)
        partial.replace(library)
    tracer, studio = ctypes.CDLL(str(library)), ctypes.c_void_p
    scene = np.ctypeslib.ndpointer(np.float32, shape=(tracer.scene_floats(),), flags="C")
    picture = np.ctypeslib.ndpointer(np.uint8, flags="C")
    tracer.open_studio.argtypes, tracer.open_studio.restype = [scene], studio
    tracer.close_studio.argtypes = [studio]
    tracer.shoot.argtypes = [studio, scene, picture]
    tracer.identify.argtypes = [scene, ctypes.c_int, picture]
    return tracer


class _PackedScenes:
    """Packs frames as the struct Scene in scene.h."""

    def __init__(self, look: Look, take: Take) -> None:
        camera = look.camera
        if camera.size[0] % 32 or camera.size[1] % 2:
            raise ValueError("A picture's width must be a multiple of 32, and its height even.")
        self.look, self.take, self.setting = look, take, _setting(look)
        self.exposure = np.linspace(0, (camera.exposure + camera.readout) * RATE, MOMENTS)
        self.first, self.moments = 0, np.empty((0, 0), np.float32)
        self.previous: int | None = None

    def packed(self, frame: int, sensor: list[float]) -> Array:
        if not 0 <= frame < frame_count(self.look, self.take):
            raise ValueError(f"The take lasts {self.take.seconds:.1f} s, and has no frame {frame}.")
        ticks = frame * RATE / self.look.camera.fps + self.exposure
        whole, rest = ticks.astype(int), (ticks % 1).astype(np.float32)[:, None]
        if not (self.first <= whole[0] and whole[-1] + 1 < self.first + len(self.moments)):
            # While frames follow one another, it is quicker to pose some seconds at once.
            ahead = 4 * RATE if self.previous == frame - 1 else 0
            self.first = int(whole[0])
            self.moments = _moments(self.look, self.take, slice(self.first, whole[-1] + 2 + ahead))
        self.previous = frame
        before, after = self.moments[whole - self.first], self.moments[whole - self.first + 1]
        head = np.array([*self.setting, *sensor], np.float32)
        moments = before + (after - before) * rest
        return np.concatenate([np.pad(head, (0, -len(head) % 4)), moments.ravel()])


def _setting(look: Look) -> list[float]:
    """Lists the floats of the struct Setting in scene.h."""
    camera, shapes = look.camera, props(look)
    values = [*camera.size, camera.focal, camera.barrel, camera.aperture, camera.height - 0.012]
    values += [camera.softness, camera.vignette, camera.sharpen, camera.saturation]
    values += [camera.exposure, camera.readout, len(shapes), look.cloth, *look.tray]
    values += [*look.felt, *look.table]
    for lamp in look.lamps:
        across = unit(np.cross(lamp.at, (0, 0, 1)))
        along = unit(np.cross(lamp.at, across))
        values += [*lamp.at, *across * lamp.size[0] / 2, *along * lamp.size[1] / 2]
    for hand in hands(look):
        values += _skin(hand.actor)
    for prop in shapes:
        values += [*prop.half, *prop.colour, *prop.ink]
        values += [prop.rounding, prop.shape, prop.mark, prop.gloss]
    return values + [0.0] * 13 * (THINGS - len(shapes))


def _skin(actor: Actor) -> list[float]:
    """Lists the floats of the struct Skin in scene.h."""
    back = np.array(actor.glove or SKINS[actor.skin])
    palm = back if actor.glove else 0.55 * back + (0.27, 0.16, 0.125)
    nail = actor.polish or palm * (1.02, 0.98, 1.08)
    return [*back, *palm, *nail, *actor.sleeve, actor.ring, actor.watch, bool(actor.glove)]


def _moments(look: Look, take: Take, ticks: slice) -> Array:
    """Returns a row for each tick, laid out as the struct Moment in scene.h."""
    things, colours = take.things[ticks], np.array([lamp.colour for lamp in look.lamps])
    length, count = things.shape[:2]
    view, eye = viewpoint(look)
    lamps = take.lamps[ticks][..., None] * colours
    room = look.room * lamps.sum(axis=1) / colours.sum(axis=0)
    axes = Rotation.from_quat(things[..., 3:].reshape(-1, 4)).as_matrix().swapaxes(1, 2)
    places = np.zeros((length, THINGS, 16))
    places[:, :count, :3] = things[..., :3]
    places[:, :count, 3] = [np.linalg.norm(prop.half) for prop in props(look)]
    places[:, :count, 4:13] = axes.reshape(length, count, 9)
    parts = [np.tile([*eye, *view.ravel()], (length, 1)), lamps, room, places]
    for hand, poses in zip(hands(look), take.hands[ticks].swapaxes(0, 1), strict=True):
        start, end, up, radii = hand.bones(poses)
        joints = np.concatenate([start[:, :ARM], end[:, :ARM]], axis=1)
        centre = (joints.min(axis=1) + joints.max(axis=1)) / 2
        bound = np.linalg.norm(joints - centre[:, None], axis=2).max(axis=1) + 0.022
        first, last = np.tile(radii.T[:, None], (1, length, 1))
        bones = np.dstack(
            [start, first, end - start, last, up, np.linalg.norm(end - start, axis=2)]
        )
        parts += [centre, bound, bones]
    return np.hstack([part.reshape(length, -1) for part in parts]).astype(np.float32)


class _Automatics:
    """The exposure and the white balance follow the pictures with a lag."""

    def __init__(self, look: Look) -> None:
        self.camera = look.camera
        falling = [np.array(lamp.colour) * unit(np.array(lamp.at))[2] for lamp in look.lamps]
        light = np.sum(falling, axis=0) + look.room
        # Some of the lamps' colour is left in.
        self.balance = (light[1] / light) ** 0.8
        self.gain = self.camera.target / (LUMA @ (light * self.balance * look.felt))
        self.first_gain = self.gain
        self.warmth = 0.0
        self.usual_cast: float | None = None

    def sensor(self, frame: int) -> list[float]:
        """Lists the floats of the struct Sensor in scene.h."""
        gains = self.gain * self.balance * np.exp(self.warmth * np.array([0.5, 0, -0.5]))
        noise = self.camera.noise * (self.gain / self.first_gain) ** 0.5
        return [*gains, noise, self.camera.flicker, frame * 0.23, frame]

    def meter(self, picture: Array, seconds: float) -> None:
        """Adjusts to a picture that has been seen for this long, weighing its middle most."""
        camera = self.camera
        light = ((picture[::12, ::12] / 255 + 0.099) / 1.099) ** (1 / 0.45)
        weights = np.outer(0.4 + np.hanning(light.shape[0]), 0.4 + np.hanning(light.shape[1]))
        mean = np.tensordot(weights, light, 2) / weights.sum()
        self.gain *= (camera.target / (LUMA @ mean)) ** (1 - np.exp(-seconds / camera.lag))
        cast = float(np.log(mean[0] / mean[2]) - self.warmth)
        if self.usual_cast is None:
            self.usual_cast = cast
        due = np.clip((self.usual_cast - cast) * camera.grey_world, -0.35, 0.35)
        self.warmth += (due - self.warmth) * (1 - np.exp(-seconds / camera.lag / 4))


def _shaken(picture: Array, shift: Array) -> Array:
    """Moves a picture as a jolt does, given in pixels about the camera's x and y."""
    if np.abs(shift[:2]).max() < 0.08:
        return picture
    height, width = picture.shape[:2]
    middle = (width - 1) / 2 - float(shift[1]), (height - 1) / 2 - float(shift[0])
    return cv2.getRectSubPix(picture, (width, height), middle)
