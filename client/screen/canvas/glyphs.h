// The characters that pictures are made of, in three sets. Each glyph is one column wide.
#pragma once

#include <stdbool.h>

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
