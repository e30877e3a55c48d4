#include "review_page.h"

#include "navigation.h"

static void step_review(Ui *ui, int step)
{
    ui->seeking_mistake = false;
    ui->ply = clamp(ui->ply + step, 0, ui->view->game.moves.count);
}

// Searches on from `ply`, and round to the start.
static void go_to_mistake(Ui *ui, int ply)
{
    const Review *review = &ui->view->analyses.review;
    ui->seeking_mistake = false;
    for (int i = 0; i < review->moves.count; i++) {
        int candidate = (ply + i) % review->moves.count;
        if (review_mistake(review, candidate) != MISTAKE_NONE) {
            ui->ply = candidate;
            return;
        }
    }
}

void review_page_follow(Ui *ui)
{
    if (ui->page == PAGE_REVIEW && ui->seeking_mistake &&
        review_is_complete(&ui->view->analyses.review))
        go_to_mistake(ui, 0);
}

void review_page_open(Ui *ui)
{
    model_do(ui->model, ABILITY_REVIEW);
    ui->ply = 0;
    ui->seeking_mistake = true;
    ui_open_page(ui, PAGE_REVIEW);
    review_page_follow(ui);
}

void review_page_apply(Ui *ui, Action action)
{
    if (action.kind == ACTION_STEP || action.kind == ACTION_HORIZONTAL)
        step_review(ui, action.value);
    else if (action.kind == ACTION_NEXT_MISTAKE)
        go_to_mistake(ui, ui->ply + 1);
    else if (action.kind == ACTION_BACK)
        ui_open_page(ui, PAGE_GAME);
}
