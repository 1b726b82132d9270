"""The whole service in this process, over stand-ins for the kernel's pins and I2C bus."""

import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import Image, ImageChops, ImageDraw

from dicetable.app import devices, health
from dicetable.app.service import serve
from dicetable.app.settings import Settings, WebSettings
from support.eventually import eventually
from support.fake_buses import FakeI2c, Sh1106
from support.fake_lgpio import FakeLgpio

LEFT, RIGHT = 27, 22


@pytest.fixture
def lgpio(monkeypatch, tmp_path):
    return FakeLgpio({0: "pinctrl-rp1"}).install(monkeypatch, tmp_path / "dev")


@pytest.fixture
def i2c(monkeypatch):
    return FakeI2c(monkeypatch)


@pytest.fixture
def run(monkeypatch, tmp_path, lgpio, i2c):
    """Runs the table until `meanwhile`, on another thread, has returned."""
    handlers = {}
    monkeypatch.setattr(signal, "signal", handlers.__setitem__)
    settings = Settings(web=WebSettings(enabled=False))

    def run(meanwhile, camera="none"):
        visits = []
        with ThreadPoolExecutor(1) as owner:

            def on_ready(_):
                visits.append(owner.submit(meanwhile))
                visits[0].add_done_callback(lambda _: handlers[signal.SIGTERM]())

            serve(tmp_path / "data", settings, source=camera, virtual=False, on_ready=on_ready)
        visits[0].result()

    return run


def test_noise_on_the_first_screen_is_cured_blind_and_stays_cured(run, lgpio, i2c):
    border = Image.new("1", (128, 64))
    ImageDraw.Draw(border).rectangle((0, 0, 127, 63), outline=1)

    def shows_the_test_card():
        return ImageChops.logical_and(i2c.glass.picture(), border) == border

    def cure():
        assert not shows_the_test_card()
        for second, pin in enumerate((LEFT, RIGHT) * 3):
            lgpio.edge(pin, 0, seconds=10 + 3 * second)
            lgpio.edge(pin, 1, seconds=12 + 3 * second)
        eventually(shows_the_test_card)

    for visit in (cure, lambda: eventually(shows_the_test_card)):
        i2c.glass = Sh1106()
        run(visit)


def test_faults_and_their_end_reach_the_log_systemd_and_the_doctor(
    run, lgpio, monkeypatch, tmp_path, caplog
):
    monkeypatch.setenv("RUNTIME_DIRECTORY", str(tmp_path))
    monkeypatch.setattr(health, "RUNTIME_FOLDER", tmp_path)
    monkeypatch.setattr(devices, "RETRY_PINS_S", 0.01)
    monkeypatch.chdir(tmp_path)  # A socket's path must be short.
    monkeypatch.setenv("NOTIFY_SOCKET", "systemd")
    lgpio.forbidden = True

    def status_with(words, without="?"):
        while not (words in (said := systemd.recv(4096).decode()) and without not in said):
            pass

    def watch():
        status_with("[buttons] The GPIO chip cannot be opened")
        status_with("[camera] There is no camera")
        lgpio.forbidden = False
        status_with("STATUS=Running", without="[buttons]")

    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind("systemd")
        systemd.settimeout(30)
        run(watch, camera=str(tmp_path / "unplugged"))
    faulty = [part for part, faults in health.read_health().faults.items() if faults]
    assert faulty == ["camera"]
    assert [line.partition(":")[0] for line in caplog.messages] == ["buttons", "camera", "buttons"]
    assert caplog.messages[-1] == "buttons: working again"


def test_the_first_screen_waits_for_no_game_and_no_journal():
    script = "import sys, dicetable.app.service; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"dicetable.games", "dicetable.storage", "aiohttp", "numpy"} & set(loaded)
