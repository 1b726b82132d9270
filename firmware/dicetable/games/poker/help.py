"""What Poker Dice says about itself."""

from collections.abc import Sequence

from dicetable.games.about import About, Option, Verb

TIPS = (
    "Stand on three of a kind? Seldom. Throwing the two spare "
    "dice can never lower the rank, and two throws reach a full house or better 56 times in 81 "
    "(69%).",
    "Keep a pair rather than a high die. With two throws left, a pair becomes three of a kind or "
    "better 56 times in 81 (69%), and a lone Ace 181 times in 324 (56%).",
    "Chase a straight only with three or four of it. With two throws left, 10 J Q K gets there "
    "5 times in 9 (56%), 9 10 J Q 11 times in 36 (31%), J Q K 5 times in 18 (28%), and J Q "
    "179 times in 972 (18%).",
    "Play to beat the leader. Say you hold 10 10 J Q K, with two throws left. Against K K K A Q, "
    "keep 10 J Q K: it wins 5 times in 9 (56%), and the pair 107 times in 243 (44%). Against a "
    "straight, keep the pair: it wins 139 times in 324 (43%), and 10 J Q K 127 times in 972 (13%).",
)
"""Each figure is exact, with best play after the keep; the tests work every one out."""

ABOUT = About(
    name="poker",
    title="Poker Dice",
    long_title="Poker Dice",
    version=1,
    short="Three throws, five dice.\nThe best hand wins.",
    full=(
        "Everybody throws one die, and the highest opens; those level throw again. Or name the "
        "opener. Pip dice run from 1, the Nine, up to 6, the Ace.\n\n"
        "On your turn, throw all five dice. Then stand, or throw any of them again, up to three "
        "throws in all; a die kept earlier may be taken back.\n\n"
        "From the best down, the hands are five of a kind, four of a kind, full house, straight, "
        "three of a kind, two pair, one pair and high die. The two straights are equal. Between "
        "hands of one rank, the combination decides (the triple before the pair, the high pair "
        "before the low), then the spare dice from the highest down. Players level for the best "
        "hand throw all five once each, until one is ahead.\n\n"
        "The player on the winner's left opens the next round. Most rounds wins the game, and "
        "more than half of them wins at once. Level leaders play one round of sudden death.\n\n"
        "A stake is each player's ante, and the winner takes them all. Leaving forfeits it."
    ),
    players=range(2, 13),
    dice=("poker", "pips"),
    verbs=(
        Verb("stand", "End the turn with the dice as they lie."),
        Verb("skip", "Skip the consolation round.", needs=("consolation",)),
        Verb("won NAME", "NAME has won, while the table played on without the box."),
        Verb("lost NAME", "NAME has lost, in the same case.", needs=("loser-buys",)),
        Verb("leave NAME", "NAME leaves the game, and forfeits."),
    ),
    tips=TIPS,
    antes=True,
    rolls_off=True,
    reviewed=True,
    hands_free=True,
)


def options(faces: Sequence[str]) -> tuple[Option, ...]:
    return (
        Option(
            "rounds",
            "Rounds",
            "How many rounds to play.\nUsually 5; points, 10.",
            "How many rounds make a game: 5 unless set, or 10 on points.",
            ("rounds=1", "rounds=3", "rounds=5", "rounds=7", "rounds=10"),
            unset_label="Usual",
        ),
        Option(
            "points",
            "Points",
            "Every hand scores: 6 for\nfive alike, 1 two pair.",
            "Everybody scores every hand: 6, 5, 4, 3, 2, 1, 0 and 0 down the ranks. Give eight "
            "numbers for another table; they may not rise, and the first is above 0. Rounds have "
            "no winner, and the opener moves one seat left. The highest total wins; level leaders "
            "play sudden death, on hands.",
            ("points", "points=8,7,6,5,4,3,2,1"),
            names={"points": "6 down to 0", "points=8,7,6,5,4,3,2,1": "8 down to 1"},
        ),
        Option(
            "showdown",
            "Showdown",
            "One throw each, with no\nsecond try.",
            "A turn is one throw. It goes with any other rule.",
            ("showdown",),
        ),
        Option(
            "elimination",
            "Elimination",
            "The lowest hand is out.\nThe last one left wins.",
            "Each round knocks out its lowest hand; players level for lowest throw once each. The "
            "first survivor to the left of the best hand opens the next round, and the last "
            "player left wins. The score is rounds survived. Not with rounds, points or target.",
            ("elimination",),
        ),
        Option(
            "wild",
            "Wild face",
            "That face counts as\nwhatever is best.",
            "That face stands for whichever makes the best hand. Five wilds are five Aces.",
            tuple(f"wild={face}" for face in faces),
            unset_label="None",
        ),
        Option(
            "opener-sets-throws",
            "Pub rule",
            "Nobody gets more throws\nthan the opener took.",
            "Nobody in a round may take more throws than its opener did; a turn ends by itself at "
            "that throw.",
            ("opener-sets-throws",),
        ),
        Option(
            "loser-buys",
            "Loser buys",
            "The best hand is safe.\nThe last one left pays.",
            "Each round's best hand is safe and drops out, and the player on their left opens. "
            "The last one left, or anybody who leaves before they are safe, pays the stake to "
            "each of the others. Not with rounds, points, target or elimination.",
            ("loser-buys",),
        ),
        Option(
            "target",
            "Target",
            "Score points until\nsomebody has this many.",
            "Points, played until somebody has that many. The round is finished, and the highest "
            "total wins. Not with rounds.",
            ("target=10", "target=15", "target=20", "target=30"),
            rare=True,
            value_label="{} points",
        ),
        Option(
            "consolation",
            "Consolation",
            "Those knocked out play a\nround before the final.",
            "With elimination and at least four players: before the final, those knocked out "
            "play one round for the glory. It can be skipped.",
            ("consolation",),
            rare=True,
        ),
        Option(
            "high-straight",
            "High straight",
            "The high straight beats\nthe low one.",
            "The straight from 10 to Ace beats the one from 9 to King.",
            ("high-straight",),
            rare=True,
        ),
    )
