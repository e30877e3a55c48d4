"""Rounds against the computer, the same in both modes."""

import re

import pytest

from players import LOSS_AT_A3, NEARLY_WON, WIN_AT_C1, cell_name, count_marks


@pytest.mark.parametrize("cells, board, result, score", [
    ("a2 c1 a1 b1", "XXX XO. O.O", "You win!", (1, 0, 0)),
    ("b3 c2 b2", "OOO .XX .X.", "You lose!", (0, 1, 0)),
    ("b3 a3 c2 b1 a1", "XXO OOX XXO", "Draw!", (0, 0, 1)),
    ("c2 a1 b3 b2 a2", "XOO XXX OXO", "You win!", (1, 0, 0)),
], ids=["win", "loss", "draw", "win on the ninth move"])
def test_each_ending(start, cells, board, result, score):
    player = start("--first", "me", "--seed", 1)
    for played, cell in enumerate(cells.split()):
        if played:
            player.see_marks(2 * played)
        player.move(cell)
    player.see(result)
    player.see_board(board)
    player.see_score(*score)
    player.see("Play again")
    player.quit()
    assert result in player.text


def test_the_computer_wins_on_the_ninth_move(start):
    start("--first", "computer", "--opening", "a1 b1 c1 a2 b2 c2 b3 a3").see("You lose!")


def test_following_the_hints_draws_with_master(start):
    player = start("--first", "me", "--level", "master", "--seed", 1)
    for marks in range(0, 9, 2):
        player.see_marks(marks)
        player.do("hint")
        player.play(player.see_match(r"Hint: (\w\d) \(\d\) keeps the draw")[1])
    player.see("Draw!")
    player.see("nobody can do better than a draw against master")


def test_the_computer_may_start_and_its_move_is_named(start):
    player = start("--first", "computer")
    board = player.see_marks(1)
    player.see(f"The computer plays {cell_name(board.index('X'))}")


def test_a_taken_cell_is_refused_and_costs_nothing(start):
    player = start(*NEARLY_WON)
    player.move("b2")
    player.see("That cell is taken.")
    player.see_board("XX. OO. ...")
    player.move("c1")
    player.see("You win!")


def test_undo_takes_back_a_lost_round_but_not_the_opening(start):
    player = start("--first", "me", "--opening", LOSS_AT_A3)
    player.move("a3")
    player.see("You lose!")
    player.do("undo")
    player.see_board("XX. OO. ...")
    player.do("undo")
    player.see("Nothing to undo")
    player.move("c1")
    player.see("You win!")


def test_undo_takes_a_lost_round_off_the_score(start):
    player = start("--first", "me", "--seed", 1)
    for marks, cell in (2, "a1"), (4, "b1"), (6, "a2"):
        player.move(cell)
        player.see_marks(marks)
    player.see_score(0, 1, 0)
    player.do("undo")
    player.see_marks(4)
    player.do("resign")
    player.see("You resigned.")
    player.see_score(0, 1, 0)


def test_a_rematch_repeats_the_opening_with_the_marks_swapped(start):
    player = start(*NEARLY_WON)
    player.see_marks(4)
    player.do("resign")
    player.see("You resigned.")
    player.do("rematch")
    player.see_board("XXX OO. ...")
    player.see("You lose!")


def test_resigning_loses_and_a_rematch_keeps_the_score(start):
    player = start("--first", "me")
    player.see(player.YOUR_TURN)
    player.do("resign")
    player.see("You resigned.")
    player.see_score(0, 1, 0)
    player.do("rematch")
    player.see_marks(1)
    player.do("resign")
    player.see_score(0, 2, 0)


@pytest.mark.parametrize("opening, cell, verdict", [
    ("b2 b1", "b3", "Move 3, X at b3, threw away the win; a1 was better."),
    ("b2 a1 c1 a3", "c3", "Move 5, X at c3, threw away the draw; a2 was better."),
    ("", "b2", "No move threw away a win or a draw."),
])
def test_review_names_the_mistake(start, opening, cell, verdict):
    player = start("--first", "me", "--level", "master", "--opening", opening)
    player.move(cell)
    player.see_marks(len(opening.split()) + 2)
    if cell != "c3":
        player.do("resign")
    player.see("You lose!")
    player.do("review")
    player.see(verdict)


def test_help_leaves_the_game_as_it_was(start):
    player = start(*NEARLY_WON)
    player.see_marks(4)
    player.do("help")
    player.see("diagonally")
    player.do("help")
    player.see_board("XX. OO. ...")
    player.move("c1")
    player.see("You win!")


@pytest.mark.parametrize("board, width, height", [
    ("4", 4, 4), ("7x3", 7, 3), ("3x19", 3, 19), ("gomoku", 15, 15), ("19", 19, 19)])
def test_big_boards_fit_80x24_and_take_a_move_in_the_far_corner(start, board, width, height):
    player = start("--first", "me", "--board", board)
    player.see_board("." * width * height)
    player.move(cell_name(width * height - 1, width))
    assert player.see_marks(2)[-1] == "X"
    player.do("undo")
    player.see_marks(0)


def test_gomoku_has_hint_win_and_review(start, start_daemon):
    player = start("--connect", start_daemon("--think-ms", 20).unix, "--first", "me",
                   "--board", "gomoku", "--opening", "h8 g8 i8 a1 j8 a15 k8 o1")
    player.see_marks(8)
    player.do("hint")
    player.see("Hint: l8 wins at once.")
    player.play("l8")
    player.see("Winning line: h8 i8 j8 k8 l8.")
    player.do("review")
    player.see_match(r"Move \d, (O|White) at .* It was part of the given opening")


def test_review_names_the_move_that_let_an_open_three_stand(pipe, start_daemon):
    output = pipe("--connect", start_daemon("--think-ms", 200).unix, "--first", "me",
                  "--board", "gomoku", "--opening", "h8 h7 i8 i9 j8 a1 k8 g8",
                  typed="l8\nreview\n").stdout
    assert re.search(r"Move 6, O at a1, loses by force; [fgkl]8 gives about", output)
    assert "Move 8," not in output


def test_a_long_review_shows_its_progress(start, start_daemon):
    player = start("--connect", start_daemon().unix, "--first", "me", "--board", "gomoku",
                   "--opening", "c3 m13 m3 c13 h2 h14 b8 n8 a1 o15")
    player.see(player.YOUR_TURN)
    player.do("resign")
    player.see("You lose!")
    player.do("review")
    player.see_match(r"Reviewing: [1-9] of 10 moves")


def test_in_a_row_sets_the_length_of_a_line(start):
    player = start("--first", "me", "--board", 5, "--in-a-row", 3, "--opening", WIN_AT_C1)
    player.move("c1")
    player.see("You win!")


def test_the_own_move_shows_while_the_computer_thinks_and_can_be_undone(start, start_daemon):
    player = start("--connect", start_daemon("--think-ms", 60000).unix, "--first", "me",
                   "--board", 19, "--level", "master", "--opening", "j10 k11 c3 q17")
    player.move("k9")
    player.see("You play k9.")
    player.see("thinking")
    player.do("undo")
    player.see(player.YOUR_TURN)
    player.wait_until(lambda: count_marks(player.board) == 4, "the opening alone")
