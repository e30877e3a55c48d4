"""Clocks and stalling through the real programs. The arithmetic is in unit/test_clocks.c."""

import re

import pytest

from players import NEARLY_WON, make_first_moves
from proxy import lie


def test_line_mode_shows_the_clocks_with_each_prompt_and_on_request(line):
    ada = line("host", "--clock", "3+20", "--name", "ada", *NEARLY_WON)
    ada.see("The clock gives each side 3 minutes, plus 20 seconds a move.")
    bob = line("join", "--name", "bob")
    running = r"(3 minutes|2 minutes \d+ seconds)"
    ada.see_match(rf"\[You {running}, bob 3 minutes\] Your move \(X\):")
    bob.see_match(rf"Clocks: You 3 minutes, ada {running}")
    ada.move("a3")
    bob.move("b3")
    ada.move("c2")
    bob.see_match(r"\[You [23] minutes.*, ada 3 minutes.*\] Your move \(O\):")

    def bobs_clock():
        ada.do("clock")
        return ada.see_match(r"Clocks: You 3 minutes.*, bob (.*)\r")[1]

    at_first = bobs_clock()
    ada.wait_until(lambda: bobs_clock() != at_first, "bob's clock to run")


def test_all_hear_that_the_time_ran_out(start):
    ada = start("host", "--clock", "0.02+0", "--name", "ada", *NEARLY_WON)
    ada.see("tictactoe join 1")
    watcher = start("watch", 1)
    watcher.see("Waiting for someone")
    bob = start("join", "--name", "bob")
    for player, cell in (ada, "a3"), (bob, "c3"):  # which start the clocks
        player.move(cell)
    ada.see("You ran out of time.")
    bob.see("ada ran out of time.")
    bob.see("You win!")
    watcher.see("ada ran out of time.")


def test_line_mode_warns_once_when_time_is_short(line, proxy):
    proxy.on_response = lie(lambda reply: len(reply.game.moves) == 2 and
                            setattr(reply.game.x, "time_left_ms", 10100))
    player = line("together", "--clock", "5", "--connect", proxy.address)
    for cell in "a1", "b2":
        player.move(cell)
    player.see_match(r"You have only \d+ seconds left on your clock")
    player.do("board")
    player.see(player.YOUR_TURN)
    assert player.output.count(b"left on your clock") == 1


def test_one_who_stalls_is_warned_and_then_claimed_against(line, start_daemon):
    flags = "--connect", start_daemon("--stall-after", 2).unix
    ada = line("host", "--name", "ada", *NEARLY_WON, *flags)
    ada.see("tictactoe join 1")
    bob = line("join", "--name", "bob", *flags)
    make_first_moves(ada, bob)
    ada.see("Move within 1 s, or bob can claim the win.")
    ada.see("Until you move, bob can claim the win.")
    bob.see("ada has not moved for too long. You can claim the win now.")
    bob.see("Type claim")
    bob.do("claim")
    bob.see("ada took too long to move.")
    ada.see("You took too long to move. bob claimed the win.")


@pytest.mark.parametrize("typed, base_ms, increment_ms", [
    ("3+2", 180000, 2000), ("0.5+0", 30000, 0), (".7+1.5", 42000, 1500), ("5", 300000, 0),
    ("1440+86400", 86400000, 86400000)])
def test_the_clock_that_is_typed_is_the_one_that_is_set(pipe, daemon, connect, typed, base_ms,
                                                        increment_ms):
    pipe("together", "--clock", typed)
    clock = connect(daemon).ask("watch", game_id=1).game.clock
    assert (clock.base_ms, clock.increment_ms) == (base_ms, increment_ms)


@pytest.mark.parametrize("typed", ["", "0+2", "3+", "+2", "-1+0", "1e3", "nan", "1.2.3", "3+2+1",
                                   "1441", "1+86401", "0.000001", "9" * 60])
def test_any_other_clock_is_wrong_usage(pipe, typed):
    assert "--clock takes" in pipe("host", f"--clock={typed}", status=2).stderr


def test_the_list_shows_the_setting_and_the_watchers(pipe, daemon, connect):
    connect(daemon).ask("new_game", against_person=True,
                        clock={"base_ms": 30000, "increment_ms": 2000})
    connect(daemon).ask("watch", game_id=1)
    table = pipe("list", "--connect", daemon.tcp).stdout  # as anyone but an operator sees it
    assert re.search(r"Clock +Watchers +State\n1 .* 0\.5\+2 +1 +waiting\n", table)
