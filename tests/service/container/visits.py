"""Visitors at the installed tictactoe-ssh, through the real sshd and the real ssh."""

import json
import re
import socket
import stat
import subprocess
from contextlib import ExitStack
from pathlib import Path

import pytest

from installed import ENDING, EVERY_CELL, run
from machine import DEFAULTS, SERVICE, TCP, append, attempt, follow, install_deb
from openssh import CONFIG, SERVER, SNIPPETS, await_reload, make_key, processes_of, running_sshd
from operating import RECIPES
from support.daemon import PATIENCE, wait_until
from support.terminal import CTRL_Z, ENTER
from visitor import ALMOST_WON, Visitor

HOMES = Path("/var/lib/tictactoe-ssh")

# What an operator may have set for everyone. None of it may reach the visitors.
LAX = """AcceptEnv *
PermitTunnel yes
AllowTcpForwarding yes
ForceCommand /bin/sh
AuthenticationMethods publickey
PasswordAuthentication no
"""


@pytest.fixture(autouse=True, scope="module")
def server(container):
    append("/etc/default/locale", "LANG=C.UTF-8")
    # The kernel counts a uid's processes in all containers together, and others run meanwhile.
    append("/etc/login.defs", "SYS_UID_MAX 899")
    with running_sshd():
        append(str(CONFIG), LAX)
        install_deb()
        install_deb("tictactoe-ssh")
        await_reload()
        yield


@pytest.fixture
def visitors(directory):
    """Two with keys and a guest. The test fails if they leave a process, or the guest a file."""
    with ExitStack() as cleanup:
        yield (Visitor("127.0.0.2", make_key(directory / "ada"), cleanup),
               Visitor("127.0.0.3", make_key(directory / "bo"), cleanup),
               Visitor("127.0.0.4", None, cleanup))
    wait_until(lambda: not processes_of("play,guest"), "the visits to end")
    assert not list(HOMES.glob("guest/.local/state/tictactoe/visitors/*"))


def answer_name(terminal, name):
    terminal.wait_for("What name should other players see?")
    terminal.type(name + ENTER)


def test_two_meet_in_a_private_game_and_one_is_cut_off_and_comes_back(visitors):
    ada, bo, guest = visitors
    host = ada.sit("host --private --first me --plain")
    answer_name(host, "Ada")
    hint = host.wait_for_match(r"ssh (-t play@127\.0\.0\.1 join \S+)")[1].split()
    assert "Ada" not in guest.run("list").stdout

    joiner = bo.start(*hint)
    answer_name(joiner, "Bo")
    host.wait_for("Your move (X)")
    host.type("1" + ENTER)
    joiner.wait_for("Your turn.")
    joiner.type("4")
    host.wait_for("Bo plays a2")

    joiner.process.kill()
    wait_until(lambda: len(processes_of("play")) == 3, "only the host's processes to be left")
    guest.run("resume", typed="resign\n", status=1)
    host.type("2" + ENTER)
    back = bo.sit("resume")
    back.wait_for("Your turn.")
    back.type(CTRL_Z + "5")  # there is no shell to stop for
    host.wait_for("Bo plays b2")
    host.type("3" + ENTER)
    back.wait_for("You lose!")
    host.wait_for("You win!")

    record = bo.run("export 1").stdout
    assert "PB[Ada]" in record and "PW[Bo]" in record
    assert '"winner": "X"' in guest.run("review - --json", typed=record).stdout
    assert "Ada" not in guest.run("history").stdout


def test_with_no_command_the_start_screen_opens(visitors):
    ada, _, guest = visitors
    first = ada.start(ada.login)
    answer_name(first, "Ada")
    for terminal in first, ada.start(ada.login), guest.start(guest.login):
        terminal.wait_for("Level")


def test_a_type_and_a_locale_that_the_server_lacks(visitors):
    *_, guest = visitors
    terminal = guest.sit(ALMOST_WON, TERM="xterm-ghostty", LC_ALL="zh_CN.UTF-8")
    terminal.wait_for("轮到你")
    assert 1049 in terminal.screen.private_modes


def test_a_visitor_overrides_the_servers_language_once(visitors):
    ada, bo, _ = visitors
    locale = Path("/etc/default/locale")
    usual = locale.read_text()
    locale.write_text("LANG=zh_CN.UTF-8\nLANGUAGE=zh_CN\n")
    try:
        for command in "status --language en", "status":
            assert "Uptime" in ada.run(command).stdout
        assert "运行" in bo.run("status").stdout
    finally:
        locale.write_text(usual)


def test_a_visit_without_a_terminal_ends_when_it_is_cut_off(visitors):
    *_, guest = visitors
    guest.start("-T", guest.login, "host").wait_for("ssh -t guest@127.0.0.1 join")


def test_each_counts_as_their_own_address_also_after_a_restart(visitors):
    ada, bo, guest = visitors
    DEFAULTS.write_text('TICTACTOED_FLAGS="--max-per-peer 2"\n')
    terminals = [visitor.sit(ALMOST_WON + " --name Player") for visitor in (ada, ada, bo, guest)]
    for terminal in terminals:
        terminal.wait_for("Your turn.")
    run("systemctl", "restart", SERVICE)

    def peers():
        return sorted(re.findall(r"127\.0\.0\.\d|uid \d+", run("tictactoe", "list").stdout))

    wait_until(lambda: peers() == ["127.0.0.2", "127.0.0.2", "127.0.0.3", "127.0.0.4"])
    assert "busy" in ada.run("list", status=1).stderr
    assert "127.0.0." not in bo.run("list").stdout
    DEFAULTS.write_text("")
    run("systemctl", "restart", SERVICE)


def test_the_operator_finds_a_game_and_removes_it(visitors):
    (recipe,) = RECIPES["Remove a game"]
    show, remove = recipe.splitlines()
    ada, bo, _ = visitors
    rude = ada.sit("host --name Rude")
    rude.wait_for(" join ")
    number = re.search(r"(?m)^(\d+) +Rude .*127\.0\.0\.2", follow(show))[1]
    bo.run(f"remove {number}", status=2)
    follow(remove.replace("7", number))
    rude.wait_for("removed")
    assert "Rude" not in follow(show)


@pytest.mark.parametrize("who", [0, 2], ids=["play", "guest"])
def test_what_a_visitor_must_not_do(visitors, directory, who):
    visitor = visitors[who]
    for command in ("id", "sh", "list; id", "list `id`", "remove 1", "visit SHA256:other",
                    f"list --connect {TCP}", "review /etc/passwd", "scp -t /tmp", "internal-sftp"):
        result = visitor.run(command, typed="id\n", status=2)
        assert result.stdout == "" and "root:" not in result.stderr
    assert visitor.run("sftp", "-s", status=2).stdout == ""

    variables = ("SetEnv=TICTACTOE_ADDRESS=/nowhere XDG_STATE_HOME=/tmp/chosen HOME=/tmp/chosen "
                 "SSH_CONNECTION=192.0.2.1 TICTACTOE_VISIT_HOST=chosen LD_PRELOAD=/tmp/chosen.so")
    result = visitor.run(ALMOST_WON, "-o", variables)
    assert "Your move" in result.stdout and "chosen" not in result.stdout + result.stderr
    assert not Path("/tmp/chosen").exists()

    def forward(*options):
        return subprocess.run(["ssh", *visitor.options, "-o", "ExitOnForwardFailure=yes", *options,
                               visitor.login], input="", capture_output=True, text=True,
                              timeout=PATIENCE).stderr

    assert "administratively prohibited" in forward("-W", TCP)
    assert "forwarding failed" in forward("-N", "-R", f"7400:{TCP}")
    assert "forwarding failed" in forward("-N", "-R", f"/tmp/forwarded:{TCP}")

    local = directory / "local"
    tunnel = visitor.start("-N", "-L", f"{local}:/run/tictactoe.sock", visitor.login)
    with socket.socket(socket.AF_UNIX) as stream:
        wait_until(lambda: stream.connect_ex(str(local)) == 0)
        tunnel.wait_for("open failed")


@pytest.mark.parametrize("options", [
    [], ["-c", "id"], ["-s", "/bin/sh", "-c", "id"], ["-c", "tictactoe visit; id"],
    ["-c", "tictactoe visit"], ["-c", "tictactoe visit SHA256:chosen"]], ids=" ".join)
def test_the_guests_empty_password_gives_a_local_user_nothing(options):
    variables = {"PATH": "/usr/bin", "XDG_STATE_HOME": "/tmp/chosen", "PPID": "0",
                 "SSH_ORIGINAL_COMMAND": ALMOST_WON}
    result = subprocess.run(["su", "guest", *options], input="id\n", capture_output=True, text=True,
                            user="nobody", cwd="/", env=variables, timeout=PATIENCE)
    assert "only plays tictactoe" in result.stderr and result.stdout == ""
    assert not Path("/tmp/chosen").exists()


def test_the_first_key_offered_is_the_identity_and_a_certificate_is_none(visitors, directory):
    ada, bo, _ = visitors
    ada.run(ALMOST_WON + " --name Ada", typed="c1\n")
    agent = directory / "agent"
    with subprocess.Popen(["ssh-agent", "-D", "-a", agent], stdout=subprocess.DEVNULL) as process:
        try:
            wait_until(agent.exists)
            run("ssh-add", bo.key, env={"PATH": "/usr/bin", "SSH_AUTH_SOCK": str(agent)})
            with_agent = "-o", f"IdentityAgent={agent}"
            ada.run("export 1", *with_agent, status=1)
            assert "PB[Ada]" in ada.run("export 1", *with_agent, "-o", "IdentitiesOnly=yes").stdout
        finally:
            process.terminate()

    run("ssh-keygen", "-s", bo.key, "-I", "ada", "-n", "play", f"{ada.key}.pub")
    only_certificates = "PubkeyAcceptedAlgorithms=ssh-ed25519-cert-v01@openssh.com"
    assert "Permission denied" in ada.run("list", "-o", only_certificates, status=255).stderr
    assert "PB[Ada]" in ada.run("export 1").stdout


def test_a_notice_reaches_visitors_and_no_script_output(visitors):
    (recipe,) = RECIPES["Show visitors a notice"]
    ada, _, guest = visitors
    follow(recipe)
    await_reload()
    for visitor in ada, guest:
        result = visitor.run("status --json")
        assert "The server restarts" in result.stderr and json.loads(result.stdout)
    assert "\nbanner none" in run("sshd", "-T", "-C", "user=root").stdout.lower()
    Path("/etc/ssh/tictactoe-notice").write_text("")
    assert guest.run("list").stderr == ""


def test_histories_are_backed_up_privately_and_restored_on_a_fresh_install(visitors):
    back_up, restore = RECIPES["Back up visitors' histories"]
    ada, *_ = visitors
    ada.run(ALMOST_WON + " --name Ada", typed="c1\n")
    ada.run(ALMOST_WON)
    follow(back_up)
    backup = Path("/root/visitors.tgz")
    saved = backup.read_bytes()
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600

    run("dpkg", "--purge", "tictactoe-ssh")
    assert attempt(back_up).returncode != 0 and backup.read_bytes() == saved
    install_deb("tictactoe-ssh")
    await_reload()
    ada.run("export 1", status=1)
    follow(restore)
    assert "PB[Ada]" in ada.run("export 1").stdout
    assert "You win!" in ada.run("resume", typed="c1\n").stdout


def test_the_operators_settings(visitors):
    (recipe,) = RECIPES["Settings for visits"]
    ada, *_ = visitors
    follow(recipe)
    await_reload()
    assert f"ssh -t play@{SERVER} resume" in ada.run(ALMOST_WON).stdout

    settings = SNIPPETS / "tictactoe-settings.conf"
    settings.write_text(re.sub(r"IDLE=\d+", "IDLE=1", settings.read_text()))
    follow(recipe.splitlines()[-1])
    await_reload()
    idle = ada.sit("play --name Ada")
    idle.wait_for("nothing was typed for a long time")
    idle.wait_exit()
    settings.unlink()
    follow(recipe.splitlines()[-1])
    await_reload()


def test_the_number_of_visits_can_be_bounded(visitors):
    (recipe,) = RECIPES["How many visitors a machine holds"]
    ada, bo, _ = visitors
    follow(re.sub(r"nproc \d+", "nproc 7", recipe))
    try:
        ada.sit("host --name Ada").wait_for(" join ")
        others = [bo.sit("host --name Bo") for _ in range(2)]
        wait_until(lambda: any(other.process.poll() for other in others), "one to be refused")
    finally:
        Path("/etc/security/limits.d/tictactoe.conf").unlink()
    assert ENDING.search(visitors[2].run("play --first me", typed=EVERY_CELL).stdout)
