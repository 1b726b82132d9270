"""The kinds of dice: their faces, lowest first, and the ways people spell them."""

from collections.abc import Mapping, Sequence

SIDES = 6
PIPS = ("1", "2", "3", "4", "5", "6")
CARDS = ("9", "10", "J", "Q", "K", "A")
BLANK = "dot"
"""The face that fills every side of an LCR die that no other face takes."""
WILD = "wild"
FACES: Mapping[str, tuple[str, ...]] = {
    "pips": PIPS,
    "lcr": ("L", "C", "R", BLANK, WILD),
    "poker": CARDS,
}
"""Every face that each kind may have."""
OPTIONAL_FACES = frozenset({WILD})
"""Faces that only some sets of a kind have."""
RANKED: Mapping[str, tuple[str, ...]] = {"pips": PIPS, "poker": CARDS}
"""The kinds whose faces have an order."""
KINDS: Mapping[str, str] = {"pips": "Pip dice", "lcr": "LCR dice", "poker": "Poker dice"}
"""What people call each kind."""


def required_faces(kind: str) -> tuple[str, ...]:
    """The faces that every set of this kind has."""
    return tuple(face for face in FACES[kind] if face not in OPTIONAL_FACES)


def sides_of(faces: Sequence[str]) -> tuple[str, ...]:
    """The face on each side of a die that has these faces."""
    return (*faces, *[BLANK] * (SIDES - len(faces)))


def _spellings(words: Mapping[str, str]) -> Mapping[str, str]:
    return {word: face for face, line in words.items() for word in line.split()}


PIP_WORDS = _spellings(
    {
        "1": "1 one ones \N{DIE FACE-1}",
        "2": "2 two twos \N{DIE FACE-2}",
        "3": "3 three threes \N{DIE FACE-3}",
        "4": "4 four fours \N{DIE FACE-4}",
        "5": "5 five fives \N{DIE FACE-5}",
        "6": "6 six sixes \N{DIE FACE-6}",
    }
)
CARD_WORDS = _spellings(
    {
        "9": "9 nine nines",
        "10": "10 t ten tens",
        "J": "j jack jacks",
        "Q": "q queen queens",
        "K": "k king kings",
        "A": "a ace aces",
    }
)
LCR_WORDS = _spellings(
    {
        "L": "l left",
        "R": "r right",
        "C": "c centre center pot star * \N{BLACK STAR} \N{WHITE STAR} \N{WHITE MEDIUM STAR}",
        "dot": "d dot keep . \N{BULLET} \N{MIDDLE DOT} \N{BLACK CIRCLE} \N{BULLET OPERATOR}",
        "wild": "w wild",
    }
)
RANKED_WORDS: Mapping[str, Mapping[str, str]] = {"pips": PIP_WORDS, "poker": CARD_WORDS}


def read_face(word: str, spellings: Mapping[str, str]) -> str | None:
    """Reads one folded face, also as a bid says it: "5", "5s", "5's", "fives"."""
    return spellings.get(word) or spellings.get(word.removesuffix("s").rstrip("'\u2019"))


def plural(face: str) -> str:
    """A face in the plural: "Kings", "5s"."""
    return {"J": "Jacks", "Q": "Queens", "K": "Kings", "A": "Aces"}.get(face, f"{face}s")


def singular(face: str) -> str:
    """Names one die with that face: "King", "5"."""
    return plural(face).removesuffix("s")
