"""Finished rounds outlive the daemon: `history`, `export` and `review N`."""

import json
import os
import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from players import DRAW_AT_C3, NEARLY_WON, win_a_round

SAMPLES = Path(__file__).parents[1] / "data" / "rounds"
DAY = 24 * 60 * 60


@pytest.fixture
def history(pipe):
    return lambda **variables: json.loads(pipe("history", "--json", **variables).stdout)


def test_there_is_nothing_at_first(pipe, history):
    assert history() == {"unfinished": [], "finished": [], "score": [], "results": [],
                         "puzzles": [], "damaged": 0}
    assert "not finished a round" in pipe("history").stdout
    assert "not finished a round" in pipe("export", status=1).stderr
    assert "not finished a round" in pipe("review", status=1).stderr


def test_an_undone_ending_is_not_counted(start, history):
    player = start(*NEARLY_WON)
    player.move("a3")
    player.see("You lose!")
    assert [round["winner"] for round in history()["finished"]] == ["O"]
    player.do("undo")
    player.see_board("XX. OO. ...")
    assert history()["finished"] == []
    player.move("c1")
    player.see("You win!")
    player.quit()
    [round] = history()["finished"]
    assert (round["moves"], round["winner"]) == (["a1", "a2", "b1", "b2", "c1"], "X")


def test_rounds_and_the_score_outlive_the_daemon(pipe, daemon):
    pipe(*NEARLY_WON, typed="c1\nyes\n")  # in the rematch the computer has the winning move
    pipe("--first", "me", "--level", "hard", "--opening", DRAW_AT_C3, typed="c3\n")
    pipe("--first", "me", "--board", "gomoku", "--level", "easy", typed="resign\n")
    daemon.stop()
    assert re.search(r"""(?x)
        \n1\ .*Computer\ \(easy\)\ +gomoku\ +0\ +lost\ by\ resignation
        \n2\ .*Computer\ \(hard\)\ +3x3\ +9\ +drawn\ \(unscored\)
        \n3\ .*Computer\ \(classic\)\ +3x3\ +5\ +lost\ \(unscored\)
        \n4\ .*Computer\ \(classic\)\ +3x3\ +5\ +won\ \(unscored\)
        \n\nAgainst\ +Board\ +Won\ +Lost\ +Drawn
        \nComputer\ \(easy\)\ +gomoku\ +0\ +1\ +0\n$""", pipe("history").stdout)
    assert "RE[W+R]" in pipe("export").stdout
    assert "RE[0]" in pipe("export", 2).stdout
    assert "no round 5" in pipe("export", 5, status=1).stderr


def test_an_unscored_round_is_kept_and_marked_but_in_no_score_or_advice(pipe, history):
    win_a_round(pipe, "classic")
    win_a_round(pipe, "classic")
    for typed in "c1\n", "c1\n", "resign\n", "c1\n":
        output = pipe("--first", "me", "--board", 7, "--in-a-row", 3, "--opening", "a1 a7 b1 g7",
                      typed=typed).stdout
        assert "Three" not in output and "Score" not in output
    assert "XP[1]" in pipe("export").stdout
    assert "Ready for" in win_a_round(pipe, "classic")
    listed = history()
    assert [round.get("practice") for round in listed["finished"]] == [
        None, True, True, True, True, None, None]
    assert listed["score"] == [{"level": 4, "wins": 3, "losses": 0, "draws": 0}]
    assert [(result["wins"], result["losses"]) for result in listed["results"]] == [(3, 0)]


def test_an_unscored_game_shows_no_score(start):
    player = start("--first", "me", "--opening", "a1 a2 b1 b2")
    player.see(player.YOUR_TURN)
    player.do("resign")
    player.see("You lose!")
    player.see_match("[Uu]nscored")
    assert "Draws" not in player.text and "draws" not in player.text


def test_a_fair_opening_is_scored(pipe, history):
    pipe("--first", "me", "--board", "gomoku", "--opening", "fair", "--level", 1, typed="resign\n")
    listed = history()
    assert listed["finished"][0]["opening_count"] > 0 and "practice" not in listed["finished"][0]
    assert listed["score"] == [{"level": 1, "wins": 0, "losses": 1, "draws": 0}]


def test_an_agreed_draw_is_saved_with_its_cause(pipe, history):
    pipe("together", typed="b2\na1\ndraw\n")
    [round] = history()["finished"]
    assert (round["ending"], round["draw_cause"], round["winner"]) == ("full_board", "agreed", None)
    assert "RE[0]XD[agreed]" in pipe("export").stdout


@pytest.mark.parametrize("stored, key, listed, reviewed", [
    ("agreed", "agreed", "drawn by agreement", "The draw was agreed."),
    ("dead", "dead_position", "drawn, no line left", "Nobody can make a line"),
    ("time", "time_out", "drawn on time", "O ran out of time"),
    ("later", "unknown", "drawn\n", "draw")])
def test_a_draw_keeps_its_cause(pipe, history, rounds, stored, key, listed, reviewed):
    (rounds / "1.sgf").write_text(f"(;SZ[3]PW[You]RE[0]XD[{stored}]XT[1]XS[B];B[bb])")
    assert history()["finished"][0]["draw_cause"] == key
    assert history()["results"][0]["draws"] == 1
    assert re.search(f'Player "You" .* {listed}', pipe("history").stdout)
    assert reviewed in pipe("review").stdout


def test_results_are_by_opponent_and_board(pipe, history, rounds):
    for number, game in enumerate([
            "SZ[15]XS[B]PW[bo]RE[B+R]", "SZ[3]XS[W]PB[bo]RE[0]", "SZ[3]XS[B]PW[bo]RE[W+T]",
            "SZ[3]XS[B]PW[al]RE[B+R]", "SZ[15]XS[B]XW[4]RE[W+R]", "SZ[3]XS[W]XB[4]RE[W+R]XO[1]",
            "SZ[15]RU[exactly 5 in a row]XS[B]XW[4]RE[0]", "SZ[3]PB[at]PW[one keyboard]RE[0]"]):
        (rounds / f"{number}.sgf").write_text(f"(;{game};B[aa])")
    listed = history()
    assert [(row["opponent"]["name"] or row["opponent"]["level"], row["rules"]["width"],
             row["rules"]["exact"], row["wins"], row["losses"], row["draws"])
            for row in listed["results"]] == [
        (4, 3, False, 1, 0, 0), (4, 15, False, 0, 1, 0), (4, 15, True, 0, 0, 1),
        ("al", 3, False, 1, 0, 0), ("bo", 3, False, 0, 1, 1), ("bo", 15, False, 1, 0, 0)]
    assert listed["score"] == [{"level": 4, "wins": 1, "losses": 1, "draws": 1},
                               {"level": None, "wins": 2, "losses": 1, "draws": 1}]
    assert re.search(r"\nbo +3x3 +0 +1 +1\nbo +gomoku +1 +0 +0\n$", pipe("history").stdout)


@pytest.mark.parametrize("language", ["en", "zh_CN"])
def test_it_fits_in_eighty_columns(pipe, line, language):
    pipe(*NEARLY_WON, typed="c1\nyes\n")
    pipe("--first", "me", "--board", "gomoku", "--exact", typed="resign\n")
    line("--first", "me", "--board", "gomoku").see("Your move")
    listed = pipe("history", LANGUAGE=language).stdout
    assert len(re.findall(r"(?m)^\d ", listed)) == 4
    assert max(len(row.encode("gbk")) for row in listed.splitlines()) <= 80  # a byte a column


@pytest.mark.parametrize("language, guest", [("en", "Guest"), ("zh_CN", "客人")])
def test_the_guest_at_one_keyboard_keeps_that_name(pipe, language, guest):
    pipe("together", "--name", "ada", typed="b2\nresign\n", LANGUAGE=language)
    assert f"PB[ada]PW[{guest}]" in pipe("export").stdout
    assert f"O: {guest}." in pipe("review").stdout
    assert re.search(r"\n1 .* one keyboard +3x3 +1 +X won", pipe("history").stdout)


def test_unfinished_games_come_first(pipe, history):
    pipe(*NEARLY_WON, typed="c1\n")
    pipe("--first", "me", "--board", "4")
    [game] = history()["unfinished"]
    assert (game["id"], game["to_move"], game["rules"]["width"]) == (2, "X", 4)
    assert re.search(r"(?s)Unfinished.*\n2 .*4x4.*Finished.*\n1 .*3x3", pipe("history").stdout)


def test_a_round_that_ended_while_the_player_was_away_is_kept(pipe, line, history):
    host = line("host", *NEARLY_WON)
    host.see("tictactoe join")
    guest = line("join")
    guest.see("Waiting for")
    guest.quit()
    host.move("c1")
    host.see("You win!")
    for _ in range(2):
        assert sorted(round["you"] for round in history()["finished"]) == ["O", "X"]
    assert history()["unfinished"] == []


def test_a_watched_or_withdrawn_game_is_not_kept(line, history):
    host = line("host")
    host.see("tictactoe join")
    watcher = line("watch", 1)
    watcher.see("Waiting for")
    host.quit()
    watcher.see("withdrawn")
    assert history()["finished"] == []


def test_several_terminals_finish_at_once(pipe, history):
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda _: pipe("--first", "me", typed="resign\n"), range(6)))
    assert history()["score"][0]["losses"] == 6


def test_a_home_that_cannot_be_written_warns_once(pipe, directory):
    (directory / "file").touch()  # permissions would not stop root
    result = pipe(*NEARLY_WON, typed="c1\nyes\n", XDG_DATA_HOME=str(directory / "file"))
    assert "You win!" in result.stdout and "You lose!" in result.stdout
    assert result.stderr.count("Cannot keep your finished rounds") == 1


def test_the_stored_format_is_read_and_written_as_it_always_was(pipe, history, rounds):
    shutil.copytree(SAMPLES, rounds, dirs_exist_ok=True)
    assert history()["finished"] == [
        {"number": 1, "date": "2026-05-07", "you": "O", "winner": "O", "ending": "abandonment",
         "rules": {"width": 7, "height": 6, "in_a_row": 4, "exact": True}, "on_time": True,
         "x": {"name": "小明]", "level": None}, "o": {"name": "ada", "level": None},
         "opening_count": 2, "moves": ["d3", "g6", "a1"]},
        {"number": 2, "date": "2026-05-06", "you": "X", "winner": "O", "ending": "line",
         "rules": {"width": 3, "height": 3, "in_a_row": 3, "exact": False}, "on_time": False,
         "x": {"name": "ada", "level": None}, "o": {"name": None, "level": 4},
         "opening_count": 0, "moves": ["a1", "b2", "b1", "c1", "a2", "a3"]}]
    assert history(LANGUAGE="zh_CN") == history()
    for number, name in (1, "12-0a1b2c3d-2.sgf"), (2, "7-1f2e3d4c-1.sgf"):
        exported = pipe("export", number, LANGUAGE="zh_CN").stdout
        assert re.sub(r"tictactoe:[^]]*", "tictactoe:1.0.0", exported) == (
            (SAMPLES / name).read_text("utf-8"))
    assert re.search("超时.*\n.*电脑|超时.*\n.*机器", pipe("history", LANGUAGE="zh_CN").stdout)


def test_a_damaged_record_hides_none_of_ten_thousand(pipe, rounds):
    sample = (SAMPLES / "7-1f2e3d4c-1.sgf").read_bytes()
    for number in range(10_000):
        (rounds / f"{number}.sgf").write_bytes(sample)
    (rounds / "cut.sgf").write_bytes(sample[:-10])
    result = pipe("history")
    assert re.search(r"\n10000 .*lost\n\n.*\nComputer \(classic\) +3x3 +0 +10000 +0\n",
                     result.stdout)
    assert "cut.sgf: line 3" in result.stderr


def test_a_record_that_was_put_among_the_rounds_is_exported_with_its_comments(pipe, rounds):
    (rounds / "theirs.sgf").write_text("(;SZ[3]PC[Oslo];B[bb]C[Best.])")
    assert "PC[Oslo]\n;B[bb]C[Best.])" in pipe("export").stdout


def test_rounds_are_numbered_by_their_dates_whatever_their_files_say(pipe, rounds):
    for name, ended_on_day, saved_on_day in ("first", 30, 1), ("second", 20, 20), ("third", 10, 40):
        (rounds / f"{name}.sgf").write_text(f"(;SZ[3]PB[{name}]XT[{ended_on_day * DAY * 1000}])")
        os.utime(rounds / f"{name}.sgf", (0, saved_on_day * DAY))
    for number, name in enumerate(["first", "second", "third"], 1):
        assert f"PB[{name}]" in pipe("export", number).stdout
