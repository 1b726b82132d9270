"""Amounts as people type and read them. Everywhere else, money is whole minor units."""

import re
import unicodedata
from collections.abc import Iterable

from msgspec import Struct

from dicetable.model.errors import RefusedError


class Currency(Struct, frozen=True):
    code: str
    name: str
    symbol: str
    words: str = ""
    """The other words that people write beside an amount, with spaces between."""
    own_symbol: str = ""
    """The symbol that tells it from other currencies with the same `symbol`."""
    decimals: int = 2


PLAIN = "XXX"
"""ISO 4217's code for no currency. Amounts are bare numbers until somebody chooses one."""

_DOLLARS = "dollar dollars buck bucks"
CURRENCIES = {
    currency.code: currency
    for currency in (
        Currency(PLAIN, "No symbol", "", "none"),
        Currency("GBP", "Pound", "£", "pound pounds quid"),
        Currency("EUR", "Euro", "€", "euro euros"),
        Currency("USD", "US dollar", "$", f"{_DOLLARS} $us", "US$"),
        Currency("CAD", "Canadian dollar", "$", f"{_DOLLARS} c$ can$ $ca", "CA$"),
        Currency("AUD", "Australian dollar", "$", f"{_DOLLARS} a$", "AU$"),
        Currency("NZD", "New Zealand dollar", "$", _DOLLARS, "NZ$"),
        Currency("MXN", "Mexican peso", "$", "peso pesos mex$", "MX$"),
        Currency("BRL", "Real", "R$", "real reais"),
        Currency("CHF", "Swiss franc", "CHF", "fr sfr franc francs franken"),
        Currency("SEK", "Swedish krona", "kr", "krona kronor", "SEK"),
        Currency("NOK", "Norwegian krone", "kr", "krone kroner", "NOK"),
        Currency("DKK", "Danish krone", "kr", "krone kroner", "DKK"),
        Currency("PLN", "Złoty", "zł", "zl złoty zloty złote złotych"),
        Currency("CZK", "Koruna", "Kč", "kc koruna koruny korun"),
        Currency("INR", "Rupee", "₹", "rs rupee rupees"),
        Currency("ZAR", "Rand", "R", "rand"),
        Currency("JPY", "Yen", "¥", "yen 円", decimals=0),
        Currency("KRW", "Won", "₩", "won 원", decimals=0),
    )
}

MAX_AMOUNT = 1_000_000
"""The largest stake in minor units. More is a slip, and its totals would not fit the panel."""

_CENTS = ("c", "¢", "ct", "cent", "cents")
"""The marks for a hundredth of any currency."""
_PENCE = ("p", "penny", "pence")
_HAVE_PENCE = (PLAIN, "GBP", "INR")
_SYMBOL_FOLLOWS = ("CHF", "kr", "zł", "Kč", "SEK", "NOK", "DKK")
_AMOUNT = re.compile(
    r"""
    (?P<before> [^0-9.,]{0,8}? )
    (?: (?<=kr|fr|rs) \. )? [ ]?  # The dot of "kr.5" is no decimal mark.
    (?P<number> [0-9.,'\ ]{0,15} [0-9] )
    (?: [.,:/] [-\u2013\u2014]{1,2} )?  # "5,-" is five and no cents.
    [ ]? (?P<after> [^0-9.,]{0,8} ) \.?
    """,
    re.VERBOSE,
)
_GROUPED = re.compile(r"[1-9][0-9]{0,2}([.,' ])[0-9]{3}(\1[0-9]{3})*")


def currency_code(text: str) -> str:
    """Returns the code in `CURRENCIES` for a code in any case, a symbol or a word."""
    if found := _marked_by(text.strip().casefold()):
        return found[0]
    codes = ", ".join(code for code in CURRENCIES if code != PLAIN)
    raise RefusedError(f"There is no currency {text[:12]!r}. Use one of {codes}, or none.")


def currency_in_words(code: str) -> str:
    """Names a currency in a sentence. Nobody knows the code that stands for no currency."""
    return "plain amounts" if code == PLAIN else code


def currency_of(text: str, currency: str) -> str:
    """Returns the currency of a typed amount: `currency`, unless its symbol says otherwise."""
    named = _read(text).currencies
    return named[0] if named and currency not in named else currency


def parse_amount(text: str, currency: str) -> int:
    """Reads `0.25`, `25c`, `£1`, `1 euro` or `5,-` as minor units. Another currency is refused."""
    typed, decimals = _read(text), CURRENCIES[currency].decimals
    named = "pence" if typed.coin in _PENCE and currency not in _HAVE_PENCE else currency
    if currency != PLAIN and typed.currencies and currency not in typed.currencies:
        named = typed.currencies[0]
    if named != currency:
        raise RefusedError(f"{text.strip()} is in {named}, but the night is in {currency}.")
    if typed.coin:
        if decimals == 0:
            raise RefusedError(f"{currency} has no cents. Give a whole amount.")
        decimals = 0
    whole, fraction = _digits(typed.number, decimals)
    if len(fraction.rstrip("0")) > decimals:
        smallest = format_amount(1, currency)
        raise RefusedError(f"{text.strip()} is finer than the smallest coin, {smallest}.")
    minor = int(whole + fraction[:decimals].ljust(decimals, "0"))
    if minor > MAX_AMOUNT:
        raise RefusedError(f"An amount is at most {format_amount(MAX_AMOUNT, currency)}.")
    return minor


def keeps_its_value(was: str, now: str) -> bool:
    """Whether an amount means the same after a change of currency: 0.25 may become £0.25."""
    return was == now or (was == PLAIN and CURRENCIES[now].decimals == CURRENCIES[was].decimals)


def format_number(minor: int, currency: str) -> str:
    """Writes an amount with no symbol, such as `-1.25`."""
    decimals = CURRENCIES[currency].decimals
    whole, fraction = divmod(abs(minor), 10**decimals)
    digits = f"{whole}.{fraction:0{decimals}}" if decimals else str(whole)
    return f"-{digits}" if minor < 0 else digits


def format_amount(
    minor: int, currency: str, *, signed: bool = False, among: Iterable[str] = ()
) -> str:
    """Writes an amount such as `£1.25` or `-£1.25`. With `signed`, a gain is `+£1.25`.

    `among` are the currencies shown beside it: if one has the same symbol, `$` becomes `US$`.
    """
    own, digits = CURRENCIES[currency], format_number(abs(minor), currency)
    shared = any(code != currency and CURRENCIES[code].symbol == own.symbol for code in among)
    symbol = own.own_symbol if shared else own.symbol
    sign = "-" if minor < 0 else "+" if signed and minor else ""
    return f"{sign}{digits} {symbol}" if symbol in _SYMBOL_FOLLOWS else f"{sign}{symbol}{digits}"


def unit_format(stake: int, currency: str) -> str | None:
    """Returns a format such as "${}" or "{} kr" if `stake` is one whole unit of a real currency."""
    own = CURRENCIES[currency]
    if currency == PLAIN or stake != 10**own.decimals:
        return None
    return f"{{}} {own.symbol}" if own.symbol in _SYMBOL_FOLLOWS else f"{own.symbol}{{}}"


def _marked_by(mark: str) -> list[str]:
    """Lists the currencies that a folded symbol, code or word may mean, the likeliest first."""
    return [
        code
        for code, one in CURRENCIES.items()
        if mark in f"{code} {one.symbol} {one.own_symbol} {one.words}".casefold().split()
    ]


class _TypedAmount(Struct, frozen=True):
    number: str
    currencies: list[str]
    """The currencies that its symbols and words allow. It is empty if there are none."""
    coin: str
    """The "c" or "p" after a number of hundredths."""


def _read(text: str) -> _TypedAmount:
    folded = " ".join(unicodedata.normalize("NFKC", text).casefold().split())
    if found := _AMOUNT.fullmatch(folded):
        if "-" in found["before"] or "\N{MINUS SIGN}" in found["before"]:
            raise RefusedError(f"An amount cannot be negative: {text.strip()!r}.")
        marks = found["before"].split() + found["after"].split()
        if len(marks) == 1 and found["after"].strip() in (*_CENTS, *_PENCE):
            return _TypedAmount(found["number"], [], marks[0])
        allowed = [code for code in CURRENCIES if all(code in _marked_by(mark) for mark in marks)]
        if allowed:
            return _TypedAmount(found["number"], allowed if marks else [], "")
    raise RefusedError(f"{text.strip()[:24]!r} is not an amount. Write it like 0.25, 25c or £1.")


def _digits(number: str, decimals: int) -> tuple[str, str]:
    """Returns the digits before and after the decimal mark, whichever mark that is."""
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
    """Writes a gain or loss as money where any was played for, and otherwise as chips."""
    if staked:
        return format_amount(result, currency, signed=True)
    return f"{result:+}" if result else "0"
