#include "plain_renju.h"

enum { SIDE = 15, OFF_BOARD = -1 };

typedef struct {
    int x;
    int y;
} Direction;

static const Direction DIRECTIONS[] = {{1, 0}, {0, 1}, {1, 1}, {1, -1}};

static int step(int cell, Direction direction, int distance)
{
    int x = cell % SIDE + direction.x * distance;
    int y = cell / SIDE + direction.y * distance;
    return x < 0 || x >= SIDE || y < 0 || y >= SIDE ? OFF_BOARD : y * SIDE + x;
}

static bool holds(const uint8_t *cells, int cell, Mark mark)
{
    return cell != OFF_BOARD && cells[cell] == mark;
}

// How many stones like the one in `cell` stand unbroken through it.
static int row(const uint8_t *cells, int cell, Direction direction)
{
    int length = 1;
    for (int way = -1; way <= 1; way += 2)
        for (int i = 1; holds(cells, step(cell, direction, way * i), cells[cell]); i++)
            length++;
    return length;
}

static bool has_row(const uint8_t *cells, int cell, int shortest, int longest)
{
    for (int i = 0; i < 4; i++) {
        int length = row(cells, cell, DIRECTIONS[i]);
        if (length >= shortest && length <= longest)
            return true;
    }
    return false;
}

bool plain_renju_wins(uint8_t cells[static RENJU_CELLS], int cell, Mark mark)
{
    cells[cell] = (uint8_t)mark;
    bool wins = has_row(cells, cell, 5, mark == MARK_X ? 5 : SIDE);
    cells[cell] = MARK_NONE;
    return wins;
}

// A four is four black stones to which one more can be added to make exactly five. This counts
// those through `cell`. One that can be completed in two ways is a straight four.
static int fours(const uint8_t *cells, int cell, Direction direction, bool *has_straight_four)
{
    unsigned found[5];
    int count = 0;
    for (int first = -4; first <= 0; first++) {
        unsigned stones = 0;
        int black = 0;
        int empty = 0;
        for (int i = first; i < first + 5; i++) {
            bool is_black = holds(cells, step(cell, direction, i), MARK_X);
            stones |= (unsigned)is_black << (i + 4);
            black += is_black;
            empty += holds(cells, step(cell, direction, i), MARK_NONE);
        }
        if (black != 4 || empty != 1 || holds(cells, step(cell, direction, first - 1), MARK_X) ||
            holds(cells, step(cell, direction, first + 5), MARK_X))
            continue;
        if (count > 0 && found[count - 1] == stones)
            *has_straight_four = true;
        else
            found[count++] = stones;
    }
    return count;
}

// A three is three black stones to which one more can be added to make a straight four, by a move
// that makes no five and is not forbidden.
static bool has_three(uint8_t *cells, int cell, Direction direction)
{
    for (int distance = -3; distance <= 3; distance++) {
        int added = step(cell, direction, distance);
        if (!holds(cells, added, MARK_NONE))
            continue;
        int length_before = row(cells, cell, direction);
        cells[added] = MARK_X;
        bool is_straight = false;
        fours(cells, cell, direction, &is_straight);
        is_straight &= row(cells, cell, direction) > length_before;
        cells[added] = MARK_NONE;
        if (is_straight && !plain_renju_wins(cells, added, MARK_X) &&
            plain_renju_foul(cells, added) == FOUL_NONE)
            return true;
    }
    return false;
}

Foul plain_renju_foul(uint8_t cells[static RENJU_CELLS], int cell)
{
    if (plain_renju_wins(cells, cell, MARK_X))
        return FOUL_NONE;
    cells[cell] = MARK_X;
    bool is_overline = has_row(cells, cell, 6, SIDE);
    int four_count = 0;
    int three_count = 0;
    for (int i = 0; i < 4; i++) {
        bool is_straight = false;
        four_count += fours(cells, cell, DIRECTIONS[i], &is_straight);
    }
    for (int i = 0; i < 4 && !is_overline && four_count < 2; i++)
        three_count += has_three(cells, cell, DIRECTIONS[i]);
    cells[cell] = MARK_NONE;
    if (is_overline)
        return FOUL_OVERLINE;
    if (four_count >= 2)
        return FOUL_DOUBLE_FOUR;
    return three_count >= 2 ? FOUL_DOUBLE_THREE : FOUL_NONE;
}
