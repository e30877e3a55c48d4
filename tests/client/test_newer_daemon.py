"""A daemon that is newer than the client sends values that the client has never heard of."""

import re

import pytest

from players import DRAW_AT_C3, NEARLY_WON
from proxy import lie
from support.wire import Game

UNKNOWN = 99


def add_novelties(reply):
    for game in [*reply.game_list.games, *([reply.game] if reply.HasField("game") else [])]:
        if game.ending:
            game.ending = UNKNOWN
        for player in (game.x, game.o):
            if player.level:
                player.level = player.level_number = UNKNOWN
    for choice in reply.analysis.choices:
        choice.verdict = reply.analysis.verdict = UNKNOWN


@pytest.fixture
def newer(proxy):
    proxy.on_response = lie(add_novelties)
    return "--connect", proxy.address


def test_an_unknown_level_verdict_and_ending_are_told_in_general_words(start, newer):
    player = start(*NEARLY_WON, *newer)
    player.see("Computer")
    player.see_marks(4)
    player.do("hint")
    player.see("Hint: c1 (3) looks best.")
    player.play("c1")
    player.see("You win!")
    player.see("The round ended in a way that this version does not know.")
    player.quit()


def test_an_unknown_ending_without_a_winner_is_not_called_a_draw(pipe, newer):
    output = pipe("--first", "me", "--opening", DRAW_AT_C3, *newer, typed="c3\n").stdout
    assert "The round is over." in output and "Draw!" not in output


def test_an_unknown_level_or_ending_does_not_spoil_a_list(pipe, daemon, connect, newer):
    player = connect(daemon)
    player.ask("new_game", name="ada")
    player.ask("resign", round=1)
    assert re.search(r"1 +ada +Computer \(another level\) .* over", pipe("list", *newer).stdout)


@pytest.mark.parametrize("novelty", [lambda game: setattr(game.rules, "width", 25),
                                     lambda game: setattr(game, "phase", UNKNOWN)],
                         ids=["board", "phase"])
def test_a_game_that_cannot_be_shown_is_neither_listed_nor_joined(pipe, proxy, daemon, connect,
                                                                  novelty):
    for name in ("first", "second"):
        connect(daemon).ask("new_game", against_person=True, name=name, first="OPPONENT")
    proxy.on_response = lie(lambda reply: reply.game_list.games
                            and novelty(reply.game_list.games[0]))
    for command in ("list", "join"):
        output = pipe(command, "--connect", proxy.address).stdout
        assert "second" in output and "first" not in output
    assert connect(daemon).ask("watch", game_id=1).game.phase == Game.WAITING


def test_an_unknown_refusal_is_told_and_the_game_goes_on(pipe, proxy):
    def rename(reply):
        if reply.HasField("error"):
            reply.error.code, reply.error.detail = UNKNOWN, "a new reason"

    proxy.on_response = lie(rename)
    output = pipe(*NEARLY_WON, "--connect", proxy.address, typed="a1\nc1\n").stdout
    assert "refused the request: a new reason" in output and "You win!" in output
