"""Finished rounds are kept whichever daemon hosted them."""

import json

import pytest

from release import FIRST, SECOND

NEARLY_WON = "--first", "me", "--opening", "a1a2b1b2"


@pytest.mark.only(FIRST)
def test_rounds_on_the_old_daemon_are_kept_and_reviewed_on_a_new_one(new_client, old_daemon,
                                                                     new_daemon):
    new_client.run(old_daemon, *NEARLY_WON, typed="a3\nundo\nc1\n")
    new_client.run(old_daemon, *NEARLY_WON)
    history = json.loads(new_client.run(old_daemon, "history", "--json"))
    assert history["unfinished"] == [{"id": 2, "reachable": False}]
    assert [round["winner"] for round in history["finished"]] == ["X"]
    assert ";B[ca])" in new_client.run(old_daemon, "export")
    assert "too old to review" in new_client.run(old_daemon, "review", status=1)
    assert "You win!" in new_client.run(new_daemon, "review")


def test_the_old_clients_seat_is_in_the_history(old_client, new_client, new_daemon):
    old_client.run(new_daemon, "--first", "me", "--opening", "a1 a2")
    [game] = json.loads(new_client.run(new_daemon, "history", "--json"))["unfinished"]
    assert (game["id"], game["you"], game["to_move"]) == (1, "X", "X")


@pytest.mark.only(SECOND)
def test_each_client_reads_the_rounds_that_the_other_saved(old_client, new_client, new_daemon):
    for client, cell in (old_client, "c1"), (new_client, "a3"):
        client.run(new_daemon, *NEARLY_WON, typed=f"{cell}\n")
    for client in old_client, new_client:
        rounds = json.loads(client.run(new_daemon, "history", "--json"))["finished"]
        assert sorted(round["winner"] for round in rounds) == ["O", "X"]
