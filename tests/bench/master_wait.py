"""How long a player waits for master's move while other peers keep the one search thread busy."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from statistics import median
from typing import Callable, NamedTuple, Sequence

from bench.crowd import connect_as_new_peer
from bench.servers import unpinned
from support.wire import Connection, pb

SECONDS = 6
PEERS = 50
FULL_SEARCH_SECONDS = 0.9  # of the default --think-ms

# With every mark on an edge there is no win to find, so a search uses its whole budget.
GOMOKU = {"width": 15, "height": 15}
OPENING = [14, 210, 224, 7]
RECORD = {"rules": GOMOKU, "moves": OPENING}


class Results(NamedTuple):
    move_seconds: list[float]
    analysis_seconds: list[float]


Peer = Callable[[str, float, Results], None]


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


def wait_for_analysis(asker: Connection, review: bool) -> float:
    start = time.monotonic()
    asker.ask("analyze", record=RECORD, ply=len(OPENING), review=review)
    return time.monotonic() - start


def play(address: str, until: float, results: Results) -> None:
    with closing(start_game(address)) as player:
        while time.monotonic() < until:
            results.move_seconds.append(wait_for_master(player))


def review(address: str, until: float, results: Results) -> None:
    with closing(connect_as_new_peer(address)) as reviewer:
        while time.monotonic() < until:
            results.analysis_seconds.append(wait_for_analysis(reviewer, review=True))


def come_and_go(address: str, until: float, results: Results) -> None:
    """Asks for one analysis, and comes back from another address."""
    while time.monotonic() < until:
        with closing(connect_as_new_peer(address)) as visitor:
            results.analysis_seconds.append(wait_for_analysis(visitor, review=False))


CROWDS: dict[str, Sequence[Peer]] = {
    f"{PEERS} peers who play": [play] * PEERS,
    f"{PEERS} peers who review": [review] * PEERS,
    f"{PEERS} at a time who come and go": [come_and_go] * PEERS,
    f"all {3 * PEERS} together": [play, review, come_and_go] * PEERS,
}


def measure_crowd(peers: Sequence[Peer]) -> Results:
    results = Results([], [])
    with unpinned("--threads", 1) as daemon, closing(start_game(daemon.tcp)) as player:
        # A full search on a quiet daemon must not count against the player.
        if wait_for_master(player) < FULL_SEARCH_SECONDS:
            raise RuntimeError("master answers early in this position; choose a quieter one")
        until = time.monotonic() + SECONDS
        with ThreadPoolExecutor(len(peers)) as threads:
            running = [threads.submit(peer, daemon.tcp, until, results) for peer in peers]
            while time.monotonic() < until:
                results.move_seconds.append(wait_for_master(player))
            for peer in running:
                peer.result()
    return results


def measure() -> None:
    print(f"\n{'Wait for master, in s, beside':34}{'median':>8}{'longest':>9}"
          f"{'analysis, median':>18}")
    for name, peers in CROWDS.items():
        moves, analyses = measure_crowd(peers)
        analysis = f"{median(analyses):18.2f}" if analyses else ""
        print(f"{name:34}{median(moves):8.2f}{max(moves):9.2f}{analysis}", flush=True)
