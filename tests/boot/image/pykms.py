"""Stands in for the Pi's pykms, of which picamera2 needs a few names just to be imported."""

from enum import Enum

PixelFormat = Enum("PixelFormat", "RGB888 BGR888 XRGB8888 XBGR8888 YUV420 YVU420 NV12")
