#include "screen/views/review_view.h"

#include "game/review_words.h"
#include "game/words.h"
#include "screen/canvas.h"
#include "screen/views/graph.h"

enum { TEXT_ROWS = 3 };

static bool is_past_last_move(const Ui *ui)
{
    return ui->ply >= ui->view->game.moves.count;
}

ForcedWin review_view_win(const Ui *ui)
{
    return ui->showing_win ? review_win(&ui->view->analyses.review, ui->ply) : (ForcedWin){0};
}

Phrase review_view_headline(const Ui *ui)
{
    const Snapshot *game = &ui->view->game;
    if (is_past_last_move(ui))
        return words_state(game);
    return phrase(_("Move %d of %d"), ui->ply + 1, game->moves.count);
}

Mark review_view_colour(const Ui *ui)
{
    return is_past_last_move(ui) ? ui->view->game.winner : mark_of_ply(ui->ply);
}

static Phrase describe_move(const Ui *ui)
{
    const Snapshot *game = &ui->view->game;
    const Review *review = &ui->view->analyses.review;
    if (is_past_last_move(ui))
        return words_ending(game);
    Phrase text = words_move(game, ui->ply);
    phrase_add(&text, "\n", words_evaluation(review, ui->ply).text);
    return text;
}

void review_view_detail(const Ui *ui, Rect room, Targets *targets)
{
    const Review *review = &ui->view->analyses.review;
    int spare = room.height - TEXT_ROWS;
    if (spare >= GRAPH_MIN_ROWS && review_has_chances(review)) {
        Rect graph = {room.x, room.y, room.width,
                      spare >= GRAPH_ROWS ? GRAPH_ROWS : GRAPH_MIN_ROWS};
        graph_draw(review, ui->ply, graph, targets);
        room = rect_below(room, graph.height);
    }
    canvas_paragraph(room, ALIGN_LEFT, STYLE_PLAIN, describe_move(ui).text);
}

Phrase review_view_news(const Ui *ui)
{
    const Snapshot *game = &ui->view->game;
    const Review *review = &ui->view->analyses.review;
    ForcedWin win = review_view_win(ui);
    if (win.winner != MARK_NONE)
        return words_win(game->rules, win);
    Phrase news = words_mistake(game, review, ui->ply, mistakes_at(review, ui->ply));
    if (*news.text && review_verdict(review, ui->ply) == VERDICT_LOSS)
        phrase_add(&news, " ", words_saving_cells(game->rules, &review->positions[ui->ply]).text);
    if (analyses_are_pending(&ui->view->analyses))
        phrase_add(&news, " ", words_review_progress(review).text);
    if (!*news.text && review->judged > 0 && review_is_complete(review) &&
        mistakes_pick(review).count == 0)
        return phrase("%s", words_no_mistake(review));
    return news;
}
