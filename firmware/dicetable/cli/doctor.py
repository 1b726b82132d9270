"""`dicetable doctor`: checks each part, and says how to mend it."""

from pathlib import Path

import click

from dicetable.cli.common import Refused, config_option, data_option
from dicetable.doctor import PARTS, examine

COLOURS = {"ok": "green", "note": "yellow", "fault": "red"}


@click.command("doctor")
@config_option
@data_option
@click.option("--only", type=click.Choice(PARTS), multiple=True, help="Check just this part.")
def command(config: Path | None, data: Path, only: tuple[str, ...]) -> None:
    """Checks each part, and says how to mend it."""
    faulty = []
    for part, finding in examine(config, data, only or PARTS):
        verdict = click.style(f"{finding.verdict:<5}", fg=COLOURS[finding.verdict])
        click.echo(f"{verdict}  {part:<8}  {finding.text}")
        if finding.verdict == "fault" and part not in faulty:
            faulty.append(part)
    if faulty:
        raise Refused(f"To mend: {', '.join(faulty)}.")
