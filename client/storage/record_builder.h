// What the readers of all formats share: the text with its lines counted, and a game that is being
// read from it. Both are plain values that borrow what they point to.
#pragma once

#include "storage/record.h"

typedef struct {
    const char *at;      // the next byte to read; the text ends with its only NUL
    const char *counted; // the byte that `place` is about
    Place place;
} Source;

// Of a byte that is not before any that was asked about.
Place source_place(Source *source, const char *at);

const char *source_skip_byte_order_mark(const char *text);

// The word at `text`, cut short and harmless, to quote in a message.
Phrase source_quote(const char *text);

typedef struct {
    int column; // both count from 0
    int row;
} Spot;

typedef struct {
    Record *record;
    Spot spots[WIRE_MAX_CELLS]; // the moves, which become cells once the board is known
    Place rule_place;
    bool stopped; // by a pass or a fault: further moves are ignored
} RecordBuilder;

void builder_begin(RecordBuilder *builder, Record *record);

// Only the first fault is kept.
void builder_fail(RecordBuilder *builder, Place place, const char *format, ...) PRINTF_LIKE(3);

void builder_set_size(RecordBuilder *builder, Place place, const char *text); // "15" or "7:6"
void builder_move(RecordBuilder *builder, Place place, Spot spot);
void builder_pass(RecordBuilder *builder, Place place);

// Settles the rules, from the record, `given` and the defaults, and puts the moves on that board.
void builder_finish(RecordBuilder *builder, Rules given);
