"""Starting and stopping: flags, addresses, state, and whatever is in their way."""

import os
import signal
import socket
import subprocess
from contextlib import contextmanager

import pytest

from scenes import is_served, resume
from support.daemon import DAEMON, PATIENCE, private_environment, run_daemon, wait_until


def failure(directory, *flags):
    result = run_daemon(directory, *flags)
    assert result.returncode == 1, result.stderr
    return result.stderr


@contextmanager
def started(environment, *flags):
    """Runs a daemon with no flags but these, and yields the addresses it logs."""
    with subprocess.Popen([DAEMON, *flags], env=environment, stderr=subprocess.PIPE,
                          text=True) as process:
        try:
            addresses = []
            while "ready" not in (line := process.stderr.readline()):
                assert line, "the daemon did not start"
                addresses += line.partition("listening on ")[2].split()
            yield addresses
        finally:
            process.terminate()
        assert process.wait(PATIENCE) == 0, process.stderr.read()


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_shuts_down_cleanly(daemon, connect, how):
    player = connect(daemon.tcp)
    player.ask("new_game")
    daemon.stop(how)
    assert not daemon.socket.exists() and not is_served(player)


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_during_start_up_is_not_lost(directory, how):
    def leave_pending():
        signal.pthread_sigmask(signal.SIG_BLOCK, [how])
        os.kill(os.getpid(), how)

    result = run_daemon(directory, preexec_fn=leave_pending)
    assert result.returncode == 0 and f"stopping: {how.name}" in result.stderr


def test_ipv4_ipv6_and_unix_serve_the_same_games(start_daemon, connect):
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        pytest.skip("this machine has no IPv6 loopback")
    daemon = start_daemon("--listen", "tcp://[::1]:0")
    player = connect(daemon)
    player.ask("new_game")
    assert len(daemon.addresses) == 3
    for address in daemon.addresses:
        assert resume(connect, address, player).game == player.game


def test_without_flags_it_serves_only_the_users_own_socket(directory, connect):
    state = directory / "xdg" / "tictactoe"
    with started(private_environment(directory)) as addresses:
        assert addresses == [f"unix:{state}/daemon.sock"]
        connect(addresses[0]).ask("new_game")
    assert (state / "games.db").exists() and state.stat().st_mode & 0o777 == 0o700


def test_listen_adds_to_the_users_own_socket(directory):
    with started(private_environment(directory), "--listen", f"{directory}/extra") as addresses:
        assert sorted(addresses) == [f"unix:{directory}/extra",
                                     f"unix:{directory}/xdg/tictactoe/daemon.sock"]


def test_the_state_directory_may_come_from_systemd(directory):
    environment = {**private_environment(directory), "STATE_DIRECTORY": str(directory)}
    with started(environment, "--listen", f"{directory}/sock") as addresses:
        assert addresses == [f"unix:{directory}/sock"]
    assert (directory / "games.db").exists() and not (directory / "xdg").exists()


@pytest.mark.parametrize("flags, cause", [
    ("--in-memory", "--listen"), ("--state-dir state", "--listen"), ("--colour", "--colour"),
    ("start", "start"), ("--listen", "--listen"), ("--listen 127.0.0.1:65536", "port"),
    ("--sync never", "full"), ("--max-games 0", "--max-games"), ("--threads -1", "--threads"),
    ("--think-ms 1s", "--think-ms"), ("--in-memory --state-dir state", "not both")])
def test_wrong_usage_exits_2_with_the_cause_and_leaves_nothing(directory, flags, cause):
    result = run_daemon(directory, *flags.split(), cwd=directory)
    assert (result.returncode, result.stdout) == (2, "") and cause in result.stderr
    assert not list(directory.iterdir())


@pytest.mark.parametrize("flag, text", [("--help", "--max-per-peer"), ("--version", "tictactoed ")])
def test_help_and_version(directory, flag, text):
    result = run_daemon(directory, flag)
    assert (result.returncode, result.stderr) == (0, "") and text in result.stdout


def test_a_socket_left_by_a_crash_is_replaced(daemon, connect):
    daemon.kill()
    assert daemon.socket.is_socket()
    assert is_served(connect(daemon.start()))


@pytest.mark.parametrize("transport", ["unix", "tcp"])
def test_a_live_daemons_address_is_left_to_it(directory, daemon, connect, transport):
    address = getattr(daemon, transport)
    cause = failure(directory, "--in-memory", "--listen", address)
    assert address in cause and ("in use" in cause or "listening" in cause)
    assert is_served(connect(address))


def test_a_failed_start_leaves_no_socket(directory, daemon):
    failure(directory, "--in-memory", "--listen", directory / "sock", "--listen", daemon.tcp)
    assert not (directory / "sock").exists()


def test_an_ordinary_file_is_never_removed(directory):
    notes = directory / "notes"
    notes.write_text("precious")
    cause = failure(directory, "--in-memory", "--listen", notes)
    assert str(notes) in cause and "not a socket" in cause
    assert notes.read_text() == "precious"


def test_a_socket_path_that_is_too_long(directory):
    assert "too long" in failure(directory, "--in-memory", "--listen", directory / ("s" * 120))
    assert not list(directory.iterdir())


@pytest.mark.parametrize("length", [74, 250])
def test_a_long_home_directory_has_its_own_daemon(directory, connect, monkeypatch, length):
    home = directory / ("h" * (length - len(f"{directory}/")))
    state = home / ".local" / "state" / "tictactoe"
    environment = {**private_environment(home), "XDG_STATE_HOME": ""}
    with started(environment) as addresses:
        assert addresses == [f"unix:{state}/daemon.sock"]
        monkeypatch.chdir(state)
        connect("unix:daemon.sock").ask("new_game")
        assert "in use" in failure(directory, "--in-memory", "--listen", state / "daemon.sock")
    assert not (state / "daemon.sock").exists()


def test_sighup_is_logged_and_the_games_go_on(daemon, connect):
    player = connect(daemon)
    player.ask("new_game")
    daemon.process.send_signal(signal.SIGHUP)
    wait_until(lambda: "SIGHUP" in daemon.log, "a word about the signal")
    player.move(4)


def test_wrong_usage_reaches_the_journal_as_an_error(directory):
    with open(directory / "journal", "w") as journal:
        stream = os.fstat(journal.fileno())
        environment = {"JOURNAL_STREAM": f"{stream.st_dev}:{stream.st_ino}"}
        assert subprocess.run([DAEMON, "--colour"], env=environment, stderr=journal).returncode == 2
    assert (directory / "journal").read_text().startswith("<3>tictactoed: ")


def test_state_in_use_names_the_holder_and_the_ways_round(directory, daemon, connect):
    cause = failure(directory, "--state-dir", daemon.state, "--listen", daemon.unix)
    assert all(word in cause for word in [str(daemon.pid), "--state-dir", "--in-memory"])
    connect(daemon).ask("new_game")


def test_a_state_directory_that_is_not_writable(directory):
    state = directory / "state"
    state.mkdir(mode=0o500)
    obey_modes = ["setpriv", "--bounding-set=-dac_override"] if os.getuid() == 0 else []
    result = subprocess.run(
        [*obey_modes, DAEMON, "--state-dir", state, "--listen", directory / "sock"],
        env=private_environment(directory), capture_output=True, text=True, timeout=PATIENCE)
    assert result.returncode == 1
    assert str(state) in result.stderr and "Permission denied" in result.stderr
