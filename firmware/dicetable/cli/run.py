"""`dicetable run`: the real table."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from dicetable.cli.common import config_option, data_option
from dicetable.cli.demo import open_in_browser
from dicetable.errors import DicetableError
from dicetable.recording.destination import Destination
from dicetable.structs import replace

if TYPE_CHECKING:
    from dicetable.app.platform import Platform


@click.command("run")
@click.option(
    "--camera", help="auto, csi, a device, a video file, or none.  [default: the settings]"
)
@click.option(
    "--panel",
    type=click.Choice(["real", "virtual"]),
    default="real",
    help="virtual puts the display and buttons in a browser, for a laptop with a webcam.",
)
@click.option(
    "--port", type=click.IntRange(0, 65535), help="For the pages.  [default: the settings]"
)
@click.option("--key", help="The key for the pages and the routes, in place of a random one.")
@click.option(
    "--record",
    metavar="DIR",
    type=click.Path(file_okay=False, resolve_path=True, path_type=Path),
    help="Keep the camera's pictures and the presses in DIR, for `dicetable replay`.",
)
@click.option(
    "--record-limit",
    metavar="MB",
    type=click.IntRange(1),
    default=1000,
    show_default=True,
    help="Recording stops when DIR holds this much. Play goes on.",
)
@config_option
@data_option
def command(
    camera: str | None,
    panel: str,
    port: int | None,
    key: str | None,
    record: Path | None,
    record_limit: int,
    config: Path | None,
    data: Path,
) -> None:
    """Run the table: camera, buttons, display and phone page."""
    from dicetable.app.service import serve, show_bad_settings
    from dicetable.app.settings import load_settings

    virtual = panel == "virtual"
    try:
        settings = load_settings(config)
    except DicetableError as error:
        if not virtual:
            show_bad_settings(error, data)
        raise
    if port is not None:
        settings = replace(settings, web=replace(settings.web, port=port))
    source = camera or settings.camera.source
    # The GPIO library may change the working directory.
    if Path(source).is_file():
        source = str(Path(source).resolve())
    ready = open_in_browser if virtual else _say_ready
    destination = Destination(record, record_limit * 10**6) if record else None
    serve(
        data, settings, source=source, virtual=virtual, key=key, record=destination, on_ready=ready
    )


def _say_ready(platform: "Platform") -> None:
    """Prints the table's address. It leaves out the key, since this goes to the system's log."""
    pages = " For the phone page, hold OK and choose Phone." if platform.serving else ""
    click.echo(f"The table is running.{pages}")
