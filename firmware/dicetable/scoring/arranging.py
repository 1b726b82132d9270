"""The verbs for households, for payments that have been made, and for a night's group.

Each returns a sentence that says how things now stand.
"""

from collections.abc import Iterable

from dicetable.games.words import listed, quote
from dicetable.model.arrangements import Arrangement, noting, without_last
from dicetable.model.errors import RefusedError
from dicetable.model.events import Debt, Night
from dicetable.model.ledger import Tab
from dicetable.model.money import format_amount, parse_amount
from dicetable.model.names import clean_name, name_key
from dicetable.model.people import People, Person
from dicetable.model.view import Change, ChangeKind
from dicetable.reports.archive import Archive
from dicetable.scoring.night import commit_night, find_night
from dicetable.scoring.scorekeeper import Scorekeeper
from dicetable.structs import replace


def set_payer(keeper: Scorekeeper, member_ids: Iterable[int], payer_id: int | None) -> str:
    """Has one person pay for others, tonight and on later nights. With None they pay alone."""
    state = keeper.now()
    people = state.people
    members = list(dict.fromkeys(people[person] for person in member_ids))
    if not members:
        raise RefusedError("Say who is paid for: Dad pays for Emma, Noah.")
    payer = None if payer_id is None else people[payer_id]
    after = people.paid_for([member.id for member in members], payer.id if payer else None)
    names = listed((member.name for member in members), "and")
    if payer is None:
        subject, said = f"{names} paying alone", f"{names} pay{'s' * (len(members) == 1)} alone"
    else:
        _check_no_circle(people, members, payer)
        subject, said = f"{payer.name} paying for {names}", f"{payer.name} pays for {names}"
    if after.paid_by == people.paid_by:
        raise RefusedError(f"{said} already.")
    keeper.commit(replace(noting(state, subject), people=after))
    if state.latest and state.latest.closed:
        return f"{said} from the next night on. To change the last night, reopen it."
    return f"{said}."


def _check_no_circle(people: People, members: list[Person], payer: Person) -> None:
    if payer in members:
        raise RefusedError(f"{payer.name} is the one who pays. Name only the others after 'for'.")
    for member in members:
        alone = people.paid_for([member.id], None)
        if alone.payers(alone.paid_by.items()).get(payer.id) == member.id:
            raise RefusedError(f"{member.name} pays for {payer.name}. End that first.")


def tick_payment(
    keeper: Scorekeeper,
    payer: str,
    payee: str,
    amount: str | None,
    *,
    made: bool,
    night: int | None,
) -> str:
    """Ticks a payment of the tally as made, or takes the tick off. `amount`, if given, must fit."""
    people, found = keeper.state.people, find_night(keeper, night)
    one, other = _known(people, payer), _known(people, payee)
    tab = Tab(found, people)
    due, paid = list(tab.settlement.debts), list(tab.paid)
    source, target = (due, paid) if made else (paid, due)
    debt = _payment(source, one, other, amount, found.currency, made=made)
    source.remove(debt)
    target.append(debt)
    money = format_amount(debt[2], found.currency)
    changed = replace(found, paid=tuple(paid), due=() if tab.banker else tuple(due))
    subject = f"{'ticking' if made else 'unticking'} {one.name}'s {money} to {other.name}"
    _change_night(keeper, found, changed, subject)
    return f"{one.name} has {'' if made else 'not '}paid {other.name} {money}."


def _known(people: People, name: str) -> Person:
    if person := people.find(name):
        return person
    raise RefusedError(f"Nobody is called {quote(name)}.")


def _payment(
    among: list[Debt], payer: Person, payee: Person, amount: str | None, code: str, *, made: bool
) -> Debt:
    theirs = [debt for debt in reversed(among) if debt[:2] == (payer.id, payee.id)]
    state = "still to be made" if made else "ticked as made"
    if not theirs:
        raise RefusedError(f"No payment from {payer.name} to {payee.name} is {state}.")
    wanted = None if amount is None else parse_amount(amount, code)
    if debt := next((debt for debt in theirs if wanted in (None, debt[2])), None):
        return debt
    real = format_amount(theirs[0][2], code)
    raise RefusedError(f"The payment from {payer.name} to {payee.name} that is {state} is {real}.")


def set_group(keeper: Scorekeeper, name: str | None, night: int | None = None) -> str:
    """Files a night, by default the latest, under a group. A known one keeps its spelling."""
    found = find_night(keeper, night)
    if name is not None:
        name = clean_name(name)
        known = Archive(keeper.data).groups().names
        name = next((group for group in known if name_key(group) == name_key(name)), name)
    where = f"under {name}" if name else "under no group"
    if name == found.group:
        raise RefusedError(f"Night {found.id} is filed {where} already.")
    _change_night(keeper, found, replace(found, group=name), f"filing night {found.id} {where}")
    return f"Night {found.id} is filed {where}."


def _change_night(keeper: Scorekeeper, was: Night, now: Night, subject: str) -> None:
    commit_night(keeper, noting(keeper.now(), subject, (was.id, was.as_heading())), now)


def take_back(keeper: Scorekeeper, last: Arrangement) -> Change:
    """Undoes the last of these changes, and nothing else that has changed since."""
    state = without_last(keeper.now())
    if last.night is None:
        keeper.commit(replace(state, people=replace(state.people, paid_by=dict(last.paid_by))))
    else:
        number, was = last.night
        night = replace(find_night(keeper, number), group=was.group, paid=was.paid, due=was.due)
        commit_night(keeper, state, night)
    return Change(ChangeKind.UNDO_ARRANGEMENT, last.subject)
