"""What has become of the saved seats' games, as `history` lists it."""

import re

import pytest

from players import NEARLY_WON
from proxy import lie
from support.daemon import wait_until
from support.terminal import CTRL_C


@pytest.fixture
def unfinished(pipe):
    def rows(*flags):
        return re.findall(r"(?m)^\d+ .*", pipe("history", *flags).stdout.partition("Finished")[0])

    return rows


def test_each_daemon_is_asked_unless_one_is_named(pipe, unfinished, start_daemon):
    other = start_daemon()
    pipe("--first", "me", "--board", 4)
    pipe("--first", "me", "--board", 5, "--connect", other.tcp)
    newer, older = unfinished()
    assert "5x5" in newer and other.tcp in newer and "4x4" in older and "unix:" not in older
    [row] = unfinished("--connect", other.unix)  # the same store, by another address
    assert "5x5" in row


def test_looking_does_not_take_the_seat(line, unfinished):
    player = line("--first", "me")
    player.see(player.YOUR_TURN)
    [row] = unfinished()
    assert "your turn" in row and "open elsewhere" in row
    player.move("b2")
    player.see_marks(2)


def test_a_silent_daemon_hides_no_other(pipe, unfinished, start_daemon, seats):
    silent = start_daemon()
    pipe("--first", "me")
    pipe("--first", "me", "--connect", silent.unix)
    with silent.paused():
        newer, older = unfinished()
    assert "no answer" in newer and "your turn" in older
    assert len(seats()) == 2


def test_a_token_goes_only_to_its_own_store(pipe, unfinished, proxy, seats):
    pipe("--first", "me", "--connect", proxy.address)
    requests = []
    proxy.on_request = lie(requests.append)
    proxy.on_response = lie(lambda reply: setattr(reply, "store_id", reply.store_id ^ 1))
    assert unfinished() == [] and len(seats()) == 1
    assert requests and not any(request.HasField("peek") for request in requests)


@pytest.mark.parametrize("command, status", [("history", 0), ("resume", 1)])
def test_a_seat_stays_until_its_finished_round_can_be_saved(line, pipe, proxy, directory, seats,
                                                            command, status):
    player = line(*NEARLY_WON, "--connect", proxy.address)
    player.see(player.YOUR_TURN)
    swallowed = []
    passing, proxy.on_response = proxy.on_response, lambda reply: swallowed.append(reply) or b""
    player.play("c1")
    wait_until(lambda: any(reply.game.winner for reply in swallowed))
    player.type(CTRL_C)
    player.wait_exit()
    proxy.on_response = passing

    (directory / "unwritable").mkdir()
    (directory / "unwritable/tictactoe").symlink_to("missing/too")
    pipe(command, status=status, XDG_DATA_HOME=str(directory / "unwritable"))
    assert len(seats()) == 1
    pipe(command, status=status)
    assert "RE[B+]" in pipe("export").stdout
