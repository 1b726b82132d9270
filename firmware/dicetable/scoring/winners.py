"""Putting right the winner of one of tonight's finished games."""

from collections import Counter

from dicetable.games import GAMES
from dicetable.games.values import LEAVE, POT, WINNER, Move, Result
from dicetable.games.words import counted, listed
from dicetable.model.changes import hand_over, reopened_balances
from dicetable.model.errors import RefusedError
from dicetable.model.events import Corrected, GameRecord, Night, Played
from dicetable.model.money import format_amount
from dicetable.model.people import People, Person
from dicetable.model.replay import Position, make_move, refusing, transfers_for
from dicetable.model.view import THE_POT, Change, ChangeKind, FinishedGame, Payment
from dicetable.scoring.scorekeeper import Scorekeeper


def finished_games(keeper: Scorekeeper) -> tuple[FinishedGame, ...]:
    """Lists tonight's finished games, the latest first."""
    night, people = keeper.state.night, keeper.state.people
    records = [record for record in night.records if record.result] if night else []
    games = [_describe(number, record, people) for number, record in enumerate(records, 1)]
    return tuple(reversed(games))


def correct_winner(
    keeper: Scorekeeper, person_id: int, number: int | None = None, *, lost: bool = False
) -> Change:
    """Gives a finished game, by default the latest, to somebody else. `lost` names its loser."""
    state = keeper.now()
    if (night := state.night) is None:
        raise RefusedError("No night is open. Reopen the last one first.")
    index = _index_of(night, number)
    record, person = night.records[index], state.people[person_id]
    played = _naming(keeper, record, person, lost=lost)
    assert record.result is not None
    assert played.result is not None
    if played.result.winners == record.result.winners:
        raise RefusedError(f"{person.name} {'lost' if lost else 'won'} that game already.")
    later = night.records[index + 1 :]
    built_on = any(other.start.game == record.start.game for other in later)
    if built_on and played.result.carry != record.result.carry:
        raise RefusedError("That hand's pot has been carried into the next, so it must stand.")
    event = Corrected((record.moves[-1], played), index) if later else played
    keeper.commit(state.after(event), event)
    keeper.store.back_up()
    return winner_change(ChangeKind.CORRECTION, night, night.after([event]), index, state.people)


def winner_change(kind: ChangeKind, was: Night, now: Night, index: int, people: People) -> Change:
    """Says what changes hands, now that the game at `index` has another winner."""
    record, before = now.records[index], was.records[index].result
    assert before is not None
    assert record.result is not None
    number = sum(1 for one in now.records[: index + 1] if one.result)
    outcome = _describe(number, record, people).outcome
    names = dict(enumerate(people[person].name for person in record.people)) | {POT: THE_POT}
    start = record.start
    moved = [
        Payment(names[one.source], names[one.target], one.chips * (start.stake or 1))
        for one in transfers_for(_gains(before, record.result))
    ]
    if not start.stake:
        notes = [] if GAMES[start.game].about.antes else [_on_the_tab(one) for one in moved]
    elif start.coins:
        notes = [hand_over(one, now.currency) for one in moved]
    else:
        notes = [_on_the_tab(one, now.currency) for one in moved]
    balances = reopened_balances(was, now, people)
    notes += [balance.sentence(now.currency) for balance in balances]
    payments = tuple(moved) if start.coins else ()
    subject = f"{outcome} game {number}"
    return Change(kind, subject, notes=tuple(notes), payments=payments, balances=balances)


def _gains(before: Result, after: Result) -> Counter[int]:
    """Returns how many more chips each seat and the pot end with."""
    gained = Counter({POT: after.carry - before.carry})
    for sign, result in ((1, after), (-1, before)):
        for seat, (held, bought) in enumerate(zip(result.held, result.bought, strict=True)):
            gained[seat] += sign * (held - bought)
    return gained


def _on_the_tab(moved: Payment, currency: str | None = None) -> str:
    """Words a change that only the tally shows. Without a currency, the amount is in chips."""
    amount = format_amount(moved.amount, currency) if currency else counted(moved.amount, "chip")
    source, target = ("the pot" if name is THE_POT else name for name in (moved.payer, moved.payee))
    return f"The tally moves {amount} from {source} to {target}."


def _index_of(night: Night, number: int | None) -> int:
    finished = [index for index, record in enumerate(night.records) if record.result]
    if not finished:
        raise RefusedError("No game has finished tonight. To end this one, say who won.")
    if number is not None and not 1 <= number <= len(finished):
        raise RefusedError(f"There is no game {number}: {len(finished)} finished tonight.")
    return finished[-1 if number is None else number - 1]


def _naming(keeper: Scorekeeper, record: GameRecord, person: Person, *, lost: bool) -> Played:
    """Returns the move that makes `person` the winner of a finished game, or its one loser."""
    state = keeper.state
    seated = [state.people[who] for who in record.people]
    if person not in seated:
        raise RefusedError(f"{person.name} did not play in that game.")
    if (position := keeper.position_of(record, state.people)) is None:
        raise RefusedError("That game was played under another release's rules, so it must stand.")
    if lost != position.game.has_one_loser:
        wanted = "one winner, so name them" if lost else "one loser, so name them: loser NAME"
        raise RefusedError(f"That game has {wanted}.")
    move = Move(WINNER, seat=seated.index(person))
    with refusing():
        return make_move(position.game, state.revision + 1, move, record.moves[-1].seconds)[1]


def _describe(number: int, record: GameRecord, people: People) -> FinishedGame:
    assert record.result is not None
    seated = [people[person] for person in record.people]
    gone: set[int | None] = set()
    for played in record.moves:
        if played.move.verb == LEAVE:
            gone.add(played.move.seat)
        elif played.person is not None:
            gone.discard(played.move.seat)
    has_one_loser = Position.opening(record.start, people).game.has_one_loser
    if has_one_loser:
        outcome = f"{seated[record.result.bought.index(max(record.result.bought))].name} lost"
    else:
        winners = [seated[seat].name for seat in record.result.winners]
        outcome = f"{listed(winners or ['Nobody'], 'and')} won"
    stayed = tuple(person for seat, person in enumerate(seated) if seat not in gone)
    return FinishedGame(number, record.start.title, outcome, has_one_loser, stayed)
