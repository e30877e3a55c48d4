// A stone is one character, so that it is round and lies on its crossing in any font. Discs made of
// block characters show seams, and terminals clip or lack the two-column circles.
//
// Every marker has a shape of its own, since there may be no colour. Those that flank a cell share
// the columns between cells at the small size, where the one drawn later wins.
#include "screen/stones.h"

#include "screen/canvas.h"
#include "text/language.h"
#include "words/game.h"

enum {
    STARRED_SIDE = 9, // the shortest that has star points in its corners
    WIDE_SIDE = 12,   // from here on they lie on the fourth line, not the third
    LONG_SIDE = 17,   // and from here on also half-way between the corners
    SIDE_WIDTH = 5,   // a stone and its letter, on a piece of the board
};

static const struct {
    BoardColour background;
    const char *flank; // where the stone's own shape and the background are not enough
} HIGHLIGHTS[HIGHLIGHT_COUNT] = {
    [HIGHLIGHT_NONE] = {BOARD_WOOD, " "},
    [HIGHLIGHT_WINNING] = {BOARD_WINNING, "="},
    [HIGHLIGHT_LIT] = {BOARD_LIT, "~"},
};

typedef struct {
    const Picture *picture;
    const BoardLayout *layout;
    bool wooden;
    bool small; // one column lies between two crossings, and no row
} Board;

static bool has_round_stones(void)
{
    return canvas_glyphs()->brush == BRUSH_HALF_BLOCKS;
}

// Otherwise a dot stands for each crossing: only solid lines in a colour of their own are quiet.
static bool has_lines(const Board *board)
{
    return board->wooden && has_round_stones();
}

static Highlight highlight_of(const Board *board, int cell)
{
    if (cell_list_has(&board->picture->winning, cell))
        return HIGHLIGHT_WINNING;
    return cell_list_has(&board->picture->lit, cell) ? HIGHLIGHT_LIT : HIGHLIGHT_NONE;
}

static Style style_on(const Board *board, Highlight highlight, BoardColour foreground,
                      Style without_wood)
{
    return board->wooden ? theme_pair(foreground, HIGHLIGHTS[highlight].background) : without_wood;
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
                theme_pair(BOARD_LINE, BOARD_WOOD));
}

static void draw_empty_board(const Board *board)
{
    const BoardLayout *layout = board->layout;
    const Glyphs *glyphs = canvas_glyphs();
    canvas_fill(layout->grid, style_on(board, HIGHLIGHT_NONE, BOARD_LINE, STYLE_PLAIN));
    if (has_lines(board))
        draw_lines(layout);
    Style style = style_on(board, HIGHLIGHT_NONE, BOARD_STAR, STYLE_FAINT);
    for (int cell = 0; cell < layout->columns * layout->rows; cell++) {
        Point centre = board_layout_centre(layout, cell);
        if (is_star_point(layout, cell))
            canvas_put(centre, style, has_lines(board) ? glyphs->bullet : glyphs->star_point);
        else if (!has_lines(board))
            canvas_put(centre, style, glyphs->empty_cell);
    }
}

static void draw_flanks(Point centre, int reach, Style style, const char *left, const char *right)
{
    canvas_put((Point){centre.x - reach, centre.y}, style, left);
    canvas_put((Point){centre.x + reach, centre.y}, style, right);
}

// At the small size, two digits need the column to the left, which the cursor may have.
static bool shows_number(const Board *board, int cell)
{
    const Picture *picture = board->picture;
    if (picture->numbers[cell] == 0 || !board->small)
        return picture->numbers[cell] > 0;
    bool follows_cursor = cell % board->layout->columns > 0 && cell - 1 == picture->outlined;
    return highlight_of(board, cell) != HIGHLIGHT_WINNING &&
           (picture->numbers[cell] < 10 || !(cell == picture->outlined || follows_cursor));
}

// How far from its centre a cell's flanks are.
static int reach_of(const Board *board, int cell)
{
    return !board->small && shows_number(board, cell) ? 2 : 1;
}

static void draw_highlight(const Board *board, int cell)
{
    Highlight highlight = highlight_of(board, cell);
    if (highlight == HIGHLIGHT_NONE)
        return;
    const char *flank =
        has_lines(board) && !shows_number(board, cell) ? " " : HIGHLIGHTS[highlight].flank;
    draw_flanks(board_layout_centre(board->layout, cell), reach_of(board, cell),
                style_on(board, highlight, BOARD_WHITE, STYLE_STRONG), flank, flank);
}

static void draw_last_move(const Board *board, int cell)
{
    Highlight highlight = highlight_of(board, cell);
    draw_flanks(board_layout_centre(board->layout, cell), reach_of(board, cell),
                style_on(board, highlight, highlight == HIGHLIGHT_NONE ? BOARD_RED : BOARD_WHITE,
                         STYLE_STRONG),
                "(", ")");
}

static void draw_outline(const Board *board, int cell)
{
    Point centre = board_layout_centre(board->layout, cell);
    int reach = board->layout->step.x / 2;
    BoardColour colour = board->picture->outlined_by == MARK_NONE ? BOARD_STAR : BOARD_BLUE;
    Style style = style_on(board, board->small ? highlight_of(board, cell) : HIGHLIGHT_NONE, colour,
                           STYLE_STRONG);
    if (board->small || !has_round_stones()) {
        bool hides_last_move = cell == board->picture->last_move && reach == reach_of(board, cell);
        draw_flanks(centre, reach, style, hides_last_move ? "{" : "[", hides_last_move ? "}" : "]");
        return;
    }
    for (int down = -1; down <= 1; down += 2) {
        const char *const *corners = canvas_glyphs()->thick.joints[down + 1];
        draw_flanks((Point){centre.x, centre.y + down}, reach, style, corners[0], corners[2]);
    }
}

static void draw_empty_cell(const Board *board, int cell)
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
    const Picture *picture = board->picture;
    Point centre = board_layout_centre(board->layout, cell);
    Highlight highlight = highlight_of(board, cell);
    CellMarker marker = picture->markers[cell];
    const char *advice = picture_candidate(picture, cell);
    if (!advice && cell == picture->recommended)
        advice = canvas_glyphs()->hint;
    if (!advice && marker == MARKER_NONE && highlight == HIGHLIGHT_NONE)
        return;

    if (has_lines(board) && !board->small && highlight == HIGHLIGHT_NONE)
        draw_flanks(centre, 1, theme_pair(BOARD_LINE, BOARD_WOOD), " ", " ");
    if (advice) // reversed, or an asterisk would pass for a stone
        canvas_put(centre, board->wooden ? theme_pair(BOARD_WHITE, BOARD_BLUE) : STYLE_SELECTED,
                   advice);
    else if (marker != MARKER_NONE)
        canvas_put(centre,
                   style_on(board, highlight, MARKERS[marker].colour, MARKERS[marker].without_wood),
                   MARKERS[marker].text);
    else
        canvas_put(centre, style_on(board, highlight, BOARD_BLUE, STYLE_STRONG),
                   canvas_glyphs()->lit_point);
}

static Style stone_style(const Board *board, Mark side, Highlight highlight)
{
    return style_on(board, highlight, side == MARK_X ? BOARD_BLACK : BOARD_WHITE,
                    theme_of_mark(side));
}

static void draw_stone(const Board *board, Point centre, Mark side, Highlight highlight)
{
    StoneGlyphs glyphs = canvas_glyphs()->stones[highlight];
    bool solid = side == MARK_X || has_lines(board);
    canvas_put(centre, stone_style(board, side, highlight), solid ? glyphs.solid : glyphs.hollow);
}

// At the small size the numbers of a row touch, so every other column has another shade.
static Style number_style(const Board *board, int cell)
{
    bool is_x = board->picture->cells[cell] == MARK_X;
    bool shaded = board->small && cell % board->layout->columns % 2 == 1;
    if (!board->wooden)
        return (is_x ? STYLE_X_WINS : STYLE_O) | (shaded ? STYLE_UNDERLINED : 0);
    if (is_x)
        return theme_pair(BOARD_WHITE, shaded ? BOARD_DARK_GREY : BOARD_BLACK);
    return theme_pair(BOARD_BLACK, shaded ? BOARD_LIGHT_GREY : BOARD_WHITE);
}

// The small size has room for the last two digits.
static void draw_number(const Board *board, int cell)
{
    int number = board->picture->numbers[cell];
    Point at = board_layout_centre(board->layout, cell);
    Phrase digits = phrase(number < 10 ? " %d " : "%-3d", number);
    if (board->small)
        digits = phrase(number < 10 ? "%d" : "%02d", number % 100);
    at.x -= language_width(digits.text) > 1;
    canvas_put(at, number_style(board, cell), digits.text);
}

static void draw_cell(const Board *board, int cell)
{
    Mark side = board->picture->cells[cell];
    if (side == MARK_NONE)
        draw_empty_cell(board, cell);
    else if (shows_number(board, cell))
        draw_number(board, cell);
    else
        draw_stone(board, board_layout_centre(board->layout, cell), side,
                   highlight_of(board, cell));
}

void stones_draw(const Picture *picture, const BoardLayout *layout)
{
    Board board = {picture, layout, theme_has_wood() && !layout->faded, layout->step.y == 1};
    int count = layout->columns * layout->rows;
    draw_empty_board(&board);
    for (int cell = 0; cell < count; cell++)
        draw_highlight(&board, cell);
    if (picture->last_move != NO_CELL)
        draw_last_move(&board, picture->last_move);
    for (int cell = 0; cell < count; cell++)
        draw_cell(&board, cell);
    if (picture->outlined != NO_CELL)
        draw_outline(&board, picture->outlined);
}

int stones_side_width(void)
{
    return has_round_stones() ? SIDE_WIDTH : 1;
}

// The letter stays, because sentences name the sides by it.
void stones_draw_side(const BoardLayout *layout, Point at, Mark side)
{
    Board board = {.wooden = theme_has_wood() && !layout->faded};
    if (has_round_stones()) {
        canvas_put(at, stone_style(&board, side, HIGHLIGHT_NONE),
                   phrase("   %s ", words_mark(side)).text);
        at.x++;
    }
    draw_stone(&board, at, side, HIGHLIGHT_NONE);
}

Phrase stones_legend(void)
{
    const Glyphs *glyphs = canvas_glyphs();
    Phrase legend = {""};
    if (theme_has_wood())
        legend = phrase("%s", _("X is black and O white."));
    else if (has_round_stones())
        legend = phrase("%s", _("X is solid and O hollow."));
    phrase_add(
        &legend, " ",
        phrase(_("( ) marks the last move, %s the winning line and %s a hint."),
               has_round_stones() ? glyphs->stones[HIGHLIGHT_WINNING].solid : "= =", glyphs->hint)
            .text);
    return legend;
}
