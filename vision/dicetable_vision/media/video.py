"""Opens a video file and yields its frames with their times."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, NamedTuple, cast

import av
import numpy as np

from dicetable_vision.media.frames import Frame
from dicetable_vision.media.pictures import open_file
from dicetable_vision.reading import VisionError

MAX_FRAME_PIXELS = 4096 * 2304
"""The most pixels in a frame, which admits 4K."""
WORKING_SIDE = 1280
"""A frame is shrunk by a whole factor while its long side keeps this many pixels."""
USUAL_FPS = 30.0
"""The frame rate of a file that does not give one."""
REPEAT_SECONDS = 0.1
"""A frame that stays on the screen is repeated this often, as a slow camera would deliver it."""
LONGEST_REPEAT_SECONDS = 5.0
"""The longest that a frame is repeated. Nothing waits longer for a still picture."""
STILL_SECONDS = 0.5
"""No camera is this slow: a clip with such a gap stores one frame for each still stretch."""

# Only these containers are tried, since FFmpeg would also play text files and playlists.
_OPTIONS = {"format_whitelist": "mov,avi,matroska,mpegts"}
_MATROSKA = b"\x1a\x45\xdf\xa3"
_MATROSKA_SEGMENT = b"\x18\x53\x80\x67"
_QUICKTIME_ATOMS = (b"ftyp", b"moov", b"mdat", b"wide")
_DAMAGED = "the file is damaged or cut short: copy it again"
_UNPLAYABLE = "not a picture or a clip, or a damaged one: use JPEG, PNG, HEIC, or H.264 in MP4"


class _TimedFrame(NamedTuple):
    frame: Frame
    start: float
    end: float


def clip_frames(path: Path) -> Iterator[tuple[Frame, float]]:
    """Yield each frame, upright and shrunk if it is large, with its time in seconds.

    A frame that stays on the screen for long is yielded repeatedly, so a clip with a variable
    frame rate looks like any other. Raises `VisionError` if the clip cannot be played whole.
    """
    with _opened(path) as stream:
        frames, longest = _decoded(stream), 0.0
        if (shown := next(frames, None)) is None:
            raise VisionError(_UNPLAYABLE)
        for following in frames:
            longest = max(longest, following.start - shown.start)
            yield from _repeated(shown.frame, shown.start, until=following.start)
            shown = following
        # Encoders that drop repeated frames also drop the length of the last still stretch.
        held = shown.start + STILL_SECONDS if longest >= STILL_SECONDS else 0.0
        yield from _repeated(shown.frame, shown.start, until=max(shown.end, held))


def clip_shrink_factor(path: Path) -> int:
    """Return how many of the clip's own pixels lie across one of those from `clip_frames`."""
    with _opened(path) as stream:
        return _shrink_factor(stream.width, stream.height)


@contextmanager
def _opened(path: Path) -> Iterator[av.VideoStream]:
    with open_file(path) as file:
        if _is_cut_short(file, path.stat().st_size):
            raise VisionError(_DAMAGED)
        # FFmpeg would be guided by the file's name, and take "%d" in it for a pattern.
        nameless = io.FileIO(file.fileno(), closefd=False)
        nameless.seek(0)
        try:
            container = av.open(nameless, "r", container_options=_OPTIONS, metadata_errors="ignore")
        except (av.FFmpegError, OSError) as error:
            raise VisionError(_UNPLAYABLE) from error
        with container:
            stream = next(iter(container.streams.video), None)
            if stream is None or stream.codec_context is None:
                raise VisionError(_UNPLAYABLE)
            if stream.width * stream.height > MAX_FRAME_PIXELS:
                raise VisionError("the clip is larger than 4K: save a smaller copy")
            stream.codec_context.thread_count = 1  # each thread would keep frames of its own
            yield stream


def _decoded(stream: av.VideoStream) -> Iterator[_TimedFrame]:
    """Yield the stored frames, timed by the file's own stamps."""
    step = 1 / float(stream.average_rate or USUAL_FPS)
    origin, start = None, -step
    factor = _shrink_factor(stream.width, stream.height)
    converter = av.video.reformatter.VideoReformatter()
    for frame in _unbroken(stream):
        stamp = frame.time or 0.0
        origin = stamp if origin is None else origin
        start = stamp - origin if stamp - origin > start else start + step
        length = float(frame.duration * (frame.time_base or 0))
        size = stream.width // factor, stream.height // factor
        pixels = converter.reformat(frame, *size, "bgr24", interpolation="AREA").to_ndarray()
        upright = np.ascontiguousarray(np.rot90(pixels, round(frame.rotation / 90)))
        yield _TimedFrame(upright, start, start + length)


def _unbroken(stream: av.VideoStream) -> Iterator[av.VideoFrame]:
    """Yield the frames. A recording may start or stop in mid-frame, but a hole hides a throw."""
    started = broken = False
    try:
        for packet in cast(av.container.InputContainer, stream.container).demux(stream):
            try:
                frames = stream.decode(packet)
            except av.FFmpegError:
                broken = started
                continue
            if frames and broken and packet.size:
                raise VisionError(_DAMAGED)
            started = started or bool(frames)
            yield from frames
    except (av.FFmpegError, OSError) as error:
        raise VisionError(_DAMAGED) from error


def _shrink_factor(width: int, height: int) -> int:
    return max(1, min(max(width, height) // WORKING_SIDE, min(width, height)))


def _repeated(frame: Frame, start: float, *, until: float) -> Iterator[tuple[Frame, float]]:
    times = round(min(until - start, LONGEST_REPEAT_SECONDS) / REPEAT_SECONDS)
    for repeat in range(max(1, times)):
        yield frame, start + repeat * REPEAT_SECONDS


def _is_cut_short(file: IO[bytes], length: int) -> bool:
    """Whether the container promises more bytes than the file has. FFmpeg would not say."""
    header = file.read(128)
    if header[8:12] == b"AVI ":
        return length < int.from_bytes(header[4:8], "little") < 0xFFFFFFFF
    if header.startswith(_MATROSKA):
        size = header.partition(_MATROSKA_SEGMENT)[2][:8]
        # Only a finished file has a size here, eight bytes long. A live recording has all ones.
        return size[:2] == b"\x01\x00" and length < int.from_bytes(size[1:])
    end, kind = 0, b""
    while end + 8 <= length:
        file.seek(end)
        atom = file.read(16)
        kind, span = atom[4:8], int.from_bytes(atom[:4])
        if span == 1:
            span = int.from_bytes(atom[8:])
        if span < 8:  # it runs to the end of the file
            return False
        end += span
    return length < end and kind in _QUICKTIME_ATOMS  # some phones add a trailer of their own
