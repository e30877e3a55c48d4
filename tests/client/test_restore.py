"""The operator restores a backup under connected clients."""

import sqlite3
from contextlib import closing

from players import NEARLY_WON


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


def test_no_saved_round_is_removed_or_changed(start, daemon, directory):
    def saved():
        return {file.name: file.read_text() for file in directory.rglob("rounds/*.sgf")}

    player = start(*NEARLY_WON)
    player.see(player.YOUR_TURN)
    backup = back_up(daemon)
    player.move("c1")
    player.see("You win!")
    before = saved()
    restore(daemon, backup)
    player.see("went back to an earlier state")
    player.see_marks(4)
    player.play("a3")
    player.see("You lose!")
    after = saved()
    assert (len(before), len(after)) == (1, 2) and before.items() <= after.items()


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
