// A board as the search sees it: the pattern of every empty cell, and totals over them.
//
// A mark changes only the cells that share a line with it, so a move updates those and adjusts the
// totals by the difference. An undo computes nothing: it puts back what the move saved.
// The caller owns the Position, which is too big for a stack.
#pragma once

#include "cell_set.h"
#include "pattern.h"

enum {
    MAX_PLY = 96, // the most moves that may be played on a loaded position
    LINES_EACH_WAY = 2 * BOARD_MAX_SIDE - 1,
    MOST_CELLS_IN_LINE = DIRECTION_COUNT * (BOARD_MAX_SIDE - 1),
};

// Every row, column and diagonal, by direction.
typedef Line BoardLines[DIRECTION_COUNT][LINES_EACH_WAY];

typedef struct {
    Pattern of[SIDE_COUNT];
} CellPatterns;

// Small enough to save whole before each move.
typedef struct {
    uint64_t key; // a hash of the marks played since loading
    CellSet empty;
    CellSet near;              // cells, empty or not, close enough to a mark to be worth a look
    CellSet fours[SIDE_COUNT]; // empty cells with THREAT_FOUR or more
    int16_t threats[SIDE_COUNT][THREAT_COUNT]; // empty cells with each; not THREAT_NONE
    int worth[SIDE_COUNT][ROLE_COUNT];
    int change_count; // how much of Position.changes is in use
} Totals;

// Where a cell lies in one direction: on which Line, and at which bit of it.
typedef struct {
    uint8_t line;
    uint8_t place;
} LinePlace;

// Read the fields; change them only through the functions below.
typedef struct {
    // The geometry, which depends on the rules alone.
    Rules rules;
    int strides[DIRECTION_COUNT]; // from a cell to the one in the next place
    LinePlace where[BOARD_MAX_CELLS][DIRECTION_COUNT];
    CellSet surroundings[BOARD_MAX_CELLS]; // what a mark in each cell adds to Totals.near

    int side; // to move
    int ply;  // moves played since loading
    int move_count;
    uint16_t moves[BOARD_MAX_CELLS];
    BoardLines lines;
    CellPatterns patterns[BOARD_MAX_CELLS]; // stale where the cell is taken
    Totals totals;

    // For undo: the totals before each move, and a stack of the patterns that were overwritten.
    Totals saved_totals[MAX_PLY];
    struct {
        int cell;
        CellPatterns before;
    } changes[MAX_PLY * MOST_CELLS_IN_LINE];

    PatternTable pattern_table;
    ShapeMemo memo;
} Position;

// Once, on zeroed memory.
void position_init(Position *position);

// The board must be unfinished.
void position_load(Position *position, const Board *board);

// The cell must be empty, and must not win.
void position_play(Position *position, int cell);
void position_undo(Position *position);

// The hash key that a move would lead to.
uint64_t position_key_after(const Position *position, int cell);

// The empty places at most `reach` steps from `cell` along one of its lines, one bit each.
uint32_t position_places_near(const Position *position, int cell, int direction, int reach);

// The cell in the first of `places`, on a line through `cell`.
static inline int position_first_cell(const Position *position, int cell, int direction,
                                      uint32_t places)
{
    int steps = __builtin_ctz(places) - position->where[cell][direction].place;
    return cell + steps * position->strides[direction];
}

static inline Line position_line(const Position *position, int cell, int direction)
{
    return position->lines[direction][position->where[cell][direction].line];
}

static inline const PatternFacts *position_facts(const Position *position, int cell, int side)
{
    return &position->pattern_table.facts[position->patterns[cell].of[side]];
}

static inline Threat position_threat(const Position *position, int cell, int side)
{
    return (Threat)position_facts(position, cell, side)->threat;
}

static inline Shape position_shape(const Position *position, int cell, int side, int direction)
{
    return pattern_shape(position->patterns[cell].of[side], direction);
}

static inline int position_count(const Position *position, int side, Threat threat)
{
    return position->totals.threats[side][threat];
}

static inline bool position_is_full(const Position *position)
{
    return position->move_count == position->rules.width * position->rules.height;
}
