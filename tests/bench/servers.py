"""The servers that the load benchmark compares, and one run of the generator against one.

Each server is pinned to one core and the generator to another.
"""

import json
import os
import resource
import socket
import subprocess
import tempfile
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ContextManager, Iterator, Sequence

from support.daemon import BUILD, PATIENCE, Argument, Daemon, wait_until
from support.wire import Connection, pb

CORES = sorted(os.sched_getaffinity(0))
ON_SERVER_CORE = ["taskset", "--cpu-list", str(CORES[-1])]
ON_GENERATOR_CORE = ["taskset", "--cpu-list", str(CORES[0])]
MAX_CONNECTIONS = 10_100  # the most that a run opens, and room for some that are still closing


@dataclass
class Run:
    """What the generator prints."""

    requests: int
    games: int
    wall_ns: int
    cpu_ns: int
    p50_ns: int
    p99_ns: int
    resident_bytes: int

    @property
    def cost_ns(self) -> float:
        """The server's CPU time for a request."""
        return self.cpu_ns / self.requests


@dataclass
class Server:
    dialect: str
    address: str
    pid: int

    def load(self, connections: int, ms: int = 1000, requests: int = 1_000_000) -> Run:
        command = [*ON_GENERATOR_CORE, BUILD / "bin" / "bench_load", "--speak", self.dialect,
                   "--connect", self.address, "--pid", self.pid, "--connections", connections,
                   "--ms", ms, "--requests", requests]
        return Run(**json.loads(subprocess.check_output(list(map(str, command)))))


@contextmanager
def _directory() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="ttt-") as name:
        yield Path(name)


@contextmanager
def _process(*command: Argument, **options: Any) -> Iterator[int]:
    with subprocess.Popen([*ON_SERVER_CORE, *map(str, command)], **options) as process:
        try:
            yield process.pid
        finally:
            process.terminate()
            process.wait(PATIENCE)


@contextmanager
def unpinned(*flags: Argument, prefix: Sequence[str] = ()) -> Iterator[Daemon]:
    with _directory() as directory:
        daemon = Daemon(directory, *flags, prefix=prefix)
        try:
            yield daemon.start()
        finally:
            if daemon.running:
                daemon.stop()


def tictactoed(*flags: Argument) -> ContextManager[Daemon]:
    return unpinned("--max-per-peer", 0, "--max-connections", MAX_CONNECTIONS, *flags,
                    prefix=ON_SERVER_CORE)


def report(figure: str, value: str, target: str = "") -> None:
    print(f"{figure}: {value}" + (f" (target: {target})" if target else ""), flush=True)


def status_of(daemon: Daemon) -> "pb.Status":
    with closing(Connection(daemon.unix)) as connection:
        return connection.status()


def resident_kib(daemon: Daemon) -> int:
    pages = int(Path(f"/proc/{daemon.pid}/statm").read_text().split()[1])
    return pages * resource.getpagesize() // 1024


def cpu_ns(daemon: Daemon) -> int:
    threads = Path(f"/proc/{daemon.pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads)


def loop_cpu_ns(daemon: Daemon) -> int:
    with open(f"/proc/{daemon.pid}/schedstat", "rb", buffering=0) as file:
        return int(file.read(100).split()[0])


def server_of(daemon: Daemon, transport: str) -> Server:
    return Server("game", daemon.tcp if transport == "TCP" else daemon.unix, daemon.pid)


@contextmanager
def redis(transport: str) -> Iterator[Server]:
    """It logs each SET before it answers, and is spared snapshots and rewrites of that log."""
    with _directory() as directory:
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]  # Redis cannot pick a free one
        log, path = directory / "log", directory / "sock"
        log.touch()
        with _process("redis-server", "--dir", directory, "--logfile", log, "--bind", "127.0.0.1",
                      "--port", port, "--unixsocket", path, "--maxclients", MAX_CONNECTIONS,
                      "--appendonly", "yes", "--auto-aof-rewrite-percentage", 0,
                      "--save", "") as pid:
            wait_until(lambda: "Ready to accept" in log.read_text(), "Redis to be ready")
            yield Server("redis", f"127.0.0.1:{port}" if transport == "TCP" else str(path), pid)


@contextmanager
def echo(transport: str) -> Iterator[Server]:
    with _directory() as directory:
        if transport == "TCP":
            listener = socket.create_server(("127.0.0.1", 0), backlog=socket.SOMAXCONN)
            address = f"127.0.0.1:{listener.getsockname()[1]}"
        else:
            address = str(directory / "sock")
            listener = socket.create_server(address, family=socket.AF_UNIX,
                                            backlog=socket.SOMAXCONN)
        with listener, _process(BUILD / "bin" / "bench_echo", stdin=listener) as pid:
            yield Server("echo", address, pid)
