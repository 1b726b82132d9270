"""What all of the pages' JSON is made from. `make wire` writes their `wire.d.ts` from its types.

A struct of the table's own is sent as it is. Where a page needs less, or a property, a struct whose
name ends in `Json` lists what it gets, and `fill` copies that by name. The pages know it without
the ending.
"""

from collections.abc import Iterable
from http import HTTPStatus
from typing import Literal, TypeVar

from msgspec import UNSET, Struct, UnsetType, convert

from dicetable.errors import DicetableError
from dicetable.model.money import format_amount
from dicetable.model.people import Person
from dicetable.model.view import Payment

S = TypeVar("S", bound=Struct)

RefusalCode = Literal["no-longer-fits", "name-taken", "needs-stake", "dice-exist", "link-ended"]


class HttpError(DicetableError):
    """A request is turned down, with this status."""

    def __init__(self, status: HTTPStatus, message: str) -> None:
        super().__init__(message)
        self.status = status


class LinkEndedError(HttpError):
    """The code in a link lets nobody in. The message says why, for the page to show."""

    def __init__(self, message: str) -> None:
        super().__init__(HTTPStatus.UNAUTHORIZED, message)


class Body(Struct, frozen=True, kw_only=True):
    """Holds what any POST may carry. A misspelt field is refused, never ignored."""

    if_revision: int | None = None


class OnOffBody(Body, frozen=True):
    on: bool


class Refusal(Struct, frozen=True):
    """Says why a request was refused. It is sent with the fields of the state."""

    error: str
    code: RefusalCode | UnsetType = UNSET
    """Names a refusal that has a way on, so that no script need read `error`."""
    other: Person | UnsetType = UNSET
    """With "name-taken", this is who has the name, if the two can be merged."""


class PaymentJson(Struct, frozen=True, rename={"payer": "from", "payee": "to"}):
    payer: str
    payee: str
    amount: int
    text: str


def fill(kind: type[S], /, *sources: object, **given: object) -> S:
    """Makes a `kind` from the `given` fields, and the sources' attributes of the same names.

    The first source that has a name gives it. Structs within are filled by name too.
    """
    fields = {}
    for name, sent_as in zip(kind.__struct_fields__, kind.__struct_encode_fields__, strict=True):
        value = given.pop(name, UNSET)
        for source in sources:
            if value is UNSET:
                value = getattr(source, name, UNSET)
        if value is not UNSET:
            fields[sent_as] = value
    assert not given, f"{kind.__name__} has no field {next(iter(given))}"
    return convert(fields, kind, from_attributes=True)


def payments_json(payments: Iterable[Payment], currency: str) -> tuple[PaymentJson, ...]:
    return tuple(
        fill(PaymentJson, payment, text=format_amount(payment.amount, currency))
        for payment in payments
    )
