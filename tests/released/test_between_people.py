"""What the releases do not know of games between people, met from either side."""

import re

import pytest

from release import FIRST
from support.wire import Game

NEARLY_WON = "--first", "me", "--opening", "a1 a2 b1 b2"


@pytest.mark.parametrize("arguments, ending", [
    (["host", "--clock", "3+2"], Game.WITHDRAWN), (["host", "--private"], Game.WITHDRAWN),
    (["together"], Game.RESIGNATION), (["--exact", "--first", "me"], Game.RESIGNATION)], ids=str)
@pytest.mark.only(FIRST)
def test_a_game_that_an_old_daemon_got_wrong_is_withdrawn(new_client, old_daemon, connect,
                                                          arguments, ending):
    output = new_client.run(old_daemon, *arguments, status=1)
    assert "too old" in output and "Game 1" not in output
    assert connect(old_daemon).ask("watch", game_id=1).game.ending == ending
    assert "no saved seat" in new_client.run(old_daemon, "resume", 1, status=1)


@pytest.mark.parametrize("command", ["join", "watch"])
@pytest.mark.only(FIRST)
def test_a_code_leads_into_no_game_of_an_old_daemon(new_client, old_daemon, connect, command):
    connect(old_daemon).ask("new_game", against_person=True)
    assert "too old" in new_client.run(old_daemon, command, "K7MQ4-XW2RC", status=1)
    assert connect(old_daemon).ask("watch", game_id=1).game.phase == Game.WAITING


@pytest.mark.parametrize("server", ["old_daemon", "new_daemon"])
def test_the_list_is_in_the_lobbys_order_over_several_pages(request, new_client, connect, server):
    daemon = request.getfixturevalue(server)
    for _ in range(101):
        connect(daemon).ask("new_game")
    for _ in range(2):
        connect(daemon).ask("new_game", against_person=True)
    connect(daemon).ask("join", game_id=102)
    output = new_client.run(daemon, "list")
    assert list(map(int, re.findall(r"(?m)^\d+", output))) == [103, 102, *range(1, 102)]
    assert output.count("State") == 1


def test_the_old_client_loses_on_time(old_client, new_client, new_daemon):
    host = new_client.start(new_daemon, "host", "--clock", "0.01+0", "--first", "opponent")
    host.wait_for("tictactoe join 1")
    guest = old_client.start(new_daemon, "join", "--name", "Bo")
    for player, cell in (guest, "a1"), (host, "b2"):  # which start the clocks
        player.wait_for("Your move")
        player.type(f"{cell}\r")
    guest.wait_for("You lose!")
    host.wait_for("Bo ran out of time.")
    guest.type("no\r")
    assert guest.wait_exit() == 0


def test_the_old_client_is_claimed_against_for_stalling(old_client, new_client, start_daemon):
    daemon = start_daemon("--stall-after", 1)
    host = new_client.start(daemon, "host", "--first", "opponent")
    host.wait_for("tictactoe join 1")
    guest = old_client.start(daemon, "join")
    host.wait_for("Type claim")
    host.type("claim\r")
    guest.wait_for("You lose!")


def test_the_old_client_lists_and_watches_all_but_private_games(old_client, new_daemon, connect):
    connect(new_daemon).ask("new_game", against_person=True, is_private=True)
    connect(new_daemon).ask("new_game", against_person=True, clock={"base_ms": 60000})
    pair = connect(new_daemon)
    pair.ask("new_game", together=True, name="Ada", rules={"exact": True})
    assert re.findall(r"(?m)^\d+", old_client.run(new_daemon, "list")) == ["2", "3"]
    assert "no game 1" in old_client.run(new_daemon, "join", 1, status=1)
    watcher = old_client.start(new_daemon, "watch", 3)
    pair.move(4)
    watcher.wait_for("Ada plays b2")


@pytest.mark.only(FIRST)
def test_the_old_client_resumes_a_private_game_at_one_keyboard(old_client, new_client, new_daemon):
    new_client.run(new_daemon, "together", "--private", *NEARLY_WON)
    assert "Winning line: a2 b2 c2" in old_client.run(new_daemon, "resume", typed="a3\nc2\n")


def test_the_old_client_reads_a_seat_that_names_a_seen_round(old_client, new_client, new_daemon,
                                                             connect):
    host = new_client.start(new_daemon, "host", *NEARLY_WON)
    host.wait_for("tictactoe join 1")
    connect(new_daemon).ask("join")
    host.wait_for("Your move")
    host.type("c1\ryes\r")
    host.wait_for("to agree")
    host.type("quit\r")
    assert host.wait_exit() == 0
    assert "You win!" in old_client.run(new_daemon, "resume", 1)


@pytest.mark.only(FIRST)
def test_a_game_on_an_old_daemon_is_listed_by_its_id(new_client, old_daemon):
    new_client.run(old_daemon, *NEARLY_WON)
    assert re.search(r"(?m)^1 .*too old", new_client.run(old_daemon, "history"))
    assert "You win!" in new_client.run(old_daemon, "resume", 1, typed="c1\n")
