#include "model_private.h"

#include "clock.h"
#include "words.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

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

static Request about_seat(Model *model)
{
    return (Request){
        .kind = WIRE_KIND(RESUME), .game_id = model->seat.game_id, .token = model->seat.token};
}

// The one place where the game in the view changes.
static bool adopt(Model *model, const WireGame *wire)
{
    Snapshot game;
    if (!wire || wire->n_cells == 0 || !snapshot_from_wire(&game, wire)) {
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

static void enter(Model *model, Request request, int first_move)
{
    if (model->view.busy)
        return;
    model_leave(model);
    model->first_move = first_move;
    request.name = model->options->name;
    model_ask(model, FOR_ACTION, request);
}

void model_start(Model *model, const Setup *setup, int first_move)
{
    if (!model->view.busy)
        model->setup = *setup;
    enter(model, (Request){.kind = WIRE_KIND(NEW_GAME), .setup = &model->setup}, first_move);
}

void model_join(Model *model, uint64_t game_id)
{
    enter(model, (Request){.kind = WIRE_KIND(JOIN), .game_id = game_id}, NO_CELL);
}

void model_watch(Model *model, uint64_t game_id)
{
    enter(model, (Request){.kind = WIRE_KIND(WATCH), .game_id = game_id}, NO_CELL);
}

static Phrase explain_no_seat(SeatSearch search, unsigned long long game_id)
{
    if (search == SEAT_IN_USE)
        return game_id ? phrase(_("Game %llu is open in another terminal."), game_id)
                       : phrase("%s", _("Every unfinished game is open in another terminal."));
    return game_id ? phrase(_("You have no saved seat in game %llu."), game_id)
                   : phrase("%s", _("There is no unfinished game to resume."));
}

void model_resume(Model *model)
{
    SeatSearch search = seat_open_newest(&model->seat, model->options->game_id);
    if (search != SEAT_OPENED) {
        model_fail(model, EXIT_FAILURE, explain_no_seat(search, model->options->game_id).text);
        return;
    }
    model_open_link(model, &model->seat.address);
    enter(model, about_seat(model), NO_CELL);
}

// Drops a seat whose game is gone. Without an id it also drops a finished one, and tries the next.
static bool skip_useless_seat(Model *model, const WireResponse *response)
{
    bool gone = response->error && response->error->code == WIRE_ERROR(NO_GAME);
    bool finished = response->game && (Phase)response->game->phase == PHASE_OVER;
    bool any_game = model->options->game_id == 0;
    if (!(gone || (finished && any_game)) || !seat_remove(&model->seat) || !any_game)
        return false;
    model_resume(model);
    return true;
}

static void take_seat(Model *model, ProtobufCBinaryData token)
{
    if (token.len != TOKEN_SIZE) {
        model_fail_on_nonsense(model);
        return;
    }
    Seat *seat = &model->seat;
    seat->address = route_absolute_address(link_route(model->link));
    seat->game_id = model->view.game.id;
    memcpy(seat->token, token.data, TOKEN_SIZE);
    if (!seat_save(seat))
        model_tell(model, MODEL_NOTICE,
                   phrase(_("Cannot save your seat: %s. You can play, but not resume later."),
                          strerror(errno))
                       .text);
}

static void take_entry(Model *model, const Request *request, const WireResponse *response)
{
    if (request->kind == WIRE_KIND(RESUME) && skip_useless_seat(model, response))
        return;
    if (response->error) {
        model_refuse(model, request, response->error);
        return;
    }
    if (!adopt(model, response->game))
        return;
    model->running_command = false;
    if (request->kind == WIRE_KIND(NEW_GAME) || request->kind == WIRE_KIND(JOIN))
        take_seat(model, response->token);
    if (model->first_move != NO_CELL)
        model_move(model, model->first_move);
    model_tell(model, MODEL_GAME, "");
}

void model_take_action(Model *model, const Call *call, const WireResponse *response)
{
    if (is_following(model))
        take_outcome(model, call, response);
    else if (call->request.kind == WIRE_KIND(GET_STATUS) && !response->error)
        model_take_status(model, response->status);
    else
        take_entry(model, &call->request, response);
}

// Returning after the link dropped

void model_return_to_game(Model *model)
{
    if (!is_following(model))
        return;
    bool watching = model->view.game.you == MARK_NONE;
    model_ask(model, FOR_RETURN,
              watching ? about_game(model, WIRE_KIND(WATCH)) : about_seat(model));
}

void model_take_return(Model *model, const Call *call, const WireResponse *response)
{
    if (response->error) {
        if (response->error->code == WIRE_ERROR(NO_GAME))
            seat_remove(&model->seat);
        model_fail(model, EXIT_FAILURE,
                   words_refusal(response->error, WIRE_KIND(RESUME), call->request.game_id).text);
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
    if (!model->seat.file || !is_following(model))
        return (Phrase){""};
    return phrase(_("To go on with this game, run: tictactoe resume %llu"),
                  (unsigned long long)model->seat.game_id);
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
    if (view->game.phase == PHASE_OVER || (hosting && withdraw(model)))
        seat_remove(&model->seat);
    Phrase farewell = model_how_to_resume(model);
    seat_close(&model->seat);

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
