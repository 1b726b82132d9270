import re

import pytest
from click.testing import CliRunner

from dicetable.cli import main
from dicetable.games import GAMES
from dicetable.games.about import Setting
from dicetable.games.dice import FACES, required_faces
from dicetable.games.dice import KINDS as KIND_NAMES
from dicetable.games.rules import Rule
from dicetable_vision import reading
from support.rules_page import PAGE, current_page
from support.scripted_game import ScriptedGame

KINDS = [(name, dice) for name, game in GAMES.items() for dice in game.about.dice]


def test_the_manual_matches_the_games_own_help():
    assert PAGE.read_text("utf-8") == current_page(), "run tests/support/rules_page.py"


def test_the_manuals_example_is_what_the_command_prints():
    manual = PAGE.with_name("commands.md").read_text("utf-8")
    assert CliRunner().invoke(main, "odds lcr --players 3").output in manual


@pytest.mark.parametrize(("name", "dice"), KINDS)
def test_short_help_fits_the_panel(name, dice):
    game = GAMES[name]
    for help_ in (game.about, *game.about.presets, *game.options(dice)):
        lines = help_.short.splitlines()
        assert len(help_.title) <= 14
        assert len(lines) <= 2
        assert max(map(len, lines)) <= 24


@pytest.mark.parametrize(("name", "dice"), KINDS)
def test_every_setting_in_a_menu_is_a_rule_in_its_standard_spelling(name, dice):
    for option in GAMES[name].options(dice):
        needed = ("elimination",) if option.name == "consolation" else ()
        for setting in option.settings:
            game = ScriptedGame(name, *needed, setting, dice=dice, players=4).game
            assert game.setup.rules == (*needed, setting)


@pytest.mark.parametrize("name", GAMES)
def test_the_manuals_wild_rule_works_with_the_default_dice(name):
    section = (
        PAGE.read_text("utf-8").split(f"## {GAMES[name].about.long_title}\n")[1].split("\n## ")[0]
    )
    wild = re.search(r"^\| Wild[^`]*`(wild[^`]*)`", section, re.MULTILINE)[1]
    assert ScriptedGame(name, wild, dice=GAMES[name].about.dice[0]).game.setup.rules == (wild,)


def option(game, name):
    return next(each for each in GAMES[game].options("pips") if each.name == name)


@pytest.mark.parametrize(
    ("game", "name", "labels"),
    [
        ("lcr", "rebuy", ["Off", "On"]),
        ("lcr", "wild", ["Off", "Steal only", "LCR Wild"]),
        ("lcr", "time-cap", ["Off", "5 min", "10 min", "15 min", "20 min", "30 min"]),
        ("poker", "rounds", ["Usual", "1", "3", "5", "7", "10"]),
    ],
)
def test_settings_have_plain_labels(game, name, labels):
    assert [setting.label for setting in option(game, name).choices] == labels


def test_an_option_reads_and_changes_its_own_rule_and_no_other():
    cap, rules = option("lcr", "time-cap"), ("time-cap=7.5", "rebuy")
    assert cap.chosen(rules) == Setting("time-cap=7.5", "7.5 min")
    assert cap.chosen(["rebuy"]) == cap.choices[0]
    assert cap.choose(rules, cap.choices[0]) == ("rebuy",)
    assert cap.choose(rules, cap.choices[1]) == ("rebuy", "time-cap=5")


def test_a_game_gives_its_rules_as_data_and_in_words():
    game = ScriptedGame("lcr", "lcr wild", "rebuy", "time-cap=20").game
    assert game.rules == (Rule("rebuy"), Rule("time-cap", "20"), Rule("wild", "jackpot"))
    assert game.terms == ("Rebuy", "Time cap: 20 min", "Wild: LCR Wild")


@pytest.mark.parametrize(
    ("game", "rules", "verbs"),
    [
        ("lcr", (), "holding won seats fix join leave"),
        ("lcr", ("wild=jackpot", "two-pot"), "steal last holding won seats fix join leave"),
        ("poker", (), "stand won leave"),
        ("liar", (), "lost bid call count won leave"),
        ("liar", ("spot-on",), "lost bid call exact lost count won leave"),
    ],
)
def test_help_lists_only_the_moves_whose_rules_are_on(game, rules, verbs):
    assert [verb.name for verb in ScriptedGame(game, *rules).game.verbs] == verbs.split()


def test_the_reader_knows_the_same_faces_as_the_games():
    assert FACES == reading.FACES
    assert KIND_NAMES.keys() == FACES.keys()
    assert all(required_faces(kind) == reading.required_faces(kind) for kind in FACES)
    assert reading.optional_faces("lcr") == ("wild",)
    assert required_faces("lcr") == ("L", "C", "R", "dot")
