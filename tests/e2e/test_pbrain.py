"""pbrain-tictactoe, as a Gomocup manager uses it."""

import re
import subprocess

import pytest

from scenes import resident_megabytes
from support.daemon import BUILD, PATIENCE

PROGRAM = BUILD / "bin" / "pbrain-tictactoe"
QUICK = ["START 15", "INFO timeout_turn 0"]
FOR_EVER = "INFO timeout_turn 100000000"
QUIET = ["BOARD", "7,7,2", "8,8,1", "2,11,2", "DONE"]
APART = [(0, 14), (2, 14), (4, 14), (6, 14), (8, 14), (10, 14), (12, 14)]


def answers(*lines, end="\n"):
    done = subprocess.run([PROGRAM], input="".join(line + end for line in lines).encode(),
                          capture_output=True, timeout=PATIENCE, check=True)
    assert done.stderr == b""
    return done.stdout.decode().splitlines()


def board(own, opposing):
    return ["BOARD", *(f"{x},{y},1" for x, y in own), *(f"{x},{y},2" for x, y in opposing), "DONE"]


def top_row(*columns):
    return [(column, 0) for column in columns]


def is_move(answer):
    return re.fullmatch(r"\d+,\d+", answer)


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_it_introduces_itself_opens_and_ends(end):
    about, *rest = answers("ABOUT", "", *QUICK, "INFO folder /a b", "begin", "END", "ABOUT",
                           end=end)
    assert about.startswith('name="tictactoe", version="') and rest == ["OK", "7,7"]


def test_a_rectangle_has_columns_first():
    assert answers("RECTSTART 19,5", "BEGIN") == ["OK", "9,2"]


def test_it_wins_before_it_blocks():
    four, other = top_row(0, 1, 2, 3), [(14, y) for y in range(4)]
    assert answers(*QUICK, *board(four, other), *board(APART[:3], four))[1:] == ["4,0", "4,0"]


def test_an_overline_wins_only_under_rule_0():
    position = board(top_row(0, 1, 2, 4, 5), [*((14, y) for y in range(4)), APART[0]])
    assert answers(*QUICK, *position, "INFO rule 1", *position)[1:] == ["3,0", "14,4"]


def test_an_overline_on_the_board_ends_the_game_only_under_rule_0():
    position = board(APART[:6], top_row(*range(6)))
    _, over, move = answers(*QUICK, *position, "INFO rule 1", *position)
    assert over == "ERROR the game is over" and is_move(move)


def test_under_rule_4_black_makes_no_double_four():
    black = [(4, 7), (5, 7), (6, 7), (7, 4), (7, 5), (7, 6)]
    position = board(black, [(3, 7), (7, 3), (0, 0), (14, 0), (0, 14), (14, 14)])
    _, freestyle, renju = answers(*QUICK, *position, "INFO rule 4", *position)
    assert freestyle == "7,7" and is_move(renju) and renju != "7,7"


def test_renju_needs_its_own_board():
    assert answers("START 19", "INFO rule 4", "BEGIN") == ["OK", "ERROR renju is played on 15x15"]


def test_it_follows_turns_take_backs_and_restarts():
    assert answers(*QUICK, *board(APART[:3], top_row(0, 1, 2, 3)), "TAKEBACK 4,0", "TAKEBACK 3,0",
                   "TURN 4,0", "RESTART", "BEGIN") == ["OK", "4,0", "OK", "OK", "3,0", "OK", "7,7"]


@pytest.mark.parametrize("lines, reason", [
    (["START 20"], "5 to 19"), (["START 4"], "5 to 19"), (["RECTSTART 15," + "9" * 30], "5 to 19"),
    (["START"], "a size"), (["TURN 15,0"], "off the board"), (["TURN -1,0"], "off the board"),
    (["TURN 1"], "X,Y"), (["TURN 1,2,3"], "X,Y"), (["TURN " + "1" * 5000], "X,Y"),
    (["TAKEBACK 1,1"], "no stone"), (["BOARD", "1,1,3", "2,2,1", "DONE"], "a stone is"),
    (board([(1, 1)], [(1, 1)]), "taken"), (board([(1, 1)], []), "as many stones"),
    (board(APART[:4], top_row(*range(5))), "over")])
def test_a_refusal_names_its_cause_and_changes_nothing(lines, reason):
    _, refusal, move = answers(*QUICK, *lines, "BEGIN")
    assert refusal.startswith("ERROR ") and reason in refusal and move == "7,7"


def test_a_full_board_is_refused():
    cells = [(x, y) for x in range(5) for y in range(5)]
    assert answers("START 5", *board(cells[:12], cells[12:])) == ["OK", "ERROR the board is full"]


@pytest.mark.parametrize("term", ["rule 2", "rule 5", "rule 8", "rule 9", "max_memory 1000000"])
def test_terms_that_it_cannot_keep_are_refused_at_the_move(term):
    key = term.split()[0]
    _, refusal, move = answers(*QUICK, f"INFO {term}", "BEGIN", f"INFO {key} 0", "BEGIN")
    assert refusal.startswith("ERROR ") and key in refusal and move == "7,7"


def test_nothing_is_played_before_start():
    assert answers("BEGIN", "TURN 0,0", "RESTART", "SWAP2BOARD") == [
        *3 * ["ERROR START must come first"], "UNKNOWN command"]


@pytest.mark.parametrize("limits", [
    ["INFO timeout_turn 50", "INFO timeout_match 0"], [FOR_EVER, "INFO timeout_match 500"],
    [FOR_EVER, "INFO timeout_match 100000000", "INFO time_left 500"],
    [FOR_EVER, "INFO time_left -5"]])
def test_the_tightest_time_limit_ends_the_search(limits):
    assert is_move(answers("START 15", *limits, *QUIET)[1])


def test_the_limit_for_a_turn_replaces_the_default():
    """At the default of a second, so many moves would outlast the test's patience."""
    _, *moves = answers("START 15", "INFO timeout_turn 2", *100 * QUIET)
    assert len(moves) == 100 and all(map(is_move, moves))


@pytest.mark.unsanitized("a sanitizer's own memory hides the program's")
def test_it_stays_within_the_least_memory_that_it_accepts():
    with subprocess.Popen([PROGRAM], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True,
                          bufsize=1) as brain:
        print("START 19", f"INFO max_memory {32 << 20}", "INFO timeout_turn 300", *QUIET, sep="\n",
              file=brain.stdin)
        assert brain.stdout.readline() == "OK\n" and is_move(brain.stdout.readline().strip())
        assert resident_megabytes(brain) < 32
