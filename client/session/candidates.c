#include "session/candidates.h"

#include "session/command_hints.h"

#include <string.h>

// What a seat is compared with.
typedef struct {
    char address[ADDRESS_TEXT_SIZE];
    uint64_t store_id;
    uint64_t game_id;
    const char *file_name;
    const Options *options;
} Criteria;

typedef bool Predicate(const ListedSeat *seat, const Criteria *criteria);

static bool is_at_address(const ListedSeat *seat, const Criteria *criteria)
{
    return strcmp(seat->address, criteria->address) == 0;
}

static bool is_in_other_game(const ListedSeat *seat, const Criteria *criteria)
{
    return seat->game_id != criteria->game_id;
}

static bool is_other_file(const ListedSeat *seat, const Criteria *criteria)
{
    return strcmp(seat->file_name, criteria->file_name) != 0;
}

static bool is_in_other_store(const ListedSeat *seat, const Criteria *criteria)
{
    return is_at_address(seat, criteria) && seat->store_id != 0 &&
           seat->store_id != criteria->store_id;
}

static bool is_on_other_daemon(const ListedSeat *seat, const Criteria *criteria)
{
    bool same_store = seat->store_id != 0 && seat->store_id == criteria->store_id;
    return !same_store && !is_at_address(seat, criteria);
}

static bool is_on_implied_daemon(const ListedSeat *seat, const Criteria *criteria)
{
    Route route = {0};
    return address_parse(seat->address, &route.address) == NULL &&
           is_default_daemon(criteria->options, &route);
}

static bool is_in_game(const ListedSeat *seat, const Criteria *criteria)
{
    return seat->game_id == criteria->game_id && seat->store_id == criteria->store_id &&
           is_at_address(seat, criteria);
}

static bool is_own_seat_in_game(const ListedSeat *seat, const Criteria *criteria)
{
    return seat->taken_here && is_in_game(seat, criteria);
}

static bool is_free_seat_in_game(const ListedSeat *listed, const Criteria *criteria)
{
    Seat seat = {0};
    bool is_free = is_in_game(listed, criteria) && seat_open(&seat, listed) == SEAT_OPENED;
    seat_close(&seat);
    return is_free;
}

// Moves the untried seats that pass the test ahead of the others, and returns how many they are.
// The order within each group stays.
static size_t bring_forward(Candidates *candidates, Predicate *matches, const Criteria *criteria)
{
    ListedSeat *seats = candidates->seats.items;
    size_t front = candidates->next;
    for (size_t i = front; i < candidates->seats.count; i++) {
        ListedSeat seat = seats[i];
        if (!matches(&seat, criteria))
            continue;
        memmove(seats + front + 1, seats + front, (i - front) * sizeof *seats);
        seats[front++] = seat;
    }
    return front - candidates->next;
}

static void rule_out(Candidates *candidates, Predicate *matches, const Address *address,
                     uint64_t store_id)
{
    Criteria criteria = {.store_id = store_id};
    address_format(address, criteria.address);
    candidates->next += bring_forward(candidates, matches, &criteria);
}

bool candidates_find(Candidates *candidates, const Options *options, uint64_t game_id)
{
    *candidates = (Candidates){.game_id = game_id};
    if (!seat_list_read(&candidates->seats))
        return false;
    if (game_id != 0) {
        Criteria criteria = {.game_id = game_id, .options = options};
        candidates->next = bring_forward(candidates, is_in_other_game, &criteria);
        bring_forward(candidates, is_on_implied_daemon, &criteria);
    }
    return true;
}

void candidates_free(Candidates *candidates)
{
    seat_list_free(&candidates->seats);
    *candidates = (Candidates){0};
}

// A user who plays both sides from two terminals gets back the side that each had, and never
// takes one over while the other is free.
static void prefer_own_side(Candidates *candidates)
{
    const ListedSeat *best = &candidates->seats.items[candidates->next];
    Criteria criteria = {.store_id = best->store_id, .game_id = best->game_id};
    text_format(criteria.address, sizeof criteria.address, "%s", best->address);
    bring_forward(candidates, is_own_seat_in_game, &criteria);
    bring_forward(candidates, is_free_seat_in_game, &criteria);
}

bool candidates_open_next(Candidates *candidates, Seat *seat)
{
    while (candidates->next < candidates->seats.count) {
        prefer_own_side(candidates);
        SeatOpening opening = seat_open(seat, &candidates->seats.items[candidates->next++]);
        if (opening != SEAT_NONE)
            return true;
    }
    return false;
}

bool candidates_lead_elsewhere(const Candidates *candidates, const Address *address)
{
    Criteria criteria;
    address_format(address, criteria.address);
    for (size_t i = candidates->next; i < candidates->seats.count; i++)
        if (!is_at_address(&candidates->seats.items[i], &criteria))
            return true;
    return false;
}

void candidates_skip_daemon(Candidates *candidates, const Address *address)
{
    rule_out(candidates, is_at_address, address, 0);
}

void candidates_skip_other_stores(Candidates *candidates, const Address *address, uint64_t store_id)
{
    if (store_id != 0)
        rule_out(candidates, is_in_other_store, address, store_id);
}

void candidates_keep_daemon(Candidates *candidates, const Address *address, uint64_t store_id)
{
    rule_out(candidates, is_on_other_daemon, address, store_id);
}

void candidates_keep_only(Candidates *candidates, const char *file_name)
{
    candidates->next +=
        bring_forward(candidates, is_other_file, &(Criteria){.file_name = file_name});
}

Phrase candidates_explain(const Candidates *candidates)
{
    unsigned long long game_id = candidates->game_id;
    const char *failure = candidates->failure.text;
    if (game_id != 0)
        return *failure ? candidates->failure
                        : phrase(_("You have no saved seat in game %llu."), game_id);
    if (*failure)
        return phrase("%s\n%s", _("There is no unfinished game that can be resumed now."), failure);
    return phrase("%s", _("There is no unfinished game to resume."));
}
