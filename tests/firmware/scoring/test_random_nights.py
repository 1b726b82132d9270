"""Seeded nights of mixed games, stakes, people, carries, corrections and cash-outs."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from dicetable.model.errors import RefusedError
from dicetable.scoring.moves import call_time
from dicetable.scoring.night import open_tally
from support.nights import check_balance, random_step, type_move

STEPS = 250


def check_payments_add_up_to_results(tally):
    """At the close of a night with no coins, what each was paid in all is their result."""
    received = Counter()
    for payment in (*tally.cash_outs, *tally.payments):
        received[payment.payer] -= payment.amount
        received[payment.payee] += payment.amount
    assert all(received[player.name] == player.net for player in tally.players)


def table_of(keeper):
    return replace(keeper.view, revision=0, roster=()), open_tally(keeper)


@pytest.mark.parametrize("seed", range(6))
def test_the_night_always_balances_and_undo_is_exact(keeper, archive, seed):
    rng, earlier, done = random.Random(seed), [], Counter()
    for _ in range(STEPS):
        before, revision = table_of(keeper), keeper.view.revision
        step = random_step(keeper, rng)
        done[step] += 1
        assert keeper.view.revision == revision + (step is not None)
        if step is None:
            assert table_of(keeper) == before
        elif step == "undo":
            assert table_of(keeper) == earlier.pop()
        else:
            earlier.append(before)
        tally = open_tally(keeper) or archive.tally()
        check_balance(tally)
        if step == "cash out":
            gone = {player.name for player in before[1].players if player.cashed_out}
            assert all(
                not one.balance for one in tally.players if one.cashed_out and one.name not in gone
            )
        if step == "end" and not tally.coins:
            check_payments_add_up_to_results(tally)
    assert done.keys() >= {"move", "start", "undo", "correct", "cash out"}
    everybody = archive.all_time().players
    carried = open_tally(keeper).carry_chips if open_tally(keeper) else 0
    assert sum(player.net_chips for player in everybody) + carried == 0


def test_a_restart_at_any_point_shows_the_same_table(restart, archive):
    rng, keeper = random.Random(20), restart()
    for _ in range(60):
        random_step(keeper, rng)
        view, tally = keeper.view, open_tally(keeper)
        keeper = restart()
        assert (keeper.view, open_tally(keeper)) == (view, tally)
        assert tally in (None, archive.tally())


def test_an_illegal_move_changes_nothing_on_the_disk(keeper, data):
    def files():
        keeper.flush()
        return {path: path.read_bytes() for path in data.rglob("*") if path.is_file()}

    rng = random.Random(30)
    for _ in range(30):
        random_step(keeper, rng)
        before = keeper.view, files()
        for move in ("L R C L R C", "steal Eve", "bid 99 9", "\0", "", "7"):
            with pytest.raises(RefusedError):
                type_move(keeper, move)
        assert call_time(keeper) is None
        assert (keeper.view, files()) == before
