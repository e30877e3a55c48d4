#include "model_private.h"

#include "clock.h"
#include "directions.h"
#include "response.h"

#include <stdlib.h>

enum { LONGEST_CLAIM_SECONDS = INT32_MAX };

static bool is_following(const Model *model)
{
    return model->view.game.phase != PHASE_NO_GAME;
}

static Request about_game(const Model *model, RequestKind kind)
{
    const Snapshot *game = &model->view.game;
    return (Request){
        .kind = kind, .game_id = game->id, .revision = game->revision, .round = game->round};
}

// The one place where the game in the view changes.
static bool adopt(Model *model, const WireGame *wire)
{
    Snapshot game;
    if (!wire || wire->n_cells == 0 || !response_read_game(&game, wire)) {
        model_fail_on_nonsense(model);
        return false;
    }
    if (!snapshot_same_position(&game, &model->view.game)) {
        model_forget_analyses(model);
        model->wants_rematch = false;
    }
    model->view.game = game;
    model->claim_at_ms = clock_ms() + game.claim_in_seconds * SECOND_MS;
    return true;
}

int model_claim_seconds(const Model *model)
{
    int64_t seconds = clock_seconds_rounded_up(model->claim_at_ms - clock_ms());
    return seconds < LONGEST_CLAIM_SECONDS ? (int)seconds : LONGEST_CLAIM_SECONDS;
}

void model_take_update(Model *model, const WireGame *wire)
{
    if (wire && is_following(model) && wire->id == model->view.game.id && adopt(model, wire))
        model_tell(model, MODEL_GAME, "");
}

// Playing

static bool act(Model *model, RequestKind kind, int cell)
{
    if (model->view.busy || !is_following(model))
        return false;
    Request request = about_game(model, kind);
    request.cell = cell;
    model_ask(model, FOR_ACTION, request);
    return true;
}

void model_move(Model *model, int cell)
{
    const Snapshot *game = &model->view.game;
    if (act(model, WIRE_KIND(MOVE), cell) && snapshot_is_my_turn(game) && cell >= 0 &&
        cell < rules_cell_count(game->rules) && game->cells[cell] == MARK_NONE)
        model->view.pending_cell = cell;
}

void model_undo(Model *model)
{
    act(model, WIRE_KIND(UNDO), NO_CELL);
}

void model_resign(Model *model)
{
    act(model, WIRE_KIND(RESIGN), NO_CELL);
}

void model_claim(Model *model)
{
    act(model, WIRE_KIND(CLAIM), NO_CELL);
}

void model_rematch(Model *model)
{
    act(model, WIRE_KIND(REMATCH), NO_CELL);
}

// Whether the refusal only shows that the request took effect before the link dropped.
static bool was_already_done(const Call *call, WireErrorCode code)
{
    return call->times_sent > 1 &&
           (code == WIRE_ERROR(STALE) ||
            (code == WIRE_ERROR(GAME_OVER) && call->request.kind == WIRE_KIND(RESIGN)));
}

static void take_outcome(Model *model, const Call *call, const WireResponse *response)
{
    model->view.pending_cell = NO_CELL;
    if ((response->game || !response->error) && !adopt(model, response->game))
        return;
    const Snapshot *game = &model->view.game;
    model->wants_rematch = game->players[game->you].wants_rematch;
    if (response->error && !was_already_done(call, response->error->code))
        model_refuse(model, &call->request, response->error);
    else
        model_tell(model, MODEL_GAME, "");
}

// Entering

static void arrive(Model *model, const WireResponse *response)
{
    if (!adopt(model, response->game))
        return;
    model->running_command = false;
    Phrase notice = entrance_keep_seat(&model->entrance, response);
    if (*notice.text)
        model_tell(model, MODEL_NOTICE, notice.text);
    if (model->first_move != NO_CELL)
        model_move(model, model->first_move);
    model_tell(model, MODEL_GAME, "");
}

// `response` is the reply that led to the step, if one did.
static void take_step(Model *model, EntranceStep step, const WireResponse *response)
{
    if (step.kind == ENTRANCE_SEND) {
        if (step.address)
            model_open_link(model, step.address);
        model_ask(model, FOR_ACTION, step.request);
    } else if (step.kind == ENTRANCE_GRANTED && response) {
        arrive(model, response);
    } else if (step.kind == ENTRANCE_BAD_SETUP) {
        model_fail(model, EXIT_USAGE, step.reason.text);
    } else if (step.kind != ENTRANCE_REFUSED) {
        model_fail_on_nonsense(model);
    } else if (model->running_command) {
        model_fail(model, EXIT_FAILURE, step.reason.text);
    } else {
        model_tell(model, MODEL_REFUSED, step.reason.text);
    }
}

static bool prepare_to_enter(Model *model, int first_move)
{
    if (model->view.busy)
        return false;
    model_leave(model);
    model->first_move = first_move;
    return true;
}

void model_start(Model *model, const Setup *setup, int first_move)
{
    Setup chosen = *setup;
    if (first_move != NO_CELL) // after an opening of odd length, that move is O's
        chosen.first = mark_of_ply(setup->opening.count) == MARK_X ? FIRST_ME : FIRST_OPPONENT;
    if (prepare_to_enter(model, first_move))
        take_step(model, entrance_start(&model->entrance, &chosen), NULL);
}

void model_join(Model *model, uint64_t game_id)
{
    if (prepare_to_enter(model, NO_CELL))
        take_step(model, entrance_join(&model->entrance, game_id), NULL);
}

void model_watch(Model *model, uint64_t game_id)
{
    if (prepare_to_enter(model, NO_CELL))
        take_step(model, entrance_watch(&model->entrance, game_id), NULL);
}

void model_resume(Model *model)
{
    if (!prepare_to_enter(model, NO_CELL))
        return;
    model->running_command = true;
    take_step(model, entrance_resume(&model->entrance, model->options->game_id), NULL);
}

bool model_try_elsewhere(Model *model, const char *reason)
{
    if (!entrance_has_other_daemons(&model->entrance))
        return false;
    take_step(model, entrance_skip_daemon(&model->entrance, reason), NULL);
    return true;
}

void model_take_action(Model *model, const Call *call, const WireResponse *response)
{
    if (is_following(model))
        take_outcome(model, call, response);
    else if (model->entrance.goal != GOAL_NONE)
        take_step(
            model,
            entrance_take_reply(&model->entrance, &call->request, call->times_sent > 1, response),
            response);
    else if (response->error)
        model_refuse(model, &call->request, response->error);
    else
        model_take_status(model, response->status);
}

// Returning after the link dropped

void model_return_to_game(Model *model)
{
    if (is_following(model))
        model_ask(model, FOR_RETURN, entrance_return(&model->entrance, &model->view.game));
}

void model_take_return(Model *model, const Call *call, const WireResponse *response)
{
    Phrase refusal = entrance_take_return(&model->entrance, &call->request, response);
    if (*refusal.text) {
        phrase_add(&refusal, "\n", model_how_to_resume(model).text);
        model_fail(model, EXIT_FAILURE, refusal.text);
        return;
    }
    if (!adopt(model, response->game))
        return;
    if (model->wants_rematch) // the daemon took the wish back when the link dropped
        model_rematch(model);
    model_tell(model, MODEL_GAME, "");
}

// Leaving

Phrase model_how_to_resume(const Model *model)
{
    if (!model->seat.file)
        return (Phrase){""};
    return directions_to_resume(model->options, link_route(model->link), model->seat.game_id);
}

// It fails if someone has just joined; then there is a round to come back to.
static bool withdraw(Model *model)
{
    Request request = about_game(model, WIRE_KIND(RESIGN));
    request.id = ++model->last_id;
    return link_send_last(model->link, &request);
}

Phrase model_leave(Model *model)
{
    ModelView *view = &model->view;
    if (model->failed || !(is_following(model) || view->busy))
        return (Phrase){""};
    bool hosting = view->game.phase == PHASE_WAITING && view->game.you != MARK_NONE;
    // An undo or a rematch that has no answer yet may have put the game back in play. So may the
    // other person, by agreeing to a rematch just now, but that is too unlikely to speak of.
    bool is_over = view->game.phase == PHASE_OVER && !view->busy;
    if ((is_over && !model->wants_rematch) || (hosting && withdraw(model)))
        seat_remove(&model->seat);
    Phrase farewell = is_over ? (Phrase){""} : model_how_to_resume(model);
    seat_close(&model->seat);
    entrance_end(&model->entrance);

    // The protocol has no request for leaving: a connection follows its game until it closes.
    link_renew(model->link);
    model->calls[FOR_RETURN] = model->calls[FOR_ACTION] = model->calls[FOR_ANALYSIS] = (Call){0};
    model->running_command = false;
    model_forget_analyses(model);
    view->game = (Snapshot){0};
    view->busy = false;
    view->pending_cell = NO_CELL;
    return farewell;
}
