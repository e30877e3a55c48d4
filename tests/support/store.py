"""Reaches into a daemon's database."""

import sqlite3
from contextlib import closing
from pathlib import Path

from support.daemon import Daemon


def execute(database: Path, script: str) -> None:
    with closing(sqlite3.connect(database)) as connection:
        connection.executescript(script)


def advance_game_time(daemon: Daemon, milliseconds: int) -> None:
    """Restarts the daemon as if it had run on for so long."""
    daemon.stop()
    execute(daemon.database, f"UPDATE store SET clock = clock + {milliseconds}")
    daemon.start()
