"""Typing a cell's name in the full-screen mode, and the keys that commands have beside it."""

import pytest

from players import NEARLY_WON, WIN_AT_C1, cell_name, make_first_moves, meet
from proxy import lie
from support.terminal import BACKSPACE, ENTER, ESCAPE, RIGHT


def my_cells(player, marks, width):
    board = player.see_marks(marks)
    return [cell_name(index, width) for index, mark in enumerate(board) if mark == "X"]


def see_cursor(player, cell):
    column, row = player.place_of(cell)
    player.wait_until(lambda: player.lines[row][column - 1:column + 2:2] == "[]", f"[{cell}]")


def start_playing(screen, board):
    rows = 16 if str(board) == "5" else 24  # marks two rows high cannot be told apart here
    player = screen("--first", "me", "--level", "easy", "--board", board, size=(80, rows))
    player.see(player.YOUR_TURN)
    return player


@pytest.mark.parametrize("side", [3, 5, 9, 15, 19])
def test_every_column_can_be_typed(screen, daemon, connect, side):
    player = start_playing(screen, side)
    for column in range(side):
        cell = cell_name((side - 1 - column) * side + column, side)
        player.type(cell + ENTER)
        assert my_cells(player, 2, side) == [cell]
        player.type("U")
        player.see_marks(0)
    assert connect(daemon).status().refusals == 0


@pytest.mark.parametrize("keys", [
    "j10\r", "J10 ", "ｊ１０\r", "10j\r", "10,10\r", "j 10\r", "hkj10\r", f"j13{BACKSPACE}0\r"],
    ids=ascii)
def test_a_cell_has_several_spellings(screen, keys):
    player = start_playing(screen, "gomoku")
    player.type(keys)
    assert my_cells(player, 2, 15) == ["j10"]


def test_the_cursor_follows_and_escape_cancels(screen):
    player = start_playing(screen, "gomoku")
    for key, typed, cell in [("j", "j_", "j8"), ("1", "j1_", "j1"), ("0", "j10_", "j10")]:
        player.type(key)
        player.see(typed)
        see_cursor(player, cell)
    player.type(ESCAPE)
    player.wait_gone("j10_")
    assert "Leave this round?" not in player.text


@pytest.mark.parametrize("board, keys", [
    ("3", "d2"), ("3", "b5"), ("3", "a12"), ("3", "b"), ("5", "h3"), ("gomoku", "j16"),
    ("gomoku", "j"), ("gomoku", "5"), ("gomoku", "p1"), ("gomoku", "a0000011")])
def test_what_is_not_a_cell_plays_no_other(screen, board, keys):
    player = start_playing(screen, board)
    player.type(keys + ENTER)
    player.see("is not a cell")
    player.type("a3" + ENTER)
    assert my_cells(player, 2, 15 if board == "gomoku" else int(board)) == ["a3"]


@pytest.mark.parametrize("board, width, cell", [("3", 3, "c2"), ("gomoku", 15, "c12")])
def test_a_cell_in_column_c_answers_who_goes_first(screen, board, width, cell):
    player = screen("--board", board, "--level", "easy")
    player.wait_for("Start game")
    player.type("G" + cell + ENTER)
    assert my_cells(player, 2, width) == [cell]


@pytest.mark.parametrize("board", ["3", "gomoku"])
def test_the_computer_goes_first_by_a_key(screen, board):
    player = screen("--board", board, "--level", "easy")
    player.click_on("Start game")
    player.wait_for_match("Computer first +F")
    player.type("F")
    player.see_marks(1)
    player.see("Your turn")


@pytest.mark.parametrize("board, hint, leave", [
    ("3", "H", "q"), ("5", "Ｈ", "q"), ("gomoku", "H", "q"), ("19", "H", "q" + ENTER)], ids=ascii)
def test_every_board_has_the_same_keys(screen, board, hint, leave):
    player = start_playing(screen, board)
    player.see_match(r"Hint H \].*Undo U \].*Resign R \].* q quit")
    player.type("?")
    player.see_match(" H suggest.* U take back.* R give up.* q quit, and")
    assert "stays away" not in player.text
    player.type("?" + hint)
    player.see("Hint: ")
    player.type("Ry")  # no cell can be typed in a dialog, so case makes no difference
    player.see("You resigned.")
    player.type(leave)
    assert player.wait_exit() == 0


@pytest.mark.parametrize("board", ["3", "19"])
def test_no_lower_case_letter_or_sign_is_a_command(screen, board):
    player = start_playing(screen, board)
    player.type("&@%:*!#^/=+-<>abcdefgijklmnoprstuvwxyzh")
    player.see("h_ Type a cell, or Shift+H for: Hint")
    player.type("a1" + ENTER)
    assert my_cells(player, 2, int(board)) == ["a1"]


def test_a_capital_that_is_no_command_begins_a_cell(screen):
    player = start_playing(screen, 3)
    player.type("B3" + ENTER)
    assert my_cells(player, 2, 3) == ["b3"]


def test_with_caps_lock_a_cell_is_played_and_no_draw_is_offered_or_agreed(screen, proxy):
    offers = []
    proxy.on_request = lie(lambda request: request.HasField("offer") and offers.append(request))
    host = screen("host", "--board", "gomoku", "--first", "me", "--connect", proxy.address)
    host.see("tictactoe join")
    guest = screen("join")
    host.see(host.YOUR_TURN)
    host.type("H8" + ENTER)
    guest.move("a1")
    host.see("plays a1")
    host.type("D8" + ENTER)
    guest.move("a2")
    host.see("plays a2")
    guest.wait_for_button("Offer a draw")
    guest.type("DY")
    host.wait_for_button("Yes")
    host.type("D10" + ENTER)
    assert my_cells(host, 5, 15) == ["d8", "h8", "d10"]
    guest.see("plays d10")
    assert not offers


@pytest.mark.parametrize("board", [3, 19])
def test_between_people_the_help_shows_the_key_to_claim(screen, board):
    host = screen("host", "--board", board)
    host.see("tictactoe join")
    screen("join")
    host.see(host.YOUR_TURN)
    host.type("?")
    host.see_match(" W end the round if.* R give up")
    assert "suggest" not in host.text


def test_the_win_is_claimed_by_its_key(screen, start_daemon):
    address = "--connect", start_daemon("--claim-after", 1).unix
    host = screen("host", "--board", "gomoku", *address)
    host.see("tictactoe join")
    guest = screen("join", *address)
    make_first_moves(host, guest)
    guest.quit()
    host.see("Claim win W")
    host.type("W")
    host.see("You win!")


def test_a_digit_after_a_command_still_plays_on_3x3(screen):
    player = screen(*NEARLY_WON)
    player.see(player.YOUR_TURN)
    player.type("H")
    player.see("Hint: c1")
    player.type(RIGHT + "3")
    player.see("You win!")


def test_a_cell_that_the_end_of_the_round_interrupts_presses_no_button(screen):
    host = screen("host", "--board", "gomoku")
    host.see("tictactoe join")
    guest = screen("join")
    host.see(host.YOUR_TURN)
    host.type("j1")
    host.see("j1_")
    guest.see("Waiting for")
    guest.do("resign")
    host.see("The round was aborted.")
    host.type("0" + ENTER)
    host.see("The round is over.")


@pytest.mark.parametrize("board", [3, 19])
def test_playing_again_has_a_key_that_is_no_column(screen, board):
    player = start_playing(screen, board)
    player.do("resign")
    player.see("Play again G")
    player.type("G")
    player.see_marks(1)


@pytest.mark.parametrize("board, cell", [
    (3, "b3"), ("gomoku", "j10"), ("gomoku", "8,8"), ("gomoku", "n8"), (19, "q10")])
@pytest.mark.parametrize("language, over", [("en", "The round is over."), ("zh_CN", "本局已结束")])
def test_a_cell_that_is_typed_after_the_round_presses_no_button(screen, daemon, connect, board,
                                                                cell, language, over):
    player = screen("--first", "me", "--board", board, LANGUAGE=language)
    player.see_marks(0)
    player.do("resign")
    player.see_match("You lose!|你输了")
    player.type(cell)
    player.see(f"{cell}_ {over}")
    player.type(ENTER)
    player.wait_gone(f"{cell}_")
    player.see(over)
    player.quit()
    assert connect(daemon).ask("watch", game_id=1).game.round == 1


def test_q_quits_while_the_board_does_not_fit(screen):
    player = screen("--first", "me", "--board", 19, size=(40, 12))
    player.see("too small")
    player.quit()


def test_with_caps_lock_a_cell_in_column_q_does_not_quit(screen):
    player = start_playing(screen, 19)
    player.type("Q10" + ENTER)
    assert my_cells(player, 2, 19) == ["q10"]


def test_a_watcher_is_not_told_that_enter_plays_a_cell(screen, daemon, connect):
    connect(daemon).ask("new_game", rules={"width": 15, "height": 15, "in_a_row": 5})
    watcher = screen("watch", 1)
    watcher.see("watching: ")
    watcher.type("h8")
    watcher.see("You are only watching this game.")
    watcher.type(ESCAPE)  # it would cancel a cell's name instead
    watcher.see("Start game")


def test_a_cell_that_came_too_late_is_forgotten_in_the_next_round(screen):
    ada, bob = meet(screen, "--opening", WIN_AT_C1)
    ada.move("c1")
    bob.see("You lose!")
    bob.type("Ga3" + ENTER)
    bob.see_match("(?<!_ )The round is over.")
    ada.click_on("Yes")
    bob.see(bob.YOUR_TURN)
    assert "The round is over." not in bob.news


def test_the_key_for_move_numbers_works_without_its_button(screen):
    player = screen("review", "b2 b1 a1 c3 a3 a2 c1", size=(40, 12))
    player.see("threw away")
    player.type("B")
    player.see("X1")
