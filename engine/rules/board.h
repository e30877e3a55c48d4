// A board of any size, its moves, and how a round ends.
// A Board is a plain value that owns nothing; copy it freely.
#pragma once

#include "renju.h"
#include "rules.h"

enum { NO_WINDOW = BOARD_MAX_CELLS }; // more gaps than any side can fill

// Cells are numbered from 0 at the top left, row by row. X moves first.
// Read the fields; change them only through the functions below.
typedef struct {
    Rules rules;
    Mark winner;
    int move_count;
    uint8_t cells[BOARD_MAX_CELLS]; // a Mark each
    uint16_t moves[BOARD_MAX_CELLS];
} Board;

typedef struct {
    int count;
    uint16_t cells[BOARD_MAX_CELLS];
} CellList;

typedef enum {
    MOVE_LEGAL,
    MOVE_AFTER_END,
    MOVE_OFF_BOARD,
    MOVE_CELL_TAKEN,
    MOVE_FORBIDDEN
} Legality;

// `rules` must be valid.
void board_init(Board *board, Rules rules);

// Sets up the position after `moves`, which must be distinct cells. It is of use only without a
// line.
void board_restore(Board *board, Rules rules, const uint16_t *moves, int move_count);
bool board_has_line(const Board *board);

Mark board_turn(const Board *board);
bool board_is_over(const Board *board); // won, or drawn because the mover has no legal move
Legality board_check_move(const Board *board, int64_t cell);

// Why the mover may not play the empty `cell`, if that is MOVE_FORBIDDEN.
Foul board_foul(const Board *board, int cell);

// Whether `cell` is empty and no foul for `mark`, whoever is to move.
bool board_may_play(const Board *board, int cell, Mark mark);

// Whether `mark` in `cell` is part of a winning line, whatever the cell holds now.
bool board_completes_line(const Board *board, int cell, Mark mark);

// A window is a run of `in_a_row` cells. Returns how many more marks `mark` needs to win in the one
// that starts at `first`, which may be NO_CELL. NO_WINDOW if it leaves the board, holds an opposing
// mark, or under the exact rule would be part of an overline.
int board_window_gaps(const Board *board, int first, int direction, Mark mark);

// Whether `mark` has won, or could still fill a line with the moves that it has left if the
// opponent kept out of the way. "No" is certain. "Yes" ignores that the opponent might be unable to
// avoid making a line of its own first.
bool board_can_make_line(const Board *board, Mark mark);

// Whether the round is unfinished, and must end in a draw however it is played.
bool board_is_dead(const Board *board);

// The cell must be empty, and the round not won. Fouls are the caller's to check, since a set-up
// stone is never one. Only the lines through `cell` are read, however long the game is.
void board_play(Board *board, int cell);
Board board_after(Board board, int cell); // the same, on a copy

// Plays a move that is MOVE_FORBIDDEN, as a record may hold one. O wins.
void board_play_foul(Board *board, int cell);

// Takes moves back until `move_count` are left.
void board_rewind(Board *board, int move_count);

// The legal move `cell`, followed by as much of `rest` as is legal after it.
CellList board_line(Board board, int cell, const CellList *rest);

// The lists are in ascending order.
void board_legal_moves(const Board *board, CellList *list);     // the empty cells, but for fouls
void board_forbidden_moves(const Board *board, CellList *list); // the mover's fouls
void board_winning_moves(const Board *board, Mark mark, CellList *list);
void board_winning_cells(const Board *board, CellList *list); // of every line the last move made

static inline Mark mark_opponent(Mark mark)
{
    return mark == MARK_X ? MARK_O : MARK_X;
}

// Who makes the move with this index, counted from 0.
static inline Mark mark_of_move(int index)
{
    return index % 2 == 0 ? MARK_X : MARK_O;
}

static inline void cell_list_add(CellList *list, int cell)
{
    list->cells[list->count++] = (uint16_t)cell;
}

static inline bool cell_list_has(const CellList *list, int cell)
{
    for (int i = 0; i < list->count; i++)
        if (list->cells[i] == cell)
            return true;
    return false;
}

// Keeps only the cells that are also `preferred`, unless that would leave none.
static inline void cell_list_prefer(CellList *list, const CellList *preferred)
{
    int kept = 0;
    for (int i = 0; i < list->count; i++)
        if (cell_list_has(preferred, list->cells[i]))
            list->cells[kept++] = list->cells[i];
    if (kept > 0)
        list->count = kept;
}
