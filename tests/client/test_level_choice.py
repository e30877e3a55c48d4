"""The numbered levels, and the suggestion after three wins or losses in a row."""

import json
import re
import shlex

import pytest

from players import NEARLY_WON, LinePlayer, nearly_win, win_a_round

GOMOKU = ("--board", "gomoku", "--first", "me")


def win(pipe, level, times=1, then="", **variables):
    return [win_a_round(pipe, level, then, **variables) for _ in range(times)][-1]


def accept(player, level):
    player.type(f"level {level}\r" if isinstance(player, LinePlayer) else "L")


@pytest.mark.parametrize("level, shown", [(1, "easy"), (2, "level 2"), (4, "classic"), (7, "hard"),
                                          (11, "level 11"), (12, "master")])
def test_a_number_is_shown_by_its_name_if_it_has_one(pipe, level, shown):
    assert f"Computer ({shown})" in pipe(*GOMOKU, "--level", level).stdout
    assert f"Computer ({shown})" in pipe("resume").stdout


@pytest.mark.parametrize("level", ["0", "13", "-1", "", "?", "4.5"])
def test_there_are_no_other_levels(pipe, level):
    assert f"1..12, not '{level}'" in pipe("--level", level, status=2).stderr


def test_a_seed_repeats_a_level(pipe):
    def answer(seed):
        output = pipe(*GOMOKU, "--opening", "h8 i9 j7", "--level", 2, "--seed", seed).stdout
        return re.findall(r"plays (\w+)", output)[-1]

    answers = [answer(seed) for seed in range(1, 7)]
    assert answers == [answer(seed) for seed in range(1, 7)] and len(set(answers)) > 1


def test_the_history_scores_each_level(pipe):
    win(pipe, 9, times=2)
    pipe(*GOMOKU, "--level", 8, typed="resign\n")
    assert json.loads(pipe("history", "--json").stdout)["score"] == [
        {"level": 8, "wins": 0, "losses": 1, "draws": 0},
        {"level": 9, "wins": 2, "losses": 0, "draws": 0}]
    assert re.search(r"Computer \(level 9\) +7x7.* +2 +0 +0", pipe("history").stdout)
    assert "XW[8]" in pipe("export").stdout


def test_three_wins_suggest_the_next_level(start, pipe):
    assert "in a row!" not in win(pipe, 4, times=2)
    cell = nearly_win(pipe, 4)
    player = start("resume")
    player.move(cell)
    player.see("Three wins in a row! Ready for level 5?")
    accept(player, 5)
    player.see("Computer (level 5)")


def test_three_losses_suggest_the_level_below(start):
    player = start("--first", "me", "--level", 9)  # which plays as hard on 3x3
    for round in range(3):
        if round:
            player.do("rematch")
        player.see(player.YOUR_TURN)
        player.do("resign")
        player.see_score(0, round + 1, 0)
    player.see("Three losses in a row. How about classic?")
    accept(player, 4)
    player.see("Computer (classic)")


def test_only_a_round_on_the_same_board_ends_a_streak(pipe):
    def lose(*flags):
        return pipe("--first", "me", *flags, typed="resign\n").stdout

    lose()
    lose()
    lose("--board", "gomoku")
    assert "How about easy? To play it, type: level 1" in lose()
    lose("--level", "hard")
    assert "Three" not in lose() + lose()
    assert "Three losses in a row." in lose()


def test_an_undone_loss_is_not_counted(pipe):
    output = pipe("--first", "me", typed="a1\nb1\n" + "a2\nundo\n" * 3).stdout
    assert output.count("You lose!") == 3 and "Three" not in output


def test_nothing_is_suggested_past_the_ends(pipe):
    assert "Three" not in win(pipe, "master", times=3)
    output = pipe("--first", "me", "--level", 1, typed="resign\nyes\n" * 3).stdout
    assert "Computer 3" in output and "Three" not in output


def test_line_mode_changes_the_level_only_between_rounds(pipe):
    output = pipe(*NEARLY_WON, typed="level 9\nc1\nlevel 13\nlevel master\n").stdout
    assert re.search(r"(?s)after a round.*You win!.*from 1 to 12.*Game 2.*\(master\)", output)


def test_the_suggestion_is_translated(pipe):
    win(pipe, 5, times=2)
    output = win(pipe, 5, then="难度 6\n", LANGUAGE="zh_CN", LC_ALL="C.UTF-8")
    assert "三连胜" in output and "难度 6" in output and output.count("6 级") == 2


def test_each_visitor_has_a_streak_of_their_own(pipe):
    def lose_as(visitor):
        return pipe("visit", visitor, typed="resign\n", SSH_CONNECTION="192.0.2.7 50000 ::1 22",
                    SSH_ORIGINAL_COMMAND=shlex.join(["play", *GOMOKU, "--level", "9"])).stdout

    assert ["How about level 8?" in lose_as(visitor) for visitor in ("a", "a", "b", "a")] == [
        False, False, False, True]
