#include "renju.h"

#include <string.h>

// A five through a cell reaches four cells each way, and the fifth tells it from an overline.
enum { REACH = RENJU_IN_A_ROW, LENGTH = 2 * REACH + 1, CENTRE = 1 << REACH };

// The line through a black stone, a bit for each cell, with that stone at CENTRE.
typedef struct {
    unsigned black;
    unsigned empty;
} Line;

static Line read_line(const uint8_t *cells, int cell, int direction)
{
    Line line = {CENTRE, 0};
    for (int bit = 0; bit < LENGTH; bit++) {
        int at = rules_step(RENJU_RULES, cell, direction, bit - REACH);
        if (at == NO_CELL || at == cell)
            continue;
        line.black |= (unsigned)(cells[at] == MARK_X) << bit;
        line.empty |= (unsigned)(cells[at] == MARK_NONE) << bit;
    }
    return line;
}

static Line with_stone(Line line, int bit)
{
    return (Line){line.black | 1U << bit, line.empty & ~(1U << bit)};
}

// Of the unbroken row through the centre.
static int row_length(Line line)
{
    int length = 1;
    for (unsigned bit = CENTRE << 1; line.black & bit; bit <<= 1)
        length++;
    for (unsigned bit = CENTRE >> 1; line.black & bit; bit >>= 1)
        length++;
    return length;
}

static int ways_to_five(Line line)
{
    int ways = 0;
    for (int bit = 0; bit < LENGTH; bit++)
        if (line.empty >> bit & 1 && row_length(with_stone(line, bit)) == RENJU_IN_A_ROW)
            ways++;
    return ways;
}

static bool is_straight_four(Line line)
{
    return row_length(line) == RENJU_IN_A_ROW - 1 && ways_to_five(line) == 2;
}

// Two ways to five are two fours, as in X.XXX.X, unless the same four stones have both.
static int count_fours(Line line)
{
    return is_straight_four(line) ? 1 : ways_to_five(line);
}

// The cells that would turn the line into a straight four, if it is not a four yet.
static unsigned ways_to_straight_four(Line line)
{
    unsigned ways = 0;
    for (int bit = 0; bit < LENGTH; bit++)
        if (line.empty >> bit & 1 && is_straight_four(with_stone(line, bit)))
            ways |= 1U << bit;
    return ways;
}

static Foul judge(const uint8_t *cells, int cell, bool *makes_five);

// A three counts only if a move that is allowed, and is not a five, makes it a straight four.
static bool is_real_three(const uint8_t *cells, int cell, int direction, unsigned ways)
{
    for (int bit = 0; bit < LENGTH; bit++) {
        if (!(ways >> bit & 1))
            continue;
        bool makes_five = false;
        int next = rules_step(RENJU_RULES, cell, direction, bit - REACH);
        if (judge(cells, next, &makes_five) == FOUL_NONE && !makes_five)
            return true;
    }
    return false;
}

static bool is_double_three(const uint8_t *cells, int cell, const unsigned ways[DIRECTION_COUNT])
{
    uint8_t after[RENJU_CELLS];
    memcpy(after, cells, sizeof after);
    after[cell] = MARK_X;
    int threes = 0;
    for (int direction = 0; direction < DIRECTION_COUNT && threes < 2; direction++)
        threes += is_real_three(after, cell, direction, ways[direction]);
    return threes == 2;
}

static Foul judge(const uint8_t *cells, int cell, bool *makes_five)
{
    bool has_overline = false;
    int fours = 0;
    int possible_threes = 0;
    unsigned ways[DIRECTION_COUNT] = {0};
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        Line line = read_line(cells, cell, direction);
        if (__builtin_popcount(line.black) < 3)
            continue;
        int length = row_length(line);
        *makes_five = length == RENJU_IN_A_ROW;
        if (*makes_five)
            return FOUL_NONE;
        has_overline |= length > RENJU_IN_A_ROW;
        int fours_here = count_fours(line);
        fours += fours_here;
        ways[direction] = fours_here == 0 ? ways_to_straight_four(line) : 0;
        possible_threes += ways[direction] != 0;
    }
    if (has_overline)
        return FOUL_OVERLINE;
    if (fours >= 2)
        return FOUL_DOUBLE_FOUR;
    return possible_threes >= 2 && is_double_three(cells, cell, ways) ? FOUL_DOUBLE_THREE
                                                                      : FOUL_NONE;
}

Foul renju_foul(const uint8_t cells[static RENJU_CELLS], int cell)
{
    bool makes_five = false;
    return judge(cells, cell, &makes_five);
}
