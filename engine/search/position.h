// A board as the search sees it: the pattern of every empty cell, and totals over them.
//
// A mark changes only the cells that share a line with it, so a move updates those and adjusts the
// totals by the difference. An undo computes nothing: it puts back what the move saved.
// Many positions are never evaluated, so the network's features catch up only when they are needed.
// The caller owns the Position, which is too big for a stack.
#pragma once

#include "cell_set.h"
#include "network.h"

enum {
    MAX_PLY = 96, // the most moves that may be played on a loaded position
    LINES_EACH_WAY = 2 * BOARD_MAX_SIDE - 1,
    MAX_CHANGES = 1 + DIRECTION_COUNT * (BOARD_MAX_SIDE - 1), // by one move
};

// Every row, column and diagonal, by direction.
typedef Line BoardLines[DIRECTION_COUNT][LINES_EACH_WAY];

typedef struct {
    Pattern of[SIDE_COUNT];
    PatternInfo info[SIDE_COUNT];
} CellPatterns;

typedef struct {
    CellPatterns before;
    PatternInfo after[SIDE_COUNT];
    int cell;
} Change;

// Small enough to save whole before each move.
typedef struct {
    uint64_t key; // a hash of the rules and the marks
    CellSet empty;
    CellSet near;              // cells, empty or not, close enough to a mark to be candidates
    CellSet fours[SIDE_COUNT]; // empty cells with THREAT_FOUR or more
    Row threats[SIDE_COUNT];   // a lane for each but THREAT_NONE: the empty cells with it
    int change_count;          // how much of Position.changes is in use
    int changes_in_features;   // and how much of that the features have caught up with
    Features features;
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
    CellSet neighbourhoods[BOARD_MAX_CELLS]; // what a mark in each cell adds to Totals.near

    int side; // to move
    int ply;  // moves played since loading
    int move_count;
    uint16_t moves[BOARD_MAX_CELLS];
    BoardLines lines;
    CellPatterns patterns[BOARD_MAX_CELLS]; // stale where the cell is taken
    Totals totals;

    // For undo: the totals before each move, and a stack of the patterns that were overwritten.
    Totals saved_totals[MAX_PLY];
    Change changes[MAX_PLY * MAX_CHANGES];

    PatternTable pattern_table;
    Network network;
    ShapeMemo memo;
} Position;

// Once, on zeroed memory.
void position_init(Position *position);

// The board must be unfinished.
void position_load(Position *position, const Board *board);

// The cell must be empty, and must not win.
void position_play(Position *position, int cell);
void position_undo(Position *position);

// Computes the network's hidden layer. Brings Totals.features up to date.
Row position_hidden_layer(Position *position);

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

static inline Threat position_threat(const Position *position, int cell, int side)
{
    return pattern_info_threat(position->patterns[cell].info[side]);
}

static inline Shape position_shape(const Position *position, int cell, int side, int direction)
{
    return pattern_shape(position->patterns[cell].of[side], direction);
}

static inline int position_count(const Position *position, int side, Threat threat)
{
    return position->totals.threats[side].lanes[threat];
}

static inline bool position_is_full(const Position *position)
{
    return position->move_count == position->rules.width * position->rules.height;
}
