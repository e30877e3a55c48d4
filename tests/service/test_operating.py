"""The service under a real systemd. Each module of container/ gets a container of its own."""

import os
import re
import shutil
import sys
from pathlib import Path

import pytest

from installed import SOURCE, make_deb, run
from operating import PAGE, RECIPES
from support.daemon import BUILD

CONTAINER = SOURCE / "tests/service/container"
SLOW = "TICTACTOE_SLOW_TESTS" in os.environ
PROGRAMS_OF_MODULE = {
    "building": ["sudo", "git", "ninja", "ssh", "sshd"],
    "network": ["sudo", "ssh", "sshd", "ps", "ip"],
    "opening": ["sudo", "ssh", "sshd", "ps"],
    "recipes": ["sudo", "sqlite3", "ip"],
    "service": [],
    "tunnel": ["ssh", "sshd"],
    "visits": ["sudo", "ssh", "sshd", "ps"],
}


def obstacle(programs):
    if os.geteuid() != 0:
        return "booting systemd needs root"
    for program in "systemd-nspawn", "dpkg-shlibdeps", *programs:
        if not shutil.which(program, path="/usr/bin:/usr/sbin"):
            return f"needs {program}"
    if " cgroup2 rw" not in Path("/proc/mounts").read_text():
        return "needs a writable cgroup2 hierarchy"
    return None


@pytest.mark.parametrize("module", PROGRAMS_OF_MODULE)
def test_in_a_container(module, directory):
    if module == "building" and not SLOW:
        pytest.skip("compiles the product twice; set TICTACTOE_SLOW_TESTS to run it")
    if reason := obstacle(PROGRAMS_OF_MODULE[module]):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    make_deb(directory)
    result = run(SOURCE / "tests/service/boot", directory, BUILD, sys.executable, "-B", "-m",
                 "pytest", "--tb=short", "-p", "no:cacheprovider",
                 *([] if SLOW else ["--deselect=service/container/network.py::test_slow"]),
                 CONTAINER.relative_to(SOURCE / "tests") / f"{module}.py")
    assert " passed" in result.stdout and " skipped" not in result.stdout


def test_every_recipe_has_a_test():
    """A test unpacks all the blocks under its heading, so one block more fails it too."""
    tests = "".join((CONTAINER / f"{module}.py").read_text() for module in PROGRAMS_OF_MODULE)
    assert set(re.findall(r' = RECIPES\["(.+)"\]$', tests, re.MULTILINE)) == set(RECIPES)


def test_no_recipe_hides_in_the_prose():
    assert not re.findall(r"`(?:sudo|apt|systemctl|journalctl|ssh|cmake|sqlite3) [^`]*`", PAGE)
