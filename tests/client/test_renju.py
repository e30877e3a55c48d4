"""Renju: the client shows the daemon's forbidden cells, and reads and writes the rule."""

import json

import pytest

DOUBLE_THREE_AT_H8 = "f8 a1 g8 c1 h6 e1 h7 g1"
RENJU = "--board", "renju"
AT_THE_FOUL = *RENJU, "--opening", DOUBLE_THREE_AT_H8
MOVES_TO_A_FOUL = ";B[fh];W[aa];B[gh];W[ca];B[hf];W[ea];B[hg];W[ga];B[hh]"


def as_json(pipe, *arguments, **options):
    return json.loads(pipe(*arguments, "--json", **options).stdout)


def test_a_forbidden_move_is_refused_by_name_and_play_goes_on(start):
    player = start("--first", "me", "--level", 1, *AT_THE_FOUL, size=(100, 40))
    player.move("h8")
    player.see("it would make a double three.")
    player.play("o15")
    player.see_marks(10)


@pytest.mark.parametrize("flags", [(), ("--brief",)])
@pytest.mark.parametrize("language, told", [("en", "Forbidden to X: h8."), ("zh_CN", "X 的禁手点：h8")])
def test_line_mode_names_the_forbidden_cells(pipe, flags, language, told):
    output = pipe("--first", "me", *AT_THE_FOUL, *flags, LANGUAGE=language).stdout
    assert output.count(told) == 1 and ("X  X  #" in output) == (not flags)


def test_a_round_is_saved_and_exported_as_renju(pipe):
    pipe("--first", "me", *RENJU, typed="resign\n")
    assert as_json(pipe, "history")["finished"][0]["rules"]["renju"] is True
    assert "SZ[15]RU[Renju]" in pipe("export").stdout and "renju" in pipe("history").stdout


@pytest.mark.parametrize("rule, flags", [("RU[Renju]", ()), ("RU[4]", ()), ("", RENJU)])
def test_a_forbidden_move_ends_a_record(pipe, quick, rule, flags):
    record = f"(;GM[4]SZ[15]{rule}RE[B+]{MOVES_TO_A_FOUL};W[oo])"
    review = as_json(pipe, "review", "-", *flags, *quick, typed=record)
    assert (review["winner"], review["moves"][-1], review["rules"]["renju"]) == ("O", "h8", True)
    result = pipe("review", "-", *flags, *quick, typed=record)
    assert "X at h8 is forbidden: it makes a double three." in result.stdout
    assert "the moves after it are left out" in result.stdout + result.stderr


def test_a_variation_after_a_forbidden_move_is_left_out(pipe, quick, directory):
    record = directory / "foul.sgf"
    record.write_text(f"(;RU[Renju]{MOVES_TO_A_FOUL};W[oo](;B[on];W[om])(;B[no];W[mo]))")
    assert "There is no variation." in pipe("analyze", record, *quick, typed="variation\n").stdout


def test_a_records_own_rule_comes_before_the_board(pipe, quick):
    result = pipe("review", "-", "--json", *RENJU, *quick, typed=f"(;RU[0]{MOVES_TO_A_FOUL})")
    assert "renju" not in json.loads(result.stdout)["rules"] and "--board is ign" in result.stderr


@pytest.mark.parametrize("record, cause", [
    ("(;SZ[19]RU[Renju];B[aa])", "renju is played on 15x15"),
    ("(;RU[Renju];W[hh];B[aa])", "Black moves first")])
def test_a_record_that_cannot_be_renju_is_refused(pipe, record, cause):
    assert cause in pipe("review", "-", typed=record, status=1).stderr


@pytest.mark.parametrize("flags, cause", [
    (("--exact",), "has its own rules"), (("--in-a-row", 4), "has its own rules")])
def test_renju_takes_no_other_rule(pipe, flags, cause):
    assert cause in pipe(*RENJU, *flags, status=2).stderr


def test_an_opening_may_hold_no_forbidden_move(pipe):
    result = pipe(*RENJU, "--first", "me", "--opening", f"{DOUBLE_THREE_AT_H8} h8", status=2)
    assert "--opening: That is forbidden" in result.stderr


def test_the_review_says_why_the_move_was_forbidden(pipe, quick):
    told = pipe("review", "-", *quick, typed=f"(;GM[4]SZ[15]RU[Renju]{MOVES_TO_A_FOUL})").stdout
    assert "was better. X at h8 is forbidden: it makes a double three." in told


def test_no_move_is_called_better_than_a_forbidden_block(pipe, quick):
    moves = "f8 i9 g8 j10 m13 a15 h6 k11 h7 l12 h8"
    told = pipe("review", moves, *RENJU, *quick).stdout
    assert "too late: every move loses here. X at h8 is forbidden: it makes a double three." in told
    foul = as_json(pipe, "review", moves, *RENJU, *quick)["mistakes"][-1]
    assert (foul["move"], foul["better"], foul["reason"]["kind"]) == (11, None, "forbidden")
