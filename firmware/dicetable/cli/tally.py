"""`dicetable tally`: who won, who pays whom, and the night to take home."""

import json
from collections.abc import Callable
from pathlib import Path

import click

from dicetable.cli import columns
from dicetable.cli.common import Refused, data_option
from dicetable.games.words import counted, listed
from dicetable.reports import exports
from dicetable.reports.all_time import AllTime
from dicetable.reports.archive import Archive
from dicetable.scoring.scorekeeper import Scorekeeper

_FILE = click.Path(dir_okay=False, path_type=Path)
_FORMS = ("json", "csv", "html", "chat", "png")
_GOES_WITH = {
    "all-time": ("json", "csv", "group", "year"),
    "nights": ("json",),
    "backup": (),
    "restore": ("preview",),
    "misreads": (),
}
"""What the command does in place of one night's tally, and the options that each takes."""


@click.command("tally")
@click.option("--json", is_flag=True, help="For a program. Money is in minor units.")
@click.option("--csv", is_flag=True, help="For a spreadsheet.")
@click.option("--html", is_flag=True, help="One page, with charts.")
@click.option("--chat", is_flag=True, help="A text for a group chat.")
@click.option("--png", type=_FILE, help="Save the night as one picture, in a new file.")
@click.option("--night", type=int, metavar="N", help="An earlier night, by its number.")
@click.option("--banker", metavar="NAME", help="Settle up through this person, this once.")
@click.option("--fairness", is_flag=True, help="Say whether the dice look fair, even if they do.")
@click.option("--nights", is_flag=True, help="List the nights.")
@click.option("--all-time", is_flag=True, help="Everybody's totals over all nights.")
@click.option("--group", metavar="NAME", help="With --all-time: only that group's nights.")
@click.option("--year", type=int, metavar="N", help="With --all-time: only that year's nights.")
@click.option("--backup", type=_FILE, help="Save nights, people and taught dice in a new file.")
@click.option("--restore", type=_FILE, help="Replace every night with a backup's.")
@click.option("--preview", is_flag=True, help="With --restore: only say what it would replace.")
@click.option("--misreads", type=_FILE, help="Save corrected pictures in a new zip.")
@data_option
def command(
    data: Path,
    night: int | None,
    banker: str | None,
    backup: Path | None,
    restore: Path | None,
    misreads: Path | None,
    png: Path | None,
    group: str | None,
    year: int | None,
    **flags: bool,
) -> None:
    """Show the tally of the open night, or else the last.

    All but --restore work while the table is running.
    """
    given = _options_given(click.get_current_context())
    form = next((name for name in given if name in _FORMS), None)
    archive = Archive(data)
    if restore is None and misreads is None and (loss := archive.loss()):
        click.echo(loss, err=True)
    if backup is not None:
        _save(backup, archive.back_up)
    elif misreads is not None:
        _save(misreads, lambda path: path.write_bytes(archive.misreads_zip()))
    elif png is not None:
        report = archive.report(night, banker=banker)
        _save(png, lambda path: path.write_bytes(exports.as_png(report)))
    elif flags["preview"]:
        if restore is None:
            raise click.UsageError("--preview goes with --restore FILE.")
        _print("\n".join(archive.preview(restore).lines()))
    elif restore is not None:
        _restore(data, restore)
    elif flags["nights"]:
        nights = archive.nights()
        as_json = json.dumps([one.as_json() for one in nights])
        _print(as_json if form else columns.nights_text(nights))
    elif flags["all_time"]:
        _print(_all_time(archive.all_time(group, year), form))
    else:
        _print(_night(archive, form, night, banker, flags["fairness"]))


def _options_given(context: click.Context) -> list[str]:
    given = [
        name.replace("_", "-")
        for name, value in context.params.items()
        if name != "data" and value is not None and value is not False
    ]
    if {"group", "year"} & set(given) and "all-time" not in given:
        raise click.UsageError("--group and --year go with --all-time.")
    clashing = [name for name in given if name in _FORMS]
    for job in _GOES_WITH.keys() & given:
        if strays := [name for name in given if name not in (job, *_GOES_WITH[job])]:
            clashing = [job, *strays]
    if len(clashing) > 1:
        options = listed((f"--{name}" for name in sorted(clashing)), "and")
        raise click.UsageError(f"{options} do not go together. Choose one.")
    return given


def _night(
    archive: Archive, form: str | None, night: int | None, banker: str | None, fairness: bool
) -> str:
    report = archive.report(night, banker=banker)
    match form:
        case "json":
            return json.dumps(report.as_json())
        case "csv":
            return exports.as_csv(report.tally)
        case "html":
            return exports.as_html(report, fairness=fairness)
        case "chat":
            return exports.as_chat_text(report)
    return columns.report_text(report, fairness=fairness)


def _all_time(table: AllTime, form: str | None) -> str:
    if form == "json":
        return json.dumps(table.as_json())
    return exports.all_time_csv(table) if form == "csv" else columns.all_time_text(table)


def _print(text: str) -> None:
    """Prints UTF-8 whatever the locale, since the CSV and the page say that they are UTF-8."""
    click.echo(text.encode(errors="replace"), nl=not text.endswith("\n"))


def _save(path: Path, write: Callable[[Path], object]) -> None:
    """Has `write` fill a new file, which is removed if that fails."""
    try:
        path.touch(exist_ok=False)
    except OSError as error:
        raise Refused(f"Cannot make {path}: {error.strerror}. Choose another name.") from error
    try:
        write(path)
    except BaseException as error:
        path.unlink(missing_ok=True)
        if isinstance(error, OSError):
            raise Refused(f"Cannot write {path}: {error.strerror}. Choose another disk.") from error
        raise
    _print(f"Saved {path}.")


def _restore(data: Path, backup: Path) -> None:
    with Scorekeeper(data) as keeper, Archive(data).staged(backup) as staged:
        preview = staged.preview
        click.echo("\n".join(preview.lines()), err=True)
        keeper.restore(staged)
    _print(f"Restored {counted(preview.backup.nights, 'night')}.")
    if preview.replaces_anything:
        _print(f"What was here before is kept in {data / 'backups'}.")
