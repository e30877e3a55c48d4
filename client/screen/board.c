#include "screen/board.h"

#include "screen/canvas.h"
#include "screen/stones.h"
#include "words/game.h"

#include <math.h>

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
    if (number > 0 && (picture->shows_line || room.height == 1)) {
        canvas_text(rect_row(room, room.height / 2), ALIGN_CENTRE, style,
                    phrase(room.height > 1 ? "%s %d" : "%s%d", words_mark(mark), number).text);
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

static void draw_marker(CellMarker marker, Rect row, bool in_words)
{
    static const struct {
        const char *word;
        const char *symbol;
        Style style;
    } MARKERS[] = {
        [MARKER_WINS] = {N_("win"), "+", STYLE_GOOD},
        [MARKER_DRAWS] = {N_("draw"), "=", STYLE_PLAIN},
        [MARKER_LOSES] = {N_("loss"), "-", STYLE_WARNING},
        [MARKER_SAVES] = {"!", "!", STYLE_GOOD},
    };
    canvas_text(row, ALIGN_CENTRE, MARKERS[marker].style,
                in_words ? _(MARKERS[marker].word) : MARKERS[marker].symbol);
}

static void draw_empty_cell(const Picture *picture, const BoardLayout *layout, int cell)
{
    Rect room = board_layout_cell(layout, cell);
    Rect middle = rect_row(room, room.height / 2);
    bool large = room.height > 1;
    bool has_digits = rules_have_digits((Rules){.width = layout->columns, .height = layout->rows});
    if (picture->markers[cell] != MARKER_NONE)
        draw_marker(picture->markers[cell], middle, large);
    else if (picture->takes_moves && has_digits)
        canvas_text(middle, ALIGN_CENTRE, STYLE_FAINT, phrase("%d", cell + 1).text);

    const char *candidate = picture_candidate(picture, cell);
    if (candidate)
        canvas_text(room, ALIGN_LEFT, STYLE_GOOD_SELECTED, candidate);
    else if (cell == picture->recommended && large)
        canvas_text(rect_row(middle, -1), ALIGN_CENTRE, STYLE_GOOD,
                    picture->is_hint ? _("hint") : _("better"));
    else if (cell == picture->recommended)
        canvas_text(middle, ALIGN_CENTRE, STYLE_GOOD, "*");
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
    return board->boxed ? 1 : STONES_SIDE_WIDTH;
}

int board_draw_side(const BoardLayout *board, Point at, Mark side)
{
    if (board->boxed)
        canvas_put(at, theme_of_mark(side), words_mark(side));
    else
        stones_draw_side(board, at, side);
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
