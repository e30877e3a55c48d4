"""With --exact, a longer line does not win."""

import pytest

FOUR_AT_C1 = "together", "--board", 5, "--in-a-row", 3, "--opening", "a1 a5 b1 c5 d1 e5"


@pytest.mark.parametrize("flags, rules, wins", [
    ([], "5x5, 3 in a row", True), (["--exact"], "5x5, exactly 3 in a row", False)], ids=str)
def test_a_longer_line(pipe, flags, rules, wins):
    output = pipe(*FOUR_AT_C1, *flags, typed="help\nc1\n").stdout
    assert f"Game 1: {rules}." in output
    assert ("Winning line" in output) == wins
    assert ("A longer line does not win." in output) != wins


def test_the_rule_is_shown_again_on_resuming(start, pipe):
    pipe("--exact", "--board", 5, "--in-a-row", 3, "--first", "me")
    start("resume").see("exactly 3 in a row")
