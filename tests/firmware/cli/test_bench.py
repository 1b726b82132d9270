import json
import sys

import pytest
from click.testing import CliRunner

from dicetable.cli import main


@pytest.mark.skipif(sys.platform != "linux", reason="the program is measured through /proc")
@pytest.mark.parametrize(
    ("part", "targets"),
    [
        ("reader", [1, 2]),
        ("watcher", [4, 2]),
        ("uploads", [100, 330]),
        ("table", [30, 0.5, 2, 10, 0, 200]),
    ],
)
def test_a_quick_run_measures_every_target(part, targets, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("DICETABLE_BENCH_PHOTOS", raising=False)
    result = CliRunner().invoke(main, ["bench", part, "--quick", "--json"], catch_exceptions=False)
    figures = map(json.loads, result.stdout.splitlines())
    assert [figure["limit"] for figure in figures if figure["limit"] is not None] == targets
