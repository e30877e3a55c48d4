"""The bell and the title call a player who is looking elsewhere."""

import os
import signal
import subprocess

import pytest

from players import NEARLY_WON, WIN_AT_C1, make_first_moves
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
    ada.see("wants to play again")  # the bell comes before the picture
    ada.do("rematch")
    bob.wait_for(lambda game: game.round == 2)
    ada.quit()
    assert ada.output.count(BELL) == 3 and not is_retitled(ada)


@pytest.mark.parametrize("language, news", [("en", "You lose!"), ("zh_CN", "你输了")])
def test_the_move_that_ends_a_round_calls_the_other(start, join, language, news):
    ada = start("host", "--first", "opponent", "--opening", WIN_AT_C1, LANGUAGE=language)
    join(ada).move(2)
    see_call(ada, news, bells=2)


def test_a_resignation_calls_only_the_other(start, line):
    ada = start("host", *NEARLY_WON)
    ada.see("tictactoe join 1")
    bob = line("join")
    see_call(ada, "has joined.", bells=1)
    make_first_moves(ada, bob)
    ada.do("resign")
    see_call(bob, "You win!", bells=2)
    ada.see("You lose!")
    ada.quit()
    assert ada.output.count(BELL) == 2


def test_one_who_stalls_is_called_by_the_warning_and_by_the_claim(start, line, start_daemon):
    flags = "--connect", start_daemon("--stall-after", 2).unix
    ada = start("host", *NEARLY_WON, *flags)
    ada.see("tictactoe join 1")
    bob = line("join", "--name", "bob", *flags)
    make_first_moves(ada, bob)
    see_call(ada, "bob can claim the win.", bells=3)
    bob.see("You can claim the win now.")
    bob.do("claim")
    see_call(ada, "You lose!", bells=4)
    bob.see("You win!")
    assert bob.output.count(BELL) == 1  # for his move


def test_a_clock_calls_when_it_runs_low_and_when_it_runs_out(start, join):
    ada = start("host", "--clock", "0.05+0", *NEARLY_WON)
    bob = join(ada)
    ada.move("a3")  # the first moves start the clocks
    bob.wait_for(lambda game: game.to_move == game.you)
    bob.move(8)
    see_call(ada, "You lose!", bells=4)
    assert b"\x1b]2;You have only " in ada.output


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
