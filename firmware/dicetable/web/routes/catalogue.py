"""What there is to choose from when setting up a game."""

from dicetable.games import GAMES
from dicetable.games.about import Option
from dicetable.games.dice import FACES
from dicetable.games.game import Game
from dicetable.model.money import CURRENCIES
from dicetable.web.schema import answers
from dicetable.web.site import RequestContext
from dicetable_vision.teaching.store import taught_sets


async def games(context: RequestContext) -> answers.Catalogue:
    return {
        "games": [_about(game) for game in GAMES.values()],
        "faces": FACES,
        "taught": await context.in_worker(lambda: taught_sets(context.site.data)),
        "currencies": [
            {"code": one.code, "name": one.name, "symbol": one.symbol, "decimals": one.decimals}
            for one in CURRENCIES.values()
        ],
    }


def _about(game: type[Game]) -> answers.About:
    about = game.about
    return {
        "name": about.name,
        "title": about.title,
        "long_title": about.long_title,
        "version": about.version,
        "short": about.short,
        "full": about.full,
        "players": [about.players[0], about.players[-1]],
        "dice": about.dice,
        "verbs": [{"usage": verb.usage, "help": verb.help} for verb in about.verbs],
        "presets": [
            {"title": one.title, "rules": one.rules, "dice": one.dice, "short": one.short}
            for one in about.presets
        ],
        "tips": about.tips,
        "rolls_off": about.rolls_off,
        "fixable": about.fixable,
        "joinable": about.joinable,
        "hands_free": about.hands_free,
        "secret": about.secret,
        "needs": {str(count): game.needs(count) for count in about.players},
        "options": {kind: [_option(one) for one in game.options(kind)] for kind in about.dice},
    }


def _option(option: Option) -> answers.Option:
    return {
        "name": option.name,
        "title": option.title,
        "short": option.short,
        "full": option.full,
        "settings": option.settings,
        "choices": [{"rule": one.rule, "label": one.label} for one in option.choices],
        "rare": option.rare,
    }
