"""Scripts an evening: who throws which dice, with which habit, and when OK is pressed."""

from dataclasses import dataclass
from itertools import cycle
from typing import Any, Literal

import numpy as np

from films.habits import JUDGED_AFTER, PLAIN, Habit, pay_in, take_chips
from films.look import Look
from films.physics import Mishap
from films.stage import ClumsyError, FilmStage
from films.things import Thing
from films.throwing import Attempt, UnfitError

NAMES = ["Ann", "Bob", "Cy", "Di", "Ed"]
ATTEMPTS = 10
GOOD_OVERLAP, WORST_OVERLAP = 0.005, 0.010
"""One solid may go this many metres into another, since flesh gives and dice count as balls."""
CLEAR_OF_LET_GO, CLEAR_OF_LANDING = 0.55, 1.1
"""A throw is judged at least this many seconds before the next is let go, and before that lands.

A throw that was missed is typed in when it is judged, which would settle one that is under way.
"""


@dataclass(frozen=True)
class Screenplay:
    """A screenplay decides a whole film, so the same one gives the same film again."""

    look: Look
    game: Literal["lcr", "poker"]
    habits: tuple[Habit, ...]
    """The habits wait in line, and a throw takes the first that suits it."""
    seed: int
    throws: int = 24
    plain_every: int | None = 2
    """The first throw of every so many is plain."""
    once: tuple[Habit, ...] = ()
    """These habits join the line behind the first of the others, and never come round again."""
    tempo: float = 1.0
    """People move and pause for this many times as long as usual."""
    pot_from: int | None = None
    """In LCR the pot is kept in the middle of the tray from this throw on."""
    whims: float = 0.0
    """In Poker Dice this share of choices keeps any dice at all, and not the commonest face."""
    stands: float = 0.0
    """In Poker Dice this share of first and second throws ends the turn."""
    aiming: tuple[float, float] = (3.0, 8.0)
    """Aiming begins at the first of these seconds, and its dice are cleared at the second."""
    bit_rate: int = 550_000


class Evening:
    """An evening plays its screenplay through on `stage`, and lists what happened in `events`."""

    def __init__(self, screenplay: Screenplay) -> None:
        self.screenplay = screenplay
        look, rng = screenplay.look, np.random.default_rng(screenplay.seed)
        self.stage = FilmStage(look, rng, screenplay.tempo)
        self.events: list[dict[str, Any]] = []
        self._dice = self.stage.all("die")[: look.count]
        self._plain = cycle(PLAIN)
        self._line = [*screenplay.habits[:1], *screenplay.once, *screenplay.habits[1:]]
        self._thrown = self._throws_with_chips = 0
        self._aim()
        if screenplay.game == "lcr":
            self._play_lcr()
        else:
            self._play_poker()
        self.stage.now = max(self.stage.quiet + 2, self.stage.now)
        self._keep_judging_clear()

    def _aim(self) -> None:
        """Lays four dice in the corners while the box is aimed, and then empties the tray."""
        stage, dice, hand = self.stage, self.stage.all("die")[:4], self.stage.hands[2]
        inset = stage.look.corner - stage.look.die - 0.004
        with stage.meanwhile(-0.5):
            for die, signs in zip(dice, ((1, 1), (1, -1), (-1, 1), (-1, -1)), strict=True):
                stage.lay(die, np.array([*inset * signs, stage.look.die]), 0.1)
        begins, stage.now = self.screenplay.aiming
        self.events.append({"at": begins, "aim": True})
        stage.pick(hand, dice)
        stage.leave(hand, "fist")
        stage.wait(1.2)
        for die in dice:
            stage.smuggle(die)
        stage.wait(0.5)

    def _start_game(self, **options: object) -> None:
        stage = self.stage
        stage.now = max(stage.now, stage.quiet + 0.5)
        setup = {"game": self.screenplay.game, "players": NAMES, "first": NAMES[0]}
        setup |= {"dice": stage.look.dice}
        self.events.append({"at": round(stage.now, 3), "game": {**setup, **options}})
        stage.wait(0.7)

    def _play_lcr(self) -> None:
        stage, seats = self.stage, len(NAMES)
        chips, seat = [0] * seats, 0
        while self._thrown < self.screenplay.throws:
            if sum(map(bool, chips)) < 2:
                chips, seat = [3] * seats, 0
                take_chips(stage, stage.hands[2])
                self._start_game()
            due = self._nearest_dice(seat)[: chips[seat]]
            kind = "lcr" if len(due) == 3 else "lcr, fewer dice"
            for face in self._throw(seat, kind, due, [])["faces"]:
                chips[seat] -= face in "LRC123"
                chips[(seat + 1) % seats] += face in "L1"
                chips[seat - 1] += face in "R2"
                if face in "C3" and self._pot_in_tray():
                    self._pay(seat)
            seat = next(n % seats for n in range(seat + 1, seat + seats + 1) if chips[n % seats])

    def _nearest_dice(self, seat: int) -> list[Thing]:
        """Lists the dice in the tray from the nearest to a seat onward, and then any others."""
        stage, outward = self.stage, self.stage.hands[seat].outward
        return sorted(
            self._dice, key=lambda die: (die not in stage.lying, -float(stage.spot(die) @ outward))
        )

    def _pot_in_tray(self) -> bool:
        return self.screenplay.pot_from is not None and self._thrown >= self.screenplay.pot_from

    def _pay(self, seat: int) -> None:
        before = self.stage.snapshot()
        for _ in range(ATTEMPTS):
            try:
                pay_in(self.stage, self.stage.hands[seat])
                return
            except ClumsyError:
                self.stage.restore(before)

    def _play_poker(self) -> None:
        self._start_game(rules=["points", "rounds=20"])
        turns = taken = 0
        while self._thrown < self.screenplay.throws:
            # On points, each round is opened from one seat further left.
            seat = (turns + turns // len(NAMES)) % len(NAMES)
            kept = self._dice_to_keep() if taken else []
            due = [die for die in self._dice if die not in kept]
            event = self._throw(seat, "poker, some kept" if kept else "poker", due, kept)
            taken += 1
            event["stands"] = taken < 3 and self._happens(self.screenplay.stands)
            if taken == 3 or event["stands"]:
                turns, taken = turns + 1, 0

    def _dice_to_keep(self) -> list[Thing]:
        rng = self.stage.rng
        if self._happens(self.screenplay.whims):
            return [self._dice[n] for n in rng.permutation(5)[: rng.integers(5)]]
        faces = [self.stage.shown[die] for die in self._dice]
        best = max(faces, key=lambda face: (faces.count(face), face))
        return [die for die in self._dice if self.stage.shown[die] == best][:4]

    def _happens(self, odds: float) -> bool:
        return odds > 0 and self.stage.rng.random() < odds

    def _throw(self, seat: int, kind: str, due: list[Thing], kept: list[Thing]) -> dict[str, Any]:
        """Plays one throw, and returns its event."""
        stage = self.stage
        self._throws_with_chips = self._throws_with_chips + 1 if self._chips_in_tray() else 0
        if self._throws_with_chips > 2 and not self._pot_in_tray():
            take_chips(stage, stage.hands[seat])
        self._hand_over(seat, due)
        habit, attempt, pressed = self._play_a_habit(seat, due)
        counted = max(pressed, stage.landed)
        event = {
            "at": round(pressed, 3),
            "press": "ok",
            "faces": [stage.shown[die] for die in (*kept, *due)],
            "habit": habit.__name__,
            "kind": kind,
            "landed": round(stage.landed, 3),
            "until": counted + JUDGED_AFTER,
            "chips": self._chips_in_tray(),
            "seat": seat,
            "stands": False,
            "cocked": attempt.mishap in (Mishap.ON_WALL, Mishap.ON_DIE),
        }
        self.events.append(event)
        self._thrown += 1
        stage.quiet = counted + 1.45
        if attempt.hurry:
            stage.now = pressed - 0.5
        else:
            stage.now = max(stage.now, counted + stage.between(0.15, 1.0) * stage.tempo)
        return event

    def _chips_in_tray(self) -> int:
        return len(self.stage.lying) - len(self.stage.dice())

    def _hand_over(self, seat: int, due: list[Thing]) -> None:
        """Gets any dice that are due and out of sight into the thrower's hand, unseen."""
        stage, hand = self.stage, self.stage.hands[seat]
        away = [die for die in self._dice if die.in_hand or np.linalg.norm(stage.spot(die)) > 0.35]
        if not away:
            return
        if any(die in due or die.in_hand for die in away):
            stage.now = max(stage.now, *(each.free for each in stage.hands))
        places = reversed(stage.in_fist[: len(due)] * (1, hand.side, 1))
        for die in away:
            stage.smuggle(die, (hand, next(places)) if die in due else None)
        stage.wait(0.06)

    def _play_a_habit(self, seat: int, due: list[Thing]) -> tuple[Habit, Attempt, float]:
        """Plays the first habit in line that works, or failing that a plain throw."""
        if len(self._line) < 4:
            self._line += self.screenplay.habits
        every = self.screenplay.plain_every
        plain = every is not None and self._thrown % every == 0
        habits = [next(self._plain)] if plain else list(dict.fromkeys(self._line))
        for n, habit in enumerate([*habits, *PLAIN * 2]):
            limit = WORST_OVERLAP + 0.002 * max(0, n - len(habits))
            if played := self._best_attempt(habit, seat, due, limit):
                if habit in self._line:
                    self._line.remove(habit)
                return habit, *played
        raise ClumsyError(f"Throw {self._thrown + 1} cannot be played; try another seed.")

    def _best_attempt(
        self, habit: Habit, seat: int, due: list[Thing], limit: float
    ) -> tuple[Attempt, float] | None:
        """Plays a habit several times, and keeps the attempt in which solids overlap least."""
        stage = self.stage
        start, thrown, before = stage.now, len(stage.let_go), stage.snapshot()
        best, after = None, before
        for _ in range(ATTEMPTS):
            shuffled = [due[n] for n in stage.rng.permutation(len(due))]
            attempt = Attempt(stage, stage.hands[seat], shuffled)
            try:
                pressed = habit(attempt)
                overlap = stage.overlap(start)
                if overlap < limit and stage.let_go[thrown] >= stage.quiet - 0.05:
                    best, after, limit = (attempt, pressed), stage.snapshot(), overlap
            except ClumsyError:
                pass
            except UnfitError:
                break
            stage.restore(before)
            if limit < GOOD_OVERLAP:
                break
        stage.restore(after)
        return best

    def _keep_judging_clear(self) -> None:
        throws = [event for event in self.events if "press" in event]
        for event in throws:
            landed = event["landed"]
            latest = [time - CLEAR_OF_LET_GO for time in self.stage.let_go if time > landed]
            latest += [e["landed"] - CLEAR_OF_LANDING for e in throws if e["landed"] > landed]
            event["until"] = round(min([event["until"], *latest]), 3)
