#include "moves.h"

#include "threats.h"
#include "weights.h"

#include <string.h>

enum { CELL_RANGE = 512, URGENCY_OFFSET = 1 << 16 }; // the offset keeps ranks positive

// Play tends to go on along the lines of the latest moves. `age` is 0 for the last move.
static void add_follow_ups(const Position *position, int age, int16_t urgencies[BOARD_MAX_CELLS])
{
    int index = position->move_count - 1 - age;
    int played = position->moves[index];
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        uint32_t places = position_places_near(position, played, direction, RECENT_REACH);
        for (; places != 0; places &= places - 1) {
            int cell = position_first_cell(position, played, direction, places);
            Shape shape = position_shape(position, cell, index % SIDE_COUNT, direction);
            urgencies[cell] = (int16_t)(urgencies[cell] + FOLLOW_UP_URGENCY[age][shape]);
        }
    }
}

void moves_queue(MoveQueue *queue, const Position *position, const CellSet *cells,
                 const History *history)
{
    int16_t bonuses[BOARD_MAX_CELLS];
    memcpy(bonuses, history->urgency[position->side], sizeof bonuses);
    for (int age = 0; age < RECENT_MOVES && age < position->move_count; age++)
        add_follow_ups(position, age, bonuses);

    CellList list;
    cell_set_list(cells, &list);
    queue->count = list.count;
    for (int i = 0; i < list.count; i++) {
        int cell = list.cells[i];
        int urgency = position_facts(position, cell, position->side)->urgency[ROLE_MOVER] +
                      position_facts(position, cell, !position->side)->urgency[ROLE_WAITER] +
                      bonuses[cell];
        queue->ranks[i] = (urgency + URGENCY_OFFSET) * CELL_RANGE + cell;
    }
}

// Most nodes look at only a few moves, so picking each costs less than sorting all.
bool moves_next(MoveQueue *queue, Move *move)
{
    if (queue->count == 0)
        return false;
    int32_t best = 0;
    for (int i = 0; i < queue->count; i++)
        best = queue->ranks[i] > best ? queue->ranks[i] : best;
    int slot = 0;
    while (queue->ranks[slot] != best)
        slot++;
    queue->ranks[slot] = queue->ranks[--queue->count];
    *move = (Move){best % CELL_RANGE, best / CELL_RANGE - URGENCY_OFFSET};
    return true;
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
