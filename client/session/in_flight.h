// The requests that have no reply yet. Each is kept until it has one, so that a new connection can
// send it again; a change names the revision that the player saw, so none is applied twice.
// A NewGame names nothing, so sending it again may leave a game behind.
//
// A plain value. It borrows the link, and what its requests point to.
#pragma once

#include "net/link.h"

// Each slot holds at most one request. A new connection gets them in this order.
typedef enum {
    SLOT_REJOIN, // makes the connection follow the game again
    SLOT_ACTION, // what the player is waiting for
    SLOT_ANALYSIS,
    SLOT_QUERY, // a page of the list, the status, or a removal
    SLOT_COUNT,
} Slot;

typedef struct {
    Request request; // id 0: the slot is free
    int times_sent;
} SentRequest;

typedef struct {
    Link *link;
    SentRequest slots[SLOT_COUNT];
    uint32_t last_id;
} InFlight;

// Numbers the request, and sends it if the link is up. It replaces what the slot held.
void in_flight_send(InFlight *requests, Slot slot, Request request);

// The same without a slot, so it is not sent again and its reply is ignored.
void in_flight_send_once(InFlight *requests, Request request);

// Likewise, by way of link_send_last.
bool in_flight_send_last(InFlight *requests, Request request);

// For a new connection, which first gets `rejoin` unless that is NULL.
void in_flight_resend(InFlight *requests, const Request *rejoin);

bool in_flight_has(const InFlight *requests, Slot slot);
void in_flight_forget(InFlight *requests, Slot slot);

// Takes out the request that the reply numbered `id` answers. SLOT_COUNT if there is none.
Slot in_flight_take(InFlight *requests, uint32_t id, SentRequest *sent);
