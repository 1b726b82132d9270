"""Makes ray-traced films of people at the tray: `cd vision && python -m films make NAME`."""

import argparse
import json
from dataclasses import replace
from pathlib import Path

import cv2

from films.evening import Evening, Screenplay
from films.render import pictures, write_film
from films.screenplays import SCREENPLAYS


def make(screenplay: Screenplay, path: Path) -> None:
    """Writes a film as PATH.mp4, and then its events as PATH.json."""
    evening = Evening(screenplay)
    take = evening.stage.take()
    print(f"{path}: {screenplay.throws} throws in {take.seconds:.0f} s", flush=True)
    write_film(screenplay.look, take, path.with_suffix(".mp4"), screenplay.bit_rate)
    lines = ",\n".join(map(json.dumps, evening.events))
    path.with_suffix(".json").write_text(f"[\n{lines}\n]\n")


def stills(screenplay: Screenplay, path: Path, seconds: list[float] | None) -> None:
    """Writes pictures of these seconds of a film, or else of each throw as it has just landed."""
    evening = Evening(screenplay)
    seconds = seconds or [event["landed"] + 0.1 for event in evening.events if "press" in event]
    frames = [round(time * screenplay.look.camera.fps) for time in seconds]
    shot = pictures(screenplay.look, evening.stage.take(), frames)
    for time, picture in zip(seconds, shot, strict=True):
        cv2.imwrite(f"{path}-{time:06.2f}.png", picture[..., ::-1])


def _changed(screenplay: Screenplay, options: argparse.Namespace) -> Screenplay:
    camera = screenplay.look.camera
    camera, fps = camera.resized(options.width or camera.size[0]), options.fps or camera.fps
    camera = replace(camera, fps=fps, exposure=min(camera.exposure, 1 / fps))
    look = replace(screenplay.look, camera=camera)
    return replace(screenplay, look=look, throws=options.throws or screenplay.throws)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m films", description=__doc__)
    parser.add_argument("step", choices=["make", "stills"])
    parser.add_argument("names", nargs="+", choices=SCREENPLAYS, metavar="NAME", help="%(choices)s")
    parser.add_argument("--folder", type=Path, default=Path("build/films"))
    parser.add_argument("--throws", type=int, help="ends the film after this many")
    parser.add_argument("--fps", type=int, choices=range(5, 61), metavar="5..60")
    parser.add_argument("--width", type=int, choices=range(160, 1921, 32), metavar="160,192..1920")
    parser.add_argument("--at", type=float, nargs="+", metavar="SECONDS", help="for stills")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    for name in options.names:
        screenplay = _changed(SCREENPLAYS[name], options)
        if options.step == "make":
            make(screenplay, options.folder / name)
        else:
            stills(screenplay, options.folder / name, options.at)


if __name__ == "__main__":
    main()
