// Tic-tac-toe as a short course: five rules, with which a player never loses, and the puzzles that
// teach them. All of 3x3's puzzles come from here. The Oracle is only read.
#pragma once

#include "puzzle.h"

// The first rule that applies to an unfinished 3x3 position, and every move that follows it. The
// last rule, the centre or else a corner, is LESSON_FIRST_MOVE.
Lesson course_moves(const Board *board, CellList *moves);

// The seed chooses among all positions that fit. Returns false if none does, or if the position to
// pose is lost.
bool course_make_puzzle(const Oracle *oracle, const PuzzleRequest *request, Puzzle *puzzle);
