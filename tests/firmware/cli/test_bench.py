"""`dicetable bench`. Speed is not tested, only that a delay which is put in shows in its figure."""

import json
import sys
import time

import pytest
from click.testing import CliRunner

from dicetable.cli import main
from dicetable.panel.controller import PanelController

needs_proc = pytest.mark.skipif(sys.platform != "linux", reason="it is measured through /proc")


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("DICETABLE_BENCH_PHOTOS", raising=False)


def bench(*arguments):
    return CliRunner().invoke(main, ["bench", "--quick", *arguments], catch_exceptions=False).stdout


def delay(monkeypatch, owner, method, seconds):
    prompt = getattr(owner, method)

    def late(*arguments, **options):
        time.sleep(seconds)
        return prompt(*arguments, **options)

    monkeypatch.setattr(owner, method, late)


def over_target(report):
    return {line[:60].strip() for line in report.splitlines() if line.endswith("OVER")}


@needs_proc
@pytest.mark.parametrize("part", ["reader", "watcher", "uploads"])
def test_a_quick_run_gives_a_line_of_json_for_each_figure(part):
    figures = [json.loads(line) for line in bench(part, "--json").splitlines()]
    assert {figure["part"] for figure in figures} == {part}
    assert all(figure["value"] > 0 and figure["unit"] for figure in figures)


@needs_proc
def test_a_slow_press_is_marked_as_over_its_target(monkeypatch):
    delay(monkeypatch, PanelController, "press", 0.04)
    assert "press to finished frame, 99th percentile" in over_target(bench("table"))


def test_a_move_that_is_slow_to_reach_the_phones_is_marked_as_over_its_target(monkeypatch):
    monkeypatch.setattr("dicetable.bench.phones.CROWDS", {40: "no"})
    delay(monkeypatch, PanelController, "frame", 0.11)
    assert "move to all 40 phones, 99th percentile" in over_target(bench("phones"))
