"""A camera module that only a new process can get back."""

import os
from pathlib import Path

import pytest

from dicetable.camera.client import CameraClient
from dicetable.camera.events import CameraStatus
from support.onlooker import Onlooker

# The camera's process loads this as it starts. Only the first one meets the trouble.
HOOK = """
import pathlib, pytest
from dicetable.camera.worker import loops
from dicetable_hardware.cameras import base
from support.fake_cameras import FakePicamera2

class Module(FakePicamera2):
    def capture_array(self, name, wait):
        self.grey ^= 1  # A sensor's noise.
        return super().capture_array(name, wait)

module = Module(pytest.MonkeyPatch())
base.FRAME_TIMEOUT_S, loops.REOPEN_SECONDS = 0.05, (0.001,)
met = pathlib.Path(__file__).with_name("met")
if not met.exists():
    met.touch()
    {trouble}
"""


@pytest.mark.parametrize(
    ("trouble", "cause"),
    [
        ("module.heap_forbidden = True", "dmaHeap"),
        ("module.hung = True", "sends no pictures"),
        ("module.cameras.clear()", "No camera module"),
    ],
    ids=["a failed open", "an abandoned close", "not listed at first"],
)
def test_a_new_process_gets_the_camera_back(tmp_path, monkeypatch, trouble, cause):
    (tmp_path / "sitecustomize.py").write_text(HOOK.format(trouble=trouble))
    monkeypatch.setenv("PYTHONPATH", f"{tmp_path}{os.pathsep}{Path(__file__).parents[2]}")
    onlooker = Onlooker()
    with CameraClient(onlooker, source="csi", data=tmp_path, size=(320, 240)):
        assert cause in onlooker.status("blind").fault
        assert onlooker.next(CameraStatus).fault is None
