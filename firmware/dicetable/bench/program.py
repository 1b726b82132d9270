"""`dicetable run`, measured from outside while it watches a film of a tray. Needs Linux's /proc."""

import json
import os
import random
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

from msgspec import Struct

from dicetable.bench.figure import Figure
from dicetable.errors import DicetableError
from dicetable_vision.drawing import draw_tray, scatter

PATIENCE_S = 120
SIZE = (1640, 1232)
FRAMES_A_SECOND = 4
"""The film's rate. It is low, since a film decodes even the frames that a camera would skip."""
KEY = "bench"


def stalled(what: str) -> DicetableError:
    return DicetableError(f"The benchmark gave up waiting for {what}. Try `dicetable doctor`.")


class Program(Struct, frozen=True):
    pid: int
    port: int
    started: float
    first_screen_s: float
    ready_s: float

    def post(self, route: str, body: object) -> Any:
        connection = HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE_S)
        headers = {"Authorization": f"Bearer {KEY}", "Content-Type": "application/json"}
        connection.request("POST", route, json.dumps(body), headers)
        with connection.getresponse() as response:
            return json.load(response)

    def get(self, route: str) -> bytes:
        connection = HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE_S)
        connection.request("GET", route, headers={"Authorization": f"Bearer {KEY}"})
        with connection.getresponse() as response:
            if response.status != 200:
                raise DicetableError(f"The benchmark was refused {route}: {response.read()!r}")
            return response.read()

    def read_a_throw(self) -> float:
        """Returns the seconds from the start until the dice in the film have been read."""
        self.post("/api/game", {"game": "poker", "players": ["Ann", "Bob"], "first": "Ann"})
        self.post("/api/press", {"button": "ok"})
        return time.monotonic() - self.started

    def _files(self, name: str) -> list[str]:
        """Reads the named file under /proc, for the table and for each of its children."""
        listings = Path(f"/proc/{self.pid}/task").glob("*/children")
        pids = [self.pid, *(pid for listing in listings for pid in listing.read_text().split())]
        return [Path(f"/proc/{pid}/{name}").read_text() for pid in pids]

    def _total(self, name: str, field: str) -> int:
        return sum(int(text.split(f"\n{field}:")[1].split()[0]) for text in self._files(name))

    def megabytes(self) -> float:
        return self._total("smaps_rollup", "Pss") * 1024 / 1e6

    def bytes_written(self) -> int:
        return self._total("io", "write_bytes")

    def cpu_seconds(self) -> float:
        user_and_system = (text.rpartition(")")[2].split()[11:13] for text in self._files("stat"))
        ticks = sum(int(each) for pair in user_and_system for each in pair)
        return ticks / os.sysconf("SC_CLK_TCK")


def measure(quick: bool) -> Iterator[Figure]:
    if sys.platform != "linux":
        return
    watch_s = 1 if quick else 20
    # Under the home folder, since /tmp may be in memory, where writes are not counted.
    with tempfile.TemporaryDirectory(dir=Path.home(), prefix=".dicetable-bench-") as name:
        folder = Path(name)
        film = film_of_a_tray(folder / "tray.avi", seconds=watch_s + (3 if quick else 15))
        starts = []
        for run in range(1 if quick else 5):
            with running(folder / f"start-{run}", film) as program:
                starts.append((program.first_screen_s, program.ready_s, program.read_a_throw()))
        first_screen, ready, read = map(statistics.median, zip(*starts, strict=True))
        yield Figure("start to first screen", first_screen, "s", 0.5)
        yield Figure("start to ready", ready, "s", 2)
        yield Figure("start to first throw read", read, "s")
        with running(folder / "watch", film) as program:
            program.read_a_throw()
            yield from _watching(program, watch_s)


def _watching(program: Program, seconds: float) -> Iterator[Figure]:
    time.sleep(1)  # The throw's picture is stored behind the play.
    cpu, written = program.cpu_seconds(), program.bytes_written()
    time.sleep(seconds)
    busy = 100 * (program.cpu_seconds() - cpu) / seconds
    yield Figure("watching a still tray, share of one core", busy, "%", 10)
    yield Figure("written to disk while idle", program.bytes_written() - written, "bytes", 0)
    yield Figure("memory of all processes during play (PSS)", program.megabytes(), "MB", 200)


def film_of_a_tray(path: Path, seconds: int) -> Path:
    """Films five dice lying still, with a sensor's noise, in the motion JPEG that webcams send."""
    import cv2
    import numpy as np

    from dicetable_vision.media.frames import as_frame

    dice = scatter(["K", "K", "9", "J", "A"], random.Random(0))
    tray = as_frame(draw_tray(dice, "poker", size=SIZE))
    noise = np.random.default_rng(0)
    frames = [np.clip(tray + noise.integers(-3, 4, tray.shape), 0, 255) for _ in range(7)]
    film = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), FRAMES_A_SECOND, SIZE)
    for number in range(seconds * FRAMES_A_SECOND):
        film.write(frames[number % len(frames)].astype(np.uint8))
    film.release()
    return path


@contextmanager
def running(data: Path, camera: Path | str) -> Iterator[Program]:
    """Times the start as systemd would, by what the table tells its notify socket."""
    data.mkdir(exist_ok=True)
    (config := data / "config.toml").write_text('[web]\nhost = "127.0.0.1"\nport = 0\n')
    call = [sys.executable, "-m", "dicetable", "run", "--panel", "virtual", "--key", KEY]
    call += ["--camera", str(camera), "--config", str(config), "--data", str(data)]
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(f"\0dicetable-bench-{os.getpid()}")
        systemd.settimeout(PATIENCE_S)
        environment = os.environ | {"NOTIFY_SOCKET": f"@dicetable-bench-{os.getpid()}"}
        started = time.monotonic()
        with subprocess.Popen(call, env=environment, stdout=subprocess.PIPE, text=True) as table:
            try:
                first_screen = _heard(systemd, b"STATUS=") - started
                ready = _heard(systemd, b"READY=1") - started
                assert table.stdout is not None
                port = int(table.stdout.readline().rpartition(":")[2].partition("/")[0])
                yield Program(table.pid, port, started, first_screen, ready)
            finally:
                table.terminate()


def _heard(systemd: socket.socket, message: bytes) -> float:
    try:
        while not systemd.recv(256).startswith(message):
            pass
    except TimeoutError:
        raise stalled("the table to start") from None
    return time.monotonic()
