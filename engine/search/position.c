#include "position.h"

#include "random.h"
#include "weights.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

// A move is worth a look within a square around a mark, and a little further along its lines.
enum { NEAR_SQUARE = 2, NEAR_LINE = 3 };

// What a taken cell counts for.
static const PatternFacts NOTHING = {.threat = THREAT_NONE};

static void map_cell(Position *position, int cell)
{
    Rules rules = position->rules;
    int column = cell % rules.width;
    int row = cell / rules.width;
    const int lines[DIRECTION_COUNT] = {row, column, column - row + rules.height - 1, column + row};
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        int place = LINE_MARGIN + (direction == 0 ? column : row);
        position->where[cell][direction] = (LinePlace){(uint8_t)lines[direction], (uint8_t)place};
    }

    position->surroundings[cell] = (CellSet){0};
    for (int other = 0; other < rules_cell_count(rules); other++) {
        int across = abs(other % rules.width - column);
        int down = abs(other / rules.width - row);
        int reach = across == 0 || down == 0 || across == down ? NEAR_LINE : NEAR_SQUARE;
        if (across <= reach && down <= reach)
            cell_set_add(&position->surroundings[cell], other);
    }
}

static void map_board(Position *position, Rules rules)
{
    rules.exact = rules_exact_matters(rules);
    if (rules_are_equal(position->rules, rules))
        return;
    position->rules = rules;
    const int strides[DIRECTION_COUNT] = {1, rules.width, rules.width + 1, rules.width - 1};
    memcpy(position->strides, strides, sizeof strides);
    for (int cell = 0; cell < rules_cell_count(rules); cell++)
        map_cell(position, cell);
    shape_memo_prepare(&position->memo, rules);
}

// Adds `side`'s mark to the four lines through `cell`, or takes it off them.
static void toggle_mark(const Position *position, BoardLines lines, int cell, int side)
{
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        LinePlace where = position->where[cell][direction];
        lines[direction][where.line] ^= line_mark(side, where.place);
    }
}

// Takes what a cell counted for `before` out of the totals, and puts `after` in.
static inline void update_totals(Totals *restrict totals, int cell, int side,
                                 const PatternFacts *before, const PatternFacts *after)
{
    for (int role = 0; role < ROLE_COUNT; role++)
        totals->worth[side][role] += after->worth[role] - before->worth[role];
    if (before->threat == after->threat)
        return;
    totals->threats[side][before->threat]--;
    totals->threats[side][after->threat]++;
    if (after->threat >= THREAT_FOUR)
        cell_set_add(&totals->fours[side], cell);
    else
        cell_set_remove(&totals->fours[side], cell);
}

static unsigned shape_for(unsigned shapes, int side)
{
    return shapes >> (side * SHAPE_BITS) & SHAPE_MASK;
}

static CellPatterns patterns_from_scratch(Position *position, int cell)
{
    CellPatterns patterns = {0};
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        unsigned shapes =
            shapes_look_up(&position->memo, position_line(position, cell, direction),
                           position->where[cell][direction].place, position->memo.reach);
        for (int side = 0; side < SIDE_COUNT; side++)
            patterns.of[side] = pattern_with(patterns.of[side], direction, shape_for(shapes, side));
    }
    return patterns;
}

// Zobrist hashing: a position's key is the XOR of one random number for each mark.
static uint64_t key_of_mark(int cell, int side)
{
    return random_mix((uint64_t)cell * SIDE_COUNT + 1 + !side);
}

// Every place starts off the board, where it holds both marks. The board's cells are then emptied,
// and the moves are put on them.
static void lines_from_scratch(const Position *position, BoardLines lines)
{
    int cell_count = rules_cell_count(position->rules);
    memset(lines, UINT8_MAX, sizeof(BoardLines));
    for (int cell = 0; cell < cell_count; cell++)
        for (int side = 0; side < SIDE_COUNT; side++)
            toggle_mark(position, lines, cell, side);
    for (int i = 0; i < position->move_count; i++)
        toggle_mark(position, lines, position->moves[i], i % SIDE_COUNT);
}

// Works out the totals from the moves and the lines, and writes the empty cells' `patterns`.
static Totals totals_from_scratch(Position *position, CellPatterns *patterns)
{
    int cell_count = rules_cell_count(position->rules);
    Totals totals = {0};
    CellSet taken = {0};
    for (int i = 0; i < position->move_count; i++) {
        int cell = position->moves[i];
        cell_set_add(&taken, cell);
        cell_set_unite(&totals.near, &position->surroundings[cell]);
        if (i >= position->move_count - position->ply)
            totals.key ^= key_of_mark(cell, i % SIDE_COUNT);
    }
    for (int cell = 0; cell < cell_count; cell++) {
        if (cell_set_has(&taken, cell))
            continue;
        cell_set_add(&totals.empty, cell);
        patterns[cell] = patterns_from_scratch(position, cell);
        for (int side = 0; side < SIDE_COUNT; side++)
            update_totals(&totals, cell, side, &NOTHING,
                          &position->pattern_table.facts[patterns[cell].of[side]]);
    }
    return totals;
}

#ifndef NDEBUG
// A slip in an incremental update crashes nothing: the engine just plays worse, or proves what is
// false. So debug builds work everything out afresh after each move and each undo, and compare.
static bool matches_recomputation(Position *position)
{
    BoardLines lines;
    lines_from_scratch(position, lines);
    CellPatterns patterns[BOARD_MAX_CELLS];
    memcpy(patterns, position->patterns, sizeof patterns); // taken cells keep their stale ones
    Totals fresh = totals_from_scratch(position, patterns);

    const Totals *kept = &position->totals;
    return position->side == position->move_count % SIDE_COUNT &&
           memcmp(lines, position->lines, sizeof lines) == 0 &&
           memcmp(patterns, position->patterns, sizeof patterns) == 0 && fresh.key == kept->key &&
           memcmp(&fresh.empty, &kept->empty, sizeof fresh.empty) == 0 &&
           memcmp(&fresh.near, &kept->near, sizeof fresh.near) == 0 &&
           memcmp(fresh.fours, kept->fours, sizeof fresh.fours) == 0 &&
           memcmp(fresh.threats, kept->threats, sizeof fresh.threats) == 0 &&
           memcmp(fresh.worth, kept->worth, sizeof fresh.worth) == 0;
}
#endif

void position_init(Position *position)
{
    pattern_table_fill(&position->pattern_table, PATTERN_WORTH, PATTERN_URGENCY);
}

void position_load(Position *position, const Board *board)
{
    map_board(position, board->rules);
    position->side = board->move_count % SIDE_COUNT;
    position->ply = 0;
    position->move_count = board->move_count;
    memcpy(position->moves, board->moves, sizeof position->moves);

    lines_from_scratch(position, position->lines);
    position->totals = totals_from_scratch(position, position->patterns);
}

uint32_t position_places_near(const Position *position, int cell, int direction, int reach)
{
    int place = position->where[cell][direction].place;
    uint64_t span = (UINT64_C(1) << (2 * reach + 1)) - 1;
    return (uint32_t)(span << place >> reach) &
           line_empty_places(position_line(position, cell, direction));
}

// Brings up to date the empty cells whose shapes a new mark can change.
static inline void refresh_line(Position *position, int marked, int direction, int reach)
{
    Line line = position_line(position, marked, direction);
    uint32_t places = position_places_near(position, marked, direction, reach);
    for (; places != 0; places &= places - 1) {
        int cell = position_first_cell(position, marked, direction, places);
        unsigned shapes = shapes_look_up(&position->memo, line, __builtin_ctz(places), reach);
        CellPatterns *patterns = &position->patterns[cell];

        int change = position->totals.change_count++;
        position->changes[change].cell = cell;
        position->changes[change].before = *patterns;
        for (int side = 0; side < SIDE_COUNT; side++) {
            const PatternFacts *before = position_facts(position, cell, side);
            patterns->of[side] =
                pattern_with(patterns->of[side], direction, shape_for(shapes, side));
            update_totals(&position->totals, cell, side, before,
                          position_facts(position, cell, side));
        }
    }
}

static inline void refresh_lines(Position *position, int marked, int reach)
{
#pragma GCC unroll 4
    for (int direction = 0; direction < DIRECTION_COUNT; direction++)
        refresh_line(position, marked, direction, reach);
}

uint64_t position_key_after(const Position *position, int cell)
{
    return position->totals.key ^ key_of_mark(cell, position->side);
}

void position_play(Position *position, int cell)
{
    Totals *totals = &position->totals;
    assert(position->ply < MAX_PLY && cell_set_has(&totals->empty, cell));
    position->saved_totals[position->ply++] = *totals;
    position->moves[position->move_count++] = (uint16_t)cell;

    totals->key = position_key_after(position, cell);
    cell_set_remove(&totals->empty, cell);
    cell_set_unite(&totals->near, &position->surroundings[cell]);
    for (int side = 0; side < SIDE_COUNT; side++)
        update_totals(totals, cell, side, position_facts(position, cell, side), &NOTHING);
    toggle_mark(position, position->lines, cell, position->side);
    if (position->memo.reach == NARROW_REACH) // five in a row gets a faster copy of its own
        refresh_lines(position, cell, NARROW_REACH);
    else
        refresh_lines(position, cell, position->memo.reach);
    position->side = !position->side;
    assert(matches_recomputation(position));
}

void position_undo(Position *position)
{
    assert(position->ply > 0);
    const Totals *saved = &position->saved_totals[--position->ply];
    for (int change = saved->change_count; change < position->totals.change_count; change++)
        position->patterns[position->changes[change].cell] = position->changes[change].before;
    position->totals = *saved;
    position->side = !position->side;
    toggle_mark(position, position->lines, position->moves[--position->move_count], position->side);
    assert(matches_recomputation(position));
}
