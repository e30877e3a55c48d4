// What the model asks that is about no followed game: the list, the status, and an operator's
// removal. It writes `list` and `status` in the view, and uses SLOT_QUERY.
//
// It borrows the three things it points to, and owns its listing until queries_free.
#pragma once

#include "event_queue.h"
#include "in_flight.h"
#include "listing.h"

typedef struct {
    ModelView *view;
    InFlight *requests;
    EventQueue *events;

    Listing listing;
    Window wanted; // it differs from the listing's if the player has moved on meanwhile
} Queries;

typedef enum { QUERY_ANSWERED, QUERY_NONSENSE, QUERY_OUT_OF_MEMORY } QueryResult;

void queries_list(Queries *queries, Window window);
void queries_ask(Queries *queries, Request request); // GetStatus or Remove

// For a reply that is no refusal.
QueryResult queries_take_reply(Queries *queries, RequestKind kind, const WireResponse *reply);

void queries_free(Queries *queries);
