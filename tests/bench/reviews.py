"""Reviews games and analyses positions as a player would, with the client's `--json`."""

import json
import subprocess
import tempfile
from pathlib import Path
from typing import Any, Sequence

from support.daemon import CLIENT, private_environment


def ask_client(address: str, command: str, name: str, text: str) -> Any:
    with tempfile.TemporaryDirectory(prefix="ttt-") as directory:
        record = Path(directory, name)
        record.write_text(text)
        arguments = [str(CLIENT), command, str(record), "--json", "--connect", address]
        return json.loads(subprocess.check_output(arguments,
                                                  env=private_environment(Path(directory))))


def review_as_json(address: str, moves: Sequence[str]) -> Any:
    return ask_client(address, "review", "game.txt", " ".join(moves))


def analyze_as_json(address: str, x: Sequence[str], o: Sequence[str], renju: bool) -> Any:
    """Of a position on 15x15 with these stones, such as h8."""
    def points(cells: Sequence[str]) -> str:
        return "".join(f"[{cell[0]}{chr(ord('a') + int(cell[1:]) - 1)}]" for cell in cells)

    rules = "RU[Renju]" if renju else ""
    return ask_client(address, "analyze", "problem.sgf",
                      f"(;GM[4]SZ[15]{rules}AB{points(x)}AW{points(o)})")


def losers_mistakes(reviewed: Any) -> list[int]:
    """The numbers of their moves, from 1."""
    return [mistake["move"] for mistake in reviewed["mistakes"]
            if mistake["side"] != reviewed["winner"]]
