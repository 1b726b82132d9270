"""Decodes a HEIC photo a tile at a time, so that it is never in memory at full size.

Phones store a photo as a grid of small tiles. The libheif inside pillow-heif can decode them
singly, but pillow-heif does not offer that, so this calls the library directly.
"""

import ctypes
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from ctypes import byref, c_char_p, c_int, c_size_t, c_uint8, c_uint32, c_void_p
from functools import cache
from importlib import import_module
from itertools import product

from PIL import Image

# From libheif's enums.
_COLOURSPACE_RGB, _CHROMA_INTERLEAVED_RGB, _CHANNEL_INTERLEAVED = 1, 10, 10


class _Error(ctypes.Structure):
    _fields_ = (("code", c_int), ("subcode", c_int), ("message", c_char_p))


class _Tiling(ctypes.Structure):
    _fields_ = (
        ("version", c_int),
        ("columns", c_uint32),
        ("rows", c_uint32),
        ("tile_width", c_uint32),
        ("tile_height", c_uint32),
        ("width", c_uint32),
        ("height", c_uint32),
        ("top_offset", c_uint32),
        ("left_offset", c_uint32),
        ("extra_dimensions", c_uint8),
        ("extra_sizes", c_uint32 * 8),
    )


def decode_shrunk(content: bytes, size: tuple[int, int], factor: int) -> Image.Image:
    """Return a tiled photo upright and `factor` times smaller. `size` is its full, upright size.

    Raises `ValueError` if it is damaged.
    """
    width, height = size
    shrunk = Image.new("RGB", (width // factor, height // factor))
    with _primary_image(content) as handle:
        tiling = _Tiling()
        _call("heif_image_handle_get_image_tiling", handle, 1, byref(tiling))
        # The grid overhangs the photo, on the left or at the top if the photo is stored turned.
        # libheif's offsets tell which, but it gets their size wrong.
        left_overhang = tiling.columns * tiling.tile_width - width if tiling.left_offset else 0
        top_overhang = tiling.rows * tiling.tile_height - height if tiling.top_offset else 0
        for row, column in product(range(tiling.rows), range(tiling.columns)):
            x = column * tiling.tile_width - left_overhang
            y = row * tiling.tile_height - top_overhang
            left, right = max(x, 0), min(x + tiling.tile_width, width)
            top, bottom = max(y, 0), min(y + tiling.tile_height, height)
            small = right // factor - left // factor, bottom // factor - top // factor
            if min(small) > 0:
                box = left - x, top - y, right - x, bottom - y
                tile = _decode_tile(handle, column, row).resize(small, Image.Resampling.BOX, box)
                shrunk.paste(tile, (left // factor, top // factor))
    return shrunk


@cache
def _library() -> ctypes.CDLL:
    # Symbols are also looked up in the libraries that the extension is linked with.
    library = ctypes.CDLL(import_module("_pillow_heif").__file__)
    library.heif_context_alloc.restype = c_void_p
    library.heif_image_get_plane_readonly.restype = c_void_p
    return library


def _call(name: str, *arguments: object) -> None:
    function = getattr(_library(), name)
    function.restype = _Error
    if (error := function(*arguments)).code:
        raise ValueError(error.message)


@contextmanager
def _primary_image(content: bytes) -> Iterator[c_void_p]:
    library = _library()
    context, handle = c_void_p(library.heif_context_alloc()), c_void_p()
    with ExitStack() as stack:
        stack.callback(library.heif_context_free, context)
        length = c_size_t(len(content))
        _call("heif_context_read_from_memory_without_copy", context, content, length, None)
        _call("heif_context_get_primary_image_handle", context, byref(handle))
        stack.callback(library.heif_image_handle_release, handle)
        yield handle


def _decode_tile(handle: c_void_p, column: int, row: int) -> Image.Image:
    library, tile, stride = _library(), c_void_p(), c_int()
    rgb = _COLOURSPACE_RGB, _CHROMA_INTERLEAVED_RGB
    _call("heif_image_handle_decode_image_tile", handle, byref(tile), *rgb, None, column, row)
    try:
        width = library.heif_image_get_width(tile, _CHANNEL_INTERLEAVED)
        height = library.heif_image_get_height(tile, _CHANNEL_INTERLEAVED)
        plane = library.heif_image_get_plane_readonly(tile, _CHANNEL_INTERLEAVED, byref(stride))
        if not plane:
            raise ValueError("a tile has no pixels")
        pixels = ctypes.string_at(plane, stride.value * height)
        return Image.frombytes("RGB", (width, height), pixels, "raw", "RGB", stride.value)
    finally:
        library.heif_image_release(tile)
