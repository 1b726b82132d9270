import pytest

from dicetable.app.power import power_off
from dicetable.errors import DicetableError


@pytest.fixture
def systemctl(monkeypatch, tmp_path):
    """Leaves nothing on the PATH but a stand-in, so the real command cannot be reached."""
    monkeypatch.setenv("PATH", str(tmp_path))

    def write(script):
        (tmp_path / "systemctl").write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / "systemctl").chmod(0o755)

    return write


def test_power_off_asks_systemd(systemctl, tmp_path):
    systemctl(f'echo "$@" > {tmp_path}/asked')
    power_off()
    assert (tmp_path / "asked").read_text() == "--no-ask-password poweroff\n"


def test_a_refusal_to_power_off_is_passed_on(systemctl):
    with pytest.raises(DicetableError, match="systemd does not answer"):
        power_off()
    systemctl("echo Interactive authentication required. >&2; exit 1")
    with pytest.raises(DicetableError, match=r"authentication required\. Run the installer"):
        power_off()
