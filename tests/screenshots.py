#!/usr/bin/python3
"""Saves the README's pictures from the real client: a few moves on 3x3, and a review of gomoku.

Usage: TICTACTOE_BUILD=BUILD tests/screenshots.py. It needs pyte, Pillow and the DejaVu fonts.
"""

import tempfile
from pathlib import Path

import pyte
from PIL import Image, ImageColor, ImageDraw, ImageFont

from support.daemon import CLIENT, Daemon, private_environment
from support.terminal import Terminal

DOCS = Path(__file__).resolve().parents[1] / "docs"

# What to type, and what then appears.
MOVES = [("", "Your turn"), ("1", "plays b2"), ("9", "plays a2"), ("i", "Hint:")]
RECORD = ("c12 d8 f12 d11 b11 e12 f13 f10 g11 d13 g10 g9 e11 d10 d9 f8 h10 d14 d12 e13 h11 e8 "
          "c8 h8 g8 g12 h13 h12 i12 j6 i7 f9 j13 k14 i9 j8 i13 g13 i11 i10 f11")
LOSING_MOVE = 20

FONT_SIZE, CELL_WIDTH, CELL_HEIGHT, MARGIN = 30, 18, 35, 24
DARK, LIGHT = ("#16181d", "#e2e4e9"), ("#ffffff", "#1c1e22")  # background and foreground
FONT_FILES = {False: "DejaVuSansMono.ttf", True: "DejaVuSansMono-Bold.ttf"}
# The left, top, right and bottom of a block, in eighths of its cell. A font would leave seams.
BLOCKS = {"▀": (0, 0, 8, 4), "▌": (0, 0, 4, 8), "▐": (4, 0, 8, 8),
          **{block: (0, 7 - i, 8, 8) for i, block in enumerate("▁▂▃▄▅▆▇█")}}


def colour(name: str, default: str) -> str:
    """pyte names the eight basic colours, and gives the others in hexadecimal."""
    if name == "default":
        return default
    return name if name in ImageColor.colormap else f"#{name}"


def draw_block(pen: ImageDraw.ImageDraw, x: int, y: int, block: str, ink: str) -> None:
    left, top, right, bottom = BLOCKS[block]
    pen.rectangle((x + left * CELL_WIDTH // 8, y + top * CELL_HEIGHT // 8,
                   x + right * CELL_WIDTH // 8 - 1, y + bottom * CELL_HEIGHT // 8 - 1), ink)


def render(screen: pyte.Screen, light: bool = False) -> Image.Image:
    background, foreground = LIGHT if light else DARK
    size = (screen.columns * CELL_WIDTH + 2 * MARGIN, screen.lines * CELL_HEIGHT + 2 * MARGIN)
    image = Image.new("RGB", size, background)
    pen = ImageDraw.Draw(image)
    fonts = {bold: ImageFont.truetype(name, FONT_SIZE) for bold, name in FONT_FILES.items()}
    for row in range(screen.lines):
        for column in range(screen.columns):
            cell = screen.buffer[row][column]
            left, top = MARGIN + column * CELL_WIDTH, MARGIN + row * CELL_HEIGHT
            right, bottom = left + CELL_WIDTH - 1, top + CELL_HEIGHT - 1
            ink, paper = colour(cell.fg, foreground), colour(cell.bg, background)
            if cell.reverse:
                ink, paper = paper, ink
            if paper != background:
                pen.rectangle((left, top, right, bottom), paper)
            if cell.underscore:
                pen.rectangle((left, bottom - 3, right, bottom - 2), ink)
            if cell.data in BLOCKS:
                draw_block(pen, left, top, cell.data, ink)
            else:
                is_line = "─" <= cell.data <= "╿"
                pen.text((left, top), cell.data, ink, fonts[cell.bold and not is_line])
    return image


def main() -> None:
    with tempfile.TemporaryDirectory() as directory:
        home = Path(directory)
        record = home / "game.txt"
        record.write_text(RECORD)
        daemon = Daemon(home, "--in-memory").start()
        client = [str(CLIENT), "--connect", daemon.unix]
        environment = private_environment(home)
        try:
            with Terminal([*client, "--first", "me", "--seed", "1"], environment) as terminal:
                for keys, answer in MOVES:
                    terminal.type(keys)
                    terminal.wait_for(answer)
                render(terminal.screen).save(DOCS / "screenshot.png", optimize=True)
            with Terminal([*client, "review", str(record)], environment) as terminal:
                terminal.wait_for("Reviewing")
                terminal.wait_gone("Reviewing")
                terminal.type("h" * len(RECORD.split()) + "l" * (LOSING_MOVE - 1))
                terminal.wait_for(f"Move {LOSING_MOVE}, O")
                render(terminal.screen).save(DOCS / "review.png", optimize=True)
        finally:
            daemon.stop()


if __name__ == "__main__":
    main()
