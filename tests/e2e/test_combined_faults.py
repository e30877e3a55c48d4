"""Many peers play, review, watch and reconnect while the daemon suffers one fault after another.

The seed fixes the faults and each actor's choices, but not how the threads interleave. For a longer
run, pass --faults COUNT, and --fault-seed N for another order.
"""

import random
import sqlite3
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import pytest

from faults import (FAULTY_DISK, full_disk, killed, locked_store, long_reader, paused, small_disk,
                    stopped)
from scenes import empty_cells, make_games, wait_seconds
from support.daemon import CLIENT, SANITIZER_REPORT, private_environment, wait_until
from support.wire import Connection, Error, Game, pb

BASE_MS = 1200
OUTAGE = 1.4  # seconds: longer than a whole clock
MAX_CONNECTIONS = 100


class Scene:
    """What the actors share. An epoch is the time between two restores."""

    def __init__(self, daemon):
        self.daemon = daemon
        self.is_over = False
        self.faults_begun = self.faults_ended = 0
        self.newest = [{}]  # for each epoch and game instance, the highest revision shown
        self.backed_up = {}  # likewise, when the last backup to be restored was begun
        self.positions = {}
        self.games = []
        self.saved_rounds = {}
        self._lock = threading.Lock()
        self._fault_began = None
        self._lost = 0.0

    def healthy_time(self):
        with self._lock:
            return (self._fault_began or time.monotonic()) - self._lost

    @contextmanager
    def suffering(self, fault):
        with self._lock:
            self._fault_began = time.monotonic()
            self.faults_begun += 1
        with fault(self.daemon):
            yield
        with self._lock:
            self._lost += time.monotonic() - self._fault_began
            self._fault_began = None
            self.faults_ended += 1

    def note_shown(self, epoch, game):
        position = game.round, tuple(game.moves), game.ending
        with self._lock:
            newest = self.newest[epoch]
            newest[game.instance] = max(newest.get(game.instance, 0), game.revision)
            key = epoch, game.instance, game.revision
            assert self.positions.setdefault(key, position) == position

    def check_saved_rounds(self):
        now = {path: path.read_bytes() for path in self.daemon.directory.glob("home*/**/*.sgf")}
        assert self.saved_rounds.items() <= now.items(), "a saved round has changed or gone"
        self.saved_rounds = now


class Peer:
    """Asks until it is answered, reconnecting and resuming as a client would."""

    def __init__(self, scene, number):
        self.scene = scene
        self.source = f"127.0.1.{number}"
        self.connection = None
        self.game = Game()
        self.token = b""

    def drop(self):
        if self.connection:
            self.connection.close()
        self.connection = None

    def ask(self, kind, /, **fields):
        while True:
            try:
                if not self.connection:
                    self._connect()
                return self._request(kind, **fields)
            except (EOFError, ConnectionError):  # a timeout is neither, and fails the test
                assert self.scene.faults_begun > self.faults_ended, "closed without a cause"
                assert self.scene.daemon.running or not self.scene.is_over, "the daemon is gone"
                self.drop()
                time.sleep(0.05)

    def start(self, kind, /, **fields):
        self.token = b""
        reply = self.ask(kind, **fields)
        self.token, self.seated_in, self.seated_at = reply.token, self.epoch, self.game.revision
        return reply

    def _connect(self):
        self.faults_ended = self.scene.faults_ended
        self.connection = Connection(self.scene.daemon.tcp, self.source)
        self.epoch = len(self.scene.newest) - 1
        self.connection.ask("ping")
        id_, instance = self.game.id, self.game.instance
        if self.token and self._request("resume", game_id=id_, token=self.token).error.code:
            is_in_backup = self.scene.backed_up.get(instance, 0) >= self.seated_at
            assert self.seated_in < self.epoch and not is_in_backup, "a seat was lost"
            self.token = b""

    def _request(self, kind, /, **fields):
        shown_before = dict(self.scene.newest[self.epoch])
        reply = self.connection.request(kind, **fields)
        for response in *self.connection.updates, reply:
            if response.HasField("game"):
                self.scene.note_shown(self.epoch, response.game)
        self.connection.updates.clear()
        if reply.HasField("game"):
            self.game = reply.game
            assert self.game.revision >= shown_before.get(self.game.instance, 0), "a move was lost"
        return reply


def play_a_pair(scene, chance, number):
    """Each actor is a generator that yields whenever it has got something done."""
    host, guest = Peer(scene, number), Peer(scene, number + 100)
    while True:
        host.start("new_game", against_person=True, clock={"base_ms": BASE_MS})
        guest.start("join", game_id=host.game.id, token=chance.randbytes(16))
        scene.games.append(host.game)
        began = scene.healthy_time()
        while host.token and guest.token and host.game.instance == guest.game.instance:
            player, other = chance.sample([host, guest], 2)
            if chance.random() < 0.03:
                player.drop()
            game = take_a_step(chance, player, other)
            if game.phase == Game.OVER:
                if game.lost_on_time or game.draw_cause == Game.TIME_OUT:
                    assert scene.healthy_time() - began > BASE_MS / 2000, "it moved in time"
                yield
                if chance.random() < 0.3:
                    break
                began = scene.healthy_time()
                for each in player, other:
                    each.ask("rematch", round=game.round)
            elif game.phase == Game.WAITING:  # a restore has undone the join
                break
            time.sleep(0.005)


def take_a_step(chance, player, other):
    game = player.game
    if chance.random() < 0.9:
        return player.ask("move", revision=game.revision,
                          cell=chance.choice(empty_cells(game) or [0])).game
    offer = {"revision": game.revision, "kind": chance.choice([pb.Offer.DRAW, pb.Offer.TAKEBACK])}
    player.ask("offer", **offer)
    return other.ask("offer", **offer,
                     action=chance.choice([pb.Offer.ACCEPT, pb.Offer.DECLINE])).game


def play_the_computer_and_review(scene, chance, number):
    player = Peer(scene, number)
    while True:
        player.start("new_game", rules={"width": 5, "height": 5, "in_a_row": 4},
                     level=pb.LEVEL_MASTER)
        scene.games.append(player.game)
        while player.token and player.game.phase == Game.PLAYING:
            player.ask("move", revision=player.game.revision,
                       cell=chance.choice(empty_cells(player.game)))
            time.sleep(0.02)
        for ply in range(len(player.game.moves))[-2:]:
            if player.ask("analyze", ply=ply, review=True).analysis.choices:
                yield


def watch(scene, chance, number):
    watcher = Peer(scene, number)
    wait_until(lambda: scene.games, "a game")
    while True:
        game = chance.choice(scene.games[-40:])
        reply = watcher.ask("watch", game_id=game.id, instance=game.instance)
        if reply.error.code:
            assert reply.error.code == Error.NO_GAME and watcher.epoch > 0
        else:
            assert reply.game.instance == game.instance
            yield
        time.sleep(0.02)


def run_the_client(scene, chance, number):
    """It never undoes, so none of its saved rounds may go. It ends if a restore loses its game."""
    home = scene.daemon.directory / f"home{number}"
    home.mkdir()
    while True:
        with subprocess.Popen([CLIENT, "--plain", "--first", "me", "--connect", scene.daemon.unix],
                              stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0,
                              stderr=subprocess.STDOUT, env=private_environment(home)) as client:
            try:
                for line in client.stdout:
                    assert not SANITIZER_REPORT.search(line.decode())
                    if line.startswith(b"Your move"):
                        client.stdin.write(b"%d\n" % chance.randint(1, 9))
                    elif line.startswith(b"Play again?"):
                        yield
                        time.sleep(0.05)
                        client.stdin.write(b"yes\n")
            except BrokenPipeError:
                pass
            finally:
                client.kill()
            assert client.wait() in (1, -9)


ACTORS = [play_a_pair] * 6 + [play_the_computer_and_review, watch, run_the_client] * 2


def restore(scene, let_all_progress):
    """With the recipes of docs/operating.md."""
    database, backup = scene.daemon.database, scene.daemon.directory / "backup"
    backed_up = dict(scene.newest[-1])
    with closing(sqlite3.connect(f"file:{database}?mode=ro", uri=True)) as live:
        live.execute("VACUUM INTO ?", [str(backup)])
    let_all_progress()
    with scene.suffering(stopped):
        backup.replace(database)
        for suffix in "-wal", "-shm":
            Path(f"{database}{suffix}").unlink(missing_ok=True)
        scene.backed_up = backed_up
        scene.newest.append(dict(backed_up))


def fill_the_log(daemon):
    """Returns when the daemon closes the connection."""
    with closing(Connection(daemon.unix)) as hoarder:
        make_games(hoarder)


@contextmanager
def failed_sync(daemon):
    (daemon.directory / "fail-sync").touch()
    fill_the_log(daemon)
    daemon.expect_exit(1)
    yield
    daemon.start()


@contextmanager
def long_reader_on_a_small_disk(daemon):
    with small_disk(daemon, daemon.database.stat().st_size + 10 * 2**20):
        with long_reader(daemon):
            fill_the_log(daemon)
            yield
        wait_until(lambda: daemon.log.rfind("works again") > daemon.log.rfind("cannot store"))


def full_house(scene, let_all_progress):
    """No outage: the clocks run, and a player who is closed out fails the test."""
    with ExitStack() as crowd:
        for number in range(3 * MAX_CONNECTIONS):
            idler = Connection(scene.daemon.tcp, f"127.0.2.{1 + number % 10}")
            crowd.enter_context(closing(idler))
            if number == MAX_CONNECTIONS:
                wait_seconds(idler, 1)  # until the crowd has had its chance to present tokens
        let_all_progress()
        assert "--max-connections reached" in scene.daemon.log


@pytest.mark.threads
def test_no_fault_costs_a_move_a_clock_or_a_saved_round(start_daemon, pytestconfig):
    seed, count = pytestconfig.getoption("fault_seed"), pytestconfig.getoption("faults")
    scene = Scene(start_daemon("--max-per-peer", 0, "--think-ms", 10,
                               "--max-connections", MAX_CONNECTIONS, prefix=FAULTY_DISK))
    progress = [0] * len(ACTORS)

    def act(index):
        with closing(ACTORS[index](scene, random.Random(seed * 100 + index), index + 1)) as steps:
            for _ in steps:
                progress[index] += 1
                if scene.is_over:
                    return

    def has_progressed(before):
        scene.check_saved_rounds()
        for thread in filter(lambda thread: thread.done(), threads):
            thread.result()
        return all(now >= then + 2 for now, then in zip(progress, before))

    def let_all_progress():
        before = list(progress)
        wait_until(lambda: time.sleep(0.05) or has_progressed(before), "every actor to go on")

    chance = random.Random(seed)
    faults = [killed, paused, full_disk, locked_store, failed_sync, long_reader_on_a_small_disk,
              restore, full_house]
    with ThreadPoolExecutor(len(ACTORS)) as pool:
        threads = [pool.submit(act, index) for index in range(len(ACTORS))]
        try:
            let_all_progress()
            for number in range(count):
                if number % len(faults) == 0:
                    chance.shuffle(faults)
                if (fault := faults[number % len(faults)]) in (restore, full_house):
                    fault(scene, let_all_progress)
                else:
                    with scene.suffering(fault):
                        time.sleep(0 if fault in (killed, failed_sync) else OUTAGE)
                let_all_progress()
        finally:
            scene.is_over = True
    for thread in threads:
        thread.result()
    assert len(scene.saved_rounds) > count
