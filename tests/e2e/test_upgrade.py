"""Every release opens a database of each earlier format whole.

games-vN.sql is a dump of a real daemon's store, and games-vN.json is what each seat's Resume got
from that daemon. Neither is ever edited: a new format adds its own pair.
"""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

from google.protobuf.json_format import ParseDict

from support.wire import Game, pb

DATA = Path(__file__).parents[1] / "data"
SEATS = json.loads((DATA / "games-v1.json").read_text())
DELETED_ID = 16
ADDED_SINCE_2 = ["instance", "is_private", "clock_stopped", "abort_in_ms", "can_offer_draw",
                 "can_offer_takeback", "can_offer_rematch", "can_abort"]
ADDED_SINCE_1 = ["can_undo", "opening_count", "stall_after_seconds", "stall_in_seconds"]


def with_version(version, daemon):
    daemon.stop()
    daemon.database.unlink()
    with closing(sqlite3.connect(daemon.database)) as database:
        database.executescript((DATA / f"games-v{version}.sql").read_text())
        if version == 1:  # its times are dates: let a long holiday have passed
            database.executescript("UPDATE games SET touched = touched - 365 * 86400000")
    return daemon.start()


def clear_fields(game, *names):
    for name in "cells", "claim_in_seconds", *names:
        game.ClearField(name)


def test_every_game_of_version_1_is_as_it_was(start_daemon, connect):
    client = connect(with_version(1, start_daemon("--think-ms", 60000)))
    assert client.status().stored_games == len({seat["game"]["id"] for seat in SEATS})
    for seat in SEATS:
        expected = ParseDict(seat["game"], Game())
        game = client.ask("resume", game_id=expected.id, token=bytes.fromhex(seat["token"])).game
        clear_fields(game, *ADDED_SINCE_1, *ADDED_SINCE_2)
        for player in game.x, game.o:
            assert player.level_number == [0, 1, 4, 7, 12][player.level]
            if player.level:
                player.ClearField("level_number")
        assert game == expected, seat["state"]
    assert client.ask("new_game").game.id > DELETED_ID


def test_games_of_version_1_can_make_room(start_daemon, connect):
    stored = len({seat["game"]["id"] for seat in SEATS})
    client = connect(with_version(1, start_daemon("--max-games", stored)))
    client.ask("new_game")
    assert client.status().stored_games == stored


def test_every_game_of_version_2_is_as_it_was(start_daemon, connect):
    client = connect(with_version(2, start_daemon("--stall-after", 1)))
    for seat in json.loads((DATA / "games-v2.json").read_text()):
        expected = ParseDict(seat["game"], Game())
        reply = client.ask("resume", game_id=expected.id, token=bytes.fromhex(seat["token"]))
        game = reply.game
        clear_fields(game, *ADDED_SINCE_2)
        if game.to_move:  # that clock is running
            mover = game.x if game.to_move == pb.MARK_X else game.o
            assert mover.time_left_ms >= game.clock.base_ms * 0.9
            mover.ClearField("time_left_ms")
        assert (game, reply.store_id) == (expected, 13899400373802090017), seat["state"]
        if game.code:
            assert client.ask("watch", code=game.code).game.id == game.id
    assert client.ask("new_game").game.id == 9  # 8 was deleted


def test_every_game_of_version_3_is_as_it_was(daemon, connect):
    client = connect(with_version(3, daemon))
    for seat in json.loads((DATA / "games-v3.json").read_text()):
        expected = ParseDict(seat["game"], Game())
        game = client.ask("resume", game_id=expected.id, token=bytes.fromhex(seat["token"])).game
        clear_fields(game)
        assert game == expected, seat["state"]
