"""`dicetable dice`: lists, renames and removes taught dice."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from dicetable.cli.common import Refused, data_option
from dicetable.cli.console import printable
from dicetable_vision.reading import VisionError
from dicetable_vision.teaching.store import remove_set, rename_set, taught_sets


@click.group("dice")
def command() -> None:
    """List, rename or remove the dice that you taught."""


@command.command("list")
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each set.")
@data_option
def list_sets(as_json: bool, data: Path) -> None:
    """Name each taught set, and the kind of dice that it stands for."""
    sets = taught_sets(data)
    for name, like in sets.items():
        line = {"name": name, "like": like}
        click.echo(json.dumps(line) if as_json else f"{printable(name)} (like {like})")
    if not sets:
        click.echo("No dice have been taught: see `dicetable teach --help`.", err=True)


@command.command()
@click.argument("name")
@click.argument("new_name")
@data_option
def rename(name: str, new_name: str, data: Path) -> None:
    """Call the set NAME by NEW_NAME."""
    with _refusing():
        click.echo(f"Renamed {printable(name)} to {rename_set(data, name, new_name)}.")


@command.command()
@click.argument("name")
@data_option
def remove(name: str, data: Path) -> None:
    """Forget the set NAME."""
    with _refusing():
        click.echo(f"Removed {printable(remove_set(data, name))}.")


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except VisionError as error:
        raise Refused(str(error)) from error
