"""What the classifier tells apart, and what each label means on each kind of dice.

A label is how a face looks: one disc is a 1, an LCR dot or a Spanish ace, as the dice may be.
"""

MEANINGS: dict[str, dict[str, tuple[str, ...]]] = {
    "pips": {str(count): (f"pips {count}",) for count in range(1, 7)},
    "lcr": {
        "L": ("L", "left"),
        "C": ("C", "centre", "star"),
        "R": ("R", "right"),
        "dot": ("pips 1",),
        "wild": ("W", "wild"),
    },
    "poker": {
        "9": ("nine", "pips 7"),
        "10": ("ten", "pips 8"),
        "J": ("jack", "J"),
        "Q": ("queen", "Q"),
        "K": ("king", "K"),
        "A": ("ace", "A", "pips 1"),
    },
}
"""For each kind of dice, the labels that show each face."""

FACE_LABELS = (
    *(f"pips {count}" for count in range(1, 9)),
    *("L", "left", "C", "centre", "star", "R", "right", "W", "wild"),
    *("nine", "ten", "jack", "queen", "king", "ace", "J", "Q", "K", "A"),
)
LABELS = (*FACE_LABELS, "not a die", "cocked", "covered", "blurred", "other")
"""The classifier's outputs, in order. "other" is a die with a face of no known set."""
