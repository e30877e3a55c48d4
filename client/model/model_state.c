#include "model/model_state.h"

#include "model/command_hints.h"

#include <stdlib.h>

Phrase state_how_to_resume(const Model *model)
{
    if (!model->seat.file)
        return (Phrase){""};
    return command_hint_to_resume(model->options, link_route(model->link), model->seat.game_id);
}

void state_fail(Model *model, int exit_status, const char *reason)
{
    Phrase message = phrase("%s", reason);
    phrase_add(&message, "\n", state_how_to_resume(model).text);
    model->state = FAILED;
    model->view.exit_status = exit_status;
    event_queue_add(&model->events, MODEL_FAILED, message.text);
    link_close(model->link);
    play_halt(&model->play);
    queries_stop_poll(&model->queries);
    seat_close(&model->seat);
}

bool fail_if_malformed(Model *model, bool made_sense)
{
    if (made_sense)
        return true;
    seat_close(&model->seat); // resuming it would end the same way, so that is not suggested
    state_fail(model, EXIT_FAILURE, _("The daemon sent something that makes no sense."));
    return false;
}

void state_refuse(Model *model, const char *reason)
{
    if (model->state == RUNNING_COMMAND)
        state_fail(model, EXIT_FAILURE, reason);
    else
        event_queue_add(&model->events, MODEL_REFUSED, reason);
}

bool state_is_in_game(const Model *model)
{
    return (model->state == FOLLOWING || model->state == ACTING) &&
           !snapshot_is_record(&model->view.game);
}

void state_act(Model *model, Verb verb, int cell)
{
    // A review changes nothing, so it need not wait for an offer of a rematch to be answered.
    if (model->state != FOLLOWING && !(model->state == ACTING && verb == VERB_REVIEW))
        return;
    play_do(&model->play, verb, cell);
    if (in_flight_has(&model->requests, SLOT_ACTION))
        model->state = ACTING;
}

void state_take_step(Model *model, JoinStep step)
{
    if (step.kind == JOIN_SEND) {
        if (step.address)
            connection_divert(&model->connection, step.address, model->state == ENTERING);
        if (step.hurry)
            link_hurry(model->link);
        in_flight_send(&model->requests, SLOT_ACTION, step.request);
    } else if (step.kind == JOIN_BAD_SETUP) {
        state_fail(model, EXIT_USAGE, step.reason.text);
    } else if (fail_if_malformed(model, step.kind == JOIN_REFUSED)) {
        if (model->state == ENTERING) {
            model->state = IDLE;
            // What a silent daemon has left unanswered holds a token, and must go to no other.
            in_flight_forget(&model->requests, SLOT_ACTION);
            connection_leave_game(&model->connection); // a step may have followed one
        }
        state_refuse(model, step.reason.text);
    }
}

void state_poll(Model *model)
{
    if (model->state != FAILED && !queries_poll(&model->queries))
        state_fail(model, EXIT_FAILURE, _("Out of memory."));
}
