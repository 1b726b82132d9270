"""`dicetable teach`: learns a set of dice from folders of photos."""

import shlex
from pathlib import Path

import click
import cv2

from dicetable.cli.common import Refused, data_option
from dicetable.cli.read import printable
from dicetable_vision.media.frames import Frame
from dicetable_vision.media.pictures import open_picture
from dicetable_vision.reading import FACES, VisionError
from dicetable_vision.teaching.dice_sets import save_dice
from dicetable_vision.teaching.learning import die_crops, lookalikes
from dicetable_vision.teaching.store import MAX_EXAMPLES, check_name

OTHER_NAMES = {
    "1": ("one", "ones"),
    "2": ("two", "twos"),
    "3": ("three", "threes"),
    "4": ("four", "fours"),
    "5": ("five", "fives"),
    "6": ("six", "sixes"),
    "L": ("left",),
    "C": ("centre", "center", "star", "*"),
    "R": ("right",),
    "dot": ("dots", "spot", "blank"),
    "wild": ("w",),
    "9": ("nine", "nines"),
    "10": ("ten", "tens", "t"),
    "J": ("jack", "jacks"),
    "Q": ("queen", "queens"),
    "K": ("king", "kings"),
    "A": ("ace", "aces"),
}
"""What else people call a face's folder, in any letter case."""

_LITTER = ("thumbs.db", "desktop.ini", "__macosx")
_SIDECARS = (".json", ".jsonl", ".txt", ".xmp", ".aae")


def _checked_name(_context: click.Context, _parameter: click.Parameter, name: str) -> str:
    try:
        return check_name(name)
    except VisionError as error:
        raise click.BadParameter(str(error)) from error


@click.command("teach")
@click.argument("name", callback=_checked_name)
@click.argument("folder", type=click.Path(readable=False, path_type=Path))
@click.option(
    "--like",
    required=True,
    type=click.Choice(list(FACES), case_sensitive=False),
    help="The kind of dice whose faces these stand for.",
)
@data_option
def command(name: str, folder: Path, like: str, data: Path) -> None:
    """Learn your own dice from photos in FOLDER/<face>/, and call them NAME.

    Every die in a photo must show that folder's face. About five of each face are enough.
    A photo that cannot be used is reported and left out, and the exit status is 1.
    """
    cv2.setNumThreads(1)
    crops: dict[str, list[Frame]] = {}
    left_out = 0
    for face, photo in _photos(folder, like):
        examples = crops.setdefault(face, [])
        try:
            if len(examples) < MAX_EXAMPLES:
                examples += _examples_in(photo)[: MAX_EXAMPLES - len(examples)]
        except VisionError as error:
            left_out += 1
            click.echo(f"{printable(str(photo))}: {error}", err=True)
    try:
        taught = save_dice(data, name, like, crops)
        alike = lookalikes(taught)
    except VisionError as error:
        raise Refused(str(error)) from error

    counts = ", ".join(f"{face} ({len(examples)})" for face, examples in taught.crops.items())
    click.echo(f"Learnt {name}: {counts}. Use it with --dice {shlex.quote(name)}.")
    for one, other in alike:
        click.echo(f"{one} and {other} look alike: check their folders, or add clearer photos.")
    if left_out:
        raise click.exceptions.Exit(1)


def _photos(folder: Path, like: str) -> list[tuple[str, Path]]:
    """Each photo, with the face that it shows."""
    faces = {
        spelling.casefold(): face for face in FACES[like] for spelling in (face, *OTHER_NAMES[face])
    }
    layout = f"give each face a folder: {', '.join(FACES[like])}"
    photos = []
    for inner in filter(Path.is_dir, _contents(folder)):
        face = faces.get(inner.name.strip().casefold())
        if face is None:
            raise Refused(f"{printable(inner.name)} is not a face of {like} dice; {layout}")
        photos += [(face, path) for path in _contents(inner) if path.is_file()]
    if not photos:
        raise Refused(f"there are no photos to learn from in {printable(str(folder))}; {layout}")
    return photos


def _contents(folder: Path) -> list[Path]:
    """Without what file managers and cameras leave behind."""
    try:
        paths = sorted(folder.iterdir())
    except OSError as error:
        raise Refused(f"cannot list {printable(str(folder))}: {error.strerror}") from error
    return [
        path
        for path in paths
        if not path.name.startswith(".")
        and path.name.casefold() not in _LITTER
        and path.suffix.casefold() not in _SIDECARS
    ]


def _examples_in(photo: Path) -> list[Frame]:
    crops = die_crops(open_picture(photo).bgr())
    if not crops:
        raise VisionError("no die found: photograph it from above, on a plain table")
    return crops
