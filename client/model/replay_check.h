// Has the daemon judge a record's moves, and makes of its answer a game that can be reviewed. A
// plain value, which must stay where it is while its request is in flight.
#pragma once

#include "net/request.h"
#include "storage/record.h"

typedef struct {
    const char *file;     // that a fault is to name, or NULL
    Record record;        // its note grows if the rule turns out to be another
    Snapshot game;        // after JUDGING_DONE
    Phrase fault;         // after JUDGING_REFUSED
    int legal_as_written; // how many moves the record's own rule allowed; 0 until that is known
} Judging;

typedef enum { JUDGING_GOES_ON, JUDGING_DONE, JUDGING_REFUSED, JUDGING_NO_SENSE } JudgingStep;

void judging_begin(Judging *judging, const Record *record, const char *file);

// What to send, at first and after JUDGING_GOES_ON.
Request judging_request(const Judging *judging);
JudgingStep judging_take_reply(Judging *judging, const WireResponse *reply);
