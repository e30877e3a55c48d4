#include "model/join.h"

#include "net/refusal.h"
#include "net/response.h"
#include "storage/autosave.h"
#include "text/invocation.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

void entrance_init(Entrance *entrance, const Options *options, const Route *route, Seat *seat)
{
    *entrance = (Entrance){.options = options, .route = route, .seat = seat};
}

void entrance_end(Entrance *entrance)
{
    candidates_free(&entrance->candidates);
    entrance->goal = GOAL_NONE;
}

static void begin(Entrance *entrance, Goal goal, uint64_t game_id)
{
    entrance_end(entrance);
    entrance->goal = goal;
    entrance->game_id = game_id;
    entrance->code = (Code){""};
}

static EntranceStep ask(Request request)
{
    return (EntranceStep){.kind = ENTRANCE_SEND, .request = request};
}

static EntranceStep refuse(Entrance *entrance, Phrase reason)
{
    seat_close(entrance->seat);
    entrance_end(entrance);
    return (EntranceStep){.kind = ENTRANCE_REFUSED, .reason = reason};
}

static bool is_refused_as(const WireResponse *reply, WireErrorCode code)
{
    return reply->error && reply->error->code == code;
}

EntranceStep entrance_start(Entrance *entrance, const Setup *setup)
{
    begin(entrance, GOAL_START, 0);
    entrance->setup = *setup;
    return ask((Request){
        .kind = WIRE_KIND(NEW_GAME), .setup = &entrance->setup, .name = entrance->options->name});
}

static bool shows_level(const WireGame *game, Level level)
{
    return level == level_named(level) || (game->x && game->x->level_number == level) ||
           (game->o && game->o->level_number == level);
}

// An old daemon ignores what it does not know. Returns the flag that `game` does not show, or NULL.
static const char *find_ignored_flag(const Setup *setup, const WireGame *game)
{
    if (setup->together && !game->together)
        return "together";
    if (setup->rules.exact && !(game->rules && game->rules->exact))
        return "--exact";
    if (setup_has_computer(setup))
        return shows_level(game, setup->level) ? NULL : "--level 1..12";
    if (setup->is_private && !*game->code)
        return "--private";
    return setup->clock.base_ms > 0 && !game->clock ? "--clock" : NULL;
}

static EntranceStep withdraw(const WireGame *game)
{
    return ask((Request){.kind = WIRE_KIND(RESIGN), .game_id = game->id, .round = game->round});
}

static EntranceStep take_withdrawal(Entrance *entrance, const Request *request,
                                    const WireResponse *reply)
{
    if (request->round == 0 && reply->game && reply->game->round > 0) // someone got in first
        return withdraw(reply->game);
    Phrase reason = phrase(_("The daemon is too old for '%s', so the game was withdrawn."),
                           entrance->unknown_flag);
    if (!invocation_is_visit())
        phrase_add(&reason, " ", _("Upgrade the daemon, or name another with --connect."));
    return refuse(entrance, reason);
}

static Request watch_request(uint64_t game_id, Code code)
{
    return (Request){.kind = WIRE_KIND(WATCH), .game_id = *code.text ? 0 : game_id, .code = code};
}

EntranceStep entrance_watch(Entrance *entrance, uint64_t game_id, Code code)
{
    begin(entrance, GOAL_WATCH, game_id);
    entrance->code = code;
    return ask(watch_request(game_id, code));
}

static Phrase explain_refusal(const Entrance *entrance, const Request *request,
                              const WireResponse *reply)
{
    if (!*entrance->code.text)
        return refusal_explain(reply->error, request->kind, request->game_id);
    if (reply->store_id == 0)
        return phrase("%s", _("The daemon is too old for private games."));
    return refusal_explain_code(reply->error, request->kind, &entrance->code);
}

// Joining

static EntranceStep find_waiting_game(uint64_t after_id)
{
    return ask((Request){.kind = WIRE_KIND(LIST_GAMES), .game_id = after_id, .waiting_only = true});
}

// Each first request shows which daemon answers, and from which store. The seat must name both, and
// the game. A Join with only a code would make an old daemon join whichever game waits.
EntranceStep entrance_join(Entrance *entrance, uint64_t game_id, Code code)
{
    begin(entrance, GOAL_JOIN, game_id);
    entrance->code = code;
    if (*code.text)
        return ask(watch_request(0, code));
    return game_id == 0 ? find_waiting_game(0) : ask((Request){.kind = WIRE_KIND(GET_STATUS)});
}

// The client chooses the token, so a Join whose reply is lost can be sent again, or resumed.
static EntranceStep join_game(Entrance *entrance, uint64_t game_id, uint64_t store_id)
{
    Seat *seat = entrance->seat;
    *seat = (Seat){.address = route_absolute_address(entrance->route),
                   .store_id = store_id,
                   .game_id = game_id};
    if (getentropy(seat->token, TOKEN_SIZE) != 0)
        return refuse(entrance,
                      phrase(_("Cannot make a token for your seat: %s."), strerror(errno)));
    (void)seat_save(seat); // if not, entrance_keep_seat tries again and warns
    return ask((Request){.kind = WIRE_KIND(JOIN),
                         .game_id = game_id,
                         .code = entrance->code,
                         .name = entrance->options->name,
                         .token = seat->token});
}

static EntranceStep join_first_listed(Entrance *entrance, uint64_t after_id,
                                      const WireResponse *reply)
{
    const WireGameList *list = reply->game_list;
    if (!list)
        return (EntranceStep){.kind = ENTRANCE_NONSENSE};
    for (size_t i = 0; i < list->n_games; i++) {
        Snapshot game; // a seat in a game that this client cannot show would strand its host
        if (response_read_game(&game, list->games[i]) && game.id > after_id)
            return join_game(entrance, game.id, reply->store_id);
    }
    return refuse(entrance, refusal_no_game(WIRE_KIND(JOIN), 0));
}

static EntranceStep take_refused_join(Entrance *entrance, const Request *request, bool resent,
                                      const WireResponse *reply)
{
    Seat *seat = entrance->seat;
    bool too_late = is_refused_as(reply, WIRE_ERROR(NO_SEAT)) ||
                    is_refused_as(reply, WIRE_ERROR(NO_GAME)) ||
                    is_refused_as(reply, WIRE_ERROR(GAME_OVER));
    // Otherwise an earlier copy of the request may have won the seat.
    bool never_seated = !resent || (too_late && seat->store_id == reply->store_id);
    if (never_seated)
        seat_remove(seat);
    if (never_seated && too_late && entrance->game_id == 0 && !*entrance->code.text)
        return find_waiting_game(seat->game_id);
    return refuse(entrance, explain_refusal(entrance, request, reply));
}

// Resuming

static Request resume_request(const Entrance *entrance)
{
    return (Request){.kind = WIRE_KIND(RESUME),
                     .game_id = entrance->seat->game_id,
                     .token = entrance->seat->token};
}

// `connected`: the route leads to a daemon that has just answered.
static EntranceStep resume_next_seat(Entrance *entrance, bool connected)
{
    Seat *seat = entrance->seat;
    seat_close(seat);
    if (!candidates_open_next(&entrance->candidates, seat))
        return refuse(entrance, candidates_explain(&entrance->candidates));
    EntranceStep step = ask(resume_request(entrance));
    if (!options_name_daemon(entrance->options) &&
        !(connected && route_leads_to(entrance->route, &seat->address))) {
        step.address = &seat->address;
        step.hurry = entrance->game_id == 0 &&
                     candidates_lead_elsewhere(&entrance->candidates, &seat->address);
    }
    return step;
}

EntranceStep entrance_resume(Entrance *entrance, uint64_t game_id, const char *seat_name)
{
    begin(entrance, GOAL_RESUME, game_id);
    if (!candidates_find(&entrance->candidates, entrance->options, game_id))
        return refuse(entrance, phrase("%s", _("Out of memory.")));
    if (seat_name)
        candidates_keep_only(&entrance->candidates, seat_name);
    return options_name_daemon(entrance->options) ? ask((Request){.kind = WIRE_KIND(GET_STATUS)})
                                                  : resume_next_seat(entrance, false);
}

static EntranceStep resume_on_named_daemon(Entrance *entrance, uint64_t store_id)
{
    Address address = route_absolute_address(entrance->route);
    candidates_keep_daemon(&entrance->candidates, &address, store_id);
    EntranceStep step = resume_next_seat(entrance, true);
    if (step.kind == ENTRANCE_REFUSED && !invocation_is_visit())
        phrase_add(&step.reason, "\n", _("Without --connect, it looks on other daemons too."));
    return step;
}

// Words the refusal of a Resume, and removes the seat if that refusal is final.
static Phrase take_refused_resume(Seat *seat, const WireResponse *reply)
{
    Phrase reason = refusal_explain(reply->error, WIRE_KIND(RESUME), seat->game_id);
    if (!is_refused_as(reply, WIRE_ERROR(NO_GAME)))
        return reason;
    if (seat_is_from_store(seat, reply->store_id))
        seat_remove(seat);
    else if (seat->file)
        phrase_add(&reason, " ", _("Your seat is kept, in case the game is in another store."));
    return reason;
}

static void note_obstacle(Entrance *entrance, const char *reason)
{
    if (!*entrance->candidates.obstacle.text)
        entrance->candidates.obstacle = phrase("%s", reason);
}

static EntranceStep take_resume_reply(Entrance *entrance, const WireResponse *reply)
{
    Seat *seat = entrance->seat;
    bool any_game = entrance->game_id == 0;
    Snapshot game;
    if (reply->error) {
        Phrase reason = take_refused_resume(seat, reply);
        if (seat->file || !any_game)
            note_obstacle(entrance, reason.text);
    } else if (any_game && response_read_game(&game, reply->game) && game.phase == PHASE_OVER &&
               !snapshot_ended_unseen(&game, seat->seen_round)) {
        if (keeper_catch_up(&game, seat->token, entrance->options->most_saved_rounds))
            seat_remove(seat);
    } else {
        return (EntranceStep){.kind = ENTRANCE_GRANTED};
    }
    Address address = route_absolute_address(entrance->route);
    candidates_skip_other_stores(&entrance->candidates, &address, reply->store_id);
    return resume_next_seat(entrance, true);
}

bool entrance_has_other_daemons(const Entrance *entrance)
{
    return entrance->goal == GOAL_RESUME && !options_name_daemon(entrance->options);
}

EntranceStep entrance_skip_daemon(Entrance *entrance, const char *reason)
{
    note_obstacle(entrance, reason);
    candidates_skip_daemon(&entrance->candidates, &entrance->seat->address);
    return resume_next_seat(entrance, false);
}

// The command line

EntranceStep entrance_run_command(Entrance *entrance)
{
    const Options *options = entrance->options;
    if (options->command == COMMAND_JOIN)
        return entrance_join(entrance, options->game_id, options->code);
    if (options->command == COMMAND_WATCH)
        return entrance_watch(entrance, options->game_id, options->code);
    if (options->command == COMMAND_RESUME)
        return entrance_resume(entrance, options->game_id, NULL);
    Setup setup = options->setup;
    setup.together = options->command == COMMAND_TOGETHER;
    return entrance_start(entrance, &setup);
}

// Replies

static EntranceStep take_refusal(Entrance *entrance, const Request *request,
                                 const WireResponse *reply)
{
    EntranceStep step = refuse(entrance, explain_refusal(entrance, request, reply));
    if (request->kind == WIRE_KIND(NEW_GAME) && is_refused_as(reply, WIRE_ERROR(INVALID)))
        step.kind = ENTRANCE_BAD_SETUP;
    return step;
}

static EntranceStep take_game(Entrance *entrance, RequestKind kind, const WireResponse *reply)
{
    const WireGame *game = reply->game;
    if (!game || (kind != WIRE_KIND(WATCH) && reply->token.len != TOKEN_SIZE))
        return (EntranceStep){.kind = ENTRANCE_NONSENSE};
    if (kind == WIRE_KIND(WATCH) && entrance->goal == GOAL_JOIN)
        return join_game(entrance, game->id, reply->store_id);
    if (kind == WIRE_KIND(NEW_GAME) &&
        (entrance->unknown_flag = find_ignored_flag(&entrance->setup, game)))
        return withdraw(game);
    return (EntranceStep){.kind = ENTRANCE_GRANTED};
}

EntranceStep entrance_take_reply(Entrance *entrance, const Request *request, bool resent,
                                 const WireResponse *reply)
{
    if (request->kind == WIRE_KIND(RESUME))
        return take_resume_reply(entrance, reply);
    if (request->kind == WIRE_KIND(RESIGN))
        return take_withdrawal(entrance, request, reply);
    if (reply->error)
        return request->kind == WIRE_KIND(JOIN)
                   ? take_refused_join(entrance, request, resent, reply)
                   : take_refusal(entrance, request, reply);
    if (request->kind == WIRE_KIND(LIST_GAMES))
        return join_first_listed(entrance, request->game_id, reply);
    if (request->kind == WIRE_KIND(GET_STATUS))
        return entrance->goal == GOAL_JOIN ? join_game(entrance, entrance->game_id, reply->store_id)
                                           : resume_on_named_daemon(entrance, reply->store_id);
    return take_game(entrance, request->kind, reply);
}

// A store that honours the token is the seat's own, whatever the seat said before.
static void renew_seat(Seat *seat, uint64_t store_id, bool make_newest)
{
    bool learns = store_id != 0 && store_id != seat->store_id;
    if (learns)
        seat->store_id = store_id;
    if (seat->file && (learns || make_newest))
        (void)seat_save(seat); // if not, the old file still works
}

static Phrase save_granted_seat(Entrance *entrance, const WireResponse *reply)
{
    Seat *seat = entrance->seat;
    // A daemon that is too old to take the guest's token sends one of its own.
    if (seat->file && seat->store_id == reply->store_id &&
        memcmp(seat->token, reply->token.data, TOKEN_SIZE) == 0)
        return (Phrase){""};
    seat->address = route_absolute_address(entrance->route);
    seat->store_id = reply->store_id;
    seat->game_id = reply->game->id;
    seat->seen_round = 0;
    memcpy(seat->token, reply->token.data, TOKEN_SIZE);
    if (seat_save(seat))
        return (Phrase){""};
    Phrase warning = phrase(_("Cannot save your seat: %s. You can play, but not resume later."),
                            strerror(errno));
    seat_remove(seat);
    return warning;
}

Phrase entrance_keep_seat(Entrance *entrance, const WireResponse *reply)
{
    Phrase notice = {""};
    if (entrance->goal == GOAL_WATCH) {
        *entrance->seat = (Seat){.store_id = reply->store_id, .game_id = reply->game->id};
    } else if (entrance->goal == GOAL_RESUME) {
        // As the newest, it spares the next `resume` the wait for a daemon that is gone.
        bool passed_over = *entrance->candidates.obstacle.text;
        renew_seat(entrance->seat, reply->store_id, passed_over);
        if (passed_over)
            notice = phrase("%s", _("Passed over another game, which cannot be resumed now."));
    } else {
        notice = save_granted_seat(entrance, reply);
        if (entrance->options->most_saved_seats > 0)
            seats_trim(entrance->options->most_saved_seats);
    }
    entrance_end(entrance);
    return notice;
}

void entrance_note_ending(Entrance *entrance, uint32_t round)
{
    entrance->seat->seen_round = round;
    if (entrance->seat->file)
        (void)seat_save(entrance->seat); // if not, `resume` tells of this ending once more
}

// Returning

Request entrance_return(const Entrance *entrance, const Snapshot *game)
{
    return game->you == MARK_NONE ? watch_request(game->id, game->code) : resume_request(entrance);
}

Phrase entrance_take_return(Entrance *entrance, const Request *request, const WireResponse *reply)
{
    Seat *seat = entrance->seat;
    if (reply->error)
        return take_refused_resume(seat, reply);
    // Watching takes no token, so another store grants it for its own game of that number.
    if (request->kind == WIRE_KIND(WATCH) && seat->store_id != 0 &&
        seat->store_id != reply->store_id)
        return refusal_no_game(WIRE_KIND(RESUME), seat->game_id);
    renew_seat(seat, reply->store_id, false);
    return (Phrase){""};
}
