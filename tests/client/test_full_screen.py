"""What only the full-screen mode has: its pages, the mouse and the keys."""

import signal

import pytest

from players import LOSS_AT_A3, NEARLY_WON
from support.terminal import DOWN, ENTER, ESCAPE, LEFT, RIGHT, TAB, UP


def is_reversed(player, place):
    column, row = place
    return player.screen.buffer[row][column].reverse


def test_a_click_on_the_idle_board_starts_the_game_and_plays_nothing(screen, daemon, connect):
    player = screen()
    assert is_reversed(player, player.wait_for("Start game"))
    player.play("a1")
    player.wait_for("Who goes first?")
    player.see_marks(0)
    assert connect(daemon).status().stored_games == 0


def test_playing_a_cell_is_going_first(screen):
    player = screen()
    player.click_on("Start game")
    player.wait_for("Who goes first?")
    player.play("c3")
    assert player.see_marks(2)[8] == "X"


@pytest.mark.parametrize("opening", ["b2", "b2 c3"])
@pytest.mark.parametrize("keys", [None, "1", "a1" + ENTER], ids=ascii)
def test_a_cell_is_played_after_any_opening(screen, opening, keys):
    player = screen("--opening", opening)
    player.click_on("Start game")
    player.wait_for("Who goes first?")
    if keys:
        player.type(keys)
    else:
        player.play("a1")
    made = len(opening.split())
    assert player.see_marks(made + 2)[0] == "XO"[made % 2]


def test_the_computer_goes_first_on_request(screen):
    player = screen()
    player.click_on("Start game")
    player.click_on("Computer first")
    assert "X" in player.see_marks(1)
    player.wait_for("O You")


def test_level_and_board_are_chosen_on_the_start_screen(screen):
    player = screen()
    player.click_on("classic")
    player.wait_for("hard")
    player.type(DOWN + LEFT)
    player.wait_for("gomoku")
    player.click_on("Start game")
    player.wait_for("Who goes first?")
    player.play("h8")
    player.wait_for("Computer (hard)")
    assert len(player.see_marks(2)) == 15 * 15


@pytest.mark.parametrize("keys", [
    "3", UP + RIGHT + ENTER, DOWN + LEFT + (UP + RIGHT) * 3 + " ", TAB + LEFT + UP + RIGHT + " "],
    ids=ascii)
def test_keys_reach_a_cell(screen, keys):
    player = screen(*NEARLY_WON)
    player.see_marks(4)
    player.type(keys)
    player.see("You win!")


def test_a_hint_puts_the_cursor_on_its_cell(screen):
    player = screen(*NEARLY_WON)
    player.click_on("Hint")
    player.see("Hint: c1")
    player.type(ENTER)
    player.see("You win!")


def test_a_double_click_plays_once(screen, daemon, connect):
    player = screen("--first", "me")
    player.see(player.YOUR_TURN)
    player.click(*player.place_of("b2"), times=2)
    player.see_marks(2)
    player.quit()
    assert b"taken" not in player.output
    assert connect(daemon).status().refusals == 0


def test_the_game_page_shows_all_that_matters(screen):
    player = screen("--first", "me", "--seed", 1)
    player.move("a1")
    for text in ("Your turn.", "X You", "O Computer (classic)", "Last move b2", "Draws 0",
                 "connected", "? help", "q quit"):
        player.see(text)
    column, row = player.place_of("c1")
    assert player.screen.buffer[row][column].data == "3"


def test_resigning_needs_a_confirmation(screen):
    player = screen("--first", "me")
    player.click_on("Resign")
    player.wait_for("Resign this round?")
    player.type(ENTER)
    player.wait_gone("Resign this round?")
    player.type("R")
    player.click_on("Yes")
    player.see("You resigned.")
    player.see_score(0, 1, 0)
    player.quit()
    assert "Score: You 0, Computer 1, draws 0" in player.text


def test_review_steps_through_the_round_with_the_worth_of_each_cell(screen):
    def worth(cell):
        column, row = player.place_of(cell)
        return player.lines[row][column - 2:column + 4].strip()

    player = screen("--first", "me", "--opening", LOSS_AT_A3)
    player.move("a3")
    player.click_on("Review")
    player.see("Move 5 of 6")
    player.wait_gone("Reviewing")
    player.type("M")
    player.see("Move 2, O at a2, threw away the draw")
    player.type(RIGHT * 3)
    player.see("Move 5, X at a3, threw away the win; c1 was better.")
    player.see_board("XX. OO. ...")
    assert [worth(cell) for cell in ("c1", "c2", "c3")] == ["win", "draw", "loss"]
    player.type(ESCAPE)
    player.wait_for("Play again")


def test_the_start_screen_hosts_joins_and_watches(screen):
    host, guest, watcher = (screen("--name", name) for name in ("ada", "bob", "cy"))
    for player in host, guest, watcher:
        player.click_on("Two players")
    guest.click_on("Join or watch")
    guest.see("Nobody is playing")
    host.click_on("Host a game")
    guest.click_on("[Join]")
    host.move("b2")
    watcher.click_on("Join or watch")
    watcher.click_on("[Watch]")
    guest.see_board("... .X. ...")
    watcher.see_board("... .X. ...")


def test_going_back_to_the_menu_keeps_the_seat(screen, pipe):
    player = screen(*NEARLY_WON)
    player.see_marks(4)
    player.click_on("Menu")
    player.click_on("Yes")
    player.see("tictactoe resume 1")
    assert "You win!" in pipe("resume", typed="c1\n").stdout


def test_an_enter_typed_before_the_game_arrives_presses_no_button(screen, daemon):
    daemon.process.send_signal(signal.SIGSTOP)
    player = screen("--first", "me")
    player.wait_for("One moment")
    player.type(ENTER + "?")
    player.wait_for("Close")
    assert "Two players" not in player.text
    player.type("?")
    player.wait_gone("Close")
    daemon.process.send_signal(signal.SIGCONT)
    player.see("Your turn.")


def test_the_list_opens_on_the_game_that_has_waited_longest(screen, daemon, connect):
    connect(daemon).ask("new_game", name="busy")
    for name in ("first", "second"):
        connect(daemon).ask("new_game", against_person=True, name=name)
    player = screen()
    player.click_on("Two players")
    player.click_on("Join or watch")
    player.wait_for("second")
    player.type(ENTER)
    player.see("Waiting for first to move")


def test_a_lost_link_does_not_look_like_thinking(screen, start_daemon):
    daemon = start_daemon("--think-ms", 60000)
    player = screen("--connect", daemon.unix, "--first", "computer", "--board", 19,
                    "--level", "master", "--opening", "j10 k11 c3 q17")
    player.see("thinking")
    daemon.kill()
    player.wait_gone("thinking")
    player.see("Reconnecting...")


def test_a_stray_click_after_the_last_move_leaves_the_result(screen, daemon, connect):
    player = screen(*NEARLY_WON)
    player.move("c1")
    player.see("Winning line")
    player.play("c3")
    player.type("?")
    player.see("Close")
    player.type("?")
    player.wait_gone("Close")
    player.see("Winning line")
    assert connect(daemon).status().refusals == 0
