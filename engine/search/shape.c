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
        .bad_flanks = rules->exact ? own & ~blocked : 0,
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

// The fullest windows say how many marks the shape lacks. It is open if two of them differ in just
// one gap, since filling the gaps that they share leaves two cells that win. In .XXXX. one window
// lacks the left cell and the other the right, and one move cannot block both.
static Shape shape_of(Line line, int place, const Rules *rules, int side)
{
    WindowWalk walk = walk_start(line, place, rules, side);
    int fewest = BOARD_MAX_SIDE;
    int further_ways = 0;
    uint32_t previous = 0;
    for (uint32_t gaps; walk_next(&walk, &gaps);) {
        int lacking = __builtin_popcount(gaps);
        if (lacking > fewest)
            continue;
        if (lacking < fewest)
            further_ways = 0;
        else if (__builtin_popcount(gaps & ~previous) == 1 && further_ways < WAY_COUNT - 1)
            further_ways++;
        fewest = lacking;
        previous = gaps;
    }
    if (fewest == BOARD_MAX_SIDE)
        return SHAPE_DEAD;
    return fewest > MAX_LACKING ? SHAPE_ONE : SHAPES[fewest][further_ways];
}

void shape_memo_prepare(ShapeMemo *memo, Rules rules)
{
    if (memo->rules.in_a_row == rules.in_a_row && memo->rules.exact == rules.exact)
        return;
    memo->rules = rules;
    memo->reach = rules.exact ? rules.in_a_row : rules.in_a_row - 1;
    int span = 2 * (memo->reach == WIDE_REACH ? WIDE_REACH : NARROW_REACH) + 1;
    memset(memo->shapes, MEMO_UNKNOWN, (size_t)1 << (SIDE_COUNT * span));
}

unsigned shapes_compute(Line line, int place, const Rules *rules)
{
    return shape_of(line, place, rules, 0) | shape_of(line, place, rules, 1) << SHAPE_BITS;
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
