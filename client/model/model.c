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

bool model_can(const Model *model, Verb verb)
{
    return play_check(&model->play, verb) == AVAILABLE_NOW;
}

bool model_offers(const Model *model, Verb verb)
{
    return play_check(&model->play, verb) != AVAILABLE_NEVER;
}

Level model_suggested_level(const Model *model)
{
    return keeper_suggestion(&model->keeper, &model->view.game);
}

Phrase model_invitation(const Model *model)
{
    return command_hint_to_join(model->options, link_route(model->link), &model->view.game);
}

// Playing

void model_move(Model *model, int cell)
{
    state_act(model, VERB_MOVE, cell);
}

void model_do(Model *model, Verb verb)
{
    state_act(model, verb, NO_CELL);
}

void model_stop_review(Model *model)
{
    analysing_stop(&model->play.analysing);
}

// Removes the seat if it leads nowhere any more, and otherwise notes what the player has seen.
static void settle_seat(Model *model, bool is_over)
{
    const Snapshot *game = &model->view.game;
    if (model->has_hung_up &&
        (game->phase == PHASE_WAITING || snapshot_ended_unseen(game, model->seat.seen_round)))
        return;
    if ((is_over && !model->play.wants_rematch) || play_withdraw(&model->play))
        seat_remove(&model->seat);
    if (game->phase == PHASE_OVER)
        join_note_ending(&model->join, game->round);
}

void model_note_hangup(Model *model)
{
    model->has_hung_up =
        invocation_allows(ALLOW_RESUME); // a guest cannot come back, so just leaves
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
    join_end(&model->join);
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
        state_take_step(model, join_start(&model->join, &chosen));
}

void model_join(Model *model, uint64_t game_id)
{
    if (begin_entering(model, NO_CELL))
        state_take_step(model, join_seat(&model->join, game_id, (Code){""}));
}

void model_watch(Model *model, uint64_t game_id)
{
    if (begin_entering(model, NO_CELL))
        state_take_step(model, join_watch(&model->join, game_id, (Code){""}));
}

void model_join_private(Model *model, Code code)
{
    if (begin_entering(model, NO_CELL))
        state_take_step(model, join_seat(&model->join, 0, code));
}

void model_watch_private(Model *model, Code code)
{
    if (begin_entering(model, NO_CELL))
        state_take_step(model, join_watch(&model->join, 0, code));
}

void model_resume(Model *model, const UnfinishedGame *game)
{
    if (begin_entering(model, NO_CELL))
        state_take_step(model, join_resume(&model->join, game->game.id, game->seat_name));
}

// Records

static void judge(Model *model, const Record *record, const char *file)
{
    replay_check_begin(&model->check, record, file);
    in_flight_send(&model->requests, SLOT_ACTION, replay_check_request(&model->check));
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
    state_poll(model);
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
        state_poll(model);
        break;
    case COMMAND_REVIEW:
        judge(model, options->record, options->file);
        break;
    case COMMAND_EXPORT: // needs no model
        break;
    default:
        state_take_step(model, join_run_command(&model->join));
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
    join_init(&model->join, options, link_route(model->link), &model->seat);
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
    join_end(&model->join);
    link_free(model->link);
    event_queue_close(&model->events);
    play_close(&model->play);
    queries_free(&model->queries);
    free(model);
}
