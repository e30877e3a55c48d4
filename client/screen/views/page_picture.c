#include "screen/views/page_picture.h"

#include "game/review.h"
#include "screen/views/review_view.h"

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
    if (view->analyses.hint.known && !rules_have_digits(game->rules)) // 3x3 needs its digits
        analysis_markers(&view->analyses.hint, picture->signs);
    int pending = view->pending_cell;
    if (pending != NO_CELL && snapshot_is_my_turn(game) && game->cells[pending] == MARK_NONE)
        picture->cells[pending] = game->you;
}

static void picture_position(Picture *picture, const Snapshot *game, int ply)
{
    snapshot_board_at(game, ply, picture->cells);
    if (ply > 0)
        picture->last_move = game->moves.items[ply - 1];
}

static void picture_move(Picture *picture, const Snapshot *game, const Review *review, int ply)
{
    const Analysis *position = review_position(review, ply);
    picture_position(picture, game, ply);
    picture->outlined = game->moves.items[ply];
    picture->outlined_by = mark_of_ply(ply);
    // A large cell has room to say what the move was worth. Among many cells it must be a stone.
    if (!rules_have_digits(game->rules)) {
        picture->cells[picture->outlined] = mark_of_ply(ply);
        picture->last_move = NO_CELL;
    }
    if (!position)
        return;
    analysis_markers(position, picture->signs);
    if (mistake_has_better_move(mistakes_at(review, ply)))
        picture->recommended = position->best;
}

static void picture_review(Picture *picture, const Ui *ui)
{
    const Snapshot *game = &ui->view->game;
    ForcedWin win = review_view_win(ui);
    if (win.winner != MARK_NONE) {
        picture_position(picture, game, win.ply);
        picture_imagine(picture, win.line, mark_of_ply(win.ply));
    } else if (ui->ply >= game->moves.count) {
        picture_position(picture, game, game->moves.count);
        picture->winning = game->winning_cells;
    } else {
        picture_move(picture, game, &ui->view->analyses.review, ui->ply);
    }
}

Picture page_picture(const Ui *ui)
{
    Picture picture = picture_blank();
    if (!ui_has_game(ui))
        picture_setup(&picture, ui);
    else if (ui->page == PAGE_REVIEW)
        picture_review(&picture, ui);
    else
        picture_game(&picture, ui->view);
    picture.takes_moves = ui_board_is_live(ui);
    if (picture.takes_moves && ui->focus.kind == ACTION_NONE)
        picture.outlined = ui->cursor;
    return picture;
}
