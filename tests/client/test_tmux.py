"""The full-screen mode inside a real tmux, which a terminal is attached to."""

import subprocess
from contextlib import ExitStack

import pytest

from players import NEARLY_WON, ScreenPlayer
from support.daemon import CLIENT


@pytest.fixture
def server(directory):
    return ["tmux", "-u", "-f", "/dev/null", "-S", str(directory / "tmux")]


@pytest.fixture
def tmux(server, environment):
    return lambda *command: subprocess.run([*server, *command], env=environment, check=True)


@pytest.fixture
def inside(server, environment):
    """inside(*arguments, **variables) starts the client, and returns the attached terminal."""
    def start(*arguments, **variables):
        settings = [f"{name}={value}" for name, value in variables.items()]
        command = [*server, "new-session", "env", *settings, CLIENT, *arguments]
        player = cleanup.enter_context(ScreenPlayer(command, environment, 80, 25))
        cleanup.callback(subprocess.run, [*server, "kill-server"], env=environment)
        return player

    with ExitStack() as cleanup:
        yield start


@pytest.mark.parametrize("term", ["tmux-256color", "screen"])
@pytest.mark.parametrize("key, cell", [("KP1", 0), ("KP9", 8), ("KPEnter", 4)])
def test_the_keypad_plays(inside, tmux, term, key, cell):
    player = inside("--first", "me", TERM=term)
    player.see(player.YOUR_TURN)
    tmux("send-keys", key)
    assert player.see_marks(2)[cell] == "X"


def test_pastes_and_other_keys_do_nothing_and_a_click_plays(inside, tmux):
    player = inside(*NEARLY_WON)
    player.see(player.YOUR_TURN)
    tmux("send-keys", "M-q", "M-7", "M-Enter", "C-Up", "F2", "F9", "KP*")
    tmux("set-buffer", "sorry 7\n", ";", "paste-buffer", "-p")
    player.see("Pasted text is ignored.")
    player.play("c1")
    player.see("You win!")
    player.see_board("XXX OO. ...")


def test_chinese_gets_solid_lines_and_marks(inside):
    player = inside(*NEARLY_WON, LC_ALL="zh_CN.UTF-8")
    player.see("轮到你了。")
    player.wait_for("─┬─")
    player.wait_for("█")


@pytest.mark.parametrize("focus_events", ["on", "off"])
def test_a_window_in_the_background_is_flagged_and_gets_its_title_back(
        inside, tmux, server, daemon, connect, focus_events):
    def state():
        shown = "#{window_bell_flag} #{pane_title}"
        return subprocess.check_output([*server, "display", "-p", "-t", ":0", shown], text=True)

    player = inside()
    player.see("Start game")
    tmux("set", "focus-events", focus_events, ";", "set", "remain-on-exit", "on", ";",
         "select-pane", "-T", "work")
    player.type("O")
    player.see("tictactoe join")
    tmux("new-window", "cat")
    connect(daemon).ask("join", name="bob")
    player.wait_until(lambda: state().startswith("1 bob has joined."), "the flag and the title")
    tmux("send-keys", "-t", ":0", "q")
    player.wait_until(lambda: state() == "1 work\n", "the old title")
