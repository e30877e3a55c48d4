"""Visitors on another host: a network namespace inside the container, behind a virtual cable."""

import time
from contextlib import ExitStack
from pathlib import Path

import pytest

from installed import run
from machine import UNIX, append, follow, install_deb
from openssh import HOST_KEY, SNIPPETS, await_reload, make_key, running_sshd
from operating import RECIPES
from support.daemon import PATIENCE, wait_until
from support.wire import Connection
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
                                 (far_ip, [f"{NEIGHBOUR}/24", f"{FAR}/24", f"{FAR_6}/64 nodad"])):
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


def test_slow_cut_off_visitors_are_away_in_a_minute_and_a_quiet_one_is_not(visitor, directory):
    """The first has a clock redrawn, so sshd never probes it. The second is idle, over IPv6."""
    def seat(address, **clock):
        host = Connection(UNIX)
        host.ask("new_game", against_person=True, **clock)
        terminal = visitor(address, make_key(directory / address)).sit(
            f"join {host.game.id} --name Far")
        host.wait_for(lambda game: game.o.connected)
        host.move(0)
        terminal.wait_for("Your turn")
        terminal.type("5")
        host.wait_for(lambda game: len(game.moves) == 2)
        return host, terminal

    def is_away(host):
        host.status()  # reads the updates that came before its reply
        return not host.game.o.connected

    quiet, _ = seat(NEIGHBOUR)
    timed, terminal = seat(FAR, clock={"base_ms": 600_000})
    idle, _ = seat(FAR_6)
    for address in f"{FAR}/24", f"{FAR_6}/64":
        far_ip(f"address del {address} dev cable")
    start = time.monotonic()
    wait_until(lambda: is_away(timed) or is_away(idle), "one to be away", timeout=70)
    first = time.monotonic() - start
    wait_until(lambda: is_away(timed) and is_away(idle), "both to be away", timeout=70 - first)
    print(f"away after {first:.0f} s and {time.monotonic() - start:.0f} s")
    assert not is_away(quiet)

    far_ip(f"address add {FAR}/24 dev cable")
    outage = time.monotonic() - start
    terminal.type("x")  # a sign of life, so that sshd keeps the connection
    # TCP doubles its pause at each retransmission, so the last one can be as long as the outage.
    terminal.wait_until(lambda: terminal.find("the network was down for too long"),
                        "the reason", timeout=outage + PATIENCE)
