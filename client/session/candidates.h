// The saved seats that `resume` has yet to try, best first, and why those before were of no use.
// A zeroed value has none. It owns its list until candidates_free.
#pragma once

#include "options.h"
#include "session/seats.h"
#include "text/phrase.h"

typedef struct {
    SeatList seats;
    size_t next;      // those before it are tried or ruled out
    uint64_t game_id; // 0: any game will do
    Phrase failure;   // why the first seat that was tried could not be resumed, or nothing
} Candidates;

// Newest first. But game numbers repeat from daemon to daemon, so with a `game_id` the seats on the
// daemon that `options` imply come before the others. False when out of memory.
bool candidates_find(Candidates *candidates, const Options *options, uint64_t game_id);
void candidates_free(Candidates *candidates);

// Opens the best. Without a free seat in its game, one in use is read and left closed: its holder
// may be a dead SSH session. False if none is left.
bool candidates_open_next(Candidates *candidates, Seat *seat);

// Whether one that is left is at another address.
bool candidates_lead_elsewhere(const Candidates *candidates, const Address *address);

// Each rules many out at once, so that seats which will never work again cost no request.
void candidates_skip_daemon(Candidates *candidates, const Address *address);
void candidates_skip_other_stores(Candidates *candidates, const Address *address,
                                  uint64_t store_id);

// Leaves those that were taken at this address, or in this store by way of another address.
void candidates_keep_daemon(Candidates *candidates, const Address *address, uint64_t store_id);

// Leaves the one with this file's name.
void candidates_keep_only(Candidates *candidates, const char *file_name);

// Why there is nothing to resume.
Phrase candidates_explain(const Candidates *candidates);
