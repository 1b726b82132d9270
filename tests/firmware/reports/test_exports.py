import csv
import html
import io
import json
import re
from itertools import groupby, pairwise
from xml.etree import ElementTree

import pytest
from PIL import Image

from dicetable.cli.columns import report_text
from dicetable.model.view import Plan
from dicetable.reports import charts, exports
from dicetable.reports.highlights import Highlights, Series
from dicetable.scoring.new_game import start_game
from support.evenings import evening, report_of
from support.nights import lcr, type_move, types

NAMES = ("=1+1", '<img src=x> "&', 'Zoë, Jr;"@x')
GOLD = (0xF6, 0xC7, 0x4F)


@pytest.fixture
def report(keeper, archive):
    start_game(keeper, Plan("lcr", NAMES, first=NAMES[0], stake=25, currency="EUR"))
    types(keeper, "CCC", "CCC")
    return archive.report()


def test_the_csv_opens_in_excel_with_names_as_text_and_money_as_numbers(report):
    raw = exports.as_csv(report.tally).encode()
    assert raw.startswith(b"\xef\xbb\xbfName,")
    assert raw.count(b"\r\n") == raw.count(b"\n") == 4
    rows = list(csv.DictReader(io.StringIO(raw.decode("utf-8-sig"))))
    assert [row["Name"] for row in rows] == ["Zoë, Jr;'\"@x", "'=1+1", NAMES[1]]
    assert [row["Net"] for row in rows] == ["1.50", "-0.75", "-0.75"]
    assert rows[1]["Pays"].startswith("0.75 to Zoë")


def test_the_csv_adds_the_date_and_the_cash_outs_after_the_old_columns(keeper, archive):
    start_game(keeper, lcr(stake=25))
    types(keeper, "CCC", "CCC", "cash out Ann", "date 2026-12-24")
    assert exports.as_csv(archive.tally()).splitlines() == [
        "\ufeffName,Games,Wins,Buy-ins,Rebuys,Paid in,Net,Net chips,Currency,Pays,"
        "Date,Cashed out,Paid at cash-outs,Received at cash-outs,Takes from pot,"
        "Has paid,Paid for by,Group",
        "Cy,1,1,1,0,0.75,1.50,6,,,2026-12-24,,,0.75,0.00,,,",
        "Ann,1,0,1,0,0.75,-0.75,-3,,,2026-12-24,yes,0.75 to Cy,0.00,0.00,,,",
        "Bob,1,0,1,0,0.75,-0.75,-3,,0.75 to Cy,2026-12-24,,,0.00,0.00,,,",
    ]


def test_the_dice_are_mentioned_only_when_asked_about_or_suspect(keeper, archive):
    start_game(keeper, lcr())
    type_move(keeper, "...")
    report = archive.report()
    assert "dice fair" not in exports.as_html(report)
    assert "LCR dice" not in report_text(report)
    assert "Too few to tell" in report_text(report, fairness=True)
    assert report.as_json()["fairness"]["sets"][0]["verdict"] == "too few"
    types(keeper, *["..."] * 40)
    assert "Suspect" in exports.as_html(archive.report())
    assert "Suspect" in report_text(archive.report())


def test_the_page_stands_alone_and_names_stay_text(report):
    page = exports.as_html(report, fairness=True)
    assert not re.search(r"<(img|script|link)|url\(|@import", page)
    assert "&lt;img src=x&gt;" in page
    assert "+€1.50" in page
    drawn = [ElementTree.fromstring(svg) for svg in re.findall('<svg class="chart".*?</svg>', page)]
    assert len(drawn) == 3
    assert not any("style" in part.attrib for svg in drawn for part in svg.iter())


def test_the_chat_text_says_who_pays_whom(report):
    lines = exports.as_chat_text(report).splitlines()
    assert f"{NAMES[2]}: +€1.50, won 1 of 1" in lines
    assert f"=1+1 pays {NAMES[2]} €0.75" in lines


def test_the_json_has_the_documented_shape(report):
    found = json.loads(json.dumps(report.as_json()))
    assert (found["currency"], found["carry"]) == ("EUR", 0)
    assert found["payments"][0] == {"from": NAMES[0], "to": NAMES[2], "amount": 75}
    winner = {"name": NAMES[2], "games": 1, "wins": 1, "net": 150, "net_chips": 6}
    assert found["players"][0].items() >= winner.items()


def test_a_night_with_no_game_exports_too(archive):
    report = archive.report()
    assert "No game has been finished" in exports.as_html(report)
    assert "No game has been finished" in exports.as_chat_text(report)
    assert exports.as_csv(report.tally).count("\n") == 1


@pytest.mark.parametrize("spread", [0, 1, 123_456])
def test_twelve_names_stay_apart_and_inside_the_chart(spread):
    running = tuple(Series("Maximiliana Junior", n, (0, (n % 3 - 1) * spread)) for n in range(12))
    svg = ElementTree.fromstring(charts.running_chart(Highlights("GBP", 1, True, running)))
    rows = sorted(float(part.get("y")) for part in svg.iter() if part.get("class") == "name")
    assert len(rows) == 12
    assert min(below - above for above, below in pairwise(rows)) >= 14
    assert 12 <= rows[0] < rows[-1] <= float(svg.get("viewBox").split()[3])


def test_long_names_are_cut_so_that_they_still_differ():
    running = tuple(Series(f"Christopher {end}", n, (0, n)) for n, end in enumerate("AB"))
    svg = ElementTree.fromstring(charts.running_chart(Highlights("GBP", 1, True, running)))
    names = {part.text for part in svg.iter() if part.get("class") == "name"}
    assert names == {"Christoph…A", "Christoph…B"}


def test_of_forty_lines_only_the_best_and_worst_are_named():
    running = tuple(Series(f"P{n}", n, (0, n - 20)) for n in range(40))
    svg = ElementTree.fromstring(charts.running_chart(Highlights("GBP", 1, True, running)))
    names = {part.text for part in svg.iter() if part.get("class") == "name"}
    assert names == {"P39", "P38", "P37", "P36", "P35", "P1", "P0"}
    assert sum(part.tag.endswith("polyline") for part in svg.iter()) == 40


def test_every_export_settles_through_the_banker(keeper, archive):
    start_game(keeper, lcr(stake=25))
    types(keeper, "CCC", "CCC", "banker Ann", "rename Ann to Annie")
    report = archive.report()
    sheet = csv.DictReader(io.StringIO(exports.as_csv(report.tally)))
    assert [row["Pays"] for row in sheet] == ["", "1.50 to Cy", "0.75 to Annie"]
    assert "Bob pays Annie 0.75" in exports.as_chat_text(report)
    assert "Annie is the banker." in exports.as_html(report)


def test_the_page_says_something_about_each_of_fifteen_people():
    report = report_of(*evening(1, 15, [("lcr",)] * 4))
    page = html.unescape(exports.as_html(report))
    assert len(report.awards) == 15
    assert all(award.what in page for award in report.awards)
    assert "won 0" not in page
    assert "full height" not in page


@pytest.mark.parametrize("players", [3, 40])
def test_the_picture_has_a_medal_for_everybody(players):
    picture = Image.open(io.BytesIO(exports.as_png(report_of(*evening(2, players, [("lcr",)])))))
    lefts = [94] if players == 3 else [94, 814]
    rims = (picture.getpixel((x - 24, y)) for x in lefts for y in range(470, picture.height))
    gold = [len(list(run)) for is_gold, run in groupby(rims, GOLD.__eq__) if is_gold]
    assert sum(length > 15 for length in gold) == players


def test_odd_names_leave_the_charts_valid_and_the_picture_drawn(keeper, archive):
    names = ("A\uffffB", "\U0001f3b2", "\u5f20\u4f1f")
    start_game(keeper, Plan("lcr", names, first=names[0]))
    types(keeper, "...", "CCC", "CCC")
    for chart in re.findall("<svg.*?</svg>", exports.as_html(archive.report())):
        ElementTree.fromstring(chart)
    assert Image.open(io.BytesIO(exports.as_png(archive.report()))).format == "PNG"


def test_hebrew_names_do_not_turn_a_payment_round(keeper, archive):
    dan, ruth = "\u05d3\u05df 2", "\u05e8\u05d5\u05ea"
    start_game(keeper, Plan("lcr", (dan, "Bob", ruth), first=dan, stake=25))
    types(keeper, "CCC", "CCC")
    line = f"\u200e\u2068{dan}\u2069 pays \u200e\u2068{ruth}\u2069 0.75"
    assert line in exports.as_chat_text(archive.report()).splitlines()
    assert f"\u2068{ruth}\u2069 leads" in exports.as_html(archive.report())
