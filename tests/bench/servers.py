"""The daemons that the load benchmark measures, and one run of the generator against one.

For those runs the daemon is pinned to one core and the generator to another.
"""

import json
import os
import resource
import subprocess
import tempfile
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import ContextManager, Iterator, Sequence

from support.daemon import BUILD, DAEMON, Argument, Daemon
from support.wire import Connection, pb

RELEASE = "eb15f94"  # the one that a request's cost is compared with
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
    address: str
    pid: int

    def load(self, connections: int, ms: int = 1000, requests: int = 1_000_000) -> Run:
        command = [*ON_GENERATOR_CORE, BUILD / "bin" / "bench_load", "--connect", self.address,
                   "--pid", self.pid, "--connections", connections, "--ms", ms,
                   "--requests", requests]
        return Run(**json.loads(subprocess.check_output(list(map(str, command)))))


def build_release() -> Path:
    """Builds the release's daemon from git, once. It is optimised as `./run bench` builds ours."""
    source = BUILD / "baseline" / RELEASE
    program = source / "build" / "bin" / "tictactoed"
    if not program.exists():
        source.mkdir(parents=True, exist_ok=True)
        archive = source / "source.tar"
        for command in (["git", "-C", Path(__file__).parents[2], "archive", "-o", archive, RELEASE],
                        ["tar", "-xf", archive],
                        ["cmake", "-B", "build", "-G", "Ninja", "-DBUILD_TESTING=OFF"],
                        ["cmake", "--build", "build", "--target", "tictactoed"]):
            subprocess.run(command, cwd=source, stdout=subprocess.DEVNULL, check=True)
    return program


@contextmanager
def unpinned(*flags: Argument, prefix: Sequence[str] = (),
             program: Path = DAEMON) -> Iterator[Daemon]:
    with tempfile.TemporaryDirectory(prefix="ttt-") as directory:
        daemon = Daemon(Path(directory), *flags, prefix=prefix, program=program)
        try:
            yield daemon.start()
        finally:
            if daemon.running:
                daemon.stop()


def tictactoed(*flags: Argument, program: Path = DAEMON) -> ContextManager[Daemon]:
    return unpinned("--max-per-peer", 0, "--max-connections", MAX_CONNECTIONS, *flags,
                    prefix=ON_SERVER_CORE, program=program)


def report(figure: str, value: str) -> None:
    print(f"{figure}: {value}", flush=True)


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
    return Server(daemon.tcp if transport == "TCP" else daemon.unix, daemon.pid)
