#!/usr/bin/python3
"""Plays a few moves in the real client and saves its screen as docs/screenshot.png.

Usage: TICTACTOE_BUILD=BUILD docs/picture.py. It needs pyte, Pillow and the DejaVu fonts.
"""

import sys
import tempfile
from pathlib import Path

import pyte
from PIL import Image, ImageDraw, ImageFont

DOCS = Path(__file__).resolve().parent

# What to type, and what then appears.
MOVES = [("", "Your turn"), ("1", "plays b2"), ("9", "plays a2"), ("i", "Hint:")]

FONT_SIZE, CELL_WIDTH, CELL_HEIGHT, MARGIN = 30, 18, 35, 24
BACKGROUND, FOREGROUND = "#16181d", "#e2e4e9"
FONT_FILES = {False: "DejaVuSansMono.ttf", True: "DejaVuSansMono-Bold.ttf"}
# From where to where in its cell a block reaches. A font would leave seams between them.
BLOCKS = {"▀": (0.0, 0.5), "▄": (0.5, 1.0), "█": (0.0, 1.0)}


def render(screen: pyte.Screen) -> Image.Image:
    size = (screen.columns * CELL_WIDTH + 2 * MARGIN, screen.lines * CELL_HEIGHT + 2 * MARGIN)
    image = Image.new("RGB", size, BACKGROUND)
    pen = ImageDraw.Draw(image)
    fonts = {bold: ImageFont.truetype(name, FONT_SIZE) for bold, name in FONT_FILES.items()}
    for row in range(screen.lines):
        for column in range(screen.columns):
            cell = screen.buffer[row][column]
            left, top = MARGIN + column * CELL_WIDTH, MARGIN + row * CELL_HEIGHT
            right = left + CELL_WIDTH - 1
            ink = FOREGROUND if cell.fg == "default" else f"#{cell.fg}"
            if cell.reverse:
                pen.rectangle((left, top, right, top + CELL_HEIGHT - 1), ink)
                ink = BACKGROUND
            if cell.data in BLOCKS:
                start, end = (top + int(part * CELL_HEIGHT) for part in BLOCKS[cell.data])
                pen.rectangle((left, start, right, end - 1), ink)
            else:
                is_line = "─" <= cell.data <= "╿"
                pen.text((left, top), cell.data, ink, fonts[cell.bold and not is_line])
    return image


def main() -> None:
    sys.path.insert(0, str(DOCS.parent / "tests"))
    from support.daemon import CLIENT, Daemon, private_environment
    from support.terminal import Terminal

    with tempfile.TemporaryDirectory() as directory:
        home = Path(directory)
        daemon = Daemon(home, "--in-memory").start()
        command = [str(CLIENT), "--connect", daemon.unix, "--first", "me", "--seed", "1"]
        try:
            with Terminal(command, private_environment(home)) as terminal:
                for keys, answer in MOVES:
                    terminal.type(keys)
                    terminal.wait_for(answer)
                render(terminal.screen).save(DOCS / "screenshot.png", optimize=True)
        finally:
            daemon.stop()


if __name__ == "__main__":
    main()
