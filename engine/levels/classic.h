// The classic evaluation: how good a move looks, without looking ahead. It keeps no state.
#pragma once

#include "board.h"

// The value of a 3x3 position for `side`. Each of the 8 lines without an opposing mark counts 1, or
// 2 if it holds a mark of that side. A won position adds 2, and a lost one takes 2 off.
int classic_evaluate(const Board *board, Mark side);

// Higher for a better move by the side whose turn it is. On 3x3 this is the evaluation of the
// position after the move; other boards have weights that suit longer lines.
int64_t classic_move_value(const Board *board, int cell);

// Keeps only those of `moves` that have the highest value.
void classic_keep_best(const Board *board, CellList *moves);
