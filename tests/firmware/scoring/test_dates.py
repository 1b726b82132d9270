import time
from datetime import UTC, datetime

import pytest

from dicetable.model.dates import SystemClock
from dicetable.model.errors import RefusedError
from dicetable.scoring.new_game import start_game
from dicetable.scoring.night import give_time
from dicetable.scoring.scorekeeper import Scorekeeper
from dicetable.scoring.system_clock import read_system_clock
from dicetable.structs import replace
from support.nights import lcr, type_move, types

HOUR = 3600


def at(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC).timestamp()


STALE, PARTY = at("2026-03-01 12:00"), at("2026-12-25 12:00")


class Box:
    """A Pi with no battery: its clock stands still while it is off."""

    def __init__(self, data):
        self.data, self.keeper = data, None
        self.clock = SystemClock("first", 30.0, STALE)
        self.restart()

    def wait(self, seconds):
        self.set(uptime=self.clock.uptime + seconds, now=self.clock.now + seconds)

    def set(self, **changes):
        self.clock = replace(self.clock, **changes)

    def restart(self):
        if self.keeper:
            self.keeper.close()
        self.keeper = Scorekeeper(self.data, system_clock=lambda: self.clock)

    def reboot(self):
        self.set(boot=f"after {self.clock.boot}", uptime=30.0, synchronised=False)
        self.restart()


@pytest.fixture
def box(data):
    box = Box(data)
    start_game(box.keeper, lcr())
    assert box.keeper.view.date == "2026-03-01"
    yield box
    box.keeper.close()


@pytest.mark.parametrize("restarted", [False, True])
def test_a_system_clock_put_right_before_the_end_puts_the_date_right(box, archive, restarted):
    box.set(now=PARTY)
    if restarted:
        box.restart()
    type_move(box.keeper, "end")
    assert archive.tally().date == archive.nights()[0].date == "2026-12-25"


@pytest.mark.parametrize("then", [(), ("end",)])
def test_a_phone_after_midnight_dates_the_night_by_its_opening(box, archive, then):
    types(box.keeper, "CCC", *then)
    box.wait(5 * HOUR)
    give_time(box.keeper, at("2026-12-26 06:30"), minutes_east=-5 * 60)
    assert archive.tally().date == box.keeper.view.date == "2026-12-25"


def test_later_nights_go_by_the_phones_time_with_no_further_change(box, archive):
    give_time(box.keeper, PARTY, 0)
    revision = box.keeper.view.revision
    box.wait(24 * HOUR)
    give_time(box.keeper, PARTY + 24 * HOUR + 3, 0)
    assert box.keeper.view.revision == revision
    box.restart()
    types(box.keeper, "end", "again")
    assert [night.date for night in archive.nights()] == ["2026-12-26", "2026-12-25"]


def test_a_power_cut_does_not_stop_the_date_being_put_right(box):
    box.wait(14 * HOUR)
    box.reboot()
    give_time(box.keeper, PARTY + 14 * HOUR, 0)
    assert box.keeper.view.date == "2026-12-25"


def test_a_sure_date_stays_though_the_night_is_closed_a_week_later(box, archive):
    give_time(box.keeper, PARTY, 0)
    box.reboot()
    box.set(now=PARTY + 7 * 24 * HOUR, synchronised=True)
    type_move(box.keeper, "end")
    assert archive.tally().date == "2026-12-25"


def test_last_weeks_closed_night_is_not_moved_to_today(box):
    type_move(box.keeper, "end")
    box.reboot()
    give_time(box.keeper, PARTY, 0)
    assert box.keeper.view.date == "2026-03-01"


def test_the_host_sets_any_nights_date_for_good(box, archive):
    types(box.keeper, "end", "again", "date 2026-11-05", "date 2026-10-31 night 1")
    give_time(box.keeper, PARTY, 0)
    box.restart()
    assert [night.date for night in archive.nights()] == ["2026-11-05", "2026-10-31"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("date 03/04/2026", "year first"),
        ("date 2026-02-30", "year first"),
        ("date 0026-12-25", "2020 to 2099"),
        ("date 2026-12-25 night 9", "no night 9"),
    ],
)
def test_a_date_that_cannot_be_right_is_refused(box, line, cause):
    with pytest.raises(RefusedError, match=cause):
        type_move(box.keeper, line)


@pytest.mark.parametrize(("now", "zone"), [(0, 0), (float("nan"), 0), (1e18, 0), (PARTY, 9999)])
def test_so_is_a_phones_time(box, now, zone):
    with pytest.raises(RefusedError, match="phone's clock"):
        give_time(box.keeper, now, zone)


def test_the_real_clocks_can_be_read():
    first, second = read_system_clock(), read_system_clock()
    assert (first.boot, first.uptime <= second.uptime) == (second.boot, True)
    assert first.now == pytest.approx(time.time(), abs=60)
