#include "screen/board/stone.h"

#include "game/words.h"
#include "screen/canvas.h"

#include <wchar.h>

// A disc, row by row. There are blocks only for the lower part of a character, so its lower rows
// give what is not covered, and are drawn in reverse.
static const wchar_t *const DISCS[][STONE_LARGE] = {
    [STONE_MEDIUM] = {L"▂▄▂", L"▂ ▂"},
    [STONE_LARGE] = {L"▂▅▆▅▂", L"     ", L"▆▃▂▃▆"},
};

static Paint own_paint(const Stone *stone)
{
    if (stone->wins && stone->size != STONE_SMALL)
        return PAINT_GREEN;
    return stone->mark == MARK_X ? PAINT_BLACK : PAINT_WHITE;
}

// A small stone has no room on it for what is said of it.
static Paint ground_paint(const Stone *stone)
{
    if (stone->size != STONE_SMALL)
        return PAINT_WOOD;
    return stone->wins ? PAINT_LIME : stone->is_last ? PAINT_RED : PAINT_WOOD;
}

// The stone's colour on the ground.
static Style upright_style(const Stone *stone)
{
    return stone->painted ? theme_painted(own_paint(stone), ground_paint(stone))
                          : theme_of_mark(stone->mark);
}

// `ink` on the stone's colour.
static Style reversed_style(const Stone *stone, Paint ink)
{
    if (stone->painted)
        return theme_painted(ink, own_paint(stone));
    return stone->mark == MARK_X ? STYLE_X_WINS : STYLE_O_WINS;
}

static bool is_hollow(const Stone *stone)
{
    return !stone->painted && stone->mark == MARK_O;
}

// Its letter is quiet; whatever else is written on it is not.
static Paint face_paint(const Stone *stone)
{
    if (own_paint(stone) == PAINT_GREEN)
        return PAINT_WHITE;
    if (stone->number > 0)
        return stone->mark == MARK_X ? PAINT_WHITE : PAINT_BLACK;
    if (stone->is_last)
        return PAINT_RED;
    return stone->mark == MARK_X ? PAINT_COAL : PAINT_SILVER;
}

static Style face_style(const Stone *stone)
{
    return is_hollow(stone) ? upright_style(stone) : reversed_style(stone, face_paint(stone));
}

// The last digit lies in the centre.
static void draw_number(const Stone *stone, Point centre)
{
    Phrase digits = phrase("%d", stone->number);
    centre.x -= canvas_width(digits.text) > 1;
    canvas_put(centre, face_style(stone), digits.text);
}

static const char *face_of(const Stone *stone)
{
    if (stone->is_last)
        return canvas_glyphs()->stones.last;
    return stone->wins && !stone->painted ? canvas_glyphs()->stones.winning
                                          : words_mark(stone->mark);
}

static void draw_small(const Stone *stone, Point centre)
{
    const Stones *glyphs = &canvas_glyphs()->stones;
    const char *white = stone->painted ? glyphs->white : glyphs->hollow;
    bool stands_out = !stone->painted && (stone->is_last || stone->wins);
    canvas_put(centre, stands_out ? reversed_style(stone, PAINT_WOOD) : upright_style(stone),
               stone->mark == MARK_X ? glyphs->black : white);
}

static void draw_disc(const Stone *stone, Point centre)
{
    for (int row = 0; row < (int)stone->size; row++) {
        const wchar_t *blocks = DISCS[stone->size][row];
        int width = (int)wcslen(blocks);
        Style style = row == 0 ? upright_style(stone) : reversed_style(stone, ground_paint(stone));
        for (int i = 0; i < width; i++)
            canvas_character((Point){centre.x - width / 2 + i, centre.y - 1 + row}, style,
                             blocks[i]);
    }
}

static void draw_body(const Stone *stone, Point centre)
{
    bool has_blocks = canvas_glyphs()->brush == BRUSH_HALF_BLOCKS;
    Rect row = {centre.x - 1, centre.y, 3, 1};
    if (is_hollow(stone) && has_blocks && stone->size == STONE_LARGE) {
        canvas_fill(row, STYLE_PLAIN);
        canvas_grid(rect_inset(row, -1, -1), 1, 1, &canvas_glyphs()->thin, upright_style(stone));
    } else if (is_hollow(stone)) {
        canvas_text(row, ALIGN_LEFT, upright_style(stone), "( )");
    } else if (has_blocks) {
        draw_disc(stone, centre);
    } else {
        canvas_fill(row, face_style(stone));
    }
}

void stone_draw(const Stone *stone, Point centre)
{
    if (stone->size != STONE_SMALL)
        draw_body(stone, centre);
    if (stone->number > 0)
        draw_number(stone, centre);
    else if (stone->size == STONE_SMALL)
        draw_small(stone, centre);
    else
        canvas_put(centre, face_style(stone), face_of(stone));
}
