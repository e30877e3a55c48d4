"""A crowded daemon at its default flags: alone, and beside a greedy peer."""

import json
import multiprocessing
import time
from contextlib import closing, contextmanager
from multiprocessing.synchronize import Event
from pathlib import Path
from statistics import median
from typing import Any, Callable, Iterator, Sequence

from bench import greedy
from bench.crowd import LARGEST, LOBBY_ROWS, Crowd, Player, audience, connect_as_new_peer
from bench.servers import cpu_ns, loop_cpu_ns, report, resident_kib, status_of, unpinned
from support.daemon import PATIENCE, Daemon, wait_until
from support.wire import Connection, pb

PLAYERS = 5000
SECONDS = 6
LONGEST_SECONDS = 600  # after which a helper process stops by itself
FORCED_WINS = Path(__file__).parents[1] / "data" / "forced-wins.json"


@contextmanager
def beside(work: Callable[..., None], *arguments: Any) -> Iterator[Event]:
    """Runs work(*arguments, started) in a process of its own, and yields what `started` sets."""
    started = multiprocessing.Event()
    process = multiprocessing.Process(target=work, args=(*arguments, started.set))
    process.start()
    try:
        yield started
        assert process.is_alive(), "a load generator failed"
    finally:
        process.kill()
        process.join()


def run_audience(address: str, started: Callable[[], None]) -> None:
    crowd = Crowd(list(audience(address)), loop_cpu_ns=lambda: 0)  # nobody reads these waits
    started()
    crowd.run(LONGEST_SECONDS)


def percentile_ms(seconds: Sequence[float], rank: int) -> float:
    return sorted(seconds)[len(seconds) * rank // 100] * 1e3


def print_row(name: str, daemon: Daemon, players: Crowd) -> None:
    players.run(1)
    loop, whole = loop_cpu_ns(daemon), cpu_ns(daemon)
    wall, behind = zip(*players.run(SECONDS))
    loop, whole = loop_cpu_ns(daemon) - loop, cpu_ns(daemon) - whole
    percentiles = "".join(f"{percentile_ms(wall, rank):8.2f}" for rank in (50, 95, 99))
    print(f"{name:32}{percentiles}{percentile_ms(behind, 95):13.2f}"
          f"{loop / SECONDS / 1e7:8.0f}{(whole - loop) / SECONDS / 1e7:11.0f}"
          f"{resident_kib(daemon) / 1024:7.0f}", flush=True)


@contextmanager
def crowded_daemon() -> Iterator[tuple[Daemon, Crowd]]:
    """Also prints the heading for print_row."""
    with unpinned() as daemon, beside(run_audience, daemon.tcp) as seated:
        assert seated.wait(PATIENCE)
        players = Crowd([Player(daemon.tcp) for _ in range(PLAYERS)], lambda: loop_cpu_ns(daemon))
        print(f"\n{'A 3x3 move, beside':32}  p50 ms  p95 ms  p99 ms  loop p95 ms"
              "  loop %  threads %    MiB")
        yield daemon, players


def measure_latency() -> None:
    with crowded_daemon() as (daemon, players):
        for _ in range(4):
            print_row("nobody greedy", daemon, players)


def measure_mix() -> None:
    with crowded_daemon() as (daemon, players):
        connections = status_of(daemon).connections
        print_row("nobody greedy", daemon, players)
        for way in greedy.FLOODS:
            with beside(greedy.flood, daemon.tcp, way, LONGEST_SECONDS) as started:
                deadline = time.monotonic() + 2 * PATIENCE
                while not started.is_set():
                    assert time.monotonic() < deadline, f"the flood did not start: {way}"
                    players.run(0.1)
                print_row(way, daemon, players)
            while status_of(daemon).connections > connections:
                players.run(0.1)


def cost_ns(daemon: Daemon, times: int, action: Callable[[], object]) -> float:
    """The median of the loop's CPU for one action."""
    costs = []
    for _ in range(7):
        before = loop_cpu_ns(daemon)
        for _ in range(times):
            action()
        costs.append((loop_cpu_ns(daemon) - before) / times)
    return median(costs)


def measure_lobby() -> None:
    with unpinned() as daemon, closing(Connection(daemon.tcp)) as lobby:
        players: list[Player] = []
        for games in 100, 9000:
            players += [Player(daemon.tcp) for _ in range(games - len(players))]
            cost = cost_ns(daemon, 300,
                           lambda: lobby.ask("list_games", lobby_order=True, limit=LOBBY_ROWS))
            report(f"A lobby's refresh at {games:,} games", f"{cost / 1e3:.0f} us")


def measure_watchers() -> None:
    with unpinned() as daemon, closing(Connection(daemon.tcp)) as pair:
        game = pair.ask("new_game", together=True, rules=LARGEST).game
        watchers = [connect_as_new_peer(daemon.tcp) for _ in range(1000)]
        for watcher in watchers:
            watcher.ask("watch", game_id=game.id)

        def change() -> None:
            if pair.game.moves:
                pair.ask("undo", revision=pair.game.revision)
            else:
                pair.move(180)
            pair.ask("ping")
            time.sleep(0.05)  # reading meanwhile would make each send wake a reader
            assert all(each.receive().game.revision == pair.game.revision for each in watchers)

        report("A move on 19x19, for each of 1,000 watchers",
               f"{cost_ns(daemon, 4, change) / 1e6:.1f} us")


def proved_wins(daemon: Daemon) -> int:
    player = connect_as_new_peer(daemon.tcp)
    proved = 0
    for position in json.loads(FORCED_WINS.read_text())[-10:]:
        moves = [15 * y + x for x, y in position["moves"]]
        record = {"rules": {"width": 15, "height": 15}, "moves": moves}
        analysis = player.ask("analyze", ply=len(moves), record=record).analysis
        proved += analysis.verdict == pb.Analysis.WIN
    return proved


def measure_thinking() -> None:
    with unpinned() as daemon:
        report("The ten deepest forced wins, proved alone", str(proved_wins(daemon)))
        with beside(greedy.flood, daemon.tcp, "analyses", LONGEST_SECONDS):
            wait_until(lambda: status_of(daemon).searches > 900, "the greedy peer's analyses")
            report("The same beside one peer's 998 analyses", str(proved_wins(daemon)))
