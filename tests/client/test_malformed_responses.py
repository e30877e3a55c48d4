"""Whatever a daemon sends, the client neither crashes nor lets it steer the terminal."""

import pytest

from proxy import lie
from support.wire import Error, Response, frame

STEERING = "\x1b]0;owned\x07\x9b31m\u202e\b%n"

GAME_LIES = {
    "huge board": lambda game: setattr(game.rules, "width", 2**32 - 1),
    "no rules": lambda game: game.ClearField("rules"),
    "too few cells": lambda game: game.cells.pop(),
    "too many cells": lambda game: game.cells.extend([0] * 1000),
    "unknown mark": lambda game: game.cells.__setitem__(0, 7),
    "move off the board": lambda game: game.moves.append(9),
    "too many moves": lambda game: game.moves.extend([0] * 1000),
    "line off the board": lambda game: game.winning_cells.append(2**31),
    "unknown phase": lambda game: setattr(game, "phase", 9),
    "negative seat": lambda game: setattr(game, "you", -1),
}


def assert_not_steered(output):
    assert not any(code in output for code in ("\x1b]", "\x07", "\x9b", "\u202e"))


@pytest.mark.parametrize("name", GAME_LIES)
def test_an_impossible_game_is_rejected(pipe, proxy, name):
    proxy.on_response = lie(lambda reply: reply.HasField("game") and GAME_LIES[name](reply.game))
    assert "makes no sense" in pipe("--first", "me", "--connect", proxy.address, status=1).stderr


@pytest.mark.parametrize("command", ["play", "resume", "list", "practice"])
def test_an_older_daemon_gets_one_message(pipe, proxy, command):
    pipe("--first", "me", "--connect", proxy.address)
    proxy.on_response = lie(lambda reply: reply.ClearField("protocol"))
    result = pipe(command, "--connect", proxy.address, status=1)
    assert "Restart it, or upgrade it." in result.stderr


def test_a_short_token_is_rejected(pipe, proxy, seats):
    proxy.on_response = lie(lambda reply: setattr(reply, "token", reply.token[:3]))
    assert "makes no sense" in pipe("--first", "me", "--connect", proxy.address, status=1).stderr
    assert seats() == []


def test_a_hint_off_the_board_is_rejected(start, proxy):
    def move_off_the_board(reply):
        for choice in reply.analysis.choices:
            choice.cell = 400

    proxy.on_response = lie(move_off_the_board)
    player = start("--first", "me", "--connect", proxy.address)
    player.see_marks(0)
    player.do("hint")
    assert player.wait_exit() == 1
    assert player.is_restored and "makes no sense" in player.text


@pytest.mark.parametrize("command, typed", [
    (["analyze", "b2 a1"], ""),
    (["review", "b2 a1"], ""),
    (["practice", "--win-in", "2", "--seed", "1"], ""),
    (["practice", "--win-in", "2", "--seed", "1"], "1\n2\n3\n4\n5\n"),
], ids=["position", "review", "solution", "attempt"])
def test_a_line_longer_than_the_empty_cells_is_rejected(pipe, proxy, command, typed):
    def lengthen(reply):
        moves = [reply.judgement.move] if typed else [reply.puzzle.solution]
        for move in [*moves, *reply.analysis.candidates]:
            if move.line:
                move.line.extend([0] * (9 - len(move.line)))

    proxy.on_response = lie(lengthen)
    result = pipe(*command, "--connect", proxy.address, typed=typed, status=1)
    assert "makes no sense" in result.stderr


@pytest.mark.parametrize("noise", [b"HTTP/1.1 400 Bad Request\r\n\r\n", frame(b"\xff" * 20)],
                         ids=["http", "not a response"])
def test_another_protocol_is_named_as_such(pipe, proxy, noise):
    proxy.on_response = lambda reply: noise
    assert "protocol" in pipe("status", "--connect", proxy.address, status=1).stderr


def test_a_name_cannot_steer_the_terminal(start, proxy):
    def rename(reply):
        if reply.HasField("game"):
            reply.game.o.name = "eve" + STEERING
            reply.game.o.ClearField("level_number")

    proxy.on_response = lie(rename)
    player = start("--first", "me", "--connect", proxy.address)
    player.see("eve?")
    assert_not_steered(player.output.decode())


def test_an_error_cannot_steer_the_terminal(start, proxy):
    proxy.on_response = lambda reply: frame(
        Response(id=reply.id, protocol=reply.protocol,
                 error=Error(code=Error.BUSY, detail="eve" + STEERING)))
    player = start("--first", "me", "--connect", proxy.address)
    assert player.wait_exit() == 1
    assert "eve?" in player.text
    assert_not_steered(player.output.decode())


@pytest.mark.parametrize("command", ["list", "status"])
def test_a_report_cannot_steer_the_terminal(pipe, proxy, daemon, connect, command):
    def poison(reply):
        reply.status.version = "eve" + STEERING
        for game in reply.game_list.games:
            game.x.name = "eve" + STEERING

    connect(daemon).ask("new_game", against_person=True)
    proxy.on_response = lie(poison)
    output = pipe(command, "--connect", proxy.address).stdout
    assert "eve?" in output
    assert_not_steered(output)
