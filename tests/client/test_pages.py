"""The full screen's pages for two players, for coming back, and for the history."""

import re
import shutil
import time
from pathlib import Path
from threading import Event

import pytest

from players import NEARLY_WON, WIN_AT_C1, WITHIN_HOLD, cell_name, make_first_moves, meet
from proxy import CutOnce, Withhold, lie
from support.daemon import wait_until
from support.terminal import BACKSPACE, DOWN, ENTER, ESCAPE, LEFT, RIGHT, UP

SAMPLES = Path(__file__).parents[1] / "data" / "rounds"
CODE = r"[A-Z][A-Z0-9]{4}-[A-Z0-9]{5}"
PAGE_DOWN, HOME, END, WHEEL_DOWN = "\x1b[6~", "\x1b[H", "\x1b[F", "\x1b[<65;9;9M"
FOCUS_IN, FOCUS_OUT, FOCUS_REPORTS = "\x1b[I", "\x1b[O", 1004
SMALLEST, USUAL = (40, 12), (80, 24)


def press(player, *labels):
    """Never twice running in one place, which would be a double click."""
    for label in labels:
        column, row = player.wait_for_button(label)
        column += (column, row) == getattr(player, "last_press", None)
        player.last_press = column, row
        player.click(column, row)


def host(connection, **fields):
    return connection.ask("new_game", against_person=True, **fields).game


@pytest.fixture
def choices(directory):
    (directory / "xdg/tictactoe").mkdir(parents=True)
    return directory / "xdg/tictactoe/choices"


@pytest.mark.parametrize("size", [SMALLEST, USUAL], ids=str)
def test_a_private_game_with_a_clock_is_hosted_and_joined_by_mouse(screen, size):
    ada, bob, cy = (screen("--name", name, size=size) for name in ("ada", "bob", "cy"))
    press(ada, "Two players", "none", "1+0", "anyone")
    ada.see("by code")
    press(ada, "Host a game")
    code = ada.see_match(CODE)[0]
    for player, button in (bob, "Join "), (cy, "Watch "):
        press(player, "Two players", "Join or watch")
        player.see("Nobody is playing")
        press(player, "Join by code")
        player.paste(f"  tictactoe join {code} --connect elsewhere\n")
        player.see(f"{code}_")
        press(player, button)
        player.see_match(r"O (You|bob) 3:00")
    for player in ada, bob, cy:
        player.see_match(r"X (You|ada) 3:00 .* O (You|bob) 3:00 .* aborted")


def test_a_wrong_code_can_be_corrected(screen, daemon, connect):
    code = host(connect(daemon), is_private=True, name="ada").code
    player = screen()
    player.type("JJ" + ENTER)
    player.see("A code has ten letters")
    player.type(code[:-1].lower().replace("-", " ") + "z" + ENTER)
    player.see_match(rf"{code[:-1]}Z_.*code")
    player.wait_until(lambda: connect(daemon).status().refusals, "the refusal")
    player.wait_gone("One moment")
    player.type(BACKSPACE + code[-1] + ENTER)
    player.see("Waiting for ada to move")


def test_no_letter_and_no_paste_is_a_command_in_the_code_field(screen, daemon, connect):
    code = host(connect(daemon), is_private=True).code
    player = screen()
    player.type("JJqjkw")
    player.see("QJKW_")
    player.paste(f"{code}\r\x03\x1b\t")
    player.see(f" {code}_")
    player.paste("q\r" * 10000)
    player.see("Q-" * 9 + "Q_")
    player.type(ESCAPE)
    player.see("Nobody is playing")
    player.paste(code)
    player.see("Pasted text is ignored.")


def test_two_people_share_the_keyboard(screen):
    player = screen("--opening", WIN_AT_C1)
    press(player, "Two players", "One keyboard")
    player.see("Last move")
    player.play("c3")
    player.see("Last move c3")
    player.play("c2")
    player.see("Winning line: a2 b2 c2")
    press(player, "Undo")
    player.see_board("XX. OO. ..X")


def test_a_clock_chosen_for_people_is_not_sent_against_the_computer(screen):
    player = screen()
    press(player, "Two players", "none", "anyone", "Back", "Start game", "Computer first")
    player.see(player.YOUR_TURN)


def test_a_rematch_is_offered_and_accepted_by_mouse(screen):
    ada = screen("host", "--name", "ada", "--opening", WIN_AT_C1)
    ada.see("tictactoe join")
    bob = screen("join", "--name", "bob")
    ada.move("c1")
    press(ada, "Play again")
    ada.see("Waiting for bob to agree")
    bob.see("ada wants to play again.")
    press(bob, "Yes")
    bob.see(bob.YOUR_TURN)


def test_a_staller_is_warned_and_then_claimed_against(screen, start_daemon):
    daemon = start_daemon("--stall-after", 2)
    ada = screen("host", "--connect", daemon.unix, "--name", "ada")
    ada.see("tictactoe join")
    bob = screen("join", "--connect", daemon.unix)
    make_first_moves(ada, bob)
    ada.see("claim")
    bob.wait_for_match("Claim win +W")
    bob.type("W")
    bob.see("You win!")


def test_the_lobby_puts_waiting_games_first_and_shows_what_matters(screen, daemon, connect):
    connect(daemon).ask("new_game", name="alone")
    pair = host(connect(daemon), name="Augusta Ada King-Noel")
    connect(daemon).ask("join", game_id=pair.id, name="Charles Babbage, FRS")
    for _ in range(2):
        connect(daemon).ask("watch", game_id=pair.id)
    host(connect(daemon), name="eager", clock={"base_ms": 180000, "increment_ms": 2000})
    player = screen()
    player.type("J")
    player.see_match(r"eager - 3x3 3\+2 .*\[Join\] "
                     r"Augusta Ada King-Noel Charles Babbage, FRS 3x3 2 .*\[Watch\] alone")


def test_the_lobby_asks_only_for_the_rows_that_it_shows(screen, daemon, connect, proxy):
    for number in range(60):
        host(connect(daemon), name=f"host{number:02}")
    sent = set()
    proxy.on_response = lie(lambda response: sent.update(
        game.id for game in response.game_list.games))
    player = screen("--connect", proxy.address)
    player.type("J")
    shown = int(player.see_match(r"1-(\d+) of 60")[1])
    player.type(PAGE_DOWN)
    player.see(f"host{shown:02}")
    player.type(END)
    player.see("host59")
    assert sent == {*range(1, 2 * shown + 1), *range(59 // shown * shown + 1, 61)}
    player.type(UP + ENTER)
    player.see_match("Waiting for host58 .*to move")


def test_the_selection_stays_with_its_game(screen, daemon, connect):
    connect(daemon).ask("new_game", name="alone")
    player = screen()
    player.type("J")
    player.see("[Watch]")
    host(connect(daemon), name="eager")
    player.see("[Join]")
    player.type(ENTER)
    player.see("Waiting for alone to move")


@pytest.mark.parametrize("means", ["click", "enter"])
def test_a_game_that_has_just_taken_anothers_row_is_not_joined(screen, daemon, connect, proxy,
                                                               means):
    def drop_the_first(response):
        if response.HasField("game_list"):
            del response.game_list.games[0]
            response.game_list.total = 1
            changes.append(time.monotonic())

    def choose_as_the_rows_shift():
        proxy.on_response = lie(lambda response: None)
        player = screen("--connect", proxy.address)
        player.type("J")
        place = player.wait_for("first")
        proxy.on_request = joins = Withhold(lambda request: request.HasField("join"))
        changes.clear()
        proxy.on_response = lie(drop_the_first)
        player.wait_gone("first")
        with player.until_read():
            if means == "click":
                player.click(*place)
            else:
                player.type(ENTER)
        was_quick = time.monotonic() - changes[0] < WITHIN_HOLD
        seen = len(changes)
        player.wait_until(lambda: changes[seen:] or joins.messages, "the next list, or a join")
        player.process.kill()
        return was_quick and joins

    changes = []
    for name in "first", "second":
        host(connect(daemon), name=name)
    joins = wait_until(choose_as_the_rows_shift)
    assert not joins.messages


@pytest.mark.parametrize("size", [SMALLEST, USUAL], ids=str)
def test_continue_lists_the_unfinished_games(screen, pipe, size):
    pipe(*NEARLY_WON, "--level", "hard", typed="quit\n")
    pipe("--first", "me", "--board", 5, typed="quit\n")
    player = screen(size=size)
    press(player, "Continue")
    player.see_match(r"Computer.* 5x5.* Computer.* 3x3 .*your turn")
    press(player, "3x3 ")
    player.move("c1")
    player.see("You win!")


def test_continue_comes_with_the_first_game_that_is_left(screen):
    player = screen(*NEARLY_WON)
    player.see_marks(4)
    press(player, "Menu", "Yes", "Continue", "[Continue]")
    player.move("c1")
    press(player, "Play again")
    player.see("You lose!")
    press(player, "Menu")
    player.see("Start game")
    player.wait_gone("Continue")


def test_the_board_and_level_are_remembered_and_flags_win(screen, pipe):
    player = screen()
    player.type(DOWN + RIGHT + DOWN + LEFT + LEFT)
    player.see_match("hard .*exact five")
    player.quit()
    screen().see_match("hard .*exact five")
    screen("--level", "classic").see_match("classic .*exact five")
    screen("--board", 3).see_match("hard .* 3x3")
    pipe("--first", "me", typed="resign\n")
    assert re.search(r"Computer \(classic\) +3x3", pipe("history").stdout)


def test_exact_five_is_played_as_such(screen, daemon, connect):
    player = screen()
    player.type(DOWN + DOWN + LEFT + LEFT + "O")
    player.see("tictactoe join 1")
    rules = connect(daemon).ask("watch", game_id=1).game.rules
    assert (rules.width, rules.in_a_row, rules.exact) == (15, 5, True)


@pytest.mark.parametrize("text, shown", [
    (b"board 7 6 4 plain\ncolour red\nlevel 12\n", "master .* 7x6"),
    (b"board 20 20 5 plain\nlevel 1\n", "easy .* 3x3"),
    (b"board 5 5 6 plain\nlevel 0\nlevel 13\nlevel 1", "classic .* 3x3"),
    (b"\xff\n\nboard\nboard 9\n\0" * 1000, "classic .* 3x3")], ids=range(4))
def test_what_is_damaged_is_not_remembered(screen, choices, text, shown):
    choices.write_bytes(text)
    screen().see_match(shown)


def test_choices_that_cannot_be_kept_do_no_harm(screen, choices):
    choices.mkdir()
    player = screen()
    press(player, "classic", "Start game", "Computer first")
    player.see("Computer (hard)")
    assert list(choices.parent.glob("choices*")) == [choices]


@pytest.mark.parametrize("size", [SMALLEST, USUAL], ids=str)
def test_a_round_of_the_history_is_reviewed_and_exported(screen, pipe, rounds, directory,
                                                         monkeypatch, size):
    monkeypatch.chdir(directory)
    shutil.copytree(SAMPLES, rounds, dirs_exist_ok=True)
    player = screen(size=size)
    press(player, "History")
    player.see_match("classic 3x3 0-1-0")
    press(player, "Computer", "Export")
    name = player.see_match(r"(tictactoe\S+)\.sgf")[1]
    assert (directory / f"{name}.sgf").read_text() == pipe("export", 2).stdout
    player.type("X")
    player.see(f"{name}-2.sgf")
    press(player, "Open")
    if size == USUAL:
        player.see("Previous move")
        player.type(ESCAPE)
        player.see("Won-lost-drawn")
        player.type(DOWN + ENTER)
    player.see("threw away")
    player.type(ESCAPE)
    player.see("Won-lost-drawn")


def test_an_export_that_fails_says_why(screen, rounds, directory, monkeypatch):
    shutil.copytree(SAMPLES, rounds, dirs_exist_ok=True)
    (directory / "gone").mkdir()
    monkeypatch.chdir(directory / "gone")
    player = screen()
    (directory / "gone").rmdir()
    press(player, "History", "Export")
    player.see_match("Cannot write .*: No such file")


def test_the_history_has_unfinished_games_first_and_bears_damage(screen, pipe, rounds):
    shutil.copytree(SAMPLES, rounds, dirs_exist_ok=True)
    (rounds / "broken.sgf").write_text("(;SZ[3];B[")
    pipe(*NEARLY_WON, typed="quit\n")
    player = screen()
    player.see("Continue")
    press(player, "History")
    player.see_match(r"unfinished .* your turn .*1 2026-05-07 .* 2 2026-05-06")
    player.see("broken.sgf")
    player.type("X")
    player.see("Only a finished round")
    player.type(ENTER)
    player.see_board("XX. OO. ...")


def test_a_long_history_is_paged_by_key_wheel_and_click(screen, rounds):
    sample = (SAMPLES / "7-1f2e3d4c-1.sgf").read_bytes()
    for number in range(10000):
        (rounds / f"{number}-1f2e3d4c-1.sgf").write_bytes(sample)
    player = screen()
    press(player, "History")
    player.see("classic 3x3 0-10000-0")
    size = int(player.see_match(r"1-(\d+) of 10000")[1])
    player.type(PAGE_DOWN + WHEEL_DOWN * size)
    player.see(f"{2 * size + 1}-{3 * size} of")
    press(player, "›")
    player.see(f"{3 * size + 1}-{4 * size} of")
    player.type(END)
    player.see("10000 of 10000")


def test_every_page_is_in_chinese_and_fits_the_smallest_window(screen, rounds):
    shutil.copytree(SAMPLES, rounds, dirs_exist_ok=True)
    player = screen(size=SMALLEST, LC_ALL="zh_CN.UTF-8")
    press(player, "双人对战", "不限时", "任何人")
    player.see_match("创建对局.*同一键盘.*加入或观战.*1\\+0.*凭邀请码.*返回")
    press(player, "加入或观战", "用邀请码")
    player.see("私人对局")
    press(player, "返回", "创建对局")
    player.see_match(CODE)
    press(player, "菜单", "历史记录")
    player.see("胜-负-平")


def test_the_bell_and_the_title_call_only_a_player_who_is_not_looking(screen):
    ada = screen("host", "--name", "ada")
    ada.see("tictactoe join")
    assert FOCUS_REPORTS in ada.screen.private_modes
    ada.type_apart(FOCUS_IN)
    bob = screen("join", "--name", "bob")
    ada.move("b2")
    bob.wait_until(lambda: "Your turn" in bob.screen.title, "the title")
    assert bob.output.count(b"\a") == 1
    assert b"\a" not in ada.output and not ada.screen.title
    bob.type(FOCUS_IN)
    bob.wait_until(lambda: not bob.screen.title, "the title to be put back")
    ada.type_apart(FOCUS_OUT)
    bob.move("a1")
    ada.wait_until(lambda: b"\a" in ada.output, "the bell")
    ada.process.terminate()
    assert ada.wait_exit() == 0 and not ada.screen.title
    assert FOCUS_REPORTS not in ada.screen.private_modes


def test_a_game_whose_daemon_has_gone_is_asked_of_no_other(
        screen, pipe, start_daemon, daemon, connect):
    other = start_daemon()
    pipe("--connect", other.unix, "--first", "me", typed="quit\n")
    other.stop()
    player = screen()
    press(player, "Continue", "no answer")
    player.see_match(f"Unfinished games.*Back.*{other.socket}")
    press(player, "Back", "Start game", "Computer first")
    player.see(player.YOUR_TURN)
    assert connect(daemon).status().refusals == 0


def test_the_selection_stays_with_its_round_when_unfinished_games_come(screen, pipe, rounds, proxy):
    shutil.copytree(SAMPLES, rounds, dirs_exist_ok=True)
    pipe("--connect", proxy.address, *NEARLY_WON, typed="quit\n")
    may_answer = Event()
    proxy.on_request = lie(lambda request: request.HasField("peek") and may_answer.wait())
    player = screen("--connect", proxy.address)
    player.type("I" + DOWN)
    player.see("▸ 2 2026")
    may_answer.set()
    player.see_match("unfinished .* ▸ 2 2026")


def test_every_button_can_be_clicked_in_the_smallest_window(screen):
    screen(*NEARLY_WON, size=SMALLEST).see_match("Hint.*Undo.*Resign.*Menu")
    player = screen("review", f"{WIN_AT_C1} a3 c2", "--board", "4x3", "--in-a-row", 3,
                    size=SMALLEST)
    player.see("Move 5, X")
    player.wait_gone("Reviewing")  # after which only a click changes the screen
    seen = ""
    while "Back" not in seen:
        player.wait_until(lambda: player.find("More"), "the way to the other buttons")
        before = player.news
        press(player, "More")
        player.wait_until(lambda: player.news != before, "other buttons")
        seen += before + player.news
    assert all(word in seen for word in ("Next move", "Show the", "Try again", "Export"))


def test_a_visitor_is_told_how_to_export_and_no_file_is_written(screen, pipe, directory,
                                                                monkeypatch):
    monkeypatch.chdir(directory)
    ssh = {"SSH_CONNECTION": "192.0.2.7 50000 198.51.100.1 22"}
    pipe("visit", "ada", SSH_ORIGINAL_COMMAND="play --first me", typed="resign\n", **ssh)
    player = screen("visit", "ada", SSH_ORIGINAL_COMMAND="play --name ada", **ssh)
    press(player, "History", "Export")
    player.see_match(r"ssh \S+ export 1 > game\.sgf")
    assert not list(directory.rglob("tictactoe*.sgf"))


def test_the_results_are_by_opponent_and_board_and_leave_out_the_unscored(screen, pipe):
    for board in 3, 3, 15:
        pipe("--first", "me", "--board", board, "--level", "easy", typed="b2\nresign\n")
    pipe(*NEARLY_WON, "--level", "easy", typed="c1\n")
    player = screen()
    press(player, "History")
    player.see_match("easy 3x3 0-2-0 easy gomoku 0-1-0 .*unscored")
    press(player, "Results")
    player.see_match(r"Drawn ▸ easy 3x3 0 2 0 easy gomoku 0 1 0")
    player.type(ESCAPE)
    player.see("Export")


def test_a_notice_hides_no_news_from_a_watcher(screen, proxy):
    ada, bob = meet(screen)
    watcher = screen("watch", 1, "--connect", proxy.address)
    watcher.see("Waiting for ada")
    proxy.on_response = CutOnce(lambda response: True)
    ada.move("b2")
    watcher.see("Reconnected.")
    bob.move("a1")
    watcher.see("bob plays a1")
    assert "Reconnected." not in watcher.news
    watcher.paste("anything")
    watcher.see("Pasted text is ignored.")
    bob.quit()
    watcher.see_match("Pasted text is ignored. .*bob")


def test_the_lobby_stays_current_when_a_reply_takes_longer_than_its_refresh(screen, daemon,
                                                                            connect, proxy):
    player = screen("--connect", proxy.address)
    player.type("J")
    player.see("Nobody is playing")
    proxy.on_response = lie(lambda response: time.sleep(1.2))  # a slow link
    host(connect(daemon), name="eager")
    player.see("eager")


def test_the_cursor_moves_to_a_smaller_board_that_comes_behind_the_help(screen, directory, proxy):
    (directory / "problems").write_text(
        "(;SZ[9]AB[ee][fe][ge][he]AW[de][aa][ac][ai]) (;SZ[3]AB[aa][ba]AW[ab][bb])")
    player = screen("practice", directory / "problems", "--connect", proxy.address)
    player.see("Problem 1")
    may_answer = Event()
    proxy.on_request = lie(lambda request: request.HasField("make_puzzle") and may_answer.wait())
    player.type("P?")
    player.see("A win in 3 takes")
    may_answer.set()
    player.wait_gone("A win in 3 takes")
    player.type("?" + ENTER)
    player.see("That cell is taken.")


def test_a_step_back_out_of_a_variation_shows_the_rounds_own_move(screen):
    player = screen("review", "h8 h9 g8", "--board", "gomoku", size=(160, 50))
    player.see("Move")
    player.type(HOME + RIGHT + "a1" + ENTER)
    player.see("Variation from move 2")
    player.type(LEFT)
    player.see("Move 2 of 3")
    assert [cell_name(at, 15) for at, mark in enumerate(player.board) if mark == "O"] == ["h9"]
    column, row = player.wait_for("2 a1")
    assert not player.screen.buffer[row][column + 2].reverse
