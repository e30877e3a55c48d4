#include "entry.h"

#include "words.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

void entry_init(Entry *entry, const Options *options, const Route *route, Seat *seat)
{
    *entry = (Entry){.options = options, .route = route, .seat = seat};
}

void entry_end(Entry *entry)
{
    candidates_free(&entry->candidates);
    entry->goal = GOAL_NONE;
}

static void begin(Entry *entry, Goal goal, uint64_t game_id)
{
    entry_end(entry);
    entry->goal = goal;
    entry->game_id = game_id;
}

static EntryStep ask(Request request)
{
    return (EntryStep){.kind = ENTRY_SEND, .request = request};
}

static EntryStep refuse(Entry *entry, Phrase reason)
{
    seat_close(entry->seat);
    entry_end(entry);
    return (EntryStep){.kind = ENTRY_REFUSED, .reason = reason};
}

static bool is_refused_as(const WireResponse *reply, WireErrorCode code)
{
    return reply->error && reply->error->code == code;
}

EntryStep entry_start(Entry *entry, const Setup *setup)
{
    begin(entry, GOAL_START, 0);
    entry->setup = *setup;
    return ask((Request){
        .kind = WIRE_KIND(NEW_GAME), .setup = &entry->setup, .name = entry->options->name});
}

EntryStep entry_watch(Entry *entry, uint64_t game_id)
{
    begin(entry, GOAL_WATCH, game_id);
    return ask((Request){.kind = WIRE_KIND(WATCH), .game_id = game_id});
}

// Joining

static EntryStep find_waiting_game(uint64_t after_id)
{
    return ask((Request){.kind = WIRE_KIND(LIST_GAMES), .game_id = after_id, .waiting_only = true});
}

// Either first request shows which daemon answers, and from which store. The seat must name both.
EntryStep entry_join(Entry *entry, uint64_t game_id)
{
    begin(entry, GOAL_JOIN, game_id);
    return game_id == 0 ? find_waiting_game(0) : ask((Request){.kind = WIRE_KIND(GET_STATUS)});
}

// The client chooses the token, so a Join whose reply is lost can be sent again, or resumed.
static EntryStep join_game(Entry *entry, uint64_t game_id, uint64_t store_id)
{
    Seat *seat = entry->seat;
    *seat = (Seat){
        .address = route_absolute_address(entry->route), .store_id = store_id, .game_id = game_id};
    if (getentropy(seat->token, TOKEN_SIZE) != 0)
        return refuse(entry, phrase(_("Cannot make a token for your seat: %s."), strerror(errno)));
    (void)seat_save(seat); // if not, entry_keep_seat tries again and warns
    return ask((Request){.kind = WIRE_KIND(JOIN),
                         .game_id = game_id,
                         .name = entry->options->name,
                         .token = seat->token});
}

static EntryStep join_first_listed(Entry *entry, uint64_t after_id, const WireResponse *reply)
{
    const WireGameList *list = reply->game_list;
    if (!list || (list->n_games > 0 && list->games[0]->id <= after_id))
        return (EntryStep){.kind = ENTRY_NONSENSE};
    if (list->n_games > 0)
        return join_game(entry, list->games[0]->id, reply->store_id);
    WireError none = {.code = WIRE_ERROR(NO_GAME), .detail = ""};
    return refuse(entry, words_refusal(&none, WIRE_KIND(JOIN), 0));
}

static EntryStep take_refused_join(Entry *entry, bool resent, const WireResponse *reply)
{
    Seat *seat = entry->seat;
    bool too_late = is_refused_as(reply, WIRE_ERROR(NO_SEAT)) ||
                    is_refused_as(reply, WIRE_ERROR(NO_GAME)) ||
                    is_refused_as(reply, WIRE_ERROR(GAME_OVER));
    // Otherwise an earlier copy of the request may have won the seat.
    bool never_seated = !resent || (too_late && seat->store_id == reply->store_id);
    if (never_seated)
        seat_remove(seat);
    if (never_seated && too_late && entry->game_id == 0)
        return find_waiting_game(seat->game_id);
    return refuse(entry, words_refusal(reply->error, WIRE_KIND(JOIN), seat->game_id));
}

// Resuming

static Request resume_request(const Entry *entry)
{
    return (Request){
        .kind = WIRE_KIND(RESUME), .game_id = entry->seat->game_id, .token = entry->seat->token};
}

static bool is_daemon_named(const Entry *entry)
{
    return entry->options->address_source == ADDRESS_FROM_FLAG;
}

// `connected`: the route leads to a daemon that has just answered.
static EntryStep resume_next_seat(Entry *entry, bool connected)
{
    Seat *seat = entry->seat;
    seat_close(seat);
    if (!candidates_open_next(&entry->candidates, seat))
        return refuse(entry, candidates_explain(&entry->candidates));
    EntryStep step = ask(resume_request(entry));
    if (!is_daemon_named(entry) && !(connected && route_leads_to(entry->route, &seat->address)))
        step.address = &seat->address;
    return step;
}

EntryStep entry_resume(Entry *entry, uint64_t game_id)
{
    begin(entry, GOAL_RESUME, game_id);
    if (!candidates_find(&entry->candidates, entry->options, game_id))
        return refuse(entry, phrase("%s", _("Out of memory.")));
    return is_daemon_named(entry) ? ask((Request){.kind = WIRE_KIND(GET_STATUS)})
                                  : resume_next_seat(entry, false);
}

static EntryStep resume_on_named_daemon(Entry *entry, uint64_t store_id)
{
    Address address = route_absolute_address(entry->route);
    candidates_keep_daemon(&entry->candidates, &address, store_id);
    EntryStep step = resume_next_seat(entry, true);
    if (step.kind == ENTRY_REFUSED)
        phrase_add(&step.reason, "\n", _("Without --connect, it looks on other daemons too."));
    return step;
}

// Words the refusal of a Resume, and removes the seat if that refusal is final.
static Phrase take_refused_resume(Seat *seat, const WireResponse *reply)
{
    Phrase reason = words_refusal(reply->error, WIRE_KIND(RESUME), seat->game_id);
    if (!is_refused_as(reply, WIRE_ERROR(NO_GAME)))
        return reason;
    if (seat_is_from_store(seat, reply->store_id))
        seat_remove(seat);
    else if (seat->file)
        phrase_add(&reason, " ", _("Your seat is kept, in case the game is in another store."));
    return reason;
}

static void note_obstacle(Entry *entry, const char *reason)
{
    if (!*entry->candidates.obstacle.text)
        entry->candidates.obstacle = phrase("%s", reason);
}

static EntryStep take_resume_reply(Entry *entry, const WireResponse *reply)
{
    Seat *seat = entry->seat;
    bool any_game = entry->game_id == 0;
    if (reply->error) {
        Phrase reason = take_refused_resume(seat, reply);
        if (seat->file || !any_game)
            note_obstacle(entry, reason.text);
    } else if (any_game && reply->game && reply->game->phase == TTT__V1__GAME__PHASE__OVER) {
        seat_remove(seat);
    } else {
        return (EntryStep){.kind = ENTRY_GRANTED};
    }
    Address address = route_absolute_address(entry->route);
    candidates_skip_other_stores(&entry->candidates, &address, reply->store_id);
    return resume_next_seat(entry, true);
}

bool entry_has_other_daemons(const Entry *entry)
{
    return entry->goal == GOAL_RESUME && !is_daemon_named(entry);
}

EntryStep entry_skip_daemon(Entry *entry, const char *reason)
{
    note_obstacle(entry, reason);
    candidates_skip_daemon(&entry->candidates, &entry->seat->address);
    return resume_next_seat(entry, false);
}

// Replies

static EntryStep take_refusal(Entry *entry, const Request *request, const WireResponse *reply)
{
    EntryStep step = refuse(entry, words_refusal(reply->error, request->kind, request->game_id));
    if (request->kind == WIRE_KIND(NEW_GAME) && is_refused_as(reply, WIRE_ERROR(INVALID)))
        step.kind = ENTRY_BAD_SETUP;
    return step;
}

EntryStep entry_take_reply(Entry *entry, const Request *request, bool resent,
                           const WireResponse *reply)
{
    if (request->kind == WIRE_KIND(RESUME))
        return take_resume_reply(entry, reply);
    if (reply->error)
        return request->kind == WIRE_KIND(JOIN) ? take_refused_join(entry, resent, reply)
                                                : take_refusal(entry, request, reply);
    if (request->kind == WIRE_KIND(LIST_GAMES))
        return join_first_listed(entry, request->game_id, reply);
    if (request->kind == WIRE_KIND(GET_STATUS))
        return entry->goal == GOAL_JOIN ? join_game(entry, entry->game_id, reply->store_id)
                                        : resume_on_named_daemon(entry, reply->store_id);
    bool sound = request->kind == WIRE_KIND(WATCH) || reply->token.len == TOKEN_SIZE;
    return (EntryStep){.kind = sound ? ENTRY_GRANTED : ENTRY_NONSENSE};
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

static Phrase save_granted_seat(Entry *entry, const WireResponse *reply)
{
    Seat *seat = entry->seat;
    // A daemon that is too old to take the guest's token sends one of its own.
    if (seat->file && seat->store_id == reply->store_id &&
        memcmp(seat->token, reply->token.data, TOKEN_SIZE) == 0)
        return (Phrase){""};
    seat->address = route_absolute_address(entry->route);
    seat->store_id = reply->store_id;
    seat->game_id = reply->game->id;
    memcpy(seat->token, reply->token.data, TOKEN_SIZE);
    if (seat_save(seat))
        return (Phrase){""};
    Phrase warning = phrase(_("Cannot save your seat: %s. You can play, but not resume later."),
                            strerror(errno));
    seat_remove(seat);
    return warning;
}

Phrase entry_keep_seat(Entry *entry, const WireResponse *reply)
{
    Phrase notice = {""};
    if (entry->goal == GOAL_WATCH) {
        *entry->seat = (Seat){.store_id = reply->store_id, .game_id = reply->game->id};
    } else if (entry->goal == GOAL_RESUME) {
        // As the newest, it spares the next `resume` the wait for a daemon that is gone.
        bool passed_over = *entry->candidates.obstacle.text;
        renew_seat(entry->seat, reply->store_id, passed_over);
        if (passed_over)
            notice = phrase(_("Passed over another game: %s"), entry->candidates.obstacle.text);
    } else {
        notice = save_granted_seat(entry, reply);
    }
    entry_end(entry);
    return notice;
}

// Returning

Request entry_return(const Entry *entry, const Snapshot *game)
{
    return game->you == MARK_NONE ? (Request){.kind = WIRE_KIND(WATCH), .game_id = game->id}
                                  : resume_request(entry);
}

Phrase entry_take_return(Entry *entry, const Request *request, const WireResponse *reply)
{
    Seat *seat = entry->seat;
    if (reply->error)
        return take_refused_resume(seat, reply);
    // Watching takes no token, so another store grants it for its own game of that number.
    if (request->kind == WIRE_KIND(WATCH) && seat->store_id != 0 &&
        seat->store_id != reply->store_id) {
        WireError gone = {.code = WIRE_ERROR(NO_GAME), .detail = ""};
        return words_refusal(&gone, WIRE_KIND(RESUME), seat->game_id);
    }
    renew_seat(seat, reply->store_id, false);
    return (Phrase){""};
}
