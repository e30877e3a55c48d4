"""Measures the memory of a visit. It is no part of the suite: docs/contributing.md runs it."""

import re
from contextlib import ExitStack
from pathlib import Path

from installed import run
from machine import install_deb
from openssh import SERVER, await_reload, make_key, running_sshd
from support.terminal import Terminal

FEW, MANY = 10, 110  # the difference leaves out what all visits share
GAME = "play --name Visitor --board gomoku --first me"


def kibibytes_by_program() -> dict[str, int]:
    """The proportional set size and the page tables of all that the server runs."""
    sizes: dict[str, int] = {}
    for line in run("ps", "-e", "-o", "pid=,comm=").stdout.splitlines():
        pid, program = line.split(maxsplit=1)
        if re.match(r"sshd|tictactoe|systemd|\(sd-pam", program):
            text = "".join(Path("/proc", pid, name).read_text()
                           for name in ("smaps_rollup", "status"))
            pss, tables = map(int, re.findall(r"(?m)^(?:Pss|VmPTE):\s*(\d+)", text))
            sizes[program] = sizes.get(program, 0) + pss
            sizes["page tables"] = sizes.get("page tables", 0) + tables
    return sizes


def test_memory_of_a_visit(directory):
    with running_sshd(), ExitStack() as visits:
        install_deb()
        install_deb("tictactoe-ssh")
        await_reload()
        sizes = {}
        for count in range(1, MANY + 1):
            command = ["ssh", "-t", "-i", make_key(directory / str(count)), f"play@{SERVER}", GAME]
            visits.enter_context(Terminal(command, {"PATH": "/usr/bin"})).wait_for("Your turn.")
            if count in (FEW, MANY):
                sizes[count] = kibibytes_by_program()
    each = {name: (size - sizes[FEW].get(name, 0)) // (MANY - FEW)
            for name, size in sizes[MANY].items()}
    print(f"KiB for each visit: {sum(each.values())}, of which {each}")
    assert each["sshd"] > 0 and each["tictactoe"] > 0
