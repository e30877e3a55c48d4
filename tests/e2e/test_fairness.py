"""One peer, with however many connections, gets no more than its share. Counted, not timed."""

import re
import select
import socket

import pytest

from scenes import (HARD_TO_JUDGE, LARGEST, OPPONENT, THINK_FOR_EVER, X_WINS, finish_round,
                    is_served, leave, resident_megabytes, resume, take_turns)
from support.daemon import PATIENCE, SANITIZER, wait_until
from support.wire import Error, Game, pb

GREEDY, MODEST, THIRD = 1, 2, 3  # peers


def finished_games(player, count):
    games = []
    for _ in range(count):
        player.ask("new_game")
        games.append(player.ask("resign", round=1).game.id)
    return games


def survivors(watcher, games):
    return [game for game in games if not watcher.request("watch", game_id=game).error.code]


def test_a_flood_on_many_connections_waits_its_turn(daemon, connect):
    flooders = [connect(daemon, peer=GREEDY) for _ in range(200)]
    player = connect(daemon, peer=MODEST)
    assert all(map(is_served, [*flooders, player]))
    with daemon.paused():
        for flooder in flooders:
            flooder.socket.sendall(flooder.encode("resume", game_id=1, token=bytes(16)) * 50)
        player.send("get_status")
    assert player.reply().status.refusals < 250  # of 10,000; the loop hears of 32 sockets at first


def test_a_peer_that_never_reads_takes_bounded_memory_on_all_its_connections(daemon, connect):
    deaf = [connect(daemon) for _ in range(300)]
    observer = connect(daemon, peer=MODEST)
    game = observer.ask("new_game", rules=LARGEST).game
    before = resident_megabytes(daemon)
    for client in deaf:
        client.socket.sendall(client.encode("watch", game_id=game.id) + client.encode("undo") * 999)
    counts = [-1]
    wait_until(lambda: counts.append(observer.status().refusals) or counts[-1] == counts[-2] > 0,
               "the daemon to stop serving them")
    assert SANITIZER or resident_megabytes(daemon) < before + 20  # 64 KiB each would take 30


@pytest.mark.parametrize("restart", [False, True])
def test_room_is_made_from_the_games_of_whoever_has_the_most(start_daemon, connect, restart):
    daemon = start_daemon("--max-games", 100)
    kept = finished_games(connect(daemon, peer=MODEST), 40)
    if restart:
        daemon.restart()
    churner = connect(daemon, peer=GREEDY)
    for _ in range(500):
        churner.ask("new_game", against_person=True)
        churner.ask("resign", round=0)
    assert survivors(churner, kept) == kept and churner.status().stored_games == 100
    daemon.stop()
    assert sum(map(int, re.findall(r"to make room \(--max-games\): (\d+)", daemon.log))) == 440


def test_a_hoard_of_unfinished_games_gives_way_to_others(start_daemon, connect):
    daemon = start_daemon("--max-games", 100)
    player, hoarder = connect(daemon, peer=MODEST), connect(daemon, peer=GREEDY)
    kept = finished_games(player, 10)
    assert sum(not hoarder.request("new_game").error.code for _ in range(200)) == 90
    kept += finished_games(player, 30)
    assert survivors(player, kept) == kept


def test_an_unfinished_game_outlives_a_peer_with_more(start_daemon, connect):
    daemon = start_daemon("--max-games", 10)
    player, churner = connect(daemon, peer=MODEST), connect(daemon, peer=GREEDY)
    player.ask("new_game")
    leave(player, observer=churner)
    finished_games(churner, 50)
    resume(connect, daemon, player)


@pytest.mark.parametrize("most", [1, 2, 50])
def test_whoever_plays_whole_games_is_never_refused(start_daemon, connect, most):
    player = connect(start_daemon("--max-games", most))
    pair = player.encode("new_game") + player.encode("resign", round=1)
    player.socket.sendall(pair * 300)
    assert not any(player.reply().error.code for _ in range(600))
    for _ in range(20):
        player.ask("new_game")
        finish_round(player)
    assert player.status().stored_games == most


def test_nor_on_a_store_that_is_full_of_many_other_peers_games_in_use(start_daemon, connect):
    daemon = start_daemon("--max-games", 41)
    for peer in [*range(10, 30)] * 2:
        connect(daemon, peer=peer).ask("new_game")
    assert len(finished_games(connect(daemon, peer=MODEST), 3)) == 3


def test_watching_does_not_keep_a_game(start_daemon, connect):
    daemon = start_daemon("--keep-games", 1)
    hoarder = connect(daemon)
    games = finished_games(hoarder, 5)
    wait_until(lambda: len(survivors(hoarder, games)) <= 1, "all but the followed one to expire")


@pytest.mark.threads
def test_a_search_does_not_wait_behind_another_peers_queue(start_daemon, connect):
    daemon = start_daemon(*THINK_FOR_EVER, "--threads", 1)
    for _ in range(100):
        asker = connect(daemon, peer=GREEDY)
        asker.ask("new_game", **HARD_TO_JUDGE)
        asker.send("analyze", ply=4)
    player = connect(daemon, peer=MODEST)
    player.ask("new_game", rules=LARGEST, opening=[180, 0, 181, 18, 182, 342])
    wait_until(lambda: player.status().searches > 80, "the queue")
    assert player.ask("analyze", ply=6).analysis.verdict == pb.Analysis.WIN
    assert player.status().searches > 50


def analyze_quiet_position(asker, review=False):
    record = {"rules": LARGEST, "moves": HARD_TO_JUDGE["opening"]}
    return asker.send("analyze", record=record, ply=4, review=review)


def await_master(player):
    player.ask("new_game", first=OPPONENT, **HARD_TO_JUDGE)
    return player.wait_for(lambda game: game.to_move == game.you)


@pytest.mark.threads
@pytest.mark.parametrize("review", [False, True], ids=["hints", "reviews"])
def test_a_move_overtakes_a_crowds_analyses_even_after_a_long_search(start_daemon, connect, review):
    daemon = start_daemon("--think-ms", 400, "--threads", 1)
    player = connect(daemon)
    await_master(player)
    for peer in range(1, 101):
        analyze_quiet_position(connect(daemon, peer=peer), review)
    await_master(player)
    assert player.status().searches > 50


@pytest.mark.threads
def test_peers_that_come_and_go_do_not_starve_an_analysis(start_daemon, connect):
    daemon = start_daemon("--think-ms", 20, "--threads", 1)
    asker, visitors = connect(daemon), {}
    for peer in range(1, 100):
        visitor = connect(daemon, peer=peer)
        visitors[visitor.socket] = visitor
        analyze_quiet_position(visitor)
        if peer == 5:
            analyze_quiet_position(asker)
        if peer >= 5:
            answered, _, _ = select.select([asker.socket, *visitors], [], [], PATIENCE)
            if asker.socket in answered:
                break
            visitors.pop(answered[0]).close()
    assert peer < 15 and asker.reply().analysis.choices


def test_a_crowd_does_not_shorten_a_reviews_search(start_daemon, connect):
    daemon = start_daemon("--think-ms", 20, "--threads", 1)
    reviewers = [connect(daemon, peer=peer) for peer in range(1, 11)]
    analyze_quiet_position(reviewers[0], review=True)
    alone = reviewers[0].reply().analysis
    for reviewer in reviewers:
        analyze_quiet_position(reviewer, review=True)
    assert alone.choices and all(reviewer.reply().analysis == alone for reviewer in reviewers)


@pytest.fixture
def waiting(daemon, connect):
    hosts = [connect(daemon, peer=MODEST) for _ in range(40)]
    for host in hosts:
        host.ask("new_game", against_person=True)
    return hosts


@pytest.mark.parametrize("way", ["join the next", "resign", "watch", "close"])
def test_a_peer_that_walks_out_of_games_is_slowed_down_and_told_why(daemon, connect, waiting, way):
    guest = connect(daemon, peer=GREEDY)
    for joined, host in enumerate(waiting):
        reply = guest.request("join", game_id=host.game.id)
        if reply.error.code:
            break
        if way == "close":
            leave(guest, observer=host)
            guest = connect(daemon, peer=GREEDY)
        elif way != "join the next":
            guest.ask(way, **{"round": 1} if way == "resign" else {"game_id": host.game.id})
    assert 20 <= joined <= 22 + guest.status().uptime_seconds // 10
    assert (reply.error.code, reply.error.cause) == (Error.BUSY, Error.WALK_OUTS)
    assert "walked out" in reply.error.detail
    connect(daemon, peer=THIRD).ask("join")


def test_nor_is_a_guest_slowed_down_who_plays_or_comes_back(daemon, connect, waiting):
    for host in waiting:
        guest = connect(daemon, peer=GREEDY)
        game = guest.ask("join", game_id=host.game.id).game
        leave(guest, observer=host)
        back = connect(daemon, peer=GREEDY)
        back.ask("resume", game_id=game.id, token=guest.token)
        take_turns(host, back, X_WINS[:4])
        leave(back, observer=host)


def test_nor_a_class_whose_network_drops_once(daemon, connect):
    observer = connect(daemon)
    pairs = [(connect(daemon, peer=MODEST), connect(daemon, peer=MODEST)) for _ in range(30)]
    for host, guest in pairs:
        guest.ask("join", game_id=host.ask("new_game", against_person=True).game.id)
    for host, guest in pairs:
        leave(guest, observer)
        leave(host, observer)
    for seats in pairs:
        host, guest = (connect(daemon, peer=MODEST) for _ in seats)
        for player, seat in zip((host, guest), seats):
            player.ask("resume", game_id=seat.game.id, token=seat.token)
        take_turns(host, guest, X_WINS)
    for _ in pairs:
        game = connect(daemon, peer=MODEST).ask("new_game", against_person=True).game
        connect(daemon, peer=MODEST).ask("join", game_id=game.id)


@pytest.mark.parametrize("way", ["close", "resign"])
def test_nor_a_guest_whose_host_left_first(daemon, connect, waiting, way):
    for host in waiting:
        guest = connect(daemon, peer=GREEDY)
        guest.ask("join", game_id=host.game.id)
        leave(host, observer=guest)
        if way == "resign":
            guest.ask("resign", round=1)
        guest.socket.shutdown(socket.SHUT_WR)
        guest.receive_all()


def test_the_wrong_codes_of_a_class_do_not_lock_out_the_right_one(daemon, connect):
    code = connect(daemon).ask("new_game", against_person=True, is_private=True).game.code
    for _ in range(30):
        pupil = connect(daemon, peer=MODEST)
        assert [pupil.refusal("watch", code="CCCCC-CCCCC") for _ in range(3)] == ["NO_GAME"] * 3
        pupil.ask("watch", code=code)


def test_nor_a_program_that_joins_and_resigns_its_own_games(daemon, connect, waiting):
    guest = connect(daemon, peer=MODEST)
    for host in waiting:
        guest.ask("join", game_id=host.game.id)
        guest.ask("resign", round=1)


def test_hosts_behind_the_same_address_are_protected_too(daemon, connect, waiting):
    guest = connect(daemon, peer=MODEST)
    joined = sum(not guest.request("join").error.code for _ in waiting)
    assert 20 <= joined <= 22 + guest.status().uptime_seconds // 10


def test_having_a_second_address_do_the_leaving_escapes_nothing(daemon, connect, waiting):
    guest, accomplice = connect(daemon, peer=GREEDY), connect(daemon, peer=THIRD)
    joined = 0
    for host in waiting:
        if not guest.request("join", game_id=host.game.id).error.code:
            joined += 1
            accomplice.ask("resume", game_id=host.game.id, token=guest.token)
    assert 20 <= joined <= 22 + guest.status().uptime_seconds // 10


def test_only_the_peer_that_left_a_game_gains_by_coming_back(daemon, connect, waiting):
    guest, returner = connect(daemon, peer=GREEDY), connect(daemon, peer=GREEDY)
    joined = 0
    for host in waiting:
        joined += not guest.request("join", game_id=host.game.id).error.code
        decoy, seat = connect(daemon, peer=THIRD), connect(daemon, peer=100 + host.game.id)
        seat.ask("join", game_id=decoy.ask("new_game", against_person=True).game.id)
        leave(seat, observer=decoy)
        returner.ask("resume", game_id=decoy.game.id, token=seat.token)
        decoy.ask("resign", round=1)
    assert 20 <= joined <= 22 + guest.status().uptime_seconds // 10


def test_a_peer_may_sit_in_many_games_at_once(daemon, connect, waiting):
    for _ in waiting:
        connect(daemon, peer=GREEDY).ask("join")


def test_the_lobby_is_paged_with_waiting_games_first(daemon, connect):
    kinds = [{}, {"against_person": True}, {"together": True}, {"against_person": True}, {}]
    ids = [connect(daemon).ask("new_game", **kind).game.id for kind in kinds]
    lister = connect(daemon)

    def page(**fields):
        listed = lister.ask("list_games", lobby_order=True, **fields).game_list
        return [ids.index(game.id) for game in listed.games], listed.more, listed.total

    assert page() == ([1, 3, 2, 0, 4], False, 5)
    assert page(offset=1, limit=3) == ([3, 2, 0], True, 5)
    assert page(offset=2**32 - 1) == ([], False, 5)
    assert page(waiting_only=True, offset=1) == ([3], False, 2)
    assert connect(daemon).ask("join").game.phase == Game.PLAYING
    assert page() == ([3, 1, 2, 0, 4], False, 5)
