"""Plays a game between two players: levels of the daemon, builds of the engine, or programs that
speak Gomocup's protocol.

A player is made for one game, from the moves so far, and is the next to move. The referee keeps
the board itself, so that neither side's word is taken for a result.
"""

import ctypes
import os
import re
import select
import subprocess
import tempfile
import time
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Callable, Iterator, NamedTuple, Optional, Protocol, Sequence

from renju import DIRECTIONS, is_foul, row_through
from support.daemon import PATIENCE, Argument, Daemon
from support.wire import Connection, pb

SIDE = 15
IN_A_ROW = 5
LIBC = ctypes.CDLL(None)
# All else is chatter, which does not always start with MESSAGE or DEBUG.
ANSWER = re.compile(r"OK|(ERROR|UNKNOWN).*|-?\d+ *, *-?\d+")


class Rules(NamedTuple):
    width: int
    height: int
    in_a_row: int
    exact: bool = False
    renju: bool = False

    @property
    def gomocup_rule(self) -> int:
        return 4 if self.renju else int(self.exact)


GOMOKU = Rules(SIDE, SIDE, IN_A_ROW)


class Misconduct(Exception):
    """A player broke the protocol or played a taken cell, so the game has no result."""


class Player(Protocol):
    pid: int  # of the process that thinks for it, from its first move on

    def move(self, moves: Sequence[int]) -> int:
        """The cell to play after `moves`."""

    def close(self) -> None:
        """Frees what the player holds."""


Entrant = Callable[[], Player]


@contextmanager
def running_daemon(*flags: Argument) -> Iterator[Daemon]:
    with tempfile.TemporaryDirectory(prefix="ttt-", dir="/tmp") as directory:
        daemon = Daemon(Path(directory), *flags).start()
        try:
            yield daemon
        finally:
            daemon.stop()


def cpu_seconds(pid: int) -> float:
    """What all threads of a process have used so far."""
    clock = ctypes.c_int()
    if error := LIBC.clock_getcpuclockid(pid, ctypes.byref(clock)):
        raise OSError(error, os.strerror(error))
    return time.clock_gettime(clock.value)


def is_running(pid: int) -> bool:
    for thread in Path(f"/proc/{pid}/task").iterdir():
        with suppress(FileNotFoundError, ProcessLookupError):  # it has just ended
            if (thread / "stat").read_text().rpartition(")")[2].split()[0] in "RD":
                return True
    return False


class DaemonPlayer:
    """The computer's side of a game in a daemon of its own; the referee sits in the other seat."""

    def __init__(self, level: str, think_ms: int, rules: Rules, seed: int) -> None:
        with ExitStack() as stack:
            daemon = stack.enter_context(running_daemon("--think-ms", think_ms, "--threads", 1))
            self.connection = stack.enter_context(closing(Connection(daemon.unix)))
            self.held = stack.pop_all()
        self.pid = daemon.pid
        self.level = pb.Level.Value(f"LEVEL_{level.upper()}")
        self.rules = rules
        self.seed = seed

    def move(self, moves: Sequence[int]) -> int:
        if self.connection.game.id:
            self.connection.move(moves[-1])
        else:
            self.connection.ask(
                "new_game", level=self.level, seed=self.seed, opening=moves,
                rules=self.rules._asdict(),
                first=pb.NewGame.ME if len(moves) % 2 else pb.NewGame.OPPONENT)
        return int(self.connection.wait_for(lambda game: len(game.moves) > len(moves)).moves[-1])

    def close(self) -> None:
        self.held.close()


class BuildPlayer:
    """A build of contestant.c, with a limit of nodes or of CPU time a move. The other is 0."""

    def __init__(self, program: Path, rules: Rules, nodes: int, cpu_ms: int, seed: int) -> None:
        self.command = [program, *rules[:3], nodes, cpu_ms, seed]
        self.process: Optional[subprocess.Popen[bytes]] = None

    def move(self, moves: Sequence[int]) -> int:
        if self.process is None:
            self.process = subprocess.Popen([*map(str, [*self.command, *moves[:-1]])], bufsize=0,
                                            stdin=subprocess.PIPE, stdout=subprocess.PIPE)
            self.pid = self.process.pid
        assert self.process.stdin and self.process.stdout
        self.process.stdin.write(b"%d\n" % moves[-1])
        if not (answer := os.read(self.process.stdout.fileno(), 16)):
            raise Misconduct(f"{self.command[0]} has exited after {moves}")
        return int(answer)

    def close(self) -> None:
        if self.process:
            self.process.communicate()


class GomocupPlayer:
    """A program on pipes. It gets input only while it is idle: some take input during a search as
    a sign to stop, and some drop what comes right after their move."""

    def __init__(self, program: Path, turn_ms: int, rules: Rules) -> None:
        self.name = program.name
        self.turn_ms = turn_ms
        self.rules = rules
        self.started = False
        self.unread = b""
        self.process = subprocess.Popen([str(program)], cwd=program.parent, bufsize=0,
                                        stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.pid = self.process.pid

    def move(self, moves: Sequence[int]) -> int:
        if self.started:
            self._send(f"TURN {self._point(moves[-1])}")
        else:
            self._start(moves)
        answer = self._answer()
        self._wait_until_idle()
        with suppress(ValueError):
            column, row = map(int, answer.split(","))
            if 0 <= column < SIDE and 0 <= row < SIDE:
                return row * SIDE + column
        raise Misconduct(f"{self.name} answered {answer!r}, which is no cell")

    def close(self) -> None:
        with self.process:
            with suppress(Misconduct, subprocess.TimeoutExpired):
                self._send("END")
                self.process.wait(1)
            self.process.kill()

    def _start(self, moves: Sequence[int]) -> None:
        self.started = True
        self._send(f"START {SIDE}")
        if (answer := self._answer()) != "OK":
            raise Misconduct(f"{self.name} answered START with {answer!r}")
        # A match of length 0 has no clock. Some engines set up their board only on RESTART;
        # the rest may answer that they do not know it.
        self._send(f"INFO timeout_turn {self.turn_ms}", "INFO timeout_match 0",
                   f"INFO time_left {2**31 - 1}", f"INFO rule {self.rules.gomocup_rule}", "RESTART")
        self._answer()
        own, other = 1, 2
        self._send("BOARD", *(f"{self._point(cell)},{other if (len(moves) - index) % 2 else own}"
                              for index, cell in enumerate(moves)), "DONE")

    def _wait_until_idle(self) -> None:
        deadline = time.monotonic() + PATIENCE
        while is_running(self.pid):
            if time.monotonic() > deadline:
                raise Misconduct(f"{self.name} goes on thinking after its move")
            time.sleep(0.001)

    @staticmethod
    def _point(cell: int) -> str:
        return f"{cell % SIDE},{cell // SIDE}"

    def _send(self, *lines: str) -> None:
        assert self.process.stdin
        try:
            self.process.stdin.write("".join(f"{line}\n" for line in lines).encode())
        except BrokenPipeError:
            raise Misconduct(f"{self.name} has exited") from None

    def _answer(self) -> str:
        deadline = time.monotonic() + self.turn_ms / 1000 + PATIENCE
        while True:
            line = self._read_line(deadline)
            if ANSWER.fullmatch(line):
                return line

    def _read_line(self, deadline: float) -> str:
        assert self.process.stdout
        while b"\n" not in self.unread:
            left = deadline - time.monotonic()
            if left <= 0 or not select.select([self.process.stdout], [], [], left)[0]:
                raise Misconduct(f"{self.name} does not answer")
            if not (more := os.read(self.process.stdout.fileno(), 4096)):
                raise Misconduct(f"{self.name} has exited")
            self.unread += more
        line, _, self.unread = self.unread.partition(b"\n")
        return line.decode(errors="replace").strip()


@dataclass
class Result:
    """The players are 0, who moved first after the opening, and 1."""

    winner: Optional[int]
    moves: list[int]
    seconds: tuple[list[float], list[float]]  # of CPU time, for each move of each player


def judge_last_move(moves: Sequence[int], rules: Rules) -> int:
    """1 if it wins, -1 if it loses as a foul, else 0."""
    own, other = (frozenset(divmod(cell, rules.width) for cell in moves[last::-2])
                  for last in (-1, -2))
    point = divmod(moves[-1], rules.width)
    has_fouls = rules.renju and len(moves) % 2 == 1
    if has_fouls and is_foul(own, other, point):
        return -1
    lengths = [len(row_through(own, point, direction)) for direction in DIRECTIONS]
    return int(rules.in_a_row in lengths if rules.exact else max(lengths) >= rules.in_a_row)


def has_legal_move(moves: Sequence[int], rules: Rules) -> bool:
    empty = set(range(rules.width * rules.height)).difference(moves)
    return any(not rules.renju or judge_last_move([*moves, cell], rules) >= 0 for cell in empty)


def play(opening: Sequence[int], first: Entrant, second: Entrant, rules: Rules = GOMOKU) -> Result:
    result = Result(None, list(opening), ([], []))
    with ExitStack() as stack:
        players = [stack.enter_context(closing(enter())) for enter in (first, second)]
        while result.winner is None and has_legal_move(result.moves, rules):
            turn = (len(result.moves) - len(opening)) % 2
            player, seconds = players[turn], result.seconds[turn]
            start = cpu_seconds(player.pid) if seconds else 0
            cell = player.move(result.moves)
            seconds.append(cpu_seconds(player.pid) - start)
            if cell in result.moves:
                raise Misconduct(f"cell {cell} was played again after {result.moves}")
            result.moves.append(cell)
            if judgement := judge_last_move(result.moves, rules):
                result.winner = turn if judgement > 0 else 1 - turn
    return result
