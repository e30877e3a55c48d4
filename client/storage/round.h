// One round as a record keeps it: a plain value that owns nothing. Every cell is on the board and
// every text is harmless, but only the daemon can say whether the moves obey the rules.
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
