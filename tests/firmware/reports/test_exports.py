import csv
import io
import json
import re
from itertools import pairwise
from xml.etree import ElementTree

import pytest

from dicetable.model.view import Plan
from dicetable.reports import charts, exports
from dicetable.reports.highlights import Series, Story
from dicetable.scoring.new_game import start_game
from support.nights import types

NAMES = ("=1+1", '<img src=x> "&', 'Zoë, Jr;"@x')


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


def test_the_page_stands_alone_and_names_stay_text(report):
    page = exports.as_html(report)
    assert not re.search(r"<(img|script|link)|url\(|@import", page)
    assert "&lt;img src=x&gt;" in page
    assert "+€1.50" in page
    drawn = [ElementTree.fromstring(svg) for svg in re.findall("<svg.*?</svg>", page)]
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
def test_sixteen_names_stay_apart_and_inside_the_chart(spread):
    running = tuple(Series("Maximiliana Junior", n, (0, (n % 3 - 1) * spread)) for n in range(16))
    svg = ElementTree.fromstring(charts.running_chart(Story("GBP", 1, True, running)))
    rows = sorted(float(part.get("y")) for part in svg.iter() if part.get("class") == "name")
    assert len(rows) == 16
    assert min(below - above for above, below in pairwise(rows)) >= 14
    assert 12 <= rows[0] < rows[-1] <= float(svg.get("viewBox").split()[3])
