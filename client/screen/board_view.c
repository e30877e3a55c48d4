#include "views.h"

#include "marks.h"
#include "widgets.h"

#include <string.h>

// What the board shows, whichever page it is on.
typedef struct {
    Mark cells[WIRE_MAX_CELLS];
    int last_move;
    int outlined; // the cursor, or the move under review
    Style outline_style;
    int recommended;
    const CellList *winning; // or NULL
    const Analysis *worths;  // or NULL
    bool takes_moves;
} Picture;

static void picture_setup(Picture *picture, const Ui *ui)
{
    const CellList *opening = &ui->setup.opening;
    for (int ply = 0; ply < opening->count; ply++)
        picture->cells[opening->items[ply]] = mark_of_ply(ply);
    picture->outline_style = widgets_mark_style(mark_of_ply(opening->count));
}

static void picture_game(Picture *picture, const ModelView *view)
{
    const Snapshot *game = &view->game;
    memcpy(picture->cells, game->cells, sizeof picture->cells);
    picture->last_move = snapshot_last_move(game);
    picture->winning = &game->winning_cells;
    picture->outline_style =
        snapshot_is_my_turn(game) ? widgets_mark_style(game->you) : STYLE_FAINT;
    if (view->analyses.hint.known)
        picture->recommended = view->analyses.hint.best;
    int pending = view->pending_cell;
    if (pending != NO_CELL && snapshot_is_my_turn(game) && game->cells[pending] == MARK_NONE)
        picture->cells[pending] = game->you;
}

static void picture_review(Picture *picture, const ModelView *view, int ply)
{
    snapshot_board_at(&view->game, ply, picture->cells);
    picture->outlined = view->game.moves.items[ply];
    picture->outline_style = widgets_mark_style(mark_of_ply(ply));
    if (ply > 0)
        picture->last_move = view->game.moves.items[ply - 1];
    if (ply >= view->analyses.review.moves.count || !view->analyses.review.positions[ply].known)
        return;
    picture->worths = &view->analyses.review.positions[ply];
    if (review_mistake(&view->analyses.review, ply) != MISTAKE_NONE)
        picture->recommended = picture->worths->best;
}

static Picture picture_of(const Ui *ui)
{
    Picture picture = {.last_move = NO_CELL, .outlined = NO_CELL, .recommended = NO_CELL};
    if (!ui_has_game(ui))
        picture_setup(&picture, ui);
    else if (ui->page == PAGE_REVIEW && ui->ply < ui->view->game.moves.count)
        picture_review(&picture, ui->view, ui->ply);
    else
        picture_game(&picture, ui->view);
    picture.takes_moves = ui_board_is_live(ui);
    if (picture.takes_moves && ui->focus.kind == ACTION_NONE)
        picture.outlined = ui->cursor;
    return picture;
}

static void draw_coordinates(const BoardLayout *layout, int outlined)
{
    for (int column = 0; column < layout->columns; column++) {
        Rect cell = layout_cell(layout, column);
        bool lit = outlined != NO_CELL && outlined % layout->columns == column;
        canvas_character((Point){cell.x + (cell.width - 1) / 2, layout->grid.y - 1},
                         lit ? STYLE_STRONG : STYLE_FAINT, L'a' + column);
    }
    for (int row = 0; row < layout->rows; row++) {
        Rect cell = layout_cell(layout, row * layout->columns);
        bool lit = outlined != NO_CELL && outlined / layout->columns == row;
        canvas_put((Point){layout->grid.x - ROW_LABEL_WIDTH, cell.y + cell.height / 2},
                   lit ? STYLE_STRONG : STYLE_FAINT, phrase("%2d", row + 1).text);
    }
}

static Style style_of_mark(const Picture *picture, int cell)
{
    Mark mark = picture->cells[cell];
    if (picture->winning && cell_list_has(picture->winning, cell))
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

static void draw_worth(Verdict verdict, Rect row, bool in_words)
{
    static const struct {
        const char *word;
        const char *sign;
        Style style;
    } LOOKS[] = {
        [VERDICT_WIN] = {N_("win"), "+", STYLE_GOOD},
        [VERDICT_DRAW] = {N_("draw"), "=", STYLE_PLAIN},
        [VERDICT_LOSS] = {N_("loss"), "-", STYLE_WARNING},
    };
    canvas_text(row, ALIGN_CENTRE, LOOKS[verdict].style,
                in_words ? _(LOOKS[verdict].word) : LOOKS[verdict].sign);
}

static void draw_empty_cell(const Picture *picture, const BoardLayout *layout, int cell)
{
    Rect room = layout_cell(layout, cell);
    Rect middle = rect_row(room, room.height / 2);
    bool large = room.height > 1;
    bool has_digits = rules_have_digits((Rules){.width = layout->columns, .height = layout->rows});
    if (picture->worths && picture->worths->cells[cell].verdict != VERDICT_UNKNOWN)
        draw_worth(picture->worths->cells[cell].verdict, middle, large);
    else if (picture->takes_moves && has_digits)
        canvas_text(middle, ALIGN_CENTRE, STYLE_FAINT, phrase("%d", cell + 1).text);
    else if (!layout->boxed)
        canvas_text(middle, ALIGN_CENTRE, STYLE_FAINT, canvas_glyphs()->empty_cell);

    if (cell == picture->recommended && large)
        canvas_text(rect_row(middle, -1), ALIGN_CENTRE, STYLE_GOOD,
                    picture->worths ? _("better") : _("hint"));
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
    if (last != NO_CELL && layout_cell(layout, last).height == 1)
        draw_brackets(layout_cell(layout, last), style_of_mark(picture, last), "(", ")");
    if (picture->outlined == NO_CELL)
        return;
    Rect room = layout_cell(layout, picture->outlined);
    if (layout->boxed)
        canvas_grid(rect_inset(room, -1, -1), 1, 1, &canvas_glyphs()->thick,
                    picture->outline_style);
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
        Rect room = layout_cell(layout, cell);
        if (picture.cells[cell] == MARK_NONE)
            draw_empty_cell(&picture, layout, cell);
        else
            draw_mark(&picture, cell, room);
        // Without lines, the space after a cell is part of it.
        room.width += !layout->boxed;
        targets_add(targets, room, (Action){ACTION_PLAY, cell});
    }
    draw_pointers(&picture, layout);
}
