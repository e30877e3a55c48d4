"""The title and the help follow the board and the opponent."""

import re

import pytest


@pytest.mark.parametrize("arguments, english, chinese", [
    (["--first", "me"], "Tic-tac-toe vs computer", "人机井字棋"),
    (["--board", "gomoku"], "Gomoku vs computer", "人机五子棋"),
    (["host"], "Tic-tac-toe  game ", " 井字棋  对局 "),
    (["host", "--private", "--board", "19"], "Gomoku  private: 19x19", " 五子棋  私密"),
    (["together"], "Tic-tac-toe for two", "双人井字棋")], ids=ascii)
def test_the_title(screen, arguments, english, chinese):
    assert screen(*arguments).wait_for(english)[1] <= 1
    assert screen(*arguments, LANGUAGE="zh_CN").wait_for(chinese)[1] <= 1


def help_of(player):
    player.do("help")
    player.see("Close")
    return player.news


def test_the_help_follows_the_board(screen):
    small, large = (screen("--first", "me", "--board", board) for board in (3, 15))
    for player in small, large:
        player.see(player.YOUR_TURN)
    assert "1-9" in help_of(small) and "X first" in small.news
    assert "1-9" not in help_of(large) and "Black first" in large.news


def test_the_help_offers_only_what_this_player_can_do(screen):
    host = screen("host")
    host.see("game 1")
    others = screen("join"), screen("watch", 1), screen("--first", "me"), screen("together")
    for player in others:
        player.see("Draws")
    others[1].see("watching")
    words = "cursor", "suggest", "stays away", "share the keyboard"
    assert [[word for word in words if word in text] for text in map(help_of, others)] == [
        ["cursor", "stays away"], [], ["cursor", "suggest"],
        ["cursor", "suggest", "share the keyboard"]]


@pytest.mark.parametrize("keys, page, meaning", [
    ("I", "History", "turn the page"), ("J", "Join by code", "turn the page"),
    ("JJ", "Watch", "join the game with this code")])
def test_the_help_follows_the_page(screen, keys, page, meaning):
    player = screen()
    player.see("Start game")
    player.type(keys)
    player.wait_gone("Start game")
    player.see(page)
    assert meaning in help_of(player) and "move the cursor" not in player.news


def test_the_start_pages_help_names_no_verb_of_a_game(screen):
    player = screen()
    player.see("Start game")
    assert "suggest" not in help_of(player) and "give up" not in player.news


def test_the_help_in_the_review_of_a_record_speaks_of_that(line, directory):
    (directory / "moves").write_text("b2 a1")
    player = line("review", directory / "moves")
    player.see("Type show N")
    player.do("help")
    player.see("leave the variation")
    player.see("quit the program")
    assert "resign" not in player.news


@pytest.mark.parametrize("language", ["en", "zh_CN"])
def test_line_modes_help_is_in_columns(pipe, language):
    def starts(row):
        """In screen columns: a Chinese character takes two."""
        return tuple(len(row[:gap.end()].encode("gbk")) for gap in re.finditer("  +", row))

    said = pipe("together", "--brief", "--language", language, typed="help\n").stdout
    rows = re.findall("(?m)^  .*", said)
    assert len(rows) > 10 and any("lines b2" in row for row in rows)
    (columns,) = set(map(starts, rows))
    assert len(columns) == (2 if language == "en" else 3)
