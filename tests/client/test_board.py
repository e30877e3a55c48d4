"""How a large board is drawn, at each size and in each kind of terminal."""

import pytest

from support.terminal import ENTER, LEFT, RIGHT, UP

SMALL, MEDIUM, LARGE = (80, 24), (120, 35), (140, 50)
LOOKS = {"colour": ([], {}), "no colour": ([], {"NO_COLOR": "1"}), "ascii": (["--ascii"], {}),
         "bare ascii": (["--ascii"], {"NO_COLOR": "1"}), "wide lines": ([], {"LANGUAGE": "ja"}),
         "eight colours": ([], {"TERM": "xterm"})}
FOUR_EACH = "d8 d9 e8 e9 f8 f9 g8 g9"  # X wins at h8, where the cursor starts


@pytest.fixture(params=[(size, look) for size in (SMALL, MEDIUM, LARGE) for look in LOOKS], ids=str)
def player(request, screen):
    size, look = request.param
    flags, variables = LOOKS[look]
    player = screen("--first", "me", "--board", "gomoku", "--opening", FOUR_EACH, *flags, size=size,
                    **variables)
    player.see("Last move g9")
    player.see("quit")
    return player


def look_of(player, cell):
    column, row = player.place_of(cell)
    return player.screen.buffer[row][column]


def cursor_is_on(player, cell):
    column, row = player.place_of(cell)
    reach = (player.place_of("b1")[0] - player.place_of("a1")[0]) // 2
    return any(player.screen.buffer[row - up][column - reach].data == left
               and player.screen.buffer[row + up][column + reach].data == right
               for up, left, right in [(0, "[", "]"), (1, "┏", "┛")])


def test_stones_last_move_cursor_and_winning_line_all_differ(player):
    black, white, last, empty, star = (look_of(player, cell)
                                       for cell in ("f8", "f9", "g9", "b2", "d4"))
    assert len({black.data, white.data, empty.data, star.data}) == 4
    assert last not in (black, white)

    for keys, cell in [(LEFT, "g8"), (UP + RIGHT, "h7"), ("h9", "h9"), ("\x7f8", "h8")]:
        player.type(keys)
        player.wait_until(lambda: cursor_is_on(player, cell), f"the cursor on {cell}")
        assert (look_of(player, "g8"), look_of(player, "g9")) == (black, last)

    player.type(ENTER)
    player.see("Winning line")
    assert look_of(player, "d8") == look_of(player, "g8") != black
    assert look_of(player, "g9") == white


@pytest.mark.parametrize("board, stars", [
    ("15", "d4 l4 h8 d12 l12"), ("19", "d4 j4 p4 d10 j10 p10 d16 j16 p16"),
    ("9x12", "c4 g4 c9 g9"), ("7", "d4"), ("8", ""), ("19x3", "j2")])
def test_star_points(screen, board, stars):
    player = screen("--first", "me", "--board", board)
    player.see(player.YOUR_TURN)
    player.see("quit")
    width, height = map(int, (board.split("x") * 2)[:2])
    cells = (f"{chr(ord('a') + x)}{y + 1}" for y in range(height) for x in range(width))
    assert [cell for cell in cells if look_of(player, cell).data == "•"] == stars.split()


@pytest.mark.parametrize("board, size", [("15", (57, 19)), ("19", (65, 23)), ("4", (40, 12)),
                                         ("15", MEDIUM), ("15", LARGE)], ids=str)
def test_a_click_lands_in_each_corner(screen, board, size):
    player = screen("--first", "me", "--board", board, "--level", "easy", "--seed", 1, size=size)
    player.move("a1")
    player.see_marks(2)
    player.move(f"{chr(ord('a') + int(board) - 1)}{board}")
    assert player.see_marks(4)[::int(board) ** 2 - 1] == "XX"
