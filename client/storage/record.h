// A game as it was read from a file, with the place of each move for messages.
#pragma once

#include "game/snapshot.h"
#include "text/phrase.h"

// One round as a record keeps it: a plain value that owns nothing. Every cell is on the board and
// every text is harmless, but only the daemon can say whether the moves obey the rules.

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
    Ending ending;                // ENDING_NONE if the record gives no result
    Forfeit forfeit;              // of ENDING_ABANDONMENT
    int opening_count;            // the first moves, which neither player chose
    int64_t ended_ms;             // since the epoch; 0 unless this program wrote the record
    char date[NAME_MAX_SIZE + 1]; // as the record spells it
} RoundFacts;

typedef struct {
    RoundFacts facts;
    CellList moves;
} Round;

RoundPlayer round_player(const Player *player);

// When it ended, in local time and strftime's `format`. Empty if that is not known.
Phrase round_end_time(const RoundFacts *facts, const char *format)
    __attribute__((format(strftime, 2, 0)));

// The round that has just ended in `game`.
void round_from_game(Round *round, const Snapshot *game, int64_t now_ms);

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

// Reads the games of a file: SGF, moves as text, or a download from PlayOK. docs/records.md says
// what each may hold. Time and memory grow with the file, and no faster.

typedef struct RecordReader RecordReader;

// `given` holds what the user said of the rules, and zeros for the rest. The caller owns the
// reader, which keeps a copy of the bytes. NULL, with `fault`, if they are no text.
RecordReader *record_reader_new(const char *bytes, size_t size, Rules given, Phrase *fault);

// The same for what is left to read of an open file, which stays the caller's.
RecordReader *record_reader_from_file(int file, Rules given, Phrase *fault);
void record_reader_free(RecordReader *reader);

// False after the last game. There is always a first, if only to carry a fault.
bool record_reader_next(RecordReader *reader, Record *record);
