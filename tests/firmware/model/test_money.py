import pytest

from dicetable.model.errors import RefusedError, StakeNeededError
from dicetable.model.money import CURRENCIES, PLAIN, format_amount, parse_amount
from dicetable.model.view import Plan
from dicetable.scoring.new_game import last_plan, priced, start_game
from dicetable.scoring.night import end_night, set_currency
from support.nights import lcr, type_move, types


@pytest.mark.parametrize(
    ("text", "currency", "minor"),
    [
        *[(text, "GBP", 25) for text in ("0.25", "0,25", "25c", "25 p", ".25", "£0.25", "0.250")],
        *[(text, "GBP", 100) for text in ("£1", " £ 1 ", "1", "1.0", "1 gbp", "GBP1")],
        ("0", "GBP", 0),
        ("0.29", "USD", 29),
        ("$1.10", "CAD", 110),
        ("0,50\xa0€", "EUR", 50),
        ("1.000,50", "EUR", 100050),
        ("1,000.50", "USD", 100050),
        ("1 000", "EUR", 100000),
        ("¥1,000", "JPY", 1000),
        ("£1", PLAIN, 100),
        *[(text, "EUR", 100) for text in ("1 euro", "1 Euros", "1,-", "€ 1,-", "1,\u2013 €", "1.")],
        *[(text, "USD", 100) for text in ("US$1", "1 US$", "$1 USD", "1 dollar", "1 buck")],
        *[(text, "DKK", 1000) for text in ("10 kr.", "kr. 10", "kr.10", "kr. 10,-", "10 kroner")],
        ("CA$0.50", "CAD", 50),
        ("Fr. 2.-", "CHF", 200),
        ("5:-", "SEK", 500),
        ("5,-", PLAIN, 500),
        ("25p", PLAIN, 25),
        ("2 quid", "GBP", 200),
        ("500円", "JPY", 500),
    ],
)
def test_amounts_as_people_type_them(text, currency, minor):
    assert parse_amount(text, currency) == minor


@pytest.mark.parametrize(
    ("text", "currency", "cause"),
    [
        *[(text, "GBP", "negative") for text in ("-1", "-£1", "£-1", "\N{MINUS SIGN}0.25")],
        *[(text, "GBP", "finer") for text in ("0.125", "2.5p", "1.000", "1,000")],
        *[
            (text, "GBP", "not an amount")
            for text in ("", "nan", "1e3", "1.2.3", "£1$", "c25", "1 2")
        ],
        ("9" * 5000, "GBP", "not an amount"),
        ("10000.01", "GBP", "at most £10000.00"),
        ("0.5", "JPY", "finer"),
        ("25c", "JPY", "no cents"),
        ("€1", "GBP", "the night is in GBP"),
        ("25p", "USD", "in pence, but the night is in USD"),
        ("US$1", "CAD", "in USD, but the night is in CAD"),
        ("1 euro", "USD", "in EUR, but the night is in USD"),
        ("5-", "EUR", "not an amount"),
    ],
    ids=lambda value: value[:12],
)
def test_other_amounts_are_refused_with_the_cause(text, currency, cause):
    with pytest.raises(RefusedError, match=cause):
        parse_amount(text, currency)


@pytest.mark.parametrize("currency", CURRENCIES)
def test_what_is_shown_can_be_typed_back(currency):
    for minor in (0, 5, 125, 100_000):
        assert parse_amount(format_amount(minor, currency), currency) == minor


def test_the_sign_comes_first():
    shown = [format_amount(minor, "GBP", signed=True) for minor in (-5, 0, 150)]
    assert shown == ["-£0.05", "£0.00", "+£1.50"]


def test_a_symbol_names_the_currency_until_money_has_been_played_for(keeper, archive):
    start_game(keeper, priced(keeper, lcr(), "0.25"))
    types(keeper, "CCC", "CCC")
    with pytest.raises(RefusedError, match="End the night"):
        priced(keeper, lcr(), "¥100")
    start_game(keeper, priced(keeper, lcr(), "£1"))
    with pytest.raises(RefusedError, match="in GBP"):
        set_currency(keeper, "EUR")
    end_night(keeper)
    assert keeper.view.currency == "GBP"
    start_game(keeper, priced(keeper, lcr(), "¥100"))
    assert (keeper.view.plan.stake, keeper.view.currency) == (100, "JPY")
    assert archive.tally(1).currency == "GBP"


@pytest.mark.parametrize(("stake", "code"), [("1 euro", "EUR"), ("CA$1", "CAD"), ("1 yen", "JPY")])
def test_a_word_names_the_currency_too(keeper, stake, code):
    assert priced(keeper, lcr(), stake).currency == code


def test_a_change_of_currency_asks_for_the_stake_again(keeper, restart):
    start_game(keeper, priced(keeper, lcr(), "¥500"))
    types(keeper, "CCC", "CCC", "end", "currency GBP")
    keeper = restart()
    for plan in (keeper.view.plan, last_plan(keeper, "lcr")):
        assert (plan.stake, plan.lapsed_stake) == (0, "¥500")
    with pytest.raises(StakeNeededError, match="was ¥500"):
        type_move(keeper, "again")
    types(keeper, "currency JPY", "again")
    assert (keeper.view.plan.stake, keeper.view.plan.lapsed_stake) == (500, None)


def test_one_games_new_currency_does_not_reprice_another(keeper):
    start_game(keeper, priced(keeper, Plan("liar", ("Ann", "Bob")), "US$2"))
    end_night(keeper)
    start_game(keeper, priced(keeper, lcr(), "CA$1"))
    assert (last_plan(keeper, "liar").stake, last_plan(keeper, "liar").lapsed_stake) == (
        0,
        "US$2.00",
    )


def test_a_bare_stake_may_be_given_a_symbol(keeper):
    start_game(keeper, lcr(stake=25))
    types(keeper, "end", "currency GBP", "again")
    assert keeper.view.plan.stake == 25


def test_no_refusal_calls_no_currency_by_its_code(keeper):
    def refusal(line):
        with pytest.raises(RefusedError) as refused:
            type_move(keeper, line)
        return str(refused.value)

    start_game(keeper, priced(keeper, lcr(), "£1"))
    assert refusal("currency none").endswith("End the night to play for plain amounts.")
    assert PLAIN not in refusal("currency doubloon")
    types(keeper, "end", "currency none")
    assert "now for plain amounts" in refusal("again")


def test_cash_is_called_cash(keeper, archive):
    start_game(keeper, lcr(stake=25, coins=True, rules=("two-pot",)))
    types(keeper, "CCC", "CCC")
    assert "Games played for cash are already paid." in archive.tally().notes
    with pytest.raises(RefusedError, match=r"stays at 0\.25 in cash"):
        start_game(keeper, lcr(stake=25))
