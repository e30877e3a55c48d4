"""Line mode in a pipe: what may be typed, and what the command line accepts."""

import re

import pytest

from players import NEARLY_WON, WIN_AT_C1
from support.terminal import CTRL_D

NOT_A_CELL = "That is not a cell."
OFF_THE_BOARD = "That is off the board"


def test_a_whole_game_can_be_piped_in(pipe):
    output = pipe("--first", "me", typed="".join(f"{cell}\n" for cell in range(1, 10))).stdout
    assert len(re.findall("You win!|You lose!|Draw!", output)) == 1
    assert re.search(r"1 +2 +3\n +4 +5 +6\n +7 +8 +9\n", output)
    assert output.isascii() and "\x1b" not in output


@pytest.mark.parametrize("answer, first_move", [
    ("me\n1", "You play a1"), ("M\n1", "You play a1"), ("b2", "You play b2"),
    ("computer", "The computer plays"), ("c", "The computer plays"),
    ("random", "Round 1"), ("r", "Round 1"), ("机器先下", "The computer plays"),
    ("perhaps\nb2", "Please answer me, computer or random")])
def test_who_goes_first(pipe, answer, first_move):
    output = pipe(typed=answer).stdout
    assert output.startswith("Who goes first?")
    assert first_move in output
    assert ("You play" in output) == ("b2" in answer or "1" in answer)


@pytest.mark.parametrize("opening, mark", [("b2", "O"), ("b2 c3", "X")])
def test_a_cell_as_the_first_answer_is_played_after_any_opening(pipe, opening, mark):
    output = pipe("--opening", opening, typed="a1\n").stdout
    assert "You play a1" in output and f"Your move ({mark})" in output


def test_each_line_after_the_round_is_answered_before_the_next(pipe):
    output = pipe(*NEARLY_WON, typed="c1\nhint\nhelp\nreview\nreview\nhint\n").stdout
    answers = re.findall("The round is over|To move, type|Each move, and", output)
    assert answers == ["The round is over", "To move, type", "Each move, and", "Each move, and",
                       "The round is over"]


@pytest.mark.parametrize("typed", [
    "c1\n", "C1\n", "1c\n", "1,3\n", "1 3\n", "1, 3\n", "3\n", "  c1 \t\n", "c1\r\n", "\ufeffc1\n",
    "c1", "ｃ１\n", "１，３\n", "\u3000３\n", "\n\r\n  \nc1\n", "c1\rno\r"], ids=ascii)
def test_spellings_of_one_cell(pipe, typed):
    output = pipe(*NEARLY_WON, typed=typed).stdout
    assert "You win!" in output and "That" not in output


@pytest.mark.parametrize("typed, cause", [
    ("b2xyz", NOT_A_CELL), ("55", NOT_A_CELL), ("0", NOT_A_CELL), ("-1", NOT_A_CELL),
    ("4294967299", NOT_A_CELL), ("9" * 100_000, NOT_A_CELL), ("c3" + "x" * 100_000, NOT_A_CELL),
    ("c3\0", NOT_A_CELL), ("\udcff\udcfe", NOT_A_CELL), ("%s%n", NOT_A_CELL),
    ("d1", OFF_THE_BOARD), ("a4", OFF_THE_BOARD), ("0,1", OFF_THE_BOARD),
    ("c4294967299", OFF_THE_BOARD), ("a1", "That cell is taken."),
], ids=lambda text: ascii(text[:12]))
def test_a_bad_line_is_refused_once_with_its_cause(pipe, typed, cause):
    output = pipe(*NEARLY_WON, typed=f"{typed}\nc1\n").stdout
    assert cause in output and output.count("That") == 1
    assert "You win!" in output


def test_digits_are_cells_only_on_3x3(pipe):
    output = pipe("--first", "me", "--board", 4, typed="5\n4,3\n").stdout
    assert NOT_A_CELL in output and "You play c4." in output


def test_piped_lines_wait_for_the_computer_on_a_big_board(pipe):
    output = pipe("--first", "me", "--board", "gomoku", "--opening", "h8 h9", "--seed", 1,
                  typed="a1\no15\na15\n").stdout
    assert re.findall(r"You play (\w+)", output)[-3:] == ["a1", "o15", "a15"]
    assert "not your turn" not in output


def test_a_seed_repeats_the_game(pipe):
    def answers(seed):
        output = pipe("--first", "computer", "--level", "easy", "--seed", seed,
                      typed="1\n2\n3\n4\n").stdout
        return tuple(re.findall("The computer plays.*", output))

    assert answers(1) == answers(1)
    assert len({answers(seed) for seed in range(1, 5)}) > 1


@pytest.mark.parametrize("arguments", [[], ["--first", "me"]])
def test_end_of_input_exits(pipe, line, arguments):
    pipe(*arguments)
    player = line(*arguments)
    player.see_match("Who goes first|Your move")
    player.type(CTRL_D)
    assert player.wait_exit() == 0


def test_no_ends_the_session_and_yes_goes_on(pipe):
    assert "Round 2" not in pipe(*NEARLY_WON, typed="c1\nno\nyes\n").stdout
    assert "Round 2" in pipe(*NEARLY_WON, typed="c1\nyes\n").stdout


def test_the_flag_outranks_the_variable_and_tcp_works(pipe, daemon, directory):
    pipe("status", "--connect", daemon.tcp, TICTACTOE_ADDRESS=f"{directory}/nobody")


def test_an_unreachable_daemon_gets_one_line(pipe, directory):
    [message] = pipe("--connect", directory / "nobody", status=1).stderr.splitlines()
    assert f"{directory}/nobody" in message
    assert "No such file" in message and "Check the address" in message


@pytest.mark.parametrize("arguments, advice", [
    (["--level", "impossible"], "easy|classic|hard|master"),
    (["--first", "you"], "me|computer|opponent|random"),
    (["--first"], "me|computer|opponent|random"),
    (["--board", "2"], "from 3 to 19"),
    (["--board", "3x20"], "from 3 to 19"),
    (["--in-a-row", "4"], "from 3 to 3"),
    (["--seed", "-1"], "a number"),
    (["--opening", "a1 d4", "--board", "3"], "'d4' is not a cell"),
    (["--opening", "a1 1"], "played twice"),
    (["--first", "me", "--opening", WIN_AT_C1 + " c1"], "--opening"),
    (["--name", "\x1b[31m"], "control characters"),
    (["--connect", "localhost:65536"], "port"),
    (["--colour"], "--help"),
    (["pl\x1bay"], "unknown command 'pl?ay'"),
    (["watch"], "needs a game's id"),
    (["join", "first"], "a number"),
    (["list", "1"], "too many arguments"),
], ids=ascii)
def test_wrong_usage_says_what_is_allowed(pipe, arguments, advice):
    assert advice in pipe(*arguments, status=2).stderr
