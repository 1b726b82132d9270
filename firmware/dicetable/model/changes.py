"""Works out what differs after an undo or a correction: chips, cash, and who owes again."""

from collections import Counter

from dicetable.games.values import POT
from dicetable.games.words import listed
from dicetable.model.events import CashedOut, Night
from dicetable.model.ledger import Ledger, Tab
from dicetable.model.money import format_amount
from dicetable.model.people import People
from dicetable.model.replay import Position, gains, transfers_for
from dicetable.model.view import THE_POT, Balance, Change, ChangeKind, Entry, Payment


def change_between(
    was: Position | None,
    now: Position | None,
    currency: str,
    *,
    kind: ChangeKind,
    subject: str,
    entry: Entry | None = None,
    notes: tuple[str, ...] = (),
) -> Change:
    """Returns the change from one position to another of the same game."""
    if was is None or now is None:
        return Change(kind, subject, entry, notes)
    shared = was.moves_shared_with(now.moves)
    due = gains(one.effect for one in now.history[shared:])
    due.subtract(gains(one.effect for one in was.history[shared:]))
    names = max(now.game.setup.players, was.game.setup.players, key=len)
    if not now.game.board.has_chips:
        notes += _verdict(now, shared) + _penalties(due, names, now.game.board.unit)
        due.clear()
    payments = _cash(was, now, names)
    notes += tuple(hand_over(payment, currency) for payment in payments)
    return Change(kind, subject, entry, notes, transfers_for(due), names, payments)


def _verdict(now: Position, shared: int) -> tuple[str, ...]:
    """Gives the verdict on the first bid that was settled after the `shared` moves, if any was."""
    bids = (game.board.bid for game in now.games[shared + 1 :])
    return next(((f"{bid.outcome}.",) for bid in bids if bid and bid.verdict), ())


def _penalties(due: Counter[int], names: tuple[str, ...], unit: str) -> tuple[str, ...]:
    """Says who takes dice or lives back, and who now gives them up."""
    sentences = []
    for seat, name in enumerate(names):
        if change := due[seat]:
            one = "a life" if unit == "lives" else "a die"
            what = one if abs(change) == 1 else f"{abs(change)} {unit}"
            sentences.append(
                f"{name} takes {what} back." if change > 0 else f"{name} loses {what}."
            )
    return tuple(sentences)


def winner_note(was: Position, now: Position) -> tuple[str, ...]:
    """Returns a sentence if the game now has another outcome, and otherwise none."""
    before, after = _winners(was), _winners(now)
    if before == after:
        return ()
    if after is None:
        return ("The game is not over after all.",)
    verb = "win" if len(after) > 1 else "wins"
    instead = f", not {listed(before, 'and')}" if before else ""
    return (f"{listed(after, 'and') if after else 'Nobody'} {verb}{instead}.",)


def reopened_balances(was: Night, now: Night, people: People) -> tuple[Balance, ...]:
    """Returns those who have cashed out, but whom a change leaves with another balance."""
    if not (gone := now.cashed_out(people)):
        return ()
    before, after = (Tab(night, people).balances for night in (was, now))
    return tuple(
        Balance(people[person].name, after.get(person, 0))
        for person in sorted(gone)
        if after.get(person, 0) not in (0, before.get(person, 0))
    )


def cash_from_pot(night: Night, cash_out: CashedOut, people: People) -> int:
    """Returns what a cash-out, coming next in `night`, takes from a carried pot of cash."""
    person, leaving = people[cash_out.person].id, [cash_out.leaving] if cash_out.leaving else []
    staying, gone = (
        Ledger(night.after(events), people.merged).accounts[person].from_pot
        for events in (leaving, [cash_out])
    )
    return gone - staying


def _winners(position: Position) -> list[str] | None:
    result, names = position.game.result, position.game.setup.players
    return [names[seat] for seat in result.winners] if result else None


def _cash(was: Position, now: Position, names: tuple[str, ...]) -> tuple[Payment, ...]:
    """Returns the antes to hand over in a cash game. Where there are chips, they are the cash."""
    if not now.start.coins or now.game.board.has_chips:
        return ()
    due: Counter[int] = Counter()
    for position, sign in ((now, 1), (was, -1)):
        for seat, antes in enumerate(position.game.result.held if position.game.result else ()):
            due[seat] += sign * antes
            due[POT] -= sign * antes
    places = dict(enumerate(names)) | {POT: THE_POT}
    return tuple(
        Payment(places[one.source], places[one.target], one.chips * now.start.stake)
        for one in transfers_for(due)
    )


def hand_over(payment: Payment, currency: str) -> str:
    """Says which cash changes hands after an undo or a correction."""
    amount = format_amount(payment.amount, currency)
    if payment.payee is THE_POT:
        return f"{payment.payer} puts {amount} back in the pot."
    if payment.payer is THE_POT:
        return f"{payment.payee} takes {amount} from the pot."
    return f"{payment.payer} hands {payment.payee} {amount}."
