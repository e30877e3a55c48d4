"""Each limit that a flag sets."""

import os
import re
import socket
from pathlib import Path

import pytest

from scenes import (LARGEST, connect_as_nobody, finish_round, is_served, last_words, leave, resume,
                    seat_two, take_turns, wait_seconds)
from support.daemon import wait_until
from support.wire import Error, pb


def refused_for(flag, reply):
    return reply.error.code == Error.BUSY and flag in reply.error.detail


def is_turned_away(connection):
    connection.send("new_game")
    code, detail = last_words(connection)
    return code == "BUSY" and "--max-connections" in detail


def test_max_connections(start_daemon, connect):
    daemon = start_daemon("--max-connections", 2)
    first, second = connect(daemon.unix), connect(daemon.tcp)
    for player in first, second:
        player.ask("new_game")
    assert is_turned_away(connect(daemon.tcp)) and is_turned_away(connect(daemon, peer=1))
    assert re.findall(r"--max-connections reached: (.*)", daemon.log) == [
        "refusing connections from 127.0.0.1, which has 2"]
    leave(second, observer=first)
    connect(daemon.tcp).ask("new_game")


def test_at_the_limit_the_peer_with_the_most_seats_makes_room(start_daemon, connect):
    daemon = start_daemon("--max-connections", 10)
    oldest, *others = players = [connect(daemon, peer=peer) for peer in [1] * 6 + [2] * 4]
    for player in players:
        player.ask("new_game")
    connect(daemon, peer=3).ask("new_game")
    code, detail = last_words(oldest)
    assert code == "BUSY" and "has the most" in detail
    assert "closing connections from 127.0.1.1, which has 6" in daemon.log
    for peer in 1, 2:  # neither has two more than the other, so they do not evict each other
        assert is_turned_away(connect(daemon, peer=peer))
    assert all(map(is_served, others))


@pytest.mark.parametrize("crowd_has", ["nothing", "seats", "opponents"])
def test_a_class_keeps_and_regains_its_seats_in_a_full_house(start_daemon, connect, crowd_has):
    def from_peer(number):
        return lambda daemon: connect(daemon, peer=number)

    def crowd_in(peers):
        for peer in peers:
            if crowd_has == "opponents":
                seat_two(from_peer(peer), daemon)
                continue
            for connection in connect(daemon, peer=peer), connect(daemon, peer=peer):
                connection.ask("new_game" if crowd_has == "seats" else "ping")

    daemon = start_daemon("--max-connections", 50)
    pupils = [each for _ in range(5) for each in seat_two(from_peer(1), daemon)]
    crowd_in(range(2, 22))
    if crowd_has != "opponents":  # against whom fair shares decide
        for peer in range(22, 60):
            connect(daemon, peer=peer).send("new_game")
        connect(daemon).ask("ping")
        assert all(map(is_served, pupils))
    daemon.restart()
    crowd_in(range(2, 27))
    pupils = [resume(from_peer(1), daemon, pupil) for pupil in pupils]
    for host, guest in zip(pupils[::2], pupils[1::2]):
        take_turns(host, guest, [4, 0])


def test_a_fresh_crowd_does_not_displace_a_lone_watcher(start_daemon, connect):
    daemon = start_daemon("--max-connections", 10)
    watcher = connect(daemon, peer=1)
    wait_seconds(watcher, 1)
    crowd = [connect(daemon, peer=2 + number // 10) for number in range(30)]
    assert is_served(crowd[-1]) and is_served(watcher)


def test_a_silent_flood_does_not_push_out_a_player_who_has_begun_to_return(start_daemon, connect):
    daemon = start_daemon("--max-connections", 1)
    seat, other = connect(daemon, peer=1), connect(daemon, peer=2)
    seat.ask("new_game")
    leave(seat, observer=other)
    other.ask("new_game")
    player = connect(daemon, peer=1)
    player.ask("ping")
    flood = [connect(daemon, peer=peer) for peer in range(3, 73)]
    assert last_words(flood[0])[0] == "BUSY"
    player.ask("resume", game_id=seat.game.id, token=seat.token)


def test_a_burst_of_evictions_needs_no_more_descriptors(start_daemon, connect):
    daemon = start_daemon("--max-connections", 100, prefix=["prlimit", "--nofile=260:260"])
    hoard = [connect(daemon, peer=1) for _ in range(100)]
    wait_seconds(hoard[-1], 1)  # until they have had time to present a token
    with daemon.paused():
        newcomers = [connect(daemon, peer=peer) for peer in range(2, 92)]
    assert all(map(is_served, newcomers)) and newcomers[0].status().connections == 100
    assert "cannot accept" not in daemon.log and daemon.log.count("reached") == 1


def test_an_operator_gets_into_a_full_daemon_and_displaces_nobody(start_daemon, connect):
    daemon = start_daemon("--max-connections", 5)
    players = [connect(daemon, peer=peer) for peer in range(1, 6)]
    games = [player.ask("new_game").game for player in players]
    operator = connect(daemon)
    strangers = [connect(daemon, peer=peer) for peer in range(6, 90)]
    assert last_words(strangers[0])[0] == "BUSY" and is_served(strangers[-1])
    assert operator.ask("list_games").game_list.total == 5
    operator.ask("remove", game_id=games[0].id)
    assert all(map(is_served, players))


def test_max_connections_raises_the_descriptor_limit(start_daemon):
    daemon = start_daemon("--max-connections", 300, prefix=["prlimit", "--nofile=64:1000"])
    limits = Path(f"/proc/{daemon.pid}/limits").read_text()
    assert int(re.search(r"Max open files +(\d+)", limits)[1]) > 300


@pytest.mark.parametrize("crowded, other", [("unix", "tcp"), ("tcp", "unix")])
def test_max_per_peer_counts_each_peers_connections(start_daemon, connect, crowded, other):
    daemon = start_daemon("--max-per-peer", 2)
    address = getattr(daemon, crowded)
    first, second = connect(address), connect(address)
    code, detail = last_words(connect(address))
    assert code == "BUSY" and "--max-per-peer" in detail
    assert re.search(r"--max-per-peer reached: refusing .*, which has 2", daemon.log)
    assert is_served(connect(getattr(daemon, other)))
    leave(second, observer=first)
    assert is_served(connect(address))


def test_each_ipv4_address_is_a_peer_of_its_own(start_daemon, connect):
    daemon = start_daemon("--max-per-peer", 1)
    client = connect(daemon.tcp)
    with socket.create_connection(client.socket.getpeername(), source_address=("127.0.0.2", 0)):
        wait_until(lambda: client.status().connections == 2, "the second peer to be admitted")


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can connect as a second user")
def test_each_local_user_is_a_peer_of_its_own(start_daemon, connect):
    daemon = start_daemon("--max-per-peer", 1)
    assert is_served(connect(daemon.unix))
    assert is_served(connect_as_nobody(connect, daemon))
    assert last_words(connect(daemon.unix))[0] == "BUSY"


def test_a_peer_that_leaves_games_unfinished_is_slowed_down(start_daemon, connect):
    daemon = start_daemon("--max-per-peer", 5)
    hoarder = connect(daemon.tcp)
    granted = sum(not hoarder.request("new_game").HasField("error") for _ in range(100))
    assert 5 <= granted <= 7 + hoarder.status().uptime_seconds

    def refused_on_a_new_connection():
        client = connect(daemon.tcp)
        reply = client.request("new_game")
        leave(client, observer=hoarder)
        return refused_for("--max-per-peer", reply)

    assert any(refused_on_a_new_connection() for _ in range(3))
    connect(daemon.unix).ask("new_game")
    wait_until(lambda: not hoarder.request("new_game").HasField("error"), "the next new game")


@pytest.mark.parametrize("peer", [0, 1], ids=["of the same peer", "of another"])
def test_handing_games_to_another_connection_does_not_escape_that(start_daemon, connect, peer):
    daemon = start_daemon("--max-per-peer", 5)
    maker, taker = connect(daemon), connect(daemon, peer=peer)
    granted = 0
    for _ in range(100):
        if not maker.request("new_game").HasField("error"):
            granted += 1
            taker.ask("resume", game_id=maker.game.id, token=maker.token)
    assert 5 <= granted <= 8 + maker.status().uptime_seconds


@pytest.mark.parametrize("way", ["rematch", "undo"])
def test_nor_does_reopening_finished_games(start_daemon, connect, way):
    player = connect(start_daemon("--max-per-peer", 5))
    seats = []
    for _ in range(50):
        player.ask("new_game", level=pb.LEVEL_MASTER)
        finish_round(player)
        seats.append((player.game, player.token))
    granted = 0
    for game, token in seats:
        player.ask("resume", game_id=game.id, token=token)
        fields = {"round": 1} if way == "rematch" else {"revision": game.revision}
        granted += not refused_for("--max-per-peer", player.request(way, **fields))
    assert 5 <= granted <= 8 + player.status().uptime_seconds


def test_a_peer_that_finishes_its_games_is_not_slowed_down(start_daemon, connect):
    player = connect(start_daemon("--max-per-peer", 5))
    for _ in range(50):
        player.ask("new_game")
        player.ask("resign", round=1)


def test_max_per_peer_0_is_no_limit(start_daemon, connect):
    player = connect(start_daemon("--max-per-peer", 0))
    for _ in range(1100):
        player.ask("new_game")


def test_max_games_drops_the_oldest_finished_game_that_nobody_follows(start_daemon, connect):
    daemon = start_daemon("--max-games", 4)
    unfinished, followed, older, newer, newcomer = (connect(daemon) for _ in range(5))
    unfinished.ask("new_game")
    leave(unfinished, observer=newcomer)
    for player in followed, older, newer:
        player.ask("new_game")
        player.ask("resign", round=1)
    for player in older, newer:
        leave(player, observer=newcomer)

    newcomer.ask("new_game")
    assert newcomer.status().stored_games == 4
    assert newcomer.refusal("watch", game_id=older.game.id) == "NO_GAME"
    newcomer.ask("new_game")
    assert newcomer.refusal("watch", game_id=newer.game.id) == "NO_GAME"
    assert refused_for("--max-games", newcomer.request("new_game"))
    followed.ask("rematch", round=1)
    resume(connect, daemon, unfinished)


def test_keep_games_deletes_what_is_neither_changed_nor_followed(start_daemon, connect):
    daemon = start_daemon("--keep-games", 1, "--max-per-peer", 0)
    follower, hoarder = connect(daemon), connect(daemon)
    follower.ask("new_game")
    hoarder.socket.sendall(b"".join(hoarder.encode("new_game") for _ in range(1500)))
    for _ in range(1500):
        assert hoarder.reply().token
    hoarder.close()
    wait_until(lambda: follower.status().stored_games == 1, "expiry")
    assert follower.refusal("resume", game_id=hoarder.game.id, token=hoarder.token) == "NO_GAME"
    follower.move(4)
    counts = r"deleted for their age \(--keep-games\): (\d+)"
    wait_until(lambda: sum(map(int, re.findall(counts, daemon.log))) == 1500, "the log to say so")


def test_a_game_does_not_age_while_the_daemon_is_down(start_daemon, connect):
    daemon, clock = start_daemon("--keep-games", 2), connect(start_daemon())
    player = connect(daemon)
    player.ask("new_game")
    daemon.stop()
    wait_seconds(clock, 3)
    observer = connect(daemon.start())
    assert [observer.status().stored_games for _ in range(3)] == [1, 1, 1]
    wait_until(lambda: observer.status().stored_games == 0, "expiry in the time that it runs")


def test_idle_timeout_closes_only_the_silent(start_daemon, connect):
    daemon = start_daemon("--idle-timeout", 2)
    talker, silent = connect(daemon), connect(daemon)
    assert talker.status().idle_timeout_seconds == 2
    silent.ask("new_game")
    wait_until(lambda: talker.status().connections == 1, "the silent connection to be closed")
    assert not is_served(silent)
    resume(connect, daemon, silent)


@pytest.mark.threads
def test_a_connection_that_is_owed_an_analysis_is_not_idle(start_daemon, connect):
    player = connect(start_daemon("--idle-timeout", 1, "--think-ms", 2500))
    player.ask("new_game", rules=LARGEST, opening=[180, 181])
    player.send("analyze", ply=2)
    player.socket.shutdown(socket.SHUT_WR)
    reply, = player.receive_all()
    assert reply.analysis.choices


def test_the_daemons_own_standstill_does_not_make_a_connection_idle(start_daemon, connect):
    daemon, clock = start_daemon("--idle-timeout", 1), connect(start_daemon())
    client = connect(daemon)
    assert is_served(client)
    with daemon.paused():
        client.send("ping")
        wait_seconds(clock, 1)
    assert not client.receive().HasField("error")


def test_idle_timeout_0_is_never(start_daemon, connect):
    daemon = start_daemon("--idle-timeout", 0)
    silent = connect(daemon)
    wait_seconds(connect(daemon), 1)
    assert silent.status().idle_timeout_seconds == 0


def test_exit_when_idle_waits_for_the_last_connection(start_daemon, connect):
    daemon = start_daemon("--exit-when-idle", 1)
    client = connect(daemon)
    wait_seconds(client, 1)
    client.close()
    daemon.expect_exit(0)
    assert not daemon.socket.exists()


def test_exit_when_idle_needs_no_first_connection(start_daemon):
    start_daemon("--exit-when-idle", 1).expect_exit(0)


@pytest.mark.parametrize("level, logs_more", [("info", False), ("debug", True)])
def test_only_debug_logs_each_game_and_connection(start_daemon, connect, level, logs_more):
    daemon = start_daemon("--log-level", level)
    before = daemon.log
    player = connect(daemon)
    player.ask("new_game")
    player.refusal("undo")
    player.ask("resign", round=1)
    leave(player, observer=connect(daemon))
    assert (daemon.log != before) == logs_more
