#!/usr/bin/python3
"""Measures the engine through a real daemon. Exits with 1 if a target is missed."""

import argparse
import json
import math
import select
import statistics
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path
from typing import Any, Callable, Iterator, Sequence

from referee import IN_A_ROW, SIDE, DaemonPlayer, Foul, GomocupPlayer, Player, Result, play
from support.daemon import Argument, Daemon
from support.mistakes import Judged, mistakes
from support.wire import Connection, pb

DATA = Path(__file__).resolve().parents[1] / "data"
LEVELS = ["easy", "classic", "hard", "master"]
GAMES_AT_ONCE = 2
PUBLISHED = {
    "DRAW": [(3, 3, 3), (4, 4, 4), (5, 4, 4), (5, 5, 4), (5, 5, 5), (6, 6, 5)],
    "WIN": [(4, 3, 3), (4, 4, 3), (6, 5, 4), (6, 6, 4)],
}

PROOF_SECONDS = 3
FORCED_WINS_SHARE = 0.9
BLUNDERS_SHARE = 8 / 9
LEVEL_SCORE = 0.8
QUEUED_GAMES = 30
QUEUE_SECONDS = 10
SMALL_MOVE_MS = 20

Contestant = Callable[[int], Player]  # from a seed


@contextmanager
def running_daemon(*flags: Argument) -> Iterator[str]:
    with tempfile.TemporaryDirectory(prefix="ttt-", dir="/tmp") as directory:
        daemon = Daemon(Path(directory), *flags).start()
        try:
            yield daemon.unix
        finally:
            daemon.stop()


def match_daemon(options: argparse.Namespace) -> Any:
    """Has a thread for each game, so that no search is cut short by a queue."""
    return running_daemon("--think-ms", options.think_ms, "--threads", GAMES_AT_ONCE)


def report(met: bool, text: str) -> bool:
    print(text if met else f"{text}  MISSED", flush=True)
    return met


def cells_of(points: Sequence[Sequence[int]], symmetry: int = 0) -> list[int]:
    """Each of the three bits of `symmetry` is a reflection."""
    def cell(x: int, y: int) -> int:
        x = SIDE - 1 - x if symmetry & 1 else x
        y = SIDE - 1 - y if symmetry & 2 else y
        return x * SIDE + y if symmetry & 4 else y * SIDE + x
    return [cell(x, y) for x, y in points]


def published_values(_: argparse.Namespace) -> bool:
    met = True
    with running_daemon() as address, closing(Connection(address)) as connection:
        for expected, boards in PUBLISHED.items():
            for width, height, in_a_row in boards:
                connection.ask("new_game",
                               rules={"width": width, "height": height, "in_a_row": in_a_row})
                start = time.monotonic()
                verdict = pb.Analysis.Verdict.Name(connection.ask("analyze").analysis.verdict)
                seconds = time.monotonic() - start
                met &= report(verdict == expected and seconds <= PROOF_SECONDS,
                              f"{width},{height},{in_a_row}: {verdict.lower()} in {seconds:.2f} s")
    return met


def forced_wins(options: argparse.Namespace) -> bool:
    positions = json.loads(options.positions.read_text())
    won = in_time = 0
    with match_daemon(options) as address, ThreadPoolExecutor(GAMES_AT_ONCE) as pool:
        master = partial(DaemonPlayer, address, "master", options.seed)
        results = pool.map(lambda each: play(cells_of(each["moves"]), master, master), positions)
        for number, (position, result) in enumerate(zip(positions, results), 1):
            plies = len(result.moves) - len(position["moves"])
            won += result.winner == 0
            in_time += result.winner == 0 and plies <= position["mate_plies"]
            print(f"{number:2}: {outcome(result, 0)} in {plies} plies, "
                  f"known win in {position['mate_plies']}", flush=True)
    return report(won >= FORCED_WINS_SHARE * len(positions),
                  f"master won {won} of {len(positions)} against itself, "
                  f"{in_time} within the known number of plies")


def review_round(connection: Connection, moves: Sequence[int]) -> list[Judged]:
    """Analyses a round that ended in a line, from its last position backwards."""
    record = {"rules": {"width": SIDE, "height": SIDE, "in_a_row": IN_A_ROW}, "moves": moves}
    judged: list[Judged] = []
    sequel = None
    for ply in reversed(range(len(moves))):
        answer = connection.ask("analyze", ply=ply, review=True, record=record,
                                sequel=sequel).analysis
        judged.insert(0, Judged(answer.chance, answer.choices[0].cell))
        sequel = {"verdict": answer.verdict, "plies": answer.choices[0].plies,
                  "chance": answer.chance, "line": answer.line}
    return judged


def blunders(options: argparse.Namespace) -> bool:
    games = json.loads((DATA / "blunders.json").read_text())
    found = 0
    with match_daemon(options) as address, closing(Connection(address)) as connection:
        for number, game in enumerate(games, 1):
            moves = cells_of([(ord(name[0]) - ord("a"), int(name[1:]) - 1)
                              for name in game["moves"].split()])
            loser = len(moves) % 2
            named = [mistake.ply + 1 for mistake
                     in mistakes(moves, review_round(connection, moves), loser, lost=True)]
            found += game["losing_move"] in named
            print(f"{number}: lost by move {game['losing_move']}, named", *named, flush=True)
    return report(found >= BLUNDERS_SHARE * len(games),
                  f"the review named the losing move in {found} of {len(games)} games")


def outcome(result: Result, player: int) -> str:
    return "drawn" if result.winner is None else "won" if result.winner == player else "lost"


def run_match(title: str, ours: Contestant, theirs: Contestant, options: argparse.Namespace,
              target: float = 0) -> bool:
    """Plays each opening with both colours, and then again in another of its reflections."""
    openings = json.loads((DATA / "openings.json").read_text())

    def play_game(number: int) -> Result:
        lap, index = divmod(number // 2, len(openings))
        sides = [partial(side, options.seed + number) for side in (ours, theirs)]
        return play(cells_of(openings[index]["moves"], lap), sides[number % 2],
                    sides[1 - number % 2])

    tally: Counter[str] = Counter()
    our_seconds: list[float] = []
    their_seconds: list[float] = []
    with ThreadPoolExecutor(GAMES_AT_ONCE) as pool:
        for number, result in enumerate(pool.map(play_game, range(options.games))):
            us = number % 2
            tally[outcome(result, us)] += 1
            our_seconds += result.seconds[us][1:]  # the first includes starting up
            their_seconds += result.seconds[1 - us][1:]
            if options.verbose:
                print(f"{number + 1}: {outcome(result, us)}:", *result.moves, flush=True)

    score = (tally["won"] + tally["drawn"] / 2) / options.games
    variance = (tally["won"] + tally["drawn"] / 4) / options.games - score**2
    return report(
        score >= target,
        f"{title}: {score:.1%} of {options.games} games, standard error "
        f"{math.sqrt(variance / options.games):.1%} ({tally['won']} won, {tally['drawn']} drawn, "
        f"{tally['lost']} lost; mean move {1000 * statistics.mean(our_seconds):.0f} ms against "
        f"{1000 * statistics.mean(their_seconds):.0f} ms)")


def levels(options: argparse.Namespace) -> bool:
    met = True
    with match_daemon(options) as address:
        for lower, upper in zip(LEVELS, LEVELS[1:]):
            if options.level in (None, upper):
                met &= run_match(f"{upper} against {lower}", partial(DaemonPlayer, address, upper),
                                 partial(DaemonPlayer, address, lower), options, LEVEL_SCORE)
    return met


def gomocup_match(options: argparse.Namespace) -> bool:
    program = options.program.resolve()
    turn_ms = options.turn_ms or options.think_ms
    with match_daemon(options) as address:
        return run_match(f"master against {program.name}", partial(DaemonPlayer, address, "master"),
                         lambda _: GomocupPlayer(program, turn_ms), options)


def time_small_move(connection: Connection) -> float:
    connection.ask("new_game", level=pb.LEVEL_MASTER)
    start = time.monotonic()
    connection.move(0)
    return 1000 * (time.monotonic() - start)


def queue(_: argparse.Namespace) -> bool:
    side = 19
    centre = side * side // 2
    with running_daemon() as address, ExitStack() as stack:
        small, *waiting = [stack.enter_context(closing(Connection(address)))
                           for _ in range(1 + QUEUED_GAMES)]
        start = time.monotonic()
        for number, connection in enumerate(waiting):
            # Quiet and all different, so that each needs a whole search.
            opening = [centre, centre + 1, centre + side * (1 + number // 6) + number % 6 - 3]
            connection.ask("new_game", level=pb.LEVEL_MASTER, opening=opening,
                           rules={"width": side, "height": side, "in_a_row": 5})
        latencies = []
        while waiting and time.monotonic() - start < 3 * QUEUE_SECONDS:
            latencies.append(time_small_move(small))
            ready = select.select([each.socket for each in waiting], [], [], 0.005)[0]
            for connection in [each for each in waiting if each.socket in ready]:
                if len(connection.receive().game.moves) > len(opening):
                    waiting.remove(connection)
        seconds = time.monotonic() - start

    slow = sorted(latencies)[len(latencies) * 95 // 100]
    answered = report(not waiting and seconds <= QUEUE_SECONDS,
                      f"{QUEUED_GAMES - len(waiting)} of {QUEUED_GAMES} games on {side}x{side} "
                      f"answered in {seconds:.2f} s")
    return report(slow <= SMALL_MOVE_MS, f"{len(latencies)} moves on 3x3 meanwhile: "
                  f"{slow:.2f} ms at the 95th percentile") and answered


def everything(options: argparse.Namespace) -> bool:
    measures = (published_values, forced_wins, blunders, levels, queue)
    return all([measure(options) for measure in measures])


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"takes a number above 0, not {text!r}")
    return int(text)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    defaults = dict(think_ms=100, seed=1, games=100, verbose=False, level=None,
                    positions=DATA / "forced-wins.json")
    parser.set_defaults(measure=everything, **defaults)
    commands = parser.add_subparsers(title="benchmarks (without one: all but match)")

    def command(name: str, measure: Callable[..., bool], text: str) -> argparse.ArgumentParser:
        subparser = commands.add_parser(name, help=text, description=text)
        subparser.set_defaults(measure=measure, **defaults)
        return subparser

    command("values", published_values, "prove the published values of small boards")
    command("queue", queue, "time many searches at once, and 3x3 moves beside them")
    wins = command("wins", forced_wins, "play out forced wins, master against master")
    review = command("review", blunders, "review lost games, and look for the losing move")
    ladder = command("levels", levels, "play each level against the one below it")
    match = command("match", gomocup_match, "play master against a Gomocup engine")

    wins.add_argument("--positions", type=Path, help="a file like forced-wins.json")
    ladder.add_argument("--level", choices=LEVELS[1:], help="only this level")
    match.add_argument("program", type=Path, help="the engine's path")
    match.add_argument("--turn-ms", type=positive, help="its timeout_turn (default: --think-ms)")
    for each in (wins, review, ladder, match):
        each.add_argument("--think-ms", type=positive, help="the daemon's (default: %(default)s)")
        each.add_argument("--seed", type=positive, help="(default: %(default)s)")
    for each in (ladder, match):
        each.add_argument("--games", type=positive, help="(default: %(default)s)")
        each.add_argument("--verbose", action="store_true", help="print every game's cells")
    return parser.parse_args()


def main() -> int:
    options = parse_options()
    try:
        return 0 if options.measure(options) else 1
    except (Foul, OSError, EOFError, json.JSONDecodeError) as error:
        print(f"engine.py: {error}", file=sys.stderr)
        return 1


if __name__ == "__main__":
    sys.exit(main())
