"""Numbers the names that the display would spell alike, such as 张伟 and 章伟 (ZhangWei)."""

import re
from collections import defaultdict
from functools import lru_cache

from dicetable.panel.toolkit.fonts import SMALL

DROPPED_LETTERS = 3
"""How many letters a name gives up to make room for its number in a full line."""


class Namesakes:
    """Numbers alike names in the order of `names`. A name that the font can draw needs none."""

    def __init__(self, names: tuple[str, ...]) -> None:
        alike = defaultdict(list)
        for name in dict.fromkeys(names):
            alike["".join(SMALL.spelling(name).casefold().split())].append(name)
        self._numbers = {
            name: number
            for group in alike.values()
            for number, name in enumerate(group, 1)
            if len(group) > 1 and SMALL.spelling(name) != name
        }
        # Longest first, so that a name is not found inside a longer one.
        either = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
        self._name = re.compile(rf"(?<!\w)({either})(?!\w)") if self._numbers else None
        self.names = tuple(map(self.numbered, names))

    def numbered(self, text: str, *, tight: bool = False) -> str:
        """The text with each such name spelt out and numbered; if `tight`, also cut short."""

        def spell(match: re.Match[str]) -> str:
            if match[0] not in self._numbers:
                return match[0]
            letters = SMALL.spelling(match[0])
            kept = max(len(letters) - DROPPED_LETTERS, 1) if tight else None
            return f"{letters[:kept]}{self._numbers[match[0]]}"

        return self._name.sub(spell, text) if self._name else text


@lru_cache(maxsize=4)
def namesakes(names: tuple[str, ...]) -> Namesakes:
    return Namesakes(names)
