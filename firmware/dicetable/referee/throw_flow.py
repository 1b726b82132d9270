"""From a press of OK to a counted throw, as a pure state machine: count, wait or ask.

The state is the open question's topic, or None. `TRANSITIONS`, at the end, says what each event
does in each state. `counter` feeds it, and carries out the effects that it returns.
"""

from collections import Counter
from collections.abc import Callable, Mapping

from dicetable.games.values import THROW, Answer, Move, Offer
from dicetable.referee import questions
from dicetable.referee.flow_values import (
    IDLE,
    Candidate,
    Drop,
    Flow,
    NoteMisread,
    Play,
    Redo,
    Settle,
    Situation,
    Trigger,
)
from dicetable.referee.questions import Action, Topic
from dicetable.referee.throws import Faces, Miscount, Throw, Unmoved, judge_afresh
from dicetable.structs import replace

PATIENCE_S: Mapping[str, float] = {"starting": 20.0, "moving": 6.0, "covered": 3.0}
"""How long a press waits for a clear view, for each state of the camera that has none."""
EARLY_S = 1.0
"""A press that finds the dice picked up holds for a hand that comes to throw within this."""
STAND_AFTER_S = 0.7
"""A second OK sooner than this after a throw is a double tap, and does not stand."""
HABIT_S = 3.0
"""In hands-free play, an OK this soon after a count was meant for that throw."""


def advance(flow: Flow, event: Trigger | Action, at: Situation) -> Flow:
    """The flow after `event`. One that the state has no transition for changes nothing."""
    flow = replace(flow, effects=())
    state = flow.question.topic if flow.question else None
    transition = TRANSITIONS[state].get(event) or IN_ANY_STATE.get(event)
    return transition(flow, at) if transition else flow


def begin_offer(offer: Offer, answers: tuple[Answer, ...] = ()) -> Flow:
    """Asks the offer's next question, or with all answered, makes its move."""
    if (question := offer.next_question(answers)) is None:
        return IDLE.after(Play(offer.move(answers)))
    return Flow(questions.offered(question), offer=offer, answers=answers)


# A press


def _first_press(flow: Flow, at: Situation) -> Flow:
    """If the dice are in somebody's hand, the press may be for the throw that they are making."""
    has_nothing_to_do = not (at.pending or at.undone or at.game.waiting.stand)
    if at.hands_free and has_nothing_to_do and at.now - at.moved_at < HABIT_S:
        return IDLE
    pressed = _press(flow, at)
    return replace(pressed, since=at.now) if at.in_hand and not at.pending else pressed


def _press(_flow: Flow, at: Situation) -> Flow:
    waiting = at.game.waiting
    if not waiting.dice:
        return begin_offer(waiting.offer) if waiting.offer else IDLE
    if must_wait(at):
        return Flow(questions.waiting(at.camera), since=at.now)
    if len(at.undone) == waiting.dice:
        return Flow(questions.redo(at.game, at.undone))
    pending, present = at.pending, at.present
    if pending and at.missed:
        in_view = len(pending.seen.rest.arrivals)
        return Flow(questions.missed(at.game, pending.verdict, in_view), about=pending)
    # The tray as it lies may make more sense: a die too many has been taken out.
    if pending and (isinstance(pending.verdict, Throw) or not _shows_a_throw(present)):
        return _judge(pending, at)
    return _judge(present, at) if present else _without_camera(at)


def must_wait(at: Situation) -> bool:
    """Says whether a press has to wait. A throw that is sure counts under a passing arm."""
    is_sure = at.pending and isinstance(at.pending.verdict, Throw) and at.pending.verdict.is_sure
    return at.camera in PATIENCE_S and not (is_sure and at.camera == "covered")


def lacks_dice(at: Situation) -> bool:
    """Says whether fewer dice have landed than a whole throw may have."""
    verdict = at.pending.verdict if at.pending and not at.missed else None
    if isinstance(verdict, Throw):
        return bool(verdict.lost_die) or (verdict.unproven and not verdict.knocked_over)
    return isinstance(verdict, Miscount) and len(verdict.faces) < at.game.waiting.dice


def _shows_a_throw(about: Candidate | None) -> bool:
    return about is not None and isinstance(about.verdict, Throw) and not about.verdict.unproven


def _without_camera(at: Situation) -> Flow:
    waiting = at.game.waiting
    if waiting.offer:
        return begin_offer(waiting.offer)
    return Flow(questions.enter_or_stand(at.game)) if waiting.stand else _enter(IDLE, at)


def _judge(about: Candidate, at: Situation) -> Flow:
    verdict, waiting = about.verdict, at.game.waiting
    if isinstance(verdict, Throw):
        if verdict.unproven:
            return Flow(questions.unproven(verdict), about=about, throw=verdict)
        return _check(about, verdict, at)
    if waiting.offer and (isinstance(verdict, Unmoved) or not verdict.faces):
        return begin_offer(waiting.offer)
    if isinstance(verdict, Unmoved):
        return _unmoved(about, verdict, at)
    if waiting.stand and not verdict.faces:
        return Flow(questions.stand_or_throw("No dice in view"))
    question = questions.miscount(at.game, verdict, about.seen.rest.reading.doubt)
    refused = Flow(question, about=about)
    return refused if at.hands_free else refused.after(Drop(about.seen))


def _unmoved(about: Candidate, verdict: Unmoved, at: Situation) -> Flow:
    if at.game.waiting.stand is None:
        afresh = judge_afresh(about.seen.rest, at.game)
        lying = afresh if isinstance(afresh, Throw) else None
        return Flow(questions.nothing_moved(lying, verdict), about=about, throw=lying)
    if not verdict.untouched:
        return Flow(questions.stand_or_throw("Nothing thrown"))
    return _stand(IDLE, at) if at.now - at.moved_at >= STAND_AFTER_S else IDLE


def _check(about: Candidate, throw: Throw, at: Situation) -> Flow:
    if throw.doubt is None:
        return _find_kept(about, throw, at)
    return Flow(questions.unsure(at.game, throw), about=about, throw=throw)


def _find_kept(about: Candidate, throw: Throw, at: Situation) -> Flow:
    waiting = at.game.waiting
    if waiting.stand and len(throw.faces) == waiting.dice:
        return _whose(about, throw, waiting.stand, at)
    if len(throw.keeps) == 1 and not throw.lost_die:
        return _count(about, throw.keeps[0] + throw.faces, throw.faces, at)
    return Flow(questions.kept(throw), about=about)


def _whose(about: Candidate, throw: Throw, stand: Move, at: Situation) -> Flow:
    """Every die was thrown: by the same player, or by the next after a stand with no press."""
    stood = at.game.play(stand)[0]
    asked = Flow(questions.whose(at.game, stood, throw.faces, at.arm), about=about)
    if stood.waiting.dice == len(throw.faces) and stood.waiting.seat != at.game.waiting.seat:
        if at.arm == "same":
            return _same_player(asked, at)
        if at.arm == "other" and at.hands_free:
            return _next_player(asked, at)
    return asked


def _count(about: Candidate | None, faces: Faces, thrown: Faces, at: Situation) -> Flow:
    if about and Counter(faces) != Counter(thrown):
        faces = tuple(sorted(faces, key=at.game.faces.index))
    return IDLE.after(Play(Move(THROW, faces), about.seen if about else None, thrown))


# Waiting for the dice


def _keep_waiting(flow: Flow, at: Situation) -> Flow:
    if not must_wait(at):
        return _press(flow, at)
    if at.now - flow.since >= PATIENCE_S[at.camera]:
        return Flow(questions.unsettled(at.camera))
    return replace(flow, question=questions.waiting(at.camera))


def _wait_if_early(flow: Flow, at: Situation) -> Flow:
    early = at.camera in ("covered", "moving") and at.now - flow.since <= EARLY_S
    return Flow(questions.waiting(at.camera), since=at.now) if early else flow


def _close_once_clear(_flow: Flow, at: Situation) -> Flow:
    return Flow(questions.unsettled(at.camera)) if at.camera in PATIENCE_S else IDLE


# Answers


def _stay(flow: Flow, _at: Situation) -> Flow:
    return flow


def _close(_flow: Flow, _at: Situation) -> Flow:
    return IDLE


def _enter(flow: Flow, at: Situation) -> Flow:
    """Asks for the faces, starting from whatever is known of them."""
    about, guess = flow.about, at.game.waiting.kept
    if about and not guess and not isinstance(about.verdict, Unmoved):
        guess = about.verdict.faces
    return Flow(questions.entry(at.game, guess), about=about) if at.game.waiting.dice else flow


def _enter_afresh(_flow: Flow, at: Situation) -> Flow:
    return _enter(IDLE, at)


def _accept_entry(flow: Flow, at: Situation) -> Flow:
    if at.by_meaning:
        move = Move(THROW, at.faces, by_meaning=True)
        return IDLE.after(Play(move, flow.about.seen if flow.about else None))
    return _count(flow.about, at.faces, () if at.game.waiting.kept else at.faces, at)


def _accept_redo(_flow: Flow, at: Situation) -> Flow:
    return IDLE.after(Redo(at.faces))


def _accept_reading(flow: Flow, at: Situation) -> Flow:
    assert flow.about is not None
    assert flow.throw is not None
    checked = _find_kept(flow.about, replace(flow.throw, faces=at.faces), at)
    if at.faces != flow.throw.faces and (picture := flow.about.seen.picture):
        return checked.after(NoteMisread(picture, flow.throw.faces, at.faces))
    return checked


def _count_missed(flow: Flow, at: Situation) -> Flow:
    assert flow.about is not None
    verdict = flow.about.verdict
    return _check(flow.about, verdict, at) if isinstance(verdict, Throw) else _judge(flow.about, at)


def _skip_missed(flow: Flow, _at: Situation) -> Flow:
    assert flow.about is not None
    return IDLE.after(Settle(flow.about.seen, then_press=True))


def _skip_throw(flow: Flow, _at: Situation) -> Flow:
    assert flow.about is not None
    return IDLE.after(Settle(flow.about.seen))


def _recount(flow: Flow, at: Situation) -> Flow:
    """A die that is taken out lands nothing, so the question is still open for the next press."""
    assert flow.about is not None
    changed = at.present and at.present.seen.rest.identities != flow.about.seen.rest.identities
    return _press(flow, at) if changed or must_wait(at) else IDLE


def _count_anyway(flow: Flow, at: Situation) -> Flow:
    assert flow.about is not None
    assert flow.throw is not None
    return _check(flow.about, flow.throw, at)


def _stand(flow: Flow, at: Situation) -> Flow:
    assert at.game.waiting.stand is not None
    settled = [Settle(flow.about.seen)] if flow.about else []
    return IDLE.after(Play(at.game.waiting.stand), *settled)


def _same_player(flow: Flow, at: Situation) -> Flow:
    assert flow.question is not None
    return _count(flow.about, flow.question.faces, flow.question.faces, at)


def _next_player(flow: Flow, at: Situation) -> Flow:
    assert at.game.waiting.stand is not None
    return _same_player(flow, at).after(Play(at.game.waiting.stand))


def _keep(flow: Flow, at: Situation) -> Flow:
    assert flow.question is not None
    thrown = flow.question.faces
    return _count(flow.about, flow.question.choices[at.choice].faces + thrown, thrown, at)


def _answer_offer(flow: Flow, at: Situation) -> Flow:
    assert flow.offer is not None
    question = flow.offer.next_question(flow.answers)
    assert question is not None
    return begin_offer(flow.offer, (*flow.answers, question.answers[at.choice]))


def _close_if_in_place_of_dice(flow: Flow, at: Situation) -> Flow:
    waiting = at.game.waiting
    return IDLE if waiting.dice and flow.offer == waiting.offer else flow


Transitions = Mapping[Trigger | Action, Callable[[Flow, Situation], Flow]]

IN_ANY_STATE: Transitions = {
    Trigger.PRESS: _first_press,
    Trigger.LOOK: _press,
    Trigger.ENTER: _enter_afresh,
    Trigger.DISMISS: _close,
    Trigger.DICE_LANDED: _close,
    Action.ENTER: _enter,
    Action.WAIT: _close,
}
"""The transitions that apply unless a state has its own."""

TRANSITIONS: Mapping[Topic | None, Transitions] = {
    None: {},
    Topic.WAITING: {
        Trigger.TICK: _keep_waiting,
        Trigger.DICE_LANDED: _stay,
        Trigger.PRESS: _stay,
        Action.WAIT: _stay,
    },
    Topic.UNSETTLED: {Trigger.TICK: _close_once_clear, Action.RETRY: _press},
    Topic.MISSED: {Action.COUNT: _count_missed, Action.SKIP: _skip_missed},
    Topic.UNSURE: {Action.ACCEPT: _accept_reading},
    Topic.MISCOUNT: {
        Action.RETRY: _recount,
        Trigger.TICK: _wait_if_early,
    },
    Topic.NOT_THROWN: {
        Action.COUNT: _count_anyway,
        Action.SKIP: _skip_throw,
        Trigger.TICK: _wait_if_early,
        Action.STAND: _stand,
    },
    Topic.WHOSE: {
        Action.COUNT: _same_player,
        Action.NEXT_PLAYER: _next_player,
        Action.STAND: _stand,
    },
    Topic.KEPT: {Action.PICK: _keep},
    Topic.ENTRY: {Action.ACCEPT: _accept_entry, Trigger.DICE_LANDED: _stay},
    Topic.REDO: {Action.ACCEPT: _accept_redo},
    Topic.OFFER: {Action.PICK: _answer_offer, Trigger.DICE_LANDED: _close_if_in_place_of_dice},
}
