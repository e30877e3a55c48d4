// The rules of a game, and the geometry of its board. Rules are a plain value.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    BOARD_MIN_SIDE = 3,
    BOARD_MAX_SIDE = 19,
    BOARD_MAX_CELLS = BOARD_MAX_SIDE * BOARD_MAX_SIDE,
    DIRECTION_COUNT = 4, // across, down, and the two diagonals
    NO_CELL = -1,
    RENJU_SIDE = 15,
    RENJU_CELLS = RENJU_SIDE * RENJU_SIDE,
    RENJU_IN_A_ROW = 5,
};

typedef enum { MARK_NONE, MARK_X, MARK_O } Mark;

typedef struct {
    int width;
    int height;
    int in_a_row;
    bool exact; // a longer line, an overline, does not win
    bool renju; // X may commit no foul, and only O wins with an overline
} Rules;

// The only valid rules with `renju`.
#define RENJU_RULES ((Rules){RENJU_SIDE, RENJU_SIDE, RENJU_IN_A_ROW, false, true})

static const struct {
    int columns;
    int rows;
} DIRECTION_STEPS[DIRECTION_COUNT] = {{1, 0}, {0, 1}, {1, 1}, {-1, 1}};

bool rules_are_valid(Rules rules);
bool rules_are_equal(Rules a, Rules b);
bool rules_are_3x3(Rules rules);       // exact or not, since no overline fits
bool rules_exact_matters(Rules rules); // exact, on a board with room for an overline

// Where a symmetry takes `cell`. The eight of a square are the combinations of these flags.
enum { MIRROR_COLUMNS = 1, MIRROR_ROWS = 2, TRANSPOSE = 4, SYMMETRY_COUNT = 8 };
int rules_image(Rules rules, int cell, int symmetry);

// Whether an overline of `mark` does not win.
static inline bool rules_are_exact_for(Rules rules, Mark mark)
{
    return rules.exact || (rules.renju && mark == MARK_X);
}

static inline int rules_cell_count(Rules rules)
{
    return rules.width * rules.height;
}

// NO_CELL if off the board.
static inline int rules_cell_at(Rules rules, int64_t column, int64_t row)
{
    if (column < 0 || column >= rules.width || row < 0 || row >= rules.height)
        return NO_CELL;
    return (int)(row * rules.width + column);
}

// The cell `distance` steps from `cell`, backwards if negative, or NO_CELL past an edge.
static inline int rules_step(Rules rules, int cell, int direction, int distance)
{
    return rules_cell_at(rules, cell % rules.width + DIRECTION_STEPS[direction].columns * distance,
                         cell / rules.width + DIRECTION_STEPS[direction].rows * distance);
}
