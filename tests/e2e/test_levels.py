"""The twelve levels, beside the four names that the protocol began with."""

import pytest

from scenes import HARD_TO_JUDGE, OPPONENT, THINK_FOR_EVER, finish_round, resume
from support.wire import pb

NAMES = 3 * [pb.LEVEL_EASY] + 3 * [pb.LEVEL_CLASSIC] + 5 * [pb.LEVEL_HARD] + [pb.LEVEL_MASTER]
LEVELS = list(enumerate(NAMES, 1))
GOMOKU = {"width": 15, "height": 15}
OPENINGS = [[112, 128, 99], [112, 113, 97], [96, 112, 98]]


def answers(player, number):
    def answer(opening):
        player.ask("new_game", rules=GOMOKU, level_number=number, opening=opening, seed=5)
        return player.wait_for(lambda game: len(game.moves) > len(opening)).moves[-1]

    return [answer(opening) for opening in OPENINGS]


def test_a_number_is_shown_beside_the_name_at_or_below_it_and_is_stored(daemon, connect):
    players = [connect(daemon) for _ in LEVELS]
    for player, (number, name) in zip(players, LEVELS):
        game = player.ask("new_game", level=pb.LEVEL_MASTER, level_number=number).game
        assert (game.o.level_number, game.o.level, game.x.level_number) == (number, name, 0)
    daemon.stop()
    daemon.start()
    for player in players:
        assert resume(connect, daemon, player).game == player.game


def test_a_name_has_its_number(daemon, connect):
    player = connect(daemon)
    numbers = [player.ask("new_game", level=name).game.o.level_number for name in range(5)]
    assert numbers == [4, 1, 4, 7, 12]


@pytest.mark.parametrize("number", [13, 257, 2**32 - 1])
def test_there_is_no_level_above_twelve(daemon, connect, number):
    assert connect(daemon).refusal("new_game", level_number=number) == "INVALID"


def test_on_3x3_a_number_plays_as_its_name(daemon, connect):
    player = connect(daemon)

    def moves(**fields):
        player.ask("new_game", first=OPPONENT, **fields)
        return finish_round(player).moves

    for number, name in LEVELS:
        for seed in range(1, 6):
            assert moves(level_number=number, seed=seed) == moves(level=name, seed=seed)


@pytest.mark.threads
def test_below_master_the_think_time_changes_no_move(start_daemon, connect):
    def all_answers(*flags):
        daemon = start_daemon(*flags)
        player = connect(daemon)
        cells = [answers(player, number) for number in range(1, 12)]
        daemon.stop()
        return cells

    hurried = all_answers("--think-ms", 1)
    assert hurried == all_answers(*THINK_FOR_EVER)
    assert hurried[10] != hurried[7]


@pytest.mark.threads
def test_a_queue_changes_no_move(start_daemon, connect):
    daemon = start_daemon("--think-ms", 20, "--threads", 1)
    alone = answers(connect(daemon), 11)
    players = [connect(daemon) for _ in OPENINGS]
    for player, opening in zip(players, OPENINGS):
        connect(daemon).ask("new_game", **HARD_TO_JUDGE, first=OPPONENT)
        player.send("new_game", rules=GOMOKU, level_number=11, opening=opening, seed=5)
    for player, cell in zip(players, alone):
        player.reply()
        assert player.wait_for(lambda game: len(game.moves) > 3).moves[-1] == cell
