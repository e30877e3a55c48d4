#include "theme.h"

#include <stdlib.h>

enum { DEFAULT_COLOUR = -1, PALETTE_SIZE = 256, DIRECT_COLOURS = 1 << 24 };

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

// Where a colour's number is its red, green and blue, the palette's must be worked out: a cube of
// six levels from 16 on, and greys from 232 on.
static int rgb_of(int colour)
{
    enum { CUBE = 16, GREYS = 232 };
    static const int LEVELS[] = {0x00, 0x5f, 0x87, 0xaf, 0xd7, 0xff};
    if (colour >= GREYS)
        return (8 + 10 * (colour - GREYS)) * 0x010101;
    colour -= CUBE;
    return LEVELS[colour / 36] << 16 | LEVELS[colour / 6 % 6] << 8 | LEVELS[colour % 6];
}

static int colour_of(int style)
{
    int colour = LOOKS[style].colour;
    if (COLORS < PALETTE_SIZE)
        return LOOKS[style].basic_colour;
    return COLORS >= DIRECT_COLOURS && colour != DEFAULT_COLOUR ? rgb_of(colour) : colour;
}

void theme_start(void)
{
    const char *no_colour = getenv("NO_COLOR");
    coloured = (!no_colour || !*no_colour) && has_colors() && start_color() == OK &&
               use_default_colors() == OK;
    for (int style = STYLE_PLAIN + 1; coloured && style < STYLE_COUNT; style++)
        coloured = init_extended_pair(style, colour_of(style), DEFAULT_COLOUR) == OK;
}

attr_t theme_attributes(Style style)
{
    attr_t attributes = LOOKS[style].attributes;
    if (style == STYLE_FAINT && (!coloured || COLORS < PALETTE_SIZE))
        attributes |= A_DIM;
    return coloured ? attributes | (attr_t)COLOR_PAIR(style) : attributes;
}
