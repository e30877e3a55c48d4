"""Tic-tac-toe against the computer."""

import pytest

from scenes import DRAW, MARK_O, OPPONENT, MARK_X, empty_cells, finish_round
from support.wire import Game, pb

LEVELS = [pb.LEVEL_EASY, pb.LEVEL_CLASSIC, pb.LEVEL_HARD, pb.LEVEL_MASTER]
X_WINS_ON_THE_NINTH = [0, 1, 2, 3, 4, 5, 7, 6]  # and then 8


@pytest.fixture
def player(daemon, connect):
    return connect(daemon)


def test_an_empty_new_game_is_classic_on_3x3_with_the_sender_first(player):
    reply = player.ask("new_game")
    assert len(reply.token) == 16
    assert reply.game == Game(
        id=reply.game.id, revision=1, round=1, rules={"width": 3, "height": 3, "in_a_row": 3},
        cells=[pb.MARK_NONE] * 9, phase=Game.PLAYING, to_move=MARK_X, you=MARK_X,
        x={"connected": True}, instance=reply.game.instance,
        o={"name": reply.game.o.name, "level": pb.LEVEL_CLASSIC, "level_number": 4,
           "connected": True})


@pytest.mark.parametrize("level", LEVELS)
def test_the_reply_holds_the_computers_answer(player, level):
    game = player.ask("new_game", level=level, first=OPPONENT).game
    assert (game.you, game.to_move, game.x.level, len(game.moves)) == (MARK_O, MARK_O, level, 1)
    cell = empty_cells(game)[0]
    game = player.move(cell)
    assert (game.to_move, len(game.moves), game.cells[cell]) == (MARK_O, 3, MARK_O)
    player.ask("ping")
    assert not player.updates


def test_a_random_start_gives_either_mark(player):
    marks = {player.ask("new_game", first=pb.NewGame.RANDOM).game.you for _ in range(64)}
    assert marks == {MARK_X, MARK_O}


def test_a_seed_repeats_the_game(player):
    def moves(seed):
        player.ask("new_game", level=pb.LEVEL_EASY, first=OPPONENT, seed=seed)
        return tuple(finish_round(player).moves)

    games = [moves(seed) for seed in range(1, 11)]
    assert games == [moves(seed) for seed in range(1, 11)]
    assert len(set(games)) > 1


def test_a_persons_win_on_the_ninth_move_is_no_draw(player):
    player.ask("new_game", opening=X_WINS_ON_THE_NINTH)
    game = player.move(8)
    assert (game.phase, game.ending, game.winner) == (Game.OVER, Game.LINE, MARK_X)
    assert (game.x.wins, game.draws, game.winning_cells) == (1, 0, [0, 4, 8])


@pytest.mark.parametrize("level", LEVELS)
def test_the_computers_win_on_the_ninth_move_is_no_draw(player, level):
    game = player.ask("new_game", level=level, first=OPPONENT, opening=X_WINS_ON_THE_NINTH).game
    assert (game.ending, game.winner, game.x.wins, game.draws) == (Game.LINE, MARK_X, 1, 0)


def test_a_full_board_is_a_draw(player):
    player.ask("new_game", opening=DRAW[:-1])
    game = player.move(DRAW[-1])
    assert (game.phase, game.ending, game.draws) == (Game.OVER, Game.FULL_BOARD, 1)
    assert not (game.winner or game.to_move or game.winning_cells)


def test_one_move_can_make_two_lines(player):
    player.ask("new_game", opening=[1, 4, 2, 5, 3, 7, 6, 8])
    assert player.move(0).winning_cells == [0, 1, 2, 3, 6]


def test_of_two_moves_with_one_revision_one_is_applied(player):
    revision = player.ask("new_game").game.revision
    player.socket.sendall(player.encode("move", revision=revision, cell=0) +
                          player.encode("move", revision=revision, cell=8))
    first, second = player.reply(), player.reply()
    assert not first.HasField("error") and len(first.game.moves) == 2
    assert (second.error.code, second.game) == (pb.Error.STALE, first.game)


def test_a_rematch_swaps_marks_and_keeps_the_score_and_the_opening(player):
    first = player.ask("new_game", opening=[4, 0]).game
    game = player.ask("resign", round=1).game
    assert (game.ending, game.winner, game.o.wins) == (Game.RESIGNATION, MARK_O, 1)
    game = player.ask("rematch", round=1).game
    assert (game.id, game.round, game.you, game.to_move) == (first.id, 2, MARK_O, MARK_O)
    assert (game.x.wins, game.o.wins, game.moves[:2], len(game.moves)) == (1, 0, [4, 0], 3)


def test_undo_takes_back_a_move_and_its_answer(player):
    before = player.ask("new_game", first=OPPONENT).game
    moved = player.move(empty_cells(before)[0])
    game = player.ask("undo", revision=moved.revision).game
    assert (game.moves, game.cells, game.to_move) == (before.moves, before.cells, MARK_O)
    assert game.revision > moved.revision


@pytest.mark.parametrize("cell, wins", [(2, (1, 0)), (8, (0, 1))], ids=["won", "lost"])
def test_undo_takes_back_the_end_of_a_round_and_its_score(player, cell, wins):
    player.ask("new_game", opening=[0, 3, 1, 4])
    over = player.move(cell)
    assert (over.x.wins, over.o.wins) == wins
    game = player.ask("undo", revision=over.revision).game
    assert (game.phase, game.moves, game.x.wins, game.o.wins) == (Game.PLAYING, [0, 3, 1, 4], 0, 0)
    assert not (game.winner or game.ending or game.winning_cells)


def test_analysis_judges_every_empty_cell_best_first(player):
    game = player.ask("new_game", opening=[0, 3, 1, 4]).game
    reply = player.ask("analyze", ply=4)
    analysis = reply.analysis
    assert not reply.HasField("game")
    assert (analysis.game_id, analysis.revision, analysis.ply) == (game.id, game.revision, 4)
    assert analysis.verdict == pb.Analysis.WIN
    judged = [(choice.cell, choice.verdict, choice.plies) for choice in analysis.choices]
    assert judged[:2] == [(2, pb.Analysis.WIN, 1), (5, pb.Analysis.DRAW, 0)]
    assert sorted(judged[2:]) == [(cell, pb.Analysis.LOSS, 2) for cell in (6, 7, 8)]


def test_analysis_reaches_back_to_the_empty_board(player):
    player.ask("new_game")
    finish_round(player)
    analysis = player.ask("analyze", ply=0).analysis
    assert [choice.verdict for choice in analysis.choices] == [pb.Analysis.DRAW] * 9


def test_status_counts_what_happened(daemon, connect, player):
    player.ask("new_game")
    player.ask("new_game")
    player.move(4)
    player.refusal("move", revision=player.game.revision, cell=4)
    status = connect(daemon).status()
    assert status == pb.Status(
        version=status.version, uptime_seconds=status.uptime_seconds, connections=2, live_games=1,
        stored_games=2, moves=2, refusals=1, idle_timeout_seconds=300, commit=status.commit,
        store_bytes=status.store_bytes)
    assert status.version


def test_200_games_at_once_over_both_transports_keep_apart(daemon, connect):
    players = [connect(address) for address in [daemon.unix, daemon.tcp] * 100]
    for number, player in enumerate(players):
        player.send("new_game", level=pb.LEVEL_MASTER, name=str(number))
    assert len({player.reply().game.id for player in players}) == 200
    assert len({player.token for player in players}) == 200

    while playing := [player for player in players if player.game.phase == Game.PLAYING]:
        expected = []
        for number, player in enumerate(playing):
            free = empty_cells(player.game)
            expected.append([*player.game.moves, free[number % len(free)]])
            player.send("move", revision=player.game.revision, cell=expected[-1][-1])
        for player, moves in zip(playing, expected):
            assert player.reply().game.moves[:len(moves)] == moves
    assert [player.game.x.name for player in players] == [str(number) for number in range(200)]
    assert all(player.game.winner != MARK_X for player in players)
