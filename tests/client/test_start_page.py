"""What the start page offers beside a new game: coming back, the language, and a fair opening."""

import pytest

from players import count_marks
from support.terminal import ENTER


def leave_with_clock_running(screen, connect, daemon, opponent_has_replied):
    """Returns the opponent's connection. The player is X, and has made two moves."""
    ada = connect(daemon)
    player = screen("host", "--clock", "3+0")
    player.see("tictactoe join")
    ada.ask("join", game_id=1, name="ada")
    player.move("a1")
    ada.wait_for(lambda game: len(game.moves) == 1)
    ada.move(4)
    player.see_marks(2)
    player.move("b1")
    ada.wait_for(lambda game: len(game.moves) == 3)
    player.quit()
    if opponent_has_replied:
        ada.wait_for(lambda game: not game.x.connected)
        ada.move(2)
    return ada


@pytest.mark.parametrize("key, size", [("C", (40, 12)), (ENTER, (80, 24))], ids=ascii)
def test_a_running_clock_is_counted_down_and_one_key_away(screen, connect, daemon, key, size):
    leave_with_clock_running(screen, connect, daemon, opponent_has_replied=True)
    player = screen(size=size)
    news = r"ada is waiting for your move\. You have (\d:\d\d) left"
    first = player.see_match(news)[1]
    player.wait_until(lambda: player.see_match(news)[1] < first, "less time")
    assert player.wait_for("Continue")[1] < player.wait_for("Start game")[1]
    player.type(key)
    player.see_board("XXO .O. ...")


def test_the_page_notices_the_opponents_move_and_its_buttons_stay(screen, connect, daemon):
    ada = leave_with_clock_running(screen, connect, daemon, opponent_has_replied=False)
    player = screen()
    player.see("Continue")
    assert "is waiting" not in player.news
    start = player.wait_for("Start game")
    ada.wait_for(lambda game: not game.x.connected)
    ada.move(2)
    player.see("ada is waiting")
    assert player.wait_for("Start game") == start


@pytest.mark.parametrize("size", [(40, 12), (80, 24)], ids=str)
def test_the_language_is_switched_by_click_and_by_key(screen, size):
    player = screen(size=size)
    player.click_on("中文")
    player.see_match("开始游戏.*q 退出 E English")
    player.type("E")
    player.see("Start game")


def test_an_ascii_screen_offers_no_other_language(screen):
    player = screen("--ascii")
    player.see("q quit")
    player.type("EG")
    player.see("Who goes first?")


def test_a_fair_opening_is_chosen_against_the_computer(screen):
    player = screen("--board", "gomoku", "--level", "easy")
    player.click_on("Start game")
    player.click_on("empty")
    player.click_on("Play as O")
    player.see(player.YOUR_TURN)
    player.see("O You")
    player.wait_until(lambda: count_marks(player.board) >= 3, "the opening")


def test_a_fair_opening_is_chosen_for_two_players(screen):
    player = screen("--board", "gomoku")
    player.click_on("Two players")
    player.click_on("empty")
    player.see("fair")
    player.type("K")
    player.see("Your turn")
    player.wait_until(lambda: count_marks(player.board) >= 3, "the opening")


def test_a_board_without_fair_openings_drops_the_choice(screen):
    player = screen("--board", "gomoku")
    player.click_on("Two players")
    player.click_on("empty")
    player.click_on("gomoku")
    player.wait_gone("Opening")
    player.type("K")
    player.see("Your turn")
    player.see_board("... ... ...")
