"""The recipes for an installed service."""

import shutil
import socket
import sqlite3
import stat
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from installed import run
from machine import (AS_OPERATOR, DATABASE, DEFAULTS, OPERATOR, SERVICE, SOCKET, TCP, UNIX, attempt,
                     daemon_process, finish_game, follow, install_deb, journal, play_a_move,
                     purge_deb, show, start_game)
from operating import RECIPES
from support.daemon import PATIENCE, wait_until
from support.wire import Connection, Error

BACKUP = Path("/root/games.db")
MANY_GAMES = 100_000  # so that moves are made while the backup runs

pytestmark = pytest.mark.usefixtures("package")


def test_without_systemd():
    (command,) = RECIPES["Without systemd"]
    run("systemctl", "stop", SOCKET)
    state = Path("/srv/tictactoe")
    state.mkdir(parents=True)
    shutil.chown(state, OPERATOR)
    with subprocess.Popen(["bash", "-c", command], **AS_OPERATOR) as daemon:
        try:
            wait_until(lambda: attempt(f"tictactoe status --connect {TCP}").returncode == 0)
            finish_game(TCP, start_game(TCP))
        finally:
            daemon.terminate()
    assert daemon.returncode == 0 and (state / "games.db").exists()


def test_set_flags():
    (set_flags,) = RECIPES["Set flags"]
    player = start_game(UNIX)
    follow(set_flags)
    arguments = (daemon_process() / "cmdline").read_text().split("\0")
    assert arguments[1:-1] == ["--sync", "full", "--max-connections", "20000"]
    finish_game(UNIX, player)


def test_the_lan_is_admitted_and_no_other_network():
    (open_to_lan,) = RECIPES["On a LAN that you trust"]
    inside, outside = "192.168.1.5", "192.168.2.5"
    for address in inside, outside:
        run("ip", "address", "add", address, "dev", "lo")
    player = start_game(TCP)
    with pytest.raises(ConnectionRefusedError):
        Connection(f"{inside}:7333")

    follow(open_to_lan)
    with socket.socket() as stranger:
        stranger.setblocking(False)
        stranger.connect_ex((outside, 7333))
        finish_game(f"{inside}:7333", player)
        with pytest.raises(OSError, match="not connected"):
            stranger.getpeername()
    start_game(UNIX)


def test_logs():
    (show_logs,) = RECIPES["Logs"]
    everything, warnings, status = show_logs.splitlines()
    start_game(UNIX)
    wait_until(lambda: "ready" in journal())
    assert "ready" in follow(everything)
    assert "ready" not in follow(warnings)
    assert "games" in follow(status).lower()
    run("systemctl", "stop", SOCKET, SERVICE)
    assert attempt(status).returncode == 1


def test_the_alert_is_silent_until_the_store_fails_or_the_daemon_is_gone():
    (recipe,) = RECIPES["Alert on a failing store"]

    def alerts():
        attempt("sudo systemctl start tictactoe-check")
        return show("tictactoe-check", "ActiveState") == "failed"

    state = Path("/var/lib/private", DATABASE.parent.name)
    state.mkdir()
    run("mount", "--types=tmpfs", "--options=size=1m", "tmpfs", state)
    follow(recipe)
    assert show("tictactoe-check.timer", "SubState") == "waiting"
    start_game(UNIX)
    assert not alerts() and show("tictactoe-check", "ExecMainStartTimestamp")

    with pytest.raises(OSError, match="No space"):
        (state / "filler").write_bytes(bytes(2**20))

    def is_refused():  # the first games may fit in a block that the log already has
        with closing(Connection(UNIX)) as player:
            player.send("new_game")
            return player.receive().error.code == Error.STORAGE

    wait_until(is_refused)
    assert alerts()
    run("systemctl", "reset-failed", "tictactoe-check")
    run("systemctl", "stop", SOCKET, SERVICE)
    assert alerts()
    run("systemctl", "disable", "--now", "tictactoe-check.timer")
    run("umount", state)


def multiply_the_only_game():
    run("systemctl", "stop", SERVICE)
    with closing(sqlite3.connect(DATABASE)) as database, database:
        _, *fields = row = database.execute("SELECT * FROM games").fetchone()
        database.executemany(f"INSERT INTO games VALUES ({', '.join('?' * len(row))})",
                             ([number, *fields] for number in range(2, MANY_GAMES + 1)))


@contextmanager
def people_playing():
    started, enough = threading.Event(), threading.Event()

    def play():
        while not enough.is_set():
            with closing(start_game(UNIX)) as player:
                while not player.game.ending:
                    play_a_move(player)
            started.set()

    with ThreadPoolExecutor() as pool:
        playing = pool.submit(play)
        try:
            assert started.wait(PATIENCE)
            yield
        finally:
            enough.set()
            playing.result()


def test_a_backup_taken_while_people_play_is_private_and_restores_on_a_fresh_install():
    (back_up,) = RECIPES["Back up"]
    (restore,) = RECIPES["Restore"]
    player = start_game(UNIX)
    multiply_the_only_game()
    with people_playing():
        follow(back_up)
    identity = Connection(UNIX).ask("watch", game_id=player.game.id).store_id
    assert (BACKUP.owner(), stat.S_IMODE(BACKUP.stat().st_mode)) == ("root", 0o600)

    purge_deb()
    install_deb()
    follow(restore)
    finish_game(UNIX, player)
    assert Connection(UNIX).ask("new_game").game.id > MANY_GAMES + 1
    assert Connection(UNIX).ask("watch", game_id=player.game.id).store_id == identity != 0


def test_a_restore_replaces_newer_moves_that_a_crash_left_in_the_log():
    (back_up,) = RECIPES["Back up"]
    (restore,) = RECIPES["Restore"]
    player = start_game(UNIX)
    run("systemctl", "stop", SERVICE)
    follow(back_up)
    finish_game(UNIX, player)
    run("systemctl", "kill", "--signal=KILL", SERVICE)
    follow(restore)
    finish_game(UNIX, player)


def test_a_backup_or_restore_that_fails_loses_nothing():
    (back_up,) = RECIPES["Back up"]
    (restore,) = RECIPES["Restore"]
    BACKUP.write_text("the previous backup")
    assert attempt(back_up).returncode != 0  # there is no database yet
    assert BACKUP.read_text() == "the previous backup"

    BACKUP.unlink()
    player = start_game(UNIX)
    run("systemctl", "kill", "--signal=KILL", SERVICE)
    assert str(BACKUP) in attempt(restore).stderr
    finish_game(UNIX, player)


def test_remove_keeps_the_games_and_purge_does_not():
    remove, purge = RECIPES["Remove"]
    player = start_game(UNIX)
    follow(remove, typed="y\n")
    assert show(SERVICE, "ActiveState") == "inactive" and not shutil.which("tictactoed")
    assert DEFAULTS.exists()

    install_deb()
    finish_game(UNIX, player)
    follow(purge, typed="y\n")
    assert not DATABASE.exists() and not DEFAULTS.exists()
