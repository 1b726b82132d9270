import io

import pytest
from PIL import ExifTags, Image

from dicetable_vision.media import uploads
from dicetable_vision.media.uploads import small_jpeg
from dicetable_vision.reading import VisionError


def saved(size, kind, mode="L", **options):
    file = io.BytesIO()
    Image.new(mode, size).save(file, kind, **options)
    return file.getvalue()


def opened(content):
    image = Image.open(io.BytesIO(content))
    return image.format, image.size


def test_48_megapixels_from_a_phone_come_out_small_and_upright(tmp_path):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    (tmp_path / "upload").write_bytes(saved((8064, 6048), "JPEG", exif=exif))
    assert opened(small_jpeg(tmp_path / "upload")) == ("JPEG", (960, 1280))


def test_another_format_becomes_a_jpeg():
    assert opened(small_jpeg(saved((3000, 1500), "PNG"))) == ("JPEG", (1280, 640))


def test_a_small_jpeg_is_only_checked():
    content = saved((640, 480), "JPEG")
    assert small_jpeg(content) == content
    with pytest.raises(VisionError, match="cut short"):
        small_jpeg(content[:1000])


@pytest.mark.parametrize(
    ("size", "kind", "options", "limit"),
    [
        ((4000, 3500), "PNG", {"mode": "1"}, r"\(PNG\) is 13 megapixels"),
        ((4000, 3500), "JPEG", {"progressive": True}, r"progressive JPEG\) is 13 megapixels"),
        ((2400, 1800), "WEBP", {"method": 0}, r"WEBP\) is 4 megapixels"),
    ],
)
def test_what_would_take_much_memory_is_refused_with_its_limit(size, kind, options, limit):
    with pytest.raises(VisionError, match=limit):
        small_jpeg(saved(size, kind, **options))


def test_a_decoder_that_hangs_is_stopped(monkeypatch):
    monkeypatch.setattr(uploads, "CHILD_SECONDS", 0.001)
    with pytest.raises(VisionError, match="too long"):
        small_jpeg(saved((64, 64), "PNG"))
