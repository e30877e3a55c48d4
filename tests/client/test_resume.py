"""Seats and saved rounds among several daemons, other stores and restored backups."""

import json
import os
import re
import shlex
import shutil
import signal
import time

import pytest

from players import NEARLY_WON, nearly_win
from proxy import lie

ON_THE_LEFT = "--first", "me", "--opening", "a1 a2"
ON_THE_RIGHT = "--first", "me", "--opening", "c1 c2"


def side_of(result):
    return {"a1": "left", "c1": "right"}[re.search(r"You play (\w+)", result.stdout)[1]]


def switch_store(daemon, name):
    daemon.stop()
    daemon.state = daemon.directory / name
    daemon.start()


def back_up(daemon):
    daemon.stop()
    shutil.copytree(daemon.state, daemon.directory / "backup")
    daemon.start()


def forget_store_of(seat):
    """Leaves the four lines of seat format 1."""
    seat.write_text("".join(seat.read_text().splitlines(keepends=True)[:4]))


@pytest.mark.parametrize("game", [[], [1]], ids=["any", "named"])
@pytest.mark.parametrize("old_files", [False, True], ids=["new files", "old files"])
def test_another_store_on_the_same_socket_costs_no_seat(pipe, daemon, seats, game, old_files):
    pipe(*NEARLY_WON)
    pipe(*NEARLY_WON)
    for seat in seats() if old_files else []:
        forget_store_of(seat)
    switch_store(daemon, "other")
    assert "Your seat is kept" in pipe("resume", *game, status=1).stderr
    assert len(seats()) == 2
    switch_store(daemon, "state")
    assert "You win!" in pipe("resume", *game, typed="c1\n").stdout


@pytest.mark.parametrize("game, message", [([], "no unfinished game to resume"),
                                           ([1], "no longer has game 1")], ids=["any", "named"])
@pytest.mark.parametrize("old_file", [False, True], ids=["new file", "old file, resumed once"])
def test_the_wrong_backup_hides_a_seat_until_the_right_one(pipe, daemon, seats, game, message,
                                                           old_file):
    back_up(daemon)
    pipe(*NEARLY_WON)
    if old_file:
        forget_store_of(seats()[0])
        pipe("resume")
    switch_store(daemon, "backup")
    assert message in pipe("resume", *game, status=1).stderr
    assert "Unfinished" not in pipe("history").stdout
    daemon.stop()
    assert "Unfinished" not in pipe("history").stdout
    daemon.state = daemon.directory / "state"
    daemon.start()
    assert "Unfinished" in pipe("history").stdout
    assert "You win!" in pipe("resume", *game, typed="c1\n").stdout


@pytest.mark.parametrize("is_away", [False, True], ids=["present", "away"])
def test_leaving_a_round_that_the_wrong_backup_calls_over_costs_no_seat(start, pipe, daemon,
                                                                        is_away):
    player = start(*NEARLY_WON)
    player.move("c1")
    player.see("You win!")
    back_up(daemon)
    player.see("Reconnected.")
    player.do("undo")
    player.see_marks(4)
    if is_away:
        player.quit()
    switch_store(daemon, "backup")
    if is_away:
        player = start("resume", 1)
    player.see_marks(5)
    player.quit()
    assert "Unfinished" not in pipe("history").stdout
    switch_store(daemon, "state")
    assert "You win!" in pipe("resume", typed="c1\n").stdout


@pytest.mark.parametrize("before", ["nothing", "a hang-up", "a failure"])
def test_leaving_a_game_that_waits_again_in_the_wrong_backup_costs_no_seat(line, pipe, daemon,
                                                                           connect, before):
    host = line("host", "--first", "me")
    host.see("tictactoe join 1")
    back_up(daemon)
    host.see("Reconnected.")
    connect(daemon).ask("join", game_id=1, name="bob")
    host.see(host.YOUR_TURN)
    if before == "a failure":
        switch_store(daemon, "other")
        assert host.wait_exit() == 1
    switch_store(daemon, "backup")
    if before != "a failure":
        host.see("went back to an earlier state")
    if before == "a hang-up":
        host.hang_up()
        host.wait_exit()
    if before != "nothing":
        host = line("resume")
        host.see("tictactoe join 1")
    host.quit()
    switch_store(daemon, "state")
    assert "bob" in pipe("resume").stdout


def test_a_player_who_reconnects_to_another_store_keeps_the_seat(start, daemon, pipe):
    player = start(*NEARLY_WON)
    player.see_marks(4)
    switch_store(daemon, "other")
    assert player.wait_exit() == 1
    assert "tictactoe resume 1" in player.text
    switch_store(daemon, "state")
    assert "You win!" in pipe("resume", typed="c1\n").stdout


def test_seats_of_stores_that_never_return_cost_no_request(pipe, proxy, seats):
    pipe(*ON_THE_LEFT, "--connect", proxy.address)
    [live] = seats()
    os.utime(live, (1, 1))
    for number in range(2, 502):
        (live.parent / f"{number}-gone").write_text(
            f"{proxy.address}\n{number}\n{'ab' * 16}\n\n{number}\n")
    asked = []
    proxy.on_request = lie(lambda request: asked.append(request.peek.game_id))
    assert side_of(pipe("resume")) == side_of(pipe("resume")) == "left"
    assert set(asked) == {0, 1} and len(seats()) == 501


def test_hidden_seats_hide_no_older_game(pipe, seats):
    pipe(*ON_THE_LEFT)
    [live] = seats()
    os.utime(live, (1, 1))
    address, _, _, _, store, *_ = live.read_text().splitlines()
    for number in range(2, 152):
        (live.parent / f"{number}-gone").write_text(
            f"{address}\n{number}\n{'ab' * 16}\n\n{store}\n0\n{int(time.time())}\n")
    assert "Unfinished" in pipe("history").stdout
    assert side_of(pipe("resume")) == "left"


def test_a_seat_of_no_known_store_is_shown_to_no_other_address(pipe, proxy, seats):
    pipe(*NEARLY_WON)
    forget_store_of(seats()[0])
    tokens = []
    proxy.on_request = lie(lambda request: tokens.append(request.peek.token))
    proxy.on_response = lie(lambda response: response.ClearField("store_id"))
    pipe("history", "--connect", proxy.address)
    assert set(tokens) == {b""}


def test_connect_names_the_daemon_by_any_of_its_addresses(pipe, start_daemon):
    one, other, third = start_daemon(), start_daemon(), start_daemon()
    pipe(*ON_THE_LEFT, "--connect", one.unix)
    pipe(*ON_THE_RIGHT, "--connect", other.unix)
    for game in ([1], []):
        assert side_of(pipe("resume", *game, "--connect", one.unix)) == "left"
        assert side_of(pipe("resume", *game, "--connect", one.tcp)) == "left"
        assert side_of(pipe("resume", *game, "--connect", other.unix)) == "right"
        assert "Without --connect" in pipe("resume", *game, "--connect", third.unix,
                                           status=1).stderr


def test_the_command_given_on_leaving_leads_back_to_that_game(pipe, start_daemon):
    games = [pipe(*ON_THE_LEFT), pipe(*ON_THE_RIGHT, "--connect", start_daemon().unix)]
    pipe("--first", "me", "--connect", start_daemon().unix)
    commands = [shlex.split(re.search("run: tictactoe (.*)", game.stdout)[1]) for game in games]
    assert [side_of(pipe(*command)) for command in commands] == ["left", "right"]


@pytest.mark.parametrize("trouble", ["stopped", "full", "silent"])
def test_resume_passes_over_a_daemon_that_is_of_no_use(start, pipe, start_daemon, connect, seats,
                                                       trouble):
    pipe(*ON_THE_LEFT)
    other = start_daemon()
    pipe(*ON_THE_RIGHT, "--connect", other.unix)
    if trouble == "silent":
        other.process.send_signal(signal.SIGSTOP)
    else:
        other.stop()
    if trouble == "full":
        other.flags = ["--max-per-peer", 1]
        connect(other.start()).ask("ping")
    player = start("resume")
    player.see_board("X.. O.. ...")
    player.see("Passed over another game")
    assert len(seats()) == 2


def test_with_every_daemon_unreachable_it_names_one_and_keeps_the_seats(pipe, daemon, seats):
    pipe(*NEARLY_WON)
    pipe(*NEARLY_WON)
    daemon.stop()
    assert pipe("resume", status=1).stderr.count(f"Cannot reach the daemon at {daemon.unix}") == 1
    assert len(seats()) == 2


def test_a_round_that_ends_twice_is_kept_both_ways_and_counts_once(start, pipe, daemon, directory):
    def saved():
        return {file.name: file.read_text() for file in directory.rglob("rounds/*.sgf")}

    winning_cell = nearly_win(pipe, "classic")
    player = start("resume")
    player.see(player.YOUR_TURN)
    back_up(daemon)
    player.see("Reconnected.")
    player.move(winning_cell)
    player.see("You win!")
    before = saved()
    switch_store(daemon, "backup")
    player.see("went back to an earlier state")
    player.see_marks(4)
    player.do("resign")
    player.see("You lose!")
    after = saved()
    assert (len(before), len(after)) == (1, 2) and before.items() <= after.items()
    history = json.loads(pipe("history", "--json").stdout)
    assert history["score"] == [{"level": 4, "wins": 1, "losses": 0, "draws": 0}]
    assert "lost (played again)" in pipe("history").stdout


def test_a_watcher_is_not_moved_to_another_game_with_the_same_id(start, daemon, connect, proxy):
    back_up(daemon)
    connect(daemon).ask("new_game", opening=[0, 1])
    watcher = start("watch", 1, "--connect", proxy.address)
    watcher.see_marks(2)
    relay, proxy.on_request = proxy.on_request, lambda request: None
    switch_store(daemon, "backup")
    assert connect(daemon).ask("new_game").game.id == 1
    proxy.on_request = relay
    assert watcher.wait_exit() == 1
    assert "no longer has game 1" in watcher.text
