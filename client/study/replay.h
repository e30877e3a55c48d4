// Has the daemon check a record's moves, and makes of its answer a round that can be studied.
#pragma once

#include "net/link.h"
#include "records/record.h"

// Without a `round`, `message` is the fault. Otherwise it is a note for the reader, or empty.
typedef void ReplayDone(void *context, const Snapshot *round, const char *message);

// Like its call, it owns no memory and must not move. Cancelling the call abandons it.
typedef struct {
    Call call;
    Link *link;
    ReplayDone *done;
    void *context;
    const char *file;     // that a fault is to name, or NULL
    Record record;        // its note grows if the rule turns out to be another
    int legal_as_written; // how many moves the record's own rule allowed; 0 until that is known
} Replay;

void replay_start(Replay *replay, Link *link, const Record *record, const char *file,
                  ReplayDone *done, void *context);
