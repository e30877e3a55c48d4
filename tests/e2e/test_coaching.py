"""Candidates, reasons and puzzles, through the protocol."""

import pytest

from scenes import HARD_TO_JUDGE, LARGEST, THINK_FOR_EVER
from support.daemon import wait_until
from support.wire import Error, pb

pytestmark = pytest.mark.threads

GOMOKU = {"width": 15, "height": 15}
Analysis, Judgement, Reason = pb.Analysis, pb.Judgement, pb.Reason
# Nobody makes a line of 12, so the search takes its whole allowance, in many steps.
NO_SUCH_PUZZLE = {"rules": {**LARGEST, "in_a_row": 12}, "win_in": 9, "seed": 1}


@pytest.fixture
def client(start_daemon, connect):
    return connect(start_daemon("--think-ms", 40, "--threads", 1))


def analyze(client, moves, rules=None, ply=None, **fields):
    return client.ask("analyze", ply=len(moves) if ply is None else ply,
                      record={"rules": rules, "moves": moves}, **fields).analysis


def test_a_3x3_hint_shows_the_fork(client):
    (best,) = analyze(client, [0, 4, 8, 2]).candidates
    assert (best.cell, best.verdict, best.chance, best.plies) == (6, Analysis.WIN, 100, 3)
    assert best.reason == Reason(kind=Reason.FORK, cell=6, marks=[0, 6, 8], threats=[3, 7])
    assert sorted(best.line) == [3, 6, 7]


def test_a_mistake_says_what_it_allows(client):
    moves = [0, 4, 8, 2]
    after = analyze(client, moves)
    sequel = {"verdict": after.verdict, "plies": 3, "chance": 100, "line": after.line}
    mistake = analyze(client, moves, ply=3, sequel=sequel).mistake
    assert (mistake.subject, mistake.kind, mistake.cell) == (Reason.REPLY, Reason.FORK, 6)


@pytest.mark.parametrize("rules, moves", [(None, []), (GOMOKU, []), (GOMOKU, [112, 128])])
def test_alternatives_are_three_moves_with_their_lines(client, rules, moves):
    analysis = analyze(client, moves, rules, alternatives=True)
    assert len({each.cell for each in analysis.candidates}) == 3
    assert analysis.candidates[0].cell == analysis.choices[0].cell
    for each in analysis.candidates:
        assert each.line[0] == each.cell and 0 < each.chance < 100
        assert not client.ask("replay", rules=rules, moves=[*moves, *each.line]).replayed.fault


@pytest.mark.parametrize("rules, win_in", [(None, 3), (GOMOKU, 2)])
def test_a_puzzle_is_played_to_its_end(client, rules, win_in):
    puzzle = client.ask("make_puzzle", rules=rules, win_in=win_in, seed=1).puzzle
    assert client.ask("make_puzzle", rules=rules, win_in=win_in, seed=1).puzzle == puzzle
    solver = [pb.MARK_X, pb.MARK_O][len(puzzle.position.moves) % 2]
    for left in range(win_in, 0, -1):
        assert puzzle.win_in == left and puzzle.solution.cell == puzzle.solutions[0]
        moves = [*puzzle.position.moves, puzzle.solutions[-1]]
        judgement = client.ask("attempt", puzzle=puzzle, cell=moves[-1]).judgement
        assert judgement.grade == Judgement.RIGHT and judgement.HasField("next") == (left > 1)
        puzzle = judgement.next
    assert judgement.move.reason.kind == Reason.WINS
    assert client.ask("replay", rules=rules, moves=moves).replayed.game.winner == solver


def test_without_a_seed_puzzles_differ(client):
    assert len({tuple(client.ask("make_puzzle", win_in=1).puzzle.position.moves)
                for _ in range(10)}) > 1


def test_a_wrong_move_gets_its_refutation(client):
    puzzle = {"position": {"moves": [0, 4, 8, 2]}, "win_in": 2}
    judgement = client.ask("attempt", puzzle=puzzle, cell=1).judgement
    assert (judgement.grade, judgement.move.verdict) == (Judgement.WRONG, Analysis.LOSS)
    assert judgement.move.line == [1, 6] and not judgement.HasField("next")
    reason = judgement.move.reason
    assert (reason.subject, reason.kind) == (Reason.REPLY, Reason.WINS)


def test_a_mistake_from_a_review_is_a_puzzle(client):
    puzzle = {"position": {"moves": [0, 4, 8]}, "solutions": [1], "mistakes": [2]}
    grades = [client.ask("attempt", puzzle=puzzle, cell=cell).judgement.grade for cell in (1, 7, 6)]
    assert grades == [Judgement.RIGHT, Judgement.RIGHT, Judgement.WRONG]


def test_a_board_without_such_a_puzzle_says_so(client):
    assert not client.ask("make_puzzle", win_in=4).HasField("puzzle")


@pytest.mark.parametrize("kind, fields, code", [
    ("make_puzzle", {}, "INVALID"),
    ("make_puzzle", {"win_in": 2**32 - 1}, "INVALID"),
    ("make_puzzle", {"win_in": 1, "rules": {"width": 20}}, "INVALID"),
    ("attempt", {}, "INVALID"),
    ("attempt", {"puzzle": {"position": {"moves": [0, 0]}}}, "INVALID"),
    ("attempt", {"puzzle": {"position": {"moves": [0, 3, 1, 4, 2]}}, "cell": 8}, "INVALID"),
    ("attempt", {"puzzle": {"position": {}, "solutions": [9]}}, "INVALID"),
    ("attempt", {"puzzle": {"position": {}, "mistakes": [1] * 362}}, "INVALID"),
    ("attempt", {"puzzle": {"position": {}}, "cell": 9}, "OFF_BOARD"),
    ("attempt", {"puzzle": {"position": {"moves": [4]}}, "cell": 4}, "CELL_TAKEN")])
def test_bad_requests_are_refused(client, kind, fields, code):
    assert client.refusal(kind, **fields) == code


def test_making_a_puzzle_gives_way_to_a_move_and_can_be_stopped(start_daemon, connect):
    daemon = start_daemon("--threads", 1)
    maker, player = connect(daemon), connect(daemon)
    waiting = maker.send("make_puzzle", **NO_SUCH_PUZZLE)
    assert maker.refusal("make_puzzle", win_in=1) == "BUSY"
    player.ask("new_game", **{**HARD_TO_JUDGE, "level": pb.LEVEL_HARD})
    player.move(18)
    player.wait_for(lambda game: game.to_move == game.you)

    maker.send("stop_analysis")
    stopped = maker.reply()
    assert (stopped.id, stopped.error.code) == (waiting, Error.STALE)
    assert not maker.reply().HasField("error")
    assert maker.ask("make_puzzle", win_in=1).HasField("puzzle")


def test_leaving_ends_the_searches(start_daemon, connect):
    daemon = start_daemon(*THINK_FOR_EVER, "--threads", 1)
    observer, maker, solver = (connect(daemon) for _ in range(3))
    position = {"rules": LARGEST, "moves": HARD_TO_JUDGE["opening"]}
    solver.send("attempt", puzzle={"position": position}, cell=18)
    maker.send("make_puzzle", **NO_SUCH_PUZZLE)
    wait_until(lambda: observer.status().searches == 2, "both searches to start")
    maker.close()
    solver.close()
    wait_until(lambda: observer.status().searches == 0, "the searches to end")
