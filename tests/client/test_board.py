"""How a large board is drawn, in each kind of terminal."""

import pytest

from players import meet
from support.terminal import DOWN, ENTER, LEFT, RIGHT, UP

LOOKS = {"colour": ([], {}), "no colour": ([], {"NO_COLOR": "1"}), "ascii": (["--ascii"], {}),
         "bare ascii": (["--ascii"], {"NO_COLOR": "1"}), "wide lines": ([], {"LANGUAGE": "ja"}),
         "eight colours": ([], {"TERM": "xterm"})}
FOUR_EACH = "d8 d9 e8 e9 f8 f9 g8 g9"  # X wins at h8, where the cursor starts


@pytest.fixture(params=LOOKS)
def player(request, screen):
    flags, variables = LOOKS[request.param]
    player = screen("--first", "me", "--board", "gomoku", "--opening", FOUR_EACH, *flags,
                    **variables)
    player.see("Last move g9")
    player.see("quit")
    return player


def look_of(player, cell):
    column, row = player.place_of(cell)
    return player.screen.buffer[row][column]


def shape_of(player, cell):
    """The cell's character and its two neighbours, without the grid's line."""
    column, row = player.place_of(cell)
    line = player.screen.buffer[row]
    return "".join(line[column + i].data for i in (-1, 0, 1)).replace("─", " ")


def cursor_is_on(player, cell):
    return shape_of(player, cell)[::2] in ("[]", "{}")


def test_stones_last_move_cursor_and_winning_line_differ_in_shape(player):
    black, white, empty, star = (look_of(player, cell) for cell in ("e8", "e9", "b2", "d4"))
    assert not {black.data, white.data} & {empty.data, star.data} and empty.data != star.data
    assert black.data != white.data or (black.fg, white.fg) == ("121212", "ffffff")
    assert look_of(player, "g9") == white and not white.reverse  # no box, and never filled
    assert shape_of(player, "g9") == f"({white.data})"

    for keys, cell in [(LEFT, "g8"), (DOWN, "g9"), (UP + UP + RIGHT, "h7"), ("h9", "h9"),
                       ("\x7f8", "h8")]:
        player.type(keys)
        player.wait_until(lambda: cursor_is_on(player, cell), f"the cursor on {cell}")
        assert (look_of(player, "g8"), look_of(player, "g9")) == (black, white)
        assert shape_of(player, "g9")[0] in "({"

    player.type(ENTER)
    player.see("Winning line")
    player.wait_until(lambda: shape_of(player, "g9") == f" {white.data} ", "a plain stone on g9")
    assert shape_of(player, "d8") == shape_of(player, "f8") == f"={black.data}="
    assert look_of(player, "d8").fg == black.fg
    assert shape_of(player, "h8")[::2] == "()"


@pytest.mark.parametrize("look, shape", [("colour", "=●="), ("no colour", "=O="), ("ascii", "=O=")])
def test_a_hint_has_a_shape_and_a_white_line_stays_white(screen, look, shape):
    flags, variables = LOOKS[look]
    player = screen("--first", "computer", "--board", "gomoku", "--opening",
                    "a1 d9 c1 e9 e1 f9 g1 g9 c9", *flags, **variables)
    player.see(player.YOUR_TURN)
    white = look_of(player, "e9")
    player.do("hint")
    player.wait_until(lambda: look_of(player, "h9").data in "✱*", "the hint")
    player.play("h9")
    player.wait_until(lambda: shape_of(player, "e9") == shape, "the winning line")
    assert look_of(player, "e9").fg == white.fg


def test_the_panel_shows_each_side_as_the_board_does(player):
    for name, cell in ("You", "e8"), ("Computer", "e9"):
        stone = look_of(player, cell)
        column, row = player.wait_for(f" {name} ")
        assert stone in [player.screen.buffer[row][column - i] for i in range(1, 6)]


@pytest.mark.parametrize("look, side", [
    ("colour", "Black"), ("no colour", "X"), ("ascii", "X"), ("wide lines", "X")])
def test_a_side_is_called_what_it_looks_like(screen, look, side):
    flags, variables = LOOKS[look]
    player = screen("together", "--board", "gomoku", "--name", "ada", *flags, **variables)
    player.see(f"Your turn, ada ({side}).")
    player.play("h8")
    player.see("plays h8")
    player.do("undo")
    player.see(f"Taken back: {side} at h8.")


def test_the_cursor_stands_out_from_the_wood_while_the_opponent_thinks(screen):
    ada, _ = meet(screen, "--board", "gomoku")
    ada.move("h8")
    ada.see("Waiting for bob")
    column, row = ada.place_of("h8")
    assert shape_of(ada, "h8") == "{●}" and ada.screen.buffer[row][column - 1].fg == "121212"


@pytest.mark.parametrize("look, shape", [("colour", "×"), ("no colour", "×"), ("ascii", "#")])
def test_a_forbidden_cell_has_a_shape(screen, look, shape):
    flags, variables = LOOKS[look]
    player = screen("--first", "me", "--board", "renju", "--opening", "h8 a1 i8 a3 j7 a5 j6 a7",
                    *flags, **variables)
    player.wait_until(lambda: look_of(player, "j8").data == shape, "the double three")
    assert player.text.count(shape) == 1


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
                                         ("15", (160, 50)), ("19", (200, 60))], ids=str)
def test_a_click_lands_in_each_corner(screen, board, size):
    player = screen("--first", "me", "--board", board, "--level", "easy", "--seed", 1, size=size)
    player.move("a1")
    player.see_marks(2)
    player.move(f"{chr(ord('a') + int(board) - 1)}{board}")
    assert player.see_marks(4)[::int(board) ** 2 - 1] == "XX"
