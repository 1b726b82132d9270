"""What Liar Dice says about itself."""

from collections.abc import Sequence

from dicetable.games.about import About, Option, Verb

ABOUT = About(
    name="liar",
    title="Liar Dice",
    long_title="Liar Dice",
    version=2,
    earlier_versions=(1,),
    secret=True,
    short="Raise the bid, or call.\nLast with dice wins.",
    full=(
        "Everybody has five dice and a cup, and throws in secret. A bid claims that at least so "
        "many of all the dice show one face. Going left, each player raises, with more dice of "
        "any face or as many of a higher face, or calls.\n\n"
        "On a call, all cups are lifted. If the bid holds, the caller loses a die; otherwise the "
        "bidder does. The loser opens the next round, or the player to their left if they are "
        "out. The last player with dice wins.\n\n"
        "The table needs to know only who lost each round. To have it referee, enter the last "
        "bid and who called it: the bidder is the player before. Then say how many dice matched, "
        "or show each player's dice to the camera until the verdict is certain. Before a call, "
        "the camera does not look.\n\n"
        "A stake is each player's ante, and the winner takes them all. Leaving forfeits it, and "
        "the round starts again."
    ),
    players=range(2, 13),
    dice=("pips", "poker"),
    verbs=(
        Verb("lost NAME", "NAME lost the round."),
        Verb("bid COUNT FACE", "At least COUNT dice show FACE.", unless=("one-cup",)),
        Verb(
            "bid HAND",
            "A poker hand: pair K, two pair K 9, three Q, straight, full house Q 9.",
            needs=("hands", "one-cup"),
        ),
        Verb("call NAME", "NAME calls the last bid."),
        Verb("exact NAME", "NAME says that the last bid is exactly right.", needs=("spot-on",)),
        Verb("lost all but NAME", "NAME said exact, and was right.", needs=("spot-on",)),
        Verb("count N", "N dice matched the bid, wilds included.", unless=("one-cup",)),
        Verb("won NAME", "NAME has won, while the table played on without the box."),
        Verb("leave NAME", "NAME leaves the game, and forfeits."),
    ),
    aliases=("Liar's Dice",),
    antes=True,
)


def options(faces: Sequence[str]) -> tuple[Option, ...]:
    return (
        Option(
            "wild",
            "Wild face",
            "That face counts towards\nevery bid.",
            "That face counts towards a bid on any other face, as well as towards its own.",
            tuple(f"wild={face}" for face in faces),
            unset_label="None",
        ),
        Option(
            "lives",
            "Lives",
            "Lose a life, not a die.\nAll keep five dice.",
            "The loser of a round loses one of that many lives. Everybody keeps five dice until "
            "their lives are gone.",
            ("lives=1", "lives=2", "lives=3", "lives=5"),
        ),
        Option(
            "spot-on",
            "Spot on",
            "Say a bid is exact. If\nso, all others lose one.",
            "In place of a call, a player may say that the bid is exact. If it is, everybody else "
            "loses a die and that player opens; if not, that player loses one. Asked who lost, "
            'answer "All but" that player.',
            ("spot-on",),
        ),
        Option(
            "hands",
            "Poker hands",
            "Bid poker hands, among\neverybody's dice.",
            "Bids are poker hands, to be picked out of everybody's dice. They rise by rank, then "
            "by the faces named; with none named, any will do. After five of a kind come six or "
            "more of a face. Not with spot-on.",
            ("hands",),
        ),
        Option(
            "one-cup",
            "One cup",
            "Five dice go round.\nClaim more, or call.",
            "One cup of five dice goes left. Look, throw any again in secret, and claim a higher "
            "poker hand; or call, and lift the cup in the tray. The claim holds if the dice rank "
            "at least as high, with unnamed faces taken as the lowest. The loser gives up one of "
            "three lives, and opens. Not with hands or spot-on.",
            ("one-cup",),
            needs="5 dice, 1 cup",
        ),
    )
