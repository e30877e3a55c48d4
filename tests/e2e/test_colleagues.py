"""Clocks, stalling, private games and games at one keyboard. tests/unit has the exact times."""

import re
import time

import pytest

from scenes import (MARK_O, MARK_X, X_WINS, catch_up, leave, resume, seat_two, take_turns,
                    wait_seconds)
from support.daemon import wait_until
from support.store import execute
from support.wire import Error, Game

MINUTE = {"base_ms": 60000, "increment_ms": 5000}


def test_the_daemon_ends_the_round_when_a_clock_runs_out(daemon, connect):
    host, guest = seat_two(connect, daemon, clock={"base_ms": 300})
    watcher = connect(daemon)
    watcher.ask("watch", game_id=host.game.id)
    take_turns(host, guest, X_WINS[:2])
    for follower in host, guest, watcher:
        game = follower.wait_for(lambda game: game.phase == Game.OVER)
        assert (game.ending, game.lost_on_time, game.winner) == (Game.ABANDONMENT, True, MARK_O)
        assert (game.x.time_left_ms, game.o.time_left_ms, game.o.wins) == (0, 300, 1)
    daemon.kill()
    assert resume(connect, daemon.start(), host).game.lost_on_time


def test_running_out_of_time_is_a_draw_if_the_opponent_can_make_no_line(daemon, connect):
    host, guest = seat_two(connect, daemon, clock={"base_ms": 300}, opening=[4, 0, 2, 6, 3, 5])
    take_turns(host, guest, [1, 7])
    game = host.wait_for(lambda game: game.phase == Game.OVER)
    assert (game.ending, game.draw_cause, game.draws) == (Game.FULL_BOARD, Game.TIME_OUT, 1)
    assert not (game.winner or game.lost_on_time or game.x.time_left_ms)
    daemon.restart()
    assert resume(connect, daemon, host).game.draw_cause == Game.TIME_OUT


def test_a_clock_runs_while_nobody_is_there_and_dates_the_ending(daemon, connect):
    host, guest = seat_two(connect, daemon, clock={"base_ms": 900})
    take_turns(host, guest, X_WINS[:2])
    observer = connect(daemon)
    leave(host, observer)
    leave(guest, observer)
    left_at = time.time()
    wait_seconds(observer, 3)
    game = observer.ask("peek", game_id=host.game.id, token=host.token).peeked
    assert game.lost_on_time and left_at - 2 < game.ended_at < time.time() - 1


def test_no_clock_runs_before_its_first_move(daemon, connect):
    host, guest = seat_two(connect, daemon, clock={"base_ms": 200}, opening=[4])
    assert guest.game.clock_stopped and guest.game.abort_in_ms == 30000
    wait_until(lambda: guest.ask("resume", game_id=host.game.id, token=guest.token)
               .game.abort_in_ms < 29700, "more than the base time to pass")
    game = guest.move(0)
    assert (game.o.time_left_ms, game.clock_stopped, game.abort_in_ms) == (200, True, 30000)
    catch_up(host, game)
    game = host.move(1)
    assert (game.x.time_left_ms, game.clock_stopped, game.abort_in_ms) == (200, False, 0)


def test_a_round_without_a_first_move_is_aborted(daemon, connect):
    host, guest = seat_two(connect, daemon, clock=MINUTE)
    daemon.stop()
    execute(daemon.database, "UPDATE store SET clock = clock + 60000")  # as if it had run on
    host, guest = resume(connect, daemon.start(), host), resume(connect, daemon, guest)
    game = guest.game
    assert (game.ending, game.aborted, game.can_offer_rematch) == (Game.WITHDRAWN, True, True)
    assert not (game.winner or game.draws or game.x.wins or game.o.wins)
    host.ask("rematch", round=1)
    assert not guest.ask("rematch", round=1).game.aborted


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


@pytest.mark.parametrize("fields", [
    {"clock": MINUTE}, {"against_person": True, "clock": {}},
    {"together": True, "clock": {"base_ms": 86400001}}, {"together": True, "against_person": True},
    {"together": True, "clock": {"base_ms": 1, "increment_ms": 86400001}},
    {"together": True, "guest_name": "\x1b"}])
def test_what_cannot_be_set_up_is_invalid(daemon, connect, fields):
    assert connect(daemon).refusal("new_game", **fields) == "INVALID"


def test_a_person_who_stalls_can_be_claimed_against(start_daemon, connect):
    host, guest = seat_two(connect, start_daemon("--stall-after", 1))
    take_turns(host, guest, X_WINS[:2])
    assert host.game.stall_after_seconds == 1 == guest.game.stall_in_seconds
    wait_until(lambda: not guest.request("claim", revision=4).error.code, "the claim")
    game = host.wait_for(lambda game: game.phase == Game.OVER)
    assert (game.ending, game.lost_by_stalling, game.winner) == (Game.ABANDONMENT, True, MARK_O)
    assert not game.lost_on_time and not game.stall_after_seconds


@pytest.mark.parametrize("after, fields", [(0, {}), (1, {"clock": MINUTE})])
def test_nobody_stalls_with_a_clock_or_where_that_is_off(start_daemon, connect, after, fields):
    _, guest = seat_two(connect, start_daemon("--stall-after", after), **fields)
    wait_seconds(guest, after)
    assert guest.refusal("claim", revision=2) == "NOT_ALLOWED"
    assert guest.game.stall_after_seconds == 0


@pytest.mark.parametrize("in_memory", [True, False], ids=["followed", "only stored"])
def test_without_its_code_a_private_game_looks_like_none(daemon, connect, in_memory):
    host, stranger = connect(daemon), connect(daemon.tcp)
    game = host.ask("new_game", against_person=True, is_private=True).game
    if not in_memory:
        leave(host, observer=stranger)
    assert stranger.ask("list_games").game_list.total == 0
    assert not stranger.ask("list_games", lobby_order=True).game_list.games
    assert stranger.refusal("join") == "NO_GAME"
    for kind in "join", "watch":
        missing = stranger.request(kind, game_id=game.id + 1).error
        assert stranger.request(kind, game_id=game.id).error == missing
        assert stranger.request(kind, game_id=game.id, code="CCCCC-CCCCC").error == missing


def test_a_code_survives_a_crash_may_be_typed_loosely_and_is_never_logged(start_daemon, connect):
    daemon = start_daemon("--log-level", "debug")
    host = connect(daemon)
    code = host.ask("new_game", against_person=True, is_private=True).game.code
    assert re.fullmatch(r"[A-Z][A-Z2-9]{4}-[A-Z2-9]{5}", code)
    log = daemon.log
    daemon.kill()
    host = resume(connect, daemon.start(), host)
    assert host.game.code == code
    connect(daemon).ask("watch", code=code.replace("-", ""))
    connect(daemon).ask("join", code=code.lower().replace("-", " "), token=bytes(16))
    assert connect(daemon).refusal("join", code=code) == "NO_SEAT"
    assert host.wait_for(lambda game: game.phase == Game.PLAYING).watchers == 1
    assert not any(part in log + daemon.log for part in code.split("-"))


def test_guessing_codes_is_slowed_down_on_all_of_a_peers_connections(start_daemon, connect):
    daemon = start_daemon("--max-per-peer", 0)
    code = connect(daemon).ask("new_game", against_person=True, is_private=True).game.code
    guesses = [connect(daemon, peer=1).refusal("watch", code=f"CCCCC-{n:05}") for n in range(130)]
    assert 100 <= guesses.count("NO_GAME") <= 101 + connect(daemon).status().uptime_seconds // 10
    refused = connect(daemon, peer=1).request("join", code=code).error
    assert (refused.code, refused.cause) == (Error.BUSY, Error.WRONG_CODES)
    connect(daemon, peer=2).ask("join", code=code)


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


def test_a_peek_shows_the_seats_game_and_disturbs_nobody(daemon, connect):
    host, guest = seat_two(connect, daemon)
    looker = connect(daemon)
    reply = looker.ask("peek", game_id=guest.game.id, token=guest.token)
    assert (reply.peeked.you, reply.peeked.x.name) == (MARK_O, "Ann")
    assert not reply.HasField("game") and reply.peeked.watchers == 0
    assert looker.refusal("peek", game_id=guest.game.id, token=bytes(16)) == "NO_GAME"
    guest.ask("resign", round=1)
    assert not guest.updates
