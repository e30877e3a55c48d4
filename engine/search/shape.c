#include "shape.h"

#include <string.h>

enum { MAX_LACKING = 4, WAY_COUNT = 5 };

// By the marks that the fullest windows lack, and by the further ways to fill them.
static const Shape SHAPES[MAX_LACKING + 1][WAY_COUNT] = {
    {SHAPE_FIVE, SHAPE_FIVE, SHAPE_FIVE, SHAPE_FIVE, SHAPE_FIVE},
    {SHAPE_FOUR, SHAPE_OPEN_FOUR, SHAPE_OPEN_FOUR, SHAPE_OPEN_FOUR, SHAPE_OPEN_FOUR},
    {SHAPE_THREE, SHAPE_OPEN_THREE, SHAPE_WIDE_THREE, SHAPE_WIDE_THREE, SHAPE_WIDE_THREE},
    {SHAPE_TWO, SHAPE_OPEN_TWO, SHAPE_WIDE_TWO, SHAPE_FREE_TWO, SHAPE_FREE_TWO},
    {SHAPE_ONE, SHAPE_OPEN_ONE, SHAPE_OPEN_ONE, SHAPE_WIDE_ONE, SHAPE_FREE_ONE},
};

// Walks the windows that hold one place.
typedef struct {
    uint64_t own; // with the place itself
    uint64_t blocked;
    uint64_t bad_flanks; // marks that would make an overline of a window next to them
    uint64_t window;
    uint64_t place;
} WindowWalk;

static WindowWalk walk_start(Line line, int place, const Rules *rules, int side)
{
    int first = place < rules->in_a_row ? 0 : place - rules->in_a_row + 1;
    uint64_t own = line >> (side * LINE_SIDE_BITS);
    uint64_t blocked = line >> (!side * LINE_SIDE_BITS) | (uint64_t)UINT32_MAX << LINE_SIDE_BITS;
    return (WindowWalk){
        .own = own | UINT64_C(1) << place,
        .blocked = blocked,
        .bad_flanks = rules_are_exact_for(*rules, mark_of_move(side)) ? own & ~blocked : 0,
        .window = ((UINT64_C(1) << rules->in_a_row) - 1) << first,
        .place = UINT64_C(1) << place,
    };
}

// Gives the empty places of the next window, if there is one.
static bool walk_next(WindowWalk *walk, uint32_t *gaps)
{
    while (walk->window & walk->place) {
        uint64_t window = walk->window;
        walk->window <<= 1;
        uint64_t flanks = (window << 1 | window >> 1) & ~window;
        if ((window & walk->blocked) == 0 && (flanks & walk->bad_flanks) == 0) {
            *gaps = (uint32_t)(window & ~walk->own);
            return true;
        }
    }
    return false;
}

static bool is_overline(const WindowWalk *walk, int in_a_row)
{
    uint64_t marks = walk->own & ~walk->blocked;
    int length = 1;
    for (uint64_t bit = walk->place << 1; marks & bit; bit <<= 1)
        length++;
    for (uint64_t bit = walk->place >> 1; marks & bit; bit >>= 1)
        length++;
    return length > in_a_row;
}

// The fullest windows say how many marks the shape lacks. It is open if two of them differ in just
// one gap, since filling the gaps that they share leaves two cells that win. In .XXXX. one window
// lacks the left cell and the other the right, and one move cannot block both.
//
// For Black under renju the two must also be neighbours. Others lead to X.XXX.X, which is a foul.
Shape shape_compute(Line line, int place, const Rules *rules, int side)
{
    WindowWalk walk = walk_start(line, place, rules, side);
    bool has_fouls = rules->renju && side == 0;
    if (has_fouls && is_overline(&walk, rules->in_a_row))
        return SHAPE_FOUL;
    int fewest = BOARD_MAX_SIDE;
    int further_ways = 0;
    uint32_t previous = 0;
    uint64_t neighbour = 0;
    for (uint32_t gaps; walk_next(&walk, &gaps);) {
        int lacking = __builtin_popcount(gaps);
        if (lacking > fewest)
            continue;
        bool is_apart = has_fouls && walk.window != neighbour;
        if (lacking < fewest)
            further_ways = 0;
        else if (is_apart && lacking == FOUR_LACKS)
            return SHAPE_FOUL;
        else if (!is_apart && __builtin_popcount(gaps & ~previous) == 1 &&
                 further_ways < WAY_COUNT - 1)
            further_ways++;
        fewest = lacking;
        previous = gaps;
        neighbour = walk.window << 1;
    }
    if (fewest == BOARD_MAX_SIDE)
        return SHAPE_DEAD;
    return fewest > MAX_LACKING ? SHAPE_ONE : SHAPES[fewest][further_ways];
}

void shape_memo_prepare(ShapeMemo *memo, Rules rules)
{
    if (memo->rules.in_a_row == rules.in_a_row && memo->rules.exact == rules.exact &&
        memo->rules.renju == rules.renju)
        return;
    memo->rules = rules;
    memo->reach = rules_are_exact_for(rules, MARK_X) ? rules.in_a_row : rules.in_a_row - 1;
    int span = 2 * (memo->reach == WIDE_REACH ? WIDE_REACH : NARROW_REACH) + 1;
    memset(memo->shapes, MEMO_UNKNOWN, (size_t)1 << (SIDE_COUNT * span));
}

unsigned shapes_compute(Line line, int place, const Rules *rules)
{
    return shape_compute(line, place, rules, 0) | shape_compute(line, place, rules, 1)
                                                      << SHAPE_BITS;
}

uint32_t shape_gaps(Line line, int place, const Rules *rules, int side, int lacking)
{
    WindowWalk walk = walk_start(line, place, rules, side);
    uint32_t all = 0;
    for (uint32_t gaps; walk_next(&walk, &gaps);)
        if (__builtin_popcount(gaps) <= lacking)
            all |= gaps;
    return all;
}
