"""Plays a match from generated openings, each with both colours, and works out its error bars."""

import math
import statistics
import subprocess
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from typing import Callable, Sequence

from referee import GOMOKU, Player, Result, Rules, play
from support.daemon import BUILD

GAMES_AT_ONCE = 2

Contestant = Callable[[int], Player]  # from a seed


def balanced_openings(rules: Rules, seed: int, games: int) -> list[list[int]]:
    """Enough for so many games. More games only add to the list."""
    command = [BUILD / "bin" / "balanced_openings", *rules[:3], rules.gomocup_rule, seed,
               (games + 1) // 2]
    lines = subprocess.run(list(map(str, command)), stdout=subprocess.PIPE, check=True).stdout
    return [list(map(int, line.split())) for line in lines.splitlines()]


def outcome(result: Result, player: int) -> str:
    return "drawn" if result.winner is None else "won" if result.winner == player else "lost"


def elo(score: float) -> float:
    return 400 * math.log10(score / (1 - score))


@dataclass
class Tally:
    points: list[float] = field(default_factory=list)  # ours, game by game
    seconds: tuple[list[float], list[float]] = field(default_factory=lambda: ([], []))

    def add(self, result: Result, us: int) -> None:
        self.points.append(0.5 if result.winner is None else float(result.winner == us))
        self.seconds[0].extend(result.seconds[us][1:])  # the first includes starting up
        self.seconds[1].extend(result.seconds[1 - us][1:])

    @property
    def score(self) -> float:
        return statistics.mean(self.points)

    @property
    def error(self) -> float:
        """The standard error. Two games from one opening are not independent, but pairs are."""
        pairs = [statistics.mean(self.points[i:i + 2]) for i in range(0, len(self.points), 2)]
        return statistics.stdev(pairs) / math.sqrt(len(pairs)) if len(pairs) > 1 else math.nan

    def __str__(self) -> str:
        text = f"{self.score:.1%} ± {100 * self.error:.1f} of {len(self.points)} games"
        if self.error < self.score < 1 - self.error:
            spread = (elo(self.score + self.error) - elo(self.score - self.error)) / 2
            text += f", {elo(self.score):+.0f} ± {spread:.0f} Elo"
        won, drawn, lost = map(self.points.count, (1, 0.5, 0))
        ours, theirs = (1000 * statistics.mean(each or [math.nan]) for each in self.seconds)
        return (f"{text} ({won} won, {drawn} drawn, {lost} lost; "
                f"CPU time a move {ours:.1f} ms against {theirs:.1f} ms)")


def play_match(ours: Contestant, theirs: Contestant, openings: Sequence[Sequence[int]], games: int,
               seed: int, verbose: bool = False, rules: Rules = GOMOKU) -> Tally:
    def play_game(number: int) -> Result:
        sides = [partial(side, seed + number) for side in (ours, theirs)]
        return play(openings[number // 2], sides[number % 2], sides[1 - number % 2], rules)

    tally = Tally()
    with ThreadPoolExecutor(GAMES_AT_ONCE) as pool:
        for number, result in enumerate(pool.map(play_game, range(games))):
            tally.add(result, number % 2)
            if verbose:
                print(f"{number + 1}: {outcome(result, number % 2)}:", *result.moves, flush=True)
    return tally
