from contextlib import suppress
from random import Random

import pytest

from dicetable.games import GAMES
from dicetable.games.errors import GameError, MalformedMoveError
from dicetable.games.values import FIX, THROW, Move
from dicetable.structs import replace
from support.scripted_game import ScriptedGame


@pytest.mark.parametrize(
    ("game", "dice", "faces", "texts"),
    [
        ("lcr", "lcr", "L R C", ["l r c", "L,R,C", "LRC", "l, r, *", "L;R;★", "\ufeffL R C\r\n"]),
        ("lcr", "lcr", "L R C", ["left right centre", "Left\tRight Center", "throw l r c"]),
        ("lcr", "lcr", "L R dot", ["L R dot", "l,r,.", "LR.", "L R •", "lr·", "L R keep"]),
        ("lcr", "lcr", "dot dot dot", ["...", "…", ". . .", "DOT dot Dot"]),
        ("lcr", "pips", "1 2 5", ["1 2 5", "125", "1,2,5", "one two five", "⚀⚁⚄", "\uff11 2 5"]),
        ("lcr", "pips", "1 2 6", ["L R dot", "lr."]),
        (
            "poker",
            "poker",
            "9 10 10 K A",
            ["9 10 T k a", "91010KA", "9ttka", "nine,ten,10,king,ace"],
        ),
        ("poker", "pips", "1 2 2 5 6", ["1 2 2 5 6", "12256", "9 10 T K A"]),
        ("liar", "pips", "1 2 2 5 6", ["1 2 2 5 6", "12256"]),
    ],
)
def test_a_throw_is_its_faces_however_they_are_typed(game, dice, faces, texts):
    parse = ScriptedGame(game, dice=dice).game.parse
    moves = {replace(parse(text), by_meaning=False) for text in texts}
    assert moves == {Move(THROW, tuple(faces.split()))}


@pytest.mark.parametrize(
    "text", ["bid 3 5", "BID 3 5s", "bid 3 5's", "bid three fives", "bid 3x5", "bid 3 \u00d7 5"]
)
def test_a_bid_is_typed_as_it_is_said(text):
    assert ScriptedGame("liar").game.parse(text) == Move("bid", ("5",), numbers=(3,))


@pytest.mark.parametrize(("text", "thrown"), [("1 2 6", ("1", "2", "6")), ("L R dot", ())])
def test_letters_typed_for_pips_are_not_counted_as_faces_that_came_up(text, thrown):
    game = ScriptedGame("lcr", dice="pips").game
    assert game.play(game.parse(text))[1].thrown == thrown


def test_the_x_in_six_is_not_a_times_sign():
    assert ScriptedGame("liar").game.parse("bid six sixes") == Move("bid", ("6",), numbers=(6,))


@pytest.mark.parametrize(
    ("text", "seat"),
    [("mary  ann", 0), ('"Mary Ann"', 0), ("MARY", 1), ("zoe\u0308", 2), ("łukasz ", 3), ("2", 4)],
)
def test_a_name_matches_in_any_case_and_spacing(text, seat):
    game = ScriptedGame("liar", players=["Mary Ann", "Mary", "Zoë", "Łukasz", "2"]).game
    assert game.parse(f"lost {text}") == Move("lost", seat=seat)


@pytest.mark.parametrize("numbers", ["3 2 1 pot 3", "3 2 1 3", "3,2,1, pot 3"])
def test_a_fix_tells_a_name_ending_in_a_number_from_the_chips(numbers):
    game = ScriptedGame("lcr", players=["Player", "Player 2", "Cy"]).game
    assert game.parse(f"fix player 2 {numbers}") == Move(FIX, seat=1, numbers=(3, 2, 1, 3))


@pytest.mark.parametrize(
    ("game", "dice", "text", "cause"),
    [
        ("lcr", "lcr", "L X C", "'x' is not a face of these dice; use L, C, R or dot"),
        ("lcr", "lcr", "1 2 3", "Digits are for pip dice"),
        ("lcr", "pips", "1 2 7", "'7' is not a face"),
        ("lcr", "pips", "1 R 3", "mixes pips and names"),
        ("lcr", "lcr", "stand", "not a face or a move in LCR"),
        ("lcr", "lcr", " \r\n", "empty"),
        ("lcr", "lcr", ",,", "not a face or a move"),
        ("lcr", "lcr", "L" * 501, "at most 500 characters"),
        ("lcr", "lcr", "steal", "name is missing"),
        ("lcr", "lcr", "steal An", "Nobody here is called 'an'.*Ann, Bob or Cy"),
        ("lcr", "lcr", "steal \x1b[2J", r"'\\x1b\[2j'"),
        ("lcr", "lcr", "fix Ann 3 3 3", "as in 'fix NAME 3 3 3 pot 0'"),
        ("poker", "poker", "1 2 3 4 5", "'1' is not a face"),
        ("poker", "pips", "1 2 3 4 9", "mixes pips and names"),
        ("poker", "poker", "rebuy A", "'rebuy' is not a face or a move in Poker Dice"),
        ("lcr", "lcr", "X L C", "'x' is not a face of these dice"),
        ("lcr", "lcr", "throw 1 2 3", "Digits are for pip dice"),
        ("poker", "poker", "stand Ann", "by itself"),
        ("liar", "pips", "bid 3", "a count and then a face"),
        ("liar", "pips", "bid 3 7", "'7' is not a face"),
        ("liar", "pips", "count -1", "how many dice matched"),
    ],
)
def test_words_that_are_no_move_say_why(game, dice, text, cause):
    ScriptedGame(game, dice=dice).refuses(text, cause, MalformedMoveError)


@pytest.mark.parametrize("name", GAMES)
def test_any_words_are_a_move_or_a_refusal(name):
    rng = Random(name)
    game = ScriptedGame(name).game
    verbs = [verb.usage.split()[0] for verb in game.about.verbs]
    pieces = [*verbs, *game.faces, "Ann", "pot", "x", "-1", "²", "٣", "9" * 40, ",", "=", "\x00"]
    played = 0
    for _ in range(2000):
        text = rng.choice(["", " "]).join(rng.choices(pieces, k=rng.randrange(5)))
        with suppress(GameError):
            game.play(game.parse(text))
            played += 1
    assert played < 200


@pytest.mark.parametrize("text", ["L R dot", "throw L R dot"])
def test_letters_typed_for_pips_say_nothing_about_the_dice(text):
    game = ScriptedGame("lcr", dice="pips").game
    assert game.play(game.parse(text))[1].thrown == ()


def test_a_refusal_at_a_large_table_does_not_list_everybody():
    table = ScriptedGame("lcr", "wild", players=40).play("w..")
    table.refuses("steal Zed", "with Ann, Bob, Cy, Di, Ed or 35 others")
    table.refuses("...", "from Bob, Cy, Di, Ed, Flo or 34 others")


def test_the_longest_real_move_can_be_typed():
    names = [f"{'Bartholomew Fitzgerald'[:21]} {seat}" for seat in range(40)]
    table = ScriptedGame("lcr", players=names).play(f"fix {names[-1]} {'3, ' * 40} pot 0")
    assert table.turn == names[-1]
