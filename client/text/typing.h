// Understands what a player types. Pure functions: the caller owns every buffer.
#pragma once

#include "snapshot.h"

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
    TYPED_BOARD,
    TYPED_HELP,
    TYPED_QUIT,
} TypedKind;

typedef struct {
    TypedKind kind;
    int cell;   // of TYPED_CELL
    int number; // of the move after TYPED_SHOW or TYPED_TRY, or 0
} Typed;

// Takes any bytes. Case, surrounding spaces and full-width forms make no difference.
Typed typing_read(const char *line, Rules rules);

// The lower-case ASCII that a capital or a full-width form stands for; anything else unchanged.
uint32_t typing_plain_form(uint32_t character);
