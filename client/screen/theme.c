#include "screen/theme.h"

#include "text.h"

#include <stdlib.h>
#include <string.h>

enum { DEFAULT_COLOUR = -1, PALETTE_SIZE = 256, DIRECT_COLOURS = 1 << 24 };

// Middle tones of the 256-colour palette, legible on both white and black.
enum { BLUE = 33, ORANGE = 166, GREY = 244, TEAL = 36, ROSE = 168 };

static const struct {
    short colour;
    short basic_colour; // where there are only eight
    attr_t attributes;
} LOOKS[STYLE_PAINTED] = {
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
    [STYLE_GOOD_SELECTED] = {TEAL, COLOR_CYAN, A_BOLD | A_REVERSE},
    [STYLE_WARNING_SELECTED] = {ROSE, COLOR_MAGENTA, A_BOLD | A_REVERSE},
};

static const short PAINTS[PAINT_COUNT] = {
    [PAINT_WOOD] = 179,  [PAINT_LINE] = 137, [PAINT_STAR] = 94,    [PAINT_BLACK] = 233,
    [PAINT_WHITE] = 231, [PAINT_COAL] = 238, [PAINT_SILVER] = 252, [PAINT_RED] = 124,
    [PAINT_GREEN] = 22,  [PAINT_BLUE] = 20,  [PAINT_WINNING] = 37, [PAINT_LIT] = 75,
};

static bool coloured;
static bool painted;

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

static int from_palette(int colour)
{
    return COLORS >= DIRECT_COLOURS && colour != DEFAULT_COLOUR ? rgb_of(colour) : colour;
}

static int colour_of(int style)
{
    return COLORS < PALETTE_SIZE ? LOOKS[style].basic_colour : from_palette(LOOKS[style].colour);
}

static bool mix_paints(void)
{
    for (Paint ink = 0; ink < PAINT_COUNT; ink++)
        for (Paint paper = 0; paper < PAINT_COUNT; paper++)
            if (init_extended_pair((int)theme_painted(ink, paper), from_palette(PAINTS[ink]),
                                   from_palette(PAINTS[paper])) != OK)
                return false;
    return true;
}

void theme_start(void)
{
    const char *no_colour = getenv("NO_COLOR");
    coloured = (!no_colour || !*no_colour) && has_colors() && start_color() == OK &&
               use_default_colors() == OK;
    for (int style = STYLE_PLAIN + 1; coloured && style < STYLE_PAINTED; style++)
        coloured = init_extended_pair(style, colour_of(style), DEFAULT_COLOUR) == OK;
    painted = coloured && COLORS >= PALETTE_SIZE && mix_paints();
}

static attr_t attributes_of(Style style)
{
    if (style >= STYLE_PAINTED) {
        bool is_line = (style - STYLE_PAINTED) / PAINT_COUNT == PAINT_LINE;
        return (is_line ? A_NORMAL : A_BOLD) | (attr_t)COLOR_PAIR(style);
    }
    attr_t attributes = LOOKS[style].attributes;
    if (style == STYLE_FAINT && (!coloured || COLORS < PALETTE_SIZE))
        attributes |= A_DIM;
    return coloured ? attributes | (attr_t)COLOR_PAIR(style) : attributes;
}

attr_t theme_attributes(Style style)
{
    return attributes_of(style % STYLE_UNDERLINED) | (style & STYLE_UNDERLINED ? A_UNDERLINE : 0);
}

bool theme_has_paints(void)
{
    return painted;
}

Style theme_painted(Paint ink, Paint paper)
{
    return (Style)(STYLE_PAINTED + ink * PAINT_COUNT + paper);
}

Style theme_of_mark(Mark mark)
{
    return mark == MARK_NONE ? STYLE_STRONG : mark == MARK_X ? STYLE_X : STYLE_O;
}

static const Glyphs UNICODE = {
    .thin = {"─", "│", {{"╭", "┬", "╮"}, {"├", "┼", "┤"}, {"╰", "┴", "╯"}}},
    .thick = {"━", "┃", {{"┏", "┳", "┓"}, {"┣", "╋", "┫"}, {"┗", "┻", "┛"}}},
    .stones = {{"●", "○"}, {"★", "☆"}, {"◆", "◇"}},
    .star_point = "┼",
    .hint = "✱",
    .lit_point = "□",
    .lit_box = "◆",
    .brush = BRUSH_HALF_BLOCKS,
    .empty_cell = "·",
    .bullet = "•",
    .pointer = "▸",
    .previous = "‹",
    .next = "›",
    .ellipsis = "…",
};

// East Asian terminals may draw solid lines and blocks two columns wide, but none of these.
static const Glyphs EAST_ASIAN = {
    .thin = {"╌", "╎", {{"∙", "∙", "∙"}, {"∙", "∙", "∙"}, {"∙", "∙", "∙"}}},
    .thick = {"╍", "╏", {{"▪", "▪", "▪"}, {"▪", "▪", "▪"}, {"▪", "▪", "▪"}}},
    .stones = {{"X", "O"}, {"X", "O"}, {"X", "O"}},
    .star_point = "▪",
    .hint = "✱",
    .lit_point = "⋅",
    .lit_box = "✦",
    .brush = BRUSH_BRAILLE,
    .empty_cell = "⋅",
    .bullet = "∙",
    .pointer = "▸",
    .previous = "‹",
    .next = "›",
    .ellipsis = "⋯",
};

static const Glyphs ASCII = {
    .thin = {"-", "|", {{"+", "+", "+"}, {"+", "+", "+"}, {"+", "+", "+"}}},
    .thick = {"=", "#", {{"#", "#", "#"}, {"#", "#", "#"}, {"#", "#", "#"}}},
    .stones = {{"X", "O"}, {"X", "O"}, {"X", "O"}},
    .star_point = ":",
    .hint = "*",
    .lit_point = ".",
    .lit_box = "~",
    .brush = BRUSH_LETTERS,
    .empty_cell = ".",
    .bullet = "*",
    .pointer = ">",
    .previous = "<",
    .next = ">",
    .ellipsis = "~",
};

// One of each kind of UNICODE's characters whose width is ambiguous.
static const char SAMPLE[] = "─╭━▀█·•…●★";

enum { SAMPLE_CHARACTERS = 10 };

static bool is_east_asian(void)
{
    static const char *const VARIABLES[] = {"LANGUAGE", "LC_ALL", "LC_CTYPE", "LC_MESSAGES",
                                            "LANG"};
    static const char *const LANGUAGES[] = {"zh", "ja", "ko"};
    for (size_t i = 0; i < COUNT_OF(VARIABLES); i++) {
        const char *locale = getenv(VARIABLES[i]);
        for (size_t j = 0; locale && j < COUNT_OF(LANGUAGES); j++)
            if (strncmp(locale, LANGUAGES[j], strlen(LANGUAGES[j])) == 0)
                return true;
    }
    return false;
}

const Glyphs *glyphs_choose(bool ascii)
{
    if (ascii)
        return &ASCII;
    return is_east_asian() ? &EAST_ASIAN : &UNICODE;
}

const char *glyphs_sample(const Glyphs *glyphs)
{
    return glyphs == &EAST_ASIAN ? SAMPLE : NULL;
}

const Glyphs *glyphs_for_sample_width(int width)
{
    return width == SAMPLE_CHARACTERS ? &UNICODE : &EAST_ASIAN;
}
