import io
import os
import random
import struct
import zlib

import numpy as np
import pillow_heif
import pytest
from PIL import ExifTags, Image

from dicetable_vision.media import pictures
from dicetable_vision.media.pictures import open_picture
from dicetable_vision.reading import Die, Reading, VisionError

RED, WHITE = (220, 30, 30), (240, 240, 240)


def flag(size=(96, 64)):
    """White, with its top left quarter red."""
    image = Image.new("RGB", size, WHITE)
    image.paste(RED, (0, 0, size[0] // 2, size[1] // 2))
    return image


def saved(image, kind, **options):
    file = io.BytesIO()
    if kind == "HEIF":
        pillow_heif.from_pillow(image).save(file, **options)
    else:
        image.save(file, kind, **options)
    return file.getvalue()


def is_the_flag(picture):
    pixels = picture.bgr()[..., ::-1]
    return np.allclose(pixels[5, 5], RED, atol=20) and np.allclose(pixels[-5, 5], WHITE, atol=20)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "HEIF", "BMP", "TIFF", "GIF", "AVIF"])
def test_a_picture_is_known_by_its_content_not_its_name(kind, tmp_path):
    (tmp_path / "würfel 1.txt").write_bytes(saved(flag(), kind))
    picture = open_picture(tmp_path / "würfel 1.txt")
    assert picture.original_size == (96, 64)
    assert is_the_flag(picture)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF", "HEIF", "AVIF"])
@pytest.mark.parametrize(("orientation", "turn"), [(3, 180), (6, 90), (8, 270)])
def test_a_photo_taken_sideways_comes_out_upright(kind, orientation, turn):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    picture = open_picture(saved(flag().rotate(turn, expand=True), kind, exif=exif.tobytes()))
    assert picture.original_size == picture.image.size == (96, 64)
    assert is_the_flag(picture)


@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_heic_in_tiles_comes_out_as_it_would_whole(orientation):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    ramps = [Image.linear_gradient("L").rotate(turn).resize((168, 104)) for turn in (0, 90, 180)]
    content = saved(Image.merge("RGB", ramps), "HEIF", exif=exif.tobytes(), tile_size=64)
    whole = pillow_heif.open_heif(content)
    assert whole.info["tiling"]["num_rows"] > 1
    picture = open_picture(content, side=80)
    assert picture.original_size == whole.size
    assert np.allclose(picture.image, whole.to_pillow().reduce(2), atol=8)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_odd_metadata_does_not_spoil_a_good_picture(kind):
    exif = Image.Exif()
    exif.update({ExifTags.Base.Orientation: 6, ExifTags.Base.Make: "abc"})
    text_for_a_number = exif.tobytes().replace(b"\x01\x0f", b"\x01\x28")
    sideways = flag().rotate(90, expand=True)
    assert is_the_flag(open_picture(saved(sideways, kind, exif=text_for_a_number)))
    assert is_the_flag(open_picture(saved(flag(), kind, exif=b"Exif\0\0garbled!")))


@pytest.mark.parametrize(("mode", "kind"), [("CMYK", "JPEG"), ("P", "PNG"), ("RGBA", "WEBP")])
def test_other_colour_modes_keep_their_colours(mode, kind):
    assert is_the_flag(open_picture(saved(flag().convert(mode, palette=1), kind)))


@pytest.mark.parametrize(("mode", "level"), [("L", 100), ("LA", (100, 255)), ("I;16", 100 * 257)])
def test_grey_stays_as_bright_as_it_was(mode, level):
    picture = open_picture(saved(Image.new(mode, (40, 40), level), "PNG"))
    assert picture.bgr()[0, 0].tolist() == [100, 100, 100]


def test_what_is_hidden_by_transparency_stays_hidden():
    image = flag()
    image.putalpha(0)
    assert len(open_picture(saved(image, "PNG")).image.getcolors()) == 1


def test_48_megapixels_are_decoded_small_and_boxes_are_given_in_the_original():
    picture = open_picture(saved(Image.new("L", (8000, 6000)), "JPEG"))
    assert picture.image.size == (2000, 1500)
    reading = picture.in_original(Reading((Die("1", 1.0, (10, 20, 110, 120)),)))
    assert reading.dice[0].box == (40, 80, 440, 480)


def png_header(width, height):
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(header) + chunk(b"IDAT")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"dear diary", "not a picture"),
        (png_header(10_000, 8_000), "over 70 megapixels"),
        (png_header(60_000, 60_000), "over 70 megapixels"),
        (png_header(4_000, 3), "only 4000x3 pixels"),
    ],
    ids=["empty", "text", "large", "huge", "sliver"],
)
def test_a_refusal_names_its_cause(content, cause):
    with pytest.raises(VisionError, match=cause):
        open_picture(content)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "HEIF"])
def test_a_file_cut_short_is_refused(kind):
    whole = saved(Image.frombytes("L", (96, 96), random.Random(0).randbytes(96 * 96)), kind)
    for share in (0.02, 0.5, 0.9):
        with pytest.raises(VisionError, match="damaged"):
            open_picture(whole[: int(len(whole) * share)])


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "HEIF", "BMP", "TIFF", "GIF", "AVIF"])
def test_a_corrupt_file_is_opened_or_refused_but_never_a_crash(kind):
    whole, rng, refused = saved(flag(), kind), random.Random(1), 0
    for _ in range(40):
        content = bytearray(whole)
        for _ in range(3):
            content[rng.randrange(min(len(content), 300))] = rng.randrange(256)
        try:
            assert open_picture(bytes(content)).image.mode == "RGB"
        except VisionError:
            refused += 1
    assert refused


def test_what_is_not_a_usable_file_is_refused(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with (tmp_path / "vast.jpg").open("wb") as file:
        file.truncate(pictures.MAX_BYTES + 1)
    causes = {"": "folder", "gone": "no such file", "pipe": "ordinary", "vast.jpg": "over 100 MB"}
    for name, cause in causes.items():
        with pytest.raises(VisionError, match=cause):
            open_picture(tmp_path / name)
