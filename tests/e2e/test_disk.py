"""Checkpoints on a disk that is slow, small or failing."""

import os
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from pathlib import Path

import pytest

from faults import FAULTY_DISK, log_size, long_reader, small_disk, synced_afterwards
from scenes import make_games, wait_seconds
from support.daemon import wait_until

pytestmark = pytest.mark.threads

MEGABYTE = 2**20


@pytest.fixture
def daemon(start_daemon):
    return start_daemon("--max-per-peer", 0, prefix=FAULTY_DISK)


def written_by_each_thread(daemon):
    return {int(task.name): int(re.search(r"wchar: (\d+)", (task / "io").read_text())[1])
            for task in Path(f"/proc/{daemon.pid}/task").iterdir()}


def written_off_the_loop(daemon):
    return sum(size for thread, size in written_by_each_thread(daemon).items()
               if thread != daemon.pid)


def test_checkpoints_are_made_mostly_off_the_loop_and_keep_the_log_bounded(daemon, connect):
    def churn(player):
        for _ in range(1500):
            player.ask("new_game")
            player.ask("resign", round=1)
            assert log_size(daemon) <= 8 * MEGABYTE

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(churn, [connect(daemon) for _ in range(4)]))
    assert written_by_each_thread(daemon)[daemon.pid] > 2 * 8 * MEGABYTE  # the log was reused
    assert written_off_the_loop(daemon) > 6000 * 50
    daemon.kill()
    assert connect(daemon.start()).status().stored_games == 6000


def test_no_checkpoint_starts_while_a_commit_could_start_the_log_over(daemon, connect):
    """The disk aborts the daemon if one does."""
    player, hold = connect(daemon), daemon.directory / "hold"
    hold.touch()
    made = make_games(player, lambda: log_size(daemon) < 3750 * 2072)  # a second one is due
    hold.unlink()
    wait_until(lambda: written_off_the_loop(daemon) > made * 100, "the checkpoint")
    wait_seconds(player, 0)  # in which a second one would start
    player.ask("new_game")
    daemon.restart()
    assert connect(daemon).status().stored_games == made + 1


@pytest.mark.parametrize("has_reader", [False, True])
def test_a_failed_sync_ends_the_daemon_and_loses_nothing(daemon, connect, has_reader):
    made = make_games(connect(daemon), lambda: log_size(daemon) < MEGABYTE)
    (daemon.directory / "fail-sync").touch()
    with long_reader(daemon) if has_reader else nullcontext(), ThreadPoolExecutor(4) as pool:
        made += sum(pool.map(make_games, [connect(daemon) for _ in range(4)]))
        daemon.expect_exit(1)
    assert "failed to sync" in daemon.log
    daemon.start().restart()
    assert made <= connect(daemon).status().stored_games <= made + 4


@pytest.mark.parametrize("has_reader", [False, True])
def test_a_move_is_soon_safe_from_a_power_cut_though_no_other_follows(daemon, connect, has_reader):
    player = connect(daemon)
    with long_reader(daemon) if has_reader else nullcontext():
        for _ in range(2):
            with synced_afterwards(daemon):
                player.ask("new_game")
                player.move(4)
        daemon.kill()
        os.truncate(f"{daemon.database}-wal", (daemon.directory / "synced-log").stat().st_size)
    assert connect(daemon.start()).status().stored_games == 2


def test_a_failed_sync_of_the_log_ends_the_daemon(daemon, connect):
    player, fails = connect(daemon), daemon.directory / "fail-log"
    player.ask("new_game")
    fails.touch()
    made = 1 + make_games(player, iter([True, False]).__next__)
    daemon.expect_exit(1)
    assert "failed to sync" in daemon.log and not fails.exists()
    assert made <= connect(daemon.start()).status().stored_games <= 2


@pytest.mark.parametrize("crashes", [False, True])
def test_games_are_stored_again_once_a_reader_no_longer_fills_the_disk(daemon, connect, crashes):
    def makes_a_game():
        return make_games(connect(daemon), iter([True, False]).__next__)

    with small_disk(daemon, 10 * MEGABYTE):
        with long_reader(daemon):
            made = make_games(connect(daemon))
            assert "database or disk is full" in daemon.log
            if crashes:
                daemon.kill()
                daemon.start()
        wait_until(makes_a_game, "a game to be stored")
        assert connect(daemon).status().stored_games == made + 1
        assert make_games(connect(daemon), lambda: log_size(daemon) > 8 * MEGABYTE) < 100
        assert log_size(daemon) <= 8 * MEGABYTE
