"""Camera modules on the ribbon, through picamera2."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Thread
from typing import Any, NamedTuple

from dicetable_hardware.cameras import base
from dicetable_hardware.cameras.base import Camera, Frame, FreezeCheck, RestartNeededError
from dicetable_hardware.errors import HardwareError

# A die is some 60 pixels wide in a picture of this height.
USUAL_ROWS = 864
# Rows of a multiple of this many pixels need no padding on any Pi.
WIDTH_STEP = 64
# Sensor modes that see less than this share of the widest view are crops.
FULL_VIEW = 0.95
# At most 20 frames a second, and at least 10. In a living room's 50 to 100 lux, libcamera's tuning
# exposes for 57 to 67 ms, which gives 15 to 17. Exposure and white balance stay automatic.
FRAME_MICROSECONDS = (50_000, 100_000)
# Few, because they come out of a small Pi's memory; enough that the stream never starves.
BUFFERS = 3
# Dioptres, for a tray 29 cm away. Left alone, the lens would focus at a metre.
USUAL_FOCUS = 3.4
# A whole scan takes about 110 frames, which is 7 s in a living room and 11 s at the slowest rate.
FOCUS_TIMEOUT_S = 12.0
MANUAL_FOCUS = 0  # libcamera's AfModeEnum.Manual


class SensorMode(NamedTuple):
    size: tuple[int, int]
    bit_depth: int


# Each sensor's modes that see the whole view, smallest first. Asking picamera2 instead makes it
# allocate every mode's buffers: 65 MB for a Module 3, which a Zero 2 W may not have.
FULL_VIEW_MODES = {
    "ov5647": [SensorMode((1296, 972), 10), SensorMode((2592, 1944), 10)],  # Module 1
    "imx219": [SensorMode((1640, 1232), 10), SensorMode((3280, 2464), 10)],  # Module 2
    "imx708": [SensorMode((2304, 1296), 10), SensorMode((4608, 2592), 10)],  # Module 3
    "imx477": [SensorMode((2028, 1520), 12), SensorMode((4056, 3040), 12)],  # High Quality Camera
}


class NoModuleError(HardwareError):
    """No camera module can be seen, as opposed to one that is there and fails."""


class CsiCamera(Camera):
    def __init__(self, *, size: tuple[int, int] | None, focus: float | None) -> None:
        self._freeze = FreezeCheck()
        self._lens = USUAL_FOCUS if focus is None else focus
        self._camera = _open_module()
        try:
            with self._explaining_failure():
                self._has_motor = "LensPosition" in self._camera.camera_controls
                self._start(size[1] if size else USUAL_ROWS)
                self._camera.capture_metadata(wait=base.FIRST_FRAME_TIMEOUT_S)
        except HardwareError:
            self.close()
            raise

    def frame(self) -> Frame:
        with self._explaining_failure():
            frame: Frame = self._camera.capture_array("main", wait=base.FRAME_TIMEOUT_S)
            return self._freeze.passed(frame)

    def focus(self) -> float | None:
        if not self._has_motor:
            return None
        with self._explaining_failure():
            if self._scan_for_focus():
                metadata = self._camera.capture_metadata(wait=base.FRAME_TIMEOUT_S)
                self._lens = float(metadata["LensPosition"])
            self._camera.set_controls(self._lens_controls())
        return self._lens

    def close(self) -> None:
        # Stopping waits for ever on a camera whose ribbon has come loose.
        closer = Thread(target=self._camera.close, name="camera closer", daemon=True)
        closer.start()
        closer.join(base.FRAME_TIMEOUT_S)

    def _scan_for_focus(self) -> bool:
        """Returns False if the lens found no focus in time, as over bare felt or in dim light."""
        try:
            return bool(self._camera.autofocus_cycle(wait=FOCUS_TIMEOUT_S))
        except TimeoutError:
            self._camera.cancel_all_and_flush()
            return False

    def _start(self, rows: int) -> None:
        modes = _full_view_modes(self._camera)
        mode = next((mode for mode in modes if mode.size[1] >= rows), modes[-1])
        width, height = mode.size
        # The sensor's own shape, since any other is cut out of it.
        steps = min(round(rows * width / height / WIDTH_STEP), width // WIDTH_STEP)
        columns = steps * WIDTH_STEP
        configuration = self._camera.create_video_configuration(
            # libcamera names formats backwards: this one gives blue, green, red.
            main={"format": "RGB888", "size": (columns, round(columns * height / width / 2) * 2)},
            sensor={"output_size": mode.size, "bit_depth": mode.bit_depth},
            controls={"FrameDurationLimits": FRAME_MICROSECONDS, **self._lens_controls()},
            buffer_count=BUFFERS,
            queue=False,  # Or a capture may be given a frame from before it was asked for.
        )
        self._camera.configure(configuration)
        self._camera.start()

    def _lens_controls(self) -> dict[str, float]:
        return {"AfMode": MANUAL_FOCUS, "LensPosition": self._lens} if self._has_motor else {}

    @contextmanager
    def _explaining_failure(self) -> Iterator[None]:
        try:
            yield
        except TimeoutError as error:
            self._camera.cancel_all_and_flush()
            raise RestartNeededError(
                "The camera module sends no pictures. Power off, and reseat its ribbon."
            ) from error
        except HardwareError as error:
            raise RestartNeededError(str(error)) from error
        except Exception as error:  # picamera2 has no error of its own.
            raise RestartNeededError(
                f"The camera module failed ({error}). Try it with `rpicam-hello`."
            ) from error


def _open_module() -> Any:
    try:
        from picamera2 import Picamera2
    except ImportError as error:
        raise NoModuleError(
            "A camera module on a Pi's ribbon needs `sudo apt install python3-picamera2`."
        ) from error
    except ValueError as error:
        raise NoModuleError(
            "picamera2 cannot load, because pip has replaced the system's numpy. "
            "Run the installer again."
        ) from error
    try:
        cameras = Picamera2.global_camera_info()
        modules = [place for place, camera in enumerate(cameras) if "/usb" not in camera["Id"]]
        if modules:
            return Picamera2(modules[0])
    except (RuntimeError, IndexError, OSError) as error:
        # picamera2 takes the camera before its later steps can fail, and never gives it back.
        raise RestartNeededError(
            f"The camera module cannot be opened ({error.__cause__ or error}). "
            "Stop any other program that has it, and check that this user is in the group video."
        ) from error
    raise NoModuleError("No camera module is on the ribbon. Power off, and reseat both its ends.")


def _full_view_modes(camera: Any) -> list[SensorMode]:
    """The modes that are not crops, smallest first."""
    sensor, _, _variant = camera.camera_properties["Model"].partition("_")  # "imx708_wide"
    if sensor in FULL_VIEW_MODES:
        return FULL_VIEW_MODES[sensor]
    views = {
        SensorMode(mode["size"], mode["bit_depth"]): mode["crop_limits"][2] * mode["crop_limits"][3]
        for mode in camera.sensor_modes
        if "crop_limits" in mode
    }
    full = [mode for mode, view in views.items() if view >= FULL_VIEW * max(views.values())]
    return sorted(full, key=lambda mode: (mode.size[1], -mode.bit_depth))
