"""test_operating.py runs the modules of this directory, through `boot`."""

import shutil
import socket
from pathlib import Path
from typing import Iterator

import pytest

from machine import (DEFAULTS, HOME, OPERATOR, SERVICE, SOCKET, append, install_deb, journal,
                     purge_deb, show)


@pytest.fixture(autouse=True, scope="session")
def container() -> None:
    purge_deb()  # in case the machine outside has it

    append("/etc/hosts", f"127.0.0.1 localhost {socket.gethostname()}")
    append("/etc/passwd", f"{OPERATOR}:*:1000:1000::{HOME}:/bin/bash")
    append("/etc/group", f"{OPERATOR}:*:1000:")
    HOME.mkdir(parents=True)
    shutil.chown(HOME, OPERATOR, OPERATOR)

    append("/etc/sudoers", "Defaults secure_path=/usr/sbin:/usr/bin")
    append("/etc/sudoers", f"{OPERATOR} ALL=(ALL) NOPASSWD: ALL")
    Path("/etc/pam.d/sudo").write_text("")
    for stage in "auth", "account", "session":
        append("/etc/pam.d/sudo", f"{stage} required pam_permit.so")


@pytest.fixture
def package() -> Iterator[None]:
    """A fresh install. The test fails unless purging it leaves nothing behind."""
    install_deb()
    yield
    print(journal("--lines=20"))
    for overrides in Path("/etc/systemd/system").glob("tictactoed.*.d"):
        shutil.rmtree(overrides)
    purge_deb()
    assert show(SOCKET, "ActiveState") == show(SERVICE, "ActiveState") == "inactive"
    assert not DEFAULTS.exists()
    for pattern in "etc/systemd/**/tictactoed*", "var/lib/**/tictactoe", "run/tictactoe.sock":
        assert not list(Path("/").glob(pattern))
