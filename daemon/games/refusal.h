// Why a request is not granted. The codes are the protocol's, without its generated types.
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

typedef struct {
    RefusalCode code;
    const char *detail; // a string literal
} Refusal;

#define GRANTED ((Refusal){REFUSAL_NONE, NULL})
#define REFUSE(code, detail) ((Refusal){REFUSAL_##code, detail})
#define REFUSE_OUT_OF_MEMORY REFUSE(BUSY, "the daemon is out of memory")
// One answer for both, so that a refusal tells nothing about a token.
#define REFUSE_NO_SUCH_GAME REFUSE(NO_GAME, "no such game, or a wrong token")
