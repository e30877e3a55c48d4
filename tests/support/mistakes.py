"""Picks the mistakes of a round from its analyses alone. docs/engine.md gives the reasons."""

from typing import NamedTuple, Optional, Sequence

MOST_MISTAKES = 3
SERIOUS_DROP = 15  # points of chance
TELLING_SHARE = 0.25  # of what chance the loser had left
WON = 100


class Judged(NamedTuple):
    """What the analysis of one position said, for the side to move."""
    chance: int
    best: int  # the cell of its first choice


class Mistake(NamedTuple):
    ply: int  # the number of moves before it
    better: Optional[int]  # None if no move would have helped


def drop_at(ply: int, moves: Sequence[int], judged: Sequence[Judged]) -> int:
    """How much chance a move gave away. A move that ended the round gave none."""
    if ply + 1 == len(judged) or moves[ply] == judged[ply].best:
        return 0
    return judged[ply].chance - (WON - judged[ply + 1].chance)


def mistakes(moves: Sequence[int], judged: Sequence[Judged], side: int,
             lost: bool) -> list[Mistake]:
    """`side` is 0 for X and 1 for O. `judged` has each unfinished position, from the empty one."""
    plies = range(side, len(moves), 2)
    drops = {ply: drop_at(ply, moves, judged) for ply in plies}
    worst_first = sorted((ply for ply in plies if drops[ply] > 0),
                         key=lambda ply: (-drops[ply], -ply))
    picked = [ply for ply in worst_first if drops[ply] >= SERIOUS_DROP]
    if lost and worst_first:
        # The round turned on the move that gave away the largest share of what was left.
        shares = {ply: drops[ply] / (judged[ply].chance + SERIOUS_DROP) for ply in worst_first}
        turn, *others = sorted(worst_first, key=lambda ply: -shares[ply])
        picked = [turn] + [ply for ply in others if ply in picked or shares[ply] >= TELLING_SHARE]
    elif lost and plies:
        return [Mistake(plies[0], None)]
    return [Mistake(ply, judged[ply].best) for ply in sorted(picked[:MOST_MISTAKES])]
