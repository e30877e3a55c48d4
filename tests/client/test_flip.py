"""--flip draws row 1 at the bottom, and changes no name."""

import pytest

from players import NEARLY_WON
from support.terminal import DOWN, ENTER, RIGHT


@pytest.mark.parametrize("keys", ["3", "c1" + ENTER, DOWN + RIGHT + ENTER], ids=ascii)
def test_names_and_digits_stay_and_arrows_follow_the_picture(screen, keys):
    player = screen(*NEARLY_WON, "--flip")
    player.see_board("XX. OO. ...")
    column, row = player.place_of("c1")
    assert row > player.place_of("c3")[1] and player.screen.buffer[row][column].data == "3"
    player.type(keys)
    player.see("Winning line: a1 b1 c1.")


@pytest.mark.parametrize("board, size", [(3, (80, 24)), (15, (80, 24)), (15, (120, 35))], ids=str)
def test_clicks_follow_the_picture(screen, board, size):
    player = screen("together", "--flip", "--board", board, size=size)
    player.see("Your turn")  # the board that shows before that takes no move
    assert player.place_of("b1")[1] > player.place_of("b2")[1]
    player.play("b1")
    player.see("Last move b1")
    assert player.see_marks(1)[1] == "X"


def test_line_mode(pipe):
    assert "7  8  9\n   O  O  6\n   X  X  3\n" in pipe(*NEARLY_WON, "--flip").stdout
    said = pipe("--first", "me", "--board", "4x3", "--opening", "a1 d3", "--flip").stdout
    assert " 3  .  .  . [O]\n 2  .  .  .  .\n 1  X  .  .  .\n" in said
