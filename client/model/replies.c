#include "model/replies.h"

#include "model/model_state.h"
#include "net/refusal.h"

#include <stdlib.h>

static void notify(Model *model, Phrase notice)
{
    if (*notice.text)
        event_queue_add(&model->events, MODEL_NOTICE, notice.text);
}

static void take_join_reply(Model *model, const SentRequest *sent, const WireResponse *reply)
{
    JoinStep step = join_take_reply(&model->join, &sent->request, sent->times_sent > 1, reply);
    if (step.kind != JOIN_GRANTED) {
        state_take_step(model, step);
        return;
    }
    if (!fail_if_malformed(model, play_take_game(&model->play, reply)))
        return;
    model->state = FOLLOWING;
    notify(model, join_keep_seat(&model->join, reply));
    if (model->first_move != NO_CELL)
        state_act(model, VERB_MOVE, model->first_move);
    event_queue_add(&model->events, MODEL_GAME, "");
}

static void take_return(Model *model, const SentRequest *sent, const WireResponse *reply)
{
    Phrase refusal = join_take_return(&model->join, &sent->request, reply);
    if (*refusal.text) {
        state_fail(model, EXIT_FAILURE, refusal.text);
    } else if (fail_if_malformed(model, play_take_game(&model->play, reply))) {
        if (model->play.wants_rematch)
            state_act(model, VERB_REMATCH, NO_CELL);
        event_queue_add(&model->events, MODEL_GAME, "");
    }
}

static void take_judgement(Model *model, const WireResponse *reply)
{
    ReplayCheck *check = &model->check;
    ReplayStep step = replay_check_take_reply(check, reply);
    if (step == REPLAY_GOES_ON) {
        in_flight_send(&model->requests, SLOT_ACTION, replay_check_request(check));
    } else if (step == REPLAY_REFUSED) {
        state_take_step(model, (JoinStep){.kind = JOIN_REFUSED, .reason = check->fault});
    } else if (fail_if_malformed(model, step == REPLAY_DONE)) {
        model->state = FOLLOWING;
        notify(model, check->record.note);
        play_show_record(&model->play, &check->game);
    }
}

static void take_query_reply(Model *model, const SentRequest *sent, const WireResponse *reply)
{
    const Request *request = &sent->request;
    if (reply->error) {
        state_refuse(model, refusal_explain(reply->error, request->kind, request->game_id).text);
        return;
    }
    QueryResult result = queries_take_reply(&model->queries, request->kind, reply);
    if (result == QUERY_OUT_OF_MEMORY)
        state_fail(model, EXIT_FAILURE, _("Out of memory."));
    else
        fail_if_malformed(model, result == QUERY_ANSWERED);
}

static void on_connected(void *context)
{
    Model *model = context;
    Request returning = join_return(&model->join, &model->view.game);
    in_flight_resend(&model->requests, state_is_in_game(model) ? &returning : NULL);
}

static void on_lost(void *context, const char *cause)
{
    connection_note_loss(&((Model *)context)->connection, cause);
}

static void on_gave_up(void *context, const char *reason)
{
    Model *model = context;
    if (join_has_other_daemons(&model->join))
        state_take_step(model, join_skip_daemon(&model->join, reason));
    else
        state_fail(model, EXIT_FAILURE, reason);
}

// The link counts as working only once the player's own request has got through: a daemon with a
// full disk takes every connection, and drops it at the move.
static void check_link_works(Model *model)
{
    if (in_flight_has(&model->requests, SLOT_RETURN) ||
        in_flight_has(&model->requests, SLOT_ACTION))
        return;
    connection_note_success(&model->connection);
    if (model->queries.poll_waits)
        state_poll(model);
}

static void lose_game(Model *model, const WireError *error)
{
    if (!state_is_in_game(model))
        return;
    seat_remove(&model->seat);
    state_fail(model, EXIT_FAILURE,
               refusal_explain(error, WIRE_KIND(RESUME), model->view.game.id).text);
}

// An error with id 0 is about the whole connection.
static void take_connection_error(Model *model, const WireError *error)
{
    Phrase reason = refusal_explain(error, TTT__V1__REQUEST__KIND__NOT_SET, 0);
    if (error->code == WIRE_ERROR(NO_GAME)) {
        lose_game(model, error);
    } else if (error->code == WIRE_ERROR(REPLACED)) {
        seat_close(&model->seat); // it is the other terminal's now
        state_fail(model, EXIT_FAILURE, reason.text);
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
    // A refused query or analysis carries the game in place of an update.
    if (slot != SLOT_RETURN && slot != SLOT_ACTION && state_is_in_game(model) &&
        !fail_if_malformed(model, play_take_update(&model->play, reply->game)))
        return;
    if (slot == SLOT_RETURN) {
        take_return(model, &sent, reply);
    } else if (slot == SLOT_ACTION && model->state == ACTING) {
        model->state = FOLLOWING;
        fail_if_malformed(model, play_take_outcome(&model->play, &sent, reply));
    } else if (slot == SLOT_ACTION && sent.request.kind == WIRE_KIND(REPLAY)) {
        take_judgement(model, reply);
    } else if (slot == SLOT_ACTION) {
        take_join_reply(model, &sent, reply);
    } else if (slot == SLOT_ANALYSIS) {
        fail_if_malformed(model, analysing_take_reply(&model->play.analysing, &sent, reply));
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
    else if (state_is_in_game(model))
        fail_if_malformed(model, play_take_update(&model->play, response->game));
    if (state_is_in_game(model))
        notify(model, keeper_follow(&model->keeper, &model->view.game, model->seat.token));
    event_queue_deliver(&model->events); // before the next response changes the view again
    model->view.status = NULL;
}

const LinkHandlers REPLY_HANDLERS = {on_connected, on_received, on_lost, on_gave_up};
