"""Debian's sshd as the container's own service, with the configuration that Debian gives it."""

import re
import shutil
import socket
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Iterator

from installed import run
from machine import OPERATOR, append, show
from support.daemon import wait_until

SERVER = "games.example.org"
CONFIG = Path("/etc/ssh/sshd_config")
SNIPPETS = Path("/etc/ssh/sshd_config.d")
HOST_KEY = Path("/etc/ssh/ssh_host_ed25519_key")


def make_key(path: Path) -> Path:
    run("ssh-keygen", "-t", "ed25519", "-N", "", "-f", path)
    return path


def add_sshd_account() -> None:
    if "\nsshd:" not in Path("/etc/passwd").read_text():  # Debian 13 makes it at boot
        append("/etc/passwd", "sshd:*:999:65534::/run/sshd:/usr/sbin/nologin")


@contextmanager
def running_sshd() -> Iterator[None]:
    """It answers as SERVER, which is the container's loopback, and every user knows its key."""
    append("/etc/hosts", f"127.0.0.1 {SERVER}")
    add_sshd_account()
    run("pwconv")
    SNIPPETS.mkdir(parents=True)
    shutil.copy("/usr/share/openssh/sshd_config", CONFIG)
    public = make_key(HOST_KEY).with_suffix(".pub").read_text()
    append("/etc/ssh/ssh_known_hosts", f"{SERVER},localhost,127.0.0.1 {public}")
    append("/etc/ssh/ssh_config", "SendEnv LANG LC_*\nBatchMode yes\n"
                                  "KexAlgorithms curve25519-sha256")  # the quickest
    run("systemctl", "start", "systemd-user-sessions", "ssh")  # the first ends "still booting"
    yield
    print(run("journalctl", "--output=cat", "--lines=30", "--identifier=sshd").stdout)
    run("systemctl", "stop", "ssh")


def await_reload() -> None:
    """systemctl returns once it has sent the signal, and sshd then stops listening for a moment."""
    def is_signalled() -> bool:
        status = Path("/proc", show("ssh", "MainPID"), "status").read_text()
        return not re.search(r"ShdPnd:\s*0+\n", status)

    def greets() -> bool:
        with suppress(ConnectionError), socket.create_connection((SERVER, 22)) as stream:
            return stream.recv(4) == b"SSH-"
        return False

    wait_until(lambda: not is_signalled() and greets(), "sshd to listen again")


def settings_of_others() -> list[str]:
    """What sshd does for accounts other than the visitors'."""
    return [run("sshd", "-T", *who).stdout
            for who in ([], ["-C", "user=root"], ["-C", f"user={OPERATOR}"])]


def processes_of(account: str) -> list[str]:
    """Their command lines, without the account's systemd, which outlives a visit for a while."""
    listed = subprocess.run(["ps", "--user", account, "-o", "comm=,args="], capture_output=True,
                            text=True).stdout.splitlines()
    return [line for line in listed if line.startswith(("sshd", "tictactoe"))]
