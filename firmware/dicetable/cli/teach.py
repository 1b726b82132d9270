"""`dicetable teach`: learns a set of dice from folders of photos."""

import shlex
import sys
from pathlib import Path

import click
import cv2

from dicetable.cli.common import Refused, data_option
from dicetable.cli.console import printable
from dicetable.games.dice import BLANK, LCR_WORDS, RANKED_WORDS, read_face
from dicetable.storage.taught_dice import keep_copies
from dicetable_vision.media.frames import Frame
from dicetable_vision.media.pictures import open_picture
from dicetable_vision.reading import FACES, VisionError
from dicetable_vision.teaching.dice_sets import save_dice
from dicetable_vision.teaching.learning import DieCropper, lookalikes
from dicetable_vision.teaching.store import MAX_EXAMPLES, check_name, name_for_old_set

SPELLINGS = {**RANKED_WORDS, "lcr": {**LCR_WORDS, "spot": BLANK, "blank": BLANK}}
"""What people call a face's folder, for each kind of dice."""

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
@click.option("--replace", is_flag=True, help="Discard the set that has this name, if any.")
@data_option
def command(name: str, folder: Path, like: str, replace: bool, data: Path) -> None:
    """Learn your own dice from photos in FOLDER/<face>/, and call them NAME.

    Every die in a photo must show that folder's face. About five of each face are enough.
    A photo that cannot be used is reported and left out, and the exit status is 1.

    If NAME is taken, it asks; in a script the old set is kept as "NAME old".
    """
    cv2.setNumThreads(1)
    photos = _photos(folder, like)
    old = None if replace else name_for_old_set(data, name)
    if old and _at_a_terminal():
        replace = not click.confirm(
            f"There are dice called {name}. Keep them as {old}?", default=True
        )
        old = None if replace else old
    cropper = DieCropper()
    crops: dict[str, list[Frame]] = {}
    left_out = 0
    for face, photo in photos:
        examples = crops.setdefault(face, [])
        try:
            if len(examples) < MAX_EXAMPLES:
                examples += _examples_in(photo, cropper)[: MAX_EXAMPLES - len(examples)]
        except VisionError as error:
            left_out += 1
            click.echo(f"{printable(str(photo))}: {error}", err=True)
    try:
        taught = save_dice(data, name, like, crops, replace=replace, keep_old_as=old)
        alike = lookalikes(taught)
    except VisionError as error:
        raise Refused(str(error)) from error
    try:
        keep_copies(data)
    except OSError as error:
        click.echo(f"The set has no second copy yet: {error.strerror}.", err=True)

    counts = ", ".join(f"{face} ({len(examples)})" for face, examples in taught.crops.items())
    click.echo(f"Learnt {name}: {counts}. Use it with --dice {shlex.quote(name)}.")
    if old:
        click.echo(f"The earlier set is kept as {shlex.quote(old)}.", err=True)
    for one, other in alike:
        click.echo(f"{one} and {other} look alike: check their folders, or add clearer photos.")
    if left_out:
        raise click.exceptions.Exit(1)


def _at_a_terminal() -> bool:
    return sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()


def _photos(folder: Path, like: str) -> list[tuple[str, Path]]:
    """Return each photo, with the face that it shows."""
    layout = f"give each face a folder: {', '.join(FACES[like])}"
    photos = []
    for inner in filter(Path.is_dir, _contents(folder)):
        face = read_face(inner.name.strip().casefold(), SPELLINGS[like])
        if face is None:
            raise Refused(f"{printable(inner.name)} is not a face of {like} dice; {layout}")
        photos += [(face, path) for path in _contents(inner) if path.is_file()]
    if not photos:
        raise Refused(f"there are no photos to learn from in {printable(str(folder))}; {layout}")
    return photos


def _contents(folder: Path) -> list[Path]:
    """List a folder, without what file managers and cameras leave behind."""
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


def _examples_in(photo: Path, cropper: DieCropper) -> list[Frame]:
    crops = cropper.crops(open_picture(photo).bgr())
    if not crops:
        raise VisionError("no die found: photograph it from above, on a plain table")
    return crops
