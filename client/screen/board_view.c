#include "views.h"

#include "marks.h"
#include "picture.h"
#include "widgets.h"

static void draw_coordinates(const BoardLayout *layout, int outlined)
{
    for (int column = 0; column < layout->columns; column++) {
        Rect cell = board_layout_cell(layout, column);
        bool lit = outlined != NO_CELL && outlined % layout->columns == column;
        canvas_character((Point){cell.x + (cell.width - 1) / 2, layout->grid.y - 1},
                         lit ? STYLE_STRONG : STYLE_FAINT, L'a' + column);
    }
    for (int row = 0; row < layout->rows; row++) {
        Rect cell = board_layout_cell(layout, row * layout->columns);
        bool lit = outlined != NO_CELL && outlined / layout->columns == row;
        canvas_put((Point){layout->grid.x - ROW_LABEL_WIDTH, cell.y + cell.height / 2},
                   lit ? STYLE_STRONG : STYLE_FAINT, phrase("%2d", row + 1).text);
    }
}

static Style style_of_mark(const Picture *picture, int cell)
{
    Mark mark = picture->cells[cell];
    if (cell_list_has(&picture->winning, cell))
        return mark == MARK_X ? STYLE_X_WINS : STYLE_O_WINS;
    return widgets_mark_style(mark);
}

static void draw_mark(const Picture *picture, int cell, Rect room)
{
    Mark mark = picture->cells[cell];
    Style style = style_of_mark(picture, cell);
    canvas_fill(room, style);
    marks_paint(room, mark == MARK_X ? SHAPE_CROSS : SHAPE_RING, style);
    if (cell == picture->last_move && room.height > 1)
        canvas_put((Point){room.x + room.width - 1, room.y}, style, canvas_glyphs()->bullet);
}

static void draw_worth(Sign sign, Rect row, bool in_words)
{
    static const struct {
        const char *word;
        const char *sign;
        Style style;
    } LOOKS[] = {
        [SIGN_WINS] = {N_("win"), "+", STYLE_GOOD},
        [SIGN_DRAWS] = {N_("draw"), "=", STYLE_PLAIN},
        [SIGN_LOSES] = {N_("loss"), "-", STYLE_WARNING},
        [SIGN_SAVES] = {"!", "!", STYLE_GOOD},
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
    if (picture->signs[cell] != SIGN_NONE)
        draw_worth(picture->signs[cell], middle, large);
    else if (picture->takes_moves && has_digits)
        canvas_text(middle, ALIGN_CENTRE, STYLE_FAINT, phrase("%d", cell + 1).text);
    else if (!layout->boxed)
        canvas_text(middle, ALIGN_CENTRE, STYLE_FAINT, canvas_glyphs()->empty_cell);

    if (cell == picture->recommended && large)
        canvas_text(rect_row(middle, -1), ALIGN_CENTRE, STYLE_GOOD,
                    picture->is_hint ? _("hint") : _("better"));
    else if (cell == picture->recommended)
        canvas_text(middle, ALIGN_CENTRE, STYLE_GOOD, "*");
}

static void draw_brackets(Rect room, Style style, const char *left, const char *right)
{
    Rect around = rect_inset(room, room.width == 1 ? -1 : 0, 0);
    canvas_text(around, ALIGN_LEFT, style, left);
    canvas_text(around, ALIGN_RIGHT, style, right);
}

static void draw_pointers(const Picture *picture, const BoardLayout *layout)
{
    int last = picture->last_move;
    if (last != NO_CELL && board_layout_cell(layout, last).height == 1)
        draw_brackets(board_layout_cell(layout, last), style_of_mark(picture, last), "(", ")");
    if (picture->outlined == NO_CELL)
        return;
    Rect room = board_layout_cell(layout, picture->outlined);
    if (layout->boxed)
        canvas_grid(rect_inset(room, -1, -1), 1, 1, &canvas_glyphs()->thick,
                    picture->outlined_by ? widgets_mark_style(picture->outlined_by) : STYLE_FAINT);
    else
        draw_brackets(room, STYLE_SELECTED, "[", "]");
}

void board_view(const Ui *ui, const BoardLayout *layout, Targets *targets)
{
    Picture picture = picture_of(ui);
    draw_coordinates(layout, picture.outlined);
    if (layout->boxed)
        canvas_grid(layout->grid, layout->columns, layout->rows, &canvas_glyphs()->thin,
                    STYLE_FAINT);
    for (int cell = 0; cell < layout->columns * layout->rows; cell++) {
        Rect room = board_layout_cell(layout, cell);
        if (picture.cells[cell] == MARK_NONE)
            draw_empty_cell(&picture, layout, cell);
        else
            draw_mark(&picture, cell, room);
        targets_add(targets, board_layout_target(layout, cell), (Action){ACTION_PLAY, cell});
    }
    draw_pointers(&picture, layout);
}
