"""`tictactoe visit`, run as sshd runs it. tests/service has the same through a real sshd."""

import getpass
import json
import os
import random
import re
import signal
import subprocess
import time
from pathlib import Path

import pytest

from players import NEARLY_WON, LinePlayer, ScreenPlayer
from support.daemon import CLIENT, PATIENCE, wait_until
from support.terminal import CTRL_D, CTRL_L, ENTER, LEFT

ADA, BO = "SHA256:ada/+key", "SHA256:bo"
ALMOST_WON = "play --first me --opening 'a1 a2 b1 b2'"
QUESTION = "What name should other players see?"
DAY = 24 * 60 * 60


@pytest.fixture
def environment(environment):
    return {**environment, "SSH_CONNECTION": "192.0.2.7 50000 198.51.100.1 22"}


@pytest.fixture
def homes(directory):
    return directory / "xdg/tictactoe/visitors"


@pytest.fixture
def ssh(pipe):
    """ssh(visitor, command), without a terminal. A guest is None."""
    def visit(visitor, command, **options):
        return pipe("visit", *filter(None, [visitor]), SSH_ORIGINAL_COMMAND=command, **options)

    return visit


@pytest.fixture(params=["line", "screen"])
def ssh_t(request, environment):
    """The same on a terminal, in each mode."""
    kind, flag = (LinePlayer, " --plain") if request.param == "line" else (ScreenPlayer, "")

    def visit(visitor, command, **variables):
        return kind([CLIENT, "visit", *filter(None, [visitor])],
                    {**environment, "SSH_ORIGINAL_COMMAND": command + flag, **variables})

    return visit


def home_of(homes, visitor):
    return homes / f"key-{visitor.encode().hex()}"


def last_seen(home, days_ago):
    home.mkdir(parents=True, exist_ok=True)
    os.utime(home, (time.time() - days_ago * DAY,) * 2)
    return home


def child_of(process):
    children = Path(f"/proc/{process.pid}/task/{process.pid}/children")
    return int(wait_until(children.read_text))


def test_the_name_is_asked_for_once_and_a_flag_changes_it(ssh_t, ssh, pipe):
    with ssh_t(ADA, "host") as first:
        first.wait_for(QUESTION)
        first.type("x" * 65 + ENTER)
        first.wait_for("up to 64 bytes")
        first.type(" 阿达 L " + ENTER)
        first.see(" join 1")
        assert re.search(r"(?m)^1 +阿达 L ", pipe("list").stdout)
        first.quit()
    for name in "阿达 L", "Ada":
        with ssh_t(ADA, "host") as again:
            again.see(" join ")
            assert name in pipe("list").stdout
            again.quit()
        ssh(ADA, "list --name Ada")


def test_enter_takes_the_offered_name_and_leaving_takes_none(ssh_t, pipe, homes):
    with ssh_t(ADA, "host") as leaving:
        leaving.wait_for(QUESTION)
        leaving.type(CTRL_D)
        assert leaving.wait_exit() == 0 and not list(homes.iterdir())
    with ssh_t(ADA, "host") as staying:
        staying.wait_for(QUESTION)
        staying.type(ENTER)
        staying.see(" join 1")
        assert "Visitor" in pipe("list").stdout
        staying.quit()


def test_a_script_is_not_asked_and_each_visitor_has_their_own_seats(ssh, pipe):
    assert QUESTION not in ssh(ADA, ALMOST_WON).stdout
    for other in BO, None:
        ssh(other, "resume 1", typed="resign\n", status=1)
    pipe("resume", status=1)
    assert "You win!" in ssh(ADA, "resume", typed="c1\n").stdout


def test_a_visitor_cannot_take_the_accounts_own_seats(ssh, pipe):
    pipe(*NEARLY_WON)
    ssh(ADA, "resume 1", status=1)


@pytest.mark.parametrize("visitor", ["..", "../../escaped", "/", "a\nb", "\udcff" * 120])
def test_visitor_is_never_a_path(ssh, homes, visitor):
    ssh(visitor, ALMOST_WON)
    assert [home.name for home in homes.iterdir()] == [f"key-{os.fsencode(visitor).hex()}"]
    assert [path.name for path in homes.parent.iterdir()] == ["visitors"]


@pytest.mark.parametrize("arguments", [[""], ["x" * 121], [ADA, BO], [ADA, "--plain"]])
def test_wrong_usage_of_visit_itself(pipe, arguments):
    assert "VISITOR" in pipe("visit", *arguments, status=2).stderr


@pytest.mark.parametrize("command, cause", [
    ("list --connect {daemon}", "cannot use '--connect'"),
    ("--connect={daemon} list", "cannot use '--connect="),
    ("list '--con'nect {daemon}", "cannot use '--connect'"),
    ("remove 1", "cannot use 'remove'"),
    ("visit SHA256:bo", "cannot use 'visit'"),
    ("review /etc/passwd", "cannot use '/etc/passwd'"),
    ("review --json name", "cannot use 'name'"),
    ("export 1 {mark}", "too many arguments"),
    ("sh -c id", "cannot use '-c'"),
    ("/usr/lib/openssh/sftp-server", "cannot use '/usr"),
    ("list; touch {mark}", "cannot use 'list;'"),
    ("list $(touch {mark})", "too many arguments"),
    ("list > {mark}", "too many arguments"),
    ("\x1b[2Jlist", "cannot use '?[2Jlist'"),
    ("host --name 'Ada", "not closed"),
    ("list" + " --plain" * 40, "too long"),
    ("host --name " + "x" * 3000, "too long"),
], ids=lambda text: text[:20])
def test_what_is_refused(ssh, daemon, directory, homes, command, cause):
    mark = directory / "mark"
    result = ssh(ADA, command.format(daemon=daemon.unix, mark=mark), status=2)
    assert cause in result.stderr and result.stdout == ""
    assert not mark.exists() and not homes.exists()


@pytest.mark.parametrize("written, name", [
    ("'A \"B\" \\'", 'A "B" \\'), ('"A \\"B\\" \\x"', 'A "B" \\x'), ("A\\ B'  '$C", "A B  $C")])
def test_quotes_work_as_in_a_shell(ssh, homes, written, name):
    ssh(ADA, f" list\t--name {written} ")
    assert (home_of(homes, ADA) / "name").read_text() == name + "\n"


def test_help_shows_all_but_what_is_closed(ssh, pipe):
    def entries(text):
        return set(re.findall(r"(?m)^  ([a-z-]+)", text))

    text = ssh(None, "play --help").stdout
    assert re.match(r"Usage: ssh -t \S+@198.51.100.1 \[", text)
    assert entries(pipe("--help").stdout) - entries(text) == {"--connect", "remove", "visit"}
    assert "FILE" not in text and "FILE" in pipe("--help").stdout


def test_no_daemon_is_started(ssh, directory):
    own = directory / "xdg/tictactoe/daemon.sock"
    visit = ssh(ADA, ALMOST_WON, status=1, TICTACTOE_ADDRESS=str(own))
    assert "The game server is down" in visit.stderr
    assert not list(directory.glob("xdg/**/*.log"))


def test_a_variable_cannot_name_a_file(ssh, directory):
    catalogue = directory / "planted/LC_MESSAGES/tictactoe.mo"
    catalogue.parent.mkdir(parents=True)
    os.mkfifo(catalogue)  # opening it would block
    for language in directory / "planted", "../" * 20 + f"{directory}/planted":
        assert "Uptime" in ssh(ADA, "status", LANGUAGE=str(language)).stdout


def test_a_type_and_a_locale_that_the_server_lacks(screen):
    guest = screen("visit", TERM="new-terminal", LC_ALL="", LANG="zh_TW.UTF-8",
                   SSH_ORIGINAL_COMMAND=ALMOST_WON)
    guest.see_board("XX. OO. ...")
    guest.see("轮到你")


def test_ascii_is_english_whatever_the_locale(ssh):
    assert "Uptime" in ssh(ADA, "status --ascii", LC_ALL="zh_CN.UTF-8").stdout


def test_a_visitors_language_is_remembered_whatever_the_servers_locale(ssh, homes):
    def is_chinese(visitor, command, locale="C.UTF-8", status=0):
        result = ssh(visitor, command, status=status, LC_ALL=locale)
        return bool(re.search("[一-龥]", result.stdout + result.stderr))

    assert is_chinese(ADA, "status --language zh_CN") and is_chinese(ADA, "status", "C")
    assert is_chinese(ADA, "play --help") and is_chinese(ADA, "remove 1", status=2)
    assert not is_chinese(ADA, "status --ascii") and not is_chinese(BO, "status")
    assert is_chinese(None, "status --language zh_CN") and not is_chinese(None, "status")

    assert not is_chinese(ADA, "status --language en")
    assert not is_chinese(ADA, "status", "zh_CN.UTF-8")
    (home_of(homes, ADA) / "language").write_text("../unknown\n")
    assert is_chinese(ADA, "status", "zh_CN.UTF-8")


def test_a_language_chosen_on_the_screen_is_remembered(screen, ssh):
    visit = screen("visit", ADA, SSH_ORIGINAL_COMMAND="play --name Ada")
    visit.see("中文")
    visit.type("E")
    visit.see("English")
    visit.hang_up()
    visit.wait_exit()
    assert "运行" in ssh(ADA, "status").stdout


@pytest.mark.parametrize("locale", ["C", "POSIX", "en_US.ISO-8859-1", "C.UTF-8", "zh_CN.UTF-8"])
def test_the_flag_overrides_the_environment_for_a_local_player_too(pipe, locale):
    assert "Uptime" in pipe("status", "--language", "en", LC_ALL=locale, LANGUAGE="zh").stdout
    assert "运行" in pipe("status", "--language", "zh_CN", LC_ALL=locale, LANGUAGE="en").stdout
    assert "en|zh_CN" in pipe("--language", "fr", status=2, LC_ALL=locale).stderr


def test_a_terminated_visit_restores_the_terminal_says_why_and_keeps_its_game(ssh_t):
    with ssh_t(ADA, "host --name Ada") as visit:
        visit.see(" join 1")
        for process in child_of(visit.process), visit.process.pid:
            os.kill(process, signal.SIGTERM)
        visit.wait_for("the server is closing")
        assert visit.wait_exit() == 0 and visit.is_restored
    with ssh_t(ADA, "resume") as back:
        back.see(" join 1")


def test_a_guest_leaves_nothing_behind_when_cut_off(ssh_t, homes):
    with ssh_t(None, ALMOST_WON) as guest:
        guest.see(guest.YOUR_TURN)
        assert list(homes.glob("guest-*/tictactoe/seats/*"))
        playing = child_of(guest.process)
        guest.hang_up()
        guest.wait_exit()
    assert not list(homes.iterdir()) and not Path(f"/proc/{playing}").exists()


def test_the_next_visit_clears_up_after_a_killed_guest_but_not_a_present_one(ssh, screen, homes):
    killed, present = (screen("visit", SSH_ORIGINAL_COMMAND=ALMOST_WON) for _ in range(2))
    for guest in killed, present:
        guest.see(guest.YOUR_TURN)
    os.killpg(killed.process.pid, signal.SIGKILL)
    killed.wait_exit()
    wait_until(lambda: ssh(ADA, "list") and len(list(homes.iterdir())) == 1)
    present.quit()
    assert not list(homes.iterdir())


def test_without_a_terminal_a_waiting_visit_ends_with_its_connection(environment):
    with subprocess.Popen([CLIENT, "visit", ADA], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                          env={**environment, "SSH_ORIGINAL_COMMAND": "host"}) as visit:
        assert any(b" join 1" in line for line in visit.stdout)
        visit.stdout.close()
        assert visit.wait(PATIENCE) == 1  # its farewell cannot be written


def test_an_idle_visit_ends_and_its_game_stays(ssh_t, ssh):
    with ssh_t(ADA, ALMOST_WON + " --name Ada", TICTACTOE_VISIT_IDLE="2") as idle:
        idle.wait_for("nothing was typed for a long time")
        assert idle.wait_exit() == 0 and idle.is_restored
    assert "You win!" in ssh(ADA, "resume", typed="c1\n").stdout


def test_an_idle_visit_keeps_its_waiting_game(ssh_t):
    with ssh_t(ADA, "host --name Ada", TICTACTOE_VISIT_IDLE="1") as idle:
        idle.wait_for("nothing was typed for a long time")
        idle.wait_exit()
    with ssh_t(ADA, "resume") as back:
        back.see(" join 1")


def test_the_waiting_game_of_a_guest_who_is_cut_off_is_withdrawn(ssh_t, pipe):
    with ssh_t(None, "host") as guest:
        guest.see(" join 1")
        guest.hang_up()
        guest.wait_exit()
    assert "withdrawn" in pipe("join", 1, status=1).stderr


def test_a_visit_fails_if_its_output_cannot_be_written(ssh, environment):
    ssh(ADA, ALMOST_WON, typed="c1\n")
    with open("/dev/full", "w") as full:
        result = subprocess.run([CLIENT, "visit", ADA], stdout=full, stderr=subprocess.PIPE,
                                env={**environment, "SSH_ORIGINAL_COMMAND": "export 1"})
    assert result.returncode == 1 and b"cannot write" in result.stderr


def test_a_visitor_hears_of_a_stopped_daemon_without_its_path(ssh, daemon):
    daemon.stop()
    assert ssh(ADA, "list", status=1).stderr == "The game server is down. Try again later.\n"


def test_typing_keeps_a_visit_going(ssh_t):
    with ssh_t(None, ALMOST_WON, TICTACTOE_VISIT_IDLE="2") as busy:
        until = time.monotonic() + 3
        busy.wait_until(lambda: busy.type(CTRL_L + ENTER) or time.monotonic() > until, "the limit")
        assert busy.process.poll() is None and b"nothing was typed" not in busy.output
        busy.hang_up()
        busy.wait_exit()


def test_a_visitor_who_does_not_read_is_ended_too(environment, homes):
    variables = {"SSH_ORIGINAL_COMMAND": ALMOST_WON, "TICTACTOE_VISIT_IDLE": "1"}
    with subprocess.Popen([CLIENT, "visit"], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                          env={**environment, **variables}) as visit:
        visit.stdin.write(b"help\n" * 2000)
        visit.stdin.flush()
        assert visit.wait(PATIENCE) == 1
    assert not list(homes.iterdir())


def test_visitors_not_seen_for_ninety_days_are_removed(ssh, homes):
    for visitor in ADA, BO, "recent":
        ssh(visitor, ALMOST_WON)
    for visitor, days in (ADA, 91), (BO, 91), ("recent", 89):
        last_seen(home_of(homes, visitor), days)
    ssh(ADA, "resume")
    assert set(homes.iterdir()) == {home_of(homes, ADA), home_of(homes, "recent")}


def test_with_no_room_a_newcomer_replaces_only_one_who_is_a_week_away(ssh, homes):
    crowd = [last_seen(home_of(homes, str(number)), 6) for number in range(4000)]
    assert "no room to remember you" in ssh(ADA, ALMOST_WON).stderr
    assert set(homes.iterdir()) == set(crowd)

    last_seen(crowd[5], 8)
    longest_away = last_seen(crowd[9], 9)
    assert ssh(ADA, ALMOST_WON).stderr == ""
    assert set(homes.iterdir()) ^ set(crowd) == {longest_away, home_of(homes, ADA)}


def test_only_the_newest_twenty_seats_are_kept(ssh, homes):
    for _ in range(22):
        ssh(ADA, ALMOST_WON)
    kept = {int(seat.name.split("-")[0]) for seat in homes.glob("*/tictactoe/seats/*")}
    assert kept == set(range(3, 23))


def test_hidden_seats_give_way_before_an_unfinished_game(ssh, pipe, homes):
    for _ in range(20):
        ssh(ADA, ALMOST_WON)
    pipe("remove", 20)
    ssh(ADA, "history")
    ssh(ADA, ALMOST_WON)
    kept = {int(seat.name.split("-")[0]) for seat in homes.glob("*/tictactoe/seats/*")}
    assert kept == {*range(1, 20), 21}


@pytest.mark.parametrize("language", ["C.UTF-8", "zh_CN.UTF-8"])
def test_every_hint_is_in_the_form_that_a_visitor_can_run(ssh, language):
    def hint(command, status=0, **variables):
        result = ssh(ADA, command, status=status, LC_ALL=language, **variables)
        said = result.stdout + result.stderr
        assert not re.search("tictactoe [a-z]|--connect", said)
        return "".join(re.findall(r"ssh -t \S+@([ -~]*?)['”]?(?: shows them|查看)?$", said, re.M))

    assert hint("list") == hint("join", 1) == "198.51.100.1 host"
    assert hint("watch 9", 1) == hint("watch", 2) == "198.51.100.1 list"
    assert hint("resume", 1) == ""
    assert hint(ALMOST_WON) == "198.51.100.1 resume 1"
    assert hint("join 1", 1) == "198.51.100.1 watch 1"
    assert hint("resume", SSH_CONNECTION="::1 50000 ::2 2222") == "::2 -p 2222 resume 1"
    assert hint("resume", TICTACTOE_VISIT_HOST="example.org") == "example.org resume 1"


def test_an_invitation_is_in_that_form_and_a_guest_is_not_told_to_resume(ssh_t):
    with ssh_t(None, "host --private") as host:
        host.see_match(r"ssh -t \S+@198.51.100.1")
        assert not re.search("--connect|Only you", host.news)
        host.quit()
    with ssh_t(None, ALMOST_WON) as guest:
        guest.see(guest.YOUR_TURN)
        guest.quit()
        assert "resume" not in guest.text


def test_no_message_names_a_command_that_a_visitor_could_not_run():
    """The two that remain are about choosing a daemon, which a visitor is never told of."""
    catalogue = (Path(__file__).parents[2] / "client/text/po/zh_CN.po").read_text()
    messages = re.findall(r'(?ms)^msgid ["\n]+(.*?)^msgstr', catalogue)
    naming = [message[:9] for message in messages if re.search("tictactoe [a-z]", message)]
    assert sorted(naming) == ["No daemon", "Only you "]


def test_a_gateway_speaks_for_the_visitor_on_every_connection(start_daemon, screen, pipe, ssh):
    daemon = start_daemon("--gateway", getpass.getuser())
    there = {"TICTACTOE_ADDRESS": daemon.unix}
    guest = screen("visit", SSH_ORIGINAL_COMMAND=ALMOST_WON, **there)
    guest.see(guest.YOUR_TURN)
    assert "192.0.2.7" in pipe("list", **there).stdout
    daemon.restart()
    row = wait_until(lambda: re.search(".*Guest.*", pipe("list", **there).stdout))[0]
    assert "192.0.2.7" in row
    guest.quit()


def test_a_visitor_is_shown_no_peers_even_on_an_operators_account(ssh, pipe, daemon, connect):
    connect(daemon.tcp).ask("new_game")
    assert "127.0.0.1" in pipe("list").stdout
    assert "127.0.0.1" not in ssh(ADA, "list").stdout


def test_a_visitor_gets_the_analysis_board_as_text(ssh_t, directory, monkeypatch):
    monkeypatch.chdir(directory)
    with ssh_t(ADA, "analyze b2b1a1 --name Ada") as ada:
        ada.see("O to move")
        ada.press("back", LEFT)
        ada.see("Move 3 of 3")
        ada.play("c3")
        ada.see("X plays c3")
        ada.do("export")
        ada.see("The moves (3x3, 3 in a row): b2b1a1")
        ada.see("With the variation: b2b1c3")
    assert not list(directory.rglob("*.sgf"))


def test_a_visitors_variation_is_whole_however_long_the_round(ssh, daemon):
    daemon.flags += "--think-ms", 1
    daemon.restart()
    cells = [f"{column}{row}" for row in range(19, 4, -1) for column in "abcdefghijklmnopqr"]
    random.Random(1).shuffle(cells)
    output = ssh(ADA, f"analyze {''.join(cells[:200])} --board 19 --in-a-row 12",
                 typed="back\ns1\nexport\n").stdout
    assert "too many to show as well" in output
    assert f"With the variation: {''.join(cells[:199])}s1\n" in output


def test_each_visitor_has_their_own_history(ssh, pipe):
    ssh(ADA, ALMOST_WON + " --name Ada", typed="c1\n")
    record = ssh(ADA, "export 1").stdout
    assert "PB[Ada]" in record
    assert json.loads(ssh(None, "review - --json", typed=record).stdout)["winner"] == "X"
    for other in BO, None:
        assert json.loads(ssh(other, "history --json").stdout)["finished"] == []
        ssh(other, "export 1", status=1)
    pipe("export", status=1)


def test_a_visitors_argument_is_read_as_moves_even_if_a_file_has_that_name(
        ssh, pipe, directory, monkeypatch):
    moves = "a1a2b1b2c1"
    (directory / moves).write_text("a1 b1 a2 b2 c3 b3\n")
    monkeypatch.chdir(directory)
    command = f"review {moves} --board 3 --json"
    assert json.loads(pipe(*command.split()).stdout)["winner"] == "O"
    assert json.loads(ssh(ADA, command).stdout)["winner"] == "X"


def test_only_the_newest_hundred_rounds_are_kept(ssh):
    ssh(ADA, "together", typed="resign\nyes\n" * 103)
    assert len(json.loads(ssh(ADA, "history --json").stdout)["finished"]) == 100
