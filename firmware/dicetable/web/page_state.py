"""The table as the pages draw it: every game in the same terms, and names in place of seats."""

from collections.abc import Iterable, Sequence
from zlib import crc32

from dicetable.camera.events import CameraStatus, Preview, Taught
from dicetable.games.game import Game
from dicetable.games.values import BANK, POT, Offer, Transfer
from dicetable.model.money import format_amount, format_number
from dicetable.model.view import Change, Entry, Payment, Plan, View
from dicetable.referee import wording
from dicetable.referee.port import Snapshot
from dicetable.referee.questions import Question
from dicetable.referee.view import LOOKS_A_FACE, Lesson, TableView
from dicetable.web.keys import Role
from dicetable.web.schema import state as wire

RECENT = 6
"""Moves that travel with each state. The rest are fetched when somebody asks."""


def page_states(
    snapshot: Snapshot, guests: wire.Guests, tray: wire.Tray | None
) -> dict[Role, wire.PageState]:
    """What each role's pages are told. Most of it is the same, and is made once."""
    view = snapshot.view
    shared: wire.PageState = {
        "revision": view.revision,
        "role": Role.WATCH.value,
        "night": view.night,
        "date": view.date,
        "currency": view.currency,
        "banker": view.banker.name if view.banker else None,
        "paused": view.paused,
        "can_undo": view.can_undo,
        "plan": plan_json(view.plan, view.currency) if view.plan else None,
        "game": _game(view.game, view) if view.game else None,
        "moves": len(view.history),
        "recent": history_json(view, view.history[-RECENT:]),
        "change": change_json(view.change, view) if view.change else None,
        "guests": guests,
        "tray": tray,
    }
    with_screen = shared.copy()
    with_screen["screen"] = snapshot.screen
    # The checksum makes a change to the picture alone into news.
    with_screen["frame"] = crc32(snapshot.image.tobytes())
    states = {}
    for role in Role:
        states[role] = (with_screen if may_see_screen(snapshot, role) else shared).copy()
        states[role]["role"] = role.value
    _add_hosts_part(states[Role.HOST], view)
    return states


def _add_hosts_part(state: wire.PageState, view: TableView) -> None:
    state["roster"] = [
        {
            "id": person.id,
            "name": person.name,
            "stand_in": person.stand_in,
            "cashed_out": person.id in view.cashed_out,
        }
        for person in view.roster
    ]
    state["join_seats"] = _join_seats(view.game) if view.game else []
    state["question"] = _question(view.question) if view.question else None
    state["notice"] = view.notice
    state["sight"] = _sight(view.camera, averted=bool(view.game and view.game.hidden))
    state["is_aiming"] = view.aiming
    state["aiming"] = _aiming(view.preview) if view.preview else None
    state["taught_sets"] = dict(view.taught_sets)
    state["taught"] = _taught(view.taught) if view.taught else None
    state["lesson"] = _lesson(view.lesson) if view.lesson else None


def may_see_screen(snapshot: Snapshot, role: Role) -> bool:
    return role is Role.HOST or not snapshot.secret


def plan_json(plan: Plan, currency: str) -> wire.Plan:
    return {
        "game": plan.game,
        "players": plan.players,
        "dice": plan.dice,
        "rules": plan.rules,
        "stake": format_number(plan.stake, currency) if plan.stake else "",
        "stake_text": format_amount(plan.stake, currency) if plan.stake else "",
        "lapsed_stake": plan.lapsed_stake,
        "coins": plan.coins,
    }


def history_json(view: View, entries: Iterable[Entry]) -> list[wire.Move]:
    if (game := view.game) is None:
        return []
    names = game.setup.players
    return [
        {
            "id": entry.id,
            "who": None if entry.effect.seat is None else names[entry.effect.seat],
            "seat": entry.effect.seat,
            "text": entry.text,
            "faces": entry.faces,
            "transfers": _transfers(entry.handed_over(game), names),
            "seat_transfers": _seat_transfers(entry.handed_over(game)),
            "handovers": wording.handovers(view, entry),
            "news": entry.effect.news,
            "picture": entry.picture,
        }
        for entry in entries
    ]


def change_json(change: Change, view: View) -> wire.Change:
    return {
        "kind": change.kind.value,
        "text": change.text,
        "transfers": _transfers(change.transfers, change.names),
        "seat_transfers": _seat_transfers(change.transfers),
        "handovers": wording.handovers(view, change),
        "payments": payments_json(change.payments, view.currency),
    }


def payments_json(payments: Iterable[Payment], currency: str) -> list[wire.Payment]:
    return [
        {
            "from": payment.payer,
            "to": payment.payee,
            "amount": payment.amount,
            "text": format_amount(payment.amount, currency),
        }
        for payment in payments
    ]


def _game(game: Game, view: View) -> wire.Game:
    board, waiting, result = game.board, game.waiting, game.result
    return {
        "name": game.about.name,
        "title": game.about.title,
        "kind": game.setup.dice,
        "rules": game.setup.rules,
        "terms": game.terms,
        "faces": game.faces,
        "key": game.key,
        "timed": game.time_cap is not None,
        "fixable": game.about.fixable,
        "antes": game.about.antes,
        "prize_label": board.prize_label,
        "prize": board.prize,
        "prize_text": wording.money_at_stake(view),
        "unit": board.unit,
        "numbered": view.numbered,
        "lines": board.lines,
        "seats": [
            {
                "id": person.id,
                "name": person.name,
                "standing": board.standings[seat],
                "out": seat in board.out,
                "stand_in": person.stand_in,
            }
            for seat, person in enumerate(view.seats)
        ],
        "order": board.order,
        "turn": waiting.seat,
        "dice": waiting.dice,
        "kept": waiting.kept,
        "stand": waiting.stand.verb if waiting.stand else None,
        "asks": _offer(waiting.offer) if waiting.offer else None,
        "offers": [_offer(offer) for offer in game.offers],
        "result": (
            {"winners": result.winners, "pot": result.pot, "carry": result.carry}
            if result
            else None
        ),
    }


def _join_seats(game: Game) -> list[wire.JoinSeat]:
    where = game.join_seats
    return [
        {"label": answer.label, "right_of": answer.seat}
        for answer in (where.answers if where else ())
        if answer.seat is not None
    ]


def _offer(offer: Offer) -> wire.Offer:
    return {
        "label": offer.label,
        "verb": offer.verb,
        "questions": [
            {
                "prompt": question.prompt,
                "answers": [{"label": one.label, "words": one.words} for one in question.answers],
            }
            for question in offer.questions
        ],
    }


def _transfers(transfers: Iterable[Transfer], names: Sequence[str]) -> list[wire.Transfer]:
    places = {POT: "the pot", BANK: "the bank", **dict(enumerate(names))}
    return [
        {
            "from": places[one.source],
            "to": places[one.target],
            "chips": one.chips,
        }
        for one in transfers
    ]


def _seat_transfers(transfers: Iterable[Transfer]) -> list[wire.SeatTransfer]:
    return [{"source": one.source, "target": one.target, "chips": one.chips} for one in transfers]


def _question(question: Question) -> wire.Question:
    return {
        "id": question.id,
        "topic": question.topic.value,
        "title": question.title,
        "text": question.text,
        "advice": question.advice,
        "choices": [
            {"action": one.action.value, "label": one.label, "help": one.help, "faces": one.faces}
            for one in question.choices
        ],
        "default": question.default,
        "faces": question.faces,
        "marked": question.marked,
    }


def _sight(camera: CameraStatus, *, averted: bool) -> wire.Sight:
    reading = camera.rest.reading if camera.rest else None
    return {
        "state": camera.state,
        "fault": camera.fault,
        "knocked": camera.knocked,
        "faces": reading.faces if reading else None,
        "doubt": reading.reason if reading else None,
        "stamp": crc32(camera.picture) if camera.picture else None,
        "averted": averted,
    }


def _aiming(preview: Preview) -> wire.Aiming:
    return {"advice": preview.advice, "usable": preview.usable, "stamp": crc32(preview.picture)}


def _taught(taught: Taught) -> wire.Taught:
    return {
        "face": taught.face,
        "count": taught.count,
        "done": taught.done,
        "problem": taught.problem,
        "alike": taught.alike,
    }


def _lesson(lesson: Lesson) -> wire.Lesson:
    return {
        "like": lesson.kind,
        "faces": lesson.faces,
        "looks": lesson.looks,
        "looks_needed": LOOKS_A_FACE,
        "busy": lesson.busy,
    }
