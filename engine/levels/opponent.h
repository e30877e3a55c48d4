// The levels, wherever they need no search: all of them on 3x3, easy and classic on every
// board. searcher.h plays the rest. Nothing here keeps state.
#pragma once

#include "level.h"
#include "oracle.h"
#include "random.h"

// Every move that `level` likes best on an unfinished board. On 3x3 a level plays as the name at or
// below it. Other boards have no `oracle`, and there all but easy play as classic.
void opponent_choices(const Oracle *oracle, const Board *board, Level level, CellList *choices);

// One of those moves, drawn at random; NO_CELL if there is none.
int opponent_move(const Oracle *oracle, const Board *board, Level level, Random random);

// Whether `level` needs a Searcher for this move, on a board other than 3x3.
bool opponent_needs_search(const Board *board, Level level);
