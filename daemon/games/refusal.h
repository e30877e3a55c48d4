// A Refusal is a handler's result: GRANTED, or an error. The codes are the protocol's, without its
// generated types.
#pragma once

#include <stddef.h>

typedef enum {
    REFUSAL_NONE,
    REFUSAL_MALFORMED,
    REFUSAL_UNSUPPORTED,
    REFUSAL_INVALID,
    REFUSAL_NO_GAME,
    REFUSAL_NO_SEAT,
    REFUSAL_STALE,
    REFUSAL_NOT_ALLOWED,
    REFUSAL_GAME_OVER,
    REFUSAL_NOT_YOUR_TURN,
    REFUSAL_OFF_BOARD,
    REFUSAL_CELL_TAKEN,
    REFUSAL_BUSY,
    REFUSAL_REPLACED,
    REFUSAL_STORAGE,
} RefusalCode;

// For the refusals that a client should be able to explain in its own words.
typedef enum {
    CAUSE_NONE,
    CAUSE_UNFINISHED_GAMES,
    CAUSE_WALK_OUTS,
    CAUSE_WRONG_CODES,
    CAUSE_REMOVED,
    CAUSE_OFFER_OPEN,
    CAUSE_OFFER_REPEATED,
    CAUSE_NO_FAIR_OPENING = 8,
    CAUSE_OVERLINE,
    CAUSE_DOUBLE_FOUR,
    CAUSE_DOUBLE_THREE,
} RefusalCause;

typedef struct {
    RefusalCode code;
    RefusalCause cause;
    const char *detail; // a string literal
} Refusal;

#define GRANTED ((Refusal){REFUSAL_NONE, CAUSE_NONE, NULL})
#define REFUSE_FOR(code, cause, detail) ((Refusal){REFUSAL_##code, CAUSE_##cause, detail})
#define REFUSE(code, detail) REFUSE_FOR(code, NONE, detail)
#define REFUSE_OUT_OF_MEMORY REFUSE(BUSY, "the daemon is out of memory")
// One answer for both, so that a refusal tells nothing about a token.
#define REFUSE_NO_SUCH_GAME REFUSE(NO_GAME, "no such game, or a wrong token")
// Not NO_GAME, on which a client would delete its saved seat.
#define REFUSE_UNREADABLE REFUSE(STORAGE, "the game could not be read")
#define REFUSE_STALE REFUSE(STALE, "not the game's id, revision or round")
