"""The SSH tunnel, through an sshd on the container's loopback that stands for the server."""

import socket
import subprocess
from pathlib import Path

import pytest

from installed import ENDING, EVERY_CELL, run
from machine import HOME, UNIX, append, follow
from openssh import SERVER, add_sshd_account
from operating import RECIPES
from support.daemon import wait_until
from support.wire import Connection


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture
def sshd(directory):
    """Admits the operator's key, and the operator knows its own."""
    append("/etc/hosts", f"127.0.0.1 {SERVER}")
    add_sshd_account()
    Path("/run/sshd").mkdir(exist_ok=True)
    key = directory / "host_key"
    run("ssh-keygen", "-t", "ed25519", "-N", "", "-f", key)
    follow("ssh-keygen -t ed25519 -N '' -f ~/.ssh/id_ed25519")
    follow("cp ~/.ssh/id_ed25519.pub ~/.ssh/authorized_keys")
    (HOME / ".ssh/known_hosts").write_text(f"{SERVER} {key.with_suffix('.pub').read_text()}")

    with subprocess.Popen(["/usr/sbin/sshd", "-D", "-e", "-f", "/dev/null", "-h", key,
                           "-o", "ListenAddress=127.0.0.1"]) as server:
        try:
            wait_until(lambda: is_listening(22))
            yield
        finally:
            server.terminate()


def test_the_tunnel_carries_a_game_and_closes(package, sshd):
    (tunnel,) = RECIPES["Through SSH"]
    for _ in range(2):
        assert ENDING.search(follow(tunnel, typed="\n" + EVERY_CELL))
        wait_until(lambda: not is_listening(7334), "the tunnel to close")
    assert Connection(UNIX).ask("new_game").game.id == 3
