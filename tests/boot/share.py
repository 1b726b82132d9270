"""What the machine is given: the image it starts from, and a folder that it can read."""

import hashlib
import shutil
import subprocess
import sys
import tarfile
import tomllib
from dataclasses import replace
from io import BytesIO
from pathlib import Path

import cv2
import numpy as np

from support.tray_pictures import frame, laid

HERE = Path(__file__).parent
PROJECT = HERE.parents[1]
CACHE = PROJECT / "build/boot"
FIRST_RELEASE = "29ae23c"

TOOLS = {
    "qemu-system-x86_64": "qemu-system-x86",
    "qemu-img": "qemu-utils",
    "mmdebstrap": "mmdebstrap",
    "fakeroot": "fakeroot",
    "/sbin/mke2fs": "e2fsprogs",
    "git": "git",
}
GUEST_PYTHON = "3.13"
GUEST_PLATFORMS = ("manylinux2014_x86_64", "manylinux_2_28_x86_64", "manylinux_2_34_x86_64")
# Throws that the webcam can show, as pip dice.
THROWS = ("1 2 5", "3 3 6", "3 3 3")
# Each frame has its own grain, in grey levels: a picture seen twice looks like a frozen camera.
GRAIN = 3
FRAMES_AT_REST = 61


def missing_packages():
    return [package for tool, package in TOOLS.items() if not shutil.which(tool)]


def base_image():
    """The folder of the image, which is built anew only when its recipe has changed."""
    recipe = sorted(file for file in (HERE / "image").iterdir() if file.is_file())
    digest = hashlib.sha256(b"".join(file.read_bytes() for file in recipe)).hexdigest()
    folder = CACHE / f"image-{digest[:12]}"
    if not (folder / "disk.img").exists():
        for outdated in CACHE.glob("image-*"):
            shutil.rmtree(outdated)
        subprocess.run([HERE / "image/build.sh", folder, sys.executable], check=True)
    return folder


def fill_share(folder):
    """Both versions of the project, the wheels that they need, and the webcam's scenes."""
    shutil.copytree(HERE / "guest", folder / "guest")
    _copy_working_tree(folder / "current")
    with tarfile.open(fileobj=BytesIO(_git("archive", FIRST_RELEASE))) as release:
        release.extractall(folder / "released")
    for version in ("released", "current"):
        _download_wheels(folder / version, folder / "wheels")
    _film(folder / "scenes/empty", [], frame([]))
    for throw in THROWS:
        _film(folder / "scenes" / throw, _thrown(laid(throw)), frame(laid(throw)))
    return folder


def _git(*arguments):
    return subprocess.check_output(["git", "-C", PROJECT, *arguments])


def _copy_working_tree(folder):
    listed = _git("ls-files", "-z", "--cached", "--others", "--exclude-standard")
    for name in listed.decode().split("\0"):
        if (PROJECT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(PROJECT / name, folder / name)


def _download_wheels(project, folder):
    declared = tomllib.loads((project / "pyproject.toml").read_text())
    command = [sys.executable, "-m", "pip", "download", "--quiet", "--dest", folder]
    command += ["--only-binary", ":all:", "--python-version", GUEST_PYTHON]
    command += [f"--platform={platform}" for platform in GUEST_PLATFORMS]
    needs = declared["build-system"]["requires"] + declared["project"]["dependencies"]
    subprocess.run([*command, *needs], check=True)


def _thrown(dice):
    """A hand clears the tray, and `dice` roll in from the left."""
    rolling = [
        frame([replace(die, x=die.x * way, angle=die.angle + 200 * way) for die in dice])
        for way in (0.5, 0.7, 0.85, 0.95)
    ]
    return [frame([], hand=True)] * 4 + [frame([])] * 8 + rolling


def _film(folder, moving, at_rest):
    folder.mkdir(parents=True)
    for part, frames in (("move", moving), ("rest", [at_rest] * FRAMES_AT_REST)):
        for number, picture in enumerate(frames):
            grain = np.random.default_rng(number).normal(0, GRAIN, picture.shape)
            cv2.imwrite(
                str(folder / f"{part}-{number:03}.jpg"),
                (picture + grain).clip(0, 255).astype(np.uint8),
            )
