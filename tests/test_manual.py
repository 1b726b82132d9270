"""The manual's links lead somewhere, and its promises cover the whole command line."""

import re
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

from dicetable.cli import main
from dicetable.web.routes import ROUTES

PROJECT = Path(__file__).parents[1]
PAGES = [PROJECT / "README.md", PROJECT / "hardware/kit/README.md", *PROJECT.glob("docs/*.md")]
OTHER_PAGES = [
    PROJECT / "CHANGELOG.md",
    PROJECT / "tests/boot/README.md",
    PROJECT / "vision/training/README.md",
]


def prose(page):
    return re.sub(r"(?s)```.*?```", "", page.read_text("utf-8"))


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"(?m)^#+ (.+)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    """The file and the anchor of each link within the project."""
    for target in re.findall(r"\]\((?!https?:)([^)]+)\)", prose(page)):
        name, _, anchor = target.partition("#")
        yield (page.parent / name).resolve() if name else page, anchor


def commands(group, *path):
    context = click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        if isinstance(command, click.Group):
            yield from commands(command, *path, name)
        else:
            yield " ".join((*path, name)), command


@pytest.mark.parametrize(
    "page", sorted(PAGES + OTHER_PAGES), ids=lambda page: str(page.relative_to(PROJECT))
)
def test_every_link_leads_to_a_file_and_a_heading(page):
    broken = [
        (file.name, anchor)
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert broken == []


def test_the_readme_links_every_page():
    readme = PROJECT / "README.md"
    assert set(PAGES) - {file for file, _ in links(readme)} == {readme}


def test_the_promise_names_every_command_with_exactly_its_flags():
    page = prose(PROJECT / "docs/interfaces.md")
    for name, command in commands(main):
        row = re.search(rf"(?m)^- \[`{name}\b.*?\): `([^`]*)`", page)
        assert row, name
        flags = {flag for param in command.params for flag in param.opts if flag.startswith("--")}
        assert set(re.findall(r"--[\w-]+", row[1])) == flags, name


def test_every_route_that_is_promised_is_served():
    page = prose(PROJECT / "docs/interfaces.md")
    promised = re.findall(r"`(GET|POST) (/\S*)`", page)
    for method, listed in re.findall(r"(?m)^- \*\*(GET|POST)(.*(?:\n  .*)*)", page):
        promised += [(method, f"/api/{name}") for name in re.findall(r"`(.+?)`", listed)]
    served = "|".join(f"{route.method} {re.sub('{.*}', '.+', route.path)}" for route in ROUTES)
    assert len(promised) > 60
    assert [each for each in map(" ".join, promised) if not re.fullmatch(served, each)] == []


def test_the_examples_that_need_no_files_of_ones_own_print_what_they_show(monkeypatch):
    monkeypatch.chdir(PROJECT)
    page = (PROJECT / "docs/commands.md").read_text("utf-8")
    examples = re.findall(r"(?s)```console\n\$ dicetable ([^\n]+)\n(.*?)```", page)
    assert len(examples) == 2
    for call, shown in examples:
        assert CliRunner().invoke(main, call.split()).output == shown
