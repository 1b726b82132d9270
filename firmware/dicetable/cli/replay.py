"""`dicetable replay`: plays a recording, and says what each press did."""

import json
from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from dicetable.recording.outcomes import Outcome
    from dicetable.recording.replay import PartEnded, Replayed


@click.command("replay")
@click.argument("recording", metavar="DIR", type=click.Path(path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="A line of JSON for each press.")
def command(recording: Path, as_json: bool) -> None:
    """Play a recording through the watcher and the referee, and say what each press did.

    DIR is a folder that `run --record` filled, or the zip file of a saved last minute. Your own
    nights are neither read nor changed.
    """
    import cv2

    from dicetable.recording.replay import PartEnded, replay

    cv2.setNumThreads(1)  # As at the table.
    presses = different = 0
    for step in replay(recording):
        if isinstance(step, PartEnded):
            if step.why not in ("stopped", "saved"):
                click.echo(_ending(step), err=True)
            continue
        presses += step.outcome.press is not None
        different += _differs(step)
        click.echo(json.dumps(_as_json(step)) if as_json else _as_text(step))
    if not as_json:
        click.echo(f"Presses: {presses}. Unlike at the table: {different}.")


def _ending(end: "PartEnded") -> str:
    how = f"ends early, as {_printable(end.why)}," if end.why else "was cut short"
    return f"{end.name} {how} at {end.at:.1f} s. All before that was played."


def _differs(step: "Replayed") -> bool:
    now, then = step.outcome, step.live
    if then is None:
        return False
    return sorted(now.counted) != sorted(then.counted) or bool(now.asked) != bool(then.asked)


def _as_json(step: "Replayed") -> dict[str, object]:
    def result(outcome: "Outcome") -> dict[str, object]:
        return {"counted": outcome.counted, "asked": outcome.asked}

    extra = {"button": step.outcome.button, "live": step.live and result(step.live)}
    return {"at": round(step.at, 1), **result(step.outcome), **extra}


def _as_text(step: "Replayed") -> str:
    text = f"{step.at:7.1f} s  {step.outcome.button:10}  {_in_words(step.outcome)}"
    if step.live and _differs(step):
        text += f"  (at the table: {_in_words(step.live)})"
    return _printable(text)


def _in_words(outcome: "Outcome") -> str:
    did = [f"counted {' '.join(move.faces)}" if move.faces else move.verb for move in outcome.moves]
    asked = [f'asked "{outcome.asked}"'] if outcome.asked else []
    return ", ".join(did + asked) or "counted nothing"


def _printable(text: str) -> str:
    """Makes text safe to print, since a stranger's recording must not steer the terminal."""
    return "".join(letter if letter.isprintable() else "?" for letter in text)
