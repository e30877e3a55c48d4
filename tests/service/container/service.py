"""The life of the installed service."""

import subprocess
from pathlib import Path

import pytest

from installed import ENDING, EVERY_CELL, run
from machine import (DATABASE, DEFAULTS, SERVICE, SOCKET, TCP, UNIX, attempt, daemon_process,
                     finish_game, install_deb, journal, show, start_game)
from support.daemon import wait_until
from support.wire import open_socket, read_frame

pytestmark = pytest.mark.usefixtures("package")


def override(unit: str, text: str) -> None:
    directory = Path(f"/etc/systemd/system/{unit}.d")
    directory.mkdir()
    (directory / "override.conf").write_text(text)
    run("systemctl", "daemon-reload")


def test_any_user_starts_the_daemon_through_either_socket() -> None:
    assert show(SOCKET, "UnitFileState") == "enabled"
    assert show(SERVICE, "ActiveState") == "inactive"
    for address in [], ["--connect", TCP]:
        game = run("tictactoe", "--first", "me", *address, input=EVERY_CELL, user="nobody", cwd="/",
                   env={"PATH": "/usr/bin", "HOME": "/tmp/nobody"})
        assert ENDING.search(game.stdout)
        assert show(SERVICE, "SubState") == "running"

    assert daemon_process().joinpath("fd").stat().st_uid != 0
    wait_until(lambda: "ready" in journal("--priority=info..info"))


def test_games_survive_a_kill() -> None:
    players = {address: start_game(address) for address in (UNIX, TCP)}
    run("systemctl", "kill", "--signal=KILL", SERVICE)
    wait_until(lambda: show(SERVICE, "NRestarts") == "1")
    for address, player in players.items():
        finish_game(address, player)


def test_an_upgrade_restarts_the_daemon_and_keeps_games_and_flags() -> None:
    flags = 'TICTACTOED_FLAGS="--sync full"\n'
    DEFAULTS.write_text(flags)
    player = start_game(TCP)
    old = show(SERVICE, "MainPID")
    install_deb()
    assert show(SERVICE, "MainPID") not in (old, "0")
    assert DEFAULTS.read_text() == flags
    finish_game(TCP, player)


@pytest.mark.parametrize("how", ["restart", "kill --signal=KILL"])
def test_the_client_plays_through_a_restart(directory: Path, how: str) -> None:
    screen = directory / "screen"
    with screen.open("w") as output, subprocess.Popen(
            ["tictactoe", "--first", "me"], stdin=subprocess.PIPE, stdout=output, text=True,
            env={"PATH": "/usr/bin", "HOME": str(directory)}) as client:
        print(5, file=client.stdin, flush=True)
        wait_until(lambda: "computer plays" in screen.read_text().lower())
        run("systemctl", *how.split(), SERVICE)
        client.communicate(EVERY_CELL)
    assert client.returncode == 0 and ENDING.search(screen.read_text())


def test_the_sandbox_lets_the_daemon_use_flags_and_threads() -> None:
    DEFAULTS.write_text('TICTACTOED_FLAGS="--max-connections 2000 --think-ms 20"\n')
    run("tictactoe", "--board", "gomoku", "--level", "master", "--first", "computer",
        input="resign\n", env={"PATH": "/usr/bin", "HOME": "/tmp/root"})
    limits = (daemon_process() / "limits").read_text()
    assert 2000 < int(limits.partition("Max open files")[2].split()[0]) < 10000
    assert show(SERVICE, "NRestarts") == "0"


def test_the_watchdog_is_fed_and_replaces_a_stalled_daemon() -> None:
    override(SERVICE, "[Service]\nWatchdogSec=3\nWatchdogSignal=KILL\n")
    player = start_game(UNIX)
    fed = show(SERVICE, "WatchdogTimestampMonotonic")
    wait_until(lambda: show(SERVICE, "WatchdogTimestampMonotonic") != fed)
    assert show(SERVICE, "NRestarts") == "0" and show(SERVICE, "SubState") == "running"
    run("systemctl", "kill", "--signal=STOP", SERVICE)
    wait_until(lambda: show(SERVICE, "NRestarts") == "1")
    finish_game(UNIX, player)


def test_the_template_sets_nothing_until_its_example_is_uncommented() -> None:
    for template, flag_is_set in ((DEFAULTS.read_text(), False),
                                  (DEFAULTS.read_text().replace("#TICT", "TICT"), True)):
        DEFAULTS.write_text(template)
        run("systemctl", "restart", SERVICE)
        assert ("--sync" in (daemon_process() / "cmdline").read_text()) == flag_is_set


def test_a_mistyped_flag_is_named_and_costs_one_start_for_each_connection() -> None:
    player = start_game(UNIX)
    DEFAULTS.write_text('TICTACTOED_FLAGS="--max-conections 5"\n')
    assert subprocess.run(["systemctl", "restart", SERVICE]).returncode != 0
    connections = 25  # systemd's own limit is 20 in two seconds
    for address in ([UNIX, TCP] * connections)[:connections]:
        with open_socket(address) as stream:
            assert read_frame(stream) is None
        wait_until(lambda: show(SOCKET, "SubState") == "listening")
    assert attempt("tictactoe status").returncode == 1
    wait_until(lambda: show(SOCKET, "SubState") == "listening")

    DEFAULTS.write_text("")
    finish_game(UNIX, player)
    run("journalctl", "--sync")
    assert connections < journal("--priority=warning").count("--max-conections") <= connections + 2


def test_a_start_with_a_full_disk_says_so_and_mends_itself() -> None:
    state = Path("/var/lib/private", DATABASE.parent.name)
    state.mkdir()
    run("mount", "--types=tmpfs", "--options=size=1m", "tmpfs", state)
    player = start_game(UNIX)
    run("systemctl", "stop", SERVICE)
    filler = state / "filler"
    with pytest.raises(OSError, match="No space"):
        filler.write_bytes(bytes(2**20))

    assert attempt("tictactoe status").returncode == 1
    wait_until(lambda: "games.db: No space left on device" in journal("--priority=warning"))
    wait_until(lambda: show(SERVICE, "ExecMainStatus") == "1")
    filler.unlink()
    wait_until(lambda: show(SERVICE, "SubState") == "running")
    finish_game(UNIX, player)
    run("systemctl", "stop", SERVICE)
    run("umount", state)
