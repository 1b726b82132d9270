"""What LCR says about itself."""

from dicetable.games.about import About, Option, Preset, Verb
from dicetable.games.dice import PIPS
from dicetable.games.values import Answer, OfferQuestion

LCR_WILD = Preset(
    "LCR Wild", ("wild=jackpot",), "lcr", "A wild steals a chip.\nThree take the pot."
)

ABOUT = About(
    name="lcr",
    title="LCR",
    long_title="Left Center Right",
    version=1,
    short="Pass chips as dice say.\nLast with chips wins.",
    full=(
        "In Left Center Right, or LCR, everybody starts with three chips. "
        "On your turn, throw one die for each chip you hold, "
        "three at most. L passes a chip to your left, R to your right and C to the pot; a dot "
        "keeps it. On pip dice 1 is left, 2 is right, 3 is the pot, and 4 to 6 keep.\n\n"
        "The turn passes left. Without chips you are skipped, but you stay in: your neighbours "
        "still pass to you. When a throw leaves just one player with chips, that player takes "
        "the pot and keeps their own.\n\n"
        "A stake is the value of one chip. If you leave during a hand, your chips go into the pot "
        "and your neighbours close up. A latecomer may join between throws: they buy three chips "
        "and sit on the right of the player whose turn it is, or in any other seat."
    ),
    players=range(3, 41),
    dice=("lcr", "pips"),
    verbs=(
        Verb("steal NAME", "Take a wild's chip from NAME.", needs=("wild",)),
        Verb("rebuy NAME", "NAME, who has no chips, buys three.", needs=("rebuy",)),
        Verb(
            "last",
            "Make this the last hand, so that none of its pot is carried.",
            needs=("two-pot", "dot-to-win"),
        ),
        Verb(
            "holding NAME N...",
            "Only these have chips, as in 'holding Ann 2, Cy'; the first throws next.",
        ),
        Verb(
            "won NAME",
            "NAME has won without the box. Add their own chips under two-pot, "
            "and 'holding NAME N' under reverse.",
        ),
        Verb("seats NAME...", "Everybody sits in this order now, clockwise."),
        Verb(
            "fix NAME CHIPS... pot N",
            "Set everybody's chips, clockwise, and the pot; NAME throws next.",
        ),
        Verb(
            "join NAME",
            "NAME buys three chips and sits down; add 'left of' or 'right of' somebody.",
        ),
        Verb("leave NAME", "NAME leaves the hand, and their chips go into the pot."),
    ),
    aliases=("Left Centre Right", "Left Right Center", "Left Right Centre"),
    presets=(LCR_WILD,),
    fixable=True,
    joinable=True,
    hands_free=True,
)

OPTIONS = (
    Option(
        "rebuy",
        "Rebuy",
        "Out of chips? Buy three\nmore, once a hand.",
        "Between throws, a player without chips may buy three more, once in each hand. A throw "
        "that ends the hand leaves no time to.",
        ("rebuy",),
    ),
    Option(
        "time-cap",
        "Time cap",
        "When time is up, most\nchips takes the pot.",
        "After that many minutes of play, pauses not counted, the throw that is due is the last. "
        "Unless it wins in the usual way, the player with most chips takes the pot and everybody "
        "keeps their own. Level leaders share it, odd chips going clockwise from the first "
        "thrower.",
        ("time-cap=5", "time-cap=10", "time-cap=15", "time-cap=20", "time-cap=30"),
        value_label="{} min",
    ),
    Option(
        "wild",
        "Wild",
        "A wild steals a chip.\nLCR Wild: 3 win the pot.",
        "One dot is a wild (on pip dice, the 4). Once the other faces are paid, each wild takes a "
        "chip from a player whom the thrower picks, and only then can the hand be won. In the "
        "boxed LCR Wild (wild=jackpot), three wilds take the whole pot instead, and play goes on.",
        ("wild", *LCR_WILD.rules),
        names={"wild": "Steal only", "wild=jackpot": LCR_WILD.title},
    ),
    Option(
        "dot-to-win",
        "Dot to win",
        "The last with chips must\nthrow all dots to win.",
        "The last player with chips wins only by then throwing nothing but dots or wilds; rebuys "
        "stay open until they do. If the last chip goes into the pot, nobody wins and the whole "
        "pot is carried to the next hand; in a hand marked last it is shared out at once.",
        ("dot-to-win",),
    ),
    Option(
        "two-pot",
        "Two-pot",
        "Win half the pot. The\nrest starts the next.",
        "The winner takes half the pot, rounded up, and the rest starts the next hand's pot. A "
        "hand marked last pays it all. If the night ends first, the rest is shared among that "
        "hand's players, odd chips going clockwise from its first thrower.",
        ("two-pot",),
        rare=True,
    ),
    Option(
        "reverse",
        "Reverse",
        "The last to run out of\nchips takes the pot.",
        "The hand ends as usual, but the pot goes to whoever ran out of chips last. The player "
        "left with chips keeps them. Not with rebuy, time-cap or dot-to-win.",
        ("reverse",),
        rare=True,
    ),
    Option(
        "pip-key",
        "Pip key",
        "Which pips go left, to\nthe pot and right.",
        "For pip dice. With 456, 4 is left, 5 is the pot and 6 is right. For any other key, give "
        "three faces with their letters, as in 5L4C6R. The rest keep, and the wild is the lowest "
        "of them.",
        ("pip-key=456", "pip-key=1L2C3R", "pip-key=5L4C6R"),
        rare=True,
        unset_label="1L3C2R",
        names={"pip-key=456": "4L5C6R"},
        questions=tuple(
            OfferQuestion(prompt, tuple(Answer(face, face + letter) for face in PIPS))
            for letter, prompt in (("L", "Left is?"), ("C", "The pot is?"), ("R", "Right is?"))
        ),
    ),
)
