"""What the tests of the installed product share."""

import os
import re
import subprocess
from pathlib import Path
from typing import Any

from support.daemon import BUILD, Argument, private_environment, wait_until

SOURCE = Path(__file__).parents[2]
UNITS = "lib/systemd/system"
ENDING = re.compile("You win!|You lose!|Draw!")
EVERY_CELL = "".join(f"{cell}\n" for cell in range(1, 10))


def run(*command: Argument, **options: Any) -> subprocess.CompletedProcess[str]:
    """Runs a command that must succeed."""
    result = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert result.returncode == 0, f"{command}:\n{result.stdout}{result.stderr}"
    return result


def install(prefix: Path, destdir: Argument = "", build: Path = BUILD) -> None:
    run("cmake", "--install", build, "--prefix", prefix,
        env={**os.environ, "DESTDIR": str(destdir)})


def make_deb(directory: Path) -> Path:
    """Makes both packages, and returns the main one."""
    run("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", directory, cwd=directory)
    (deb,) = directory.glob("tictactoe_*.deb")
    return deb


def play_installed(prefix: Path, home: Path, **variables: str) -> str:
    """Plays a game with the two programs under `prefix`, and returns what the client printed."""
    socket = home / "sock"
    options: Any = {"cwd": home, "env": {**private_environment(home), **variables}}
    command = [prefix / "bin/tictactoed", "--state-dir", home / "state", "--listen", socket]
    with subprocess.Popen(list(map(str, command)), **options) as daemon:
        try:
            client = [str(prefix / "bin/tictactoe"), "--connect", str(socket)]
            wait_until(lambda: subprocess.run([*client, "status"], **options).returncode == 0)
            return run(*client, "--first", "me", input=EVERY_CELL, **options).stdout
        finally:
            daemon.terminate()
