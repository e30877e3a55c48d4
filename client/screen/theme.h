// The screen's colours and characters. Blue and orange, on the terminal's own background, stay
// apart for colour-blind players; shape or words say whatever colour does. A board of stones brings
// its own background, so that black and white show on any terminal.
#pragma once

#include "game/snapshot.h"

#include <curses.h>
#include <stdbool.h>

// The colours of a wooden board.
typedef enum {
    BOARD_WOOD,
    BOARD_LINE,
    BOARD_STAR,
    BOARD_BLACK,
    BOARD_SLATE, // black, where that could merge with a dark terminal
    BOARD_WHITE,
    BOARD_RED,
    BOARD_GREEN,
    BOARD_BLUE,
    BOARD_WINNING, // backgrounds on which both black and white show
    BOARD_LIT,
    BOARD_COLOURS,
} BoardColour;

typedef enum {
    STYLE_PLAIN,
    STYLE_STRONG,
    STYLE_FAINT,
    STYLE_X,
    STYLE_O,
    STYLE_X_WINS,
    STYLE_O_WINS,
    STYLE_GOOD,
    STYLE_WARNING,
    STYLE_SELECTED,
    STYLE_GOOD_SELECTED,
    STYLE_WARNING_SELECTED,
    STYLE_FIRST_PAIR,          // from here on, theme_pair's
    STYLE_UNDERLINED = 1 << 8, // may be added to those before the pairs
} Style;

// Call once the terminal is open. It honours NO_COLOR.
void theme_start(void);

attr_t theme_attributes(Style style);

Style theme_of_mark(Mark mark);

// Whether the terminal has the colours for a wooden board, and so for theme_pair.
bool theme_has_wood(void);
Style theme_pair(BoardColour foreground, BoardColour background);

// The characters that serve as pixels in large marks and graphs.
typedef enum { BRUSH_HALF_BLOCKS, BRUSH_BRAILLE, BRUSH_LETTERS } Brush;

typedef struct {
    const char *across;
    const char *down;
    const char *joints[3][3]; // top, middle and bottom; left, middle and right
} Lines;

// The characters that pictures are made of. There are three sets; each glyph is one column wide.
typedef struct {
    Lines thin;
    Lines thick;
    const char *star_point; // among the dots of empty cells
    const char *hint;
    const char *forbidden;
    const char *lit_point; // an empty crossing that is lit
    const char *lit_box;   // in the corners of a box that is
    Brush brush;
    const char *empty_cell;
    const char *bullet;
    const char *pointer;
    const char *previous;
    const char *next;
    const char *ellipsis;
    const char *sample; // its width tells whether a richer set would fit; NULL if there is no doubt
} Glyphs;

// The richest set that the locale shows reliably. It is static.
const Glyphs *glyphs_choose(bool ascii);

// The set for a terminal on which the sample takes `width` columns.
const Glyphs *glyphs_for_sample_width(int width);
