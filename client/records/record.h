// Game records: a round as it is saved or read from a file, and the builder with which each
// format's parser makes one. All are plain values. Every cell is on the board and every text is
// sanitized, but only the daemon can say whether the moves obey the rules.
#pragma once

#include "game/snapshot.h"
#include "text/phrase.h"

typedef struct {
    char name[NAME_MAX_SIZE + 1];
    Level level;
} RoundPlayer;

// All but the moves, so that a long list of rounds stays small.
typedef struct {
    Rules rules;
    RoundPlayer players[MARK_O + 1]; // by mark
    Mark you;                        // MARK_NONE at one keyboard, and in other people's records
    Mark winner;
    Ending ending;        // ENDING_NONE if the record gives no result
    Forfeit forfeit;      // of ENDING_ABANDONMENT
    DrawCause draw_cause; // of ENDING_FULL_BOARD, which stands for any draw
    int opening_count;    // the first moves, which neither player chose
    int set_up_count;     // the first of those, which stand for SGF's set-up stones
    bool is_unscored;
    int64_t ended_ms;             // since the epoch; 0 unless this program wrote the record
    char date[NAME_MAX_SIZE + 1]; // as the record spells it
} RoundFacts;

typedef struct {
    RoundFacts facts;
    CellList moves;
} Round;

// Other moves than a round's.
typedef struct {
    CellList moves; // from the start of the round; empty if there is no variation
    int branch;     // so many of them are the round's
} Variation;

RoundPlayer round_player(const Player *player);

// When it ended, in local time and strftime's `format`. Empty if that is not known.
Phrase round_end_time(const RoundFacts *facts, const char *format)
    __attribute__((format(strftime, 2, 0)));

// The round that has just ended in `game`.
void round_from_game(Round *round, const Snapshot *game, int64_t now_ms);

typedef struct {
    int line; // both count from 1
    int column;
} Place;

// What an SGF record says beside its moves and facts, such as comments. It is only written back.
typedef struct {
    int count;
    int plies[1024];    // how many moves come before each property
    int size;           // of the next
    char text[1 << 15]; // each property in SGF, and a NUL
    bool is_partial;    // the record has more than fits here and in its variation
} Annotations;

// One game of a file. Its phrases are in the user's language.
typedef struct {
    Round round;
    Variation variation; // not yet known to be legal
    Phrase fault;        // why and where it cannot be shown; then only the names in `round` hold
    Phrase note;         // what its reader should know, such as that it stops at a pass
    bool has_undecodable_text;    // the first line of `note` says so
    Place places[WIRE_MAX_CELLS]; // of each move
    Annotations annotations;
} Record;

// Whether it only sets up a position.
static inline bool record_is_problem(const Record *record)
{
    const Round *round = &record->round;
    return !*record->fault.text && round->moves.count > 0 &&
           round->moves.count == round->facts.set_up_count;
}

// How to name a path, or "-", in a message.
Phrase record_file_name(const char *path);

// "line 3, column 7: " and the cause.
Phrase record_fault_at(Place place, const char *cause);

// A parser's position in a text that it borrows.
typedef struct {
    const char *at;      // the next byte to read; the text ends with its only NUL
    const char *counted; // the byte that `place` is about
    Place place;
} Source;

// The line and column of `at`, which must not be before that of an earlier call.
Place source_place(Source *source, const char *at);

// The word at `text`, cut short and sanitized, to quote in a message.
Phrase source_quote(const char *text);

typedef struct {
    int column; // both count from 0
    int row;
} RecordPoint;

typedef struct {
    Record *record;
    RecordPoint points[WIRE_MAX_CELLS];    // the moves, which become cells once the board is known
    RecordPoint variation[WIRE_MAX_CELLS]; // by ply, from the record's branch on
    Place rule_place;
    bool names_rule;  // the record says by which it was played
    bool white_began; // so X stands for White
    bool stopped;     // by a pass or a fault: further moves are ignored
} RecordBuilder;

void builder_begin(RecordBuilder *builder, Record *record);

// Only the first fault is kept.
void builder_stop(RecordBuilder *builder, Place place, const char *fault);
#define builder_fail(builder, place, ...) builder_stop(builder, place, phrase(__VA_ARGS__).text)

void builder_note(RecordBuilder *builder, Place place, const char *text);
void builder_copy_name(char name[static NAME_MAX_SIZE + 1], const char *text); // cut and sanitized

// For a record whose first player has O's stones: exchanges the names and the result.
void builder_swap_sides(RecordBuilder *builder);

void builder_set_size(RecordBuilder *builder, Place place, const char *text); // "15" or "7:6"
void builder_move(RecordBuilder *builder, Place place, RecordPoint point);
void builder_pass(RecordBuilder *builder, Place place);

// Resolves the rules, from the record, `given` and the defaults, and puts the moves on that board.
void builder_finish(RecordBuilder *builder, Rules given);
