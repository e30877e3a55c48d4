"""Hints and reviews on big boards, and playing on from a review."""

import json
import re
import shlex

import pytest

from players import LOSS_AT_A3, ScreenPlayer
from proxy import CutOnce, Withhold, lie
from support.daemon import CLIENT, wait_until
from support.terminal import ESCAPE, RIGHT

GOMOKU = "--first", "me", "--board", "gomoku"
QUIET = *GOMOKU, "--opening", "c3 m13 m3 c13 h2 h14 b8 n8 a1 o15"
OPEN_THREE = "--first", "opponent", "--board", "gomoku", "--opening", "h8 h7 i8 i9 j8"
LEFT_OPEN = "h8 h7 i8 i9 j8 a1 k8 g8"  # X wins at l8, and move 6 is why
LOST = "b2 b1 a1 c3 a3 a2 c1"  # move 2 loses it, to a fork
WEAK = "h8 h9 a1 i9"  # move 3 is a mistake that nothing proves
CLUB_GAME = "h8 g9 i9 g7 g8 f8 i8 h6 i5 j8 h9 i7 k9 f7 h7 g6 j9 l9 f6 e8 g5 h5 d9 i4"
FOR_EVER = 3_600_000


def resign_and_review(player):
    player.see(player.YOUR_TURN)
    player.do("resign")
    player.see("You lose!")
    player.do("review")


def try_again(player):
    if isinstance(player, ScreenPlayer):
        player.click_on("Try again from here")
    else:
        player.do("try")


def test_a_review_asks_from_the_end_and_passes_each_answer_on(pipe, proxy):
    asked, answers = [], []
    proxy.on_request = lie(lambda sent: sent.HasField("analyze") and asked.append(sent.analyze))
    proxy.on_response = lie(lambda got: got.HasField("analysis") and answers.append(got.analysis))
    pipe("--connect", proxy.address, "--first", "me", "--opening", LOSS_AT_A3,
         typed="resign\nreview\n")
    assert [(question.ply, question.review) for question in asked] == [
        (ply, True) for ply in (4, 3, 2, 1, 0)]
    assert not asked[0].HasField("sequel")
    assert [question.sequel for question in asked[1:]] == [
        answer.review.sequel for answer in answers[:-1]]


def weak_move(pipe, quick):
    """The review of WEAK: the better move, and X's chances before and after move 3."""
    reviewed = json.loads(pipe("review", WEAK, "--json", *quick).stdout)
    (mistake,) = (each for each in reviewed["mistakes"] if each["move"] == 3)
    assert not mistake["proved"] and mistake["reason"]["cell"] == mistake["better"]
    return mistake["better"], *reviewed["chances"][1:3]


@pytest.mark.parametrize("language, sentence", [
    ("en", r"Move 3, X at a1, looks weaker than {0}, which gives about {1}% against {2}%\. {0} \w"),
    ("zh_CN", "第 3 手 X 下在 a1，看起来不如 {0}：胜算从约 {1}% 降到 {2}%。")])
def test_an_estimate_is_worded_as_one_with_the_numbers_of_the_json(pipe, quick, language, sentence):
    better, before, after = weak_move(pipe, quick)
    output = pipe("review", WEAK, *quick, LANGUAGE=language).stdout
    assert re.search(sentence.format(better, before, after), output)
    assert re.search(rf"3\. X a1 +X (about|约) {after}%", output)
    assert not re.search("force|必", output)


def test_the_sentence_the_candidates_and_the_graph_agree(screen, pipe, quick):
    better, before, after = weak_move(pipe, quick)
    player = screen("review", WEAK, *quick, size=(80, 30))
    player.see(f"looks weaker than {better}, which gives about {before}% against {after}%.")
    player.wait_gone("Reviewing")
    player.see(f"A {better} ~{before}%")
    player.see_match(f"Estimate: (X|Black) {after}%")
    axis = next(row for row, line in enumerate(player.lines) if " 50% ─" in line)
    assert "100%" in player.lines[axis - 1] + player.lines[axis - 2]
    turn = player.lines[axis].rindex("?")
    above, below = (player.screen.buffer[axis + 1 * step][turn - (step < 0)] for step in (-1, 1))
    assert below.data == "█" and above.data in "▄█" and above.fg != below.fg
    player.click(turn - 1, axis)
    player.see("Move 2 of 4")


def test_the_fork_is_named_as_what_decides(pipe):
    assert ("Move 2, O at b1, threw away the draw; a1 was better. Now X can play a1, and when O "
            "answers c3, a2 makes a fork, threatening c2 and a3.") in pipe("review", LOST).stdout
    assert "形成双杀" in pipe("review", LOST, LANGUAGE="zh_CN").stdout


def test_a_win_by_fours_is_called_so(pipe, quick):
    output = pipe("analyze", "d4 c4 e4 g9 f4 a15 g7 o1 g8 o15 h5 h15 i5 a9", *quick).stdout
    assert "X has a win by fours (VCF) from g4, in which g5 makes a four-three." in output


def test_practice_poses_just_the_reviews_mistakes(pipe, quick):
    mistakes = json.loads(pipe("review", CLUB_GAME, "--json", *quick).stdout)["mistakes"]
    output = pipe("practice", CLUB_GAME, *quick, typed="next\n" * 9).stdout
    posed = [int(move) for move in re.findall(r"Move (\d+) of the round", output)]
    assert posed == [each["move"] for each in mistakes if each["better"]] != []
    assert 19 not in posed and all(each["reason"] for each in mistakes)


def test_a_puzzles_solution_is_stepped_through(start):
    player = start("practice", "--win-in", 2, "--seed", 3)
    player.see("to play and win in 2")
    player.do("solution")
    player.see_match(r"The solution is \w+\. It makes a fork")
    for reason in "blocks a line that was about to win", "completes a line":
        player.do("solution")
        player.see(f", which {reason}.")
    player.do("return")
    player.see("The solution is")


def test_a_hint_that_faces_a_fork_names_both_threats(start):
    player = start("--first", "opponent", "--opening", "b2 b1 a1 c3 a3")
    player.see(player.YOUR_TURN)
    player.do("hint")
    player.see("the round is lost, unless X goes wrong.")
    player.see("X has played a3, which makes a fork, threatening c1 and a2.")


def test_a_childs_review_has_one_sentence_and_few_buttons(screen):
    player = screen("review", LOST)
    player.see("Move 2, O at b1")
    player.wait_gone("Reviewing")
    assert (player.news.count(" draw "), player.news.count(" loss ")) == (4, 4)
    assert len(re.findall(r"[▸\[] \w", player.text)) == 5
    assert not re.search(r"%|\bA\b|\w\d \w\d \w\d", player.text)


def test_a_hint_names_the_few_cells_that_may_hold(start, quick):
    player = start(*OPEN_THREE, *quick)
    player.see(player.YOUR_TURN)
    player.do("hint")
    player.see_match(r"Hint: [gk]8 looks best\. It blocks an open three\. "
                     r"Only( [fgkl]8){1,4} may hold\. Your chances: about \d+%")


def test_the_review_marks_the_cells_that_hold_and_shows_the_win(pipe, quick):
    output = pipe(*GOMOKU, "--opening", LEFT_OPEN, *quick, typed="l8\nreview\n").stdout
    assert re.search(r"(?m)^  6\. O a1 +X wins by force +may hold:( [a-o]\d+){1,4}$", output)
    assert "Move 6, O at a1, loses by force" in output
    assert re.search(r"How X wins: X [gk]8, O \w+, X [fgkl]8\.", output)


def test_a_win_is_stepped_through_with_each_moves_reason(start, quick):
    player = start("review", LEFT_OPEN + " l8", *quick)
    player.see_match(r"Move 6, (O|White) at a1, loses by force")
    player.do("solution")
    player.see_match(r"plays [gk]8, which makes an open four, threatening [fg]8 and [kl]8\.")
    player.see_marks(7)
    player.press("next", RIGHT)
    player.see_match(r"plays [fgkl]8, which blocks a four\.")
    player.do("solution")
    player.see_match(r"plays [fgkl]8, which makes five in a row\.")
    player.see_marks(9)
    player.do("return")
    player.see("Move 7 of 9")


def test_the_solution_after_a_round_is_the_same_without_asking_for_its_review(pipe):
    def solution(before):
        return pipe("--first", "me", "--level", "master", "--opening", "a1 b2 b1 c1", "--brief",
                    typed=f"c3\n{before}solution\n").stdout.split("Variation from move 6")[1]

    assert solution("") == solution("review\n")
    assert "O plays a3, which completes a line." in solution("")


def test_trying_again_starts_before_the_mistake_at_the_same_level(start):
    player = start("--first", "me", "--opening", LOSS_AT_A3, "--level", 9)
    player.move("a3")
    player.see("You lose!")
    player.do("review")
    player.see("Move 5, X at a3, threw away the")
    try_again(player)
    player.see(player.YOUR_TURN)
    player.see_match(r"Computer \((level )?9\)")
    player.see_board("XX. OO. ...")
    player.play("c1")
    player.see("You win!")


@pytest.mark.parametrize("typed, answer", [
    ("try 3", "A review comes after the round."),
    ("a3\ntry", "Add the number of a move, from 1 to 6."),
    ("a3\nshow 7", "Add the number of a move, from 1 to 6."),
    ("a3\ntry 4", "Your move (O)"), ("a3\n重下４", "Your move (O)"),
    ("a3\nreview\nshow 3", "Move 3 of 6"),
    ("a3\nreview\nshow", "win: c1; draw: c2; loss: a3 b3 c3\nThe best choices for move 5:")])
def test_show_and_try_take_the_number_of_a_move(pipe, typed, answer):
    assert answer in pipe("--first", "me", "--opening", LOSS_AT_A3, typed=typed + "\n").stdout


def test_a_round_that_was_given_up_still_has_a_move_to_point_to(start):
    player = start("--first", "me", "--level", "master")
    player.move("b2")
    player.see_marks(2)
    resign_and_review(player)
    player.see("Move 1, X at b2, was the loser's last")


def test_a_review_can_be_read_before_it_is_complete(screen, proxy):
    proxy.on_request = Withhold(lambda sent: sent.HasField("analyze") and sent.analyze.ply < 4)
    player = screen("--connect", proxy.address, "--first", "me", "--opening", LOSS_AT_A3)
    player.move("a3")
    player.click_on("Review")
    player.see("Move 5, X at a3, threw")
    player.see("Reviewing: 2 of 6 moves")


@pytest.mark.parametrize("mode, keys", [
    ("screen", ESCAPE), ("screen", "T"), ("screen", "q"),
    ("line", "yes\r"), ("line", "try 3\r"), ("line", "quit\r")], ids=ascii)
def test_leaving_a_review_ends_its_search(request, start_daemon, connect, mode, keys):
    daemon = start_daemon("--think-ms", FOR_EVER)
    observer = connect(daemon)
    player = request.getfixturevalue(mode)(*QUIET, "--connect", daemon.tcp)
    resign_and_review(player)
    wait_until(lambda: observer.status().searches == 1, "the review's search")
    player.type(keys)
    wait_until(lambda: observer.status().searches == 0, "its end")


def test_a_hint_that_is_overtaken_does_not_hold_up_the_next(screen, start_daemon, connect):
    daemon = start_daemon("--think-ms", FOR_EVER, "--threads", 1)
    observer = connect(daemon)
    player = screen(*QUIET, "--connect", daemon.unix)
    for cell, marks in ("h8", 12), ("a15", 14):
        player.see(player.YOUR_TURN)
        player.do("hint")
        wait_until(lambda: observer.status().searches == 1, "the hint's search")
        player.play(cell)
        player.see_marks(marks)
        wait_until(lambda: observer.status().searches == 0, "its end")


def test_news_may_come_with_a_refusal_instead_of_an_update(start, proxy):
    """The daemon sends no update for what it has shown in refusing a search that was stopped."""
    def as_refusal(reply):
        if reply.id == 0:
            reply.id = 1000
            reply.error.code = reply.error.STALE

    proxy.on_response = lie(as_refusal)
    player = start(*QUIET, "--connect", proxy.address)
    player.move("h8")
    player.see_marks(12)


@pytest.mark.parametrize("language", ["C", "zh_CN.UTF-8"])
def test_json_is_the_same_in_every_language(pipe, language):
    output = pipe("review", "-", "--json", typed="b2 b1 a1 c3 a3 a2 c1", LC_ALL=language).stdout
    assert json.loads(output) == {
        "rules": {"width": 3, "height": 3, "in_a_row": 3, "exact": False},
        "moves": ["b2", "b1", "a1", "c3", "a3", "a2", "c1"], "winner": "X",
        "mistakes": [{"move": 2, "side": "O", "cell": "b1", "better": "a1", "proved": True,
                      "reason": {"kind": "fork", "cell": "a2", "lead_up": ["a1", "c3"],
                                 "cells": ["a1", "a2", "b2", "c2", "a3"], "by_fours": False}}],
        "chances": [50, 100, 100, 100, 100, 100, 100]}


@pytest.mark.parametrize("flags", ["--json", ""])
def test_progress_goes_to_the_terminal_and_not_into_the_output(environment, directory, flags):
    output = directory / "output"
    command = f"{shlex.quote(str(CLIENT))} review '{LOST}' {flags} > {shlex.quote(str(output))}"
    with ScreenPlayer(["sh", "-c", command], environment, 80, 24) as player:
        assert player.wait_exit() == 0
        assert b"Reviewing: 3 of 7 moves" in player.output and not player.news
    assert "b1" in output.read_text() and "Reviewing" not in output.read_text()


def test_a_record_opens_on_its_mistake_and_can_be_played_on(start, directory):
    record = directory / "game.txt"
    record.write_text("b2 b1 a1")
    player = start("review", record, "--level", "master")
    player.see("Move 2, O at b1, threw away the")
    try_again(player)
    player.see(player.YOUR_TURN)
    player.see("Computer (master)")
    player.see_board("... .X. ...")


def test_the_review_of_a_record_goes_on_after_a_lost_link(pipe, proxy):
    proxy.on_request = CutOnce(lambda sent: sent.HasField("analyze") and sent.analyze.ply == 1)
    output = pipe("review", "-", "--connect", proxy.address, typed="b2 b1 a1").stdout
    assert proxy.on_request.has_cut
    assert "The record ends here." in output and "Move 2, O at b1, threw away the draw" in output


def test_a_refused_analysis_fails_the_review_of_a_record(pipe, proxy):
    def refuse(reply):
        if reply.HasField("analysis"):
            reply.ClearField("analysis")
            reply.error.code = reply.error.BUSY

    proxy.on_response = lie(refuse)
    result = pipe("review", "-", "--json", "--connect", proxy.address, typed="b2", status=1)
    assert result.stderr and not result.stdout


def test_a_notice_does_not_hide_the_mistake(screen, directory):
    record = directory / "game.txt"
    record.write_text("b2 b1 a1")
    player = screen("review", record, "--private")
    player.see("Move 2, O at b1, threw away the draw")
    assert "--private has no effect" in player.news


def test_line_mode_plays_on_from_the_end_of_a_record(line, directory):
    (directory / "moves").write_text("b2 a1 c3")
    player = line("review", directory / "moves")
    player.see("Type show N")
    player.do("try 5")
    player.see("from 1 to 4.")
    player.do("try 4")
    player.see("Your move (O)")
    player.see_board("O.. .X. ..X")


def test_a_game_that_was_tried_from_a_review_is_not_left_unfinished(start, pipe, seats):
    player = start("review", "b2 b1 a1")
    for _ in range(2):
        player.see("Move 2, O at b1")
        player.do("try")
        player.see(player.YOUR_TURN)
        player.do("return")
        player.see("Move 2 of 3")
    history = json.loads(pipe("history", "--json").stdout)
    assert history["unfinished"] == history["finished"] == seats() == []


@pytest.mark.parametrize("leave", ["quit", "hang_up"])
def test_a_tried_game_that_is_not_returned_from_is_not_resumed(start, pipe, seats, leave):
    pipe("--first", "me", "--board", 4)
    own_game = seats()
    player = start("review", "b2 b1 a1")
    player.see("Move 2, O at b1")
    player.do("try")
    player.see(player.YOUR_TURN)
    assert seats() == own_game != []
    getattr(player, leave)()
    player.wait_exit()
    assert seats() == own_game
    assert b"resume" not in player.output
    assert "Game 1: 4x4" in pipe("resume").stdout


def test_a_tried_game_goes_on_after_a_restart_and_at_another_level(line, daemon, seats):
    player = line("analyze", LOSS_AT_A3)
    player.see("What next?")
    player.do("try")
    player.see(player.YOUR_TURN)
    daemon.kill()
    daemon.start()
    player.see("Reconnected.")
    player.move("c1")
    player.see("You win!")
    player.do("level 1")
    player.see("Computer (easy)")
    assert seats() == []


@pytest.mark.parametrize("word", ["solution", "analyze"])
def test_line_mode_says_when_a_puzzle_opens_the_analysis_board(pipe, word):
    told = pipe("practice", "--win-in", 2, "--seed", 3,
                typed=f"solution\n{word}\nnext\nreturn\nnext\n").stdout
    assert told.count("This is the analysis board. Type return to go back to the puzzle.") == 1
    assert told.index("The solution is") < told.index("This is the") < told.index("Puzzle 2")
