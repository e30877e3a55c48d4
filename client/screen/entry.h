// The name of a cell, as far as it has been typed. Pure functions on a plain value, which is empty
// when zeroed.
#pragma once

#include "game/typing.h"

typedef struct {
    char text[8];
} Entry;

static inline bool entry_is_empty(const Entry *entry)
{
    return entry->text[0] == '\0';
}

// Whether `key` is the letter of one of the board's columns.
static inline bool entry_is_column(Rules rules, int key)
{
    return key >= 'a' && key < 'a' + rules.width;
}

// Takes a lower-case letter, a digit or a comma. A letter begins anew, unless it follows a row.
void entry_add(Entry *entry, char character);
void entry_erase_last(Entry *entry);

// TYPED_CELL, TYPED_OFF_BOARD, or else TYPED_NONSENSE.
Typed entry_read(const Entry *entry, Rules rules);

// Where the cursor goes from `cursor`: to the cell, or to its column or row if no more is known.
int entry_follow(const Entry *entry, Rules rules, int cursor);
