"""Money on the panel: cashing out, settling up, the banker and the date."""

import threading

import pytest

from dicetable.model.people import numbered_seats
from dicetable.reports.archive import Archive
from dicetable.reports.tally import Tally


def read_all(party):
    """Every line of the page that is open."""
    lines, before = {}, None
    while party.screen != before:
        before = party.screen
        lines |= dict.fromkeys(before)
        party.press("right")
    return " ".join(lines)


@pytest.fixture
def won(party):
    """Cy has won a hand on the tab."""
    party.start(dice="lcr", stake=25)
    party.type("C C C", "C C C")
    return party


def test_settling_up_accounts_for_whoever_has_cashed_out(party):
    party.start(dice="lcr", stake=25)
    party.type("C C C", "C C C")
    party.menu("Cash out", "Bob", "Yes")
    party.menu("End the night", "Yes")
    party.press("ok")
    assert party.screen[0] == "Settle up"
    assert "Bob paid Cy 0.75" in party.text


def test_a_long_name_leaves_room_for_the_winnings(party):
    party.start(players=("Ann", "Bob", "Alexandria Featherstone"), dice="lcr", stake=9000)
    party.type("C C C", "C C C")
    party.menu("End the night", "Yes")
    assert party.screen[2:4] == ("Alexandria Featherstone +540.00", "1 win")


def test_powering_off_offers_to_resume_only_an_open_night(won):
    won.menu("Power off")
    assert "can be resumed" in won.text
    won.hold("back")
    won.menu("End the night", "Yes")
    won.menu("Power off")
    assert won.screen[:2] == ("Power off?", "All is saved.")


def test_cashing_out_first_says_what_it_does_to_the_game(party):
    party.start("poker", ("Ann", "Bob"), stake=100)
    party.menu("Cash out", "Bob")
    warning = party.text
    party.press("ok")
    warning += party.text
    assert "They lose the 1.00" in warning
    assert "Ann will win" in warning
    assert party.view.in_play
    party.choose("Yes")
    assert party.screen == ("Bob", "cashed out", "Bob pays Ann 1.00")
    party.menu("Cash out")
    assert party.screen == ("Who is leaving?", "> Ann")


def test_the_banker_is_stored_for_every_screen(won):
    won.menu("Tally", "Banker", "Ann")
    assert won.screen[1:3] == ("Bob pays Ann 0.75", "Ann pays Cy 1.50")
    assert won.archive.tally().banker == "Ann"
    won.press("ok")
    assert "> Banker Ann" in won.screen
    won.choose("Banker", "Nobody")
    assert won.view.banker is None


def test_the_date_of_an_earlier_night_is_set(won):
    won.type("date 2024-03-31", "end", "again")
    won.menu("Tally", "Earlier nights", "Night 1", "Date")
    won.press("right", "ok", "left", "ok", "ok")
    assert "> Date 2025-02-28" in won.screen
    assert won.archive.tally(1).date == "2025-02-28" != won.view.date


def test_cash_left_in_the_pot_is_handed_back_when_the_night_ends(party):
    party.start(dice="lcr", stake=25, coins=True, rules=("two-pot",))
    party.type("C C C", "C C C")
    party.menu("End the night", "Yes")
    party.press("ok")
    assert "take 0.25 each" in read_all(party)


def test_settling_up_says_when_it_is_only_near_the_fewest(won, monkeypatch):
    won.menu("Tally", "Who owes whom")
    assert "near fewest" not in won.screen
    monkeypatch.setattr(Archive, "tally", lambda *_: Tally("GBP", staked=True, exact=False))
    won.menu("Tally", "Who owes whom")
    assert won.screen[:2] == ("Settle up", "near fewest")


@pytest.mark.parametrize(("throw", "shown"), [("L . .", False), (". . .", True)])
def test_fairness_is_shown_unasked_only_when_something_is_off(party, throw, shown):
    party.start(dice="lcr")
    party.type(*[throw] * (40 if shown else 3))
    party.menu("End the night", "Yes")
    party.press("ok")
    assert (party.screen[0] == "Fair dice?") == shown


def test_forty_players_are_on_four_pages_that_a_hold_skips(party):
    party.start("lcr", numbered_seats(40), dice="lcr")
    rows = []
    for page in range(1, 5):
        party.press("right")
        assert party.screen[0] == f"Chips {page}/4"
        rows += party.screen[2:]
    assert rows == [f"{name} 3" for name in numbered_seats(40)]
    party.press("back", "right")
    party.hold("right")
    assert party.screen[0] == "Odds"


@pytest.mark.parametrize(
    ("reading", "rows"),
    [
        ("tally", ()),
        ("all_time", ("All time",)),
        ("nights", ("Earlier nights",)),
        ("highlights", ("Highlights",)),
        ("fairness", ("Are the dice fair?",)),
    ],
)
def test_the_archive_is_never_read_on_the_loop(won, monkeypatch, reading, rows):
    threads, read = [], getattr(Archive, reading)

    def noting(*arguments):
        threads.append(threading.current_thread())
        return read(*arguments)

    monkeypatch.setattr(Archive, reading, noting)
    won.menu("Tally", *rows)
    assert threads
    assert threading.current_thread() not in threads


def test_the_buttons_answer_while_a_page_is_worked_out(won, monkeypatch):
    won.menu("Tally")
    finish = threading.Event()
    monkeypatch.setattr(Archive, "all_time", lambda _: finish.wait(30))
    won.press("left")
    try:
        for button, title in (("ok", "All time"), ("back", "Tonight")):
            answer = won.table.press(button)
            won.now += 1
            won.table.step(0)
            assert answer.result(0).snapshot.screen[0] == title
    finally:
        finish.set()


def test_a_night_that_a_phone_ends_shows_its_results_and_awards(party):
    party.start("lcr", ("Ann", "Bob", "Cy"), dice="lcr")
    party.type("CCC", "RRR", "...", "CCC", "end")
    party.until(lambda: "Results" in party.screen and "Cy" in party.text)
    party.press("ok")
    party.until(lambda: "Awards" in party.screen)
    assert "Cy, Top of the Table" in party.text
