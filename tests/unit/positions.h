// Positions for the engine's tests, and their worth by brute force. The caller owns every Board.
#pragma once

#include "analysis.h"
#include "random.h"

#define TIC_TAC_TOE ((Rules){3, 3, 3, false, false})
#define GOMOKU ((Rules){15, 15, 5, false, false})
#define EXACT_FIVE ((Rules){15, 15, 5, true, false})

// The position after `moves`, such as "b2 a1".
Board position_after(Rules rules, const char *moves);
int cell_named(Rules rules, const char *name);

Rules random_rules(Random *random, int max_side);

// An unfinished position with `empty` empty cells, where nobody can win at once; or, if
// random play finds no way to go on like that, with more.
Board random_quiet_position(Random *random, Rules rules, int empty);

// As random_quiet_position, but tries until it has just `empty` empty cells.
Board random_endgame(Random *random, Rules rules, int empty);

// Calls `visit` once for each legal 3x3 position, the final ones too.
void for_each_3x3_position(void (*visit)(Board *board, void *context), void *context);

// The exact worth of a move, by a search that knows only the rules.
Choice brute_force(Board *board, int cell);

// The position after `line`. Fails if a move is illegal.
Board after_line(Board board, const CellList *line);

// Fails if a side in `line` could win at once and does not, or else could block a line and does
// not.
void assert_line_blocks(Board board, const CellList *line);

// Fails unless the choices are legal, distinct and best first.
void assert_well_formed(const Board *board, const Analysis *analysis);

// Fails if any verdict or number of plies disagrees with brute force.
void assert_sound(Board *board, const Analysis *analysis);

void assert_same_analysis(const Analysis *a, const Analysis *b);

// For Budget.should_stop. `context` is an int: the calls left before it says yes.
bool stop_after_countdown(void *context, int percent);
