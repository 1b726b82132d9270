import pytest

from dicetable.games import GAMES, game_and_rules, game_named
from dicetable.games.errors import BadSetupError
from support.scripted_game import ScriptedGame


@pytest.mark.parametrize("text", ["poker", " POKER ", "Poker Dice"])
def test_a_game_is_found_by_name_or_title(text):
    assert game_named(text) is GAMES["poker"]


@pytest.mark.parametrize(
    ("text", "name", "rules"),
    [
        ("Left, Center, Right", "lcr", ()),
        ("left-right-centre", "lcr", ()),
        ("L.C.R.", "lcr", ()),
        ("LCR Wild", "lcr", ("wild=jackpot",)),
        ("lcr-wild", "lcr", ("wild=jackpot",)),
        ("Liar\u2019s dice", "liar", ()),
    ],
)
def test_a_game_is_found_by_the_name_that_people_know(text, name, rules):
    assert game_and_rules(text) == (GAMES[name], rules)


def test_an_unknown_game_lists_the_known_ones():
    with pytest.raises(BadSetupError, match="no game 'craps'; choose lcr, poker or liar"):
        game_named("craps")


@pytest.mark.parametrize(
    ("game", "setup", "cause"),
    [
        ("lcr", {"players": 2}, "3 to 40 players, not 2"),
        ("lcr", {"players": 41}, "3 to 40 players, not 41"),
        ("poker", {"players": 13}, "2 to 12 players"),
        ("liar", {"players": 1}, "2 to 12 players"),
        ("lcr", {"players": ["Ann", " ", "Cy"]}, "Player 2 has an empty name"),
        ("lcr", {"players": ["Zoë", "Bob", "ZOE\u0308 "]}, "is repeated"),
        ("lcr", {"dice": "poker"}, "lcr or pips dice"),
        ("lcr", {"first": None}, "Choose who goes first"),
        ("poker", {"first": 3}, "Choose who goes first"),
        ("lcr", {"carry": -1}, "cannot start with a pot"),
        ("poker", {"carry": 2}, "cannot start with a pot"),
    ],
)
def test_a_bad_table_is_refused(game, setup, cause):
    with pytest.raises(BadSetupError, match=cause):
        ScriptedGame(game, **setup)


@pytest.mark.parametrize(
    ("game", "rules", "cause"),
    [
        ("lcr", "rebye", "no rule 'rebye'; its rules are rebuy, time-cap"),
        ("lcr", "reverse rebuy", "reverse cannot go with rebuy"),
        ("lcr", "reverse time-cap=5", "reverse cannot go with time-cap"),
        ("lcr", "dot-to-win reverse", "reverse cannot go with dot-to-win"),
        ("lcr", "wild wild=jackpot", "given twice"),
        ("lcr", "wild=4", "no value, or jackpot"),
        ("lcr", "rebuy=no", "takes no value"),
        ("lcr", "pip-key=456", "for pip dice"),
        *[("lcr", f"time-cap{v}", "takes minutes") for v in ("", "=0", "=-5", "=nan", "=1441")],
        ("poker", "elimination points", "cannot go with points"),
        ("poker", "elimination target=9", "cannot go with target"),
        ("poker", "elimination rounds=3", "cannot go with rounds"),
        ("poker", "target=15 rounds=3", "target cannot go with rounds"),
        ("poker", "consolation", "add elimination"),
        ("poker", "consolation elimination", "four players"),
        *[("poker", f"rounds{v}", "from 1 to 99") for v in ("", "=0", "=2.5", "=100")],
        ("poker", "points=3,2,1", "eight whole numbers"),
        ("poker", "points=6,5,4,3,2,1,0,-1", "eight whole numbers"),
        ("poker", "points=1,2,3,4,5,6,7,8", "never rise"),
        ("poker", "points=0,0,0,0,0,0,0,0", "start above 0"),
        ("poker", "wild", "takes a face"),
        ("poker", "wild=1", "9, 10, J, Q, K or A"),
        ("liar", "wild=7", "1, 2, 3, 4, 5 or 6"),
        ("liar", "lives=0", "from 1 to 99"),
    ],
)
def test_a_bad_rule_is_refused_with_the_reason(game, rules, cause):
    with pytest.raises(BadSetupError, match=cause):
        ScriptedGame(game, *rules.split())


@pytest.mark.parametrize(
    ("game", "dice", "typed", "spelt"),
    [
        ("lcr", "lcr", ["Two_Pot", " REBUY", "rebuy"], ("rebuy", "two-pot")),
        ("lcr", "lcr", ["dot to win", "time-cap = 7,50 min"], ("time-cap=7.5", "dot-to-win")),
        ("lcr", "pips", ["pip-key=123"], ()),
        ("lcr", "lcr", ["LCR Wild", "wild=jackpot"], ("wild=jackpot",)),
        ("poker", "poker", ["Opener sets throws"], ("opener-sets-throws",)),
        ("liar", "pips", ["spot on"], ("spot-on",)),
        ("poker", "poker", ["wild=t", "points=6, 5, 4, 3, 2, 1, 0, 0"], ("points", "wild=10")),
        ("poker", "pips", ["wild=nines", "rounds=three"], ("rounds=3", "wild=1")),
        ("liar", "pips", ["lives=03", "wild=ones"], ("wild=1", "lives=3")),
    ],
)
def test_rules_are_spelt_one_way_however_they_were_typed(game, dice, typed, spelt):
    assert ScriptedGame(game, *typed, dice=dice).game.setup.rules == spelt
