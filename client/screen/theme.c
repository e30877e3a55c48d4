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
} STYLES[STYLE_FIRST_PAIR] = {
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

static const short PALETTE[BOARD_COLOURS] = {
    [BOARD_WOOD] = 179,  [BOARD_LINE] = 137,   [BOARD_STAR] = 94, [BOARD_BLACK] = 233,
    [BOARD_SLATE] = 238, [BOARD_WHITE] = 231,  [BOARD_RED] = 124, [BOARD_GREEN] = 22,
    [BOARD_BLUE] = 20,   [BOARD_WINNING] = 37, [BOARD_LIT] = 75,
};

_Static_assert(STYLE_FIRST_PAIR + BOARD_COLOURS * BOARD_COLOURS <= STYLE_UNDERLINED,
               "a style is also the number of its colour pair, which must fit in an attr_t");

static bool coloured;
static bool has_wood;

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

static bool init_board_pairs(void)
{
    for (BoardColour foreground = 0; foreground < BOARD_COLOURS; foreground++)
        for (BoardColour background = 0; background < BOARD_COLOURS; background++)
            if (init_extended_pair((int)theme_pair(foreground, background),
                                   from_palette(PALETTE[foreground]),
                                   from_palette(PALETTE[background])) != OK)
                return false;
    return true;
}

void theme_start(void)
{
    const char *no_colour = getenv("NO_COLOR");
    coloured = (!no_colour || !*no_colour) && has_colors() && start_color() == OK &&
               use_default_colors() == OK;
    for (int style = STYLE_PLAIN + 1; coloured && style < STYLE_FIRST_PAIR; style++) {
        int colour =
            COLORS < PALETTE_SIZE ? STYLES[style].basic_colour : from_palette(STYLES[style].colour);
        coloured = init_extended_pair(style, colour, DEFAULT_COLOUR) == OK;
    }
    has_wood = coloured && COLORS >= PALETTE_SIZE && init_board_pairs();
}

attr_t theme_attributes(Style style)
{
    attr_t underline = style & STYLE_UNDERLINED ? A_UNDERLINE : 0;
    style %= STYLE_UNDERLINED;
    if (style >= STYLE_FIRST_PAIR) {
        bool is_line = (style - STYLE_FIRST_PAIR) / BOARD_COLOURS == BOARD_LINE;
        return (is_line ? A_NORMAL : A_BOLD) | (attr_t)COLOR_PAIR(style);
    }
    attr_t attributes = STYLES[style].attributes | underline;
    if (style == STYLE_FAINT && (!coloured || COLORS < PALETTE_SIZE))
        attributes |= A_DIM;
    if (style == STYLE_GOOD && coloured && COLORS < PALETTE_SIZE)
        attributes &= ~A_BOLD; // bright cyan vanishes on white
    return coloured ? attributes | (attr_t)COLOR_PAIR(style) : attributes;
}

bool theme_has_wood(void)
{
    return has_wood;
}

Style theme_pair(BoardColour foreground, BoardColour background)
{
    return (Style)(STYLE_FIRST_PAIR + foreground * BOARD_COLOURS + background);
}

Style theme_of_mark(Mark mark)
{
    return mark == MARK_NONE ? STYLE_STRONG : mark == MARK_X ? STYLE_X : STYLE_O;
}

static const Glyphs UNICODE = {
    .thin = {"─", "│", {{"╭", "┬", "╮"}, {"├", "┼", "┤"}, {"╰", "┴", "╯"}}},
    .thick = {"━", "┃", {{"┏", "┳", "┓"}, {"┣", "╋", "┫"}, {"┗", "┻", "┛"}}},
    .star_point = "┼",
    .hint = "✱",
    .forbidden = "×",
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
    .star_point = "▪",
    .hint = "✱",
    .forbidden = "#",
    .lit_point = "⋅",
    .lit_box = "✦",
    .brush = BRUSH_BRAILLE,
    .empty_cell = "⋅",
    .bullet = "∙",
    .pointer = "▸",
    .previous = "‹",
    .next = "›",
    .ellipsis = "⋯",
    .sample = "─╭━▀█·•…●×", // one of each kind of UNICODE's characters whose width is ambiguous
};

static const Glyphs ASCII = {
    .thin = {"-", "|", {{"+", "+", "+"}, {"+", "+", "+"}, {"+", "+", "+"}}},
    .thick = {"=", "#", {{"#", "#", "#"}, {"#", "#", "#"}, {"#", "#", "#"}}},
    .star_point = ",",
    .hint = "*",
    .forbidden = "#",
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

const Glyphs *glyphs_for_sample_width(int width)
{
    enum { SAMPLE_CHARACTERS = 10 };
    return width == SAMPLE_CHARACTERS ? &UNICODE : &EAST_ASIAN;
}
