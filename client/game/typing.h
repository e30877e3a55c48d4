// Understands what a player types. Pure functions: the caller owns every buffer.
#pragma once

#include "game/snapshot.h"

typedef enum {
    TYPED_NONSENSE,
    TYPED_NOTHING,
    TYPED_CELL,
    TYPED_OFF_BOARD,
    TYPED_ME,
    TYPED_COMPUTER,
    TYPED_RANDOM,
    TYPED_YES,
    TYPED_NO,
    TYPED_HINT,
    TYPED_UNDO,
    TYPED_RESIGN,
    TYPED_CLAIM,
    TYPED_REVIEW,
    TYPED_SHOW,
    TYPED_TRY,
    TYPED_LEVEL,
    TYPED_BOARD,
    TYPED_MOVES,
    TYPED_SCORE,
    TYPED_ROW,
    TYPED_COLUMN,
    TYPED_WHERE,
    TYPED_CLOCK,
    TYPED_HELP,
    TYPED_QUIT,
} TypedKind;

typedef struct {
    TypedKind kind;
    int cell;   // of TYPED_CELL
    int number; // what follows the word: a move, row, column or level from 1, or a Mark; or 0
} Typed;

// Takes any bytes. Case, surrounding spaces and full-width forms make no difference.
Typed typing_read(const char *line, Rules rules);

// Whether it has the look of a private game's code, which only the daemon can judge.
bool typing_read_code(const char *line, Code *code);

// "3+2", "0.5+0" or "5": minutes, and seconds a move.
bool typing_read_clock(const char *line, Clock *clock);

// The lower-case ASCII that a capital or a full-width form stands for; anything else unchanged.
uint32_t typing_plain_form(uint32_t character);
