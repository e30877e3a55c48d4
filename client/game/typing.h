// Understands what a player types. Pure functions: the caller owns every buffer.
#pragma once

#include "game/snapshot.h"

typedef enum {
    TYPED_NONSENSE,
    TYPED_NOTHING,
    TYPED_CELL,
    TYPED_OFF_BOARD,
    // The answers to line mode's questions:
    TYPED_ME,
    TYPED_COMPUTER,
    TYPED_RANDOM,
    TYPED_YES,
    TYPED_NO,
} TypedKind;

typedef struct {
    TypedKind kind;
    int cell; // of TYPED_CELL; otherwise NO_CELL
} Typed;

// What may follow a verb's word. Its value is a move, level, row, column or cell from 1, or a Mark.
typedef enum {
    ARGUMENT_NONE,
    ARGUMENT_MOVE_NUMBER,
    ARGUMENT_LEVEL,
    ARGUMENT_ROW,
    ARGUMENT_COLUMN,
    ARGUMENT_CELL,
    ARGUMENT_SIDE,
} Argument;

// Takes any bytes. Case, surrounding spaces and full-width forms make no difference.
Typed typing_read(const char *line, Rules rules);

// Whether it is one of `words`, which are separated by spaces. If so, it sets the argument's
// `value`, or 0 for none or a wrong one.
bool typing_read_verb(const char *line, const char *words, Argument argument, Rules rules,
                      int *value);

// Whether it has the look of a private game's code, which only the daemon can judge.
bool typing_read_code(const char *line, Code *code);

// "3+2", "0.5+0" or "5": minutes, and seconds a move.
bool typing_read_clock(const char *line, Clock *clock);
