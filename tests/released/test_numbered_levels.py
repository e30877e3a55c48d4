"""The first release knows only the four names."""

import pytest

from release import FIRST
from support.wire import Game

pytestmark = pytest.mark.only(FIRST)


def test_a_number_that_an_old_daemon_ignores_withdraws_the_game(new_client, old_daemon, connect):
    output = new_client.run(old_daemon, "--first", "me", "--level", 9, status=1)
    assert "too old for '--level 1..12'" in output and "Game 1" not in output
    assert connect(old_daemon).ask("watch", game_id=1).game.phase == Game.OVER


def test_the_number_of_a_name_works_with_an_old_daemon(new_client, old_daemon):
    assert "Computer (hard)" in new_client.run(old_daemon, "--first", "me", "--level", 7)


def test_an_old_client_sees_the_name_below_and_changes_nothing(old_client, new_client, new_daemon):
    new_client.run(new_daemon, "--first", "me", "--level", 9)
    assert "Computer (hard)" in old_client.run(new_daemon, "resume", typed="b2\n")
    assert "Computer (level 9)" in new_client.run(new_daemon, "resume")
