"""How long a player waits for master's move, a hint, an analysis or a puzzle while other peers keep
the one search thread busy."""

import itertools
import random
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from functools import partial
from statistics import median
from typing import Any, Callable, Sequence

from bench.crowd import connect_as_new_peer
from bench.servers import unpinned
from support.wire import Connection, pb

SECONDS = 12
PEERS = 50
FULL_SEARCH_SECONDS = 0.9  # of the default --think-ms

# With every mark on an edge there is no win to find, so a search uses its whole budget.
GOMOKU = {"width": 15, "height": 15}
OPENING = [14, 210, 224, 7]
RECORD = {"rules": GOMOKU, "moves": OPENING}

RATING = 700  # of the puzzles that are timed
CROWD_RATINGS = range(100, 1500, 13)  # every difficulty, so that few can share a puzzle

# What a person may wait for, besides a move.
QUESTIONS: dict[str, tuple[str, dict[str, Any]]] = {
    "hint": ("analyze", {"record": RECORD, "ply": len(OPENING)}),
    "analysis": ("analyze", {"record": RECORD, "ply": len(OPENING), "alternatives": True}),
    "review": ("analyze", {"record": RECORD, "ply": len(OPENING), "alternatives": True,
                           "review": True, "awaited": True}),
    "puzzle": ("make_puzzle", {"rules": GOMOKU, "rating": RATING}),
}

Waits = dict[str, list[float]]  # in seconds, for "move" and for each question
Peer = Callable[[str, float, Waits], None]


def start_game(address: str) -> Connection:
    player = connect_as_new_peer(address)
    player.ask("new_game", rules=GOMOKU, level=pb.LEVEL_MASTER, opening=OPENING)
    return player


def wait_for_master(player: Connection) -> float:
    """Moves, waits for the answer, and takes both back."""
    start = time.monotonic()
    player.move(0)
    player.wait_for(lambda game: game.to_move == game.you)
    seconds = time.monotonic() - start
    player.ask("undo", revision=player.game.revision)
    return seconds


def play(address: str, until: float, waits: Waits) -> None:
    with closing(start_game(address)) as player:
        while time.monotonic() < until:
            waits["move"].append(wait_for_master(player))


def keep_asking(kind: str, address: str, until: float, _: Waits, **fields: Any) -> None:
    """Leaves when the time is up, without waiting for the last answer."""
    with closing(connect_as_new_peer(address)) as asker, suppress(TimeoutError):
        while (left := until - time.monotonic()) > 0:
            asker.socket.settimeout(left)
            asker.ask(kind, **fields)


def come_and_go(address: str, until: float, _: Waits) -> None:
    """Asks for one hint, and comes back from another address."""
    kind, fields = QUESTIONS["hint"]
    while time.monotonic() < until:
        with closing(connect_as_new_peer(address)) as visitor:
            visitor.ask(kind, **fields)


def ask_each_question(address: str, until: float, waits: Waits) -> None:
    with closing(connect_as_new_peer(address)) as asker:
        for name, (kind, fields) in itertools.cycle(QUESTIONS.items()):
            start = time.monotonic()
            if start >= until:
                return
            asker.ask(kind, **fields)
            waits[name].append(time.monotonic() - start)


review = partial(keep_asking, "analyze", record=RECORD, ply=len(OPENING), review=True)


def puzzle_askers(count: int, ahead: bool = False) -> list[Peer]:
    return [partial(keep_asking, "make_puzzle", rules=GOMOKU, rating=rating, ahead=ahead)
            for rating in random.Random(1).sample(CROWD_RATINGS, count)]


CROWDS: dict[str, Sequence[Peer]] = {
    f"{PEERS} peers who play": [play] * PEERS,
    f"{PEERS} who review": [review] * PEERS,
    f"{PEERS} who fetch puzzles ahead": puzzle_askers(PEERS, ahead=True),
    f"{PEERS} who wait for puzzles": puzzle_askers(PEERS),
    f"{2 * PEERS} who wait for puzzles": puzzle_askers(2 * PEERS),
    f"{PEERS} who come and go": [come_and_go] * PEERS,
    f"{3 * PEERS}: play, review, come and go": [play, review, come_and_go] * PEERS,
}


def measure_crowd(peers: Sequence[Peer]) -> Waits:
    waits: Waits = {name: [] for name in ("move", *QUESTIONS)}
    with unpinned("--threads", 1) as daemon, closing(start_game(daemon.tcp)) as player:
        # A full search on a quiet daemon must not count against the player.
        if wait_for_master(player) < FULL_SEARCH_SECONDS:
            raise RuntimeError("master answers early in this position; choose a quieter one")
        until = time.monotonic() + SECONDS
        with ThreadPoolExecutor(len(peers) + 1) as threads:
            running = [threads.submit(peer, daemon.tcp, until, waits)
                       for peer in (*peers, ask_each_question)]
            while time.monotonic() < until:
                waits["move"].append(wait_for_master(player))
            for peer in running:
                peer.result()
    return waits


def measure() -> None:
    print(f"\n{'Wait in s, median and longest, beside':38}"
          + "".join(f"{name:>14}" for name in ("move", *QUESTIONS)))
    for name, peers in CROWDS.items():
        columns = (f"{median(each):8.2f}{max(each):6.2f}" if each else f"{'-':>14}"
                   for each in measure_crowd(peers).values())
        print(f"{name:38}{''.join(columns)}", flush=True)
