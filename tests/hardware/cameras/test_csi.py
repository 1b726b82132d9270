import sys

import pytest

from dicetable_hardware.cameras import RestartNeededError, base, open_camera
from dicetable_hardware.errors import HardwareError
from support.fake_cameras import MODULE_2, MODULE_3, RED, FakePicamera2


@pytest.fixture
def module(monkeypatch):
    module = FakePicamera2(monkeypatch)
    yield module
    module.let_go.set()


@pytest.mark.parametrize(
    ("modes", "size", "sensor", "shape"),
    [
        (MODULE_2, None, (1640, 1232), (866, 1152)),
        (MODULE_2, (640, 480), (1640, 1232), (480, 640)),
        (MODULE_3, None, (2304, 1296), (864, 1536)),
        (MODULE_3, (4096, 4096), (4608, 2592), (2592, 4608)),
    ],
)
@pytest.mark.parametrize("model", [None, "unheard-of"])
def test_the_whole_view_arrives_in_blue_green_red(monkeypatch, modes, size, sensor, shape, model):
    module = FakePicamera2(monkeypatch, modes, model)
    with open_camera("csi", size=size) as camera:
        frame = camera.frame()
    assert tuple(frame[0, 0]) == RED
    assert frame.shape == (*shape, 3)
    assert module.config["sensor"] == {"output_size": sensor, "bit_depth": 10}
    assert module.closed


@pytest.mark.parametrize("model", ["imx708", "imx708_wide_noir"])
def test_a_known_sensor_opens_without_the_memory_for_trying_every_mode(monkeypatch, model):
    module = FakePicamera2(monkeypatch, model=model)
    open_camera("csi").close()
    assert not module.modes_tried


@pytest.mark.parametrize(("scan_s", "lens"), [(11, 4.2), (60, 3.0)])
def test_a_slow_focus_scan_still_gives_pictures(module, scan_s, lens):
    module.scan_s = scan_s
    with open_camera("csi", focus=3.0) as camera:
        assert camera.focus() == lens
        assert tuple(camera.frame()[0, 0]) == RED
    assert (module.controls["AfMode"], module.controls["LensPosition"]) == (0, lens)


def test_a_failed_open_names_its_cause_and_asks_for_a_new_process(module):
    module.heap_forbidden = True
    with pytest.raises(RestartNeededError, match=r"dmaHeap.*group video"):
        open_camera("csi")
    module.heap_forbidden = False
    with pytest.raises(RestartNeededError, match="Device or resource busy"):
        open_camera("csi")


def test_a_frame_is_never_one_from_before_the_call(module):
    with open_camera("csi") as camera:
        camera.frame()
        module.grey = 7
        assert camera.frame()[50, 50, 0] == 7


def test_the_lens_is_focused_once_and_then_fixed(module):
    with open_camera("csi", focus=3.0) as camera:
        assert module.controls["LensPosition"] == 3.0
        assert camera.focus() == 4.2
        module.sharp_at = None
        assert camera.focus() == 4.2
    assert (module.controls["AfMode"], module.controls["LensPosition"]) == (0, 4.2)


def test_a_module_without_a_motor_is_left_alone(monkeypatch):
    FakePicamera2(monkeypatch, MODULE_2)
    with open_camera("csi", focus=3.0) as camera:
        assert camera.focus() is None


def test_a_loose_ribbon_is_an_error_and_closing_does_not_hang(module, monkeypatch):
    monkeypatch.setattr(base, "FRAME_TIMEOUT_S", 0.01)
    with open_camera("csi") as camera:
        module.hung = True
        camera.focus()
        with pytest.raises(RestartNeededError, match="reseat its ribbon"):
            camera.frame()
    assert (module.jobs, module.closed) == (0, False)


def test_each_reason_for_no_module_is_named(module, monkeypatch):
    module.busy = True
    with pytest.raises(HardwareError, match="other program"):
        open_camera("csi")
    module.cameras = [{"Id": "/base/scb/pcie@7d500000/pci@0,0/usb@0,0-1.3:1.0-046d:0825"}]
    with pytest.raises(HardwareError, match="No camera module is on the ribbon"):
        open_camera("csi")
    monkeypatch.setitem(sys.modules, "picamera2", None)
    with pytest.raises(HardwareError, match="apt install python3-picamera2"):
        open_camera("csi")


def test_the_numpy_trap_is_named(monkeypatch, tmp_path):
    (tmp_path / "picamera2.py").write_text("raise ValueError('numpy.dtype size changed')")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "picamera2", raising=False)
    with pytest.raises(HardwareError, match="replaced the system's numpy"):
        open_camera("csi")
