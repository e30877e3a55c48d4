"""What the release stored opens whole."""

import shutil
from typing import Any, Callable

import pytest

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
            games[-1].ClearField("claim_in_seconds")  # a countdown
        return [as_released(game, release.schema) for game in games]

    players = play_games_of_every_kind(lambda: connect(old_daemon))
    end(old_daemon)
    upgraded = start_daemon()
    upgraded.stop()
    shutil.rmtree(upgraded.state)
    shutil.copytree(old_daemon.state, upgraded.state)
    assert resume_all(upgraded.start()) == resume_all(old_daemon.start())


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
