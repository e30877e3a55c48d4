"""Nothing that a terminal sends plays a move or runs a command that the player did not mean."""

import pytest

from players import NEARLY_WON, LinePlayer
from support.daemon import CLIENT
from support.terminal import CTRL_C, CTRL_Z, ENTER, ESCAPE, PASTE_END, PASTE_START, RIGHT, UP

# Each holds keys that would play, resign, undo or quit.
SEQUENCES = {
    "unknown CSI": "\x1b[99;1;3z\x1b[?1;2q\x1b[>1 u\x1b[?2004;1$y",
    "overlong CSI": "\x1b[" + "1;" * 500 + "q",
    "8-bit CSI": "\udc9b1;2q",
    "modified keys": "\x1b[1;5A\x1b[113;5u\x1b[27;3;49~\x1bO5q",
    "function keys": "\x1bOQ\x1bOR\x1b[15~\x1b[[C\x1b[7$",
    "OSC": "\x1b]11;rgb:1111/2222/9999\x07\x1b]l✓ sorry 1\x1b\\",
    "DCS and APC": "\x1bP>|quit(379)\x1b\\\x1b_Gi=1;OK\x1b\\",
    "old mouse": "\x1b[M q1\x1b[M#q1\x1b[M`\udce71",
    "other buttons": "\x1b[<2;9;5M\x1b[<2;9;5m\x1b[<1;9;5M\x1b[<1;9;5m\x1b[<64;9;5M\x1b[<32;9;5M",
    "Alt and a key": "\x1bq\x1b7\x1bu\x1b\r\x1b７\x1b\x1b[A",
    "focus": "\x1b[O\x1b[I",
    "cursor position": "\x1b[2;9R\x1b[?7;1;1R",
}


@pytest.fixture
def player(screen):
    started = screen(*NEARLY_WON)
    started.see("Last move")
    return started


def see_that_nothing_happened(player):
    """These keys win only from the first position, with the cursor in the middle."""
    player.type(UP + RIGHT + ENTER)
    player.see("You win!")
    player.see_board("XXX OO. ...")


@pytest.mark.parametrize("name", SEQUENCES)
def test_a_sequence_that_is_not_understood_is_swallowed(player, name):
    player.type(SEQUENCES[name])
    see_that_nothing_happened(player)


@pytest.mark.parametrize("pieces", [
    ("\x1b[9", "9;1", "q"), ("\x1bO", "Q"), ("\x1b]1", "1;q", "7\x07"), ("\x1b[M", " q", "7"),
    ("\x1b[20", "0~so", "rry\x1b", "q7\x1b[20", "1~")], ids=ascii)
def test_so_is_one_that_arrives_in_pieces(player, pieces):
    player.type_apart(*pieces)
    see_that_nothing_happened(player)


def test_so_is_the_rest_of_one_whose_escape_passed_for_a_key(player):
    player.type(ESCAPE)
    player.wait_for("Leave this round?")
    player.type("[1;7yn")
    see_that_nothing_happened(player)


@pytest.mark.parametrize("beginning", ["\x1b[", "\x1b]", "\x1bP", "\x1b[M"], ids=ascii)
def test_ctrl_c_cuts_an_unfinished_sequence_short(player, beginning):
    player.type(beginning + CTRL_C)
    assert player.wait_exit() == 0 and player.is_restored


@pytest.mark.parametrize("text", [
    "sorry", "7\rq\n", f"{CTRL_C}{CTRL_Z}\x13\x1c7", "\x1b[A\x1b\x1b[201q\x1b]7",
    f"{PASTE_START}7{PASTE_END}sorry", "sorry 7\n" * 100000], ids=lambda text: ascii(text[:20]))
def test_pasted_text_is_never_a_command(player, text):
    player.paste(text)
    player.see("Pasted text is ignored.")
    see_that_nothing_happened(player)


@pytest.mark.parametrize("term", ["xterm-256color", "tmux-256color", "screen"])
@pytest.mark.parametrize("keys, cell", [
    ("\x1bOq", 0), ("\x1bOy", 8), ("\x1bOM", 4), ("７", 6), ("\x1bOA\x1bOM", 1), ("ｂ\x1bOs\n", 7)],
    ids=ascii)
def test_the_keypad_and_full_width_forms_act_as_the_ordinary_keys(screen, term, keys, cell):
    player = screen("--first", "me", TERM=term)
    player.see(player.YOUR_TURN)
    player.type(keys)
    assert player.see_marks(2)[cell] == "X"


@pytest.mark.parametrize("button", [1, 2, 64, 128])
def test_another_button_does_not_freeze_the_client(player, button):
    column, row = player.place_of("a3")
    player.type_apart(f"\x1b[<{button};{column + 1};{row + 1}M")
    player.process.terminate()
    assert player.wait_exit() == 0
    assert "tictactoe resume 1" in player.text


def test_clicks_that_arrive_together_keep_their_order(screen):
    player = screen("--first", "me")
    player.see(player.YOUR_TURN)
    places = [player.place_of(cell) for cell in ("a1", "c3")]
    player.type("".join(f"\x1b[<0;{x + 1};{y + 1}{end}" for x, y in places for end in "Mm"))
    assert player.see_marks(2)[0] == "X"


def test_an_old_style_click_counts_where_the_terminal_has_no_other(screen):
    player = screen(*NEARLY_WON, TERM="screen")
    player.see(player.YOUR_TURN)
    place = "".join(chr(33 + coordinate) for coordinate in player.place_of("c1"))
    player.type(f"\x1b[M {place}\x1b[M#{place}")
    player.see("You win!")


def test_in_line_mode_only_a_typed_enter_sends_what_is_pasted(line):
    player = line(*NEARLY_WON)
    player.see(player.YOUR_TURN)
    player.paste("resign\na3\nquit\nresign")
    player.see("Pasted text is ignored.")
    player.type(ENTER + "c1" + ENTER)
    player.see("You win!")
    assert player.output.count(b"Pasted text") == 1
    player.paste("no")
    player.type(ENTER)
    assert player.wait_exit() == 0 and player.is_restored


def test_line_mode_stops_marking_pastes_while_it_is_stopped(environment):
    variables = {**environment, "PS1": "shell> ", "CLIENT": str(CLIENT)}
    with LinePlayer(["sh", "-i"], variables) as player:
        player.do('"$CLIENT" --plain --first me')
        player.see(player.YOUR_TURN)
        player.type(CTRL_Z)
        player.wait_for("Stopped")
        assert player.is_restored
        player.do("fg")
        player.paste("resign\n")
        player.see("Pasted text is ignored.")
        player.do("quit")
        player.wait_until(lambda: player.is_restored, "the terminal to be restored")
