"""The operator's commands. The test's user is the daemon's own, and so an operator."""

import os
import re

from players import NEARLY_WON


def test_a_removed_game_ends_for_its_player_and_its_watcher(start, pipe, seats):
    player = start(*NEARLY_WON)
    player.see(player.YOUR_TURN)
    watcher = start("watch", 1)
    watcher.see_marks(4)
    assert pipe("remove", 1).stdout == "Removed game 1.\n"
    for follower in player, watcher:
        follower.wait_for("The operator removed this game.")
    assert not seats()
    assert "no game 1" in pipe("remove", 1, status=1).stderr


def test_remove_needs_an_id_and_the_unix_socket(pipe, daemon):
    pipe(*NEARLY_WON)
    assert "needs a game's id" in pipe("remove", status=2).stderr
    assert "Only root" in pipe("remove", 1, "--connect", daemon.tcp, status=1).stderr
    assert "You win!" in pipe("resume", typed="c1\n").stdout


def test_only_an_operators_list_has_the_peers(pipe, daemon, connect):
    connect(daemon).ask("new_game", against_person=True, name="Ada")
    connect(daemon.tcp).ask("join", name="Bo")
    heading, row = pipe("list").stdout.splitlines()
    assert heading.index("Peers") == row.index("uid")
    assert f"uid {os.getuid()}, 127.0.0.1" in row
    assert not re.search("Peer|uid|127", pipe("list", "--connect", daemon.tcp).stdout)
