"""The greediest peer that we could write: 999 connections, each sending for all it is worth.

Each way of being greedy gives a connection an endless supply of requests, all within the protocol.
"""

import itertools
import selectors
import socket
import struct
import time
from contextlib import suppress
from typing import Callable, Iterator

from bench.crowd import LARGEST
from support.wire import Connection, Request, frame, open_socket, pb

CONNECTIONS = 999
BATCH_BYTES = 16384

# 359 moves that make no line of 19: a chequerboard with a hole in both diagonals.
LONG_GAME = {"rules": {**LARGEST, "in_a_row": 19}, "together": True,
             "opening": [cell for cell in range(361) if cell not in (180, 181)]}

Supply = Iterator[bytes]


def encode(kind: str, **fields: object) -> bytes:
    return frame(Request(id=1, **{kind: fields}))


def for_ever(*requests: bytes) -> Supply:
    joined = b"".join(requests)
    return itertools.repeat(joined * (1 + BATCH_BYTES // len(joined)))


def stored_long_game(owner: Connection) -> int:
    game_id: int = owner.ask("new_game", **LONG_GAME).game.id
    owner.ask("resign", round=1)
    return game_id


def wrong_tokens(owner: Connection) -> Callable[[], Supply]:
    game_id = stored_long_game(owner)
    stored_long_game(owner)
    return lambda: for_ever(encode("resume", game_id=game_id, token=bytes(16)))


def replays(owner: Connection) -> Callable[[], Supply]:
    game_ids = [stored_long_game(owner) for _ in range(2 * CONNECTIONS + 1)]
    return lambda: for_ever(*(encode("watch", game_id=game_ids.pop(0)) for _ in range(2)))


def own_audience(owner: Connection) -> Callable[[], Supply]:
    """One connection moves and takes it back, and all the others watch."""
    game = owner.ask("new_game", **{**LONG_GAME, "opening": LONG_GAME["opening"][:300]}).game

    def play() -> Supply:
        yield encode("resume", game_id=game.id, token=owner.token)
        for first in itertools.count(1, 200):
            yield b"".join(encode("move", revision=revision, cell=360)
                           + encode("undo", revision=revision + 1)
                           for revision in range(first, first + 200, 2))

    players = [play()]
    return lambda: players.pop() if players else iter([encode("watch", game_id=game.id)])


def always(*requests: bytes) -> Callable[[Connection], Callable[[], Supply]]:
    return lambda owner: lambda: for_ever(*requests)


WAYS = {
    "wrong tokens for a long game": wrong_tokens,
    "loading long games": replays,
    "whole lists": always(encode("list_games")),
    "making and withdrawing games": always(encode("new_game", against_person=True),
                                           encode("resign", round=0)),
    "moves of classic on 19x19": always(
        encode("new_game", rules={**LARGEST, "in_a_row": 10}, first=pb.NewGame.OPPONENT),
        encode("resign", round=1)),
    "analyses": always(encode("analyze", ply=2, record={"rules": LARGEST, "moves": [180, 181]})),
    "4 KiB of unknown fields": always(frame(Request(id=1, ping={}).SerializeToString()
                                            + b"\xf8\x07\0" * 1360)),
    "moves for 998 watchers": own_audience,
}
CONNECTING = "connecting and closing"
ALL_AT_ONCE = "all but that at once"
FLOODS = [*WAYS, CONNECTING, ALL_AT_ONCE]


def connect_and_close(address: str, source: str, end: float) -> None:
    while time.monotonic() < end:
        with suppress(OSError), open_socket(address, source) as stream:
            stream.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))


def flood(address: str, way: str, seconds: float, started: Callable[[], None]) -> None:
    source = f"127.2.0.{1 + FLOODS.index(way)}"  # or it would start with the last flood's strikes
    if way == CONNECTING:
        started()
        connect_and_close(address, source, time.monotonic() + seconds)
        return
    makers = [WAYS[name](Connection(address, source))
              for name in (WAYS if way == ALL_AT_ONCE else [way])]
    selector = selectors.DefaultSelector()
    for number in range(CONNECTIONS - len(makers)):
        stream = open_socket(address, source)
        stream.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 2 * BATCH_BYTES)
        stream.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        stream.setblocking(False)
        selector.register(stream, selectors.EVENT_READ | selectors.EVENT_WRITE,
                          [makers[number % len(makers)](), b""])
    started()
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        for key, events in selector.select(0.1):
            assert isinstance(key.fileobj, socket.socket)
            if events & selectors.EVENT_READ:
                assert key.fileobj.recv(1 << 18), "the daemon closed a connection"
            if events & selectors.EVENT_WRITE:
                supply, unsent = key.data
                unsent = unsent or next(supply, b"")
                key.data[1] = unsent[key.fileobj.send(unsent):]
                if not unsent:
                    selector.modify(key.fileobj, selectors.EVENT_READ, key.data)
        time.sleep(0.005)  # the daemon has plenty queued, and needs the core more
