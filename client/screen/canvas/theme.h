// Colours and emphasis. Blue and orange, on the terminal's own background, stay apart for
// colour-blind players; shape or words say whatever colour does. A board of stones brings its own
// background, so that black and white show on any terminal.
#pragma once

#include "game/snapshot.h"

#include <curses.h>
#include <stdbool.h>

// What a board of stones is painted with.
typedef enum {
    PAINT_WOOD,
    PAINT_LINE,
    PAINT_STAR,
    PAINT_BLACK,
    PAINT_WHITE,
    PAINT_COAL,   // a lighter black
    PAINT_SILVER, // a darker white
    PAINT_RED,
    PAINT_GREEN,
    PAINT_BLUE,
    PAINT_WINNING, // backgrounds on which both black and white show
    PAINT_LIT,
    PAINT_COUNT,
} Paint;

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
    STYLE_PAINTED,             // from here on, one for each paint on each other
    STYLE_UNDERLINED = 1 << 8, // may be added to any
} Style;

// Call once the terminal is open. It honours NO_COLOR.
void theme_start(void);

attr_t theme_attributes(Style style);

Style theme_of_mark(Mark mark);

// Whether the terminal has the colours for theme_painted.
bool theme_has_paints(void);
Style theme_painted(Paint ink, Paint paper);
