"""What is offered to a player follows from the daemon's word, not from rules in the client."""

import pytest

from players import FAINT, NEARLY_WON
from proxy import Withhold, lie


def deny_undo(reply):
    if reply.HasField("game"):
        reply.game.can_undo = False


@pytest.mark.parametrize("daemons_word, ending, offered", [
    (id, "3", True), (id, "RY", False), (deny_undo, "3", False)],
    ids=["won", "resigned", "denied"])
def test_undo_after_the_round(screen, proxy, daemons_word, ending, offered):
    proxy.on_response = lie(daemons_word)
    player = screen(*NEARLY_WON, "--connect", proxy.address)
    player.see(player.YOUR_TURN)
    player.type(ending)
    player.see_match("Play again.*Review.*Menu")
    column, row = player.wait_for("Undo")
    assert (player.screen.buffer[row][column].fg != FAINT) == offered


def test_a_review_that_is_not_possible_says_why(pipe):
    output = pipe("--first", "me", typed="review\nresign\nreview\n").stdout
    assert output.index("A review comes after the round.") < output.index("You resigned.") \
        < output.index("There are no moves to review.")


def test_a_review_opens_while_a_rematch_has_no_answer(screen, proxy, daemon, connect):
    host = connect(daemon)
    host.ask("new_game", against_person=True, opening=[0, 3, 1, 4])
    guest = screen("join", "--connect", proxy.address)
    host.wait_for(lambda game: game.round == 1)
    host.move(8)
    guest.move("c2")
    guest.see("You win!")
    proxy.on_request = Withhold(lambda request: request.HasField("rematch"))
    guest.do("rematch")
    guest.do("review")
    guest.see("threw away the")
