"""A private game is entered with its code, and in no other way."""

import pytest

from players import NEARLY_WON
from proxy import CutOnce, lie

CODE = r"[A-Z][A-Z0-9]{4}-[A-Z0-9]{5}"


@pytest.fixture
def code(daemon, connect):
    """Of ada's game, in which the guest is to move first."""
    return connect(daemon).ask("new_game", against_person=True, is_private=True, name="ada",
                               first="OPPONENT").game.code


def test_players_and_a_watcher_meet_by_code_and_outlast_a_restart(start, pipe, daemon):
    ada = start("host", "--private", "--name", "ada", *NEARLY_WON)
    code = ada.see_match(f"tictactoe join ({CODE})")[1]
    assert "No games are open" in pipe("list", "--connect", daemon.tcp).stdout
    assert "No game is waiting" in pipe("join", status=1).stderr
    assert "no game 1" in pipe("watch", 1, status=1).stderr
    bob = start("join", code, "--name", "bob")
    bob.see_marks(4)
    watcher = start("watch", code)
    watcher.see_marks(4)

    daemon.restart()
    ada.see("Reconnected.")
    ada.move("a3")
    watcher.see_marks(5)
    bob.see_marks(5)
    bob.quit()
    start("resume").move("c2")
    watcher.see("bob wins!")


@pytest.mark.parametrize("spell", [
    lambda code: code.lower().split("-"), lambda code: [code.replace("-", "")],
    lambda code: ["".join(chr(ord(symbol) + 0xFEE0) for symbol in code)]],
    ids=["two words", "no hyphen", "full width"])
def test_a_code_is_taken_as_it_was_heard(pipe, code, spell):
    assert "O: ada" in pipe("join", *spell(code)).stdout


@pytest.mark.parametrize("command", ["join", "watch"])
def test_a_wrong_code_leads_into_no_other_game(pipe, daemon, connect, seats, command):
    connect(daemon).ask("new_game", against_person=True)
    assert "No game has the code K7MQ4-XW2RC" in pipe(command, "k7mq4-xw2rc", status=1).stderr
    assert "a code looks like" in pipe(command, "k7mq4", status=2).stderr
    assert seats() == []


def test_a_second_guest_is_told_how_to_watch(pipe, code, seats):
    pipe("join", code)
    assert f"tictactoe watch {code}" in pipe("join", code, status=1).stderr
    assert len(seats()) == 1


def test_a_join_by_code_survives_a_lost_reply(pipe, proxy, code, seats):
    cut = proxy.on_response = CutOnce(lambda reply: reply.token)
    assert "Your move (X)" in pipe("join", code, "--connect", proxy.address).stdout
    assert cut.has_cut and len(seats()) == 1


def test_guessing_is_slowed_down_and_told_why(pipe, daemon, connect, code):
    guesser = connect(daemon)
    while guesser.refusal("watch", code="K7MQ4-XW2RC") == "NO_GAME":
        pass
    assert "Too many wrong codes" in pipe("join", code, status=1).stderr


def test_a_code_from_the_daemon_cannot_become_another_command(pipe, proxy):
    proxy.on_response = lie(lambda reply: reply.token and setattr(reply.game, "code", "K; echo"))
    result = pipe("host", "--private", "--connect", proxy.address, status=1)
    assert "makes no sense" in result.stderr and "echo" not in result.stdout
