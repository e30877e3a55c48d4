"""With no address, the client starts the user's own daemon."""

import os
import signal
import socket
import struct
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

import pytest

from players import NEARLY_WON
from support.daemon import CLIENT, PATIENCE, private_environment, wait_until
from support.wire import open_socket

pytestmark = pytest.mark.skipif(Path("/run/tictactoe.sock").exists(),
                                reason="the client would use the system's daemon")


def daemon_pid(home):
    with closing(open_socket(f"unix:{home}/xdg/tictactoe/daemon.sock")) as stream:
        return struct.unpack("3i", stream.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, 12))[0]


def end_daemon(home, how):
    def has_gone():
        try:
            return daemon_pid(home) != pid
        except OSError:
            return True

    pid = daemon_pid(home)
    os.kill(pid, how)
    wait_until(has_gone, "the daemon to exit")


@pytest.fixture
def environment(directory):
    yield private_environment(directory)
    with suppress(FileNotFoundError, ConnectionRefusedError):
        end_daemon(directory, signal.SIGTERM)


def test_it_is_started_announced_and_detached(start, directory):
    player = start(*NEARLY_WON)
    player.see("Started your own daemon")
    player.move("c1")
    player.see("You win!")
    pid = daemon_pid(directory)
    assert os.getsid(pid) == pid
    assert b"--exit-when-idle\x0060" in Path(f"/proc/{pid}/cmdline").read_bytes()
    assert not any("/dev/pts" in os.readlink(f"/proc/{pid}/fd/{stream}") for stream in range(3))
    assert (directory / "xdg/tictactoe").stat().st_mode & 0o777 == 0o700


def test_eight_clients_that_start_at_once_share_one(pipe):
    with ThreadPoolExecutor(8) as pool:
        outputs = list(pool.map(lambda _: pipe(*NEARLY_WON, typed="c1\n").stdout, range(8)))
    assert all("You win!" in output for output in outputs)
    assert sorted(output.split(":")[0] for output in outputs) == [f"Game {n}" for n in range(1, 9)]


@pytest.mark.parametrize("command", ["status", "list", "join"])
def test_other_commands_start_none(pipe, directory, command):
    assert "No daemon answers" in pipe(command, status=1).stderr
    assert not (directory / "xdg/tictactoe/daemon.sock").exists()


def test_resume_starts_it_again(pipe, directory):
    pipe(*NEARLY_WON)
    end_daemon(directory, signal.SIGKILL)
    done = pipe("resume", typed="c1\n")
    assert "You win!" in done.stdout and "Started your own daemon" in done.stdout + done.stderr


def test_history_starts_it_only_for_an_unfinished_game(pipe, directory):
    pipe("history")
    assert not (directory / "xdg/tictactoe/daemon.sock").exists()
    pipe(*NEARLY_WON)
    end_daemon(directory, signal.SIGTERM)
    assert "your turn" in pipe("history").stdout


@pytest.mark.parametrize("length", [74, 250])
def test_a_long_home_directory_works(pipe, directory, length):
    home = directory / ("h" * (length - len(f"{directory}/")))
    (home / ".local").mkdir(parents=True)
    (directory / "xdg").mkdir()
    (home / ".local/state").symlink_to(directory / "xdg")  # where the daemon is found, to stop it
    pipe(*NEARLY_WON, HOME=str(home), XDG_STATE_HOME="")
    assert "You win!" in pipe("resume", typed="c1\n", HOME=str(home), XDG_STATE_HOME="").stdout


def test_it_holds_no_descriptor_that_the_client_inherited(environment, directory):
    with open(directory / "inherited", "w") as file:
        subprocess.run([CLIENT, *NEARLY_WON], env=environment, pass_fds=[file.fileno()],
                       input=b"", capture_output=True, timeout=PATIENCE, check=True)
    held = [path.resolve() for path in Path(f"/proc/{daemon_pid(directory)}/fd").iterdir()]
    assert directory / "xdg/tictactoe/daemon.log" in held and directory / "inherited" not in held


def test_a_host_learns_that_nobody_else_can_reach_it(start):
    host = start("host")
    host.see("tictactoe join 1")
    host.see("Only you can reach this daemon")
    assert "join 1 --connect" not in host.news
    start("join").see_marks(0)


def test_a_state_directory_that_cannot_be_made_is_named(pipe, directory):
    (directory / "file").touch()
    message = pipe(*NEARLY_WON, status=1, XDG_STATE_HOME=str(directory / "file")).stderr
    assert str(directory / "file") in message and "XDG_STATE_HOME" in message
