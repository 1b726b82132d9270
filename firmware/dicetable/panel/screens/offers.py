"""The moves that a game offers, asked a question at a time."""

from functools import partial

from dicetable.games.values import Offer
from dicetable.panel.toolkit.navigation import Panel
from dicetable.panel.toolkit.widgets import Choice, Row
from dicetable.referee.typed_moves import type_move


def take_offer(panel: Panel, offer: Offer, answers: tuple[str, ...] = ()) -> None:
    if len(answers) == len(offer.questions):
        panel.box.referee.do(lambda keeper: type_move(keeper, " ".join((offer.verb, *answers))))
        panel.home()
        return
    question = offer.questions[len(answers)]
    rows = [
        Row(answer.label, partial(take_offer, panel, offer, (*answers, answer.words)))
        for answer in question.answers
    ]
    panel.open(Choice(panel, question.prompt, rows))
