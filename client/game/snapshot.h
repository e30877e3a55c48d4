// A game as the daemon last described it: a plain value that owns nothing. It
// has been checked, so every cell is on the board, every enum in range, every name sanitized.
#pragma once

#include "bounds.h"

#include <stdbool.h>
#include <stdint.h>

// Who plays a seat: a person, or the computer at a level from 1 to 12. Pure functions.

// The levels between have only their numbers.
typedef enum {
    LEVEL_PERSON = 0,
    LEVEL_EASY = 1,
    LEVEL_CLASSIC = 4,
    LEVEL_HARD = 7,
    LEVEL_MASTER = 12,
    LEVEL_UNKNOWN, // any that a newer daemon adds
} Level;

// "classic" or "9", in every language.
const char *level_label(Level level);

// Takes a name or a number. LEVEL_UNKNOWN for anything else.
Level level_read(const char *text);

// The name at or below it, which is how it plays on 3x3.
Level level_named(Level level);

// The level above or below, for a `step` of 1 or -1; LEVEL_UNKNOWN past either end.
Level level_step(Level level, int step, bool names_only);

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
    ENDING_FOUL,
    ENDING_UNKNOWN, // any that a newer daemon adds
} Ending;
typedef enum { FORFEIT_ABSENCE, FORFEIT_TIME, FORFEIT_STALLING } Forfeit; // of an abandonment
typedef enum {
    DRAW_FULL_BOARD,
    DRAW_AGREED,
    DRAW_DEAD_POSITION,
    DRAW_TIME_OUT,
    DRAW_CLAIMED, // in the protocol, a TIME_OUT that is drawn_by_claim
    DRAW_UNKNOWN, // any that a newer daemon adds
} DrawCause;
typedef enum { FOUL_NONE, FOUL_OVERLINE, FOUL_DOUBLE_FOUR, FOUL_DOUBLE_THREE } Foul;
typedef enum { OFFER_NONE, OFFER_DRAW, OFFER_TAKEBACK, OFFER_REMATCH, OFFER_COUNT } Offer;

typedef struct {
    int width;
    int height;
    int in_a_row;
    bool exact;
    bool renju;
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

// A move, and perhaps the answer to it.
typedef struct {
    int count;
    int cells[2];
} LastMoves;

typedef struct {
    bool seated;
    char name[NAME_MAX_SIZE + 1];
    Level level;
    bool connected;
    bool cannot_win;
    Offer offer;
    Offer declined_offer;
    Offer lapsed_offer;
    uint32_t wins;
    uint32_t time_left_ms;
    char peer[PEER_SIZE];
} Player;

typedef struct {
    uint64_t id;
    uint32_t instance;
    uint32_t revision;
    uint32_t round;
    Rules rules;
    Phase phase;
    Mark cells[WIRE_MAX_CELLS];
    CellList moves;
    int opening_count;
    int set_up_count; // of a record: so many of the opening's moves stand for set-up stones
    bool fair_opening;
    CellList winning_cells;
    CellList forbidden; // to X, while it is to move
    Mark to_move;
    Mark winner;
    Ending ending;
    Forfeit forfeit;
    DrawCause draw_cause;
    Foul foul;
    bool aborted;
    uint64_t ended_at;
    Mark you;
    Player players[MARK_O + 1]; // by mark; nobody is ever seated at MARK_NONE
    uint32_t draws;
    uint32_t watchers;
    uint32_t claim_in_seconds;
    bool can_undo;
    bool can_abort;
    bool can_offer[OFFER_COUNT];
    LastMoves to_take_back;
    LastMoves taken_back;
    bool dead_position;
    Clock clock;
    bool clock_stopped;
    uint32_t abort_in_ms;
    uint32_t stall_after_seconds;
    uint32_t stall_in_seconds;
    Code code;
    bool is_private; // in an operator's list, which has no codes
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
           a.exact == b.exact && a.renju == b.renju;
}

// Five in a row on 15x15, under any of its three rules. Only there are fair openings offered.
static inline bool rules_are_gomoku(Rules rules)
{
    return rules.width == GOMOKU_SIDE && rules.height == GOMOKU_SIDE &&
           rules.in_a_row == GOMOKU_LINE;
}

// On 3x3 the cells also go by the digits 1 to 9.
static inline bool rules_have_digits(Rules rules)
{
    return rules.width == 3 && rules.height == 3;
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
bool cell_list_starts_with(const CellList *list, const CellList *start);
void cell_list_append(CellList *list, const CellList *more);            // as many as fit
int cell_list_common_start(const CellList *one, const CellList *other); // its length

// Whether they differ in no more than who is connected or offers something.
bool snapshot_same_position(const Snapshot *one, const Snapshot *other);

int snapshot_last_move(const Snapshot *game); // or NO_CELL
bool snapshot_is_my_turn(const Snapshot *game);
bool snapshot_has_computer(const Snapshot *game);
bool snapshot_has_opponents(const Snapshot *game); // two people, each at their own keyboard
bool snapshot_has_clock(const Snapshot *game);

// Against the computer from a position that the player chose. It is saved, but never scored.
bool snapshot_is_unscored(const Snapshot *game);

Offer snapshot_opponents_offer(const Snapshot *game);
Offer snapshot_own_offer(const Snapshot *game);

// Whether a round later than `seen_round` is over, which can have ended without the player.
bool snapshot_ended_unseen(const Snapshot *game, uint64_t seen_round);

// The first player who is seated but not connected, or MARK_NONE.
Mark snapshot_absentee(const Snapshot *game);

// Enough of a game to show the board after the first `count` of `moves`.
Snapshot snapshot_of_moves(Rules rules, const CellList *moves, int count);

// What a new game is to be, by flags or by the start screen. A plain value.

typedef enum { FIRST_ASK, FIRST_ME, FIRST_OPPONENT, FIRST_RANDOM } First;

typedef struct {
    bool against_person;
    bool together; // two people at this keyboard; not with `against_person`
    Clock clock;   // it and the next count only where the computer does not play
    bool is_private;
    First first; // to the model, FIRST_ASK is FIRST_ME
    Level level;
    Rules rules; // defaults filled in
    uint64_t seed;
    CellList opening;  // cells of `rules`: empty it when the board changes
    bool fair_opening; // the daemon picks one instead
    bool is_trial;     // tried from a review: its seat is not saved, and leaving gives it up
} Setup;

// The choice that gives the player the next move: after an opening of odd length, that is O's.
static inline First setup_first_to_move_next(const Setup *setup)
{
    return mark_of_ply(setup->opening.count) == MARK_X ? FIRST_ME : FIRST_OPPONENT;
}
