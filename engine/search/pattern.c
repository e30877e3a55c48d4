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

static void sort_shapes(Pattern pattern, Shape best_first[DIRECTION_COUNT])
{
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        Shape shape = pattern_shape(pattern, direction);
        int slot = direction;
        for (; slot > 0 && best_first[slot - 1] < shape; slot--)
            best_first[slot] = best_first[slot - 1];
        best_first[slot] = shape;
    }
}

static int16_t weigh(const PatternWeights *weights, const Shape best_first[DIRECTION_COUNT])
{
    int sum = weights->best_two[best_first[0]][best_first[1]];
    for (int i = 2; i < DIRECTION_COUNT; i++)
        sum += weights->others[best_first[i]];
    return (int16_t)sum;
}

void pattern_table_fill(PatternTable *table, const PatternWeights worth[ROLE_COUNT],
                        const PatternWeights urgency[ROLE_COUNT])
{
    for (int pattern = 0; pattern <= UINT16_MAX; pattern++) {
        Shape shapes[DIRECTION_COUNT];
        sort_shapes((Pattern)pattern, shapes);
        if (shapes[0] >= SHAPE_COUNT)
            continue;
        PatternFacts *facts = &table->facts[pattern];
        facts->threat = (uint8_t)threat_of(shapes[0], shapes[1]);
        for (int role = 0; role < ROLE_COUNT; role++) {
            facts->worth[role] = weigh(&worth[role], shapes);
            facts->urgency[role] = weigh(&urgency[role], shapes);
        }
    }
}
