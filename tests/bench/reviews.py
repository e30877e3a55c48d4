"""Reviews games as a player would: `tictactoe review FILE --json`."""

import json
import subprocess
import tempfile
from pathlib import Path
from typing import Any, Sequence

from support.daemon import CLIENT, private_environment


def review_as_json(address: str, moves: Sequence[str]) -> Any:
    with tempfile.TemporaryDirectory(prefix="ttt-") as directory:
        record = Path(directory, "game.txt")
        record.write_text(" ".join(moves))
        command = [str(CLIENT), "review", str(record), "--json", "--connect", address]
        return json.loads(subprocess.check_output(command,
                                                  env=private_environment(Path(directory))))


def losers_mistakes(reviewed: Any) -> list[int]:
    """The numbers of their moves, from 1."""
    return [mistake["move"] for mistake in reviewed["mistakes"]
            if mistake["side"] != reviewed["winner"]]
