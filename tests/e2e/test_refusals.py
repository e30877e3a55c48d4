"""Every refusal of a request, and which one wins where several apply."""

import pytest

from scenes import X_WINS, resume, seat_two, take_turns
from support.wire import Error, Request, frame

SEATED_KINDS = ["move", "resign", "undo", "rematch", "claim"]
HUGE = 0xffffffff


def refuse(client, kind, **fields):
    """Returns the code of a refusal, which must carry the unchanged game and a cause."""
    before = client.game
    reply = client.request(kind, **fields)
    before.stall_in_seconds = reply.game.stall_in_seconds  # it counts down
    assert reply.game == before and reply.error.detail and not reply.token
    return Error.Code.Name(reply.error.code)


def refuse_move(client, cell, **fields):
    return refuse(client, "move", **{"revision": client.game.revision, "cell": cell, **fields})


def test_a_new_game_out_of_range_is_invalid(daemon, connect):
    player = connect(daemon)
    player.ask("new_game")
    for fields in [
        {"level": 5}, {"level": -1}, {"first": 3}, {"first": -1},
        *({"rules": {side: size}} for side in ("width", "height") for size in (2, 20, 259, HUGE)),
        *({"rules": {"width": 5, "in_a_row": length}} for length in (2, 6, 259, HUGE)),
        {"opening": [9]}, {"opening": [65536]}, {"opening": [HUGE]}, {"opening": [4, 4]},
        {"opening": X_WINS}, {"opening": [*X_WINS, 5]}, {"opening": [0] * 3000},
    ]:
        assert refuse(player, "new_game", **fields) == "INVALID", fields
    assert player.status().stored_games == 1


def test_a_name_cannot_steer_a_terminal_or_a_log(start_daemon, connect):
    daemon = start_daemon("--log-level", "debug")
    host, guest = connect(daemon), connect(daemon)
    host.ask("new_game", against_person=True)
    harmful = ["\x1b[2J", "a\nready", "\x7f", "\x9b2J", "\u202eevil", "\u2066evil", "\u2028"]
    for name in [*harmful, "n" * 65, "棋" * 22]:
        assert refuse(guest, "new_game", name=name) == "INVALID", name
        assert refuse(guest, "join", game_id=host.game.id, name=name) == "INVALID", name
    assert not any(name in daemon.log for name in harmful)


@pytest.mark.parametrize("name", [b"ab\xff\xfe", b"ab\xc0\x9b", b"a\xed\xa0\x80", b"abc\xe6"])
def test_a_name_must_be_utf8(daemon, connect, name):
    player = connect(daemon)
    request = Request(id=1, new_game={"name": "NAME"}).SerializeToString()
    player.socket.sendall(frame(request.replace(b"NAME", name)))
    assert player.receive().error.code == Error.INVALID


def test_a_name_is_only_text(start_daemon, connect):
    daemon = start_daemon("--log-level", "debug")
    players = {name: connect(daemon)
               for name in ["n" * 64, "棋手 🎲", "'); DROP TABLE games; --", "%s%n%s%n"]}
    for name, player in players.items():
        player.ask("new_game", name=name)
    daemon.restart()
    for name, player in players.items():
        assert resume(connect, daemon, player).game.x.name == name


def test_only_the_whole_token_opens_a_seat(daemon, connect):
    owner, other = connect(daemon), connect(daemon)
    game, token = owner.ask("new_game").game, owner.token
    other.ask("new_game")
    flipped = [token[:at] + bytes([token[at] ^ 1]) + token[at + 1:] for at in range(16)]
    for wrong in [b"", token[:1], token[:15], token + b"\0", bytes(16), other.token, *flipped]:
        assert refuse(other, "resume", game_id=game.id, token=wrong) == "NO_GAME"
    owner.move(4)


def test_an_empty_seat_has_no_token(daemon, connect):
    game = connect(daemon).ask("new_game", against_person=True).game
    for token in b"", bytes(16):
        assert refuse(connect(daemon), "resume", game_id=game.id, token=token) == "NO_GAME"


def test_a_game_that_does_not_exist(daemon, connect):
    client = connect(daemon)
    assert refuse(client, "analyze") == "NO_GAME"
    assert refuse(client, "join") == "NO_GAME"
    client.ask("new_game")
    for game_id in client.game.id + 1, 2**32 + client.game.id, 2**63, 2**64 - 1:
        assert refuse(client, "watch", game_id=game_id) == "NO_GAME"
        assert refuse(client, "join", game_id=game_id) == "NO_GAME"
        assert refuse(client, "resume", game_id=game_id, token=client.token) == "NO_GAME"


def test_no_seat_comes_first_for_a_watcher_and_a_third_party(daemon, connect):
    host, guest = seat_two(connect, daemon)
    watcher, stranger = connect(daemon), connect(daemon)
    game = watcher.ask("watch", game_id=host.game.id).game
    for outsider in watcher, stranger:
        for kind in SEATED_KINDS:
            current = {"round": 1} if kind in ("resign", "rematch") else {"revision": game.revision}
            assert refuse(outsider, kind, about=game.id, **current) == "NO_SEAT"
            assert refuse(outsider, kind, about=game.id + 1) == "NO_SEAT"
        assert refuse(outsider, "join", game_id=game.id) == "NO_SEAT"
    assert host.move(4).revision == game.revision + 1


def test_a_game_against_the_computer_has_no_seat_to_join(daemon, connect):
    game = connect(daemon).ask("new_game").game
    assert refuse(connect(daemon), "join", game_id=game.id) == "NO_SEAT"


def test_another_games_id_is_stale(daemon, connect):
    player = connect(daemon)
    earlier = player.ask("new_game").game
    game = player.ask("new_game").game
    assert refuse_move(player, 4, about=earlier.id) == "STALE"
    assert refuse(player, "resign", round=1, about=earlier.id) == "STALE"
    assert refuse(player, "analyze", about=earlier.id) == "STALE"
    player.ask("move", revision=game.revision, cell=4, about=game.id)


def test_stale_comes_before_every_other_refusal_of_a_player(daemon, connect):
    host, guest = seat_two(connect, daemon)
    for moves in X_WINS[:1], X_WINS[1:]:
        take_turns(host, guest, moves)
        for offset in -1, 1:
            revision = host.game.revision + offset
            assert refuse_move(host, 99, revision=revision) == "STALE"
            assert refuse(host, "undo", revision=revision) == "STALE"
            assert refuse(host, "claim", revision=revision) == "STALE"
            assert refuse(host, "resign", round=1 + offset) == "STALE"
            assert refuse(host, "rematch", round=1 + offset) == "STALE"


def test_the_order_of_a_moves_refusals(daemon, connect):
    host, guest = seat_two(connect, daemon)
    take_turns(host, guest, X_WINS[:1])
    for cell in 0, 8, 9:
        assert refuse_move(host, cell) == "NOT_YOUR_TURN"
    for cell in 9, 256 + 4, 65536 + 4, HUGE:
        assert refuse_move(guest, cell) == "OFF_BOARD"
    assert refuse_move(guest, 0) == "CELL_TAKEN"
    take_turns(host, guest, X_WINS[1:])
    for cell in 0, 8, 9:
        assert refuse_move(host, cell) == refuse_move(guest, cell) == "GAME_OVER"
    assert refuse(guest, "resign", round=1) == "GAME_OVER"


def test_a_waiting_host_can_only_withdraw(daemon, connect):
    host = connect(daemon)
    game = host.ask("new_game", against_person=True).game
    assert refuse_move(host, 4) == refuse_move(host, 9) == "NOT_ALLOWED"
    assert refuse(host, "undo", revision=game.revision) == "NOT_ALLOWED"
    assert refuse(host, "claim", revision=game.revision) == "NOT_ALLOWED"
    assert refuse(host, "rematch", round=0) == "NOT_ALLOWED"
    assert refuse(host, "join", game_id=game.id) == "NOT_ALLOWED"
    assert refuse(host, "join") == "NO_GAME"
    host.ask("resign", round=0)
    assert refuse(host, "rematch", round=0) == "NOT_ALLOWED"
    assert refuse(connect(daemon), "join", game_id=game.id) == "GAME_OVER"


def test_people_get_no_undo_and_no_analysis_during_a_round(daemon, connect):
    host, guest = seat_two(connect, daemon)
    take_turns(host, guest, X_WINS[:2])
    watcher = connect(daemon)
    watcher.ask("watch", game_id=host.game.id)
    assert refuse(watcher, "analyze", ply=2) == "NOT_ALLOWED"
    take_turns(host, guest, X_WINS[2:3])
    assert refuse(host, "undo", revision=host.game.revision) == "NOT_ALLOWED"
    assert refuse(host, "analyze", ply=0) == "NOT_ALLOWED"
    assert refuse(host, "rematch", round=1) == "NOT_ALLOWED"
    take_turns(host, guest, X_WINS[3:])
    assert guest.ask("analyze", ply=4).analysis.choices[0].cell == X_WINS[4]
    assert refuse(host, "undo", revision=host.game.revision) == "NOT_ALLOWED"


def test_undo_takes_back_neither_the_opening_nor_a_resignation(daemon, connect):
    player = connect(daemon)
    game = player.ask("new_game", opening=[4, 0, 8]).game
    assert len(game.moves) == 4  # the computer has answered the opening
    assert refuse(player, "undo", revision=game.revision) == "NOT_ALLOWED"
    player.ask("new_game")
    player.move(4)
    game = player.ask("resign", round=1).game
    assert refuse(player, "undo", revision=game.revision) == "NOT_ALLOWED"


def test_no_early_rematch_and_no_claim_against_the_computer(start_daemon, connect):
    player = connect(start_daemon("--claim-after", 1))
    game = player.ask("new_game").game
    assert refuse(player, "rematch", round=1) == "NOT_ALLOWED"
    assert refuse(player, "claim", revision=game.revision) == "NOT_ALLOWED"


def test_analysis_needs_a_position_that_is_not_final(daemon, connect):
    player = connect(daemon)
    player.ask("new_game", opening=X_WINS[:-1])
    assert refuse(player, "analyze", ply=5) == refuse(player, "analyze", ply=HUGE) == "INVALID"
    player.move(X_WINS[-1])
    assert refuse(player, "analyze", ply=5) == "INVALID"


@pytest.mark.parametrize("fields", [
    {"clock": {"base_ms": 60000}}, {"against_person": True, "clock": {}},
    {"together": True, "clock": {"base_ms": 86400001}}, {"together": True, "against_person": True},
    {"together": True, "clock": {"base_ms": 1, "increment_ms": 86400001}},
    {"together": True, "guest_name": "\x1b"}])
def test_what_cannot_be_set_up_is_invalid(daemon, connect, fields):
    assert connect(daemon).refusal("new_game", **fields) == "INVALID"
