"""Leaving a game and coming back to it."""

import signal
import stat

import pytest

from players import NEARLY_WON, make_first_moves, meet
from proxy import Withhold
from support.daemon import CLIENT, wait_until
from support.terminal import CTRL_C

WAYS_TO_LEAVE = {
    "quit": lambda player: player.do("quit"),
    "ctrl-c": lambda player: player.type(CTRL_C),
    "sigterm": lambda player: player.process.send_signal(signal.SIGTERM),
}


@pytest.mark.parametrize("way", WAYS_TO_LEAVE)
def test_leaving_restores_the_terminal_and_says_how_to_resume(start, way):
    player = start(*NEARLY_WON)
    player.see_marks(4)
    WAYS_TO_LEAVE[way](player)
    assert player.wait_exit() == 0
    assert player.is_restored
    assert "tictactoe resume 1" in player.text

    player = start("resume")
    player.move("c1")
    player.see("You win!")


@pytest.mark.parametrize("way", [lambda player: player.hang_up(),
                                 lambda player: player.process.kill()], ids=["hang-up", "sigkill"])
def test_a_closed_terminal_ends_the_client_and_keeps_the_seat(start, way):
    player = start(*NEARLY_WON)
    player.see_marks(4)
    way(player)
    player.wait_exit()
    start("resume").see_board("XX. OO. ...")


def test_a_seat_is_private_and_goes_with_the_finished_round(start, seats):
    player = start(*NEARLY_WON)
    player.see_marks(4)
    [seat] = seats()
    assert stat.S_IMODE(seat.stat().st_mode) == 0o600
    player.move("c1")
    player.see("You win!")
    player.quit()
    assert seats() == []


def test_resume_takes_the_newest_seat_over_from_a_terminal_that_is_stuck(start, pipe, seats):
    pipe("--first", "me", "--opening", "c1 c2")
    stuck = start(*NEARLY_WON)
    stuck.see(stuck.YOUR_TURN)
    stuck.process.send_signal(signal.SIGSTOP)
    player = start("resume")
    player.see(player.YOUR_TURN)
    stuck.process.send_signal(signal.SIGCONT)
    assert stuck.wait_exit() == 1
    assert "resumed in another terminal" in stuck.text
    player.quit()
    assert len(seats()) == 2
    assert "You win!" in pipe("resume", typed="c1\n").stdout


def test_the_advice_names_the_program_as_it_was_started(pipe):
    assert "run: tictactoe resume 1" in pipe(*NEARLY_WON).stdout
    assert f"run: {CLIENT} resume 2" in pipe(*NEARLY_WON, PATH="/usr/bin").stdout


def test_resume_takes_an_id_and_goes_to_the_address_of_the_seat(pipe, directory):
    pipe(*NEARLY_WON)
    pipe("--first", "me")
    output = pipe("resume", 1, typed="c1\n", TICTACTOE_ADDRESS=f"{directory}/nobody").stdout
    assert "You win!" in output


def test_with_nothing_to_resume_it_says_so(start):
    player = start("resume")
    assert player.wait_exit() == 1
    assert player.is_restored and "no unfinished game" in player.text


def test_a_damaged_seat_does_not_hide_a_good_one(pipe, seats):
    pipe(*NEARLY_WON)
    (seats()[0].parent / "2-damaged").write_bytes(b"\xff\0" * 5000)
    assert "You win!" in pipe("resume", typed="c1\n").stdout


def test_a_seat_that_cannot_be_saved_is_a_warning(start, directory):
    (directory / "file").touch()
    player = start(*NEARLY_WON, XDG_STATE_HOME=str(directory / "file"))
    player.see("Cannot save your seat")
    player.move("c1")
    player.see("You win!")


def test_a_seat_is_saved_once_the_disk_takes_it(start, directory, pipe):
    (directory / "xdg").touch()
    player = start("--first", "me")
    player.see("Cannot save your seat")
    (directory / "xdg").unlink()
    player.move("b2")
    player.see_marks(2)
    player.quit()
    assert "You play b2" in pipe("resume").stdout


def test_two_seats_of_a_game_that_were_saved_late_stay_apart(line, directory, daemon, seats):
    (directory / "xdg").touch()
    players = meet(line)
    for player in players:
        player.see("Cannot save your seat")
    (directory / "xdg").unlink()
    daemon.restart()
    for player in players:
        player.see("Reconnected.")
    make_first_moves(*players)
    assert len(seats()) == 2


def test_a_replaced_client_does_not_take_the_seat_back(start, seats, daemon, connect):
    player = start(*NEARLY_WON)
    player.see_marks(4)
    token = bytes.fromhex(seats()[0].read_text().splitlines()[2])
    other = connect(daemon)
    other.ask("resume", game_id=1, token=token)
    assert player.wait_exit() == 1
    assert "resumed in another terminal" in player.text
    assert other.move(2).winner == other.game.you


def test_a_seat_saved_by_version_1_opens(pipe, directory, daemon, connect):
    """Players keep these files over upgrades, so the text below is never edited."""
    player = connect(daemon)
    player.ask("new_game")
    game = player.move(4)
    player.close()
    seat = directory / f"xdg/tictactoe/seats/{game.id}-Ab3xYz"
    seat.parent.mkdir(parents=True)
    seat.write_text(f"{daemon.unix}\n{game.id}\n{player.token.hex()}\n/dev/pts/7\n")
    assert "You play b2 (5)." in pipe("resume").stdout


def finish_a_round(start, action, *flags):
    """Ends it in such a way that `action` leads to a round in play."""
    player = start(*(NEARLY_WON if action == "undo" else ["--first", "me"]), *flags)
    player.see(player.YOUR_TURN)
    if action == "undo":
        player.play("c1")
    else:
        player.do("resign")
    player.see_match("You (win|lose)!")
    return player


@pytest.mark.parametrize("action", ["undo", "rematch"])
def test_leaving_before_the_answer_keeps_a_round_that_goes_on(start, proxy, pipe, action):
    player = finish_a_round(start, action, "--connect", proxy.address)
    held = proxy.on_response = Withhold(lambda reply: reply.HasField("game"))
    player.do(action)
    wait_until(lambda: held.messages, "the daemon's answer")
    player.type(CTRL_C)
    assert player.wait_exit() == 0
    assert "tictactoe resume 1" in player.text
    held.stop()
    assert "Your move" in pipe("resume").stdout


@pytest.mark.parametrize("action", ["undo", "rematch"])
def test_an_action_and_quit_typed_together_keep_the_seat(screen, pipe, action):
    player = finish_a_round(screen, action)
    player.type(player.KEYS[action] + player.KEYS["quit"])
    assert player.wait_exit() == 0
    assert "Your move" in pipe("resume").stdout


def test_a_rematch_agreed_as_the_player_leaves_keeps_the_seat(start, proxy, daemon, connect, pipe):
    host = connect(daemon)
    host.ask("new_game", against_person=True)
    guest = start("join", "--connect", proxy.address)
    host.wait_for(lambda game: game.round == 1)
    host.move(0)
    guest.move("b2")
    host.wait_for(lambda game: 4 in game.moves)
    host.ask("resign", round=1)
    guest.see("You win!")
    guest.do("rematch")
    guest.see("to agree to another round")
    held = proxy.on_response = Withhold(lambda reply: reply.HasField("game"))
    assert host.ask("rematch", round=1).game.round == 2
    guest.quit()
    held.stop()
    assert "Round 2" in pipe("resume").stdout


def test_a_closed_terminal_keeps_a_waiting_game_and_its_code(start, daemon, connect):
    host = start("host", "--private", "--first", "me")
    code = host.see_match(r"join (\w+-\w+)")[1]
    host.hang_up()
    host.wait_exit()
    host = start("resume")
    host.see(code)
    connect(daemon).ask("join", code=code)
    host.see(host.YOUR_TURN)


def test_an_ending_that_a_dead_terminal_may_have_swallowed_is_told_again(start, daemon, connect,
                                                                         seats):
    host = start("host")
    host.see("tictactoe join 1")
    guest = connect(daemon)
    guest.ask("join", name="bob")
    host.move("b2")
    guest.wait_for(lambda game: game.moves)
    guest.move(0)
    guest.ask("resign", round=1)
    host.see("bob resigned.")
    host.hang_up()
    host.wait_exit()
    host = start("resume")
    host.see("bob resigned.")
    host.quit()
    assert seats() == []
