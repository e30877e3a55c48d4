#include "model/model.h"

#include "model/command_hints.h"
#include "model/model_state.h"
#include "model/replies.h"
#include "text/invocation.h"

#include <stdlib.h>

// What a mode may ask

const ModelView *model_view(const Model *model)
{
    return &model->view;
}

bool model_is_busy(const Model *model)
{
    return model->state == RUNNING_COMMAND || model->state == ENTERING || model->state == ACTING;
}

bool model_can(const Model *model, Ability ability)
{
    return play_check(&model->play, ability) == AVAILABLE_NOW;
}

bool model_offers(const Model *model, Ability ability)
{
    return play_check(&model->play, ability) != AVAILABLE_NEVER;
}

Level model_suggested_level(const Model *model)
{
    return keeper_suggestion(&model->keeper, &model->view.game);
}

Phrase model_invitation(const Model *model)
{
    return directions_to_join(model->options, link_route(model->link), &model->view.game);
}

// Playing

void model_move(Model *model, int cell)
{
    state_act(model, ABILITY_MOVE, cell);
}

void model_do(Model *model, Ability ability)
{
    state_act(model, ability, NO_CELL);
}

void model_stop_review(Model *model)
{
    analysing_stop(&model->play.analysing);
}

// Removes the seat if it leads nowhere any more, and otherwise notes what the player has seen.
static void settle_seat(Model *model, bool is_over)
{
    const Snapshot *game = &model->view.game;
    if (model->is_cut_off &&
        (game->phase == PHASE_WAITING || snapshot_ended_unseen(game, model->seat.seen_round)))
        return;
    if ((is_over && !model->play.wants_rematch) || play_withdraw(&model->play))
        seat_remove(&model->seat);
    if (game->phase == PHASE_OVER)
        entrance_note_ending(&model->entrance, game->round);
}

void model_note_cut_off(Model *model)
{
    model->is_cut_off = !invocation_forgets(); // a guest cannot come back, so just leaves
}

Phrase model_leave(Model *model)
{
    if (model->state == IDLE || model->state == FAILED)
        return (Phrase){""};
    analysing_stop(&model->play.analysing); // over TCP, the daemon cannot tell that nobody waits
    // An undo or a rematch that has no answer yet may have put the game back in play. So may the
    // other person, by agreeing to a rematch just now: that keeps the seat too, but silently.
    bool is_over = model->view.game.phase == PHASE_OVER && model->state != ACTING;
    settle_seat(model, is_over);
    Phrase farewell = is_over ? (Phrase){""} : state_how_to_resume(model);
    seat_close(&model->seat);

    connection_leave_game(&model->connection);
    in_flight_forget(&model->requests, SLOT_RETURN);
    entrance_end(&model->entrance);
    play_reset(&model->play);
    model->state = IDLE;
    return farewell;
}

// Entering

static bool begin_entering(Model *model, int first_move)
{
    if (model->state != IDLE && model->state != FOLLOWING)
        return false;
    model_leave(model);
    model->state = ENTERING;
    model->first_move = first_move;
    return true;
}

void model_start(Model *model, const Setup *setup, int first_move)
{
    Setup chosen = *setup;
    if (first_move != NO_CELL)
        chosen.first = setup_first_to_move_next(setup);
    if (begin_entering(model, first_move))
        state_take_step(model, entrance_start(&model->entrance, &chosen));
}

void model_join(Model *model, uint64_t game_id)
{
    if (begin_entering(model, NO_CELL))
        state_take_step(model, entrance_join(&model->entrance, game_id, (Code){""}));
}

void model_watch(Model *model, uint64_t game_id)
{
    if (begin_entering(model, NO_CELL))
        state_take_step(model, entrance_watch(&model->entrance, game_id, (Code){""}));
}

void model_join_private(Model *model, Code code)
{
    if (begin_entering(model, NO_CELL))
        state_take_step(model, entrance_join(&model->entrance, 0, code));
}

void model_watch_private(Model *model, Code code)
{
    if (begin_entering(model, NO_CELL))
        state_take_step(model, entrance_watch(&model->entrance, 0, code));
}

void model_resume(Model *model, const UnfinishedGame *game)
{
    if (begin_entering(model, NO_CELL))
        state_take_step(model, entrance_resume(&model->entrance, game->game.id, game->seat_name));
}

// Records

static void judge(Model *model, const Record *record, const char *file)
{
    judging_begin(&model->judging, record, file);
    in_flight_send(&model->requests, SLOT_ACTION, judging_request(&model->judging));
}

void model_review(Model *model, const Record *record)
{
    if (begin_entering(model, NO_CELL))
        judge(model, record, NULL);
}

// Queries

void model_list_window(Model *model, int offset, int limit)
{
    queries_list(&model->queries, (Window){.offset = offset, .limit = limit});
}

void model_list_unfinished(Model *model)
{
    state_survey(model);
}

void model_run_command(Model *model)
{
    const Options *options = model->options;
    if (!begin_entering(model, NO_CELL))
        return;
    model->state = RUNNING_COMMAND;
    switch (options->command) {
    case COMMAND_LIST:
    case COMMAND_STATUS:
    case COMMAND_REMOVE:
        queries_run_command(&model->queries);
        break;
    case COMMAND_HISTORY:
        state_survey(model);
        break;
    case COMMAND_REVIEW:
        judge(model, options->record, options->file);
        break;
    case COMMAND_EXPORT: // needs no model
        break;
    default:
        state_take_step(model, entrance_run_command(&model->entrance));
    }
}

// Its life

Model *model_new(const Options *options, struct event_base *base, ModelListener *listener,
                 void *context)
{
    Model *model = calloc(1, sizeof *model);
    if (!model)
        return NULL;
    model->options = options;
    model->keeper.most_rounds = options->most_saved_rounds;
    model->play =
        (Play){.view = &model->view, .requests = &model->requests, .events = &model->events};
    model->play.analysing = (Analysing){&model->view, &model->requests, &model->events};
    model->queries = (Queries){.options = options,
                               .base = base,
                               .view = &model->view,
                               .requests = &model->requests,
                               .events = &model->events};
    model->link = model->requests.link = link_new(base, &REPLY_HANDLERS, model);
    if (!model->link || !play_open(&model->play, base) ||
        !event_queue_open(&model->events, base, listener, context, &model->view.message)) {
        model_free(model);
        return NULL;
    }
    entrance_init(&model->entrance, options, link_route(model->link), &model->seat);
    play_reset(&model->play);
    model->connection = (Connection){
        .options = options, .link = model->link, .view = &model->view, .events = &model->events};
    connection_open(&model->connection);
    return model;
}

void model_free(Model *model)
{
    if (!model)
        return;
    model_leave(model);
    entrance_end(&model->entrance);
    link_free(model->link);
    event_queue_close(&model->events);
    play_close(&model->play);
    queries_free(&model->queries);
    free(model);
}
