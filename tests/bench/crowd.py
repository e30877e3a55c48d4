"""Well-behaved clients for the mixed benchmark: many in one process, each from its own peer."""

import heapq
import itertools
import operator
import random
import selectors
import time
from typing import Any, Callable, Iterator, NamedTuple, Optional, Sequence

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

    def act(self, chance: random.Random) -> None:
        raise NotImplementedError

    def hear(self) -> bool:
        """Reads one response, and returns whether it may act again."""
        response = self.connection.receive()
        assert not response.HasField("error"), response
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


class Times(NamedTuple):
    """In seconds. The wall clock also counts the wait for a core, the generator's own included."""

    wall: float
    loop_cpu: float


class Crowd:
    def __init__(self, clients: Sequence[Client], loop_cpu_ns: Callable[[], int]) -> None:
        self.clients = clients
        self.loop_cpu_ns = loop_cpu_ns
        self.asked_at: dict[int, Times] = {}
        self.chance = random.Random(1)
        self.selector = selectors.DefaultSelector()
        self.due: list[tuple[float, int]] = []
        for number, client in enumerate(clients):
            self.selector.register(client.connection.socket, selectors.EVENT_READ, number)
            if client.pause:
                self._schedule(number, self.chance.random())

    def run(self, seconds: float) -> list[Times]:
        """Returns how long each request of that time waited for a response."""
        waits = []
        end = time.perf_counter() + seconds
        while (now := time.perf_counter()) < end:
            if self.due and self.due[0][0] <= now:
                _, number = heapq.heappop(self.due)
                self.asked_at[number] = self._now()
                self.clients[number].act(self.chance)
            for key, _ in self.selector.select(self._wait(end)):
                if asked_at := self.asked_at.pop(key.data, None):
                    waits.append(Times(*map(operator.sub, self._now(), asked_at)))
                if self.clients[key.data].hear():
                    self._schedule(key.data, self.chance.uniform(0.5, 1.5))
        return waits

    def _now(self) -> Times:
        return Times(time.perf_counter(), self.loop_cpu_ns() / 1e9)

    def _wait(self, end: float) -> Optional[float]:
        return min(self.due[0][0] if self.due else end, end) - time.perf_counter()

    def _schedule(self, number: int, pauses: float) -> None:
        due_at = time.perf_counter() + pauses * self.clients[number].pause
        heapq.heappush(self.due, (due_at, number))
