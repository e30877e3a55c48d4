"""A released client cannot see offers, but bears every ending that is new."""

import sqlite3
from contextlib import closing

from support.wire import Error, pb

DEAD = {"rules": {"width": 4, "height": 4}, "opening": [0, 1, 6, 7, 9, 8, 15, 14, 3, 5, 2, 12]}


def meet(old_client, daemon, connect, **new_game):
    """Returns today's host, who plays X, and the released guest."""
    host = connect(daemon)
    host.ask("new_game", against_person=True, **new_game)
    guest = old_client.start(daemon, "join")
    host.wait_for(lambda game: game.round == 1)
    guest.wait_for("Round 1")
    return host, guest


def test_it_is_offered_nothing_but_a_rematch(old_client, new_daemon, connect):
    host, guest = meet(old_client, new_daemon, connect)
    reply = host.request("offer", revision=host.game.revision, kind=pb.Offer.DRAW)
    assert reply.error.cause == Error.OFFER_UNSEEN and reply.game.o.ignores_offers
    host.ask("resign", round=1)
    host.ask("offer", revision=host.game.revision, kind=pb.Offer.REMATCH)
    guest.wait_for("You win!")
    guest.type("yes\r")
    host.wait_for(lambda game: game.round == 2)


def test_it_sees_a_draw_in_a_dead_position(old_client, new_daemon, connect):
    host, guest = meet(old_client, new_daemon, connect, **DEAD)
    host.ask("offer", revision=host.game.revision, kind=pb.Offer.DRAW)
    guest.wait_for("draw")
    guest.type("no\r")
    assert guest.wait_exit() == 0


def test_it_sees_an_aborted_round_as_withdrawn(old_client, new_daemon, connect):
    _, guest = meet(old_client, new_daemon, connect, clock={"base_ms": 1000})
    new_daemon.stop()
    with closing(sqlite3.connect(new_daemon.database)) as database:
        database.executescript("UPDATE store SET clock = clock + 30000")  # as if it had run on
    new_daemon.start()
    guest.wait_for("withdrawn")
