"""Households, payments that are ticked as made, bankers, and groups with their seasons."""

import csv
import json
import random
from collections import Counter
from contextlib import suppress

import pytest
from click.testing import CliRunner

from dicetable.cli import main
from dicetable.model.errors import RefusedError
from dicetable.reports import exports
from dicetable.scoring.new_game import start_game
from dicetable.structs import replace
from support.nights import (
    PEOPLE,
    check_balance,
    lcr,
    open_tally,
    payments,
    random_step,
    results,
    second_thoughts,
    types,
)


def wins(keeper, winner, players="Ann Dad Emma Noah", **terms):
    """A hand in which everybody else loses their three chips."""
    start_game(keeper, lcr(players, **{"stake": 100, **terms}))
    types(keeper, f"won {winner}")


def owed(keeper):
    return sorted(payments(open_tally(keeper).payments))


def test_a_household_settles_as_one_and_everybody_keeps_their_result(keeper):
    wins(keeper, "Emma")
    before = results(open_tally(keeper))
    assert types(keeper, "dad PAYS FOR emma and Noah.") == "Dad pays for Emma and Noah."
    assert (owed(keeper), results(open_tally(keeper))) == ([("Ann", "Dad", 300)], before)
    assert "Dad pays for Emma and Noah." in open_tally(keeper).notes
    types(keeper, "Noah pays alone")
    assert owed(keeper) == [("Ann", "Dad", 300), ("Noah", "Dad", 300)]


def test_a_payer_need_not_play_and_may_be_paid_for_in_turn(keeper):
    wins(keeper, "Ann")
    types(keeper, "add Gran", "Dad pays for Emma, Noah", "Gran pays for Dad")
    assert (owed(keeper), results(open_tally(keeper))["Gran"]) == ([("Gran", "Ann", 900)], 0)
    types(keeper, "cash out Gran")
    assert owed(keeper) == []


def test_a_household_is_remembered_and_never_rewrites_a_closed_night(keeper, restart, archive):
    wins(keeper, "Ann")
    types(keeper, "Dad pays for Emma", "end")
    closed = archive.tally(1)
    keeper = restart()
    assert "next night" in types(keeper, "Dad pays for Noah", "Emma pays alone")
    wins(keeper, "Ann")
    assert archive.tally(1) == closed
    assert ("Noah", "Ann", 300) in payments(closed.payments)
    assert owed(keeper) == [("Dad", "Ann", 600), ("Emma", "Ann", 300)]


def test_a_child_who_cashes_out_pays_nobody(keeper):
    wins(keeper, "Ann")
    left = types(keeper, "Dad pays for Emma", "cash out Emma")
    assert (left.payments, left.notes) == ((), ("Dad pays for Emma.",))
    assert ("Dad", "Ann", 600) in owed(keeper)


def test_a_ticked_payment_stays_whatever_is_played_or_settled(keeper):
    wins(keeper, "Ann")
    assert types(keeper, "Dad paid Ann 3") == "Dad has paid Ann 3.00."
    wins(keeper, "Dad")
    types(keeper, "banker Noah")
    tally = open_tally(keeper)
    assert payments(tally.paid) == [("Dad", "Ann", 300)]
    assert owed(keeper) == [("Emma", "Noah", 600), ("Noah", "Ann", 300), ("Noah", "Dad", 900)]
    types(keeper, "Dad has not paid Ann")
    assert ("Noah", "Ann", 600) in owed(keeper)


def test_payments_are_ticked_and_undone_after_the_end_and_a_restart(keeper, restart, archive):
    wins(keeper, "Ann")
    types(keeper, "end")
    before = archive.tally()
    types(restart(), "Emma paid Ann")
    assert (len(archive.tally().payments), archive.tally().players[0].net) == (2, 900)
    assert "Emma has paid Ann 3.00." in exports.as_chat_text(archive.report())
    keeper = restart()
    assert types(keeper, "undo").text == "Undone: ticking Emma's 3.00 to Ann"
    assert (archive.tally(), keeper.view.can_undo) == (before, False)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("Zed pays for Emma", "Nobody on the list is called 'Zed'"),
        ("Dad pays for Noah, Zed", "Nobody on the list is called 'Zed'"),
        ("Dad pays for", "Say who is paid for"),
        ("Dad pays for Dad", "Dad is the one who pays"),
        ("Emma pays for Dad", "Dad pays for Emma. End that first"),
        ("Dad pays for Emma", "already"),
        ("Noah pays alone", "already"),
        ("Ann paid Dad", "No payment from Ann to Dad"),
        ("Zed paid Ann", "Nobody is called 'Zed'"),
        ("Dad paid Ann 5", "is 6.00"),
        ("Dad paid Ann lots", "not an amount"),
        ("Dad has not paid Ann", "No payment from Dad to Ann is ticked"),
        ("group", "Say under which name"),
        ("group " + "x" * 25, "at most 24"),
        ("group Pub night 7", "There is no night 7"),
        ("no group", "already"),
    ],
)
def test_a_bad_line_is_refused_with_the_reason_and_changes_nothing(keeper, line, reason):
    wins(keeper, "Ann")
    types(keeper, "Dad pays for Emma")
    before = keeper.state
    with pytest.raises(RefusedError, match=reason):
        types(keeper, line)
    assert keeper.state is before


def test_a_banker_who_did_not_play_has_a_row_and_only_minds_a_leavers_stake(keeper):
    start_game(keeper, lcr("Ann Bob Cy Di", stake=100))
    assert types(keeper, "add Host", "cash out Di").notes == (
        "Ann only minds that 3.00, for whoever wins.",
    )
    types(keeper, "banker Host")
    tally = open_tally(keeper)
    assert {one.name: one.balance for one in tally.players if one.balance} == {
        "Ann": -300,
        "Host": 300,
    }
    assert "Host only minds 3.00, for whoever wins." in tally.notes


def test_a_banker_off_the_roster_can_cash_out_and_a_leaver_is_not_offered_the_bank(keeper):
    wins(keeper, "Ann")
    types(keeper, "add Host", "banker Host", "forget Host", "cash out Dad")
    tally = open_tally(keeper)
    assert (tally.banker, "Host" in tally.may_cash_out) == ("Host", True)
    assert {one.name for one in tally.may_bank} == {"Ann", "Emma", "Noah", "Host"}
    assert payments(types(keeper, "cash out Host").payments) == [("Host", "Ann", 300)]


def test_the_spreadsheet_has_what_a_carried_cash_pot_paid_a_leaver(keeper, archive):
    start_game(keeper, lcr(stake=100, coins=True, rules=("two-pot",)))
    assert payments(types(keeper, "CCC", "CCC", "cash out Bob").payments) == [
        ("The pot", "Bob", 100)
    ]
    for _ in ("open", "closed"):
        sheet = csv.DictReader(exports.as_csv(archive.tally())[1:].splitlines())
        received = {row["Name"]: row["Received at cash-outs"] for row in sheet}
        assert (received["Bob"], received["Ann"]) == ("1.00", "0.00")
        types(keeper, "end" if keeper.view.night else "reopen")


def tally_command(data, *flags):
    return CliRunner().invoke(main, ["tally", "--data", data, *flags], catch_exceptions=False)


def test_each_group_has_its_seasons_and_a_reigning_champion(keeper, archive, data):
    for winner, players, group, day in [
        ("Ann", "Ann Dad Emma Noah", "Family", "2025-12-25"),
        ("Ann", "Ann Dad Emma Noah", "FAMILY", "2025-12-26"),
        ("Bob", "Ann Bob Cy", "Pub", "2026-01-09"),
        ("Emma", "Ann Dad Emma", "family", "2026-04-05"),
    ]:
        wins(keeper, winner, players)
        offered = archive.groups().offered
        assert offered == ("Family" if group in ("FAMILY", "family") else None)
        types(keeper, f"group {group}", f"date {day}", "end")
    family = archive.all_time("family")
    assert (family.nights, family.years, family.groups) == (3, (2026, 2025), ("Family", "Pub"))
    assert family.champions_line == "Reigning champion: Emma, with 1 win in 2026"
    cut = tally_command(data, "--all-time", "--group", "Family", "--year", "2025").output
    assert cut.startswith("Family, 2025: 2 nights")
    assert cut.endswith("Champion: Ann, with 2 wins in 2025\n")
    year = json.loads(tally_command(data, "--all-time", "--year", "2026", "--json").output)
    assert (year["nights"], year["champions"]) == (2, ["Bob", "Emma"])
    assert archive.finale(2).season_title == "Family, 2025: 2 nights"
    for flags, reason in [
        (("--all-time", "--group", "Club"), "no group 'Club'. Choose Family or Pub"),
        (("--all-time", "--year", "26"), "A year is from 2020"),
        (("--group", "Pub"), "go with --all-time"),
    ]:
        refused = tally_command(data, *flags)
        assert (bool(refused.exit_code), reason in refused.stderr) == (True, True), refused.stderr


def arrange(keeper, rng):
    """Types one line about money, which may be refused."""
    one, other = rng.sample([*PEOPLE, "Gran"], 2)
    lines = [f"{one} pays for {other}", f"{one} pays alone", f"group {rng.choice('AB')}"]
    if tally := open_tally(keeper):
        lines += [f"{due.payer} paid {due.payee}" for due in tally.payments * 2]
        lines += [f"{made.payer} has not paid {made.payee}" for made in tally.paid[:1]]
    types(keeper, line := rng.choice(lines))
    return "tick" if " paid " in line else "arrange"


def any_step(keeper, rng):
    """Returns the name of the step, or None if it was refused."""
    with suppress(RefusedError):
        if (roll := rng.random()) < 0.2:
            return arrange(keeper, rng)
        if roll < 0.45:
            types(keeper, line := rng.choice(second_thoughts(keeper.view, rng)))
            return line.split()[0]
        if roll < 0.47:
            types(keeper, f"cash out {rng.choice(['Gran', *PEOPLE])}")
            return "cash out"
        if roll < 0.5:
            types(keeper, rng.choice(["no banker", "banker Gran", "banker Ann"]))
            return "banker"
        return random_step(keeper, rng)
    return None


def check_households_get_their_results(tally):
    """On a closed night with no cash games, each household's payments add up to its results."""
    payer = {one.name: one.paid_by or one.name for one in tally.players}
    left = Counter()
    for one in tally.players:
        left[payer[one.name]] += one.net
    for payment in (*tally.cash_outs, *tally.paid, *tally.payments):
        left[payer[payment.payer]] += payment.amount
        left[payer[payment.payee]] -= payment.amount
    assert not any(left.values())


@pytest.mark.parametrize("seed", range(3))
def test_money_always_sums_and_undo_is_exact_with_households_ticks_and_cash_outs(
    restart, archive, seed
):
    def table():
        return replace(keeper.view, revision=0, roster=()), open_tally(keeper)

    keeper, rng, earlier, done = restart(), random.Random(seed), [], Counter()
    types(keeper, f"add Gran, {', '.join(PEOPLE)}")
    for number in range(220):
        before, step = table(), any_step(keeper, rng)
        done[step] += 1
        if step is None:
            assert table() == before
        elif step == "reopen" and not (earlier and earlier[-1][0].night):
            earlier = []  # Something has been changed since the end, and that stays.
        elif step in ("undo", "reopen"):
            assert not earlier or table() == earlier.pop()
        else:
            # Undo does not take back the choice of a banker, so it cannot be exact across one.
            earlier = [] if step == "banker" else [*earlier, before]
        tally = open_tally(keeper) or archive.tally()
        check_balance(tally)
        members = {one.name for one in tally.players if one.paid_by} - {tally.banker}
        assert not members & {name for due in tally.payments for name in (due.payer, due.payee)}
        if step == "tick" and len(tally.paid) > len(before[1].paid):
            assert sorted(payments((tally.paid[-1], *tally.payments))) == sorted(
                payments(before[1].payments)
            )
        if step == "end" and not tally.coins:
            check_households_get_their_results(tally)
        if number % 50 == 49:
            before, keeper = table(), restart()
            assert table() == before
    assert done.keys() >= {"tick", "arrange", "undo", "cash out", "banker", "won", "winner"}
    if keeper.view.night:
        types(keeper, "end")
    if not archive.tally().coins:
        check_households_get_their_results(archive.tally())
