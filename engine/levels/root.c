#include "root.h"

#include "classic.h"
#include "moves.h"

#include <math.h>
#include <stdlib.h>

// Top-k sampling: each bad move is unlikely, but together they would often be picked.
enum { TOP_K = 12 };

typedef struct {
    Move move;
    int64_t value;      // the classic evaluation, for lines so long that all shapes look alike
    uint64_t tie_break; // random
} RankedMove;

void root_moves(const Position *position, bool sees_threats, CellList *moves)
{
    Rules rules = position->rules;
    CellSet cells = position->totals.near;
    cell_set_intersect(&cells, &position->totals.empty);
    if (sees_threats)
        moves_candidates(position, &cells);
    if (position->move_count == 0)
        cell_set_add(&cells, rules.height / 2 * rules.width + rules.width / 2);
    if (!moves_list_legal(position, &cells, moves))
        moves_last_stand(position, moves);
}

static int compare_moves(const void *left, const void *right)
{
    const RankedMove *a = left;
    const RankedMove *b = right;
    if (a->move.priority != b->move.priority)
        return a->move.priority > b->move.priority ? -1 : 1;
    if (a->value != b->value)
        return a->value > b->value ? -1 : 1;
    return (a->tie_break > b->tie_break) - (a->tie_break < b->tie_break);
}

static void rank_moves(Position *position, const Board *board, Random *random,
                       const CellList *moves, RankedMove *sorted)
{
    CellSet cells = {0};
    for (int i = 0; i < moves->count; i++)
        cell_set_add(&cells, moves->cells[i]);
    MoveQueue queue;
    moves_queue(&queue, position, &cells, &(History){0});

    int count = 0;
    for (Move move; moves_next(&queue, &move);)
        sorted[count++] =
            (RankedMove){move, classic_move_value(board, move.cell), random_next(random)};
    qsort(sorted, (size_t)count, sizeof *sorted, compare_moves);
}

static void list_cells(const RankedMove *sorted, int count, CellList *moves)
{
    moves->count = 0;
    for (int i = 0; i < count; i++)
        cell_list_add(moves, sorted[i].move.cell);
}

void root_sort(Position *position, const Board *board, Random random, CellList *moves)
{
    RankedMove sorted[BOARD_MAX_CELLS];
    rank_moves(position, board, &random, moves, sorted);
    list_cells(sorted, moves->count, moves);
}

// The Gumbel-max trick: adding this to each priority and taking the highest samples their softmax.
static int gumbel_noise(Random *random, int temperature)
{
    double uniform = (random_below(random, INT32_MAX) + 0.5) / INT32_MAX;
    return (int)(-temperature * log(-log(uniform)));
}

void root_sample(Position *position, const Board *board, Random random, int temperature, int count,
                 CellList *moves)
{
    RankedMove sorted[BOARD_MAX_CELLS];
    rank_moves(position, board, &random, moves, sorted);
    int top = moves->count < TOP_K ? moves->count : TOP_K;
    for (int i = 0; i < top; i++)
        sorted[i].move.priority += gumbel_noise(&random, temperature);
    qsort(sorted, (size_t)top, sizeof *sorted, compare_moves);
    list_cells(sorted, count < top ? count : top, moves);
}
