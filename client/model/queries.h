// What the model asks that is about no followed game: the list, the status, an operator's removal,
// and the saved seats' games. It writes `list`, `status` and `unfinished` in the view, and uses
// SLOT_QUERY.
//
// It borrows the first five things it points to, and owns the rest until queries_free.
#pragma once

#include "model/event_queue.h"
#include "model/in_flight.h"
#include "model/listing.h"
#include "model/seat_poll.h"

typedef struct {
    const Options *options;
    struct event_base *base;
    ModelView *view;
    InFlight *requests;
    EventQueue *events;

    Listing listing;
    Window wanted;   // it differs from the listing's if the player has moved on meanwhile
    SeatPoll *poll;  // under way, or NULL
    bool poll_waits; // for the link to come up
} Queries;

typedef enum { QUERY_ANSWERED, QUERY_NONSENSE, QUERY_OUT_OF_MEMORY } QueryResult;

void queries_list(Queries *queries, Window window); // a limit out of range means a whole page
void queries_run_command(Queries *queries);         // list, status or remove

// False when out of memory. If that leaves `poll_waits` set, call it again once the link is up.
bool queries_poll(Queries *queries);
void queries_stop_poll(Queries *queries);

// For a reply that is no refusal.
QueryResult queries_take_reply(Queries *queries, RequestKind kind, const WireResponse *reply);

void queries_free(Queries *queries);
