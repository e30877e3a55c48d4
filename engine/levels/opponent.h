// The four levels, wherever they need no search: all of them on 3x3, easy and classic on every
// board. searcher.h plays the rest. Nothing here keeps state.
#pragma once

#include "level.h"
#include "oracle.h"
#include "random.h"

// Every move that `level` likes best on an unfinished board. Only hard and master read `oracle`.
void opponent_choices(const Oracle *oracle, const Board *board, Level level, CellList *choices);

// One of those moves, drawn at random; NO_CELL if there is none.
int opponent_move(const Oracle *oracle, const Board *board, Level level, Random random);

// The wins of the side to move or, without one, its blocks. Returns whether there are any.
bool opponent_forced_moves(const Board *board, CellList *moves);
