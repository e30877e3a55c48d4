#include "screen/board/boxes.h"

#include "game/words.h"
#include "screen/board/marks.h"
#include "screen/canvas.h"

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
    if (number > 0 && (picture->imagined || room.height == 1)) {
        canvas_text(rect_row(room, room.height / 2), ALIGN_CENTRE, style,
                    phrase(room.height > 1 ? "%s %d" : "%s%d", words_mark(mark), number).text);
        return;
    }
    marks_paint(room, mark == MARK_X ? SHAPE_CROSS : SHAPE_RING, style);
    if (number > 0)
        canvas_text(room, ALIGN_LEFT, style, phrase("%d", number).text);
    if (cell == picture->last_move && room.height > 1) {
        canvas_put((Point){room.x + room.width - 1, room.y}, style, canvas_glyphs()->bullet);
    } else if (cell == picture->last_move) {
        canvas_text(room, ALIGN_LEFT, style, "(");
        canvas_text(room, ALIGN_RIGHT, style, ")");
    }
}

static void draw_worth(CellMarker sign, Rect row, bool in_words)
{
    static const struct {
        const char *word;
        const char *sign;
        Style style;
    } LOOKS[] = {
        [MARKER_WINS] = {N_("win"), "+", STYLE_GOOD},
        [MARKER_DRAWS] = {N_("draw"), "=", STYLE_PLAIN},
        [MARKER_LOSES] = {N_("loss"), "-", STYLE_WARNING},
        [MARKER_SAVES] = {"!", "!", STYLE_GOOD},
    };
    canvas_text(row, ALIGN_CENTRE, LOOKS[sign].style,
                in_words ? _(LOOKS[sign].word) : LOOKS[sign].sign);
}

static void draw_empty_cell(const Picture *picture, const BoardLayout *layout, int cell)
{
    Rect room = board_layout_cell(layout, cell);
    Rect middle = rect_row(room, room.height / 2);
    bool large = room.height > 1;
    bool has_digits = rules_have_digits((Rules){.width = layout->columns, .height = layout->rows});
    if (picture->signs[cell] != MARKER_NONE)
        draw_worth(picture->signs[cell], middle, large);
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

void boxes_draw(const Picture *picture, const BoardLayout *layout)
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
