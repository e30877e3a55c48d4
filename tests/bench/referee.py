"""Plays gomoku between two players: levels of the daemon, or engines that speak Gomocup's protocol.

A player is made for one game, from the moves so far, and is the next to move. The referee keeps
the board itself, so that neither side's word is taken for a result.
"""

import os
import re
import select
import subprocess
import time
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Callable, Optional, Protocol, Sequence

from support.daemon import PATIENCE
from support.wire import Connection, pb

SIDE = 15
IN_A_ROW = 5
# All else is chatter, which does not always start with MESSAGE or DEBUG.
ANSWER = re.compile(r"OK|(ERROR|UNKNOWN).*|-?\d+ *, *-?\d+")


class Foul(Exception):
    """A player broke the rules or the protocol, so the game has no result."""


class Player(Protocol):
    def move(self, moves: Sequence[int]) -> int:
        """The cell to play after `moves`."""

    def close(self) -> None:
        """Frees what the player holds."""


Entrant = Callable[[], Player]


class DaemonPlayer:
    """The computer's side of a game in the daemon; the referee sits in the other seat."""

    def __init__(self, address: str, level: str, seed: int) -> None:
        self.connection = Connection(address)
        self.level = pb.Level.Value(f"LEVEL_{level.upper()}")
        self.seed = seed

    def move(self, moves: Sequence[int]) -> int:
        if self.connection.game.id:
            self.connection.move(moves[-1])
        else:
            self.connection.ask(
                "new_game", level=self.level, seed=self.seed, opening=moves,
                rules={"width": SIDE, "height": SIDE, "in_a_row": IN_A_ROW},
                first=pb.NewGame.ME if len(moves) % 2 else pb.NewGame.OPPONENT)
        return int(self.connection.wait_for(lambda game: len(game.moves) > len(moves)).moves[-1])

    def close(self) -> None:
        self.connection.close()


class GomocupPlayer:
    """A program on pipes. It gets no input while it thinks: some take that as a sign to stop."""

    def __init__(self, program: Path, turn_ms: int) -> None:
        self.name = program.name
        self.turn_ms = turn_ms
        self.started = False
        self.unread = b""
        self.process = subprocess.Popen([str(program)], cwd=program.parent, bufsize=0,
                                        stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def move(self, moves: Sequence[int]) -> int:
        if self.started:
            self._send(f"TURN {self._point(moves[-1])}")
        else:
            self._start(moves)
        answer = self._answer()
        with suppress(ValueError):
            column, row = map(int, answer.split(","))
            if 0 <= column < SIDE and 0 <= row < SIDE:
                return row * SIDE + column
        raise Foul(f"{self.name} answered {answer!r}, which is no cell")

    def close(self) -> None:
        with self.process:
            with suppress(Foul, subprocess.TimeoutExpired):
                self._send("END")
                self.process.wait(1)
            self.process.kill()

    def _start(self, moves: Sequence[int]) -> None:
        self.started = True
        self._send(f"START {SIDE}")
        if (answer := self._answer()) != "OK":
            raise Foul(f"{self.name} answered START with {answer!r}")
        # Rule 0 lets a longer line win, and a match of length 0 has no clock. Some engines set up
        # their board only on RESTART; the rest may answer that they do not know it.
        self._send(f"INFO timeout_turn {self.turn_ms}", "INFO timeout_match 0",
                   f"INFO time_left {2**31 - 1}", "INFO rule 0", "RESTART")
        self._answer()
        own, other = 1, 2
        self._send("BOARD", *(f"{self._point(cell)},{other if (len(moves) - index) % 2 else own}"
                              for index, cell in enumerate(moves)), "DONE")

    @staticmethod
    def _point(cell: int) -> str:
        return f"{cell % SIDE},{cell // SIDE}"

    def _send(self, *lines: str) -> None:
        assert self.process.stdin
        try:
            self.process.stdin.write("".join(f"{line}\n" for line in lines).encode())
        except BrokenPipeError:
            raise Foul(f"{self.name} has exited") from None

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
                raise Foul(f"{self.name} does not answer")
            if not (more := os.read(self.process.stdout.fileno(), 4096)):
                raise Foul(f"{self.name} has exited")
            self.unread += more
        line, _, self.unread = self.unread.partition(b"\n")
        return line.decode(errors="replace").strip()


@dataclass
class Result:
    """The players are 0, who moved first after the opening, and 1."""

    winner: Optional[int]
    moves: list[int]
    seconds: tuple[list[float], list[float]]  # that each move of each player took


def last_move_wins(moves: Sequence[int]) -> bool:
    own = {divmod(cell, SIDE) for cell in moves[::-2]}
    row, column = divmod(moves[-1], SIDE)
    return any(all((row + down * step, column + across * step) in own
                   for step in range(start, start + IN_A_ROW))
               for down, across in ((0, 1), (1, 0), (1, 1), (1, -1))
               for start in range(1 - IN_A_ROW, 1))


def play(opening: Sequence[int], first: Entrant, second: Entrant) -> Result:
    result = Result(None, list(opening), ([], []))
    with ExitStack() as stack:
        players = [stack.enter_context(closing(enter())) for enter in (first, second)]
        while result.winner is None and len(result.moves) < SIDE * SIDE:
            turn = (len(result.moves) - len(opening)) % 2
            start = time.monotonic()
            cell = players[turn].move(result.moves)
            result.seconds[turn].append(time.monotonic() - start)
            if cell in result.moves:
                raise Foul(f"cell {cell} was played again after {result.moves}")
            result.moves.append(cell)
            if last_move_wins(result.moves):
                result.winner = turn
    return result
