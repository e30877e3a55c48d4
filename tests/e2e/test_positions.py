"""Judging moves that are no game here, the exact rule, and what an analysis says beside proofs."""

import pytest

from scenes import DRAW, MARK_O, MARK_X, X_WINS, resume
from support.wire import Error, Game, pb

GOMOKU = {"width": 15, "height": 15}
SIX_IN_A_ROW = [0, 30, 1, 32, 2, 34, 4, 36, 5, 38, 3]


@pytest.mark.parametrize("moves, legal, fault, ending", [
    ([], 0, 0, 0), (X_WINS, 5, 0, Game.LINE), (DRAW, 9, 0, Game.FULL_BOARD),
    (X_WINS + [8], 5, Error.GAME_OVER, Game.LINE), ([4, 9, 0], 1, Error.OFF_BOARD, 0),
    ([4, 2**32 - 1], 1, Error.OFF_BOARD, 0), ([4, 0, 4] * 500, 2, Error.CELL_TAKEN, 0)])
def test_a_replay_stops_at_the_first_illegal_move(daemon, connect, moves, legal, fault, ending):
    client = connect(daemon)
    replayed = client.ask("replay", moves=moves).replayed
    assert (replayed.game.moves, replayed.fault, replayed.game.ending) == (moves[:legal], fault,
                                                                           ending)
    assert replayed.game.winning_cells == ([0, 1, 2] if ending == Game.LINE else [])
    assert client.status().stored_games == 0


def test_six_in_a_row_wins_unless_the_rule_is_exact(daemon, connect):
    player = connect(daemon)
    assert player.ask("replay", rules=GOMOKU, moves=SIX_IN_A_ROW).replayed.game.winner == MARK_X
    player.ask("new_game", together=True, rules={**GOMOKU, "exact": True}, opening=SIX_IN_A_ROW)
    daemon.restart()
    game = resume(connect, daemon, player).game
    assert (game.rules.exact, game.to_move, game.opening_count) == (True, MARK_O, 11)


def test_a_record_is_analysed_without_a_game(daemon, connect):
    analysis = connect(daemon).ask("analyze", ply=2, record={"moves": X_WINS}).analysis
    assert (analysis.game_id, analysis.ply, analysis.verdict) == (0, 2, pb.Analysis.WIN)
    assert analysis.chance == 100 and len(analysis.line) == analysis.choices[0].plies


@pytest.mark.threads
def test_a_proof_carries_back_through_a_sequel(start_daemon, connect):
    client = connect(start_daemon("--think-ms", 50))
    record = {"rules": GOMOKU, "moves": [112, 113, 128]}
    alone = client.ask("analyze", ply=2, record=record, review=True).analysis
    assert alone.line[0] == alone.choices[0].cell and len(alone.choices) == 223
    assert alone.verdict == pb.Analysis.UNKNOWN and 1 <= alone.chance <= 99
    sequel = {"verdict": pb.Analysis.LOSS, "plies": 20}
    told = client.ask("analyze", ply=2, record=record, review=True, sequel=sequel).analysis
    assert (told.verdict, told.choices[0].cell, told.choices[0].plies) == (pb.Analysis.WIN, 128, 21)


@pytest.mark.parametrize("fields", [
    {"record": {"rules": {"width": 20}}}, {"ply": 1, "record": {}},
    {"ply": 2, "record": {"moves": [4, 4]}}, {"ply": 5, "record": {"moves": X_WINS}},
    {"record": {}, "sequel": {}}, {"record": {"moves": [9]}, "sequel": {}},
    *({"record": {"moves": [4]}, "sequel": sequel} for sequel in (
        {"verdict": 4}, {"plies": 362}, {"chance": 101}, {"line": [9]}, {"line": [0] * 362}))])
def test_a_position_or_sequel_out_of_range_is_invalid(daemon, connect, fields):
    assert connect(daemon).refusal("analyze", **fields) == "INVALID"
