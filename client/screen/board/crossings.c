#include "screen/board/crossings.h"

#include "screen/board/stone.h"
#include "screen/canvas.h"

enum {
    STARRED_SIDE = 9, // the shortest that has star points in its corners
    WIDE_SIDE = 12,   // from here on they lie on the fourth line, not the third
    LONG_SIDE = 17,   // and from here on also half-way between the corners
};

typedef struct {
    const Picture *picture;
    const BoardLayout *layout;
    bool painted;
    StoneSize size;
} Board;

static Style on_wood(const Board *board, Paint ink, Style unpainted)
{
    return board->painted ? theme_painted(ink, PAINT_WOOD) : unpainted;
}

// Otherwise a dot stands for each crossing: only solid lines in a colour of their own are quiet.
static bool has_lines(const Board *board)
{
    return board->painted && canvas_glyphs()->brush == BRUSH_HALF_BLOCKS;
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

static void draw_lines(const BoardLayout *layout)
{
    Point first = board_layout_centre(layout, 0);
    Point last = board_layout_centre(layout, layout->columns * layout->rows - 1);
    Rect lines = {first.x, smaller(first.y, last.y), last.x - first.x + 1,
                  (layout->rows - 1) * layout->step.y + 1};
    canvas_grid(lines, layout->columns - 1, layout->rows - 1, &canvas_glyphs()->thin,
                theme_painted(PAINT_LINE, PAINT_WOOD));
}

static void draw_empty_board(const Board *board)
{
    const BoardLayout *layout = board->layout;
    canvas_fill(layout->grid, on_wood(board, PAINT_LINE, STYLE_PLAIN));
    if (has_lines(board))
        draw_lines(layout);
    for (int cell = 0; cell < layout->columns * layout->rows; cell++) {
        Point centre = board_layout_centre(layout, cell);
        Style style = on_wood(board, PAINT_STAR, STYLE_FAINT);
        if (is_star_point(layout, cell))
            canvas_put(centre, style,
                       has_lines(board) ? canvas_glyphs()->bullet
                                        : canvas_glyphs()->stones.star_point);
        else if (!has_lines(board))
            canvas_put(centre, style, canvas_glyphs()->empty_cell);
    }
}

static void draw_outline(const Board *board, int cell)
{
    Point centre = board_layout_centre(board->layout, cell);
    int reach = board->layout->step.x / 2;
    Paint paint = board->picture->outlined_by == MARK_NONE ? PAINT_STAR : PAINT_BLUE;
    Style style = on_wood(board, paint, STYLE_STRONG);
    if (board->size == STONE_SMALL || canvas_glyphs()->brush != BRUSH_HALF_BLOCKS) {
        canvas_put((Point){centre.x - reach, centre.y}, style, "[");
        canvas_put((Point){centre.x + reach, centre.y}, style, "]");
        return;
    }
    for (int down = -1; down <= 1; down += 2)
        for (int across = -1; across <= 1; across += 2)
            canvas_put((Point){centre.x + across * reach, centre.y + down}, style,
                       canvas_glyphs()->thick.joints[down + 1][across + 1]);
}

static void draw_sign(const Board *board, int cell)
{
    static const struct {
        const char *text;
        Paint paint;
        Style unpainted;
    } LOOKS[] = {
        [MARKER_WINS] = {"+", PAINT_GREEN, STYLE_GOOD},
        [MARKER_DRAWS] = {"=", PAINT_BLACK, STYLE_STRONG},
        [MARKER_LOSES] = {"-", PAINT_RED, STYLE_WARNING},
        [MARKER_SAVES] = {"!", PAINT_BLUE, STYLE_GOOD},
    };
    CellMarker sign = board->picture->signs[cell];
    Point centre = board_layout_centre(board->layout, cell);
    Rect room = rect_inset((Rect){centre.x, centre.y, 1, 1}, -(board->size != STONE_SMALL), 0);
    bool recommended = cell == board->picture->recommended;
    if (!recommended && sign == MARKER_NONE)
        return;
    Style best = board->painted ? theme_painted(PAINT_WHITE, PAINT_GREEN) : STYLE_GOOD;
    Style style = recommended ? best : on_wood(board, LOOKS[sign].paint, LOOKS[sign].unpainted);
    canvas_fill(room, style);
    canvas_put(centre, style, recommended ? "*" : LOOKS[sign].text);
}

static void draw_cell(const Board *board, int cell)
{
    const Picture *picture = board->picture;
    if (picture->cells[cell] == MARK_NONE) {
        draw_sign(board, cell);
        return;
    }
    Stone stone = {.mark = picture->cells[cell],
                   .size = board->size,
                   .painted = board->painted,
                   .is_last = cell == picture->last_move,
                   .wins = cell_list_has(&picture->winning, cell),
                   .number = picture->numbers[cell]};
    stone_draw(&stone, board_layout_centre(board->layout, cell));
}

void crossings_draw(const Picture *picture, const BoardLayout *layout, bool faded)
{
    Board board = {picture, layout, theme_has_paints() && !faded,
                   faded ? STONE_SMALL : (StoneSize)layout->step.y};
    draw_empty_board(&board);
    if (picture->outlined != NO_CELL)
        draw_outline(&board, picture->outlined);
    for (int cell = 0; cell < layout->columns * layout->rows; cell++)
        draw_cell(&board, cell);
}
