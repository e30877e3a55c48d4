"""A program that follows a release's protocol keeps working. Each release's client is one."""

import re

import pytest

from release import FIRST, NEARLY_WON, SECOND
from support.daemon import Daemon, wait_until
from support.store import advance_game_time
from support.wire import pb

DEAD = {"rules": {"width": 4, "height": 4}, "opening": [0, 1, 6, 7, 9, 8, 15, 14, 3, 5]}


@pytest.fixture
def meet(old_client, connect):
    def meet_on(daemon: Daemon, first_moves=(), **new_game):
        """Returns today's host, who plays X, and the released guest."""
        host = connect(daemon)
        host.ask("new_game", against_person=True, **new_game)
        guest = old_client.start(daemon, "join")
        host.wait_for(lambda game: game.round == 1)
        guest.wait_for("Round 1")
        if first_moves:
            host.move(first_moves[0])
            guest.wait_for("Your move")
            guest.type(f"{first_moves[1]}\r")
            host.wait_for(lambda game: game.to_move == game.you)
        return host, guest
    return meet_on


def offer(player, kind):
    player.ask("offer", revision=player.game.revision, kind=kind)


def test_a_round_with_a_hint_an_undo_a_review_and_a_rematch(old_client, daemon):
    output = old_client.run(daemon, *NEARLY_WON, typed="a3\nundo\nhint\nc1\nreview\nyes\n")
    assert re.search(r"(?s)You lose!.*Hint: c1.*You win!.*Round 2", output), output


@pytest.mark.parametrize("level", ["easy", "classic", "hard", "master"])
def test_each_level_answers_on_a_big_board(old_client, daemon, level):
    output = old_client.run(daemon, "--board", "gomoku", "--level", level, "--first", "me",
                            "--opening", "h8 a1 i8 b1 j8 c1 k8 d1", typed="o15\n")
    assert f"Computer ({level})" in output
    assert "The computer plays e1" in output and "You lose!" in output


def test_a_game_is_left_and_resumed(old_client, daemon):
    old_client.run(daemon, *NEARLY_WON)
    daemon.restart()
    assert "You win!" in old_client.run(daemon, "resume", typed="c1\n")


def test_it_lists_and_watches_games_and_cannot_enter_a_private_one(old_client, daemon, connect):
    connect(daemon).ask("new_game", against_person=True, is_private=True)
    connect(daemon).ask("new_game", against_person=True, clock={"base_ms": 60000})
    pair = connect(daemon)
    pair.ask("new_game", together=True, name="Ada", rules={"exact": True})
    assert re.search(r"Stored games: +3\n", old_client.run(daemon, "status"))
    watcher = old_client.start(daemon, "watch", 3)
    pair.move(4)
    watcher.wait_for("Ada plays b2")
    assert {"2", "3"} <= set(re.findall(r"(?m)^\d+", old_client.run(daemon, "list")))
    assert "no game 1" in old_client.run(daemon, "join", 1, status=1)


@pytest.mark.only(FIRST, SECOND)
def test_it_plays_on_past_an_offer_that_it_cannot_see(meet, daemon):
    host, guest = meet(daemon, first_moves=(0, "b2"))
    offer(host, pb.Offer.DRAW)
    host.move(1)
    guest.wait_for("plays b1")
    guest.type("c1\r")
    host.wait_for(lambda game: game.x.lapsed_offer == pb.Offer.DRAW)
    host.ask("resign", round=1)
    offer(host, pb.Offer.REMATCH)
    guest.wait_for("You win!")
    guest.type("yes\r")
    host.wait_for(lambda game: game.round == 2)


def test_it_loses_on_time(meet, daemon):
    host, guest = meet(daemon, first_moves=(0, "b2"), clock={"base_ms": 600})
    host.move(1)
    guest.wait_for("You lose!")


@pytest.mark.parametrize("way", ["offer", "claim"])
def test_it_sees_a_draw_in_a_dead_position(meet, start_daemon, way):
    host, guest = meet(start_daemon("--stall-after", 1), first_moves=(2, "a4"), **DEAD)
    host.move(4)
    fields = {"kind": pb.Offer.DRAW} if way == "offer" else {}
    wait_until(lambda: not host.request(way, revision=host.game.revision, **fields).error.code)
    guest.wait_for_match("(?i)draw[.!]")


def test_it_sees_an_aborted_round(meet, daemon):
    _, guest = meet(daemon, clock={"base_ms": 1000})
    advance_game_time(daemon, 30000)
    guest.wait_for_match("withdrawn|aborted")


def test_it_stops_when_its_game_is_removed(old_client, daemon, connect):
    player = old_client.start(daemon, *NEARLY_WON)
    player.wait_for("Your move")
    connect(daemon).ask("remove", game_id=1)
    player.wait_for_match("no longer has game 1|removed")
