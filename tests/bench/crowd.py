"""Well-behaved clients for the mixed benchmark: many in one process, each from its own peer."""

import heapq
import itertools
import random
import selectors
import time
from typing import Any, Iterator, Optional, Sequence

from support.wire import Connection, Game, pb

LARGEST = {"width": 19, "height": 19}
LOBBY_ROWS = 20

_numbers = itertools.count(1)


def connect_as_new_peer(address: str) -> Connection:
    number = next(_numbers)
    return Connection(address, f"127.1.{number // 250}.{1 + number % 250}")


class Client:
    """Sends a request, and the next one some time after it may."""

    pause = 1.0  # seconds, on average

    def __init__(self, address: str) -> None:
        self.connection = connect_as_new_peer(address)
        self.asked_at = 0.0
        self.latencies: list[float] = []

    def act(self, chance: random.Random) -> None:
        raise NotImplementedError

    def hear(self) -> bool:
        """Reads one response, and returns whether it may act again."""
        response = self.connection.receive()
        assert not response.HasField("error"), response
        if response.id:
            self.latencies.append(time.perf_counter() - self.asked_at)
        game = response.game
        return bool(game.to_move in (game.you, pb.MARK_NONE))


class Player(Client):
    """Plays random moves against master, round after round."""

    pause = 3.0

    def __init__(self, address: str, **new_game: Any) -> None:
        super().__init__(address)
        self.connection.ask("new_game", level=pb.LEVEL_MASTER, name="player", **new_game)

    def act(self, chance: random.Random) -> None:
        game = self.connection.game
        if game.phase == Game.OVER:
            self.connection.send("rematch", round=game.round)
        else:
            empty = [cell for cell, mark in enumerate(game.cells) if not mark]
            self.connection.send("move", revision=game.revision, cell=chance.choice(empty))


class Lobby(Client):
    def act(self, chance: random.Random) -> None:
        self.connection.send("list_games", lobby_order=True, limit=LOBBY_ROWS)


class Watcher(Client):
    pause = 0.0  # it never acts

    def __init__(self, address: str, game_id: int) -> None:
        super().__init__(address)
        self.connection.ask("watch", game_id=game_id)

    def hear(self) -> bool:
        assert self.connection.socket.recv(1 << 16)
        return False


def audience(address: str) -> Iterator[Client]:
    """All of the mix but its 3x3 players."""
    pair = Player(address, together=True, rules=LARGEST)
    pair.pause = 1.0
    yield pair
    yield from (Watcher(address, pair.connection.game.id) for _ in range(1000))
    yield from (Lobby(address) for _ in range(200))
    yield from (Player(address, rules={"width": 15, "height": 15}) for _ in range(20))


class Crowd:
    def __init__(self, clients: Sequence[Client]) -> None:
        self.clients = clients
        self.chance = random.Random(1)
        self.selector = selectors.DefaultSelector()
        self.due: list[tuple[float, int]] = []
        for number, client in enumerate(clients):
            self.selector.register(client.connection.socket, selectors.EVENT_READ, number)
            if client.pause:
                self._schedule(number, self.chance.random())

    def run(self, seconds: float) -> list[float]:
        """Returns the latencies of that time in seconds, sorted."""
        end = time.perf_counter() + seconds
        while (now := time.perf_counter()) < end:
            if self.due and self.due[0][0] <= now:
                client = self.clients[heapq.heappop(self.due)[1]]
                client.asked_at = now
                client.act(self.chance)
            for key, _ in self.selector.select(self._wait(end)):
                if self.clients[key.data].hear():
                    self._schedule(key.data, self.chance.uniform(0.5, 1.5))
        latencies = sorted(each for client in self.clients for each in client.latencies)
        for client in self.clients:
            client.latencies.clear()
        return latencies

    def _wait(self, end: float) -> Optional[float]:
        return min(self.due[0][0] if self.due else end, end) - time.perf_counter()

    def _schedule(self, number: int, pauses: float) -> None:
        due_at = time.perf_counter() + pauses * self.clients[number].pause
        heapq.heappush(self.due, (due_at, number))
