"""What only an operator or a gateway may do."""

import os
import pwd

import pytest

from scenes import (HARD_TO_JUDGE, OPPONENT, THINK_FOR_EVER, connect_as_nobody, is_served,
                    leave, seat_two)
from support.daemon import run_daemon, wait_until
from support.store import execute
from support.wire import Error

ME = pwd.getpwuid(os.geteuid()).pw_name
needs_root = pytest.mark.skipif(os.geteuid() != 0, reason="only root can connect as a second user")


def peers_listed(client):
    return [game.x.peer for game in client.ask("list_games").game_list.games]


def test_removing_a_game_tells_its_followers_and_deletes_it(daemon, connect):
    host, guest = seat_two(connect, daemon)
    watcher, operator = connect(daemon), connect(daemon)
    game = watcher.ask("watch", game_id=host.game.id).game
    operator.ask("remove", game_id=game.id)
    for follower in host, guest, watcher:
        notice = follower.receive()
        assert (notice.error.code, notice.error.cause) == (Error.NO_GAME, Error.REMOVED)
        assert notice.id == 0 and not notice.HasField("game") and is_served(follower)
    assert operator.refusal("remove", game_id=game.id) == "NO_GAME"
    daemon.kill()
    client = connect(daemon.start())
    assert client.refusal("resume", game_id=game.id, token=host.token) == "NO_GAME"
    assert client.status().stored_games == 0


def test_a_game_that_is_private_new_or_damaged_can_be_removed_too(daemon, connect):
    operator = connect(daemon)
    operator.socket.sendall(operator.encode("new_game", against_person=True, is_private=True)
                            + operator.encode("remove", game_id=1))
    assert not any(operator.reply().error.code for _ in range(2))
    player = connect(daemon)
    game = player.ask("new_game").game
    leave(player, observer=operator)
    execute(daemon.database, "UPDATE games SET record = x'00'")
    operator.ask("remove", game_id=game.id)
    assert operator.status().stored_games == 0


def test_a_removal_that_followers_hear_of_is_granted_whatever_the_row_is_like(daemon, connect):
    player, operator = connect(daemon), connect(daemon)
    game = player.ask("new_game").game
    execute(daemon.database, "DELETE FROM games")
    operator.ask("remove", game_id=game.id)
    assert player.receive().error.cause == Error.REMOVED


def test_a_removed_game_is_not_held_against_its_player(start_daemon, connect):
    daemon = start_daemon("--max-per-peer", 2)
    operator, player = connect(daemon), connect(daemon, peer=1)
    shown = operator.ask("new_game").game
    for _ in range(20):
        operator.ask("remove", game_id=player.ask("new_game").game.id)
        player.ask("watch", game_id=shown.id)


def test_only_an_operator_sees_peers_and_none_comes_over_tcp(daemon, connect):
    game = connect(daemon, peer=7).ask("new_game").game
    connect(daemon).ask("new_game")
    assert peers_listed(connect(daemon)) == ["127.0.1.7", f"uid {os.geteuid()}"]
    assert peers_listed(connect(daemon.tcp)) == ["", ""]
    assert connect(daemon.tcp).refusal("remove", game_id=game.id) == "NOT_ALLOWED"
    assert connect(daemon).ask("watch", game_id=game.id).game.x.peer == ""


def test_only_an_operator_can_list_private_games_and_without_their_codes(daemon, connect):
    for is_private in False, True, False:
        connect(daemon, peer=7).ask("new_game", against_person=True, is_private=is_private)

    def listed(client, **fields):
        reply = client.ask("list_games", **fields).game_list
        assert reply.total == len(reply.games) and not any(game.code for game in reply.games)
        return [(game.id, game.is_private) for game in reply.games]

    operator = connect(daemon)
    assert listed(operator) == listed(operator, lobby_order=True) == [(1, False), (3, False)]
    for lobby_order in False, True:
        assert listed(operator, private_only=True, lobby_order=lobby_order) == [(2, True)]
        assert listed(connect(daemon.tcp), private_only=True, lobby_order=lobby_order) == []
    assert operator.refusal("watch", game_id=2) == "NO_GAME"
    operator.ask("remove", game_id=2)
    assert listed(operator, private_only=True) == []


def test_status_counts_the_stores_errors_and_bytes(start_daemon, connect):
    daemon = start_daemon()
    operator = connect(daemon)
    connect(daemon).ask("new_game")
    status = operator.status()
    files = [daemon.database, daemon.database.with_name("games.db-wal")]
    assert (status.store_errors, status.store_bytes) == (0, sum(f.stat().st_size for f in files))
    execute(daemon.database, "CREATE TRIGGER refuse BEFORE INSERT ON games "
                             "BEGIN SELECT raise(FAIL, 'no'); END")
    for errors in 1, 2:
        player = connect(daemon)
        player.send("new_game")
        assert player.receive().error.code == Error.STORAGE
        assert operator.status().store_errors == errors
    assert connect(start_daemon("--in-memory")).status().store_bytes == 0


@pytest.mark.threads
def test_status_counts_the_searches_that_wait_for_a_thread(start_daemon, connect):
    daemon = start_daemon(*THINK_FOR_EVER, "--threads", 1)
    operator, players = connect(daemon), [connect(daemon) for _ in range(3)]
    for player in players:
        player.ask("new_game", first=OPPONENT, **HARD_TO_JUDGE)
    wait_until(lambda: operator.status().searches_waiting == 2, "the first search to start")
    players[2].ask("resign", round=1)
    status = operator.status()
    assert (status.searches, status.searches_waiting) == (2, 1)


def test_status_names_the_build_as_version_does(daemon, connect, directory):
    status = connect(daemon).status()
    build = f"{status.version} ({status.commit})" if status.commit else status.version
    assert run_daemon(directory, "--version").stdout.strip().endswith(build)


@needs_root
def test_another_user_is_no_operator_and_no_gateway(start_daemon, connect):
    daemon = start_daemon("--gateway", ME)
    stranger = connect_as_nobody(connect, daemon)
    stranger.ask("speak_for", address="192.0.2.1")
    game = stranger.ask("new_game").game
    assert stranger.refusal("remove", game_id=game.id) == "NOT_ALLOWED"
    assert peers_listed(stranger) == [""]
    assert peers_listed(connect(daemon)) == [f"uid {pwd.getpwnam('nobody').pw_uid}"]


def test_a_gateways_visitors_count_under_their_own_addresses(start_daemon, connect):
    daemon = start_daemon("--gateway", ME, "--max-per-peer", 2)
    for address in "192.0.2.1", "::ffff:192.0.2.1", "2001:db8::1", "2001:db8::2%eth0":
        visitor = connect(daemon)
        visitor.ask("speak_for", address=address)
        visitor.ask("speak_for", address="192.0.2.99")  # it is that visitor for good
        game = visitor.ask("new_game").game
    assert visitor.refusal("remove", game_id=game.id) == "NOT_ALLOWED"
    gateway = connect(daemon)
    assert gateway.refusal("speak_for", address="2001:db8::3") == "BUSY"
    assert gateway.refusal("speak_for", address="example.org") == "INVALID"
    assert peers_listed(gateway) == ["192.0.2.1", "192.0.2.1", "2001:db8::/64", "2001:db8::/64"]
    gateway.ask("watch", game_id=game.id)
    assert gateway.refusal("speak_for", address="192.0.2.2") == "NOT_ALLOWED"


@pytest.mark.parametrize("flags, transport", [([], "unix"), (["--gateway", ME], "tcp")])
def test_anyone_elses_claim_is_ignored(start_daemon, connect, flags, transport):
    daemon = start_daemon(*flags)
    client = connect(getattr(daemon, transport))
    client.ask("speak_for", address="192.0.2.1")
    client.ask("new_game")
    assert peers_listed(connect(daemon))[0] in ("127.0.0.1", f"uid {os.geteuid()}")


def test_a_gateway_must_be_a_user(directory):
    result = run_daemon(directory, "--gateway", "no-such-user")
    assert result.returncode == 2 and "no-such-user" in result.stderr
