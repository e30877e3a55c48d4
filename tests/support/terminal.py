"""Runs a program on a pseudo-terminal and reads its screen, as a person at an xterm would."""

import fcntl
import os
import re
import select
import struct
import subprocess
import termios
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Callable, Iterator, Optional, Sequence, TypeVar

import pyte

from support.daemon import PATIENCE, SANITIZER_REPORT, Argument, wait_until

T = TypeVar("T")

UP, DOWN, RIGHT, LEFT = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"
ENTER, TAB, ESCAPE, BACKSPACE = "\r", "\t", "\x1b", "\x7f"
CTRL_C, CTRL_D, CTRL_L, CTRL_Z = "\x03", "\x04", "\x0c", "\x1a"
PASTE_START, PASTE_END = "\x1b[200~", "\x1b[201~"

MOUSE_MODES = {1000, 1002, 1003, 1006}
ALTERNATE_SCREEN = 1049
BRACKETED_PASTE = 2004
FRAME_START, FRAME_END = b"\x1b[?2026h", b"\x1b[?2026l"  # synchronized output


class XtermScreen(pyte.Screen):
    """Adds what curses uses of xterm and pyte lacks."""

    def __init__(self, columns: int, rows: int) -> None:
        self.private_modes: set[int] = set()
        self.answers: list[str] = []  # to the program's questions; a test may send them
        self._last_character = " "
        super().__init__(columns, rows)

    def draw(self, data: str) -> None:
        super().draw(data)
        self._last_character = data[-1]

    def write_process_input(self, data: str) -> None:
        self.answers.append(data)

    def repeat(self, count: int) -> None:
        self.draw(self._last_character * max(count, 1))

    def scroll_up(self, count: int) -> None:
        self._scroll(self.index, self.margins.bottom if self.margins else self.lines - 1, count)

    def scroll_down(self, count: int) -> None:
        self._scroll(self.reverse_index, self.margins.top if self.margins else 0, count)

    def set_mode(self, *modes: int, private: bool = False) -> None:
        super().set_mode(*modes, private=private)
        if private and ALTERNATE_SCREEN in set(modes) - self.private_modes:
            self._main_screen = dict(self.buffer), self.cursor.x, self.cursor.y
            self.buffer.clear()
        if private:
            self.private_modes.update(modes)

    def reset_mode(self, *modes: int, private: bool = False) -> None:
        super().reset_mode(*modes, private=private)
        if private and ALTERNATE_SCREEN in set(modes) & self.private_modes:
            rows, self.cursor.x, self.cursor.y = self._main_screen
            self.buffer.clear()
            self.buffer.update(rows)
        if private:
            self.private_modes.difference_update(modes)

    def _scroll(self, step: Callable[[], None], edge: int, count: int) -> None:
        row, self.cursor.y = self.cursor.y, edge
        for _ in range(max(count, 1)):
            step()
        self.cursor.y = row


class XtermStream(pyte.ByteStream):
    csi = {**pyte.ByteStream.csi, "b": "repeat", "S": "scroll_up", "T": "scroll_down"}
    events = pyte.ByteStream.events | set(csi.values())


class Terminal:
    """`command` on a terminal of its own. Columns and rows count from 0 at the top left.

    `screen` is pyte's, for colours and attributes, and `output` is every byte read so far. Both
    are brought up to date by the methods that wait, and `screen` only by whole frames. Leaving a
    `with` block ends the program.
    """

    def __init__(self, command: Sequence[Argument], environment: dict[str, str],
                 columns: int = 80, rows: int = 24) -> None:
        self.screen = XtermScreen(columns, rows)
        self.output = b""
        self._shown = 0  # of the output's bytes
        self._stream = XtermStream(self.screen)
        self._master, self._slave = os.openpty()
        self._hung_up = False
        self._first_settings = termios.tcgetattr(self._slave)
        self.resize(columns, rows)
        self.process = subprocess.Popen(
            ["setsid", "--ctty", *map(str, command)], env={"TERM": "xterm-256color", **environment},
            stdin=self._slave, stdout=self._slave, stderr=self._slave)

    def __enter__(self) -> "Terminal":
        return self

    def __exit__(self, *exception: Any) -> None:
        self.process.kill()
        self.process.wait()
        self._read()
        self.hang_up()
        os.close(self._slave)
        output = self.output.decode(errors="replace")
        assert not SANITIZER_REPORT.search(output), output

    @property
    def lines(self) -> list[str]:
        return ["".join(self._cells(row)).rstrip() for row in range(self.screen.lines)]

    @property
    def text(self) -> str:
        return "\n".join(self.lines)

    @property
    def is_restored(self) -> bool:
        """Whether echo, cursor, mouse, paste and screen are as the program found them."""
        return (termios.tcgetattr(self._slave) == self._first_settings
                and not self.screen.cursor.hidden
                and not self.screen.private_modes & {*MOUSE_MODES, ALTERNATE_SCREEN,
                                                     BRACKETED_PASTE})

    def find(self, text: str) -> Optional[tuple[int, int]]:
        """Returns the column and row at which `text` first starts."""
        for row, line in enumerate(self.lines):
            if text in line:
                columns = [column for column, cell in enumerate(self._cells(row)) for _ in cell]
                return columns[line.index(text)], row
        return None

    def type(self, keys: str) -> None:
        """A lone surrogate stands for a byte that is not UTF-8."""
        os.write(self._master, keys.encode(errors="surrogateescape"))

    @contextmanager
    def until_read(self) -> Iterator[None]:
        """Ends once the program has read from what was sent meanwhile."""
        def reads() -> str:
            return Path(f"/proc/{self.process.pid}/io").read_text().split()[1]

        before = reads()
        yield
        self.wait_until(lambda: reads() != before, "the program to read")

    def type_apart(self, *pieces: str) -> None:
        for piece in pieces:
            with self.until_read():
                self.type(piece)

    def paste(self, text: str) -> None:
        self.wait_until(lambda: BRACKETED_PASTE in self.screen.private_modes, "bracketed paste")
        self.type(PASTE_START + text + PASTE_END)

    def click(self, column: int, row: int, times: int = 1) -> None:
        """Presses and releases the left button."""
        self.wait_until(lambda: 1006 in self.screen.private_modes, "mouse reports to be asked for")
        place = f"\x1b[<0;{column + 1};{row + 1}"
        self.type(f"{place}M{place}m" * times)

    def click_on(self, text: str) -> None:
        self.click(*self.wait_for(text))

    def resize(self, columns: int, rows: int) -> None:
        self._read()
        self.screen.resize(rows, columns)
        fcntl.ioctl(self._master, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))

    def hang_up(self) -> None:
        """Closes the terminal's window."""
        if not self._hung_up:
            self._hung_up = True
            os.close(self._master)

    def wait_until(self, condition: Callable[[], T], what: str, timeout: float = PATIENCE) -> T:
        """Returns the first true value of `condition`. A failure shows the screen."""
        def read_and_check() -> T:
            self._read()
            return condition()

        try:
            return wait_until(read_and_check, what, timeout)
        except AssertionError as failure:
            raise AssertionError(f"{failure}; the screen:\n{self.text}") from None

    def wait_for(self, text: str) -> tuple[int, int]:
        """Returns the column and row at which `text` appears."""
        place = self.wait_until(lambda: self.find(text), repr(text))
        assert place
        return place

    def wait_for_match(self, pattern: str) -> re.Match[str]:
        match = self.wait_until(lambda: re.search(pattern, self.text), repr(pattern))
        assert match
        return match

    def wait_gone(self, text: str) -> None:
        self.wait_until(lambda: not self.find(text), f"{text!r} to go")

    def wait_exit(self) -> int:
        """Returns the exit status, or minus the signal that ended the program."""
        self.wait_until(lambda: self.process.poll() is not None, "the program to exit")
        self._read()
        return self.process.returncode

    def _cells(self, row: int) -> list[str]:
        """The second column of a wide character is an empty string."""
        line = self.screen.buffer[row]
        return [line[column].data for column in range(self.screen.columns)]

    def _read(self) -> None:
        while not self._hung_up and select.select([self._master], [], [], 0)[0]:
            self.output += os.read(self._master, 65536)
        start = self.output.rfind(FRAME_START, self._shown)
        end = self.output.rfind(FRAME_END, self._shown)
        whole = start if start > end else len(self.output)
        self._stream.feed(self.output[self._shown:whole])
        self._shown = whole
