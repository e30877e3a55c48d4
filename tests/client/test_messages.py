"""The client says what happened, and why."""

import pytest

from players import NEARLY_WON
from support.daemon import wait_until
from support.terminal import ENTER
from support.wire import Error, Response, frame


def join_move_and_leave(line, daemon, host):
    guest = line("join", "--connect", daemon.unix)
    guest.move("b2")
    host.wait_for(lambda game: 4 in game.moves)
    host.move(8)
    guest.quit()


def test_resume_tells_once_of_a_win_that_was_claimed(start, line, pipe, start_daemon, connect,
                                                     seats):
    daemon = start_daemon("--claim-after", 1)
    bob = connect(daemon)
    bob.ask("new_game", against_person=True, name="bob", first="OPPONENT")
    join_move_and_leave(line, daemon, bob)
    wait_until(lambda: not bob.request("claim", revision=bob.game.revision).HasField("error"))
    player = start("resume")
    player.see("You were away too long. bob claimed the win.")
    player.quit()
    assert seats() == []
    assert "no unfinished game" in pipe("resume", status=1).stderr


def test_an_ending_that_was_seen_is_not_told_again(line, pipe, daemon, connect, seats):
    ada = line("host", *NEARLY_WON)
    ada.see("tictactoe join 1")
    connect(daemon).ask("join", name="bob")
    ada.move("c1")
    ada.see("You win!")
    ada.do("rematch")
    ada.see("Waiting for bob to agree")
    ada.quit()
    assert len(seats()) == 1  # bob may have agreed just then
    assert "no unfinished game" in pipe("resume", status=1).stderr


@pytest.mark.parametrize("private", [False, True], ids=["by id", "by code"])
def test_joining_a_withdrawn_game_says_so(pipe, daemon, connect, seats, private):
    host = connect(daemon)
    host.ask("new_game", against_person=True, is_private=private)
    host.ask("resign", round=0)
    assert "withdrawn" in pipe("join", host.game.code or 1, status=1).stderr
    assert seats() == []


@pytest.mark.parametrize("leaves", ["before", "after"])
def test_an_offer_to_someone_who_has_gone_says_so(start, daemon, connect, leaves):
    ada = start("host", *NEARLY_WON)
    ada.see("tictactoe join 1")
    bob = connect(daemon)
    bob.ask("join", name="bob")
    ada.move("c1")
    ada.see("You win!")
    if leaves == "before":
        bob.close()
        ada.see("bob has left.")
    ada.do("rematch")
    if leaves == "after":
        ada.see("Waiting for bob to agree")
        bob.close()
    ada.see("bob has left. There is no other round unless they come back.")


@pytest.mark.parametrize("arguments, warning", [
    (["together", "--level", "classic"], "--level has no effect with 'together'.\n"),
    (["--clock=3+2", "--first", "me"], "--clock has no effect against the computer.\n"),
    (["list", "--private", "--board", "5"],
     "--board has no effect with 'list'.\n--private has no effect with 'list'.\n"),
    (["together", "--name", "--level", "--clock", "1", "--private", "--no-bell"], "")], ids=str)
def test_a_flag_that_cannot_apply_gets_a_warning(pipe, arguments, warning):
    assert pipe(*arguments).stderr == warning


@pytest.mark.parametrize("cause, english, chinese", [
    (Error.UNFINISHED_GAMES, "left unfinished", "未完对局太多"),
    (Error.WALK_OUTS, "joined and left", "加入后又离开"),
    (Error.WRONG_CODES, "wrong codes", "邀请码太多"),
    (99, "busy (a new limit)", "a new limit")])
def test_the_cause_of_a_refusal_is_worded(pipe, proxy, cause, english, chinese):
    proxy.on_response = lambda reply: frame(Response(
        id=reply.id, store_id=1, protocol=reply.protocol,
        error=Error(code=Error.BUSY, cause=cause, detail="a new limit")))
    command = "host", "--connect", proxy.address
    assert english in pipe(*command, status=1).stderr
    assert chinese in pipe(*command, status=1, LC_ALL="zh_CN.UTF-8").stderr


def test_the_warning_outlasts_the_start_of_the_game(screen):
    host = screen("host", "--level", "hard")
    host.see("tictactoe join 1")
    host.see("--level has no effect")


def test_the_farewell_does_not_offer_a_game_that_has_been_finished_since(screen):
    player = screen(*NEARLY_WON)
    player.see(player.YOUR_TURN)
    player.click_on("Menu")
    player.click_on("Yes")
    player.see("Continue C")
    player.type("C")
    player.see("your turn")
    player.type(ENTER)
    player.move("c1")
    player.see("You win!")
    player.quit()
    assert "You win!" in player.text and "resume" not in player.text


def test_the_farewell_after_a_record_has_no_score(screen, directory):
    (directory / "moves").write_text("a1 a2 b1 b2 c1")
    player = screen("review", directory / "moves")
    player.see("Previous move")
    player.quit()
    assert "wins!" in player.text and "Score" not in player.text


@pytest.mark.parametrize("language, told", [("en", "took too long"), ("zh_CN", "太久")])
def test_a_saved_round_remembers_a_claim_for_stalling(line, pipe, start_daemon, connect, language,
                                                      told):
    daemon = start_daemon("--stall-after", 1)
    bob = connect(daemon)
    bob.ask("new_game", against_person=True, name="bob", first="OPPONENT", opening=[0, 1])
    join_move_and_leave(line, daemon, bob)
    wait_until(lambda: not bob.request("claim", revision=bob.game.revision).HasField("error"))
    live = pipe("resume", LANGUAGE=language, typed="no\n").stdout
    [sentence] = [each for each in live.splitlines() if told in each]
    assert sentence in pipe("review", LANGUAGE=language).stdout
