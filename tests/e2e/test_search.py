"""Boards beyond 3x3, where the computer thinks on a worker thread."""

import resource
import socket
from pathlib import Path

import pytest

from scenes import (HARD_TO_JUDGE, LARGEST, MARK_O, OPPONENT, THINK_FOR_EVER, MARK_X, finish_round,
                    resident_megabytes, resume)
from support.daemon import wait_until
from support.wire import Error, Game, pb

pytestmark = pytest.mark.threads

# O, the computer, has to block the four in the top row at cell 4.
FORCED = {"rules": LARGEST, "level": pb.LEVEL_MASTER, "opening": [0, 100, 1, 200, 2, 300, 3]}


@pytest.fixture
def slow_daemon(start_daemon):
    return start_daemon(*THINK_FOR_EVER, "--threads", 1)


@pytest.fixture
def quick_daemon(start_daemon):
    return start_daemon("--think-ms", 20, "--threads", 2)


@pytest.fixture
def waiter(slow_daemon, connect):
    """A player whose move the computer is thinking about."""
    player = connect(slow_daemon)
    player.ask("new_game", **HARD_TO_JUDGE)
    assert player.move(18).to_move == MARK_O
    assert player.status().searches == 1
    return player


def await_answer(player):
    return player.wait_for(lambda game: game.to_move in (game.you, pb.MARK_NONE))


def assert_the_thread_is_free(connect, daemon):
    player = connect(daemon)
    player.ask("new_game", **FORCED)
    assert await_answer(player).moves[-1] == 4
    wait_until(lambda: player.status().searches == 0, "the searches to end")


@pytest.mark.parametrize("asked, filled", [
    ((4, 0, 0), (4, 3, 3)), ((4, 7, 0), (4, 7, 4)), ((15, 15, 0), (15, 15, 5)),
    ((3, 19, 19), (3, 19, 19))])
def test_defaults_are_filled_in(daemon, connect, asked, filled):
    rules = dict(zip(["width", "height", "in_a_row"], asked))
    game = connect(daemon).ask("new_game", rules=rules).game
    assert (game.rules.width, game.rules.height, game.rules.in_a_row) == filled
    assert len(game.cells) == filled[0] * filled[1]


@pytest.mark.parametrize("level", ["EASY", "CLASSIC", "HARD", "MASTER"])
def test_each_level_plays_a_round_on_each_shape(quick_daemon, connect, level):
    player = connect(quick_daemon)
    for rules in {"width": 4, "height": 4}, {"width": 3, "height": 9}, LARGEST:
        player.ask("new_game", rules=rules, level=f"LEVEL_{level}", first=OPPONENT, seed=1)
        game = finish_round(player)
        assert game.ending in (Game.LINE, Game.FULL_BOARD)
        assert game.revision == 1 + len(game.moves)


def test_the_own_mark_comes_in_the_reply_and_the_answer_as_an_update(quick_daemon, connect):
    player, watcher = connect(quick_daemon), connect(quick_daemon)
    watcher.ask("watch", game_id=player.ask("new_game", rules=LARGEST).game.id)
    assert player.move(180).moves == [180]
    update = player.receive()
    assert (update.id, len(update.game.moves), update.game.to_move) == (0, 2, MARK_X)
    assert watcher.wait_for(lambda game: len(game.moves) == 2).moves == update.game.moves


def test_a_forced_move_is_answered_without_thinking(slow_daemon, connect):
    assert_the_thread_is_free(connect, slow_daemon)


def test_3x3_is_played_while_every_thread_thinks(slow_daemon, connect, waiter):
    player = connect(slow_daemon)
    player.ask("new_game", level=pb.LEVEL_MASTER)
    assert player.ask("analyze").analysis.verdict == pb.Analysis.DRAW
    finish_round(player)
    assert waiter.refusal("move", revision=waiter.game.revision, cell=0) == "NOT_YOUR_TURN"


def test_undo_cancels_the_search(slow_daemon, connect, waiter):
    waiter.ask("undo", revision=waiter.game.revision)
    assert_the_thread_is_free(connect, slow_daemon)
    assert resume(connect, slow_daemon, waiter).game.moves == HARD_TO_JUDGE["opening"]


def test_resigning_cancels_the_search(slow_daemon, connect, waiter):
    over = waiter.ask("resign", round=1).game
    assert_the_thread_is_free(connect, slow_daemon)
    assert resume(connect, slow_daemon, waiter).game == over


def test_leaving_cancels_the_search_and_coming_back_starts_it(slow_daemon, connect, waiter):
    waiter.close()
    assert_the_thread_is_free(connect, slow_daemon)
    player = resume(connect, slow_daemon, waiter)
    assert (player.game.moves, player.status().searches) == (waiter.game.moves, 1)


def test_shutdown_does_not_wait_for_searches(slow_daemon, waiter):
    waiter.send("analyze", ply=4)
    assert waiter.status().searches == 2
    slow_daemon.stop()


def test_a_game_killed_on_the_computers_turn_gets_its_move(slow_daemon, connect, waiter):
    slow_daemon.kill()
    slow_daemon.flags = ["--think-ms", 20]
    game = await_answer(resume(connect, slow_daemon.start(), waiter))
    assert game.moves[:-1] == waiter.game.moves


def test_a_late_result_is_never_applied(daemon, connect):
    """Cell 3 forces the answer 4, which is ready at once; cell 345 forces 346."""
    player = connect(daemon)
    opening = [0, 100, 1, 130, 2, 160, 342, 200, 343, 230, 344, 260]
    player.ask("new_game", rules=LARGEST, level=pb.LEVEL_MASTER, opening=opening)
    player.socket.sendall(player.encode("move", revision=1, cell=3) +
                          player.encode("undo", revision=2) +
                          player.encode("move", revision=3, cell=345))
    assert [player.reply().game.revision for _ in range(3)] == [2, 3, 4]
    assert await_answer(player).moves == [*opening, 345, 346]


def test_undo_races_with_searches_that_are_just_finishing(start_daemon, connect):
    daemon = start_daemon("--think-ms", 1, "--threads", 2)
    player = connect(daemon)
    player.ask("new_game", rules=LARGEST, level=pb.LEVEL_HARD)
    log = daemon.log
    for cell in range(300):
        assert player.move(cell).moves == [cell]
        while player.request("undo", revision=player.game.revision).error.code == Error.STALE:
            assert len(player.game.moves) == 2
        assert player.game.moves == []
    assert daemon.log == log


def test_a_long_queue_is_answered_by_thinking_less(start_daemon, connect):
    """At full length these searches would outlast the test's patience."""
    daemon = start_daemon("--think-ms", 2000, "--threads", 1)
    players = [connect(daemon) for _ in range(20)]
    for player in players:
        player.ask("new_game", first=OPPONENT, **HARD_TO_JUDGE)
    observer = connect(daemon)
    wait_until(lambda: observer.status().searches == 0, "the queue to drain")
    assert all(len(await_answer(player).moves) == 5 for player in players)


def test_analysis_proves_a_win(daemon, connect):
    player = connect(daemon)
    player.ask("new_game", rules=LARGEST, opening=[180, 0, 181, 18, 182, 360])
    analysis = player.ask("analyze", ply=6).analysis
    assert (analysis.verdict, analysis.choices[0].plies) == (pb.Analysis.WIN, 3)
    assert analysis.choices[0].cell in (179, 183)


def test_analysis_without_a_proof_gives_a_move_but_no_verdict(quick_daemon, connect):
    player = connect(quick_daemon)
    player.ask("new_game", **HARD_TO_JUDGE)
    player.send("analyze", ply=4)
    player.socket.shutdown(socket.SHUT_WR)  # the reply is still owed
    reply, = player.receive_all()
    assert reply.analysis.verdict == pb.Analysis.UNKNOWN and reply.analysis.choices


def test_requests_overtake_an_analysis_but_a_second_one_is_busy(slow_daemon, connect):
    player = connect(slow_daemon)
    player.ask("new_game", **HARD_TO_JUDGE)
    player.send("analyze", ply=4)
    player.ask("ping")
    assert player.refusal("analyze", ply=3) == "BUSY"
    player.close()
    assert_the_thread_is_free(connect, slow_daemon)


def test_an_analysis_can_be_stopped(slow_daemon, connect):
    player = connect(slow_daemon)
    player.ask("new_game", **HARD_TO_JUDGE)
    player.ask("stop_analysis")
    asked, stop = player.send("analyze", ply=4), player.send("stop_analysis")
    replies = [player.reply(), player.reply()]
    assert [(each.id, each.error.code) for each in replies] == [(asked, pb.Error.STALE), (stop, 0)]
    assert player.status().searches == 0


def test_an_analysis_names_the_game_as_it_was_when_asked(quick_daemon, connect):
    player = connect(quick_daemon)
    asked = player.ask("new_game", **HARD_TO_JUDGE).game
    player.socket.sendall(player.encode("analyze", ply=4) + player.encode("new_game"))
    replies = {reply.id: reply for reply in (player.reply(), player.reply())}
    assert (replies[2].analysis.game_id, replies[2].analysis.revision) == (asked.id, asked.revision)


@pytest.mark.unsanitized("a sanitizer's own memory hides the daemon's")
def test_search_memory_is_not_taken_for_3x3(start_daemon, connect):
    sizes = []
    for threads in 1, 8:
        daemon = start_daemon("--threads", threads)
        player = connect(daemon)
        player.ask("new_game", level=pb.LEVEL_MASTER)
        finish_round(player)
        sizes.append(resident_megabytes(daemon))
    assert sizes[1] < sizes[0] + 2


@pytest.mark.unsanitized("a sanitizer cannot run with its address space limited")
def test_without_memory_for_a_search_the_game_goes_on(daemon, connect):
    player = connect(daemon)
    player.ask("new_game", **HARD_TO_JUDGE)
    pages = int(Path(f"/proc/{daemon.pid}/statm").read_text().split()[0])
    limit = pages * resource.getpagesize() + 2**20
    resource.prlimit(daemon.pid, resource.RLIMIT_AS, (limit, limit))
    player.move(18)
    assert len(await_answer(player).moves) == 6
    assert player.refusal("analyze", ply=6) == "BUSY"
    assert "cannot start a search" in daemon.log
