// Asks the daemon for hints and reviews, through SLOT_ANALYSIS. A search that is no longer wanted
// is stopped, so that it holds up nothing that the player does next.
//
// A plain value that borrows the three things it points to. In the view it writes `analyses`.
#pragma once

#include "game/verbs.h"
#include "model/event_queue.h"
#include "model/in_flight.h"

typedef struct {
    ModelView *view;
    InFlight *requests;
    EventQueue *events;
} Analysing;

void analysing_start(const Analysing *analysing, Verb verb); // a hint or a review
void analysing_stop(const Analysing *analysing);             // keeps what is known
void analysing_forget(const Analysing *analysing);           // for when the position changes

// False if the reply makes no sense.
bool analysing_take_reply(const Analysing *analysing, const SentRequest *sent,
                          const WireResponse *reply);
