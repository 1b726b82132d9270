"""The screens that come up when a press of OK cannot simply count a throw."""

from collections.abc import Callable

from dicetable.games.game import Game
from dicetable.panel.toolkit.canvas import LINES, WIDTH, Canvas
from dicetable.panel.toolkit.dice import draw_dice
from dicetable.panel.toolkit.dice_entry import DiceEntry, Faces
from dicetable.panel.toolkit.fonts import SMALL
from dicetable.panel.toolkit.navigation import Panel
from dicetable.panel.toolkit.screen import Screen
from dicetable.panel.toolkit.widgets import Choice, sentence
from dicetable.referee.throws import Miscount, Throw, Unmoved
from dicetable.referee.tracker import Seen

Act = Callable[[], None]

# For each state of the tray: what to say, for how many seconds to wait, and what to say then.
WAITS = {
    "starting": ("Camera starting", 20.0, "The camera is not ready."),
    "moving": ("Dice moving", 6.0, "The dice have not settled."),
    "covered": ("Hand in the way", 3.0, "Something is over the dice."),
}


def thrower(game: Game) -> str:
    return game.setup.players[game.waiting.seat or 0]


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
    def __init__(
        self, panel: Panel, game: Game, seen: Seen, miscount: Miscount, *, again: Act, enter: Act
    ) -> None:
        super().__init__(panel)
        self._game, self._seen, self._miscount = game, seen, miscount
        self._again, self._enter = again, enter

    def ok(self) -> None:
        """A die that is taken out lands nothing, so this screen is still up for the press."""
        present = self.box.tracker.present
        if present and present.rest.identities != self._seen.rest.identities:
            self._again()
        else:
            self.panel.close()

    def step(self, by: int) -> None:
        self._enter()

    def dice_landed(self) -> None:
        self.panel.home()

    def draw(self, canvas: Canvas) -> None:
        faces, waiting = self._miscount.faces, self._game.waiting
        canvas.title("Not counted")
        canvas.text(self._miscount.problem, LINES[0])
        if faces:
            draw_dice(canvas, faces[:6], 0, 32)
            if (short := waiting.dice - len(faces)) > 0 and not waiting.kept:
                canvas.text("Throw in", 39, align="right")
                canvas.text(f"{short} more", 49, align="right")
        else:
            fault = self._seen.rest.reading.doubt or ""
            advice = "Throw, then press OK." if fault.startswith("no dice") else sentence(fault)
            canvas.paragraph(advice, LINES[2:4])
        canvas.hint("< > enter it by hand")


class Missed(Screen):
    """A throw that the camera saw and nobody pressed for."""

    def __init__(self, panel: Panel, game: Game, seen: Seen, *, take: Act, skip: Act) -> None:
        super().__init__(panel)
        self._game, self._seen = game, seen
        self._acts, self._chosen = (take, skip), 0

    def step(self, by: int) -> None:
        self._chosen = 1 - self._chosen

    def ok(self) -> None:
        self._acts[self._chosen]()

    def draw(self, canvas: Canvas) -> None:
        verdict, waiting = self.box.tracker.judge(self._seen, self._game), self._game.waiting
        take, threw = "Count it", "threw"
        if isinstance(verdict, Miscount):
            count = len(self._seen.rest.identities if waiting.kept else verdict.faces)
            take, threw = "Enter it", f"threw {count}, not {waiting.dice}"
        name = SMALL.shorten(thrower(self._game), WIDTH - SMALL.width(f" {threw}") - 2)
        canvas.title("Missed a press?")
        canvas.text(f"{name} {threw}", LINES[0])
        draw_dice(canvas, () if isinstance(verdict, Unmoved) else verdict.faces[:6], 0, 31)
        canvas.buttons((take, "Skip it"), self._chosen)


class Settling(Screen):
    """Waits, briefly, for the tray to come to rest. Back cancels the press."""

    def __init__(self, panel: Panel, *, again: Act, enter: Act) -> None:
        super().__init__(panel)
        self._again, self._enter = again, enter
        self._since = self.box.clock()
        self.busy = True

    def ok(self) -> None:
        if not self.busy:
            self._again()

    def step(self, by: int) -> None:
        self.panel.home()
        self._enter()

    def update(self) -> None:
        state = self.box.tracker.sight.state
        if state in WAITS:
            self.busy &= self.box.clock() - self._since < WAITS[state][1]
        elif self.busy:
            self._again()
        else:
            self.panel.home()

    def draw(self, canvas: Canvas) -> None:
        title, _, too_long = WAITS[self.box.tracker.sight.state]
        canvas.title(title)
        text = "Waiting for a clear view…" if self.busy else f"{too_long} Nothing was counted."
        canvas.paragraph(text, LINES[1:4], "centre")
        canvas.hint("< > enter it by hand")
