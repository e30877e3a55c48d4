"""Draws, take-backs and rematches. test_model.py tries them in every order."""

import pytest

from scenes import X_WINS, catch_up, cells_named, leave, offer, resume, seat_two, take_turns, watch
from support.wire import Error, Game, pb

Offer = pb.Offer
SEVEN_BY_SIX = {"width": 7, "height": 6, "in_a_row": 6}
DEAD = cells_named(
    "a1 b1 c2 b2 b3 c3 e4 d4 d5 e5 f6 d6 c1 d2 e1 f1 a4 a3 g2 g3 f4 e3 b5 c4 g5 a2 c5", width=7)


def test_a_draw_is_offered_seen_by_watchers_accepted_and_stored(daemon, connect):
    host, guest = seat_two(connect, daemon)
    watcher = watch(connect, daemon, host.game)
    assert host.game.can_offer_draw and not offer(host, Offer.DRAW).game.can_offer_draw
    for follower in guest, watcher:
        follower.wait_for(lambda game: game.x.offer == Offer.DRAW)
    game = offer(guest, Offer.DRAW, Offer.ACCEPT).game
    assert (game.ending, game.draw_cause, game.draws) == (Game.FULL_BOARD, Game.AGREEMENT, 1)
    daemon.kill()
    after = resume(connect, daemon.start(), host).game
    assert (after.draw_cause, after.ended_at) == (Game.AGREEMENT, game.ended_at) and game.ended_at


def test_an_offer_that_crosses_a_move_does_not_apply_to_the_new_position(daemon, connect):
    host, guest = seat_two(connect, daemon)
    take_turns(host, guest, [4])
    offer(host, Offer.TAKEBACK)
    guest.move(0)
    assert offer(guest, Offer.TAKEBACK, Offer.ACCEPT).error.code == Error.STALE
    assert offer(host, Offer.DRAW).error.code == Error.STALE  # it had not seen the move
    assert host.game.moves == [4, 0] and not host.game.x.offer


def test_coming_back_does_not_allow_a_declined_offer_again(daemon, connect):
    host, guest = seat_two(connect, daemon)
    offer(host, Offer.DRAW)
    assert offer(guest, Offer.DRAW, Offer.DECLINE).game.x.declined_offer == Offer.DRAW
    host = resume(connect, daemon, host)
    assert offer(host, Offer.DRAW).error.cause == Error.OFFER_REPEATED
    host.move(4)
    assert offer(host, Offer.DRAW).game.x.offer == Offer.DRAW


def test_a_take_back_restores_the_clocks_across_a_restart(daemon, connect):
    host, guest = seat_two(connect, daemon, clock={"base_ms": 60000, "increment_ms": 5000})
    take_turns(host, guest, [0, 1, 2, 4])
    before = guest.game
    take_turns(host, guest, [3, 5])
    daemon.kill()
    host, guest = resume(connect, daemon.start(), host), resume(connect, daemon, guest)
    offer(host, Offer.TAKEBACK)
    game = offer(guest, Offer.TAKEBACK, Offer.ACCEPT).game
    assert (game.moves, game.x, game.o) == (before.moves, before.x, before.o)


def test_a_draw_offer_stands_until_the_opponent_moves(daemon, connect):
    host, guest = seat_two(connect, daemon)
    offer(host, Offer.DRAW)
    take_turns(host, guest, [4])
    leave(host, observer=guest)
    host = resume(connect, daemon, host)
    assert host.game.x.offer == Offer.DRAW
    take_turns(host, guest, [0])
    assert (host.game.x.offer, host.game.x.lapsed_offer) == (0, Offer.DRAW)
    take_turns(host, guest, [1, 7])
    offer(host, Offer.DRAW)
    take_turns(host, guest, [2])
    assert offer(guest, Offer.DRAW).game.draw_cause == Game.AGREEMENT


@pytest.mark.parametrize("moves", [[4], [4, 0]], ids=["the opponent's", "the asker's"])
def test_any_move_ends_a_request_to_take_back(daemon, connect, moves):
    host, guest = seat_two(connect, daemon)
    take_turns(host, guest, moves)
    offer(host, Offer.TAKEBACK)
    take_turns(host, guest, [8])
    for game in host.game, guest.game:
        assert (game.x.offer, game.x.lapsed_offer, game.to_take_back) == (0, Offer.TAKEBACK, [])


@pytest.mark.parametrize("moves", [[8], [8, 2]])
def test_a_take_back_names_its_cells_before_and_after(daemon, connect, moves):
    host, guest = seat_two(connect, daemon)
    take_turns(host, guest, [4, 0, *moves])
    assert offer(host, Offer.TAKEBACK).game.to_take_back == moves
    game = offer(guest, Offer.TAKEBACK, Offer.ACCEPT).game
    assert (game.moves, game.to_take_back, game.taken_back) == ([4, 0], [], moves)
    catch_up(host, game)
    assert not host.move(1).taken_back


@pytest.mark.parametrize("kind, seen", [(Offer.DRAW, 1), (Offer.TAKEBACK, 1), (Offer.REMATCH, 3)])
def test_reconnecting_gets_no_offer_past_the_limit(daemon, connect, kind, seen):
    host, guest = seat_two(connect, daemon)
    take_turns(host, guest, X_WINS if kind == Offer.REMATCH else [4])
    made = 0
    for _ in range(10):
        host = resume(connect, daemon, host)
        made += not host.game.x.offer and not offer(host, kind).error.code
    assert made == seen


@pytest.mark.parametrize("kind", [Offer.DRAW, Offer.TAKEBACK])
@pytest.mark.parametrize("is_declined", [False, True])
def test_an_offer_outlasts_a_crash_unless_it_was_declined(daemon, connect, kind, is_declined):
    host, guest = seat_two(connect, daemon)
    take_turns(host, guest, [4])
    offer(host, kind)
    if is_declined:
        offer(guest, kind, Offer.DECLINE)
    daemon.kill()
    guest = resume(connect, daemon.start(), guest)
    assert offer(guest, kind, Offer.ACCEPT).error.code == (Error.STALE if is_declined else 0)


def test_a_declined_rematch_cannot_be_offered_again_but_can_be_accepted(daemon, connect):
    host, guest = seat_two(connect, daemon)
    take_turns(host, guest, X_WINS)
    offer(host, Offer.REMATCH)
    offer(guest, Offer.REMATCH, Offer.DECLINE)
    assert not host.wait_for(lambda game: game.x.declined_offer).can_offer_rematch
    offer(guest, Offer.REMATCH)
    assert host.wait_for(lambda game: game.o.offer).can_offer_rematch


def test_a_dead_position_is_drawn_without_consent(daemon, connect):
    host, guest = seat_two(connect, daemon, rules=SEVEN_BY_SIX, opening=DEAD[:8])
    assert not host.game.dead_position
    take_turns(host, guest, DEAD[8:])
    daemon.restart()
    host, guest = resume(connect, daemon, host), resume(connect, daemon, guest)
    assert host.game.dead_position and host.game.can_offer_draw and not host.game.ending
    game = catch_up(guest, offer(host, Offer.DRAW).game)
    assert (game.draw_cause, game.draws, game.dead_position) == (Game.DEAD_POSITION, 1, False)


@pytest.mark.parametrize("fields, is_dead", [
    ({"rules": SEVEN_BY_SIX, "opening": DEAD, "first": "OPPONENT"}, True),
    ({"rules": SEVEN_BY_SIX}, False), ({"opening": [4, 0, 2, 6, 3, 5, 1, 7]}, False)])
def test_the_computer_agrees_to_a_draw_only_in_a_dead_position(daemon, connect, fields, is_dead):
    player = connect(daemon)
    game = player.ask("new_game", **fields).game
    assert game.dead_position == game.can_offer_draw == is_dead
    reply = offer(player, Offer.DRAW)
    assert (reply.error.code, reply.game.draws) == ((0, 1) if is_dead else (Error.NOT_ALLOWED, 0))


@pytest.mark.parametrize("kind, action", [(0, 0), (4, 0), (-1, 0), (1, 3), (1, -1)])
def test_an_unknown_offer_is_invalid(daemon, connect, kind, action):
    player = connect(daemon)
    player.ask("new_game", together=True)
    assert offer(player, kind, action).error.code == Error.INVALID
