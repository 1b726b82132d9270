"""Cameras: ribbon modules, USB webcams, and video files that stand in for either."""

import sys
from pathlib import Path

from dicetable_hardware.cameras.base import Camera as Camera
from dicetable_hardware.cameras.base import RestartNeededError as RestartNeededError
from dicetable_hardware.cameras.clip import ClipCamera
from dicetable_hardware.cameras.csi import CsiCamera, NoModuleError
from dicetable_hardware.cameras.usb import UsbCamera
from dicetable_hardware.errors import HardwareError

# /dev/video0 may be the Pi's own receiver or a codec, and numbers change on a replug.
WEBCAMS = Path("/dev/v4l/by-id")


def open_camera(
    source: str, *, size: tuple[int, int] | None = None, focus: float | None = None
) -> Camera:
    """Opens "auto", "csi", a device's path or number, or a video file.

    `size` is a wish for width and height, and `focus` a position that `Camera.focus` gave.
    """
    if source == "auto":
        return _first_camera(size, focus)
    if source == "csi":
        return CsiCamera(size=size, focus=focus)
    if source.isdecimal():
        return UsbCamera(int(source), size=size, focus=focus)
    path = Path(source).expanduser()
    if path.is_char_device():
        return UsbCamera(str(path), size=size, focus=focus)
    if path.is_file():
        return ClipCamera(path)
    raise HardwareError(
        f"There is no camera or video file at {source}. Plug it in, "
        "or choose auto, csi, a device or a video file."
    )


def _first_camera(size: tuple[int, int] | None, focus: float | None) -> Camera:
    if sys.platform != "linux":
        return UsbCamera(0, size=size, focus=focus)
    try:
        return CsiCamera(size=size, focus=focus)
    except NoModuleError as error:
        webcams = sorted(WEBCAMS.glob("*-video-index0"))
        if not webcams:
            raise HardwareError(f"No USB camera is plugged in. {error}") from error
    return UsbCamera(str(webcams[0]), size=size, focus=focus)
