"""The `dicetable` command. Each subcommand is a module, imported only when it is called."""

import sys
from importlib import import_module

import click

from dicetable.cli.common import Refused
from dicetable.cli.console import printing
from dicetable.errors import DicetableError

__all__ = ["main"]

COMMANDS = (
    "demo",
    "run",
    "replay",
    "play",
    "tally",
    "odds",
    "read",
    "teach",
    "dice",
    "doctor",
    "bench",
)


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        if sys.platform == "win32":
            raise Refused("dicetable runs on Linux and macOS, so on Windows use it inside WSL.")
        command: click.Command = import_module(f"{__name__}.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            with printing():
                return super().invoke(ctx)
        except DicetableError as error:
            raise Refused(str(error)) from error


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="dicetable")
def main() -> None:
    """Reads the dice on a game table, referees the game, and keeps the tally."""
