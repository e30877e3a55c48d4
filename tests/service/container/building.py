"""The recipes that start from a checkout."""

import shutil
from pathlib import Path

import pytest

from installed import ENDING, EVERY_CELL, SOURCE, run
from machine import (HOME, OPERATOR, SERVICE, SOCKET, UNIX, daemon_process, finish_game, follow,
                     purge_deb, start_game)
from openssh import SNIPPETS, await_reload, running_sshd
from operating import RECIPES

COMMIT = "git -c user.name=Test -c user.email=test@example.org commit --quiet --message=Change"


@pytest.fixture(scope="module")
def checkout():
    """The source as it is now, committed or not, in a repository of the operator's."""
    path = HOME / "tictactoe"
    left_out = [".git", *(build.name for build in SOURCE.glob("build*"))]
    shutil.copytree(SOURCE, path, ignore=shutil.ignore_patterns(*left_out))
    run("chown", "--recursive", f"{OPERATOR}:", path)
    follow(f"git init --quiet && git add . && {COMMIT}", cwd=path)
    return path


def test_the_package_installs_and_each_commit_upgrades_it(checkout):
    (install,) = RECIPES["On Debian"]
    follow(install, cwd=checkout)
    player, old = start_game(UNIX), daemon_process()

    follow(f"{COMMIT} --allow-empty", cwd=checkout)
    follow(install, cwd=checkout)
    assert "+2." in run("dpkg-query", "--show", "tictactoe").stdout
    assert daemon_process() != old
    finish_game(UNIX, player)
    assert "tictactoe-ssh" not in run("dpkg-query", "--show").stdout
    purge_deb()


def test_two_commands_let_anyone_play(checkout):
    (recipe,) = RECIPES["With the package"]
    assert recipe in (SOURCE / "README.md").read_text()
    install, visit = recipe.splitlines()
    with running_sshd():
        follow(install, typed="y\n", cwd=checkout)
        await_reload()
        assert ENDING.search(follow(visit, typed=EVERY_CELL))
        purge_deb()
    assert not list(SNIPPETS.iterdir())


def test_from_source(checkout):
    install, restart, install_elsewhere = RECIPES["From source"]
    follow(install, cwd=checkout)
    player, old = start_game(UNIX), daemon_process()
    assert (old / "exe").readlink() == Path("/usr/local/bin/tictactoed")

    follow(install + restart, cwd=checkout)
    assert daemon_process() != old
    finish_game(UNIX, player)

    run("systemctl", "disable", "--now", SOCKET, SERVICE)
    for file in (checkout / "build/install_manifest.txt").read_text().splitlines():
        Path(file).unlink()
    run("systemctl", "daemon-reload")
    follow(install_elsewhere, cwd=checkout)
    start_game(UNIX)
    assert (daemon_process() / "exe").readlink() == Path("/opt/tictactoe/bin/tictactoed")
