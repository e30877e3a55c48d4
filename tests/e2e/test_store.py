"""Stored games: crashes, full disks, backups, and databases that are old, foreign or damaged."""

import random
import re
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import pytest

from faults import full_disk, log_size, long_reader
from scenes import (X_WINS, empty_cells, finish_round, is_served, last_words, leave,
                    resume, seat_two, take_turns, wait_seconds)
from support.daemon import run_daemon, wait_until
from support.store import execute
from support.wire import Error, Game


@pytest.mark.parametrize("sync", ["normal", "full"])
def test_a_game_survives_a_restart(start_daemon, connect, sync):
    daemon = start_daemon("--sync", sync)
    player = connect(daemon)
    player.ask("new_game", name="Ann", opening=[4])
    finish_round(player)
    player.ask("rematch", round=1)
    player.move(empty_cells(player.game)[0])
    daemon.restart()
    assert resume(connect, daemon, player).game == player.game


def test_in_memory_leaves_nothing(start_daemon, connect):
    daemon = start_daemon("--in-memory")
    connect(daemon).ask("new_game")
    daemon.restart()
    assert connect(daemon).status().stored_games == 0
    assert sorted(path.name for path in daemon.directory.iterdir()) == ["log", "sock"]


def test_other_users_cannot_read_the_tokens(daemon):
    assert daemon.state.stat().st_mode & 0o077 == 0


def play_until_killed(player):
    with suppress(EOFError, ConnectionError):
        while True:
            finish_round(player)
            player.ask("rematch", round=player.game.round)


@pytest.mark.parametrize("sync, kills", [("normal", 20), ("full", 2)])
def test_sigkill_under_load_loses_no_move_that_a_client_saw(start_daemon, connect, sync, kills):
    daemon = start_daemon("--sync", sync)
    chance = random.Random(1)
    players = [connect(daemon) for _ in range(8)]
    for player in players:
        player.ask("new_game")
    for _ in range(kills):
        target = players[0].game.revision + chance.randrange(10, 60)
        with ThreadPoolExecutor(len(players)) as pool:
            playing = [pool.submit(play_until_killed, player) for player in players]
            try:
                wait_until(lambda: players[0].game.revision >= target, "moves")
            finally:
                daemon.kill()
        daemon.start()
        seen = [player.game for player in players]
        players = [resume(connect, daemon, player) for player in players]
        for before, player, thread in zip(seen, players, playing):
            thread.result()
            after = player.game
            assert after.revision >= before.revision
            if after.round == before.round:
                assert after.moves[:len(before.moves)] == before.moves
            else:
                assert (after.round, before.phase) == (before.round + 1, Game.OVER)


def test_a_full_disk_shows_nothing_unstored_and_the_daemon_recovers(daemon, connect):
    host, guest = seat_two(connect, daemon)
    take_turns(host, guest, X_WINS[:2])
    bystander, newcomer = connect(daemon), connect(daemon)
    bystander.ask("new_game")
    with full_disk(daemon):
        host.send("move", revision=host.game.revision, cell=8)
        newcomer.send("new_game")
        for client in host, guest, newcomer:
            notice, = client.receive_all()
            assert (notice.id, notice.error.code) == (0, Error.STORAGE)
            assert not (notice.HasField("game") or notice.token)
        assert bystander.status().stored_games == 2
    host, guest = resume(connect, daemon, host), resume(connect, daemon, guest)
    assert host.game.moves == X_WINS[:2]
    take_turns(host, guest, X_WINS[2:])
    bystander.move(4)
    daemon.restart()
    assert resume(connect, daemon, host).game.moves == X_WINS


def test_a_failed_commit_concerns_only_those_who_made_or_would_see_a_change(daemon, connect):
    mover, pinger, elsewhere, lister, visitor = (connect(daemon) for _ in range(5))
    game = mover.ask("new_game").game
    other = elsewhere.ask("new_game").game
    assert all(is_served(each) for each in (pinger, lister, visitor))
    with full_disk(daemon):
        with daemon.paused():  # one turn, in which each connection's first request comes first
            mover.send("move", revision=game.revision, cell=4)
            for client in pinger, elsewhere, lister, visitor:
                client.send("ping")
            pinger.send("get_status")
            elsewhere.send("undo", revision=other.revision)
            lister.send("list_games")
            visitor.send("watch", game_id=game.id)
            visitor.send("watch", game_id=other.id)
        for client in mover, lister, visitor:
            assert [each.error.code for each in client.receive_all()] == [Error.STORAGE]
        for client in pinger, elsewhere:
            assert client.reply().id < client.reply().id and is_served(client)


@pytest.mark.parametrize("way", ["remove", "new_game"])
def test_nobody_hears_that_a_game_is_gone_before_that_is_stored(start_daemon, connect, way):
    daemon = start_daemon("--max-games", 1)
    player, deleter, returner = (connect(daemon) for _ in range(3))
    player.ask("new_game")
    game = player.ask("resign", round=1).game
    assert is_served(returner)
    leave(player, observer=deleter)
    with full_disk(daemon):
        with daemon.paused():
            deleter.send(way, **{"game_id": game.id} if way == "remove" else {})
            returner.send("ping")
            returner.send("resume", game_id=game.id, token=player.token)
        assert returner.receive().error.code == Error.STORAGE
    assert resume(connect, daemon, player).game == game


def test_the_log_counts_only_deletions_that_were_stored(start_daemon, connect):
    daemon = start_daemon("--keep-games", 1)
    player, observer = connect(daemon), connect(daemon)
    player.ask("new_game")
    with closing(sqlite3.connect(daemon.database)) as operator:
        operator.execute("CREATE TRIGGER keep BEFORE DELETE ON games "
                         "BEGIN SELECT raise(FAIL, 'kept'); END")
        player.close()
        wait_until(lambda: "cannot store games: kept" in daemon.log, "an attempt to delete it")
        operator.execute("DROP TRIGGER keep")
    wait_until(lambda: observer.status().stored_games == 0, "expiry")
    assert re.findall(r"for their age \(--keep-games\): (\d+)", daemon.log) == ["1"]


def test_the_stores_clock_is_saved_with_the_first_change_after_a_failed_commit(daemon, connect):
    unlucky, player = connect(daemon), connect(daemon)
    player.ask("new_game")
    wait_seconds(player, 1)
    with full_disk(daemon):
        unlucky.send("new_game")
        assert last_words(unlucky)[0] == "STORAGE"
    player.move(4)
    with closing(sqlite3.connect(daemon.database)) as database:
        lag, = database.execute("SELECT touched - clock FROM games, store").fetchone()
    assert lag < 1000  # what a crash would give back to the player on the move


def test_a_full_disk_does_not_flood_the_log(daemon, connect):
    connect(daemon).ask("new_game")
    with full_disk(daemon):
        before = len(daemon.log.splitlines())
        for _ in range(50):
            client = connect(daemon)
            client.send("new_game")
            assert last_words(client)[0] == "STORAGE"
        assert 1 <= len(daemon.log.splitlines()) - before < 10


def test_a_full_disk_hides_a_game_that_was_created_and_left_in_one_turn(daemon, connect):
    player, watcher = connect(daemon), connect(daemon)
    next_id = watcher.ask("new_game").game.id + 1
    with full_disk(daemon):
        with daemon.paused():
            player.socket.sendall(player.encode("new_game") + player.encode("new_game"))
            watcher.send("watch", game_id=next_id)
        assert last_words(player)[0] == "STORAGE"
        assert watcher.receive().error.code in (Error.STORAGE, Error.NO_GAME)
    status = connect(daemon).status()
    assert status.stored_games == 1 and status.live_games <= 1


def test_a_backup_of_a_running_daemon_holds_its_games(start_daemon, connect):
    daemon, restored = start_daemon(), start_daemon()
    player = connect(daemon)
    player.ask("new_game")
    saved = player.move(4)
    restored.stop()
    with closing(sqlite3.connect(daemon.database)) as live:
        with closing(sqlite3.connect(restored.database)) as copy:
            live.backup(copy)
        finish_round(player)
    assert resume(connect, restored.start(), player).game == saved


def test_a_store_keeps_its_identity_and_no_other_has_it(start_daemon, connect):
    daemon, other = start_daemon(), start_daemon()
    identity = connect(daemon).ask("new_game").store_id
    daemon.restart()
    for kind in "resume", "watch", "join":
        assert connect(daemon).request(kind, game_id=99).store_id == identity != 0
    assert connect(other).request("resume", game_id=1).store_id not in (0, identity)


def test_the_log_shrinks_after_a_long_reader(daemon, connect):
    player = connect(daemon)
    player.ask("new_game")

    def churn():
        player.ask("undo", revision=player.move(4).revision)
        return log_size(daemon)

    with long_reader(daemon):
        while churn() <= 9 * 2**20:
            pass
    assert any(churn() <= 8 * 2**20 for _ in range(100))


def test_an_id_is_never_used_again(start_daemon, connect):
    daemon = start_daemon("--keep-games", 1)
    player, observer = connect(daemon), connect(daemon)
    deleted = player.ask("new_game").game
    player.close()
    wait_until(lambda: observer.status().stored_games == 0, "expiry")
    daemon.restart()
    assert connect(daemon).ask("new_game").game.id > deleted.id


def make_newer(database):
    execute(database, "PRAGMA user_version = 99")


def make_foreign(database):
    database.unlink()
    execute(database, "CREATE TABLE recipes (name TEXT)")


def make_text(database):
    database.write_text("A shopping list, not a database.\n" * 100)


def cut_short(database):
    database.write_bytes(database.read_bytes()[:-100])


def overwrite_a_page(database):
    with open(database, "r+b") as file:
        page_size = int.from_bytes(file.read(18)[16:], "big")
        file.seek(page_size)
        file.write(b"\xff" * page_size)


@pytest.mark.parametrize("spoil, cause", [
    (make_newer, "newer"), (make_foreign, "not a tictactoe database"),
    (make_text, "not a tictactoe database"), (cut_short, "damaged"), (overwrite_a_page, "damaged")])
def test_an_unusable_database_is_refused_by_name_and_left_untouched(daemon, connect, spoil, cause):
    connect(daemon).ask("new_game")
    daemon.stop()
    spoil(daemon.database)
    before = daemon.database.read_bytes()
    result = run_daemon(daemon.directory, "--state-dir", daemon.state, "--listen", daemon.unix)
    assert result.returncode == 1
    assert str(daemon.database) in result.stderr and cause in result.stderr
    assert daemon.database.read_bytes() == before


def test_part_of_a_page_from_an_unfinished_checkpoint_is_no_damage(daemon, connect):
    player = connect(daemon)
    player.ask("new_game")
    daemon.kill()
    with open(daemon.database, "ab") as file:
        file.write(bytes(100))
    daemon.start()
    assert resume(connect, daemon, player).game == player.game
