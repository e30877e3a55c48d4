"""The link drops, stalls or comes back, and the game goes on."""

import signal

import pytest

from players import NEARLY_WON
from proxy import CutOnce


def test_a_stalled_daemon_is_reported(line, screen, start_daemon):
    daemon = start_daemon("--idle-timeout", 3)  # brings the pings closer together
    players = [start(*NEARLY_WON, "--connect", daemon.unix) for start in (line, screen)]
    for player in players:
        player.see_marks(4)
    daemon.process.send_signal(signal.SIGSTOP)
    for player in players:
        player.play("c1")
    for player in players:
        player.see("it does not answer")
    daemon.process.send_signal(signal.SIGCONT)
    for player in players:
        player.see("You win!")


@pytest.mark.parametrize("transport", ["unix", "tcp"])
def test_a_killed_daemon_costs_nothing(start, daemon, transport):
    player = start("--first", "me", "--connect", getattr(daemon, transport))
    player.move("b2")
    board = player.see_marks(2)
    daemon.kill()
    player.see("Lost the connection")
    daemon.start()
    player.see("Reconnected.")
    player.see_board(board)
    player.move("b1")
    player.see_marks(4)


@pytest.mark.parametrize("lost", ["the move", "its reply"])
def test_a_move_in_flight_is_played_exactly_once(start, proxy, daemon, connect, lost):
    if lost == "the move":
        cut = proxy.on_request = CutOnce(lambda request: request.HasField("move"))
    else:
        cut = proxy.on_response = CutOnce(lambda response: response.game.moves)
    player = start("--first", "me", "--connect", proxy.address)
    player.move("b2")
    player.see("Reconnected.")
    assert player.see_marks(2)[4] == "X" and cut.has_cut
    player.see(player.YOUR_TURN)
    assert "taken" not in player.news and "changed" not in player.news
    assert len(connect(daemon).ask("watch", game_id=1).game.moves) == 2


def test_an_undo_whose_reply_is_lost_takes_back_one_move(pipe, proxy, daemon, connect):
    cut = proxy.on_response = CutOnce(
        lambda response: response.game.revision > 3 and len(response.game.moves) == 2)
    pipe("--first", "me", "--connect", proxy.address, typed="b2\nb1\nundo\n")
    assert cut.has_cut
    assert len(connect(daemon).ask("watch", game_id=1).game.moves) == 2


def test_pings_keep_a_thinking_player_connected(start, start_daemon, connect):
    strict = start_daemon("--idle-timeout", 1)
    player = start(*NEARLY_WON, "--connect", strict.unix)
    player.see_marks(4)
    assert connect(strict).receive_all() == []  # a silent connection, opened later, is closed
    player.see(player.YOUR_TURN)
    assert "Lost" not in player.news and "Reconnected" not in player.news
    player.play("c1")
    player.see("You win!")


def test_a_hint_is_asked_again_after_a_drop(start, proxy):
    proxy.on_response = CutOnce(lambda response: response.HasField("analysis"))
    player = start(*NEARLY_WON, "--connect", proxy.address)
    player.see_marks(4)
    player.do("hint")
    player.see("Hint: c1 (3) wins at once.")
    assert proxy.on_response.has_cut


def test_a_daemon_that_comes_back_without_the_game_ends_the_client(start, start_daemon):
    forgetful = start_daemon("--in-memory")
    player = start(*NEARLY_WON, "--connect", forgetful.unix)
    player.see_marks(4)
    forgetful.restart()
    assert player.wait_exit() == 1
    assert player.is_restored and "no longer has game 1" in player.text


def test_the_player_can_leave_while_the_daemon_is_down(start, daemon):
    player = start(*NEARLY_WON)
    player.see_marks(4)
    daemon.kill()
    player.see("Lost the connection")
    player.quit()
    assert player.is_restored and "tictactoe resume 1" in player.text


def test_a_refused_player_is_told_the_limit(start, start_daemon, connect):
    full = start_daemon("--max-connections", 1)
    connect(full).ask("ping")
    player = start(*NEARLY_WON, "--connect", full.unix)
    assert player.wait_exit() == 1
    assert "--max-connections" in "".join(player.lines)
