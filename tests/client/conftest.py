"""Ways to run the client. Each is the same user, and knows only the test's own daemon."""

import subprocess
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Callable, Iterator

import pytest

from players import LinePlayer, Player, ScreenPlayer, Start
from proxy import Proxy
from support.daemon import (CLIENT, PATIENCE, SANITIZER_REPORT, Argument, Daemon,
                            private_environment)


@pytest.fixture
def environment(directory: Path, daemon: Daemon) -> dict[str, str]:
    return {**private_environment(directory), "TICTACTOE_ADDRESS": daemon.unix}


@pytest.fixture
def seats(directory: Path) -> Callable[[], list[Path]]:
    return lambda: list(directory.glob("xdg/tictactoe/seats/*"))


@pytest.fixture
def rounds(directory: Path) -> Path:
    path = directory / ".local/share/tictactoe/rounds"
    path.mkdir(parents=True)
    return path


@pytest.fixture
def quick(start_daemon: Callable[..., Daemon]) -> tuple[str, str]:
    """The flags for a daemon that thinks briefly."""
    return "--connect", start_daemon("--think-ms", 100).unix


@pytest.fixture
def pipe(environment: dict[str, str]) -> Callable[..., subprocess.CompletedProcess[str]]:
    """pipe(*arguments, typed=, status=, **variables) runs it to its end, without a terminal."""
    def run(*arguments: Argument, typed: str = "", status: int = 0,
            **variables: str) -> subprocess.CompletedProcess[str]:
        result = subprocess.run([CLIENT, *map(str, arguments)], input=typed, capture_output=True,
                                env={**environment, **variables}, encoding="utf-8",
                                errors="surrogateescape", timeout=PATIENCE)
        assert not SANITIZER_REPORT.search(result.stderr), result.stderr
        assert result.returncode == status, result.stdout + result.stderr
        return result

    return run


def _starter(kind: type[Player], environment: dict[str, str], *flags: str) -> Iterator[Start]:
    def start(*arguments: Argument, size: tuple[int, int] = (80, 24),
              **variables: str) -> Player:
        command = [str(word) for word in (CLIENT, *arguments, *flags)]
        return cleanup.enter_context(kind(command, {**environment, **variables}, *size))

    with ExitStack() as cleanup:
        yield start


@pytest.fixture
def line(environment: dict[str, str]) -> Iterator[Start]:
    """line(*arguments, size=, **variables) starts line mode on a terminal."""
    yield from _starter(LinePlayer, environment, "--plain")


@pytest.fixture
def screen(environment: dict[str, str]) -> Iterator[Start]:
    """Likewise, full-screen."""
    yield from _starter(ScreenPlayer, environment)


@pytest.fixture(params=["line", "screen"])
def start(request: pytest.FixtureRequest) -> Start:
    """Runs the test in each mode."""
    starter: Start = request.getfixturevalue(request.param)
    return starter


@pytest.fixture
def proxy(directory: Path, daemon: Daemon) -> Iterator[Proxy]:
    with closing(Proxy(directory / "proxy", daemon.unix)) as opened:
        yield opened
