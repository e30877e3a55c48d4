#include "session/seat_poll.h"

#include "clock.h"
#include "events.h"
#include "net/link.h"
#include "net/response.h"
#include "session/autosave.h"
#include "session/command_hints.h"
#include "session/seats.h"

#include <arpa/inet.h>
#include <stdlib.h>

enum { MAX_SEATS = 100, MAX_DAEMONS = 8, TIMEOUT_MS = 3000 };

typedef struct {
    SeatPoll *poll;
    Link *link;
    bool has_asked;
    bool is_over;
} AskedDaemon;

typedef enum { GAME_OPEN, GAME_ENDED_UNSEEN, GAME_LEFT_OUT } Outcome;

// One seat. Its Peek's id is its index plus 1.
typedef struct {
    const ListedSeat *listed;
    Seat seat; // closed
    const AskedDaemon *awaited_from;
    Outcome outcome;
    UnfinishedGame found;
} Entry;

struct SeatPoll {
    struct event_base *base;
    const Options *options;
    SeatPollDone *done;
    void *context;
    struct event *end;

    SeatList seats;
    Entry *entries;
    int count;
    AskedDaemon daemons[MAX_DAEMONS];
    int daemon_count;
};

static bool is_at(const AskedDaemon *asked, const Entry *entry)
{
    return route_leads_to(link_route(asked->link), &entry->seat.address);
}

// Ending

static int collect(const SeatPoll *poll, Outcome outcome, UnfinishedGame *games)
{
    int count = 0;
    for (int i = 0; i < poll->count; i++)
        if (poll->entries[i].outcome == outcome &&
            (poll->entries[i].found.reachable || poll->entries[i].seat.retired_at == 0))
            games[count++] = poll->entries[i].found;
    return count;
}

static void on_end(evutil_socket_t none, short what, void *context)
{
    (void)none, (void)what;
    SeatPoll *poll = context;
    for (int i = 0; i < poll->daemon_count; i++)
        link_close(poll->daemons[i].link);
    Unfinished found = {.games = calloc((size_t)poll->count + 1, sizeof *found.games)};
    if (found.games) {
        found.count = collect(poll, GAME_OPEN, found.games);
        found.ended_count = collect(poll, GAME_ENDED_UNSEEN, found.games + found.count);
    }
    poll->done(poll->context, found);
}

// By way of the loop, because a link cannot be freed from its own handler.
static void end_if_all_answered(SeatPoll *poll)
{
    for (int i = 0; i < poll->daemon_count; i++)
        if (!poll->daemons[i].is_over)
            return;
    event_active(poll->end, EV_TIMEOUT, 0);
}

static void stop_asking(AskedDaemon *asked)
{
    link_close(asked->link);
    asked->is_over = true;
    end_if_all_answered(asked->poll);
}

// Asking

// A token goes only to the store that gave it or, if that is not known, to its address.
static void ask(AskedDaemon *asked, uint64_t store_id)
{
    SeatPoll *poll = asked->poll;
    asked->has_asked = true;
    for (int i = 0; i < poll->count; i++) {
        Entry *entry = &poll->entries[i];
        bool is_here = is_at(asked, entry);
        bool is_own = seat_is_from_store(&entry->seat, store_id);
        if (store_id == 0 || !(is_here || (is_own && options_name_daemon(poll->options))))
            continue;
        entry->outcome = is_own || entry->seat.store_id == 0 ? GAME_OPEN : GAME_LEFT_OUT;
        Request peek = {.id = (uint32_t)i + 1,
                        .kind = WIRE_KIND(PEEK),
                        .game_id = entry->seat.game_id,
                        .token = entry->seat.token};
        if (entry->outcome == GAME_OPEN && link_send_request(asked->link, &peek))
            entry->awaited_from = asked;
    }
}

static void leave_out(Entry *entry, uint64_t store_id)
{
    entry->outcome = GAME_LEFT_OUT;
    Seat seat;
    if (seat_is_from_store(&entry->seat, store_id) &&
        seat_open(&seat, entry->listed) == SEAT_OPENED)
        seat_retire(&seat);
}

static void reinstate(const Entry *entry)
{
    Seat seat;
    if (entry->seat.retired_at == 0 || seat_open(&seat, entry->listed) != SEAT_OPENED)
        return;
    seat.retired_at = 0;
    seat_update(&seat);
    seat_close(&seat);
}

static void take_answer(const SeatPoll *poll, Entry *entry, const WireResponse *reply)
{
    Snapshot game;
    entry->awaited_from = NULL;
    if (reply->error && reply->error->code == WIRE_ERROR(NO_GAME))
        leave_out(entry, reply->store_id);
    if (!response_read_game(&game, reply->peeked) || game.id != entry->seat.game_id)
        return;
    entry->found.game = game;
    entry->found.received_ms = clock_ms();
    entry->found.reachable = true;
    entry->seat.store_id = reply->store_id; // a store that honours the token is the seat's own
    // A terminal that has it open sees to it, and may know better already.
    bool is_kept = entry->found.in_use ||
                   autosave_catch_up(&game, entry->seat.token, poll->options->most_saved_rounds);
    if (game.phase != PHASE_OVER) {
        reinstate(entry);
        return;
    }
    if (snapshot_ended_unseen(&game, entry->seat.seen_round) && !entry->found.in_use)
        entry->outcome = GAME_ENDED_UNSEEN;
    else if (is_kept)
        leave_out(entry, reply->store_id);
    else
        entry->outcome = GAME_LEFT_OUT;
}

static bool awaits_answer(const AskedDaemon *asked)
{
    for (int i = 0; i < asked->poll->count; i++)
        if (asked->poll->entries[i].awaited_from == asked)
            return true;
    return false;
}

// The first is the reply to the link's own greeting, and shows which store answers.
static void on_received(void *context, const WireResponse *response)
{
    AskedDaemon *asked = context;
    SeatPoll *poll = asked->poll;
    uint32_t index = response->id - 1;
    if (!asked->has_asked)
        ask(asked, response->store_id);
    else if (index < (uint32_t)poll->count && poll->entries[index].awaited_from == asked)
        take_answer(poll, &poll->entries[index], response);
    if (!awaits_answer(asked))
        stop_asking(asked);
}

static void on_connected(void *context)
{
    (void)context;
}

static void on_trouble(void *context, const char *cause)
{
    (void)cause;
    stop_asking(context);
}

// Beginning

// False when out of memory.
static bool add_daemon(SeatPoll *poll, const Address *address)
{
    static const LinkHandlers HANDLERS = {on_connected, on_received, NULL, on_trouble, on_trouble};
    const Options *options = poll->options;
    AskedDaemon *asked = &poll->daemons[poll->daemon_count];
    *asked = (AskedDaemon){.poll = poll, .link = link_new(poll->base, &HANDLERS, asked)};
    if (!asked->link)
        return false;
    poll->daemon_count++;
    link_speak_for(asked->link, options->speaks_for);
    bool may_launch = options->starts_daemon && options->address_source == ADDRESS_NONE;
    link_open(asked->link, address, may_launch ? LAUNCH_ALWAYS : LAUNCH_NEVER);
    return true;
}

// Looking up a host's name blocks, for many seconds when the network is down.
static bool could_freeze_screen(const SeatPoll *poll, const Route *in_use, const Address *address)
{
    struct in6_addr number;
    bool is_name = !address->is_unix && inet_pton(AF_INET, address->name, &number) != 1 &&
                   inet_pton(AF_INET6, address->name, &number) != 1;
    return is_name && !poll->options->only_prints && !route_leads_to(in_use, address);
}

static bool is_asked_about(const SeatPoll *poll, const Entry *entry)
{
    for (int i = 0; i < poll->daemon_count; i++)
        if (is_at(&poll->daemons[i], entry))
            return true;
    return false;
}

static bool choose_daemons(SeatPoll *poll, const Route *in_use)
{
    bool is_named = options_name_daemon(poll->options);
    if (is_named && poll->count > 0 && !add_daemon(poll, &poll->options->address))
        return false;
    for (Entry *entry = poll->entries; entry < poll->entries + poll->count; entry++) {
        if (is_asked_about(poll, entry))
            continue;
        if (is_named)
            entry->outcome = GAME_LEFT_OUT; // unless it turns out to be from that daemon's store
        else if (poll->daemon_count < MAX_DAEMONS &&
                 !could_freeze_screen(poll, in_use, &entry->seat.address) &&
                 !add_daemon(poll, &entry->seat.address))
            return false;
    }
    return true;
}

static void add_entry(SeatPoll *poll, const ListedSeat *listed)
{
    Entry *entry = &poll->entries[poll->count];
    SeatOpening opening = seat_open(&entry->seat, listed);
    seat_close(&entry->seat);
    if (opening == SEAT_NONE)
        return;
    poll->count++;
    entry->listed = listed;
    UnfinishedGame *found = &entry->found;
    found->game.id = entry->seat.game_id;
    found->in_use = opening == SEAT_IN_USE;
    text_format(found->seat_name, sizeof found->seat_name, "%s", listed->file_name);
    if (!is_default_daemon(poll->options, &(Route){.address = entry->seat.address}))
        found->daemon = phrase_sanitized(listed->address);
}

static bool read_entries(SeatPoll *poll)
{
    if (!seat_list_read(&poll->seats))
        return false;
    size_t count = poll->seats.count < MAX_SEATS ? poll->seats.count : MAX_SEATS;
    poll->entries = calloc(count + 1, sizeof *poll->entries);
    for (size_t i = 0; i < count && poll->entries; i++)
        add_entry(poll, &poll->seats.items[i]);
    return poll->entries != NULL;
}

SeatPoll *seat_poll_new(struct event_base *base, const Options *options, const Route *in_use,
                        SeatPollDone *done, void *context)
{
    SeatPoll *poll = malloc(sizeof *poll);
    if (!poll)
        return NULL;
    *poll = (SeatPoll){.base = base, .options = options, .done = done, .context = context};
    poll->end = evtimer_new(base, on_end, poll);
    if (!poll->end || !events_add_after(poll->end, TIMEOUT_MS) || !read_entries(poll) ||
        !choose_daemons(poll, in_use)) {
        seat_poll_free(poll);
        return NULL;
    }
    end_if_all_answered(poll);
    return poll;
}

void seat_poll_free(SeatPoll *poll)
{
    if (!poll)
        return;
    for (int i = 0; i < poll->daemon_count; i++)
        link_free(poll->daemons[i].link);
    events_free(poll->end);
    seat_list_free(&poll->seats);
    free(poll->entries);
    free(poll);
}
