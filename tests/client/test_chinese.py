"""Both modes in Simplified Chinese."""

import re
from unicodedata import east_asian_width

import pytest

from players import DRAW_AT_C3, LOSS_AT_A3, WIN_AT_C1

CHINESE = {"LC_ALL": "zh_CN.UTF-8"}


def only(settings: str) -> dict[str, str]:
    """The variables of "LANG=zh_CN LANGUAGE=de", without the LC_ALL that tests otherwise have."""
    return {"LC_ALL": "", **dict(setting.split("=") for setting in settings.split())}


@pytest.mark.parametrize("settings", [
    "LC_ALL=zh_CN.UTF-8", "LANG=zh_CN.UTF-8", "LANG=zh_CN.utf8", "LANG=zh_SG.UTF-8",
    "LANG=zh_TW.UTF-8", "LANG=zh_Hans_CN.UTF-8", "LANG=zh", "LC_MESSAGES=zh_CN.UTF-8",
    "LANG=C.UTF-8 LC_MESSAGES=zh_CN.UTF-8", "LANG=zh_CN.UTF-8 LC_CTYPE=UTF-8", "LANGUAGE=zh_CN",
    "LANGUAGE=zh-Hans", "LC_ALL=C.UTF-8 LANGUAGE=zh_CN", "LANG=C.utf8 LANGUAGE=zh",
    "LC_ALL=en_US.UTF-8 LANGUAGE=zh_CN", "LANG=de_DE.UTF-8 LANGUAGE=eo::zh_CN:en"])
def test_asking_for_chinese_needs_no_installed_locale(pipe, settings):
    assert "谁先下？" in pipe(**only(settings)).stdout


@pytest.mark.parametrize("settings", [
    "", "LC_ALL=en_US.UTF-8 LANG=zh_CN.UTF-8", "LC_ALL=C LANG=zh_CN.UTF-8",
    "LC_ALL=C LANGUAGE=zh_CN", "LANG=C.UTF-8 LC_MESSAGES=C LANGUAGE=zh_CN",
    "LANG=zh_CN.UTF-8 LANGUAGE=en_GB:zh_CN", "LANG=zha.UTF-8", "LANG=zh_CN.GBK",
    f"LANG=C.UTF-8 LANGUAGE={'x' * 300}"], ids=lambda settings: settings[:50])
def test_the_rest_is_english_as_is_a_terminal_without_utf8(pipe, settings):
    assert "Who goes first?" in pipe(**only(settings)).stdout


def test_the_full_screen_is_in_utf8_when_only_the_language_is_named(screen):
    player = screen(**only("LANGUAGE=zh_CN"))
    player.click_on("开始游戏")
    player.see("机器先下")


@pytest.mark.parametrize("opening, cell, result", [
    (WIN_AT_C1, "c1", "你赢了！"), (LOSS_AT_A3, "a3", "你输了！"), (DRAW_AT_C3, "c3", "平局！")],
    ids=["win", "loss", "draw"])
def test_each_ending(start, opening, cell, result):
    player = start("--first", "me", "--opening", opening, **CHINESE)
    player.see_marks(len(opening.split()))
    player.play(cell)
    player.see(result)
    player.see("再来一局")


@pytest.mark.parametrize("size", [(80, 24), (40, 12)], ids=str)
def test_the_three_screens(screen, size):
    player = screen(size=size, **CHINESE)
    player.wait_for("人机井字棋")
    player.click_on("开始游戏")
    player.click_on("机器先下")
    player.see_marks(1)
    player.see("轮到你了。")


def test_the_words_that_line_mode_offers_are_understood_and_answered_in_chinese(pipe):
    words = "我 棋盘 ａ３ 悔棋 提示 认输 复盘 是 否".split()
    output = pipe("--opening", LOSS_AT_A3, typed="\n".join(words), **CHINESE).stdout
    for answer in ("你输了！", "已悔棋，", "立即获胜", "你认输了。", "错失了平局", "第 2 局"):
        assert answer in output
    assert "请回答" not in output and "这不是" not in output
    assert not re.search("[A-Za-z]{2}", output)


def test_scores_stay_aligned_beside_wide_names(screen, daemon, connect):
    connect(daemon).ask("new_game", against_person=True, name="王小明" * 7)
    player = screen("join", **CHINESE)
    rows = [player.wait_for(label)[1] for label in ("X 王小明", "O 你", "平局")]
    player.see("退出")
    ends = {max((column, cell.data) for column, cell in player.screen.buffer[row].items()
                if cell.data.strip()) for row in rows}
    assert len(ends) == 1 and ends.pop()[1] == "0"


def test_no_character_has_a_width_that_east_asian_terminals_disagree_on(screen):
    player = screen("--first", "computer", **CHINESE)
    player.see_marks(1)
    player.type("?")
    player.see("关闭")
    assert not {each for each in player.text if east_asian_width(each) == "A"}


def test_a_chinese_word_joins_its_sentence_and_a_name_keeps_its_spaces(pipe, quick):
    record = "(;SZ[3]PB[张 三]PW[李四];B[aa];W[ab];B[ba];W[bb];B[ca])"
    assert "张 三赢了！" in pipe("review", "-", *quick, typed=record, **CHINESE).stdout


def test_the_names_of_the_stones_join_their_sentences(screen):
    player = screen("analyze", "--board", "gomoku", **CHINESE)
    player.wait_until(lambda: player.screen.answers, "the question of the glyphs' width")
    player.type("".join(player.screen.answers))
    player.see("轮到黑方")
