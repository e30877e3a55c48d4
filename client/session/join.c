#include "session/join.h"

#include "net/refusal.h"
#include "net/response.h"
#include "text/invocation.h"
#include "text/permissions.h"

#include <errno.h>
#include <string.h>
#include <sys/random.h>
#include <unistd.h>

void join_leave(Join *join)
{
    call_cancel(&join->call);
    seat_poll_free(join->poll);
    join->poll = NULL;
    seat_close(&join->seat);
    // The protocol has no request for leaving: a connection follows its game until it closes.
    if (join->is_on_other_daemon)
        link_open(join->link, NULL);
    else
        link_renew(join->link);
    join->is_on_other_daemon = join->is_trial = false;
}

static void ask(Join *join, const void *message, ReplyHandler *on_reply)
{
    link_call(join->link, &join->call, message, on_reply, join);
}

// These two end the join, and return what a ReplyHandler does.

static bool refuse(Join *join, const char *reason)
{
    join->done(join->context, NULL, reason);
    return true;
}

static bool grant(Join *join, const Snapshot *game)
{
    Phrase notice = join->notice;
    join->notice = (Phrase){""};
    join->done(join->context, game, notice.text);
    return true;
}

static void begin_seat(Join *join, uint64_t game_id, const Reply *reply)
{
    join->seat = (Seat){.address = address_absolute(link_address(join->link)),
                        .store_id = reply->response->store_id,
                        .game_id = game_id};
}

// A new seat

static void keep_seat(Join *join)
{
    if (!join->seat.file && !seat_save(&join->seat))
        join->notice = phrase(_("Cannot save your seat: %s. You can play, but not resume later."),
                              strerror(errno));
    if (join->options->most_saved_seats > 0)
        seats_trim(join->options->most_saved_seats);
}

static bool on_started(void *context, const Reply *reply)
{
    Join *join = context;
    join->is_bad_setup = reply->code == WIRE_ERROR(INVALID);
    if (reply->refusal)
        return refuse(join, reply->refusal);
    Snapshot game;
    ProtobufCBinaryData token = reply->response->token;
    if (!response_read_followed(&game, reply->response) || token.len != TOKEN_SIZE)
        return false;
    begin_seat(join, game.id, reply);
    memcpy(join->seat.token, token.data, TOKEN_SIZE);
    if (!join->is_trial)
        keep_seat(join);
    return grant(join, &game);
}

void join_start(Join *join, const Setup *setup)
{
    static const Ttt__V1__NewGame__First FIRSTS[] = {
        [FIRST_ASK] = TTT__V1__NEW_GAME__FIRST__ME,
        [FIRST_ME] = TTT__V1__NEW_GAME__FIRST__ME,
        [FIRST_OPPONENT] = TTT__V1__NEW_GAME__FIRST__OPPONENT,
        [FIRST_RANDOM] = TTT__V1__NEW_GAME__FIRST__RANDOM,
    };
    WireRules rules = request_rules(setup->rules);
    WireCells opening;
    WireClock *clock = MESSAGE(Clock, clock, .base_ms = setup->clock.base_ms,
                               .increment_ms = setup->clock.increment_ms);
    bool has_people = setup->against_person || setup->together;
    join->is_trial = setup->is_trial;
    ask(join,
        MESSAGE(NewGame, new_game, .first = FIRSTS[setup->first], .level_number = setup->level,
                .rules = &rules, .name = (char *)join->options->name,
                .n_opening = (size_t)setup->opening.count,
                .opening = request_cells(&opening, &setup->opening),
                .fair_opening = setup->fair_opening, .seed = setup->seed,
                .against_person = setup->against_person, .together = setup->together,
                .is_private = has_people && setup->is_private,
                .clock = has_people && clock->base_ms > 0 ? clock : NULL),
        on_started);
}

// Joining

static ReplyHandler on_found;

static void find_waiting_game(Join *join, uint64_t after_id)
{
    join->seat.game_id = after_id;
    ask(join, MESSAGE(ListGames, list_games, .after_id = after_id, .waiting_only = true), on_found);
}

static bool on_joined(void *context, const Reply *reply)
{
    Join *join = context;
    Snapshot game;
    if (!reply->refusal) {
        if (!response_read_followed(&game, reply->response))
            return false;
        keep_seat(join);
        return grant(join, &game);
    }
    bool is_too_late = reply->code == WIRE_ERROR(NO_SEAT) || reply->code == WIRE_ERROR(NO_GAME) ||
                       reply->code == WIRE_ERROR(GAME_OVER);
    // An earlier copy of the request may have won the seat.
    if (reply->was_resent && !(is_too_late && join->seat.store_id == reply->response->store_id))
        return refuse(join, reply->refusal);
    seat_remove(&join->seat);
    if (!is_too_late || join->game_id != 0 || *join->code.text)
        return refuse(join, reply->refusal);
    find_waiting_game(join, join->seat.game_id);
    return true;
}

// 0 if there is none. A seat in a game that this client cannot show would strand its host.
static uint64_t first_listed(const WireGameList *list, uint64_t after_id)
{
    Snapshot game;
    for (size_t i = 0; list && i < list->n_games; i++)
        if (response_read_game(&game, list->games[i]) && game.id > after_id)
            return game.id;
    return 0;
}

// The client chooses the token, so a Join whose reply is lost can be sent again, or resumed.
static bool on_found(void *context, const Reply *reply)
{
    Join *join = context;
    if (reply->refusal)
        return refuse(join, reply->refusal);
    uint64_t game_id = join->game_id;
    if (*join->code.text && reply->response->game)
        game_id = reply->response->game->id;
    else if (game_id == 0)
        game_id = first_listed(reply->response->game_list, join->seat.game_id);
    if (game_id == 0)
        return refuse(join, refusal_no_game(0, join->code.text).text);
    begin_seat(join, game_id, reply);
    if (getentropy(join->seat.token, TOKEN_SIZE) != 0)
        return refuse(join,
                      phrase(_("Cannot make a token for your seat: %s."), strerror(errno)).text);
    (void)seat_save(&join->seat); // if not, keep_seat tries again and warns
    ask(join,
        MESSAGE(Join, join, .game_id = game_id, .code = join->code.text,
                .name = (char *)join->options->name, .token = {TOKEN_SIZE, join->seat.token}),
        on_joined);
    return true;
}

void join_seat(Join *join, uint64_t game_id, Code code)
{
    join->game_id = game_id;
    join->code = code;
    if (*code.text)
        ask(join, MESSAGE(Watch, watch, .code = code.text), on_found);
    else if (game_id != 0)
        ask(join, EMPTY_MESSAGE(Ping, ping), on_found);
    else
        find_waiting_game(join, 0);
}

// Watching

static bool on_watching(void *context, const Reply *reply)
{
    Join *join = context;
    Snapshot game;
    if (reply->code == WIRE_ERROR(NO_GAME) && join->call.is_vital) // it was followed before
        return refuse(join, refusal_game_is_gone(join->seat.game_id, false).text);
    if (reply->refusal)
        return refuse(join, reply->refusal);
    if (!response_read_followed(&game, reply->response))
        return false;
    begin_seat(join, game.id, reply);
    return grant(join, &game);
}

void join_watch(Join *join, uint64_t game_id, Code code)
{
    ask(join, MESSAGE(Watch, watch, .game_id = game_id, .code = code.text), on_watching);
}

// Resuming

static bool on_resumed(void *context, const Reply *reply)
{
    Join *join = context;
    Seat *seat = &join->seat;
    uint64_t store_id = reply->response->store_id;
    if (reply->code == WIRE_ERROR(NO_GAME) && seat->store_id == store_id)
        seat_retire(seat);
    if (reply->code == WIRE_ERROR(NO_GAME))
        return refuse(join, refusal_game_is_gone(seat->game_id, seat->file != NULL).text);
    if (reply->refusal)
        return refuse(join, reply->refusal);
    Snapshot game;
    if (!response_read_followed(&game, reply->response))
        return false;
    // A store that honours the token is the seat's own. And as the newest, the seat is the one that
    // the next `resume` takes. If it cannot be saved, the old file still works.
    seat->store_id = store_id;
    seat->retired_at = 0;
    if (*seat->name && !seat_is_taken_over(seat))
        (void)seat_take_over(seat);
    return grant(join, &game);
}

static void ask_to_resume(Join *join)
{
    Seat *seat = &join->seat;
    ask(join, MESSAGE(Resume, resume, .game_id = seat->game_id, .token = {TOKEN_SIZE, seat->token}),
        on_resumed);
}

// A seat that is in use is taken too, since its holder may be a dead SSH session.
void join_resume_seat(Join *join, const char *seat_name)
{
    Seat *seat = &join->seat;
    text_format(seat->name, sizeof seat->name, "%s", seat_name);
    if (seat_open(seat) == SEAT_NONE) {
        refuse(join, _("There is no unfinished game to resume."));
        return;
    }
    bool is_named = options_name_daemon(join->options);
    join->is_on_other_daemon =
        !is_named && !address_is_same(link_address(join->link), &seat->address);
    if (join->is_on_other_daemon || join->poll)
        link_open(join->link, is_named ? NULL : &seat->address);
    ask_to_resume(join);
}

static void on_polled(void *context)
{
    Join *join = context;
    Phrase message;
    const Seat *seat = seat_poll_choice(join->poll, &message);
    if (seat) {
        join->notice = message;
        join_resume_seat(join, seat->name);
    } else {
        refuse(join, message.text);
    }
}

void join_resume(Join *join, uint64_t game_id)
{
    link_close(join->link); // the default daemon may be none of theirs
    PollGoal goal = {.is_for_resume = true, .game_id = game_id};
    join->poll = seat_poll_new(join->base, join->options, goal, on_polled, join);
    if (!join->poll)
        refuse(join, _("Out of memory."));
}

void join_again(Join *join, const Snapshot *game)
{
    if (game->you != MARK_NONE)
        ask_to_resume(join);
    else // a restored store gives its ids out again, but not the instances
        ask(join,
            MESSAGE(Watch, watch, .game_id = *game->code.text ? 0 : game->id,
                    .code = (char *)game->code.text, .instance = game->instance),
            on_watching);
    join->call.is_vital = true;
}

// The commands that lead into the game from another terminal, or on another day

static void add_address(Phrase *command, const Join *join, bool even_if_default)
{
    char text[ADDRESS_TEXT_SIZE];
    Address address = address_absolute(link_address(join->link));
    if (even_if_default || !address_is_default(&address, join->options))
        phrase_add(command, " --connect ",
                   phrase_quoted_for_shell(address_format(&address, text)).text);
}

Phrase join_invitation(const Join *join, const Snapshot *game)
{
    Phrase id = phrase("%llu", (unsigned long long)game->id);
    Phrase invitation = phrase("%s\n  %s join %s", _("To join, run this in another terminal:"),
                               invocation(), *game->code.text ? game->code.text : id.text);
    if (!permissions_allow(ALLOW_DAEMON_DETAILS))
        return invitation;
    // The guest may not share the host's environment.
    add_address(&invitation, join, join->options->address_source != ADDRESS_NONE);
    if (address_is_private(address_absolute(link_address(join->link))))
        phrase_add(&invitation, "\n",
                   _("Only you can reach this daemon. To let others in, host on a shared one:\n"
                     "  tictactoed --in-memory --listen 0.0.0.0:7333\n"
                     "  tictactoe host --connect THIS-MACHINE"));
    return invitation;
}

Phrase join_way_back(const Join *join)
{
    if (!join->seat.file || !permissions_allow(ALLOW_RESUME))
        return (Phrase){""};
    Phrase directions = phrase(_("To go on with this game, run: %s resume %llu"), invocation(),
                               (unsigned long long)join->seat.game_id);
    add_address(&directions, join, false);
    return directions;
}
