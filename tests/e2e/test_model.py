"""Several connections send anything, drop and resume; model.py predicts every reply."""

import random
from collections import Counter

import pytest

from model import ModelGame, Seat
from scenes import leave
from support.wire import Error, Game


class Visitor:
    def __init__(self, connection):
        self.connection = connection
        self.game = None
        self.seat = None

    def follow(self, game, seat=None):
        if self.seat and self.seat is not seat:
            self.seat.connected = self.seat.wants_rematch = False
        self.game, self.seat = game, seat
        if seat:
            seat.connected = True

    def check(self, received):
        expected = self.game.seen_from(self.seat) if self.game else Game()
        expected.watchers, expected.claim_in_seconds = received.watchers, received.claim_in_seconds
        assert received == expected


class Simulation:
    def __init__(self, daemon, connect, seed):
        self.daemon = daemon
        self.connect = connect
        self.random = random.Random(seed)
        self.games = []
        self.visitors = [Visitor(connect(daemon)) for _ in range(5)]
        self.outcomes = Counter()

    def step(self):
        weights = {self.move: 150, self.resume: 20, self.rematch: 30, self.join: 8, self.resign: 3,
                   self.watch: 3, self.undo_or_claim: 4, self.analyze: 4, self.drop: 3,
                   self.list_games: 2, self.host: 1, self.crash: 0.2}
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
        reply = visitor.connection.ask("new_game", against_person=True)
        assert all(game.id < reply.game.id for game in self.games)
        seat = Seat(reply.token)
        self.games.append(ModelGame(reply.game.id, [seat]))
        visitor.follow(self.games[-1], seat)
        self.check_reply(visitor, reply, None)

    def join(self, visitor):
        game = self.recent_game()
        reply = visitor.connection.request("join", game_id=game.id)
        seat = Seat(reply.token)
        refusal = game.join(seat, by_host=visitor.seat in game.seats)
        if not refusal:
            visitor.follow(game, seat)
        self.check_reply(visitor, reply, refusal)

    def watch(self, visitor):
        visitor.follow(self.recent_game())
        self.check_reply(visitor, visitor.connection.ask("watch", game_id=visitor.game.id), None)

    def resume(self, visitor):
        game, owner = self.recent_game(), self.recent_game()
        seat = self.random.choice(owner.seats)
        reply = visitor.connection.request("resume", game_id=game.id, token=seat.token)
        if game is owner:
            for holder in self.visitors:
                if holder.seat is seat and holder is not visitor:
                    while holder.connection.receive().error.code != Error.REPLACED:
                        pass
                    holder.follow(None)
            visitor.follow(game, seat)
        self.check_reply(visitor, reply, None if game is owner else "NO_GAME")

    def seated_request(self, visitor, kind, guard, **fields):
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
        listed = visitor.connection.ask("list_games").game_list.games
        assert [game.id for game in listed] == [
            game.id for game in self.games if any(seat.connected for seat in game.seats)]

    def drop(self, visitor):
        dropped, visitor.connection = visitor.connection, self.connect(self.daemon)
        leave(dropped, observer=visitor.connection)
        visitor.follow(None)

    def crash(self, _):
        self.daemon.kill()
        self.daemon.start()
        for visitor in self.visitors:
            visitor.connection = self.connect(self.daemon)
            visitor.follow(None)


@pytest.mark.parametrize("seed", range(4))
def test_the_daemon_agrees_with_the_model(start_daemon, connect, seed):
    simulation = Simulation(start_daemon("--claim-after", 3600, "--stall-after", 0), connect, seed)
    for _ in range(300):
        for _ in range(10):
            simulation.step()
        simulation.check_followers()
    assert set(simulation.outcomes) >= {
        None, "NO_GAME", "NO_SEAT", "STALE", "NOT_ALLOWED", "GAME_OVER", "NOT_YOUR_TURN",
        "OFF_BOARD", "CELL_TAKEN"}
    assert max(game.round for game in simulation.games) > 1
