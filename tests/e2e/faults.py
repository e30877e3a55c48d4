"""Ways in which a daemon can be unable to take a move."""

import os
import resource
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Iterator

from support.daemon import BUILD, PATIENCE, Daemon, wait_until

# A prefix for a daemon. tests/support/faulty_disk.c describes the files that control it.
FAULTY_DISK = ["env", f"LD_PRELOAD={BUILD}/tests/libfaulty_disk.so",
               f"ASAN_OPTIONS={os.environ.get('ASAN_OPTIONS', '')}:verify_asan_link_order=0"]


@contextmanager
def full_disk(daemon: Daemon) -> Iterator[None]:
    limit = 2048  # less than one frame of the write-ahead log, but enough for messages
    resource.prlimit(daemon.pid, resource.RLIMIT_FSIZE, (limit, resource.RLIM_INFINITY))
    try:
        yield
    finally:
        resource.prlimit(daemon.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)


@contextmanager
def small_disk(daemon: Daemon, size: int) -> Iterator[None]:
    """Needs FAULTY_DISK."""
    with open(daemon.directory / "new-capacity", "wb") as capacity:
        capacity.truncate(size)
    path = Path(capacity.name).rename(daemon.directory / "capacity")
    yield
    path.unlink()


def log_size(daemon: Daemon) -> int:
    return Path(f"{daemon.database}-wal").stat().st_size


@contextmanager
def synced_afterwards(daemon: Daemon) -> Iterator[None]:
    """Waits until a power cut would leave all that the block stored. Needs FAULTY_DISK."""
    synced = daemon.directory / "synced-log"
    synced.touch()
    yield
    wait_until(lambda: synced.stat().st_size == log_size(daemon), "the log's sync")


@contextmanager
def long_reader(daemon: Daemon) -> Iterator[None]:
    with closing(sqlite3.connect(daemon.database)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT count(*) FROM games").fetchall()
        yield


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
