"""The bell and the title call a player who is looking elsewhere."""

import os
import signal
import subprocess

import pytest

from players import NEARLY_WON
from support.daemon import CLIENT, PATIENCE

BELL, SAVE_TITLE, RESTORE_TITLE = b"\a", b"\x1b[22;2t", b"\x1b[23;2t"


def is_retitled(player):
    return player.output.count(SAVE_TITLE) > player.output.count(RESTORE_TITLE)


def see_call(player, news, bells):
    player.wait_until(lambda: news in player.screen.title and player.output.count(BELL) >= bells,
                      f"the title {news!r} and bell {bells}")
    assert player.output.count(BELL) == bells


@pytest.fixture
def join(daemon, connect):
    def join_as_bob(host):
        host.see("tictactoe join 1")
        bob = connect(daemon)
        bob.ask("join", name="bob")
        return bob

    return join_as_bob


def test_a_guest_a_move_and_an_offer_each_call_once(start, join):
    ada = start("host", *NEARLY_WON)
    bob = join(ada)
    see_call(ada, "bob has joined.", bells=1)
    ada.move("c3")
    ada.wait_until(lambda: not is_retitled(ada), "the title to go back")
    bob.wait_for(lambda game: game.to_move == game.you)
    bob.move(6)
    see_call(ada, "Your turn.", bells=2)
    ada.move("c1")
    ada.see("You win!")
    bob.ask("rematch", round=1)
    see_call(ada, "bob wants to play again.", bells=3)
    ada.do("rematch")
    bob.wait_for(lambda game: game.round == 2)
    ada.quit()
    assert ada.output.count(BELL) == 3 and not is_retitled(ada)


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGINT, signal.SIGQUIT])
def test_the_title_is_restored_on_exit(start, join, ending):
    ada = start("host")
    join(ada)
    see_call(ada, "bob has joined.", bells=1)
    ada.process.send_signal(ending)
    assert ada.wait_exit() == 0 and not is_retitled(ada)


def test_the_title_is_restored_on_suspending(line, join):
    ada = line("host")
    join(ada)
    see_call(ada, "bob has joined.", bells=1)
    ada.process.send_signal(signal.SIGTSTP)
    ada.wait_until(lambda: not is_retitled(ada), "the title to go back")


def test_no_bell_leaves_only_the_title(start, join):
    ada = start("host", "--no-bell", *NEARLY_WON)
    join(ada)
    ada.see(ada.YOUR_TURN)
    see_call(ada, "bob has joined.", bells=0)


@pytest.mark.parametrize("term", ["dumb", "linux", "vt100"])
def test_a_terminal_without_a_title_only_rings(line, join, term):
    ada = line("host", *NEARLY_WON, TERM=term)
    join(ada)
    ada.see(ada.YOUR_TURN)
    assert ada.output.count(BELL) == 1 and b"\x1b]" not in ada.output


@pytest.mark.parametrize("command", ["play", "together"])
def test_nobody_is_called_to_a_game_at_one_keyboard(line, command):
    player = line(command, "--first", "me", "--board", 5)
    player.move("c3")
    player.see(player.YOUR_TURN)
    assert BELL not in player.output and not is_retitled(player)


def test_a_pipe_gets_neither(environment, daemon, connect):
    with subprocess.Popen([CLIENT, "host", *NEARLY_WON], stdin=subprocess.DEVNULL,
                          stdout=subprocess.PIPE, env={**environment, "TERM": "xterm"}) as ada:
        assert os.read(ada.stdout.fileno(), 4) == b"Game"
        connect(daemon).ask("join", name="bob")
        output = ada.communicate(timeout=PATIENCE)[0]
    assert b"bob has joined." in output and BELL not in output and b"\x1b" not in output
