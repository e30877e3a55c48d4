"""The commit that the programs name, and the version and the maintainer of the .deb."""

import os
import re
import shutil
import subprocess

import pytest

from installed import SOURCE, run
from support.daemon import private_environment

pytestmark = pytest.mark.skipif(not (shutil.which("dpkg") and shutil.which("git")),
                                reason="needs dpkg and git")


class Tree:
    """Source files to be packaged, on a clock that the test sets."""

    def __init__(self, directory):
        self.path = directory / "source"
        self.path.mkdir()
        self.script = directory / "fields.cmake"
        self.script.write_text(f'include("{SOURCE}/packaging/version-and-maintainer.cmake")\n'
                               'message("${CPACK_DEBIAN_PACKAGE_${FIELD}}")\n')
        self.environment = {**private_environment(directory), "GIT_CONFIG_NOSYSTEM": "1"}
        self.now = 1_800_000_000

    def git(self, *arguments):
        run("git", "-c", "user.name=Test", "-c", "user.email=test@example.org", *arguments,
            cwd=self.path, env={**self.environment, "GIT_COMMITTER_DATE": f"{self.now} +0800"})

    def commit(self, *flags):
        self.git("add", ".")
        self.git("commit", "--allow-empty", "--message=Change", *flags)

    def field(self, name, **variables):
        return run(shutil.which("cmake"), f"-DFIELD={name}", "-DCPACK_PACKAGE_VERSION=1.0.0",
                   f"-DCPACK_TICTACTOE_SOURCE_DIR={self.path}", "-P", self.script,
                   env={**self.environment, "SOURCE_DATE_EPOCH": str(self.now), **variables}
                   ).stderr.strip()


@pytest.fixture
def tree(directory):
    return Tree(directory)


def test_the_version_grows_with_every_change(tree):
    versions = ["1.0.0"]

    def expect_growth(seconds_later=0):
        tree.now += seconds_later
        versions.append(tree.field("VERSION"))
        assert subprocess.run(["dpkg", "--compare-versions", versions[-2], "lt", versions[-1]]
                              ).returncode == 0, versions

    expect_growth()  # without git
    expect_growth(seconds_later=1)
    tree.git("init")
    for _ in range(11):  # in one second, and past a second digit
        tree.commit()
        expect_growth()
    (tree.path / "new").touch()
    expect_growth()
    expect_growth(seconds_later=1)
    tree.now += 1
    tree.commit("--amend")
    expect_growth()
    tree.now -= 86400  # a committer's clock is wrong
    tree.commit()
    expect_growth()


def test_a_commit_has_one_version_whenever_and_wherever_it_is_built(tree):
    tree.git("init")
    tree.commit()
    tree.now += 1000
    assert tree.field("VERSION", TZ="XXX-9") == "1.0.0+1.20270115080000"


def test_without_a_repository_of_its_own_the_version_is_the_time(tree):
    tree.git("init")
    tree.commit()
    assert tree.field("VERSION", PATH="/nowhere") == "1.0.0+0.20270115080000"
    tree.path /= "unpacked"
    tree.path.mkdir()
    assert tree.field("VERSION") == "1.0.0+0.20270115080000"


def test_the_programs_name_the_commit_and_a_build_without_a_new_one_compiles_nothing(tree):
    generated = tree.path.parent / "version.c"

    def commit_and_text():
        run("cmake", f"-DSOURCE_DIR={tree.path}", "-P", SOURCE / "common/write-version.cmake",
            cwd=generated.parent, env=tree.environment)
        return re.findall(r"= (.*);", generated.read_text())

    assert commit_and_text() == ['""', 'VERSION ""']
    tree.git("init")
    (tree.path / "file").touch()
    tree.commit()
    commit = run("git", "rev-parse", "--short", "HEAD", cwd=tree.path).stdout.strip()
    assert commit_and_text() == [f'"{commit}"', f'VERSION " ({commit})"']
    os.utime(generated, (0, 0))
    commit_and_text()
    assert generated.stat().st_mtime == 0
    (tree.path / "file").write_text("changed")
    assert commit_and_text()[0] == f'"{commit}-dirty"'


@pytest.mark.parametrize("variables, maintainer", [
    ({}, "Git Name <git@example.org>"),
    ({"DEBEMAIL": "deb@example.org"}, "Git Name <deb@example.org>"),
    ({"DEBEMAIL": "Deb Name <deb@example.org>"}, "Deb Name <deb@example.org>"),
    ({"DEBEMAIL": "Deb <deb@example.org>", "DEBFULLNAME": "Full"}, "Full <deb@example.org>"),
    ({"HOME": "/nowhere"}, "Unnamed builder <builder@localhost>"),
])
def test_the_maintainer_is_the_builder(tree, variables, maintainer):
    tree.git("config", "--global", "user.name", "Git Name")
    tree.git("config", "--global", "user.email", "git@example.org")
    assert tree.field("MAINTAINER", **variables) == maintainer
