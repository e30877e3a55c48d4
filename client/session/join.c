#include "session/join.h"

#include "net/compat.h"
#include "net/refusal.h"
#include "net/response.h"
#include "session/autosave.h"
#include "text/invocation.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

void join_init(Join *join, const Options *options, const Route *route, Seat *seat)
{
    *join = (Join){.options = options, .route = route, .seat = seat};
}

void join_end(Join *join)
{
    candidates_free(&join->candidates);
    join->goal = GOAL_NONE;
}

static void begin(Join *join, Goal goal, uint64_t game_id)
{
    join_end(join);
    join->goal = goal;
    join->game_id = game_id;
    join->code = (Code){""};
}

static JoinStep ask(Request request)
{
    return (JoinStep){.kind = JOIN_SEND, .request = request};
}

static JoinStep refuse(Join *join, Phrase reason)
{
    seat_close(join->seat);
    join_end(join);
    return (JoinStep){.kind = JOIN_REFUSED, .reason = reason};
}

static bool is_refused_as(const WireResponse *reply, WireErrorCode code)
{
    return reply->error && reply->error->code == code;
}

JoinStep join_start(Join *join, const Setup *setup)
{
    begin(join, GOAL_START, 0);
    join->setup = *setup;
    return ask(
        (Request){.kind = WIRE_KIND(NEW_GAME), .setup = &join->setup, .name = join->options->name});
}

static JoinStep withdraw(const WireGame *game)
{
    return ask((Request){.kind = WIRE_KIND(RESIGN), .game_id = game->id, .round = game->round});
}

static JoinStep take_withdrawal(Join *join, const Request *request, const WireResponse *reply)
{
    if (request->round == 0 && reply->game && reply->game->round > 0) // someone got in first
        return withdraw(reply->game);
    return refuse(join, compat_explain_withdrawal(join->unknown_flag));
}

static Request watch_request(uint64_t game_id, Code code)
{
    return (Request){.kind = WIRE_KIND(WATCH), .game_id = *code.text ? 0 : game_id, .code = code};
}

JoinStep join_watch(Join *join, uint64_t game_id, Code code)
{
    begin(join, GOAL_WATCH, game_id);
    join->code = code;
    return ask(watch_request(game_id, code));
}

// Joining

static JoinStep find_waiting_game(uint64_t after_id)
{
    return ask((Request){.kind = WIRE_KIND(LIST_GAMES), .game_id = after_id, .waiting_only = true});
}

// Each first request shows which daemon answers, and from which store. The seat must name both, and
// the game. A Join with only a code would make an old daemon join whichever game waits.
JoinStep join_seat(Join *join, uint64_t game_id, Code code)
{
    begin(join, GOAL_JOIN, game_id);
    join->code = code;
    if (*code.text)
        return ask(watch_request(0, code));
    return game_id == 0 ? find_waiting_game(0) : ask((Request){.kind = WIRE_KIND(GET_STATUS)});
}

// The client chooses the token, so a Join whose reply is lost can be sent again, or resumed.
static JoinStep join_game(Join *join, uint64_t game_id, uint64_t store_id)
{
    Seat *seat = join->seat;
    *seat = (Seat){
        .address = route_absolute_address(join->route), .store_id = store_id, .game_id = game_id};
    if (getentropy(seat->token, TOKEN_SIZE) != 0)
        return refuse(join, phrase(_("Cannot make a token for your seat: %s."), strerror(errno)));
    (void)seat_save(seat); // if not, join_keep_seat tries again and warns
    return ask((Request){.kind = WIRE_KIND(JOIN),
                         .game_id = game_id,
                         .code = join->code,
                         .name = join->options->name,
                         .token = seat->token});
}

static JoinStep join_first_listed(Join *join, uint64_t after_id, const WireResponse *reply)
{
    const WireGameList *list = reply->game_list;
    if (!list)
        return (JoinStep){.kind = JOIN_MALFORMED};
    for (size_t i = 0; i < list->n_games; i++) {
        Snapshot game; // a seat in a game that this client cannot show would strand its host
        if (response_read_game(&game, list->games[i]) && game.id > after_id)
            return join_game(join, game.id, reply->store_id);
    }
    return refuse(join, refusal_no_game(0, ""));
}

static JoinStep take_refused_join(Join *join, const Request *request, bool resent,
                                  const WireResponse *reply)
{
    Seat *seat = join->seat;
    bool too_late = is_refused_as(reply, WIRE_ERROR(NO_SEAT)) ||
                    is_refused_as(reply, WIRE_ERROR(NO_GAME)) ||
                    is_refused_as(reply, WIRE_ERROR(GAME_OVER));
    // Otherwise an earlier copy of the request may have won the seat.
    bool never_seated = !resent || (too_late && seat->store_id == reply->store_id);
    if (never_seated)
        seat_remove(seat);
    if (never_seated && too_late && join->game_id == 0 && !*join->code.text)
        return find_waiting_game(seat->game_id);
    return refuse(join, refusal_explain(request, reply));
}

// Resuming

static Request resume_request(const Join *join)
{
    return (Request){
        .kind = WIRE_KIND(RESUME), .game_id = join->seat->game_id, .token = join->seat->token};
}

// `connected`: the route leads to a daemon that has just answered.
static JoinStep resume_next_seat(Join *join, bool connected)
{
    Seat *seat = join->seat;
    seat_close(seat);
    if (!candidates_open_next(&join->candidates, seat))
        return refuse(join, candidates_explain(&join->candidates));
    JoinStep step = ask(resume_request(join));
    if (!options_name_daemon(join->options) &&
        !(connected && route_leads_to(join->route, &seat->address))) {
        step.address = &seat->address;
        step.hurry =
            join->game_id == 0 && candidates_lead_elsewhere(&join->candidates, &seat->address);
    }
    return step;
}

JoinStep join_resume(Join *join, uint64_t game_id, const char *seat_name)
{
    begin(join, GOAL_RESUME, game_id);
    if (!candidates_find(&join->candidates, join->options, game_id))
        return refuse(join, phrase("%s", _("Out of memory.")));
    if (seat_name)
        candidates_keep_only(&join->candidates, seat_name);
    return options_name_daemon(join->options) ? ask((Request){.kind = WIRE_KIND(GET_STATUS)})
                                              : resume_next_seat(join, false);
}

static JoinStep resume_on_named_daemon(Join *join, uint64_t store_id)
{
    Address address = route_absolute_address(join->route);
    candidates_keep_daemon(&join->candidates, &address, store_id);
    JoinStep step = resume_next_seat(join, true);
    if (step.kind == JOIN_REFUSED && invocation_allows(ALLOW_DAEMON_DETAILS))
        phrase_add(&step.reason, "\n", _("Without --connect, it looks on other daemons too."));
    return step;
}

// Words the refusal of a Resume, and removes the seat if that refusal is final.
static Phrase take_refused_resume(Seat *seat, const WireResponse *reply)
{
    Request resume = {.kind = WIRE_KIND(RESUME), .game_id = seat->game_id, .token = seat->token};
    Phrase reason = refusal_explain(&resume, reply);
    if (!is_refused_as(reply, WIRE_ERROR(NO_GAME)))
        return reason;
    if (seat_is_from_store(seat, reply->store_id))
        seat_retire(seat);
    else if (seat->file)
        phrase_add(&reason, " ", _("Your seat is kept, in case the game is in another store."));
    return reason;
}

static void note_failure(Join *join, const char *reason)
{
    if (!*join->candidates.failure.text)
        join->candidates.failure = phrase("%s", reason);
}

static JoinStep take_resume_reply(Join *join, const WireResponse *reply)
{
    Seat *seat = join->seat;
    bool any_game = join->game_id == 0;
    Snapshot game;
    if (reply->error) {
        Phrase reason = take_refused_resume(seat, reply);
        if (seat->file || !any_game)
            note_failure(join, reason.text);
    } else if (any_game && response_read_game(&game, reply->game) && game.phase == PHASE_OVER &&
               !snapshot_ended_unseen(&game, seat->seen_round)) {
        if (autosave_catch_up(&game, seat->token, join->options->most_saved_rounds))
            seat_retire(seat);
    } else {
        return (JoinStep){.kind = JOIN_GRANTED};
    }
    Address address = route_absolute_address(join->route);
    candidates_skip_other_stores(&join->candidates, &address, reply->store_id);
    return resume_next_seat(join, true);
}

bool join_has_other_daemons(const Join *join)
{
    return join->goal == GOAL_RESUME && !options_name_daemon(join->options);
}

JoinStep join_skip_daemon(Join *join, const char *reason)
{
    note_failure(join, reason);
    candidates_skip_daemon(&join->candidates, &join->seat->address);
    return resume_next_seat(join, false);
}

// The command line

JoinStep join_run_command(Join *join)
{
    const Options *options = join->options;
    if (options->command == COMMAND_JOIN)
        return join_seat(join, options->game_id, options->code);
    if (options->command == COMMAND_WATCH)
        return join_watch(join, options->game_id, options->code);
    if (options->command == COMMAND_RESUME)
        return join_resume(join, options->game_id, NULL);
    Setup setup = options->setup;
    setup.together = options->command == COMMAND_TOGETHER;
    return join_start(join, &setup);
}

// Replies

static JoinStep take_refusal(Join *join, const Request *request, const WireResponse *reply)
{
    JoinStep step = refuse(join, refusal_explain(request, reply));
    if (request->kind == WIRE_KIND(NEW_GAME) && is_refused_as(reply, WIRE_ERROR(INVALID)))
        step.kind = JOIN_BAD_SETUP;
    return step;
}

static JoinStep take_game(Join *join, RequestKind kind, const WireResponse *reply)
{
    const WireGame *game = reply->game;
    if (!game || (kind != WIRE_KIND(WATCH) && reply->token.len != TOKEN_SIZE))
        return (JoinStep){.kind = JOIN_MALFORMED};
    if (kind == WIRE_KIND(WATCH) && join->goal == GOAL_JOIN)
        return join_game(join, game->id, reply->store_id);
    if (kind == WIRE_KIND(NEW_GAME) &&
        (join->unknown_flag = compat_ignored_flag(&join->setup, game)))
        return withdraw(game);
    return (JoinStep){.kind = JOIN_GRANTED};
}

JoinStep join_take_reply(Join *join, const Request *request, bool resent, const WireResponse *reply)
{
    if (request->kind == WIRE_KIND(RESUME))
        return take_resume_reply(join, reply);
    if (request->kind == WIRE_KIND(RESIGN))
        return take_withdrawal(join, request, reply);
    if (reply->error)
        return request->kind == WIRE_KIND(JOIN) ? take_refused_join(join, request, resent, reply)
                                                : take_refusal(join, request, reply);
    if (request->kind == WIRE_KIND(LIST_GAMES))
        return join_first_listed(join, request->game_id, reply);
    if (request->kind == WIRE_KIND(GET_STATUS))
        return join->goal == GOAL_JOIN ? join_game(join, join->game_id, reply->store_id)
                                       : resume_on_named_daemon(join, reply->store_id);
    return take_game(join, request->kind, reply);
}

// A store that honours the token is the seat's own, whatever the seat said before.
static void renew_seat(Seat *seat, uint64_t store_id, bool make_newest)
{
    bool learns = store_id != 0 && (store_id != seat->store_id || seat->retired_at != 0);
    if (learns)
        seat->store_id = store_id;
    seat->retired_at = 0;
    if (seat->file && (learns || make_newest))
        (void)seat_save(seat); // if not, the old file still works
}

static Phrase save_granted_seat(Join *join, const WireResponse *reply)
{
    Seat *seat = join->seat;
    // A daemon that is too old to take the client's token sends one of its own.
    if (seat->file && seat->store_id == reply->store_id &&
        memcmp(seat->token, reply->token.data, TOKEN_SIZE) == 0)
        return (Phrase){""};
    seat->address = route_absolute_address(join->route);
    seat->store_id = reply->store_id;
    seat->game_id = reply->game->id;
    seat->seen_round = 0;
    seat->retired_at = 0;
    memcpy(seat->token, reply->token.data, TOKEN_SIZE);
    if (seat_save(seat))
        return (Phrase){""};
    Phrase warning = phrase(_("Cannot save your seat: %s. You can play, but not resume later."),
                            strerror(errno));
    seat_remove(seat);
    return warning;
}

Phrase join_keep_seat(Join *join, const WireResponse *reply)
{
    Phrase notice = {""};
    if (join->goal == GOAL_WATCH) {
        *join->seat = (Seat){.store_id = reply->store_id, .game_id = reply->game->id};
    } else if (join->goal == GOAL_RESUME) {
        // As the newest, it spares the next `resume` the wait for a daemon that is gone.
        bool passed_over = *join->candidates.failure.text;
        if (!join->seat->file)
            (void)seat_take_over(join->seat); // if not, the other terminal's file still works
        renew_seat(join->seat, reply->store_id, passed_over);
        if (passed_over)
            notice = phrase("%s", _("Passed over another game, which cannot be resumed now."));
    } else {
        notice = save_granted_seat(join, reply);
        if (join->options->most_saved_seats > 0)
            seats_trim(join->options->most_saved_seats);
    }
    join_end(join);
    return notice;
}

// On a new connection

Request join_rejoin(const Join *join, const Snapshot *game)
{
    if (game->you != MARK_NONE)
        return resume_request(join);
    Request watch = watch_request(game->id, game->code);
    watch.instance = game->instance; // a restored store gives its ids out again
    return watch;
}

Phrase join_take_rejoin(Join *join, const Request *request, const WireResponse *reply)
{
    Seat *seat = join->seat;
    if (reply->error)
        return take_refused_resume(seat, reply);
    // Watching takes no token, so another store grants it for its own game of that number.
    if (request->kind == WIRE_KIND(WATCH) && seat->store_id != 0 &&
        seat->store_id != reply->store_id)
        return refusal_game_is_gone(seat->game_id);
    renew_seat(seat, reply->store_id, false);
    return (Phrase){""};
}
