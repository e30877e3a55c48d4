"""Times each command through the real client, and each page's response to a key."""

import argparse
import os
import random
import select
import subprocess
import time
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from statistics import median
from typing import Iterator, NamedTuple, Sequence

from bench.servers import unpinned
from support.daemon import CLIENT, PATIENCE, Daemon, private_environment
from support.terminal import DOWN, FRAME_END, FRAME_START, LEFT, RIGHT, TAB, UP, Terminal
from support.wire import Connection

RUNS = 9
SECONDS_FOR_A_ROW = 2  # a slow command runs fewer times
HISTORIES = 10, 1000, 100_000
LOBBIES = 10, 900


class Game(NamedTuple):
    board: str
    side: int
    length: int

    @property
    def title(self) -> str:
        return self.board if self.board.isalpha() else f"{self.side}x{self.side}"

    def points(self, seed: int) -> list[tuple[int, int]]:
        """Random moves near the centre, from two sets of cells that hold no long line."""
        if self.side == 3:
            return [(1, 1), (0, 0), (2, 0), (0, 2), (0, 1), (2, 1), (1, 0), (1, 2), (2, 2)]
        dice = random.Random(seed)
        centre = self.side // 2
        cells = sorted(((x, y) for x in range(self.side) for y in range(self.side)),
                       key=lambda cell: max(abs(at - centre) for at in cell) + 3 * dice.random())
        sides = [[(x, y) for x, y in cells if (x // 2 + y) % 2 == side] for side in (0, 1)]
        return [point for pair in zip(*sides) for point in pair][:self.length]

    def moves(self, seed: int) -> list[str]:
        return [f"{chr(ord('a') + x)}{y + 1}" for x, y in self.points(seed)]


GAMES = [Game("3", 3, 9), Game("9", 9, 30), Game("gomoku", 15, 60), Game("renju", 15, 20),
         Game("19", 19, 360)]


class Player:
    """A user with files of their own."""

    def __init__(self, daemon: Daemon, name: str) -> None:
        self.home = daemon.directory / name
        self.environment = {**private_environment(self.home), "TICTACTOE_ADDRESS": daemon.unix}

    def run(self, arguments: Sequence[str], typed: str = "") -> float:
        start = time.perf_counter()
        subprocess.run([str(CLIENT), *arguments], input=typed, text=True, check=True,
                       env=self.environment, capture_output=True)
        return time.perf_counter() - start

    def save_rounds(self, count: int, seed: int) -> None:
        folder = self.home / ".local/share/tictactoe/rounds"
        folder.mkdir(parents=True)
        for number in range(count):
            game = GAMES[number % 3]
            moves = "".join(f";{'BW'[ply % 2]}[{chr(97 + x)}{chr(97 + y)}]"
                            for ply, (x, y) in enumerate(game.points(seed + number % 30)))
            path = Path(folder, f"{number + 1}-{number:08x}-1.sgf")
            ended = 1_700_000_000 + 60 * number
            path.write_text(
                f"(;GM[4]CA[UTF-8]SZ[{game.side}]PB[Ada]XW[{1 + number % 12}]XS[B]RE[0]"
                f"XT[{ended * 1000}]{moves})")


def show(name: str, seconds: Sequence[float]) -> None:
    print(f"{name:52}{median(seconds) * 1e3:11.1f}{max(seconds) * 1e3:11.1f}", flush=True)


def time_command(player: Player, arguments: str, size: str = "", typed: str = "") -> None:
    seconds: list[float] = []
    while len(seconds) < RUNS and sum(seconds) < SECONDS_FOR_A_ROW:
        seconds.append(player.run(arguments.split(), typed))
    show(f"{arguments}{size and f' ({size})'}", seconds)


class TimedTerminal(Terminal):
    def time_key(self, key: str) -> float:
        """Until the end of the first frame that is not empty."""
        while select.select([self._master], [], [], 0.01)[0]:  # the frames of the key before
            self._read()
        before = len(self.output)
        start = time.perf_counter()
        self.type(key)
        while FRAME_END not in self.output[before:].replace(FRAME_START + FRAME_END, b""):
            if not select.select([self._master], [], [], PATIENCE)[0]:
                raise RuntimeError(f"{key!r} changed nothing on this screen:\n{self.text}")
            self.output += os.read(self._master, 65536)
        return time.perf_counter() - start


def time_page(player: Player, name: str, arguments: Sequence[str], ready: str,
              keys: Sequence[str], opening_key: str = "") -> None:
    """`ready` is a pattern for the open page, on which each of `keys` changes something."""
    with TimedTerminal([CLIENT, *arguments], player.environment, 120, 40) as terminal:
        if opening_key:
            terminal.wait_for("Level")
        start = time.perf_counter()
        terminal.type(opening_key)
        terminal.wait_for_match(ready)
        show(f"{name}: opens", [time.perf_counter() - start])
        terminal.type_apart(keys[-1])  # at an edge, the first key would change nothing
        show(f"{name}: a key", [terminal.time_key(key) for key in list(keys) * RUNS])


@contextmanager
def hosts(daemon: Daemon, count: int) -> Iterator[None]:
    with ExitStack() as connections:
        for number in range(count):
            host = connections.enter_context(closing(Connection(daemon.unix)))
            host.ask("new_game", against_person=True, name=f"Host {number}")
        yield


def measure_games(daemon: Daemon, seed: int) -> None:
    player = Player(daemon, "games")
    time_command(player, "--version")
    time_command(player, "status")
    time_command(player, "--first me --level master", "a round", "\n".join("123456789"))
    for game in GAMES:
        board, moves = f"--board {game.board}", game.moves(seed)
        typed, size = "\n".join(moves), f"{game.length} moves"
        time_command(player, f"together {board} --first me", size, typed)
        time_command(player, f"--first me {board}", "a move and a hint", f"{moves[0]}\nhint\n")
        time_command(player, "resume", game.title)
        time_page(player, f"game, {game.title}", ["together", *board.split(), "--first", "me"],
                  "to move|turn", [LEFT, RIGHT])
    time_page(player, "start", [], "Level", [TAB])


def measure_study(daemon: Daemon, seed: int) -> None:
    player = Player(daemon, "study")
    for game in GAMES:
        board, moves = f"--board {game.board}", game.moves(seed)
        time_command(player, f"analyze - {board} --json", f"{game.length - 3} moves",
                     " ".join(moves[:-3]))
        time_command(player, f"review - {board} --json", f"{game.length} moves", " ".join(moves))
        time_command(player, f"practice {board} --json")
        time_page(player, f"review, {game.title}", ["review", "".join(moves), *board.split()],
                  r"Move \d|Review", [LEFT, RIGHT])
        time_page(player, f"puzzle, {game.title}", ["practice", *board.split(), "--win-in", "2"],
                  "win in 2", [UP, DOWN])


def measure_lists(daemon: Daemon, seed: int) -> None:
    for count in LOBBIES:
        player = Player(daemon, f"lobby{count}")
        with hosts(daemon, count):
            time_command(player, "list", f"{count} games")
            time_page(player, f"lobby, {count} games", [], r"Host \d", [DOWN, UP], "J")
    for count in HISTORIES:
        player, size = Player(daemon, f"history{count}"), f"{count:,} rounds"
        player.save_rounds(count, seed)
        for command in "history", "history --json", "export 1", "review 1 --json":
            time_command(player, command, size)
        time_page(player, f"history, {size}", [], "Draw|draw", [DOWN, UP], "I")
        time_command(player, "--first me", f"a round, after {size}", "\n".join("123456789"))


PARTS = {"games": measure_games, "study": measure_study, "lists": measure_lists}


def main() -> None:
    parser = argparse.ArgumentParser(prog="./run bench features", description=__doc__)
    parser.add_argument("part", nargs="?", choices=PARTS)
    parser.add_argument("--seed", type=int, default=1, help="for the games and the history")
    arguments = parser.parse_args()
    print(f"{'In ms':52}{'median':>11}{'longest':>11}")
    for name in [arguments.part] if arguments.part else PARTS:
        with unpinned() as daemon:
            PARTS[name](daemon, arguments.seed)


if __name__ == "__main__":
    main()
