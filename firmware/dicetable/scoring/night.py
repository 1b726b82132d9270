"""The verbs that concern a night as a whole: its currency, banker, date, end and reopening."""

from datetime import date

from dicetable.model.dates import YEARS, PhoneTime
from dicetable.model.errors import RefusedError
from dicetable.model.events import Night
from dicetable.model.money import currency_code, currency_in_words, keeps_its_value
from dicetable.model.plans import pinning_currency
from dicetable.model.state import State
from dicetable.reports.archive import Archive
from dicetable.scoring.scorekeeper import Scorekeeper
from dicetable.structs import replace

MAX_MINUTES_EAST = 16 * 60
"""No time zone is further from UTC."""


def end_night(keeper: Scorekeeper) -> None:
    """Closes the night. An unfinished game does not count, and a carried pot goes back."""
    if (night := keeper.state.night) is None:
        raise RefusedError("No night is open, so there is none to end.")
    banker = night.banker_present(keeper.state.people)
    paid_by = tuple(keeper.state.people.paid_by.items())
    night = replace(night, closed=True, banker=banker.id if banker else None, paid_by=paid_by)
    keeper.commit(replace(keeper.state, latest=night, paused=False))
    keeper.store.back_up(always=True)


def reopen_night(keeper: Scorekeeper) -> None:
    """Takes back the end of the last night. A game that was unfinished goes on."""
    if keeper.state.night:
        raise RefusedError("A night is open. An earlier one cannot be reopened after that.")
    night = find_night(keeper, None)
    # The currency may have been changed since, and the night's money must keep its value.
    state = in_currency(keeper.state, night.currency)
    keeper.commit(replace(state, latest=replace(night, closed=False)))


def set_currency(keeper: Scorekeeper, code: str) -> None:
    """Changes the currency. Remembered stakes lapse, and are asked for again."""
    keeper.commit(in_currency(keeper.now(), code))


def in_currency(state: State, code: str) -> State:
    """Returns the state in another currency, unless tonight's money would change its value."""
    code, night = currency_code(code), state.night
    if code != state.currency:
        state = pinning_currency(state)
    if night is not None:
        if night.staked and not keeps_its_value(night.currency, code):
            was, wanted = currency_in_words(night.currency), currency_in_words(code)
            raise RefusedError(f"Tonight's money is in {was}. End the night to play for {wanted}.")
        state = replace(state, latest=replace(night, currency=code))
    return state.remembering({"currency": code})


def set_banker(keeper: Scorekeeper, person_id: int | None, night: int | None = None) -> None:
    """Has a night, by default the latest, settle up through one person; None is directly."""
    found = find_night(keeper, night)
    banker = None if person_id is None else keeper.state.people[person_id]
    if banker and banker.id in found.cashed_out(keeper.state.people):
        raise RefusedError(f"{banker.name} has cashed out. Choose somebody who is still here.")
    commit_night(keeper, keeper.now(), replace(found, banker=banker.id if banker else None))


def set_date(keeper: Scorekeeper, day: date, night: int | None = None) -> None:
    """Sets the date of a night, by default the latest. No clock changes it afterwards."""
    if day.year not in YEARS:
        raise RefusedError(f"A night's date is from {YEARS[0]} to {YEARS[-1]}, not {day.year}.")
    commit_night(
        keeper,
        keeper.now(),
        replace(find_night(keeper, night), opened=day.isoformat(), opening=None),
    )


def give_time(keeper: Scorekeeper, now: float, minutes_east: int) -> None:
    """Takes the time from a phone: seconds since 1970, and its zone's offset from UTC.

    The system's clock is left alone. The revision rises only if the night's date changes.
    """
    first, last = (_new_year(year) for year in (YEARS.start, YEARS.stop))
    if not (first <= now < last and abs(minutes_east) <= MAX_MINUTES_EAST):
        raise RefusedError("That is not the time. Check the phone's clock and time zone.")
    calendar = keeper.calendar(keeper.state)
    phone = PhoneTime(calendar.clock.boot, now - calendar.clock.uptime, minutes_east)
    if calendar.phone and calendar.phone.agrees_with(phone):
        return
    state = keeper.dated(keeper.now().with_phone_time(phone))
    if state.latest and keeper.state.latest and state.latest.opened != keeper.state.latest.opened:
        keeper.commit(state)
    else:
        keeper.save_unseen(state)


def _new_year(year: int) -> float:
    return (date(year, 1, 1) - date(1970, 1, 1)).total_seconds()


def find_night(keeper: Scorekeeper, number: int | None) -> Night:
    """Returns a night with its games, by default the latest."""
    latest = keeper.state.latest
    if latest is None:
        raise RefusedError("No night has been played yet. Start a game first.")
    if number in (None, latest.id) and latest.records:
        return latest
    return Archive(keeper.data).night(latest.id if number is None else number)


def commit_night(keeper: Scorekeeper, state: State, night: Night) -> None:
    """Commits `state` with the changed heading of any night."""
    if state.latest and state.latest.id == night.id:
        keeper.commit(replace(state, latest=night))
    else:
        keeper.commit(state, earlier=night)
