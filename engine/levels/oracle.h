// A perfect-play table for 3x3: the exact value of every position, computed once by minimax. The
// caller owns the Oracle. Once solved it is only read, so threads may share it.
#pragma once

#include "analysis.h"

enum { ORACLE_POSITIONS = 19683 }; // 3 to the 9th

typedef struct {
    struct {
        uint8_t verdict; // for the side that moved last
        uint8_t plies;
    } outcomes[ORACLE_POSITIONS];
} Oracle;

void oracle_solve(Oracle *oracle);

// Judges every empty cell of an unfinished 3x3 board, with exact plies.
void oracle_judge(const Oracle *oracle, const Board *board, Analysis *analysis);

// The same, with the position's chance and its line.
void oracle_analyze(const Oracle *oracle, const Board *board, Analysis *analysis);
