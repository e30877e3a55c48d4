"""Opening the machine to visitors, and closing it again."""

import pwd
import shutil
import subprocess
from pathlib import Path

import pytest

from installed import ENDING, EVERY_CELL, SOURCE, run
from machine import DEFAULTS, UNIX, daemon_process, deb, follow, install_deb, start_game
from openssh import (CONFIG, SERVER, SNIPPETS, await_reload, make_key, processes_of, running_sshd,
                     settings_of_others)
from operating import RECIPES
from support.daemon import PATIENCE
from support.terminal import Terminal

HOMES = Path("/var/lib/tictactoe-ssh")


@pytest.fixture(autouse=True, scope="module")
def sshd(container):
    with running_sshd():
        yield


def state_of_the_machine():
    return (settings_of_others(), [user.pw_name for user in pwd.getpwall()], HOMES.exists(),
            list(SNIPPETS.iterdir()))


def admits(account, *options):
    """Whether a game can be played there."""
    await_reload()
    result = subprocess.run(["ssh", *options, f"{account}@{SERVER}", "play --first me"],
                            input=EVERY_CELL, capture_output=True, text=True, timeout=PATIENCE)
    assert ENDING.search(result.stdout) or "Permission denied" in result.stderr, result
    return result.returncode == 0


def try_to_install():
    return subprocess.run(["dpkg", "--install", deb("tictactoe-ssh")], capture_output=True,
                          text=True)


@pytest.fixture
def as_before(package):
    """The test fails unless purging tictactoe-ssh undoes all that it did."""
    before = state_of_the_machine()
    yield before
    run("dpkg", "--purge", "tictactoe-ssh")
    assert state_of_the_machine() == before
    start_game(UNIX)
    assert "--gateway" not in (daemon_process() / "cmdline").read_text()


def test_only_the_second_package_opens_and_purging_it_closes(as_before, directory):
    remove, purge = RECIPES["Close it again"]
    key = "-i", make_key(directory / "key")
    assert not admits("guest") and not admits("play", *key)

    install_deb("tictactoe-ssh")
    assert settings_of_others() == as_before[0]
    assert admits("guest") and admits("play", *key)
    assert not admits("play") and not admits("root", *key)

    for closing in ["--lock"], ["--password", "$6$salt$hash"]:
        run("usermod", *closing, "guest")
        install_deb("tictactoe-ssh")  # as an upgrade does
        assert not admits("guest") and admits("play", *key)
    run("passwd", "--delete", "guest")

    with Terminal(["ssh", "-t", f"guest@{SERVER}"], {"PATH": "/usr/bin"}) as visit:
        visit.wait_for("Level")
        follow(remove, typed="y\n")
        visit.wait_for("the server is closing")
        assert visit.wait_exit() == 0 and visit.is_restored
    assert not processes_of("guest") and not admits("guest") and not admits("play", *key)
    assert list(HOMES.glob("play/**/key-*")) and DEFAULTS.exists()
    follow(purge, typed="y\n")
    assert not HOMES.exists()


@pytest.mark.parametrize("fault, cause", [
    (lambda config: config + "NoSuchOption yes\n", "sshd refuses"),
    (lambda config: config.replace("\nInclude", "\n#Include"), "does not include"),
], ids=["refused", "not included"])
def test_a_snippet_that_does_not_work_is_not_left_in_place(as_before, fault, cause):
    sound = CONFIG.read_text()
    CONFIG.write_text(fault(sound))
    result = try_to_install()
    CONFIG.write_text(sound)
    assert result.returncode != 0 and cause in result.stderr
    assert not list(SNIPPETS.iterdir()) and "\nguest:*:" in Path("/etc/shadow").read_text()

    run("dpkg", "--configure", "tictactoe-ssh")
    assert admits("guest")


def test_an_install_that_cannot_unpack_leaves_no_account(package, directory):
    before = state_of_the_machine()
    damaged = directory / "damaged.deb"
    damaged.write_bytes(Path(deb("tictactoe-ssh")).read_bytes()[:-200])
    result = subprocess.run(["dpkg", "--debug=2", "--install", damaged], capture_output=True,
                            text=True)
    assert result.returncode != 0 and "abort-install" in result.stderr
    assert state_of_the_machine() == before


def test_the_package_can_be_removed_after_its_guest(as_before):
    install_deb("tictactoe-ssh")
    run("userdel", "guest")
    run("dpkg", "--remove", "tictactoe-ssh")
    assert not list(SNIPPETS.iterdir())


def test_it_installs_where_sshd_prints_its_keywords_in_mixed_case(as_before, directory):
    """As OpenSSH does from 10.4 on."""
    wrapper = directory / "sshd"
    wrapper.write_text('#!/bin/sh\n/usr/sbin/sshd "$@" | sed s/^forcecommand/ForceCommand/\n')
    wrapper.chmod(0o755)
    run("dpkg", "--install", deb("tictactoe-ssh"), env={"PATH": f"{directory}:/usr/sbin:/usr/bin"})
    assert admits("guest")


def test_it_can_be_purged_without_userdel(as_before):
    install_deb("tictactoe-ssh")
    run("dpkg", "--remove", "tictactoe-ssh")
    userdel = Path("/usr/sbin/userdel")
    hidden = userdel.rename(userdel.with_suffix(".hidden"))
    try:
        assert "'guest' stays" in run("dpkg", "--purge", "tictactoe-ssh").stderr
    finally:
        hidden.rename(userdel)
    assert not HOMES.exists() and not admits("guest")
    for account in "play", "guest":
        run("userdel", account)


def test_an_account_that_was_there_is_neither_opened_nor_deleted(package):
    by_hand, _ = RECIPES["By hand"]
    run("useradd", "guest")
    before = state_of_the_machine()
    result = try_to_install()
    assert result.returncode != 0 and "already an account 'guest'" in result.stderr
    run("dpkg", "--purge", "tictactoe-ssh")
    assert subprocess.run(["bash", "-c", by_hand], cwd=SOURCE).returncode != 0
    assert state_of_the_machine() == before
    run("userdel", "guest")


def test_by_hand(package, directory):
    by_hand, undo = RECIPES["By hand"]
    before = settings_of_others()
    follow(by_hand, cwd=SOURCE)
    assert admits("guest") and admits("play", "-i", make_key(directory / "key"))
    assert settings_of_others() == before
    assert "--gateway\0play" in (daemon_process() / "cmdline").read_text()

    result = try_to_install()
    assert result.returncode != 0 and "set up by hand" in result.stderr
    run("dpkg", "--purge", "tictactoe-ssh")
    run("systemctl", "restart", "tictactoed")
    assert admits("guest")

    follow(undo)
    assert not admits("guest") and not list(SNIPPETS.iterdir())
    start_game(UNIX)
    shutil.rmtree(HOMES)
