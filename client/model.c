#include "model_private.h"

#include "directions.h"
#include "events.h"
#include "refusal.h"

#include <stdlib.h>
#include <string.h>

typedef void ReplyHandler(Model *model, const Call *call, const WireResponse *response);

static ReplyHandler *const reply_handlers[PURPOSE_COUNT] = {
    [FOR_RETURN] = model_take_return,
    [FOR_ACTION] = model_take_action,
    [FOR_ANALYSIS] = model_take_analysis,
    [FOR_LIST] = model_take_list,
};

// Events wait in a queue until the model is at rest, so that the listener may call any action.
void model_tell(Model *model, ModelEvent event, const char *message)
{
    if (model->failed)
        return;
    if (model->queued_count == MAX_QUEUED_EVENTS)
        model->queued_count--; // only repeated refusals come so fast
    model->queued[model->queued_count].event = event;
    model->queued[model->queued_count++].message = phrase("%s", message);
    event_active(model->delivery, EV_TIMEOUT, 0);
}

static void deliver_events(Model *model)
{
    while (model->queued_count > 0) {
        ModelEvent event = model->queued[0].event;
        model->view.message = model->queued[0].message;
        model->queued_count--;
        memmove(model->queued, model->queued + 1,
                (size_t)model->queued_count * sizeof *model->queued);
        model->listener(model->context, event);
    }
}

static void on_delivery(evutil_socket_t socket, short what, void *context)
{
    (void)socket, (void)what;
    deliver_events(context);
}

void model_fail(Model *model, int exit_status, const char *message)
{
    model->view.exit_status = exit_status;
    model_tell(model, MODEL_FAILED, message);
    model->failed = true;
    link_close(model->link);
    seat_close(&model->seat);
}

void model_fail_on_nonsense(Model *model)
{
    model_fail(model, EXIT_FAILURE, _("The daemon sent something that makes no sense."));
}

void model_refuse(Model *model, const Request *request, const WireError *error)
{
    Phrase reason = refusal_explain(error, request->kind, request->game_id);
    if (model->running_command)
        model_fail(model, EXIT_FAILURE, reason.text);
    else
        model_tell(model, MODEL_REFUSED, reason.text);
}

bool model_is_asking(const Model *model, Purpose purpose)
{
    return model->calls[purpose].request.id != 0;
}

static void send_call(Model *model, Call *call)
{
    if (link_send(model->link, &call->request))
        call->times_sent++;
}

void model_ask(Model *model, Purpose purpose, Request request)
{
    request.id = ++model->last_id;
    model->calls[purpose] = (Call){.request = request};
    if (purpose == FOR_ACTION)
        model->view.busy = true;
    send_call(model, &model->calls[purpose]);
}

static void on_connected(void *context)
{
    Model *model = context;
    model->calls[FOR_RETURN] = (Call){0};
    model_return_to_game(model);
    for (Purpose purpose = FOR_ACTION; purpose < PURPOSE_COUNT; purpose++)
        if (model_is_asking(model, purpose))
            send_call(model, &model->calls[purpose]);
}

static void on_lost(void *context, const char *cause)
{
    Model *model = context;
    if (model->view.link == LINK_LOST)
        return;
    model->view.link = LINK_LOST;
    model_tell(model, MODEL_LINK,
               phrase(_("Lost the connection to the daemon: %s. Reconnecting..."), cause).text);
}

static void on_gave_up(void *context, const char *reason)
{
    Model *model = context;
    if (model_try_elsewhere(model, reason))
        return;
    Phrase message = phrase("%s", reason);
    phrase_add(&message, "\n", model_how_to_resume(model).text);
    model_fail(model, EXIT_FAILURE, message.text);
}

// The link counts as working only once the player's own request has got through: a daemon with a
// full disk takes every connection, and drops it at the move.
static void note_progress(Model *model)
{
    if (model_is_asking(model, FOR_RETURN) || model_is_asking(model, FOR_ACTION))
        return;
    bool launched = link_note_success(model->link);
    LinkState before = model->view.link;
    model->view.link = LINK_UP;
    if (before != LINK_UP)
        model_tell(model, MODEL_LINK, before == LINK_LOST ? _("Reconnected.") : "");
    if (launched)
        model_tell(model, MODEL_NOTICE,
                   _("Started your own daemon. It stops a minute after the last player leaves."));
}

// An error that is about the whole connection.
static void take_dismissal(Model *model, const WireError *error)
{
    Phrase reason = refusal_explain(error, TTT__V1__REQUEST__KIND__NOT_SET, 0);
    if (error->code == WIRE_ERROR(REPLACED))
        model_fail(model, EXIT_FAILURE, reason.text);
    else if (model->view.link == LINK_CONNECTING || model->running_command)
        on_gave_up(model, reason.text);
    else
        link_drop(model->link, refusal_explain_closing(error).text);
}

static void take_reply(Model *model, const WireResponse *response)
{
    Purpose purpose = FOR_RETURN;
    while (purpose < PURPOSE_COUNT && model->calls[purpose].request.id != response->id)
        purpose++;
    if (purpose == PURPOSE_COUNT) { // to a ping
        note_progress(model);
        return;
    }
    Call call = model->calls[purpose];
    model->calls[purpose] = (Call){0};
    model->view.busy = model_is_asking(model, FOR_ACTION);
    note_progress(model);
    reply_handlers[purpose](model, &call, response);
}

void model_receive(Model *model, const WireResponse *response)
{
    if (model->failed)
        return;
    if (response->id != 0)
        take_reply(model, response);
    else if (response->error)
        take_dismissal(model, response->error);
    else
        model_take_update(model, response->game);
    deliver_events(model);
}

static void on_received(void *context, const WireResponse *response)
{
    model_receive(context, response);
}

void model_open_link(Model *model, const Address *address)
{
    Command command = model->options->command;
    LaunchPolicy policy = LAUNCH_AFTER_LOSS;
    if (model->options->address_source != ADDRESS_NONE)
        policy = LAUNCH_NEVER;
    else if (command == COMMAND_PLAY || command == COMMAND_HOST || command == COMMAND_RESUME)
        policy = LAUNCH_ALWAYS;
    model->view.link = LINK_CONNECTING;
    link_open(model->link, address, policy);
}

Model *model_new(const Options *options, struct event_base *base, ModelListener *listener,
                 void *context)
{
    static const LinkHandlers handlers = {on_connected, on_received, on_lost, on_gave_up};
    Model *model = calloc(1, sizeof *model);
    if (!model)
        return NULL;
    model->options = options;
    model->listener = listener;
    model->context = context;
    model->view.pending_cell = NO_CELL;
    model->link = link_new(base, &handlers, model);
    model->delivery = evtimer_new(base, on_delivery, model);
    if (!model->link || !model->delivery) {
        model_free(model);
        return NULL;
    }
    entrance_init(&model->entrance, options, link_route(model->link), &model->seat);
    model_open_link(model, options->address_source != ADDRESS_NONE ? &options->address : NULL);
    return model;
}

void model_free(Model *model)
{
    if (!model)
        return;
    model_leave(model);
    entrance_end(&model->entrance);
    link_free(model->link);
    events_free(model->delivery);
    free(model->listed);
    free(model->gathered);
    free(model);
}

const ModelView *model_view(const Model *model)
{
    return &model->view;
}

void model_run_command(Model *model)
{
    const Options *options = model->options;
    switch (options->command) {
    case COMMAND_PLAY:
    case COMMAND_HOST:
        model_start(model, &options->setup, NO_CELL);
        break;
    case COMMAND_JOIN:
        model_join(model, options->game_id);
        break;
    case COMMAND_WATCH:
        model_watch(model, options->game_id);
        break;
    case COMMAND_RESUME:
        model_resume(model);
        break;
    case COMMAND_LIST:
        model_list(model);
        break;
    case COMMAND_STATUS:
        model_ask(model, FOR_ACTION, (Request){.kind = WIRE_KIND(GET_STATUS)});
        break;
    }
    model->running_command = true;
}

Phrase model_invitation(const Model *model)
{
    return directions_to_join(model->options, link_route(model->link), model->view.game.id);
}
