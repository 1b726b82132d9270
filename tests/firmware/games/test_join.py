"""Latecomers to a hand of LCR."""

import pytest

from dicetable.games.values import JOIN, TIME_UP, Move
from dicetable.structs import replace
from support.scripted_game import ScriptedGame


def test_a_latecomer_buys_three_chips_and_throws_after_everybody_else():
    table = ScriptedGame("lcr").play("C..", "join Dee")
    assert table.ring == ["Ann", "Dee", "Bob", "Cy"]
    assert table.names == ("Ann", "Bob", "Cy", "Dee")
    assert (table.handed, table.news) == ([("bank", "Dee", 3)], ("Dee joins on Bob's right",))
    assert list(table.game.board.public["chips"]) == table.ring
    assert table.turn == "Bob"
    assert table.play("...", "...", "..").turn == "Dee"


def test_chips_pass_to_and_from_the_new_neighbours():
    table = ScriptedGame("lcr").play("...", "join Dee")
    assert table.play("R..").handed == [("Bob", "Dee", 1)]
    assert table.play("...", "L..").handed == [("Ann", "Dee", 1)]
    assert table.play("LR.").handed == [("Dee", "Bob", 1), ("Dee", "Ann", 1)]


@pytest.mark.parametrize(
    ("typed", "ring"),
    [
        ("join Dee", "Ann Bob Cy Dee"),
        ("JOIN  Dee right of cy", "Ann Bob Dee Cy"),
        ("join Dee left of Ann", "Ann Dee Bob Cy"),
        ("join Dee on Bob\u2019s right", "Ann Dee Bob Cy"),
        ("join Dee after Bob", "Ann Bob Dee Cy"),
        ("join Dee before Bob", "Ann Dee Bob Cy"),
        ('\ufeffjoin "Dee", on the Left of Cy\r\n', "Ann Bob Cy Dee"),
    ],
)
def test_any_seat_may_be_chosen(typed, ring):
    assert ScriptedGame("lcr").play(typed).ring == ring.split()


def test_the_seats_on_offer_start_with_the_usual_one():
    game = ScriptedGame("lcr").play("...").game
    answers = game.join_seats.answers
    assert [answer.label for answer in answers] == ["Right of Bob", "Right of Cy", "Right of Ann"]
    assert game.joining("Dee", answers[0].seat) == game.joining("Dee")
    assert game.joining("Dee", answers[1].seat) == game.parse(f"join Dee {answers[1].words}")


def test_somebody_who_left_comes_back_to_their_own_number_and_pays_again():
    table = ScriptedGame("lcr", players=4).play("leave Cy", "join cy right of Bob")
    assert table.ring == ["Ann", "Cy", "Bob", "Di"]
    assert (table.standings, table.prize) == ((3, 3, 3, 3), 3)
    result = table.play("CCC", "CCC", "CCC").game.result
    assert (result.bought, result.held, result.rebuys) == ((3, 3, 6, 3), (0, 0, 0, 15), (0,) * 4)


def test_odd_chips_and_steals_go_round_the_table_as_it_now_sits():
    table = ScriptedGame("lcr", "wild", "time-cap=5").play("join Dee right of Bob", "w..")
    assert table.choices == ["Dee", "Bob", "Cy"]
    table.play("steal Cy", "fix Ann 1 4 4 2 pot 1", Move(TIME_UP), ".")
    assert table.handed == [("pot", "Dee", 1)]
    assert table.game.board.public["chips"] == {"Ann": 1, "Dee": 5, "Bob": 4, "Cy": 2}


def test_the_odds_follow_the_seating():
    joined = ScriptedGame("lcr").play("join Dee right of Bob").game.chances()[0]
    ann, second, third, last = ScriptedGame("lcr", players=4).game.chances()[0]
    assert joined == (ann, third, last, second)


def test_a_join_replays_under_another_name_and_keeps_its_chair_if_the_turn_differs():
    move = ScriptedGame("lcr").play("...").game.parse("join Guest 1")
    assert move == Move(JOIN, seat=3, numbers=(1,), name="Guest 1")
    table = ScriptedGame("lcr").play("leave Bob", replace(move, name="Dee"))
    assert table.ring == ["Ann", "Dee", "Cy"]


@pytest.mark.parametrize(
    ("moves", "move", "cause"),
    [
        ((), "join", "name is missing"),
        ((), "join bob", "Bob is already in this hand"),
        ((), "join Dee left of Zed", "Nobody here is called 'Zed'"),
        ((), "join Dee next to Bob", "which side"),
        ((), "join left of Bob", "name is missing"),
        (("leave Bob",), "join Dee left of Bob", "Bob is out"),
        (("w..",), "join Dee", "must first steal"),
        (("CCC", "CCC"), "join Dee", "seat them when you start the next"),
        ((), Move(JOIN, seat=3, numbers=(0,)), "needs a name"),
        ((), Move(JOIN, seat=4, numbers=(0,), name="Dee"), "next free seat"),
        ((), Move(JOIN, seat=3, numbers=(7,), name="Dee"), "beside somebody"),
    ],
)
def test_a_join_is_refused_with_the_reason(moves, move, cause):
    ScriptedGame("lcr", "wild").play(*moves).refuses(move, cause)


def test_a_full_table_takes_a_latecomer_only_once_somebody_leaves():
    table = ScriptedGame("lcr", players=40)
    assert table.game.join_seats is None
    table.refuses("join Zed", "seats 40")
    assert len(table.play("leave Bob", "join Zed").ring) == 40


@pytest.mark.parametrize("game", ["poker", "liar"])
def test_the_other_games_say_when_a_latecomer_can_play(game):
    table = ScriptedGame(game)
    assert table.game.join_seats is None
    table.refuses("join Dee", "next game")


def test_either_apostrophe_finds_a_name_but_an_exact_match_comes_first():
    table = ScriptedGame("lcr", players=["Ann", "O\u2019Neil", "Cy", "Di"])
    assert table.play("leave o'neil", "join O'Neil").names == ("Ann", "O\u2019Neil", "Cy", "Di")
    both = ScriptedGame("lcr", players=["Ann", "O\u2019Neil", "O'Neil"])
    assert both.game.parse("leave O'Neil").seat == 2


@pytest.mark.parametrize(
    ("seated", "typed"),
    [("Mary\u2011Jo", "mary-jo"), ("O'Neil", "O\u00b4Neil"), ("D\u02bba", "d'a")],
)
def test_a_move_finds_a_name_by_the_look_alikes_that_the_roster_does(seated, typed):
    table = ScriptedGame("lcr", players=["Ann", seated, "Cy"])
    assert table.game.parse(f"leave {typed}").seat == 1
