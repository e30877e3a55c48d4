"""What the schema promises of 3x3 games between people, written apart from the daemon."""

from dataclasses import dataclass, field
from typing import Any, Optional

from support.wire import Game, pb

LINES = [{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6}, {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}]
CLOCK = {"base_ms": 3600000, "increment_ms": 1000}  # it never runs out
DRAW, TAKEBACK, REMATCH = pb.Offer.DRAW, pb.Offer.TAKEBACK, pb.Offer.REMATCH
MARKS = [pb.MARK_X, pb.MARK_O]


@dataclass(eq=False)
class Seat:
    token: bytes
    connected: bool = True
    wins: int = 0
    offer: int = 0
    declined: int = 0
    lapsed: int = 0
    turned_down: set[int] = field(default_factory=set)  # since its last move
    unaccepted: int = 0

    def leave(self) -> None:
        self.connected = False
        if self.offer == REMATCH:
            self.offer = 0

    def forget_offers(self) -> None:
        self.offer = self.declined = self.lapsed = self.unaccepted = 0
        self.turned_down = set()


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
    draw_cause: int = 0
    taken_back: list[int] = field(default_factory=list)
    code: str = ""
    instance: int = 0
    has_clock: bool = False
    together: Optional[Seat] = None  # the host's, which then plays both sides

    def leave_memory(self) -> None:
        self.taken_back = []
        for seat in self.seats:
            stored = 0 if seat.offer == REMATCH else seat.offer
            seat.forget_offers()
            seat.offer, seat.unaccepted = stored, int(bool(stored))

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
        self._change()
        for each in self.seats:
            if each.offer and (each is not seat or each.offer != DRAW):
                each.offer, each.lapsed = 0, each.offer
                each.turned_down.add(each.lapsed)
        seat.turned_down = set()
        if self._winning_cells():
            self._end_round(Game.LINE, seat)
        elif len(self.moves) == 9:
            self._end_round(Game.FULL_BOARD)
            self.draws += 1
        return None

    def resign(self, seat: Seat) -> Optional[str]:
        if self.phase == Game.OVER:
            return "GAME_OVER"
        self._change()
        if len(self.moves) < 2 and not self.together:
            self._end_round(Game.WITHDRAWN)
        else:
            loser = self.seats.index(self._acting(seat))
            self._end_round(Game.RESIGNATION, self.seats[1 - loser])
        return None

    def rematch(self, seat: Seat) -> Optional[str]:
        return self.offer(seat, REMATCH, pb.Offer.PROPOSE)

    def offer(self, seat: Seat, kind: int, action: int) -> Optional[str]:
        if action != pb.Offer.PROPOSE:
            return self._answer(seat, kind, action)
        if self.together and kind == TAKEBACK:
            return self.undo(seat)
        if refusal := self._check_proposal(seat, kind):
            return refusal
        other = self._other(seat)
        if self.together or other.offer == kind:
            self._carry_out(other, kind)
        elif not seat.offer:
            seat.declined = seat.lapsed = other.declined = other.lapsed = 0
            seat.offer = kind
            seat.unaccepted += 1
        return None

    def _answer(self, seat: Seat, kind: int, action: int) -> Optional[str]:
        if len(self.seats) < 2 or (maker := self._other(seat)).offer != kind:
            return "STALE"
        if action == pb.Offer.ACCEPT:
            self._carry_out(maker, kind)
        else:
            maker.offer, maker.declined = 0, kind
            maker.turned_down.add(kind)
        return None

    def undo(self, seat: Seat) -> Optional[str]:
        if not self._can_undo():
            return "NOT_ALLOWED"
        if self.winner:
            self.seats[MARKS.index(self.winner)].wins -= 1
        self.draws -= self.ending == Game.FULL_BOARD
        self._change()
        self.taken_back = [self.moves.pop()]
        self.phase, self.ending, self.winner = Game.PLAYING, 0, pb.MARK_NONE
        return None

    def claim(self, seat: Seat) -> str:
        return "NOT_ALLOWED"  # nobody is away for long enough

    def is_listed(self) -> bool:
        return not self.code and any(seat.connected for seat in self.seats)

    def analyze(self, ply: int) -> Optional[str]:
        if self.phase != Game.OVER and not self.together:
            return "NOT_ALLOWED"
        final = self.ending in (Game.LINE, Game.FULL_BOARD) and not self.draw_cause
        return "INVALID" if ply + final > len(self.moves) else None

    def seen_from(self, seat: Optional[Seat]) -> Any:
        """The Game that a player or watcher must get, less the watchers and the times."""
        cells = [MARKS[self.moves.index(cell) % 2] if cell in self.moves else pb.MARK_NONE
                 for cell in range(9)]
        players = {side: {"connected": (self.together or each).connected, "wins": each.wins,
                          "wants_rematch": each.offer == REMATCH, "offer": each.offer,
                          "declined_offer": each.declined, "lapsed_offer": each.lapsed,
                          "cannot_win": self._cannot_win("xo".index(side))}
                   for side, each in zip("xo", self.seats)}
        can_offer = {f"can_offer_{name}": self._can_offer(seat, kind) for name, kind in
                     (("draw", DRAW), ("takeback", TAKEBACK), ("rematch", REMATCH))}
        awaits_first_move = self.has_clock and self.phase == Game.PLAYING and len(self.moves) < 2
        askers = [each for each in self.seats if each.offer == TAKEBACK]
        return Game(
            id=self.id, revision=self.revision, round=self.round, cells=cells, moves=self.moves,
            rules={"width": 3, "height": 3, "in_a_row": 3}, phase=self.phase, draws=self.draws,
            to_move=MARKS[len(self.moves) % 2] if self.phase == Game.PLAYING else pb.MARK_NONE,
            winner=self.winner, ending=self.ending, winning_cells=self._winning_cells(),
            you=MARKS[self.seats.index(self._acting(seat))] if seat else pb.MARK_NONE,
            code=self.code, together=bool(self.together), can_undo=bool(seat) and self._can_undo(),
            draw_cause=self.draw_cause, clock_stopped=awaits_first_move, **can_offer,
            aborted=self.ending == Game.WITHDRAWN and self.round > 0, taken_back=self.taken_back,
            to_take_back=self._since_last_move_of(askers[0]) if askers else [],
            can_abort=self.phase == Game.PLAYING and len(self.moves) < 2 and not self.together,
            instance=self.instance, clock=CLOCK if self.has_clock else None, **players)

    def _acting(self, seat: Seat) -> Seat:
        plays_both = self.together and self.phase == Game.PLAYING
        return self.seats[len(self.moves) % 2] if plays_both else seat

    def _cannot_win(self, side: int) -> bool:
        own, others = set(self.moves[side::2]), set(self.moves[1 - side::2])
        moves_left = (5, 4)[side] - len(own)
        return self.phase == Game.PLAYING and not self.together and all(
            line & others or len(line - own) > moves_left for line in LINES)

    def _can_undo(self) -> bool:
        return bool(self.together and self.moves) and not (
            self.ending == Game.RESIGNATION or self.draw_cause)

    def _other(self, seat: Seat) -> Seat:
        return self.seats[1 - self.seats.index(seat)]

    def _since_last_move_of(self, seat: Seat) -> list[int]:
        return self.moves[-2 if seat is self.seats[len(self.moves) % 2] else -1:]

    def _can_offer(self, seat: Optional[Seat], kind: int) -> bool:
        if not seat or seat.offer == kind or (self.together and kind == TAKEBACK):
            return False
        return not self._check_proposal(seat, kind)

    def _check_proposal(self, seat: Seat, kind: int) -> Optional[str]:
        if kind == REMATCH and (self.phase != Game.OVER or self.round == 0):
            return "NOT_ALLOWED"
        if kind != REMATCH and self.phase != Game.PLAYING:
            return "NOT_ALLOWED" if self.phase == Game.WAITING else "GAME_OVER"
        if kind == TAKEBACK and len(self.moves) <= self.seats.index(seat):
            return "NOT_ALLOWED"
        other = self._other(seat)
        if self.together or seat.offer == kind or other.offer == kind != TAKEBACK:
            return None
        if seat.offer or other.offer or kind in seat.turned_down:
            return "NOT_ALLOWED"
        return "NOT_ALLOWED" if seat.unaccepted == 3 else None

    def _carry_out(self, maker: Seat, kind: int) -> None:
        maker.unaccepted -= bool(maker.offer)
        maker.offer = 0
        if kind == REMATCH:
            if self.ending != Game.WITHDRAWN:
                self.seats.reverse()
            self._start_round()
            return
        self._change()
        if kind == TAKEBACK:
            self.taken_back = self._since_last_move_of(maker)
            del self.moves[-len(self.taken_back):]
        else:
            self._end_round(Game.FULL_BOARD)
            self.draws, self.draw_cause = self.draws + 1, Game.AGREEMENT

    def _change(self) -> None:
        self.revision += 1
        self.taken_back = []
        for seat in self.seats:
            seat.declined = seat.lapsed = 0

    def _winning_cells(self) -> list[int]:
        last_movers = set(self.moves[::-2])
        return sorted({cell for line in LINES if line <= last_movers for cell in line})

    def _start_round(self) -> None:
        self.revision += 1
        self.round += 1
        self.moves, self.phase, self.ending, self.winner = [], Game.PLAYING, 0, pb.MARK_NONE
        self.draw_cause = 0
        for seat in self.seats:
            seat.forget_offers()

    def _end_round(self, ending: int, winner: Optional[Seat] = None) -> None:
        self.phase, self.ending = Game.OVER, ending
        for seat in self.seats:
            seat.forget_offers()
        if winner:
            winner.wins += 1
            self.winner = MARKS[self.seats.index(winner)]
