"""Runs the real tictactoed on temporary state, and judges how it ends."""

import os
import re
import signal
import socket
import subprocess
import time
import weakref
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Callable, Iterator, Sequence, TypeVar, Union

T = TypeVar("T")
Argument = Union[str, int, Path]

BUILD = Path(os.environ.get("TICTACTOE_BUILD", Path(__file__).parents[2] / "build")).resolve()
DAEMON = BUILD / "bin" / "tictactoed"
CLIENT = BUILD / "bin" / "tictactoe"
SANITIZER = os.environ.get("TICTACTOE_SANITIZE", "")
PATIENCE = 30  # seconds; only a failing test waits so long

SANITIZER_REPORT = re.compile(r"(ERROR|WARNING): \w+Sanitizer|runtime error:")


def wait_until(condition: Callable[[], T], what: str = "", timeout: float = PATIENCE) -> T:
    """Returns the first true value of `condition`."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what or condition}"
        time.sleep(0.005)
    return value


def private_environment(home: Path) -> dict[str, str]:
    """An environment that leads to none of the user's state."""
    kept = {name: value for name, value in os.environ.items()
            if name.endswith("SAN_OPTIONS") or name == "MALLOC_PERTURB_"}
    return {**kept, "PATH": f"{CLIENT.parent}:{os.environ['PATH']}",
            "HOME": str(home), "XDG_STATE_HOME": str(home / "xdg"), "LC_ALL": "C.UTF-8"}


def run_daemon(home: Path, *flags: Argument, **options: Any) -> subprocess.CompletedProcess[str]:
    """Runs a daemon that is expected to exit by itself."""
    options.setdefault("env", private_environment(home))
    result = subprocess.run([str(DAEMON), *map(str, flags)], capture_output=True, text=True,
                            timeout=PATIENCE, **options)
    assert not SANITIZER_REPORT.search(result.stderr), result.stderr
    return result


def reserve_port(owner: object) -> int:
    """A loopback port that the system gives to nobody else while `owner` lives.

    A server with SO_REUSEADDR can still listen on it, and gets it back after a restart.
    """
    holder = socket.socket()
    weakref.finalize(owner, holder.close)
    holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    holder.bind(("127.0.0.1", 0))
    return int(holder.getsockname()[1])


class Daemon:
    """A daemon with its files in `directory`, on the addresses `unix` and `tcp`.

    A restart keeps the state and both addresses. `prefix` is a command that execs the daemon,
    such as prlimit.
    """

    def __init__(self, directory: Path, *flags: Argument, prefix: Sequence[str] = (),
                 program: Path = DAEMON) -> None:
        self.directory = directory
        self.state = directory / "state"
        self.database = self.state / "games.db"
        self.socket = directory / "sock"
        self.unix = f"unix:{self.socket}"
        self.tcp = f"127.0.0.1:{reserve_port(self)}"
        self.flags = list(flags)
        self.prefix = list(prefix)
        self.program = program
        self.running = False

    @property
    def pid(self) -> int:
        return self.process.pid

    @property
    def log(self) -> str:
        """What the latest start has logged."""
        return (self.directory / "log").read_text(errors="replace")

    @property
    def addresses(self) -> list[str]:
        return re.findall(r"listening on (\S+)", self.log)

    def start(self) -> "Daemon":
        assert not self.running
        state = [] if "--in-memory" in self.flags else ["--state-dir", self.state]
        command = [*self.prefix, self.program, "--listen", self.unix, "--listen", self.tcp,
                   *state, *self.flags]
        with open(self.directory / "log", "wb") as log:
            self.process = subprocess.Popen(
                list(map(str, command)), stdin=subprocess.DEVNULL, stdout=log, stderr=log,
                env=private_environment(self.directory))
        self.running = True
        wait_until(self._is_ready, "the daemon to be ready")
        return self

    def stop(self, how: signal.Signals = signal.SIGTERM) -> None:
        """Fails unless the daemon shuts down cleanly."""
        self.process.send_signal(signal.SIGCONT)
        self.process.send_signal(how)
        self.expect_exit(0)

    def kill(self) -> None:
        """Fails if the daemon had already died."""
        self.process.kill()
        self.expect_exit(-signal.SIGKILL)

    def restart(self) -> None:
        self.stop()
        self.start()

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Whatever is sent meanwhile reaches the daemon in the same instant."""
        self.process.send_signal(signal.SIGSTOP)
        os.waitpid(self.pid, os.WUNTRACED)
        try:
            yield
        finally:
            self.process.send_signal(signal.SIGCONT)

    def expect_exit(self, status: int) -> None:
        self.running = False
        try:
            self.process.wait(PATIENCE)
        finally:
            self.process.kill()
        assert not SANITIZER_REPORT.search(self.log), self.log
        assert self.process.returncode == status, f"exit {self.process.returncode}:\n{self.log}"

    def _is_ready(self) -> bool:
        assert self.process.poll() is None, f"the daemon did not start:\n{self.log}"
        return re.search(r"\bready$", self.log, re.MULTILINE) is not None
