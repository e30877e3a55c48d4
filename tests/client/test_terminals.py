"""The full-screen mode in terminals of every size and kind."""

import os
import re
import signal
import subprocess
from pathlib import Path

import pytest

from players import NEARLY_WON, WIN_AT_C1, ScreenPlayer
from support.daemon import CLIENT
from support.terminal import (BRACKETED_PASTE, CTRL_L, CTRL_Z, ENTER, FRAME_END, FRAME_START, RIGHT,
                              UP)


def test_resizing_in_mid_game_harms_nothing(screen):
    player = screen(*NEARLY_WON)
    player.see_marks(4)
    for columns, rows in [(1, 1), (40, 12), (30, 8), (480, 154), (80, 24)]:
        drawn = len(player.output)
        player.resize(columns, rows)
        player.wait_until(lambda: FRAME_END in player.output[drawn:], "a new picture")
        if columns >= 40:
            player.see("q quit")
            player.see_board("XX. OO. ...")
        elif columns > 1:
            player.see("too small")
    player.move("c1")
    player.see("You win!")


@pytest.mark.parametrize("size", [(40, 12), (60, 18), (132, 50), (480, 154)], ids=str)
def test_clicks_land_at_any_size(screen, size):
    player = screen(*NEARLY_WON, size=size)
    player.move("c1")
    player.see("You win!")
    player.see("Play again")


@pytest.mark.parametrize("by_signal", [False, True])
def test_ctrl_z_gives_the_terminal_back_and_fg_returns(environment, by_signal):
    variables = {**environment, "PS1": "shell> ", "CLIENT": str(CLIENT), "OPENING": WIN_AT_C1}
    with ScreenPlayer(["sh", "-i"], variables) as player:
        player.type('"$CLIENT" --first me --opening "$OPENING"' + ENTER)
        player.see_marks(4)
        if by_signal:
            shell = player.process.pid
            os.kill(int(Path(f"/proc/{shell}/task/{shell}/children").read_text()), signal.SIGTSTP)
        else:
            player.type(CTRL_Z)
        player.wait_for("Stopped")
        assert player.is_restored
        player.type("fg" + ENTER)
        player.see("q quit")
        assert {1000, 1006, BRACKETED_PASTE} <= player.screen.private_modes
        player.type(UP + RIGHT + ENTER)
        player.see("You win!")
        player.do("quit")
        player.wait_until(lambda: player.is_restored, "the terminal to be restored")


def test_ctrl_z_without_a_shell_does_not_stop_the_game(screen):
    player = screen(*NEARLY_WON)
    player.see_marks(4)
    player.type_apart(CTRL_Z + "3")
    player.see("You win!")


def test_ctrl_l_draws_everything_again(screen):
    player = screen(*NEARLY_WON)
    player.see("q quit")
    player.see("Last move")
    player.screen.erase_in_display(2)
    player.type(CTRL_L)
    player.see_board("XX. OO. ...")
    player.see("q quit")


def test_a_move_does_not_clear_the_screen(screen):
    player = screen("--first", "me")
    player.see("q quit")
    player.see(player.YOUR_TURN)
    drawn = len(player.output)
    player.move("b2")
    player.see_marks(2)
    assert b"\x1b[2J" not in player.output[drawn:]


def test_a_move_is_drawn_within_frames_so_that_no_half_of_it_shows(screen):
    player = screen("--first", "me")
    player.move("b2")
    player.see_marks(2)
    _, *frames = player.output[:player.output.rindex(FRAME_END) + len(FRAME_END)].split(FRAME_START)
    assert len(frames) > 1 and all(frame.endswith(FRAME_END) for frame in frames)


def test_an_idle_client_sleeps(start):
    def is_asleep():
        """A spinning process never is."""
        return "sleeping" in Path(f"/proc/{player.process.pid}/status").read_text()

    player = start(*NEARLY_WON)
    player.see_marks(4)
    player.wait_until(lambda: all(is_asleep() for _ in range(500)), "it to stay asleep")


def colours(player):
    return {(cell.fg, cell.bg) for row in player.screen.buffer.values() for cell in row.values()}


@pytest.mark.parametrize("no_color", ["", "1"])
def test_the_winning_line_stands_out_with_or_without_colour(screen, no_color):
    def is_marked(cell):
        column, row = player.place_of(cell)
        return player.screen.buffer[row][column].reverse

    player = screen(*NEARLY_WON, NO_COLOR=no_color)
    player.move("c1")
    player.see("Winning line")
    assert [is_marked(cell) for cell in ("a1", "b1", "c1", "a2")] == [True, True, True, False]
    assert (colours(player) == {("default", "default")}) == bool(no_color)
    assert {background for _, background in colours(player)} == {"default"}


@pytest.mark.parametrize("flags, variables", [
    (["--ascii"], {}), (["--ascii"], {"LANGUAGE": "zh_CN"}), ([], {"LC_ALL": "C"})], ids=str)
def test_only_7_bit_text_is_printed_when_asked(start, daemon, connect, flags, variables):
    connect(daemon).ask("new_game", against_person=True, name="王小明", first="OPPONENT",
                        opening=[0, 3, 1, 4])
    player = start("join", *flags, **variables)
    player.move("c1")
    player.see("You win!")
    player.quit()
    assert player.output.isascii()


@pytest.mark.parametrize("term", ["dumb", "vt52", "no-such-terminal", ""])
def test_an_incapable_terminal_gets_line_mode(screen, term):
    player = screen(*NEARLY_WON, TERM=term)
    player.wait_for("Your move")
    player.type("c1" + ENTER)
    player.wait_for("You win!")
    assert b"\x1b" not in player.output
    assert (f"type '{term}' is unknown" in player.text) == (term == "no-such-terminal")


@pytest.mark.parametrize("variables", [
    {"TERM": "xterm-kitty"}, {"TERM": "xterm-unheard-of"}, {"TERM": "foot-unheard-of"},
    {"TERM": "tmux-unheard-of"}, {"TERM": "new-256color"},
    {"TERM": "new", "COLORTERM": "truecolor"}], ids=str)
def test_an_unknown_type_falls_back_to_a_near_one(screen, variables):
    player = screen(*NEARLY_WON, **variables)
    player.move("c1")
    player.see("Play again")
    assert ("0087ff", "default") in colours(player)


def test_direct_colours_are_those_of_the_palette(screen, directory):
    source = directory / "direct.ti"
    source.write_text("xterm-direct|colours by their red green and blue,\n"
                      "\tRGB, colors#0x1000000, ccc@, initc@,\n"
                      "\tsetaf=\\E[38;2;%p1%{65536}%/%d;%p1%{256}%/%{255}%&%d;%p1%{255}%&%dm,\n"
                      "\tuse=xterm-256color,\n")
    subprocess.run(["tic", "-x", "-o", directory, source], check=True)
    players = screen(*NEARLY_WON), screen(*NEARLY_WON, TERM="xterm-direct", TERMINFO=str(directory))
    for player in players:
        player.see("Last move")
        player.see("q quit")
    assert b"38;2;0;135;255m" in players[1].output
    assert colours(players[0]) == colours(players[1])


JAPANESE = {"LANGUAGE": "ja"}  # East Asian, and in English


@pytest.mark.parametrize("variables", [{"LANGUAGE": "zh_CN"}, JAPANESE], ids=str)
@pytest.mark.parametrize("is_late", [False, True])
def test_a_terminal_that_draws_lines_narrow_gets_solid_ones(screen, variables, is_late):
    player = screen(*NEARLY_WON, **variables)
    answer, = player.wait_until(lambda: player.screen.answers, "the question")
    if is_late:
        player.wait_for("╌")
    player.type(answer)
    player.wait_for("─┬─")
    player.wait_for("█")
    player.see_board("XX. OO. ...")
    player.wait_gone("╌")


def test_a_terminal_that_draws_lines_wide_keeps_the_dashed_ones(screen):
    player = screen(*NEARLY_WON, **JAPANESE)
    answer, = player.wait_until(lambda: player.screen.answers, "the question")
    player.type(re.sub(r"(\d+)R", lambda column: f"{2 * int(column[1]) - 1}R", answer))
    player.see("Last move")
    player.type(answer + "3")  # only the first answer counts
    player.see("You win!")
    assert "╌" in player.text and not re.search("[─█]", player.text)


def test_other_languages_ask_the_terminal_nothing(screen):
    player = screen(*NEARLY_WON)
    player.wait_for("─┬─")
    assert not player.screen.answers


@pytest.mark.parametrize("term", ["vt100", "linux", "screen"])
def test_an_old_terminal_is_played_by_keys(screen, term):
    # On "linux", curses would load libgpm, which looks for the machine's mouse daemon and leaks.
    player = screen(*NEARLY_WON, TERM=term, NCURSES_GPM_TERMS="none")
    player.see("Last move")
    player.type("3")
    player.see("You win!")
    player.quit()
    assert player.is_restored and "You win!" in player.text
