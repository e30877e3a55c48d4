"""Ways in which a daemon can be unable to take a move."""

import resource
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Iterator

from support.daemon import PATIENCE, Daemon


def limit_file_size(daemon: Daemon, size: int) -> None:
    resource.prlimit(daemon.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))


def fill_the_disk(daemon: Daemon) -> None:
    limit_file_size(daemon, Path(f"{daemon.database}-wal").stat().st_size)


@contextmanager
def full_disk(daemon: Daemon) -> Iterator[None]:
    limit_file_size(daemon, 4096)  # less than any write-ahead log, but enough for messages
    try:
        yield
    finally:
        limit_file_size(daemon, resource.RLIM_INFINITY)


@contextmanager
def locked_store(daemon: Daemon) -> Iterator[None]:
    with closing(sqlite3.connect(daemon.database, timeout=PATIENCE)) as operator:
        operator.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def paused(daemon: Daemon) -> Iterator[None]:
    with daemon.paused():
        yield


@contextmanager
def stopped(daemon: Daemon) -> Iterator[None]:
    daemon.stop()
    yield
    daemon.start()


@contextmanager
def killed(daemon: Daemon) -> Iterator[None]:
    daemon.kill()
    yield
    daemon.start()
