#!/usr/bin/python3
"""Makes the README's pictures: screenshots of the real client's output in a real xterm.

`./run screenshots` installs Xvfb, xterm, ImageMagick and the fonts, builds, and runs this.

The client runs on the tests' terminal, whose text a scene can wait for. Everything that it wrote
is then replayed in an xterm of the same size, on a display of its own.
"""

import os
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Iterator, NamedTuple, Sequence

from support.daemon import CLIENT, Daemon, private_environment, wait_until
from support.terminal import LEFT, RIGHT, Terminal

DOCS = Path(__file__).resolve().parents[1] / "docs"
DARK, LIGHT = ("#16181d", "#e2e4e9"), ("#ffffff", "#1c1e22")  # background and foreground
WIDE_FONT = "WenQuanYi Micro Hei Mono"

# xterm answers the status request once it has handled all that came before.
REPLAY = (r"stty raw -echo; cat output; printf '\e[5n'; read -rd n; "
          "echo $WINDOWID >window; exec sleep infinity")


class Scene(NamedTuple):
    file: str
    arguments: list[str]
    steps: list[tuple[str, str]]  # keys to type, and a pattern for what then appears
    size: tuple[int, int] = (80, 24)


RECORD = ("c12 d8 f12 d11 b11 e12 f13 f10 g11 d13 g10 g9 e11 d10 d9 f8 h10 d14 d12 e13 h11 e8 "
          "c8 h8 g8 g12 h13 h12 i12 j6 i7 f9 j13 k14 i9 j8 i13 g13 i11 i10 f11")

# They run in a directory that has RECORD as game.txt.
SCENES = [
    Scene("screenshot.png", ["--first", "me", "--seed", "1"],
          [("", "Your turn"), ("1", "plays b2"), ("9", "plays a2"), ("H", "Hint:")]),
    Scene("review.png", ["review", "game.txt"],
          [("", "Reviewing"), ("", r"(?s)\A(?!.*Reviewing).*Move"),
           (LEFT * len(RECORD.split()) + RIGHT * 19,
            r"(?s)Move 20 of.* C [a-o]\d.*Move 20, ")],
          (100, 30)),
]


@contextmanager
def running(command: Sequence[str], **options: Any) -> Iterator["subprocess.Popen[str]"]:
    with subprocess.Popen(command, text=True, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def virtual_display() -> Iterator[str]:
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset",
               "-screen", "0", "3200x2000x24"]
    with running(command, stdout=subprocess.PIPE) as server:
        assert server.stdout
        yield f":{int(server.stdout.readline())}"


def photograph(terminal: Terminal, display: str, colours: tuple[str, str] = DARK,
               font: str = "DejaVu Sans Mono", pixels: int = 30) -> bytes:
    """Returns a PNG of what `terminal` shows, as an xterm draws it."""
    environment = {**os.environ, "DISPLAY": display, "LC_ALL": "C.UTF-8"}
    xterm = ["xterm", "-geometry", f"{terminal.screen.columns}x{terminal.screen.lines}",
             "-fa", f"{font}:pixelsize={pixels}", "-fd", f"{WIDE_FONT}:pixelsize={pixels}",
             "-bg", colours[0], "-fg", colours[1], "-b", str(pixels // 2), "-bw", "0",
             "-e", "bash", "-c", REPLAY]
    with tempfile.TemporaryDirectory() as directory:
        Path(directory, "output").write_bytes(terminal.output)
        window = Path(directory, "window")
        window.touch()
        with running(xterm, cwd=directory, env=environment):
            capture = ["import", "-window", wait_until(window.read_text, "xterm").strip(),
                       "-strip", "png:-"]
            pictures = [b""]

            def has_settled() -> bool:
                pictures.append(subprocess.check_output(capture, env=environment))
                return pictures[-1] == pictures[-2]

            wait_until(has_settled, "xterm to finish drawing")
            return pictures[-1]


def shoot(scene: Scene, home: Path, address: str, display: str) -> None:
    command = ["env", "--chdir", str(home), str(CLIENT), "--connect", address, *scene.arguments]
    with Terminal(command, private_environment(home), *scene.size) as terminal:
        for keys, pattern in scene.steps:
            terminal.type(keys)
            terminal.wait_for_match(pattern)
        (DOCS / scene.file).write_bytes(photograph(terminal, display))


def main() -> None:
    with tempfile.TemporaryDirectory() as directory, virtual_display() as display:
        home = Path(directory)
        (home / "game.txt").write_text(RECORD)
        daemon = Daemon(home, "--in-memory").start()
        try:
            for scene in SCENES:
                shoot(scene, home, daemon.unix, display)
        finally:
            daemon.stop()


if __name__ == "__main__":
    main()
