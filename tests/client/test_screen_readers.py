"""Line mode for those who listen: --brief, and the questions."""

import pytest

GOMOKU = "--first", "me", "--board", "gomoku", "--opening", "h8 i8 g8 h9"
PROMPT = "Your move (X):\n"


def test_brief_says_the_moves_and_prints_the_board_only_when_asked(pipe):
    before, after, asked, _ = pipe(*GOMOKU, "--brief", typed="a1\nboard\n").stdout.split(PROMPT)
    assert "Type moves" in before and " . " not in before
    assert after.startswith("You play a1.\nThe computer plays ") and after.count("\n") == 2
    assert asked.count(".") == 15 * 15 - 6


def test_brief_is_line_mode_on_a_terminal_too(screen):
    player = screen(*GOMOKU, "--brief")
    player.wait_for("Your move")
    assert b"\x1b[?1049h" not in player.output


ANSWERS = {
    "moves": "Move 1: X at h8.\nMove 2: O at i8.\nMove 3: X at g8.\nMove 4: O at h9.",
    "score": "This game is unscored.",
    "row 8": "Row 8: X at g8, X at h8, O at i8.",
    "ROW15": "Row 15 is empty.",
    "column h": "Column h: X at h8, O at h9.",
    "col 9": "Column i: O at i8.",
    "column o": "Column o is empty.",
    "where x": "X is at g8, h8.",
    "位置　Ｏ": "O is at i8, h9.",
    **dict.fromkeys(["row", "row 0", "row 16", "row h", "row 8 9", "row 99999999999"],
                    "Type row and a number from 1 to 15, such as row 2."),
    **dict.fromkeys(["column", "column p", "column hh"],
                    "Type column and a letter from a to o, such as column b."),
    **dict.fromkeys(["where", "where z", "where 1", "where xo"], "Type where x, or where o."),
    "rowing": "That is not a cell. Type a cell such as b2, or help.",
}


@pytest.mark.parametrize("flags", [[], ["--brief"], ["--flip"]], ids=str)
def test_each_question_has_its_answer(pipe, flags):
    said = pipe(*GOMOKU, *flags, typed="\n".join(ANSWERS) + "\n").stdout
    assert dict(zip(ANSWERS, map(str.strip, said.split(PROMPT)[1:]))) == ANSWERS


def test_questions_before_the_first_move_and_after_the_last(pipe):
    said = pipe("--first", "me", "--brief", typed="moves\nwhere o\nresign\nscore\n").stdout
    assert "No move has been played yet." in said and "O has not moved yet." in said
    assert said.count("Score: You 0, Computer 1") == 2


def test_questions_in_chinese(pipe):
    said = pipe(*GOMOKU, "--brief", typed="行 8\n列h\n棋谱\n帮助\n", LANGUAGE="zh_CN").stdout
    for text in ("第 8 行：X 在 g8", "h 列：X 在 h8", "第 4 手：O 下在 h9。", "位置 x"):
        assert text in said


@pytest.mark.parametrize("typed, answer", [
    ("lines b1", ["Row 1: X at a1, X at b1.", "Column b: X at b1, O at b2.",
                  "Diagonal b1 to c2: X at b1.", "Diagonal b1 to a2: X at b1, O at a2."]),
    ("lines c3", ["Row 3 is empty.", "Column c is empty.", "Diagonal a1 to c3: X at a1, O at b2."]),
    ("lines d9", ["Type lines and a cell, such as lines b2."])])
def test_the_lines_through_a_cell(pipe, typed, answer):
    said = pipe("--first", "me", "--opening", "a1 a2 b1 b2", "--brief", typed=typed + "\n").stdout
    assert said.split("Your move (X):\n")[1].splitlines() == answer
