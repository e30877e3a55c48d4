"""Draws, takebacks and the other ways in which a round between people ends, in both modes."""

import json
import re
import subprocess
import time

import pytest

from players import FAINT, NEARLY_WON, WITHIN_HOLD, LinePlayer, make_first_moves, meet
from support.daemon import CLIENT, wait_until
from support.store import advance_game_time
from support.terminal import ENTER, LEFT, TAB, UP

DEAD = ("--board", "7x6", "--in-a-row", 6, "--opening",
        "a1 b1 c2 b2 b3 c3 e4 d4 d5 e5 f6 d6 c1 d2 e1 f1 a4 a3 g2 g3 f4 e3 b5 c4 g5 a2 c5")


def test_a_draw_is_offered_rings_and_is_accepted_before_a_watcher(start, pipe):
    ada, bob = meet(start)
    watcher = start("watch", 1)
    ada.move("b2")
    bob.see(bob.YOUR_TURN)
    watcher.see_marks(1)
    ada.see_marks(1)
    bells = bob.output.count(b"\a")
    ada.do("draw")
    ada.see("Your offer of a draw stands until bob answers or moves.")
    for other in bob, watcher:
        other.see("ada offers a draw.")
    assert bob.output.count(b"\a") == bells + 1
    bob.do("draw")
    for each in ada, bob, watcher:
        each.see("Draw!")
        each.see("The draw was agreed.")
    ada.see_score(0, 0, 1)
    assert json.loads(pipe("history", "--json").stdout)["score"][0]["draws"] == 2


def test_a_declined_offer_cannot_be_repeated_at_once(start):
    ada, bob = meet(start)
    ada.move("b2")
    ada.see_marks(1)
    bob.see_marks(1)
    ada.do("draw")
    bob.see("ada offers a draw.")
    bob.do("decline")
    ada.see("bob declines the draw.")
    ada.do("draw")
    ada.see("cannot offer it again")


def test_a_move_answers_an_offer(start):
    ada, bob = meet(start)
    ada.move("b2")
    bob.see_marks(1)
    ada.see_marks(1)
    ada.do("takeback")
    bob.see("ada asks to take back")
    if isinstance(bob, LinePlayer):
        bob.play("a1")
    else:
        bob.type(UP + LEFT + ENTER)  # the keys still belong to the board
    ada.see_board("O.. .X. ...")
    for each in ada, bob:
        each.see("That move ends the request for a takeback.")
    ada.move("c3")
    bob.see_board("O.. .X. ..X")


def test_a_takeback_is_allowed_after_the_answer_too(start):
    ada, bob = meet(start)
    ada.move("b2")
    bob.move("a1")
    ada.see_marks(2)
    bob.see_marks(2)
    ada.do("takeback")
    ada.see("Waiting for bob to let you take back X at b2, O at a1...")
    bob.see("ada asks to take back X at b2, O at a1.")
    bob.do("takeback")
    for each in ada, bob:
        each.see("Taken back: X at b2, O at a1.")
        each.see_board("... ... ...")
    ada.move("c3")
    bob.see_board("... ... ..X")


def test_a_rematch_can_be_declined(start):
    ada, bob = meet(start, *NEARLY_WON)
    ada.move("c1")
    ada.see("You win!")
    ada.do("rematch")
    bob.see("ada wants to play again.")
    bob.do("decline")
    ada.see("bob declines to play again.")
    if isinstance(ada, LinePlayer):
        ada.see("What next? (review, quit)")
    else:
        column, row = ada.wait_for("Play again")
        assert ada.screen.buffer[row][column].fg == FAINT
        ada.see("▸ Review")
        bob.wait_gone("Yes")
    bob.do("rematch")
    ada.see("bob wants to play again.")
    ada.do("rematch")
    bob.see(bob.YOUR_TURN)


@pytest.mark.parametrize("before, after", [("b2\n", "decline\nc3\n"), ("b2\nc3\n", "decline\n"),
                                           ("b2\r\ndecline\r\nc3\r\n", "")])
def test_a_script_answers_an_offer_at_once_while_its_moves_wait(environment, daemon, connect,
                                                                before, after):
    bob = connect(daemon)
    bob.ask("new_game", against_person=True, first="OPPONENT")
    with subprocess.Popen([CLIENT, "join"], env=environment, stdin=subprocess.PIPE, text=True,
                          stdout=subprocess.PIPE, bufsize=1) as ada:
        try:
            ada.stdin.write(before)
            game = bob.wait_for(lambda game: game.moves)
            bob.ask("offer", revision=game.revision, kind="DRAW")
            next(line for line in ada.stdout if "Type draw to accept" in line)
            ada.stdin.write(after)
            assert bob.wait_for(lambda game: game.o.declined_offer).moves == [4]
            bob.move(0)
            assert bob.wait_for(lambda game: len(game.moves) == 3).moves == [4, 0, 8]
        finally:
            ada.terminate()


@pytest.mark.parametrize("verb", ["undo", "takeback"])
def test_nothing_typed_in_a_review_changes_the_game(pipe, verb):
    said = pipe("--first", "me", "--seed", 1,
                typed=f"a1\nb1\na2\nreview\nshow 3\nc3\n{verb}\n{verb}\n").stdout
    assert "Move 2 of" in said and "Taken back" not in said
    assert len(json.loads(pipe("history", "--json").stdout)["finished"]) == 1


def test_an_enter_that_was_meant_for_the_board_accepts_no_rematch(screen, daemon, connect):
    ada = screen("host", "--first", "me")
    ada.see("tictactoe join 1")
    bob = connect(daemon)
    bob.ask("join", name="bob")
    ada.move("b2")
    bob.wait_for(lambda game: game.moves)
    bob.move(0)
    bob.ask("resign", round=1)
    ada.see("bob resigned.")
    bob.ask("rematch", round=1)
    ada.see("Again?")
    assert ada.wait_for_answers()  # until then no key answers at all
    ada.type(ENTER + " ")
    ada.do("decline")
    assert bob.wait_for(lambda game: not game.o.wants_rematch).round == 1


def test_a_draw_at_one_keyboard_asks_first(start):
    players = start("together")
    players.see_marks(0)
    players.do("draw")
    players.see("Do you both agree to a draw?")
    players.type("y" + ENTER * isinstance(players, LinePlayer))
    players.see("The draw was agreed.")


def test_offers_in_chinese(start):
    ada, bob = meet(start, LANGUAGE="zh_CN")
    ada.see("bob")
    ada.do("和棋" if isinstance(ada, LinePlayer) else "draw")
    bob.see("ada 提议和棋。")
    bob.do("拒绝" if isinstance(ada, LinePlayer) else "decline")
    ada.see("bob 拒绝和棋。")


def test_a_dead_position_is_drawn_without_the_computers_consent(start):
    player = start("--first", "computer", *DEAD)
    player.see("Nobody can make a line any more.")
    player.do("draw")
    player.see("Draw!")


def test_the_computer_agrees_to_no_other_draw(pipe):
    assert "only when nobody can make a line" in pipe(*NEARLY_WON, typed="draw\n").stdout


def test_a_takeback_against_the_computer_is_an_undo(pipe):
    assert "Taken back" in pipe(*NEARLY_WON, typed="c1\ntakeback\n").stdout
    assert json.loads(pipe("history", "--json").stdout)["finished"] == []


def test_running_out_of_time_is_a_draw_if_the_other_side_cannot_win(start):
    player = start("together", "--clock", "0.02+0", "--opening", "b2 a1 c1 a3 a2 c2")
    player.see_marks(6)
    player.play("b1")
    player.see_match("Last move b1|plays b1")  # the mark shows before the daemon has answered
    player.play("b3")
    player.see("X ran out of time, but O can no longer make a line.")
    player.see("Draw!")


def test_the_key_for_a_draw_says_when_it_would_accept_one(screen):
    ada, bob = meet(screen, "--board", "gomoku")
    bob.wait_for_button("Offer a draw")
    bob.type("DY")
    ada.wait_for_button("Yes")
    ada.type("D")
    ada.wait_until(lambda: len(re.findall("No +N", ada.text)) == 2 or "Offer a draw?" in ada.text,
                   "the question")
    assert "Offer a draw?" not in ada.text


def test_the_focus_skips_a_claim_that_an_offer_hides(screen, start_daemon):
    ada, bob = meet(screen, *NEARLY_WON, TICTACTOE_ADDRESS=start_daemon("--claim-after", 1).unix)
    make_first_moves(ada, bob)
    bob.do("draw")
    ada.wait_for_button("Yes")
    bob.hang_up()
    ada.see("You can claim the win now.")
    ada.wait_for_button("Yes")
    assert not ada.find("Claim win")
    ada.type(TAB * 4 + ENTER)  # past Yes, No and the draw
    ada.see("Resign this round?")


def test_a_round_without_a_first_move_is_aborted_and_not_kept(start, daemon, pipe):
    ada, bob = meet(start, "--clock", 1)
    ada.see_match(r"Move within (1 minute|\d+ seconds), or the round is aborted.")
    bob.see("The round is aborted unless ada moves within")
    advance_game_time(daemon, 60000)
    ada.see("It ended before both sides had moved")
    bob.see("The round was aborted.")
    ada.see_score(0, 0, 0)
    assert json.loads(pipe("history", "--json").stdout)["finished"] == []
    ada.do("rematch")
    bob.see("ada wants to play again.")
    bob.do("rematch")
    ada.see(ada.YOUR_TURN)  # the marks are not swapped


def test_undo_at_one_keyboard_mentions_no_computer(pipe):
    said = pipe("together", typed="undo\n").stdout
    assert "Nothing to undo" in said and "omputer" not in said


def test_a_fair_opening_is_the_same_for_a_seed_and_in_the_rematch(pipe):
    def openings(typed=""):
        said = pipe("together", "--opening", "fair", "--seed", 5, "--brief", typed=typed).stdout
        assert "15x15, 5 in a row" in said
        return re.findall(r"The fair opening: (X at .*)", said)

    (first,) = openings()
    assert openings("resign\nyes\n") == [first, first]


def test_other_boards_have_no_fair_opening(pipe):
    refusal = pipe("--first", "me", "--board", 9, "--opening", "fair", status=2).stderr
    assert "fair openings only for gomoku" in refusal


def test_resign_asks_first_on_a_terminal_and_not_in_a_pipe(line, pipe):
    player = line(*NEARLY_WON)
    player.see(player.YOUR_TURN)
    for answer in "no", "board":
        player.say("resign")
        player.see("Resign this round? (yes, no)")
        player.say(answer)
        player.see(player.YOUR_TURN)
    player.do("resign")
    player.see("You resigned.")
    assert "You resigned." in pipe(*NEARLY_WON, typed="resign\n").stdout


@pytest.mark.parametrize("name, shown", [
    ("You", 'Player "You"'), ("Computer (master)", 'Player "Computer (master)"'),
    ("y\u043eu", 'Player "y\u043eu"'), ("机器", 'Player "机器"'), ("Young", "Young")])
def test_a_person_cannot_pass_for_the_player_or_the_computer(start, pipe, daemon, connect, name,
                                                             shown):
    host = connect(daemon)
    host.ask("new_game", against_person=True, name=name, opening=[0, 3, 1, 4])
    assert f"  {shown}  " in pipe("list").stdout
    player = start("join")
    host.wait_for(lambda game: game.round == 1)
    player.see(shown[:16])  # the panel has no room for more
    host.move(2)
    player.see("Winning line")
    assert f"  {shown}  " in pipe("history").stdout


@pytest.mark.parametrize("size", [(40, 24), (50, 20), (80, 24)], ids=str)
def test_an_offer_has_a_place_of_its_own_and_moves_no_button(screen, size):
    def places():
        return [bob.wait_for(label) for label in ("Ask to undo", "Offer a draw", "Resign", "Menu")]

    ada, bob = meet(screen, "--board", "gomoku", "--clock", "3+2", size=size)
    ada.move("h8")
    bob.see_marks(1)
    bob.play("i9")
    ada.see_marks(2)
    before = places()
    for offer in "U", "DY":
        ada.type(offer)
        row = bob.wait_for_button("Yes")[1]
        assert re.search(r"Yes +Y ?\] ?\[ ?No +N", bob.lines[row])
        assert places() == before and row not in [place[1] for place in before]
        bob.do("decline")
        ada.see("bob declines")
        bob.wait_gone("Yes")
    ada.do("resign")
    bob.see("ada resigned.")
    assert bob.wait_for("Menu") == before[-1]


@pytest.mark.parametrize("answer", ["Y", "N", "D", "click"])
def test_what_was_meant_for_one_offer_does_not_answer_the_next(screen, daemon, connect, answer):
    def answer_as_the_offer_changes():
        bob = connect(daemon)
        bob.ask("new_game", against_person=True, name="bob")
        ada = screen("join", bob.game.id)
        bob.wait_for(lambda game: game.round == 1)
        bob.move(4)
        ada.move("a1")
        game = bob.wait_for(lambda game: len(game.moves) == 2)
        bob.ask("offer", revision=game.revision, kind="TAKEBACK")
        column, row = ada.wait_for_button("Yes")
        bob.move(8)
        changed_at = time.monotonic()
        bob.ask("offer", revision=game.revision + 1, kind="DRAW")
        ada.see("Agree to a draw?")
        with ada.until_read():
            if answer == "click":
                ada.click(column, row)
            else:
                ada.type(answer)
        return time.monotonic() - changed_at < WITHIN_HOLD and ada

    ada = wait_until(answer_as_the_offer_changes)
    ada.wait_for_button("Yes")  # which is faint for half a second
    ada.type("Y" if answer == "N" else "N")
    ada.see("The draw was agreed." if answer == "N" else "You declined.")


def test_asking_to_undo_never_allows_the_opponents_request(screen):
    ada, bob = meet(screen)
    make_first_moves(ada, bob)
    ada.do("takeback")
    bob.wait_for_button("Yes")
    bob.type("U")
    bob.see("Answer first.")


def test_an_offer_takes_the_focus_from_its_button_behind_the_help_too(screen):
    ada, bob = meet(screen, *NEARLY_WON[2:])
    make_first_moves(ada, bob)
    ada.wait_for_button("Offer a draw")
    ada.type(TAB + TAB)
    ada.see("▸ Offer a draw")
    ada.type("?")
    ada.see("Ctrl-L")
    before = ada.text
    bob.type("D")
    ada.wait_until(lambda: ada.text != before, "the offer to show beside the help")
    ada.type("?")
    ada.wait_gone("Ctrl-L")
    ada.wait_for_answers()
    assert "▸ Offer a draw" not in ada.text


def test_a_player_who_reviews_hears_that_the_opponent_wants_another_round(start):
    ada, bob = meet(start, *NEARLY_WON[2:])
    ada.move("c1")
    ada.see("You win!")
    ada.do("review")
    ada.see("threw away")
    bob.see("You lose!")
    bob.do("rematch")
    ada.see("bob wants to play again.")
