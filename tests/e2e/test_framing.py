"""Bytes on the stream: split, pipelined, oversized or not the protocol at all."""

import socket
import struct
from concurrent.futures import ThreadPoolExecutor

import pytest

from scenes import last_words
from support.wire import Error, Request, frame

UNKNOWN_FIELD = b"\x9a\x06"  # field 99, length-delimited


@pytest.fixture(params=["unix", "tcp"])
def client(request, daemon, connect):
    return connect(getattr(daemon, request.param))


def padded_ping(size):
    start = Request(id=1, ping={}).SerializeToString() + UNKNOWN_FIELD
    padding = size - len(start) - 2
    return start + bytes([padding & 0x7f | 0x80, padding >> 7]) + bytes(padding)


def test_a_frame_may_arrive_a_byte_at_a_time(daemon, connect, client):
    other = connect(daemon)
    for byte in client.encode("new_game", name="Ann"):
        client.socket.sendall(bytes([byte]))
        other.ask("ping")  # a turn of the loop between any two bytes
    assert client.reply().game.x.name == "Ann"


def test_2000_pipelined_requests_and_a_half_close_get_every_reply_in_order(client):
    def send_everything():
        client.socket.sendall(client.encode("new_game", rules={"width": 19, "height": 19}) +
                              b"".join(client.encode("undo") for _ in range(1999)))
        client.socket.shutdown(socket.SHUT_WR)

    with ThreadPoolExecutor() as pool:
        sending = pool.submit(send_everything)
        assert [reply.id for reply in client.receive_all()] == list(range(1, 2001))
        sending.result()


def test_a_half_close_inside_a_frame_still_gets_the_earlier_replies(client):
    client.socket.sendall(client.encode("ping") + client.encode("new_game")[:-1])
    client.socket.shutdown(socket.SHUT_WR)
    assert [reply.id for reply in client.receive_all() if reply.id] == [1]


@pytest.mark.parametrize("data", [
    pytest.param(b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n", id="http"),
    pytest.param(struct.pack(">I", 4097), id="one byte too long"),
    pytest.param(b"\xff\xff\xff\xff", id="longest length"),
    pytest.param(frame(b"\xff\xff\xff"), id="not protobuf"),
    pytest.param(frame(b""), id="empty"),
    pytest.param(frame(Request(id=0, ping={})), id="id 0"),
])
def test_a_malformed_frame_ends_only_its_own_connection(daemon, connect, client, data):
    other = connect(daemon)
    client.socket.sendall(client.encode("ping") + data)
    assert client.receive().id == 1
    assert last_words(client)[0] == "MALFORMED"
    other.ask("new_game")


def test_the_longest_request_is_read_and_unknown_fields_are_ignored(client):
    client.socket.sendall(frame(padded_ping(4096)))
    reply = client.receive()
    assert reply.id == 1 and not reply.HasField("error")


@pytest.mark.parametrize("kind", [b"", UNKNOWN_FIELD + b"\x00"], ids=["none", "unknown"])
def test_an_unknown_kind_is_unsupported_and_the_connection_lives(client, kind):
    client.socket.sendall(frame(Request(id=0xffffffff).SerializeToString() + kind))
    reply = client.receive()
    assert (reply.id, reply.error.code) == (0xffffffff, Error.UNSUPPORTED)
    client.ask("ping")
