"""Visits and the operator's commands, where one side is the release."""

import shlex
import subprocess

import pytest

from release import FIRST
from support.daemon import CLIENT, PATIENCE, private_environment

NEARLY_WON = "--first", "me", "--opening", "a1 a2 b1 b2"


@pytest.mark.only(FIRST)
def test_an_old_daemon_is_too_old_to_remove_a_game(new_client, old_daemon):
    new_client.run(old_daemon, *NEARLY_WON)
    assert "too old" in new_client.run(old_daemon, "remove", 1, status=1)
    assert "You win!" in new_client.run(old_daemon, "resume", typed="c1\n")


def test_a_visitor_plays_on_an_old_daemon(old_daemon, directory):
    variables = {"TICTACTOE_ADDRESS": old_daemon.unix, "SSH_CONNECTION": "192.0.2.7 50000 ::1 22",
                 "SSH_ORIGINAL_COMMAND": shlex.join(["play", *NEARLY_WON])}
    result = subprocess.run([CLIENT, "visit", "key"], input="c1\n", capture_output=True, text=True,
                            env={**private_environment(directory), **variables}, timeout=PATIENCE)
    assert "You win!" in result.stdout and (result.returncode, result.stderr) == (0, "")


@pytest.mark.only(FIRST)
def test_an_old_client_stops_when_its_game_is_removed(old_client, new_client, new_daemon):
    player = old_client.start(new_daemon, *NEARLY_WON)
    player.wait_for("Your move")
    new_client.run(new_daemon, "remove", 1)
    player.wait_for("no longer has game 1")
