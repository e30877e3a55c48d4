"""Visitors on another host: a network namespace inside the container, behind a virtual cable."""

from contextlib import ExitStack
from pathlib import Path

import pytest

from installed import run
from machine import append, follow, install_deb
from openssh import HOST_KEY, SNIPPETS, await_reload, make_key, running_sshd
from operating import RECIPES
from visitor import Visitor

NAMESPACE = "far"
NEAR, FAR, NEIGHBOUR = "203.0.113.1", "203.0.113.7", "203.0.113.8"
NEAR_6, FAR_6 = "2001:db8::1", "2001:db8::7"


def ip(command):
    run("ip", *command.split())


def far_ip(command):
    ip(f"-netns {NAMESPACE} {command}")


@pytest.fixture(autouse=True, scope="module")
def server(container):
    ip(f"netns add {NAMESPACE}")
    ip(f"link add cable type veth peer cable netns {NAMESPACE}")
    for configure, addresses in ((ip, [f"{NEAR}/24", f"{NEAR_6}/64 nodad"]),
                                 (far_ip, [f"{FAR}/24", f"{NEIGHBOUR}/24", f"{FAR_6}/64 nodad"])):
        for address in addresses:
            configure(f"address add {address} dev cable")
        configure("link set cable up")
    with running_sshd():
        append("/etc/ssh/ssh_known_hosts", f"{NEAR},{NEAR_6} {Path(f'{HOST_KEY}.pub').read_text()}")
        install_deb()
        install_deb("tictactoe-ssh")
        await_reload()
        yield


@pytest.fixture
def visitor():
    """visitor(address, key=None)"""
    with ExitStack() as cleanup:
        yield lambda address, key=None: Visitor(address, key, cleanup,
                                                NEAR_6 if ":" in address else NEAR, NAMESPACE)


def test_a_blocked_address_is_kept_out_and_its_neighbour_is_not(visitor, directory):
    deny, blackhole = RECIPES["Block an address"]
    block, unblock = blackhole.splitlines()
    guest, neighbour = visitor(FAR), visitor(NEIGHBOUR)
    follow(block)
    assert "timed out" in guest.run("list", "-o", "ConnectTimeout=1", status=255).stderr
    neighbour.run("list")
    follow(unblock)
    guest.run("list")

    follow(deny)
    await_reload()
    for blocked in guest, visitor(FAR, make_key(directory / "key")):
        assert "Permission denied" in blocked.run("list", status=255).stderr
    neighbour.run("list")
    (SNIPPETS / "tictactoe-blocked.conf").unlink()
    follow(deny.splitlines()[-1])
    await_reload()
    guest.run("list")
