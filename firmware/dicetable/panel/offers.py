"""The moves that a game offers, asked a question at a time."""

from functools import partial

from dicetable.games.values import Offer
from dicetable.panel.stack import Panel
from dicetable.panel.widgets import Choice, Row


def take_offer(panel: Panel, offer: Offer, answers: tuple[str, ...] = ()) -> None:
    if len(answers) == len(offer.questions):
        panel.box.croupier.do(lambda keeper: keeper.type(" ".join((offer.verb, *answers))))
        panel.home()
        return
    question = offer.questions[len(answers)]
    rows = [
        Row(answer.label, partial(take_offer, panel, offer, (*answers, answer.words)))
        for answer in question.answers
    ]
    panel.open(Choice(panel, question.prompt, rows))
