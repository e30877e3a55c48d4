"""What a release stored opens whole."""

import shutil
from typing import Any, Callable

import pytest

from release import SECOND
from support.daemon import DAEMON, Daemon
from support.wire import Connection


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
    values = {field.name: getattr(message, field.name) for field in known.field}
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


def test_seats_that_the_old_client_saved_are_resumed(old_client, new_client, new_daemon):
    old_client.run(new_daemon, "--first", "me", "--opening", "a1 a2 b1 b2")
    old_client.run(new_daemon, "--first", "me", "--opening", "a3 a2 b3 b2")
    assert "You win!" in new_client.run(new_daemon, "resume", 1, typed="c1\n")
    assert "You win!" in new_client.run(new_daemon, "resume", typed="c3\n")


def test_the_old_client_resumes_a_seat_that_names_its_store(old_client, new_client, new_daemon):
    new_client.run(new_daemon, "--first", "me", "--opening", "a1 a2 b1 b2")
    assert "You win!" in old_client.run(new_daemon, "resume", typed="c1\n")


def test_a_game_goes_on_after_both_programs_are_upgraded(old_client, old_daemon, new_client):
    old_client.run(old_daemon, "--first", "me", "--opening", "a1 a2 b1 b2")
    old_daemon.stop()
    old_daemon.program = DAEMON
    assert "You win!" in new_client.run(old_daemon.start(), "resume", typed="c1\n")
