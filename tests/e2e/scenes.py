"""Situations and measurements that several test files need."""

import os
import pwd
from contextlib import suppress
from pathlib import Path
from typing import Any, Callable, Iterable

from support.daemon import Daemon, wait_until
from support.wire import Connection, Error, Game, pb

Connect = Callable[..., Connection]

MARK_X, MARK_O = pb.MARK_X, pb.MARK_O
OPPONENT = pb.NewGame.OPPONENT
X_WINS = [0, 3, 1, 4, 2]
DRAW = [0, 1, 2, 4, 3, 5, 7, 6, 8]
LARGEST = {"width": 19, "height": 19}

# X to move, and every mark on an edge: a search of it takes all the time it is given.
HARD_TO_JUDGE = {"rules": LARGEST, "level": pb.LEVEL_MASTER, "opening": [342, 360, 351, 341]}
THINK_FOR_EVER = ("--think-ms", 60000)


def host_game(connect: Connect, daemon: Daemon, **new_game: Any) -> Connection:
    host = connect(daemon)
    host.ask("new_game", against_person=True, **new_game)
    return host


def seat_two(connect: Connect, daemon: Daemon, **new_game: Any) -> tuple[Connection, Connection]:
    """Returns the host, who plays X, and the guest of a game that has just begun."""
    host, guest = host_game(connect, daemon, name="Ann", **new_game), connect(daemon)
    guest.ask("join", game_id=host.game.id, name="Bob")
    host.wait_for(lambda game: game.phase == Game.PLAYING)
    return host, guest


def watch(connect: Connect, daemon: Daemon, game: Any) -> Connection:
    watcher = connect(daemon)
    watcher.ask("watch", game_id=game.id)
    return watcher


def peek(observer: Connection, seat: Connection) -> Any:
    return observer.ask("peek", game_id=seat.game.id, token=seat.token).peeked


def claim(player: Connection) -> Any:
    return player.request("claim", revision=player.game.revision)


def offer(player: Connection, kind: int, action: int = pb.Offer.PROPOSE) -> Any:
    return player.request("offer", revision=player.game.revision, kind=kind, action=action)


def take_turns(one: Connection, other: Connection, cells: Iterable[int]) -> None:
    """Plays the cells between two people, and returns when both have seen the last."""
    for cell in cells:
        mover, waiter = (one, other) if one.game.you == one.game.to_move else (other, one)
        catch_up(waiter, mover.move(cell))


def cells_named(names: str, width: int = 15) -> list[int]:
    return [ord(name[0]) - ord("a") + width * (int(name[1:]) - 1) for name in names.split()]


def catch_up(follower: Connection, newest: Any) -> Any:
    return follower.wait_for(lambda game: game.revision >= newest.revision)


def empty_cells(game: Any) -> list[int]:
    return [cell for cell, mark in enumerate(game.cells) if mark == pb.MARK_NONE]


def finish_round(player: Connection) -> Any:
    """Takes the first empty cell until a round against the computer is over."""
    while player.wait_for(lambda game: game.to_move in (game.you, pb.MARK_NONE)).to_move:
        player.move(empty_cells(player.game)[0])
    return player.game


def make_games(player: Connection, goes_on: Callable[[], bool] = lambda: True) -> int:
    """Returns how many the daemon had acknowledged when this stopped, or the connection closed."""
    made = 0
    with suppress(EOFError, ConnectionError):
        while goes_on():
            player.send("new_game", name="n" * 64)
            made += bool(player.reply().token)
            assert made < 50000
    return made


def resume(connect: Connect, daemon: Daemon, seat: Connection) -> Connection:
    """Takes the seat of an earlier connection on a new one."""
    player = connect(daemon)
    player.ask("resume", game_id=seat.game.id, token=seat.token)
    player.token = seat.token
    return player


def leave(player: Connection, observer: Connection) -> None:
    """Closes a connection and returns once the daemon has noticed."""
    before = observer.status().connections
    player.close()
    wait_until(lambda: observer.status().connections < before, "the daemon to see the close")


def last_words(connection: Connection) -> tuple[str, str]:
    """Reads to the close, and returns the code and detail of the error that came with id 0."""
    last = connection.receive_all()[-1]
    assert last.id == 0, last
    return Error.Code.Name(last.error.code), last.error.detail


def is_served(connection: Connection) -> bool:
    """Whether a ping is answered; if not, the connection is closed."""
    try:
        connection.ask("ping")
        return True
    except (EOFError, ConnectionError):
        connection.close()
        return False


def wait_seconds(client: Connection, seconds: int) -> None:
    """Keeps `client` busy until at least so long has passed on the daemon's clock."""
    start = client.status().uptime_seconds
    wait_until(lambda: client.status().uptime_seconds > start + seconds, "the daemon's clock")


def connect_as_nobody(connect: Connect, daemon: Daemon) -> Connection:
    """Only root can."""
    daemon.directory.chmod(0o711)
    daemon.directory.parent.chmod(0o711)
    os.seteuid(pwd.getpwnam("nobody").pw_uid)
    try:
        return connect(daemon.unix)
    finally:
        os.seteuid(0)


def resident_megabytes(daemon: Daemon) -> float:
    pages = int(Path(f"/proc/{daemon.pid}/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 2**20


def cpu_seconds(daemon: Daemon) -> float:
    user, system = Path(f"/proc/{daemon.pid}/stat").read_text().split()[13:15]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")
