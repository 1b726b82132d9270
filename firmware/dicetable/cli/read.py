"""`dicetable read`: reads the dice in photos and clips."""

import json
import time
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import click
import cv2
from click.core import ParameterSource
from msgspec import Struct
from PIL import Image

from dicetable.cli.common import Refused, data_option
from dicetable.cli.console import printable
from dicetable.games.dice import KINDS
from dicetable_vision.media.annotate import annotate
from dicetable_vision.media.frames import as_frame, as_image
from dicetable_vision.media.pictures import NotAPictureError, open_picture
from dicetable_vision.reader import MOST_DICE, Reader
from dicetable_vision.reading import FACES, Reading, VisionError
from dicetable_vision.teaching.dice_sets import load_dice
from dicetable_vision.teaching.store import UnknownDiceError


class DiceFound(Struct, frozen=True):
    """The dice of one photo, or of one throw in a clip."""

    reading: Reading
    ms: float
    image: Image.Image
    scale: float = 1.0
    """The factor that turns the reading's pixels into the image's."""
    seconds: float | None = None
    """How far into its clip the throw came to rest."""
    thrown: tuple[str, ...] | None = None
    """The faces of the dice in a clip that were not left lying."""


@click.command("read")
@click.argument(
    "files", nargs=-1, required=True, type=click.Path(readable=False), metavar="FILE..."
)
@click.option(
    "--dice",
    default="pips",
    show_default=True,
    metavar="SET",
    help="pips, lcr, poker, or the name of dice that you taught.",
)
@click.option(
    "--expect",
    type=click.IntRange(1, MOST_DICE),
    metavar="N",
    help="Be unsure unless there are exactly this many dice.",
)
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each reading.")
@click.option(
    "--draw",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Save marked-up copies in this folder.",
)
@data_option
def command(
    files: tuple[str, ...],
    dice: str,
    expect: int | None,
    as_json: bool,
    draw: Path | None,
    data: Path,
) -> None:
    """Read the dice in photos (JPEG, PNG, WebP, HEIC, AVIF) or clips.

    A photo gives one line, and a clip a line for each throw that comes to rest. A file that
    cannot be used is reported, the rest are still read, and the exit status is 1.
    """
    cv2.setNumThreads(1)
    reader = _reader(dice, data)
    source = click.get_current_context().get_parameter_source("dice")
    suggesting, failed = source is ParameterSource.DEFAULT, False
    for file in files:
        try:
            result = None
            for result in _read_file(Path(file), reader, expect):
                click.echo(_as_json(file, result) if as_json else _as_text(file, result))
                if suggesting and (kind := _likelier_kind(result)):
                    click.echo(f"These look like {KINDS[kind]}: try --dice {kind}.", err=True)
                    suggesting = False
                if draw is not None:
                    _save_marked(result, draw, Path(file).stem)
            if result is None:
                click.echo(f"{printable(file)}: no throw comes to rest in this clip", err=True)
        except VisionError as error:
            failed = True
            click.echo(f"{printable(file)}: {error}", err=True)
            if as_json:
                click.echo(_failure_as_json(file, str(error)))
    if failed:
        raise click.exceptions.Exit(1)


def _reader(dice: str, data: Path) -> Reader:
    try:
        return Reader(load_dice(data, dice))
    except UnknownDiceError as error:
        raise click.BadParameter(str(error), param_hint="--dice") from error
    except VisionError as error:
        raise Refused(str(error)) from error


_stock_reader = cache(Reader)


def _likelier_kind(result: DiceFound) -> str | None:
    """Return a kind of dice whose faces are clear where pips were not, if there is one."""
    if not any(die.doubt for die in result.reading.dice):
        return None
    pixels = as_frame(result.image)
    for kind in (kind for kind in FACES if kind != "pips"):
        reading = _stock_reader(kind).read(pixels)
        if reading.sure:
            return kind
    return None


def _read_file(path: Path, reader: Reader, expect: int | None) -> Iterator[DiceFound]:
    try:
        yield _read_photo(path, reader, expect)
    except NotAPictureError:
        yield from _read_clip(path, reader, expect)


def _read_clip(path: Path, reader: Reader, expect: int | None) -> Iterator[DiceFound]:
    # Imported here, since the video library is slow to load and photos do not need it.
    from dicetable_vision.clips import read_clip
    from dicetable_vision.media.video import clip_shrink_factor

    factor = clip_shrink_factor(path)
    for throw in read_clip(path, reader, expect=expect):
        reading, image = throw.reading.scaled(factor, factor), as_image(throw.frame)
        yield DiceFound(reading, throw.ms, image, 1 / factor, throw.seconds, throw.faces)


def _read_photo(path: Path, reader: Reader, expect: int | None) -> DiceFound:
    picture = open_picture(path)
    pixels = picture.bgr()
    started = time.perf_counter()
    reading = reader.read(pixels, expect=expect)
    ms = (time.perf_counter() - started) * 1000
    scale = picture.image.width / picture.original_size[0]
    return DiceFound(picture.in_original(reading), ms, picture.image, scale)


def _as_text(file: str, result: DiceFound) -> str:
    reading = result.reading
    when = "" if result.seconds is None else f" at {result.seconds:.1f} s"
    doubt = "" if reading.sure else f" (unsure: {reading.reason})"
    return f"{printable(file)}{when}: {' '.join(reading.faces) or 'no dice'}{doubt}"


def _as_json(file: str, result: DiceFound) -> str:
    line = _fields(file, result.reading, result.ms)
    if result.seconds is not None:
        line["seconds"] = round(result.seconds, 2)
        line["thrown"] = result.thrown
    return json.dumps(line)


def _failure_as_json(file: str, error: str) -> str:
    return json.dumps({**_fields(file, Reading((), error), 0.0), "error": error})


def _fields(file: str, reading: Reading, ms: float) -> dict[str, object]:
    return {
        "file": file,
        "faces": reading.faces,
        "sure": reading.sure,
        "reason": reading.reason,
        "dice": [
            {"face": die.face, "confidence": round(float(die.confidence), 3), "box": die.box}
            for die in reading.dice
        ],
        "ms": round(ms, 1),
    }


def _save_marked(result: DiceFound, folder: Path, stem: str) -> None:
    """Saves a marked picture, never over another file: the folder may hold the originals."""
    path, copy = folder / f"{stem}.jpg", 1
    try:
        folder.mkdir(parents=True, exist_ok=True)
        while path.exists():
            copy += 1
            path = folder / f"{stem}-{copy}.jpg"
        annotate(result.image, result.reading, scale=result.scale).save(path, quality=88)
    except OSError as error:
        raise Refused(f"cannot save {printable(str(path))}: {error.strerror}") from error
