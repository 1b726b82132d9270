"""Reads the QR code in which a phone shows its Wi-Fi, so that no password need be sent."""

import re

import cv2

from dicetable.camera.events import WifiCode
from dicetable_vision.media.frames import Frame

_FIELD = re.compile(r"([A-Z]+):((?:\\.|[^\\;])*);", re.DOTALL)
_ENLARGE_BELOW = 1500
"""In a picture with fewer pixels a side than this, a phone's code may be too fine to read."""


def find_wifi_code(frame: Frame) -> WifiCode | None:
    grey = cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY)
    detector = cv2.QRCodeDetectorAruco()
    for scale in (1, 2) if max(grey.shape) < _ENLARGE_BELOW else (1,):
        picture = cv2.resize(grey, None, fx=scale, fy=scale, interpolation=cv2.INTER_CUBIC)
        try:
            text = detector.detectAndDecode(picture)[0]
        except (cv2.error, UnicodeDecodeError):  # It raises on some shapes that are nearly codes.
            continue
        if text:
            return read_wifi_text(text)
    return None


def read_wifi_text(text: str) -> WifiCode | None:
    r"""Reads `WIFI:T:WPA;S:name;P:pass\;word;;`. Any other code gives None."""
    if not text.upper().startswith("WIFI:"):
        return None
    fields = {name: _unescaped(value) for name, value in _FIELD.findall(f"{text[5:]};")}
    return WifiCode(fields["S"], fields.get("P", "")) if fields.get("S") else None


def _unescaped(value: str) -> str:
    """Some phones put quotes round a value that could be taken for hexadecimal."""
    value = re.sub(r'^"(.*[^\\])"$', r"\1", value, flags=re.DOTALL)
    return re.sub(r"\\(.)", r"\1", value, flags=re.DOTALL)
