"""What the start page offers beside a new game: coming back, the language, and a fair opening."""

import pytest

from players import LOSS_AT_A3, count_marks
from support.terminal import DOWN, ENTER, ESCAPE, RIGHT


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
    news = r"It is your move against ada\. You have (\d:\d\d) left"
    first = player.see_match(news)[1]
    player.wait_until(lambda: player.see_match(news)[1] < first, "less time")
    assert player.wait_for("Continue")[1] < player.wait_for("Start game")[1]
    player.type(key)
    player.see_board("XXO .O. ...")


@pytest.mark.parametrize("size", [(40, 24), (50, 20), (80, 24)], ids=str)
def test_the_page_leads_with_a_live_game_and_no_button_moves(screen, connect, daemon, size):
    def places():
        return [player.wait_for(label) for label in ("Start game", "Board", "History")]

    player = screen(size=size)
    before = places()
    ada = leave_with_clock_running(screen, connect, daemon, opponent_has_replied=False)
    player = screen(size=size)
    player.see_match(r"ada is waiting.*▸ Continue.*Start game.*with ada to move\.")
    assert places() == before
    ada.wait_for(lambda game: not game.x.connected)
    ada.move(2)
    player.see("It is your move against ada.")
    assert places() == before


def test_the_lists_follow_a_game_that_goes_on_and_ends(screen, connect, daemon):
    ada = leave_with_clock_running(screen, connect, daemon, opponent_has_replied=False)
    player = screen()
    player.type("I")
    player.see("ada to move")
    ada.wait_for(lambda game: not game.x.connected)
    ada.move(2)
    player.see("your turn")
    ada.ask("resign", round=1)
    player.see("Won-lost-drawn: ada 3x3 1-0-0")


def test_the_history_has_a_round_that_was_played_from_a_review(screen, pipe):
    pipe("--first", "me", "--opening", LOSS_AT_A3, typed="a3\n")
    player = screen()
    player.type("I" + ENTER)
    player.see("threw away")
    player.do("try")
    player.move("c1")
    player.see("You win!")
    player.type(ESCAPE)
    player.see("Try again")
    player.type(ESCAPE)
    player.see_match(r"History .* 1 \d{4}-.* ▸ 2 \d{4}-")


def test_choosing_a_board_moves_no_button(screen):
    for size in (40, 24), (80, 24):
        player = screen("--board", 3, size=size)
        place = player.wait_for("Board")
        for board in "5x5", "9x9", "renju", "exact five", "gomoku":
            player.type(DOWN * 2 * (board == "5x5") + RIGHT)
            player.see(board)
            assert player.wait_for("Board") == place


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
    player.click_on("Play White")
    player.see(player.YOUR_TURN)
    column, row = player.wait_for("●  You")
    assert player.screen.buffer[row][column].fg == "ffffff"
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
