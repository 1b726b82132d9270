"""What is held for the last minute, and for a slow card, stays within its bounds."""

import threading

import pytest

from dicetable.model.state import State
from dicetable.recording import folder, last_minute
from dicetable.recording.destination import Destination
from dicetable.recording.files import Record, RecordingError
from dicetable.recording.records import Opening
from support.recordings import records_in

OPENING = Opening(0.0, State(), aiming=False, fault=None)


def picture(at, size):
    return Record(at, "picture", {}, (bytes(size),))


@pytest.mark.parametrize(
    ("size", "whole_every", "seconds"), [(10, 10, (60, 70)), (1_000_000, 3, (12, 16))]
)
def test_the_minute_is_bounded_in_time_and_in_bytes(tmp_path, size, whole_every, seconds):
    minute = last_minute.LastMinute(tmp_path)
    for at in range(200):
        minute.add(picture(at, size), OPENING, whole=at % whole_every == 0)
    saved = minute.save(199).result()
    assert seconds[0] <= saved.seconds <= seconds[1]
    assert saved.size <= last_minute.MOST_BYTES
    assert records_in(saved.path)[1].at % whole_every == 0


def test_a_disk_that_refuses_is_named(tmp_path):
    (tmp_path / last_minute.FOLDER).touch()
    minute = last_minute.LastMinute(tmp_path)
    minute.add(picture(0, 10), OPENING, whole=True)
    with pytest.raises(RecordingError, match="was not saved"):
        minute.save(1).result()
    with pytest.raises(RecordingError, match="Cannot record in"):
        folder.FolderWriter(Destination(tmp_path / last_minute.FOLDER / "in", 10**6), tmp_path)


def test_a_slow_card_loses_pictures_but_no_press(tmp_path, monkeypatch):
    card = threading.Event()
    writer = folder.FolderWriter(Destination(tmp_path, 10**8), tmp_path)
    monkeypatch.setattr(folder.os, "fsync", lambda _: card.wait())
    writer.begin_part(OPENING)
    for at in range(20):
        writer.add(picture(at, 1_000_000), whole=at == 0)
    writer.add(Record(20, "press"), whole=False)
    card.set()
    writer.close()
    assert [record.kind for record in records_in(tmp_path)] == [
        *("table", *["picture"] * 8, "press", "end")
    ]


def test_recording_leaves_room_for_the_journal(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(folder, "SPARE_BYTES", 10**18)
    writer = folder.FolderWriter(Destination(tmp_path, 10**8), tmp_path)
    writer.begin_part(OPENING)
    writer.close()
    assert "the disk is nearly full" in caplog.text
    assert list(tmp_path.iterdir()) == []
