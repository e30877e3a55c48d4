"""Puzzles: the daemon's, the course, the problems of a file, and the mistakes of a round."""

import json
import re
from threading import Event

import pytest

from players import LOSS_AT_A3, cell_name
from proxy import CutOnce, lie
from support.daemon import PATIENCE, wait_until
from support.terminal import ENTER, ESCAPE

CELLS = [column + row for row in "123" for column in "abc"]


def puzzle_of(pipe, *flags):
    return json.loads(pipe("practice", "--json", *flags).stdout)


def wrong_move(puzzle):
    return next(cell for cell in CELLS if cell not in puzzle["moves"] + puzzle["solutions"])


def progress_of(pipe):
    return [(board["rules"]["width"], board["difficulty"], board["attempted"], board["solved"])
            for board in json.loads(pipe("history", "--json").stdout)["puzzles"]]


@pytest.fixture
def progress(directory):
    """The file for 3x3."""
    path = directory / ".local/share/tictactoe/puzzles/3x3-3"
    path.parent.mkdir(parents=True)
    return path


class Student:
    """Looks up the answers in what the daemon sends. It seeds the daemon, which --seed cannot do
    without turning progress off."""

    def __init__(self, proxy):
        self.flags = "--connect", proxy.address
        self.puzzles, self.judgements, self.keys = [], [], set()
        proxy.on_request, proxy.on_response = lie(self.seed), lie(self.note)

    def seed(self, request):
        if request.HasField("make_puzzle"):
            request.make_puzzle.seed = len(request.make_puzzle.avoid) + 1

    def note(self, reply):
        if reply.HasField("puzzle"):
            self.puzzles.append(reply.puzzle)
        if reply.HasField("judgement"):
            self.judgements.append(reply.judgement)

    def solve(self, player, news="Solved: "):
        player.see(" to play and ")
        puzzle = self.puzzles[-1]
        self.keys.add(puzzle.key)
        while puzzle.solutions:
            judged = len(self.judgements)
            player.play(cell_name(puzzle.solution.cell, puzzle.position.rules.width))
            puzzle = wait_until(lambda: self.judgements[judged:])[0].next
            player.see(f"win in {puzzle.win_in}" if puzzle.solutions else news)

    @staticmethod
    def go_on(player):
        player.press("yes", ENTER)
        player.wait_until(lambda: not re.search("Solved[:!]", player.news), "the next puzzle")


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
    player.see(f"{first} is right. It makes a fork")
    player.see(f"answers {defence}.")
    player.see("to play and win in 1")
    player.play(last)
    player.see(f"Solved: {last} is right. It completes a line.")
    player.see("Solved first time: 1 of 1")
    player.press("yes", ENTER)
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
    player.press("try", "T")
    player.see_marks(len(puzzle["moves"]))
    player.press("solution", "S")
    player.see(f"The solution is {puzzle['line'][0]}. It completes a line.")


def test_the_course_teaches_five_rules_and_ends_in_a_game_against_master(start, proxy, pipe):
    student = Student(proxy)
    player = start("practice", *student.flags)
    for step, rule in enumerate(["Three in a row wins", "take its third cell", "A fork is a move",
                                 "where they could fork", "If they start in the centre"], 1):
        player.see(f"Step {step} of 5")
        player.see(rule)
        for left in 2, 1, 0:
            if left:
                student.solve(player)
                player.see(f"{left} more to finish")
            else:
                student.solve(player, f"step {step} is finished" if step < 5 else "can beat you")
            student.go_on(player)
    player.see("Computer (master)")
    player.see(player.YOUR_TURN)
    assert len(student.keys) == 15
    assert progress_of(pipe) == [(3, 6, 15, 15)]


def test_progress_outlasts_the_program_and_shows_in_the_history(start, screen, proxy, pipe):
    student = Student(proxy)
    for _ in range(2):
        player = start("practice", "--board", 5, "--in-a-row", 4, *student.flags)
        student.solve(player)
        student.go_on(player)
        student.solve(player)
        player.quit()
    assert progress_of(pipe) == [(5, 2, 4, 4)]
    assert "difficulty 2, 4 of 4 solved" in pipe("history").stdout
    player = screen()
    player.click_on("History")
    player.see("difficulty 2, 4 of 4 solved")


def test_a_missed_puzzle_comes_back_after_five_others(line, proxy, pipe, progress):
    progress.write_text("score 600 15 15\n")
    student = Student(proxy)
    assert "will come back" in pipe("practice", *student.flags, typed="solution\n").stdout
    missed = student.puzzles[0]
    player = line("practice", *student.flags)
    for _ in range(5):
        student.solve(player)
        student.go_on(player)
    player.see("missed before")
    assert student.puzzles[-1].position == missed.position
    student.solve(player)
    assert "missed" not in progress.read_text()


def test_a_missed_puzzle_of_the_course_comes_back_with_its_rule(start, progress):
    progress.write_text("score 200 9 8\nmissed 1 9 0 0 3 1 4\n")
    player = start("practice")
    player.see("Step 1, once more")
    player.see("Three in a row wins")
    player.do("hint")
    player.see("Hint: one of your lines lacks just one.")
    player.play("c1")
    player.see("Solved: c1")
    Student.go_on(player)
    player.see("Step 2 of 5")


def test_with_caps_lock_a_cells_name_plays_no_other_cell(screen, progress):
    progress.write_text("score 100 9 8\nmissed 1 9 0 0 2 6 5\n")
    player = screen("practice")
    player.see("X to play and win in 1")
    player.type("A2" + ENTER)
    player.see("Solved: a2")


@pytest.mark.parametrize("flags", [("--seed", 7), ("--win-in", 2, "--seed", 7)], ids=str)
def test_a_scripts_series_repeats_and_leaves_the_progress_alone(pipe, progress, flags):
    first = pipe("practice", *flags, typed="next\n" * 8).stdout
    progress.write_text("score 600 15 15\n")
    assert pipe("practice", *flags, typed="next\n" * 8).stdout == first
    boards = re.findall(r"(?m)(?:^ +[1-9XO].*\n){3}", first)
    assert len(set(boards)) == len(boards) == 9
    assert progress.read_text() == "score 600 15 15\n"


def test_progress_that_cannot_be_saved_stops_no_puzzle(start, proxy, progress):
    progress.mkdir()
    student = Student(proxy)
    player = start("practice", *student.flags)
    for solved in range(3):
        student.solve(player, "Solved: " if solved else "Cannot save your progress")
        student.go_on(player)
    player.see("Step 2 of 5")


def test_a_missed_puzzle_that_is_no_position_stops_no_other(pipe, progress):
    progress.write_text("score 600 15 15\nmissed 1 2 0 4 4\n")
    assert "Puzzle 2" in pipe("practice", typed="next\n").stdout


def test_a_visitor_with_a_key_has_their_own_progress(pipe):
    def visit(name, command, typed=""):
        return pipe("visit", name, typed=typed, SSH_CONNECTION="192.0.2.7 50000 ::1 22",
                    SSH_ORIGINAL_COMMAND=command).stdout

    visit("ada", "practice --defend", typed="next\n")
    assert "0 of 1 solved" in visit("ada", "history")
    assert "Puzzles" not in visit("bob", "history") + pipe("history").stdout


def test_a_hint_names_the_idea_and_then_the_cell_and_counts_as_help(start, proxy, pipe, progress):
    progress.write_text("score 334 7 7\n")
    student = Student(proxy)
    player = start("practice", *student.flags)
    player.see("to play and win in 2")
    player.do("hint")
    player.see("Hint: look for a fork.")
    player.do("hint")
    cell = cell_name(student.puzzles[0].solution.cell)
    player.see(f"Hint: play {cell}")
    player.play(cell)
    student.puzzles.append(wait_until(lambda: student.judgements)[0].next)
    player.see("win in 1")
    student.solve(player)
    player.see("will come back")
    assert progress.read_text().startswith("score 334 8 7\n")


def test_a_defence_refutes_what_loses_and_accepts_every_move_that_holds(start, pipe):
    flags = "--defend", "--seed", 2
    puzzle = puzzle_of(pipe, *flags)
    assert (puzzle["kind"], puzzle["win_in"]) == ("defend", None) and puzzle["difficulty"] >= 1
    player = start("practice", *flags)
    player.see(f"{puzzle['to_move']} to play and not lose")
    player.do("hint")
    player.see_match("Hint: ([XO] threatens|look for)")
    player.play(wrong_move(puzzle))
    player.see(f"{wrong_move(puzzle)} loses by force.")
    player.play(puzzle["solutions"][-1])
    player.see(f"Solved: {puzzle['solutions'][-1]} is right.")


def test_a_defence_on_a_large_board_is_never_called_safe(pipe):
    flags = "--defend", "--board", "gomoku", "--seed", 1
    cell = puzzle_of(pipe, *flags)["solutions"][0]
    assert f"{cell} is not proved to lose." in pipe("practice", *flags, typed=cell + "\n").stdout


def test_a_puzzle_opens_on_the_analysis_board_only_after_its_outcome(start, pipe):
    flags = "--win-in", 1, "--seed", 1
    cell = puzzle_of(pipe, *flags)["solutions"][0]
    assert "Try the puzzle first" in pipe("practice", *flags, typed="analyze\n").stdout
    player = start("practice", *flags)
    player.see("win in 1")
    player.play(cell)
    player.see("Solved: ")
    player.press("analyze", "A")
    player.see_match(rf"{cell}.{{0,12}} wins? ")
    player.press("return", ESCAPE)
    player.see("Solved: ")


PROBLEMS = """(;SZ[3]AB[aa][ba]AW[ab][bb]) (;SZ[3]AB[aa][ca][cc]AW[bb][ac]) (;SZ[3];B[aa])
(;SZ[20]AB[aa]) (;SZ[3]AB[aa][ba][ca]AW[ab][bb]) (;SZ[9]AB[ee][fe][ge][he]AW[de][aa][ac][ai])"""


def test_the_problems_of_a_file_are_posed_in_turn(start, directory, pipe, proxy):
    def refuse_slowly(reply):
        if reply.HasField("error"):
            has_asked.wait(PATIENCE)

    has_asked = Event()
    proxy.on_response = lie(refuse_slowly)
    (directory / "problems").write_text(PROBLEMS)
    player = start("practice", directory / "problems", "--connect", proxy.address, size=(100, 40))
    player.see("Problem 1")
    player.see("X to play and win in 1")
    player.play("c1")
    player.see("Solved: c1")
    player.press("yes", ENTER)
    has_asked.set()
    player.see("Problem 6")
    player.see("Problem 2: the side to move loses")
    player.play("i5")
    player.see("Solved: i5")
    player.press("yes", ENTER)
    player.see("That was the last problem")
    assert progress_of(pipe) == []


def test_a_file_says_why_a_problem_is_not_posed(pipe, directory):
    file = directory / "problems"
    file.write_text(PROBLEMS)
    output = pipe("practice", file, typed="next\nnext\n").stdout
    for cause in "3: it is a game", "4: line 2", "5: the round is over":
        assert f"Problem {cause}" in output
    assert puzzle_of(pipe, file, "--game", 6)["solutions"] == ["i5"]
    assert "no problem that can be solved" in pipe("practice", file, "--game", 2, status=1).stderr


def test_a_forbidden_cell_is_refused_and_the_puzzle_goes_on(pipe, directory):
    file = directory / "renju"
    file.write_text("(;SZ[15]RU[renju]AB[fh][gh][hf][hg]AW[aa][ao][oa][oo])")
    output = pipe("practice", file, typed="h8\nsolution\n").stdout
    assert " #" in output and output.count("Your move (") == 2 and "The solution is" in output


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
    assert proxy.on_request.has_cut and "Solved: " in output


def test_the_review_leads_to_the_players_own_mistakes_and_back(start):
    player = start("--first", "me", "--opening", LOSS_AT_A3)
    player.move("a3")
    player.see("You lose!")
    player.do("review")
    player.see("Move 5, X at a3, threw away the win")
    player.press("practice", "P")
    player.see("Move 5 of the round")
    player.see("X to play and win in 1")
    player.see_board("XX. OO. ...")
    player.play("c1")
    player.see("Solved: c1 is right.")
    player.press("return", ESCAPE)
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
    assert re.search("c2 loses by force. .* makes a fork", output)
    assert "Solved: c3 is right." in output and "Solved first time: 0 of 1" in output


def test_a_round_without_mistakes_says_so(pipe):
    assert "no mistakes to practice" in pipe("practice", "b2 a1").stdout
    assert "no mistakes to practice" in pipe("practice", "b2 a1", "--json", status=1).stderr


def test_the_start_screen_leads_to_both_and_remembers_the_board(screen, pipe):
    player = screen("--board", 5, "--in-a-row", 4)
    player.click_on("Get better")
    player.click_on("Puzzles")
    player.see(" to play and ")
    player.type(ESCAPE)
    player.click_on("Analysis board")
    player.see("X to move")
    player.type(ESCAPE)
    player.see("Puzzles")
    assert puzzle_of(pipe)["rules"]["width"] == 5


def test_puzzles_are_in_chinese_too(pipe):
    output = pipe("practice", "--language", "zh_CN", typed="答案\n下一个\n", LC_ALL="C.UTF-8").stdout
    assert "1 步取胜" in output and "答案是" in output and "第 1 课" in output


def test_a_rounds_mistakes_go_on_after_a_tried_game_was_reviewed(pipe):
    typed = "solution analyze try resign review return return next".replace(" ", "\n")
    output = pipe("practice", "b2 b1 a1 c3 a3 a2 c1", typed=typed).stdout
    assert "That was the last mistake of this round." in output


def test_the_analysis_board_of_a_puzzle_does_not_end_the_run(pipe):
    typed = "solution\nanalyze\npractice\nreturn\nnext\n"
    assert "Puzzle 2" in pipe("practice", "--win-in", 2, "--seed", 1, typed=typed).stdout


def test_the_mistakes_of_a_game_after_the_puzzles_lead_back_to_its_review(pipe):
    typed = "solution analyze try resign review practice again".replace(" ", "\n")
    output = pipe("practice", "b2 b1 a1 c3 a3 a2 c1", typed=typed).stdout
    assert "Round 2." in output.split("This round has no mistakes to practice.")[1]


def test_a_rating_that_would_spoil_the_saved_progress_is_rejected(pipe, proxy):
    pipe("practice", typed="solution\n")
    proxy.on_response = lie(lambda reply: reply.puzzle.ClearField("rating_if_failed")
                            if reply.HasField("puzzle") else None)
    result = pipe("practice", "--connect", proxy.address, typed="solution\n", status=1)
    assert "makes no sense" in result.stderr
    assert "0 of 1 solved" in pipe("history").stdout
