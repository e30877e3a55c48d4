"""The protocol, spoken through Google's protobuf: it shares no code with the product."""

import socket
import struct
import sys
from collections import deque
from typing import Any, Callable, Optional

from support.daemon import BUILD, PATIENCE

sys.path.insert(0, str(BUILD / "python"))
pb: Any = __import__("tictactoe_pb2")

Error, Game, Request, Response = pb.Error, pb.Game, pb.Request, pb.Response


def open_socket(address: str, source: str = "") -> socket.socket:
    """Connects to an address as the daemon logs it. Each loopback `source` is a peer."""
    if not address.startswith("unix:"):
        host, _, port = address.rpartition(":")
        stream = socket.create_connection((host.strip("[]"), int(port)), PATIENCE,
                                          (source, 0) if source else None)
        stream.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return stream
    stream = socket.socket(socket.AF_UNIX)
    stream.connect(address.removeprefix("unix:"))
    stream.settimeout(PATIENCE)
    return stream


def frame(message: Any) -> bytes:
    """Frames a message, or bytes that stand for one."""
    body = message if isinstance(message, bytes) else message.SerializeToString()
    return struct.pack(">I", len(body)) + body


def read_frame(stream: socket.socket) -> Optional[bytes]:
    """Returns the next message's bytes, or None if the stream ends first."""
    header = _read_exactly(stream, 4)
    return header and _read_exactly(stream, struct.unpack(">I", header)[0])


def _read_exactly(stream: socket.socket, size: int) -> Optional[bytes]:
    data = b""
    while len(data) < size:
        try:
            part = stream.recv(size - len(data))
        except ConnectionResetError:
            return None
        if not part:
            return None
        data += part
    return data


class Connection:
    """One client. A request is its kind and its fields: `ask("move", revision=1, cell=4)`.

    `game` is the newest Game received and `token` the newest token. `updates` holds the
    responses with id 0 that arrived while a reply was awaited.
    """

    def __init__(self, address: str, source: str = "") -> None:
        self.socket = open_socket(address, source)
        self.game = Game()
        self.token = b""
        self.updates: deque[Any] = deque()
        self._last_id = 0

    def close(self) -> None:
        self.socket.close()

    def encode(self, kind: str, /, about: int = 0, **fields: Any) -> bytes:
        """Frames a request with the next id. `about` is Request.game_id."""
        self._last_id += 1
        return frame(Request(id=self._last_id, game_id=about, **{kind: fields}))

    def send(self, kind: str, /, **fields: Any) -> int:
        """Returns the request's id without waiting for the reply."""
        self.socket.sendall(self.encode(kind, **fields))
        return self._last_id

    def receive(self) -> Any:
        """Returns the next Response; raises EOFError if the daemon has closed."""
        body = read_frame(self.socket)
        if body is None:
            raise EOFError("the daemon closed the connection")
        response = Response.FromString(body)
        if response.HasField("game"):
            self.game = response.game
        self.token = response.token or self.token
        return response

    def receive_all(self) -> list[Any]:
        """Returns every Response until the daemon closes."""
        responses = []
        try:
            while True:
                responses.append(self.receive())
        except EOFError:
            return responses

    def reply(self) -> Any:
        """Returns the next Response that is a reply."""
        while (response := self.receive()).id == 0:
            self.updates.append(response)
        return response

    def request(self, kind: str, /, **fields: Any) -> Any:
        """Returns the reply, granted or not."""
        request_id = self.send(kind, **fields)
        response = self.reply()
        assert response.id == request_id, response
        return response

    def ask(self, kind: str, /, **fields: Any) -> Any:
        """Returns the reply to a request that must be granted."""
        response = self.request(kind, **fields)
        assert not response.HasField("error"), f"{kind} {fields}: {response.error}"
        return response

    def refusal(self, kind: str, /, **fields: Any) -> str:
        """Returns the name of the code with which a request must be refused."""
        response = self.request(kind, **fields)
        assert response.HasField("error"), f"{kind} {fields} was granted"
        return str(Error.Code.Name(response.error.code))

    def move(self, cell: int) -> Any:
        return self.ask("move", revision=self.game.revision, cell=cell).game

    def status(self) -> Any:
        return self.ask("get_status").status

    def wait_for(self, condition: Callable[[Any], Any]) -> Any:
        """Reads updates until the followed game meets `condition`, and returns it."""
        while not condition(self.game):
            response = self.receive()
            assert response.id == 0 and not response.HasField("error"), response
        return self.game
