#include "moves.h"

#include "evaluation.h"
#include "fouls.h"
#include "threats.h"

#include <stddef.h>

enum { CELL_RANGE = 512, PRIORITY_LIMIT = 1 << 16, LIKELY_PRIORITY = 300 };

// Never negative.
static int32_t rank_of(int cell, int priority)
{
    priority = priority < -PRIORITY_LIMIT ? -PRIORITY_LIMIT : priority;
    priority = priority > PRIORITY_LIMIT ? PRIORITY_LIMIT : priority;
    return (priority + PRIORITY_LIMIT) * CELL_RANGE + cell;
}

void moves_queue(MoveQueue *queue, Position *position, const CellSet *cells, const History *history)
{
    CellList list;
    cell_set_list(cells, &list);
    queue->position = position;
    queue->count = list.count;
    queue->likely = 0;
    int priorities[BOARD_MAX_CELLS];
    priorities[0] = 0;
    if (list.count > 1) // a forced move, which is common, needs no network
        evaluate_moves(position, &list, priorities);
    history_add_bonuses(history, position, &list, priorities);
    for (int i = 0; i < list.count; i++)
        queue->ranks[i] = rank_of(list.cells[i], priorities[i]);
}

static int32_t highest_rank(const int32_t *ranks, int count)
{
    int32_t highest = 0;
    for (int i = 0; i < count; i++)
        highest = ranks[i] > highest ? ranks[i] : highest;
    return highest;
}

// Moves those whose priority is near the highest to the end of the queue.
static void find_likely(MoveQueue *queue)
{
    int32_t *ranks = queue->ranks;
    int32_t lowest = highest_rank(ranks, queue->count) - LIKELY_PRIORITY * CELL_RANGE;
    int first = queue->count;
    for (int i = queue->count - 1; i >= 0; i--) {
        int32_t rank = ranks[i];
        ranks[i] = ranks[first - 1];
        ranks[first - 1] = rank;
        first -= rank >= lowest;
    }
    queue->likely = queue->count - first;
}

// Most nodes look at only a few moves, so picking each costs less than sorting all.
static Move take_best(MoveQueue *queue)
{
    if (queue->likely == 0)
        find_likely(queue);
    int slot = queue->count - queue->likely--;
    int32_t best = queue->ranks[slot];
    for (int i = slot + 1; i < queue->count; i++) {
        slot = queue->ranks[i] > best ? i : slot;
        best = queue->ranks[i] > best ? queue->ranks[i] : best;
    }
    queue->ranks[slot] = queue->ranks[--queue->count];
    return (Move){best % CELL_RANGE, best / CELL_RANGE - PRIORITY_LIMIT};
}

bool moves_next(MoveQueue *queue, Move *move)
{
    while (queue->count > 0) {
        *move = take_best(queue);
        if (!fouls_forbid(queue->position, move->cell))
            return true;
    }
    return false;
}

bool moves_candidates(const Position *position, CellSet *cells)
{
    if (threats_replies(position, cells))
        return true;
    *cells = position->totals.near;
    cell_set_intersect(cells, &position->totals.empty);
    return false;
}

void moves_in_line(const Position *position, int cell, CellSet *cells)
{
    *cells = (CellSet){0};
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        uint32_t places =
            position_places_near(position, cell, direction, position->rules.in_a_row - 1);
        for (; places != 0; places &= places - 1)
            cell_set_add(cells, position_first_cell(position, cell, direction, places));
    }
}

bool moves_list_legal(const Position *position, const CellSet *cells, CellList *moves)
{
    cell_set_list(cells, moves);
    int count = moves->count;
    moves->count = 0;
    for (int i = 0; i < count; i++)
        if (!fouls_forbid(position, moves->cells[i]))
            cell_list_add(moves, moves->cells[i]);
    return moves->count > 0;
}

void moves_last_stand(const Position *position, CellList *moves)
{
    const Totals *totals = &position->totals;
    CellSet choices[] = {{{0}}, totals->fours[!position->side], {{0}}, totals->empty};
    threats_strongest_cells(position, &choices[0]);
    if (position->move_count > 0)
        moves_in_line(position, position->moves[position->move_count - 1], &choices[2]);
    for (size_t i = 0; i < sizeof choices / sizeof *choices; i++)
        if (moves_list_legal(position, &choices[i], moves))
            return;
}
