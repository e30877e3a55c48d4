#include "root.h"

#include "classic.h"
#include "moves.h"

#include <stdlib.h>

typedef struct {
    Move move;
    int64_t worth;      // the classic evaluation, for lines so long that all shapes look alike
    uint64_t tie_break; // random
} RankedMove;

void root_moves(const Position *position, CellList *moves)
{
    Rules rules = position->rules;
    CellSet cells;
    moves_candidates(position, &cells);
    cell_set_list(&cells, moves);
    if (moves->count > 0)
        return;

    if (position->move_count == 0)
        cell_list_add(moves, rules.height / 2 * rules.width + rules.width / 2);
    else // nothing stops the threat, so at least get in its way
        cell_set_list(&position->totals.fours[!position->side], moves);
}

static int compare_moves(const void *left, const void *right)
{
    const RankedMove *a = left;
    const RankedMove *b = right;
    if (a->move.urgency != b->move.urgency)
        return a->move.urgency > b->move.urgency ? -1 : 1;
    if (a->worth != b->worth)
        return a->worth > b->worth ? -1 : 1;
    return (a->tie_break > b->tie_break) - (a->tie_break < b->tie_break);
}

void root_sort(const Position *position, const Board *board, Random random, CellList *moves)
{
    CellSet cells = {0};
    for (int i = 0; i < moves->count; i++)
        cell_set_add(&cells, moves->cells[i]);
    MoveQueue queue;
    moves_queue(&queue, position, &cells, &(History){0});

    RankedMove sorted[BOARD_MAX_CELLS];
    int count = 0;
    for (Move move; moves_next(&queue, &move);)
        sorted[count++] =
            (RankedMove){move, classic_move_worth(board, move.cell), random_next(&random)};
    qsort(sorted, (size_t)count, sizeof *sorted, compare_moves);
    for (int i = 0; i < count; i++)
        moves->cells[i] = (uint16_t)sorted[i].move.cell;
}
