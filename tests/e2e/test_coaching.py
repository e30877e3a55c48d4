"""Candidates, reasons, reviews and puzzles, through the protocol."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from scenes import HARD_TO_JUDGE, LARGEST, THINK_FOR_EVER, cells_named
from support.daemon import wait_until
from support.wire import Error, pb

pytestmark = pytest.mark.threads

GOMOKU = {"width": 15, "height": 15}
RENJU = {**GOMOKU, "renju": True}
Analysis, Judgement, Mistake, Reason = pb.Analysis, pb.Judgement, pb.Review.Mistake, pb.Reason
# Nobody makes a line of 12, so the search takes its whole allowance.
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


def review(client, moves, rules=None, **fields):
    """The answers for the position before each move."""
    answers = []
    for ply in reversed(range(len(moves))):
        sequel = answers[0].review.sequel if answers else None
        answers.insert(0, analyze(client, moves, rules, ply, review=True, alternatives=True,
                                  sequel=sequel, **fields))
    return answers


def test_a_3x3_review_names_the_fork_that_decides_it(client):
    answers = review(client, cells_named("b2 b1 a1 c3 a3 a2 c1", 3), winner=pb.MARK_X)
    found = answers[0].review
    assert [(each.ply, each.kind) for each in found.mistakes] == [(1, Mistake.LOST_DRAW)]
    assert found.decisive == 1 and found.all_proved
    reason = answers[1].mistake
    assert (reason.subject, reason.kind) == (Reason.LATER_REPLY, Reason.FORK)
    assert reason.lead_up == cells_named("a1 c3", 3)
    assert {each.cell: each.marker for each in answers[1].choices} == {
        cell: Analysis.LOSES if cell % 2 else Analysis.DRAWS for cell in range(9) if cell != 4}
    threat = answers[5].threat
    assert (threat.subject, threat.kind, threat.threats) == (Reason.STANDING, Reason.FORK, [2, 3])


def test_a_review_is_the_same_on_any_thread_and_in_a_crowd(start_daemon, connect):
    moves = cells_named("h8 i9 h7 h6 j8 i8 k9 i6 l10 i7 i5 i10")
    alone = review(connect(start_daemon("--think-ms", 10, "--threads", 1)), moves, GOMOKU,
                   winner=pb.MARK_O)
    assert 8 in [each.ply for each in alone[0].review.mistakes]
    daemon = start_daemon("--think-ms", 10, "--threads", 2)
    reviewer, other = connect(daemon), connect(daemon)
    done = threading.Event()

    def ask_for_hints():
        while not done.is_set():
            analyze(other, moves[:5], GOMOKU)

    with ThreadPoolExecutor() as pool:
        hints = pool.submit(ask_for_hints)
        try:
            assert review(reviewer, moves, GOMOKU, winner=pb.MARK_O) == alone
        finally:
            done.set()
        hints.result()


def test_a_forbidden_move_is_a_reviews_mistake(client):
    moves = cells_named("h8 a1 i8 a3 j9 o1 j10 o3 j8")
    last = analyze(client, moves, RENJU, 8, review=True, winner=pb.MARK_O)
    assert [(each.ply, each.kind) for each in last.review.mistakes] == [(8, Mistake.FORBIDDEN)]
    assert last.mistake.kind == Reason.FORBIDDEN
    assert moves[-1] not in [each.cell for each in last.choices]


def test_white_wins_by_a_four_that_black_may_not_block(client):
    position = {"rules": RENJU, "moves": cells_named("h8 k7 i8 l6 j9 m5 j10 a1 o3 a3 i9")}
    puzzle = client.ask("make_puzzle", position=position).puzzle
    assert (puzzle.win_in, puzzle.solutions[0]) == (2, *cells_named("n4"))
    assert (puzzle.idea.kind, puzzle.idea.threats) == (Reason.FORBIDDEN_BLOCK, cells_named("j8"))
    position["moves"] += puzzle.solution.line
    assert client.ask("replay", **position).replayed.game.ending == pb.Game.LINE


def test_a_replay_explains_its_last_move(client):
    kinds = [client.ask("replay", moves=[4, 1, 0, 8, 6, 3, 2][:count], explain=True)
             .replayed.reason.kind for count in range(8)]
    assert kinds == [0, Reason.CENTER, Reason.OBSTRUCTS, Reason.FOUR, Reason.BLOCKS, Reason.FORK,
                     Reason.BLOCKS, Reason.WINS]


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


def test_a_rating_leads_through_the_course(client):
    rating, seen, steps = 100, [], []
    while not steps or not steps[-1][1]:
        puzzle = client.ask("make_puzzle", rating=rating, avoid=seen).puzzle
        assert puzzle.key not in seen and puzzle.rating_if_failed // 100 == rating // 100
        assert client.ask("make_puzzle", rating=rating, position=puzzle.position).puzzle == puzzle
        seen.append(puzzle.key)
        steps.append((puzzle.lesson, puzzle.finishes_course))
        rating = puzzle.rating_if_solved
    assert [lesson for lesson, _ in steps] == sorted([1, 2, 3, 4, 5] * 3) and rating == 600


def test_a_player_who_has_seen_all_of_a_boards_puzzles_gets_them_again(client):
    seen = []
    while len(seen) - len(set(seen)) < 2:
        reply = client.ask("make_puzzle", rules={"width": 4, "height": 3}, rating=500, defend=True,
                           seed=len(seen) + 1, avoid=seen)
        assert reply.HasField("puzzle")
        seen.append(reply.puzzle.key)


@pytest.mark.parametrize("rules", [None, {"width": 9, "height": 9}], ids=str)
def test_in_a_defence_a_solution_holds_and_another_move_is_refuted(client, rules):
    puzzle = client.ask("make_puzzle", rules=rules, rating=200, defend=True, seed=1).puzzle
    assert puzzle.defend and puzzle.win_in == 0
    held = client.ask("attempt", puzzle=puzzle, cell=puzzle.solutions[0]).judgement
    assert held.grade == Judgement.RIGHT and not held.HasField("next")
    other = min(set(range(9)) - {*puzzle.position.moves, *puzzle.solutions})
    lost = client.ask("attempt", puzzle=puzzle, cell=other).judgement
    assert lost.grade == Judgement.WRONG
    assert lost.move.reason.subject in (Reason.REPLY, Reason.LATER_REPLY)
    end = client.ask("replay", rules=rules, moves=[*puzzle.position.moves, *lost.move.line])
    assert end.replayed.game.winner == [pb.MARK_O, pb.MARK_X][len(puzzle.position.moves) % 2]


def test_a_lost_position_is_not_posed(client):
    assert not client.ask("make_puzzle", position={"moves": [4, 1, 0]}).HasField("puzzle")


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
    ("make_puzzle", {"win_in": 1, "defend": True}, "INVALID"),
    ("make_puzzle", {"rating": 100, "avoid": [1] * 513}, "INVALID"),
    ("make_puzzle", {"position": {"moves": [0, 0]}}, "INVALID"),
    ("make_puzzle", {"position": {"moves": [0], "set_up_count": 2}}, "INVALID"),
    ("analyze", {"record": {}, "winner": 3}, "INVALID"),
    ("analyze", {"record": {"moves": [0]}, "sequel": {"notes": b"abc"}}, "INVALID"),
    ("analyze", {"record": {"moves": [0]}, "sequel": {"notes": b"\xff" * 4}}, "INVALID"),
    ("analyze", {"record": {"moves": [0]}, "sequel": {"notes": bytes(4 * 361)}}, "INVALID"),
    ("attempt", {"puzzle": {"position": {}, "solution": {"line": [9]}}}, "INVALID"),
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


def test_those_who_wait_together_share_a_puzzle_unless_they_gave_a_seed(start_daemon, connect):
    daemon = start_daemon(*THINK_FOR_EVER, "--threads", 1)
    blocker, leaver, seeded, *crowd = (connect(daemon) for _ in range(9))
    board = {"width": 9, "height": 9}
    alone = seeded.ask("make_puzzle", rules=board, rating=200, seed=1).puzzle
    blocker.send("analyze", record={"rules": LARGEST, "moves": HARD_TO_JUDGE["opening"]},
                 ply=len(HARD_TO_JUDGE["opening"]), review=True)
    wait_until(lambda: (status := leaver.status()).searches > status.searches_waiting,
               "the review to take the thread")
    seeded.send("make_puzzle", rules=board, rating=200, seed=1)
    for extra, player in enumerate((*crowd, leaver)):
        player.send("make_puzzle", rules=board, rating=200 + extra, ahead=extra % 2 == 1)
    observer = connect(daemon)
    wait_until(lambda: observer.status().searches_waiting == 8, "all to wait")
    leaver.close()
    wait_until(lambda: observer.status().searches_waiting == 7, "one to leave")
    blocker.close()

    puzzles = [player.reply().puzzle for player in crowd]
    assert len({puzzle.key for puzzle in puzzles}) == 1
    assert [puzzle.rating_if_failed for puzzle in puzzles] == list(range(125, 131))
    assert seeded.reply().puzzle == alone
    assert observer.status().searches == 0


def test_a_review_pauses_for_a_move_on_its_thread(start_daemon, connect):
    daemon = start_daemon(*THINK_FOR_EVER, "--threads", 1)
    reviewer, player = connect(daemon), connect(daemon)
    reviewer.send("analyze", record={"rules": LARGEST, "moves": HARD_TO_JUDGE["opening"]},
                  ply=len(HARD_TO_JUDGE["opening"]), review=True)
    wait_until(lambda: (status := player.status()).searches > status.searches_waiting,
               "the review to start")
    player.ask("new_game", **{**HARD_TO_JUDGE, "level": pb.LEVEL_HARD})
    player.move(18)
    player.wait_for(lambda game: game.to_move == game.you)
    assert player.status().searches == 1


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
