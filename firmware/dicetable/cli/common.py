"""Options and errors that the commands share."""

from pathlib import Path

import click
from platformdirs import user_data_path


class Refused(click.ClickException):
    """Some input could not be used: the message is printed, and the exit status is 1."""


data_option = click.option(
    "--data",
    type=click.Path(file_okay=False, resolve_path=True, path_type=Path),
    default=lambda: user_data_path("dicetable"),
    envvar="DICETABLE_DATA",
    show_default="your data folder",
    help="The folder that holds nights and taught dice.",
)

config_option = click.option(
    "--config",
    type=click.Path(dir_okay=False, resolve_path=True, path_type=Path),
    envvar="DICETABLE_CONFIG",
    help="A TOML file of settings: pins, display and camera.",
)
