// An action makes a call. Its reply changes the view and queues an event for the mode.
//
//   IDLE -> RUNNING_COMMAND or JOINING -> FOLLOWING <-> ACTING
//
// Leaving leads back to IDLE, as does a refusal while JOINING. Nothing leads out of FAILED.
#include "session/model.h"

#include "events.h"
#include "session/autosave.h"
#include "session/join.h"
#include "session/notify.h"
#include "text/permissions.h"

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
    ModelView view;

    ModelListener *listener;
    void (*on_new_position)(void *context);
    void *context;
    struct event *delivery;
    QueuedEvent events[MAX_QUEUED_EVENTS];
    int event_count;

    State state;
    Link *link;
    Join join;
    Call change;
    RequestKind change_kind;
    int first_move;            // to play once the game is joined, or NO_CELL
    int64_t heard_at_ms;       // of the game, on the monotonic clock
    int64_t stopped_at_ms;     // when the daemon's store refused, which stops its clocks; or 0
    uint32_t refused_revision; // of the game then
    bool is_loss_quiet;        // the player has heard of that refusal already
    struct event *tick;
    Autosave autosave;
    bool wants_rematch; // the daemon forgets this when the link drops, so it is kept here
    bool has_hung_up;

    bool poll_waits; // for the link to come up
    int listing_offset;
    Call listing;
    SeatPoll *poll; // under way, or NULL
};

// Events. They are queued until the model is consistent, so that the listener may call any action.

static void emit(Model *model, ModelEvent kind, const char *message)
{
    if (model->event_count == MAX_QUEUED_EVENTS)
        model->event_count--; // only repeated refusals come so fast, and one of them can go
    model->events[model->event_count++] = (QueuedEvent){kind, phrase("%s", message)};
    event_active(model->delivery, EV_TIMEOUT, 0);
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

static void stop_poll(Model *model)
{
    seat_poll_free(model->poll);
    model->poll = NULL;
}

void model_fail(Model *model, const char *reason)
{
    Phrase message = phrase("%s", reason);
    phrase_add(&message, "\n", join_way_back(&model->join).text);
    model->state = FAILED;
    model->view.exit_status = model->join.is_bad_setup ? EXIT_USAGE : EXIT_FAILURE;
    emit(model, MODEL_FAILED, message.text);
    seat_update(&model->join.seat);
    join_leave(&model->join);
    link_close(model->link);
    evtimer_del(model->tick);
    stop_poll(model);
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
    int64_t elapsed_ms =
        (model->stopped_at_ms ? model->stopped_at_ms : clock_ms()) - model->heard_at_ms;
    model->view.countdowns = countdowns_after(game, elapsed_ms);
    int64_t wait_ms = countdowns_next_change_ms(game, elapsed_ms);
    if (wait_ms == 0 || model->stopped_at_ms)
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
        model->on_new_position(model->context);
        autosave_reset(&model->autosave);
        model->wants_rematch = false;
    }
    notify_of_change(&model->view.game, game, model->state == ACTING);
    model->view.game = *game;
    if (game->phase == PHASE_WAITING)
        model->view.invitation = join_invitation(&model->join, game);
    if (game->revision > model->join.seat.revision)
        model->join.seat.revision = game->revision;
    model->heard_at_ms = clock_ms();
    model->stopped_at_ms = 0;
    count_down(model);
}

// Changing it. Each change names the revision or the round that the player sees.

// Whether the refusal only shows that the change took effect before the link dropped.
static bool was_already_done(const Model *model, const Reply *reply)
{
    return reply->was_resent &&
           (reply->code == WIRE_ERROR(STALE) ||
            (reply->code == WIRE_ERROR(GAME_OVER) && model->change_kind == WIRE_KIND(RESIGN)));
}

static bool on_changed(void *context, const Reply *reply)
{
    Model *model = context;
    Snapshot game;
    model->view.pending_cell = NO_CELL;
    if (model->change_kind == WIRE_KIND(UNDO))
        autosave_reset(&model->autosave);
    if (response_read_followed(&game, reply->response))
        set_game(model, &game);
    else if (reply->response->game || !reply->refusal)
        return false;
    model->state = FOLLOWING;
    model->wants_rematch = snapshot_own_offer(&model->view.game) == OFFER_REMATCH;
    if (reply->refusal && !was_already_done(model, reply))
        emit(model, MODEL_REFUSED, reply->refusal);
    else
        emit(model, MODEL_GAME, "");
    return true;
}

static bool change(Model *model, const void *message)
{
    if (model->state != FOLLOWING)
        return false;
    model->state = ACTING;
    model->change_kind = request_wrap(0, message).kind_case;
    link_call(model->link, &model->change, message, on_changed, model);
    return true;
}

void model_move(Model *model, int cell)
{
    const Snapshot *game = &model->view.game;
    if (change(model, MESSAGE(Move, move, .revision = game->revision, .cell = (uint32_t)cell)) &&
        snapshot_is_my_turn(game) && cell >= 0 && cell < rules_cell_count(game->rules) &&
        game->cells[cell] == MARK_NONE)
        model->view.pending_cell = cell;
}

void model_undo(Model *model)
{
    if (model->state == FOLLOWING)
        autosave_undo(&model->autosave, &model->view.game, model->join.seat.token);
    change(model, MESSAGE(Undo, undo, .revision = model->view.game.revision));
}

void model_resign(Model *model)
{
    change(model, MESSAGE(Resign, resign, .round = model->view.game.round));
}

void model_claim(Model *model)
{
    change(model, MESSAGE(Claim, claim, .revision = model->view.game.revision));
}

void model_rematch(Model *model)
{
    change(model, MESSAGE(Rematch, rematch, .round = model->view.game.round));
}

static void send_offer(Model *model, Offer offer, Ttt__V1__Offer__Action action)
{
    change(model, MESSAGE(Offer, offer, .revision = model->view.game.revision,
                          .kind = (Ttt__V1__Offer__Kind)offer, .action = action));
}

// An answer names its offer, so it never turns into a proposal if that has just lapsed.
void model_offer(Model *model, Offer offer)
{
    bool is_answer = offer == snapshot_opponents_offer(&model->view.game);
    send_offer(model, offer,
               is_answer ? TTT__V1__OFFER__ACTION__ACCEPT : TTT__V1__OFFER__ACTION__PROPOSE);
}

void model_decline(Model *model)
{
    send_offer(model, snapshot_opponents_offer(&model->view.game), TTT__V1__OFFER__ACTION__DECLINE);
}

// Leaving

// Removes the seat if it leads nowhere any more, and otherwise notes what the player has seen.
static void release_seat(Model *model, bool is_over)
{
    const Snapshot *game = &model->view.game;
    Seat *seat = &model->join.seat;
    if (model->has_hung_up &&
        (game->phase == PHASE_WAITING || snapshot_ended_unseen(game, seat->seen_round)))
        return;
    bool is_spent = autosave_flush(&model->autosave) && is_over && !model->wants_rematch;
    // Giving up is refused if a guest has just joined.
    if (game->you != MARK_NONE &&
        game->phase == (model->join.is_trial ? PHASE_PLAYING : PHASE_WAITING))
        is_spent = link_send_last(model->link, MESSAGE(Resign, resign, .round = game->round));
    seat->seen_round = game->round - (game->phase == PHASE_PLAYING); // a restore may lower it
    if (!is_spent)
        seat_update(seat);
    else if (game->revision < seat->revision)
        seat_retire(seat);
    else
        seat_remove(seat);
}

void model_note_hangup(Model *model)
{
    model->has_hung_up = permissions_allow(ALLOW_RESUME); // one who cannot come back just leaves
}

Phrase model_leave(Model *model)
{
    if (model->state == IDLE || model->state == FAILED)
        return (Phrase){""};
    // An undo or a rematch that has no reply yet may have put the game back in play. So may the
    // other person, by agreeing to a rematch just now: that keeps the seat too, but silently.
    bool is_over = model->view.game.phase == PHASE_OVER && model->state != ACTING;
    if (is_in_game(model))
        release_seat(model, is_over);
    Phrase farewell = is_over ? (Phrase){""} : join_way_back(&model->join);
    if (model->join.is_on_other_daemon)
        model->view.link = LINK_CONNECTING;
    join_leave(&model->join);
    call_cancel(&model->change);
    set_game(model, &(Snapshot){0});
    model->view.pending_cell = NO_CELL;
    model->state = IDLE;
    return farewell;
}

// Joining

static void refuse_joining(Model *model, const char *reason)
{
    if (model->state != JOINING || model->join.is_bad_setup) {
        if (!is_in_game(model))
            seat_close(&model->join.seat);
        model_fail(model, reason);
        return;
    }
    model_leave(model);
    emit(model, MODEL_REFUSED, reason);
}

// Also for the return to the game on a new connection.
static void on_joined(void *context, const Snapshot *game, const char *message)
{
    Model *model = context;
    if (!game) {
        refuse_joining(model, message);
        return;
    }
    if (game->revision < model->view.game.revision)
        message = _("The daemon went back to an earlier state of this game, as after a restore.");
    if (model->state == RUNNING_COMMAND) // so the next game is on that daemon too
        model->join.is_on_other_daemon = false;
    set_game(model, game);
    if (!is_in_game(model))
        model->state = FOLLOWING;
    if (model->first_move != NO_CELL)
        model_move(model, model->first_move);
    else if (model->wants_rematch)
        model_rematch(model);
    model->first_move = NO_CELL;
    emit(model, MODEL_GAME, "");
    if (*message)
        emit(model, MODEL_NOTICE, message);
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
        join_start(&model->join, &chosen);
}

void model_join(Model *model, uint64_t game_id, Code code)
{
    if (begin_joining(model, NO_CELL))
        join_seat(&model->join, game_id, code);
}

void model_watch(Model *model, uint64_t game_id, Code code)
{
    if (begin_joining(model, NO_CELL))
        join_watch(&model->join, game_id, code);
}

void model_resume(Model *model, const UnfinishedGame *game)
{
    if (begin_joining(model, NO_CELL))
        join_resume_seat(&model->join, game->seat_name);
}

void model_run_command(Model *model)
{
    const Options *options = model->options;
    if (!begin_joining(model, NO_CELL))
        return;
    model->state = RUNNING_COMMAND;
    if (options->command == COMMAND_JOIN)
        join_seat(&model->join, options->game_id, options->code);
    else if (options->command == COMMAND_WATCH)
        join_watch(&model->join, options->game_id, options->code);
    else if (options->command == COMMAND_RESUME)
        join_resume(&model->join, options->game_id);
    else
        join_start(&model->join, &options->setup);
}

// Listing games

static bool on_listed(void *context, const Reply *reply)
{
    Model *model = context;
    if (reply->refusal) {
        emit(model, MODEL_REFUSED, reply->refusal);
        return true;
    }
    if (!response_read_list(&model->view.list, reply->response->game_list))
        return false;
    model->view.list.offset = model->listing_offset;
    emit(model, MODEL_LIST, "");
    return true;
}

void model_list_window(Model *model, int offset, int limit)
{
    model->listing_offset = offset;
    link_call(model->link, &model->listing,
              MESSAGE(ListGames, list_games, .lobby_order = true, .offset = (uint32_t)offset,
                      .limit = (uint32_t)limit),
              on_listed, model);
}

static void on_polled(void *context)
{
    Model *model = context;
    if (seat_poll_unfinished(model->poll, &model->view.unfinished))
        emit(model, MODEL_UNFINISHED, "");
    else
        model_fail(model, _("Out of memory."));
    stop_poll(model);
}

void model_list_unfinished(Model *model)
{
    stop_poll(model);
    // The link may be starting the user's own daemon, and a second start would only fail.
    model->poll_waits = model->view.link == LINK_CONNECTING;
    if (model->poll_waits || model->state == FAILED)
        return;
    PollGoal goal = {.only_host = link_address(model->link)};
    model->poll = seat_poll_new(model->base, model->options, goal, on_polled, model);
    if (!model->poll)
        model_fail(model, _("Out of memory."));
}

// What the link brings

static void lose_seat(Model *model)
{
    seat_close(&model->join.seat); // it is the other terminal's now
    model_fail(model, _("Your seat was resumed in another terminal."));
}

static void on_connected(void *context)
{
    Model *model = context;
    if (is_in_game(model) && seat_is_taken_over(&model->join.seat)) // while the link was down
        lose_seat(model);
    else if (is_in_game(model))
        join_again(&model->join, &model->view.game);
}

// Each try of the opponent's to move closes this connection too.
static void on_cannot_store(void *context)
{
    Model *model = context;
    if (model->view.link == LINK_UP)
        model->is_loss_quiet =
            model->state == FOLLOWING && model->refused_revision == model->view.game.revision;
    model->refused_revision = model->view.game.revision;
    if (!model->stopped_at_ms)
        model->stopped_at_ms = clock_ms();
    count_down(model);
}

static void on_lost(void *context, const char *message)
{
    Model *model = context;
    model->is_loss_quiet &= model->view.link != LINK_LOST;
    model->view.link = LINK_LOST;
    emit(model, MODEL_LINK, model->is_loss_quiet ? "" : message);
}

static void on_failed(void *context, const char *reason)
{
    Model *model = context;
    if (model->state == JOINING && model->join.is_on_other_daemon) {
        refuse_joining(model, reason);
        return;
    }
    if (model->view.link != LINK_LOST) // resuming would end the same way, so that is not suggested
        seat_close(&model->join.seat);
    model_fail(model, reason);
}

// The link counts as working only once the player's own request has got through: a daemon with a
// full disk takes every connection, and drops it at the move.
static void check_link_works(Model *model, uint32_t answered_id)
{
    if ((call_is_pending(&model->join.call) && model->join.call.id != answered_id) ||
        (call_is_pending(&model->change) && model->change.id != answered_id))
        return;
    Phrase news = link_note_success(model->link);
    if (model->view.link != LINK_UP || *news.text)
        emit(model, MODEL_LINK, model->is_loss_quiet ? "" : news.text);
    model->is_loss_quiet = false;
    model->view.link = LINK_UP;
    if (model->poll_waits)
        model_list_unfinished(model);
}

// Any refusal carries the game too, in place of an update.
static void on_received(void *context, const WireResponse *response)
{
    Model *model = context;
    Snapshot game;
    if (response->id != 0)
        check_link_works(model, response->id);
    if (!is_in_game(model) || (response->id != 0 && (response->id == model->change.id ||
                                                     response->id == model->join.call.id)))
        return;
    if (response->id == 0 && response->error && response->error->code == WIRE_ERROR(REPLACED)) {
        lose_seat(model);
    } else if (response->id == 0 && response->error) {
        seat_retire(&model->join.seat);
        model_fail(model, _("The operator removed this game."));
    } else if (!response->game || response->game->id != model->view.game.id) {
        return;
    } else if (response_read_followed(&game, response)) {
        set_game(model, &game);
        emit(model, MODEL_GAME, "");
    } else {
        link_reject(model->link);
    }
}

static void on_settled(void *context)
{
    Model *model = context;
    Seat *seat = &model->join.seat;
    if (is_in_game(model) && model->view.game.you != MARK_NONE) {
        Phrase warning = autosave_follow(&model->autosave, &model->view.game, seat->token);
        if (*warning.text)
            emit(model, MODEL_NOTICE, warning.text);
        if (!*seat->name && !model->join.is_trial)
            (void)seat_save(seat); // the disk may have room by now
    }
    deliver_events(model); // before the next response changes the view again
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

Level model_suggested_level(const Model *model)
{
    return model->autosave.suggestion;
}

Model *model_new(const Options *options, struct event_base *base, ModelListener *listener,
                 void (*on_new_position)(void *context), void *context)
{
    static const LinkHandlers HANDLERS = {on_connected,    on_received, on_settled,
                                          on_cannot_store, on_lost,     on_failed};
    Model *model = calloc(1, sizeof *model);
    if (!model)
        return NULL;
    model->options = options;
    model->base = base;
    model->listener = listener;
    model->on_new_position = on_new_position;
    model->context = context;
    model->view.pending_cell = NO_CELL;
    model->autosave.most_rounds = options->most_saved_rounds;
    autosave_reset(&model->autosave);
    model->link = link_new(base, options, &HANDLERS, model);
    model->join = (Join){
        .options = options, .base = base, .link = model->link, .done = on_joined, .context = model};
    model->tick = evtimer_new(base, on_tick, model);
    model->delivery = evtimer_new(base, on_delivery, model);
    if (!model->link || !model->tick || !model->delivery) {
        model_free(model);
        return NULL;
    }
    link_open(model->link, NULL);
    return model;
}

void model_free(Model *model)
{
    if (!model)
        return;
    model_leave(model);
    (void)autosave_flush(&model->autosave); // the player has been warned
    link_free(model->link);
    events_free(model->tick);
    events_free(model->delivery);
    stop_poll(model);
    free(model->autosave.unsaved);
    free(model->view.unfinished.games);
    free(model);
}
