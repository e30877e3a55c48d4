"""No release has candidates or puzzles."""

import pytest


@pytest.mark.parametrize("command", [("practice",), ("practice", "--json"), ("analyze",),
                                     ("analyze", "--json"), ("practice", "b2 b1 a1")], ids=str)
def test_an_old_daemon_is_said_to_be_too_old(new_client, old_daemon, command):
    assert "The daemon is too old" in new_client.run(old_daemon, *command, typed="a1\n", status=1)


def test_a_review_still_works_and_its_variation_says_why_not(new_client, old_daemon):
    output = new_client.run(old_daemon, "--first", "me", "--opening", "a1 a2 b1 b2",
                            typed="hint\na3\nreview\nshow 5\nc3\n")
    assert "Hint: c1" in output and "Move 5, X at a3, threw away the win" in output
    assert "too old for the analysis board" in output.partition("Variation from move 5")[2]
