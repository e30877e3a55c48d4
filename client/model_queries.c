#include "model_private.h"

#include "language.h"
#include "response.h"

#include <stdlib.h>

// Twice what a daemon holds by default. It stops one that pages on for ever.
enum { MAX_LISTED_GAMES = 20000 };

void model_forget_analyses(Model *model)
{
    ModelView *view = &model->view;
    for (int ply = 0; ply < view->review.moves.count; ply++)
        view->review.positions[ply] = (Analysis){0};
    view->review.moves.count = view->review.judged = 0;
    view->hint.known = false;
    view->analysing = false;
    model->wants_hint = false;
    model->analysis_outdated = true;
}

// The daemon takes one analysis at a time from a connection.
static void ask_next_analysis(Model *model)
{
    ModelView *view = &model->view;
    view->analysing = model->wants_hint || !review_is_complete(&view->review);
    if (!view->analysing || model_is_asking(model, FOR_ANALYSIS))
        return;
    int ply = view->game.moves.count - (model->wants_hint ? 0 : view->review.judged + 1);
    model->analysis_outdated = false;
    model_ask(model, FOR_ANALYSIS,
              (Request){.kind = WIRE_KIND(ANALYZE), .game_id = view->game.id, .ply = ply});
}

void model_hint(Model *model)
{
    const Snapshot *game = &model->view.game;
    if (model->view.busy || game->phase == PHASE_NO_GAME)
        return;
    if (game->phase == PHASE_OVER) {
        model_tell(model, MODEL_REFUSED, _("The round is over."));
    } else if (snapshot_has_computer(game) && game->players[game->to_move].level != LEVEL_PERSON) {
        model_tell(model, MODEL_REFUSED, _("It is not your turn."));
    } else {
        model->wants_hint = true;
        ask_next_analysis(model);
    }
}

void model_review(Model *model)
{
    ModelView *view = &model->view;
    if (view->game.phase != PHASE_OVER || view->game.moves.count == 0)
        return;
    view->review.moves = view->game.moves;
    if (review_is_complete(&view->review))
        model_tell(model, MODEL_REVIEW, "");
    ask_next_analysis(model);
}

void model_take_analysis(Model *model, const Call *call, const WireResponse *response)
{
    ModelView *view = &model->view;
    if (model->analysis_outdated) {
        ask_next_analysis(model);
        return;
    }
    if (response->error) {
        model_forget_analyses(model);
        model_refuse(model, &call->request, response->error);
        return;
    }
    bool is_hint = model->wants_hint;
    Analysis analysis;
    if (!response_read_analysis(&analysis, response->analysis, view->game.rules)) {
        model_fail_on_nonsense(model);
        return;
    }
    if (is_hint) {
        view->hint = analysis;
        model->wants_hint = false;
    } else {
        view->review.positions[call->request.ply] = analysis;
        view->review.judged++;
    }
    ask_next_analysis(model);
    model_tell(model, is_hint ? MODEL_HINT : MODEL_REVIEW, "");
}

static void ask_for_games_after(Model *model, uint64_t game_id)
{
    model_ask(model, FOR_LIST, (Request){.kind = WIRE_KIND(LIST_GAMES), .game_id = game_id});
}

void model_list(Model *model)
{
    if (model_is_asking(model, FOR_LIST))
        return;
    model->gathered_count = 0;
    ask_for_games_after(model, 0);
}

static bool gather(Model *model, const WireGameList *page)
{
    if (!page || page->n_games > GAME_LIST_MAX) {
        model_fail_on_nonsense(model);
        return false;
    }
    size_t room = (size_t)model->gathered_count + GAME_LIST_MAX;
    Snapshot *games = reallocarray(model->gathered, room, sizeof *games);
    if (!games) {
        model_fail(model, EXIT_FAILURE, _("Out of memory."));
        return false;
    }
    model->gathered = games;
    for (size_t i = 0; i < page->n_games; i++)
        if (response_read_game(&games[model->gathered_count], page->games[i]))
            model->gathered_count++;
    return true;
}

void model_take_list(Model *model, const Call *call, const WireResponse *response)
{
    const WireGameList *page = response->game_list;
    if (response->error) {
        model_refuse(model, &call->request, response->error);
        return;
    }
    if (!gather(model, page))
        return;
    if (page->more && page->n_games > 0 && model->gathered_count < MAX_LISTED_GAMES) {
        ask_for_games_after(model, page->games[page->n_games - 1]->id);
        return;
    }
    free(model->listed);
    model->view.listed = model->listed = model->gathered;
    model->view.listed_count = model->gathered_count;
    model->gathered = NULL;
    model_tell(model, MODEL_LIST, "");
}

void model_take_status(Model *model, const WireStatus *status)
{
    if (!status) {
        model_fail_on_nonsense(model);
        return;
    }
    text_format(model->version, sizeof model->version, "%s", status->version);
    text_make_harmless(model->version, language_is_ascii());
    model->view.status = *status;
    model->view.status.base = (ProtobufCMessage)PROTOBUF_C_MESSAGE_INIT(status->base.descriptor);
    model->view.status.version = model->version;
    model_tell(model, MODEL_STATUS, "");
}
