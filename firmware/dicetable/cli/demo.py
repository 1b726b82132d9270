"""`dicetable demo`: the virtual table."""

import sys
import webbrowser
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING

import click

from dicetable.cli.common import data_option

if TYPE_CHECKING:
    from dicetable.app.platform import Platform

LOOPBACK = "127.0.0.1"


@click.command("demo")
@click.option("--port", type=click.IntRange(0, 65535), default=8080, help="0 takes a free one.")
@click.option("--key", help="The key for the page and the routes, in place of a random one.")
@data_option
@click.pass_context
def command(context: click.Context, port: int, key: str | None, data: Path) -> None:
    """Play on a virtual table in a browser: tray, display and buttons.

    Its nights are kept apart from real ones, unless --data names a folder.
    """
    from dicetable.app.service import serve
    from dicetable.app.settings import Settings, WebSettings

    if context.get_parameter_source("data") is not click.core.ParameterSource.COMMANDLINE:
        data /= "demo"
    settings = Settings(web=WebSettings(host=LOOPBACK, port=port))
    serve(data, settings, source="virtual", virtual=True, key=key, on_ready=open_in_browser)


def open_in_browser(platform: "Platform") -> None:
    from dicetable.referee.port import PageLink

    link = PageLink(platform.address(), platform.keys.host).url("/table")
    click.echo(f"The virtual table is at {link}\nCtrl-C stops it.")
    if sys.stdout.isatty():
        # Some browsers do not return until they are closed.
        Thread(target=webbrowser.open, args=(link,), daemon=True).start()
