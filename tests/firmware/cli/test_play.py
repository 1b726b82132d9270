import json
import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

from dicetable.cli import main
from dicetable.cli.console import lines_typed
from dicetable.scoring.scorekeeper import Scorekeeper

LCR = ("lcr", "--players", "Ann, Bob,Cy", "--first", "ann")


@pytest.fixture
def play(tmp_path):
    def play(*arguments, typed=""):
        arguments = ["play", *arguments, "--data", str(tmp_path)]
        return CliRunner().invoke(main, arguments, input=typed, catch_exceptions=False)

    return play


def states(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_json_gives_a_state_at_the_start_and_for_each_line(play):
    result = play(*LCR, "--json", typed="L C dot\n\nL\nundo\n")
    shown = states(result)
    assert [state["revision"] for state in shown] == [1, 2, 2, 2, 3]
    assert [state["error"] for state in shown] == [
        None,
        None,
        None,
        "Bob needs 3 dice, not 1.",
        None,
    ]
    assert shown[3]["chips"] == {"Ann": 1, "Bob": 4, "Cy": 3}
    assert result.exit_code == 1


def test_it_resumes_where_it_stopped(play):
    first = play(*LCR, "--json", typed="LLL")
    assert (first.exit_code, states(play("--json"))) == (0, states(first)[-1:])
    again = play(*LCR)
    assert (again.exit_code, "alone resumes it" in again.stderr) == (1, True)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_moves_work_however_their_file_was_saved(play, encoding, ending):
    typed = ending.join(["left • Centre", " l,r,. ", "UNDO", "", "LR*"]).encode(encoding)
    result = play(*LCR, "--json", typed=typed)
    assert (result.exit_code, len(states(result))) == (0, 6)
    assert states(result)[-1]["chips"] == {"Ann": 2, "Bob": 1, "Cy": 4}


def test_a_line_end_split_between_reads_is_one_line_end():
    chunks = iter([b"L R", b" C\r", b"\n", b"\nundo\r", b"end", b""])
    assert list(lines_typed(lambda: next(chunks))) == ["L R C", "", "undo", "end"]


def test_noise_and_endless_lines_are_refused_one_by_one(play):
    typed = (
        b"\x81\xff\x00\x1b[2J\n" + b"LLL" + b" " * 100_000 + b"x\nend" + b" " * 200 + b"x\nCCC\n"
    )
    shown = states(play(*LCR, "--json", typed=typed))
    assert [bool(state["error"]) for state in shown] == [False, True, True, True, False]
    assert "\x1b" not in shown[1]["error"]


def test_each_answer_is_committed_and_flushed_before_the_next_line(tmp_path):
    command = [sys.executable, "-m", "dicetable", "play", *LCR, "--json", "--data", tmp_path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdin.write(b"L L C\r\n")
        process.stdin.flush()
        answer = json.loads(process.stdout.readline())
        process.kill()
    with Scorekeeper(tmp_path) as keeper:
        assert (keeper.view.published(), answer["pot"]) == (answer, 1)


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        ((), 1, "no game to resume"),
        (("lcr",), 2, "--players"),
        (("--players", "A,B,C"), 2, "name it"),
        (("snap", "--players", "A,B,C"), 2, "no game 'snap'"),
        (("lcr", "--players", "A,B"), 2, "3 to 40"),
        (("lcr", "--players", "A,,C"), 2, "empty"),
        ((*LCR, "--stake", "0.001"), 2, "finer"),
        ((*LCR, "--stake", "£1", "--currency", "eur"), 2, "in GBP"),
        ((*LCR, "--rule", "wilde"), 2, "no rule"),
        ((*LCR, "--dice", "granny's"), 2, "lcr or pips"),
    ],
)
def test_a_wrong_call_names_its_cause_and_stores_nothing(play, tmp_path, arguments, status, cause):
    result = play(*arguments, "--json")
    assert (result.exit_code, result.stdout) == (status, "")
    assert cause in result.stderr
    assert not list(tmp_path.iterdir())


def test_a_second_writer_is_refused(play, tmp_path):
    with Scorekeeper(tmp_path):
        result = play(*LCR)
    assert (result.exit_code, "already keeping score" in result.stderr) == (1, True)


def test_taught_dice_play_as_their_kind(play, tmp_path):
    from dicetable_vision.teaching.store import StoredSet, write_set

    write_set(tmp_path, StoredSet("Granny", "pips", {face: [b"png"] for face in "123456"}))
    assert states(play(*LCR, "--dice", "granny", "--json", typed="1 3 6"))[-1]["pot"] == 1


def test_a_person_is_told_what_to_hand_over_and_who_pays(play):
    typed = "help\nL . .\ncorrect 1 C C C\nhistory\ncash out bob\nend\nquit\nagain"
    result = play(*LCR, "--stake", "£0.25", typed=typed)
    assert result.exit_code == 0
    for line in (
        "leave NAME",
        "Ann gives 1 to Bob",
        "Bob to throw 3 dice.",
        "   1  Ann: C C C",
        "Cashed out: Bob pays Cy £0.75.",
        "Ann pays Cy £0.75",
    ):
        assert line in result.stdout
    assert states(play("--json"))[0]["game"] is None


@pytest.mark.parametrize(
    ("game", "typed"),
    [
        ("poker --rule rounds=1", "9 9 J Q K\nstand\nAAAAK\nstand"),
        ("liar --rule lives=1", "bid 9 6\ncall Bob\ncount 2"),
    ],
)
def test_the_other_games_play_to_their_end(play, game, typed):
    result = play(*game.split(), "--players", "Ann,Bob", "--first", "Ann", typed=typed)
    assert (result.exit_code, result.stdout.splitlines()[-1]) == (
        0,
        "Bob won. Type 'again' or 'end'.",
    )


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("CCC\nundo 2", "Type 'undo' by itself"),
        ("end night", "Type 'end' by itself"),
        ("CCC\nCCC\nlast", "start the next, then mark that last"),
        ("CCC\nCCC\ncash out Bob\nagain", "Without Bob, too few are left for LCR"),
    ],
)
def test_a_refusal_names_its_real_cause(play, typed, cause):
    *_, before, refused = states(play(*LCR, "--json", typed=typed))
    assert cause in refused["error"]
    assert refused | {"error": None} == before


@pytest.mark.parametrize(
    ("typed", "said"), [("CCC\nend", True), ("abandon", True), ("CCC\nCCC\nend", False)]
)
def test_it_says_when_a_game_does_not_count(play, typed, said):
    assert ("unfinished game of LCR does not count" in play(*LCR, typed=typed).stdout) == said


def test_after_a_call_it_offers_to_take_the_dice(play):
    result = play("liar", "--players", "Ann,Bob", "--first", "Ann", typed="bid 3 5\ncall Bob")
    assert result.stdout.endswith("Bob: type 'lost NAME', 'count N' or the faces of your 5 dice.\n")


def test_poker_dice_lists_the_hands_and_ends_with_skill_and_luck(play):
    game = ("poker", "--players", "Ann,Bob", "--first", "Ann", "--rule", "rounds=1")
    said = play(*game, typed="KKKAQ\nstand\nAAAAA\nstand").stdout
    assert "Round 1 of 1 | rounds: Ann 0, Bob 0\n  Ann:  K K K A Q  Three Kings  (to beat)" in said
    assert "Luckiest: Bob, 0.40 rounds above the odds." in said


def test_a_one_cup_claim_is_typed_and_settled(play):
    game = ("liar", "--dice", "poker", "--players", "Ann,Bob", "--first", "Ann", "--json")
    typed = "bid full house K 10\ncall Bob\nKKK99"
    _, claimed, _, settled = states(play(*game, "--rule", "one-cup", typed=typed))
    assert (claimed["claim"], settled["lives"]) == ("full house, K over 10", {"Ann": 2, "Bob": 3})


def test_a_terminal_that_lacks_a_letter_still_keeps_score(tmp_path):
    arguments = ["play", "lcr", "--players", "Łukasz,Zoë,Cy", "--first", "Cy", "--data"]
    result = CliRunner(charset="latin-1").invoke(main, [*arguments, str(tmp_path)], input="LLL")
    assert (result.exit_code, result.stdout.splitlines()[-1]) == (0, "?ukasz to throw 3 dice.")


def test_the_boxed_lcr_wild_is_started_by_its_name(play):
    result = play("LCR Wild", "--players", "A,B,C", "--first", "A", "--json", typed="CC.\nwww\n")
    assert states(result)[-1]["chips"] == {"A": 1, "B": 5, "C": 3}


def test_numbered_seats_a_latecomer_a_banker_and_the_date_are_each_answered(play):
    typed = "join Di\nundo\nadd di\nbanker Di\ndate 2025-12-24\n"
    said = play("lcr", "--seats", "3", typed=typed).stdout.splitlines()
    assert {
        "Di joins",
        "  Di gives 3 to supply",
        "Di is on the list already.",
        "Di is the banker.",
        "The night's date is 2025-12-24.",
    } <= set(said)
    assert play("lcr", "--seats", "41").exit_code == play(*LCR, "--seats", "3").exit_code == 2


def test_a_person_at_a_keyboard_is_asked_before_a_win_is_taken_back(tmp_path):
    keyboard, terminal = os.openpty()
    os.write(keyboard, b"won Bob\nundo\nhistory\nundo\nundo\nhistory\nquit\n")
    command = [sys.executable, "-m", "dicetable", "play", *LCR, "--data", tmp_path]
    said = subprocess.run(
        command, stdin=terminal, capture_output=True, text=True, check=True
    ).stdout
    os.close(keyboard)
    os.close(terminal)
    assert said.count("Take back Bob's win?") == 2
    assert "1  Caught up: Bob won" in said
    assert "No move has been made." in said
