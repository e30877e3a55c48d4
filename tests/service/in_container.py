"""The life of the installed service. test_package.py runs this inside a container of its own."""

import shutil
import subprocess
from pathlib import Path
from typing import Any, Iterator

import pytest

from installed import ENDING, EVERY_CELL, run
from support.daemon import wait_until
from support.wire import Connection

WORK = Path("/mnt/work")
UNIX, TCP = "unix:/run/tictactoe.sock", "127.0.0.1:7333"
SERVICE, SOCKET = "tictactoed.service", "tictactoed.socket"
DEFAULTS = Path("/etc/default/tictactoed")
DATABASE = Path("/var/lib/tictactoe/games.db")

if not (WORK / "output").exists() or not Path("/run/systemd/container").exists():
    pytest.exit("these tests install and purge the package: run them only through `boot`")


def install_deb() -> None:
    run("dpkg", "--force-depends", "--install", *WORK.glob("*.deb"))


def show(unit: str, name: str) -> str:
    return run("systemctl", "show", "--value", "--property", name, unit).stdout.strip()


def journal(*filters: str) -> str:
    return run("journalctl", "--output=cat", "--unit", SERVICE, *filters).stdout


def override(unit: str, text: str) -> None:
    directory = Path(f"/etc/systemd/system/{unit}.d")
    directory.mkdir()
    (directory / "override.conf").write_text(text)
    run("systemctl", "daemon-reload")


def start_game(address: str) -> Connection:
    player = Connection(address)
    player.ask("new_game")
    play_a_move(player)
    return player


def play_a_move(player: Connection) -> Any:
    player.move(next(cell for cell in range(9) if cell not in player.game.moves))
    return player.wait_for(lambda game: game.ending or len(game.moves) % 2 == 0)


def finish_game(address: str, before: Connection) -> None:
    player = Connection(address)
    player.ask("resume", game_id=before.game.id, token=before.token)
    assert player.game.moves == before.game.moves
    while not player.game.ending:
        play_a_move(player)


@pytest.fixture(autouse=True)
def package() -> Iterator[None]:
    install_deb()
    yield
    print(journal("--lines=20"))
    DEFAULTS.unlink(missing_ok=True)
    for overrides in Path("/etc/systemd/system").glob("tictactoed.*.d"):
        shutil.rmtree(overrides)
    run("dpkg", "--purge", "tictactoe")
    assert show(SOCKET, "ActiveState") == show(SERVICE, "ActiveState") == "inactive"
    for pattern in "etc/systemd/**/tictactoed*", "var/lib/**/tictactoe", "run/tictactoe.sock":
        assert not list(Path("/").glob(pattern))


def test_any_user_starts_the_daemon_through_either_socket() -> None:
    assert show(SOCKET, "UnitFileState") == "enabled"
    assert show(SERVICE, "ActiveState") == "inactive"
    for address in [], ["--connect", TCP]:
        game = run("tictactoe", "--first", "me", *address, input=EVERY_CELL, user="nobody", cwd="/",
                   env={"PATH": "/usr/bin", "HOME": "/tmp/nobody"})
        assert ENDING.search(game.stdout)
        assert show(SERVICE, "SubState") == "running"

    process = Path("/proc", show(SERVICE, "MainPID"))
    assert process.joinpath("fd").stat().st_uid != 0
    wait_until(lambda: "ready" in journal("--priority=info..info"))


def test_games_survive_a_kill() -> None:
    players = {address: start_game(address) for address in (UNIX, TCP)}
    run("systemctl", "kill", "--signal=KILL", SERVICE)
    wait_until(lambda: show(SERVICE, "NRestarts") == "1")
    for address, player in players.items():
        finish_game(address, player)


def test_an_upgrade_restarts_the_daemon_and_keeps_games() -> None:
    player = start_game(TCP)
    old = show(SERVICE, "MainPID")
    install_deb()
    assert show(SERVICE, "MainPID") not in (old, "0")
    finish_game(TCP, player)


def test_the_client_plays_through_a_restart(directory: Path) -> None:
    screen = directory / "screen"
    with screen.open("w") as output, subprocess.Popen(
            ["tictactoe", "--first", "me"], stdin=subprocess.PIPE, stdout=output, text=True,
            env={"PATH": "/usr/bin", "HOME": str(directory)}) as client:
        print(5, file=client.stdin, flush=True)
        wait_until(lambda: "computer plays" in screen.read_text().lower())
        run("systemctl", "restart", SERVICE)
        client.communicate(EVERY_CELL)
    assert client.returncode == 0 and ENDING.search(screen.read_text())


def test_the_sandbox_lets_the_daemon_use_flags_and_threads() -> None:
    DEFAULTS.write_text('TICTACTOED_FLAGS="--max-connections 2000 --think-ms 20"\n')
    run("tictactoe", "--board", "gomoku", "--level", "master", "--first", "computer",
        input="resign\n", env={"PATH": "/usr/bin", "HOME": "/tmp/root"})
    limits = Path("/proc", show(SERVICE, "MainPID"), "limits").read_text()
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


def test_the_documented_override_opens_other_addresses() -> None:
    player = start_game(TCP)
    override(SOCKET, "[Socket]\nListenStream=\nListenStream=/run/tictactoe.sock\n"
                     "ListenStream=7333\n")
    run("systemctl", "stop", SERVICE)
    run("systemctl", "restart", SOCKET)
    finish_game("127.0.0.2:7333", player)


def test_the_documented_backup_and_restore(directory: Path) -> None:
    player = start_game(UNIX)
    run("sqlite3", DATABASE, f".backup {directory}/games.db")
    finish_game(UNIX, player)

    run("systemctl", "stop", SOCKET, SERVICE)
    for file in DATABASE.parent.glob("games.db*"):
        file.unlink()
    run("cp", directory / "games.db", DATABASE)
    run("chown", f"--reference={DATABASE.parent}/.", DATABASE)
    run("systemctl", "start", SOCKET)
    finish_game(UNIX, player)
