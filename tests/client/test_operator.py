"""The operator's commands. The test's user is the daemon's own, and so an operator."""

import json
import os
import re

import pytest

from players import NEARLY_WON

LOCALES = ["C", "C.UTF-8", "zh_CN.UTF-8"]


def test_a_removed_game_ends_for_its_player_and_its_watcher(start, pipe):
    player = start(*NEARLY_WON)
    player.see(player.YOUR_TURN)
    watcher = start("watch", 1)
    watcher.see_marks(4)
    assert pipe("remove", 1).stdout == "Removed game 1.\n"
    for follower in player, watcher:
        assert follower.wait_exit() == 1
        assert "The operator removed this game." in follower.text and "resume" not in follower.text
    assert "Unfinished" not in pipe("history").stdout
    assert "no game 1" in pipe("remove", 1, status=1).stderr


def test_remove_needs_an_id_and_the_unix_socket(pipe, daemon):
    pipe(*NEARLY_WON)
    assert "needs a game's id" in pipe("remove", status=2).stderr
    assert "Only root" in pipe("remove", 1, "--connect", daemon.tcp, status=1).stderr
    assert "You win!" in pipe("resume", typed="c1\n").stdout


def test_only_an_operators_list_has_the_peers(pipe, daemon, connect):
    connect(daemon).ask("new_game", against_person=True, name="Ada")
    assert not re.search("Peer|uid", pipe("list").stdout)  # it would name nobody else
    connect(daemon.tcp).ask("join", name="Bo")
    heading, row = pipe("list").stdout.splitlines()
    assert heading.index("Peers") == row.index("uid")
    assert f"uid {os.getuid()}, 127.0.0.1" in row
    assert not re.search("Peer|uid|127", pipe("list", "--connect", daemon.tcp).stdout)


@pytest.mark.parametrize("locale", LOCALES)
def test_status_as_json_has_every_field_of_the_schema(pipe, daemon, connect, locale):
    player = connect(daemon)
    player.ask("new_game")
    player.move(0)
    shown = json.loads(pipe("status", "--json", LC_ALL=locale).stdout)
    status = player.ask("get_status").status
    assert list(shown) == [field.name for field in status.DESCRIPTOR.fields]
    for name in "version", "live_games", "stored_games", "moves", "idle_timeout_seconds":
        assert shown[name] == getattr(status, name)
    assert (shown["connections"], shown["moves"]) == (2, 2)


@pytest.mark.parametrize("locale", LOCALES)
def test_list_as_json(pipe, daemon, connect, locale):
    assert pipe("list", "--json", LC_ALL=locale).stdout == '{"games": []}\n'
    name = '王 "Ming" \\'
    connect(daemon.tcp).ask("new_game", against_person=True, name=name, clock={"base_ms": 60000})
    (game,) = json.loads(pipe("list", "--json", LC_ALL=locale).stdout)["games"]
    assert (game["id"], game["phase"], game["o"]) == (1, "waiting", None)
    assert game["x"] == {"name": name, "level": None, "connected": True, "peer": "127.0.0.1"}
    assert game["clock"] == {"base_ms": 60000, "increment_ms": 0}
    assert "peer" not in pipe("list", "--json", "--connect", daemon.tcp).stdout


def test_a_list_of_several_pages_is_one_table_or_object(pipe, daemon, connect):
    for _ in range(201):
        connect(daemon).ask("new_game")
    games = json.loads(pipe("list", "--json").stdout)["games"]
    assert [game["id"] for game in games] == list(range(1, 202))
    connect(daemon.tcp).ask("new_game", against_person=True, is_private=True, name="A")
    heading, *rows = pipe("list").stdout.splitlines()
    assert len(rows) == 202
    assert {row.index("3x3") for row in rows} == {heading.index("Board")}
    assert {re.search("waiting|playing", row).start() for row in rows} == {heading.index("State")}


def test_only_an_operators_list_has_the_private_games_and_not_their_codes(pipe, daemon, connect):
    connect(daemon).ask("new_game")
    code = connect(daemon.tcp).ask("new_game", against_person=True, is_private=True).game.code
    text, as_json = pipe("list").stdout, pipe("list", "--json").stdout
    assert re.search(r"\n2 .* waiting, private\n1 .* playing\n", text)
    assert [(game["id"], game["private"]) for game in json.loads(as_json)["games"]] == [
        (2, True), (1, False)]
    assert code not in text + as_json
    assert "private" not in pipe("list", "--connect", daemon.tcp).stdout
    pipe("remove", 2)


def test_status_prints_the_figures(pipe):
    pipe("--first", "me", typed="5\n")
    assert re.search(r"(?s)Stored games: +1\nMoves: +2\n.*Store errors: +0\n"
                     r"Store size: +[1-9]\d+ bytes\nSearches waiting: +0\n", pipe("status").stdout)
