"""Clocks and stalling. tests/unit has the exact times."""

import time

import pytest

from scenes import (MARK_O, X_WINS, catch_up, claim, leave, peek, resume, seat_two, take_turns,
                    wait_seconds, watch)
from support.daemon import wait_until
from support.store import advance_game_time
from support.wire import Game

MINUTE = {"base_ms": 60000, "increment_ms": 5000}


def test_the_daemon_ends_the_round_when_a_clock_runs_out(daemon, connect):
    host, guest = seat_two(connect, daemon, clock={"base_ms": 300})
    watcher = watch(connect, daemon, host.game)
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
    game = peek(observer, host)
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
    advance_game_time(daemon, 60000)
    host, guest = resume(connect, daemon, host), resume(connect, daemon, guest)
    game = guest.game
    assert (game.ending, game.aborted, game.can_offer_rematch) == (Game.WITHDRAWN, True, True)
    assert not (game.winner or game.draws or game.x.wins or game.o.wins)
    host.ask("rematch", round=1)
    assert not guest.ask("rematch", round=1).game.aborted


def test_a_person_who_stalls_can_be_claimed_against(start_daemon, connect):
    host, guest = seat_two(connect, start_daemon("--stall-after", 1))
    take_turns(host, guest, X_WINS[:2])
    assert host.game.stall_after_seconds == 1 == guest.game.stall_in_seconds
    wait_until(lambda: not claim(guest).error.code, "the claim")
    game = host.wait_for(lambda game: game.phase == Game.OVER)
    assert (game.ending, game.lost_by_stalling, game.winner) == (Game.ABANDONMENT, True, MARK_O)
    assert not game.lost_on_time and not game.stall_after_seconds


@pytest.mark.parametrize("after, fields", [(0, {}), (1, {"clock": MINUTE})])
def test_nobody_stalls_with_a_clock_or_where_that_is_off(start_daemon, connect, after, fields):
    _, guest = seat_two(connect, start_daemon("--stall-after", after), **fields)
    wait_seconds(guest, after)
    assert guest.refusal("claim", revision=2) == "NOT_ALLOWED"
    assert guest.game.stall_after_seconds == 0
