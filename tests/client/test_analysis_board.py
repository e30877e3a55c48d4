"""Reasons, variations and the three best moves, in both modes."""

import json
import re
import shlex
import threading
from contextlib import closing

import pytest

from players import LOSS_AT_A3, LinePlayer, ScreenPlayer
from proxy import CutOnce, Proxy, Withhold, lie
from support.daemon import CLIENT, PATIENCE, wait_until
from support.terminal import ESCAPE, LEFT, RIGHT

FORK = "a1 b2 c3 a3"  # X wins only at c1, which blocks and makes two threats
LOST = "b2 b1 a1 c3 a3 a2 c1"  # move 2 loses it
UNBLOCKED = "h8 i9 h7 h6 j8 i8 k9 i6 l10 i7 i5 i10"
FOR_EVER = 3_600_000


def analysis_of(pipe, *arguments, **options):
    return json.loads(pipe("analyze", *arguments, "--json", **options).stdout)


def test_the_hint_teaches_the_fork(start):
    player = start("--first", "me", "--opening", FORK)
    player.see(player.YOUR_TURN)
    player.do("hint")
    player.see("It makes a fork, threatening b1 and c2. Only one can be blocked.")
    if isinstance(player, LinePlayer):
        player.see_match(r"Look at( (a1|c1|c3)){3}\.")
    else:
        assert player.text.count("◆") == 2 * 5  # three marks and two threats


def test_reasons_are_in_chinese_too(pipe):
    output = pipe("--first", "me", "--opening", FORK, "--language", "zh_CN", typed="提示\n",
                  LC_ALL="C.UTF-8").stdout
    assert "形成双杀，同时威胁 b1 和 c2" in output


def test_a_variation_is_played_stepped_back_and_left(start):
    player = start("review", LOST)
    player.see("Move 2, O at b1, threw away the")
    player.press("show", "")
    player.see("Move 2 of 7")
    player.play("a1")
    player.see("O plays a1")
    player.see_board("O.. .X. ...")
    player.play("c3")
    player.see_board("O.. .X. ..X")
    player.see("X plays c3")
    player.press("back", LEFT)
    player.see_board("O.. .X. ...")
    player.press("next", RIGHT)
    player.see_board("O.. .X. ..X")
    player.press("return", ESCAPE)
    player.see("Move 2 of 7")
    player.see("Your variation starts at a1.")
    player.play("a1")
    player.see("O plays a1")
    player.press("next", RIGHT)
    player.see("X plays c3")


def test_a_variation_from_the_end_of_a_record_stops_at_a_win(start):
    player = start("analyze", LOSS_AT_A3)
    player.see("c1 (3) wins at once. It completes a line.")
    player.play("a1")
    player.see("That cell is taken.")
    player.play("c1")
    player.see("X has won")
    player.play("c2")
    player.see("This variation is over.")
    player.see_board("XXX OO. ...")


def test_a_stone_at_the_end_of_a_won_round_replaces_the_last_move(pipe):
    output = pipe("analyze", LOST, typed="c2\nmoves\n").stdout
    assert "X has won" in output and "Variation from move 7: X c2." in output
    assert "Move 7: X at c2." in output


def test_the_screen_shows_three_moves_their_lines_and_numbers(screen, quick):
    player = screen("analyze", "h8 i9 h7", *quick, size=(120, 36))
    cells = player.see_match(r"A (\w+) ~\d+%.* B (\w+) ~\d+%.* C (\w+) ~\d+%").groups()
    assert len(set(cells)) == 3
    player.see("1 h8 2 i9 3 h7")
    player.type("B")
    column, row = player.place_of("h7")
    player.wait_until(lambda: player.lines[row][column] == "3", "the move's number")
    player.click_on(f"B {cells[1]}")
    player.see(f"plays {cells[1]}")
    player.see("in this line")
    player.type(ESCAPE)
    player.wait_gone("in this line")
    player.type("a1\r")
    player.see("Variation from move 4")
    player.see("3 h7 4 a1")


@pytest.mark.parametrize("size", [(40, 24), (50, 20)], ids=str)
def test_a_small_window_shows_the_three_best_moves_of_gomoku(screen, quick, size):
    player = screen("analyze", "h8 i9 h7", *quick, size=size)
    player.see_match(r"A \w+ ~\d+%.* B \w+ ~\d+%.* C \w+ ~\d+%")
    player.play("a1")
    player.see_marks(4)
    player.type(ESCAPE)
    player.see_marks(3)


def test_a_long_sentence_leaves_room_for_the_best_moves(screen, quick):
    player = screen("review", "h8 g9 i9 g7 g8 f8 i8 h6 i5 j8 h9 i7 k9 f7", *quick, size=(40, 24))
    player.see_match(r"Move \d+, Black at .*\. A \w+ .* B \w+ .* C \w+ ")


def test_stepping_does_not_wait_for_a_search(screen, start_daemon, connect):
    daemon = start_daemon("--think-ms", FOR_EVER)
    observer = connect(daemon)
    player = screen("analyze", "--board", "gomoku", "--connect", daemon.unix)
    player.see("Analyzing...")
    for marks, cell in enumerate(["h8", "i9", "a1"], 1):
        player.play(cell)
        player.see_marks(marks)
    player.type(LEFT * 2)
    player.see_marks(1)
    wait_until(lambda: observer.status().searches == 1, "one search")
    player.type(ESCAPE)
    wait_until(lambda: observer.status().searches == 0, "its end")


def test_a_position_that_was_seen_is_not_searched_again(pipe, proxy):
    asked = []
    proxy.on_request = lie(lambda sent: sent.HasField("analyze") and asked.append(sent.analyze.ply))
    pipe("analyze", "--connect", proxy.address, typed="b2\na1\nback\nback\nnext\n")
    assert asked == [0, 1, 2]


def test_the_analysis_goes_on_after_a_lost_link(pipe, proxy):
    proxy.on_request = CutOnce(lambda sent: sent.HasField("analyze") and sent.analyze.ply == 1)
    output = pipe("analyze", "--connect", proxy.address, typed="b2\n").stdout
    assert proxy.on_request.has_cut and "O to move. The best moves:" in output


def test_moves_that_were_clicked_after_the_end_are_dropped(screen, proxy):
    """The daemon's word that c1 ends the round is held back until c2 has been clicked."""
    def hold(reply):
        if len(reply.replayed.game.moves) == 5:
            clicked.wait(PATIENCE)

    clicked = threading.Event()
    proxy.on_response = lie(hold)
    player = screen("analyze", LOSS_AT_A3, "--connect", proxy.address)
    player.see("wins at once")
    player.play("c1")
    player.play("c2")
    player.see_board("XXX OOO ...")
    clicked.set()
    player.see("X has won")
    player.see_board("XXX OO. ...")


def test_json_gives_the_verdict_and_the_lines(pipe):
    found = analysis_of(pipe, "-", typed=FORK)
    assert (found["to_move"], found["verdict"], found["chance"]) == ("X", "win", 100)
    best, *others = found["candidates"]
    assert (best["cell"], best["verdict"], best["chance"]) == ("c1", "win", 100)
    assert best["line"][0] == "c1" and sorted(best["line"][1:]) == ["b1", "c2"]
    assert (best["reason"]["kind"], best["reason"]["cell"]) == ("fork", "c1")
    assert [(move["verdict"], move["chance"]) for move in others] == [("loss", 0)] * 2


def test_json_of_an_empty_board_a_final_one_and_an_estimate(pipe, quick):
    assert analysis_of(pipe)["verdict"] == "draw"
    final = analysis_of(pipe, LOST)
    assert (final["to_move"], final["winner"], final["candidates"]) == (None, "X", [])
    estimate = analysis_of(pipe, "h8i9j10", *quick)
    assert (estimate["to_move"], estimate["verdict"]) == ("O", None)
    assert 0 < estimate["chance"] < 100 and len(estimate["candidates"]) == 3


def test_a_saved_round_can_be_analyzed(pipe):
    pipe("--first", "me", "--opening", LOSS_AT_A3, typed="resign\n")
    assert analysis_of(pipe, 1)["candidates"][0]["cell"] == "c1"


def test_a_piped_record_opens_the_screen_on_a_terminal(environment):
    command = ["sh", "-c", f"echo {LOST} | {shlex.quote(str(CLIENT))} review -"]
    with ScreenPlayer(command, environment, 80, 24) as player:
        player.see("Move 2 of 7")
        player.type(RIGHT)
        player.see("Move 3 of 7")
        player.quit()


def test_analysis_is_closed_while_two_people_play(line, proxy):
    asked = []
    proxy.on_request = lie(lambda sent: asked.append(sent.WhichOneof("kind")))
    host = line("host", "--first", "me", "--connect", proxy.address)
    host.see("Waiting for someone")
    line("join")
    host.see(host.YOUR_TURN)
    for word in "analyze", "practice", "show 1":
        host.do(word)
        host.see("A review comes after the round.")
    assert not {"analyze", "replay", "attempt"} & set(asked)


def test_leaving_a_retry_returns_to_the_review_without_a_new_search(start, proxy):
    reviewed = []
    proxy.on_request = lie(lambda sent: sent.analyze.review and reviewed.append(sent.analyze.ply))
    player = start("--first", "me", "--opening", LOSS_AT_A3, "--connect", proxy.address)
    player.move("a3")
    player.see("You lose!")
    player.do("review")
    player.see("Move 5, X at a3, threw away the")
    wait_until(lambda: 0 in reviewed, "the whole review")
    player.wait_gone("Reviewing")
    player.press("try", "T")
    player.see(player.YOUR_TURN)
    player.press("return", ESCAPE)
    player.see("Move 5 of 6")
    player.see("Move 5, X at a3, threw away the")
    assert reviewed == [5, 4, 3, 2, 1, 0]


def test_a_lost_side_blocks_in_the_lines_of_a_review(pipe, quick):
    output = pipe("review", UNBLOCKED, *quick).stdout
    assert "How O wins: " in output and "X a1" not in output


def test_a_position_that_was_typed_in_is_found_again(screen):
    player = screen("analyze")
    player.see("X to move")
    player.type("51")
    player.see_board("O.. .X. ...")
    player.type(ESCAPE)
    player.see("The analysis board keeps that position.")
    player.click_on("History")
    player.click_on("Back")
    player.click_on("Get better")
    player.click_on("Analysis board")
    player.see("O plays a1")
    player.see_board("O.. .X. ...")


def test_the_board_is_saved_with_its_variation_and_opens_again(start, pipe, directory, monkeypatch):
    monkeypatch.chdir(directory)
    player = start("review", LOST)
    player.see("Move 2, O at b1, threw away the")
    player.wait_gone("Reviewing")
    player.press("show", "")
    for cell in "a1", "c3":
        player.play(cell)
        player.see(f"plays {cell}")
    player.do("export")
    player.see("Saved in this directory as tictactoe.sgf")
    text = (directory / "tictactoe.sgf").read_text().replace("\n", "")
    assert re.search(r";B\[bb\]\(;W\[ba\]BM\[1\]C\[Move 2, O at b1, .*fork.*\];B\[aa\].*"
                     r";B\[ca\]\)\(;W\[aa\];B\[cc\]\)\)$", text)
    assert analysis_of(pipe, "tictactoe.sgf")["moves"] == LOST.split()
    assert "from move 2: O a1, X c3." in pipe("analyze", "tictactoe.sgf", typed="variation").stdout


@pytest.mark.parametrize("record, typed", [([], "b2\na1\n"), (["(;SZ[3]AB[bb]PL[W])"], "a1\n")])
def test_a_position_is_saved_as_the_main_line(pipe, directory, monkeypatch, record, typed):
    monkeypatch.chdir(directory)
    for text in record:
        (directory / "problem").write_text(text)
    pipe("analyze", *["problem"] * len(record), typed=typed + "export\n")
    assert analysis_of(pipe, "tictactoe.sgf")["moves"] == ["b2", "a1"]
    assert ("AB[bb]PL[W]" in (directory / "tictactoe.sgf").read_text()) == bool(record)


def test_a_losing_candidate_is_still_a_natural_move(pipe, quick):
    found = analysis_of(pipe, "h8 a15 i8 c15 j8 g8 k8", *quick)
    best, *others = (move["cell"] for move in found["candidates"])
    assert best == "l8" and len(others) == 2 and not {"a1", "b1"} & set(others)


@pytest.mark.parametrize("typed", ["show 2\n", "mistake\n", "back\n" * 6])
def test_line_mode_shows_a_move_as_the_review_judges_it(pipe, typed):
    told = pipe("analyze", "b2 b1 a1 c3 a3 a2 c1", typed=typed).stdout
    assert "Move 2, O at b1, threw away the draw" in told and "Each move" not in told


def test_a_position_in_which_play_goes_on_is_not_called_a_finished_round(pipe):
    told = pipe("analyze", "b2 b1", typed="hint\n").stdout
    assert "That cannot be done now." in told and "The round is over." not in told


def test_line_mode_lists_every_move_of_a_long_variation(pipe, start_daemon):
    moves = [f"{column}{row}" for row in range(10, 19) for column in "abcdefghijklmnopqrs"]
    told = pipe("analyze", "--board", "19x19", "--in-a-row", "19", "--brief", "--connect",
                start_daemon("--think-ms", 1).unix, typed="\n".join(moves) + "\n").stdout
    listed = re.findall("Variation from.*", told[told.rindex("Variation from move 1:"):])
    assert re.findall(r"[XO] (\w+)", " ".join(listed)) == moves


def test_a_single_stone_is_not_called_a_line(pipe, quick):
    told = pipe("analyze", "--board", "gomoku", *quick, typed="h8\ni9\n").stdout
    assert "O plays i9, which gets in the opponent's way." in told


COMMENTED = ("(;FF[4]CA[ISO-8859-1]SZ[3]PB[Zoë]DT[1999-12-31]RE[B+R]EV[Club \\] night]"
             "C[A short\none.\x1b];B[bb]LB[aa:A][cc:B];C[Too timid.]W[ba]BM[2];B[aa]TE[1]%s)")


def test_an_export_keeps_what_another_programs_record_says(start, pipe, directory, monkeypatch):
    monkeypatch.chdir(directory)
    (directory / "theirs").write_text(COMMENTED % "", "latin-1")
    player = start("review", "theirs", "--ascii")
    player.see("Move 2, O at b1")
    player.wait_gone("Reviewing")
    player.do("try")
    player.see(player.YOUR_TURN)
    player.do("return")
    player.see("Move 2 of 3")
    player.do("export")
    player.see("Saved in this directory")
    assert "left out" not in player.news
    text = (directory / "tictactoe.sgf").read_text("utf-8")
    assert "PB[Zoë]DT[1999-12-31]RE[B+R]EV[Club \\] night]C[A short\none.?]\n" in text
    assert ";B[bb]LB[aa:A][cc:B]\n;W[ba]BM[1]C[Too timid.\nMove 2, O at b1" in text
    assert text.endswith("a3.];B[aa]TE[1])\n")
    pipe("analyze", "tictactoe.sgf", typed="export\n")
    assert (directory / "tictactoe-2.sgf").read_text("utf-8") == text


@pytest.mark.parametrize("record", [
    COMMENTED % "(;W[cc])(;W[ac])(;W[ca])", COMMENTED % "(;W[cc])(;W[ac]C[Or this.])",
    COMMENTED % f"C[{'long ' * 7000}]", "(;SZ[3]BR[1d];W[bb])", "b2 # the centre\na1",
    '[Event "x"]\n1. b2 a1'], ids=range(6))
def test_an_export_says_when_it_leaves_something_out(pipe, directory, monkeypatch, record):
    monkeypatch.chdir(directory)
    (directory / "theirs").write_text(record, "latin-1")
    assert "variations are left out." in pipe("analyze", "theirs", typed="export\n").stdout
    assert analysis_of(pipe, "tictactoe.sgf")["moves"] == analysis_of(pipe, "theirs")["moves"]


def test_no_other_searchs_candidates_stand_beside_the_reviews_estimate(screen, directory, quick):
    def hold(sent):
        if sent.analyze.review:
            (is_at_start if sent.analyze.ply > 0 else has_read).wait(PATIENCE)
        elif sent.HasField("analyze"):
            searched_alone.append(sent.analyze.ply)

    is_at_start, has_read, searched_alone = threading.Event(), threading.Event(), []
    with closing(Proxy(directory / "proxy", quick[1])) as proxy:
        proxy.on_request = lie(hold)
        player = screen("analyze", "h8 i9", "--connect", proxy.address, size=(100, 32))
        player.see("Reviewing")
        player.type(LEFT * 2)
        player.see("Move 1 of 2")
        is_at_start.set()
        player.see_match(r"Estimate: .* Analyzing\.\.\.")
        assert searched_alone == [0]
        has_read.set()
        player.see_match(r"Estimate: .* A \w+ ~")


def test_the_position_on_the_board_does_not_wait_behind_a_review(screen, directory, quick):
    """A search that nobody awaits can take many seconds in a crowd. Here it never ends."""
    def is_ahead(sent):
        if sent.HasField("analyze"):
            asked.append((sent.analyze.ply, sent.analyze.awaited))
        return sent.analyze.review and not sent.analyze.awaited

    asked = []
    with closing(Proxy(directory / "proxy", quick[1])) as proxy:
        proxy.on_request = Withhold(is_ahead)
        player = screen("analyze", "h8 i9", "--connect", proxy.address, size=(100, 32))
        player.wait_until(lambda: len(asked) == 2, "the review's second position")
        player.type(LEFT)
        player.wait_until(lambda: len(asked) == 4, "the review's third position")
        assert asked == [(2, True), (1, False), (1, True), (0, False)]


def test_a_round_that_was_just_played_is_saved_from_its_review(pipe, directory, monkeypatch):
    monkeypatch.chdir(directory)
    pipe("--first", "me", "--name", "ada", "--opening", LOSS_AT_A3, typed="a3\nshow 5\nexport\n")
    [path] = directory.glob("tictactoe-*.sgf")
    assert re.search(r"(?s)PB\[ada\].*DT\[.*RE\[W\+\].*;B\[ac\]BM\[1\]C\[Move 5", path.read_text())


def test_a_step_back_to_the_variations_start_shows_the_rounds_move(pipe):
    output = pipe("analyze", LOST, "--brief", typed="show 2\na1\nback\nwhere o\n").stdout
    assert "O is at b1." in output


def test_a_typed_position_has_its_best_moves_after_a_line_was_shown(pipe):
    output = pipe("analyze", "--brief", typed="b2\na1\nsolution\nback\n").stdout
    assert "X to move. The best moves:" in output.split("X b2, O a1.\n")[2]


def test_a_tried_game_returns_to_the_position_that_was_typed_in(pipe):
    output = pipe("analyze", "--brief", typed="b2\na1\ntry\nreturn\n").stdout
    assert "Variation from move 1: X b2, O a1." in output.split("Your move (X):")[1]


def test_a_board_without_a_round_is_not_reviewed(pipe):
    output = pipe("analyze", "--brief", typed="b2\nb1\nreview\npractice\n").stdout
    assert output.count("There are no moves to review.") == 2


def test_set_up_stones_are_not_listed_as_moves(pipe):
    output = pipe("review", "-", typed="(;SZ[3]AB[aa][cc]AW[bb];W[ca];B[ac])").stdout
    assert re.findall(r"(?m)^  (\d)\. ", output) == ["4", "5"]


def test_a_late_analysis_is_not_taken_for_a_position_that_has_replaced_it(screen, proxy):
    """The board keeps 16 positions, so the 17th takes the place of the first."""
    proxy.on_request = held = Withhold(lambda sent: sent.HasField("analyze"))
    player = screen("analyze", "--board", "gomoku", "--connect", proxy.address)
    player.see("Analyzing...")
    for marks, column in enumerate("abcdefghijklmno", 1):
        player.play(f"{column}1")
        player.see_marks(marks)
    player.type("\x1b[H")  # Home
    player.see_marks(0)
    player.play("h8")
    wait_until(lambda: any(sent.analyze.record.moves == [112] for sent in held.messages),
               "the search of h8")
