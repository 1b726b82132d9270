"""What each release stored. See tests/fixtures/README.md."""

import json
import shutil
from pathlib import Path

RELEASE = Path(__file__).resolve().parents[1] / "fixtures" / "release-0.1"
SECOND_RELEASE = RELEASE.with_name("release-0.2")
INTERFACES = json.loads((RELEASE / "interfaces.json").read_text(encoding="utf-8"))


def expected(release):
    """What a release said about its own data."""
    return json.loads((release / "expected.json").read_text(encoding="utf-8"))


def released_data(folder, release=RELEASE):
    """A copy of a release's data folder, which a test may change."""
    return Path(shutil.copytree(release / "data", folder / "released"))


def assert_includes(now, then):
    """Later releases may add JSON fields, but must keep each that there was."""
    now = json.loads(json.dumps(now))
    if isinstance(then, dict):
        for key, value in then.items():
            assert_includes(now[key], value)
    elif isinstance(then, list):
        for ours, theirs in zip(now, then, strict=True):
            assert_includes(ours, theirs)
    else:
        assert now == then
