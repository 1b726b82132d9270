"""The virtual table while it takes very large pictures: presses, and memory."""

import json
import os
import random
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from http import HTTPStatus
from multiprocessing import get_context
from pathlib import Path
from typing import Any

from PIL import Image

from dicetable.app.wiring import VIRTUAL_CAMERA
from dicetable.bench.figure import Figure
from dicetable.bench.load import GAME, during, request, wait_for
from dicetable.bench.program import Program, running
from dicetable.errors import DicetableError
from dicetable_vision.drawing import draw_tray, scatter
from dicetable_vision.media import uploads

PHONE_MEGAPIXELS = 48
MAKING_BYTES = 3_000_000_000
"""The memory that it takes to make the pictures. A smaller machine makes only the JPEG."""
OPTIONS: dict[str, dict[str, Any]] = {
    "JPEG": {"quality": 92},
    "HEIF": {"quality": 50, "tile_size": 512, "enc_params": {"preset": "ultrafast"}},
    "PNG": {"compress_level": 1},
    "WEBP": {"method": 0},
    "AVIF": {"speed": 10},
}
"""Pillow's options for each format. They are quick, and tile a HEIC as phones do."""
REFUSED = ("PNG", "WEBP", "AVIF")
"""The formats that are refused at a phone's full size. Each is also sent at its limit."""
SECONDS_EACH = 6
"""Each picture is sent again and again, until there are presses enough for a percentile."""
FACES = ["L", "C", "R"]


def measure(quick: bool) -> Iterator[Figure]:
    if sys.platform != "linux":
        return
    # Under the home folder, since /tmp may be in memory, where a sync costs nothing.
    with tempfile.TemporaryDirectory(dir=Path.home(), prefix=".dicetable-bench-") as name:
        cases, seconds = _cases(quick), 0 if quick else SECONDS_EACH
        paths = [Path(name, f"{megapixels}.{kind}") for kind, megapixels, _ in cases]
        # In a process of its own, so that the memory is given back before anything is measured.
        with ProcessPoolExecutor(1, get_context("spawn")) as maker:
            for path, (kind, megapixels, _) in zip(paths, cases, strict=True):
                maker.submit(make_picture, path, kind, megapixels).result()
        with running(Path(name, "data"), VIRTUAL_CAMERA) as table:
            table.post("/api/game", GAME)
            table.post("/api/tray/throw", {})
            for path, (kind, megapixels, is_read) in zip(paths, cases, strict=True):
                what = f"{megapixels}-megapixel {kind}, {'read' if is_read else 'refused'}"
                yield from during(what, partial(_upload_for, seconds, table, path, is_read), table)


def _cases(quick: bool) -> list[tuple[str, int, bool]]:
    """Yields each format and its megapixels, and whether the table should read it."""
    if quick:
        return [("JPEG", 4, True)]
    if os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") < MAKING_BYTES:
        return [("JPEG", PHONE_MEGAPIXELS, True)]
    return [(kind, PHONE_MEGAPIXELS, kind not in REFUSED) for kind in OPTIONS] + [
        (kind, uploads.MEGAPIXELS.get(kind, uploads.OTHER_MEGAPIXELS), True) for kind in REFUSED
    ]


def make_picture(path: Path, kind: str, megapixels: int) -> None:
    from pillow_heif import register_heif_opener

    register_heif_opener()
    unit = int((megapixels * 1e6 / 12) ** 0.5)
    tray = draw_tray(scatter(FACES, random.Random(0)), "lcr")
    tray.resize((4 * unit, 3 * unit), Image.Resampling.NEAREST).save(path, kind, **OPTIONS[kind])


def _upload_for(seconds: float, table: Program, path: Path, is_read: bool) -> None:
    until = time.monotonic() + seconds
    _upload(table, path, is_read)
    while time.monotonic() < until:
        _upload(table, path, is_read)


def _upload(table: Program, path: Path, is_read: bool) -> None:
    """Uploads a picture, and waits until its dice have been read if they should be."""
    expected = HTTPStatus.OK if is_read else HTTPStatus.UNPROCESSABLE_ENTITY
    with path.open("rb") as file, request(table, "POST", "/api/tray", file, expected) as answer:
        if not is_read:
            if b"megapixels" not in (refusal := answer.read()):
                raise DicetableError(f"{path.name} was not refused for its size: {refusal!r}")
            return
    wait_for(lambda: _faces_read(table) == sorted(FACES), "the reader")


def _faces_read(table: Program) -> list[str]:
    with request(table, "GET", "/api/page") as answer:
        return sorted(json.load(answer)["sight"]["faces"] or ())
