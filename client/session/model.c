// An action puts a request in flight. Its reply changes the view and queues an event for the mode.
//
//   IDLE -> RUNNING_COMMAND or JOINING -> FOLLOWING <-> ACTING
//
// Leaving leads back to IDLE, as does a refusal while JOINING. Nothing leads out of FAILED.
#include "session/model.h"

#include "events.h"
#include "net/compat.h"
#include "net/refusal.h"
#include "net/response.h"
#include "session/autosave.h"
#include "session/command_hints.h"
#include "session/in_flight.h"
#include "session/join.h"
#include "session/notify.h"
#include "text/invocation.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_QUEUED_EVENTS = 8 };

typedef enum {
    IDLE,
    RUNNING_COMMAND, // the command line's, so a refusal ends the program
    JOINING,         // a game that the player chose on a page
    FOLLOWING,
    ACTING, // a change to the followed game waits for its reply
    FAILED,
} State;

typedef struct {
    ModelEvent kind;
    Phrase message;
} QueuedEvent;

struct Model {
    const Options *options;
    struct event_base *base;
    State state;
    ModelView view;

    ModelListener *listener;
    void (*on_new_position)(void *context);
    void *context;
    struct event *delivery;
    QueuedEvent events[MAX_QUEUED_EVENTS];
    int event_count;

    Link *link;
    InFlight requests;
    bool is_on_other_daemon; // than the options mean, for one resumed game
    bool is_first_release;
    bool is_outage_long; // and the player has been told so

    Join join;
    Seat seat;
    int first_move;      // to play once the game is joined, or NO_CELL
    bool wants_rematch;  // the daemon forgets this when the link drops, so it is kept here
    int64_t heard_at_ms; // of the game, on the monotonic clock
    struct event *tick;
    Autosave autosave;
    bool has_hung_up;

    Listing listing;
    SeatPoll *poll;  // under way, or NULL
    bool poll_waits; // for the link to come up
};

// Events. They are queued until the model is consistent, so that the listener may call any action.

static void emit(Model *model, ModelEvent kind, const char *message)
{
    if (model->event_count == MAX_QUEUED_EVENTS)
        model->event_count--; // only repeated refusals come so fast, and one of them can go
    model->events[model->event_count++] = (QueuedEvent){kind, phrase("%s", message)};
    event_active(model->delivery, EV_TIMEOUT, 0);
}

static void emit_notice(Model *model, Phrase notice)
{
    if (*notice.text)
        emit(model, MODEL_NOTICE, notice.text);
}

static void deliver_events(Model *model)
{
    while (model->event_count > 0) {
        ModelEvent kind = model->events[0].kind;
        model->view.message = model->events[0].message;
        model->event_count--;
        memmove(model->events, model->events + 1, (size_t)model->event_count * sizeof(QueuedEvent));
        model->listener(model->context, kind);
    }
}

static void on_delivery(evutil_socket_t none, short what, void *context)
{
    (void)none, (void)what;
    deliver_events(context);
}

// Failing

static Phrase how_to_resume(const Model *model)
{
    if (!model->seat.file)
        return (Phrase){""};
    return command_hint_to_resume(model->options, link_route(model->link), model->seat.game_id);
}

static void stop_poll(Model *model)
{
    seat_poll_free(model->poll);
    model->poll = NULL;
}

static void fail(Model *model, int exit_status, const char *reason)
{
    Phrase message = phrase("%s", reason);
    phrase_add(&message, "\n", how_to_resume(model).text);
    model->state = FAILED;
    model->view.exit_status = exit_status;
    emit(model, MODEL_FAILED, message.text);
    link_close(model->link);
    evtimer_del(model->tick);
    stop_poll(model);
    seat_close(&model->seat);
}

void model_fail(Model *model, const char *reason)
{
    fail(model, EXIT_FAILURE, reason);
}

static void fail_as_malformed(Model *model)
{
    seat_close(&model->seat); // resuming it would end the same way, so that is not suggested
    fail(model, EXIT_FAILURE, _("The daemon sent something that makes no sense."));
}

static void refuse(Model *model, const char *reason)
{
    if (model->state == RUNNING_COMMAND)
        fail(model, EXIT_FAILURE, reason);
    else
        emit(model, MODEL_REFUSED, reason);
}

// Connecting

static void connect_to(Model *model, const Address *address)
{
    const Options *options = model->options;
    LaunchPolicy policy = options->starts_daemon ? LAUNCH_ALWAYS : LAUNCH_AFTER_LOSS;
    model->view.link = LINK_CONNECTING;
    link_open(model->link, address,
              options->address_source == ADDRESS_NONE ? policy : LAUNCH_NEVER);
}

static void connect_to_default(Model *model)
{
    const Options *options = model->options;
    model->is_on_other_daemon = false;
    connect_to(model, options->address_source != ADDRESS_NONE ? &options->address : NULL);
    if (options->only_prints)
        link_connect_lazily(model->link);
}

// The protocol has no request for leaving: a connection follows its game until it closes.
static void stop_following(Model *model)
{
    if (model->is_on_other_daemon)
        connect_to_default(model);
    else
        link_renew(model->link);
}

// The followed game

static bool is_in_game(const Model *model)
{
    return model->state == FOLLOWING || model->state == ACTING;
}

// The daemon says how much time is left only when the game changes.
static void count_down(Model *model)
{
    const Snapshot *game = &model->view.game;
    int64_t elapsed_ms = clock_ms() - model->heard_at_ms;
    model->view.countdowns = countdowns_after(game, elapsed_ms);
    int64_t wait_ms = countdowns_next_change_ms(game, elapsed_ms);
    if (wait_ms == 0)
        evtimer_del(model->tick);
    else // without the timer they stand still until the next update
        (void)events_add_after(model->tick, wait_ms);
}

static void on_tick(evutil_socket_t none, short what, void *context)
{
    (void)none, (void)what;
    Model *model = context;
    Countdowns before = model->view.countdowns;
    count_down(model);
    notify_of_countdowns(&model->view.game, &before, &model->view.countdowns);
    emit(model, MODEL_TICK, "");
}

static void set_game(Model *model, const Snapshot *game)
{
    if (game->players[game->you].declined_offer == OFFER_REMATCH)
        model->wants_rematch = false;
    if (!snapshot_same_position(game, &model->view.game)) {
        if (model->on_new_position)
            model->on_new_position(model->context);
        autosave_reset(&model->autosave);
        model->wants_rematch = false;
    }
    notify_of_change(&model->view.game, game, model->state == ACTING);
    model->view.game = *game;
    model->heard_at_ms = clock_ms();
    count_down(model);
}

// False, and the model has failed, if the game is malformed.
static bool take_game(Model *model, const WireGame *wire)
{
    Snapshot game;
    if (!wire || wire->n_cells == 0 || !response_read_game(&game, wire)) {
        fail_as_malformed(model);
        return false;
    }
    if (model->is_first_release)
        compat_complete_game(&game);
    set_game(model, &game);
    return true;
}

static void take_update(Model *model, const WireGame *wire)
{
    if (is_in_game(model) && wire && wire->id == model->view.game.id && take_game(model, wire))
        emit(model, MODEL_GAME, "");
}

// It names the game as the player sees it.
static Request change_of(const Snapshot *game, RequestKind kind)
{
    return (Request){
        .kind = kind, .game_id = game->id, .revision = game->revision, .round = game->round};
}

static bool send_change(Model *model, Request request)
{
    if (model->state != FOLLOWING)
        return false;
    in_flight_send(&model->requests, SLOT_ACTION, request);
    model->state = ACTING;
    return true;
}

void model_move(Model *model, int cell)
{
    const Snapshot *game = &model->view.game;
    Request request = change_of(game, WIRE_KIND(MOVE));
    request.cell = cell;
    if (send_change(model, request) && snapshot_is_my_turn(game) && cell >= 0 &&
        cell < rules_cell_count(game->rules) && game->cells[cell] == MARK_NONE)
        model->view.pending_cell = cell;
}

void model_undo(Model *model)
{
    if (model->state == FOLLOWING)
        autosave_undo(&model->autosave, &model->view.game, model->seat.token);
    send_change(model, change_of(&model->view.game, WIRE_KIND(UNDO)));
}

void model_resign(Model *model)
{
    send_change(model, change_of(&model->view.game, WIRE_KIND(RESIGN)));
}

void model_claim(Model *model)
{
    send_change(model, change_of(&model->view.game, WIRE_KIND(CLAIM)));
}

void model_rematch(Model *model)
{
    send_change(model, change_of(&model->view.game, WIRE_KIND(REMATCH)));
}

// An answer names its offer, so it never turns into a proposal if that has just lapsed.
void model_offer(Model *model, Offer offer)
{
    Request request = change_of(&model->view.game, WIRE_KIND(OFFER));
    request.offer = offer;
    if (offer == snapshot_opponents_offer(&model->view.game))
        request.answer = TTT__V1__OFFER__ACTION__ACCEPT;
    send_change(model, request);
}

void model_decline(Model *model)
{
    Request request = change_of(&model->view.game, WIRE_KIND(OFFER));
    request.offer = snapshot_opponents_offer(&model->view.game);
    request.answer = TTT__V1__OFFER__ACTION__DECLINE;
    send_change(model, request);
}

// Whether the refusal only shows that the request took effect before the link dropped.
static bool was_already_done(const SentRequest *sent, WireErrorCode code)
{
    return sent->times_sent > 1 &&
           (code == WIRE_ERROR(STALE) ||
            (code == WIRE_ERROR(GAME_OVER) && sent->request.kind == WIRE_KIND(RESIGN)));
}

static void take_outcome(Model *model, const SentRequest *sent, const WireResponse *reply)
{
    model->view.pending_cell = NO_CELL;
    if (sent->request.kind == WIRE_KIND(UNDO))
        autosave_reset(&model->autosave);
    if ((reply->game || !reply->error) && !take_game(model, reply->game))
        return;
    model->state = FOLLOWING;
    const Snapshot *game = &model->view.game;
    model->wants_rematch = snapshot_own_offer(game) == OFFER_REMATCH;
    if (reply->error && !was_already_done(sent, reply->error->code))
        refuse(model, refusal_explain(&sent->request, reply).text);
    else
        emit(model, MODEL_GAME, "");
}

// Leaving

// Blocks for a moment to hear the reply. False if the game has a second player by now.
static bool withdraw(Model *model)
{
    const Snapshot *game = &model->view.game;
    return game->phase == PHASE_WAITING && game->you != MARK_NONE &&
           in_flight_send_last(&model->requests, change_of(game, WIRE_KIND(RESIGN)));
}

// Removes the seat if it leads nowhere any more, and otherwise notes what the player has seen.
static void release_seat(Model *model, bool is_over)
{
    const Snapshot *game = &model->view.game;
    Seat *seat = &model->seat;
    if (model->has_hung_up &&
        (game->phase == PHASE_WAITING || snapshot_ended_unseen(game, seat->seen_round)))
        return;
    bool is_saved = autosave_flush(&model->autosave);
    if ((is_over && is_saved && !model->wants_rematch) || withdraw(model))
        seat_remove(seat);
    // After a restore it may go down.
    uint32_t seen_round = game->phase == PHASE_PLAYING ? game->round - 1 : game->round;
    bool differs = game->phase != PHASE_NO_GAME && seen_round != seat->seen_round;
    seat->seen_round = seen_round;
    if (differs && seat->file)
        (void)seat_save(seat); // if not, `resume` shows this ending once more
}

void model_note_hangup(Model *model)
{
    model->has_hung_up = invocation_allows(ALLOW_RESUME); // one who cannot come back just leaves
}

Phrase model_leave(Model *model)
{
    if (model->state == IDLE || model->state == FAILED)
        return (Phrase){""};
    // An undo or a rematch that has no reply yet may have put the game back in play. So may the
    // other person, by agreeing to a rematch just now: that keeps the seat too, but silently.
    bool is_over = model->view.game.phase == PHASE_OVER && model->state != ACTING;
    release_seat(model, is_over);
    Phrase farewell = is_over ? (Phrase){""} : how_to_resume(model);
    seat_close(&model->seat);

    stop_following(model);
    for (Slot slot = 0; slot < SLOT_QUERY; slot++)
        in_flight_forget(&model->requests, slot);
    join_end(&model->join);
    set_game(model, &(Snapshot){0});
    model->view.pending_cell = NO_CELL;
    model->state = IDLE;
    return farewell;
}

void model_abandon(Model *model)
{
    if (model->view.game.phase == PHASE_PLAYING) {
        (void)in_flight_send_last(&model->requests,
                                  change_of(&model->view.game, WIRE_KIND(RESIGN)));
        seat_remove(&model->seat); // without the resignation, the game expires
    }
    model_leave(model);
}

// Joining

static void refuse_joining(Model *model, const char *reason)
{
    if (model->state == JOINING) {
        model->state = IDLE;
        // What a silent daemon has left unanswered holds a token, and must go to no other.
        in_flight_forget(&model->requests, SLOT_ACTION);
        stop_following(model); // a step may have followed a game
    }
    refuse(model, reason);
}

// Any but JOIN_GRANTED.
static void take_step(Model *model, JoinStep step)
{
    if (step.kind == JOIN_SEND) {
        if (step.address) {
            connect_to(model, step.address);
            model->is_on_other_daemon = model->state == JOINING;
        }
        if (step.hurry)
            link_hurry(model->link);
        in_flight_send(&model->requests, SLOT_ACTION, step.request);
    } else if (step.kind == JOIN_REFUSED) {
        refuse_joining(model, step.reason.text);
    } else if (step.kind == JOIN_BAD_SETUP) {
        fail(model, EXIT_USAGE, step.reason.text);
    } else {
        fail_as_malformed(model);
    }
}

static void take_join_reply(Model *model, const SentRequest *sent, const WireResponse *reply)
{
    JoinStep step = join_take_reply(&model->join, &sent->request, sent->times_sent > 1, reply);
    if (step.kind != JOIN_GRANTED) {
        take_step(model, step);
    } else if (take_game(model, reply->game)) {
        model->state = FOLLOWING;
        emit_notice(model, join_keep_seat(&model->join, reply));
        if (model->first_move != NO_CELL)
            model_move(model, model->first_move);
        emit(model, MODEL_GAME, "");
    }
}

static void take_rejoin_reply(Model *model, const Request *request, const WireResponse *reply)
{
    Phrase refusal = join_take_rejoin(&model->join, request, reply);
    uint32_t seen_revision = model->view.game.revision;
    if (*refusal.text) {
        fail(model, EXIT_FAILURE, refusal.text);
    } else if (take_game(model, reply->game)) {
        if (model->wants_rematch)
            model_rematch(model);
        emit(model, MODEL_GAME, "");
        if (model->view.game.revision < seen_revision)
            emit(model, MODEL_NOTICE,
                 _("The daemon went back to an earlier state of this game, as after a restore."));
    }
}

static bool begin_joining(Model *model, int first_move)
{
    if (model->state != IDLE && model->state != FOLLOWING)
        return false;
    model_leave(model);
    model->state = JOINING;
    model->first_move = first_move;
    return true;
}

void model_start(Model *model, const Setup *setup, int first_move)
{
    Setup chosen = *setup;
    if (first_move != NO_CELL)
        chosen.first = setup_first_to_move_next(setup);
    // A cell that was chosen before the opening was known is no move in it.
    if (begin_joining(model, setup->fair_opening ? NO_CELL : first_move))
        take_step(model, join_start(&model->join, &chosen));
}

void model_join(Model *model, uint64_t game_id)
{
    if (begin_joining(model, NO_CELL))
        take_step(model, join_seat(&model->join, game_id, (Code){""}));
}

void model_watch(Model *model, uint64_t game_id)
{
    if (begin_joining(model, NO_CELL))
        take_step(model, join_watch(&model->join, game_id, (Code){""}));
}

void model_join_private(Model *model, Code code)
{
    if (begin_joining(model, NO_CELL))
        take_step(model, join_seat(&model->join, 0, code));
}

void model_watch_private(Model *model, Code code)
{
    if (begin_joining(model, NO_CELL))
        take_step(model, join_watch(&model->join, 0, code));
}

void model_resume(Model *model, const UnfinishedGame *game)
{
    if (begin_joining(model, NO_CELL))
        take_step(model, join_resume(&model->join, game->game.id, game->seat_name));
}

// Queries, which are about no followed game

static void list_games(Model *model, Window window)
{
    listing_want(&model->listing, window);
    if (!in_flight_has(&model->requests, SLOT_QUERY))
        in_flight_send(&model->requests, SLOT_QUERY, listing_begin(&model->listing));
}

void model_list_window(Model *model, int offset, int limit)
{
    list_games(model, (Window){.offset = offset, .limit = limit});
}

static void take_list_page(Model *model, const WireResponse *reply)
{
    Request next;
    ListProgress progress = listing_take_page(&model->listing, reply, &model->view.list);
    if (progress == LIST_MALFORMED) {
        fail_as_malformed(model);
    } else if (progress == LIST_OUT_OF_MEMORY) {
        fail(model, EXIT_FAILURE, _("Out of memory."));
    } else {
        if (progress == LIST_SHOWN)
            emit(model, MODEL_LIST, "");
        if (listing_continue(&model->listing, &next))
            in_flight_send(&model->requests, SLOT_QUERY, next);
    }
}

static void take_query_reply(Model *model, const Request *request, const WireResponse *reply)
{
    if (reply->error)
        refuse(model, refusal_explain(request, reply).text);
    else if (request->kind == WIRE_KIND(LIST_GAMES))
        take_list_page(model, reply);
    else if (request->kind == WIRE_KIND(REMOVE))
        emit(model, MODEL_REMOVED, "");
    else if ((model->view.status = reply->status))
        emit(model, MODEL_STATUS, "");
    else
        fail_as_malformed(model);
}

static void on_polled(void *context, Unfinished found)
{
    Model *model = context;
    stop_poll(model);
    free(model->view.unfinished.games);
    model->view.unfinished = found;
    emit(model, MODEL_UNFINISHED, "");
}

void model_list_unfinished(Model *model)
{
    stop_poll(model);
    // The link may be starting the user's own daemon, and a second start would only fail.
    model->poll_waits = model->view.link == LINK_CONNECTING && !model->options->only_prints;
    if (model->poll_waits || model->state == FAILED)
        return;
    model->poll =
        seat_poll_new(model->base, model->options, link_route(model->link), on_polled, model);
    if (!model->poll)
        fail(model, EXIT_FAILURE, _("Out of memory."));
}

void model_run_command(Model *model)
{
    const Options *options = model->options;
    if (!begin_joining(model, NO_CELL))
        return;
    model->state = RUNNING_COMMAND;
    switch (options->command) {
    case COMMAND_LIST:
        list_games(model, (Window){.streams = true});
        break;
    case COMMAND_STATUS:
        in_flight_send(&model->requests, SLOT_QUERY, (Request){.kind = WIRE_KIND(GET_STATUS)});
        break;
    case COMMAND_REMOVE:
        in_flight_send(&model->requests, SLOT_QUERY,
                       (Request){.kind = WIRE_KIND(REMOVE), .game_id = options->game_id});
        break;
    case COMMAND_HISTORY:
        model_list_unfinished(model);
        break;
    default:
        take_step(model, join_run_command(&model->join));
    }
}

// What the link brings

static void lose_seat(Model *model)
{
    seat_close(&model->seat); // it is the other terminal's now
    fail(model, EXIT_FAILURE, _("Your seat was resumed in another terminal."));
}

static void on_connected(void *context)
{
    Model *model = context;
    Request rejoin = join_rejoin(&model->join, &model->view.game);
    if (is_in_game(model) && seat_is_taken_over(&model->seat)) // while the link was down
        lose_seat(model);
    else
        in_flight_resend(&model->requests, is_in_game(model) ? &rejoin : NULL);
}

static void on_lost(void *context, const char *cause)
{
    Model *model = context;
    if (model->view.link == LINK_LOST)
        return;
    model->view.link = LINK_LOST;
    emit(model, MODEL_LINK,
         phrase(_("Lost the connection to the daemon: %s. Reconnecting..."), cause).text);
}

static void give_up(Model *model, const char *reason)
{
    if (join_has_other_daemons(&model->join))
        take_step(model, join_skip_daemon(&model->join, reason));
    else
        fail(model, EXIT_FAILURE, reason);
}

static void on_gave_up(void *context, const char *reason)
{
    Model *model = context;
    if (!model->options->is_attended || model->view.link != LINK_LOST ||
        join_has_other_daemons(&model->join)) {
        give_up(model, reason);
        return;
    }
    link_persist(model->link);
    if (!model->is_outage_long)
        emit(model, MODEL_LINK,
             phrase("%s %s", reason, _("Still trying. You can quit, and come back later.")).text);
    model->is_outage_long = true;
}

// The link counts as working only once the player's own request has got through: a daemon with a
// full disk takes every connection, and drops it at the move.
static void check_link_works(Model *model)
{
    if (in_flight_has(&model->requests, SLOT_REJOIN) ||
        in_flight_has(&model->requests, SLOT_ACTION))
        return;
    LinkState before = model->view.link;
    model->view.link = LINK_UP;
    model->is_outage_long = false;
    if (before != LINK_UP)
        emit(model, MODEL_LINK, before == LINK_LOST ? _("Reconnected.") : "");
    if (link_note_success(model->link))
        emit(model, MODEL_NOTICE,
             _("Started your own daemon. It stops a minute after the last player leaves."));
    if (model->poll_waits)
        model_list_unfinished(model);
}

// An error with id 0 is about the whole connection.
static void take_connection_error(Model *model, const WireResponse *response)
{
    const WireError *error = response->error;
    Request resume = {
        .kind = WIRE_KIND(RESUME), .game_id = model->view.game.id, .token = model->seat.token};
    Phrase reason = refusal_explain(&resume, response);
    if (error->code == WIRE_ERROR(NO_GAME)) {
        if (!is_in_game(model))
            return;
        seat_retire(&model->seat);
        fail(model, EXIT_FAILURE, reason.text);
    } else if (error->code == WIRE_ERROR(REPLACED)) {
        lose_seat(model);
    } else if (model->view.link == LINK_CONNECTING || model->state == RUNNING_COMMAND) {
        give_up(model, reason.text);
    } else {
        link_drop(model->link, refusal_explain_closing(error).text);
    }
}

static void take_reply(Model *model, const WireResponse *reply)
{
    SentRequest sent;
    Slot slot = in_flight_take(&model->requests, reply->id, &sent); // none, for the link's pings
    model->is_first_release = compat_is_first_release(reply);
    check_link_works(model);
    if (slot != SLOT_REJOIN && slot != SLOT_ACTION)
        take_update(model, reply->game); // a refusal carries the game in place of an update
    if (model->state == FAILED)
        return;
    if (slot == SLOT_REJOIN)
        take_rejoin_reply(model, &sent.request, reply);
    else if (slot == SLOT_ACTION && model->state == ACTING)
        take_outcome(model, &sent, reply);
    else if (slot == SLOT_ACTION)
        take_join_reply(model, &sent, reply);
    else if (slot == SLOT_QUERY)
        take_query_reply(model, &sent.request, reply);
}

static void on_received(void *context, const WireResponse *response)
{
    Model *model = context;
    if (response->id != 0)
        take_reply(model, response);
    else if (response->error)
        take_connection_error(model, response);
    else
        take_update(model, response->game);
}

static void on_settled(void *context, bool made_sense)
{
    Model *model = context;
    if (!made_sense && model->state != FAILED)
        fail_as_malformed(model);
    if (is_in_game(model))
        emit_notice(model, autosave_follow(&model->autosave, &model->view.game, model->seat.token));
    deliver_events(model); // before the next response changes the view again
    model->view.status = NULL;
}

// What a mode may ask

const ModelView *model_view(const Model *model)
{
    return &model->view;
}

Link *model_link(Model *model)
{
    return model->link;
}

bool model_is_busy(const Model *model)
{
    return model->state == RUNNING_COMMAND || model->state == JOINING || model->state == ACTING;
}

void model_on_new_position(Model *model, void (*handler)(void *context))
{
    model->on_new_position = handler;
}

Level model_suggested_level(const Model *model)
{
    return model->autosave.suggestion;
}

Phrase model_invitation(const Model *model)
{
    return command_hint_to_join(model->options, link_route(model->link), &model->view.game);
}

Model *model_new(const Options *options, struct event_base *base, ModelListener *listener,
                 void *context)
{
    static const LinkHandlers HANDLERS = {on_connected, on_received, on_settled, on_lost,
                                          on_gave_up};
    Model *model = calloc(1, sizeof *model);
    if (!model)
        return NULL;
    model->options = options;
    model->base = base;
    model->listener = listener;
    model->context = context;
    model->view.pending_cell = NO_CELL;
    model->autosave.most_rounds = options->most_saved_rounds;
    autosave_reset(&model->autosave);
    model->link = model->requests.link = link_new(base, &HANDLERS, model);
    model->tick = evtimer_new(base, on_tick, model);
    model->delivery = evtimer_new(base, on_delivery, model);
    if (!model->link || !model->tick || !model->delivery) {
        model_free(model);
        return NULL;
    }
    join_init(&model->join, options, link_route(model->link), &model->seat);
    link_speak_for(model->link, options->speaks_for);
    connect_to_default(model);
    return model;
}

void model_free(Model *model)
{
    if (!model)
        return;
    model_leave(model);
    join_end(&model->join);
    link_free(model->link);
    events_free(model->tick);
    events_free(model->delivery);
    stop_poll(model);
    autosave_free(&model->autosave);
    listing_free(&model->listing);
    free(model->view.unfinished.games);
    free(model->view.list.games);
    free(model);
}
