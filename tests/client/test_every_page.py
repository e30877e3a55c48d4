"""Opens every page in both languages and at four sizes, and reads it as a proofreader would.

A scene is a generator, which yields a player whenever its screen shows another page.
"""

import gettext
import os
import re
import shutil
from pathlib import Path

import pytest

from players import WIN_AT_C1
from support.daemon import BUILD
from support.terminal import DOWN, ENTER, ESCAPE, LEFT, RIGHT, TAB

LARGEST = 160, 50
SIZES = [(40, 24), (50, 20), (80, 24), LARGEST]
SAMPLES = Path(__file__).parents[1] / "data" / "rounds"
GAME = "h8 g9 i9 g7 g8 f8 i8 h6 i5 j8 h9 i7 k9 f7 h7 g6 j9 l9 f6 e8 g5 h5 d9 i4"
FOUR_EACH = "d8 d9 e8 e9 f8 f9 g8 g9"

# The same in every language: keys, commands, codes, and what these scenes type.
UNTRANSLATED = re.compile(
    r"\b(Esc|Tab|Ctrl|Shift|PgUp|PgDn|Home|End|English|SGF|Ann|Carol|bob)\b"
    r"|tictactoe(\s+\w+)?|--[-\w]+|unix:\S*|[A-Z0-9]{5}-[A-Z0-9]{5}", re.ASCII)


@pytest.fixture
def daemon(start_daemon):
    return start_daemon("--think-ms", 100)


class Stage:
    def __init__(self, screen, language, observer, data):
        self._data = data
        self._screen, self.language, self._observer = screen, language, observer
        self.say = gettext.translation("tictactoe", BUILD / "bin/catalogues", [language],
                                       fallback=language == "en").gettext

    def start(self, *arguments):
        return self._screen(
            *arguments, "--language", self.language, size=LARGEST,
            LD_PRELOAD=f"{BUILD}/tests/liboverdraw.so",
            ASAN_OPTIONS=f"{os.environ.get('ASAN_OPTIONS', '')}:verify_asan_link_order=0")

    def set_progress(self, board, text):
        path = self._data / "puzzles" / board
        path.parent.mkdir(exist_ok=True)
        path.write_text(text + "\n")

    def wait_for_search(self, player):
        player.wait_until(lambda: not self._observer.status().searches, "the daemon to rest")

    def at(self, player, message, keys=""):
        """Types the keys, and returns the player once the message shows."""
        player.type(keys)
        player.see_match(".*".join(map(re.escape, re.split("%[sd]", self.say(message)))))
        return player


def menus(stage):
    player = stage.start("--name", "Ann")
    yield stage.at(player, "Start game")
    yield stage.at(player, "Close", "?")
    yield stage.at(player, "Who goes first?", "?G")
    yield stage.at(player, "Start game", ESCAPE)
    for board in "gomoku", "exact five", "renju":
        yield stage.at(player, board, DOWN * 2 * (board == "gomoku") + LEFT)
    yield stage.at(player, "One keyboard", DOWN + ENTER)
    for _ in range(6):  # each has its description
        player.type_apart(TAB)
        yield player
    yield stage.at(player, "fair", RIGHT)
    stage.at(player, "Start game", ESCAPE)
    yield stage.at(player, "Which side?", "G")
    stage.at(player, "Start game", ESCAPE)
    yield stage.at(player, "Analysis board", DOWN * 4 + ENTER)
    stage.at(player, "Start game", ESCAPE)
    yield stage.at(player, "Nobody is playing. Host a game, and others can join it.", "J")
    yield stage.at(player, "Private game", "J")
    stage.at(player, "Join by code", ESCAPE)
    yield stage.at(player, "Waiting for someone to join...", "O")
    yield stage.at(stage.start("host", "--private", "--clock", "3+2"), "Clock: %s")


def against_the_computer(stage):
    for board, opening, winning in (3, WIN_AT_C1, "c1"), ("gomoku", FOUR_EACH, "h8"):
        player = stage.start("--first", "me", "--board", board, "--opening", opening)
        yield stage.at(player, "Your turn.")
        player.type("H")
        player.see_match("Hint:|提示：")
        yield player
        yield stage.at(player, "Close", "?")
        yield stage.at(player, "Resign this round?", "?R")
        yield stage.at(player, "You win!", f"N{winning}{ENTER}")
    yield stage.at(stage.start("together", "--board", "renju", "--clock", "3+2", "--name", "Ann"),
                   "Draws")


def between_people(stage):
    ann = stage.start("host", "--name", "Ann", "--board", "gomoku", "--clock", "3+2")
    stage.at(ann, "Clock: %s")
    onlooker = stage.at(stage.start("--name", "bob"), "Start game")
    yield stage.at(onlooker, "Join", "J")
    carol = stage.start("join", "--name", "Carol")
    yield stage.at(carol, "Waiting for %s to move...")
    ann.YOUR_TURN = carol.YOUR_TURN = stage.say("Your turn.")
    ann.move("h8")
    carol.move("i9")
    ann.see_marks(2)
    onlooker.see("Carol")  # the row is current, so Enter watches and does not join
    yield stage.at(onlooker, "Watch")
    yield stage.at(onlooker, "Draws", ENTER)
    yield stage.at(carol, "Waiting for %s to let you take back %s...", "U")
    yield stage.at(ann, "Allow the undo?")
    ann.do("decline")
    stage.at(carol, "%s declines the takeback.")
    yield stage.at(carol, "Offer a draw?", "D")
    yield stage.at(carol, "Your offer of a draw stands until %s answers or moves.", "Y")
    yield stage.at(ann, "Agree to a draw?")
    ann.do("decline")
    yield stage.at(carol, "Yes", ESCAPE)
    yield stage.at(carol, "%s is waiting", "Y")
    yield stage.at(ann, "claim the win")
    stage.at(carol, "Draws", "C")
    stage.at(carol, "You lose!", "RY")
    carol.type("G")
    yield stage.at(ann, "Again?")


def lists(stage):
    stage.at(stage.start("--first", "me", "--board", "gomoku"), "Your turn.").quit()
    player = stage.at(stage.start(), "Continue")
    yield player
    yield stage.at(player, "Unfinished games", "C")
    stage.at(player, "Start game", ESCAPE)
    yield stage.at(player, "Export", "I")
    yield stage.at(player, "Close", "?")
    yield stage.at(player, "Against", "?" + DOWN + TAB * 3 + ENTER)


def studying(stage):
    for moves in "b2 b1 a1 c3 a3 a2 c1", GAME:
        player = stage.at(stage.start("review", moves), "Move %d of %d")
        player.wait_until(lambda: not re.search("Reviewing|正在复盘", player.text), "the review")
        stage.wait_for_search(player)
        yield player
        yield stage.at(player, "Close", "?")
        player.type("?B")
        for _ in range(3):
            player.type_apart(RIGHT)
            yield player
        yield stage.at(player, "Back to the game", "S")
    yield stage.at(stage.start("analyze", "--board", "renju"), "Export")


def solving(stage):
    for board, wrong in (3, "123456789"), ("gomoku", "a1" + ENTER):
        player = stage.at(stage.start("practice", "--board", board), "Hint")
        player.wait_gone(stage.say("One moment..."))
        yield player
        for keys in "H", "H", "?", "?" + wrong, "S":
            player.type_apart(keys)
            stage.wait_for_search(player)
            yield player


def the_course(stage):
    for step, name in enumerate(["Block a line", "Make a fork", "Stop a fork"], 2):
        stage.set_progress("3x3-3", f"score {step}00 120 100")
        yield stage.at(stage.start("practice"), name)
    stage.set_progress("3x3-3", "score 568 120 100")
    player = stage.at(stage.start("practice"), "Answer the first move")
    yield player
    yield stage.at(player, "Course finished!", "5")  # the last first move is on an edge
    stage.set_progress("15x15-5", "score 1200 1200 1000")
    player = stage.at(stage.start(), "Start game")
    yield stage.at(player, "A short course in never losing, and then puzzles.", DOWN * 4 + ENTER)
    stage.at(player, "Start game", ESCAPE)
    yield stage.at(player, "Export", "I")


def look(stage, player, size):
    """Returns what the preloaded library found wrong at that size, and the text in front.

    Buttons that do not fit are behind More, so the text has what that brings up too.
    """
    def picture_unlike(text):
        def is_new():
            return (player.screen.icon_name.partition(" ")[0] == f"{size[0]}x{size[1]}"
                    and stage.say("Analyzing...") not in player.text  # or it changes by itself
                    and words(in_front(player.text)) != words(text))

        player.wait_until(is_new, "a new picture")
        return player.screen.icon_name.partition(" ")[2], in_front(player.text)

    player.resize(*size)
    pictures = [picture_unlike("")]
    while len(pictures) < 5 and (more := player.find(stage.say("More"))):
        # Never twice in one place, which would be a double click.
        player.click(more[0] + len(pictures) % 2, more[1])
        pictures.append(picture_unlike(pictures[-1][1]))
    return ("\n".join(part).strip() for part in zip(*pictures))


def in_front(text):
    """The inside of the dialog, if there is one. Its frame is the only wide one that is thick."""
    return "\n".join(re.findall(r"[┃╏]([^┃╏\n]{20,})[┃╏]", text)) or text


def words(text):
    return set(re.findall(r"[A-Za-z]+|[\u4e00-\u9fff]", text))


def faults_of(stage, player):
    pictures = [(size, *look(stage, player, size)) for size in SIZES]
    labels = words(" ".join(re.findall(r"\[ (.*?) \]", pictures[-1][2])))
    for size, fault, text in pictures:
        faults = [fault]
        faults += [f"cut: {cut}" for cut in re.findall(r"\S*[…⋯]", text)]
        faults += [f"missing from a button: {word}" for word in labels - words(text)]
        if "--plain" in text:
            faults.append("it does not fit")
        if stage.language != "en":
            faults += [f"untranslated: {word}"
                       for word in re.findall("[A-Za-z]{2,}", UNTRANSLATED.sub("", text))]
        if any(faults):
            yield f"At {size}, {'; '.join(filter(None, faults))}:\n{text}"


@pytest.mark.parametrize("language", ["en", "zh_CN"])
@pytest.mark.parametrize("scene", [menus, against_the_computer, between_people, lists,
                                   studying, solving, the_course])
def test_nothing_is_cut_overlaps_or_is_untranslated(screen, rounds, daemon, connect, scene,
                                                    language):
    shutil.copytree(SAMPLES, rounds, dirs_exist_ok=True)
    stage = Stage(screen, language, connect(daemon), rounds.parent)
    faults = [fault for player in scene(stage) for fault in faults_of(stage, player)]
    if faults:
        pytest.fail("\n\n".join(faults), pytrace=False)
