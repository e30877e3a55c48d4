"""`review` of saved rounds and of other programs' records, and the same text as --opening."""

import json

import pytest

from players import NEARLY_WON

BLUNDER = "a1 b2 b1 c1 a2 a3"  # a2 loses; a3 held the draw
SIX = "a1 a3 b1 c3 c1 e3 e1 g3 f1 i3 d1"  # X's last move makes six in a row
PLAYOK = '[Event "?"]\n[Black "{}"]\n[White "bo"]\n[GameType "61,15"]\n\n{} 1-0\n\n'


@pytest.fixture
def daemon(start_daemon):
    return start_daemon("--think-ms", 10)


@pytest.fixture
def review(pipe):
    def run(*arguments, typed=""):
        return json.loads(pipe("review", *arguments, "--json", typed=typed).stdout)
    return run


@pytest.fixture
def file(directory):
    return directory / "game"


def test_a_file_is_reviewed_in_both_modes(start, file):
    file.write_text(BLUNDER)
    start("review", file).see("Move 5, X at a2, threw away the draw; a3 was better.")


def test_a_saved_round_is_reviewed_in_both_modes(start, pipe):
    pipe(*NEARLY_WON, typed="a3\n")
    start("review").see("Move 5, X at a3, threw away the win; c1 was better.")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32", "gb2312"])
@pytest.mark.parametrize("text", [
    "1. A1，B2\r\n2. B1 C1\r\n3. A2 A3\r\n",
    "(;CA[gb2312]SZ[3]PB[张三]RE[B+R]\r\n;B[AA];W[BB];B[BA];W[CA];B[AB];W[AC])"])
def test_encodings_make_no_difference(review, file, text, encoding):
    file.write_bytes(text.encode(encoding))
    result = review(file)
    assert (result["moves"], result["winner"]) == (BLUNDER.split(), "O")
    assert result["mistakes"] == review("-", typed=BLUNDER)["mistakes"] != []


def test_text_that_does_not_decode_gets_one_note(pipe, file):
    game = "(;SZ[3]PB[Conceição]PW[José];B[aa];W[bb])".encode("latin-1")
    for count, shown in (1, "b2"), (2, "2 games"):
        file.write_bytes(game * count)
        result = pipe("review", file)
        assert "Concei\ufffd\ufffdo" in result.stdout and shown in result.stdout
        assert (result.stdout + result.stderr).count("add CA") == 1


def test_set_up_stones_are_not_judged(review):
    result = review("-", typed="(;SZ[3]AB[aa][ba][ab]AW[bb][ca];W[ac])")
    assert (result["moves"], result["winner"], result["mistakes"]) == (BLUNDER.split(), "O", [])


def test_a_game_that_white_began_is_explained_in_both_modes(start, file):
    file.write_text("(;SZ[3];W[bb];B[aa])")
    start("review", file).see("White, who began, is shown as X")


def test_moves_may_be_the_argument(review):
    assert review(BLUNDER.replace(" ", ""))["moves"] == BLUNDER.split()
    assert review(BLUNDER + " " * 300)["moves"] == BLUNDER.split()  # too long for a file's name


def test_a_file_outweighs_moves_of_its_name(review, directory, monkeypatch):
    monkeypatch.chdir(directory)
    (directory / "b2").write_text(BLUNDER)
    assert review("b2")["moves"] == BLUNDER.split()


@pytest.mark.parametrize("name", ["game.sgf", "g1.sgf", "v2", "*", "pass", "1-0", "(old).sgf"])
def test_a_mistyped_name_is_not_taken_for_moves(pipe, name):
    assert f"{name}: No such file" in pipe("review", name, status=1).stderr


def test_a_visitor_may_give_moves_but_reaches_no_file(pipe, directory, monkeypatch):
    def visit(argument, status):
        return pipe("visit", "ada", status=status, SSH_CONNECTION="192.0.2.7 50000 ::1 22",
                    SSH_ORIGINAL_COMMAND=f"review {argument} --json")

    monkeypatch.chdir(directory)
    missing = visit("a1.txt", 1).stderr
    for name in "b2", "a1.txt", "game":
        (directory / name).write_text(BLUNDER)
    assert json.loads(visit("b2", 0).stdout)["moves"] == ["b2"]
    assert visit("a1.txt", 1).stderr == missing and "No such file" not in missing
    assert "a visitor cannot use" in visit("game", 2).stderr


def test_only_a_line_wins_in_another_programs_record(review):
    assert review("-", typed="(;SZ[3]RE[W+R];B[aa])")["winner"] is None


@pytest.mark.parametrize("flags, opening", [
    ([], "b2 a1"), (["--board", "7x6", "--in-a-row", 4], "g6 a1"),
    (["--board", 19, "--exact"], "s19 a1")])
def test_an_export_reads_back_the_same(pipe, review, flags, opening):
    pipe("--first", "me", "--name", "a];B[bb]\\", "--opening", opening, *flags, typed="resign\n")
    saved, exported = review(1), review("-", typed=pipe("export").stdout)
    assert saved["moves"] == exported["moves"] == opening.split()
    assert saved["winner"] == exported["winner"] == "O"


def test_playing_on_past_six_is_exact_five(pipe, review):
    assert review("-", typed=SIX)["winner"] == "X"
    assert review("-", "--exact", typed=SIX)["winner"] is None
    assert review("-", typed=PLAYOK.format("ada", SIX))["winner"] is None
    result = pipe("review", "-", "--json", typed=SIX + " o15")
    assert json.loads(result.stdout)["moves"][-1] == "o15"
    assert "long line of move 11" in result.stderr


def test_the_board_follows_the_moves_or_the_flags(review):
    assert review("-", typed="a1 a2 b1 b2 c1")["winner"] == "X"
    assert review("-", "--board", "gomoku", typed="a1 a2 b1 b2 c1")["winner"] is None
    assert review("-", "--in-a-row", 4, typed="a1 a2 b1 b2 c1 c2 d1")["winner"] == "X"


def test_several_games_are_listed_and_one_is_chosen(pipe, review, file):
    file.write_text(PLAYOK.format("ada\x1b[2J", "1. h8 i9") + PLAYOK.format("cy", "1. a1 z9")
                    + PLAYOK.format('d\\"i', "1. g7"))
    first, second, third, advice = pipe("review", file).stdout.splitlines()
    assert first.startswith("1. ada?[2J (X) against bo (O)") and "z9, is off" in second
    assert third.startswith('3. d"i') and "--game" in advice
    games = review(file)["games"]
    assert [game["readable"] for game in games] == [True, False, True]
    assert games[2]["x"]["name"] == 'd"i'
    assert review(file, "--game", 3)["moves"] == ["g7"]
    assert "the last is game 3" in pipe("review", file, "--game", 4, status=1).stderr


def test_a_review_stops_at_a_pass(start, file):
    file.write_text("(;SZ[3];B[aa];W[bb];B[];W[cc])")
    start("review", file).see("move 3 is a pass")


@pytest.mark.parametrize("text, english, chinese", [
    ("b2 a1\n b2", "line 2, column 2: move 3, b2, is on a cell that is taken", "第 2 行第 2 列"),
    (BLUNDER + " c3", "line 1, column 19: move 7, c3, comes after the end", "结束之后"),
    ("(;SZ[20];B[aa])", "line 1, column 3: the board is 20x20", "棋盘是 20x20"),
    ("(;AB[aa][bb])", "line 1, column 3: the set-up stones, 2 black", "预先摆放"),
    ("(;SZ[3]AB[aa:ca][cc]AW[ab][bb][ac])", "line 1, column 8: the set-up stones already", "连成"),
    ("(" * 1001, "line 1, column 1001: variations are nested", "嵌套"),
    ("", "there is no game", "没有对局"),
], ids=["taken", "over", "20x20", "set-up", "won", "deep", "empty"])
def test_what_cannot_be_shown_is_named_with_its_place(pipe, text, english, chinese):
    result = pipe("review", "-", typed=text, status=1)
    assert f"standard input: {english}" in result.stderr and result.stdout == ""
    assert chinese in pipe("review", "-", typed=text, status=1, LANGUAGE="zh_CN").stderr


def test_an_illegal_move_is_named_in_both_modes(start, file):
    file.write_text("b2 b2")
    player = start("review", file)
    assert player.wait_exit() == 1
    assert "line 1, column 4: move 2, b2" in player.output.decode()


def test_a_file_that_cannot_be_read(pipe, file):
    assert f"{file}: No such file" in pipe("review", file, status=1).stderr
    assert "Is a directory" in pipe("review", file.parent, status=1).stderr
    assert "larger than 16 MiB" in pipe("review", "/dev/zero", status=1).stderr


@pytest.mark.parametrize("opening", ["a1a2b1b2", "1. A1 a2 2. b1 b2", "a1,a2,b1,b2", "1 4 2 2,2"])
def test_an_opening_is_the_same_text(pipe, opening):
    assert "You win!" in pipe("--first", "me", "--opening", opening, typed="c1\n").stdout


def test_an_opening_that_does_not_fit_3x3_is_gomoku(pipe):
    assert "15x15, 5 in a row" in pipe("--first", "opponent", "--opening", "h8i9j10").stdout


@pytest.mark.parametrize("arguments, cause", [
    (["--opening", "a1h8", "--board", "3"], "move 2, h8, is off the 3x3 board"),
    (["--opening", "a1,a1"], "'a1' is played twice"),
    (["--opening", "a1 pass b2"], "move 2 is a pass"),
    (["--opening", "1. a1 1. b2"], "more than one game"),
    (["--opening", "(;SZ[9];B[aa])", "--board", "4"], "9x9"),
    (["export", "game.sgf"], "a round's number"),
    (["review", "0"], "a round's number"),
    (["review", "1", "--game", "2"], "--game"),
])
def test_wrong_usage(pipe, arguments, cause):
    assert cause in pipe(*arguments, status=2).stderr


def test_a_game_past_the_last_is_called_missing_even_if_that_one_is_faulty(pipe):
    message = pipe("review", "-", "--game", 7, typed="h8 i9 1-0\nh8 zz 1-0\n", status=1).stderr
    assert "there is no game 7; the last is game 2: line 2" in message and "'zz'" in message
