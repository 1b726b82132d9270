"""From a press of OK to a counted throw, with every question that may come between."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from dicetable.games.game import Game
from dicetable.games.values import THROW, Move
from dicetable.panel.screens.doubts import (
    WAITS,
    Fleeting,
    Missed,
    Settling,
    Unsure,
    WrongCount,
    thrower,
)
from dicetable.panel.screens.offers import take_offer
from dicetable.panel.toolkit.canvas import fits_title
from dicetable.panel.toolkit.context import HANDS_FREE
from dicetable.panel.toolkit.dice_entry import Faces, by_hand
from dicetable.panel.toolkit.navigation import Panel
from dicetable.panel.toolkit.screen import Screen
from dicetable.panel.toolkit.widgets import Choice, Notice, Row
from dicetable.referee.throws import Miscount, Throw, Unmoved
from dicetable.referee.tracker import Seen
from dicetable.scoring.correction import note_misread
from dicetable.scoring.moves import play_move

STAND_AFTER_S = 0.7
"""A second OK sooner than this after a throw is a double tap, and does not stand."""


def enter_throw(panel: Panel, game: Game) -> None:
    def done(faces: Faces) -> None:
        play(panel, Move(THROW, faces))

    panel.open(by_hand(panel, thrower(game), game.waiting.kept, game.waiting.dice, done))


def play(panel: Panel, move: Move) -> None:
    panel.box.referee.do(lambda keeper: play_move(keeper, move))
    panel.home()


def take_throw(panel: Panel, game: Game) -> None:
    """What OK does while dice are due."""
    tracker = panel.box.tracker
    panel.home()
    if tracker.sight.state in WAITS:
        again, enter = partial(take_throw, panel, game), partial(enter_throw, panel, game)
        panel.open(Settling(panel, again=again, enter=enter))
    elif missed := tracker.missed(game):
        Count(panel, game, missed).offer()
    elif tracker.present is None:
        _without_camera(panel, game)
    else:
        Count(panel, game, tracker.present).begin()


def count_unasked(panel: Panel) -> bool:
    """Hands-free play: presses OK for dice that have just landed, and says whether it did."""
    box = panel.box
    game, seen = box.view.game, box.tracker.present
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
        verdict = self.box.tracker.judge(self.seen, self.game)
        if isinstance(verdict, Throw):
            self._check(verdict)
        elif self.game.waiting.offer and not self.box.tracker.landed(self.seen):
            take_offer(self.panel, self.game.waiting.offer)
        elif isinstance(verdict, Unmoved):
            self._unmoved(verdict)
        elif self.game.waiting.stand and not verdict.faces:
            self._ask("No dice in view", self._rows_to_stand(self.game.waiting.stand))
        else:
            self._refuse(verdict)

    def offer(self) -> None:
        """Asks whether a throw that nobody pressed for counts."""

        def take() -> None:
            verdict = self.box.tracker.judge(self.seen, self.game)
            self._enter(verdict.faces) if isinstance(verdict, Miscount) else self.begin()

        def skip() -> None:
            self.box.tracker.drop(self.seen)
            take_throw(self.panel, self.game)

        self._doubt(Missed(self.panel, self.game, self.seen, take=take, skip=skip))

    def _refuse(self, miscount: Miscount) -> None:
        panel, game = self.panel, self.game
        again, enter = partial(take_throw, panel, game), partial(self._enter, miscount.faces)
        self.box.tracker.drop(self.seen)
        self._doubt(WrongCount(panel, game, self.seen, miscount, again=again, enter=enter))

    def _enter(self, guess: Faces) -> None:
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
        elif self.box.clock() - self.box.referee.moved_at >= STAND_AFTER_S:
            play(self.panel, stand)

    def _rows_to_count_again(self) -> list[Row]:
        rows = [Row("Wait for a throw", self.panel.home, help="The dice lie as they did.")]
        throw = self.box.tracker.judge(self.seen, self.game, afresh=True)
        if isinstance(throw, Throw):
            faces = " ".join(throw.faces)
            rows.append(Row("Count these dice", partial(self._check, throw), help=faces))
        enter = partial(self._enter, self.seen.rest.reading.faces)
        return [*rows, Row("Enter it by hand", enter, help="If it was thrown elsewhere.")]

    def _rows_to_stand(self, stand: Move) -> list[Row]:
        wait = Row("Wait for a throw", self.panel.home)
        return [wait, *reversed(_stand_or_enter(self.panel, self.game, stand))]

    def _check(self, throw: Throw) -> None:
        def checked(faces: Faces) -> None:
            if faces != throw.faces and self.seen.picture:
                note_misread(self.box.keeper, self.seen.picture, throw.faces, faces)
            self._find_kept(faces, throw.keeps)

        if throw.doubt is None:
            checked(throw.faces)
            return
        self.box.tracker.await_answer(self.seen)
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
            self.box.tracker.count(self.seen)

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
        self.box.referee.count(faces, self.seen, thrown)
        self.panel.home()

    def _ask(self, title: str, rows: Sequence[Row], *, fleeting: bool = True) -> None:
        self._doubt((Fleeting if fleeting else Choice)(self.panel, title, rows))

    def _doubt(self, screen: Screen) -> None:
        self.box.devices.signals.mark("unsure")
        self.panel.open(screen)
