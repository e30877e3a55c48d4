"""The files that a released client saved open whole."""

import json

import pytest

from release import NEARLY_WON, SECOND, THIRD
from support.daemon import DAEMON


def test_its_seats_are_listed_and_resumed(old_client, new_client, daemon):
    old_client.run(daemon, *NEARLY_WON)
    old_client.run(daemon, "--first", "me", "--opening", "a3 a2 b3 b2")
    games = json.loads(new_client.run(daemon, "history", "--json"))["unfinished"]
    assert sorted((game["id"], game["you"]) for game in games) == [(1, "X"), (2, "X")]
    assert "You win!" in new_client.run(daemon, "resume", 1, typed="c1\n")
    assert "You win!" in new_client.run(daemon, "resume", typed="c3\n")


def test_a_game_goes_on_after_both_programs_are_upgraded(old_client, old_daemon, new_client):
    old_client.run(old_daemon, *NEARLY_WON)
    old_daemon.stop()
    old_daemon.program = DAEMON
    assert "You win!" in new_client.run(old_daemon.start(), "resume", typed="c1\n")


@pytest.mark.only(SECOND, THIRD)
def test_its_rounds_are_listed_as_it_listed_them_and_reviewed(old_client, new_client, daemon):
    for typed in "resign\n", "a3\n", "c1\n":
        old_client.run(daemon, *NEARLY_WON, typed=typed)
    old, new = (json.loads(client.run(daemon, "history", "--json"))["finished"]
                for client in (old_client, new_client))
    assert sorted(round["winner"] for round in old) == ["O", "O", "X"]
    for before, after in zip(old, new, strict=True):
        assert before.pop("rules").items() <= after["rules"].items()
        assert before.items() <= after.items()
    assert "You win!" in new_client.run(daemon, "review")


@pytest.mark.only(THIRD)
def test_its_draw_keeps_its_cause(old_client, new_client, daemon):
    old_client.run(daemon, "together", typed="b2\ndraw\n")
    [drawn] = json.loads(new_client.run(daemon, "history", "--json"))["finished"]
    assert drawn["draw_cause"] == "agreed"
