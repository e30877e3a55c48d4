// A stone is one character, so that it is round and lies on its crossing in any font. Discs made of
// block characters show seams, and terminals clip or lack the two-column circles.
//
// A marker never replaces a stone: it flanks it, in a shape of its own, since there may be no
// colour. Neighbours share the column between them, where the marker drawn later wins.
#include "screen/stones.h"

#include "screen/canvas.h"
#include "words/game.h"

enum {
    STARRED_SIDE = 9, // the shortest that has star points in its corners
    WIDE_SIDE = 12,   // from here on they lie on the fourth line, not the third
    LONG_SIDE = 17,   // and from here on also half-way between the corners
};

typedef struct {
    const Picture *picture;
    const BoardLayout *layout;
} Board;

static bool is_wooden(const BoardLayout *layout)
{
    return theme_has_wood() && !layout->faded;
}

// Otherwise a dot stands for each crossing: only solid lines in a colour of their own are quiet.
static bool has_lines(const BoardLayout *layout)
{
    return is_wooden(layout) && canvas_glyphs()->brush == BRUSH_HALF_BLOCKS;
}

static BoardColour background_of(Board board, int cell)
{
    if (cell_list_has(&board.picture->winning, cell))
        return BOARD_WINNING;
    return cell_list_has(&board.picture->lit, cell) ? BOARD_LIT : BOARD_WOOD;
}

static Style style_at(Board board, int cell, BoardColour colour, Style without_wood)
{
    return is_wooden(board.layout) ? theme_pair(colour, background_of(board, cell)) : without_wood;
}

static bool is_middle(int line, int side)
{
    return 2 * line + 1 == side;
}

static bool is_star_line(int line, int side)
{
    int from_edge = side >= WIDE_SIDE ? 3 : 2;
    return side >= STARRED_SIDE && (smaller(line, side - 1 - line) == from_edge ||
                                    (side >= LONG_SIDE && is_middle(line, side)));
}

static bool is_star_point(const BoardLayout *layout, int cell)
{
    int column = cell % layout->columns;
    int row = cell / layout->columns;
    return (is_middle(column, layout->columns) && is_middle(row, layout->rows)) ||
           (is_star_line(column, layout->columns) && is_star_line(row, layout->rows));
}

static void draw_empty_board(const BoardLayout *layout)
{
    const Glyphs *glyphs = canvas_glyphs();
    Rect lines = {layout->grid.x + 1, layout->grid.y, (layout->columns - 1) * layout->step.x + 1,
                  layout->rows};
    Style style = is_wooden(layout) ? theme_pair(BOARD_STAR, BOARD_WOOD) : STYLE_FAINT;
    canvas_fill(layout->grid, style);
    if (has_lines(layout))
        canvas_grid(lines, layout->columns - 1, layout->rows - 1, &glyphs->thin,
                    theme_pair(BOARD_LINE, BOARD_WOOD));
    for (int cell = 0; cell < layout->columns * layout->rows; cell++) {
        Point centre = board_layout_centre(layout, cell);
        if (is_star_point(layout, cell))
            canvas_put(centre, style, has_lines(layout) ? glyphs->bullet : glyphs->star_point);
        else if (!has_lines(layout))
            canvas_put(centre, style, glyphs->empty_cell);
    }
}

// `flanks` has the left one and the right one.
static void draw_flanks(Board board, int cell, BoardColour colour, const wchar_t *flanks)
{
    Rect room = board_layout_cell(board.layout, cell);
    Style style = style_at(board, cell, colour, STYLE_STRONG);
    canvas_character((Point){room.x - 1, room.y}, style, flanks[0]);
    canvas_character((Point){room.x + room.width, room.y}, style, flanks[1]);
}

static void draw_empty_cell(Board board, int cell)
{
    static const struct {
        const char *text;
        BoardColour colour;
        Style without_wood;
    } MARKERS[] = {
        [MARKER_WINS] = {"+", BOARD_GREEN, STYLE_GOOD},
        [MARKER_DRAWS] = {"=", BOARD_BLACK, STYLE_STRONG},
        [MARKER_LOSES] = {"-", BOARD_RED, STYLE_WARNING},
        [MARKER_SAVES] = {"!", BOARD_BLUE, STYLE_GOOD},
    };
    const Picture *picture = board.picture;
    Point centre = board_layout_centre(board.layout, cell);
    CellMarker marker = picture->markers[cell];
    const char *advice = picture_candidate(picture, cell);
    if (!advice && cell == picture->recommended)
        advice = canvas_glyphs()->hint;
    if (cell_list_has(&picture->forbidden, cell))
        canvas_put(centre, style_at(board, cell, BOARD_RED, STYLE_WARNING),
                   canvas_glyphs()->forbidden);
    else if (advice) // reversed, or an asterisk would pass for a stone
        canvas_put(centre,
                   is_wooden(board.layout) ? theme_pair(BOARD_WHITE, BOARD_BLUE) : STYLE_SELECTED,
                   advice);
    else if (marker != MARKER_NONE)
        canvas_put(centre,
                   style_at(board, cell, MARKERS[marker].colour, MARKERS[marker].without_wood),
                   MARKERS[marker].text);
    else if (background_of(board, cell) != BOARD_WOOD)
        canvas_put(centre, style_at(board, cell, BOARD_BLUE, STYLE_STRONG),
                   canvas_glyphs()->lit_point);
}

static bool has_round_stones(const BoardLayout *layout)
{
    return words_have_stones((Rules){.width = layout->columns, .height = layout->rows});
}

static void draw_stone(const BoardLayout *layout, Point at, Mark side, BoardColour background)
{
    const char *round = side == MARK_O && layout->faded ? "○" : "●";
    Style on_wood = theme_pair(side == MARK_X ? BOARD_BLACK : BOARD_WHITE, background);
    canvas_put(at, is_wooden(layout) ? on_wood : theme_of_mark(side),
               has_round_stones(layout) ? round : words_mark(side));
}

static void draw_cell(Board board, int cell)
{
    const Picture *picture = board.picture;
    Mark side = picture->cells[cell];
    Rect room = board_layout_cell(board.layout, cell);
    Point at = {room.x, room.y};
    int number = picture->numbers[cell];
    Style tile = side == MARK_X ? STYLE_X_WINS : STYLE_O;
    if (is_wooden(board.layout))
        tile = side == MARK_X ? theme_pair(BOARD_WHITE, BOARD_BLACK)
                              : theme_pair(BOARD_BLACK, BOARD_WHITE);
    if (side == MARK_NONE)
        draw_empty_cell(board, cell);
    else if (number > 0 && room.width > 1)
        canvas_put(at, tile, phrase(number < 10 ? "%-2d" : "%02d", number % 100).text);
    else if (number > 0 && number > picture->last_number - LAST_DIGITS)
        canvas_put(at, tile, phrase("%d", number % LAST_DIGITS).text);
    else
        draw_stone(board.layout, at, side, background_of(board, cell));
}

void stones_draw(const Picture *picture, const BoardLayout *layout)
{
    Board board = {picture, layout};
    int last = picture->last_move;
    draw_empty_board(layout);
    for (int cell = 0; cell < layout->columns * layout->rows; cell++) {
        BoardColour background = background_of(board, cell);
        draw_cell(board, cell);
        if (background != BOARD_WOOD)
            draw_flanks(board, cell, BOARD_BLUE, background == BOARD_WINNING ? L"==" : L"::");
    }
    if (last != NO_CELL)
        draw_flanks(board, last, BOARD_RED, L"()");
    if (picture->outlined != NO_CELL)
        draw_flanks(board, picture->outlined, picture->outlined_by ? BOARD_BLUE : BOARD_BLACK,
                    picture->outlined == last ? L"{}" : L"[]");
}

void stones_draw_side(const BoardLayout *layout, Point at, Mark side)
{
    if (is_wooden(layout))
        canvas_fill((Rect){at.x, at.y, STONES_SIDE_WIDTH, 1}, theme_pair(BOARD_LINE, BOARD_WOOD));
    draw_stone(layout, (Point){at.x + 1, at.y}, side, BOARD_WOOD);
}
