"""The screens for households, for ticking off payments, and for filing a night under a group."""

from collections.abc import Callable, Sequence
from functools import partial

from dicetable.model.money import format_number
from dicetable.model.people import Person
from dicetable.model.view import Payment
from dicetable.panel.toolkit.entry import Speller
from dicetable.panel.toolkit.menu import Menu, Picker, Row
from dicetable.panel.toolkit.navigation import Panel
from dicetable.panel.toolkit.notice import Loading, Notice
from dicetable.referee.commands import SetGroup, SetPayer, TickPayment
from dicetable.reports.all_time import Groups
from dicetable.reports.tally import Tally

Then = Callable[[], object]


class PaymentsMenu(Menu):
    """Lists the payments, where OK ticks or unticks one. `changed` is given each new tally."""

    title = "Tick off"

    def __init__(self, panel: Panel, tally: Tally, changed: Callable[[Tally], object]) -> None:
        super().__init__(panel)
        self._tally, self._changed = tally, changed

    def rows(self) -> list[Row]:
        tally = self._tally
        self.aside = f"{len(tally.payments)} to pay"
        rows = [
            Row(
                payment.payer,
                partial(self._tick, payment, made=not made),
                "paid" if made else tally.money(payment.amount),
                tally.sentence(payment, "has paid" if made else "pays"),
            )
            for payment, made in tally.checklist
        ]
        return [*rows, Row("Done", self.panel.close)]

    def _tick(self, payment: Payment, *, made: bool) -> None:
        def keep(tally: Tally) -> None:
            self._tally = tally
            self._changed(tally)

        amount, night = format_number(payment.amount, self._tally.currency), self._tally.night
        # The list is read again even after a refusal, since a phone may have changed it.
        try:
            self.send(TickPayment(payment.payer, payment.payee, amount, made, night))
        finally:
            load = partial(self.context.archive.tally, night)
            self.panel.open(Loading(self.panel, self.title, load, keep))


def choose_household(panel: Panel, people: Sequence[Person], then: Then) -> None:
    """Asks who is paid for, and then by whom."""

    def keep(member: Person, payer: Person | None) -> None:
        said = None
        if payer != panel.view.payers.get(member.id):
            said = panel.send(SetPayer((member.id,), payer.id if payer else None))
        then()
        if said and panel.view.night is None:
            panel.open(Notice(panel, "Households", said))

    def choose_payer(member: Person) -> None:
        others = [person for person in panel.view.roster if person.id != member.id]
        rows = [Row("Pays alone", partial(keep, member, None))]
        rows += [Row(payer.name, partial(keep, member, payer)) for payer in others]
        panel.open(Picker(panel, "Who pays?", rows))

    payers = {member: f"by {payer.name}" for member, payer in panel.view.payers.items()}
    rows = [Row(one.name, partial(choose_payer, one), payers.get(one.id, "")) for one in people]
    panel.open(Picker(panel, "Who is paid for?", rows))


def choose_group(panel: Panel, tally: Tally, then: Then) -> None:
    """Lists the groups, with that of the last night with these people first."""

    def keep(name: str | None) -> None:
        if name not in ("", tally.group):
            panel.send(SetGroup(name, tally.night))
        then()

    def show(groups: Groups) -> None:
        names = dict.fromkeys(filter(None, (tally.group, groups.offered, *groups.names)))
        rows = [Row(name, partial(keep, name)) for name in names]
        rows.append(Row("+ New group", lambda: panel.open(Speller(panel, keep))))
        panel.open(Picker(panel, "Group", [*rows, Row("No group", partial(keep, None))]))

    panel.open(Loading(panel, "Group", partial(panel.context.archive.groups, tally.night), show))


def offer_group(panel: Panel, name: str, then: Then) -> None:
    def file() -> None:
        panel.send(SetGroup(name))
        then()

    rows = [Row(name, file, help="As last time with these people"), Row("No group", panel.close)]
    panel.open(Picker(panel, "File the night?", rows))
