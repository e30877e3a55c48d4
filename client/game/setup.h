// What a new game is to be, by flags or by the start screen. A plain value.
#pragma once

#include "snapshot.h"

typedef enum { FIRST_ASK, FIRST_ME, FIRST_OPPONENT, FIRST_RANDOM } First;

typedef struct {
    bool against_person;
    First first; // to the model, FIRST_ASK is FIRST_ME
    Level level;
    Rules rules; // defaults filled in
    uint64_t seed;
    CellList opening; // cells of `rules`: empty it when the board changes
} Setup;
