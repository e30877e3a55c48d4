"""Time in which the daemon cannot take a move counts towards no clock, claim or stall.

The sleeps here are the outages themselves. tests/unit/test_room.c has the exact times.
"""

import re
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

from faults import FAULTY_DISK, full_disk, killed, locked_store, paused, stopped, synced_afterwards
from scenes import X_WINS, last_words, leave, peek, resume, seat_two, take_turns
from support.daemon import wait_until

BASE_MS = 1500
OUTAGE = 1.7  # seconds


def start_clocks(connect, daemon, base_ms=BASE_MS):
    """The host is to move, and its clock runs."""
    host, guest = seat_two(connect, daemon, clock={"base_ms": base_ms})
    take_turns(host, guest, X_WINS[:2])
    return host, guest


@pytest.mark.parametrize("fault", [full_disk, locked_store])
def test_a_move_that_the_store_refuses_costs_no_time(daemon, connect, fault):
    host, guest = start_clocks(connect, daemon)
    with fault(daemon):
        host.send("move", revision=host.game.revision, cell=8)
        assert last_words(host)[0] == "STORAGE"
        guest = resume(connect, daemon, guest)
        stopped_at = guest.game.x.time_left_ms
        assert guest.game.clock_stopped
        time.sleep(OUTAGE)
    host = resume(connect, daemon, host)
    assert host.game.x.time_left_ms >= stopped_at - 1 > 0
    assert not guest.wait_for(lambda game: not game.clock_stopped).ending
    host.move(8)


def test_a_store_that_refuses_stops_the_clocks_even_if_nobody_moves(daemon, connect):
    host, _ = start_clocks(connect, daemon)
    with full_disk(daemon):
        stopped_at = host.wait_for(lambda game: game.clock_stopped).x.time_left_ms
    assert host.wait_for(lambda game: not game.clock_stopped).x.time_left_ms == stopped_at - 1
    assert host.wait_for(lambda game: game.ending).lost_on_time


def test_a_pause_costs_no_time_and_no_claim(start_daemon, connect):
    daemon = start_daemon("--claim-after", 2, "--stall-after", 2)
    staller, waiter = seat_two(connect, daemon)
    leave(staller, observer=waiter)
    hosts = [start_clocks(connect, daemon)[0] for _ in range(10)]
    with paused(daemon):
        for host in hosts[1:]:
            host.send("move", revision=host.game.revision, cell=8)
        waiter.send("claim", revision=waiter.game.revision)
        time.sleep(2.2)
    assert waiter.reply().error.code and not waiter.game.ending
    for host in hosts[1:]:
        assert not host.reply().error.code and host.game.x.time_left_ms > 0
    corrected = hosts[0].receive().game
    assert corrected.x.time_left_ms > 0 and not corrected.clock_stopped


@pytest.mark.parametrize("fault", [stopped, killed])
def test_after_a_restart_a_clock_waits_for_its_player(daemon, connect, fault):
    host, guest = start_clocks(connect, daemon)
    with fault(daemon):
        pass
    guest = resume(connect, daemon, guest)
    held_at = guest.game.x.time_left_ms
    assert guest.game.clock_stopped and held_at > 0
    wait_until(lambda: guest.status().uptime_seconds >= 1, "the client's back-off")
    host = resume(connect, daemon, host)
    assert (host.game.x.time_left_ms, host.game.clock_stopped) == (held_at, False)
    assert guest.wait_for(lambda game: game.ending).lost_on_time


def test_a_clock_waits_five_seconds_at_most_and_only_once(daemon, connect):
    host, guest = start_clocks(connect, daemon)
    daemon.restart()
    observer = connect(daemon)
    assert peek(observer, host).clock_stopped  # each look loads the game again
    wait_until(lambda: peek(observer, host).x.time_left_ms and observer.status().uptime_seconds > 3)
    guest = resume(connect, daemon, guest)
    assert not guest.wait_for(lambda game: not game.clock_stopped).ending
    assert observer.status().uptime_seconds >= 5
    leave(guest, observer)
    wait_until(lambda: peek(observer, host).lost_on_time, "the clock to run out")


def test_a_player_whose_link_closes_during_a_pause_is_waited_for(daemon, connect):
    host, guest = start_clocks(connect, daemon)
    with paused(daemon):
        host.close()
        time.sleep(OUTAGE)
    held_at = guest.wait_for(lambda game: not game.x.connected).x.time_left_ms
    assert guest.game.clock_stopped
    assert resume(connect, daemon, host).game.x.time_left_ms == held_at > 0


def leave_clocks_running(connect, daemon):
    observer = connect(daemon)
    host, guest = start_clocks(connect, daemon)
    for player in host, guest:
        leave(player, observer)
    return host


def test_a_pause_costs_no_time_in_a_game_that_nobody_follows(daemon, connect):
    host = leave_clocks_running(connect, daemon)
    with paused(daemon):
        time.sleep(OUTAGE)
    resume(connect, daemon, host).move(8)


@pytest.mark.parametrize("restarts_first", [False, True])
def test_a_crash_returns_no_time_in_a_game_that_nobody_follows(daemon, connect, restarts_first):
    host = leave_clocks_running(connect, daemon)
    if restarts_first:
        daemon.restart()
    with closing(sqlite3.connect(daemon.database)) as database:
        saved_time = "SELECT clock - touched FROM store, games"
        wait_until(lambda: database.execute(saved_time).fetchone()[0] > BASE_MS, "the time-out")
    daemon.kill()
    assert resume(connect, daemon.start(), host).game.lost_on_time


def wake_ups(daemon):
    return sum(int(re.search(r"^voluntary_ctxt_switches:\s*(\d+)", status.read_text(), re.M)[1])
               for status in Path(f"/proc/{daemon.pid}/task").glob("*/status"))


@pytest.mark.unsanitized("a sanitizer may have a thread of its own")
def test_the_daemon_sleeps_once_no_clock_runs_and_all_is_synced(start_daemon, connect):
    daemon = start_daemon(prefix=FAULTY_DISK)
    with synced_afterwards(daemon):
        # The loop still wakes when this clock would have run out, which must be after the test.
        host, _ = start_clocks(connect, daemon, base_ms=600_000)
        host.ask("resign", round=1)
        connect(daemon).ask("new_game")
    before = wake_ups(daemon)
    time.sleep(1.2)  # longer than any tick
    assert wake_ups(daemon) - before <= 2  # the loop and the store's thread fall asleep
