// The screen's colours and characters. Blue and orange, on the terminal's own background, stay
// apart for colour-blind players; shape or words say whatever colour does. A board of stones brings
// its own background, so that black and white show on any terminal.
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

// What a large mark is painted with.
typedef enum { BRUSH_HALF_BLOCKS, BRUSH_BRAILLE, BRUSH_LETTERS } Brush;

typedef struct {
    const char *across;
    const char *down;
    const char *joints[3][3]; // top, middle and bottom; left, middle and right
} Lines;

typedef struct {
    const char *solid;  // X, and on wood O too, in white
    const char *hollow; // O without wood
} StoneGlyphs;

typedef enum { STONE_PLAIN, STONE_WINNING, STONE_LIT, STONE_KINDS } StoneKind;

// The characters that pictures are made of. There are three sets; each glyph is one column wide.
typedef struct {
    Lines thin;
    Lines thick;
    StoneGlyphs stones[STONE_KINDS];
    const char *star_point; // among the dots of empty cells
    const char *hint;
    const char *lit_point; // an empty crossing that is lit
    const char *lit_box;   // in the corners of a box that is
    Brush brush;
    const char *empty_cell;
    const char *bullet;
    const char *pointer;
    const char *previous;
    const char *next;
    const char *ellipsis;
} Glyphs;

// The richest set that the locale shows reliably. It is static.
const Glyphs *glyphs_choose(bool ascii);

// An East Asian terminal may draw the richest set two columns wide. If `glyphs` is the set that
// avoids that risk, returns a text by which to tell; otherwise NULL.
const char *glyphs_sample(const Glyphs *glyphs);

// The set for a terminal on which that text takes `width` columns.
const Glyphs *glyphs_for_sample_width(int width);
