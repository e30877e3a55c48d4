"""Builds the released programs from the repository's history, once for each build directory."""

import fcntl
import os
import shutil
import subprocess
from pathlib import Path
from typing import Any, NamedTuple, Optional

from google.protobuf.descriptor_pb2 import FileDescriptorSet

from support.daemon import BUILD, Argument

FIRST, SECOND, THIRD = RELEASES = ["64e2481aaefa8fea5adfbe61347969df52945dc5",
                                   "5a655a84b288dd5e00cd809ee87e294bedbb1bde",
                                   "eb15f9445234dcb92ea359ba01315599cd915305"]
NEARLY_WON = "--first", "me", "--opening", "a1 a2 b1 b2"
SOURCE = Path(__file__).parents[2]


class Release(NamedTuple):
    commit: str
    client: Path
    daemon: Path
    schema: Any  # a FileDescriptorProto


def obstacle_to_building(commit: str) -> Optional[str]:
    if not shutil.which("git"):
        return "needs git, to build the release"
    lookup = subprocess.run(["git", "-C", SOURCE, "cat-file", "-e", commit], capture_output=True,
                            text=True)
    if lookup.returncode != 0:
        cause = lookup.stderr.partition("\n")[0] or "this clone's history lacks it"
        return f"needs the released commit, {commit[:7]}: {cause}"
    return None


def build_release(commit: str) -> Release:
    directory = BUILD / "released" / commit[:7]
    directory.mkdir(parents=True, exist_ok=True)
    with open(directory / "lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # every worker of pytest's comes here
        if not (directory / "built").exists():
            _compile(commit, directory)
            (directory / "built").touch()
    [schema] = FileDescriptorSet.FromString((directory / "schema").read_bytes()).file
    programs = directory / "build/bin"
    return Release(commit, programs / "tictactoe", programs / "tictactoed", schema)


def _compile(commit: str, directory: Path) -> None:
    archive, source, build = directory / "source.tar", directory / "source", directory / "build"
    source.mkdir(exist_ok=True)
    _run("git", "-C", SOURCE, "archive", "--output", archive, commit)
    _run("tar", "-xf", archive, "-C", source)
    _run("protoc", "-I", source / "proto", "-o", directory / "schema", "tictactoe.proto")
    _run("cmake", "-S", source, "-B", build, "-DCMAKE_BUILD_TYPE=Debug", "-DCMAKE_C_FLAGS_DEBUG=",
         "-DBUILD_TESTING=OFF")  # unoptimised, which compiles fastest
    _run("cmake", "--build", build, "--parallel", os.cpu_count() or 1)


def _run(*command: Argument) -> None:
    result = subprocess.run(list(map(str, command)), capture_output=True, text=True)
    assert result.returncode == 0, f"{command}:\n{result.stdout}{result.stderr}"
