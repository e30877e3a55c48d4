"""What the schema promises of 3x3 games between people, written apart from the daemon."""

from dataclasses import dataclass, field
from typing import Any, Optional

from support.wire import Game, pb

LINES = [{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6}, {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}]
CLOCK = {"base_ms": 3600000, "increment_ms": 1000}  # it never runs out
MARKS = [pb.MARK_X, pb.MARK_O]


@dataclass(eq=False)
class Seat:
    token: bytes
    connected: bool = True
    wins: int = 0
    wants_rematch: bool = False


@dataclass
class ModelGame:
    """Each request's method applies it and returns None, or returns the refusal's name."""

    id: int
    seats: list[Seat]  # X, then O
    revision: int = 1
    round: int = 0
    moves: list[int] = field(default_factory=list)
    phase: int = Game.WAITING
    ending: int = 0
    winner: int = pb.MARK_NONE
    draws: int = 0
    code: str = ""
    instance: int = 0
    has_clock: bool = False
    together: Optional[Seat] = None  # the host's, which then plays both sides

    def join(self, guest: Seat, by_host: bool) -> Optional[str]:
        if len(self.seats) == 2:
            return "NO_SEAT"
        if by_host:
            return "NOT_ALLOWED"
        if self.phase == Game.OVER:
            return "GAME_OVER"
        self.seats.append(guest)
        self._start_round()
        return None

    def move(self, seat: Seat, cell: int) -> Optional[str]:
        if self.phase != Game.PLAYING:
            return "NOT_ALLOWED" if self.phase == Game.WAITING else "GAME_OVER"
        seat = self._acting(seat)
        if seat is not self.seats[len(self.moves) % 2]:
            return "NOT_YOUR_TURN"
        if cell > 8:
            return "OFF_BOARD"
        if cell in self.moves:
            return "CELL_TAKEN"
        self.moves.append(cell)
        self.revision += 1
        if self._winning_cells():
            self._end_round(Game.LINE, seat)
        elif len(self.moves) == 9:
            self._end_round(Game.FULL_BOARD)
            self.draws += 1
        return None

    def resign(self, seat: Seat) -> Optional[str]:
        if self.phase == Game.OVER:
            return "GAME_OVER"
        self.revision += 1
        if self.phase == Game.WAITING:
            self._end_round(Game.WITHDRAWN)
        else:
            loser = self.seats.index(self._acting(seat))
            self._end_round(Game.RESIGNATION, self.seats[1 - loser])
        return None

    def rematch(self, seat: Seat) -> Optional[str]:
        if self.phase != Game.OVER or self.ending == Game.WITHDRAWN:
            return "NOT_ALLOWED"
        seat.wants_rematch = True
        if self.together or all(each.wants_rematch for each in self.seats):
            self.seats.reverse()
            self._start_round()
        return None

    def undo(self, seat: Seat) -> Optional[str]:
        if not self._can_undo():
            return "NOT_ALLOWED"
        if self.winner:
            self.seats[MARKS.index(self.winner)].wins -= 1
        self.draws -= self.ending == Game.FULL_BOARD
        self.moves.pop()
        self.revision += 1
        self.phase, self.ending, self.winner = Game.PLAYING, 0, pb.MARK_NONE
        return None

    def claim(self, seat: Seat) -> str:
        return "NOT_ALLOWED"  # nobody is away for long enough

    def is_listed(self) -> bool:
        return not self.code and any(seat.connected for seat in self.seats)

    def analyze(self, ply: int) -> Optional[str]:
        if self.phase != Game.OVER and not self.together:
            return "NOT_ALLOWED"
        final = self.ending in (Game.LINE, Game.FULL_BOARD)
        return "INVALID" if ply + final > len(self.moves) else None

    def seen_from(self, seat: Optional[Seat]) -> Any:
        """The Game that a player or watcher must get, less the watchers and the times."""
        cells = [MARKS[self.moves.index(cell) % 2] if cell in self.moves else pb.MARK_NONE
                 for cell in range(9)]
        players = {side: {"connected": (self.together or each).connected, "wins": each.wins,
                          "wants_rematch": each.wants_rematch}
                   for side, each in zip("xo", self.seats)}
        return Game(
            id=self.id, revision=self.revision, round=self.round, cells=cells, moves=self.moves,
            rules={"width": 3, "height": 3, "in_a_row": 3}, phase=self.phase, draws=self.draws,
            to_move=MARKS[len(self.moves) % 2] if self.phase == Game.PLAYING else pb.MARK_NONE,
            winner=self.winner, ending=self.ending, winning_cells=self._winning_cells(),
            you=MARKS[self.seats.index(self._acting(seat))] if seat else pb.MARK_NONE,
            code=self.code, together=bool(self.together), can_undo=bool(seat) and self._can_undo(),
            instance=self.instance, clock=CLOCK if self.has_clock else None, **players)

    def _acting(self, seat: Seat) -> Seat:
        plays_both = self.together and self.phase == Game.PLAYING
        return self.seats[len(self.moves) % 2] if plays_both else seat

    def _can_undo(self) -> bool:
        return bool(self.together and self.moves) and self.ending != Game.RESIGNATION

    def _winning_cells(self) -> list[int]:
        last_movers = set(self.moves[::-2])
        return sorted({cell for line in LINES if line <= last_movers for cell in line})

    def _start_round(self) -> None:
        self.revision += 1
        self.round += 1
        self.moves, self.phase, self.ending, self.winner = [], Game.PLAYING, 0, pb.MARK_NONE
        for seat in self.seats:
            seat.wants_rematch = False

    def _end_round(self, ending: int, winner: Optional[Seat] = None) -> None:
        self.phase, self.ending = Game.OVER, ending
        if winner:
            winner.wins += 1
            self.winner = MARKS[self.seats.index(winner)]
