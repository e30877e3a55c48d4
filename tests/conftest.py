"""Fixtures for every test of the real programs. What a test starts ends with it."""

import itertools
import os
import tempfile
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any, Callable, Iterator, Union

import pytest

from support.daemon import SANITIZER, Argument, Daemon, wait_until
from support.wire import Connection


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--faults", type=int, default=8, help="how many the combined test injects")
    parser.addoption("--fault-seed", type=int, default=1, help="for the combined test")


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "threads: uses search threads; ThreadSanitizer runs it")
    config.addinivalue_line("markers", "unsanitized(reason): cannot work under a sanitizer")
    # A new block from malloc is often zero by luck, which hides a field that nobody set.
    os.environ["MALLOC_PERTURB_"] = "165"


def pytest_runtest_setup(item: pytest.Item) -> None:
    marker = item.get_closest_marker("unsanitized")
    if marker and SANITIZER:
        pytest.skip(marker.args[0])


def is_a_live_home(directory: str) -> bool:
    for process in filter(str.isdigit, os.listdir("/proc")):
        with suppress(OSError):  # it has ended, or is another user's
            if f"HOME={directory}".encode() in Path("/proc", process, "environ").read_bytes():
                return True
    return False


@pytest.fixture
def directory() -> Iterator[Path]:
    """Unlike tmp_path, short enough to hold a Unix socket."""
    with tempfile.TemporaryDirectory(prefix="ttt-", dir="/tmp") as name:
        yield Path(name)
        # A client under tmux or a watchdog outlives its terminal, to save its seat.
        wait_until(lambda: not is_a_live_home(name), "the test's programs to end")


@pytest.fixture
def start_daemon(directory: Path) -> Iterator[Callable[..., Daemon]]:
    """start_daemon(*flags). The test fails unless each daemon still running stops cleanly."""
    numbers = itertools.count()

    def start(*flags: Argument, **options: Any) -> Daemon:
        home = directory / f"daemon{next(numbers)}"
        home.mkdir()
        daemon = Daemon(home, *flags, **options)
        cleanup.callback(lambda: daemon.stop() if daemon.running else None)
        return daemon.start()

    with ExitStack() as cleanup:
        yield start


@pytest.fixture
def daemon(start_daemon: Callable[..., Daemon]) -> Daemon:
    return start_daemon()


@pytest.fixture
def connect() -> Iterator[Callable[..., Connection]]:
    """connect(address), or connect(daemon) for its Unix socket; with `peer=N`, from 127.0.1.N."""
    def open_connection(to: Union[Daemon, str], peer: int = 0) -> Connection:
        if isinstance(to, Daemon):
            to = to.tcp if peer else to.unix
        connection = Connection(to, f"127.0.1.{peer}" if peer else "")
        cleanup.callback(connection.close)
        return connection

    with ExitStack() as cleanup:
        yield open_connection
