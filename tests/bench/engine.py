#!/usr/bin/python3
"""Measures the engine. Exits with 1 if a target is missed."""

import argparse
import json
import select
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from statistics import mean
from typing import Any, Callable, Sequence

from builds import contestant
from matches import GAMES_AT_ONCE, Contestant, Tally, balanced_openings, outcome, play_match
from referee import (GOMOKU, IN_A_ROW, SIDE, BuildPlayer, DaemonPlayer, GomocupPlayer, Misconduct,
                     Rules, play, running_daemon)
from reviews import analyze_as_json, losers_mistakes, review_as_json
from support.daemon import BUILD
from support.wire import Connection, pb

DATA = Path(__file__).resolve().parents[1] / "data"
LEVELS = range(2, 13)  # that have one below them
PUBLISHED = {
    "DRAW": [(3, 3, 3), (4, 4, 4), (5, 4, 4), (5, 5, 4), (5, 5, 5), (6, 6, 5)],
    "WIN": [(4, 3, 3), (4, 4, 3), (6, 5, 4), (6, 6, 4)],
}

PROOF_SECONDS = 3
FORCED_WINS_SHARE = 0.9
BLUNDERS_SHARE = 8 / 9
REVIEW_MOVES = 40
REVIEW_SECONDS = 8  # a fifth of a second for each position
LEVEL_LEAST, LEVEL_MOST = 0.62, 0.92  # the first and last steps may be higher
QUEUED_GAMES = 30
QUEUE_SECONDS = 10
SMALL_MOVE_MS = 20
DIFFICULTIES = range(1, 15)
PUZZLE_SECONDS = 1
STUDENTS = 3, 6, 9  # levels
SETTLING_PUZZLES = 60
SOLVED_LEAST, SOLVED_MOST = 0.6, 0.85


def report(met: bool, text: str) -> bool:
    print(text if met else f"{text}  MISSED", flush=True)
    return met


def cells_of(points: Sequence[Sequence[int]]) -> list[int]:
    return [y * SIDE + x for x, y in points]


def published_values(_: argparse.Namespace) -> bool:
    met = True
    with running_daemon() as daemon, closing(Connection(daemon.unix)) as connection:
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
    with ThreadPoolExecutor(GAMES_AT_ONCE) as pool:
        master = partial(DaemonPlayer, "master", options.think_ms, GOMOKU, options.seed)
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


def problems(options: argparse.Namespace) -> bool:
    verdicts = []
    seconds = []
    with running_daemon() as daemon:
        for number, problem in enumerate(json.loads(options.file.read_text()), 1):
            start = time.monotonic()
            analysis = analyze_as_json(daemon.unix, problem["x"].split(), problem["o"].split(),
                                       options.renju)
            seconds.append(time.monotonic() - start)
            verdicts.append(analysis["verdict"])
            if verdicts[-1] != "win":
                print(f"{number}: {verdicts[-1] or 'unproved'}", flush=True)
    return report("loss" not in verdicts,
                  f"{verdicts.count('win')} of {len(verdicts)} proved, {verdicts.count('loss')} "
                  f"called lost, in {sum(seconds):.1f} s; the slowest took {max(seconds):.2f} s")


def blunders(options: argparse.Namespace) -> bool:
    games = json.loads((DATA / "blunders.json").read_text())
    found = 0
    with running_daemon("--think-ms", options.think_ms) as daemon:
        for number, game in enumerate(games, 1):
            named = losers_mistakes(review_as_json(daemon.unix, game["moves"].split()))
            found += game["losing_move"] in named
            print(f"{number}: lost by move {game['losing_move']}, named", *named, flush=True)
    met = report(found >= BLUNDERS_SHARE * len(games),
                 f"the review named the losing move in {found} of {len(games)} games")
    return time_reviews([game["moves"].split()[:REVIEW_MOVES] for game in games]) and met


def time_reviews(games: Sequence[Sequence[str]]) -> bool:
    seconds = []
    with running_daemon() as daemon:
        for moves in (moves for moves in games if len(moves) == REVIEW_MOVES):
            start = time.monotonic()
            review_as_json(daemon.unix, moves)
            seconds.append(time.monotonic() - start)
    return report(max(seconds) <= REVIEW_SECONDS, f"{REVIEW_MOVES} moves at the defaults took "
                  + " and ".join(f"{each:.1f} s" for each in seconds))


def run_match(title: str, ours: Contestant, theirs: Contestant, options: argparse.Namespace,
              rules: Rules) -> bool:
    openings = balanced_openings(rules, options.seed, options.games)
    tally = play_match(ours, theirs, openings, options.games, options.seed, options.verbose, rules)
    print(f"{title}: {tally}")
    return True


def levels(options: argparse.Namespace) -> bool:
    rules = GOMOKU._replace(renju=options.renju)
    openings = "".join(" ".join(map(str, opening)) + "\n"
                       for opening in balanced_openings(rules, options.seed, options.games))
    met = True
    for level in [options.level] if options.level else LEVELS[:-1]:
        command = [BUILD / "bin" / "bench_ladder",
                   *map(str, (level, level - 1, options.seed, int(rules.renju)))]
        games = subprocess.run(command, input=openings, stdout=subprocess.PIPE, text=True,
                               check=True).stdout.splitlines()
        points, ours, theirs = map(list, zip(*(map(float, game.split()) for game in games)))
        tally = Tally(points, (ours, theirs))
        most = LEVEL_MOST if LEVELS[0] < level < LEVELS[-1] else 1
        met &= report(LEVEL_LEAST <= tally.score <= most, f"{level} against {level - 1}: {tally}")
    return met


def gomocup_match(options: argparse.Namespace) -> bool:
    program = options.program.resolve()
    turn_ms = options.turn_ms or options.think_ms
    rules = GOMOKU._replace(renju=options.renju)
    return run_match(f"master against {program.name}",
                     partial(DaemonPlayer, "master", options.think_ms, rules),
                     lambda _: GomocupPlayer(program, turn_ms, rules), options, rules)


def against_commit(options: argparse.Namespace) -> bool:
    rules = Rules(options.size, options.size, options.in_a_row, options.exact, options.renju)
    rule = "renju" if rules.renju else "exact" if rules.exact else ""
    cpu_ms = 0 if options.nodes else options.cpu_ms
    ours, theirs = (
        partial(BuildPlayer, contestant(commit, rule, options.level), rules, options.nodes, cpu_ms)
        for commit in (None, options.commit))
    return run_match(f"the working tree against {options.commit}", ours, theirs, options, rules)


def time_small_move(connection: Connection) -> float:
    connection.ask("new_game", level=pb.LEVEL_MASTER)
    start = time.monotonic()
    connection.move(0)
    return 1000 * (time.monotonic() - start)


def queue(_: argparse.Namespace) -> bool:
    side = 19
    centre = side * side // 2
    with running_daemon() as daemon, ExitStack() as stack:
        small, *waiting = [stack.enter_context(closing(Connection(daemon.unix)))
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


def plays_out(connection: Connection, puzzle: Any) -> bool:
    """Whether the solution is judged right at every move, and wins within so many."""
    for _ in range(max(puzzle.win_in, 1)):
        judgement = connection.ask("attempt", puzzle=puzzle, cell=puzzle.solutions[0]).judgement
        if not judgement.HasField("next"):
            return bool(judgement.grade == pb.Judgement.RIGHT)
        puzzle = judgement.next
    return False


def time_puzzles(connection: Connection, title: str, options: argparse.Namespace,
                 **wanted: int) -> bool:
    rules = {"width": SIDE, "height": SIDE, "exact": options.exact, "renju": options.renju}
    seconds = []
    made = []
    for seed in range(options.seed, options.seed + options.count):
        start = time.monotonic()
        reply = connection.ask("make_puzzle", rules=rules, seed=seed, **wanted)
        seconds.append(time.monotonic() - start)
        if reply.HasField("puzzle") and plays_out(connection, reply.puzzle):
            made.append(reply.puzzle.difficulty)
    return report(len(made) == options.count and max(seconds) <= PUZZLE_SECONDS,
                  f"{title}: {len(made)} of {options.count} made and played out, of mean "
                  f"difficulty {mean(made or [0]):.1f}; making one took {mean(seconds):.2f} s, "
                  f"the slowest {max(seconds):.2f} s")


def puzzles(options: argparse.Namespace) -> bool:
    with running_daemon() as daemon, closing(Connection(daemon.unix)) as connection:
        if options.win_in:
            return time_puzzles(connection, f"win in {options.win_in}", options,
                                win_in=options.win_in)
        return all([time_puzzles(connection, f"difficulty {each}", options, rating=100 * each)
                    for each in DIFFICULTIES])


def students(options: argparse.Namespace) -> bool:
    met = True
    below = 0.0
    for level in STUDENTS:
        command = [BUILD / "bin" / "bench_students",
                   *map(str, (level, SETTLING_PUZZLES + options.count, options.seed))]
        lines = subprocess.check_output(command, text=True).splitlines()[SETTLING_PUZZLES:]
        difficulty, solved = map(mean, zip(*(map(int, line.split()) for line in lines)))
        met &= report(difficulty > below and SOLVED_LEAST <= solved <= SOLVED_MOST,
                      f"level {level} settles at difficulty {difficulty:.1f}, and solves "
                      f"{solved:.0%} of {options.count}")
        below = difficulty
    return met


def everything(options: argparse.Namespace) -> bool:
    measures = (published_values, forced_wins, blunders, levels, queue, puzzles, students)
    return all([measure(options) for measure in measures])


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"takes a number above 0, not {text!r}")
    return int(text)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    defaults = dict(think_ms=100, seed=1, games=200, verbose=False, level=None, count=100,
                    win_in=None, exact=False, renju=False, positions=DATA / "forced-wins.json")
    parser.set_defaults(measure=everything, **defaults)
    commands = parser.add_subparsers(
        title="benchmarks (without one: all but problems, match and against)")

    def command(name: str, measure: Callable[..., bool], text: str) -> argparse.ArgumentParser:
        subparser = commands.add_parser(name, help=text, description=text)
        subparser.set_defaults(measure=measure, **defaults)
        return subparser

    command("values", published_values, "prove the published values of small boards")
    command("queue", queue, "time many searches at once, and 3x3 moves beside them")
    wins = command("wins", forced_wins, "play out forced wins, master against master")
    problem = command("problems", problems, "prove the wins in a file of problems")
    review = command("review", blunders, "review lost games, and look for the losing move")
    ladder = command("levels", levels, "play each level against the one below it")
    puzzle = command("puzzles", puzzles, "time the making of gomoku puzzles of each difficulty")
    student = command("students", students, "let three levels study the puzzles until they settle")
    match = command("match", gomocup_match, "play master against a Gomocup engine")
    against = command("against", against_commit, "play master against the master of a commit")

    wins.add_argument("--positions", type=Path, help="a file like forced-wins.json")
    problem.add_argument("file", type=Path, help='of positions on 15x15 that the mover wins, as '
                         '[{"x": "h8 i9", "o": "h9 g7"}, ...]')
    ladder.add_argument("--level", type=int, choices=LEVELS,
                        help="only this level (default: all but 12, which takes many minutes)")
    for each in (puzzle, student):
        each.add_argument("--count", type=positive, help="puzzles each (default: %(default)s)")
    puzzle.add_argument("--win-in", type=positive, help="of this length, not by difficulty")
    match.add_argument("program", type=Path, help="the engine's path")
    match.add_argument("--turn-ms", type=positive, help="its timeout_turn (default: --think-ms)")
    against.add_argument("commit", help="any name that git knows, such as HEAD")
    limit = against.add_mutually_exclusive_group()
    limit.add_argument("--cpu-ms", type=positive, default=20, help="a move (default: %(default)s)")
    limit.add_argument("--nodes", type=positive, default=0, help="a move; the match then repeats")
    against.add_argument("--level", choices=["hard", "master", *map(str, range(1, 13))],
                         default="master", metavar="hard|master|1..12",
                         help="of both sides (default: %(default)s)")
    against.add_argument("--size", type=positive, default=SIDE, help="(default: %(default)s)")
    against.add_argument("--in-a-row", type=positive, default=IN_A_ROW,
                         help="(default: %(default)s)")
    for each in (puzzle, against):
        each.add_argument("--exact", action="store_true", help="a longer line does not win")
    for each in (problem, ladder, puzzle, match, against):
        each.add_argument("--renju", action="store_true", help="under the rules of renju")
    for each in (wins, review, match):
        each.add_argument("--think-ms", type=positive, help="the daemon's (default: %(default)s)")
    for each in (wins, ladder, puzzle, student, match, against):
        each.add_argument("--seed", type=positive,
                          help="of the openings and the games (default: %(default)s)")
    for each in (ladder, match, against):
        each.add_argument("--games", type=positive, help="(default: %(default)s)")
    for each in (match, against):
        each.add_argument("--verbose", action="store_true", help="print every game's cells")
    return parser.parse_args()


def main() -> int:
    options = parse_options()
    try:
        return 0 if options.measure(options) else 1
    except (Misconduct, OSError, EOFError, json.JSONDecodeError,
            subprocess.CalledProcessError) as error:
        print(f"engine.py: {error}", file=sys.stderr)
        return 1


if __name__ == "__main__":
    sys.exit(main())
