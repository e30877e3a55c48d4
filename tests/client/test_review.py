"""Hints and reviews on big boards, and playing on from a review."""

import json
import re

import pytest

from players import LOSS_AT_A3, ScreenPlayer
from proxy import CutOnce, Withhold, lie
from support.daemon import wait_until
from support.terminal import ESCAPE, LEFT

GOMOKU = "--first", "me", "--board", "gomoku"
QUIET = *GOMOKU, "--opening", "c3 m13 m3 c13 h2 h14 b8 n8 a1 o15"
OPEN_THREE = "--first", "opponent", "--board", "gomoku", "--opening", "h8 h7 i8 i9 j8"
LEFT_OPEN = "h8 h7 i8 i9 j8 a1 k8 g8"  # X wins at l8, and move 6 is why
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


def with_chances(chances_of_x):
    """Makes every analysis an estimate, which prefers o1."""
    def change(reply):
        if reply.HasField("analysis"):
            analysis = reply.analysis
            chance = chances_of_x[analysis.ply]
            analysis.chance = 100 - chance if analysis.ply % 2 else chance
            analysis.verdict = 0
            del analysis.choices[:]
            analysis.choices.add(cell=14)

    return lie(change)


@pytest.fixture
def estimating(proxy):
    """The review of QUIET finds that move 5 turned the round."""
    def hurry(request):
        if request.HasField("analyze"):  # a 3x3 position is judged at once
            request.analyze.record.Clear()
            request.analyze.record.SetInParent()
            asked.append(request.analyze.ply)
            request.analyze.ply = 0
            request.analyze.ClearField("sequel")

    def answer(reply):
        if reply.HasField("analysis"):
            reply.analysis.ply = asked[-1]
        return estimate(reply)

    asked = []
    estimate = with_chances([55] * 3 + [90, 90] + [20] * 6)
    proxy.on_request, proxy.on_response = lie(hurry), answer
    return "--connect", proxy.address


def test_a_review_asks_from_the_end_and_passes_each_answer_on(pipe, proxy):
    asked, answers = [], []
    proxy.on_request = lie(lambda sent: sent.HasField("analyze") and asked.append(sent.analyze))
    proxy.on_response = lie(lambda got: got.HasField("analysis") and answers.append(got.analysis))
    pipe("--connect", proxy.address, "--first", "me", "--opening", LOSS_AT_A3,
         typed="resign\nreview\n")
    assert [(question.ply, question.review) for question in asked] == [
        (ply, True) for ply in (4, 3, 2, 1, 0)]
    assert not asked[0].HasField("sequel")
    for sequel, answer in zip((question.sequel for question in asked[1:]), answers):
        assert (sequel.verdict, sequel.plies, sequel.chance, sequel.line) == (
            answer.verdict, answer.choices[0].plies, answer.chance, answer.line)


@pytest.mark.parametrize("language, sentence", [
    ("en", "Move 5, X at h2, seems to cut the chances from about 90% to 20%; o1 looks better."),
    ("zh_CN", "第 5 手 X 下在 h2，胜算估计从约 90% 降到 20%；下 o1 看起来更好。")])
def test_an_estimate_is_worded_as_one(pipe, estimating, language, sentence):
    output = pipe(*QUIET, *estimating, typed="resign\nreview\n", LANGUAGE=language).stdout
    assert sentence in output
    assert re.search(r"5\. X h2 +X (about|约) 20%", output)
    assert not re.search("force|必", output)


def test_the_graph_shows_who_led_and_a_click_goes_there(screen, estimating):
    player = screen(*QUIET, *estimating, size=(80, 30))
    resign_and_review(player)
    player.see("Move 5, X at h2, seems to")
    player.see("Estimate: X 20%, O 80%.")
    player.wait_gone("Reviewing")
    axis = next(row for row, line in enumerate(player.lines) if "─?─" in line)
    turn = player.lines[axis].rindex("?")
    above, below = player.lines[axis - 1].ljust(80), player.lines[axis + 1].ljust(80)
    assert above[turn - 1:turn + 1] == "█ " and below[turn - 1:turn + 1] == " █"
    player.click(turn - 1, axis)
    player.see("Move 4 of 10")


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


def test_the_screen_numbers_the_moves_of_a_win(screen, quick):
    player = screen(*GOMOKU, "--opening", LEFT_OPEN, *quick)
    player.move("l8")
    player.click_on("Review")
    player.see("given opening")
    player.wait_gone("Reviewing")
    player.type(LEFT * 9 + ">" * 5)
    player.see("Move 6, O at a1, loses by force")
    player.click_on("Show the win")
    cells = player.see_match(r"How X wins: X (\w+), O (\w+), X (\w+)\.").groups()
    for number, cell in enumerate(cells, 1):
        column, row = player.place_of(cell)
        assert str(number) in player.lines[row][column - 1:column + 2]
    player.type(ESCAPE)
    player.see("Move 6, O at a1, loses by force")


def test_trying_again_starts_before_the_mistake_at_the_same_level(start):
    player = start("--first", "me", "--opening", LOSS_AT_A3, "--level", 9)
    player.move("a3")
    player.see("You lose!")
    player.do("review")
    player.see("Move 5, X at a3, threw away the win")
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
    ("a3\nreview\nshow", "win: c1; draw: c2; loss: a3 b3 c3\nHow X wins: X c1.")])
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
    player.see("Move 5, X at a3, threw away the win; c1 was better. The move misses c1, which "
               "completes a line. Reviewing: 2 of 6 moves")


@pytest.mark.parametrize("mode, keys", [
    ("screen", ESCAPE), ("screen", "!"), ("screen", "q"),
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
        "mistakes": [{"move": 2, "side": "O", "cell": "b1", "better": "a1", "proved": True}],
        "chances": [50, 100, 100, 100, 100, 100, 100]}


def test_json_tells_an_estimate_from_a_proof(pipe, estimating):
    reviewed = json.loads(pipe("review", "-", "--json", *estimating, typed=QUIET[-1]).stdout)
    assert reviewed["winner"] is None
    assert reviewed["mistakes"][-1] == {"move": 5, "side": "X", "cell": "h2", "better": "o1",
                                        "proved": False}


def test_a_record_opens_on_its_mistake_and_can_be_played_on(start, directory):
    record = directory / "game.txt"
    record.write_text("b2 b1 a1")
    player = start("review", record, "--level", "master")
    player.see("Move 2, O at b1, threw away the draw")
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
    player.see_match("--private has no effect .* Move 2, O at b1, threw away the draw")


def test_line_mode_plays_on_from_the_end_of_a_record(line, directory):
    (directory / "moves").write_text("b2 a1 c3")
    player = line("review", directory / "moves")
    player.see("Type show N")
    player.do("try 5")
    player.see("from 1 to 4.")
    player.do("try 4")
    player.see("Your move (O)")
    player.see_board("O.. .X. ..X")


def test_the_solution_of_a_review_is_shown_in_both_modes(start):
    player = start("review", "b2 b1 a1 c3 a3 a2 c1")
    player.see("Move 2, O at b1")
    if not isinstance(player, ScreenPlayer):
        player.do("show")
        player.see("The best choices")
    player.do("solution")
    player.see("How X wins: X a1")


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
