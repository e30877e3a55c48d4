#include "theme.h"

#include <stdlib.h>

enum { DEFAULT_COLOUR = -1, PALETTE_SIZE = 256 };

// Middle tones of the 256-colour palette, legible on both white and black.
enum { BLUE = 33, ORANGE = 166, GREY = 244, TEAL = 36, ROSE = 168 };

static const struct {
    short colour;
    short basic_colour; // where there are only eight
    attr_t attributes;
} LOOKS[STYLE_COUNT] = {
    [STYLE_PLAIN] = {DEFAULT_COLOUR, DEFAULT_COLOUR, A_NORMAL},
    [STYLE_STRONG] = {DEFAULT_COLOUR, DEFAULT_COLOUR, A_BOLD},
    [STYLE_FAINT] = {GREY, DEFAULT_COLOUR, A_NORMAL},
    [STYLE_X] = {BLUE, COLOR_BLUE, A_BOLD},
    [STYLE_O] = {ORANGE, COLOR_RED, A_BOLD},
    [STYLE_X_WINS] = {BLUE, COLOR_BLUE, A_BOLD | A_REVERSE},
    [STYLE_O_WINS] = {ORANGE, COLOR_RED, A_BOLD | A_REVERSE},
    [STYLE_GOOD] = {TEAL, COLOR_CYAN, A_BOLD},
    [STYLE_WARNING] = {ROSE, COLOR_MAGENTA, A_BOLD},
    [STYLE_SELECTED] = {DEFAULT_COLOUR, DEFAULT_COLOUR, A_BOLD | A_REVERSE},
};

static bool coloured;

void theme_start(void)
{
    const char *no_colour = getenv("NO_COLOR");
    coloured = (!no_colour || !*no_colour) && has_colors() && start_color() == OK &&
               use_default_colors() == OK;
    for (int style = STYLE_PLAIN + 1; coloured && style < STYLE_COUNT; style++) {
        int colour = COLORS >= PALETTE_SIZE ? LOOKS[style].colour : LOOKS[style].basic_colour;
        coloured = init_pair((short)style, (short)colour, DEFAULT_COLOUR) == OK;
    }
}

attr_t theme_attributes(Style style)
{
    attr_t attributes = LOOKS[style].attributes;
    if (style == STYLE_FAINT && (!coloured || COLORS < PALETTE_SIZE))
        attributes |= A_DIM;
    return coloured ? attributes | (attr_t)COLOR_PAIR(style) : attributes;
}
