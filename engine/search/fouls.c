#include "fouls.h"

bool fouls_three_is_sure(const Position *position, int cell, int direction)
{
    if (!shape_is_open_three(position_shape(position, cell, BLACK, direction)))
        return false;
    int place = position->where[cell][direction].place;
    Line line = position_line(position, cell, direction);
    uint32_t gaps = shape_gaps(line, place, &position->rules, BLACK, THREE_LACKS);
    for (line |= line_mark(BLACK, place); gaps != 0; gaps &= gaps - 1) {
        int next = position_first_cell(position, cell, direction, gaps);
        Shape shape = shape_compute(line, __builtin_ctz(gaps), &position->rules, BLACK);
        Pattern pattern = pattern_with(position->patterns[next].of[BLACK], direction, shape);
        if (pattern_info_threat(position->infos[BLACK][pattern]) == THREAT_OPEN_FOUR)
            return true;
    }
    return false;
}

bool fouls_is_sure(const Position *position, int cell, int ignored)
{
    int fours = 0;
    int threes = 0;
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        if (direction == ignored)
            continue;
        Shape shape = position_shape(position, cell, BLACK, direction);
        fours += shape == SHAPE_FOUL ? 2 : shape >= SHAPE_FOUR;
        threes += fouls_three_is_sure(position, cell, direction);
    }
    return fours >= 2 || threes >= 2;
}

// Only a three whose straight four is itself a suspect needs the rules' recursion.
bool fouls_is_foul(const Position *position, int cell)
{
    if (fouls_is_sure(position, cell, NOT_IN_LINE))
        return true;
    uint8_t cells[RENJU_CELLS] = {MARK_NONE};
    for (int i = 0; i < position->move_count; i++)
        cells[position->moves[i]] = (uint8_t)mark_of_move(i);
    return renju_foul(cells, cell) != FOUL_NONE;
}
