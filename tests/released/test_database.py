"""The database that a released daemon wrote opens whole."""

import shutil
from typing import Any, Callable

import pytest

from release import SECOND, THIRD
from support.daemon import DAEMON, Daemon, wait_until
from support.wire import Connection

# These depend on Request.answers_offers, which today's daemon does not read.
NOT_STORED = {"ignores_offers", "can_offer_draw", "can_offer_takeback"}


def play_games_of_every_kind(open_connection: Callable[[], Connection]) -> list[Connection]:
    """Returns the players, none of whom waits for the computer."""
    def new_game(**fields: Any) -> Connection:
        players.append(open_connection())
        players[-1].ask("new_game", **fields)
        return players[-1]

    def two_people() -> tuple[Connection, Connection]:
        host = new_game(against_person=True, name="王小明")
        players.append(open_connection())
        players[-1].ask("join", game_id=host.game.id, name="O'Hara")
        host.wait_for(lambda game: game.round == 1)
        return host, players[-1]

    players: list[Connection] = []
    new_game(level="LEVEL_EASY", seed=7)
    new_game(level="LEVEL_MASTER", rules={"width": 19, "height": 19, "in_a_row": 5},
             opening=[0, 360])
    new_game(opening=[0, 3, 1, 4]).move(2)  # won
    new_game(opening=[0, 1, 2, 4, 3, 5, 7, 6]).move(8)  # drawn
    new_game(against_person=True, name="Ada")
    two_people()[0].move(4)
    host, _ = two_people()
    host.ask("resign", round=1)
    host.ask("rematch", round=1)
    return players


def as_released(message: Any, schema: Any) -> dict[str, Any]:
    """The fields of `message` that the release has."""
    [known] = [each for each in schema.message_type if each.name == message.DESCRIPTOR.name]
    values = {field.name: getattr(message, field.name) for field in known.field
              if field.name not in NOT_STORED}
    return {name: as_released(value, schema) if hasattr(value, "DESCRIPTOR") else value
            for name, value in values.items()}


@pytest.mark.parametrize("end", [Daemon.stop, Daemon.kill], ids=["stopped", "killed"])
def test_both_daemons_read_the_old_database_alike(release, old_daemon, start_daemon, connect, end):
    def resume_all(daemon):
        games = []
        for player in players:
            client = connect(daemon)
            games.append(client.ask("resume", game_id=player.game.id, token=player.token).game)
            for countdown in "claim_in_seconds", "stall_in_seconds":
                games[-1].ClearField(countdown)
        return [as_released(game, release.schema) for game in games]

    players = play_games_of_every_kind(lambda: connect(old_daemon))
    end(old_daemon)
    upgraded = start_daemon()
    upgraded.stop()
    shutil.rmtree(upgraded.state)
    shutil.copytree(old_daemon.state, upgraded.state)
    assert resume_all(upgraded.start()) == resume_all(old_daemon.start())


@pytest.mark.only(SECOND)
def test_endings_on_time_that_would_now_be_judged_otherwise_stand(old_daemon, connect):
    players = [connect(old_daemon) for _ in range(2)]
    players[0].ask("new_game", together=True, clock={"base_ms": 1})  # now aborted
    players[1].ask("new_game", together=True, clock={"base_ms": 1},
                   opening=[4, 0, 2, 6, 3, 5, 1, 7])  # now a draw
    for player in players:
        player.wait_for(lambda game: game.lost_on_time)
    old_daemon.stop()
    old_daemon.program = DAEMON
    client = connect(old_daemon.start())
    for player in players:
        game = client.ask("resume", game_id=player.game.id, token=player.token).game
        assert (game.lost_on_time, game.o.wins, game.ended_at) == (True, 1, 0) and game.instance


@pytest.mark.only(SECOND)
def test_a_move_from_before_the_upgrade_is_undone_without_its_increment(old_daemon, connect):
    pair = connect(old_daemon)
    pair.ask("new_game", together=True, clock={"base_ms": 60000, "increment_ms": 5000})
    moved = pair.move(4)
    old_daemon.kill()
    old_daemon.program = DAEMON
    client = connect(old_daemon.start())
    client.ask("resume", game_id=moved.id, token=pair.token)
    game = client.ask("undo", revision=moved.revision).game
    assert game.x.time_left_ms == moved.x.time_left_ms - 5000


@pytest.mark.only(THIRD)
def test_every_cause_of_an_ending_is_kept(old_daemon, connect):
    def new_game(moves, **fields):
        players.append(connect(old_daemon))
        players[-1].ask("new_game", **fields)
        for cell in moves:
            players[-1].move(cell)
        return players[-1]

    old_daemon.flags += ["--claim-after", 0, "--stall-after", 1]
    old_daemon.restart()
    players = []
    for moves in [4, 0], [4, 0, 2, 6, 3, 5, 1, 7]:
        new_game(moves, together=True, clock={"base_ms": 300}).wait_for(lambda game: game.ending)
    for fields in {}, {"rules": {"width": 4, "height": 4},
                       "opening": [0, 1, 6, 7, 9, 8, 15, 14, 3, 5, 2, 12]}:
        new_game([], together=True, **fields).ask("offer", revision=1, kind="DRAW")
    for guest_leaves in True, False:  # wins that today would be aborted rounds
        host, guest = new_game([], against_person=True, first="OPPONENT"), connect(old_daemon)
        guest.ask("join")
        if guest_leaves:
            guest.close()
        wait_until(lambda: not host.request("claim", revision=2).error.code, "the claim")
    new_game([], level_number=9)

    def facts(game):
        return (game.ending, game.draw_cause, game.lost_on_time, game.lost_by_stalling,
                game.winner, game.draws, game.ended_at, game.o.level_number)

    assert len({facts(player.game)[:4] for player in players}) == len(players)
    old_daemon.kill()
    old_daemon.program = DAEMON
    client = connect(old_daemon.start())
    for player in players:
        game = client.ask("resume", game_id=player.game.id, token=player.token).game
        assert facts(game) == facts(player.game)


def test_an_old_daemon_refuses_todays_database(release, old_daemon):
    old_daemon.stop()
    old_daemon.program = DAEMON
    old_daemon.start().stop()
    old_daemon.program = release.daemon
    with pytest.raises(AssertionError, match="is from a newer tictactoed"):
        old_daemon.start()
    old_daemon.expect_exit(1)
