"""What the tests inside the container do to it, as root, as its operator and as players."""

import subprocess
from pathlib import Path
from typing import Any

import pytest

from installed import run
from support.wire import Connection

WORK = Path("/mnt/work")
UNIX, TCP = "unix:/run/tictactoe.sock", "127.0.0.1:7333"
SERVICE, SOCKET = "tictactoed.service", "tictactoed.socket"
DEFAULTS = Path("/etc/default/tictactoed")
DATABASE = Path("/var/lib/tictactoe/games.db")

OPERATOR = "admin"  # an ordinary user who may use sudo
HOME = Path("/home", OPERATOR)
AS_OPERATOR: dict[str, Any] = {
    "user": OPERATOR, "group": OPERATOR, "extra_groups": [], "cwd": HOME,
    "env": {"PATH": "/usr/local/bin:/usr/bin", "HOME": str(HOME), "LC_ALL": "C.UTF-8",
            "CMAKE_BUILD_TYPE": "Debug", "CMAKE_GENERATOR": "Ninja"},  # for quick builds
}
RECIPE_PATIENCE = 200  # seconds; two of them compile the product

if not (WORK / "output").exists() or not Path("/run/systemd/container").exists():
    pytest.exit("these tests install and purge the package: run them only through `boot`")


def follow(recipe: str, typed: str = "", cwd: Path = HOME) -> str:
    """Runs commands as the operator, and returns what they print. Each must succeed."""
    return run("bash", "-ec", recipe, input=typed, timeout=RECIPE_PATIENCE,
               **{**AS_OPERATOR, "cwd": cwd}).stdout


def attempt(recipe: str) -> subprocess.CompletedProcess[str]:
    """Runs commands as if pasted into the operator's shell, which goes on after a failure."""
    return subprocess.run(["bash", "-c", recipe], input="", capture_output=True, text=True,
                          timeout=RECIPE_PATIENCE, **AS_OPERATOR)


def append(path: str, line: str) -> None:
    with open(path, "a") as file:
        print(line, file=file)


def deb(package: str) -> Path:
    (path,) = WORK.glob(f"{package}_*.deb")
    return path


def install_deb(package: str = "tictactoe") -> None:
    run("dpkg", "--install", deb(package))


def purge_deb() -> None:
    run("dpkg", "--purge", "tictactoe-ssh", "tictactoe")


def show(unit: str, name: str) -> str:
    return run("systemctl", "show", "--value", "--property", name, unit).stdout.strip()


def daemon_process() -> Path:
    return Path("/proc", show(SERVICE, "MainPID"))


def journal(*filters: str) -> str:
    return run("journalctl", "--output=cat", "--unit", SERVICE, *filters).stdout


def start_game(address: str) -> Connection:
    player = Connection(address)
    player.ask("new_game")
    play_a_move(player)
    return player


def play_a_move(player: Connection) -> Any:
    player.move(next(cell for cell in range(9) if cell not in player.game.moves))
    return player.wait_for(lambda game: game.ending or len(game.moves) % 2 == 0)


def finish_game(address: str, before: Connection) -> None:
    """Fails unless the game is as `before` last saw it."""
    player = Connection(address)
    player.ask("resume", game_id=before.game.id, token=before.token)
    assert player.game.moves == before.game.moves
    while not player.game.ending:
        play_a_move(player)
