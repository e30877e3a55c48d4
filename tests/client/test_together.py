"""Two people at one keyboard."""

import pytest

from players import WIN_AT_C1


def test_turns_an_undo_a_review_and_a_score_that_follows_the_people(pipe):
    output = pipe("together", "--name", "ada", "--opening", WIN_AT_C1,
                  typed="c3\nundo\na3\nc2\nreview\nyes\nc1\n").stdout
    position = 0
    for news in ("Round 1. X: ada. O: Guest.", "Your move (X), ada:", "ada plays c3",
                 "Your move (O), Guest:", "Taken back", "ada plays a3", "Guest wins!",
                 "Score: ada 0, Guest 1", "threw away", "Round 2. X: Guest. O: ada.",
                 "Guest wins!", "Score: Guest 2, ada 0"):
        position = output.index(news, position)
    assert "You " not in output


def test_it_is_resumed_and_the_side_to_move_resigns(start):
    pair = start("together", "--name", "ada")
    pair.see_marks(0)
    pair.play("b2")
    pair.see_marks(1)
    pair.quit()
    pair = start("resume")
    pair.see_board("... .X. ...")
    pair.do("resign")
    pair.see("Guest resigned.")
    pair.see("ada wins!")


@pytest.mark.parametrize("command", ["together", "play"])
@pytest.mark.parametrize("language, answer", [("en", "only from a person"), ("zh_CN", "另一个终端")])
def test_there_is_nobody_to_claim_the_win_from(start, command, language, answer):
    player = start(command, "--first", "me", "--board", 5, LANGUAGE=language)
    player.see_marks(0)
    player.do("claim")
    player.see(answer)
