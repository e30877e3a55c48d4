"""The stored record, in both its formats: sound, from a later release, and damaged."""

import sqlite3
import struct
import zlib
from contextlib import closing
from functools import partial

import pytest

from scenes import LARGEST, resume
from support.store import execute


def format_1(width=3, in_a_row=3, revision=1, x_seat=0, ending=0, winner=0, name=b"", level=2,
             opening=0, moves=(), cut=0):
    """A game against the computer as codec_v1.h describes it, as an SQL literal."""
    whole = (struct.pack(">3BQ2I3BI", width, 3, in_a_row, 1, revision, 1, x_seat, ending, winner, 0)
             + struct.pack(">BIB", 0, 0, len(name)) + name + bytes(16)
             + struct.pack(">BIB", level, 0, 0)
             + struct.pack(f">2H{len(moves)}H", opening, len(moves), *moves))
    return f"x'{whole[:len(whole) - cut].hex()}'"


def varint(number):
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + varint(number >> 7)


def message(fields):
    return b"".join(varint(number * 8) + varint(value) if isinstance(value, int)
                    else varint(number * 8 + 2) + varint(len(value)) + value
                    for number, value in fields.items())


def format_2(width=3, in_a_row=3, revision=1, x_seat=0, ending=0, winner=0, name=b"", level=2,
             opening=0, moves=(), cut=0, token=bytes(16), more=None):
    """The same as codec.h and stored_game.proto describe it."""
    body = message({1: width, 2: 3, 3: in_a_row, 5: revision, 6: 1, 7: x_seat, 8: ending, 9: winner,
                    11: message({3: name, 4: token}), 12: message({1: level}), 13: opening,
                    14: b"".join(map(varint, moves)), **(more or {})})
    checked = (struct.pack(">H", len(body)) + body)[:-cut or None]
    return f"x'82{zlib.crc32(checked):08x}{checked.hex()}'"


DAMAGE = [
    {"moves": [4, 4]}, {"moves": [9]}, {"moves": [4], "cut": 1}, {"moves": [0] * 2000},
    {"moves": [0, 3, 1, 4, 2, 5]}, {"moves": [0, 3, 1, 4, 2]}, {"width": 200}, {"in_a_row": 0},
    {"level": 9}, {"opening": 5}, {"ending": 1, "winner": 1}, {"ending": 77},
    {"revision": 0}, {"cut": 20}, {"cut": 58}, {"name": b"\x1b[2J"}, {"name": b"a\0b"},
    {"name": b"a" * 200}]
DAMAGED = [(record, damage) for record in (format_1, format_2) for damage in DAMAGE] + [
    (format_1, {"x_seat": 2}), (format_2, {"token": b"short"}), (format_2, {"moves": [65540]}),
    (format_2, {"more": {12: message({6: 13})}}), (format_2, {"more": {11: message({6: 2})}}),
    (format_2, {"more": {26: 1}})]


@pytest.mark.parametrize("record", [format_1, format_2, partial(format_2, more={99: b"new"})])
def test_a_record_written_from_its_description_loads(daemon, connect, record):
    game = connect(daemon).ask("new_game").game
    daemon.stop()
    execute(daemon.database, f"UPDATE games SET record = {record(name=b'Ann', moves=[4, 0])}")
    loaded = connect(daemon.start()).ask("resume", game_id=game.id, token=bytes(16)).game
    assert (loaded.x.name, loaded.moves, loaded.to_move) == ("Ann", [4, 0], loaded.you)


@pytest.mark.parametrize("record, damage", DAMAGED, ids=range(len(DAMAGED)))
def test_a_damaged_game_is_logged_and_harms_no_other(daemon, connect, record, damage):
    unlucky, lucky = connect(daemon), connect(daemon)
    game = unlucky.ask("new_game").game
    lucky.ask("new_game", rules=LARGEST)
    daemon.stop()
    execute(daemon.database, f"UPDATE games SET record = {record(**damage)} WHERE id = {game.id}")
    daemon.start()
    assert connect(daemon).refusal("watch", game_id=game.id) == "NO_GAME"
    assert f"game {game.id}" in daemon.log and "\x1b" not in daemon.log
    assert resume(connect, daemon, lucky).game == lucky.game


def test_asking_for_a_damaged_game_cannot_flood_the_log(daemon, connect):
    game = connect(daemon).ask("new_game").game
    daemon.stop()
    execute(daemon.database, f"UPDATE games SET record = {format_1(moves=[9])}")
    client = connect(daemon.start())
    for _ in range(1000):
        assert client.refusal("watch", game_id=game.id) == "NO_GAME"
    assert len(daemon.log.splitlines()) < 100


def test_no_flipped_bit_is_served(daemon, connect):
    player = connect(daemon)
    player.ask("new_game", name="Ann")
    player.move(4)
    daemon.stop()
    with closing(sqlite3.connect(daemon.database)) as database, database:
        record, = database.execute("SELECT record FROM games").fetchone()
        for bit in range(8 * len(record)):
            flipped = (int.from_bytes(record, "big") ^ 1 << bit).to_bytes(len(record), "big")
            database.execute("INSERT INTO games (touched, standing, record) VALUES (0, 0, ?)",
                             [flipped])
    client = connect(daemon.start())
    assert client.status().stored_games == 1 + 8 * len(record)
    for bit in range(8 * len(record)):
        assert client.refusal("watch", game_id=2 + bit) == "NO_GAME"
    assert resume(connect, daemon, player).game == player.game


def test_a_token_is_checked_before_the_game_is_replayed(daemon, connect):
    game = connect(daemon).ask("new_game").game
    daemon.stop()
    execute(daemon.database, f"UPDATE games SET record = {format_2(moves=[4, 4])}")
    client = connect(daemon.start())
    assert client.refusal("resume", game_id=game.id, token=b"x" * 16) == "NO_GAME"
    assert "damaged" not in daemon.log
    assert client.refusal("resume", game_id=game.id, token=bytes(16)) == "NO_GAME"
    assert "damaged" in daemon.log
