import errno
import sys

import pytest
from click.testing import CliRunner

from dicetable.cli import main
from dicetable.cli.common import Refused
from dicetable.cli.console import printing


@pytest.mark.parametrize(
    ("error", "said"),
    [
        (OSError(errno.EMFILE, "Too many open files"), "Too many open files."),
        (OSError("the picture is cut short"), "the picture is cut short."),
        (TimeoutError(), "TimeoutError."),
        (
            OSError(errno.EACCES, "Permission denied", "a.jpg"),
            "Cannot use a.jpg: Permission denied.",
        ),
    ],
)
def test_an_error_of_the_system_gives_its_own_cause(capsys, error, said):
    with pytest.raises(Refused) as refusal, printing():
        raise error
    print("Printing still works.")
    assert (refusal.value.message, capsys.readouterr().out) == (said, "Printing still works.\n")


@pytest.mark.parametrize("call", ["--help", "demo", "play"])
def test_windows_gets_one_sentence(monkeypatch, call):
    monkeypatch.setattr(sys, "platform", "win32")
    result = CliRunner().invoke(main, [call])
    assert (result.exit_code, result.output.count("\n")) == (1, 1)
    assert "Linux and macOS" in result.output
