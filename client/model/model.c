// An action puts a request in flight. Its reply comes back through `on_received` and goes to the
// part that it concerns, which changes the view and leaves an event for the mode. No part calls the
// model.
//
//   IDLE -> RUNNING_COMMAND or ENTERING -> FOLLOWING <-> ACTING
//
// Leaving leads back to IDLE, as does a refusal while ENTERING. Nothing leads out of FAILED.
#include "model.h"

#include "connection.h"
#include "directions.h"
#include "entrance.h"
#include "judging.h"
#include "keeper.h"
#include "play.h"
#include "queries.h"
#include "refusal.h"

#include <stdlib.h>

typedef enum {
    IDLE,
    RUNNING_COMMAND, // the command line's, so a refusal ends the program
    ENTERING,        // a game that the player chose on a page
    FOLLOWING,
    ACTING, // a change to the followed game waits for its answer
    FAILED,
} State;

struct Model {
    const Options *options;
    State state;
    ModelView view;
    EventQueue events;
    Link *link;
    Connection connection;
    InFlight requests;
    Entrance entrance;
    Play play;
    Keeper keeper;
    Judging judging;
    Queries queries;
    Seat seat;
    int first_move; // to play once the game is entered, or NO_CELL
};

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

int model_claim_seconds(const Model *model)
{
    return model->view.countdowns.claim_seconds;
}

Level model_suggested_level(const Model *model)
{
    return keeper_suggestion(&model->keeper, &model->view.game);
}

Phrase model_invitation(const Model *model)
{
    return directions_to_join(model->options, link_route(model->link), &model->view.game);
}

static Phrase how_to_resume(const Model *model)
{
    if (!model->seat.file)
        return (Phrase){""};
    return directions_to_resume(model->options, link_route(model->link), model->seat.game_id);
}

// Failing

static void fail(Model *model, int exit_status, const char *reason)
{
    Phrase message = phrase("%s", reason);
    phrase_add(&message, "\n", how_to_resume(model).text);
    model->state = FAILED;
    model->view.exit_status = exit_status;
    event_queue_add(&model->events, MODEL_FAILED, message.text);
    link_close(model->link);
    play_halt(&model->play);
    queries_stop_survey(&model->queries);
    seat_close(&model->seat);
}

// Fails unless what the daemon sent made sense, and returns whether it did.
static bool require_sense(Model *model, bool made_sense)
{
    if (made_sense)
        return true;
    seat_close(&model->seat); // resuming it would end the same way, so that is not suggested
    fail(model, EXIT_FAILURE, _("The daemon sent something that makes no sense."));
    return false;
}

static void refuse(Model *model, const char *reason)
{
    if (model->state == RUNNING_COMMAND)
        fail(model, EXIT_FAILURE, reason);
    else
        event_queue_add(&model->events, MODEL_REFUSED, reason);
}

static void notify(Model *model, Phrase notice)
{
    if (*notice.text)
        event_queue_add(&model->events, MODEL_NOTICE, notice.text);
}

// Playing

static bool is_in_game(const Model *model)
{
    return (model->state == FOLLOWING || model->state == ACTING) &&
           !snapshot_is_record(&model->view.game);
}

static void act(Model *model, Ability ability, int cell)
{
    // A review changes nothing, so it need not wait for an offer of a rematch to be answered.
    if (model->state != FOLLOWING && !(model->state == ACTING && ability == ABILITY_REVIEW))
        return;
    play_do(&model->play, ability, cell);
    if (in_flight_has(&model->requests, SLOT_ACTION))
        model->state = ACTING;
}

void model_move(Model *model, int cell)
{
    act(model, ABILITY_MOVE, cell);
}

void model_do(Model *model, Ability ability)
{
    act(model, ability, NO_CELL);
}

void model_stop_review(Model *model)
{
    analysing_stop(&model->play.analysing);
}

Phrase model_leave(Model *model)
{
    if (model->state == IDLE || model->state == FAILED)
        return (Phrase){""};
    analysing_stop(&model->play.analysing); // over TCP, the daemon cannot tell that nobody waits
    // An undo or a rematch that has no answer yet may have put the game back in play. So may the
    // other person, by agreeing to a rematch just now: that keeps the seat too, but silently.
    bool is_over = model->view.game.phase == PHASE_OVER && model->state != ACTING;
    if ((is_over && !model->play.wants_rematch) || play_withdraw(&model->play))
        seat_remove(&model->seat);
    if (model->view.game.phase == PHASE_OVER)
        entrance_note_ending(&model->entrance, model->view.game.round);
    Phrase farewell = is_over ? (Phrase){""} : how_to_resume(model);
    seat_close(&model->seat);

    connection_leave_game(&model->connection);
    in_flight_forget(&model->requests, SLOT_RETURN);
    entrance_end(&model->entrance);
    play_reset(&model->play);
    model->state = IDLE;
    return farewell;
}

// Entering

// For any step but ENTRANCE_GRANTED.
static void take_step(Model *model, EntranceStep step)
{
    if (step.kind == ENTRANCE_SEND) {
        if (step.address)
            connection_divert(&model->connection, step.address, model->state == ENTERING);
        if (step.hurry)
            link_hurry(model->link);
        in_flight_send(&model->requests, SLOT_ACTION, step.request);
    } else if (step.kind == ENTRANCE_BAD_SETUP) {
        fail(model, EXIT_USAGE, step.reason.text);
    } else if (require_sense(model, step.kind == ENTRANCE_REFUSED)) {
        if (model->state == ENTERING) {
            model->state = IDLE;
            // What a silent daemon has left unanswered holds a token, and must go to no other.
            in_flight_forget(&model->requests, SLOT_ACTION);
            connection_leave_game(&model->connection); // a step may have followed one
        }
        refuse(model, step.reason.text);
    }
}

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
    if (first_move != NO_CELL) // after an opening of odd length, that move is O's
        chosen.first = mark_of_ply(setup->opening.count) == MARK_X ? FIRST_ME : FIRST_OPPONENT;
    if (begin_entering(model, first_move))
        take_step(model, entrance_start(&model->entrance, &chosen));
}

void model_join(Model *model, uint64_t game_id)
{
    if (begin_entering(model, NO_CELL))
        take_step(model, entrance_join(&model->entrance, game_id, (Code){""}));
}

void model_watch(Model *model, uint64_t game_id)
{
    if (begin_entering(model, NO_CELL))
        take_step(model, entrance_watch(&model->entrance, game_id, (Code){""}));
}

void model_join_private(Model *model, Code code)
{
    if (begin_entering(model, NO_CELL))
        take_step(model, entrance_join(&model->entrance, 0, code));
}

void model_watch_private(Model *model, Code code)
{
    if (begin_entering(model, NO_CELL))
        take_step(model, entrance_watch(&model->entrance, 0, code));
}

void model_resume(Model *model, const UnfinishedGame *game)
{
    if (begin_entering(model, NO_CELL))
        take_step(model, entrance_resume(&model->entrance, game->game.id, game->seat_name));
}

static void take_entrance_reply(Model *model, const SentRequest *sent, const WireResponse *reply)
{
    EntranceStep step =
        entrance_take_reply(&model->entrance, &sent->request, sent->times_sent > 1, reply);
    if (step.kind != ENTRANCE_GRANTED) {
        take_step(model, step);
        return;
    }
    if (!require_sense(model, play_take_game(&model->play, reply)))
        return;
    model->state = FOLLOWING;
    notify(model, entrance_keep_seat(&model->entrance, reply));
    if (model->first_move != NO_CELL)
        model_move(model, model->first_move);
    event_queue_add(&model->events, MODEL_GAME, "");
}

static void take_return(Model *model, const SentRequest *sent, const WireResponse *reply)
{
    Phrase refusal = entrance_take_return(&model->entrance, &sent->request, reply);
    if (*refusal.text) {
        fail(model, EXIT_FAILURE, refusal.text);
    } else if (require_sense(model, play_take_game(&model->play, reply))) {
        if (model->play.wants_rematch)
            model_do(model, ABILITY_REMATCH);
        event_queue_add(&model->events, MODEL_GAME, "");
    }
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

static void take_judgement(Model *model, const WireResponse *reply)
{
    Judging *judging = &model->judging;
    JudgingStep step = judging_take_reply(judging, reply);
    if (step == JUDGING_GOES_ON) {
        in_flight_send(&model->requests, SLOT_ACTION, judging_request(judging));
    } else if (step == JUDGING_REFUSED) {
        take_step(model, (EntranceStep){.kind = ENTRANCE_REFUSED, .reason = judging->fault});
    } else if (require_sense(model, step == JUDGING_DONE)) {
        model->state = FOLLOWING;
        notify(model, judging->record.note);
        play_show_record(&model->play, &judging->game);
    }
}

// Queries

void model_list_window(Model *model, int offset, int limit)
{
    queries_list(&model->queries, (Window){.offset = offset, .limit = limit});
}

void model_list(Model *model)
{
    queries_list(&model->queries, model->queries.wanted);
}

static void take_query_reply(Model *model, const SentRequest *sent, const WireResponse *reply)
{
    const Request *request = &sent->request;
    if (reply->error) {
        refuse(model, refusal_explain(reply->error, request->kind, request->game_id).text);
        return;
    }
    QueryResult result = queries_take_reply(&model->queries, request->kind, reply);
    if (result == QUERY_OUT_OF_MEMORY)
        fail(model, EXIT_FAILURE, _("Out of memory."));
    else
        require_sense(model, result == QUERY_ANSWERED);
}

void model_list_unfinished(Model *model)
{
    if (model->state != FAILED && !queries_survey(&model->queries))
        fail(model, EXIT_FAILURE, _("Out of memory."));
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
        model_list_unfinished(model);
        break;
    case COMMAND_REVIEW:
        judge(model, options->record, options->file);
        break;
    case COMMAND_EXPORT: // needs no model
        break;
    default:
        take_step(model, entrance_run_command(&model->entrance));
    }
}

// What the link reports

static void on_connected(void *context)
{
    Model *model = context;
    Request returning = entrance_return(&model->entrance, &model->view.game);
    in_flight_resend(&model->requests, is_in_game(model) ? &returning : NULL);
}

static void on_lost(void *context, const char *cause)
{
    connection_note_loss(&((Model *)context)->connection, cause);
}

static void on_gave_up(void *context, const char *reason)
{
    Model *model = context;
    if (entrance_has_other_daemons(&model->entrance))
        take_step(model, entrance_skip_daemon(&model->entrance, reason));
    else
        fail(model, EXIT_FAILURE, reason);
}

// The link counts as working only once the player's own request has got through: a daemon with a
// full disk takes every connection, and drops it at the move.
static void check_link_works(Model *model)
{
    if (in_flight_has(&model->requests, SLOT_RETURN) ||
        in_flight_has(&model->requests, SLOT_ACTION))
        return;
    connection_note_success(&model->connection);
    if (model->queries.survey_waits)
        model_list_unfinished(model);
}

static void lose_game(Model *model, const WireError *error)
{
    if (!is_in_game(model))
        return;
    seat_remove(&model->seat);
    fail(model, EXIT_FAILURE, refusal_explain(error, WIRE_KIND(RESUME), model->view.game.id).text);
}

// An error with id 0 is about the whole connection.
static void take_connection_error(Model *model, const WireError *error)
{
    Phrase reason = refusal_explain(error, TTT__V1__REQUEST__KIND__NOT_SET, 0);
    if (error->code == WIRE_ERROR(NO_GAME)) {
        lose_game(model, error);
    } else if (error->code == WIRE_ERROR(REPLACED)) {
        seat_close(&model->seat); // it is the other terminal's now
        fail(model, EXIT_FAILURE, reason.text);
    } else if (model->view.link == LINK_CONNECTING || model->state == RUNNING_COMMAND) {
        on_gave_up(model, reason.text);
    } else {
        link_drop(model->link, refusal_explain_closing(error).text);
    }
}

static void take_reply(Model *model, const WireResponse *reply)
{
    SentRequest sent;
    Slot slot = in_flight_take(&model->requests, reply->id, &sent); // none, for the link's pings
    check_link_works(model);
    // Any refusal brings the game, and no update repeats that.
    if (slot != SLOT_RETURN && slot != SLOT_ACTION && is_in_game(model) &&
        !require_sense(model, play_take_update(&model->play, reply->game)))
        return;
    if (slot == SLOT_RETURN) {
        take_return(model, &sent, reply);
    } else if (slot == SLOT_ACTION && model->state == ACTING) {
        model->state = FOLLOWING;
        require_sense(model, play_take_outcome(&model->play, &sent, reply));
    } else if (slot == SLOT_ACTION && sent.request.kind == WIRE_KIND(REPLAY)) {
        take_judgement(model, reply);
    } else if (slot == SLOT_ACTION) {
        take_entrance_reply(model, &sent, reply);
    } else if (slot == SLOT_ANALYSIS) {
        require_sense(model, analysing_take_reply(&model->play.analysing, &sent, reply));
    } else if (slot == SLOT_QUERY) {
        take_query_reply(model, &sent, reply);
    }
}

static void on_received(void *context, const WireResponse *response)
{
    Model *model = context;
    if (response->id != 0)
        take_reply(model, response);
    else if (response->error)
        take_connection_error(model, response->error);
    else if (is_in_game(model))
        require_sense(model, play_take_update(&model->play, response->game));
    if (is_in_game(model))
        notify(model, keeper_follow(&model->keeper, &model->view.game, model->seat.token));
    event_queue_deliver(&model->events); // before the next response changes the view again
    model->view.status = NULL;
}

// Its life

Model *model_new(const Options *options, struct event_base *base, ModelListener *listener,
                 void *context)
{
    static const LinkHandlers handlers = {on_connected, on_received, on_lost, on_gave_up};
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
    model->link = model->requests.link = link_new(base, &handlers, model);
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
