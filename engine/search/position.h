// A board as the search sees it: the pattern of every empty cell, and totals over them.
//
// A mark changes only the cells that share a line with it, so a move updates those and adjusts the
// totals by the difference. An undo computes nothing: it puts back what the move saved.
// The network's Accumulator catches up only when a position is evaluated.
// The caller owns the Position, which is too big for a stack.
#pragma once

#include "cell_set.h"
#include "network.h"

enum {
    MAX_PLY = 96, // the most moves that may be played on a loaded position
    MAX_LINES = 2 * BOARD_MAX_SIDE + 2 * (2 * BOARD_MAX_SIDE - 1),
    MAX_CHANGES = DIRECTION_COUNT * (BOARD_MAX_SIDE - 1), // by one move
    NOT_IN_LINE = DIRECTION_COUNT, // as a direction, in which every Pattern has SHAPE_DEAD
};

typedef struct {
    Pattern of[SIDE_COUNT];
    PatternInfo info[SIDE_COUNT];
} CellPatterns;

// Small enough to save whole before each move.
typedef struct {
    uint64_t key; // a hash of the rules and the marks
    CellSet empty;
    CellSet near;              // cells, empty or not, close enough to a mark to be candidates
    CellSet fours[SIDE_COUNT]; // empty cells with THREAT_FOUR or more
    int16_t threats[SIDE_COUNT][THREAT_COUNT]; // the empty cells with each; not for THREAT_NONE
} Totals;

// What a move did to an empty cell on one of its lines.
typedef struct {
    CellPatterns before;
    CellPatterns after;
    int cell;
    int place; // on that line
} Change;

// All that is needed to undo a move, or to apply it to the Accumulator later.
typedef struct {
    int cell;
    int side;
    Totals totals; // these three as they were before the move
    CellPatterns patterns;
    Line lines[DIRECTION_COUNT];
    int ends[DIRECTION_COUNT]; // of each direction's changes
    Change changes[MAX_CHANGES];
} PlayedMove;

// The network's layers that are updated incrementally; see network.h.
typedef struct {
    Features cells[BOARD_MAX_CELLS]; // zero where the cell is taken
    Features lines[MAX_LINES];
    Features cell_sum; // of the cells' features
} Inputs;

// The inputs that one move replaced.
typedef struct {
    int cell;
    int ends[DIRECTION_COUNT];
    int cells[MAX_CHANGES];
    _Alignas(sizeof(Features)) Features cell_input;
    Features cell_sum;
    Features lines[DIRECTION_COUNT];
    Features inputs[MAX_CHANGES];
} AccumulatorStep;

// The network's state for the position that was last evaluated, which only inference.h uses.
typedef struct {
    Inputs inputs;
    Row pooled[POOLED_ROWS];
    Row hidden[HIDDEN_ROWS];
    int ply;
    int first_ply; // where it was computed from scratch; it cannot go back further
    AccumulatorStep steps[MAX_PLY];
} Accumulator;

// Where a cell lies in one direction: on which Line, and at which bit of it.
typedef struct {
    uint8_t line;
    uint8_t place;
} LinePlace;

// Read the fields; change them only through the functions below.
typedef struct {
    Accumulator accumulator;
    _Alignas(sizeof(Features)) Network network;

    // The geometry, which depends on the rules alone.
    const PatternInfo *infos[SIDE_COUNT]; // each side's part of the pattern_table
    Rules rules;
    int line_count;
    int strides[DIRECTION_COUNT]; // from a cell to the one in the next place
    LinePlace where[BOARD_MAX_CELLS][DIRECTION_COUNT];
    CellSet neighbourhoods[BOARD_MAX_CELLS]; // what a mark in each cell adds to Totals.near
    // The direction in which two cells lie within RECENT_REACH of each other, or NOT_IN_LINE.
    uint8_t directions[BOARD_MAX_CELLS][BOARD_MAX_CELLS];

    int side; // to move
    int ply;  // moves played since loading
    int move_count;
    uint16_t moves[BOARD_MAX_CELLS];
    Line lines[MAX_LINES];                  // every row, column and diagonal
    CellPatterns patterns[BOARD_MAX_CELLS]; // stale where the cell is taken
    Totals totals;
    PlayedMove played[MAX_PLY];

    PatternTable pattern_table;
    SegmentTable segment_table; // all zeros unless the game is five in a row
    ShapeMemo memo;
    bool uses_avx2;
} Position;

// The board must be unfinished, and the position set up by evaluation_init.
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
    return position->lines[position->where[cell][direction].line];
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
    return position->totals.threats[side][threat];
}

// Both sides' shapes in one direction, as shapes_compute packs them.
static inline unsigned cell_patterns_shapes(const CellPatterns *patterns, int direction)
{
    return pattern_shape(patterns->of[0], direction) |
           (unsigned)pattern_shape(patterns->of[1], direction) << SHAPE_BITS;
}

// Play tends to go on along the lines of the latest moves; `age` is 0 for the last. This is the
// shape that the side which made that move has at `cell`, along their line. SHAPE_DEAD if there is
// none.
static inline Shape position_follow_up(const Position *position, int cell, int age)
{
    int index = position->move_count - 1 - age;
    if (index < 0)
        return SHAPE_DEAD;
    return position_shape(position, cell, index % SIDE_COUNT,
                          position->directions[position->moves[index]][cell]);
}

static inline bool position_is_full(const Position *position)
{
    return position->move_count == position->rules.width * position->rules.height;
}
