// The wording of finished rounds and of the lasting score, which both modes share.
#pragma once

#include "storage/history.h"

// The table of rounds.
enum {
    HISTORY_NUMBER,
    HISTORY_DATE,
    HISTORY_OPPONENT,
    HISTORY_BOARD,
    HISTORY_MOVES,
    HISTORY_RESULT,
    HISTORY_COLUMNS
};

const char *history_heading(int column);
Phrase history_entry(size_t number, const ListedRound *round, int column);
Phrase history_summary(const ListedRound *round); // for a list of the games in a file
const char *history_no_rounds(void);
Phrase history_unreadable(int cause); // for when history_read fails

// The table of scores, with a row for each level: opponent, won, lost, drawn.
enum { SCORE_COLUMNS = 4 };

const char *history_score_heading(int column);
Phrase history_score_entry(const History *archive, Level level, int column);

// Names a file that was left out, or is empty.
Phrase history_damage(const History *archive);
