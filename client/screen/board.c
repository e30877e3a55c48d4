#include "screen/board.h"

#include "screen/canvas.h"
#include "words/game.h"

#include <math.h>

static const struct {
    const char *word;
    const char *symbol;
    Style style;
    BoardColour colour; // on wood
} MARKERS[] = {
    [MARKER_WINS] = {N_("win"), "+", STYLE_GOOD, BOARD_GREEN},
    [MARKER_DRAWS] = {N_("draw"), "=", STYLE_PLAIN, BOARD_BLACK},
    [MARKER_LOSES] = {N_("loss"), "-", STYLE_WARNING, BOARD_RED},
    [MARKER_SAVES] = {"!", "!", STYLE_GOOD, BOARD_BLUE},
};

// Marks in boxes

typedef enum { SHAPE_CROSS = 'X', SHAPE_RING = 'O' } Shape;

// In radii of the mark.
static const double CROSS_ABOVE = 0.28; // uneven, to give coarse dots a slim waist
static const double CROSS_BELOW = 0.18;
static const double RING_INSIDE = 0.56;
static const double RING_OUTSIDE = 1.02;

// How many dots one character holds, across and down.
static const Point DOTS[] = {
    [BRUSH_HALF_BLOCKS] = {1, 2}, [BRUSH_BRAILLE] = {2, 4}, [BRUSH_LETTERS] = {1, 1}};

// `x` and `y` are distances from the centre, in radii.
static bool covers(Shape shape, double x, double y)
{
    if (shape == SHAPE_CROSS)
        return x < 1 && y < 1 && y - x <= CROSS_ABOVE && x - y <= CROSS_BELOW;
    double distance = hypot(x, y);
    return distance >= RING_INSIDE && distance <= RING_OUTSIDE;
}

// A bit for each dot of the character at `place` that the shape covers, in reading order.
static unsigned covered_dots(Rect cell, Point place, Shape shape, Brush brush)
{
    Point dots = DOTS[brush];
    // In columns, each half a row. Dots finer than a row can leave a margin.
    double radius = dots.y > 1 && cell.height > 2 ? cell.height - 1 : cell.height;
    unsigned bits = 0;
    for (int row = 0; row < dots.y; row++) {
        for (int column = 0; column < dots.x; column++) {
            double x = place.x + (column + 0.5) / dots.x - cell.width / 2.0;
            double y = 2 * (place.y + (row + 0.5) / dots.y) - cell.height;
            if (covers(shape, fabs(x) / radius, fabs(y) / radius))
                bits |= 1U << (row * dots.x + column);
        }
    }
    return bits;
}

static wchar_t braille(unsigned dots)
{
    static const wchar_t PATTERNS[] = L"⠁⠈⠂⠐⠄⠠⡀⢀";
    wchar_t pattern = 0;
    for (int i = 0; PATTERNS[i]; i++)
        if (dots & 1U << i)
            pattern |= PATTERNS[i];
    return pattern;
}

static wchar_t character_for(unsigned dots, Shape shape, Brush brush)
{
    if (brush == BRUSH_HALF_BLOCKS)
        return L" ▀▄█"[dots];
    return brush == BRUSH_BRAILLE ? braille(dots) : (wchar_t)shape;
}

// Draws an X or an O as large as its box allows.
static void draw_shape(Rect cell, Shape shape, Style style)
{
    Brush brush = canvas_glyphs()->brush;
    if (cell.height == 1 || (cell.height == 2 && brush == BRUSH_LETTERS)) {
        canvas_character((Point){cell.x + (cell.width - 1) / 2, cell.y + cell.height / 2}, style,
                         (wchar_t)shape);
        return;
    }
    for (int y = 0; y < cell.height; y++) {
        for (int x = 0; x < cell.width; x++) {
            unsigned dots = covered_dots(cell, (Point){x, y}, shape, brush);
            if (dots)
                canvas_character((Point){cell.x + x, cell.y + y}, style,
                                 character_for(dots, shape, brush));
        }
    }
}

static Style style_of_mark(const Picture *picture, int cell)
{
    Mark mark = picture->cells[cell];
    if (cell_list_has(&picture->winning, cell))
        return mark == MARK_X ? STYLE_X_WINS : STYLE_O_WINS;
    return theme_of_mark(mark);
}

static void draw_mark(const Picture *picture, int cell, Rect room)
{
    Mark mark = picture->cells[cell];
    Style style = style_of_mark(picture, cell);
    int number = picture->numbers[cell];
    canvas_fill(room, style);
    if (number > 0 && room.height == 1) {
        canvas_text(room, ALIGN_CENTRE, style, phrase("%s%d", words_mark(mark), number).text);
        return;
    }
    draw_shape(room, mark == MARK_X ? SHAPE_CROSS : SHAPE_RING, style);
    if (number > 0)
        canvas_text(room, ALIGN_LEFT, style, phrase("%d", number).text);
    if (cell == picture->last_move && room.height > 1) {
        canvas_put((Point){room.x + room.width - 1, room.y}, style, canvas_glyphs()->bullet);
    } else if (cell == picture->last_move) {
        canvas_text(room, ALIGN_LEFT, style, "(");
        canvas_text(room, ALIGN_RIGHT, style, ")");
    }
}

static void draw_empty_cell(const Picture *picture, const BoardLayout *layout, int cell)
{
    Rect room = board_layout_cell(layout, cell);
    Rect middle = rect_row(room, room.height / 2);
    bool large = room.height > 1;
    bool has_digits = rules_have_digits((Rules){.width = layout->columns, .height = layout->rows});
    CellMarker marker = picture->markers[cell];
    const char *candidate = picture->letters[cell];
    bool is_recommended = cell == picture->recommended && !*candidate;
    if (is_recommended && !large)
        canvas_text(middle, ALIGN_CENTRE, STYLE_GOOD, "*");
    else if (marker != MARKER_NONE)
        canvas_text(middle, ALIGN_CENTRE, MARKERS[marker].style,
                    large ? _(MARKERS[marker].word) : MARKERS[marker].symbol);
    else if (picture->takes_moves && has_digits)
        canvas_text(middle, ALIGN_CENTRE, STYLE_FAINT, phrase("%d", cell + 1).text);

    if (*candidate)
        canvas_text(room, ALIGN_LEFT, STYLE_GOOD_SELECTED, candidate);
    else if (is_recommended && large)
        canvas_text(rect_row(middle, -1), ALIGN_CENTRE, STYLE_GOOD,
                    picture->is_hint ? _("hint") : _("better"));
}

// In the bottom corners, which no mark reaches. A box of one row has only its last column free.
static void draw_lit(Rect room)
{
    Rect row = rect_row(room, room.height - 1);
    canvas_text(row, ALIGN_RIGHT, STYLE_GOOD, canvas_glyphs()->lit_box);
    if (room.height > 1)
        canvas_text(row, ALIGN_LEFT, STYLE_GOOD, canvas_glyphs()->lit_box);
}

static void boxes_draw(const Picture *picture, const BoardLayout *layout)
{
    canvas_grid(layout->grid, layout->columns, layout->rows, &canvas_glyphs()->thin, STYLE_FAINT);
    for (int cell = 0; cell < layout->columns * layout->rows; cell++) {
        if (picture->cells[cell] == MARK_NONE)
            draw_empty_cell(picture, layout, cell);
        else
            draw_mark(picture, cell, board_layout_cell(layout, cell));
        if (cell_list_has(&picture->lit, cell))
            draw_lit(board_layout_cell(layout, cell));
    }
    if (picture->outlined == NO_CELL)
        return;
    canvas_grid(rect_inset(board_layout_cell(layout, picture->outlined), -1, -1), 1, 1,
                &canvas_glyphs()->thick,
                picture->outlined_by ? theme_of_mark(picture->outlined_by) : STYLE_FAINT);
}

// Stones
//
// A stone is one character, so that it is round and lies on its crossing in any font. Discs made of
// block characters show seams, and terminals clip or lack the two-column circles.
//
// A marker never replaces a stone: it flanks it, in a shape of its own, since there may be no
// colour. Neighbours share the column between them, where the marker drawn later wins.

enum {
    SIDE_WIDTH = 3,   // a stone on a piece of the board
    STARRED_SIDE = 9, // the shortest that has star points in its corners
    WIDE_SIDE = 12,   // from here on they lie on the fourth line, not the third
    LONG_SIDE = 17,   // and from here on also half-way between the corners
};

typedef struct {
    const Picture *picture;
    const BoardLayout *layout;
} Board;

bool board_is_wooden(const BoardLayout *layout)
{
    return !layout->boxed && theme_has_wood() && !layout->faded;
}

// Otherwise a dot stands for each crossing: only solid lines in a colour of their own are quiet.
static bool has_lines(const BoardLayout *layout)
{
    return board_is_wooden(layout) && canvas_glyphs()->brush == BRUSH_HALF_BLOCKS;
}

static BoardColour background_of(Board board, int cell)
{
    if (cell_list_has(&board.picture->winning, cell))
        return BOARD_WINNING;
    return cell_list_has(&board.picture->lit, cell) ? BOARD_LIT : BOARD_WOOD;
}

static Style style_at(Board board, int cell, BoardColour colour, Style without_wood)
{
    return board_is_wooden(board.layout) ? theme_pair(colour, background_of(board, cell))
                                         : without_wood;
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
    Style style = board_is_wooden(layout) ? theme_pair(BOARD_STAR, BOARD_WOOD) : STYLE_FAINT;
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

static void draw_empty_crossing(Board board, int cell)
{
    const Picture *picture = board.picture;
    Point centre = board_layout_centre(board.layout, cell);
    CellMarker marker = picture->markers[cell];
    const char *advice = picture->letters[cell];
    if (!*advice && cell == picture->recommended)
        advice = canvas_glyphs()->hint;
    if (cell_list_has(&picture->forbidden, cell))
        canvas_put(centre, style_at(board, cell, BOARD_RED, STYLE_WARNING),
                   canvas_glyphs()->forbidden);
    else if (*advice) // reversed, or an asterisk would pass for a stone
        canvas_put(centre,
                   board_is_wooden(board.layout) ? theme_pair(BOARD_WHITE, BOARD_BLUE)
                                                 : STYLE_SELECTED,
                   advice);
    else if (marker != MARKER_NONE)
        canvas_put(centre, style_at(board, cell, MARKERS[marker].colour, MARKERS[marker].style),
                   MARKERS[marker].symbol);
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
    canvas_put(at, board_is_wooden(layout) ? on_wood : theme_of_mark(side),
               has_round_stones(layout) ? round : words_mark(side));
}

static void draw_crossing(Board board, int cell)
{
    const Picture *picture = board.picture;
    Mark side = picture->cells[cell];
    Rect room = board_layout_cell(board.layout, cell);
    Point at = {room.x, room.y};
    int number = picture->numbers[cell];
    Style tile = side == MARK_X ? STYLE_X_WINS : STYLE_O;
    if (board_is_wooden(board.layout))
        tile = side == MARK_X ? theme_pair(BOARD_WHITE, BOARD_BLACK)
                              : theme_pair(BOARD_BLACK, BOARD_WHITE);
    if (side == MARK_NONE)
        draw_empty_crossing(board, cell);
    else if (number > 0 && room.width > 1)
        canvas_put(at, tile, phrase(number < 10 ? "%-2d" : "%02d", number % 100).text);
    else if (number > 0 && number > picture->last_number - LAST_DIGITS)
        canvas_put(at, tile, phrase("%d", number % LAST_DIGITS).text);
    else
        draw_stone(board.layout, at, side, background_of(board, cell));
}

static void stones_draw(const Picture *picture, const BoardLayout *layout)
{
    Board board = {picture, layout};
    int last = picture->last_move;
    draw_empty_board(layout);
    for (int cell = 0; cell < layout->columns * layout->rows; cell++) {
        BoardColour background = background_of(board, cell);
        draw_crossing(board, cell);
        if (background == BOARD_WINNING)
            draw_flanks(board, cell, picture->cells[cell] == MARK_X ? BOARD_WHITE : BOARD_BLACK,
                        L"==");
        else if (background == BOARD_LIT)
            draw_flanks(board, cell, BOARD_BLUE, L"::");
    }
    if (last != NO_CELL)
        draw_flanks(board, last, BOARD_RED, L"()");
    if (picture->outlined != NO_CELL)
        draw_flanks(board, picture->outlined, picture->outlined_by ? BOARD_BLUE : BOARD_BLACK,
                    picture->outlined == last ? L"{}" : L"[]");
}

// Either

static void draw_coordinates(const BoardLayout *board, int outlined)
{
    for (int column = 0; column < board->columns; column++) {
        bool strong = outlined != NO_CELL && outlined % board->columns == column;
        canvas_character((Point){board_layout_centre(board, column).x, board->grid.y - 1},
                         strong ? STYLE_STRONG : STYLE_FAINT, (wchar_t)('a' + column));
    }
    for (int row = 0; row < board->rows; row++) {
        Point first = board_layout_centre(board, row * board->columns);
        bool strong = outlined != NO_CELL && outlined / board->columns == row;
        canvas_put((Point){board->grid.x - board->label_width, first.y},
                   strong ? STYLE_STRONG : STYLE_FAINT, phrase("%2d", row + 1).text);
    }
}

void board_draw(const Picture *picture, const BoardLayout *board)
{
    if (board->label_width > 0)
        draw_coordinates(board, picture->outlined);
    if (board->boxed)
        boxes_draw(picture, board);
    else
        stones_draw(picture, board);
}

int board_side_width(const BoardLayout *board)
{
    return board->boxed ? 1 : SIDE_WIDTH;
}

int board_draw_side(const BoardLayout *board, Point at, Mark side)
{
    if (board->boxed)
        canvas_put(at, theme_of_mark(side), words_mark(side));
    else if (board_is_wooden(board))
        canvas_fill((Rect){at.x, at.y, SIDE_WIDTH, 1}, theme_pair(BOARD_LINE, BOARD_WOOD));
    if (!board->boxed)
        draw_stone(board, (Point){at.x + 1, at.y}, side, BOARD_WOOD);
    return board_side_width(board);
}

Style board_side_style(const BoardLayout *board, Mark side)
{
    return !board->boxed && theme_has_wood() ? STYLE_STRONG : theme_of_mark(side);
}

Phrase board_legend(const BoardLayout *board)
{
    if (!board->boxed)
        return phrase(_("( ) marks the last move, = = the winning line and %s a hint."),
                      canvas_glyphs()->hint);
    bool large = board_layout_cell(board, 0).height > 1;
    return phrase(_("%s marks the last move."), large ? canvas_glyphs()->bullet : "( )");
}
