"""Measures what tictactoed costs, with its store on and master playing 3x3."""

import argparse
import os
import re
import resource
import sqlite3
import time
from contextlib import closing
from itertools import product
from pathlib import Path
from statistics import median

from bench import master_wait, mixed
from bench.servers import (CORES, MAX_CONNECTIONS, RELEASE, Run, Server, build_release, cpu_ns,
                           report, resident_kib, server_of, status_of, tictactoed)
from support.daemon import Daemon, wait_until
from support.wire import Connection, pb

PAIRS = 7
PLAYERS = 10_000
MILLION = 1_000_000
IDLE_SECONDS = 5
DATA = Path(__file__).parents[1] / "data"


def interleave(one: Server, other: Server, connections: int,
               pairs: int = PAIRS) -> tuple[list[Run], list[Run]]:
    """Each server's runs. They take turns at going first, so that drift affects both alike."""
    runs: tuple[list[Run], list[Run]] = [], []
    for pair in range(pairs):
        for side in (1, 0) if pair % 2 else (0, 1):
            runs[side].append((one, other)[side].load(connections))
    return runs


def cost_ratio(runs: list[Run], others: list[Run]) -> str:
    ratios = [run.cost_ns / other.cost_ns for run, other in zip(runs, others)]
    return f"{median(ratios):.2f}x, pairs from {min(ratios):.2f} to {max(ratios):.2f}"


def print_medians(title: str, table: dict[str, list[Run]]) -> None:
    print(f"\n{title:24}{'CPU us/request':>16}{'requests/s':>12}{'p50 us':>10}{'p99 us':>10}")
    for name, runs in table.items():
        print(f"  {name:22}{median(run.cost_ns for run in runs) / 1e3:16.2f}"
              f"{median(run.requests / run.wall_ns for run in runs) * 1e9:12,.0f}"
              f"{median(run.p50_ns for run in runs) / 1e3:10,.0f}"
              f"{median(run.p99_ns for run in runs) / 1e3:10,.0f}")


def compare_with_release(*counts: int, pairs: int = PAIRS) -> None:
    release = build_release()
    for connections, transport in product(counts, ("TCP", "Unix")):
        with tictactoed() as new, tictactoed(program=release) as old:
            ours, theirs = interleave(server_of(new, transport), server_of(old, transport),
                                      connections, pairs)
        print_medians(f"{transport}, {connections:,} connected",
                      {"this build": ours, RELEASE: theirs})
        report(f"CPU against {RELEASE}", cost_ratio(ours, theirs))


def measure_players() -> None:
    """Memory for each player who is in a game, and CPU while they all think."""
    with tictactoed() as daemon:
        before = resident_kib(daemon)
        players = []
        for _ in range(PLAYERS):
            player = Connection(daemon.tcp)
            player.ask("new_game", level=pb.LEVEL_MASTER, name="load")
            player.move(4)
            players.append(player)
        each = (resident_kib(daemon) - before) / PLAYERS
        report(f"\nMemory for a connected player, at {PLAYERS:,}",
               f"{each:.2f} KiB, without the kernel's sockets")
        report_idle_cpu(daemon, f"{PLAYERS:,} players")
        for player in players:
            player.close()
        wait_until(lambda: status_of(daemon).connections == 1, "the players to be gone")
        report_idle_cpu(daemon, "nobody")


def report_idle_cpu(daemon: Daemon, who: str) -> None:
    before = cpu_ns(daemon)
    time.sleep(IDLE_SECONDS)
    report(f"Idle CPU with {who} connected",
           f"{(cpu_ns(daemon) - before) / IDLE_SECONDS / 1e7:.4f}% of a core")


def fill_store(daemon: Daemon) -> None:
    """Plays a million games, and shows what that does to the daemon's memory."""
    print(f"\n{'Games played':>12}{'Memory, KiB':>14}")
    games = 0
    while games < MILLION:
        run = server_of(daemon, "Unix").load(100, ms=15_000, requests=400_000)
        games += run.games
        print(f"{games:12,}{run.resident_bytes // 1024:14,}", flush=True)
    daemon.stop()


def seconds_to_first_reply(daemon: Daemon) -> float:
    """Starts the daemon, and stops it again."""
    start = time.monotonic()
    daemon.start()
    assert status_of(daemon).stored_games >= MILLION
    seconds = time.monotonic() - start
    daemon.stop()
    return seconds


def is_at_rest(daemon: Daemon) -> bool:
    before = cpu_ns(daemon)
    time.sleep(0.2)
    return cpu_ns(daemon) == before


def measure_full_store() -> None:
    # The daemon makes room for several games at once, so it stays a little below its limit.
    with tictactoed("--max-games", MILLION + 100) as full, tictactoed() as empty:
        fill_store(full)
        seconds = median(seconds_to_first_reply(full) for _ in range(PAIRS))
        report(f"\nStart to first reply with {MILLION:,} games stored",
               f"{seconds:.3f} s, the file being cached")
        report("Size of that store", f"{full.database.stat().st_size / 2**20:.0f} MiB")
        full.start()
        before = cpu_ns(full)
        wait_until(lambda: is_at_rest(full), "the search for expired games to end", timeout=60)
        report("CPU for one search of it for expired games",
               f"{(cpu_ns(full) - before) / 1e9:.2f} s")
        at_limit, fresh = interleave(server_of(full, "TCP"), server_of(empty, "TCP"), 100)
    print_medians("TCP, 100 connected", {"store at its limit": at_limit, "new store": fresh})
    report("CPU against a new store", cost_ratio(at_limit, fresh))


def store_a_million_of_format_1(database: Path) -> None:
    """Copies of the sample's games, of which two in three are finished."""
    for path in database.parent.glob("games.db*"):
        path.unlink()
    with closing(sqlite3.connect(database)) as connection:
        connection.executescript((DATA / "games-v1.sql").read_text() + f"""
            CREATE TEMP TABLE sample AS SELECT * FROM games WHERE length(record) < 130;
            WITH RECURSIVE numbers (n) AS (SELECT 100 UNION ALL SELECT n + 1 FROM numbers)
            INSERT INTO games SELECT n, touched + n, n % 3 > 0, record
            FROM (SELECT n FROM numbers LIMIT {MILLION}) CROSS JOIN sample
            ON sample.rowid = 1 + n % (SELECT count(*) FROM sample);
            PRAGMA journal_mode = WAL;""")
    os.sync()


def measure_upgrade() -> None:
    with tictactoed() as daemon:
        daemon.stop()
        runs = []
        for _ in range(3):
            store_a_million_of_format_1(daemon.database)
            runs.append(seconds_to_first_reply(daemon))
    report(f"\nStart to first reply with {MILLION:,} games of format 1",
           f"{median(runs):.3f} s, the migration included")


PARTS = {
    "mixed": mixed.measure_mix,
    "master": master_wait.measure,
    "lobby": mixed.measure_lobby,
    "watchers": mixed.measure_watchers,
    "thinking": mixed.measure_thinking,
    "request": lambda: compare_with_release(1, 100, pairs=12),
    "10000": lambda: compare_with_release(PLAYERS),
    "players": measure_players,
    "store": measure_full_store,
    "upgrade": measure_upgrade,
}
SHORT_PARTS = {"latency": mixed.measure_latency}  # the first row of "mixed", several times


def main() -> None:
    parser = argparse.ArgumentParser(prog="./run bench load", description=__doc__)
    parser.add_argument("part", nargs="?", choices=[*PARTS, *SHORT_PARTS],
                        help="only this part; docs/performance.md says what each measures")
    part = parser.parse_args().part
    if len(CORES) < 2:
        parser.exit(1, "The server and the generator need a core each.\n")
    _, descriptors = resource.getrlimit(resource.RLIMIT_NOFILE)
    if descriptors < MAX_CONNECTIONS + 100:
        parser.exit(1, f"Raise the limit on open files (ulimit -Hn) to {MAX_CONNECTIONS + 100}.\n")
    resource.setrlimit(resource.RLIMIT_NOFILE, (descriptors, descriptors))

    models = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    system = os.uname()
    report("Machine", f"{models[0] if models else system.machine}, {len(CORES)} cores, "
                      f"Linux {system.release}")
    for name in [part] if part else PARTS:
        {**PARTS, **SHORT_PARTS}[name]()


if __name__ == "__main__":
    main()
