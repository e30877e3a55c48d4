// Has the daemon check a record's moves, and makes of its answer a game that can be reviewed. A
// plain value, which must stay where it is while its request is in flight.
#pragma once

#include "net/request.h"
#include "records/record.h"

typedef struct {
    const char *file;     // that a fault is to name, or NULL
    Record record;        // its note grows if the rule turns out to be another
    Snapshot game;        // after REPLAY_DONE
    Phrase fault;         // after REPLAY_REFUSED
    int legal_as_written; // how many moves the record's own rule allowed; 0 until that is known
} ReplayCheck;

typedef enum { REPLAY_GOES_ON, REPLAY_DONE, REPLAY_REFUSED, REPLAY_MALFORMED } ReplayStep;

void replay_check_begin(ReplayCheck *check, const Record *record, const char *file);

// What to send, at first and after REPLAY_GOES_ON.
Request replay_check_request(const ReplayCheck *check);
ReplayStep replay_check_take_reply(ReplayCheck *check, const WireResponse *reply);
