#include "screen/pages/review_page.h"

#include "game/review.h"
#include "screen/pages/navigation.h"

static void go_to(Ui *ui, int ply)
{
    ui->seeking_mistake = ui->showing_win = false;
    ui->ply = clamp(ply, 0, ui->view->game.moves.count);
}

// Searches on from the move shown, and round to the start.
static void go_to_next_mistake(Ui *ui)
{
    const Review *review = &ui->view->analyses.review;
    Mistakes mistakes = mistakes_pick(review);
    for (int step = 1; step <= review->moves.count + 1; step++) {
        int ply = (ui->ply + step) % (review->moves.count + 1);
        if (mistakes.at[ply] != MISTAKE_NONE) {
            go_to(ui, ply);
            return;
        }
    }
}

// The review fills in from the end, so until the player steps, the page follows it backwards.
void review_page_follow(Ui *ui)
{
    const Review *review = &ui->view->analyses.review;
    if (ui->page != PAGE_REVIEW || !ui->seeking_mistake)
        return;
    int ply = mistakes_first(review, ui->view->game.you);
    if (ply != NO_PLY)
        ui->ply = ply;
    else
        ui->ply = review_is_complete(review) ? 0 : ui->view->game.moves.count;
}

void review_page_open(Ui *ui)
{
    model_do(ui->model, VERB_REVIEW);
    ui->seeking_mistake = true;
    ui->showing_win = false;
    ui_open_page(ui, PAGE_REVIEW);
    review_page_follow(ui);
}

static void toggle_win(Ui *ui)
{
    ui->seeking_mistake = false;
    if (review_win(&ui->view->analyses.review, ui->ply).winner != MARK_NONE)
        ui->showing_win = !ui->showing_win;
    else
        ui_tell(ui, _("No forced win is known from here."));
}

static void try_again(Ui *ui)
{
    Setup setup = review_retry(&ui->view->game, ui->ply, &ui->setup);
    if (model_is_busy(ui->model))
        return;
    model_start(ui->model, &setup, NO_CELL);
    ui_open_page(ui, PAGE_GAME);
}

static void go_back(Ui *ui)
{
    if (ui->showing_win) {
        ui->showing_win = false;
    } else if (snapshot_is_record(&ui->view->game)) {
        ui_leave_game(ui);
    } else {
        model_stop_review(ui->model);
        ui_open_page(ui, PAGE_GAME);
    }
}

void review_page_apply(Ui *ui, Action action)
{
    if (action.kind == ACTION_STEP || action.kind == ACTION_HORIZONTAL)
        go_to(ui, ui->ply + action.value);
    else if (action.kind == ACTION_GO_TO_PLY)
        go_to(ui, action.value);
    else if (action.kind == ACTION_NEXT_MISTAKE)
        go_to_next_mistake(ui);
    else if (action.kind == ACTION_SHOW_WIN)
        toggle_win(ui);
    else if (action.kind == ACTION_TRY_AGAIN)
        try_again(ui);
    else if (action.kind == ACTION_BACK)
        go_back(ui);
}
