#include "position.h"

#include "random.h"
#include "self_check.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

// Candidate moves lie in a square around a mark, or a little further along its lines.
enum { NEAR_SQUARE = 2, NEAR_LINE = 3 };

static int direction_between(int across, int down)
{
    if (abs(across) > RECENT_REACH || abs(down) > RECENT_REACH)
        return NOT_IN_LINE;
    const bool in_line[DIRECTION_COUNT] = {down == 0, across == 0, across == down, across == -down};
    int direction = 0;
    while (direction < DIRECTION_COUNT && !in_line[direction])
        direction++;
    return direction;
}

// Lines are numbered rows first, then columns, then the diagonals of each direction.
static void map_cell(Position *position, int cell)
{
    Rules rules = position->rules;
    int column = cell % rules.width;
    int row = cell / rules.width;
    int straight = rules.height + rules.width;
    const int lines[DIRECTION_COUNT] = {row, rules.height + column,
                                        straight + column - row + rules.height - 1,
                                        2 * straight - 1 + column + row};
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        int place = LINE_MARGIN + (direction == 0 ? column : row);
        position->where[cell][direction] = (LinePlace){(uint8_t)lines[direction], (uint8_t)place};
    }

    position->neighbourhoods[cell] = (CellSet){0};
    for (int other = 0; other < rules_cell_count(rules); other++) {
        int across = other % rules.width - column;
        int down = other / rules.width - row;
        int direction = direction_between(across, down);
        position->directions[cell][other] = (uint8_t)direction;
        int reach = direction != NOT_IN_LINE ? NEAR_LINE : NEAR_SQUARE;
        if (abs(across) <= reach && abs(down) <= reach)
            cell_set_add(&position->neighbourhoods[cell], other);
    }
}

static void map_board(Position *position, Rules rules)
{
    rules.exact = rules_exact_matters(rules);
    if (rules_are_equal(position->rules, rules))
        return;
    position->rules = rules;
    const PatternTable *table = &position->pattern_table;
    position->infos[0] = rules.renju ? table->renju_info : table->info;
    position->infos[1] = table->info;
    position->line_count = 3 * (rules.width + rules.height) - 2;
    const int strides[DIRECTION_COUNT] = {1, rules.width, rules.width + 1, rules.width - 1};
    memcpy(position->strides, strides, sizeof strides);
    for (int cell = 0; cell < rules_cell_count(rules); cell++)
        map_cell(position, cell);
    shape_memo_prepare(&position->memo, rules);
    if (rules.in_a_row == SEGMENT_IN_A_ROW)
        segment_table_fill(&position->segment_table);
    else
        position->segment_table = (SegmentTable){0};
}

// Adds `side`'s mark to the four lines through `cell`, or takes it off them.
static void toggle_mark(const Position *position, Line *lines, int cell, int side)
{
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        LinePlace where = position->where[cell][direction];
        lines[where.line] ^= line_mark(side, where.place);
    }
}

// Takes a cell's threats `before` out of the totals, and puts those `after` in.
static inline void update_threats(Totals *totals, int cell, const CellPatterns *before,
                                  const CellPatterns *after)
{
    for (int side = 0; side < SIDE_COUNT; side++) {
        Threat was = pattern_info_threat(before->info[side]);
        Threat now = pattern_info_threat(after->info[side]);
        totals->threats[side][was]--;
        totals->threats[side][now]++;
        cell_set_flip_if(&totals->fours[side], cell, (was >= THREAT_FOUR) != (now >= THREAT_FOUR));
    }
}

static CellPatterns patterns_from_scratch(Position *position, int cell)
{
    CellPatterns patterns = {0};
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        unsigned shapes =
            shapes_look_up(&position->memo, position_line(position, cell, direction),
                           position->where[cell][direction].place, position->memo.reach);
        for (int side = 0; side < SIDE_COUNT; side++)
            patterns.of[side] = pattern_with(patterns.of[side], direction, shapes_of(shapes, side));
    }
    for (int side = 0; side < SIDE_COUNT; side++)
        patterns.info[side] = position->infos[side][patterns.of[side]];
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
    random_absorb(&random, rules.renju ? 2 : rules.exact);
    return random_next(&random);
}

// Every place starts off the board, where it holds both marks. The board's cells are then emptied,
// and the moves are put on them.
static void lines_from_scratch(const Position *position, Line *lines)
{
    int cell_count = rules_cell_count(position->rules);
    memset(lines, UINT8_MAX, sizeof position->lines);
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
        update_threats(&totals, cell, &(CellPatterns){0}, &patterns[cell]);
    }
    return totals;
}

static bool matches_recomputation(Position *position)
{
    Line lines[MAX_LINES];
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
           memcmp(fresh.threats, kept->threats, sizeof fresh.threats) == 0;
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
    position->accumulator.first_ply = MAX_PLY + 1; // it knows no position
}

uint32_t position_places_near(const Position *position, int cell, int direction, int reach)
{
    int place = position->where[cell][direction].place;
    uint64_t span = (UINT64_C(1) << (2 * reach + 1)) - 1;
    return (uint32_t)(span << place >> reach) &
           line_empty_places(position_line(position, cell, direction));
}

// Brings up to date the empty cells whose shapes a new mark can change. Lists them after the
// first `count` changes, and returns the new count.
static inline int refresh_line(Position *position, PlayedMove *played, int count, int direction,
                               int reach)
{
    int marked = played->cell;
    Line line = position_line(position, marked, direction);
    int stride = position->strides[direction];
    int origin = marked - position->where[marked][direction].place * stride;
    uint32_t places = position_places_near(position, marked, direction, reach);
    for (; places != 0; places &= places - 1) {
        int place = __builtin_ctz(places);
        int cell = origin + place * stride;
        unsigned shapes = shapes_look_up(&position->memo, line, place, reach);
        CellPatterns before = position->patterns[cell];
        CellPatterns after;
        for (int side = 0; side < SIDE_COUNT; side++) {
            after.of[side] = pattern_with(before.of[side], direction, shapes_of(shapes, side));
            after.info[side] = position->infos[side][after.of[side]];
        }
        position->patterns[cell] = after;
        played->changes[count++] = (Change){before, after, cell, place};
    }
    return played->ends[direction] = count;
}

static inline void refresh_lines(Position *position, PlayedMove *played, int reach)
{
    int count = 0;
#pragma GCC unroll 4
    for (int direction = 0; direction < DIRECTION_COUNT; direction++)
        count = refresh_line(position, played, count, direction, reach);
}

static int change_count(const PlayedMove *played)
{
    return played->ends[DIRECTION_COUNT - 1];
}

// Few of the changes alter a threat. Picking those out first saves a branch that is hard to
// predict.
static void count_threats(Totals *totals, const PlayedMove *played)
{
    const Change *altered[MAX_CHANGES];
    int count = 0;
    for (int i = 0; i < change_count(played); i++) {
        const Change *change = &played->changes[i];
        altered[count] = change;
        count += pattern_info_threat((change->before.info[0] ^ change->after.info[0]) |
                                     (change->before.info[1] ^ change->after.info[1])) != 0;
    }
    for (int i = 0; i < count; i++)
        update_threats(totals, altered[i]->cell, &altered[i]->before, &altered[i]->after);
    update_threats(totals, played->cell, &played->patterns, &(CellPatterns){0});
}

uint64_t position_key_after(const Position *position, int cell)
{
    return position->totals.key ^ key_of_mark(cell, position->side);
}

void position_play(Position *position, int cell)
{
    Totals *totals = &position->totals;
    assert(position->ply < MAX_PLY && cell_set_has(&totals->empty, cell));
    PlayedMove *played = &position->played[position->ply++];
    played->cell = cell;
    played->side = position->side;
    played->totals = *totals;
    played->patterns = position->patterns[cell];
    for (int direction = 0; direction < DIRECTION_COUNT; direction++)
        played->lines[direction] = position_line(position, cell, direction);

    position->moves[position->move_count++] = (uint16_t)cell;
    totals->key = position_key_after(position, cell);
    cell_set_remove(&totals->empty, cell);
    cell_set_unite(&totals->near, &position->neighbourhoods[cell]);
    toggle_mark(position, position->lines, cell, position->side);
    if (position->memo.reach == NARROW_REACH) // five in a row gets a faster copy of its own
        refresh_lines(position, played, NARROW_REACH);
    else
        refresh_lines(position, played, position->memo.reach);
    count_threats(totals, played);
    position->side = !position->side;
    SELF_CHECK(matches_recomputation(position));
}

void position_undo(Position *position)
{
    assert(position->ply > 0);
    const PlayedMove *played = &position->played[--position->ply];
    for (int i = 0; i < change_count(played); i++)
        position->patterns[played->changes[i].cell] = played->changes[i].before;
    position->totals = played->totals;
    position->side = played->side;
    position->move_count--;
    toggle_mark(position, position->lines, played->cell, played->side);
    SELF_CHECK(matches_recomputation(position));
}
