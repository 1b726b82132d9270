"""From a press of OK to a counted throw, with every question that may come between."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from dicetable.games.game import Game
from dicetable.games.values import THROW, Move
from dicetable.panel.box import HANDS_FREE
from dicetable.panel.canvas import LINES, WIDTH, Canvas, fits_title
from dicetable.panel.dice import draw_dice
from dicetable.panel.entry import DiceEntry, Faces, by_hand
from dicetable.panel.fonts import SMALL
from dicetable.panel.offers import take_offer
from dicetable.panel.screen import Screen
from dicetable.panel.stack import Panel
from dicetable.panel.widgets import Choice, Notice, Row, sentence
from dicetable.table.lookout import Seen
from dicetable.table.throws import Miscount, Throw, Unmoved

STAND_AFTER_S = 0.7
"""A second OK sooner than this after a throw is a double tap, and does not stand."""

# For each state of the tray: what to say, for how many seconds to wait, and what to say then.
WAITS = {
    "starting": ("Camera starting", 20.0, "The camera is not ready."),
    "moving": ("Dice moving", 6.0, "The dice have not settled."),
    "covered": ("Hand in the way", 3.0, "Something is over the dice."),
}


def thrower(game: Game) -> str:
    return game.setup.players[game.waiting.seat or 0]


def enter_throw(panel: Panel, game: Game, guess: Faces = ()) -> None:
    def done(faces: Faces) -> None:
        play(panel, Move(THROW, faces))

    guess = game.waiting.kept or guess
    panel.open(by_hand(panel, thrower(game), guess, game.waiting.dice, done))


def play(panel: Panel, move: Move) -> None:
    panel.box.croupier.do(lambda keeper: keeper.play(move))
    panel.home()


def take_throw(panel: Panel, game: Game) -> None:
    """What OK does while dice are due."""
    lookout = panel.box.lookout
    panel.home()
    if lookout.sight.state in WAITS:
        panel.open(Settling(panel, game))
    elif missed := lookout.missed(game):
        panel.box.devices.signals.mark("unsure")
        panel.open(Missed(panel, game, missed))
    elif lookout.present is None:
        _without_camera(panel, game)
    else:
        Count(panel, game, lookout.present).begin()


def count_unasked(panel: Panel) -> bool:
    """Hands-free play: presses OK for dice that have just landed, and says whether it did."""
    box = panel.box
    game, seen = box.view.game, box.lookout.present
    if not (game and game.about.hands_free and box.keeper.preference(HANDS_FREE)):
        return False
    if not (panel.at_home and game.waiting.dice and seen and seen.rest.thrown) or box.view.paused:
        return False
    take_throw(panel, game)
    return True


def _without_camera(panel: Panel, game: Game) -> None:
    waiting = game.waiting
    if waiting.offer:
        take_offer(panel, waiting.offer)
    elif waiting.stand:
        panel.open(Fleeting(panel, thrower(game), _stand_or_enter(panel, game, waiting.stand)))
    else:
        enter_throw(panel, game)


def _stand_or_enter(panel: Panel, game: Game, stand: Move) -> list[Row]:
    return [
        Row("Enter a throw by hand", partial(enter_throw, panel, game)),
        Row("Stand", partial(play, panel, stand)),
    ]


class Count:
    """One sight of the tray on its way to being a move. Each step asks only if it must."""

    def __init__(self, panel: Panel, game: Game, seen: Seen) -> None:
        self.panel, self.game, self.seen = panel, game, seen
        self.box = panel.box

    def begin(self) -> None:
        verdict = self.box.lookout.judge(self.seen, self.game)
        if isinstance(verdict, Throw):
            self._check(verdict)
        elif self.game.waiting.offer and not self.box.lookout.landed(self.seen):
            take_offer(self.panel, self.game.waiting.offer)
        elif isinstance(verdict, Unmoved):
            self._unmoved(verdict)
        elif self.game.waiting.stand and not verdict.faces:
            self._ask("No dice in view", self._rows_to_stand(self.game.waiting.stand))
        else:
            self.box.lookout.drop(self.seen)
            self._doubt(WrongCount(self, verdict))

    def enter(self, guess: Faces) -> None:
        def done(faces: Faces) -> None:
            self._make(faces, () if self.game.waiting.kept else faces)

        waiting = self.game.waiting
        title = thrower(self.game)
        self.panel.open(by_hand(self.panel, title, waiting.kept or guess, waiting.dice, done))

    def _unmoved(self, verdict: Unmoved) -> None:
        stand = self.game.waiting.stand
        if stand is None:
            self._ask("Nothing moved", self._rows_to_count_again())
        elif not verdict.untouched:
            self._ask("Nothing thrown", self._rows_to_stand(stand))
        elif self.box.clock() - self.box.croupier.moved_at >= STAND_AFTER_S:
            play(self.panel, stand)

    def _rows_to_count_again(self) -> list[Row]:
        rows = [Row("Wait for a throw", self.panel.home, help="The dice lie as they did.")]
        throw = self.box.lookout.judge(self.seen, self.game, afresh=True)
        if isinstance(throw, Throw):
            faces = " ".join(throw.faces)
            rows.append(Row("Count these dice", partial(self._check, throw), help=faces))
        enter = partial(self.enter, self.seen.rest.reading.faces)
        return [*rows, Row("Enter it by hand", enter, help="If it was thrown elsewhere.")]

    def _rows_to_stand(self, stand: Move) -> list[Row]:
        wait = Row("Wait for a throw", self.panel.home)
        return [wait, *reversed(_stand_or_enter(self.panel, self.game, stand))]

    def _check(self, throw: Throw) -> None:
        def checked(faces: Faces) -> None:
            if faces != throw.faces and self.seen.picture:
                self.box.keeper.note_misread(self.seen.picture, throw.faces, faces)
            self._find_kept(faces, throw.keeps)

        if throw.doubt is None:
            checked(throw.faces)
            return
        self.box.lookout.await_answer(self.seen)
        self._doubt(Unsure(self.panel, throw, checked))

    def _find_kept(self, thrown: Faces, keeps: Sequence[Faces]) -> None:
        stand = self.game.waiting.stand
        if stand and len(thrown) == self.game.waiting.dice:
            self._ask_whose(thrown, stand)
        elif len(keeps) == 1 and not self._lacks_dice():
            self._make(keeps[0] + thrown, thrown)
        else:
            rows = [
                Row(" ".join(keep), partial(self._make, keep + thrown, thrown)) for keep in keeps
            ]
            if self._lacks_dice():
                rows.append(Row("A die is missing", self.panel.home, help="Throw it in, then OK."))
            self._ask("Which were kept?", rows, fleeting=False)

    def _lacks_dice(self) -> bool:
        """The others were lifted out and kept, unless one is on the floor."""
        waiting = self.game.waiting
        return bool(waiting.kept) and len(self.seen.rest.identities) < waiting.dice

    def _ask_whose(self, thrown: Faces, stand: Move) -> None:
        """Every die has moved: the same player's next throw, or a stand that nobody pressed for."""

        def stand_then_count() -> None:
            play(self.panel, stand)
            self._make(thrown, thrown)
            board = self.game.board
            if after.board.prize != board.prize:
                # The stand ended the round, and the throw has taken the screen that would say so.
                title = f"{board.prize_label} {board.prize}"
                self.panel.open(Notice(self.panel, title, *stood.news))

        def only_stand() -> None:
            play(self.panel, stand)
            self.box.lookout.count(self.seen)

        name = thrower(self.game)
        after, stood = self.game.play(stand)
        rows = [Row(f"{name} again", partial(self._make, thrown, thrown), help=" ".join(thrown))]
        title = f"{name} again?"
        if after.waiting.dice == len(thrown):
            following = "A new turn" if thrower(after) == name else thrower(after)
            rows.append(Row(following, stand_then_count, help=f"{name} stood before this."))
            title = "Which turn?" if thrower(after) == name else f"{name} again, or {following}?"
        rows.append(Row("Nobody threw", only_stand, help=f"{name} stands."))
        self._ask(title if fits_title(title) else "Whose throw?", rows, fleeting=False)

    def _make(self, faces: Faces, thrown: Faces) -> None:
        if Counter(faces) != Counter(thrown):
            faces = tuple(sorted(faces, key=self.game.faces.index))
        self.box.croupier.count(faces, self.seen, thrown)
        self.panel.home()

    def _ask(self, title: str, rows: Sequence[Row], *, fleeting: bool = True) -> None:
        self._doubt((Fleeting if fleeting else Choice)(self.panel, title, rows))

    def _doubt(self, screen: Screen) -> None:
        self.box.devices.signals.mark("unsure")
        self.panel.open(screen)


class Fleeting(Choice):
    """A question that the next throw answers."""

    def dice_landed(self) -> None:
        self.panel.home()


class Unsure(DiceEntry):
    def __init__(self, panel: Panel, throw: Throw, done: Callable[[Faces], None]) -> None:
        note = throw.doubt or ""
        super().__init__(
            panel, "Is this right?", throw.faces, done, marks=throw.doubtful, note=note
        )

    def dice_landed(self) -> None:
        self.panel.home()


class WrongCount(Screen):
    def __init__(self, count: Count, miscount: Miscount) -> None:
        super().__init__(count.panel)
        self._count, self._miscount = count, miscount

    def ok(self) -> None:
        """A die that is taken out lands nothing, so this screen is still up for the press."""
        present = self.box.lookout.present
        if present and present.rest.identities != self._count.seen.rest.identities:
            take_throw(self.panel, self._count.game)
        else:
            self.panel.close()

    def step(self, by: int) -> None:
        self._count.enter(self._miscount.faces)

    def dice_landed(self) -> None:
        self.panel.home()

    def draw(self, canvas: Canvas) -> None:
        faces, waiting = self._miscount.faces, self._count.game.waiting
        canvas.title("Not counted")
        canvas.text(self._miscount.problem, LINES[0])
        if faces:
            draw_dice(canvas, faces[:6], 0, 32)
            if (short := waiting.dice - len(faces)) > 0 and not waiting.kept:
                canvas.text("Throw in", 39, align="right")
                canvas.text(f"{short} more", 49, align="right")
        else:
            fault = self._count.seen.rest.reading.doubt or ""
            advice = "Throw, then press OK." if fault.startswith("no dice") else sentence(fault)
            canvas.paragraph(advice, LINES[2:4])
        canvas.hint("< > enter it by hand")


class Missed(Screen):
    """A throw that the camera saw and nobody pressed for."""

    def __init__(self, panel: Panel, game: Game, seen: Seen) -> None:
        super().__init__(panel)
        self._game, self._seen = game, seen
        self._counts = True

    def step(self, by: int) -> None:
        self._counts = not self._counts

    def leap(self, by: int) -> None:
        self.step(by)

    def ok(self) -> None:
        count = Count(self.panel, self._game, self._seen)
        verdict = self.box.lookout.judge(self._seen, self._game)
        if not self._counts:
            self.box.lookout.drop(self._seen)
            take_throw(self.panel, self._game)
        elif isinstance(verdict, Miscount):
            count.enter(verdict.faces)
        else:
            count.begin()

    def draw(self, canvas: Canvas) -> None:
        verdict = self.box.lookout.judge(self._seen, self._game)
        canvas.title("Missed a press?")
        name, take = thrower(self._game), "Count it"
        if isinstance(verdict, Miscount):
            seen = len(self._seen.rest.identities if self._game.waiting.kept else verdict.faces)
            tally = f"threw {seen}, not {self._game.waiting.dice}"
            name = SMALL.shorten(name, WIDTH - SMALL.width(f" {tally}") - 2)
            canvas.text(f"{name} {tally}", LINES[0])
            take = "Enter it"
        else:
            canvas.text(f"{name} threw", LINES[0])
        draw_dice(canvas, () if isinstance(verdict, Unmoved) else verdict.faces[:6], 0, 31)
        canvas.buttons((take, "Skip it"), 0 if self._counts else 1)


class Settling(Screen):
    """Waits, briefly, for the tray to come to rest. Back cancels the press."""

    def __init__(self, panel: Panel, game: Game) -> None:
        super().__init__(panel)
        self._game = game
        self._since = self.box.clock()
        self.busy = True

    def ok(self) -> None:
        if not self.busy:
            take_throw(self.panel, self._game)

    def step(self, by: int) -> None:
        self.panel.home()
        enter_throw(self.panel, self._game)

    def update(self) -> None:
        state = self.box.lookout.sight.state
        if state in WAITS:
            self.busy &= self.box.clock() - self._since < WAITS[state][1]
        elif self.busy:
            take_throw(self.panel, self._game)
        else:
            self.panel.home()

    def draw(self, canvas: Canvas) -> None:
        title, _, too_long = WAITS[self.box.lookout.sight.state]
        canvas.title(title)
        text = "Waiting for a clear view…" if self.busy else f"{too_long} Nothing was counted."
        canvas.paragraph(text, LINES[1:4], "centre")
        canvas.hint("< > enter it by hand")
