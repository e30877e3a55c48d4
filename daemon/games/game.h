// A game: two seats, a score, and the round being played. This is what gets stored. It knows
// nothing of connections, and is passed the time in milliseconds (game_time.h).
// The caller of game_new owns the Game and releases it with free.
#pragma once

#include "board.h"
#include "level.h"
#include "refusal.h"
#include "text.h"

enum {
    SEAT_TOKEN_SIZE = 16,
    CODE_LENGTH = 11,
    CLOCK_MAX_MS = 24 * 60 * 60 * 1000,
    FIRST_MOVE_MIN_MS = 30 * 1000, // allowed for a first move, or the base time if that is longer
};

typedef enum { SEAT_NONE = -1, SEAT_HOST, SEAT_GUEST, SEAT_COUNT } Seat;

typedef enum { PHASE_WAITING = 1, PHASE_PLAYING, PHASE_OVER } Phase; // as in the protocol

// How a round ended. The numbers are stored.
typedef enum {
    ENDING_NONE,
    ENDING_LINE,
    ENDING_FULL_BOARD, // or under renju, X has no legal move
    ENDING_RESIGNATION,
    ENDING_ABSENCE,
    ENDING_WITHDRAWN, // before anyone joined, or aborted before both sides had moved
    ENDING_TIME,
    ENDING_STALLING,
    ENDING_AGREEMENT,
    ENDING_DEAD_POSITION,
    ENDING_DRAWN_ON_TIME, // the side that would have won could make no line
    ENDING_DRAWN_BY_CLAIM,
    ENDING_COUNT
} Ending;

typedef struct {
    uint32_t base_ms; // 0: the game has no clock
    uint32_t increment_ms;
    int64_t turn_began; // in the future while the clock is held; see game_hold_clock
} GameClock;

typedef struct {
    Level level; // 0 for a person
    uint32_t earlier_wins;
    uint32_t time_left_ms; // when the turn began
    bool offers_draw;      // these two are the room's open offer, so that it outlasts a restart
    bool asks_takeback;
    uint8_t token[SEAT_TOKEN_SIZE];
    char name[NAME_MAX_SIZE + 1];
} Player;

typedef struct {
    uint64_t id;
    uint64_t seed;
    uint32_t revision;
    uint32_t round; // 0 while the guest's seat is empty
    uint32_t earlier_draws;
    Rules rules;
    Player players[SEAT_COUNT]; // the computer is always the guest
    GameClock clock;
    char code[CODE_LENGTH + 1]; // empty unless the game is private
    bool is_together;           // the host's seat plays both sides
    Seat x_seat;
    Ending ending;
    Mark winner;
    int64_t ended_at;     // in seconds since 1970; 0 if the round is on, or the date is unknown
    bool is_fair_opening; // the daemon chose it
    int opening_count;    // how many of the moves start every round
    int move_count;
    uint32_t *clock_after; // for each move, its player's time left; part of this allocation
    uint16_t moves[];      // sized for a full board
} Game;

typedef enum {
    CHANGE_JOIN,
    CHANGE_MOVE,
    CHANGE_RESIGN,
    CHANGE_CLAIM,    // the other side forfeits the round
    CHANGE_TIME_OUT, // the side to move has run out of time
    CHANGE_UNDO,
    CHANGE_DRAW,
    CHANGE_TAKEBACK,
    CHANGE_REMATCH
} ChangeKind;

typedef enum { OFFER_PROPOSE, OFFER_ACCEPT, OFFER_DECLINE } OfferAction; // as in the protocol

typedef struct {
    ChangeKind kind;
    Seat seat;
    int64_t cell;        // of a move
    const Player *guest; // who joins
    Ending grounds;      // of a claim: ENDING_ABSENCE or ENDING_STALLING
    OfferAction action;  // see change_is_offer
} Change;

// An empty game, to be filled in. NULL when out of memory.
Game *game_new(Rules rules);

// Part of setting up a game that needs no Join.
void game_begin(Game *game, int64_t now);

// Whether legal play, under this or an earlier release, could have led to this game. It replays the
// moves in linear time. Until a loaded game has passed, read only its players and its code.
bool game_is_valid(const Game *game);

// The one way that a game changes after that. A refused change leaves it as it was.
Refusal game_check(const Game *game, Change change);
Refusal game_apply(Game *game, Change change, int64_t now);

Phase game_phase(const Game *game);
Mark game_mark(const Game *game, Seat seat);
Mark game_turn(const Game *game);         // MARK_NONE unless playing
Seat game_seat_to_move(const Game *game); // SEAT_NONE unless playing
bool game_is_seated(const Game *game, Seat seat);
bool game_is_person(const Game *game, Seat seat);
bool game_is_computers_turn(const Game *game);

// Whether two people play it, each from a seat of their own.
bool game_has_opponents(const Game *game);

// Whether neither side can make a line any more. Never on 3x3, which is played to the last cell.
bool game_is_dead(const Game *game);

bool game_is_aborted(const Game *game);
bool game_can_abort(const Game *game); // whether a resignation or a claim would abort the round

// The index of the move that `seat` would take back. Below opening_count if it has made none.
int game_last_move_of(const Game *game, Seat seat);

// Whether the game has a clock, and the side to move has yet to start it with a first move.
bool game_awaits_first_move(const Game *game);

uint32_t game_time_left_ms(const Game *game, Seat seat, int64_t now);

// When the side to move runs out of time, also for a first move; INT64_MAX if it cannot.
int64_t game_time_out_at(const Game *game);

// Charges the side to move up to `from`, and then nothing before `until`.
void game_hold_clock(Game *game, int64_t from, int64_t until);

// The score, this round included.
uint32_t game_wins(const Game *game, Seat seat);
uint32_t game_draws(const Game *game);

// The seat that `token` opens, or SEAT_NONE. Its running time tells nothing about the tokens.
Seat game_seat_of_token(const Game *game, const uint8_t *token, size_t size);

// A public number, not 0, that tells this game from another with the same id.
uint32_t game_instance(const Game *game);

// Refuses a move on an empty cell that is a foul, by its name.
Refusal game_check_foul(const Board *board, int cell);

// How a round ends, if at all, by what is on the board alone.
Ending game_ending_on(const Board *board);

// The position after the round's first `ply` moves.
void game_board(const Game *game, int ply, Board *board);

// Between opponents these changes need consent, which is the room's business.
static inline bool change_is_offer(ChangeKind kind)
{
    return kind == CHANGE_DRAW || kind == CHANGE_TAKEBACK || kind == CHANGE_REMATCH;
}

static inline Seat seat_opposite(Seat seat)
{
    return seat == SEAT_HOST ? SEAT_GUEST : SEAT_HOST;
}
