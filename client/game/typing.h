// Understands what a player types. Pure functions: the caller owns every buffer.
#pragma once

#include "game/verbs.h"

typedef enum {
    TYPED_NONSENSE,
    TYPED_NOTHING,
    TYPED_CELL,
    TYPED_OFF_BOARD,
    TYPED_VERB,
    // The answers to line mode's questions:
    TYPED_ME,
    TYPED_COMPUTER,
    TYPED_RANDOM,
    TYPED_YES,
    TYPED_NO,
} TypedKind;

typedef struct {
    TypedKind kind;
    Verb verb;  // of TYPED_VERB; otherwise VERB_NONE
    int cell;   // of TYPED_CELL; otherwise NO_CELL
    int number; // the verb's argument: a move, row, column, cell or level from 1, or a Mark; or 0
} Typed;

// Takes any bytes. Case, surrounding spaces and full-width forms make no difference.
Typed typing_read(const char *line, Rules rules);

// Whether it has the look of a private game's code, which only the daemon can judge.
bool typing_read_code(const char *line, Code *code);

// "3+2", "0.5+0" or "5": minutes, and seconds a move.
bool typing_read_clock(const char *line, Clock *clock);
