"""Games between people, and their watchers."""

import pytest

from scenes import (LARGEST, MARK_O, MARK_X, OPPONENT, X_WINS, catch_up, claim, host_game, leave,
                    resume, seat_two, take_turns, watch)
from support.daemon import wait_until
from support.wire import Error, Game, pb


def claim_clock(player):
    return player.request("undo").game.claim_in_seconds  # a refusal carries the game


def test_a_join_starts_the_first_round(daemon, connect):
    host = host_game(connect, daemon, name="Ann", first=OPPONENT, level=pb.LEVEL_MASTER)
    waiting = host.game
    assert (waiting.phase, waiting.round, waiting.you) == (Game.WAITING, 0, MARK_O)
    assert not (waiting.to_move or waiting.HasField("x") or waiting.o.level)
    reply = connect(daemon.tcp).ask("join", name="Bob")
    assert len(reply.token) == 16 and reply.token != host.token
    game = catch_up(host, reply.game)
    assert (game.phase, game.round) == (Game.PLAYING, 1)
    assert (game.to_move, reply.game.you) == (MARK_X, MARK_X)
    assert game.x == pb.Player(name="Bob", connected=True)
    assert game.o.name == "Ann"


def test_join_takes_the_longest_waiting_game_whose_host_is_there(daemon, connect):
    absent, second, third = (host_game(connect, daemon) for _ in range(3))
    leave(absent, observer=third)
    assert connect(daemon).ask("join").game.id == second.game.id
    assert connect(daemon).ask("join").game.id == third.game.id
    assert connect(daemon).refusal("join") == "NO_GAME"


@pytest.mark.parametrize("by_id, refusal", [(True, Error.NO_SEAT), (False, Error.NO_GAME)])
def test_of_20_simultaneous_joins_one_succeeds(daemon, connect, by_id, refusal):
    host = host_game(connect, daemon)
    guests = [connect(daemon) for _ in range(20)]
    with daemon.paused():
        for number, guest in enumerate(guests):
            guest.send("join", game_id=host.game.id if by_id else 0, name=str(number))
    codes = [guest.reply().error.code for guest in guests]
    assert sorted(codes) == [0] + [refusal] * 19
    assert sum(bool(guest.token) for guest in guests) == 1
    assert host.wait_for(lambda game: game.round == 1).o.name == str(codes.index(0))


@pytest.mark.parametrize("order", [1, -1], ids=["withdrawal first", "join first"])
def test_of_a_withdrawal_and_a_join_that_cross_one_succeeds(daemon, connect, order):
    host, guest = host_game(connect, daemon), connect(daemon)
    guest.ask("ping")
    requests = [(host, host.encode("resign", round=0)),
                (guest, guest.encode("join", game_id=host.game.id))]
    with daemon.paused():
        for client, data in requests[::order]:
            client.socket.sendall(data)
    withdrawal, join = host.reply(), guest.reply()
    game = withdrawal.game
    assert (withdrawal.error.code, join.error.code, game.phase, game.ending) in [
        (0, Error.GAME_OVER, Game.OVER, Game.WITHDRAWN), (Error.STALE, 0, Game.PLAYING, 0)]
    assert not (game.winner or game.x.wins or game.o.wins or game.draws)


@pytest.mark.parametrize("moves", [0, 1])
@pytest.mark.parametrize("way", ["resign", "claim"])
def test_a_round_is_aborted_until_both_have_moved(start_daemon, connect, way, moves):
    daemon = start_daemon("--claim-after", 0)
    host, guest = seat_two(connect, daemon)
    take_turns(host, guest, X_WINS[:moves])
    leave(guest, observer=host)
    game = host.ask(way, **{"round": 1} if way == "resign" else {"revision": 2 + moves}).game
    assert (game.ending, game.aborted, game.x.wins, game.o.wins) == (Game.WITHDRAWN, True, 0, 0)
    daemon.restart()
    for player in host, guest:
        game = resume(connect, daemon, player).ask("rematch", round=1).game
    assert (game.round, game.x.name) == (2, "Ann")


def test_a_claim_by_a_side_that_can_make_no_line_is_a_draw(start_daemon, connect):
    daemon = start_daemon("--claim-after", 0)
    host, guest = seat_two(connect, daemon)
    take_turns(host, guest, [4, 0, 2, 6, 3, 5, 1, 7])
    leave(guest, observer=host)
    assert host.game.x.cannot_win
    claim(host)
    daemon.restart()
    game = resume(connect, daemon, host).game
    assert (game.ending, game.drawn_by_claim, game.draws) == (Game.FULL_BOARD, True, 1)


def test_both_asking_for_a_rematch_in_the_same_instant_start_one_round(daemon, connect):
    players = seat_two(connect, daemon)
    take_turns(*players, X_WINS)
    with daemon.paused():
        for player in players:
            player.send("rematch", round=1)
    for player in players:
        assert not player.reply().HasField("error")
        game = player.wait_for(lambda game: game.phase == Game.PLAYING)
        assert game.round == 2 and not (game.x.wants_rematch or game.o.wants_rematch)


def test_resuming_replaces_the_seats_other_connection(daemon, connect):
    host, guest = seat_two(connect, daemon)
    successor = resume(connect, daemon, host)
    notice = host.receive()
    assert (notice.id, notice.error.code, notice.HasField("game")) == (0, Error.REPLACED, False)
    assert host.refusal("move", revision=successor.game.revision) == "NO_SEAT"
    leave(host, observer=guest)
    assert catch_up(guest, successor.move(4)).x.connected


def test_resuming_ones_own_seat_replaces_nobody(daemon, connect):
    host, _ = seat_two(connect, daemon)
    host.ask("resume", game_id=host.game.id, token=host.token)
    host.move(4)
    assert not any(update.HasField("error") for update in host.updates)


def test_an_absence_can_be_claimed_once_it_is_long_enough(start_daemon, connect):
    host, guest = seat_two(connect, start_daemon("--claim-after", 1))
    take_turns(host, guest, X_WINS[:2])
    guest.close()
    wait_until(lambda: not claim(host).HasField("error"), "the claim")
    game = host.game
    assert (game.ending, game.winner, game.x.wins) == (Game.ABANDONMENT, MARK_X, 1)
    assert claim(host).error.code == Error.GAME_OVER


def test_coming_back_stops_the_clock(start_daemon, connect):
    daemon = start_daemon("--claim-after", 1)
    host, guest = seat_two(connect, daemon)
    guest.close()
    host.wait_for(lambda game: not game.o.connected)
    wait_until(lambda: claim_clock(host) == 0, "the claim to fall due")
    resume(connect, daemon, guest)
    assert claim(host).error.code == Error.NOT_ALLOWED
    assert host.game.o.connected and host.game.claim_in_seconds == 0


def test_downtime_is_charged_to_nobody(start_daemon, connect):
    daemon = start_daemon("--claim-after", 1000)
    host, guest = seat_two(connect, daemon)
    guest.close()
    assert host.wait_for(lambda game: not game.o.connected).claim_in_seconds == 1000
    wait_until(lambda: claim_clock(host) < 1000, "the clock to run")
    daemon.kill()
    host = resume(connect, daemon.start(), host)
    assert host.game.claim_in_seconds == 1000
    assert claim(host).error.code == Error.NOT_ALLOWED


def test_players_and_watcher_carry_on_after_sigkill(daemon, connect):
    host, guest = seat_two(connect, daemon)
    take_turns(host, guest, X_WINS[:3])
    daemon.kill()
    daemon.start()
    watcher = watch(connect, daemon, host.game)
    assert watcher.game.moves == X_WINS[:3] and not watcher.game.x.connected
    take_turns(resume(connect, daemon, host), resume(connect, daemon, guest), X_WINS[3:])
    assert watcher.wait_for(lambda game: game.winner).moves == X_WINS


def test_a_token_reaches_only_its_owner_and_never_the_log(start_daemon, connect):
    daemon = start_daemon("--log-level", "debug")
    host = host_game(connect, daemon)
    watcher, guest = watch(connect, daemon, host.game), connect(daemon)
    guest.ask("join")
    successor = connect(daemon)
    successor.send("resume", game_id=host.game.id, token=guest.token)
    seen = [successor.reply(), watcher.ask("list_games"), *watcher.updates]
    daemon.stop()
    seen += [response for client in (host, guest, watcher) for response in client.receive_all()]
    for token in host.token, guest.token:
        assert not any(token in response.SerializeToString() for response in seen)
        assert token.hex() not in daemon.log.lower()
        assert token.decode(errors="replace") not in daemon.log


def test_watchers_are_counted_but_announced_to_nobody(daemon, connect):
    host, _ = seat_two(connect, daemon)
    watchers = [watch(connect, daemon, host.game) for _ in range(3)]
    leave(watchers[0], observer=host)
    assert host.move(4).watchers == 2
    assert not host.updates


def test_500_watchers_and_one_who_never_reads_do_not_hold_the_players_up(daemon, connect):
    host, guest = seat_two(connect, daemon, rules={**LARGEST, "in_a_row": 19})
    deaf, *watchers = (watch(connect, daemon, host.game) for _ in range(500))
    deaf.socket.sendall(deaf.encode("watch", game_id=host.game.id) * 2000)  # fills its socket
    take_turns(host, guest, range(20))
    assert all(catch_up(watcher, host.game).moves == list(range(20)) for watcher in watchers)


def test_the_list_holds_games_with_a_player_connected(daemon, connect):
    waiting, deserted = host_game(connect, daemon, name="Cy"), host_game(connect, daemon)
    host, _ = seat_two(connect, daemon)
    client = watch(connect, daemon, deserted.game)
    host.move(4)
    leave(deserted, observer=client)
    games = client.ask("list_games").game_list.games
    assert [(game.id, game.x.name, game.phase) for game in games] == [
        (waiting.game.id, "Cy", Game.WAITING), (host.game.id, "Ann", Game.PLAYING)]
    assert not any(game.cells or game.moves for game in games)
    assert list(client.ask("list_games", waiting_only=True).game_list.games) == games[:1]


def test_the_list_comes_in_pages_of_100(daemon, connect):
    hosts = [host_game(connect, daemon, name="n" * 64, rules=LARGEST) for _ in range(101)]
    ids = [host.game.id for host in hosts]
    for after_id, expected, more in [(0, ids[:100], True), (ids[0], ids[1:], False),
                                     (ids[99], ids[100:], False), (2**64 - 1, [], False)]:
        page = hosts[0].ask("list_games", after_id=after_id).game_list
        assert ([game.id for game in page.games], page.more) == (expected, more)


def test_a_join_with_its_own_token_can_be_sent_again(daemon, connect):
    host, lost, again, stranger = (connect(daemon) for _ in range(4))
    join = {"game_id": host.ask("new_game", against_person=True).game.id, "token": bytes(range(16))}
    first = lost.ask("join", **join)
    second = again.ask("join", **join)
    assert first.token == second.token == join["token"] and second.game.revision == 2
    assert stranger.refusal("join", game_id=host.game.id, token=bytes(16)) == "NO_SEAT"
    assert stranger.refusal("join", game_id=host.game.id, token=host.token) == "NO_SEAT"
    assert stranger.refusal("join", game_id=host.game.id, token=b"short") == "INVALID"
    assert stranger.refusal("join", token=bytes(16)) == "INVALID"


def test_a_watcher_is_refused_a_game_that_only_has_the_same_id(start_daemon, connect):
    watched, other = (connect(start_daemon()).ask("new_game").game for _ in range(2))
    assert watched.id == other.id and 0 != watched.instance != other.instance
    daemon = start_daemon()
    game = connect(daemon).ask("new_game").game
    watcher = connect(daemon)
    assert watcher.refusal("watch", game_id=game.id, instance=watched.instance) == "NO_GAME"
    assert watcher.ask("watch", game_id=game.id, instance=game.instance).game.watchers == 1


def test_one_keyboard_plays_both_sides_with_undo_score_and_review(daemon, connect):
    pair = connect(daemon)
    game = pair.ask("new_game", together=True, name="Ann", guest_name="Bob").game
    assert (game.together, game.x.name, game.o.name, game.o.connected) == (True, "Ann", "Bob", True)
    assert [pair.move(cell).you for cell in X_WINS] == [MARK_O, MARK_X, MARK_O, MARK_X, MARK_X]
    assert pair.game.x.wins == 1
    game = pair.ask("undo", revision=pair.game.revision).game
    assert (game.moves, game.x.wins) == (X_WINS[:4], 0)
    assert pair.ask("analyze", ply=4).analysis.choices[0].cell == X_WINS[4]
    assert pair.refusal("claim", revision=game.revision) == "NOT_ALLOWED"
    assert connect(daemon).refusal("join", game_id=game.id) == "NO_SEAT"

    daemon.restart()
    pair = resume(connect, daemon, pair)
    pair.move(8)
    assert pair.ask("resign", round=1).game.winner == MARK_X
    game = pair.ask("rematch", round=1).game
    assert (game.round, game.x.name, game.o.wins, game.you) == (2, "Bob", 1, MARK_X)


@pytest.mark.parametrize("exact", [False, True])
def test_a_fair_opening_follows_the_seed_and_is_replayed_with_sides_swapped(daemon, connect, exact):
    player = connect(daemon)
    rules = {"width": 15, "height": 15, "exact": exact}
    games = [player.ask("new_game", rules=rules, together=True, fair_opening=True, seed=seed,
                        name="Ann").game for seed in (1, 2, 3, 4, 1)]
    assert games[0].moves == games[-1].moves and len({tuple(game.moves) for game in games}) > 1
    assert all(game.opening_count == len(game.moves) > 0 for game in games)
    player.ask("resign", round=1)
    daemon.restart()
    game = resume(connect, daemon, player).ask("rematch", round=1).game
    assert (game.moves, game.o.name, game.fair_opening) == (games[0].moves, "Ann", True)
    player = connect(daemon)
    assert player.refusal("new_game", rules=rules, fair_opening=True, opening=[0]) == "INVALID"
    for other in {}, {**rules, "width": 19}, {**rules, "in_a_row": 4}:
        error = player.request("new_game", rules=other, fair_opening=True).error
        assert (error.code, error.cause) == (Error.INVALID, Error.NO_FAIR_OPENING)
