"""Writes the games' own help into docs/rules.md. Run this file after changing that help."""

import re
import textwrap
from pathlib import Path

from dicetable.games import GAMES
from dicetable.games.words import listed

PAGE = Path(__file__).parents[2] / "docs" / "rules.md"
GENERATED = re.compile(r"(<!-- Generated[^\n]*-->\n).*(<!-- End of generated[^\n]*-->)", re.DOTALL)


def current_page():
    games = "\n\n".join(part for game in GAMES.values() for part in _section(game))
    return GENERATED.sub(
        lambda found: f"{found[1]}\n{games}\n\n{found[2]}", PAGE.read_text("utf-8")
    )


def _section(game):
    about = game.about
    fewest, most = about.players[0], about.players[-1]
    kinds = listed(f"`{kind}`" for kind in about.dice)
    yield f"## {about.long_title}"
    presets = "".join(f' or `dicetable play "{preset.title}"`' for preset in about.presets)
    yield textwrap.fill(
        f"`dicetable play {about.name}`{presets}. {fewest} to {most} players, "
        f"with {kinds} dice. Four players need {game.needs(4)}.",
        100,
    )
    yield from (textwrap.fill(paragraph, 100) for paragraph in about.full.split("\n\n"))
    options = {}
    for kind in about.dice:  # The examples are for the default dice, which come first.
        for option in game.options(kind):
            options.setdefault(option.name, option)
    rows = [(f"{option.title}: {_examples(option)}", option.full) for option in options.values()]
    yield _table(("Rule", "What it does"), rows)
    yield _table(("Move", "Meaning"), [(f"`{verb.usage}`", verb.help) for verb in about.verbs])
    if about.tips:
        yield "Tips, each with its exact figure for best play:"
        bullets = (textwrap.fill(f"- {tip}", 100, subsequent_indent="  ") for tip in about.tips)
        yield "\n".join(bullets)


def _examples(option):
    first, *others = option.settings
    shown = option.settings if len(others) == 1 else [first]
    return ", ".join(f"`{setting}`" for setting in shown)


def _table(heads, rows):
    return "\n".join(f"| {' | '.join(row)} |" for row in [heads, ("---", "---"), *rows])


if __name__ == "__main__":
    PAGE.write_text(current_page(), "utf-8")
