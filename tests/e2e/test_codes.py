"""Games that only a code opens."""

import re

import pytest

from scenes import leave, resume
from support.wire import Error, Game


@pytest.mark.parametrize("in_memory", [True, False], ids=["followed", "only stored"])
def test_without_its_code_a_private_game_looks_like_none(daemon, connect, in_memory):
    host, stranger = connect(daemon), connect(daemon.tcp)
    game = host.ask("new_game", against_person=True, is_private=True).game
    if not in_memory:
        leave(host, observer=stranger)
    assert stranger.ask("list_games").game_list.total == 0
    assert not stranger.ask("list_games", lobby_order=True).game_list.games
    assert stranger.refusal("join") == "NO_GAME"
    for kind in "join", "watch":
        missing = stranger.request(kind, game_id=game.id + 1).error
        assert stranger.request(kind, game_id=game.id).error == missing
        assert stranger.request(kind, game_id=game.id, code="CCCCC-CCCCC").error == missing


def test_a_code_survives_a_crash_may_be_typed_loosely_and_is_never_logged(start_daemon, connect):
    daemon = start_daemon("--log-level", "debug")
    host = connect(daemon)
    code = host.ask("new_game", against_person=True, is_private=True).game.code
    assert re.fullmatch(r"[A-Z][A-Z2-9]{4}-[A-Z2-9]{5}", code)
    log = daemon.log
    daemon.kill()
    host = resume(connect, daemon.start(), host)
    assert host.game.code == code
    connect(daemon).ask("watch", code=code.replace("-", ""))
    connect(daemon).ask("join", code=code.lower().replace("-", " "), token=bytes(16))
    assert connect(daemon).refusal("join", code=code) == "NO_SEAT"
    assert host.wait_for(lambda game: game.phase == Game.PLAYING).watchers == 1
    assert not any(part in log + daemon.log for part in code.split("-"))


def test_guessing_codes_is_slowed_down_on_all_of_a_peers_connections(start_daemon, connect):
    daemon = start_daemon("--max-per-peer", 0)
    code = connect(daemon).ask("new_game", against_person=True, is_private=True).game.code
    guesses = [connect(daemon, peer=1).refusal("watch", code=f"CCCCC-{n:05}") for n in range(130)]
    assert 100 <= guesses.count("NO_GAME") <= 101 + connect(daemon).status().uptime_seconds // 10
    refused = connect(daemon, peer=1).request("join", code=code).error
    assert (refused.code, refused.cause) == (Error.BUSY, Error.WRONG_CODES)
    connect(daemon, peer=2).ask("join", code=code)
