// What both modes say of the history.
#pragma once

#include "records/history.h"

// What to say of an unfinished game, of which `game` is NULL if its daemon does not answer.
Phrase history_game_state(const Snapshot *game, bool is_in_use);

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

// The table of results.
enum { RESULT_OPPONENT, RESULT_BOARD, RESULT_WON, RESULT_LOST, RESULT_DRAWN, RESULT_COLUMNS };

const char *history_result_heading(int column);
Phrase history_result_entry(const Result *result, int column);

Phrase
history_puzzles(const PuzzleScore *score); // "Puzzles (gomoku): difficulty 7, 15 of 20 solved"

// Names a file that was left out, or is empty.
Phrase history_damage(const History *history);
