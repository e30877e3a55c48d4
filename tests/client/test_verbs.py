"""What is offered to a player follows from the daemon's word, not from rules in the client."""

import re
from pathlib import Path

import pytest

from players import FAINT, NEARLY_WON
from proxy import Withhold, lie


CLIENT_SOURCES = Path(__file__).parents[2] / "client"

# Each key has one meaning, which every label that shows it must have.
MEANINGS = {
    "A": "analysis", "B": "numbers", "C": "continue", "D": "draw", "F": "first",
    "G": "game|play again", "H": "hint", "I": "history", "J": "join", "K": "keyboard",
    "L": "level", "M": "next mistake", "N": "no$", "O": "host", "P": "puzzle|practice",
    "R": "resign", "S": "solution|show", "T": "try", "U": "undo", "V": "review", "W": "claim",
    "X": "export", "Y": "yes"}


def test_a_key_is_a_capital_of_its_label_and_has_one_meaning():
    source = "".join(path.read_text() for path in CLIENT_SOURCES.rglob("*.c"))
    buttons = re.findall(r"""\.key = '(.)',\s+\.label = N_\("(.*?)"\)""", source)
    buttons += [pair[::-1] for pair in re.findall(r"""_\("([^"]*)"\),\s+'(.)'\)""", source)]
    assert {key for key, _ in buttons} == set(MEANINGS)
    for key, label in buttons:
        assert key in label.upper() and re.search(MEANINGS[key], label.lower()), (key, label)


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
