// A game as it was read from a file, with the place of each move for messages.
#pragma once

#include "storage/round.h"
#include "text/phrase.h"

enum { RECORD_MAX_MIB = 16, RECORD_MAX_SIZE = RECORD_MAX_MIB << 20, RECORD_MAX_DEPTH = 1000 };

typedef struct {
    int line; // both count from 1
    int column;
} Place;

// One game. A plain value; its phrases are harmless, and in the user's language.
typedef struct {
    Round round;
    Phrase fault; // why and where it cannot be shown; then only the names in `round` hold
    Phrase note;  // what its reader should know, such as that it stops at a pass
    Place places[WIRE_MAX_CELLS]; // of each move
} Record;

// How to name a path, or "-", in a message.
Phrase record_file_name(const char *path);

// "line 3, column 7: " and the cause.
Phrase record_fault_at(Place place, const char *cause);
