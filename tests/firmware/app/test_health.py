import pytest

from dicetable.app import health
from dicetable.app.health import HealthReporter, read_health


@pytest.fixture
def runtime(monkeypatch, tmp_path):
    monkeypatch.setenv("RUNTIME_DIRECTORY", str(tmp_path))
    monkeypatch.setattr(health, "RUNTIME_FOLDER", tmp_path)
    return tmp_path


def test_each_change_reaches_the_log_systemd_and_the_doctor_once(runtime, caplog):
    statuses = []
    reporter = HealthReporter(statuses.append)
    for fault in (None, None, "Reseat\nit.", "Reseat\nit.", "It is gone."):
        reporter.update({"camera": [fault], "display": []})
    assert read_health().faults == {"camera": ("It is gone.",), "display": ()}
    reporter.update({"camera": [None], "display": []})
    assert statuses == [
        "Running",
        "Running, with faults: [camera] Reseat it.",
        "Running, with faults: [camera] It is gone.",
        "Running",
    ]
    assert caplog.messages == [
        "camera: Reseat\nit.",
        "camera: It is gone.",
        "camera: working again",
    ]
    assert [line.partition(" s: ")[2] for line in read_health().changes] == caplog.messages


def test_nothing_is_written_while_nothing_changes(runtime):
    reporter = HealthReporter(print)
    reporter.update({"camera": ["It is gone."]})
    (runtime / health.FILE).unlink()
    reporter.update({"camera": ["It is gone."]})
    assert list(runtime.iterdir()) == []


def test_a_part_that_comes_and_goes_all_night_keeps_the_file_small(runtime):
    reporter = HealthReporter(lambda _: None)
    for turn in range(100):
        reporter.update({"camera": ["It is gone."] * (turn % 2)})
    assert len(read_health().changes) == health.CHANGES_KEPT
