// A game as the daemon last described it: a plain value that owns nothing. It
// has been checked, so every cell is on the board, every enum in range, every name harmless.
#pragma once

#include "bounds.h"
#include "game/level.h"

#include <stdbool.h>
#include <stdint.h>

enum { NO_CELL = -1, CODE_SIZE = 32, PEER_SIZE = 48 };
enum { SMALL_SIDE = 3, GOMOKU_SIDE = 15, GOMOKU_LINE = 5 };

// Numbered as in tictactoe.proto, which explains them and the fields below.
typedef enum { MARK_NONE, MARK_X, MARK_O } Mark;
typedef enum { PHASE_NO_GAME, PHASE_WAITING, PHASE_PLAYING, PHASE_OVER } Phase;
typedef enum {
    ENDING_NONE,
    ENDING_LINE,
    ENDING_FULL_BOARD,
    ENDING_RESIGNATION,
    ENDING_ABANDONMENT,
    ENDING_WITHDRAWN,
    ENDING_UNKNOWN, // any that a newer daemon adds
} Ending;
typedef enum { FORFEIT_ABSENCE, FORFEIT_TIME, FORFEIT_STALLING } Forfeit; // of an abandonment

typedef struct {
    int width;
    int height;
    int in_a_row;
    bool exact;
} Rules;

typedef struct {
    uint32_t base_ms; // 0: there is no clock
    uint32_t increment_ms;
} Clock;

// The way into a private game: ASCII letters, digits and hyphens. Empty for any other game.
typedef struct {
    char text[CODE_SIZE];
} Code;

typedef struct {
    int count;
    int items[WIRE_MAX_CELLS];
} CellList;

typedef struct {
    bool seated;
    char name[NAME_MAX_SIZE + 1];
    Level level;
    bool connected;
    bool wants_rematch;
    uint32_t wins;
    uint32_t time_left_ms;
    char peer[PEER_SIZE];
} Player;

typedef struct {
    uint64_t id;
    uint32_t revision;
    uint32_t round;
    Rules rules;
    Phase phase;
    Mark cells[WIRE_MAX_CELLS];
    CellList moves;
    int opening_count;
    CellList winning_cells;
    Mark to_move;
    Mark winner;
    Ending ending;
    Forfeit forfeit;
    Mark you;
    Player players[MARK_O + 1]; // by mark; nobody is ever seated at MARK_NONE
    uint32_t draws;
    uint32_t watchers;
    uint32_t claim_in_seconds;
    bool can_undo;
    Clock clock;
    uint32_t stall_after_seconds;
    uint32_t stall_in_seconds;
    Code code;
    bool together;
} Snapshot;

static inline int rules_cell_count(Rules rules)
{
    return rules.width * rules.height;
}

static inline int rules_longer_side(Rules rules)
{
    return rules.width > rules.height ? rules.width : rules.height;
}

// The marks in a row that win on this board, where nobody has said.
static inline int rules_default_line(Rules rules)
{
    int shorter = rules.width < rules.height ? rules.width : rules.height;
    return shorter < GOMOKU_LINE ? shorter : GOMOKU_LINE;
}

static inline bool rules_are_same(Rules a, Rules b)
{
    return a.width == b.width && a.height == b.height && a.in_a_row == b.in_a_row &&
           a.exact == b.exact;
}

// On 3x3 the cells also go by the digits 1 to 9.
static inline bool rules_have_digits(Rules rules)
{
    return rules.width == 3 && rules.height == 3;
}

// A round from a file, which is shown like a finished game though the daemon holds none.
static inline bool snapshot_is_record(const Snapshot *game)
{
    return game->id == 0 && game->phase == PHASE_OVER;
}

static inline Mark mark_other(Mark mark)
{
    return mark == MARK_NONE ? MARK_NONE : mark == MARK_X ? MARK_O : MARK_X;
}

// Who makes a round's move number `ply`, counted from 0.
static inline Mark mark_of_ply(int ply)
{
    return ply % 2 == 0 ? MARK_X : MARK_O;
}

bool cell_list_has(const CellList *list, int cell);
int cell_list_common_start(const CellList *one, const CellList *other); // its length

// Whether they differ in no more than who is connected or wants a rematch.
bool snapshot_same_position(const Snapshot *one, const Snapshot *other);

int snapshot_last_move(const Snapshot *game); // or NO_CELL
bool snapshot_is_my_turn(const Snapshot *game);
bool snapshot_has_computer(const Snapshot *game);
bool snapshot_has_opponents(const Snapshot *game); // two people, each at their own keyboard
bool snapshot_has_clock(const Snapshot *game);
bool snapshot_offers_rematch(const Snapshot *game); // the player's opponent does

// Whether a round later than `seen_round` is over, which can have ended without the player.
bool snapshot_ended_unseen(const Snapshot *game, uint32_t seen_round);

// The first player who is seated but not connected, or MARK_NONE.
Mark snapshot_absentee(const Snapshot *game);

// Fills `cells` with the board after the round's first `ply` moves.
void snapshot_board_at(const Snapshot *game, int ply, Mark cells[static WIRE_MAX_CELLS]);
