"""Puzzles: the daemon's, and the mistakes of a round."""

import json

import pytest

from players import LOSS_AT_A3, ScreenPlayer
from proxy import CutOnce, lie
from support.terminal import ENTER, ESCAPE

CELLS = [column + row for row in "123" for column in "abc"]


def puzzle_of(pipe, *flags):
    return json.loads(pipe("practice", "--json", *flags).stdout)


def wrong_move(puzzle):
    return next(cell for cell in CELLS if cell not in puzzle["moves"] + puzzle["solutions"])


def press(player, word, label):
    if isinstance(player, ScreenPlayer):
        player.click_on(label)
    else:
        player.do(word)


def test_json_gives_one_puzzle_and_the_same_for_a_seed(pipe):
    flags = "--board", "gomoku", "--win-in", 3, "--seed", 1
    puzzle = puzzle_of(pipe, *flags)
    assert puzzle == puzzle_of(pipe, *flags)
    assert puzzle["rules"] == {"width": 15, "height": 15, "in_a_row": 5, "exact": False}
    assert (puzzle["win_in"], puzzle["to_move"]) == (3, "XO"[len(puzzle["moves"]) % 2])
    assert puzzle["line"][0] in puzzle["solutions"] and len(puzzle["line"]) == 5
    played = " ".join(puzzle["moves"] + puzzle["line"])
    final = json.loads(pipe("analyze", played, "--board", "gomoku", "--json").stdout)
    assert final["winner"] == puzzle["to_move"]


def test_a_puzzle_is_solved_against_the_defence(start, pipe):
    flags = "--win-in", 2, "--seed", 3
    puzzle = puzzle_of(pipe, *flags)
    first, defence, last = puzzle["line"]
    player = start("practice", *flags)
    player.see(f"{puzzle['to_move']} to play and win in 2")
    player.play(first)
    player.see(f"{first} is right. It makes two threats at once")
    player.see(f"answers {defence}.")
    player.see("to play and win in 1")
    player.play(last)
    player.see(f"Solved: {last} is right. It completes a line.")
    player.see("Solved first time: 1 of 1")
    player.type(ENTER if isinstance(player, ScreenPlayer) else "yes" + ENTER)
    player.see("Puzzle 2")


def test_a_wrong_move_is_refuted_and_the_solution_can_be_seen(start, pipe):
    flags = "--win-in", 1, "--seed", 1
    puzzle = puzzle_of(pipe, *flags)
    wrong = wrong_move(puzzle)
    player = start("practice", *flags)
    player.see("to play and win in 1")
    player.play(puzzle["moves"][0])
    player.see("That cell is taken.")
    player.play(wrong)
    player.see_match(rf"{wrong} (loses by force|only draws)\.")
    press(player, "try", "Try again")
    player.see_marks(len(puzzle["moves"]))
    press(player, "solution", "Show the solution")
    player.see(f"The solution is {puzzle['line'][0]}. It completes a line.")


def test_puzzles_grow_with_success_and_shrink_after_failure(pipe):
    first = puzzle_of(pipe, "--seed", 1)
    second = puzzle_of(pipe, "--seed", 2, "--win-in", 2)
    typed = [first["line"][0], "yes", *second["line"][::2], "yes", "solution", "next"]
    output = pipe("practice", "--seed", 1, typed="\n".join(typed) + "\n").stdout
    posed = [part.partition("win in ")[2][0] for part in output.split("Puzzle ")[1:]]
    assert posed == ["1", "2", "3", "2"]


def test_a_move_that_is_only_not_proved_is_not_called_losing(pipe, proxy):
    def doubt(reply):
        if reply.HasField("judgement"):
            reply.judgement.grade = reply.judgement.UNPROVED
            reply.judgement.move.verdict = 0

    proxy.on_response = lie(doubt)
    wrong = wrong_move(puzzle_of(pipe, "--seed", 1))
    output = pipe("practice", "--seed", 1, "--connect", proxy.address, typed=wrong + "\n").stdout
    assert f"{wrong} is not proved to win." in output and "loses" not in output


@pytest.mark.parametrize("flags", [(), ("--json",)], ids=str)
def test_a_board_without_such_puzzles_says_so(pipe, flags):
    result = pipe("practice", "--win-in", 5, *flags, status=1)
    assert "No puzzle with a win in 5 was found on this board (3x3" in result.stderr
    assert not result.stdout


def test_the_screen_says_so_too(screen):
    player = screen("practice", "--win-in", 5)
    player.see("No puzzle with a win in 5 was found")
    player.type(ESCAPE)
    player.see("Start game")


def test_an_attempt_is_sent_again_after_a_lost_link(pipe, proxy):
    proxy.on_request = CutOnce(lambda sent: sent.HasField("attempt"))
    right = puzzle_of(pipe, "--seed", 1)["line"][0]
    output = pipe("practice", "--seed", 1, "--connect", proxy.address, typed=right + "\n").stdout
    assert proxy.on_request.has_cut and "Solved first time: 1 of 1" in output


def test_the_review_leads_to_the_players_own_mistakes_and_back(start):
    player = start("--first", "me", "--opening", LOSS_AT_A3)
    player.move("a3")
    player.see("You lose!")
    player.do("review")
    player.see("Move 5, X at a3, threw away the win")
    press(player, "practice", "Practice mistakes")
    player.see("Move 5 of the round")
    player.see("X to play and win in 1")
    player.see_board("XX. OO. ...")
    player.play("c1")
    player.see("Solved: c1 is right.")
    press(player, "return", "Back to the review")
    player.see("Move 5 of 6")


def test_a_saved_round_gives_only_the_players_mistakes(pipe):
    pipe("--first", "me", "--opening", LOSS_AT_A3, typed="a3\n")
    assert puzzle_of(pipe, 1)["solutions"] == ["c1"]
    output = pipe("practice", 1, typed="c1\nyes\n").stdout
    assert output.count("of the round") == 1 and "That was the last mistake" in output
    assert "threw away" not in output


def test_a_lost_draw_asks_for_a_better_move(pipe):
    output = pipe("practice", "b2 b1 a1", typed="c2\nc3\nyes\n").stdout
    assert "O to do better than b1." in output
    assert "c2 loses by force." in output and "How X wins: O c2, X" in output
    assert "Solved: c3 is right." in output and "Solved first time: 0 of 1" in output


def test_a_round_without_mistakes_says_so(pipe):
    assert "no mistakes to practice" in pipe("practice", "b2 a1").stdout
    assert "no mistakes to practice" in pipe("practice", "b2 a1", "--json", status=1).stderr


def test_the_start_screen_leads_to_both_and_remembers_the_board(screen, pipe):
    player = screen("--board", 5, "--in-a-row", 4)
    player.click_on("Get better")
    player.click_on("Puzzles")
    player.see("to play and win in 1")
    player.type(ESCAPE)
    player.click_on("Analysis board")
    player.see("X to move")
    player.type(ESCAPE)
    player.see("Puzzles")
    assert puzzle_of(pipe)["rules"]["width"] == 5


def test_puzzles_are_in_chinese_too(pipe):
    output = pipe("practice", "--language", "zh_CN", typed="答案\n下一个\n", LC_ALL="C.UTF-8").stdout
    assert "1 步取胜" in output and "答案是" in output and "第 2 题" in output
