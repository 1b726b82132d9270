"""The camera reads a Wi-Fi code from a phone that lies in the tray."""

import io
from queue import SimpleQueue

import numpy as np
import pytest
import segno
from PIL import Image, ImageFilter
from segno.helpers import make_wifi_data

from dicetable.camera.client import CameraClient
from dicetable.camera.events import WifiCode
from dicetable.camera.virtual_tray import VirtualTray
from dicetable.camera.worker.wifi_code import find_wifi_code, read_wifi_text

HOME = WifiCode("Zoë's; net", 'a:b;c\\d,"e" ')


def phone_in_the_tray(text, side, angle):
    """A code `side` pixels wide, as a webcam sees it: turned, soft and noisy."""
    file = io.BytesIO()
    segno.make_qr(text, error="m", encoding="utf-8").save(file, kind="png", scale=8)
    code = Image.open(file).convert("RGBA").resize((side, side), Image.Resampling.LANCZOS)
    code = code.rotate(angle, Image.Resampling.BICUBIC, expand=True)
    tray = Image.new("RGB", (1280, 720), (30, 90, 50))
    tray.paste(code, (500, 200), code)
    pixels = np.array(tray.filter(ImageFilter.GaussianBlur(0.7)), float)
    noise = np.random.default_rng(0).normal(0, 4, pixels.shape)
    return np.clip(pixels + noise, 0, 255).astype(np.uint8)


@pytest.mark.parametrize(("side", "angle"), [(170, 20), (240, 135)])
def test_a_code_is_read_at_any_angle(side, angle):
    text = make_wifi_data(HOME.name, HOME.password, "WPA")
    assert find_wifi_code(phone_in_the_tray(text, side, angle)) == HOME


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("WIFI:S:Home;T:SAE;P:three dice;H:false;;", WifiCode("Home", "three dice")),
        ('WIFI:T:WPA;S:"ABCD";P:"12345678";;', WifiCode("ABCD", "12345678")),
        ("WIFI:T:nopass;S:Cafe", WifiCode("Cafe", "")),
        ("WIFI:T:WPA;P:no name;;", None),
        ("http://example.org/?S:Home;", None),
    ],
)
def test_codes_are_read_as_phones_write_them(text, code):
    assert read_wifi_text(text) == code


def test_the_cameras_process_sends_the_code_and_no_picture_of_it(tmp_path):
    file, events, shots = io.BytesIO(), SimpleQueue(), []
    text = make_wifi_data(HOME.name, HOME.password, "WPA")
    Image.fromarray(phone_in_the_tray(text, 240, 10)).save(file, "JPEG", quality=90)
    camera = CameraClient(
        events.put, source="virtual", data=tmp_path, on_shot=lambda *shot: shots.append(shot)
    )
    camera.scan(True)
    camera.use(None)
    with camera:
        while getattr(events.get(timeout=120), "state", None) != "rest":
            pass
        shots.clear()
        camera.show(VirtualTray(photo=file.getvalue()))
        while (event := events.get(timeout=120)) != HOME:
            assert getattr(event, "picture", None) is None
    assert shots == []
