"""The table as the pages draw it: every game in the same terms, and names in place of seats."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from zlib import crc32

from dicetable.camera.events import CameraStatus, Preview
from dicetable.games.game import Game
from dicetable.games.values import BANK, POT, Transfer
from dicetable.model.money import format_amount, format_number
from dicetable.model.view import Change, Entry, Plan, View
from dicetable.referee.port import Snapshot
from dicetable.web.keys import Role

Json = dict[str, object]

RECENT = 6
"""Moves that travel with each state. The rest are fetched when somebody asks."""


def page_state(snapshot: Snapshot, role: Role) -> Json:
    view = snapshot.view
    state: Json = {
        "revision": view.revision,
        "role": role,
        "night": view.night,
        "currency": view.currency,
        "paused": view.paused,
        "can_undo": view.can_undo,
        "plan": view.plan and plan_json(view.plan, view.currency),
        "game": view.game and _game(view.game),
        "moves": len(view.history),
        "recent": history_json(view, view.history[-RECENT:]),
        "change": view.change and change_json(view.change, view),
    }
    if may_see_screen(snapshot, role):
        # The checksum makes a change to the picture alone into news.
        state |= {"screen": snapshot.screen, "frame": crc32(snapshot.image.tobytes())}
    if role is not Role.HOST:
        return state
    return state | {
        "roster": [vars(person) for person in view.roster],
        "sight": _sight(view.camera) | {"averted": bool(view.game and view.game.hidden)},
        "aiming": view.preview and _aiming(view.preview),
        "taught": view.taught and vars(view.taught),
    }


def may_see_screen(snapshot: Snapshot, role: Role) -> bool:
    return role is Role.HOST or not snapshot.secret


def plan_json(plan: Plan, currency: str) -> Json:
    """As `POST /api/game` takes it, and `stake_text` as people read it."""
    return {
        "game": plan.game,
        "players": plan.players,
        "dice": plan.dice,
        "rules": plan.rules,
        "stake": format_number(plan.stake, currency) if plan.stake else "",
        "stake_text": format_amount(plan.stake, currency) if plan.stake else "",
        "coins": plan.coins,
    }


def history_json(view: View, entries: Iterable[Entry]) -> list[Json]:
    names = _names(view)
    return [
        {
            "id": entry.id,
            "who": None if entry.effect.seat is None else names[entry.effect.seat],
            "text": entry.text,
            "faces": entry.faces,
            "transfers": _transfers(entry.handed_over(view.game) if view.game else (), names),
            "news": entry.effect.news,
            "picture": entry.picture,
        }
        for entry in entries
    ]


def change_json(change: Change, view: View) -> Json:
    return {
        "text": change.text,
        "transfers": _transfers(change.transfers, change.names or _names(view)),
    }


def _game(game: Game) -> Json:
    board, waiting, result, names = game.board, game.waiting, game.result, game.setup.players
    return {
        "name": game.about.name,
        "title": game.about.title,
        "kind": game.setup.dice,
        "rules": game.setup.rules,
        "faces": game.faces,
        "key": game.key,
        "timed": game.time_cap is not None,
        "fixable": game.about.fixable,
        "prize_label": board.prize_label,
        "prize": board.prize,
        "unit": board.unit,
        "lines": board.lines,
        "seats": [
            {"name": name, "standing": board.standings[seat], "out": seat in board.out}
            for seat, name in enumerate(names)
        ],
        "turn": waiting.seat,
        "dice": waiting.dice,
        "kept": waiting.kept,
        "stand": waiting.stand and waiting.stand.verb,
        "asks": waiting.offer and asdict(waiting.offer),
        "offers": [asdict(offer) for offer in game.offers],
        "result": result and {"winners": result.winners, "pot": result.pot, "carry": result.carry},
    }


def _names(view: View) -> Sequence[str]:
    return view.game.setup.players if view.game else ()


def _transfers(transfers: Iterable[Transfer], names: Sequence[str]) -> list[Json]:
    places = {POT: "the pot", BANK: "the bank", **dict(enumerate(names))}
    return [
        {"from": places[one.source], "to": places[one.target], "chips": one.chips}
        for one in transfers
        if one.source in places and one.target in places
    ]


def _sight(sight: CameraStatus) -> Json:
    reading = sight.rest.reading if sight.rest else None
    return {
        "state": sight.state,
        "fault": sight.fault,
        "knocked": sight.knocked,
        "faces": reading and reading.faces,
        "doubt": reading and reading.reason,
        "stamp": crc32(sight.picture) if sight.picture else None,
    }


def _aiming(preview: Preview) -> Json:
    return {"advice": preview.advice, "stamp": crc32(preview.picture)}
