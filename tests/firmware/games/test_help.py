import re

import pytest
from click.testing import CliRunner

from dicetable.cli import main
from dicetable.games import GAMES
from support.rules_page import PAGE, current_page
from support.scripted_game import ScriptedGame

KINDS = [(name, dice) for name, game in GAMES.items() for dice in game.about.dice]


def test_the_manual_matches_the_games_own_help():
    assert PAGE.read_text("utf-8") == current_page(), "run tests/support/rules_page.py"


def test_the_manuals_example_is_what_the_command_prints():
    assert CliRunner().invoke(main, "odds lcr --players 3").output in PAGE.read_text("utf-8")


@pytest.mark.parametrize(("name", "dice"), KINDS)
def test_short_help_fits_the_panel(name, dice):
    game = GAMES[name]
    for help_ in (game.about, *game.options(dice)):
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
    section = PAGE.read_text("utf-8").split(f"## {GAMES[name].about.title}\n")[1].split("\n## ")[0]
    wild = re.search(r"^\| `(wild[^`]*)`", section, re.MULTILINE)[1]
    assert ScriptedGame(name, wild, dice=GAMES[name].about.dice[0]).game.setup.rules == (wild,)
