"""Renju through the protocol. tests/unit/test_renju.c checks the rules themselves."""

import random
from itertools import chain
from pathlib import Path

import pytest

from scenes import MARK_O, OPPONENT, cells_named, empty_cells, resume
from support.wire import Error, Game, pb

RENJU = {"renju": True}
H8, = cells_named("h8")
FOULS_AT_H8 = {"OVERLINE": cells_named("e8 a1 f8 c1 g8 e1 i8 g1 j8 i1"),
               "DOUBLE_FOUR": cells_named("e8 a1 f8 c1 g8 e1 h5 g1 h6 i1 h7 k1"),
               "DOUBLE_THREE": cells_named("f8 a1 g8 c1 h6 e1 h7 g1")}
each_foul = pytest.mark.parametrize("foul, moves", FOULS_AT_H8.items(), ids=FOULS_AT_H8)


@pytest.fixture
def client(start_daemon, connect):
    return connect(start_daemon("--think-ms", 100))


def replay(client, moves, **fields):
    return client.ask("replay", rules=RENJU, moves=moves, **fields).replayed


@each_foul
def test_a_foul_is_shown_and_refused_by_name_also_after_a_crash(daemon, connect, foul, moves):
    pair = connect(daemon)
    pair.ask("new_game", rules=RENJU, together=True, opening=moves)
    daemon.kill()
    pair = resume(connect, daemon.start(), pair)
    before = pair.game
    assert before.rules == pb.Rules(width=15, height=15, in_a_row=5, renju=True)
    assert H8 in before.forbidden
    reply = pair.request("move", revision=before.revision, cell=H8)
    assert (reply.error.code, Error.Cause.Name(reply.error.cause)) == (Error.NOT_ALLOWED, foul)
    assert reply.game == before
    assert not pair.move(224).forbidden
    pair.move(H8)
    error = pair.request("new_game", rules=RENJU, opening=[*moves, H8]).error
    assert (error.code, Error.Cause.Name(error.cause)) == (Error.INVALID, foul)


@each_foul
def test_a_foul_ends_a_record(client, foul, moves):
    replayed = replay(client, [*moves, H8, 224])
    game = replayed.game
    assert (game.ending, game.winner, game.moves[-1]) == (Game.FOUL, MARK_O, H8)
    assert pb.Foul.Name(game.foul) == f"FOUL_{foul}" and replayed.fault == Error.GAME_OVER
    assert not (game.winning_cells or game.forbidden)


@pytest.mark.threads
@each_foul
def test_advice_leaves_a_foul_out_and_a_review_names_it(client, foul, moves):
    record = {"rules": RENJU, "moves": [*moves, H8]}
    analysis = client.ask("analyze", record=record, ply=len(moves), review=True,
                          winner=MARK_O).analysis
    assert H8 in analysis.forbidden
    assert sorted([*analysis.forbidden, *(choice.cell for choice in analysis.choices), *moves]) \
        == list(range(225))
    assert [each.kind for each in analysis.review.mistakes] == [pb.Review.Mistake.FORBIDDEN]
    puzzle = {"position": {"rules": RENJU, "moves": moves}}
    assert Error.Cause.Name(client.request("attempt", puzzle=puzzle, cell=H8).error.cause) == foul


@pytest.mark.parametrize("black", ["f8 g8 h6 h7 h8", "e8 f8 g8 h8 i8 j8"])
def test_set_up_stones_are_never_forbidden_in_any_order(client, black):
    black, white = cells_named(black), cells_named("a1 c1 e1 g1 i1 k1")
    for seed in range(20):
        stones = list(chain(*zip(black, white)))
        replayed = replay(client, stones, set_up_count=len(stones))
        assert (replayed.fault, replayed.game.phase) == (0, Game.PLAYING)
        random.Random(seed).shuffle(black)


@each_foul
def test_only_a_move_is_explained_as_forbidden_and_no_set_up_stone(client, foul, moves):
    moves = [*moves, H8]
    assert replay(client, moves, explain=True).reason.kind == pb.Reason.FORBIDDEN
    assert not replay(client, moves, explain=True, set_up_count=len(moves)).HasField("reason")


def test_the_forbidden_cells_are_those_of_another_program(client):
    lines = (Path(__file__).parents[1] / "data/renju-forbidden.txt").read_text().splitlines()
    assert len(lines) == 150
    for line in lines:
        stones, forbidden = map(cells_named, line.split(":"))
        assert replay(client, stones, set_up_count=len(stones)).game.forbidden == sorted(forbidden)


def test_only_o_wins_with_an_overline(client):
    moves = cells_named("a1 e8 c1 f8 e1 g8 g1 i8 i1 j8 k1 h8")
    game = replay(client, moves).game
    assert (game.ending, game.winner, len(game.winning_cells)) == (Game.LINE, MARK_O, 6)


def test_the_round_is_drawn_when_x_has_no_legal_move(daemon, connect):
    rows = ["".join("XO"[(column // 2 + row) % 2] for column in range(15)) for row in range(14)]
    stones = "".join(rows) + "XXX.XXOOOXOOOXO"
    black, white = ([cell for cell, stone in enumerate(stones) if stone == side] for side in "XO")
    *opening, last = chain(*zip(black, white, strict=True))
    pair = connect(daemon)
    pair.ask("new_game", rules=RENJU, together=True, opening=opening)
    pair.move(last)
    daemon.restart()
    game = resume(connect, daemon, pair).game
    assert (game.ending, game.draws, len(empty_cells(game))) == (Game.FULL_BOARD, 1, 1)


@pytest.mark.threads
@pytest.mark.parametrize("level", range(1, 13))
def test_no_level_commits_a_foul(client, level):
    """A foul would be refused, and the computer would never move."""
    for moves in FOULS_AT_H8.values():
        client.ask("new_game", rules=RENJU, level_number=level, first=OPPONENT, opening=moves)
        assert client.wait_for(lambda game: len(game.moves) > len(moves)).moves[-1] != H8


def test_renju_has_one_board_and_fair_openings(client):
    for other in {"width": 19}, {"in_a_row": 4}, {"exact": True}:
        assert client.refusal("new_game", rules={**RENJU, **other}) == "INVALID"
    assert client.ask("new_game", rules=RENJU, together=True, fair_opening=True).game.moves
