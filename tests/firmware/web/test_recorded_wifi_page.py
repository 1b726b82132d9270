"""A recording of everything that crossed the Wi-Fi in an evening lets nobody in."""

import io
import re
from contextlib import ExitStack, closing
from types import SimpleNamespace

import cv2
import numpy as np
import segno
from PIL import Image
from segno.helpers import make_wifi_data

from dicetable.web import limits
from support.browser import PHONE
from support.eavesdropper import Eavesdropper
from support.eventually import eventually
from support.phone import expect, expect_chips, tap, throw

HOST, GUEST, STRANGER = "127.0.0.2", "127.0.0.3", "127.0.0.9"
HOSTS_CODE, GUESTS_CODE = "Host's code", "Guests' code"
PASSWORD = "three red dice"


def qr_text(pixels):
    scale = max(1, 640 // pixels.shape[1])
    larger = np.kron(pixels[:, :, 1], np.ones((scale, scale), np.uint8))
    return cv2.QRCodeDetectorAruco().detectAndDecode(larger)[0]


def scan_the_box(box, row):
    """Gives the link's query, read from the display's pixels as a phone's camera would."""
    box.choose("Phone", row)
    return qr_text(np.array(box.table.snapshot.image.convert("RGB"))).partition("/?")[2]


def show_the_wifi_code(box):
    file, tray, joined = io.BytesIO(), Image.new("RGB", (640, 480), "darkgreen"), []
    code = segno.make_qr(make_wifi_data("Home", PASSWORD, "WPA"))
    code.save(file, kind="png", scale=7)
    tray.paste(Image.open(file), (180, 100))
    tray.save(photo := io.BytesIO(), "JPEG")
    platform = box.table.controller.panel.context.platform
    platform.radio = SimpleNamespace(
        failure=None, status=None, join=lambda *given: joined.append(given)
    )
    box.choose("Phone", "Join a Wi-Fi", "Show it a code")
    box.call("POST", "/api/tray", photo.getvalue())
    eventually(lambda: box.table.snapshot.view.wifi_code)
    box.do("/api/tray/lay")
    box.do("/api/press", button="ok")
    eventually(lambda: joined == [("Home", PASSWORD)])


def play_an_evening(box, visit, hosts_air, guests_air):
    host = visit(f"http://127.0.0.1:{hosts_air.port}/?{scan_the_box(box, HOSTS_CODE)}", PHONE)
    expect_chips(host, 3, 3, 3)
    # The box shows the next host's code, while this phone looks at the box's display.
    host.goto(f"http://127.0.0.1:{hosts_air.port}/table")
    expect(host.locator(".beside")).to_be_visible()
    guest = visit(f"http://127.0.0.1:{guests_air.port}/?{scan_the_box(box, GUESTS_CODE)}", PHONE)
    host.goto(f"http://127.0.0.1:{hosts_air.port}/#box")
    host.get_by_role("switch", name="Guests enter their own throws").click()
    tap(host, "Guests\N{RIGHT SINGLE QUOTATION MARK} link")
    host.wait_for_function("() => document.querySelector('img.code').naturalWidth")
    tap(host, "Close")
    show_the_wifi_code(box)
    tap(guest, "Pick your seat")
    tap(guest.get_by_role("dialog"), "Bob")
    tap(host, "Play", "link")
    throw(host, "L C .")
    expect_chips(guest, 1, 4, 3)
    throw(guest, "R . .")
    expect_chips(host, 2, 3, 3)
    return host, guest


def heard_by(airs):
    """Gives every byte, and the text of every QR code in the pictures."""
    codes = [qr_text(picture).encode() for air in airs for picture in air.pictures()]
    return b"\n".join([*codes, *(air.everything for air in airs)])


def secrets_in(heard):
    return {key.decode() for key in re.findall(rb"\b[a-z2-9]{16}\b", heard)}


def ways_in(box, secrets, address):
    """Gives all that was heard, and every pass that any of it can be traded for."""
    answers = (
        box.post(path, key=secret, address=address).json
        for secret in secrets
        for path in ("/api/pass", "/api/tv")
    )
    return secrets | {answer["key"] for answer in answers if "key" in answer}


def test_nothing_that_crossed_moves_a_chip_or_reads_the_next_night(new_box, visit, monkeypatch):
    box = new_box
    monkeypatch.setattr(limits, "WRONG_KEY_RATE", 1000)
    box.serve()
    box.start(dice="lcr")
    with ExitStack() as recording:
        airs = [
            recording.enter_context(closing(Eavesdropper(box.server.port, address)))
            for address in (HOST, GUEST)
        ]
        host, guest = play_an_evening(box, visit, *airs)
        secrets = secrets_in(heard_by(airs))
        assert len(secrets) >= 5, "two codes from the box, two passes and the guests' link"
        before = box.moves(". . .")  # It is Ann's turn, and her seat is free.
        ann = box.table.snapshot.view.seats[0].id
        posts = {(path, body) for air in airs for path, _, body in air.posts()}
        assert {"/api/move", "/api/guest/move"} <= {path for path, _ in posts}
        for key in ways_in(box, secrets, STRANGER):
            stranger = {"key": key, "address": STRANGER}
            box.post("/api/guest/seats", {"people": [ann]}, **stranger)
            box.post("/api/phones/allow", **stranger)
            for path, body in posts:
                box.call("POST", path, body, **stranger)
            box.post("/api/guest/seats", {"name": "Eve"}, **stranger)
            for path in ("/api/move", "/api/guest/move"):
                assert box.post(path, {"move": "C C"}, **stranger).status in (401, 403, 422)
        assert (box.state["revision"], box.state["chips"]) == (before["revision"], before["chips"])

        box.moves("end")
        box.start()
        for page in (host, guest):
            expect(page.locator("#connection")).to_contain_text("no longer works")

    heard = heard_by(airs)
    secrets = secrets_in(heard)
    for address in (STRANGER, HOST, GUEST):
        for key in ways_in(box, secrets, address):
            assert box.get("/api/tally", key=key, address=address).status == 401
    for secret in (PASSWORD, box.keys.host, box.keys.watch):
        assert secret.encode() not in heard
