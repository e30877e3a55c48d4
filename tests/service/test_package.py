"""Each way to install the product gives one that works away from the checkout."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from installed import ENDING, SOURCE, UNITS, install, make_deb, play_installed, run
from support.daemon import BUILD


@pytest.mark.skipif(not shutil.which("dpkg-shlibdeps"), reason="needs dpkg-dev")
def test_the_deb_is_complete_and_plays(directory):
    deb = make_deb(directory)
    depends = run("dpkg-deb", "--field", deb, "Depends").stdout
    for library in "libevent-core", "libncursesw", "libprotobuf-c", "libsqlite3", "libsystemd":
        assert library in depends
    assert "sqlite3" in depends.strip().split(", "), "the documented backup needs it"

    run("dpkg-deb", "--extract", deb, directory / "root")
    usr = directory / "root/usr"
    for program, section in ("tictactoe", 6), ("tictactoed", 8):
        assert (usr / f"share/man/man{section}/{program}.{section}.gz").is_file()
        assert (usr / f"share/bash-completion/completions/{program}").is_file()
        assert (usr / f"share/zsh/vendor-completions/_{program}").is_file()
        assert (usr / f"share/fish/vendor_completions.d/{program}.fish").is_file()
    assert 'ExecStart="/usr/bin/tictactoed"' in (usr / UNITS / "tictactoed.service").read_text()
    guide = re.search(r"/usr/(\S+\.md)", (SOURCE / "packaging/ssh/sshd.conf").read_text())[1]
    pages = set((usr / guide).parent.glob("*.md"))
    assert {"README.md", "CHANGELOG.md", (usr / guide).name} <= {page.name for page in pages}
    for page in pages:
        for link in re.findall(r'(?:\]\(|src=")([\w./-]+)[#)"]', page.read_text()):
            assert (page.parent / link).is_file(), f"{page.name} links to {link}"
    assert ENDING.search(play_installed(usr, directory))


def unpack_tarball(config, directory):
    run("cpack", "-G", "TGZ", "--config", BUILD / config, "-B", directory, cwd=directory)
    (tarball,) = directory.glob("*.tar.gz")
    run("tar", "--extract", "--file", tarball, cwd=directory)
    return directory / tarball.name.removesuffix(".tar.gz")


def test_the_binary_tarball_plays_and_names_the_configured_prefix(directory):
    root = unpack_tarball("CPackConfig.cmake", directory)
    (unit,) = root.rglob("tictactoed.service")
    prefix = re.search(r'ExecStart="/(.*)/bin/tictactoed"', unit.read_text())[1]
    for page in "man6/tictactoe.6", "man8/tictactoed.8":
        text = (root / prefix / "share/man" / page).read_text()
        assert (root / re.search(r" /(\S*/doc/tictactoe)", text)[1] / "operating.md").is_file()
    assert ENDING.search(play_installed(root / prefix, directory))


def test_the_source_tarball_has_the_source_and_no_build(directory):
    root = unpack_tarball("CPackSourceConfig.cmake", directory)
    assert os.access(root / "run", os.X_OK) and (root / "tests/bench/builds.py").is_file()
    assert not list(root.glob("build*")) and not (root / ".git").exists()


@pytest.mark.parametrize("flags, levels", [("", ["2"]), ("-D_FORTIFY_SOURCE=3", ["3"])])
def test_a_packagers_fortify_level_stays(directory, flags, levels):
    run("cmake", "-S", SOURCE, "-B", directory, "-DBUILD_TESTING=OFF", f"-DCMAKE_C_FLAGS={flags}",
        "-DCMAKE_BUILD_TYPE=RelWithDebInfo")
    for entry in json.loads((directory / "compile_commands.json").read_text()):
        assert re.findall(r"-D_FORTIFY_SOURCE=(\d)", entry["command"]) == levels


def test_a_packagers_build_type_has_no_self_checks(directory):
    run("cmake", "-S", SOURCE, "-B", directory, "-DBUILD_TESTING=OFF", "-DCMAKE_BUILD_TYPE=None")
    assert "SELF_CHECKS" not in (directory / "compile_commands.json").read_text()
    run("cmake", "-DSELF_CHECKS=ON", directory)
    assert "SELF_CHECKS" in (directory / "compile_commands.json").read_text()


def test_a_separate_libiconv_is_linked_since_its_header_hides_the_c_librarys(directory):
    for name in "include/iconv.h", "lib/libiconv.so":
        (directory / name).parent.mkdir()
        (directory / name).touch()
    output = run("cmake", "-S", SOURCE, "-B", directory / "build", "-DBUILD_TESTING=OFF",
                 f"-DCMAKE_PREFIX_PATH={directory}").stdout
    assert f"Found Iconv: {directory}/lib/libiconv.so" in output


def test_without_libsystemd_no_unit_is_installed_and_asking_for_one_fails(directory):
    descriptions = directory / "pkgconfig"
    descriptions.mkdir()
    for folder in run("pkg-config", "--variable=pc_path", "pkg-config").stdout.strip().split(":"):
        for file in Path(folder).glob("*.pc"):
            if file.stem != "libsystemd":
                shutil.copy(file, descriptions)
    configure = ["cmake", "-S", SOURCE, "-B", directory / "build", "-DBUILD_TESTING=OFF",
                 "-DCMAKE_BUILD_TYPE=None"]
    environment = {**os.environ, "PKG_CONFIG_LIBDIR": str(descriptions)}

    run(*configure, env=environment)
    scripts = "".join(path.read_text() for path in directory.rglob("cmake_install.cmake"))
    assert "bin/tictactoed" in scripts and UNITS not in scripts

    asked = subprocess.run([*configure, "-DWITH_SYSTEMD=ON"], env=environment, text=True,
                           capture_output=True)
    assert asked.returncode != 0 and "needs libsystemd" in asked.stderr


@pytest.mark.skipif(not (SOURCE / ".git").exists(), reason="needs a git checkout")
@pytest.mark.skipif(not shutil.which("ninja"), reason="./run would have to install ninja")
def test_a_clone_builds_installs_and_is_no_longer_needed(directory, monkeypatch):
    monkeypatch.setenv("CMAKE_BUILD_TYPE", "Debug")  # compiles in half the time
    clone, prefix = directory / "clone", directory / "prefix"
    run("git", "clone", "--depth=1", SOURCE.as_uri(), clone)
    first = run(clone / "run", "--version", cwd=directory)
    second = run(clone / "run", "--version", cwd=directory)
    commit = run("git", "rev-parse", "--short", "HEAD", cwd=clone).stdout.strip()
    assert re.fullmatch(rf"tictactoe [\d.]+ \({commit}\)\n", first.stdout)
    assert (second.stdout, second.stderr) == (first.stdout, "")
    assert run("git", "status", "--porcelain", cwd=clone).stdout == ""

    install(prefix, build=clone / "build/run/play")
    elsewhere = directory / "elsewhere"
    run("cmake", "-DCMAKE_INSTALL_LOCALEDIR=lib/languages", clone / "build/run/play")
    run("cmake", "--build", clone / "build/run/play")
    install(elsewhere, build=clone / "build/run/play")
    shutil.rmtree(clone)
    assert (elsewhere / "lib/languages/zh_CN").is_dir()
    assert "你" in play_installed(elsewhere, directory, LANGUAGE="zh_CN")
    assert ENDING.search(play_installed(prefix, directory))
    assert "你" in play_installed(prefix, directory, LANGUAGE="zh_CN")
