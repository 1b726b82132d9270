"""Playing nights through the scorekeeper, by script or by chance.

Run as a script, it kills a playing process again and again; see `pull_the_plug`.
"""

import os
import random
import signal
import sys
import time
from collections import Counter
from pathlib import Path

from dicetable.app.terminal import referee_for
from dicetable.errors import DicetableError
from dicetable.games import GAMES
from dicetable.games.values import THROW
from dicetable.model.view import Plan
from dicetable.referee.typed_moves import TypeLine
from dicetable.reports.archive import Archive
from dicetable.reports.tally import tally_of
from dicetable.scoring.cash_out import cash_out
from dicetable.scoring.correction import correct
from dicetable.scoring.moves import play_move
from dicetable.scoring.new_game import abandon, carried, last_plan, start_game
from dicetable.scoring.night import end_night
from dicetable.scoring.scorekeeper import Scorekeeper
from dicetable.scoring.undo import undo
from support.moves import random_move

PEOPLE = ("Ann", "Bob", "Cy", "Di", "Zoë")
RULES = {
    "lcr": [(), ("two-pot",), ("two-pot", "rebuy"), ("dot-to-win",), ("wild",), ("reverse",)],
    "poker": [("rounds=1", "showdown"), ("rounds=1",), ("elimination", "showdown")],
    "liar": [("lives=1",), ("lives=2",)],
}


class Clock:
    def __init__(self):
        self.now = 0.0

    def __call__(self):
        return self.now


def lcr(players="Ann Bob Cy", **choices):
    names = tuple(players.split())
    return Plan("lcr", names, **{"first": names[0], **choices})


def type_move(keeper, text):
    return referee_for(keeper).send(TypeLine(text))


def types(keeper, *moves):
    return [type_move(keeper, move) for move in moves][-1]


def restore(keeper, backup):
    with Archive(keeper.data).staged(backup) as staged:
        keeper.restore(staged)


def id_of(keeper, name):
    return keeper.state.people.find(name).id


def chips(keeper):
    state = keeper.view.published()
    return (*state["chips"].values(), state["pot"])


def open_tally(keeper):
    """The open night's tally, from memory and not from the disk."""
    state = keeper.state
    return tally_of(state.night, state.people) if state.night else None


def results(tally):
    return {player.name: player.net for player in tally.players}


def payments(found):
    return [(payment.payer, payment.payee, payment.amount) for payment in found]


def random_plan(keeper, rng):
    game = rng.choice(["lcr", *GAMES])
    players = tuple(rng.sample(PEOPLE, rng.randint(3, 4)))
    stake, coins = rng.choice([0, 5, 25, 25, 100]), rng.random() < 0.2
    if carried(keeper, game):
        stake, coins = last_plan(keeper, game).stake, last_plan(keeper, game).coins
    return Plan(game, players, None, rng.choice(RULES[game]), players[0], stake, coins)


def second_thoughts(view, rng):
    """Lines that catch up with the table, or put something right. Some will be refused."""
    if view.night is None:
        return ["reopen"]
    lines = [
        f"{verb} {rng.choice(PEOPLE)} game {rng.randint(1, 3)}" for verb in ("winner", "loser")
    ]
    lines.append(f"winner {rng.choice(PEOPLE)}")
    if view.in_play:
        game, offer = view.game, view.game.who_won
        answers = [rng.choice(question.answers[:5]).words for question in offer.questions]
        names = [view.seats[seat].name for seat in game.board.order if seat not in game.board.out]
        rng.shuffle(names)
        lines += [" ".join([offer.verb, *answers])] * 2
        lines += [f"seats {', '.join(names)}", f"holding {names[0]} 2, {names[1]}"]
    return lines


def random_step(keeper, rng):
    """Tries one thing that a table might. Returns its name, or None if it was refused."""
    view, roll = keeper.view, rng.random()
    throws = [entry for entry in view.history if entry.move.verb == THROW]
    try:
        if roll < 0.05:
            undo(keeper)
            return "undo"
        if roll < 0.08:
            cash_out(keeper, rng.choice(PEOPLE))
            return "cash out"
        if roll < 0.16 and throws:
            entry = rng.choice(throws[-4:])
            correct(keeper, entry.id, (rng.choice(view.game.faces), *entry.faces[1:]))
            return "correct"
        if view.game is None or view.game.result is not None:
            if roll > 0.9:
                end_night(keeper)
                return "end"
            start_game(keeper, random_plan(keeper, rng))
            return "start"
        if roll > 0.99:
            abandon(keeper)
            return "abandon"
        play_move(keeper, random_move(view.game, rng))
        return "move"
    except DicetableError:
        return None


def _advance(keeper):
    """One change that depends on the revision alone, so two boxes play the same night."""
    rng = random.Random(keeper.view.revision)
    while random_step(keeper, rng) is None:
        pass


def _play_until_killed(data, pipe):
    with Scorekeeper(data, clock=Clock()) as keeper:
        while True:
            _advance(keeper)
            os.write(pipe, b"%d\n" % keeper.view.revision)


def _kill_during_play(data, rng):
    """The revisions that the victim acknowledged."""
    reader, writer = os.pipe()
    if (victim := os.fork()) == 0:
        try:
            _play_until_killed(data, writer)
        finally:
            os._exit(1)
    os.close(writer)
    with os.fdopen(reader) as pipe:
        heard = [pipe.readline() for _ in range(rng.randrange(5))]
        time.sleep(rng.uniform(0, 0.005))
        os.kill(victim, signal.SIGKILL)
        assert os.waitstatus_to_exitcode(os.waitpid(victim, 0)[1]) == -signal.SIGKILL
        return [int(line) for line in heard + pipe.readlines()]


def pull_the_plug(folder, kills):
    """After each kill, the box must be just like a twin that was never killed."""
    rng, data, safe, acknowledged = random.Random(9), folder / "killed", folder / "twin", 0
    with Scorekeeper(safe, clock=Clock()) as twin:
        for _ in range(kills):
            twin.flush()  # No other thread may be running at a fork.
            acknowledged = max([acknowledged, *_kill_during_play(data, rng)])
            with Scorekeeper(data, clock=Clock()) as resumed:
                # It may have been killed between a commit and saying so.
                assert resumed.view.revision - acknowledged in (0, 1)
                acknowledged = resumed.view.revision
                while twin.view.revision < acknowledged:
                    _advance(twin)
                assert (resumed.view, resumed.notice) == (twin.view, None)
        assert Archive(data).all_time() == Archive(safe).all_time()
    return acknowledged


if __name__ == "__main__":
    print(pull_the_plug(Path(sys.argv[1]), int(sys.argv[2])))


def check_balance(tally):
    assert sum(player.net for player in tally.players) + tally.carry == 0
    assert sum(player.net_chips for player in tally.players) + tally.carry_chips == 0
    left = Counter({player.name: player.balance for player in tally.players})
    for payment in tally.payments:
        left[payment.payer] += payment.amount
        left[payment.payee] -= payment.amount
    assert not any(left.values())
