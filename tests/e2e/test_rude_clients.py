"""Clients that reset, hoard, dribble or flood cost the others nothing."""

import resource
import select
import socket
import struct
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import pytest

from scenes import LARGEST, cpu_seconds, finish_round, is_served, resident_megabytes
from support.daemon import SANITIZER, wait_until


def descriptors(daemon):
    return len(list(Path(f"/proc/{daemon.pid}/fd").iterdir()))


@pytest.mark.parametrize("transport", ["unix", "tcp"])
def test_1000_clients_that_send_and_reset_at_once(start_daemon, connect, transport):
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    daemon = start_daemon("--max-per-peer", 0)
    player = connect(daemon)
    player.ask("new_game")
    before = descriptors(daemon)
    clients = [connect(getattr(daemon, transport)) for _ in range(1000)]
    wait_until(lambda: player.status().connections == 1001, "every connection")
    with daemon.paused():
        for client in clients:
            client.socket.sendall(client.encode("new_game") + client.encode("move", revision=1))
            client.socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            client.close()
    finish_round(player)
    wait_until(lambda: descriptors(daemon) == before, "every descriptor to be closed")
    assert (player.status().connections, player.status().live_games) == (1, 1)


def test_a_client_that_never_reads_takes_bounded_memory(daemon, connect):
    deaf, player = connect(daemon), connect(daemon)
    deaf.ask("new_game", rules=LARGEST)
    before = resident_megabytes(daemon)
    requests = deaf.encode("undo") * 1000  # each refusal carries 361 cells
    with suppress(ConnectionError):
        for _ in range(200):
            if select.select([], [deaf.socket], [], 0)[1]:
                deaf.socket.sendall(requests)
            player.ask("new_game")
            finish_round(player)
    assert 0 < player.status().refusals < 20000
    assert SANITIZER or resident_megabytes(daemon) < before + 8


def test_a_slow_watcher_skips_updates_and_ends_on_the_newest(daemon, connect):
    deaf, player = connect(daemon), connect(daemon)
    deaf.ask("watch", game_id=player.ask("new_game", name="n" * 64).game.id)
    for _ in range(2000):
        player.ask("undo", revision=player.move(4).revision)
    updates = 1
    while deaf.receive().game.revision < player.game.revision:
        updates += 1
    assert updates < 3000  # of 4000


def test_a_client_that_dribbles_a_frame_for_ever_is_closed(start_daemon, connect):
    daemon = start_daemon("--idle-timeout", 2)
    dribbler, player = connect(daemon), connect(daemon)
    dribbler.socket.sendall(struct.pack(">I", 4096))
    with pytest.raises(ConnectionError):
        for _ in range(4095):
            dribbler.socket.sendall(b"\0")
            player.ask("ping")
            time.sleep(0.01)  # the dribble's pace
    player.ask("new_game")


def test_a_flood_waits_its_turn(daemon, connect):
    flooder, player = connect(daemon), connect(daemon)
    assert is_served(player) and is_served(flooder)  # the last to be served stays first in line
    with daemon.paused():
        flooder.socket.sendall(flooder.encode("undo") * 10000)
        player.send("get_status")
    assert player.reply().status.refusals < 100


def test_others_play_on_during_a_flood(daemon, connect):
    flooder, player = connect(daemon), connect(daemon)
    requests = flooder.encode("undo") * 1000

    def flood():
        with suppress(ConnectionError):
            for _ in range(100000):
                flooder.socket.sendall(requests)

    def drain():
        while flooder.socket.recv(1 << 20):
            pass

    with ThreadPoolExecutor() as pool:
        flooding = pool.submit(flood)
        pool.submit(drain)
        try:
            wait_until(lambda: player.status().refusals > 10000, "the flood")
            player.ask("new_game")
            finish_round(player)
            assert not flooding.done()
        finally:
            flooder.socket.shutdown(socket.SHUT_RDWR)


def assert_calm(daemon, player):
    """A spinning loop would take about all the processor time that passes."""
    started, cpu, lines = time.monotonic(), cpu_seconds(daemon), daemon.log.count("\n")
    time.sleep(1)  # the period that is measured
    assert cpu_seconds(daemon) - cpu < (time.monotonic() - started) / 5
    assert daemon.log.count("\n") - lines < 3 and lines < 15
    finish_round(player)


def test_192_descriptors_and_200_clients(start_daemon, connect):
    daemon = start_daemon(prefix=["prlimit", "--nofile=192:192"])
    player = connect(daemon)
    player.ask("new_game")
    crowd = [connect(daemon) for _ in range(200)]
    assert_calm(daemon, player)
    assert player.status().connections == 32 + 64  # with the overflow
    assert "only 32 connections fit" in daemon.log
    for client in crowd:
        client.close()
    wait_until(lambda: is_served(connect(daemon)), "room for a new client")


def test_descriptors_that_run_out_unforeseen(daemon, connect):
    player = connect(daemon)
    player.ask("new_game")
    limits = resource.prlimit(daemon.pid, resource.RLIMIT_NOFILE)
    resource.prlimit(daemon.pid, resource.RLIMIT_NOFILE, (64, limits[1]))
    crowd = [connect(daemon) for _ in range(100)]
    assert_calm(daemon, player)
    resource.prlimit(daemon.pid, resource.RLIMIT_NOFILE, limits)
    assert is_served(crowd[-1])
