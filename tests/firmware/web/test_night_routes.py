"""The tally, the exports and the backup, which must be the archive's own."""

import io
import zipfile

from dicetable.reports import charts, exports
from dicetable.reports.archive import Archive


def payments(answer):
    return [(one["from"], one["to"], one["text"]) for one in answer["payments"]]


def test_a_new_box_has_an_empty_night(new_box):
    for path in (
        "tally",
        "story",
        "nights",
        "all-time",
        "night.html",
        "night.csv",
        "plans",
        "odds",
    ):
        assert new_box.get(f"/api/{path}").status == 200, path
    assert "Play a game first" in new_box.get("/api/backup").error


def test_settling_up_directly_or_through_a_banker(box):
    box.ann_wins(stake="£0.25")
    assert payments(box.get("/api/tally").json) == [("Bob", "Ann", "£0.75"), ("Cy", "Ann", "£0.75")]
    banked = payments(box.get("/api/tally?banker=Cy").json)
    assert sorted(banked) == [("Bob", "Cy", "£0.75"), ("Cy", "Ann", "£1.50")]


def test_a_cash_out_can_be_seen_before_it_is_made(box):
    before = box.ann_wins(stake="£0.25")
    preview = box.do("/api/cash-out", name="Cy", preview=True)
    assert preview["revision"] == before["revision"]
    assert payments(preview) == payments(box.do("/api/cash-out", name="Cy"))
    assert payments(box.get("/api/tally").json) == [("Bob", "Ann", "£0.75")]


def test_a_renamed_player_keeps_their_night(box):
    box.ann_wins(players=["Di", "Bob", "Cy"])
    di = box.do("/api/people/add", name=" di")["person"]
    box.do("/api/people/rename", id=di["id"], name="Diana")
    winner = box.get("/api/tally").json["players"][0]
    assert (winner["name"], winner["wins"]) == ("Diana", 1)


def test_charts_and_exports_are_the_archives(box):
    box.ann_wins(players=["Zoë", "Bob", "Cy"], stake="£1")
    report = Archive(box.data).report()
    assert box.get("/api/story").json["running"] == charts.running_chart(report.highlights)
    assert box.get("/api/night.csv").body == exports.as_csv(report.tally).encode()
    assert box.get("/api/night.txt").body == exports.as_chat_text(report).encode()
    assert box.get("/api/night.json").json["payments"] == report.tally.as_json()["payments"]
    page = box.get("/api/night.html")
    assert page.body == exports.as_html(report).encode()
    assert page.headers["Content-Disposition"].startswith("attachment")


def test_an_earlier_night_can_be_asked_for(box):
    box.ann_wins()
    box.moves("end")
    box.start()
    earlier = box.get("/api/nights").json["nights"][1]
    assert box.get(f"/api/tally?night={earlier['id']}").json["players"][0]["result"] == "+6"
    assert "no night 999" in box.get("/api/tally?night=999").error


def test_a_backup_brings_the_night_back(box):
    box.start()
    saved = box.moves("L L C")
    backup = box.get("/api/backup").body
    later = box.moves("C C C", "end")
    preview = box.call("POST", "/api/restore?preview=1", backup).json
    assert preview["summary"][1].startswith("It replaces this box's")
    assert preview["revision"] == later["revision"]
    assert box.call("POST", "/api/restore?if_revision=1", backup).status == 409
    assert "not a dicetable backup" in box.call("POST", "/api/restore", b"Name,Net").error
    assert backup.startswith(b"SQLite format 3")
    restored = box.call("POST", "/api/restore", backup).json
    assert restored["chips"] == saved["chips"]
    assert restored["revision"] > later["revision"]
    assert not list(box.data.glob("*.draft"))


def test_misreads_come_as_a_zip_file(box):
    assert zipfile.is_zipfile(io.BytesIO(box.get("/api/misreads.zip").body))
