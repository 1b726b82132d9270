"""The verbs that concern the night as a whole: its currency, its tally and its end."""

from dataclasses import replace

from dicetable.model.errors import RefusedError
from dicetable.model.money import CURRENCIES, PLAIN, currency_code
from dicetable.model.state import State
from dicetable.reports.tally import Tally, tally_of
from dicetable.scoring.scorekeeper import Scorekeeper


def end_night(keeper: Scorekeeper) -> None:
    """Closes the night. An unfinished game does not count, and a carried pot goes back."""
    if (night := keeper.state.night) is None:
        raise RefusedError("No night is open, so there is none to end.")
    keeper.commit(replace(keeper.state, latest=replace(night, closed=True), paused=False))
    keeper.store.back_up(always=True)


def open_tally(keeper: Scorekeeper) -> Tally | None:
    """The open night's tally, as `Archive.tally` gives it, but without reading the disk."""
    state = keeper.state
    return tally_of(state.night, state.people) if state.night else None


def set_currency(keeper: Scorekeeper, code: str) -> None:
    keeper.commit(in_currency(keeper.now(), code))


def in_currency(state: State, code: str) -> State:
    code, night = currency_code(code), state.night
    if night is None:
        return state.remembering({"currency": code})
    if code != night.currency and night.staked:
        # Bare numbers may still be given a symbol, as long as they keep their value.
        same_coins = CURRENCIES[code].decimals == CURRENCIES[PLAIN].decimals
        if night.currency != PLAIN or not same_coins:
            played = "plain amounts" if night.currency == PLAIN else night.currency
            raise RefusedError(f"Tonight's money is in {played}. End the night to play for {code}.")
    return replace(state, latest=replace(night, currency=code)).remembering({"currency": code})
