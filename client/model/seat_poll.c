#include "model/seat_poll.h"

#include "events.h"
#include "model/command_hints.h"
#include "net/link.h"
#include "net/response.h"
#include "storage/autosave.h"
#include "storage/seats.h"

#include <arpa/inet.h>

enum { MAX_SEATS = 100, MAX_DAEMONS = 8, PATIENCE_MS = 3000 };

typedef struct {
    Survey *survey;
    Link *link;
    bool has_asked;
    bool is_over;
} AskedDaemon;

typedef enum { FATE_OPEN, FATE_ENDED_UNSEEN, FATE_LEFT_OUT } Fate;

// One seat. Its Peek's id is its place, from 1.
typedef struct {
    const ListedSeat *listed;
    Seat seat; // closed
    const AskedDaemon *awaited_from;
    Fate fate;
    UnfinishedGame found;
} Entry;

struct Survey {
    struct event_base *base;
    const Options *options;
    SurveyDone *done;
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

static int collect(const Survey *survey, Fate fate, UnfinishedGame *games)
{
    int count = 0;
    for (int i = 0; i < survey->count; i++)
        if (survey->entries[i].fate == fate)
            games[count++] = survey->entries[i].found;
    return count;
}

static void on_end(evutil_socket_t none, short what, void *context)
{
    (void)none, (void)what;
    Survey *survey = context;
    for (int i = 0; i < survey->daemon_count; i++)
        link_close(survey->daemons[i].link);
    Unfinished found = {.games = calloc((size_t)survey->count + 1, sizeof *found.games)};
    if (found.games) {
        found.count = collect(survey, FATE_OPEN, found.games);
        found.ended_count = collect(survey, FATE_ENDED_UNSEEN, found.games + found.count);
    }
    survey->done(survey->context, found);
}

// By way of the loop, because a link cannot be freed from its own handler.
static void end_if_all_answered(Survey *survey)
{
    for (int i = 0; i < survey->daemon_count; i++)
        if (!survey->daemons[i].is_over)
            return;
    event_active(survey->end, EV_TIMEOUT, 0);
}

static void stop_asking(AskedDaemon *asked)
{
    link_close(asked->link);
    asked->is_over = true;
    end_if_all_answered(asked->survey);
}

// Asking

// A token goes only to the store that gave it or, if that is not known, to its address.
static void ask(AskedDaemon *asked, uint64_t store_id)
{
    Survey *survey = asked->survey;
    asked->has_asked = true;
    for (int i = 0; i < survey->count; i++) {
        Entry *entry = &survey->entries[i];
        bool is_here = is_at(asked, entry);
        bool is_own = seat_is_from_store(&entry->seat, store_id);
        if (store_id == 0 || !(is_here || (is_own && options_name_daemon(survey->options))))
            continue;
        entry->fate = is_own || entry->seat.store_id == 0 ? FATE_OPEN : FATE_LEFT_OUT;
        Request peek = {.id = (uint32_t)i + 1,
                        .kind = WIRE_KIND(PEEK),
                        .game_id = entry->seat.game_id,
                        .token = entry->seat.token};
        if (entry->fate == FATE_OPEN && link_send(asked->link, &peek))
            entry->awaited_from = asked;
    }
}

static void leave_out(Entry *entry, uint64_t store_id)
{
    entry->fate = FATE_LEFT_OUT;
    Seat seat;
    if (seat_is_from_store(&entry->seat, store_id) &&
        seat_open(&seat, entry->listed) == SEAT_OPENED)
        seat_remove(&seat);
}

static void take_answer(const Survey *survey, Entry *entry, const WireResponse *reply)
{
    Snapshot game;
    entry->awaited_from = NULL;
    if (reply->error && reply->error->code == WIRE_ERROR(NO_GAME))
        leave_out(entry, reply->store_id);
    if (!response_read_game(&game, reply->peeked) || game.id != entry->seat.game_id)
        return;
    entry->found.game = game;
    entry->found.reachable = true;
    entry->seat.store_id = reply->store_id; // a store that honours the token is the seat's own
    // A terminal that has it open sees to it, and may know better already.
    bool is_kept = entry->found.in_use ||
                   keeper_catch_up(&game, entry->seat.token, survey->options->most_saved_rounds);
    if (game.phase != PHASE_OVER)
        return;
    if (snapshot_ended_unseen(&game, entry->seat.seen_round) && !entry->found.in_use)
        entry->fate = FATE_ENDED_UNSEEN;
    else if (is_kept)
        leave_out(entry, reply->store_id);
    else
        entry->fate = FATE_LEFT_OUT;
}

static bool awaits_answer(const AskedDaemon *asked)
{
    for (int i = 0; i < asked->survey->count; i++)
        if (asked->survey->entries[i].awaited_from == asked)
            return true;
    return false;
}

// The first is the reply to the link's own greeting, and shows which store answers.
static void on_received(void *context, const WireResponse *response)
{
    AskedDaemon *asked = context;
    Survey *survey = asked->survey;
    uint32_t place = response->id - 1;
    if (!asked->has_asked)
        ask(asked, response->store_id);
    else if (place < (uint32_t)survey->count && survey->entries[place].awaited_from == asked)
        take_answer(survey, &survey->entries[place], response);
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
static bool add_daemon(Survey *survey, const Address *address)
{
    static const LinkHandlers HANDLERS = {on_connected, on_received, on_trouble, on_trouble};
    const Options *options = survey->options;
    AskedDaemon *asked = &survey->daemons[survey->daemon_count];
    *asked = (AskedDaemon){.survey = survey, .link = link_new(survey->base, &HANDLERS, asked)};
    if (!asked->link)
        return false;
    survey->daemon_count++;
    link_speak_for(asked->link, options->speaks_for);
    bool may_launch = options->starts_daemon && options->address_source == ADDRESS_NONE;
    link_open(asked->link, address, may_launch ? LAUNCH_ALWAYS : LAUNCH_NEVER);
    return true;
}

// Looking up a host's name blocks, for many seconds when the network is down.
static bool could_freeze_screen(const Survey *survey, const Route *in_use, const Address *address)
{
    struct in6_addr number;
    bool is_name = !address->is_unix && inet_pton(AF_INET, address->name, &number) != 1 &&
                   inet_pton(AF_INET6, address->name, &number) != 1;
    return is_name && !survey->options->only_prints && !route_leads_to(in_use, address);
}

static bool is_asked_about(const Survey *survey, const Entry *entry)
{
    for (int i = 0; i < survey->daemon_count; i++)
        if (is_at(&survey->daemons[i], entry))
            return true;
    return false;
}

static bool choose_daemons(Survey *survey, const Route *in_use)
{
    bool is_named = options_name_daemon(survey->options);
    if (is_named && survey->count > 0 && !add_daemon(survey, &survey->options->address))
        return false;
    for (Entry *entry = survey->entries; entry < survey->entries + survey->count; entry++) {
        if (is_asked_about(survey, entry))
            continue;
        if (is_named)
            entry->fate = FATE_LEFT_OUT; // unless it turns out to be from that daemon's store
        else if (survey->daemon_count < MAX_DAEMONS &&
                 !could_freeze_screen(survey, in_use, &entry->seat.address) &&
                 !add_daemon(survey, &entry->seat.address))
            return false;
    }
    return true;
}

static void add_entry(Survey *survey, const ListedSeat *listed)
{
    Entry *entry = &survey->entries[survey->count];
    SeatOpening opening = seat_open(&entry->seat, listed);
    seat_close(&entry->seat);
    if (opening == SEAT_NONE)
        return;
    survey->count++;
    entry->listed = listed;
    UnfinishedGame *found = &entry->found;
    found->game.id = entry->seat.game_id;
    found->in_use = opening == SEAT_IN_USE;
    text_format(found->seat_name, sizeof found->seat_name, "%s", listed->file_name);
    if (!directions_are_implied(survey->options, &(Route){.address = entry->seat.address}))
        found->daemon = phrase_harmless(listed->address);
}

static bool read_entries(Survey *survey)
{
    if (!seat_list_read(&survey->seats))
        return false;
    size_t count = survey->seats.count < MAX_SEATS ? survey->seats.count : MAX_SEATS;
    survey->entries = calloc(count + 1, sizeof *survey->entries);
    for (size_t i = 0; i < count && survey->entries; i++)
        add_entry(survey, &survey->seats.items[i]);
    return survey->entries != NULL;
}

Survey *survey_new(struct event_base *base, const Options *options, const Route *in_use,
                   SurveyDone *done, void *context)
{
    Survey *survey = malloc(sizeof *survey);
    if (!survey)
        return NULL;
    *survey = (Survey){.base = base, .options = options, .done = done, .context = context};
    survey->end = evtimer_new(base, on_end, survey);
    if (!survey->end || !events_add_after(survey->end, PATIENCE_MS) || !read_entries(survey) ||
        !choose_daemons(survey, in_use)) {
        survey_free(survey);
        return NULL;
    }
    end_if_all_answered(survey);
    return survey;
}

void survey_free(Survey *survey)
{
    if (!survey)
        return;
    for (int i = 0; i < survey->daemon_count; i++)
        link_free(survey->daemons[i].link);
    events_free(survey->end);
    seat_list_free(&survey->seats);
    free(survey->entries);
    free(survey);
}
