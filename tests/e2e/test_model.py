"""Several connections send anything, drop and resume; model.py predicts every reply."""

import random
from collections import Counter

import pytest

from model import CLOCK, ModelGame, Seat
from scenes import MARK_X, leave
from support.wire import Error, Game


def compare(received, expected):
    expected.watchers, expected.claim_in_seconds = received.watchers, received.claim_in_seconds
    assert bool(received.ended_at) == (received.phase == Game.OVER)
    assert bool(received.abort_in_ms) == expected.clock_stopped
    mover = received.x if received.to_move == MARK_X else received.o
    if received.to_move and received.HasField("clock") and not mover.connected:
        expected.clock_stopped |= received.clock_stopped  # it may be waiting after a crash
    expected.ended_at, expected.abort_in_ms = received.ended_at, received.abort_in_ms
    for side in "xo":
        if received.HasField("clock") and expected.HasField(side):
            time_left_ms = getattr(received, side).time_left_ms
            assert abs(time_left_ms - CLOCK["base_ms"]) < 600000
            getattr(expected, side).time_left_ms = time_left_ms
    assert received == expected


class Visitor:
    def __init__(self, crowd, connection):
        self.crowd = crowd
        self.game = None
        self.seat = None
        self.reconnect(connection)

    def reconnect(self, connection):
        self.connection = connection
        assert connection.ask("ping").protocol == 1 and not connection.ask("ping").protocol
        self.follow(None)

    def follow(self, game, seat=None, is_replaced=False):
        if self.seat and self.seat is not seat:
            self.seat.leave()
        left, self.game, self.seat = self.game, game, seat
        if seat:
            seat.connected = True
        if left and not is_replaced and not any(each.game is left for each in self.crowd):
            left.leave_memory()

    def check(self, received):
        compare(received, self.game.seen_from(self.seat) if self.game else Game())


class Simulation:
    def __init__(self, daemon, connect, seed):
        self.daemon = daemon
        self.connect = connect
        self.random = random.Random(seed)
        self.games = []
        self.last_id = 0
        self.visitors = []
        self.visitors += [Visitor(self.visitors, connect(daemon)) for _ in range(5)]
        self.outcomes = Counter()

    def step(self):
        weights = {self.move: 150, self.resume: 20, self.rematch: 30, self.join: 8, self.resign: 3,
                   self.watch: 3, self.undo_or_claim: 4, self.analyze: 4, self.drop: 3,
                   self.list_games: 2, self.host: 2, self.crash: 0.2, self.peek: 3,
                   self.replay: 2, self.remove: 0.3, self.change_nothing: 2, self.offer: 40}
        action, = self.random.choices(list(weights), list(weights.values()))
        (action if self.games else self.host)(self.random.choice(self.visitors))

    def check_followers(self):
        """The second ping cannot share a turn of the loop with an update that is still due."""
        for visitor in self.visitors:
            if visitor.game:
                visitor.connection.ask("ping")
                visitor.connection.ask("ping")
                visitor.check(visitor.connection.game)

    def check_reply(self, visitor, reply, refusal):
        assert (Error.Code.Name(reply.error.code) if reply.HasField("error") else None) == refusal
        visitor.check(reply.game)
        self.outcomes[refusal] += 1

    def recent_game(self):
        return self.random.choice(self.games[-2:])

    def host(self, visitor):
        together, is_private, has_clock = (self.random.random() < 0.3 for _ in range(3))
        reply = visitor.connection.ask("new_game", against_person=not together, together=together,
                                       is_private=is_private, clock=CLOCK if has_clock else None)
        assert reply.game.id > self.last_id and bool(reply.game.code) == is_private
        self.last_id = reply.game.id
        seat = Seat(reply.token)
        game = ModelGame(reply.game.id, [seat], code=reply.game.code, has_clock=has_clock,
                         instance=reply.game.instance)
        if together:
            game.join(Seat(b"never sent", connected=False), by_host=False)
            game.together, game.revision = seat, 1
        self.games.append(game)
        visitor.follow(game, seat)
        self.check_reply(visitor, reply, None)

    def enter(self, visitor, kind, **fields):
        """Returns a recent game, or None if its code was left out; and the reply."""
        game = self.recent_game()
        code = game.code if self.random.random() < 0.8 else ""
        name = {"code": code} if code else {"game_id": game.id}
        reply = visitor.connection.request(kind, **name, **fields)
        return game if code == game.code else None, reply

    def join(self, visitor):
        token = self.random.choice([b"", self.random.randbytes(16)])
        game, reply = self.enter(visitor, "join", token=token)
        seat = Seat(token or reply.token)
        refusal = game.join(seat, by_host=visitor.seat in game.seats) if game else "NO_GAME"
        if not refusal:
            visitor.follow(game, seat)
        self.check_reply(visitor, reply, refusal)

    def watch(self, visitor):
        game, reply = self.enter(visitor, "watch")
        if game:
            visitor.follow(game)
        self.check_reply(visitor, reply, None if game else "NO_GAME")

    def peek(self, visitor):
        game, owner = self.recent_game(), self.recent_game()
        seat = owner.together or self.random.choice(owner.seats)
        reply = visitor.connection.request("peek", game_id=game.id, token=seat.token)
        if game is owner:
            compare(reply.peeked, game.seen_from(seat))
        else:
            self.check_reply(visitor, reply, "NO_GAME")

    def replay(self, visitor):
        moves = self.random.sample(range(10), 9) + [0]
        replayed = visitor.connection.ask("replay", moves=moves).replayed
        seat = Seat(b"")
        game = ModelGame(0, [seat, Seat(b"")], phase=Game.PLAYING, together=seat)
        fault = next(filter(None, (game.move(seat, cell) for cell in moves)))
        assert Error.Code.Name(replayed.fault) == fault
        for field in "cells", "moves", "phase", "to_move", "winner", "ending", "winning_cells":
            assert getattr(replayed.game, field) == getattr(game.seen_from(None), field)

    def remove(self, visitor):
        game = self.recent_game()
        self.check_followers()
        operator = self.connect(self.daemon)
        operator.ask("remove", game_id=game.id)
        self.games.remove(game)
        for follower in self.visitors:
            if follower.game is game:
                assert follower.connection.receive().error.cause == Error.REMOVED
                follower.follow(None)
        self.check_reply(visitor, visitor.connection.request("watch", game_id=game.id), "NO_GAME")

    def change_nothing(self, visitor):
        visitor.connection.ask("stop_analysis")
        visitor.connection.ask("speak_for", address="192.0.2.1")

    def resume(self, visitor):
        game, owner = self.recent_game(), self.recent_game()
        seat = owner.together or self.random.choice(owner.seats)
        reply = visitor.connection.request("resume", game_id=game.id, token=seat.token)
        if game is owner:
            for holder in self.visitors:
                if holder.seat is seat and holder is not visitor:
                    while holder.connection.receive().error.code != Error.REPLACED:
                        pass
                    holder.follow(None, is_replaced=True)
            visitor.follow(game, seat)
        self.check_reply(visitor, reply, None if game is owner else "NO_GAME")

    def seated_request(self, visitor, kind, guard, /, **fields):
        """`guard` is the field that must match the game: its revision or its round."""
        lag = self.random.random() < 0.05
        current = getattr(visitor.game, guard, 0)
        reply = visitor.connection.request(kind, **{guard: current + lag}, **fields)
        if not visitor.seat:
            refusal = "NO_SEAT"
        else:
            refusal = "STALE" if lag else getattr(visitor.game, kind)(visitor.seat, **fields)
        self.check_reply(visitor, reply, refusal)

    def move(self, visitor):
        self.seated_request(visitor, "move", "revision", cell=self.random.randrange(10))

    def resign(self, visitor):
        self.seated_request(visitor, "resign", "round")

    def rematch(self, visitor):
        self.seated_request(visitor, "rematch", "round")

    def offer(self, visitor):
        kind, action = self.random.randint(1, 3), self.random.choice([0, 0, 0, 1, 2])
        open_offers = [seat.offer for seat in visitor.game.seats] if visitor.game else []
        if action and any(open_offers) and self.random.random() < 0.8:
            kind = max(open_offers)
        self.seated_request(visitor, "offer", "revision", kind=kind, action=action)

    def undo_or_claim(self, visitor):
        self.seated_request(visitor, self.random.choice(["undo", "claim"]), "revision")

    def analyze(self, visitor):
        ply = self.random.randint(0, len(visitor.game.moves) if visitor.game else 0)
        reply = visitor.connection.request("analyze", ply=ply)
        refusal = visitor.game.analyze(ply) if visitor.game else "NO_GAME"
        if refusal:
            self.check_reply(visitor, reply, refusal)
        else:
            assert len(reply.analysis.choices) == 9 - ply

    def list_games(self, visitor):
        listed = [game for game in self.games if game.is_listed()]
        lobby_order = self.random.random() < 0.5
        if lobby_order:
            listed.sort(key=lambda game: (game.phase != Game.WAITING, len(game.seats) == 1))
        reply = visitor.connection.ask("list_games", lobby_order=lobby_order)
        assert [game.id for game in reply.game_list.games] == [game.id for game in listed]

    def drop(self, visitor):
        dropped = visitor.connection
        visitor.reconnect(self.connect(self.daemon))
        leave(dropped, observer=visitor.connection)

    def crash(self, _):
        self.daemon.kill()
        self.daemon.start()
        for visitor in self.visitors:
            visitor.reconnect(self.connect(self.daemon))


@pytest.mark.parametrize("seed", range(4))
def test_the_daemon_agrees_with_the_model(start_daemon, connect, seed):
    daemon = start_daemon("--claim-after", 3600, "--stall-after", 0, "--max-per-peer", 0)
    simulation = Simulation(daemon, connect, seed)
    for _ in range(300):
        for _ in range(10):
            simulation.step()
        simulation.check_followers()
    assert set(simulation.outcomes) >= {
        None, "NO_GAME", "NO_SEAT", "STALE", "NOT_ALLOWED", "GAME_OVER", "NOT_YOUR_TURN",
        "OFF_BOARD", "CELL_TAKEN"}
    assert max(game.round for game in simulation.games) > 1
