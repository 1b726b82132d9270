"""Opens pictures as people have them. Pillow only: importing this loads no OpenCV or numpy."""

import io
import os
import struct
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import IO, TYPE_CHECKING

from PIL import ExifTags, Image, UnidentifiedImageError

from dicetable_vision.media import heif_tiles
from dicetable_vision.reading import Reading, VisionError

if TYPE_CHECKING:
    from dicetable_vision.media.frames import Frame

MAX_BYTES = 100_000_000
MAX_PIXELS = 70_000_000
"""The most pixels in a picture, which admits a 64-megapixel phone's."""
MIN_SIDE = 16
"""The shortest side of a picture, in pixels. Anything smaller cannot hold a die."""
WORKING_SIDE = 1600
"""A picture is shrunk by a whole factor while its long side keeps this many pixels."""

_FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF", "GIF", "AVIF", "HEIF")
_UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
"""The turn for each EXIF orientation. Pillow's `exif_transpose` fails on an odd tag."""
_QUARTER_TURNS = (5, 6, 7, 8)
"""The orientations that swap width and height."""
DECODER_ERRORS = (OSError, ValueError, SyntaxError, EOFError, RuntimeError, TypeError, struct.error)
"""What Pillow's decoders raise for a damaged file."""
_BACKDROP = (96, 112, 104)
"""The colour behind transparent parts. Neither white nor black dice vanish against it."""


class NotAPictureError(VisionError):
    """The file is in none of the picture formats. It may be a clip."""

    def __init__(self) -> None:
        super().__init__("not a picture, or a damaged one: use JPEG, PNG, WebP or HEIC")


@dataclass(frozen=True)
class Picture:
    """A picture, upright and in colour, and perhaps smaller than it was stored."""

    image: Image.Image
    original_size: tuple[int, int]
    """The size before shrinking, upright as a picture viewer shows it."""

    def bgr(self) -> "Frame":
        """Return the pixels as the reader takes them."""
        import numpy as np

        pixels = np.frombuffer(bytearray(self.image.tobytes("raw", "BGR")), np.uint8)
        return pixels.reshape(self.image.height, self.image.width, 3)

    def in_original(self, reading: Reading) -> Reading:
        """Return a reading of `bgr()` with its boxes in the pixels of the original."""
        across = self.original_size[0] / self.image.width
        down = self.original_size[1] / self.image.height
        return reading.scaled(across, down)


def open_picture(source: Path | bytes, *, side: int = WORKING_SIDE) -> Picture:
    """Decode a file or its bytes. Raises `VisionError`, naming the cause, if it cannot."""
    if isinstance(source, bytes):
        return decode_picture(io.BytesIO(source), side=side)
    with open_file(source) as file:
        return decode_picture(file, side=side)


def open_file(path: Path) -> IO[bytes]:
    """Open an ordinary file for reading, or say why not."""
    try:
        if path.is_dir():
            raise VisionError("that is a folder: name the pictures in it")
        if not path.exists():
            raise VisionError("no such file: check the name")
        if not path.is_file():
            raise VisionError("not an ordinary file: save the picture first")
        return path.open("rb")
    except OSError as error:
        raise VisionError(f"cannot open the file: {error.strerror}") from error


def decode_picture(
    file: IO[bytes], *, side: int, before_decoding: Callable[[Image.Image], None] | None = None
) -> Picture:
    """Decode an open file. `before_decoding` is shown its header, and may refuse it."""
    length = file.seek(0, os.SEEK_END)
    if length == 0:
        raise VisionError("the file is empty: copy the picture again")
    if length > MAX_BYTES:
        raise VisionError(f"the file is over {MAX_BYTES // 1_000_000} MB: save a smaller copy")
    _register_heif()
    try:
        # Pillow warns of odd metadata and of large pictures; the limits here speak for it.
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(file, formats=_FORMATS)
            _check_size(*image.size)
            if before_decoding:
                before_decoding(image)
            return _load_tiles(image, file, side) if is_tiled(image) else _load(image, side)
    except Image.DecompressionBombError as error:
        raise _too_large() from error
    except UnidentifiedImageError as error:
        raise NotAPictureError from error
    except MemoryError as error:
        raise VisionError("not enough memory for this picture: save a smaller copy") from error
    except DECODER_ERRORS as error:
        raise VisionError("the picture is damaged or cut short: copy it again") from error


@cache
def _register_heif() -> None:
    """Load HEIC support on first use: it takes 8 MB, and a real table seldom opens a picture."""
    import pillow_heif

    # An embedded thumbnail is too small to read dice from.
    pillow_heif.register_heif_opener(thumbnails=False, decode_threads=1)


def _check_size(width: int, height: int) -> None:
    if width * height > MAX_PIXELS:
        raise _too_large()
    if min(width, height) < MIN_SIDE:
        raise VisionError(f"the picture is only {width}x{height} pixels: use a larger one")


def _too_large() -> VisionError:
    limit = MAX_PIXELS // 1_000_000
    return VisionError(f"the picture is over {limit} megapixels: save a smaller copy")


def is_tiled(image: Image.Image) -> bool:
    """Return whether it is a HEIC photo in tiles, as phones save them."""
    tiling = image.info.get("tiling") if image.format == "HEIF" else None
    return bool(tiling and tiling["num_columns"] * tiling["num_rows"] > 1 and image.mode == "RGB")


def _load_tiles(image: Image.Image, file: IO[bytes], side: int) -> Picture:
    file.seek(0)
    shrunk = heif_tiles.decode_shrunk(file.read(), image.size, _shrink_factor(image, side))
    return Picture(shrunk, image.size)


def _load(image: Image.Image, side: int) -> Picture:
    width, height = image.size
    factor = _shrink_factor(image, side)
    image.draft("RGB", (width // factor, height // factor))  # JPEG decodes straight to that size
    image.load()
    orientation = _orientation(image)
    image = _in_eight_bits(image)
    if (factor := _shrink_factor(image, side)) > 1:
        image = image.reduce(factor)
    if orientation in _UPRIGHT:
        image = image.transpose(_UPRIGHT[orientation])
    size = (height, width) if orientation in _QUARTER_TURNS else (width, height)
    return Picture(_opaque(image), size)


def _orientation(image: Image.Image) -> int:
    try:
        return int(image.getexif().get(ExifTags.Base.Orientation, 1))
    except DECODER_ERRORS:
        return 1  # the pixels are whole, and dice read the same any way up


def _shrink_factor(image: Image.Image, side: int) -> int:
    return max(1, min(max(image.size) // side, min(image.size) // MIN_SIDE))


def _in_eight_bits(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):
        # Pillow's own conversion clips 16-bit grey to white.
        return image.convert("I").point(lambda level: level / 256).convert("L")
    mode = "RGBA" if image.has_transparency_data else "RGB"
    return image if image.mode == mode else image.convert(mode)


def _opaque(image: Image.Image) -> Image.Image:
    if image.mode != "RGBA":
        return image if image.mode == "RGB" else image.convert("RGB")
    backdrop = Image.new("RGB", image.size, _BACKDROP)
    backdrop.paste(image, mask=image)
    return backdrop
