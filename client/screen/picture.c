#include "picture.h"

#include <string.h>

static void picture_setup(Picture *picture, const Ui *ui)
{
    const CellList *opening = &ui->setup.opening;
    for (int ply = 0; ply < opening->count; ply++)
        picture->cells[opening->items[ply]] = mark_of_ply(ply);
    picture->outlined_by = mark_of_ply(opening->count);
}

static void picture_game(Picture *picture, const ModelView *view)
{
    const Snapshot *game = &view->game;
    memcpy(picture->cells, game->cells, sizeof picture->cells);
    picture->last_move = snapshot_last_move(game);
    picture->winning = game->winning_cells;
    picture->outlined_by = snapshot_is_my_turn(game) ? game->you : MARK_NONE;
    picture->is_hint = true;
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
    picture->outlined_by = mark_of_ply(ply);
    if (ply > 0)
        picture->last_move = view->game.moves.items[ply - 1];
    if (ply >= view->analyses.review.moves.count || !view->analyses.review.positions[ply].known)
        return;
    static const Sign SIGNS[] = {
        [VERDICT_WIN] = SIGN_WINS, [VERDICT_DRAW] = SIGN_DRAWS, [VERDICT_LOSS] = SIGN_LOSES};
    const Analysis *worths = &view->analyses.review.positions[ply];
    for (int cell = 0; cell < rules_cell_count(view->game.rules); cell++)
        picture->signs[cell] = SIGNS[worths->cells[cell].verdict];
    if (review_mistake(&view->analyses.review, ply) != MISTAKE_NONE)
        picture->recommended = worths->best;
}

Picture picture_of(const Ui *ui)
{
    Picture picture = picture_blank();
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
