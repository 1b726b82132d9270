"""Shows the referee's open question, and sends the answer."""

from functools import partial

from dicetable.games.game import Game
from dicetable.games.words import sentence
from dicetable.panel.toolkit.canvas import LINES, Canvas, fits_title, wrap
from dicetable.panel.toolkit.dice import draw_dice
from dicetable.panel.toolkit.dice_entry import DiceEntry, MeaningEntry
from dicetable.panel.toolkit.menu import Menu, Row
from dicetable.panel.toolkit.navigation import Panel, Screen
from dicetable.panel.toolkit.notice import Notice
from dicetable.referee.commands import AnswerQuestion, DismissQuestion, PressOk
from dicetable.referee.questions import Action, Faces, Question, Topic

DICE_ACROSS = 6
"""This many dice fit in a row."""
ENTER_HINT = "< > enter it by hand"


class Prompt(Screen):
    """Lasts as long as its question. Leaving it leaves the question unanswered."""

    question: Question

    def __init__(self, panel: Panel, question: Question) -> None:
        super().__init__(panel)
        self.question = question

    def answer(
        self, choice: int | None = None, faces: Faces | None = None, *, by_meaning: bool = False
    ) -> None:
        before = self.view.game
        moves = self.send(AnswerQuestion(self.question.id, choice, faces, by_meaning))
        if moves:
            self.panel.home()
        after = self.view.game
        if len(moves) > 1 and before and after and after.board.prize != before.board.prize:
            # A stand ended the round, and the next throw has taken the screen that would say so.
            title = f"{before.board.prize_label} {before.board.prize}"
            self.panel.open(Notice(self.panel, title, *moves[0].effect.news))

    def update(self) -> None:
        if self.view.question != self.question:
            self.panel.close()

    def leave(self) -> None:
        self.send(DismissQuestion(self.question.id))


class ChoicePrompt(Prompt, Menu):
    def __init__(self, panel: Panel, question: Question) -> None:
        super().__init__(panel, question)
        too_long = question.topic is Topic.WHOSE and not fits_title(question.title)
        self.title = "Whose throw?" if too_long else question.title
        self.cursor = question.default

    def rows(self) -> list[Row]:
        return [
            Row(choice.label, partial(self.answer, place), help=choice.help)
            for place, choice in enumerate(self.question.choices)
        ]


class TrayOrChoices(ChoicePrompt):
    """A question that dice in the tray can answer instead, such as how many matched a bid.

    It opens on a row for what OK means at the table, so a press that is meant for dice answers
    nothing. That row stands just before the likeliest answer.
    """

    def rows(self) -> list[Row]:
        rows = super().rows()
        rows.insert(self.question.default, Row("Count the tray", self._count_tray))
        return rows

    def _count_tray(self) -> None:
        self.panel.home()
        self.send(PressOk())


class FacesPrompt(DiceEntry, Prompt):
    def __init__(self, panel: Panel, question: Question) -> None:
        Prompt.__init__(self, panel, question)
        self.begin(question.title, question.faces, question.marked, question.text)

    def accept(self, faces: Faces) -> None:
        self.answer(faces=faces)


class MeaningPrompt(MeaningEntry, Prompt):
    def __init__(self, panel: Panel, question: Question, game: Game) -> None:
        Prompt.__init__(self, panel, question)
        self.begin(question.title, game, question.faces)

    def accept(self, faces: Faces, *, by_meaning: bool) -> None:
        self.answer(faces=faces, by_meaning=by_meaning)


class NoThrow(Prompt):
    """Says that no throw was seen. OK takes the default; left or right enters the dice by hand."""

    def ok(self) -> None:
        self.answer()

    def step(self, by: int) -> None:
        self.answer(self.question.place_of(Action.ENTER))

    def draw(self, canvas: Canvas) -> None:
        canvas.title(self.question.title)
        canvas.paragraph(self.question.text, LINES[1:4], "centre")
        canvas.hint(ENTER_HINT)


class WrongCount(NoThrow):
    def draw(self, canvas: Canvas) -> None:
        question = self.question
        canvas.title(question.title)
        canvas.text(question.text, LINES[0])
        if question.faces:
            draw_dice(canvas, question.faces[:DICE_ACROSS], 0, 32)
            for line, baseline in zip(wrap(question.advice, [41]), (39, 49), strict=False):
                canvas.text(line, baseline, align="right")
        else:
            canvas.paragraph(sentence(question.advice), LINES[2:4])
        canvas.hint(ENTER_HINT)


class MissedPrompt(ChoicePrompt):
    """A throw that the camera saw and nobody pressed for."""

    def draw(self, canvas: Canvas) -> None:
        question = self.question
        canvas.title(question.title)
        canvas.text(question.text, LINES[0])
        draw_dice(canvas, question.faces[:DICE_ACROSS], 0, 31)
        canvas.buttons([choice.label for choice in question.choices], self.cursor)


_SCREENS: dict[Topic, type[Prompt]] = {
    Topic.WAITING: NoThrow,
    Topic.UNSETTLED: NoThrow,
    Topic.MISCOUNT: WrongCount,
    Topic.MISSED: MissedPrompt,
    Topic.UNSURE: FacesPrompt,
    Topic.ENTRY: FacesPrompt,
    Topic.REDO: FacesPrompt,
}


def _dice_can_answer(question: Question, game: Game) -> bool:
    offer = game.waiting.offer if game.waiting.dice else None
    return offer is not None and any(question.title == asked.prompt for asked in offer.questions)


def prompt_for(panel: Panel, question: Question) -> Prompt:
    game = panel.view.game
    if question.topic is Topic.ENTRY and game and game.meanings:
        return MeaningPrompt(panel, question, game)
    if game and _dice_can_answer(question, game) and panel.view.camera.state != "blind":
        return TrayOrChoices(panel, question)
    return _SCREENS.get(question.topic, ChoicePrompt)(panel, question)
