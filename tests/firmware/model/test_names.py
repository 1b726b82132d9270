import pytest

from dicetable.model.errors import RefusedError
from dicetable.model.names import clean_name, name_key, read_names
from dicetable.model.people import People


def flag(region):
    return "\U0001f3f4" + "".join(chr(0xE0000 + ord(letter)) for letter in region) + "\U000e007f"


SCOTLAND, WALES = flag("gbsct"), flag("gbwls")


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        (f"Isla {SCOTLAND}", f"Isla {SCOTLAND}"),
        (f"Margaret Anne Buchanan {SCOTLAND}", f"Margaret Anne Buchanan {SCOTLAND}"),
        ("\u200eAnn\u200f", "Ann"),
        ("\u2068Ann\u2069 \u202aLee\u202c", "Ann Lee"),
        ("\ufeffAn\u00adn\u200b", "Ann"),
        ("Ann\u3164Lee", "Ann Lee"),
        ("Jo \u2764\ufe0f", "Jo \u2764\ufe0f"),
        ("\U0001f469\u200d\U0001f680", "\U0001f469\u200d\U0001f680"),
        ("O\u2019Neil", "O\u2019Neil"),
    ],
)
def test_a_name_keeps_all_that_can_be_seen(typed, stored):
    assert clean_name(typed) == stored


@pytest.mark.parametrize(
    "blank", ["", "\u3164", "\ufe0f", "\u2800 \uffa0", "\u200d", "\u115f\u1160", "\u200e", "\u0301"]
)
def test_a_name_with_nothing_to_see_is_blank(blank):
    with pytest.raises(RefusedError, match="blank"):
        clean_name(blank)


def test_a_tower_of_accents_is_too_long():
    with pytest.raises(RefusedError, match="at most 24"):
        clean_name("x" + "\u0301" * 200)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("O'Neil", "o\u2019neil"),
        ("O'Neil", "O\u02bcNeil"),
        ("Van 't Hof", "Van \u00b4t Hof"),
        ("Mary-Jo", "Mary\u2011Jo"),
        ("Jo \u2764", "Jo \u2764\ufe0f"),
        ("Ann", "\u200fAnn"),
    ],
)
def test_names_that_look_the_same_are_one_person(one, other):
    people, first = People().including(one)
    assert people.including(other) == (people, first)


def test_two_flags_are_two_names():
    assert name_key(f"Sam {SCOTLAND}") != name_key(f"Sam {WALES}")


def test_an_older_roster_keeps_its_look_alikes_and_its_blank():
    people = People({1: "O'Neil", 2: "O\u2019Neil", 3: "\u3164"})
    typed = ("o'neil", "O\u2019NEIL", "\u3164")
    assert [people.including(name)[1].id for name in typed] == [1, 2, 3]


@pytest.mark.parametrize(
    "pasted",
    [
        "Ann, Bob, Cy",
        "Ann,Bob,Cy,",
        "Ann, Bob and Cy",
        "Ann, Bob, and Cy",
        "Ann; Bob & Cy",
        "Ann\tBob\tCy",
        "Ann\uff0cBob\u3001Cy",
        "Ann\r\n\r\nBob\rCy\n",
        "Coming on Friday:\n1. Ann\n2) Bob\n10.Cy",
        "\u200e1. \u2060Ann\n\u200e2. \u2060Bob\n\u200e3. \u2060Cy\n4.",
        "- Ann\n* Bob\n\u2022\tCy",
        "- [x] Ann\n- [ ] Bob\n\u2705 Cy",
        "1 Ann\n2 Bob\n3 Cy",
        "1 - Ann\n#2 Bob\n(3) Cy",
        "1\tAnn\n2\tBob\n3\tCy",
    ],
)
def test_a_list_as_people_paste_it(pasted):
    assert read_names(pasted) == ("Ann", "Bob", "Cy")


def test_what_only_looks_like_a_list_mark_stays_in_the_name():
    names = ("50 Cent", "Mum and Dad", "Mary-Jo", "Seat 2", "007")
    assert read_names("\n".join(names)) == names


@pytest.mark.parametrize(
    ("pasted", "cause"),
    [
        ("Ann, Bob, ann", "ann is repeated"),
        (" , \n-", "no name"),
        (f"Ann, {'B' * 30}", "shorten BBB"),
        ("Ann," * 5000, "at most 10,000"),
    ],
    ids=lambda value: value[:12],
)
def test_a_list_that_cannot_be_used_says_why(pasted, cause):
    with pytest.raises(RefusedError, match=cause):
        read_names(pasted)
