#include "screen/canvas/glyphs.h"

#include "text.h"

#include <stdlib.h>
#include <string.h>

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
