#include "pattern.h"

static Threat threat_of(Shape best, Shape second)
{
    bool follow_up = second >= SHAPE_OPEN_TWO;
    if (best == SHAPE_FIVE)
        return THREAT_FIVE;
    if (best == SHAPE_OPEN_FOUR || second == SHAPE_FOUR)
        return THREAT_OPEN_FOUR;
    if (second >= SHAPE_OPEN_THREE)
        return best == SHAPE_FOUR ? THREAT_FOUR_THREE : THREAT_DOUBLE_THREE;
    if (best == SHAPE_FOUR)
        return follow_up ? THREAT_FOUR_PLUS : THREAT_FOUR;
    if (best >= SHAPE_OPEN_THREE)
        return follow_up ? THREAT_THREE_PLUS : THREAT_THREE;
    return follow_up ? THREAT_DOUBLE_TWO : THREAT_NONE;
}

// Best first.
static Pattern sort_shapes(Pattern pattern)
{
    Shape shapes[DIRECTION_COUNT];
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        Shape shape = pattern_shape(pattern, direction);
        int slot = direction;
        for (; slot > 0 && shapes[slot - 1] < shape; slot--)
            shapes[slot] = shapes[slot - 1];
        shapes[slot] = shape;
    }
    for (int direction = 0; direction < DIRECTION_COUNT; direction++)
        pattern = pattern_with(pattern, direction, shapes[direction]);
    return pattern;
}

// Counts the kinds that come earlier: those with a weaker best shape, then second best, and so on.
static int kind_of(Pattern sorted)
{
    int best = (int)pattern_shape(sorted, 0);
    int second = (int)pattern_shape(sorted, 1);
    int third = (int)pattern_shape(sorted, 2);
    return KINDS_OF_SHAPES(best) + second * (second + 1) * (second + 2) / 6 +
           third * (third + 1) / 2 + (int)pattern_shape(sorted, 3);
}

static PatternInfo info_of(Threat threat, int kind)
{
    return (PatternInfo)((int)threat << KIND_BITS | kind);
}

// A five wins, whatever else it makes.
static PatternInfo renju_info_of(Pattern sorted, PatternInfo usual)
{
    int threes = 0;
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        if (pattern_shape(sorted, direction) == SHAPE_FIVE)
            return info_of(THREAT_FIVE, KIND_COUNT - 1);
        threes += shape_is_open_three(pattern_shape(sorted, direction));
    }
    Shape best = pattern_shape(sorted, 0);
    if (best != SHAPE_FOUL && pattern_shape(sorted, 1) < SHAPE_FOUR && threes < 2)
        return usual;
    return info_of(best >= SHAPE_FOUR ? THREAT_FOUR : THREAT_THREE, KIND_DEAD);
}

void pattern_table_fill(PatternTable *table)
{
    for (int pattern = 0; pattern <= UINT16_MAX; pattern++) {
        Pattern sorted = sort_shapes((Pattern)pattern);
        Shape best = pattern_shape(sorted, 0);
        if (best != SHAPE_FOUL) {
            int kind = kind_of(sorted);
            table->info[pattern] = info_of(threat_of(best, pattern_shape(sorted, 1)), kind);
            table->sorted[kind] = sorted;
        }
        table->renju_info[pattern] = renju_info_of(sorted, table->info[pattern]);
    }
}
