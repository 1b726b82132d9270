"""The file for a bug report. It is safe to publish: it holds no keys, passwords or names.

So it leaves out whatever may quote people: the system log, the nights, the text of the settings
file, and the message of an exception.
"""

import json
import os
import platform
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

from dicetable.app.platform import FAULT_FILE
from dicetable.doctor.finding import Finding, Installation
from dicetable.structs import to_json

LIBRARIES = (
    *("dicetable", "gpiozero", "lgpio", "luma.oled", "picamera2"),
    *("numpy", "opencv-python-headless", "pillow"),
)
HIDDEN = "(hidden)"

# Paths below these are the system's own. Any other may hold a person's name.
SYSTEM_PATH = re.compile(r"/(dev(?!/v4l/by-id)|boot|etc/dicetable|var/lib/dicetable(?!/dice))\b")
PATH = re.compile(r"(?<![\w.])~?/[^\s`]*[^\s`.,:;)]")
QUOTED = re.compile(r"""(?<!\w)('[^']*'|"[^"]*"|“[^”]*”)(?!\w)""")
ADDRESS = re.compile(r"\b\d{1,3}(\.\d{1,3}){3}\b")
FRAME = re.compile(r'^  File "[^"]*?((?:[^/"]+/)?[^/"]+)", (line \d+, in \S+)\n(?:    .*\n)*', re.M)


def report(box: Installation, findings: Sequence[tuple[str, Finding]]) -> str:
    private = _private_words(box)
    changes = box.health.changes if box.health else []
    sections = {
        "Machine": _machine(box),
        "Settings": _settings(box),
        "Findings": (
            f"{each.verdict:<5}  {part:<8}  {_hide(each.public or each.text, private)}"
            for part, each in findings
        ),
        "Faults since the table started": (_hide(line, private) for line in changes),
        "The last bug": _last_bug(box.data / FAULT_FILE),
    }
    return "\n".join(
        f"== {title}\n" + ("\n".join(lines) or "None.") + "\n" for title, lines in sections.items()
    )


def _machine(box: Installation) -> Iterator[str]:
    memory_mb = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") // 2**20
    yield f"{box.board or 'Not a Pi'}, {platform.machine()}, {memory_mb} MB"
    with suppress(OSError):
        yield platform.freedesktop_os_release()["PRETTY_NAME"]
    yield f"{platform.system()} {platform.release()}, Python {platform.python_version()}"
    for library in LIBRARIES:
        with suppress(PackageNotFoundError):
            yield f"{library} {version(library)}"


def _settings(box: Installation) -> Iterator[str]:
    sections = to_json(box.settings)
    free_text = _free_text(box)
    for name, section in sections.items():
        shown = {key: HIDDEN if value in free_text else value for key, value in section.items()}
        yield f"{name}: {json.dumps(shown)}"


def _free_text(box: Installation) -> list[str]:
    """The settings in which the owner may have written a name."""
    written = (box.settings.camera.source, box.settings.web.host)
    usual = r"auto|csi|none|(/dev/video)?\d+|0\.0\.0\.0|::"
    return [text for text in written if not re.fullmatch(usual, text)]


def _private_words(box: Installation) -> list[str]:
    """Lists the names and paths that a report must hide wherever they occur, longest first."""
    folders = (box.data, Path.home(), box.config)
    paths = [str(each) for each in folders if each and not SYSTEM_PATH.match(str(each))]
    words = [*paths, *_free_text(box)]
    with suppress(OSError):
        words += [each.stem for each in (box.data / "dice").iterdir()]
    return sorted((word for word in words if word != "/"), key=len, reverse=True)


def _hide(text: str, private: Sequence[str]) -> str:
    for word in private:
        text = re.sub(rf"(?<!\w){re.escape(word)}(?!\w)", HIDDEN, text, flags=re.IGNORECASE)
    text = PATH.sub(lambda path: path[0] if SYSTEM_PATH.match(path[0]) else HIDDEN, text)
    return ADDRESS.sub(HIDDEN, QUOTED.sub(HIDDEN, text))


def _last_bug(file: Path) -> Iterator[str]:
    """Yields where in the code the last bug happened, and the kind of exception."""
    try:
        trace = file.read_text(encoding="utf-8", errors="replace")
    except OSError:
        return
    for frame in FRAME.finditer(trace):
        yield f"{frame[1]}, {frame[2]}"
        if kind := re.match(r"[\w.]+(?=:|\n|$)", trace[frame.end() :]):
            yield kind[0]
