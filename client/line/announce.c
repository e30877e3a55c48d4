#include "line/announce.h"

#include "game/review_words.h"
#include "line/records.h"
#include "line/review_json.h"
#include "line/story.h"

#include <stdlib.h>

// Without a link they may be wrong: a daemon that is down stops the clocks.
static void tell_countdowns(LineMode *mode)
{
    if (mode->view->link != LINK_UP || model_is_busy(mode->model))
        return;
    story_countdowns(&mode->output, &mode->told_countdowns, mode->view);
    mode->told_countdowns = mode->view->countdowns;
}

static void tell_news(LineMode *mode)
{
    const Snapshot *game = &mode->view->game;
    if (model_is_busy(mode->model) || game->phase == PHASE_NO_GAME)
        return;
    if (snapshot_is_record(game)) {
        if (!mode->options->json)
            review_story_introduce(&mode->output, game);
        mode->review_story = review_story_begin();
        return;
    }
    story_news(&mode->output, &mode->told, mode->model);
    mode->told = *game;
    mode->told_countdowns.claim_seconds = 0; // the news has covered an absence
    tell_countdowns(mode);
    if (game->ending == ENDING_WITHDRAWN)
        mode_finish(mode, EXIT_SUCCESS);
}

static void tell_review(LineMode *mode)
{
    const Review *review = &mode->view->analyses.review;
    bool json = mode->options->json && snapshot_is_record(&mode->view->game);
    if (!json)
        review_story_follow(&mode->review_story, &mode->output, mode->view);
    if (mode_ends_with_review(mode) && review_is_complete(review))
        mode_finish(mode, json ? review_json_print(&mode->view->game, review) : EXIT_SUCCESS);
}

static void tell_refusal(LineMode *mode)
{
    if (mode->view->game.phase == PHASE_NO_GAME || mode_ends_with_review(mode)) {
        mode_warn(mode, mode->view->message.text);
        mode_finish(mode, EXIT_FAILURE);
        return;
    }
    if (!snapshot_is_record(&mode->view->game))
        tell_news(mode);
    mode_say(mode, mode->view->message.text);
}

static void tell_games(LineMode *mode)
{
    const GameList *page = &mode->view->list;
    int status = EXIT_SUCCESS;
    if (mode->options->json)
        status = report_games_as_json(&mode->json_list, page);
    else
        report_games(&mode->table, page);
    if (status != EXIT_SUCCESS || !page->more)
        mode_finish(mode, status);
}

static void tell_status(LineMode *mode)
{
    int status = EXIT_SUCCESS;
    if (mode->options->json)
        status = report_status_as_json(mode->view->status);
    else
        report_status(mode->view->status);
    mode_finish(mode, status);
}

void announce_event(void *context, ModelEvent event)
{
    LineMode *mode = context;
    const ModelView *view = mode->view;
    if (mode->finished)
        return;
    switch (event) {
    case MODEL_GAME:
        tell_news(mode);
        break;
    case MODEL_TICK:
        tell_countdowns(mode);
        break;
    case MODEL_REFUSED:
        tell_refusal(mode);
        break;
    case MODEL_HINT:
        mode_say(mode, words_hint(&view->game, &view->analyses.hint).text);
        break;
    case MODEL_REVIEW:
        tell_review(mode);
        break;
    case MODEL_LIST:
        tell_games(mode);
        break;
    case MODEL_REMOVED:
        mode_say(mode,
                 phrase(_("Removed game %llu."), (unsigned long long)mode->options->game_id).text);
        mode_finish(mode, EXIT_SUCCESS);
        break;
    case MODEL_UNFINISHED:
        mode_finish(mode, history_print(&view->unfinished, mode->options->json));
        break;
    case MODEL_STATUS:
        tell_status(mode);
        break;
    case MODEL_LINK:
    case MODEL_NOTICE:
        mode_warn(mode, view->message.text);
        break;
    case MODEL_FAILED:
        mode_warn(mode, view->message.text);
        mode_finish(mode, view->exit_status);
        break;
    }
}
