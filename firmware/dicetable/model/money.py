"""Amounts as people type and read them. Everywhere else, money is whole minor units."""

import re
import unicodedata
from dataclasses import dataclass

from dicetable.model.errors import RefusedError


@dataclass(frozen=True)
class Currency:
    code: str
    name: str
    symbol: str
    decimals: int = 2


PLAIN = "XXX"
"""ISO 4217's "no currency": bare numbers, until somebody says what they are playing for."""

CURRENCIES = {
    currency.code: currency
    for currency in (
        Currency(PLAIN, "No symbol", ""),
        Currency("GBP", "Pound", "£"),
        Currency("EUR", "Euro", "€"),
        Currency("USD", "US dollar", "$"),
        Currency("CAD", "Canadian dollar", "$"),
        Currency("AUD", "Australian dollar", "$"),
        Currency("NZD", "New Zealand dollar", "$"),
        Currency("MXN", "Mexican peso", "$"),
        Currency("BRL", "Real", "R$"),
        Currency("CHF", "Swiss franc", "CHF"),
        Currency("SEK", "Swedish krona", "kr"),
        Currency("NOK", "Norwegian krone", "kr"),
        Currency("DKK", "Danish krone", "kr"),
        Currency("PLN", "Złoty", "zł"),
        Currency("CZK", "Koruna", "Kč"),
        Currency("INR", "Rupee", "₹"),
        Currency("ZAR", "Rand", "R"),
        Currency("JPY", "Yen", "¥", decimals=0),
        Currency("KRW", "Won", "₩", decimals=0),
    )
}

MAX_AMOUNT = 1_000_000
"""Minor units. A larger stake is a slip of the finger, and its totals would not fit the panel."""

_MINOR_MARKS = ("c", "¢", "ct", "cent", "cents", "p", "pence")
_SYMBOL_FOLLOWS = ("CHF", "kr", "zł", "Kč")
_AMOUNT = re.compile(r"([^0-9.,]{0,6}?) ?([0-9.,' ]{0,15}[0-9]) ?([^0-9.,]{0,6})")
_GROUPED = re.compile(r"[1-9][0-9]{0,2}([.,' ])[0-9]{3}(\1[0-9]{3})*")


def currency_code(text: str) -> str:
    """The code in `CURRENCIES` for a code in any case, or for a symbol."""
    if found := _marked_by(text.strip()):
        return found[0]
    raise RefusedError(f"There is no currency {text[:12]!r}. Use one of {', '.join(CURRENCIES)}.")


def currency_of(text: str, currency: str) -> str:
    """The currency that a typed amount is in: `currency`, unless its symbol says otherwise."""
    found = _marked_by(_split(text)[0])
    return found[0] if found and currency not in found else currency


def parse_amount(text: str, currency: str) -> int:
    """`0.25`, `0,25`, `25c` or `£1` in minor units. Another currency's symbol is refused."""
    mark, number = _split(text)
    if (named := currency_of(text, currency)) != currency and currency != PLAIN:
        raise RefusedError(f"{text.strip()} is in {named}, but the night is in {currency}.")
    decimals = CURRENCIES[currency].decimals
    if mark.casefold() in _MINOR_MARKS:
        if decimals == 0:
            raise RefusedError(f"{currency} has no cents. Give a whole amount.")
        decimals = 0
    whole, fraction = _digits(number, decimals)
    if len(fraction.rstrip("0")) > decimals:
        smallest = format_amount(1, currency)
        raise RefusedError(f"{text.strip()} is finer than the smallest coin, {smallest}.")
    minor = int(whole + fraction[:decimals].ljust(decimals, "0"))
    if minor > MAX_AMOUNT:
        raise RefusedError(f"An amount is at most {format_amount(MAX_AMOUNT, currency)}.")
    return minor


def format_number(minor: int, currency: str) -> str:
    """The amount with no symbol: `-1.25`."""
    decimals = CURRENCIES[currency].decimals
    whole, fraction = divmod(abs(minor), 10**decimals)
    digits = f"{whole}.{fraction:0{decimals}}" if decimals else str(whole)
    return f"-{digits}" if minor < 0 else digits


def format_amount(minor: int, currency: str, *, signed: bool = False) -> str:
    """`£1.25` or `-£1.25`; with `signed`, a gain is `+£1.25`."""
    symbol, digits = CURRENCIES[currency].symbol, format_number(abs(minor), currency)
    sign = "-" if minor < 0 else "+" if signed and minor else ""
    return f"{sign}{digits} {symbol}" if symbol in _SYMBOL_FOLLOWS else f"{sign}{symbol}{digits}"


def _marked_by(mark: str) -> list[str]:
    return [
        code
        for code, currency in CURRENCIES.items()
        if mark and mark.casefold() in (code.casefold(), currency.symbol.casefold())
    ]


def _split(text: str) -> tuple[str, str]:
    """The symbol or unit, if any, and the number."""
    text = " ".join(unicodedata.normalize("NFKC", text).split())
    if found := _AMOUNT.fullmatch(text):
        before, number, after = (part.strip() for part in found.groups())
        if "-" in before or "\N{MINUS SIGN}" in before:
            raise RefusedError(f"An amount cannot be negative: {text!r}.")
        mark = before or after
        known = not mark or _marked_by(mark) or after.casefold() in _MINOR_MARKS
        if known and not (before and after):
            return mark, number
    raise RefusedError(f"{text[:24]!r} is not an amount. Write it like 0.25, 25c or £1.")


def _digits(number: str, decimals: int) -> tuple[str, str]:
    """The digits before and after the decimal mark, whichever mark that is."""
    if grouped := _GROUPED.fullmatch(number):
        digits = number.replace(grouped[1], "")
        if decimals and grouped[1] in ".," and not grouped[2]:
            raise RefusedError(
                f"{number} is finer than the smallest coin, unless it means {digits}. "
                "Leave out the thousands mark."
            )
        return digits, ""
    parts = re.fullmatch(r"(.*?)(?:([.,])([0-9]+))?", number)
    assert parts is not None
    whole, mark, fraction = parts.groups("")
    if (grouped := _GROUPED.fullmatch(whole)) and grouped[1] != mark:
        whole = whole.replace(grouped[1], "")
    if whole and not whole.isdigit():
        raise RefusedError(f"{number!r} is not an amount. Write it like 0.25, 25c or £1.")
    return whole or "0", fraction


def format_result(result: int, currency: str, *, staked: bool) -> str:
    """A gain or loss: money where any was played for, otherwise chips."""
    if staked:
        return format_amount(result, currency, signed=True)
    return f"{result:+}" if result else "0"
