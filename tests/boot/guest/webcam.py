"""Feeds JPEG frames to the simulated webcam, from the folder that /run/scene links to.

A scene's frames are played in order, and those named rest-* then repeat until the link changes.
"""

import fcntl
import os
import struct
import time
from itertools import chain, cycle
from pathlib import Path

SCENE = Path("/run/scene")
SIZE = (640, 480)
# Few, since each one costs the emulated processor dearly.
FRAMES_PER_S = 2

# From the kernel's videodev2.h.
VIDIOC_S_FMT = 0xC0D05605
BUF_TYPE_VIDEO_OUTPUT = 2
FIELD_NONE = 1


def main():
    device = os.open("/dev/video0", os.O_RDWR)
    layout = struct.pack("I4xII4sI", BUF_TYPE_VIDEO_OUTPUT, *SIZE, b"MJPG", FIELD_NONE)
    fcntl.ioctl(device, VIDIOC_S_FMT, layout.ljust(208, b"\0"))
    while True:
        scene = SCENE.readlink()
        moving, at_rest = (sorted(scene.glob(f"{part}-*")) for part in ("move", "rest"))
        for frame in chain(map(Path.read_bytes, moving), cycle(map(Path.read_bytes, at_rest))):
            os.write(device, frame)
            time.sleep(1 / FRAMES_PER_S)
            if SCENE.readlink() != scene:
                break


if __name__ == "__main__":
    main()
