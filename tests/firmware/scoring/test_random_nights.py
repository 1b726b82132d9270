"""Seeded nights of mixed games, stakes, people, carries, latecomers, corrections and cash-outs."""

import random
from collections import Counter
from contextlib import suppress

import pytest

from dicetable.games import GAMES
from dicetable.games.values import BANK, POT, RECOUNTS
from dicetable.model.errors import RefusedError
from dicetable.model.replay import replay
from dicetable.model.view import Change
from dicetable.scoring.moves import call_time, join
from dicetable.scoring.new_game import start_game
from dicetable.structs import replace
from support.nights import (
    PEOPLE,
    check_balance,
    open_tally,
    random_plan,
    random_step,
    second_thoughts,
    type_move,
)

STEPS = 250


def check_payments_add_up_to_results(tally):
    """At the close of a night with no coins, what each was paid in all is their result."""
    received = Counter()
    for payment in (*tally.cash_outs, *tally.payments):
        received[payment.payer] -= payment.amount
        received[payment.payee] += payment.amount
    assert all(received[player.name] == player.net for player in tally.players)


def any_step(keeper, rng):
    """As `random_step`, with latecomers, second thoughts, and any rules that go together."""
    view = keeper.view
    with suppress(RefusedError):
        if view.in_play and view.game.join_seats and rng.random() < 0.06:
            join(keeper, rng.choice(PEOPLE), rng.choice(view.game.join_seats.answers).seat)
            return "join"
        if rng.random() < (0.1 if view.in_play else 0.4):
            line = rng.choice(second_thoughts(view, rng))
            type_move(keeper, line)
            return line.split()[0]
        if not view.in_play and rng.random() < 0.4:
            plan = random_plan(keeper, rng)
            game, rules = GAMES[plan.game], plan.rules
            for option in game.options(game.about.dice[0]):
                if option.name not in ("rounds", "lives", "target") and rng.random() < 0.3:
                    rules = option.choose(rules, rng.choice(option.choices))
            start_game(keeper, replace(plan, rules=rules))
            return "start"
    return random_step(keeper, rng)


def check_the_game_on_the_table(keeper):
    """It is what a replay from the start gives, its chips sum, and no leaver is in it."""
    view, record = keeper.view, keeper.state.current
    if view.game is None:
        return
    afresh = replay(record, keeper.state.people)
    assert (view.game, view.history) == (afresh.game, afresh.history)
    board = view.game.board
    if board.has_chips:
        bought = sum(view.game.paid_in(seat) for seat in board.order)
        assert sum(board.standings) + board.prize == bought + record.start.carry
    seated = {view.seats[seat].id for seat in board.order if seat not in board.out}
    assert not (view.in_play and seated & view.cashed_out)


def check_hand_overs(before, change, after):
    """Doing as a change says turns the chips that were on the table into those that are."""
    if change.entry and change.entry.move.verb in RECOUNTS:
        assert change.transfers == ()
    elif before.game and after.game and after.game.board.has_chips and change.names:
        held = Counter(
            {POT: before.game.board.prize, **dict(enumerate(before.game.board.standings))}
        )
        for transfer in change.transfers:
            held[transfer.source] -= transfer.chips
            held[transfer.target] += transfer.chips
        del held[BANK]
        board = after.game.board
        assert held == Counter({POT: board.prize, **dict(enumerate(board.standings))})


def table_of(keeper):
    return replace(keeper.view, revision=0, roster=()), open_tally(keeper)


@pytest.mark.parametrize("seed", range(3))
def test_the_night_always_balances_and_undo_is_exact(keeper, archive, seed):
    rng, earlier, done = random.Random(seed), [], Counter()
    for _ in range(STEPS):
        before, revision = table_of(keeper), keeper.view.revision
        step = any_step(keeper, rng)
        done[step] += 1
        check_the_game_on_the_table(keeper)
        assert keeper.view.revision == revision + (step is not None)
        if step is None:
            assert table_of(keeper) == before
        elif step in ("undo", "reopen"):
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
        if step == "end" and rng.random() < 0.5:
            type_move(keeper, "reopen")
            assert table_of(keeper) == earlier.pop()
    assert done.keys() >= {"move", "start", "undo", "correct", "cash out", "won", "winner"}
    everybody = archive.all_time().players
    carried = open_tally(keeper).carry_chips if open_tally(keeper) else 0
    assert sum(player.net_chips for player in everybody) + carried == 0


@pytest.mark.parametrize("seed", range(3))
def test_hand_overs_bankers_and_merges_keep_every_sum(keeper, seed):
    rng, joins = random.Random(100 + seed), 0
    for step in range(STEPS):
        joins += any_step(keeper, rng) == "join"
        view, one, other = keeper.view, *rng.sample(PEOPLE, 2)
        faces = " ".join(rng.choices(("L", "C", "R", "dot"), k=3))
        lines = ["undo", f"correct {max(1, len(view.history) - rng.randrange(6))} {faces}"]
        lines += [f"banker {one}", "no banker"]
        # Early merges would leave too few people for a game.
        lines += [f"merge {one} into {other}"] * (step > STEPS / 2)
        with suppress(RefusedError):
            if rng.random() < 0.3:
                result = type_move(keeper, rng.choice(lines))
                if isinstance(result, Change):
                    check_hand_overs(view, result, keeper.view)
        check_the_game_on_the_table(keeper)
        if tally := open_tally(keeper):
            check_balance(tally)
    assert joins


def test_a_restart_at_any_point_shows_the_same_table(restart, archive):
    rng, keeper = random.Random(20), restart()
    for _ in range(60):
        any_step(keeper, rng)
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
