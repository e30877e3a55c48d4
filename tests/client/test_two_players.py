"""People host, join, list and watch from their own terminals."""

import re
import shlex

import pytest

from players import NEARLY_WON, LinePlayer, make_first_moves, meet
from proxy import CutOnce, Withhold, lie
from support.daemon import wait_until
from support.wire import Game


def test_a_round_and_a_rematch_with_a_watcher(start):
    ada, bob = meet(start, *NEARLY_WON)
    watcher = start("watch", 1)
    watcher.see_board("XX. OO. ...")
    ada.move("a3")
    bob.see("ada plays a3")
    bob.move("c2")
    bob.see("You win!")
    ada.see("You lose!")
    watcher.see("bob wins!")
    watcher.see_board("XX. OOO X..")

    ada.do("rematch")
    bob.see("ada wants to play again.")
    bob.do("rematch")
    watcher.see_board("XX. OO. ...")
    bob.move("c1")
    bob.see_score(2, 0, 0)
    ada.see_score(0, 2, 0)
    watcher.see_board("XXX OO. ...")


def test_help_in_line_mode_lists_only_what_this_player_can_use(line):
    def words_offered(player):
        player.do("help")
        player.see("  quit ")
        return re.findall(r"(?m)^  ([a-z]+)[ ,]", player.news)

    ada, _ = meet(line, *NEARLY_WON)
    ada.see(ada.YOUR_TURN)
    watcher = line("watch", 1)
    watcher.see_marks(4)
    alone = line("--first", "me")
    alone.see(alone.YOUR_TURN)
    reviewing = ["review", "show", "try"]
    asking = ["score", "moves", "row", "column", "lines", "where", "board", "quit"]
    assert words_offered(ada) == ["accept", "decline", "again", "takeback", "draw", "claim",
                                  "resign", *reviewing, *asking]
    assert words_offered(watcher) == [*reviewing, *asking]
    assert words_offered(alone) == ["hint", "again", "undo", "resign", "level",
                                    *reviewing, *asking]


def test_the_invitation_is_a_command_that_works_from_the_other_mode(line, screen, directory):
    host = line("host", "--first", "opponent")
    command = shlex.split(host.see_match(r"tictactoe (join .*)\r")[1])
    guest = screen(*command, TICTACTOE_ADDRESS=f"{directory}/nobody")
    guest.move("b2")
    host.see_board("... .X. ...")


def test_leaving_while_waiting_withdraws_the_game(start, daemon, connect, seats):
    host = start("host")
    host.see("tictactoe join 1")
    host.quit()
    assert connect(daemon).ask("watch", game_id=1).game.ending == Game.WITHDRAWN
    assert seats() == []


def test_join_takes_the_game_named_or_else_the_oldest(start, daemon, connect):
    for name in ("first", "second", "third"):
        connect(daemon).ask("new_game", against_person=True, name=name)
    start("join", 2).see("second")
    start("join").see("first")


@pytest.mark.parametrize("game", [[], [1]], ids=["any", "named"])
@pytest.mark.parametrize("lost", ["the request", "its reply"])
def test_a_join_survives_a_dropped_link(start, proxy, daemon, connect, seats, lost, game):
    hosts = [connect(daemon), connect(daemon)]
    for host in hosts:
        host.ask("new_game", against_person=True, first="OPPONENT")
    if lost == "the request":
        cut = proxy.on_request = CutOnce(lambda request: request.HasField("join"))
    else:
        cut = proxy.on_response = CutOnce(lambda reply: reply.token)
    start("join", *game, "--connect", proxy.address).move("b2")
    assert hosts[0].wait_for(lambda game: game.moves).moves == [4]
    assert hosts[1].ask("watch", game_id=2).game.phase == Game.WAITING
    assert cut.has_cut and len(seats()) == 1


def test_a_guest_who_dies_before_the_reply_can_resume(start, proxy, daemon, connect):
    host = connect(daemon)
    host.ask("new_game", against_person=True, first="OPPONENT")
    held = proxy.on_response = Withhold(lambda reply: reply.token)
    guest = start("join", "--connect", proxy.address)
    wait_until(lambda: held.messages, "the reply to Join")
    guest.process.kill()
    guest.wait_exit()
    held.stop()
    start("resume").move("b2")
    assert host.wait_for(lambda game: game.moves).moves == [4]


def test_join_goes_on_to_the_next_game_if_another_guest_is_quicker(pipe, proxy, daemon, connect,
                                                                   seats):
    for name in ("first", "second"):
        connect(daemon).ask("new_game", against_person=True, name=name, first="OPPONENT")
    rival = connect(daemon)
    proxy.on_request = lie(lambda request: request.join.game_id == 1
                           and rival.ask("join", game_id=1))
    assert "O: second" in pipe("join", "--connect", proxy.address).stdout
    assert [seat.name[:2] for seat in seats()] == ["2-"]


@pytest.mark.parametrize("arguments, advice", [
    (["join"], "tictactoe host"), (["join", 1], "tictactoe watch 1"),
    (["join", 7], "tictactoe list"), (["watch", 7], "tictactoe list")], ids=str)
def test_with_no_game_to_enter_it_says_what_to_do(start, daemon, connect, seats, arguments,
                                                  advice):
    connect(daemon).ask("new_game")
    player = start(*arguments)
    assert player.wait_exit() == 1
    assert advice in player.text
    assert seats() == []


def test_what_people_may_not_do(start):
    ada, bob = meet(start, *NEARLY_WON)
    bob.play("c2")
    bob.see("It is not your turn.")
    ada.do("hint")
    ada.see("no hints between people")
    ada.do("undo")
    ada.see("without your opponent's consent" if isinstance(ada, LinePlayer)
            else "no move to take back")  # the key asks for a takeback
    watcher = start("watch", 1)
    watcher.see_marks(4)
    watcher.play("c3")
    watcher.see("only watching")

    ada.move("a3")
    bob.move("c2")
    ada.see("You lose!")
    ada.do("review")
    ada.see("threw away the")


def test_each_terminal_of_one_user_resumes_its_own_seat(start):
    ada, bob = meet(start, *NEARLY_WON)
    ada.quit()
    bob.see_match(r"ada is away\. You can abort the round in \d+ s")
    bob.do("claim")
    bob.see("away long enough")
    ada = start("resume")
    ada.move("c1")
    ada.see("You win!")
    bob.see("You lose!")


def test_the_win_is_claimed_from_one_who_stays_away(start, start_daemon):
    ada, bob = meet(start, *NEARLY_WON, TICTACTOE_ADDRESS=start_daemon("--claim-after", 1).unix)
    make_first_moves(ada, bob)
    ada.hang_up()
    bob.see("You can claim the win now.")
    bob.do("claim")
    bob.see("You win!")
    bob.see("ada was away too long.")


@pytest.mark.parametrize("flag", ["--claim-after", "--stall-after"])
@pytest.mark.parametrize("moves, claim, button, ending", [
    ([], "abort the round", "Abort now", "The round was aborted."),
    (["a2", "c2"], "claim a draw", "Claim draw", "Draw!")])
def test_a_claim_is_announced_as_what_it_will_do(start, start_daemon, flag, moves, claim, button,
                                                 ending):
    """After both moves X, who stays away or stalls, can still make a line, and O cannot."""
    ada, bob = meet(start, "--opening", "b2 a1 c1 a3",
                    TICTACTOE_ADDRESS=start_daemon(flag, 1).unix)
    for player, cell in zip((ada, bob), moves):
        player.move(cell)
    if flag == "--claim-after":
        ada.see_marks(4 + len(moves))
        ada.hang_up()
    else:
        ada.see(f"Until you move, bob can {claim}.")
    bob.see(f"You can {claim} now.")
    bob.see("Type claim" if isinstance(bob, LinePlayer) else button)
    bob.do("claim")
    bob.see(ending)


def test_a_refusal_does_not_hide_the_countdown(start):
    ada, bob = meet(start, *NEARLY_WON)
    ada.do("hint")
    ada.see("There are no hints between people.")
    bob.hang_up()
    ada.see_match(r"You can abort the round in \d+ s")


def test_all_carry_on_after_the_daemon_is_killed(start, daemon):
    ada, bob = meet(start, *NEARLY_WON)
    watcher = start("watch", 1)
    watcher.see_marks(4)
    daemon.kill()
    daemon.start()
    ada.see("Reconnected.")
    ada.move("a3")
    bob.see_marks(5)
    bob.move("c2")
    ada.see("You lose!")
    watcher.see("bob wins!")


def test_the_list_is_aligned_by_display_width(pipe, line, daemon, connect):
    assert "tictactoe host" in pipe("list").stdout
    connect(daemon).ask("new_game", against_person=True, name="王小明")
    connect(daemon).ask("new_game", name="ada", rules={"width": 15, "height": 15})
    table = line("list", "--connect", daemon.tcp)  # as anyone but an operator sees it
    assert table.wait_exit() == 0
    assert re.match(r"1 +王小明 +- +3x3.* waiting$", table.lines[1])
    assert re.match(r"2 +ada +Computer \(classic\) +15x15.* playing$", table.lines[2])
    assert len({table.find(text)[0] for text in ("State", "waiting", "playing")}) == 1
