"""Stands between a client and a test's daemon, to break the link or to lie in the daemon's name."""

import socket
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any, Callable, Optional

from support.wire import Request, Response, frame, open_socket, read_frame

# Returns the bytes to pass on for a message, or None to cut the link instead.
Filter = Callable[[Any], Optional[bytes]]


class Proxy:
    """Listens on `address`. A test may replace `on_request` and `on_response` at any time."""

    def __init__(self, path: Path, upstream: str) -> None:
        self.address = f"unix:{path}"
        self.on_request: Filter = frame
        self.on_response: Filter = frame
        self._upstream = upstream
        self._listener = socket.socket(socket.AF_UNIX)
        self._listener.bind(str(path))
        self._listener.listen()
        threading.Thread(target=self._accept, daemon=True).start()

    def close(self) -> None:
        self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()

    def _accept(self) -> None:
        with suppress(OSError):
            while True:
                client, _ = self._listener.accept()
                threading.Thread(target=self._serve, args=(client,), daemon=True).start()

    def _serve(self, client: socket.socket) -> None:
        with suppress(OSError), client, open_socket(self._upstream) as daemon:
            daemon.settimeout(None)
            responses = threading.Thread(target=_relay, daemon=True, args=(
                daemon, client, lambda body: self.on_response(Response.FromString(body))))
            responses.start()
            _relay(client, daemon, lambda body: self.on_request(Request.FromString(body)))
            responses.join()


def _relay(source: socket.socket, sink: socket.socket, apply: Filter) -> None:
    with suppress(OSError):
        while (body := read_frame(source)) is not None and (data := apply(body)) is not None:
            sink.sendall(data)
    for end in (source, sink):
        with suppress(OSError):
            end.shutdown(socket.SHUT_RDWR)


class CutOnce:
    """A filter that cuts the link at the first message that meets `condition`."""

    def __init__(self, condition: Callable[[Any], Any]) -> None:
        self.has_cut = False
        self._condition = condition

    def __call__(self, message: Any) -> Optional[bytes]:
        if self.has_cut or not self._condition(message):
            return frame(message)
        self.has_cut = True
        return None


class Withhold:
    """A filter that keeps the messages that meet `condition`, until it is stopped."""

    def __init__(self, condition: Callable[[Any], Any]) -> None:
        self.messages: list[Any] = []
        self._condition = condition

    def stop(self) -> None:
        self._condition = lambda message: False

    def __call__(self, message: Any) -> bytes:
        if not self._condition(message):
            return frame(message)
        self.messages.append(message)
        return b""


def lie(change: Callable[[Any], Any]) -> Filter:
    """A filter that lets `change` alter each message."""
    def apply(message: Any) -> bytes:
        change(message)
        return frame(message)

    return apply
