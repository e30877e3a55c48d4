"""Today's programs after the released ones: `old` is a release, and `new` is this build.

A test runs once for each release, unless it is marked `@pytest.mark.only(*commits)`.
Both clients are one user, and so share their saved seats.
"""

import sqlite3
import subprocess
from contextlib import ExitStack
from pathlib import Path
from typing import Callable, Iterator

import pytest

from release import FIRST, RELEASES, Release, build_release, obstacle_to_building
from support.daemon import CLIENT, PATIENCE, SANITIZER_REPORT, Argument, Daemon, private_environment
from support.terminal import Terminal


class Client:
    """One version of the client, in line mode."""

    def __init__(self, program: Path, home: Path, cleanup: ExitStack) -> None:
        self._program = program
        self._home = home
        self._cleanup = cleanup

    def run(self, daemon: Daemon, *arguments: Argument, typed: str = "", status: int = 0) -> str:
        """Runs it to its end, and returns all that it printed."""
        result = subprocess.run(self._command(arguments), env=self._environment(daemon),
                                input=typed, capture_output=True, text=True, timeout=PATIENCE)
        assert not SANITIZER_REPORT.search(result.stderr), result.stderr
        assert result.returncode == status, result.stdout + result.stderr
        return result.stdout + result.stderr

    def start(self, daemon: Daemon, *arguments: Argument) -> Terminal:
        """Leaves it running on a terminal."""
        terminal = Terminal(self._command(arguments), self._environment(daemon), 100, 60)
        self._cleanup.enter_context(terminal)
        return terminal

    def _command(self, arguments: tuple[Argument, ...]) -> list[str]:
        return [str(word) for word in (self._program, *arguments, "--plain")]

    def _environment(self, daemon: Daemon) -> dict[str, str]:
        return {**private_environment(self._home), "TICTACTOE_ADDRESS": daemon.unix}


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "only(*commits): concerns those releases alone")


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    marker = metafunc.definition.get_closest_marker("only")
    metafunc.parametrize("release", marker.args if marker else RELEASES, indirect=True,
                         ids=lambda commit: commit[:7])


@pytest.fixture(autouse=True)
def release(request: pytest.FixtureRequest) -> Release:
    if obstacle := obstacle_to_building(request.param):
        pytest.skip(obstacle)
    return build_release(request.param)


@pytest.fixture
def old_client(release: Release, directory: Path) -> Iterator[Client]:
    with ExitStack() as cleanup:
        yield Client(release.client, directory, cleanup)


@pytest.fixture
def new_client(directory: Path) -> Iterator[Client]:
    with ExitStack() as cleanup:
        yield Client(CLIENT, directory, cleanup)


@pytest.fixture
def old_daemon(release: Release, start_daemon: Callable[..., Daemon]) -> Daemon:
    """To upgrade it: stop it, set its `program` to DAEMON, and start it."""
    if release.commit == FIRST and sqlite3.sqlite_version_info >= (3, 46):
        pytest.skip("that daemon does not start with SQLite 3.46 or later")
    return start_daemon(program=release.daemon)
