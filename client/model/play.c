#include "model/play.h"

#include "events.h"
#include "model/notify.h"
#include "net/refusal.h"
#include "net/response.h"

static Request about_game(const Snapshot *game, RequestKind kind)
{
    return (Request){
        .kind = kind, .game_id = game->id, .revision = game->revision, .round = game->round};
}

static void tell_refusal(Play *play, const Request *request, const WireError *error)
{
    event_queue_add(play->events, MODEL_REFUSED,
                    refusal_explain(error, request->kind, request->game_id).text);
}

static void count_down(Play *play)
{
    const Snapshot *game = &play->view->game;
    int64_t elapsed_ms = clock_ms() - play->heard_at_ms;
    play->view->countdowns = countdowns_after(game, elapsed_ms);
    int64_t wait_ms = countdowns_next_change_ms(game, elapsed_ms);
    if (wait_ms == 0)
        evtimer_del(play->tick);
    else // without the timer they stand still until the next update
        (void)events_add_after(play->tick, wait_ms);
}

static void on_tick(evutil_socket_t none, short what, void *context)
{
    (void)none, (void)what;
    Play *play = context;
    Countdowns before = play->view->countdowns;
    count_down(play);
    notify_of_countdowns(&play->view->game, &before, &play->view->countdowns);
    event_queue_add(play->events, MODEL_TICK, "");
}

bool play_open(Play *play, struct event_base *base)
{
    play->tick = evtimer_new(base, on_tick, play);
    return play->tick != NULL;
}

void play_halt(Play *play)
{
    evtimer_del(play->tick);
}

void play_close(Play *play)
{
    events_free(play->tick);
}

// The one place where the daemon's word changes the game in the view.
static bool adopt(Play *play, const WireGame *wire)
{
    Snapshot game;
    if (!wire || wire->n_cells == 0 || !response_read_game(&game, wire))
        return false;
    game.can_undo |= play->daemon_is_old;
    if (!snapshot_same_position(&game, &play->view->game)) {
        analysing_forget(&play->analysing);
        play->wants_rematch = false;
    }
    notify_of_change(&play->view->game, &game);
    play->view->game = game;
    play->heard_at_ms = clock_ms();
    count_down(play);
    return true;
}

bool play_take_game(Play *play, const WireResponse *reply)
{
    play->daemon_is_old = reply->store_id == 0;
    return adopt(play, reply->game);
}

bool play_take_update(Play *play, const WireGame *wire)
{
    if (!wire || wire->id != play->view->game.id)
        return true;
    if (!adopt(play, wire))
        return false;
    event_queue_add(play->events, MODEL_GAME, "");
    return true;
}

Availability play_check(const Play *play, Verb verb)
{
    return verb_availability(verb, &play->view->game, &play->view->countdowns);
}

static void change_game(Play *play, Verb verb, int cell)
{
    const Snapshot *game = &play->view->game;
    Request request = about_game(game, verb_info(verb)->request);
    request.cell = cell;
    in_flight_send(play->requests, SLOT_ACTION, request);
    if (verb == VERB_MOVE && snapshot_is_my_turn(game) && cell >= 0 &&
        cell < rules_cell_count(game->rules) && game->cells[cell] == MARK_NONE)
        play->view->pending_cell = cell;
}

void play_do(Play *play, Verb verb, int cell)
{
    const char *objection = verb_objection(verb, &play->view->game);
    if (objection)
        event_queue_add(play->events, MODEL_REFUSED, objection);
    else if (verb_info(verb)->request == WIRE_KIND(ANALYZE))
        analysing_start(&play->analysing, verb);
    else
        change_game(play, verb, cell);
}

void play_show_record(Play *play, const Snapshot *record)
{
    play->view->game = *record;
    event_queue_add(play->events, MODEL_GAME, "");
    play_do(play, VERB_REVIEW, NO_CELL);
}

// Whether the refusal only shows that the request took effect before the link dropped.
static bool was_already_done(const SentRequest *sent, WireErrorCode code)
{
    return sent->times_sent > 1 &&
           (code == WIRE_ERROR(STALE) ||
            (code == WIRE_ERROR(GAME_OVER) && sent->request.kind == WIRE_KIND(RESIGN)));
}

bool play_take_outcome(Play *play, const SentRequest *sent, const WireResponse *reply)
{
    play->view->pending_cell = NO_CELL;
    if ((reply->game || !reply->error) && !adopt(play, reply->game))
        return false;
    const Snapshot *game = &play->view->game;
    play->wants_rematch = game->players[game->you].wants_rematch;
    if (reply->error && !was_already_done(sent, reply->error->code))
        tell_refusal(play, &sent->request, reply->error);
    else
        event_queue_add(play->events, MODEL_GAME, "");
    return true;
}

bool play_withdraw(Play *play)
{
    const Snapshot *game = &play->view->game;
    return game->phase == PHASE_WAITING && game->you != MARK_NONE &&
           in_flight_send_last(play->requests, about_game(game, WIRE_KIND(RESIGN)));
}

void play_reset(Play *play)
{
    in_flight_forget(play->requests, SLOT_ACTION);
    in_flight_forget(play->requests, SLOT_ANALYSIS);
    analyses_forget(&play->view->analyses);
    play->view->game = (Snapshot){0};
    notify_clear();
    count_down(play);
    play->view->pending_cell = NO_CELL;
    play->wants_rematch = false;
}
