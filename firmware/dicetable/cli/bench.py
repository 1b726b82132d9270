"""`dicetable bench`: times this machine."""

import json
from importlib import import_module

import click

from dicetable.structs import to_json

PARTS = ("reader", "watcher", "table", "odds", "journal", "backups", "uploads", "phones", "show")


@click.command("bench")
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
@click.option("--quick", is_flag=True, help="Fewer samples: a check that it runs, not a figure.")
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each figure.")
def command(parts: tuple[str, ...], quick: bool, as_json: bool) -> None:
    """Time this machine: all PARTS, or those named.

    The targets are those of an x86 development machine. A Pi is several times slower.
    """
    for part in parts or PARTS:
        if not as_json:
            click.secho(part, bold=True)
        for figure in import_module(f"dicetable.bench.{part}").measure(quick):
            if as_json:
                click.echo(json.dumps({"part": part, **to_json(figure)}))
                continue
            target = "" if figure.limit is None else f"target {figure.limit:g}"
            line = f"  {figure.name:<58}{figure.value:>9.2f} {figure.unit:<6} {target}"
            click.echo(f"{line}  OVER" if figure.over else line.rstrip())
