#include "position.h"

#include "random.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

// Candidate moves lie in a square around a mark, or a little further along its lines.
enum { NEAR_SQUARE = 2, NEAR_LINE = 3 };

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

    position->neighbourhoods[cell] = (CellSet){0};
    for (int other = 0; other < rules_cell_count(rules); other++) {
        int across = abs(other % rules.width - column);
        int down = abs(other / rules.width - row);
        int reach = across == 0 || down == 0 || across == down ? NEAR_LINE : NEAR_SQUARE;
        if (across <= reach && down <= reach)
            cell_set_add(&position->neighbourhoods[cell], other);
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

// What a cell with each threat adds to Totals.threats.
static const Row ONE_CELL[THREAT_COUNT] = {
    [1].lanes[1] = 1, [2].lanes[2] = 1, [3].lanes[3] = 1, [4].lanes[4] = 1, [5].lanes[5] = 1,
    [6].lanes[6] = 1, [7].lanes[7] = 1, [8].lanes[8] = 1, [9].lanes[9] = 1,
};

// Takes a cell's threat `before` out of one side's totals, and puts the one `after` in.
static inline void update_threats(Row *threats, CellSet *fours, int cell, PatternInfo before,
                                  PatternInfo after)
{
    *threats = row_add(*threats, row_subtract(ONE_CELL[pattern_info_threat(after)],
                                              ONE_CELL[pattern_info_threat(before)]));
    if ((pattern_info_threat(before) >= THREAT_FOUR) != (pattern_info_threat(after) >= THREAT_FOUR))
        cell_set_flip(fours, cell);
}

static inline void update_features(const Network *network, Features *board, const Change *change)
{
    Features before = network_features(network, change->before.info);
    Features after = network_features(network, change->after);
    board->of[0] = row_add(board->of[0], row_subtract(after.of[0], before.of[0]));
    board->of[1] = row_add(board->of[1], row_subtract(after.of[1], before.of[1]));
}

static Features current_features(const Position *position)
{
    const Totals *totals = &position->totals;
    Features features = totals->features;
    for (int i = totals->changes_in_features; i < totals->change_count; i++)
        update_features(&position->network, &features, &position->changes[i]);
    return features;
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
    for (int side = 0; side < SIDE_COUNT; side++)
        patterns.info[side] = position->pattern_table.info[patterns.of[side]];
    return patterns;
}

// Zobrist hashing: a position's key is the XOR of one random number for each mark.
static uint64_t key_of_mark(int cell, int side)
{
    return random_mix((uint64_t)cell * SIDE_COUNT + 1 + !side);
}

// One table serves games of all kinds, and the same marks mean something else in each.
static uint64_t key_of_rules(Rules rules)
{
    Random random = {(uint64_t)rules.width};
    random_absorb(&random, (uint64_t)rules.height);
    random_absorb(&random, (uint64_t)rules.in_a_row);
    random_absorb(&random, rules.exact);
    return random_next(&random);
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
    Totals totals = {.key = key_of_rules(position->rules)};
    CellSet taken = {0};
    for (int i = 0; i < position->move_count; i++) {
        int cell = position->moves[i];
        cell_set_add(&taken, cell);
        cell_set_unite(&totals.near, &position->neighbourhoods[cell]);
        totals.key ^= key_of_mark(cell, i % SIDE_COUNT);
    }
    for (int cell = 0; cell < cell_count; cell++) {
        if (cell_set_has(&taken, cell))
            continue;
        cell_set_add(&totals.empty, cell);
        patterns[cell] = patterns_from_scratch(position, cell);
        const PatternInfo *info = patterns[cell].info;
        for (int side = 0; side < SIDE_COUNT; side++)
            update_threats(&totals.threats[side], &totals.fours[side], cell, 0, info[side]);
        update_features(&position->network, &totals.features,
                        &(Change){.after = {info[0], info[1]}});
    }
    return totals;
}

#ifndef NDEBUG
static bool pairs_are_equal(const Row a[SIDE_COUNT], const Row b[SIDE_COUNT])
{
    return memcmp(a[0].lanes, b[0].lanes, sizeof a->lanes) == 0 &&
           memcmp(a[1].lanes, b[1].lanes, sizeof a->lanes) == 0;
}

// A bug in an incremental update crashes nothing: the engine just plays worse, or proves what is
// false. So debug builds recompute everything after each move and each undo, and compare.
static bool matches_recomputation(Position *position)
{
    BoardLines lines;
    lines_from_scratch(position, lines);
    CellPatterns patterns[BOARD_MAX_CELLS];
    memcpy(patterns, position->patterns, sizeof patterns); // taken cells keep their stale ones
    Totals fresh = totals_from_scratch(position, patterns);

    const Totals *kept = &position->totals;
    Features features = current_features(position);
    return position->side == position->move_count % SIDE_COUNT &&
           memcmp(lines, position->lines, sizeof lines) == 0 &&
           memcmp(patterns, position->patterns, sizeof patterns) == 0 && fresh.key == kept->key &&
           memcmp(&fresh.empty, &kept->empty, sizeof fresh.empty) == 0 &&
           memcmp(&fresh.near, &kept->near, sizeof fresh.near) == 0 &&
           memcmp(fresh.fours, kept->fours, sizeof fresh.fours) == 0 &&
           pairs_are_equal(fresh.threats, kept->threats) &&
           pairs_are_equal(fresh.features.of, features.of);
}
#endif

void position_init(Position *position)
{
    pattern_table_fill(&position->pattern_table);
    network_init(&position->network, &position->pattern_table, WEIGHTS);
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
    int change_count = position->totals.change_count; // copies, which can stay in registers
    Row threats[SIDE_COUNT] = {position->totals.threats[0], position->totals.threats[1]};
    for (; places != 0; places &= places - 1) {
        int cell = position_first_cell(position, marked, direction, places);
        unsigned shapes = shapes_look_up(&position->memo, line, __builtin_ctz(places), reach);
        CellPatterns *patterns = &position->patterns[cell];
        Change *change = &position->changes[change_count++];
        change->cell = cell;
        change->before = *patterns;
        for (int side = 0; side < SIDE_COUNT; side++) {
            Pattern pattern = pattern_with(patterns->of[side], direction, shape_for(shapes, side));
            PatternInfo info = position->pattern_table.info[pattern];
            update_threats(&threats[side], &position->totals.fours[side], cell,
                           patterns->info[side], info);
            patterns->of[side] = pattern;
            patterns->info[side] = change->after[side] = info;
        }
    }
    position->totals.change_count = change_count;
    position->totals.threats[0] = threats[0];
    position->totals.threats[1] = threats[1];
}

static inline void refresh_lines(Position *position, int marked, int reach)
{
#pragma GCC unroll 4
    for (int direction = 0; direction < DIRECTION_COUNT; direction++)
        refresh_line(position, marked, direction, reach);
}

Row position_hidden_layer(Position *position)
{
    Totals *totals = &position->totals;
    totals->features = current_features(position);
    totals->changes_in_features = totals->change_count;
    return network_hidden_layer(&position->network, &totals->features, totals->threats,
                                position->side);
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
    cell_set_unite(&totals->near, &position->neighbourhoods[cell]);
    position->changes[totals->change_count++] =
        (Change){.before = position->patterns[cell], .cell = cell};
    for (int side = 0; side < SIDE_COUNT; side++)
        update_threats(&totals->threats[side], &totals->fours[side], cell,
                       position->patterns[cell].info[side], 0);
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
