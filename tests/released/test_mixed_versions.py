"""A program written against a release keeps working, on either side of the socket."""

import re

import pytest

from release import FIRST

NEARLY_WON = "--first", "me", "--opening", "a1 a2 b1 b2"


def test_a_round_with_a_hint_an_undo_a_review_and_a_rematch(mixed):
    client, daemon = mixed
    output = client.run(daemon, *NEARLY_WON, typed="a3\nundo\nhint\nc1\nreview\nyes\n")
    assert re.search(r"(?s)You lose!.*Hint: c1.*You win!.*Round 2", output), output


@pytest.mark.parametrize("level", ["easy", "classic", "hard", "master"])
def test_each_level_answers_on_a_big_board(mixed, level):
    client, daemon = mixed
    output = client.run(daemon, "--board", "gomoku", "--level", level, "--first", "me",
                        "--opening", "h8 a1 i8 b1 j8 c1 k8 d1", typed="o15\n")
    assert f"Computer ({level})" in output
    assert "The computer plays e1" in output and "You lose!" in output


@pytest.mark.only(FIRST)
def test_a_daemon_without_chances_still_gives_the_proved_mistakes(new_client, old_daemon):
    old_daemon.flags += ["--think-ms", 200]
    old_daemon.restart()
    output = new_client.run(old_daemon, "--first", "me", "--board", "gomoku",
                            "--opening", "h8 h7 i8 i9 j8 a1 k8 g8", typed="resign\nreview\n")
    assert re.search(r"Move 6, O at a1, loses by force; [fgkl]8 might have held", output), output
    assert "%" not in output


def test_a_refusal_is_understood(mixed):
    client, daemon = mixed
    assert "no game 7" in client.run(daemon, "watch", 7, status=1)


def test_list_and_status(mixed, connect):
    client, daemon = mixed
    connect(daemon).ask("new_game", against_person=True, name="Ada")
    assert re.search(r"(?m)^1 +Ada .*3x3.* waiting$", client.run(daemon, "list"))
    assert re.search(r"Stored games: +1\n", client.run(daemon, "status"))


def test_a_game_is_left_and_resumed(mixed):
    client, daemon = mixed
    client.run(daemon, *NEARLY_WON)
    daemon.restart()
    assert "You win!" in client.run(daemon, "resume", typed="c1\n")


@pytest.mark.parametrize("server", ["old_daemon", "new_daemon"])
@pytest.mark.parametrize("hosting", ["old", "new"])
def test_the_two_clients_play_each_other(request, old_client, new_client, server, hosting):
    daemon = request.getfixturevalue(server)
    first, second = (old_client, new_client) if hosting == "old" else (new_client, old_client)
    host = first.start(daemon, "host", "--first", "me", "--name", "Ada")
    host.wait_for("tictactoe join")
    guest = second.start(daemon, "join", "--name", "Bo")
    watcher = second.start(daemon, "watch", 1)
    watcher.wait_for("Ada")
    host.wait_for("Your move (X)")
    host.type("b2\r")
    guest.wait_for("Your move (O)")
    guest.type("resign\ryes\r" if second is new_client else "resign\r")  # it asks first
    host.wait_for("You win!")
    watcher.wait_for("Ada wins")
