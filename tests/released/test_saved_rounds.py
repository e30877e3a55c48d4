"""Finished rounds are kept whichever daemon hosted them."""

import json

NEARLY_WON = "--first", "me", "--opening", "a1a2b1b2"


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
