"""A person at the real client, with the same methods in both modes, so scenarios are shared.

A board is a string of X, O and '.', in reading order. Cells are named as in "b2".
"""

import re
from abc import ABC, abstractmethod
from itertools import takewhile
from subprocess import CompletedProcess
from typing import Any, Callable, Optional

from support.terminal import ENTER, ESCAPE, Terminal

INK = "[\u2580-\u259f\u2801-\u28ff]+"  # of large marks: blocks, or Braille dots
FAINT = "808080"
# For half a second the screen ignores input to what has just changed. A test of that tries again if
# the machine took longer than this to deliver its input.
WITHIN_HOLD = 0.4

# Openings after which X, to move, ends the round with the cell named.
WIN_AT_C1 = LOSS_AT_A3 = "a1 a2 b1 b2"
DRAW_AT_C3 = "a1 b1 c1 b2 a2 c2 b3 a3"
NEARLY_WON = "--first", "me", "--opening", WIN_AT_C1


def cell_name(index: int, width: int = 3) -> str:
    return f"{chr(ord('a') + index % width)}{index // width + 1}"


def nearly_win(pipe: Callable[..., CompletedProcess[str]], level: object) -> str:
    """Leaves a scored game, for `resume`, and returns the cell that wins it.

    Three in a row on 7x7 is won by any open two.
    """
    def reply(*arguments: object, typed: str) -> str:
        output = pipe(*arguments, typed=typed + "\n").stdout
        return str(re.findall(r"plays (\w+)", output)[-1])

    first = reply("play", "--first", "me", "--board", 7, "--in-a-row", 3, "--level", level,
                  typed="d4")
    second, *ends = ("d5", "d3", "d6") if first.endswith("4") else ("e4", "c4", "f4")
    return ends[reply("resume", typed=second) == ends[0]]


def win_a_round(pipe: Callable[..., CompletedProcess[str]], level: object, then: str = "",
                **variables: str) -> str:
    return pipe("resume", typed=f"{nearly_win(pipe, level)}\n{then}", **variables).stdout


def count_marks(board: str) -> int:
    return len(board) - board.count(".")


class Player(Terminal, ABC):
    YOUR_TURN: str

    @property
    @abstractmethod
    def board(self) -> str:
        """The board now shown, or nothing."""

    @property
    @abstractmethod
    def news(self) -> str:
        """What the player reads now."""

    @abstractmethod
    def play(self, cell: str) -> None: ...

    @abstractmethod
    def do(self, action: str) -> None:
        """One of line mode's words: hint, undo, resign, claim, rematch, review, help, quit."""

    @abstractmethod
    def press(self, word: str, keys: str) -> None:
        """Line mode's `word`, or the screen's `keys`."""

    @abstractmethod
    def see_score(self, mine: int, theirs: int, draws: int) -> None: ...

    @property
    def panel(self) -> str:
        """What stands beside the board, as running text."""
        return ""

    def see(self, text: str) -> None:
        self.see_match(re.escape(text))

    def see_match(self, pattern: str) -> re.Match[str]:
        match = self.wait_until(lambda: re.search(pattern, self.news) or
                                re.search(pattern, self.panel), repr(pattern))
        assert match
        return match

    def see_board(self, expected: str) -> None:
        self.wait_until(lambda: self.board == expected.replace(" ", ""), f"the board {expected}")

    def see_marks(self, count: int) -> str:
        """Returns the board once it holds so many marks."""
        self.wait_until(lambda: self.board and count_marks(self.board) == count, f"{count} marks")
        return self.board

    def move(self, cell: str) -> None:
        self.see(self.YOUR_TURN)
        self.play(cell)

    def quit(self) -> None:
        self.do("quit")
        assert self.wait_exit() == 0


class LinePlayer(Player):
    YOUR_TURN = "Your move ("
    _read_up_to = 0

    @property
    def board(self) -> str:
        transcript = self.output.decode(errors="replace").replace("\r", "")
        boards = re.findall(r"^((?: +[1-9XO]){3}\n(?:.+\n){2}| +a  b  c.*\n(?:.+\n)+)\n",
                            transcript, re.MULTILINE)
        last = boards[-1] if boards else ""
        return re.sub("[^XO.]", "", last if "a" in last else re.sub(r"\d", ".", last))

    @property
    def news(self) -> str:
        """Everything since the player last typed."""
        return self.output[self._read_up_to:].decode(errors="replace")

    def say(self, line: str) -> None:
        self._read()
        self._read_up_to = len(self.output)
        self.type(line + ENTER)

    def do(self, action: str) -> None:
        self.say(action)
        if action == "resign":
            self.see("(yes, no)")
            self.say("yes")

    def press(self, word: str, keys: str) -> None:
        self.do(word)

    def play(self, cell: str) -> None:
        self.do(cell)

    def see_score(self, mine: int, theirs: int, draws: int) -> None:
        self.see_match(rf"Score: You {mine}, \w+ {theirs}, draws {draws}")


class ScreenPlayer(Player):
    """Plays by mouse, and finds the cells by the coordinates on the board's edges."""

    YOUR_TURN = "Your turn."
    KEYS = {"hint": "H", "undo": "U", "resign": "RY", "claim": "W", "rematch": "G", "review": "V",
            "draw": "D", "takeback": "U", "decline": "N", "help": "?",
            "quit": "Q" + ENTER, "solution": "S", "try": "T", "export": "X", "return": ESCAPE}
    _last_click = (0, 0)

    @property
    def board(self) -> str:
        columns, rows = self._grid()
        if not rows or re.search("One moment|请稍候", self.text):  # a preview, not yet the game
            return ""
        reach = (columns[1] - columns[0] - 1) // 2
        edge = columns[0] - (columns[1] - columns[0]) // 2  # of the boxes, if there are any
        if not any(self._cells(row)[edge] in "│┃|#╎╏" for row in rows):
            return "".join(self._read_stone(column, row) for row in rows for column in columns)
        return "".join(_read_mark("".join(line[column - reach:column + reach + 1]))
                       for line in map(self._cells, rows) for column in columns)

    @property
    def news(self) -> str:
        return " ".join(self.text.split())

    @property
    def panel(self) -> str:
        rests = (re.fullmatch(r".*[│┃┤┫┨╮┓╯┛](.*)", line) for line in self.lines)
        return " ".join(word for rest in rests if rest for word in rest[1].split())

    def place_of(self, cell: str) -> tuple[int, int]:
        def look() -> Optional[tuple[int, int]]:
            columns, rows = self._grid()
            column, row = ord(cell[0]) - ord("a"), int(cell[1:]) - 1
            return (columns[column], rows[row]) if row < len(rows) else None

        place = self.wait_until(look, f"the cell {cell}")
        assert place
        return place

    def play(self, cell: str) -> None:
        column, row = self.place_of(cell)
        column += (column, row) == self._last_click  # or it would be a double click
        self._last_click = column, row
        self.click(column, row)

    def do(self, action: str) -> None:
        """A word that makes an offer also accepts it, as in line mode."""
        if action in ("draw", "takeback", "rematch", "decline") and self.wait_for_answers():
            self.type("N" if action == "decline" else "Y")
        else:
            self.type(self.KEYS[action])

    def wait_for_answers(self) -> bool:
        """Returns whether an offer is open, once it can be answered."""
        self._read()
        answer = re.search(r"(Yes|是) +Y", self.text)
        return bool(answer and self.wait_for_button(answer[0]))

    def wait_for_button(self, text: str) -> tuple[int, int]:
        """Returns the place of `text`, once it is not the label of a faint button."""
        def look() -> Optional[tuple[int, int]]:
            if place := self.find(text):
                column, row = place
                is_faint = self.screen.buffer[row][column].fg == FAINT
                before = self._cells(row)[max(column - 2, 0):column]
                if not is_faint or not {"[", "▸"} & set(before):
                    return place
            return None

        place = self.wait_until(look, f"the button {text!r}")
        assert place
        return place

    def click_on(self, text: str) -> None:
        self.click(*self.wait_for_button(text))

    def press(self, word: str, keys: str) -> None:
        self.type(keys)

    def see_score(self, mine: int, theirs: int, draws: int) -> None:
        self.wait_for_match(rf"(?m)[XO●] +You +(\d+:\d\d +)?{mine}$")
        self.wait_for_match(rf"(?m)[XO●] +(?!You)\w[\w ():]* {theirs}$")
        self.wait_for_match(rf"(?m)Draws +{draws}$")

    def _read_stone(self, column: int, row: int) -> str:
        """On wood, both sides' stones are solid. A numbered one has its colour behind it."""
        cell = self.screen.buffer[row][column]
        if cell.data in "XO":
            return str(cell.data)
        if cell.data.isdigit():
            return "X" if cell.reverse or cell.bg == "121212" else "O"
        if cell.data == "●":
            return "O" if cell.fg == "ffffff" else "X"
        return "O" if cell.data == "○" else "."

    def _grid(self) -> tuple[list[int], list[int]]:
        """Where the board's columns and rows are."""
        lines = self.lines
        for top, line in enumerate(lines):
            if letters := re.match(r" +a +b +c( +[d-s]\b)*", line):
                columns = [at for at, letter in enumerate(letters[0]) if letter != " "]
                labels = {int(label[1]): row for row in range(top + 1, len(lines))
                          if (label := re.match(r" *(\d+)\b", lines[row][:columns[0]]))}
                return columns, [labels[n] for n in takewhile(labels.__contains__, range(1, 20))]
        return [], []


def _read_mark(middle_row: str) -> str:
    """A line through the middle of a large X meets one stroke, and of a large O two."""
    letter = re.search("[XO]", middle_row)
    return letter[0] if letter else ".XO?"[min(len(re.findall(INK, middle_row)), 3)]


def make_first_moves(x: Player, o: Player) -> None:
    """Until then a round between people is aborted, and not won. With NEARLY_WON, none wins."""
    x.move("a3")
    o.move("c1")
    x.see("plays c1")


Start = Callable[..., Player]


def meet(start: Start, *flags: object, **variables: Any) -> tuple[Player, Player]:
    """Returns ada, who hosts with `flags` and is X, and bob."""
    ada = start("host", "--name", "ada", "--first", "me", *flags, **variables)
    ada.see("tictactoe join 1")
    bob = start("join", "--name", "bob", **variables)
    bob.see("ada")
    ada.see("bob")  # or his arrival could replace the answer to her first key
    return ada, bob
