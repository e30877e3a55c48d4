"""The operator restores a backup under connected clients."""

import json
import sqlite3
from contextlib import closing

from players import nearly_win


def back_up(daemon):
    backup = daemon.directory / "backup.db"
    with closing(sqlite3.connect(daemon.database)) as database:
        database.execute("VACUUM INTO ?", (str(backup),))
    return backup


def restore(daemon, backup):
    daemon.stop()
    for file in daemon.state.glob("games.db*"):
        file.unlink()
    backup.rename(daemon.database)
    daemon.start()


def test_a_round_that_ends_twice_is_kept_both_ways_and_counts_once(start, pipe, daemon, directory):
    def saved():
        return {file.name: file.read_text() for file in directory.rglob("rounds/*.sgf")}

    winning_cell = nearly_win(pipe, "classic")
    player = start("resume")
    player.see(player.YOUR_TURN)
    backup = back_up(daemon)
    player.move(winning_cell)
    player.see("You win!")
    before = saved()
    restore(daemon, backup)
    player.see("went back to an earlier state")
    player.see_marks(4)
    player.do("resign")
    player.see("You lose!")
    after = saved()
    assert (len(before), len(after)) == (1, 2) and before.items() <= after.items()
    history = json.loads(pipe("history", "--json").stdout)
    assert history["score"] == [{"level": 4, "wins": 1, "losses": 0, "draws": 0}]
    assert "lost (played again)" in pipe("history").stdout


def test_a_watcher_is_not_moved_to_another_game_with_the_same_id(start, daemon, connect, proxy):
    backup = back_up(daemon)
    connect(daemon).ask("new_game", opening=[0, 1])
    watcher = start("watch", 1, "--connect", proxy.address)
    watcher.see_marks(2)
    relay, proxy.on_request = proxy.on_request, lambda request: None
    restore(daemon, backup)
    assert connect(daemon).ask("new_game").game.id == 1
    proxy.on_request = relay
    assert watcher.wait_exit() == 1
    assert "no longer has game 1" in watcher.text
