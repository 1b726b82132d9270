"""`dicetable doctor`: checks each part, and says how to mend it."""

from pathlib import Path

import click

from dicetable.cli.common import Refused, config_option, data_option
from dicetable.doctor import PARTS, examine, load_installation
from dicetable.doctor.report import report

COLOURS = {"ok": "green", "note": "yellow", "fault": "red"}
REPORT_FILE = "dicetable-report.txt"


@click.command("doctor")
@config_option
@data_option
@click.option("--only", type=click.Choice(PARTS), multiple=True, help="Check just this part.")
@click.option(
    "--report",
    "report_file",
    type=click.Path(dir_okay=False, resolve_path=True, path_type=Path),
    is_flag=False,
    flag_value=REPORT_FILE,
    help=f"Also write a file for a bug report, with no keys, passwords or names in it. "
    f"It is {REPORT_FILE} unless you name another.",
)
def command(
    config: Path | None, data: Path, only: tuple[str, ...], report_file: Path | None
) -> None:
    """Checks each part, and says how to mend it."""
    box, findings = load_installation(config, data), []
    for part, finding in examine(box, only or PARTS):
        verdict = click.style(f"{finding.verdict:<5}", fg=COLOURS[finding.verdict])
        click.echo(f"{verdict}  {part:<8}  {finding.text}")
        findings.append((part, finding))
    if report_file:
        report_file.write_text(report(box, findings), encoding="utf-8", errors="replace")
        click.echo(f"Attach {report_file} to your bug report.")
    if faulty := dict.fromkeys(part for part, each in findings if each.verdict == "fault"):
        raise Refused(f"To mend: {', '.join(faulty)}.")
