#include "rules.h"

static bool side_is_valid(int side)
{
    return side >= BOARD_MIN_SIDE && side <= BOARD_MAX_SIDE;
}

bool rules_are_valid(Rules rules)
{
    if (rules.renju)
        return rules_are_equal(rules, RENJU_RULES);
    return side_is_valid(rules.width) && side_is_valid(rules.height) &&
           rules.in_a_row >= BOARD_MIN_SIDE &&
           (rules.in_a_row <= rules.width || rules.in_a_row <= rules.height);
}

bool rules_are_equal(Rules a, Rules b)
{
    return a.width == b.width && a.height == b.height && a.in_a_row == b.in_a_row &&
           a.exact == b.exact && a.renju == b.renju;
}

bool rules_are_3x3(Rules rules)
{
    return rules.width == 3 && rules.height == 3;
}

int rules_image(Rules rules, int cell, int symmetry)
{
    int column = cell % rules.width;
    int row = cell / rules.width;
    if (symmetry & MIRROR_COLUMNS)
        column = rules.width - 1 - column;
    if (symmetry & MIRROR_ROWS)
        row = rules.height - 1 - row;
    return symmetry & TRANSPOSE ? column * rules.width + row : row * rules.width + column;
}

bool rules_exact_matters(Rules rules)
{
    return rules.exact && (rules.in_a_row < rules.width || rules.in_a_row < rules.height);
}
