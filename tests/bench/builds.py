"""Builds contestant.c on the engine of the working tree or of any commit, with the same flags."""

import hashlib
import os
import subprocess
import tempfile
from pathlib import Path
from typing import Optional

from support.daemon import BUILD

ROOT = Path(__file__).resolve().parents[2]
CONTESTANT = Path(__file__).with_name("contestant.c")
FLAGS = ["-std=c11", "-O3", "-flto", "-DNDEBUG", "-fstack-protector-strong", "-D_FORTIFY_SOURCE=2"]
UNUSED_FOLDERS = {"coach", "tools"}  # they choose no move, and include headers from outside engine/


def compile_engine(engine: Path, rule: str, level: str) -> Path:
    """A program is kept under the hash of its sources, so each is built once."""
    files = [CONTESTANT, *sorted(file for file in engine.rglob("*.[ch]")
                                 if UNUSED_FOLDERS.isdisjoint(file.relative_to(engine).parts))]
    constant = level if level.isdecimal() else f"LEVEL_{level.upper()}"
    command = [os.environ.get("CC", "cc"), *FLAGS, f"-DLEVEL={constant}",
               *([f"-DRULE={rule}"] if rule else [])]
    digest = hashlib.sha256(b"".join([repr(command).encode(), *map(Path.read_bytes, files)]))
    program = BUILD / "contestants" / digest.hexdigest()[:16]
    if not program.exists():
        program.parent.mkdir(exist_ok=True)
        folders = sorted({f"-I{file.parent}" for file in files})
        sources = [str(file) for file in files if file.suffix == ".c"]
        subprocess.run([*command, *folders, *sources, "-o", f"{program}.new", "-lm"], check=True)
        os.replace(f"{program}.new", program)
    return program


def contestant(commit: Optional[str], rule: str, level: str = "master") -> Path:
    """The working tree's, if there is no `commit`. `rule` is a flag of Rules, or empty."""
    if commit is None:
        return compile_engine(ROOT / "engine", rule, level)
    archive = subprocess.run(["git", "archive", "--end-of-options", commit, "engine"], cwd=ROOT,
                             stdout=subprocess.PIPE, check=True).stdout
    with tempfile.TemporaryDirectory(prefix="ttt-") as directory:
        subprocess.run(["tar", "-x", "-C", directory], input=archive, check=True)
        return compile_engine(Path(directory) / "engine", rule, level)
