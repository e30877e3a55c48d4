"""How the full screen arranges itself, from a phone's window to a large one."""

import re

import pytest

PHONES = [(40, 24), (50, 20)]
FOUR_EACH = "h8 a1 i8 a3 j8 a5 k8 a7"
GOMOKU = "--first", "me", "--level", "easy", "--board", "gomoku", "--opening", FOUR_EACH


@pytest.mark.parametrize("size", PHONES, ids=str)
def test_gomoku_is_played_and_reviewed_by_mouse_on_a_phone(screen, size):
    player = screen(*GOMOKU, size=size)
    player.see_marks(8)
    player.see_match(r"Hint H.*Undo U.*Resign R.*Menu Esc")
    player.see("? help")
    player.click_on("Hint")
    player.see("Hint: ")
    player.play("l8")
    player.see("You win!")
    player.click_on("Review")
    player.wait_gone("Play again")
    player.see_match("Next move")


@pytest.mark.parametrize("size", PHONES, ids=str)
def test_both_clocks_and_an_offer_are_in_reach_on_a_phone(screen, size):
    ada = screen("host", "--board", "gomoku", "--clock", "3+2", "--name", "ada", size=size)
    ada.see("tictactoe join")
    bob = screen("join", "--name", "bob", size=size)
    ada.move("o15")
    bob.see_marks(1)
    assert len(re.findall(r" \d:\d\d ", bob.text)) == 2 and "ada" in bob.text
    ada.click_on("Offer a")
    bob.see("offers a draw")
    bob.click_on("No")
    ada.see("declines")


@pytest.mark.parametrize("size", PHONES, ids=str)
def test_gomoku_is_started_from_the_start_page_on_a_phone(screen, size):
    player = screen("--board", "gomoku", "--level", "easy", size=size)
    player.see("Start game")
    assert "too small" not in player.news
    player.click_on("Start game")
    player.click_on("Computer")
    player.see_marks(1)


def test_a_window_that_is_too_small_names_a_size_that_works_and_line_mode(screen):
    player = screen(*GOMOKU, size=(40, 20))
    width, height = player.see_match(r"too small\. Make it (\d+)x(\d+), .* --plain").groups()
    player.resize(int(width), int(height))
    player.see_marks(8)


@pytest.mark.parametrize("size, rules", [
    ((80, 24), "exactly 5 in a row"), ((50, 20), "exactly 5 in a row"), ((40, 24), "exact five")])
def test_the_title_keeps_the_exact_rule(screen, size, rules):
    player = screen(*GOMOKU, "--exact", size=size)
    assert player.wait_for(rules)[1] == player.wait_for("Gomoku")[1]


@pytest.mark.parametrize("size", [*PHONES, (80, 24), (120, 36)], ids=str)
def test_the_buttons_do_not_touch_the_message(screen, size):
    player = screen(*GOMOKU, size=size)
    player.move("l8")
    assert abs(player.wait_for("Winning line")[1] - player.wait_for("Esc")[1]) > 1


@pytest.mark.parametrize("width", [30, 56, 60])
def test_no_word_is_left_alone_on_a_line(screen, width):
    player = screen(*GOMOKU, size=(width, 5))
    assert player.lines[player.wait_for("--plain.")[1]].split() != ["--plain."]


def test_the_help_has_a_second_page_where_the_rules_do_not_fit_below_the_keys(screen):
    player = screen("together", "--board", "gomoku", size=(40, 24))
    player.see("Your turn")
    player.click_on("help")
    player.see("move the cursor")
    player.click_on("More")
    player.see("Black first")


def test_a_message_that_is_cut_short_is_whole_in_the_help(screen, daemon, connect):
    name = "Augusta Ada King, Countess of Lovelace, and her engine"
    host = connect(daemon)
    host.ask("new_game", against_person=True, name=name,
             rules={"width": 15, "height": 15, "in_a_row": 5}, clock={"base_ms": 9**6})
    player = screen("join", size=(40, 24))
    host.ask("offer", revision=host.wait_for(lambda game: game.round == 1).revision, kind="DRAW")
    player.see_match(r"offers a draw.*… ?\?")
    assert "minutes" not in player.news
    player.click_on("offers")
    player.see("minutes")


def test_a_long_status_leaves_the_candidates_their_row(screen, quick):
    player = screen("review", "h8 h7 i8 i9 j8 a1 k8 g8", *quick, size=(40, 24))
    player.see("Move 6, ")
    player.type("z99\r")
    player.see_match(r"z99 is not a cell.* Move 6, .* A [a-o]\d.* B [a-o]\d.* C [a-o]\d")


def test_the_buttons_behind_a_dialog_stay_as_they_were(screen):
    player = screen("--first", "me")
    player.see(player.YOUR_TURN)
    player.type("R")
    player.see("Resign this round?")
    assert "▸ No" in player.text and "[ Menu" in player.text
