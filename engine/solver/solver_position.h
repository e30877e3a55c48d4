// A position as the solver sees it: for each side, the windows (stretches of winning length) that
// it can still fill, each as the set of cells it still needs. Boards that differ only in marks that
// no longer matter are the same here. Plain values that own nothing.
//
// Under the exact rule a mark can hurt its own side, by landing on a flank: the cell just past
// either end of a window. A waiting move can then be the best one (zugzwang), so every empty cell
// counts as live, and no move is dropped as dominated by another.
#pragma once

#include "board.h"

// One bit for each live cell: an empty cell in a window that some side can still fill.
typedef uint64_t LiveSet;

enum { MAX_LIVE_CELLS = 64 };

// The windows that one side can still fill.
typedef struct {
    int count;
    LiveSet threats;                                  // cells that would fill a window, and so win
    LiveSet needs[MAX_LIVE_CELLS * DIRECTION_COUNT];  // the empty cells of each window
    LiveSet flanks[MAX_LIVE_CELLS * DIRECTION_COUNT]; // its empty flanks, under the exact rule only
} Windows;

typedef struct {
    bool exact;
    LiveSet empty;
    Windows mover;
    Windows opponent;
} SolverPosition;

// Where a side can make two threats at once.
typedef struct {
    LiveSet cells;
    LiveSet answers; // cells that spoil every fork
} Forks;

typedef struct {
    int count;
    LiveSet cells[MAX_LIVE_CELLS]; // one cell each
} SolverMoves;

// Gives each live cell its bit, and every other cell the empty set. False if they are too many.
bool solver_number_cells(const Board *board, LiveSet bits[static BOARD_MAX_CELLS]);

void solver_position_init(SolverPosition *position, const Board *board, const LiveSet *bits);

// `cell` must not fill a window. The empty set is a move on a dead cell.
void solver_position_play(const SolverPosition *position, LiveSet cell, SolverPosition *next);

// For assertions: whether `position` is what `count` moves make of `root`, worked out afresh.
bool solver_position_follows(const SolverPosition *position, const SolverPosition *root,
                             const LiveSet *moves, int count);

uint64_t solver_position_hash(const SolverPosition *position);

// The `candidates`, most promising first, without those that another is always at least as good as.
void solver_position_moves(const SolverPosition *position, LiveSet candidates, SolverMoves *moves);

// The cells of all windows that need at most `marks` more.
LiveSet windows_cells_within(const Windows *windows, int marks);

Forks windows_forks(const Windows *windows);

// True only if the other side can spoil every window, whatever this one does.
bool windows_can_all_be_blocked(const Windows *windows, bool moves_next);

static inline bool live_set_has_several(LiveSet cells)
{
    return (cells & (cells - 1)) != 0;
}
