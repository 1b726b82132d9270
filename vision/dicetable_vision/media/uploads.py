"""Turns an uploaded picture into a small JPEG, in the little memory that a running table can spare.

A large picture is decoded by a child process, which is this module run as a program. The child's
memory is capped and comes back when it ends, and a decoder that crashes takes only the child.
"""

import io
import os
import resource
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import IO

from PIL import Image

from dicetable_vision.media.pictures import (
    DECODER_ERRORS,
    decode_picture,
    is_tiled,
    open_file,
    open_picture,
)
from dicetable_vision.reading import VisionError

LONGEST_SIDE = 1280
"""The long side of the result, in pixels: about what the table's own camera delivers."""
SMALL_BYTES = 2_000_000
"""A JPEG within this and `LONGEST_SIDE` is only checked, which is quicker than starting a child."""
CHILD_BYTES = 120_000_000
"""The child's memory. With the table's 200 MB, this fits the 330 that a 512 MB Pi has free."""
MEGAPIXELS = {"WEBP": 4, "AVIF": 4}
"""The limits that fit the child, for the formats that take up to 16 bytes a pixel to decode."""
OTHER_MEGAPIXELS = 13
"""The limit for the other formats that are decoded whole, at up to 9 bytes a pixel."""
CHILD_SECONDS = 120
"""The child's time: over twice the estimate for a 48-megapixel HEIC on the slowest Pi."""

_QUALITY = 92
_REFUSED = 3
"""The child's exit status when its output is a message in place of a picture."""
_one_at_a_time = threading.Lock()


def small_jpeg(source: Path | bytes) -> bytes:
    """Return a picture as a JPEG of at most `LONGEST_SIDE` pixels a side.

    This blocks, so call it from a worker thread. Raises `VisionError`, which states the limit
    if the picture is too large.
    """
    with _one_at_a_time:
        if isinstance(source, bytes):
            return _checked_if_small(source) or _from_child(input=source)
        with open_file(source) as file:
            small = source.stat().st_size <= SMALL_BYTES and _checked_if_small(source.read_bytes())
            return small or _from_child(stdin=file)


def _checked_if_small(content: bytes) -> bytes | None:
    """Return `content` if it is a small JPEG already. Raises `VisionError` if that is damaged."""
    try:
        size = Image.open(io.BytesIO(content), formats=("JPEG",)).size
    except (*DECODER_ERRORS, Image.DecompressionBombError):
        return None
    if len(content) > SMALL_BYTES or max(size) > LONGEST_SIDE:
        return None
    open_picture(content, side=LONGEST_SIDE // 8)
    return content


def _from_child(*, input: bytes | None = None, stdin: IO[bytes] | None = None) -> bytes:
    call = [sys.executable, "-P", "-m", __name__]
    try:
        child = subprocess.run(
            call, input=input, stdin=stdin, capture_output=True, timeout=CHILD_SECONDS, check=False
        )
    except subprocess.TimeoutExpired as error:
        raise VisionError("the picture takes too long to open: save it as a JPEG") from error
    except OSError as error:
        raise VisionError(f"cannot open the picture just now: {error.strerror}") from error
    if child.returncode == _REFUSED:
        raise VisionError(child.stdout.decode())
    if child.returncode != 0:
        raise VisionError("the picture is damaged or needs too much memory: save it as a JPEG")
    return child.stdout


def _limit_memory(header: Image.Image) -> None:
    """Refuse a picture that is known not to fit, and cap this process in case another does not."""
    kind = "progressive JPEG" if header.info.get("progressive") else str(header.format)
    limit = MEGAPIXELS.get(kind, OTHER_MEGAPIXELS)
    shrinks_as_it_decodes = kind in ("JPEG", "MPO") or is_tiled(header)
    if not shrinks_as_it_decodes and header.width * header.height > limit * 1_000_000:
        raise VisionError(
            f"the limit for this kind of picture ({kind}) is {limit} megapixels: "
            "send the photo as the phone saved it, or a smaller copy"
        )
    with suppress(ValueError):  # macOS takes no such limit
        resource.setrlimit(resource.RLIMIT_DATA, (CHILD_BYTES, CHILD_BYTES))


def _convert() -> None:
    """In the child, read a picture from standard input and write its JPEG to standard output."""
    os.nice(10)
    stdin = sys.stdin.buffer
    try:
        file = stdin if stdin.seekable() else io.BytesIO(stdin.read())
        image = decode_picture(file, side=LONGEST_SIDE, before_decoding=_limit_memory).image
    except VisionError as error:
        sys.stdout.buffer.write(str(error).encode())
        sys.exit(_REFUSED)
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    image.save(sys.stdout.buffer, "JPEG", quality=_QUALITY)


if __name__ == "__main__":
    _convert()
