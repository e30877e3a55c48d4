#include "session/seat_poll.h"

#include "clock.h"
#include "events.h"
#include "net/link.h"
#include "net/refusal.h"
#include "net/response.h"
#include "session/autosave.h"
#include "text/permissions.h"

#include <arpa/inet.h>
#include <netinet/in.h>
#include <stdlib.h>

enum { MAX_SEATS = 100, MAX_DAEMONS = 8, TIMEOUT_MS = 3000 };

typedef struct {
    SeatPoll *poll;
    Link *link;
    bool has_asked;
    bool is_over;
    int awaited; // replies
    Phrase failure;
} Daemon;

typedef enum {
    IGNORED,
    UNANSWERED,
    IN_OTHER_STORE,
    GONE,
    FINISHED, // this and those below have an answer
    ENDED_UNSEEN,
    IN_PLAY,
} Outcome;

typedef struct {
    Call call;
    UnfinishedGame found;
} Peek;

typedef struct {
    Seat *seat; // closed
    Daemon *daemon;
    Outcome outcome;
    Peek *peek; // NULL unless it was asked about
} Entry;

struct SeatPoll {
    const Options *options;
    PollGoal goal;
    void (*done)(void *context);
    void *context;
    struct event *timer;
    int64_t deadline_ms;

    SeatList seats;
    Entry *entries; // one for each seat, the best to resume first
    Entry *end;
    Daemon daemons[MAX_DAEMONS];
    int daemon_count;
    Phrase news; // that the user's own daemon was started
};

// The list

static UnfinishedGame describe(const SeatPoll *poll, const Entry *entry)
{
    UnfinishedGame found = entry->peek ? entry->peek->found : (UnfinishedGame){0};
    char address[ADDRESS_TEXT_SIZE];
    found.game.id = entry->seat->game_id;
    text_format(found.seat_name, sizeof found.seat_name, "%s", entry->seat->name);
    if (!address_is_default(&entry->seat->address, poll->options))
        found.daemon = phrase_sanitized(address_format(&entry->seat->address, address));
    return found;
}

static bool may_be_in_play(const Entry *entry)
{
    return entry->outcome == IN_PLAY || (entry->outcome == UNANSWERED && !entry->seat->retired_at);
}

bool seat_poll_unfinished(const SeatPoll *poll, Unfinished *unfinished)
{
    UnfinishedGame *games = calloc(MAX_SEATS, sizeof *games);
    if (!games)
        return false;
    int count = 0;
    for (const Entry *entry = poll->entries; entry < poll->end && count < MAX_SEATS; entry++)
        if (may_be_in_play(entry))
            games[count++] = describe(poll, entry);
    int total = count;
    for (const Entry *entry = poll->entries; entry < poll->end && total < MAX_SEATS; entry++)
        if (entry->outcome == ENDED_UNSEEN)
            games[total++] = describe(poll, entry);
    free(unfinished->games);
    *unfinished = (Unfinished){games, count, total - count};
    return true;
}

// The choice

// A user who plays both sides from two terminals gets back the side that each had, and never takes
// one over while the other is free.
static int preference(const Entry *entry)
{
    return (entry->peek->found.in_use ? 0 : 2) + entry->seat->is_from_this_terminal;
}

static const Entry *choose(const SeatPoll *poll)
{
    Outcome least = poll->goal.game_id != 0 ? FINISHED : ENDED_UNSEEN;
    const Entry *best = NULL;
    for (const Entry *entry = poll->entries; entry < poll->end; entry++) {
        if (entry->outcome < least)
            continue;
        if (!best ||
            (entry->seat->store_id == best->seat->store_id &&
             entry->seat->game_id == best->seat->game_id && preference(entry) > preference(best)))
            best = entry;
    }
    return best;
}

// Why the first seat before `end` that the player may have meant cannot be resumed, or nothing.
static Phrase first_failure(const SeatPoll *poll, const Entry *end)
{
    for (const Entry *entry = poll->entries; entry < end; entry++) {
        if (entry->outcome == IGNORED || entry->outcome >= FINISHED ||
            (entry->seat->retired_at != 0 && poll->goal.game_id == 0))
            continue;
        if (entry->outcome == UNANSWERED)
            return entry->daemon && *entry->daemon->failure.text
                       ? entry->daemon->failure
                       : phrase("%s", _("Its daemon does not answer."));
        return refusal_game_is_gone(entry->seat->game_id, entry->outcome == IN_OTHER_STORE);
    }
    return (Phrase){""};
}

static Phrase explain_no_choice(const SeatPoll *poll, Phrase failure)
{
    unsigned long long game_id = poll->goal.game_id;
    if (game_id != 0)
        return *failure.text ? failure : phrase(_("You have no saved seat in game %llu."), game_id);
    if (!*failure.text)
        return phrase("%s", _("There is no unfinished game to resume."));
    return phrase("%s\n%s", _("There is no unfinished game that can be resumed now."),
                  failure.text);
}

const Seat *seat_poll_choice(const SeatPoll *poll, Phrase *message)
{
    const Entry *best = choose(poll);
    *message = first_failure(poll, best ? best : poll->end);
    if (best && *message->text)
        *message = phrase("%s", _("Passed over another game, which cannot be resumed now."));
    if (best) {
        phrase_add(message, " ", poll->news.text);
        return best->seat;
    }
    bool is_named = options_name_daemon(poll->options);
    bool has_failed = is_named && *poll->daemons[0].failure.text;
    *message = has_failed ? poll->daemons[0].failure : explain_no_choice(poll, *message);
    if (is_named && !has_failed && permissions_allow(ALLOW_DAEMON_DETAILS))
        phrase_add(message, "\n", _("Without --connect, it looks on other daemons too."));
    return NULL;
}

// Ending

static bool is_done(const SeatPoll *poll)
{
    const Entry *best = poll->goal.is_for_resume ? choose(poll) : NULL;
    if (clock_ms() >= poll->deadline_ms && (best || !poll->goal.is_for_resume))
        return true;
    for (const Entry *entry = poll->entries; entry < (best ? best + 1 : poll->end); entry++)
        if (entry->daemon && !entry->daemon->is_over)
            return false;
    return true;
}

static void on_timer(evutil_socket_t none, short what, void *context)
{
    (void)none, (void)what;
    SeatPoll *poll = context;
    int64_t left_ms = poll->deadline_ms - clock_ms();
    if (!is_done(poll) && (left_ms <= 0 || events_add_after(poll->timer, left_ms)))
        return;
    for (int i = 0; i < poll->daemon_count; i++)
        link_close(poll->daemons[i].link);
    poll->done(poll->context);
}

// The poll ends by way of the loop, because a link cannot be freed from its own handler.
static void stop_asking(void *context, const char *failure)
{
    Daemon *daemon = context;
    phrase_add(&daemon->poll->news, " ", *failure ? "" : link_note_success(daemon->link).text);
    link_close(daemon->link);
    daemon->is_over = true;
    daemon->failure = phrase("%s", failure);
    event_active(daemon->poll->timer, EV_TIMEOUT, 0);
}

// Asking

// A seat that another terminal has locked is skipped: that process saves the rounds and the seat.
static Outcome update_seat(const SeatPoll *poll, Seat *seat, const Snapshot *game)
{
    bool is_seen = seat->retired_at != 0 && game->round <= seat->seen_round;
    bool is_saved = !seat->file || is_seen ||
                    autosave_catch_up(game, seat->token, poll->options->most_saved_rounds);
    if (game->phase == PHASE_OVER &&
        !(seat->file && snapshot_ended_unseen(game, seat->seen_round))) {
        seat->seen_round = game->round;
        if (is_saved)
            seat_retire(seat);
        return FINISHED;
    }
    if (seat->retired_at != 0) {
        seat->retired_at = 0;
        seat_update(seat);
    }
    return game->phase == PHASE_OVER ? ENDED_UNSEEN : IN_PLAY;
}

static bool on_peeked(void *context, const Reply *reply)
{
    Entry *entry = context;
    Seat *seat = entry->seat;
    UnfinishedGame *found = &entry->peek->found;
    SeatOpening opening = seat_open(seat);
    Snapshot game;
    if (opening == SEAT_NONE) {
        entry->outcome = IGNORED;
    } else if (reply->code == WIRE_ERROR(NO_GAME)) {
        entry->outcome = seat->store_id != 0 ? GONE : IN_OTHER_STORE;
        if (entry->outcome == GONE)
            seat_retire(seat);
    } else if (response_read_game(&game, reply->response->peeked) && game.id == seat->game_id) {
        *found = (UnfinishedGame){game, clock_ms(), true, .in_use = opening == SEAT_IN_USE};
        seat->store_id = reply->response->store_id; // one that honours the token is the seat's own
        entry->outcome = update_seat(entry->daemon->poll, seat, &game);
    }
    seat_close(seat);
    if (--entry->daemon->awaited == 0)
        stop_asking(entry->daemon, "");
    return true;
}

// A token goes only to the store that gave it or, if that is not known, to its address.
static void ask(Daemon *daemon, Entry *entry, uint64_t store_id)
{
    Seat *seat = entry->seat;
    if (entry->outcome == UNANSWERED && seat->store_id != 0 && seat->store_id != store_id)
        entry->outcome = IN_OTHER_STORE;
    else if (entry->outcome == UNANSWERED || (store_id != 0 && seat->store_id == store_id))
        entry->peek = daemon->awaited < MAX_SEATS ? calloc(1, sizeof *entry->peek) : NULL;
    if (entry->peek) {
        daemon->awaited++;
        link_call(daemon->link, &entry->peek->call,
                  MESSAGE(Peek, peek, .game_id = seat->game_id, .token = {TOKEN_SIZE, seat->token}),
                  on_peeked, entry);
    } else if (entry->outcome == UNANSWERED) {
        entry->outcome = IGNORED;
    }
}

// The first is the reply to the link's own greeting, and shows which store answers.
static void on_received(void *context, const WireResponse *response)
{
    Daemon *daemon = context;
    if (daemon->has_asked)
        return;
    daemon->has_asked = true;
    for (int retired = 0; retired <= 1; retired++) // so that those crowd out no game in play
        for (Entry *entry = daemon->poll->entries; entry < daemon->poll->end; entry++)
            if (entry->daemon == daemon && (entry->seat->retired_at != 0) == retired)
                ask(daemon, entry, response->store_id);
    if (daemon->awaited == 0)
        stop_asking(daemon, "");
}

// Beginning

static bool could_freeze_screen(const SeatPoll *poll, const Address *address)
{
    struct in6_addr number;
    bool is_name = !address->is_unix && inet_pton(AF_INET, address->name, &number) != 1 &&
                   inet_pton(AF_INET6, address->name, &number) != 1;
    return is_name && poll->goal.only_host && !address_is_same(poll->goal.only_host, address);
}

// NULL if it cannot be asked.
static Daemon *find_daemon(SeatPoll *poll, struct event_base *base, const Address *address)
{
    static const LinkHandlers HANDLERS = {.received = on_received, .failed = stop_asking};
    Daemon *daemon = poll->daemons;
    for (; daemon < poll->daemons + poll->daemon_count; daemon++)
        if (address_is_same(link_address(daemon->link), address))
            return daemon;
    if (poll->daemon_count == MAX_DAEMONS || could_freeze_screen(poll, address))
        return NULL;
    *daemon = (Daemon){.poll = poll, .link = link_new(base, poll->options, &HANDLERS, daemon)};
    if (!daemon->link)
        return NULL;
    poll->daemon_count++;
    link_open(daemon->link, address);
    return daemon;
}

// The daemon that --connect names may also be the store of a seat that was taken at another
// address.
static void add_entry(SeatPoll *poll, struct event_base *base, Seat *seat)
{
    const Options *options = poll->options;
    const Address *address = options_name_daemon(options) ? &options->address : &seat->address;
    *poll->end++ =
        (Entry){.seat = seat,
                .daemon = find_daemon(poll, base, address),
                .outcome = address_is_same(address, &seat->address) ? UNANSWERED : IGNORED};
}

// Game numbers repeat from daemon to daemon, so for a number the default daemon's seats come first.
static void add_entries(SeatPoll *poll, struct event_base *base)
{
    uint64_t game_id = poll->goal.game_id;
    poll->end = poll->entries;
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < poll->seats.count; i++) {
            Seat *seat = &poll->seats.items[i];
            bool is_first = game_id == 0 || address_is_default(&seat->address, poll->options);
            if ((game_id == 0 || seat->game_id == game_id) && is_first == (pass == 0))
                add_entry(poll, base, seat);
        }
    }
}

SeatPoll *seat_poll_new(struct event_base *base, const Options *options, PollGoal goal,
                        void (*done)(void *context), void *context)
{
    SeatPoll *poll = malloc(sizeof *poll);
    if (!poll)
        return NULL;
    *poll = (SeatPoll){.options = options,
                       .goal = goal,
                       .done = done,
                       .context = context,
                       .timer = evtimer_new(base, on_timer, poll),
                       .deadline_ms = clock_ms() + TIMEOUT_MS};
    if (!poll->timer || !seat_list_read(&poll->seats) ||
        !(poll->entries = calloc(poll->seats.count + 1, sizeof *poll->entries))) {
        seat_poll_free(poll);
        return NULL;
    }
    add_entries(poll, base);
    event_active(poll->timer, EV_TIMEOUT, 0);
    return poll;
}

void seat_poll_free(SeatPoll *poll)
{
    if (!poll)
        return;
    for (int i = 0; i < poll->daemon_count; i++)
        link_free(poll->daemons[i].link);
    for (Entry *entry = poll->entries; entry && entry != poll->end; entry++)
        free(entry->peek);
    events_free(poll->timer);
    free(poll->seats.items);
    free(poll->entries);
    free(poll);
}
